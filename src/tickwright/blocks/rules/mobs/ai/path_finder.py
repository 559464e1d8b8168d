"""The game's A* search, for mobs that walk and mobs that fly.

It gives up after 16 nodes for each block of the mob's range, and then settles for the node that
came nearest. So a mob walks toward what it cannot reach.
"""

from __future__ import annotations

from math import sqrt
from typing import Final

from tickwright.blocks.kernel.level import Level
from tickwright.blocks.physics.collision.context import EntityContext
from tickwright.blocks.physics.maths import ceil_of, floor_of
from tickwright.blocks.rules.mobs.ai.nodes import NOT_OPEN, UNMEASURED, UNSEEN, PathNode, PathNodes
from tickwright.blocks.rules.mobs.ai.path_types import PathType
from tickwright.blocks.rules.mobs.ai.terrain import Terrain
from tickwright.blocks.rules.mobs.mob import Mob
from tickwright.engine.int_list import IntList
from tickwright.engine.native import inline, lowest_bit, native, single

NODES_PER_BLOCK: Final = 16
HEURISTIC_WEIGHT: Final = 1.5  # the weight of the distance still to go
HIGHEST_JUMP: Final = 1.125
ROW: Final = 4  # a path has x, y, z and the path type for each node
SIDE_X: Final = (0, 1, 0, -1)  # north, east, south, west
SIDE_Z: Final = (-1, 0, 1, 0)
# The 27 cells around a flier, with its own in the middle.
WAY_X: Final = tuple(way % 3 - 1 for way in range(27))
WAY_Y: Final = tuple(way // 9 - 1 for way in range(27))
WAY_Z: Final = tuple(way // 3 % 3 - 1 for way in range(27))
NEAREST_FIRST: Final = tuple(
    way
    for axes in (1, 2, 3)
    for way in range(27)
    if abs(WAY_X[way]) + abs(WAY_Y[way]) + abs(WAY_Z[way]) == axes
)
# For each, a bit for the cells that are one step nearer along an axis.
PASSED: Final = tuple(
    sum(1 << way - step for step in {WAY_X[way], 3 * WAY_Z[way], 9 * WAY_Y[way]} - {0, way - 13})
    for way in range(27)
)
NOT_JUMPED: Final = (
    1 << PathType.FENCE
    | 1 << PathType.UNPASSABLE_RAIL
    | 1 << PathType.TRAPDOOR
    | 1 << PathType.POWDER_SNOW
)
PARTLY_SOLID: Final = (
    1 << PathType.FENCE | 1 << PathType.DOOR_WOOD_CLOSED | 1 << PathType.DOOR_IRON_CLOSED
)


@native
class PathFinder:
    """One serves all the mobs of a level, and keeps only its latest result."""

    path: IntList
    reaches: bool
    level: Level
    terrain: Terrain
    nodes: PathNodes
    straight_walks: int  # how often a search has depended on where in its cell the mob was
    _sides: IntList  # the nodes beside the one being closed
    # Of the search under way.
    _mob: Mob
    _range: float
    _max_fall: int
    _target: PathNode
    _nearest: PathNode
    _least: float

    def __init__(self, context: EntityContext) -> None:
        self.level, self.terrain = context.level, Terrain(context.level, context.blocks)
        self.path, self._sides, self.nodes = IntList(), IntList(), PathNodes()
        self.reaches, self.straight_walks, self._target = False, 0, PathNode(0)

    def search(
        self, mob: Mob, x: int, y: int, z: int, accuracy: int, longest: float, flies: bool
    ) -> None:
        """The terrain must have been prepared for the mob."""
        self._mob, self._range = mob, longest
        self._max_fall, self._target.x, self._target.y, self._target.z = mob.max_fall(), x, y, z
        self.nodes.clear()
        self.search_from(mob, self._start(flies), self._target, accuracy, longest, flies)

    def search_from(
        self, mob: Mob, start: PathNode, end: PathNode, accuracy: int, longest: float, flies: bool
    ) -> None:
        self._nearest, self._least, self.reaches = start, _distance(start, end), False
        start.estimate = self._least
        self.nodes.offer(start)
        for _ in range(1, floor_of(longest * NODES_PER_BLOCK)):
            if not self.nodes.has_open():
                break
            node = self.nodes.take_best()
            if _apart(node.x, end.x) + _apart(node.y, end.y) + _apart(node.z, end.z) <= accuracy:
                self.reaches = True
                break
            if _distance(node, start) >= longest:
                continue
            if flies:
                self._fly_from(node)
            else:
                self._walk_from(node)
        self._trace_back()

    def _trace_back(self) -> None:
        node, path = self._nearest, self.path
        count: int = 1
        while node.came_from:
            node, count = self.nodes.numbered(node.came_from), count + 1
        path.size = 0
        path.make_room(ROW * count)
        node, path.size = self._nearest, ROW * count
        for index in range(count):
            at = ROW * (count - 1 - index)
            path.items[at], path.items[at + 1] = node.x, node.y
            path.items[at + 2], path.items[at + 3] = node.z, node.kind
            node = self.nodes.numbered(node.came_from)

    def _step(self, node: PathNode, onward: PathNode) -> None:
        length = _distance(node, onward)
        onward.walked = single(node.walked + length)
        cost = single(single(node.cost + length) + onward.malus)
        if onward.walked < self._range and (onward.heap_place == NOT_OPEN or cost < onward.cost):
            left = _distance(onward, self._target)
            if left < self._least:
                self._nearest, self._least = onward, left
            onward.came_from, onward.cost = node.index, cost
            onward.estimate = single(cost + single(left * HEURISTIC_WEIGHT))
            self.nodes.offer(onward)

    @inline
    def _node(self, x: int, y: int, z: int) -> PathNode:
        return self._typed(self.nodes.at(x, y, z))

    def _typed(self, node: PathNode) -> PathNode:
        if node.kind == UNSEEN:
            node.kind = self.terrain.for_mob(node.x, node.y, node.z)
            node.malus = self.terrain.maluses.items[node.kind]
        return node

    def _start(self, flies: bool) -> PathNode:
        mob, blocks = self._mob, self._mob.context.blocks
        x, y, z = mob.cell_x, mob.cell_y, mob.cell_z
        if mob.floats and mob.water > 0:
            while self.terrain.of_block(x, y, z) == PathType.WATER:
                y += 1
            y -= not flies
        elif mob.on_ground or flies:
            y = floor_of(mob.y + 0.5)
        else:
            while y > self.level.floor and blocks.top(x, y, z) == 0:
                y -= 1
            y += 1
        middle = self._node(x, y, z)
        if middle.malus < 0 or (middle.kind == PathType.OPEN and not flies):
            for corner in range(4):
                x = floor_of(mob.x1 if corner & 2 else mob.x0)
                node = self._node(x, y, floor_of(mob.z1 if corner & 1 else mob.z0))
                if node.malus >= 0 and (flies or node.kind != PathType.OPEN):
                    return node
        return middle

    # Flying.

    def _fly_from(self, node: PathNode) -> None:
        """It cuts a corner only if every cell of that corner is clear."""
        clear: int = 0
        sides = self._sides.items
        for way in NEAREST_FIRST:
            if not PASSED[way] & ~clear:
                onward = self._node(node.x + WAY_X[way], node.y + WAY_Y[way], node.z + WAY_Z[way])
                is_free: int = onward.malus >= 0
                clear, sides[way] = clear | is_free << way, onward.index
        while clear:
            onward = self.nodes.numbered(sides[lowest_bit(clear)])
            clear &= clear - 1
            if not onward.is_closed:
                self._step(node, onward)

    # Walking.

    def _walk_from(self, node: PathNode) -> None:
        x, y, z, sides = node.x, node.y, node.z, self._sides.items
        jumps: bool = self._node(x, y + 1, z).malus >= 0 and node.kind != PathType.STICKY_HONEY
        rise = floor_of(max(1.0, self._mob.step_height)) if jumps else 0
        for side in range(4):
            sides[side] = self._landing(node, x + SIDE_X[side], y, z + SIDE_Z[side], rise, side)
            onward = self.nodes.numbered(sides[side])
            if sides[side] and not onward.is_closed and (onward.malus >= 0 or node.malus < 0):
                self._step(node, onward)
        for side in range(4):
            turned: int = (side + 1) & 3
            if self._lets_by(node, sides[side]) and self._lets_by(node, sides[turned]):
                dx, dz = SIDE_X[side] + SIDE_X[turned], SIDE_Z[side] + SIDE_Z[turned]
                onward = self.nodes.numbered(self._landing(node, x + dx, y, z + dz, rise, side))
                if onward.index and not onward.is_closed and onward.malus >= 0:
                    if onward.kind != PathType.WALKABLE_DOOR:
                        self._step(node, onward)

    def _lets_by(self, node: PathNode, index: int) -> bool:
        """Whether a diagonal step may pass the node at its side."""
        side = self.nodes.numbered(index)
        if not index or side.y > node.y or side.kind == PathType.WALKABLE_DOOR:
            return False
        squeezes: bool = side.kind == PathType.FENCE and self._mob.width < 0.5
        return side.y < node.y or side.malus >= 0 or squeezes

    def _floor(self, node: PathNode) -> float:
        if node.floor == UNMEASURED:
            blocks, x, y, z = self._mob.context.blocks, node.x, node.y, node.z
            floats: bool = self._mob.floats and blocks.is_water(blocks.at(x, y, z))
            node.floor = y + 0.5 if floats else y - 1 + blocks.top(x, y - 1, z)
        return node.floor

    def _landing(self, origin: PathNode, x: int, y: int, z: int, rise: int, side: int) -> int:
        """The index of the node where a step toward a cell ends, after any jump or fall, or 0."""
        node = self.nodes.at(x, y, z)
        if self._floor(node) - self._floor(origin) > max(HIGHEST_JUMP, self._mob.step_height):
            return 0
        is_free: bool = self._typed(node).malus >= 0
        if is_free and PARTLY_SOLID >> origin.kind & 1:
            is_free = self._can_walk_straight_to(node)
        if node.kind == PathType.WALKABLE:
            return node.index if is_free else 0
        if not is_free and rise > 0 and not NOT_JUMPED >> node.kind & 1:
            return self._jump(origin, x, y, z, rise, side)
        if node.kind == PathType.WATER and not self._mob.floats:
            while is_free and y - 1 > self.level.floor:
                y -= 1
                if self._node(x, y, z).kind != PathType.WATER:
                    break
                node = self._node(x, y, z)
        elif node.kind == PathType.OPEN:
            return self._fall(x, y, z)
        elif not is_free and PARTLY_SOLID >> node.kind & 1:
            node.is_closed = True
            return node.index
        return node.index if is_free else 0

    def _jump(self, origin: PathNode, x: int, y: int, z: int, rise: int, side: int) -> int:
        """A narrow mob needs room over its head where it takes off."""
        mob = self._mob
        node = self.nodes.numbered(self._landing(origin, x, y + 1, z, rise - 1, side))
        if not node.index or mob.width >= 1 or not PathType.OPEN <= node.kind <= PathType.WALKABLE:
            return node.index
        x, z, half = x - SIDE_X[side], z - SIDE_Z[side], mob.width / 2
        low = self._floor(self.nodes.at(x, y + 1, z)) + 0.001
        high = self._floor(node) + mob.height - 0.002
        x0, z0 = x + 0.5 - half, z + 0.5 - half
        has_room = mob.context.is_clear(x0, low, z0, x0 + mob.width, high, z0 + mob.width)
        return node.index if has_room else 0

    def _fall(self, x: int, y: int, z: int) -> int:
        for depth in range(1, self._max_fall + 1):
            node = self._node(x, y - depth, z)
            if node.kind != PathType.OPEN:
                return node.index
        node = self._node(x, y - self._max_fall - 1, z)
        node.malus = -1
        return node.index

    def _can_walk_straight_to(self, node: PathNode) -> bool:
        mob = self._mob
        self.straight_walks += 1
        dx, dz = node.x - mob.x + mob.width / 2, node.z - mob.z + mob.width / 2
        dy = node.y - mob.y + mob.height / 2
        size = max((2 * mob.width + mob.height) / 3, 0.1)
        steps = ceil_of(sqrt(dx * dx + dy * dy + dz * dz) / size)
        for step in range(1, steps + 1):
            x, y, z = dx * step / steps, dy * step / steps, dz * step / steps
            if not mob.context.is_clear(
                mob.x0 + x, mob.y0 + y, mob.z0 + z, mob.x1 + x, mob.y1 + y, mob.z1 + z
            ):
                return False
        return True


@inline
def _apart(one: int, other: int) -> int:
    return max(one - other, other - one)


@inline
def _distance(node: PathNode, other: PathNode) -> float:
    dx, dy, dz = other.x - node.x, other.y - node.y, other.z - node.z
    return single(sqrt(dx * dx + dy * dy + dz * dz))
