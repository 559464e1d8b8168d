"""Work for later: integer payloads that come out by (due tick, priority, order of asking)."""

from __future__ import annotations

from operator import itemgetter
from typing import Final, final

from tickwright.engine.int_list import IntList
from tickwright.engine.memory import Memory
from tickwright.engine.native import (
    Int64s,
    UInt64,
    exposed,
    inline,
    leaf,
    lowest_bit,
    native,
    unlikely,
)

HORIZON: Final = 64  # ticks that the ring covers; anything later waits in a heap
PRIORITIES: Final = 8
QUEUES: Final = HORIZON * PRIORITIES
NEVER: Final = 1 << 62
WORD: Final = (1 << 64) - 1
ENTRY: Final = 2  # words: the payload, then its cause
SHORT: Final = 1 << 7  # words
LONG: Final = 1 << 12

Entry = tuple[int, int, int, int]  # due tick, priority, payload, cause


@native
@final
class Schedule:
    """A ring of queues, one for each near tick and priority, all kept in one array.

    Call `advance` when the time changes, then `take` while `has_due`. Priorities run from 0,
    which is first, to 7. An entry is due after the present tick, never in it.
    """

    now: int
    cause: int  # of the entry last taken
    busy: UInt64  # a bit for each tick of the ring that has entries
    used: Int64s  # for each tick of the ring, a bit for each priority that has entries
    starts: Int64s
    heads: Int64s
    tails: Int64s
    limits: Int64s
    words: Int64s
    _memory: Memory
    _allocated: int
    _capacity: int  # of `words`
    _far: dict[int, list[Entry]]  # those beyond the ring, by due tick and in order of asking
    _far_ticks: IntList  # a heap of those ticks
    _far_due: int  # the first of them

    def __init__(self, now: int = 0) -> None:
        self._memory = Memory()
        self.used = self._memory.int64s("used", HORIZON)
        self.starts = self._memory.int64s("starts", QUEUES)
        self.heads = self._memory.int64s("heads", QUEUES)
        self.tails = self._memory.int64s("tails", QUEUES)
        self.limits = self._memory.int64s("limits", QUEUES)
        self._capacity = LONG
        self.words = self._memory.int64s("words", self._capacity)
        self._allocated = self.cause = self.busy = 0
        self._far, self._far_ticks = {}, IntList()
        self.clear(now)

    @inline
    def add_near(self, when: int, payload: int, cause: int) -> None:
        """For an entry due within the `HORIZON`; `when` is its delay * 8 + its priority."""
        queue = (self.now * PRIORITIES + when) & (QUEUES - 1)
        tail = self.tails[queue]
        if unlikely(tail == self.limits[queue]):
            self._widen(queue)
            tail = self.tails[queue]
        self.tails[queue] = tail + ENTRY
        self.words[tail] = payload
        self.words[tail + 1] = cause
        bit: UInt64 = 1
        self.used[queue >> 3] |= bit << (queue & 7)
        self.busy |= bit << (queue >> 3)

    @inline
    def add(self, due: int, priority: int, payload: int, cause: int) -> None:
        if due - self.now < HORIZON:
            self.add_near((due - self.now) * PRIORITIES + priority, payload, cause)
        else:
            self._add_far(due, priority, payload, cause)

    @inline
    def advance(self, now: int) -> None:
        """Moves the time on, to `next_due` at the latest."""
        self.now = now
        if self._far_due - now < HORIZON:
            self._bring_near()

    @leaf
    def has_due(self) -> bool:
        return self.used[self.now & (HORIZON - 1)] != 0

    @leaf
    def first_queue(self) -> int:
        """Of the present tick, which must have entries."""
        slot = self.now & (HORIZON - 1)
        return slot * PRIORITIES + lowest_bit(self.used[slot])

    @leaf
    def take(self) -> int:
        queue = self.first_queue()
        head = self.heads[queue]
        self.heads[queue] = head + ENTRY
        if head + ENTRY == self.tails[queue]:
            self.release(queue)
        self.cause = self.words[head + 1]
        return self.words[head]

    @leaf
    def release(self, queue: int) -> None:
        """Empties the first queue in use of its tick."""
        slot = queue >> 3
        self.heads[queue] = self.tails[queue] = self.starts[queue]
        self.used[slot] &= self.used[slot] - 1
        emptied: UInt64 = self.used[slot] == 0
        self.busy ^= emptied << slot

    @leaf
    def next_due(self) -> int:
        """The first tick, from the present one on, that has an entry; `NEVER` if none has."""
        if self.busy == 0:
            return self._far_due
        turn = self.now & (HORIZON - 1)
        ahead: UInt64 = (self.busy >> turn | self.busy << (-turn & (HORIZON - 1))) & WORD
        return self.now + lowest_bit(ahead)

    def count_due(self) -> int:
        words: int = 0
        first = (self.now & (HORIZON - 1)) * PRIORITIES
        for queue in range(first, first + PRIORITIES):
            words += self.tails[queue] - self.heads[queue]
        return words // ENTRY

    def put_off(self, kept: int, moved: IntList) -> None:
        """Keeps so many of the due entries, one at least. The rest lead the next tick's queues.

        Their payloads are added to `moved`.
        """
        slot = self.now & (HORIZON - 1)
        for priority in range(PRIORITIES):
            queue = slot * PRIORITIES + priority
            end = min(self.heads[queue] + kept * ENTRY, self.tails[queue])
            kept -= (end - self.heads[queue]) // ENTRY
            if end == self.tails[queue]:
                continue
            later = (queue + PRIORITIES) & (QUEUES - 1)
            overtaken = (self.tails[later] - self.heads[later]) // ENTRY
            for at in range(end, self.tails[queue], ENTRY):
                moved.append(self.words[at])
                self.add_near(PRIORITIES + priority, self.words[at], self.words[at + 1])
            for _ in range(overtaken):
                head = self.heads[later]
                self.heads[later] = head + ENTRY
                self.add_near(PRIORITIES + priority, self.words[head], self.words[head + 1])
            self.tails[queue] = end
            if end == self.heads[queue]:
                self.heads[queue] = self.tails[queue] = self.starts[queue]
                self.used[slot] ^= 1 << priority

    @exposed
    def clear(self, now: int) -> None:
        while self.busy:
            slot = lowest_bit(self.busy)
            self.release(slot * PRIORITIES + lowest_bit(self.used[slot]))
        if self._far:
            self._far.clear()
            self._far_ticks.size = 0
        self._far_due = NEVER
        self.now = now

    @exposed
    def entries(self) -> list[Entry]:
        """Everything that waits, in the order it will come out."""
        found = []
        for due in range(self.now, self.now + HORIZON if self.busy else self.now):
            slot = due & (HORIZON - 1)
            for priority in range(PRIORITIES if self.used[slot] else 0):
                queue = slot * PRIORITIES + priority
                for at in range(self.heads[queue], self.tails[queue], ENTRY):
                    found.append((due, priority, self.words[at], self.words[at + 1]))
        if self._far:
            for far in sorted(self._far):
                found.extend(sorted(self._far[far], key=itemgetter(1)))
        return found

    @exposed
    def refill(self, now: int, entries: list[Entry]) -> None:
        """The inverse of `entries`."""
        self.clear(now)
        for due, priority, payload, cause in entries:
            self.add(due, priority, payload, cause)

    def _widen(self, queue: int) -> None:
        waiting = self.tails[queue] - self.heads[queue]
        room = self.limits[queue] - self.starts[queue]
        # A long queue swaps with a spent one, or every tick of the ring would come to own as much.
        spare = queue
        for other in range(QUEUES if room >= LONG else 0):
            if self.limits[other] - self.starts[other] > self.limits[spare] - self.starts[spare]:
                if not self.used[other >> 3] and other >> 3 != self.now & (HORIZON - 1):
                    spare = other
        start, limit = self.starts[spare], self.limits[spare]
        if spare != queue:
            self.starts[spare] = self.heads[spare] = self.tails[spare] = self.starts[queue]
            self.limits[spare] = self.limits[queue]
        else:
            start = self._allocated
            limit = start + max(8 * ENTRY, (4 if room < SHORT else 2) * room)
            if limit > self._capacity:
                self.words = self._memory.int64s("words", 2 * limit)
                self._capacity = 2 * limit
            self._allocated = limit
        for offset in range(waiting):
            self.words[start + offset] = self.words[self.heads[queue] + offset]
        self.starts[queue] = self.heads[queue] = start
        self.tails[queue] = start + waiting
        self.limits[queue] = limit

    def _add_far(self, due: int, priority: int, payload: int, cause: int) -> None:
        waiting = self._far.get(due)
        if waiting is None:
            self._far_ticks.push_heap(due)
            self._far[due] = [(due, priority, payload, cause)]
        else:
            waiting.append((due, priority, payload, cause))
        self._far_due = min(self._far_due, due)

    def _bring_near(self) -> None:
        while self._far_due - self.now < HORIZON:
            waiting = self._far.pop(self._far_ticks.pop_heap())
            self._far_due = self._far_ticks.items[0] if self._far_ticks.size else NEVER
            for due, priority, payload, cause in waiting:
                self.add(due, priority, payload, cause)
