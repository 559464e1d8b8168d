"""A hash map from whole numbers to whole numbers, for compiled code."""

from __future__ import annotations

from typing import Final, final

from tickwright.engine.memory import Memory
from tickwright.engine.native import Int64s, UInt64, inline, leaf, native

WORD: Final = (1 << 64) - 1
SCATTER: Final = 0x9E3779B97F4A7C15


@leaf
def scatter(key: UInt64) -> UInt64:
    """A hash whose high bits are good."""
    return (key * SCATTER) & WORD


@native
@final
class IntMap:
    """Keys are above zero. A missing key reads as zero."""

    count: int
    pairs: Int64s
    last: int  # the index of the last pair's key, which is also the mask of an index
    shift: int
    _least_bits: int
    _memory: Memory

    def __init__(self, bits: int = 6) -> None:
        """It starts with room for `2 ** bits` keys."""
        self._least_bits = bits
        self._allocate(self._least_bits)

    @leaf
    def home(self, key: int) -> int:
        index: int = scatter(key) >> self.shift
        return 2 * index

    @leaf
    def find(self, key: int) -> int:
        """Where the key is, or would go. Its value is the next word of `pairs`."""
        at = self.home(key)
        while self.pairs[at] != key and self.pairs[at] != 0:
            at = (at + 2) & self.last
        return at

    @leaf
    def get(self, key: int) -> int:
        return self.pairs[self.find(key) + 1]

    @inline
    def put_at(self, at: int, key: int, value: int) -> None:
        if 6 * self.count >= self.last:  # growing comes first, since it may fail
            self._grow()
            at = self.find(key)
        self.count += self.pairs[at] == 0
        self.pairs[at] = key
        self.pairs[at + 1] = value

    def make_room(self, extra: int) -> None:
        while 6 * (self.count + extra) >= self.last:
            self._grow()

    @inline
    def put(self, key: int, value: int) -> None:
        self.put_at(self.find(key), key, value)

    @leaf
    def remove_at(self, hole: int) -> None:
        self.count -= 1
        at = (hole + 2) & self.last
        while self.pairs[at] != 0:
            if (at - self.home(self.pairs[at])) & self.last >= (at - hole) & self.last:
                self.pairs[hole] = self.pairs[at]
                self.pairs[hole + 1] = self.pairs[at + 1]
                hole = at
            at = (at + 2) & self.last
        self.pairs[hole] = self.pairs[hole + 1] = 0

    def remove(self, key: int) -> None:
        at = self.find(key)
        if self.pairs[at] != 0:
            self.remove_at(at)

    def clear(self) -> None:
        if self.count and self.last > 4096:
            self._allocate(self._least_bits)
        elif self.count:
            self.count = 0
            for at in range(self.last + 2):
                self.pairs[at] = 0

    def _allocate(self, bits: int) -> None:
        memory = Memory()
        self.pairs = memory.int64s("pairs", 2 << bits)
        self._memory = memory
        self.last = (2 << bits) - 2
        self.shift = 64 - bits
        self.count = 0

    def _grow(self) -> None:
        owner, old, size = self._memory, self.pairs, self.last + 2
        self._allocate(65 - self.shift)
        for at in range(0, size, 2):
            if old[at] != 0:
                self.put(old[at], old[at + 1])
        del owner  # it kept the old pairs alive until here
