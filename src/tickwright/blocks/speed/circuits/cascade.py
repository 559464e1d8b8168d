"""`Cascade`: plays out on a model of the dust what one change of a source sets off.

It finds the order in which the game's updates bring each change to the source's readers. Dust whose
power ends as it began is left out, since in one cascade dust only rises or only falls.

The result is a list of *notes*. A note is the source's link to a reader, plus what the dust that
changes gives that reader's rear and side at that moment.
"""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.directions import NORTH, NOWHERE, UPDATE_ORDER, opposite
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop
from tickwright.blocks.rules.redstone.dust import hash_order, is_covered, stepped_dust
from tickwright.blocks.rules.redstone.lever_and_buttons import mount_of
from tickwright.blocks.speed.circuits.netlist import NONE, ROW, Netlist
from tickwright.blocks.speed.circuits.nodes import (
    KIND,
    NODE,
    OUT_OF_REACH,
    OUTPUT,
    NodeType,
    counting,
    is_comparator,
    is_watcher,
)
from tickwright.engine.int_list import IntList
from tickwright.engine.native import Int32s, Int64s, UInt8s, inline, leaf, native

GIVEN: Final = 20  # from this bit of a note: rear | side << 4


@leaf
def feeds_both_inputs(link: int) -> bool:
    return link & OUT_OF_REACH != OUT_OF_REACH and link >> 10 & OUT_OF_REACH != OUT_OF_REACH


@native
@final
class Cascade:
    level: Level
    net: Netlist
    notes: IntList
    lists: IntList  # for each part: NONE, the dust that feeds it, the parts that it updates, NONE
    starts: Int32s  # by part: where those that it updates are, or 0 until they are needed
    _run: int
    _in_run: Int64s  # by part: the last run in which it changed, or was linked or updated
    _listed: Int64s  # by part: the last list that it was put in
    _links: Int64s  # by node
    _power: UInt8s  # of dust; or for a reader, what it was last told
    _floor: UInt8s  # the power that dust has from all but the dust that changes
    _stack: IntList
    _source: int
    _output: int

    def __init__(self, level: Level, net: Netlist) -> None:
        self.level, self.net = level, net
        self.notes, self.lists, self._stack = IntList(), IntList(), IntList()
        self.lists.append(NONE)
        self._run = self._source = self._output = 0
        memory, parts = self.net.memory, self.net.part_count
        self.starts = memory.int32s("starts", parts)
        self._in_run, self._listed = memory.int64s("in_run", parts), memory.int64s("listed", parts)
        self._links = memory.int64s("run_links", self.net.node_count)
        self._power, self._floor = memory.uint8s("power", parts), memory.uint8s("floor", parts)

    # The model.

    @inline
    def updates_of(self, part: int) -> int:
        """Where its list starts."""
        if not self.starts[part]:
            self._describe(part)
        return self.starts[part]

    def _describe(self, part: int) -> None:
        """The second of two updates to one part finds nothing to do, so each is listed once."""
        level, net = self.level, self.net
        cell: int = net.cells[part]
        self.lists.append(NONE)
        for side in range(NORTH, NORTH if net.is_node(part) else 6):
            near = level.beside(cell, side)
            self._list_feeder(near)
            self._list_feeder(stepped_dust(level, near, is_covered(level, cell)))
        self.starts[part] = self.lists.size
        if not net.is_node(part):
            self._listed[part] = self.starts[part]
            order = hash_order(level, cell)
            while order:
                side = (order & 15) - 2
                self._list_around(part, cell if side < 0 else level.beside(cell, side), NOWHERE)
                order >>= 4
        elif net.head(part) & KIND == NodeType.TORCH:
            for side in range(6):
                self._list_around(part, level.beside(cell, side), NOWHERE)
            self._list_around(part, cell, NOWHERE)
        elif net.head(part) & KIND >= NodeType.LEVER:
            self._list_around(part, cell, NOWHERE)
            mount = level.beside(cell, mount_of(level.states, level.state(cell)))
            self._list_around(part, mount, NOWHERE)
        else:
            facing = level.states.get(level.state(cell), Prop.FACING)
            self._list(part, level.beside(cell, opposite(facing)))
            self._list_around(part, level.beside(cell, opposite(facing)), facing)
        self.lists.append(NONE)

    @inline
    def _list_around(self, sender: int, cell: int, skipped: int) -> None:
        for side in UPDATE_ORDER:
            if side != skipped:
                self._list(sender, self.level.beside(cell, side))

    @inline
    def _list(self, sender: int, cell: int) -> None:
        net = self.net
        part = net.part_at(cell)
        if part == NONE or self._listed[part] == self.starts[sender]:
            return
        if self._is_reader(part) if net.is_node(part) else net.groups[part] == net.groups[sender]:
            self._listed[part] = self.starts[sender]
            self.lists.append(part)

    @leaf
    def _is_reader(self, node: int) -> bool:
        return self.net.is_compiled(node) and self.net.head(node) & KIND != NodeType.LEVER

    @inline
    def _list_feeder(self, cell: int) -> None:
        if self.net.part_at(cell) >= self.net.node_count:
            self.lists.append(self.net.part_at(cell))

    # Running it.

    def begin(self, source: int, old: int) -> None:
        self._run += 1
        self._source, self._output = source, old
        self.notes.size = 0

    @inline
    def add_dust(self, dust: int, distance: int, old: int, new: int) -> int:
        """Takes in one dust of the source's region, if it is to change.

        Returns 0 if it is not, and otherwise one more than the power that the rivals give it.
        """
        net = self.net
        others: int = 0
        row: int = net.first_supplier[dust]
        while row:
            supplier = net.suppliers.items[row]
            if supplier >> 36 != self._source:
                others = max(others, (net.head(supplier >> 36) & OUTPUT) - (supplier >> 32 & 15))
            row = supplier & ROW
        if max(old, new) - distance > others and old != new:
            self._in_run[dust] = self._run
            self._power[dust] = max(others, old - distance)
            self._floor[dust] = others if distance else max(others, new)
            return others + 1
        return 0

    def play(self, new: int, with_watchers: bool) -> None:
        """Fills `notes`. With watchers, each also gets one for the first update that reaches it."""
        net, stack = self.net, self._stack
        at: int = net.first_link[self._source]
        while link := net.links.items[at]:
            reader = link >> 34
            self._in_run[reader], self._links[reader] = self._run, link
            self._power[reader], self._floor[reader] = self._given(reader), 0
            at += 1
        self._output, stack.size = new, 0
        at = self.updates_of(self._source)
        while True:
            part = self.lists.items[at]
            at += 1
            if part == NONE:
                if not stack.size:
                    return
                at = stack.pop()
            elif net.is_node(part):
                self._update_node(part, with_watchers)
            elif self._in_run[part] == self._run and self._update_dust(part):
                stack.append(at)
                at = self.starts[part]

    @inline
    def _update_dust(self, dust: int) -> bool:
        """Returns whether its power has changed."""
        at = self.updates_of(dust)
        power: int = self._floor[dust]
        while (feeder := self.lists.items[at - 1]) != NONE:
            is_changing: int = self._in_run[feeder] == self._run
            power = max(power, self._power[feeder] * is_changing - 1)
            at -= 1
        changed: bool = power != self._power[dust]
        self._power[dust] = power
        return changed

    @inline
    def _update_node(self, part: int, with_watchers: bool) -> None:
        head = self.net.head(part)
        watches: bool = with_watchers and (is_watcher(head) or part == self._source)
        if self._in_run[part] != self._run:
            if not watches:
                return
            routes = (
                counting(head, True) + OUT_OF_REACH << 10 | counting(head, False) + OUT_OF_REACH
            )
            self._in_run[part], self._links[part] = self._run, part * NODE << 32 | routes
            self._power[part] = self._floor[part] = 0
        given, is_first = self._given(part), not self._floor[part]
        self._floor[part] = 1
        if given == self._power[part] and not (watches and is_first):
            return
        self._power[part] = given
        notes, link = self.notes, self._links[part]
        # With nobody told in between, only the later of two changes in one direction matters.
        if notes.size and notes.items[notes.size - 1] >> 32 == link >> 32:
            notes.size -= not watches and not feeds_both_inputs(link)
        notes.append(link | given << GIVEN)

    def _given(self, reader: int) -> int:
        net = self.net
        given: int = 0
        for at in range(net.first_feeder[reader], net.feeders_end[reader]):
            part, shift = net.part_at(net.feeders.items[at] >> 1), 4 * (net.feeders.items[at] & 1)
            power: int = 0
            if part == self._source:
                power = self._output
            elif part >= net.node_count and self._in_run[part] == self._run:
                power = self._power[part]
            if not is_comparator(net.head(reader)):
                power = min(power, 1)
            if power > given >> shift & 15:
                given = given & ~(15 << shift) | power << shift
        return given
