"""`OutcomeWriter`: boils the log of one action down to an *outcome*, which can be replayed.

An outcome is a header and four lists of pairs:

| List | A pair is |
| --- | --- |
| guards | a cell that was read, and its word as it was at the start |
| checks | an `Access` and its value: other things that were read, then the cells to be written |
| writes | a cell, and the bits of its word that change |
| effects | an `Access` and its value: data to store, and work for later |
"""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.build import Box
from tickwright.blocks.kernel.access_log import NUMBER, Access
from tickwright.blocks.kernel.block_entities import SERIAL
from tickwright.blocks.kernel.cell_bits import COMPILED, JOURNALED, NOTICED, READY, STATE, WAKES
from tickwright.blocks.kernel.grid import BRICK
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.moving import CLOCK, TICKED
from tickwright.blocks.kernel.properties import Role
from tickwright.blocks.kernel.states import States
from tickwright.blocks.registry.traits import Trait
from tickwright.blocks.speed.watched import is_near_any
from tickwright.engine.int_list import IntList
from tickwright.engine.native import inline, leaf, native

# The header's words.
NEXT: Final = 0  # the next outcome of the same action, in a ring
SUCCESSOR: Final = 1  # the outcome of the same action that held after this one, the last time
SEQUEL: Final = 2  # the same, of any action
ACCOUNT: Final = 3  # its action's account; see action_memo.py
KEY: Final = 4  # its action's
ENDS: Final = 5  # where each list ends, in 16 bits each, counted from the header
HEADER: Final = 6
MOST_WORDS: Final = (1 << 15) - 1

CONTENT: Final = ~(READY | JOURNALED | WAKES)  # the bits of a word that a rule can depend on

# How far a cell was involved. While the log is read, two spare bits of its word hold this.
INVOLVED: Final = 61
FLIPPED: Final = 1  # only its side masks changed, because a neighbour did
READ: Final = 2
WRITTEN: Final = 3
INVOLVED_BITS: Final = 3 << INVOLVED


@leaf
def visible_data(level: Level, state: int, data: int) -> int:
    """A moving block's data, less its serial number and with its clock as one bit."""
    if not data or not level.states.is_a(state, Role.MOVING):
        return data
    is_fresh: int = data >> TICKED & CLOCK == level.time & CLOCK
    return data & (1 << TICKED) - 1 | (2 + is_fresh) << TICKED


@leaf
def _keeps_data(states: States, state: int) -> bool:
    """Whether the block keeps something that an outcome would not create or clear."""
    has_data: bool = states.is_a(state, Trait.HAS_BLOCK_ENTITY | Role.TORCH)
    return has_data and not states.is_a(state, Role.MOVING)


@inline
def _add(pairs: IntList, first: int, second: int) -> None:
    pairs.make_room(2)
    pairs.push(first)
    pairs.push(second)


@leaf
def _has(pairs: IntList, kind: int, value: int) -> bool:
    for at in range(0, pairs.size, 2):
        if pairs.items[at + 1] == value and pairs.items[at] & ~NUMBER == kind:
            return True
    return False


@leaf
def _find(pairs: IntList, first: int) -> int:
    """Where the first pair that starts so is, or the list's size."""
    at: int = 0
    while at < pairs.size and pairs.items[at] != first:
        at += 2
    return at


@native
@final
class OutcomeWriter:
    _cells: IntList  # each cell that was involved, and its word at the start
    _data: IntList  # each cell whose data may have changed, and its data at the start
    _stores: IntList  # the checks that prepare each written cell, which go after the rest
    _replaced: IntList  # the cells in which one block took another's place
    _checks: IntList
    _writes: IntList
    _effects: IntList

    def __init__(self) -> None:
        self._cells, self._data, self._stores = IntList(), IntList(), IntList()
        self._checks, self._writes, self._effects = IntList(), IntList(), IntList()
        self._replaced = IntList()

    def write(self, level: Level, pool: IntList, watched: list[Box] | None) -> bool:
        """Adds the outcome of the action that has just ended to a pool, if it can be replayed."""
        self._cells.size = self._data.size = self._stores.size = self._replaced.size = 0
        self._checks.size = self._writes.size = self._effects.size = 0
        self._cells.make_room(level.logged)  # so that nothing fails while words are marked
        start = pool.size
        try:
            is_sound = self._read_log(level)
            if watched:
                is_sound = is_sound and not self._is_near(level, watched)
            pool.make_room(HEADER + self._cells.size + 2)
            pool.size += HEADER
            is_sound = is_sound and self._add_guards(level, pool)
        finally:
            for at in range(0, self._cells.size, 2):
                level.words[self._cells.items[at]] &= ~INVOLVED_BITS
        self._add_data(level)
        _add(pool, 0, -1)  # the last guard always fails, which saves testing for the end
        ends: int = pool.size - start
        self._copy(self._checks, pool)
        self._copy(self._stores, pool)
        ends |= pool.size - start << 16
        self._copy(self._writes, pool)
        ends |= pool.size - start << 32
        self._copy(self._effects, pool)
        if not is_sound or pool.size - start > MOST_WORDS:
            pool.size = start
            return False
        pool.items[start + ENDS] = ends | pool.size - start << 48
        return True

    def _is_near(self, level: Level, boxes: list[Box]) -> bool:
        for at in range(0, self._cells.size, 2):
            if is_near_any(level, self._cells.items[at], boxes):
                return True
        return False

    @inline
    def _copy(self, pairs: IntList, pool: IntList) -> None:
        pool.make_room(pairs.size)
        for at in range(pairs.size):
            pool.push(pairs.items[at])

    def _read_log(self, level: Level) -> bool:
        log, words = level.log, level.words
        for at in range(0, level.logged, 2):
            entry, value = log[at], log[at + 1]
            if entry < Access.FLIP:
                if not words[entry] >> INVOLVED & READ:
                    self._involve(level, entry, value, READ)
            elif entry < Access.STORE:
                if not words[entry & NUMBER] >> INVOLVED:
                    self._involve(level, entry & NUMBER, value, FLIPPED)
            elif entry < Access.DATA:
                if not self._read_store(level, entry & NUMBER, value >> 16, value & STATE):
                    return False
            else:
                self._read_other(entry, value)
        return self._are_readings_unaffected(level)

    @leaf
    def _involve(self, level: Level, cell: int, word: int, how: int) -> None:
        if not level.words[cell] >> INVOLVED:
            self._cells.push(cell)
            self._cells.push(word)
        level.words[cell] = level.words[cell] & ~INVOLVED_BITS | how << INVOLVED

    @inline
    def _read_store(self, level: Level, cell: int, old: int, new: int) -> bool:
        """Returns false if the write cannot be replayed.

        A write that changes only a signal needs no check of its own, unless it is the cell's first.
        """
        states, how = level.states, level.words[cell] >> INVOLVED
        if how != WRITTEN or states.unpowered[old] != states.unpowered[new]:
            _add(self._stores, Access.STORE + cell, new)
        if how < READ:
            return False
        level.words[cell] |= INVOLVED_BITS
        if states.same_block(old, new):
            return True
        self._replaced.append(cell)
        return not (_keeps_data(states, old) or _keeps_data(states, new))

    def _read_other(self, entry: int, value: int) -> None:
        """Asking twice for one tick or event does no more than asking once."""
        kind = entry & ~NUMBER
        if kind == Access.DATA:
            if _find(self._data, entry & NUMBER) == self._data.size:
                _add(self._data, entry & NUMBER, value)
        elif kind >= Access.TILE_TICK:
            if kind == Access.LAUNCH or not _has(self._effects, kind, value):
                _add(self._effects, entry, value)
        elif kind >= Access.ANALOG_OUTPUT:
            if _find(self._checks, entry) == self._checks.size:
                _add(self._checks, entry, value)
        elif not _has(self._checks, kind, value) and not self._is_own_doing(kind, value):
            _add(self._checks, entry, value)

    @leaf
    def _is_own_doing(self, question: int, key: int) -> bool:
        """Whether the action itself has already made the answer yes."""
        if question == Access.IS_WAITING:
            return _has(self._effects, Access.TILE_TICK, key)
        return question == Access.HAS_RAISED and _has(self._effects, Access.BLOCK_EVENT, key)

    def _are_readings_unaffected(self, level: Level) -> bool:
        """Checks come before any write, and a block that lands on a chest changes its reading."""
        for at in range(0, self._checks.size if self._replaced.size else 0, 2):
            cell = (self._checks.items[at] & NUMBER) >> 3
            if self._checks.items[at] & ~NUMBER != Access.ANALOG_OUTPUT:
                continue
            for index in range(self._replaced.size):
                other = self._replaced.items[index]
                x, z = level.x(cell) - level.x(other), level.z(cell) - level.z(other)
                y = level.y(cell) - level.y(other)
                distance = max(x, -x) + max(y, -y) + max(z, -z)
                if distance <= (0 if level.states.is_a(level.state(cell), Role.PURE) else 2):
                    return False
        return True

    def _add_guards(self, level: Level, pool: IntList) -> bool:
        states = level.states
        for at in range(0, self._cells.size, 2):
            cell, first = self._cells.items[at], self._cells.items[at + 1]
            word, old = level.words[cell], first & STATE
            if cell < BRICK:  # the one brick that stands for all empty space, where blocks may come
                return False
            if changed := (word ^ first) & CONTENT & ~INVOLVED_BITS:
                _add(self._writes, cell, changed)
            if not word >> INVOLVED & READ:
                continue
            if first & COMPILED:
                return False
            pool.push(cell)
            pool.push(first & CONTENT)
            if states.is_a(old, Role.COMPARATOR | Role.MOVING):
                place = _find(self._data, cell)
                data = self._data.items[place + 1] if place < self._data.size else level.data[cell]
                _add(self._checks, Access.DATA + cell, visible_data(level, old, data))
            if states.is_a(old, Role.HOPPER) and word & STATE != old:
                _add(self._effects, Access.ON_PLACE + cell, old)
            if (states.neighbour_bits[old] ^ states.neighbour_bits[word & STATE]) >> NOTICED:
                _add(self._effects, Access.NOTICE + cell, old)
        return True

    def _add_data(self, level: Level) -> None:
        """A moving block gets its data when it is launched, and a block entity keeps its own."""
        for at in range(0, self._data.size, 2):
            cell = self._data.items[at]
            if not level.data[cell] >> SERIAL:
                _add(self._effects, Access.DATA + cell, level.data[cell])
