"""Finds which of a few hundred entities are in a box of cells, with six loads for each 63 of them.

Each entity has one bit. Along each axis there is a row of words, in which that bit is flipped from
the entity's coordinate on. So the entities between two coordinates are the bits that differ between
two words, and a step into the next cell flips one bit. The rows repeat every 256 blocks.
"""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.entities import GROUP_BITS
from tickwright.blocks.physics.collision.indexed_entity import NO_BIT
from tickwright.engine.memory import Memory
from tickwright.engine.native import Int32s, Int64s, leaf, lowest_bit, native

PERIOD_BITS: Final = 8
PERIOD: Final = 1 << PERIOD_BITS
WORDS: Final = 8
ALL_TAKEN: Final = (1 << 63) - 1  # the sign bit is not used


@native
@final
class EntityBitsets:
    words: int  # how many have been needed so far
    held: Int64s  # by word, every group that it has held
    slots: Int32s  # by bit
    rows: Int64s  # by word, axis and coordinate
    members: Int64s  # by group and word
    _coordinates: Int32s  # by bit and axis; they outlast their entity
    _memory: Memory

    def __init__(self) -> None:
        self._memory, self.words = Memory(), 0
        self.slots = self._memory.int32s("slots", 64 * WORDS)
        self.held = self._memory.int64s("held", WORDS)
        self.rows = self._memory.int64s("rows", WORDS * 3 * PERIOD)
        self.members = self._memory.int64s("members", GROUP_BITS * WORDS)
        self._coordinates = self._memory.int32s("coordinates", 3 * 64 * WORDS)

    def add(self, slot: int, groups: int, first_word: int) -> int:
        """Returns a bit in every other word from the first, or `NO_BIT`."""
        for word in range(first_word, WORDS, 2):
            taken: int = self.members[word]  # every entity is in the first group
            if taken != ALL_TAKEN:
                bit: int = 64 * word + lowest_bit(~taken)
                self.slots[bit], self.words = slot, max(self.words, word + 1)
                self.held[word] |= groups
                self.flip(bit, groups)
                return bit
        return NO_BIT

    def flip(self, bit: int, groups: int) -> None:
        """Puts it in the groups, or takes it out of them."""
        one: int = 1
        while groups:
            self.members[lowest_bit(groups) * WORDS + (bit >> 6)] ^= one << (bit & 63)
            groups &= groups - 1

    @leaf
    def _move_along(self, axis: int, bit: int, coordinate: int) -> None:
        old: int = self._coordinates[3 * bit + axis]
        if old == coordinate:
            return
        self._coordinates[3 * bit + axis] = coordinate
        steps: int = (coordinate - old) & PERIOD - 1
        if steps > PERIOD // 2:
            old, steps = coordinate, PERIOD - steps
        one: int = 1
        for at in range(old, old + steps):
            self.rows[(3 * (bit >> 6) + axis) * PERIOD + (at & PERIOD - 1)] ^= one << (bit & 63)

    def move(self, bit: int, x: int, y: int, z: int) -> None:
        self._move_along(0, bit, x)
        self._move_along(1, bit, y)
        self._move_along(2, bit, z)

    @leaf
    def in_groups(self, word: int, groups: int) -> int:
        found: int = 0
        while groups:
            found |= self.members[lowest_bit(groups) * WORDS + word]
            groups &= groups - 1
        return found

    @leaf
    def between(self, word: int, axis: int, after: int, last: int) -> int:
        """Those past one coordinate and up to another, which is less than a period further on."""
        row: int = (3 * word + axis) * PERIOD
        low: int = self.rows[row + (after & PERIOD - 1)]
        wraps: int = (after ^ last) >> PERIOD_BITS & 1
        return low ^ self.rows[row + (last & PERIOD - 1)] ^ -wraps
