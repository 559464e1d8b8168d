"""Saplings: in light, one random tick in seven readies one, and each later one tries a tree.

How much room each tree needs, and its shape, are in features/.
"""

from __future__ import annotations

from functools import partial
from typing import Final, NamedTuple

from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.directions import UP
from tickwright.blocks.kernel.flags import SHAPES_ONLY
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop
from tickwright.blocks.kernel.states import AIR, States
from tickwright.blocks.physics.environment import GROWING_LIGHT, environment_of
from tickwright.blocks.physics.nearby import offset
from tickwright.blocks.registry.features import feature
from tickwright.blocks.rules.plants.features.tree import Tree
from tickwright.blocks.rules.plants.features.tree_growth import grow_tree
from tickwright.blocks.rules.plants.plant import Plant
from tickwright.engine.native import native
from tickwright.engine.rng import Stream

SAPLING_CHANCE: Final = 1 / 7
BONE_MEAL_CHANCE: Final = 0.45


class Trees(NamedTuple):
    """The features that a sapling can become. Each tuple has the usual one, and any other."""

    single: tuple[str, ...] = ()
    square: tuple[str, ...] = ()  # from four saplings
    other_chance: float = 0.0
    has_bees: bool = False  # whether a flower nearby gives a single tree the chance of a nest


@native
class Sapling(Plant):
    trees: Trees
    needs_light: bool
    flowers: BlockSet
    _tree: Tree | None

    def __init__(self, trees: Trees, soil: str = "#supports_vegetation") -> None:
        Plant.__init__(self, soil)
        self.trees, self.needs_light, self.flowers, self._tree = (
            trees,
            True,
            BlockSet("#flowers"),
            None,
        )

    def is_randomly_ticking(self, states: States, state: int) -> bool:
        return True

    def random_tick_chance(self) -> float:
        return SAPLING_CHANCE

    def random_tick(self, level: Level, cell: int, state: int, random: Stream) -> None:
        if environment_of(level).is_bright_now(level.beside(cell, UP), GROWING_LIGHT):
            self.advance(level, cell, state, random)

    def bone_meal(self, level: Level, cell: int, state: int, random: Stream) -> bool:
        if random.uniform() < BONE_MEAL_CHANCE:
            self.advance(level, cell, state, random)
        return True

    def advance(self, level: Level, cell: int, state: int, random: Stream) -> None:
        if not level.set(cell, level.states.put(state, Prop.STAGE, 1), 0):
            self.grow(level, cell, state, random)

    def grow(self, level: Level, cell: int, state: int, random: Stream) -> None:
        """The saplings are taken away first, and put back if the tree has no room."""
        corner = self.square_corner(level, cell, state)
        names = self.trees.square if corner else self.trees.single
        if not names:
            return
        name = names[len(names) - 1 if random.uniform() < self.trees.other_chance else 0]
        if self.trees.has_bees and self.is_near_flower(level, cell):
            name += "_bees_005"
        is_wet: bool = level.states.is_set(state, Prop.WATERLOGGED)
        self._fill(level, cell, corner, level.water if is_wet else AIR)
        self.tree(level).begin(feature(name), corner or cell, random)
        if not grow_tree(self.tree(level)):
            self._fill(level, cell, corner, state)

    def tree(self, level: Level) -> Tree:
        if self._tree is None:
            self._tree = Tree(level)
        return self._tree

    def square_corner(self, level: Level, cell: int, state: int) -> int:
        """The north-west one of four saplings that it is among, if that makes a tree; or 0."""
        for choice in range(4 if self.trees.square else 0):
            corner = offset(level, cell, -(choice >> 1), 0, -(choice & 1))
            count: int = 0
            for part in range(4):
                near = level.state(offset(level, corner, part & 1, 0, part >> 1))
                count += level.states.same_block(near, state)
            if count == 4:
                return corner
        return 0

    def is_near_flower(self, level: Level, cell: int) -> bool:
        """Within two blocks sideways, and one up or down."""
        for spot in range(5 * 5 * 3):
            near = offset(level, cell, spot % 5 - 2, spot // 25 - 1, spot // 5 % 5 - 2)
            if self.flowers.has(level.states, level.state(near)):
                return True
        return False

    def _fill(self, level: Level, cell: int, corner: int, state: int) -> None:
        for part in range(4 if corner else 1):
            level.set(offset(level, corner or cell, part & 1, 0, part >> 1), state, SHAPES_ONLY)


BLOCKS = {
    "oak_sapling": partial(Sapling, Trees(("oak", "fancy_oak"), other_chance=0.1, has_bees=True)),
    "birch_sapling": partial(Sapling, Trees(("birch",), has_bees=True)),
    "spruce_sapling": partial(Sapling, Trees(("spruce",), ("mega_spruce", "mega_pine"), 0.5)),
    "jungle_sapling": partial(Sapling, Trees(("jungle_tree_no_vine",), ("mega_jungle_tree",))),
    "acacia_sapling": partial(Sapling, Trees(("acacia",))),
    "cherry_sapling": partial(Sapling, Trees(("cherry",), has_bees=True)),
    "dark_oak_sapling": partial(Sapling, Trees(square=("dark_oak",))),
    "pale_oak_sapling": partial(Sapling, Trees(square=("pale_oak_bonemeal",))),
}
