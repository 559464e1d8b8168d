"""A sweet berry bush ripens in three steps. From the second, a click picks its berries."""

from __future__ import annotations

from functools import partial
from typing import Final, final

from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop
from tickwright.blocks.rules.plants.crops import CropBlock
from tickwright.blocks.rules.plants.growth_stages import Crop
from tickwright.blocks.rules.plants.plant import pick_fruit
from tickwright.engine.native import native

RIPE_BERRIES: Final = 3


@native
@final
class SweetBerryBush(CropBlock):
    def use(self, level: Level, cell: int, state: int) -> bool:
        age: int = level.states.get(state, Prop.AGE)
        if age > 1:
            count = 1 + level.random.below(2) + (age == RIPE_BERRIES)
            pick_fruit(level, cell, level.states.put(state, Prop.AGE, 1), "sweet_berries", count)
        return True


BERRIES = Crop("sweet_berry_bush", RIPE_BERRIES, 1 / 5, light=9, light_above=True, bone_meal=(1,))
BLOCKS = {"sweet_berry_bush": partial(SweetBerryBush, BERRIES)}
