"""A pitcher crop grows as wheat does, and from age 3 needs room for an upper half."""

from __future__ import annotations

from functools import partial
from typing import Final, final

from tickwright.blocks.kernel.directions import DOWN, UP
from tickwright.blocks.kernel.flags import CLIENTS, NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import LOWER, UPPER, Prop
from tickwright.blocks.kernel.states import AIR, States
from tickwright.blocks.rules.plants.crops import FieldCrop
from tickwright.blocks.rules.plants.growth_stages import Crop
from tickwright.blocks.rules.plants.tall_plants import has_lost_half, is_other_half
from tickwright.engine.native import native
from tickwright.engine.rng import Stream

TALL_PITCHER: Final = 3


@native
@final
class PitcherCrop(FieldCrop):
    def can_survive(self, level: Level, cell: int, state: int) -> bool:
        if level.states.get(state, Prop.HALF) == LOWER:
            return FieldCrop.can_survive(self, level, cell, state)
        return is_other_half(level.states, state, level.state_beside(cell, DOWN))

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        is_tall = level.states.get(state, Prop.AGE) >= TALL_PITCHER
        if is_tall and has_lost_half(level.states, state, side, neighbour):
            return AIR
        return state if self.can_survive(level, cell, state) else AIR

    def is_randomly_ticking(self, states: States, state: int) -> bool:
        return states.get(state, Prop.HALF) == LOWER and not self.is_ripe(states, state)

    def has_room(self, level: Level, cell: int, state: int) -> bool:
        states, above = level.states, level.state_beside(cell, UP)
        stays_short = self.stage(states, state) + 1 < TALL_PITCHER
        return stays_short or above == AIR or states.same_block(above, state)

    def grow(self, level: Level, cell: int, state: int, steps: int, random: Stream) -> bool:
        if level.states.get(state, Prop.HALF) == UPPER:
            cell, state = level.beside(cell, DOWN), level.states.put(state, Prop.HALF, LOWER)
        if not self.has_room(level, cell, state):
            return False
        state = self.grown(level, state, 1)
        level.set(cell, state, CLIENTS)
        if self.stage(level.states, state) >= TALL_PITCHER:
            level.set(level.beside(cell, UP), level.states.put(state, Prop.HALF, UPPER), NORMAL)
        return True


PITCHER = Crop("pitcher_crop", 4, farmland=True, light=8, bone_meal=(1,))
BLOCKS = {"pitcher_crop": partial(PitcherCrop, PITCHER)}
