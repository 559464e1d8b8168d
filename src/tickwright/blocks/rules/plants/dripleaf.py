"""Big dripleaf tips over under an entity and springs back. A signal holds it level.

Bone meal makes a small dripleaf big, and a big one taller.
"""

from __future__ import annotations

from functools import partial
from typing import Final, final

from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.directions import ABOVE, BELOW, DOWN, UP, is_horizontal
from tickwright.blocks.kernel.entities import Entity, EntityGroup
from tickwright.blocks.kernel.flags import CLIENTS, KNOWN_SHAPE, NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.power import is_powered
from tickwright.blocks.kernel.properties import UPPER, Fluid, Prop, Vibration
from tickwright.blocks.kernel.states import States
from tickwright.blocks.kernel.tile_ticks import ORDINARY
from tickwright.blocks.physics.nearby import block_name
from tickwright.blocks.rules.building.attached import Attached, BreaksNextTick, Hold
from tickwright.blocks.rules.fluids.buckets import keeping_water
from tickwright.blocks.rules.plants.plant import SOIL, Plant
from tickwright.blocks.rules.plants.tall_plants import TallPlant
from tickwright.blocks.rules.redstone.pressure_plates import count_inside
from tickwright.engine.native import native
from tickwright.engine.rng import Stream

ROOTS = "#supports_big_dripleaf big_dripleaf_stem"
# The values of `tilt`, and how long each lasts.
LEVEL: Final = 0
UNSTABLE: Final = 1
TIPPED: Final = 3
LASTS: Final = (0, 10, 10, 100)
UNDERSIDE: Final = 11 / 16


@native
def _has_room(level: Level, cell: int) -> bool:
    is_soft: bool = block_name(level.states, level.state(cell)) in (
        "air",
        "water",
        "small_dripleaf",
    )
    return is_soft and level.in_bounds(cell)


@native
def _raise_leaf(level: Level, cell: int, state: int, stems: int) -> None:
    """Puts a leaf on up to so many stems, the first of them in the cell."""
    facing = level.states.get(state, Prop.FACING)
    stem = level.states.put(level.named("minecraft:big_dripleaf_stem"), Prop.FACING, facing)
    leaf = level.states.put(level.named("minecraft:big_dripleaf"), Prop.FACING, facing)
    for _ in range(stems):
        if _has_room(level, level.beside(cell, UP)):
            level.set(cell, keeping_water(level, cell, stem), NORMAL | KNOWN_SHAPE)
            cell = level.beside(cell, UP)
    level.set(cell, keeping_water(level, cell, leaf), NORMAL)


@native
@final
class Dripleaf(Attached):
    stem: int

    def bind(self, level: Level, first: int) -> None:
        self.stem = level.named("minecraft:big_dripleaf_stem")

    def hears_updates(self, states: States, state: int) -> bool:
        return True

    def hears_shapes(self, states: States, state: int) -> int:
        return ABOVE | BELOW

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        states = level.states
        if side == UP and states.same_block(neighbour, state):
            stem = states.put(self.stem, Prop.FACING, states.get(state, Prop.FACING))
            return states.put(stem, Prop.WATERLOGGED, states.get(state, Prop.WATERLOGGED))
        return Attached.update_shape(self, level, cell, state, side, neighbour)

    def neighbour_changed(self, level: Level, cell: int, state: int, source: int) -> None:
        if is_powered(level, cell):
            self.tilt(level, cell, state, LEVEL)
        else:  # whatever rests on it must touch it again, since the signal may have just gone
            for index in range(count_inside(level, cell, 0.0, 0.0, 1.0, EntityGroup.ANY)):
                level.entities.changed(level, level.entities.found(index))

    def on_projectile_hit(
        self, level: Level, cell: int, state: int, projectile: Entity, face: int
    ) -> None:
        self.tilt(level, cell, state, TIPPED)

    def entity_inside(self, level: Level, cell: int, state: int, entity: Entity) -> None:
        stands = entity.on_ground and entity.y > level.y(cell) + UNDERSIDE
        if stands and level.states.get(state, Prop.TILT) == LEVEL and not is_powered(level, cell):
            self.tilt(level, cell, state, UNSTABLE)

    def tick(self, level: Level, cell: int, state: int) -> None:
        tilt: int = level.states.get(state, Prop.TILT)
        if tilt != LEVEL:
            self.tilt(level, cell, state, LEVEL if is_powered(level, cell) else (tilt + 1) % 4)

    def tilt(self, level: Level, cell: int, state: int, tilt: int) -> None:
        if level.set(cell, level.states.put(state, Prop.TILT, tilt), CLIENTS) and tilt != UNSTABLE:
            level.vibrate(cell, Vibration.CHANGE)
        if tilt != LEVEL:
            level.schedule(cell, state, LASTS[tilt], ORDINARY)

    def bone_meal(self, level: Level, cell: int, state: int, random: Stream) -> bool:
        if not _has_room(level, level.beside(cell, UP)):
            return False
        _raise_leaf(level, cell, state, 1)
        return True


@native
@final
class DripleafStem(BreaksNextTick):
    """It needs its leaf as much as its roots."""

    def hears_shapes(self, states: States, state: int) -> int:
        return ABOVE | BELOW

    def can_survive(self, level: Level, cell: int, state: int) -> bool:
        states, above = level.states, level.state_beside(cell, UP)
        topped = states.same_block(above, state) or states.has(above, Prop.TILT)
        return topped and Attached.can_survive(self, level, cell, state)

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        if is_horizontal(side):
            return state
        return BreaksNextTick.update_shape(self, level, cell, state, DOWN, neighbour)

    def bone_meal(self, level: Level, cell: int, state: int, random: Stream) -> bool:
        while level.states.same_block(level.state(cell), state):
            cell = level.beside(cell, UP)
        leaf = level.state(cell)
        has_leaf = level.states.has(leaf, Prop.TILT)
        return has_leaf and level.behaviour(leaf).bone_meal(level, cell, state, random)


@native
@final
class SmallDripleaf(TallPlant):
    """Clay and moss will always do; other soil only under water."""

    wet_soil: BlockSet

    def __init__(self) -> None:
        Plant.__init__(self, "#supports_small_dripleaf")
        self.wet_soil = BlockSet(SOIL)

    def is_rooted(self, level: Level, cell: int, state: int) -> bool:
        states, below = level.states, level.state_beside(cell, DOWN)
        is_wet = states.fluid[level.state(cell)] == Fluid.WATER
        return self.kinds.has(states, below) or (is_wet and self.wet_soil.has(states, below))

    def bone_meal(self, level: Level, cell: int, state: int, random: Stream) -> bool:
        is_upper: bool = level.states.get(state, Prop.HALF) == UPPER
        _raise_leaf(
            level, level.beside(cell, DOWN) if is_upper else cell, state, 1 + random.below(4)
        )
        return True


BLOCKS = {
    "big_dripleaf": partial(Dripleaf, DOWN, Hold.KIND, f"{ROOTS} big_dripleaf"),
    "big_dripleaf_stem": partial(DripleafStem, DOWN, Hold.KIND, ROOTS),
    "small_dripleaf": SmallDripleaf,
}
