"""A growable list of whole numbers, for compiled code."""

from __future__ import annotations

from typing import final

import numpy as np
from numpy.typing import NDArray

from tickwright.engine.memory import Memory
from tickwright.engine.native import Int64s, exposed, inline, leaf, native


@native
@final
class IntList:
    size: int
    items: Int64s
    capacity: int
    _memory: Memory

    def __init__(self) -> None:
        self._memory = Memory()
        self.size = 0
        self.reserve(64)

    def reserve(self, capacity: int) -> None:
        self.items = self._memory.int64s("items", capacity)
        self.capacity = capacity

    @inline
    def make_room(self, extra: int) -> None:
        if self.size + extra > self.capacity:
            self.reserve(2 * (self.size + extra))

    @inline
    def append(self, item: int) -> None:
        self.make_room(1)
        self.push(item)

    @leaf
    def push(self, item: int) -> None:
        """`append`, when there is known to be room."""
        at = self.size
        self.size = at + 1
        self.items[at] = item

    @leaf
    def pop(self) -> int:
        self.size -= 1
        return self.items[self.size]

    @exposed
    def to_list(self) -> list[int]:
        return [self.items[index] for index in range(self.size)]

    def to_array(self) -> NDArray[np.int64]:
        return self._memory["items"][: self.size].copy()

    @exposed
    def assign(self, items: list[int]) -> None:
        self.size = 0
        for item in items:
            self.append(item)

    @inline
    def insert_sorted(self, item: int) -> None:
        """For short lists."""
        at = self.size
        self.append(item)
        while at > 0 and self.items[at - 1] > item:
            self.items[at] = self.items[at - 1]
            at -= 1
        self.items[at] = item

    def push_heap(self, item: int) -> None:
        """With `pop_heap`, keeps the smallest item first."""
        at = self.size
        self.append(item)
        while at > 0 and self.items[(at - 1) >> 1] > item:
            self.items[at] = self.items[(at - 1) >> 1]
            at = (at - 1) >> 1
        self.items[at] = item

    def pop_heap(self) -> int:
        smallest = self.items[0]
        item = self.pop()
        at: int = 0
        while 2 * at + 1 < self.size:
            child = 2 * at + 1
            if self.items[child + 1] < self.items[child]:  # past the end lies `item` itself
                child += 1
            if self.items[child] >= item:
                break
            self.items[at] = self.items[child]
            at = child
        self.items[at] = item
        return smallest
