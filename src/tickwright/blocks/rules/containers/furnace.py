"""Furnace, smoker and blast furnace: input from above, fuel from the sides, output from below.

An item takes 200 ticks, or 100 in the other two, whose fuel burns twice as fast. Each keeps count
of what it has cooked, and gives the experience for that when it is broken.
"""

from __future__ import annotations

from functools import partial
from typing import Any, Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.directions import DOWN, UP
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.items import (
    EMPTY,
    Items,
    ItemTable,
    count_of,
    kind_of,
    less,
    stack_of,
)
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop
from tickwright.blocks.nbt import Int, Short
from tickwright.blocks.physics.inventory.container_block import ContainerBlock
from tickwright.blocks.physics.inventory.inventory import MOVED, Inventory
from tickwright.blocks.physics.inventory.nbt_fields import number, without
from tickwright.blocks.physics.recipes import recipes_of
from tickwright.blocks.registry.recipe_book import RecipeBook
from tickwright.engine.native import exposed, inline, native, single, truncate

INPUT: Final = 0
FUEL: Final = 1
OUTPUT: Final = 2
COOK_TICKS: Final = 200
COOLING: Final = -2  # what a tick with no fire adds to the progress
RECIPES_USED = "RecipesUsed"
# The game's names for the four timers, today's first.
TIMERS = (
    ("lit_time_remaining", "BurnTime"),
    ("lit_total_time",),
    ("cooking_time_spent", "CookTime"),
    ("cooking_total_time", "CookTimeTotal"),
)


def _product(book: RecipeBook, method: str, items: Items, kind: int) -> int:
    recipe = book.cooking(method, items.name(kind))
    if recipe is None:
        return 0
    return kind_of(items.from_nbt({"id": recipe.item, "components": recipe.components}))


def _duration(book: RecipeBook, method: str, items: Items, kind: int) -> int:
    recipe = book.cooking(method, items.name(kind))
    return recipe.ticks if recipe else COOK_TICKS


@exposed
def wake_furnaces(level: Level) -> None:
    """The recipes have changed."""
    for holder in level.block_entities.table:
        if isinstance(holder, FurnaceBlockEntity):
            level.block_entities.wake(level, cast(FurnaceBlockEntity, holder))


@native
@final
class Furnace(ContainerBlock):
    method: str
    speed: int
    products: ItemTable
    durations: ItemTable
    pack_changes: int  # the server's, when those two were made
    bucket: int  # these three are kinds of item
    water_bucket: int
    wet_sponge: int

    def __init__(self, method: str, speed: int) -> None:
        self.method, self.speed, self.pack_changes = method, speed, -1
        self.inventory_class = FurnaceBlockEntity

    def read_recipes(self, level: Level) -> None:
        book, self.pack_changes = recipes_of(level), level.server.pack_changes
        self.products = ItemTable(partial(_product, book, self.method))
        self.durations = ItemTable(partial(_duration, book, self.method))

    def bind(self, level: Level, first: int) -> None:
        self.bucket = level.items.kind("bucket")
        self.water_bucket = level.items.kind("water_bucket")
        self.wet_sponge = level.items.kind("wet_sponge")

    def new_block_entity(self, level: Level, cell: int, state: int) -> BlockEntity | None:
        return self.inventory_class(self)

    def before_removal(self, level: Level, cell: int, old: int) -> None:
        ContainerBlock.before_removal(self, level, cell, old)
        furnace = cast(FurnaceBlockEntity, level.block_entities.at(level, cell))
        if furnace is not None:
            furnace.drop_experience(level)


@native
class FurnaceBlockEntity(Inventory):
    block: Furnace
    lit_time: int  # how much longer the fire burns
    lit_total_time: int
    progress: int
    cooking_total_time: int
    input_kind: int  # the kind that `progress` is for
    # What it has cooked of one kind, beyond the `RecipesUsed` that are in `rest`.
    cooked_kind: int
    cooked_count: int

    def __init__(self, block: Furnace) -> None:
        Inventory.__init__(self, 3)
        self.restricted = self.ticks = True
        self.block = block
        self.lit_time = self.lit_total_time = self.progress = self.cooking_total_time = 0
        self.input_kind = self.cooked_kind = self.cooked_count = 0

    def tick(self, level: Level) -> None:
        level.touch(self.cell)
        was_lit: int = self.lit_time > 0
        changed: bool = False
        self.lit_time -= was_lit
        if not self.lit_time and self.slots[FUEL] != EMPTY and self.can_cook(level):
            changed = self._light(level)
        if self.lit_time and self.can_cook(level):
            self.progress += 1
            if self.progress == self.cooking_total_time:
                self._finish_item(level)
                changed = True
        elif self.lit_time or (self.slots[FUEL] != EMPTY and self.slots[INPUT] != EMPTY):
            self.progress = 0
        else:
            self.progress = max(0, min(self.progress + COOLING, self.cooking_total_time))
        if was_lit != (self.lit_time > 0):
            lit = level.states.put(level.state(self.cell), Prop.LIT, not was_lit)
            level.set(self.cell, lit, NORMAL)
            changed = True
        if changed:
            self.changed(level)

    @inline
    def _product(self, level: Level) -> int:
        return self._recipes(level).products.get(level.items, self._input(level))

    @inline
    def _duration(self, level: Level) -> int:
        return self._recipes(level).durations.get(level.items, self._input(level))

    @inline
    def _input(self, level: Level) -> int:
        return level.items.bare[kind_of(self.slots[INPUT])]

    @inline
    def _recipes(self, level: Level) -> Furnace:
        if self.block.pack_changes != level.server.pack_changes:
            self.block.read_recipes(level)
        return self.block

    @inline
    def _holds(self, level: Level, slot: int, item: int) -> bool:
        return level.items.bare[kind_of(self.slots[slot])] == item

    def can_cook(self, level: Level) -> bool:
        product = self._product(level)
        if not product or self.slots[OUTPUT] == EMPTY:
            return product != 0
        return kind_of(self.slots[OUTPUT]) == product and not self.full >> OUTPUT & 1

    def _light(self, level: Level) -> bool:
        """Burns one item of fuel, if it is fuel. A lava bucket leaves its bucket."""
        items, fuel = level.items, self.slots[FUEL]
        self.lit_time = self.lit_total_time = items.fuel[kind_of(fuel)] // self.block.speed
        if self.lit_time:
            remainder = stack_of(items.remainders.get(items, kind_of(fuel)), 1)
            self.put(level, FUEL, remainder if count_of(fuel) == 1 else less(fuel, 1))
        return self.lit_time > 0

    def _finish_item(self, level: Level) -> None:
        block = self.block
        self.progress, self.cooking_total_time = 0, self._duration(level)
        self.put(level, OUTPUT, stack_of(self._product(level), count_of(self.slots[OUTPUT]) + 1))
        if self._holds(level, INPUT, block.wet_sponge) and self._holds(level, FUEL, block.bucket):
            self.put(level, FUEL, stack_of(block.water_bucket, 1))
        if self.cooked_kind != self.input_kind:
            self.set_recipes_used(self.recipes_used(level))
            self.cooked_kind = self.input_kind
        self.cooked_count += 1
        left = less(self.slots[INPUT], 1)
        self.input_kind = kind_of(left)  # running out does not count as a change of input
        self.put(level, INPUT, left)

    def slot_changed(self, level: Level, slot: int) -> None:
        """A different input starts the cooking again."""
        Inventory.slot_changed(self, level, slot)
        if kind_of(self.slots[INPUT]) != self.input_kind:
            self.input_kind = kind_of(self.slots[INPUT])
            self.progress = 0
            self.cooking_total_time = self._duration(level)

    # What hoppers can reach.

    def slots_for_face(self, face: int) -> int:
        if face == DOWN:
            return 1 << FUEL | 1 << OUTPUT
        return 1 << INPUT if face == UP else 1 << FUEL

    def can_place(self, level: Level, slot: int, kind: int) -> bool:
        """The fuel slot also takes one empty bucket, for a wet sponge to fill."""
        if slot != FUEL or level.items.fuel[kind]:
            return slot != OUTPUT
        return self.slots[FUEL] == EMPTY and level.items.bare[kind] == self.block.bucket

    def can_take(self, level: Level, slot: int, hopper: Inventory) -> bool:
        if slot != FUEL:
            return True
        block = self.block
        return self._holds(level, FUEL, block.bucket) or self._holds(
            level, FUEL, block.water_bucket
        )

    def give(self, level: Level, hopper: Inventory) -> int:
        """The output comes out before a bucket."""
        outcome = self.give_from(level, hopper, 1 << OUTPUT, self)
        if outcome != MOVED:
            outcome |= self.give_from(level, hopper, 1 << FUEL, self)
        return MOVED if outcome & MOVED else outcome

    def slot_refilled(self, level: Level) -> None:
        """Unlike other containers, it does not update comparators for that."""

    # Experience.

    @exposed
    def recipes_used(self, level: Level) -> dict[str, int]:
        """How often it has used each recipe, by name."""
        listed = self.rest.get(RECIPES_USED, {})
        used = {}
        for name in listed if isinstance(listed, dict) else ():
            if count := number(listed, name):
                used[name] = count
        recipe = recipes_of(level).cooking(self.block.method, level.items.name(self.cooked_kind))
        if self.cooked_count and recipe:
            used[recipe.name] = used.get(recipe.name, 0) + self.cooked_count
        return used

    @exposed
    def set_recipes_used(self, used: dict[str, int]) -> None:
        self.rest, self.cooked_count = _with_recipes(self.rest, used), 0

    def drop_experience(self, level: Level) -> None:
        """Each recipe's total is rounded up or down at random."""
        x, y, z = level.x(self.cell) + 0.5, level.y(self.cell) + 0.5, level.z(self.cell) + 0.5
        for name, count in sorted(self.recipes_used(level).items()):
            earned = single(count * single(recipes_of(level).experience(name)))
            points = truncate(earned)
            points += earned > points and level.random.uniform() < earned - points
            level.entities.award_experience(level, x, y, z, points)

    # Saving and restoring.

    def timers(self, level: Level) -> list[int]:
        return [self.lit_time, self.lit_total_time, self.progress, self.cooking_total_time]

    def load(self, level: Level, nbt: Nbt) -> None:
        Inventory.load(self, level, without(nbt, sum(TIMERS, ())))
        timers = [max(0, number(nbt, *names)) for names in TIMERS]
        self.lit_time, self.lit_total_time, self.progress, self.cooking_total_time = timers
        self.input_kind, self.cooked_count = kind_of(self.slots[INPUT]), 0

    def save(self, level: Level) -> Nbt:
        timers = self.timers(level)
        named = {TIMERS[at][0]: Short(min(timers[at], 32767)) for at in range(len(TIMERS))}
        return _with_recipes(Inventory.save(self, level), self.recipes_used(level)) | named

    def capture(self) -> Any:
        fire = self.lit_time, self.lit_total_time
        cooking = self.progress, self.cooking_total_time, self.input_kind
        return Inventory.capture(self), fire, cooking, (self.cooked_kind, self.cooked_count)

    def revert(self, level: Level, captured: Any) -> None:
        Inventory.revert(self, level, captured[0])
        self.lit_time, self.lit_total_time = captured[1]
        self.progress, self.cooking_total_time, self.input_kind = captured[2]
        self.cooked_kind, self.cooked_count = captured[3]


def _with_recipes(nbt: Nbt, used: dict[str, int]) -> Nbt:
    counts = {name: Int(min(count, 2**31 - 1)) for name, count in used.items()}
    return nbt | {RECIPES_USED: counts} if counts else nbt


BLOCKS = {
    "furnace": partial(Furnace, "smelting", 1),
    "smoker": partial(Furnace, "smoking", 2),
    "blast_furnace": partial(Furnace, "blasting", 2),
}
