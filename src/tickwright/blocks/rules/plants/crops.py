"""Wheat, carrots, potatoes, beetroot, torchflowers and nether wart, and the base of every crop."""

from __future__ import annotations

from functools import partial
from typing import Final

from tickwright.blocks.kernel.directions import DOWN, UP
from tickwright.blocks.kernel.flags import CLIENTS
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.states import States
from tickwright.blocks.physics.environment import has_light
from tickwright.blocks.registry import complete_state
from tickwright.blocks.rules.plants.farmland_bonus import (
    BEST_FARMLAND_CHANCE,
    farmland_chance,
    is_crowded,
    quarters_under,
)
from tickwright.blocks.rules.plants.growth_stages import Crop
from tickwright.blocks.rules.plants.plant import SOIL, Plant
from tickwright.engine.memory import Memory
from tickwright.engine.native import Float64s, Int32s, inline, native
from tickwright.engine.rng import Stream

CROP_LIGHT: Final = 8  # the least that a crop on farmland lives in
LEAST_TICK_CHANCE: Final = 1e-4


@native
class CropBlock(Plant):
    """It grows by stages, as its `Crop` says."""

    crop: Crop
    steps: int
    chances: Float64s  # by stage
    tick_chance: float  # the best chance of a step that it can have
    least_chance: float
    is_even: bool  # whether every step has the same chance
    on_farmland: bool
    least_light: int
    light_above: bool
    transforms: bool  # whether its last step makes it another block
    block: int  # its block's number and first state, once `learn_stages` has run
    first: int
    stages: Int32s  # by the state's place in its block
    _stride: int  # from one stage's state to the next
    _dry_farmland: int
    _memory: Memory

    def __init__(self, crop: Crop) -> None:
        Plant.__init__(self, crop.soil or ("farmland" if crop.farmland else SOIL))
        chances = crop.chances()
        best = max(chances) * (BEST_FARMLAND_CHANCE if crop.farmland else 1)
        self.crop, self.steps, self.tick_chance = crop, crop.steps, max(best, LEAST_TICK_CHANCE)
        self.on_farmland, self.transforms = crop.farmland, crop.becomes is not None
        self.least_light, self.light_above = crop.light, crop.light_above
        self.least_chance, self.is_even = min(chances), len(set(chances)) == 1
        self._memory = Memory()
        self.chances = self._memory.float64s("chances", crop.steps + 1)
        self._memory["chances"][:] = [*chances, chances[crop.steps - 1]]
        self.block = self.first = self._stride = self._dry_farmland = 0

    @inline
    def stage(self, states: States, state: int) -> int:
        if states.block[state] != self.block:
            self.learn_stages(states, state)
        return self.stages[state - self.first]

    def learn_stages(self, states: States, state: int) -> None:
        kind, counter = states.type_of(state), self.crop.property
        self.block, self.first = states.block[state], states.first[states.block[state]]
        self.stages = self._memory.int32s("stages", kind.count)
        for index in range(kind.count):
            self.stages[index] = kind.properties[counter].index(kind.values(index)[counter])
            self._stride = self._stride or index * self.stages[index]

    @inline
    def is_ripe(self, states: States, state: int) -> bool:
        return self.stage(states, state) >= self.steps

    @inline
    def can_grow_from(self, stage: int) -> bool:
        return stage < self.steps and self.chances[stage] > 0

    def is_randomly_ticking(self, states: States, state: int) -> bool:
        return not self.is_ripe(states, state)

    def random_tick_chance(self) -> float:
        return self.tick_chance

    def random_tick(self, level: Level, cell: int, state: int, random: Stream) -> None:
        is_lucky = random.uniform() * self.tick_chance < self.growth_chance(level, cell, state)
        if is_lucky and self.has_light_to_grow(level, cell):
            self.grow(level, cell, state, 1, random)

    def growth_chance(self, level: Level, cell: int, state: int) -> float:
        """On each of the game's random ticks."""
        chance = self.chances[min(self.stage(level.states, state), self.steps)]
        if self.on_farmland:
            self._dry_farmland = self._dry_farmland or level.named("minecraft:farmland")
            quarters = quarters_under(level, cell, self._dry_farmland)
            chance *= farmland_chance(quarters, is_crowded(level, cell, state))
        return chance

    @inline
    def has_light_to_grow(self, level: Level, cell: int) -> bool:
        cell = level.beside(cell, UP) if self.light_above else cell
        return self.least_light == 0 or has_light(level, cell, self.least_light)

    def grow(self, level: Level, cell: int, state: int, steps: int, random: Stream) -> bool:
        level.set(cell, self.grown(level, state, steps), CLIENTS)
        return True

    def grown(self, level: Level, state: int, steps: int) -> int:
        stage = self.stage(level.states, state)
        if self.transforms and stage + steps >= self.steps:
            return level.named(complete_state(str(self.crop.becomes)))
        return state + min(steps, self.steps - stage) * self._stride

    def bone_meal(self, level: Level, cell: int, state: int, random: Stream) -> bool:
        if not self.crop.bone_meal or self.is_ripe(level.states, state):
            return False
        return self.grow(level, cell, state, self.bone_meal_steps(random), random)

    def bone_meal_steps(self, random: Stream) -> int:
        return self.crop.bone_meal[random.below(len(self.crop.bone_meal))]


@native
class FieldCrop(CropBlock):
    """A shape update breaks it in the dark."""

    def can_survive(self, level: Level, cell: int, state: int) -> bool:
        is_rooted = self.kinds.has(level.states, level.state_beside(cell, DOWN))
        return is_rooted and has_light(level, cell, CROP_LIGHT)


def like_wheat(name: str) -> Crop:
    return Crop(name, 7, farmland=True, light=9, bone_meal=(2, 3, 4, 5))


BEETROOTS = Crop("beetroots", 3, 2 / 3, farmland=True, light=9, bone_meal=(0, 1, 1, 1))
TORCHFLOWER = Crop(
    "torchflower_crop", 2, 2 / 3, farmland=True, light=9, bone_meal=(1,), becomes="torchflower"
)
BLOCKS = {
    **{name: partial(FieldCrop, like_wheat(name)) for name in ("wheat", "carrots", "potatoes")},
    "beetroots": partial(FieldCrop, BEETROOTS),
    "torchflower_crop": partial(FieldCrop, TORCHFLOWER),
    "nether_wart": partial(CropBlock, Crop("nether_wart", 3, 1 / 10, soil="soul_sand")),
}
