"""`NodeStates`: keeps a netlist's nodes for a snapshot, and puts back those that have changed.

A large netlist lists each node that acts, in `active`. Only those nodes, their readers and their
watchers can have changed. A small one is quicker to copy whole, and so is one in which much acts.
"""

from __future__ import annotations

from typing import Any, Final, final

from numpy.typing import NDArray

from tickwright.blocks.speed.circuits.netlist import NONE, Netlist
from tickwright.blocks.speed.circuits.nodes import CHAINED, LINKS, LOCKS, NODE, WATCHED
from tickwright.blocks.speed.circuits.update_order import UpdateOrder
from tickwright.engine.native import (
    Int32s,
    Int64s,
    UInt8s,
    as_int32s,
    as_int64s,
    as_uint8s,
    leaf,
    native,
)

LARGE: Final = 4096  # nodes
NODES_PER_ACTIVE: Final = 16  # if more than one node in so many acts, all are copied
CHANGING = ("nodes", "shown", "from_grid", "plans", "lamp_ticks")  # the arrays that running changes


@native
@final
class NodeStates:
    net: Netlist
    order: UpdateOrder
    _base: list[NDArray[Any]] | None  # the copy that `active` counts from, and three of its arrays
    _nodes: Int64s
    _shown: UInt8s
    _from_grid: Int32s

    def __init__(self, order: UpdateOrder) -> None:
        self.order, self._base = order, None
        self.net = self.order.net

    def capture(self) -> list[NDArray[Any]]:
        captured = [self.net.memory[name].copy() for name in CHANGING]
        self._count_from(captured)
        return captured

    def revert(self, captured: list[NDArray[Any]]) -> None:
        net = self.net
        if net.tracks_active and captured is self._base:
            for index in range(net.active.size):
                self._put_back_around(net.active.items[index])
            net.memory["lamp_ticks"][:] = captured[4]
        else:
            for name, array in zip(CHANGING, captured, strict=True):
                net.memory[name][:] = array
        self._count_from(captured)

    def _count_from(self, captured: list[NDArray[Any]]) -> None:
        net = self.net
        net.tracks_active, net.active.size = net.node_count > LARGE, 0
        if net.tracks_active and captured is not self._base:
            net.active.reserve(net.node_count // NODES_PER_ACTIVE)
            self._base, self._nodes = captured, as_int64s(captured[0])
            self._shown, self._from_grid = as_uint8s(captured[1]), as_int32s(captured[2])

    def _put_back_around(self, node: int) -> None:
        head, links = self._nodes[node], self.net.links.items
        self._put_back_with_watchers(node)
        if head & CHAINED:
            self._put_back(head >> LINKS)
            return
        at = head >> LINKS
        while link := links[at]:
            if head & LOCKS:  # a change of lock is an update too
                self._put_back_with_watchers(link >> 32)
            self._put_back(link >> 32)
            at += 1

    @leaf
    def _put_back_with_watchers(self, node: int) -> None:
        self._put_back(node)
        if self._nodes[node] & WATCHED:
            at: int = self.net.plans[node >> 2] - 1
            while (watcher := self.order.plans.items[at]) != NONE:
                self._put_back(watcher)
                at -= 1

    @leaf
    def _put_back(self, node: int) -> None:
        net = self.net
        for word in range(node, node + NODE):
            net.nodes[word] = self._nodes[word]
        net.shown[node >> 2] = self._shown[node >> 2]
        net.from_grid[node >> 2] = self._from_grid[node >> 2]
