"""Crafter: 4 ticks after it is powered, crafts once from its nine slots and sends the result out.

Items put in spread evenly over the slots that are not disabled. A comparator counts the slots that
are filled or disabled.
"""

from __future__ import annotations

from array import array
from typing import Any, Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.directions import DOWN, EAST, NORTH, SOUTH, UP, WEST, opposite
from tickwright.blocks.kernel.flags import CLIENTS, NORMAL
from tickwright.blocks.kernel.items import EMPTY, count_of, kind_of, less
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.power import is_powered
from tickwright.blocks.kernel.properties import Prop
from tickwright.blocks.kernel.states import States
from tickwright.blocks.kernel.tile_ticks import ORDINARY
from tickwright.blocks.nbt import Int
from tickwright.blocks.physics.inventory.container_block import ContainerBlock
from tickwright.blocks.physics.inventory.crafting import NEEDS_MAP, RecipeCache
from tickwright.blocks.physics.inventory.inventory import Inventory
from tickwright.blocks.physics.inventory.nbt_fields import number, numbers, without
from tickwright.blocks.physics.inventory.throwing import throw
from tickwright.blocks.physics.inventory.transfer import inventory_at
from tickwright.engine.native import count_bits, native
from tickwright.engine.schedule import NEVER

SLOTS: Final = 9
DELAY: Final = 4
CRAFTING_TICKS: Final = 6
FRONTS: Final = (DOWN, DOWN, DOWN, DOWN, UP, UP, UP, UP, WEST, EAST, NORTH, SOUTH)  # by orientation
DISABLED = "disabled_slots"
REMAINING = "crafting_ticks_remaining"


@native
@final
class CrafterBlockEntity(Inventory):
    disabled: int  # a bit for each slot
    done: int  # the game time at which `crafting` goes false again, or 0

    def __init__(self) -> None:
        Inventory.__init__(self, SLOTS)
        self.restricted = self.ticks = True
        self.reads_fullness = False
        self.disabled = self.done = 0

    def can_place(self, level: Level, slot: int, kind: int) -> bool:
        """Not while a later slot is empty, or has fewer of the same item."""
        if self.disabled >> slot & 1:
            return False
        for later in range(slot + 1, SLOTS if self.slots[slot] != EMPTY else 0):
            stack = self.slots[later]
            smaller: bool = stack == EMPTY or (kind_of(stack) == kind and stack < self.slots[slot])
            if smaller and not self.disabled >> later & 1:
                return False
        return True

    def slot_changed(self, level: Level, slot: int) -> None:
        Inventory.slot_changed(self, level, slot)
        self.disabled &= ~self.occupied

    def signal(self, level: Level) -> int:
        return count_bits(self.occupied | self.disabled)

    def show_crafting(self, level: Level, ticks: int) -> None:
        level.touch(self.cell)
        self.done = level.block_entities.next_turn(self) + ticks - 1 if ticks > 0 else 0
        if self.done:
            level.block_entities.wake_at(level, self, self.done)

    def tick(self, level: Level) -> None:
        if 0 < self.done <= level.time:
            level.touch(self.cell)
            self.done = 0
            level.set(self.cell, level.states.put(level.state(self.cell), Prop.CRAFTING, 0), NORMAL)

    def next_work(self, level: Level) -> int:
        return self.done or NEVER

    def load(self, level: Level, nbt: Nbt) -> None:
        Inventory.load(self, level, without(nbt, (DISABLED, REMAINING, "triggered")))
        self.disabled = 0
        for slot in numbers(nbt, DISABLED):
            if 0 <= slot < SLOTS:
                self.disabled |= 1 << slot & ~self.occupied
        self.show_crafting(level, number(nbt, REMAINING))

    def save(self, level: Level) -> Nbt:
        left = self.done - level.block_entities.next_turn(self) + 1 if self.done else 0
        return Inventory.save(self, level) | {
            DISABLED: array("i", [slot for slot in range(SLOTS) if self.disabled >> slot & 1]),
            REMAINING: Int(left),
            "triggered": Int(level.states.get(level.state(self.cell), Prop.TRIGGERED)),
        }

    def capture(self) -> Any:
        return Inventory.capture(self), self.disabled, self.done

    def revert(self, level: Level, captured: Any) -> None:
        Inventory.revert(self, level, captured[0])
        self.disabled, self.done = captured[1:]


@native
@final
class Crafter(ContainerBlock):
    _recipes: RecipeCache

    def __init__(self) -> None:
        self._recipes = RecipeCache()

    def hears_updates(self, states: States, state: int) -> bool:
        return True

    def new_block_entity(self, level: Level, cell: int, state: int) -> BlockEntity | None:
        return CrafterBlockEntity()

    def neighbour_changed(self, level: Level, cell: int, state: int, source: int) -> None:
        powered = is_powered(level, cell)
        if powered != level.states.is_set(state, Prop.TRIGGERED):
            if powered:
                level.schedule(cell, state, DELAY, ORDINARY)
            else:
                state = level.states.put(state, Prop.CRAFTING, 0)
            level.set(cell, level.states.put(state, Prop.TRIGGERED, powered), CLIENTS)

    def tick(self, level: Level, cell: int, state: int) -> None:
        grid = cast(CrafterBlockEntity, self.unpacked(level, cell, state))
        recipe = self._recipes.look_up(level, grid)
        product = self._recipes.product(recipe)
        if product == NEEDS_MAP:
            self.refuse(level, cell, state, "enlarge a map")
        if product <= EMPTY:
            return
        grid.show_crafting(level, CRAFTING_TICKS)
        level.set(cell, level.states.put(state, Prop.CRAFTING, 1), CLIENTS)
        facing = FRONTS[level.states.get(state, Prop.ORIENTATION)]
        self._dispense(level, grid, facing, product)
        for slot in range(SLOTS):
            if remainder := self._recipes.remainder(recipe, slot):
                self._dispense(level, grid, facing, remainder)
        for slot in range(SLOTS):
            if grid.slots[slot] != EMPTY:
                grid.put(level, slot, less(grid.slots[slot], 1))
        grid.changed(level)

    def _dispense(self, level: Level, grid: Inventory, facing: int, stack: int) -> None:
        """Into the container in front, as far as it fits. The rest is thrown."""
        target, face = inventory_at(level, level.beside(grid.cell, facing)), opposite(facing)
        if target is not None:
            kind = kind_of(stack)
            if isinstance(target, CrafterBlockEntity) or count_of(stack) > target.limit(
                level, kind
            ):
                while stack != EMPTY and target.insert_one(level, kind, face, grid):
                    stack = less(stack, 1)
            else:
                stack = target.insert(level, stack, face, grid)
        if stack != EMPTY:
            throw(level, grid.cell, facing, stack)


BLOCKS = {"crafter": Crafter}
