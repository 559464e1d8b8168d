"""Cactus: with air above, each random tick ages it, and the sixteenth adds a block, up to three.

It grows even where the new block cannot survive. That block then breaks, which is how a cactus
farm works. From 1.21.5 it may put a flower on top at age 8. Bone meal does nothing to it.

It hurts whatever is in its cell, which destroys items and breaks minecarts.
"""

from __future__ import annotations

from functools import partial
from typing import Final, cast, final

from tickwright.blocks.kernel.directions import DOWN, HORIZONTAL, UP
from tickwright.blocks.kernel.entities import Entity
from tickwright.blocks.kernel.flags import NORMAL, SHAPES_ONLY
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Fluid, Prop
from tickwright.blocks.kernel.states import States
from tickwright.blocks.physics.fluid_flow import family
from tickwright.blocks.physics.nearby import column_height, is_empty
from tickwright.blocks.registry.traits import Trait
from tickwright.blocks.rules.building.attached import Attached, BreaksNextTick, Hold
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import Damage
from tickwright.blocks.rules.fluids.buckets import is_liquid
from tickwright.engine.native import native
from tickwright.engine.rng import Stream

TALLEST_CACTUS: Final = 3
DAMAGE: Final = 1.0
OLDEST: Final = 15
FLOWERING_AGE: Final = 8
FLOWER_CHANCE: Final = 0.1
FLOWER_CHANCE_WHEN_TALLEST: Final = 0.25


@native
@final
class Cactus(BreaksNextTick):
    def __init__(self) -> None:
        Attached.__init__(self, DOWN, Hold.KIND, "#supports_cactus cactus", checks_all_sides=True)

    def can_survive(self, level: Level, cell: int, state: int) -> bool:
        """On sand or cactus, with nothing solid and no lava beside it, and no liquid above."""
        states, above = level.states, level.state_beside(cell, UP)
        is_bubble_column: bool = states.has(above, Prop.DRAG)
        if self.is_crowded(level, cell) or is_liquid(states, above) or is_bubble_column:
            return False
        return Attached.can_survive(self, level, cell, state)

    def is_crowded(self, level: Level, cell: int) -> bool:
        """Whether a solid block or lava is beside a cell."""
        for side in HORIZONTAL:
            other = level.state_beside(cell, side)
            if level.states.is_a(other, Trait.SOLID) or family(level.states, other) == Fluid.LAVA:
                return True
        return False

    def entity_inside(self, level: Level, cell: int, state: int, entity: Entity) -> None:
        cast(Body, entity).hurt(DAMAGE, Damage.CACTUS)

    def is_randomly_ticking(self, states: States, state: int) -> bool:
        return True

    def can_age(self, level: Level, cell: int, state: int) -> bool:
        """It needs air above. At full height it ages only in versions with flowers, up to 15."""
        if not is_empty(level, level.beside(cell, UP)):
            return False
        if self.has_flowers(level) and level.states.get(state, Prop.AGE) < OLDEST:
            return True
        return column_height(level, cell, state, TALLEST_CACTUS) < TALLEST_CACTUS

    def random_tick(self, level: Level, cell: int, state: int, random: Stream) -> None:
        if not self.can_age(level, cell, state):
            return
        states, above = level.states, level.beside(cell, UP)
        age: int = states.get(state, Prop.AGE)
        if (
            age == FLOWERING_AGE
            and self.has_flowers(level)
            and self.can_survive(level, above, state)
        ):
            is_tallest = column_height(level, cell, state, TALLEST_CACTUS) == TALLEST_CACTUS
            if random.uniform() < (FLOWER_CHANCE_WHEN_TALLEST if is_tallest else FLOWER_CHANCE):
                level.set(above, level.named("minecraft:cactus_flower"), NORMAL)
        if age == OLDEST:
            level.set(above, states.put(state, Prop.AGE, 0), NORMAL)
        # The shape update to a new block above makes that check whether it can survive.
        level.set(cell, states.put(state, Prop.AGE, 0 if age == OLDEST else age + 1), SHAPES_ONLY)

    def has_flowers(self, level: Level) -> bool:
        """Whether the world's version of the game has cactus flowers."""
        return level.settings.version >= 1_21_05


BLOCKS = {
    "cactus": Cactus,
    "cactus_flower": partial(
        Attached, DOWN, Hold.CENTRE, "#support_override_cactus_flower", checks_all_sides=True
    ),
}
