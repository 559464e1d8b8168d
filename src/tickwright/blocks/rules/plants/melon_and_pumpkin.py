"""Melon and pumpkin stems grow as wheat does. Once ripe, a success tries one side for a fruit."""

from __future__ import annotations

from functools import partial
from typing import Final, final

from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.directions import DOWN, HORIZONTAL
from tickwright.blocks.kernel.flags import CLIENTS, NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop
from tickwright.blocks.kernel.states import States
from tickwright.blocks.physics.nearby import is_empty
from tickwright.blocks.rules.building.attached import Attached
from tickwright.blocks.rules.plants.crops import CropBlock, like_wheat
from tickwright.blocks.rules.plants.growth_stages import Crop
from tickwright.blocks.rules.plants.plant import SOIL, Plant
from tickwright.engine.native import native
from tickwright.engine.rng import Stream

RIPE_STEM: Final = 7


@native
@final
class Stem(CropBlock):
    fruit: str
    fruit_soil: BlockSet

    def __init__(self, crop: Crop) -> None:
        CropBlock.__init__(self, crop)
        self.fruit = crop.name.removeprefix("minecraft:").removesuffix("_stem")
        self.fruit_soil = BlockSet(SOIL)

    def is_randomly_ticking(self, states: States, state: int) -> bool:
        return True

    def grow(self, level: Level, cell: int, state: int, steps: int, random: Stream) -> bool:
        if not self.is_ripe(level.states, state):
            return CropBlock.grow(self, level, cell, state, steps, random)
        side = HORIZONTAL[random.below(4)]
        if self.has_room_for_fruit(level, level.beside(cell, side)):
            level.set(level.beside(cell, side), level.named(f"minecraft:{self.fruit}"), NORMAL)
            attached = level.named(f"minecraft:attached_{self.fruit}_stem")
            level.set(cell, level.states.put(attached, Prop.FACING, side), NORMAL)
        return True

    def has_room_for_fruit(self, level: Level, cell: int) -> bool:
        below = level.state_beside(cell, DOWN)
        return is_empty(level, cell) and self.fruit_soil.has(level.states, below)

    def bone_meal(self, level: Level, cell: int, state: int, random: Stream) -> bool:
        """The dose that ripens it also gives it a random tick."""
        if not self.crop.bone_meal or self.is_ripe(level.states, state):
            return False
        state = self.grown(level, state, self.bone_meal_steps(random))
        level.set(cell, state, CLIENTS)  # its updates may break it
        if self.is_ripe(level.states, state) and random.uniform() < self.tick_chance:
            self.random_tick(level, cell, state, random)
        return True


@native
@final
class AttachedStem(Plant):
    """It straightens when its fruit is taken."""

    fruit_name: str
    fruit: int
    stem: int

    def __init__(self, fruit_name: str) -> None:
        Plant.__init__(self, "farmland")
        self.fruit_name = fruit_name

    def bind(self, level: Level, first: int) -> None:
        self.fruit = level.named(f"minecraft:{self.fruit_name}")
        self.stem = level.named(f"minecraft:{self.fruit_name}_stem[age={RIPE_STEM}]")

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        if side == level.states.get(state, Prop.FACING) and neighbour != self.fruit:
            return self.stem
        return Attached.update_shape(self, level, cell, state, side, neighbour)


BLOCKS = {
    "melon_stem": partial(Stem, like_wheat("melon_stem")),
    "pumpkin_stem": partial(Stem, like_wheat("pumpkin_stem")),
    "attached_melon_stem": partial(AttachedStem, "melon"),
    "attached_pumpkin_stem": partial(AttachedStem, "pumpkin"),
}
