"""The places that one search for a path has looked at, and its heap of those still open."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.physics.collision.block_cache import place_key
from tickwright.engine.int_list import IntList
from tickwright.engine.int_map import IntMap
from tickwright.engine.native import inline, native

NOT_OPEN: Final = -1
UNSEEN: Final = -1  # as a path type
UNMEASURED: Final = 1.0e9


@native
@final
class PathNode:
    index: int
    x: int
    y: int
    z: int
    kind: int  # its `PathType`
    malus: int
    floor: float  # the height at which a walker stands in it, or `UNMEASURED`
    cost: float  # from the start
    estimate: float  # and on to the target
    walked: float
    came_from: int  # an index
    heap_place: int
    is_closed: bool

    def __init__(self, index: int) -> None:
        self.index = index


@native
@final
class PathNodes:
    """The nodes are used again by each search. Index 0 stands for no node."""

    _nodes: list[PathNode]
    count: int
    _by_place: IntMap
    _heap: IntList

    def __init__(self) -> None:
        self._nodes, self.count = [PathNode(0)], 1
        self._by_place, self._heap = IntMap(), IntList()

    def clear(self) -> None:
        for index in range(1, self.count):
            node = self.numbered(index)
            self._by_place.remove(place_key(node.x, node.y & 1023, node.z))
        self.count, self._heap.size = 1, 0

    @inline
    def numbered(self, index: int) -> PathNode:
        return cast(PathNode, self._nodes[index])

    def at(self, x: int, y: int, z: int) -> PathNode:
        key = place_key(x, y & 1023, z)
        index = self._by_place.get(key)
        if index:
            return self.numbered(index)
        if self.count == len(self._nodes):
            self._nodes.append(PathNode(self.count))
        node = self.numbered(self.count)
        self._by_place.put(key, self.count)
        self.count += 1
        node.x, node.y, node.z, node.kind, node.malus = x, y, z, UNSEEN, 0
        node.came_from, node.heap_place, node.is_closed = 0, NOT_OPEN, False
        node.cost = node.estimate = node.walked = 0.0
        node.floor = UNMEASURED
        return node

    # The heap. It breaks ties as the game's does, which decides between paths of equal cost.

    @inline
    def has_open(self) -> bool:
        return self._heap.size > 0

    def offer(self, node: PathNode) -> None:
        """Opens a node, or moves an open one whose estimate has fallen."""
        at = node.heap_place
        if at == NOT_OPEN:
            at = self._heap.size
            self._heap.append(node.index)
        while at > 0 and node.estimate < self._in_heap((at - 1) >> 1).estimate:
            self._put(self._in_heap((at - 1) >> 1), at)
            at = (at - 1) >> 1
        self._put(node, at)

    def take_best(self) -> PathNode:
        best, last = self._in_heap(0), self.numbered(self._heap.pop())
        at: int = 0
        while 2 * at + 1 < self._heap.size:
            child = 2 * at + 1
            if child + 1 < self._heap.size:
                if self._in_heap(child + 1).estimate <= self._in_heap(child).estimate:
                    child += 1
            if self._in_heap(child).estimate >= last.estimate:
                break
            self._put(self._in_heap(child), at)
            at = child
        self._put(last, at)
        best.heap_place, best.is_closed = NOT_OPEN, True
        return best

    @inline
    def _in_heap(self, at: int) -> PathNode:
        return self.numbered(self._heap.items[at])

    @inline
    def _put(self, node: PathNode, at: int) -> None:
        self._heap.items[at], node.heap_place = node.index, at
