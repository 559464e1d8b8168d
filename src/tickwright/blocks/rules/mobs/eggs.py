"""Frogspawn and sniffer eggs, which hatch on a timer."""

from __future__ import annotations

from functools import partial
from typing import Final, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.directions import DOWN
from tickwright.blocks.kernel.entities import Entity, EntityGroup
from tickwright.blocks.kernel.flags import CLIENTS, NO_DROPS
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Vibration
from tickwright.blocks.kernel.states import States
from tickwright.blocks.kernel.tile_ticks import ORDINARY
from tickwright.blocks.nbt import Byte, Float, Int
from tickwright.blocks.physics.maths import clamp
from tickwright.blocks.rules.plants.lily_pad import Floating
from tickwright.engine.native import native

SNIFFER_STAGE: Final = 8000  # half as long on moss
SNIFFER_CHILDHOOD: Final = 48_000
LAST_CRACK: Final = 2


@native
def _hatch(level: Level, baby: Nbt) -> None:
    facing = [Float(level.random.uniform() * 360 - 180), Float(0)]
    level.entities.summon(level, baby | {"Rotation": facing})


@native
@final
class Frogspawn(Floating):
    def roles(self, states: States, state: int) -> int:
        return 0

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        level.schedule(cell, state, 3600 + level.random.below(8400), ORDINARY)

    def tick(self, level: Level, cell: int, state: int) -> None:
        """Two to five tadpoles appear in the water under it."""
        is_afloat, random = self.can_survive(level, cell, state), level.random
        level.destroy(cell, NO_DROPS)
        for _ in range(2 + random.below(4) if is_afloat else 0):
            x = level.x(cell) + clamp(random.uniform(), 0.2, 0.8)
            place = [x, level.y(cell) - 0.5, level.z(cell) + clamp(random.uniform(), 0.2, 0.8)]
            _hatch(level, {"id": "tadpole", "Pos": place, "PersistenceRequired": Byte(1)})

    def entity_inside(self, level: Level, cell: int, state: int, entity: Entity) -> None:
        if entity.is_a(EntityGroup.FALLING_BLOCK):
            level.destroy(cell, NO_DROPS)


@native
@final
class SnifferEgg(Behaviour):
    moss: BlockSet

    def __init__(self) -> None:
        self.moss = BlockSet("moss_block")

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        wait = SNIFFER_STAGE >> self.moss.has(level.states, level.state_beside(cell, DOWN))
        level.vibrate(cell, Vibration.PLACE)
        level.schedule(cell, state, wait + level.random.below(300), ORDINARY)

    def tick(self, level: Level, cell: int, state: int) -> None:
        cracks: int = level.states.get(state, Prop.HATCH)
        if cracks < LAST_CRACK:
            level.set(cell, level.states.put(state, Prop.HATCH, cracks + 1), CLIENTS)
        else:
            level.destroy(cell, NO_DROPS)
            place = [level.x(cell) + 0.5, level.y(cell) + 0.5, level.z(cell) + 0.5]
            _hatch(level, {"id": "sniffer", "Pos": place, "Age": Int(-SNIFFER_CHILDHOOD)})


BLOCKS = {"frogspawn": partial(Frogspawn, ""), "sniffer_egg": SnifferEgg}
