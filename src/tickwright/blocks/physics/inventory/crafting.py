"""What a crafting grid makes, components included, and what it leaves over."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.items import EMPTY, kind_of
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.physics.inventory.inventory import Inventory
from tickwright.blocks.physics.inventory.special_recipes import (
    RECIPES,
    CraftingGrid,
    Product,
    is_original,
)
from tickwright.blocks.physics.recipes import recipes_of
from tickwright.blocks.registry import crafting_remainder
from tickwright.blocks.registry.tables import NAMESPACE
from tickwright.engine.int_list import IntList
from tickwright.engine.int_map import IntMap
from tickwright.engine.native import inline, native

GRID_SLOTS: Final = 9
NEEDS_MAP: Final = -1  # as a product: only the world's map data could say
MAP_EXTENDING = [NAMESPACE + name for name in ["paper"] * 4 + ["filled_map"] + ["paper"] * 4]
HASH_MASK: Final = (1 << 40) - 1


def crafted(level: Level, grid: CraftingGrid) -> Product | None:
    """The item, count and components that nine slots make."""
    for special_recipe in RECIPES:
        if special := special_recipe(grid):
            return NAMESPACE + special[0], special[1], special[2]
    recipe = recipes_of(level).crafting([cell[0] if cell else None for cell in grid])
    if recipe is None:
        return None
    for name, components in filter(None, grid):
        if name in recipe.keeps:  # as a shulker box does when it is dyed
            kept = components | recipe.components
            return None if name == recipe.item else (recipe.item, recipe.count, kept)
    return recipe.item, recipe.count, recipe.components


def _results(level: Level, kinds: list[int]) -> list[int]:
    """The stack that the kinds make, and then the one that each slot leaves over."""
    items = level.items
    grid = [(items.name(kind), items.components(kind)) if kind else None for kind in kinds]
    product = crafted(level, grid)
    if product is None:
        extends_map: bool = list(map(items.name, kinds)) == MAP_EXTENDING
        return [NEEDS_MAP if extends_map else EMPTY] + [EMPTY] * GRID_SLOTS
    name, count, components = product
    stacks = [items.from_nbt({"id": name, "count": count, "components": components})]
    for cell in grid:
        if cell and is_original(cell, product):
            stacks.append(items.from_nbt({"id": cell[0], "components": cell[1]}))
        else:
            stacks.append(items.from_nbt({"id": (cell and crafting_remainder(cell[0])) or "air"}))
    return stacks


@native
@final
class RecipeCache:
    """Remembers what each of one world's grids makes."""

    _rows: IntList  # nine kinds, then their `_results`
    _row_by_hash: IntMap
    _pack_changes: int  # the server's, when it was last emptied

    def __init__(self) -> None:
        self._empty(0)

    def _empty(self, pack_changes: int) -> None:
        self._pack_changes = pack_changes
        self._rows, self._row_by_hash = IntList(), IntMap()
        self._rows.append(0)  # so that no row is 0

    def look_up(self, level: Level, grid: Inventory) -> int:
        """A row, for `product` and `remainder`."""
        if self._pack_changes != level.server.pack_changes:
            self._empty(level.server.pack_changes)
        key: int = 0
        for slot in range(GRID_SLOTS):
            key = (key * 1_000_003 + kind_of(grid.slots[slot])) & HASH_MASK
        row = self._row_by_hash.get(key + 1)
        for slot in range(GRID_SLOTS):
            if row and self._rows.items[row + slot] != kind_of(grid.slots[slot]):
                row = 0
        if not row:
            kinds = [kind_of(grid.slots[slot]) for slot in range(GRID_SLOTS)]
            row = self._rows.size
            for number in kinds + _results(level, kinds):
                self._rows.append(number)
            self._row_by_hash.put(key + 1, row)
        return row

    @inline
    def product(self, row: int) -> int:
        return self._rows.items[row + GRID_SLOTS]

    @inline
    def remainder(self, row: int, slot: int) -> int:
        return self._rows.items[row + GRID_SLOTS + 1 + slot]
