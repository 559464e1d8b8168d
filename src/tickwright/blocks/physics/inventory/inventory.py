"""`Inventory`: a row of slots, and the rules by which items go in and come out.

In a cell it is that block's block entity. A minecart holds one that is in no cell, and calls its
`load`, `save`, `capture` and `revert` itself. Subclasses restrict what fits where.
"""

from __future__ import annotations

from array import array
from typing import Any, Final

from tickwright.blocks.build import Nbt, Vec
from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.directions import DOWN, opposite
from tickwright.blocks.kernel.items import (
    EMPTY,
    MOST,
    UNEVEN,
    WHOLE_STACK,
    count_of,
    kind_of,
    less,
    stack_of,
)
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.recorder import Happening
from tickwright.blocks.nbt import Byte
from tickwright.blocks.physics.inventory.comparator_updates import (
    has_comparator_in_reach,
    is_read_by_comparator,
    may_sleep_through_updates,
    without_repeats,
)
from tickwright.blocks.physics.inventory.nbt_fields import without
from tickwright.engine.native import (
    Int64s,
    as_int64s,
    exposed,
    inline,
    lowest_bit,
    native,
    single,
    truncate,
)
from tickwright.errors import TickwrightError

# What came of an attempt to move an item, as bits.
NOTHING: Final = 0
MOVED: Final = 1
RETRY: Final = 2  # it had some other effect, such as a random draw, and so will the next attempt
PUT_BACK: Final = 4  # an item was lifted and put back, which updated comparators

NO_SLOT: Final = -1
MOST_SLOTS: Final = 27
NO_STACKS = array("q", [EMPTY] * MOST_SLOTS)


@inline
def signal_of(fullness: float, size: int) -> int:
    """What a comparator reads from slots that hold so many stacks. Overfull ones pass 15."""
    if fullness == 0:
        return 0
    return 1 + truncate(single(single(fullness / size) * 14))


@native
class Inventory(BlockEntity):
    size: int
    slots: Int64s  # read them freely; only `put` writes them
    max_stack_size: int  # of a slot, whatever the item
    restricted: bool  # whether it overrides `slots_for_face`, `can_place` or `can_take`
    reads_fullness: bool  # whether a comparator goes by how full it is
    reports_removal: bool  # whether it updates comparators as soon as an item is lifted out
    stands_alone: bool  # false for half of a chest, and for a view such as a composter's
    has_loot_table: bool  # one that is yet to be rolled

    # Summaries of the slots, which `store` keeps true. The first three have a bit for each slot.
    all_slots: int
    occupied: int
    full: int
    weight: int  # the sum of its items' `Items.weights`

    watchers: int  # a bit for each side on which a sleeper wants to hear of changes
    _array: array[int] | None  # what keeps its slots; None until it needs them

    def __init__(self, size: int) -> None:
        BlockEntity.__init__(self)
        self.size = size
        self._array = None
        self.slots = as_int64s(NO_STACKS)
        self.all_slots = (1 << size) - 1
        self.occupied = self.full = self.weight = self.watchers = 0
        self.max_stack_size = MOST
        self.restricted = self.has_loot_table = False
        self.reads_fullness = self.reports_removal = self.stands_alone = True

    @inline
    def limit(self, level: Level, kind: int) -> int:
        return min(self.max_stack_size, level.items.limit(kind))

    # Writing.

    @inline
    def put(self, level: Level, slot: int, stack: int) -> None:
        """The one writer of slots. Comparators hear of it only through `changed`."""
        if self.cell:
            level.touch(self.cell)
            level.report(Happening.SLOT, self.cell, kind_of(stack), count_of(stack) << 8 | slot)
        elif level.recorder is not None:
            self.report_cargo(level, slot, stack)
        self.store(level, slot, stack)
        self.slot_changed(level, slot)

    @inline
    def store(self, level: Level, slot: int, stack: int) -> None:
        """The part of `put` that sets nothing off, for loading and restoring."""
        if self._array is None:
            self.allocate()
        bit, old, weights = 1 << slot, self.slots[slot], level.items.weights
        self.slots[slot] = stack
        self.weight += count_of(stack) * weights[kind_of(stack)]
        self.weight -= count_of(old) * weights[kind_of(old)]
        self.occupied = self.occupied & ~bit | bit * (stack != EMPTY)
        self.full = self.full & ~bit | bit * (count_of(stack) >= self.limit(level, kind_of(stack)))

    def report_stored(self, level: Level, was_occupied: int) -> None:
        """Tells a recorder of slots that were filled by `store`, and not one at a time."""
        if level.recorder is not None:
            for slot in range(self.size):
                if (was_occupied | self.occupied) >> slot & 1:
                    stack: int = self.slots[slot]
                    detail: int = count_of(stack) << 8 | slot
                    if not was_occupied >> slot & 1:  # the recorder reads what it held before
                        self.slots[slot] = EMPTY
                    level.report(Happening.SLOT, self.cell, kind_of(stack), detail)
                    self.slots[slot] = stack

    def allocate(self) -> None:
        self._array = NO_STACKS[: self.size]
        self.slots = as_int64s(self._array)

    def report_cargo(self, level: Level, slot: int, stack: int) -> None:
        """Tells a trace what is about to be put in an entity's slot."""

    def state_changed(self, level: Level, old: int, state: int) -> None:
        """A property of its block has changed. Only a block whose ticks depend on one says so."""

    def slot_changed(self, level: Level, slot: int) -> None:
        if self.watchers:
            self.wake_watchers(level, self.watchers)

    def changed(self, level: Level) -> None:
        """The game's `setChanged`: updates the comparators around it."""
        if self.cell:
            level.update_comparators(self.cell, level.state(self.cell))

    # What fits where. A face is the side that the item crosses, or `NOWHERE`.

    def slots_for_face(self, face: int) -> int:
        return self.all_slots

    def can_place(self, level: Level, slot: int, kind: int) -> bool:
        return True

    def can_take(self, level: Level, slot: int, hopper: Inventory) -> bool:
        return True

    # Items going in.

    @inline
    def first_slot_for(self, level: Level, kind: int, among: int) -> int:
        """The first of these slots that has room for the kind, or `NO_SLOT`."""
        among &= ~self.full
        while among:
            slot = lowest_bit(among)
            among &= among - 1
            fits: bool = self.slots[slot] == EMPTY or kind_of(self.slots[slot]) == kind
            if fits and (not self.restricted or self.can_place(level, slot, kind)):
                return slot
        return NO_SLOT

    def find_slot(self, level: Level, kind: int, face: int) -> int:
        """Where an item that came through a face would go, or `NO_SLOT`."""
        among = self.slots_for_face(face) if self.restricted else self.all_slots
        return self.first_slot_for(level, kind, among)

    def add(self, level: Level, slot: int, stack: int, source: Inventory | None) -> int:
        """Fills the slot that `find_slot` gave, and returns what is left over."""
        if not self.occupied:
            self.receiving_first_item(level, source)
        stack = self.add_quietly(level, slot, stack)
        self.changed(level)
        return stack

    @inline
    def add_quietly(self, level: Level, slot: int, stack: int) -> int:
        """As in the game, an empty slot takes the whole stack, and loses what is over its limit."""
        held = count_of(self.slots[slot])
        count = min(count_of(stack), self.limit(level, kind_of(stack)) - held)
        self.put(level, slot, stack_of(kind_of(stack), held + count))
        return less(stack, count) if held else EMPTY

    def receiving_first_item(self, level: Level, source: Inventory | None) -> None:
        """It is empty, and is about to be given something."""

    def insert(self, level: Level, stack: int, face: int, source: Inventory | None) -> int:
        """Fills slots from the first, and returns what did not fit."""
        while stack != EMPTY:
            slot = self.find_slot(level, kind_of(stack), face)
            if slot == NO_SLOT:
                break
            stack = self.add(level, slot, stack, source)
        return stack

    @inline
    def insert_one(self, level: Level, kind: int, face: int, source: Inventory | None) -> bool:
        return self.insert(level, stack_of(kind, 1), face, source) == EMPTY

    # Items coming out.

    def give(self, level: Level, hopper: Inventory) -> int:
        """Lets a hopper under it take one item."""
        among = self.slots_for_face(DOWN) if self.restricted else self.all_slots
        return self.give_from(level, hopper, among, self) if among & self.occupied else NOTHING

    def give_from(self, level: Level, hopper: Inventory, among: int, whole: Inventory) -> int:
        """The hopper lifts one item from each slot in turn, until it has room for one.

        `whole` is what a comparator reads: the inventory itself, or the double chest that it is in.
        """
        among &= self.occupied
        refused: int = 0
        while among:
            slot = lowest_bit(among)
            if not self.restricted or self.can_take(level, slot, hopper):
                stack = self.slots[slot]
                room = hopper.first_slot_for(level, kind_of(stack), hopper.all_slots)
                if room != NO_SLOT:
                    self._fail_pulls(level, refused, whole)
                    self.put(level, slot, less(stack, 1))
                    if self.reports_removal:
                        self.changed(level)
                    hopper.add(level, room, stack_of(kind_of(stack), 1), self)
                    if whole is not self or not self.reports_removal:
                        whole.changed(level)
                    return MOVED
                refused |= among & -among
            among &= among - 1
        return self._fail_pulls(level, refused, whole)

    def _fail_pulls(self, level: Level, slots: int, whole: Inventory) -> int:
        outcome: int = NOTHING
        if slots and self.reports_removal and self.cell:
            if whole.reads_by_weight():
                slots = without_repeats(level, self.slots, slots)
            while slots:
                outcome |= self.lift_and_put_back(level, lowest_bit(slots), whole)
                slots &= slots - 1
        return outcome

    def lift_and_put_back(self, level: Level, slot: int, whole: Inventory) -> int:
        """A failed pull. Comparators are updated while the item is out, and may see it missing."""
        if not has_comparator_in_reach(level, self.cell):
            return PUT_BACK
        stack, before = self.slots[slot], whole.signal(level)
        self.store(level, slot, less(stack, 1))
        dips: bool = whole.signal(level) != before and is_read_by_comparator(level, self.cell)
        if dips:
            level.note_silent_change(self.cell)
        self.changed(level)
        self.store(level, slot, stack)
        if dips and count_of(stack) == 1:
            self.slot_refilled(level)
        return RETRY if dips else PUT_BACK

    def slot_refilled(self, level: Level) -> None:
        """A failed pull has put back a slot's only item."""
        self.changed(level)

    def spill(self, level: Level, x: float, y: float, z: float) -> None:
        self.unpack_loot_table(level, x, y, z)
        for slot in range(self.size):
            if self.slots[slot] != EMPTY:
                level.entities.scatter(level, self.slots[slot], x, y, z)

    # Reading.

    def signal(self, level: Level) -> int:
        """What a comparator reads."""
        if self.weight < UNEVEN:  # then every part of the game's sum is exact
            return signal_of(self.weight / WHOLE_STACK, self.size)
        return signal_of(self.add_slot_by_slot(level, 0), self.size)

    def reads_by_weight(self) -> bool:
        """Whether its signal follows from `weight` alone, whichever slots the items are in."""
        return self.reads_fullness and self.weight < UNEVEN

    def add_slot_by_slot(self, level: Level, so_far: float) -> float:
        """Adds the part of a stack that is in each slot, in the game's 32-bit floats."""
        for slot in range(self.size):
            stack = self.slots[slot]
            so_far = single(so_far + single(count_of(stack) / self.limit(level, kind_of(stack))))
        return so_far

    @exposed
    def stacks(self) -> list[int]:
        return [self.slots[slot] for slot in range(self.size)]

    # Waking the hoppers that sleep beside it.

    def watch(self, level: Level, side: int) -> None:
        """Tells that side of every change. This lasts for good, so a restore loses nothing."""
        self.watchers |= 1 << side

    def may_sleep_after_failed_pull(self, level: Level, hopper: BlockEntity) -> bool:
        return may_sleep_through_updates(level, hopper, self.cell)

    @inline
    def wake_carts(self, level: Level, sides: int) -> None:
        if level.entities.carts_wait_for_items and sides >> DOWN & 1:
            level.entities.wake_carts_under(level, self.cell)

    def wake_watchers(self, level: Level, sides: int) -> None:
        self.wake_carts(level, sides)
        while sides:
            side = lowest_bit(sides)
            sides &= sides - 1
            sleeper = level.block_entities.at(level, level.beside(self.cell, side))
            if sleeper is not None:
                sleeper.inventory_changed(level, opposite(side))

    def watched_cell_changed(self, level: Level) -> None:
        """It watches comparators for a hopper minecart too, which has no cell of its own."""
        BlockEntity.watched_cell_changed(self, level)
        self.wake_carts(level, self.watchers)

    def on_detach(self, level: Level) -> None:
        self.wake_watchers(level, self.watchers)

    # Saving and restoring.

    def load(self, level: Level, nbt: Nbt) -> None:
        self.rest = without(nbt, ("Items", "id"))
        self.has_loot_table = "LootTable" in nbt
        self._store_all(level, read_slots(level, nbt.get("Items", []), self.size))
        self.wake_watchers(level, self.watchers)

    @exposed
    def assign(self, level: Level, stacks: list[int]) -> None:
        for slot in range(self.size):
            if self.slots[slot] != stacks[slot]:
                self.put(level, slot, stacks[slot])

    def forget_loot_table(self, level: Level) -> None:
        if self.has_loot_table:
            if self.cell:
                level.touch(self.cell)
            self.rest = without(self.rest, ("LootTable", "LootTableSeed"))
            self.has_loot_table = False

    def unpack_loot_table(self, level: Level, x: float, y: float, z: float) -> None:
        """Comes before anything opens it, reaches in, reads it or spills it."""
        if self.has_loot_table:
            stacks = _roll_loot(level, self.rest, self.stacks(), (x, y, z))
            self.forget_loot_table(level)
            self.assign(level, stacks)
            self.changed(level)

    def save(self, level: Level) -> Nbt:
        listed = [
            {"Slot": Byte(slot)} | level.items.to_nbt(self.slots[slot])
            for slot in range(self.size)
            if self.slots[slot] != EMPTY
        ]
        return self.rest | {"Items": listed}

    def capture(self) -> Any:
        return self.rest, self.stacks(), self.has_loot_table

    def revert(self, level: Level, captured: Any) -> None:
        self.rest, stacks, self.has_loot_table = captured
        self._store_all(level, stacks)

    def _store_all(self, level: Level, stacks: list[int]) -> None:
        for slot in range(self.size):
            stack: int = stacks[slot]
            if self.slots[slot] != stack:
                self.store(level, slot, stack)


@native
def _roll_loot(level: Level, nbt: Nbt, stacks: list[int], origin: Vec) -> list[int]:
    """An error, such as an unknown table, stops the run once the tick is over."""
    from tickwright.blocks.physics.loot.containers import roll_container

    seed = nbt.get("LootTableSeed")
    try:
        seed = int(seed) if isinstance(seed, int) else 0
        return roll_container(level, str(nbt["LootTable"]), seed, stacks, origin)
    except TickwrightError as error:
        level.refusal = level.refusal or error
        return stacks


@native
def read_slots(level: Level, listed: Any, size: int) -> list[int]:
    """The stacks in an `Items` list. As in the game, those in slots that do not exist are lost."""
    if not isinstance(listed, list):
        raise TickwrightError("a container's Items must be a list")
    stacks = [EMPTY] * size
    for entry in listed:
        stack = level.items.from_nbt(entry)
        slot = entry.get("Slot", 0) if stack else None
        if isinstance(slot, int) and 0 <= slot < size:
            stacks[slot] = stack
    return stacks
