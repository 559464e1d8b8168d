"""The last pass: merges nodes that always act together, so that one tile tick serves them all.

              torch - repeater
    lever <                         runs as    lever - torch - repeater
              torch - repeater

Two repeaters or torches are *twins* if they are alike, in the same state, and fed only by one
source or by twins. They merge if the game would also put their ticks side by side in its queue,
both when that source rises and when it falls, so the order of everything else is kept. One twin is
the *leader*, and tells the readers of all. The others stand still until `Netlist.refresh` copies
its state to them.
"""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.level import Level
from tickwright.blocks.rules.redstone.torch import recent_flips
from tickwright.blocks.speed.circuits.netlist import NONE, Netlist
from tickwright.blocks.speed.circuits.nodes import (
    AS_SOURCE,
    BUS,
    CHAINED,
    DIGITAL,
    GLITCHES,
    INTERPRETED,
    KIND,
    LINKS,
    LOCKED,
    NODE,
    SIDE,
    STAMP,
    TWO_ORDERS,
    UNUSUAL,
    WATCHED,
    NodeType,
)
from tickwright.blocks.speed.circuits.update_order import queue_bit
from tickwright.engine.int_list import IntList
from tickwright.engine.native import Int32s, Int64s, UInt8s, inline, leaf, native
from tickwright.engine.schedule import Entry

RISING: Final = 0
FALLING: Final = 1
TWIN_BITS: Final = INTERPRETED - 1  # of a head: its output, kind, delay and priority
MOST_ROUNDS: Final = 8  # of splitting one source's readers, past which none of them merges
MOST_MERGED: Final = 49_152  # so that the game's cap on a tick's entries stays far off

# How far a node has got.
ALONE: Final = 0
MAY_MERGE: Final = 1
DONE: Final = 2


@leaf
def _is_plain_source(head: int) -> bool:
    return head & (DIGITAL | BUS | WATCHED | UNUSUAL | INTERPRETED) == DIGITAL


@leaf
def _asked_on(head: int, is_on: int) -> int:
    """The edge whose order its next tick has. Repeaters merge only if both orders are one."""
    return FALLING if head & KIND == NodeType.TORCH and not is_on else RISING


@native
@final
class Coalescer:
    level: Level
    net: Netlist
    merged: IntList  # the nodes that follow a leader
    _rewritten: IntList  # pairs: a source, and its head as it was
    _links_start: int
    _links_end: int
    _stage: UInt8s  # by node
    _first: Int32s  # by leader and edge: the twin that is told first
    _next: Int32s  # by node and edge: the twin that is told next, or NONE
    _previous: Int32s
    _sets: Int64s  # by node and edge: the first of its set, as that edge's list last split them
    _rising: IntList  # the readers of the source in hand, in the order that it tells them
    _falling: IntList
    _work: IntList

    def __init__(self, level: Level, net: Netlist) -> None:
        self.level, self.net = level, net
        self.merged, self._rewritten, self._work = IntList(), IntList(), IntList()
        self._rising, self._falling = IntList(), IntList()
        self._links_start = self._links_end = 0
        memory, count = self.net.memory, self.net.node_count
        self._stage = memory.uint8s("stage", count)
        self._first = memory.int32s("first_twin", 2 * count)
        self._next = memory.int32s("next_twin", 2 * count)
        self._previous = memory.int32s("previous_twin", 2 * count)
        self._sets = memory.int64s("twin_sets", 2 * count)

    def merge(self) -> None:
        """Goes down from each source that can have no twin, and then round any rings."""
        net = self.net
        self._links_start = net.links.size
        for part in range(net.node_count):
            self._stage[part] = ALONE
            self._make_single(part)
        for part in range(net.node_count):
            if net.groups[part] == part and not net.is_interpreted(part):
                self._mark_group(part)
        for stage in range(ALONE, DONE):
            for part in range(net.node_count):
                if self._stage[part] == stage and _is_plain_source(net.head(part)):
                    self._work.append(part)
                    while self._work.size:
                        self._merge_readers(self._work.pop())
        self._links_end = net.links.size

    def split(self) -> None:
        """Undoes `merge`, even in the middle of a phase."""
        net, schedule = self.net, self.level.block_ticks.schedule
        if not self.merged.size:
            return
        schedule.refill(schedule.now, self.entries())
        while self.merged.size:
            part = self.merged.pop()
            net.refresh(part)
            net.leaders[part] = 0
        while self._rewritten.size:
            head, part = self._rewritten.pop(), self._rewritten.pop()
            net.nodes[part * NODE] = net.head(part) & ~AS_SOURCE | head & AS_SOURCE
        if net.links.size == self._links_end:
            net.links.size = self._links_start

    def entries(self) -> list[Entry]:
        """The waiting tile ticks, with one for each twin."""
        waiting = self.level.block_ticks.schedule.entries()
        if not self.merged.size:
            return waiting
        entries = []
        for entry in waiting:
            key: int = entry[2]
            if key >= 0:
                entries.append(entry)
                continue
            edge = _asked_on(self.net.nodes[~key], self.net.nodes[~key] & 1)
            twin: int = self._first[2 * (~key >> 2) + edge]
            while twin != NONE:
                entries.append((entry[0], entry[1], ~(twin * NODE), entry[3]))
                twin = self._next[2 * twin + edge]
        return entries

    @leaf
    def has_twins(self, part: int) -> bool:
        return self.merged.size != 0 and self._next[2 * part + RISING] != NONE

    @leaf
    def _make_single(self, part: int) -> None:
        self._first[2 * part] = self._first[2 * part + 1] = part
        self._next[2 * part] = self._next[2 * part + 1] = NONE

    def _mark_group(self, group: int) -> None:
        """A source whose order is worked out as it goes needs the true outputs of its rivals."""
        net = self.net
        flags: int = 0
        part = group
        while net.is_node(part):
            flags |= net.head(part)
            part = net.members[part]
        part = group
        while net.is_node(part) and not flags & (BUS | GLITCHES | WATCHED):
            head = net.head(part)
            if _is_plain_source(head) and head & KIND <= NodeType.TORCH:
                if net.fan_in[part] == 1 and not head & LOCKED and not net.is_pending(part * NODE):
                    self._stage[part] = MAY_MERGE
            part = net.members[part]

    def _merge_readers(self, source: int) -> None:
        net, rising = self.net, self._rising
        if self._stage[source] == DONE:
            return
        self._stage[source] = DONE
        self._list_readers(source, RISING, rising)
        merges: bool = False
        if rising.size > 1 or self._next[2 * source] != NONE:
            self._list_readers(source, FALLING, self._falling)
            merges = self.merged.size + rising.size < MOST_MERGED and self._find_twins()
            if merges:
                self._chain(rising, RISING)
                self._chain(self._falling, FALLING)
            if merges or self._next[2 * source] != NONE:
                self._relink(source)
        for index in range(rising.size):
            reader = rising.items[index]
            if self._stage[reader] == MAY_MERGE and not net.leaders[reader]:
                self._work.append(reader)

    def _list_readers(self, source: int, edge: int, readers: IntList) -> None:
        net, readers.size = self.net, 0
        order = _asked_on(net.head(source), edge)
        twin: int = self._first[2 * source + order]
        while twin != NONE:
            head = net.head(twin)
            at = head >> LINKS
            if head & CHAINED:
                readers.append(at >> 2)
            else:
                if edge == FALLING and head & TWO_ORDERS:
                    at = net.links.items[at - 1]
                while link := net.links.items[at]:
                    readers.append(link >> 34)
                    at += 1
            twin = self._next[2 * twin + order]

    def _find_twins(self) -> bool:
        """Splits sets of twins until each is unbroken in both lists. Returns whether any is."""
        for index in range(self._rising.size):
            self._sets[2 * self._rising.items[index] + FALLING] = NONE
        for _ in range(MOST_ROUNDS):
            joined = self._split_sets(self._rising, RISING)
            if not joined or self._split_sets(self._falling, FALLING) == joined:
                return joined != 0
        return False

    def _split_sets(self, readers: IntList, edge: int) -> int:
        """Returns how many readers are still in the set of the one before them."""
        joined: int = 0
        for index in range(readers.size):
            reader, before = readers.items[index], self._before(readers, index)
            if before != NONE and self._may_join(before, reader, edge):
                self._sets[2 * reader + edge] = self._sets[2 * before + edge]
                self._previous[2 * reader + edge] = before
                joined += 1
            else:
                self._sets[2 * reader + edge], self._previous[2 * reader + edge] = reader, NONE
        return joined

    @inline
    def _before(self, readers: IntList, index: int) -> int:
        """The nearest earlier reader whose tick could join the same queue, or NONE."""
        if self._stage[readers.items[index]] == MAY_MERGE:
            queues = self._queues(readers.items[index])
            for earlier in range(index - 1, -1, -1):
                if self._queues(readers.items[earlier]) & queues:
                    return readers.items[earlier]
        return NONE

    @leaf
    def _queues(self, part: int) -> int:
        return queue_bit(self.net.head(part) | 1) | queue_bit(self.net.head(part) & ~1)

    def _may_join(self, before: int, reader: int, edge: int) -> bool:
        head, other = self.net.head(reader), FALLING - edge
        if self._stage[before] != MAY_MERGE or (self.net.head(before) ^ head) & TWIN_BITS:
            return False
        if self._sets[2 * before + other] != self._sets[2 * reader + other]:
            return False
        if head & KIND == NodeType.TORCH:
            return self._flips(before) == self._flips(reader)
        return edge == RISING or self._previous[2 * reader + RISING] == before

    @leaf
    def _flips(self, torch: int) -> int:
        nodes, node = self.net.nodes, torch * NODE
        return recent_flips(nodes[node + SIDE], self.level.time - nodes[node + STAMP])

    def _chain(self, readers: IntList, edge: int) -> None:
        """Links each set in this edge's order, and leaves only its leader in the list."""
        kept: int = 0
        for index in range(readers.size):
            reader = readers.items[index]
            leader: int = self._sets[2 * reader + RISING]
            before: int = self._previous[2 * reader + edge]
            if before != NONE:
                self._next[2 * before + edge] = reader
            else:
                if self._stage[reader] == MAY_MERGE:
                    self._first[2 * leader + edge] = reader
                readers.items[kept] = leader
                kept += 1
            if edge == FALLING and reader != leader:
                self.net.leaders[reader], self._stage[reader] = leader + 1, DONE
                self.merged.append(reader)
        readers.size = kept

    def _relink(self, source: int) -> None:
        net, rising, falling = self.net, self._rising, self._falling
        self._rewritten.append(source)
        self._rewritten.append(net.head(source))
        head: int = net.head(source) & ~(CHAINED | TWO_ORDERS | -1 << LINKS)
        if rising.size == 1:
            head |= CHAINED | rising.items[0] * NODE << LINKS
        elif rising.size and self._has_one_order():
            head |= net.links.size << LINKS
            self._append_links(rising)
        elif rising.size:
            head |= TWO_ORDERS | net.links.size + 1 << LINKS
            net.links.append(net.links.size + rising.size + 2)
            self._append_links(rising)
            self._append_links(falling)
        net.nodes[source * NODE] = head

    @leaf
    def _has_one_order(self) -> bool:
        for index in range(self._rising.size):
            if self._rising.items[index] != self._falling.items[index]:
                return False
        return True

    def _append_links(self, readers: IntList) -> None:
        """A `DIGITAL` source needs no routes, but only the end of a list may be 0."""
        for index in range(readers.size):
            self.net.links.append(readers.items[index] * NODE << 32 | 1)
        self.net.links.append(0)
