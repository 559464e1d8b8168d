"""The fourth pass: links each source to the readers that its dust reaches.

    lever - dust - dust - dust - repeater

gives the lever one link, to the repeater's rear at a distance of 2.
"""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.speed.circuits.netlist import NONE, ROW, Netlist
from tickwright.blocks.speed.circuits.nodes import (
    AS_SOURCE,
    CROWDED,
    GRID_INPUT,
    GRID_OUTPUT,
    LINKS,
    MOST_COUNTED,
    NODE,
    OUT_OF_REACH,
    OUTPUT,
    ROUTE,
    counting,
    is_comparator,
)
from tickwright.engine.int_list import IntList
from tickwright.engine.native import Int32s, Int64s, inline, native

FURTHEST: Final = 14  # steps from the first dust, where a full signal has faded to 1


@native
@final
class Linker:
    net: Netlist
    region: IntList  # of the last search: dust << 4 | distance, nearest first
    found: IntList  # and its links
    _seen: Int64s  # by part: the last search that met it
    _places: Int32s  # by node: where its link is in `found`
    _search: int

    def __init__(self, net: Netlist) -> None:
        self.net, self.region, self.found, self._search = net, IntList(), IntList(), 0
        self._seen = self.net.memory.int64s("seen", self.net.part_count)
        self._places = self.net.memory.int32s("places", self.net.node_count)

    def search(self, source: int) -> None:
        """Finds a source's `region` and its links, breadth first."""
        self._search += 1
        self.region.size = self.found.size = 0
        self._follow_edges(source, 0, 0)
        index: int = 0
        while index < self.region.size:
            distance = self.region.items[index] & 15
            self._follow_edges(self.region.items[index] >> 4, distance, distance + 1)
            index += 1

    @inline
    def _follow_edges(self, part: int, to_readers: int, to_dust: int) -> None:
        net = self.net
        row: int = net.first_edge[part]
        while row:
            edge = net.edges.items[row]
            target, row = edge >> 32, edge & ROW
            if net.is_node(target):
                self._reach(target, edge >> 31 & 1, to_readers)
            elif self._seen[target] != self._search and to_dust <= FURTHEST:
                self._seen[target] = self._search
                self.region.append(target << 4 | to_dust)

    def _reach(self, reader: int, on_side: int, distance: int) -> None:
        head = self.net.head(reader)
        if self._seen[reader] != self._search:
            self._seen[reader], self._places[reader] = self._search, self.found.size
            routes = (
                counting(head, True) + OUT_OF_REACH << 10 | counting(head, False) + OUT_OF_REACH
            )
            self.found.append(reader * NODE << 32 | routes)
        link, shift = self.found.items[self._places[reader]], 10 * on_side * is_comparator(head)
        route = counting(head, on_side != 0) + min(link >> shift & OUT_OF_REACH, 16 * distance)
        self.found.items[self._places[reader]] = link & ~(ROUTE << shift) | route << shift

    def link(self, source: int) -> None:
        """Gives a source of a newly compiled group its links, and its readers its signal."""
        net = self.net
        self.search(source)
        start = net.links.size if self.found.size else 0
        net.first_link[source] = start
        net.nodes[source * NODE] = net.head(source) & ~(AS_SOURCE | GRID_OUTPUT) | start << LINKS
        net.shown[source] = net.head(source) & OUTPUT
        for index in range(self.found.size):
            link = self.found.items[index]
            net.links.append(link)
            net.count(link, 0, net.head(source) & OUTPUT)
            net.fan_in[link >> 34] += 1
        if start:
            net.links.append(0)
        if net.is_node(net.members[net.groups[source]]):
            for index in range(self.region.size):
                dust, distance = self.region.items[index] >> 4, self.region.items[index] & 15
                net.suppliers.append(source << 36 | distance << 32 | net.first_supplier[dust])
                net.first_supplier[dust] = net.suppliers.size - 1

    def unlink(self, source: int) -> None:
        """The inverse. Its readers must then read the grid."""
        net = self.net
        at: int = net.first_link[source]
        while link := net.links.items[at]:
            net.count(link, net.head(source) & OUTPUT, 0)
            net.fan_in[link >> 34] -= 1
            net.flag(link >> 34, GRID_INPUT)
            at += 1
        net.first_link[source] = 0
        net.nodes[source * NODE] = net.head(source) & ~AS_SOURCE | GRID_OUTPUT

    def check_crowding(self, reader: int) -> None:
        """Two places in each count are kept for what is read on the grid."""
        net = self.net
        if net.fan_in[reader] <= MOST_COUNTED - 2 or not is_comparator(net.head(reader)):
            return
        if max(self._most_alike(reader, 0), self._most_alike(reader, 1)) <= MOST_COUNTED - 2:
            return
        for at in range(net.first_feeder[reader], net.feeders_end[reader]):
            part = net.part_at(net.feeders.items[at] >> 1)
            if part != NONE and not net.is_interpreted(part):
                part = net.groups[part]
                while net.is_node(part):
                    net.flag(part, CROWDED)
                    part = net.members[part]

    def _most_alike(self, reader: int, on_side: int) -> int:
        """How many sources could give one input the same strength. A comparator can give any."""
        net = self.net
        varying: int = 0
        by_distance: int = 0  # four bits for each
        most: int = 0
        for at in range(net.first_feeder[reader], net.feeders_end[reader]):
            feeder = net.part_at(net.feeders.items[at] >> 1)
            if feeder == NONE or net.feeders.items[at] & 1 != on_side:
                continue
            row: int = net.first_supplier[feeder]
            varying += not row
            while row and most < MOST_COUNTED:
                supplier = net.suppliers.items[row]
                row, place = supplier & ROW, 4 * (supplier >> 32 & 15)
                is_fixed: int = not is_comparator(net.head(supplier >> 36))
                varying += 1 - is_fixed
                by_distance += is_fixed << place
                most = max(most, by_distance >> place & 15)
        return varying + most
