"""Sugar cane: with air above, a random tick ages it, and the sixteenth adds a block, up to three.

Bone meal does nothing to it.
"""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.directions import DOWN, HORIZONTAL, UP
from tickwright.blocks.kernel.flags import NORMAL, SHAPES_ONLY
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Fluid, Prop
from tickwright.blocks.kernel.states import States
from tickwright.blocks.physics.fluid_flow import family
from tickwright.blocks.physics.nearby import column_height, is_empty
from tickwright.blocks.rules.building.attached import Attached, BreaksNextTick, Hold
from tickwright.engine.native import native
from tickwright.engine.rng import Stream

TALLEST_CANE: Final = 3
OLDEST: Final = 15


@native
@final
class SugarCane(BreaksNextTick):
    like_water: BlockSet

    def __init__(self) -> None:
        Attached.__init__(self, DOWN, Hold.KIND, "#supports_sugar_cane", True)
        self.like_water = BlockSet("#supports_sugar_cane_adjacently")

    def can_survive(self, level: Level, cell: int, state: int) -> bool:
        """On more of itself, or on soil that has water beside it."""
        states, soil = level.states, level.beside(cell, DOWN)
        if self.kinds.has(states, level.state(soil)):
            for side in HORIZONTAL:
                other = level.state_beside(soil, side)
                if family(states, other) == Fluid.WATER or self.like_water.has(states, other):
                    return True
        return states.same_block(level.state(soil), state)

    def is_randomly_ticking(self, states: States, state: int) -> bool:
        return True

    def can_age(self, level: Level, cell: int, state: int) -> bool:
        has_room = is_empty(level, level.beside(cell, UP))
        return has_room and column_height(level, cell, state, TALLEST_CANE) < TALLEST_CANE

    def random_tick(self, level: Level, cell: int, state: int, random: Stream) -> None:
        if not self.can_age(level, cell, state):
            return
        age: int = level.states.get(state, Prop.AGE)
        if age == OLDEST:
            level.set(level.beside(cell, UP), level.states.put(state, Prop.AGE, 0), NORMAL)
        level.set(
            cell, level.states.put(state, Prop.AGE, 0 if age == OLDEST else age + 1), SHAPES_ONLY
        )


BLOCKS = {"sugar_cane": SugarCane}
