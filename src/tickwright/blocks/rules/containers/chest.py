"""Chests: 27 slots, or 54 for a double chest.

A conductor or a sitting cat on top blocks a chest: it cannot be opened, and comparators read 0.
Hoppers still reach it. A trapped chest gives a signal of 1 while it is open.
"""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.directions import (
    ALL_SIDES,
    AROUND,
    BELOW,
    CLOCKWISE,
    DOWN,
    UP,
    is_horizontal,
    opposite,
)
from tickwright.blocks.kernel.items import EMPTY, UNEVEN, WHOLE_STACK
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.kernel.states import VARIES, States
from tickwright.blocks.physics.inventory.container_block import ContainerBlock
from tickwright.blocks.physics.inventory.inventory import MOVED, NO_SLOT, Inventory, signal_of
from tickwright.blocks.physics.inventory.openable import OpenableInventory
from tickwright.blocks.registry.traits import Trait
from tickwright.engine.native import exposed, native

SINGLE: Final = 0
LEFT: Final = 1
RIGHT: Final = 2  # the half whose slots come first
HALF_SLOTS: Final = 27


@native
def partner_side(states: States, state: int) -> int:
    clockwise = CLOCKWISE[states.get(state, Prop.FACING)]
    return clockwise if states.get(state, Prop.TYPE) == LEFT else opposite(clockwise)


@native
def _is_covered(level: Level, cell: int) -> bool:
    above = level.beside(cell, UP)
    if level.states.is_a(level.state(above), Trait.CONDUCTOR):
        return True
    return level.entities.has_cats and level.entities.has_sitting_cat(level, above)


@native
class ChestBlockEntity(OpenableInventory):
    def __init__(self) -> None:
        OpenableInventory.__init__(self)
        self.stands_alone = False


@native
@final
class DoubleChestInventory(Inventory):
    """Two halves as one container. Its `cell` is the half that was asked for."""

    first: Inventory
    second: Inventory

    def __init__(self) -> None:
        Inventory.__init__(self, 0)
        self.size, self.stands_alone = 2 * HALF_SLOTS, False

    def find_slot(self, level: Level, kind: int, face: int) -> int:
        slot = self.first.first_slot_for(level, kind, self.first.all_slots)
        if slot != NO_SLOT:
            return slot
        slot = self.second.first_slot_for(level, kind, self.second.all_slots)
        return slot if slot == NO_SLOT else HALF_SLOTS + slot

    def add(self, level: Level, slot: int, stack: int, source: Inventory | None) -> int:
        """Both halves update comparators. One that starts a new stack does so first."""
        if slot < HALF_SLOTS:
            stack = self.first.add(level, slot, stack, source)
            self.second.changed(level)
            return stack
        slot -= HALF_SLOTS
        if self.second.slots[slot] == EMPTY:
            stack = self.second.add(level, slot, stack, source)
            self.first.changed(level)
            return stack
        stack = self.second.add_quietly(level, slot, stack)
        self.changed(level)
        return stack

    def give(self, level: Level, hopper: Inventory) -> int:
        outcome = self.first.give_from(level, hopper, self.first.all_slots, self)
        if outcome != MOVED:
            outcome |= self.second.give_from(level, hopper, self.second.all_slots, self)
        return MOVED if outcome & MOVED else outcome

    def may_sleep_after_failed_pull(self, level: Level, hopper: BlockEntity) -> bool:
        if not self.first.may_sleep_after_failed_pull(level, hopper):
            return False
        return self.second.may_sleep_after_failed_pull(level, hopper)

    def watch(self, level: Level, side: int) -> None:
        near, far = self.first, self.second
        if near.cell != self.cell:
            near, far = far, near
        near.watch(level, side)
        far.watch(level, partner_side(level.states, level.state(far.cell)))

    def changed(self, level: Level) -> None:
        self.first.changed(level)
        self.second.changed(level)

    def signal(self, level: Level) -> int:
        weight = self.first.weight + self.second.weight
        if weight < UNEVEN:
            return signal_of(weight / WHOLE_STACK, self.size)
        fullness = self.second.add_slot_by_slot(level, self.first.add_slot_by_slot(level, 0))
        return signal_of(fullness, self.size)

    def reads_by_weight(self) -> bool:
        return self.first.weight + self.second.weight < UNEVEN

    @exposed
    def assign(self, level: Level, stacks: list[int]) -> None:
        self.first.forget_loot_table(level)
        self.first.assign(level, stacks[:HALF_SLOTS])
        self.second.forget_loot_table(level)
        self.second.assign(level, stacks[HALF_SLOTS:])


@native
class Chest(ContainerBlock):
    _for_hoppers: DoubleChestInventory
    _for_comparators: DoubleChestInventory  # another, since they read in the middle of a move

    def __init__(self) -> None:
        self._for_hoppers, self._for_comparators = DoubleChestInventory(), DoubleChestInventory()
        self.inventory_class = ChestBlockEntity

    def hears_shapes(self, states: States, state: int) -> int:
        return AROUND

    def new_block_entity(self, level: Level, cell: int, state: int) -> BlockEntity | None:
        return self.inventory_class()

    def joins(self, level: Level, state: int, other: int) -> bool:
        return level.states.same_block(state, other)

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        states = level.states
        if not is_horizontal(side) or not self.joins(level, state, neighbour):
            parted: bool = side == partner_side(states, state)
            return states.put(state, Prop.TYPE, SINGLE) if parted else state
        half = states.get(neighbour, Prop.TYPE)
        if (
            states.get(state, Prop.TYPE) == SINGLE != half
            and states.get(state, Prop.FACING) == states.get(neighbour, Prop.FACING)
            and partner_side(states, neighbour) == opposite(side)
        ):
            return states.put(state, Prop.TYPE, LEFT + RIGHT - half)
        return state

    def partner(self, level: Level, cell: int, state: int) -> int:
        """The cell of its other half, or its own."""
        half = level.states.get(state, Prop.TYPE)
        if half == SINGLE:
            return cell
        near = level.beside(cell, partner_side(level.states, state))
        other = level.state(near)
        matches: bool = (
            level.states.same_block(state, other)
            and level.states.get(other, Prop.TYPE) == LEFT + RIGHT - half
            and level.states.get(other, Prop.FACING) == level.states.get(state, Prop.FACING)
        )
        return near if matches else cell

    def container(self, level: Level, cell: int, state: int) -> Inventory:
        return self._whole(level, cell, state, self._for_hoppers)

    def analog_output(self, level: Level, cell: int, state: int) -> int:
        if self._is_blocked(level, cell, state):
            return 0
        return self._whole(level, cell, state, self._for_comparators).signal(level)

    def use(self, level: Level, cell: int, state: int) -> bool:
        opens = not cast(OpenableInventory, self.own(level, cell)).is_open
        if not opens or not self._is_blocked(level, cell, state):
            self.container(level, cell, state)
            first, second = cell, self.partner(level, cell, state)
            if level.states.get(state, Prop.TYPE) == LEFT:
                first, second = second, first
            self.set_open(level, first, opens)
            if second != first:
                self.set_open(level, second, opens)
        return True

    def set_open(self, level: Level, cell: int, opens: bool) -> None:
        cast(OpenableInventory, self.own(level, cell)).set_open(level, opens)

    def _whole(self, level: Level, cell: int, state: int, pair: DoubleChestInventory) -> Inventory:
        own, partner = self.unpacked(level, cell, state), self.partner(level, cell, state)
        if partner == cell:
            return own
        pair.cell = cell
        pair.first, pair.second = own, self.unpacked(level, partner, state)
        if level.states.get(state, Prop.TYPE) == LEFT:
            pair.first, pair.second = pair.second, own
        return pair

    def _is_blocked(self, level: Level, cell: int, state: int) -> bool:
        partner = self.partner(level, cell, state)
        return _is_covered(level, cell) or (partner != cell and _is_covered(level, partner))


@native
@final
class TrappedChest(Chest):
    def roles(self, states: States, state: int) -> int:
        return Role.ANALOG | Role.STORAGE | Role.SOURCE

    def strength(self, states: States, state: int) -> int:
        return VARIES

    def powers(self, states: States, state: int) -> int:
        return ALL_SIDES

    def powers_strongly(self, states: States, state: int) -> int:
        return BELOW

    def signal(self, level: Level, cell: int, state: int, toward: int) -> int:
        return cast(OpenableInventory, self.own(level, cell)).is_open

    def set_open(self, level: Level, cell: int, opens: bool) -> None:
        Chest.set_open(self, level, cell, opens)
        level.update_around(cell, level.state(cell))
        level.update_around(level.beside(cell, DOWN), level.state(cell))


@native
@final
class CopperChest(Chest):
    """Any two kinds pair up, and a half follows the other's ageing and wax, keeping its items."""

    def joins(self, level: Level, state: int, other: int) -> bool:
        return isinstance(level.behaviour(other), CopperChest)

    def inherits(self, level: Level, old: int) -> bool:
        return isinstance(level.behaviour(old), CopperChest)

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        states = level.states
        state = Chest.update_shape(self, level, cell, state, side, neighbour)
        paired: bool = states.get(state, Prop.TYPE) != SINGLE and side == partner_side(
            states, state
        )
        if paired and self.joins(level, state, neighbour):
            return state - states.first[states.block[state]] + states.first[states.block[neighbour]]
        return state


BLOCKS = {"chest": Chest, "trapped_chest": TrappedChest, "#copper_chests": CopperChest}
