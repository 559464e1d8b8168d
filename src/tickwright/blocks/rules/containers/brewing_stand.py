"""Brewing stand: brews its three bottles in 400 ticks; one blaze powder lasts 20 brews.

The ingredient goes in from above, bottles and powder from the sides, and potions come out below.
It updates the comparators around it on every tick of a brew.
"""

from __future__ import annotations

from typing import Any, Final, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.directions import DOWN, UP
from tickwright.blocks.kernel.flags import CLIENTS
from tickwright.blocks.kernel.items import EMPTY, Items, ItemTable, kind_of, less, stack_of
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop
from tickwright.blocks.nbt import Byte, Short
from tickwright.blocks.physics.inventory.container_block import ContainerBlock
from tickwright.blocks.physics.inventory.inventory import Inventory
from tickwright.blocks.physics.inventory.nbt_fields import number, without
from tickwright.blocks.registry import brew, is_brewing_ingredient
from tickwright.engine.int_map import IntMap
from tickwright.engine.native import inline, native

BOTTLE_SLOTS: Final = 3  # they come first
INGREDIENT: Final = 3
POWDER: Final = 4
BOTTLES: Final = 0b111
BREW_TICKS: Final = 400
BREWS_PER_POWDER: Final = 20
POTION_CONTENTS = "minecraft:potion_contents"
STARTED_WITH = "tickwright:brewing"
BOTTLE_NAMES = frozenset(
    f"minecraft:{name}" for name in ("potion", "splash_potion", "lingering_potion", "glass_bottle")
)


def potion_in(components: Nbt) -> str | None:
    contents = components.get(POTION_CONTENTS)
    name = contents.get("potion") if isinstance(contents, dict) else None
    return name if isinstance(name, str) else None


def _slots_that_take(items: Items, kind: int) -> int:
    name = items.name(kind)
    is_powder: bool = name == "minecraft:blaze_powder"
    return (
        BOTTLES * (name in BOTTLE_NAMES)
        | is_brewing_ingredient(name) << INGREDIENT
        | is_powder << POWDER
    )


@native
@final
class BrewingStand(ContainerBlock):
    slots_that_take: ItemTable
    glass_bottle: int
    _results: IntMap  # one more than what `brewed` returns, by both kinds

    def __init__(self) -> None:
        self.slots_that_take, self._results = ItemTable(_slots_that_take), IntMap()
        self.inventory_class = BrewingStandBlockEntity

    def bind(self, level: Level, first: int) -> None:
        self.glass_bottle = level.items.kind("glass_bottle")

    def new_block_entity(self, level: Level, cell: int, state: int) -> BlockEntity | None:
        return self.inventory_class(self)

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        if level.states.same_block(old, state):
            self.own(level, cell).state_changed(level, old, state)

    def brewed(self, items: Items, ingredient: int, bottle: int) -> int:
        """The kind that an ingredient makes of a bottle, or 0."""
        if not ingredient or not bottle:
            return 0
        key = ingredient << 31 | bottle
        if not self._results.get(key):
            potion = potion_in(items.components(bottle))
            made = brew(items.name(ingredient), items.name(bottle), potion) if potion else None
            kind = items.kind_with(made[0], {POTION_CONTENTS: made[1]}) if made else 0
            self._results.put(key, kind + 1)
        return self._results.get(key) - 1


@native
class BrewingStandBlockEntity(Inventory):
    block: BrewingStand
    fuel: int  # how many more brews it can start
    brew_time: int  # the ticks left of this brew
    started_with: int  # the ingredient of this brew

    def __init__(self, block: BrewingStand) -> None:
        Inventory.__init__(self, 5)
        self.restricted = self.ticks = True
        self.block = block
        self.fuel = self.brew_time = self.started_with = 0

    def tick(self, level: Level) -> None:
        level.touch(self.cell)
        if self.can_refuel(level):
            self.fuel = BREWS_PER_POWDER
            self.put(level, POWDER, less(self.slots[POWDER], 1))
            self.changed(level)
        can_brew = self.can_brew(level)
        if self.brew_time:
            self.brew_time -= 1
            if can_brew and not self.brew_time:
                self._finish(level)
            elif not can_brew or self._item_in(level, INGREDIENT) != self.started_with:
                self.brew_time = 0
            self.changed(level)
        elif can_brew and self.fuel:
            self.fuel -= 1
            self.brew_time, self.started_with = BREW_TICKS, self._item_in(level, INGREDIENT)
            self.changed(level)
        state = level.state(self.cell)
        for slot in range(BOTTLE_SLOTS):
            state = level.states.put(state, Prop.HAS_BOTTLE_0 + slot, self.occupied >> slot & 1)
        level.set(self.cell, state, CLIENTS)

    @inline
    def _item_in(self, level: Level, slot: int) -> int:
        return level.items.bare[kind_of(self.slots[slot])]

    @inline
    def _fits(self, level: Level, slot: int, kind: int) -> bool:
        return self.block.slots_that_take.get(level.items, kind) >> slot & 1 != 0

    def _brewed(self, level: Level, slot: int) -> int:
        ingredient = self._item_in(level, INGREDIENT)
        return self.block.brewed(level.items, ingredient, kind_of(self.slots[slot]))

    def can_refuel(self, level: Level) -> bool:
        return not self.fuel and self._fits(level, POWDER, kind_of(self.slots[POWDER]))

    def can_brew(self, level: Level) -> bool:
        for slot in range(BOTTLE_SLOTS):
            if self._brewed(level, slot):
                return True
        return False

    def _finish(self, level: Level) -> None:
        for slot in range(BOTTLE_SLOTS):
            if brewed := self._brewed(level, slot):
                self.put(level, slot, stack_of(brewed, 1))
        items = level.items
        remainder = stack_of(items.remainders.get(items, kind_of(self.slots[INGREDIENT])), 1)
        left = less(self.slots[INGREDIENT], 1)
        if remainder != EMPTY and left != EMPTY:
            x, y, z = level.x(self.cell), level.y(self.cell), level.z(self.cell)
            level.entities.scatter(level, remainder, x, y, z)
        self.put(level, INGREDIENT, remainder if left == EMPTY else left)

    # What hoppers can reach.

    def slots_for_face(self, face: int) -> int:
        if face == UP:
            return 1 << INGREDIENT
        return BOTTLES | 1 << (INGREDIENT if face == DOWN else POWDER)

    def can_place(self, level: Level, slot: int, kind: int) -> bool:
        has_room: bool = slot >= BOTTLE_SLOTS or self.slots[slot] == EMPTY
        return has_room and self._fits(level, slot, kind)

    def can_take(self, level: Level, slot: int, hopper: Inventory) -> bool:
        return slot != INGREDIENT or self._item_in(level, slot) == self.block.glass_bottle

    # Saving and restoring.

    def time_left(self, level: Level) -> int:
        return self.brew_time

    def load(self, level: Level, nbt: Nbt) -> None:
        Inventory.load(self, level, without(nbt, ("BrewTime", "Fuel", STARTED_WITH)))
        self.fuel = max(0, min(number(nbt, "Fuel"), 127))
        self.brew_time = max(0, min(number(nbt, "BrewTime"), 32767))
        name = nbt.get(STARTED_WITH)
        self.started_with = (
            level.items.kind(str(name)) if name else self._item_in(level, INGREDIENT)
        )

    def save(self, level: Level) -> Nbt:
        left = self.time_left(level)
        nbt = Inventory.save(self, level) | {"BrewTime": Short(left), "Fuel": Byte(self.fuel)}
        if left and self.started_with != self._item_in(level, INGREDIENT):
            nbt[STARTED_WITH] = level.items.name(self.started_with)
        return nbt

    def capture(self) -> Any:
        return Inventory.capture(self), self.fuel, self.brew_time, self.started_with

    def revert(self, level: Level, captured: Any) -> None:
        Inventory.revert(self, level, captured[0])
        self.fuel, self.brew_time, self.started_with = captured[1:]


BLOCKS = {"brewing_stand": BrewingStand}
