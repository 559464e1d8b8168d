"""`TickQueues`: the tile ticks that compiled nodes have asked for since the level last looked.

Each queue counts as the tail of the level's queue for the same tick and priority. A node's delay is
short and it has one tick at a time, so these need no test for room, and an entry that runs before
the next `flush` never reaches the level's queue at all.

A queue's *turn* is its game time * 4 + its priority, counted from 0.
"""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.speed.circuits.nodes import SHORTEST_WAIT
from tickwright.engine.memory import Memory
from tickwright.engine.native import Int32s, Int64s, inline, leaf, lowest_bit, native
from tickwright.engine.schedule import PRIORITIES, Schedule

RING: Final = 64  # queues, used in a circle: four priorities for each of sixteen ticks
NO_TURN: Final = (1 << 63) - 1


@native
@final
class TickQueues:
    schedule: Schedule
    entries: Int32s
    heads: Int64s
    tails: Int64s
    room: int  # how many entries each queue can hold
    base: int  # the first turn of the present tick, while any queue is in use
    used: int  # a bit for each turn from `base` on that has entries
    _memory: Memory

    def __init__(self, schedule: Schedule, nodes: int) -> None:
        self.schedule, self._memory = schedule, Memory(sparse=True)
        self.room = (nodes | 31) + 17  # odd in cache lines, so that queues do not evict each other
        self.entries = self._memory.int32s("entries", RING * self.room)
        self.heads, self.tails = (
            self._memory.int64s("heads", RING),
            self._memory.int64s("tails", RING),
        )
        self.base = self.used = 0
        for queue in range(RING):
            self.empty(queue)

    @leaf
    def begin(self) -> None:
        """Call before adding, once the schedule's time may have changed by other means."""
        self.base = 4 * self.schedule.now

    @leaf
    def add(self, node: int, wait: int) -> None:
        """`wait` is in turns, less `SHORTEST_WAIT`."""
        queue = (self.base + SHORTEST_WAIT + wait) & (RING - 1)
        tail = self.tails[queue]
        bit: int = 1 << SHORTEST_WAIT
        self.entries[tail], self.tails[queue] = node, tail + 1
        self.used |= bit << wait

    @leaf
    def empty(self, queue: int) -> None:
        self.heads[queue] = self.tails[queue] = queue * self.room

    @leaf
    def next_turn(self) -> int:
        return self.base + lowest_bit(self.used) if self.used else NO_TURN

    @inline
    def advance(self, time: int) -> None:
        """Moves on, with the schedule, to a tick that is not after any entry's."""
        self.used >>= (4 * time - self.base) & 63
        self.base = 4 * time
        self.schedule.advance(time)

    @leaf
    def count_at(self, time: int) -> int:
        count: int = 0
        for queue in range(4 * time & (RING - 1), (4 * time & (RING - 1)) + 4):
            count += self.tails[queue] - self.heads[queue]
        return count

    @inline
    def flush(self) -> None:
        """Moves every entry to the level's queue, as `~node`."""
        if self.used:
            self.move_all()

    def move_all(self) -> None:
        while self.used:
            turns = lowest_bit(self.used)
            queue = (self.base + turns) & (RING - 1)
            when = (turns >> 2) * PRIORITIES + (turns & 3)
            for at in range(self.heads[queue], self.tails[queue]):
                self.schedule.add_near(when, ~self.entries[at], 0)
            self.empty(queue)
            self.used &= self.used - 1
