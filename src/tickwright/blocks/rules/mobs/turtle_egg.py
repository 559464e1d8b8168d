"""Turtle eggs on sand crack twice and then hatch, nearly always in the hour before dawn."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.directions import DOWN
from tickwright.blocks.kernel.flags import CLIENTS, NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Vibration
from tickwright.blocks.kernel.states import States
from tickwright.blocks.physics.environment import environment_of
from tickwright.blocks.rules.building.passive import Passive
from tickwright.blocks.rules.mobs.mob import BABY_TICKS
from tickwright.engine.native import native
from tickwright.engine.rng import Stream

# Between these times of day an egg cracks on every random tick, and otherwise seldom.
HATCHING_BEGINS: Final = 21_062
HATCHING_ENDS: Final = 21_905
CHANCE_AT_OTHER_TIMES: Final = 0.002
LAST_CRACK: Final = 2


@native
@final
class TurtleEgg(Passive):
    sand: BlockSet

    def __init__(self) -> None:
        self.sand = BlockSet("#sand")

    def is_randomly_ticking(self, states: States, state: int) -> bool:
        return True

    def is_on_sand(self, level: Level, cell: int) -> bool:
        return self.sand.has(level.states, level.state_beside(cell, DOWN))

    def random_tick(self, level: Level, cell: int, state: int, random: Stream) -> None:
        is_time: bool = HATCHING_BEGINS <= environment_of(level).time_of_day() < HATCHING_ENDS
        if not self.is_on_sand(level, cell):
            return
        if not is_time and random.uniform() >= CHANCE_AT_OTHER_TIMES:
            return
        cracks: int = level.states.get(state, Prop.HATCH)
        if cracks < LAST_CRACK:
            level.set(cell, level.states.put(state, Prop.HATCH, cracks + 1), CLIENTS)
            level.vibrate(cell, Vibration.CHANGE)
            return
        level.remove(cell, NORMAL)
        level.vibrate(cell, Vibration.DESTROY)
        for egg in range(level.states.get(state, Prop.EGGS)):
            place = [level.x(cell) + 0.3 + 0.2 * egg, float(level.y(cell)), level.z(cell) + 0.3]
            turtle = {"id": "minecraft:turtle", "Pos": place, "Age": -BABY_TICKS}
            level.entities.summon(level, turtle)


BLOCKS = {"turtle_egg": TurtleEgg}
