"""Hints for plants that add a block at their end: sugar cane, cactus, bamboo, kelp and the like."""

from __future__ import annotations

from typing import cast, final

from tickwright.blocks.kernel.directions import UP
from tickwright.blocks.kernel.properties import Prop
from tickwright.blocks.physics.environment import GROWING_LIGHT
from tickwright.blocks.physics.nearby import claim_offset, column_height, is_empty
from tickwright.blocks.rules.plants.bamboo import TALLEST_BAMBOO
from tickwright.blocks.rules.plants.cactus import TALLEST_CACTUS, Cactus
from tickwright.blocks.rules.plants.growing_plant import OLDEST_TIP, GrowingPlant
from tickwright.blocks.rules.plants.sugar_cane import TALLEST_CANE, SugarCane
from tickwright.blocks.speed.growth.hints.hint import AWAKE, UNTIL_TOUCHED, GrowthHint
from tickwright.blocks.speed.growth.watchers import is_observed
from tickwright.engine.native import native
from tickwright.engine.schedule import NEVER


@native
class ColumnHint(GrowthHint):
    def blocks_left(self, cell: int, state: int) -> int:
        """The most that it can yet add, negative if it grows downward."""
        return 1

    def can_grow_into(self, cell: int) -> bool:
        return is_empty(self.level, cell)

    def breaks_at(self, cell: int) -> bool:
        return False

    def obstacle(self, cell: int, state: int) -> str:
        left = self.blocks_left(cell, state)
        for far in range(1, abs(left) + 1):
            ahead = claim_offset(self.level, cell, 0, far if left > 0 else -far, 0)
            if not self.can_grow_into(ahead):
                break
            if is_observed(self.level, ahead):
                return "an observer watches where it would grow"
            if self.breaks_at(ahead):
                return "it breaks whenever it grows"
        return GrowthHint.obstacle(self, cell, state)


@native
@final
class SugarCaneHint(ColumnHint):
    def idle_until(self, cell: int, state: int) -> int:
        if not is_empty(self.level, self.level.beside(cell, UP)):
            return UNTIL_TOUCHED
        return AWAKE if cast(SugarCane, self.block).can_age(self.level, cell, state) else NEVER

    def blocks_left(self, cell: int, state: int) -> int:
        return TALLEST_CANE - column_height(self.level, cell, state, TALLEST_CANE)


@native
@final
class CactusHint(ColumnHint):
    def idle_until(self, cell: int, state: int) -> int:
        if not is_empty(self.level, self.level.beside(cell, UP)):
            return UNTIL_TOUCHED
        return AWAKE if cast(Cactus, self.block).can_age(self.level, cell, state) else NEVER

    def blocks_left(self, cell: int, state: int) -> int:
        return TALLEST_CACTUS - column_height(self.level, cell, state, TALLEST_CACTUS)

    def breaks_at(self, cell: int) -> bool:
        return cast(Cactus, self.block).is_crowded(self.level, cell)


@native
@final
class BambooHint(ColumnHint):
    def idle_until(self, cell: int, state: int) -> int:
        above = self.level.beside(cell, UP)
        if not is_empty(self.level, above):
            return UNTIL_TOUCHED
        if self.context.stays_dark(above, GROWING_LIGHT):
            return NEVER
        # Its foot is too far off for a change there to wake it.
        return NEVER if self.context.catching_up and not self.blocks_left(cell, state) else AWAKE

    def blocks_left(self, cell: int, state: int) -> int:
        return TALLEST_BAMBOO - column_height(self.level, cell, state, TALLEST_BAMBOO)


@native
@final
class GrowingPlantHint(ColumnHint):
    def idle_until(self, cell: int, state: int) -> int:
        ahead = self.level.beside(cell, cast(GrowingPlant, self.block).direction)
        return AWAKE if self.can_grow_into(ahead) else UNTIL_TOUCHED

    def blocks_left(self, cell: int, state: int) -> int:
        left: int = OLDEST_TIP - self.level.states.get(state, Prop.AGE)
        return left if cast(GrowingPlant, self.block).direction == UP else -left

    def can_grow_into(self, cell: int) -> bool:
        return cast(GrowingPlant, self.block).can_grow_into(self.level, cell)
