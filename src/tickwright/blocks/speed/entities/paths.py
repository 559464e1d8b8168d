"""`MemoisedPathFinder`: a search that has been made before is not made again.

A mob that cannot reach its target looks for the same way every second, and each time tries as many
nodes as it may. A search that comes a second time is kept, with a copy of each brick that it read.
"""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.cell_bits import STATE
from tickwright.blocks.kernel.grid import BRICK, brick_key
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.physics.collision.block_physics import BlockFlag
from tickwright.blocks.physics.collision.context import EntityContext
from tickwright.blocks.rules.mobs.ai.nodes import PathNode
from tickwright.blocks.rules.mobs.ai.path_finder import PathFinder
from tickwright.blocks.rules.mobs.mob import Mob
from tickwright.engine.int_list import IntList
from tickwright.engine.int_map import IntMap
from tickwright.engine.native import leaf, native

MOST_SEARCHES: Final = 4096
MOST_WORDS: Final = 1 << 20
MARGIN: Final = 2  # how far outside the mob's box at a node a search may read
SEEN_ONCE: Final = -1
ROWS: Final = BRICK // 4
COPY: Final = 3 + ROWS  # words: a brick's corner, and its rows


@leaf
def _row_at(level: Level, cell: int) -> int:
    """The states of four cells in one word."""
    low: int = level.state(cell) | level.state(cell + 1) << 16
    signed: int = (level.state(cell + 3) ^ 0x8000) - 0x8000  # the top bit of a word is its sign
    return low | level.state(cell + 2) << 32 | signed << 48


@leaf
def _brick_parity(coordinate: int) -> int:
    return (coordinate >> 2) & 1


@native
@final
class MemoisedPathFinder(PathFinder):
    replays: int
    _searches: dict[object, int]  # where each starts in `_kept`, or `SEEN_ONCE`
    _kept: IntList  # for each: where it ends, `reaches`, the size of its path, the path, the copies
    _copied: IntMap  # a set of bricks, by `brick_key`
    _covered: IntMap  # by the brick in which the box around a node starts, a bit for each end

    def __init__(self, context: EntityContext) -> None:
        PathFinder.__init__(self, context)
        self.replays, self._searches, self._kept = 0, {}, IntList()
        self._copied, self._covered = IntMap(), IntMap()

    def search_from(
        self, mob: Mob, start: PathNode, end: PathNode, accuracy: int, longest: float, flies: bool
    ) -> None:
        terrain, collider = self.terrain, mob.context.collider
        if len(self._searches) > MOST_SEARCHES or self._kept.size > MOST_WORDS:
            self._searches, self._kept.size = {}, 0
        key = (
            (start.x, start.y, start.z, end.x, end.y, end.z, accuracy, longest, flies),
            (mob.width, mob.height, mob.step_height, mob.floats, mob.max_fall()),
            (terrain.maluses, terrain.opens_doors, terrain.is_on_rails),
        )
        is_repeated: bool = key in self._searches and not collider.has_border()
        at: int = self._searches.setdefault(key, SEEN_ONCE)
        if is_repeated and at != SEEN_ONCE and self._replay(at):
            return
        # A search cannot be replayed if it depended on more than the states of blocks.
        unrepeatable: int = self.straight_walks + collider.dynamic_reads
        PathFinder.search_from(self, mob, start, end, accuracy, longest, flies)
        if is_repeated and unrepeatable == self.straight_walks + collider.dynamic_reads:
            self._searches[key] = self._keep()

    def _keep(self) -> int:
        kept, first = self._kept, self._kept.size
        kept.append(0)
        kept.append(self.reaches)
        kept.append(self.path.size)
        for at in range(self.path.size):
            kept.append(self.path.items[at])
        self._copied.clear()
        self._covered.clear()
        for index in range(1, self.nodes.count):
            self._copy_around(self.nodes.numbered(index))
        kept.items[first] = kept.size
        return first

    def _copy_around(self, node: PathNode) -> None:
        x0, y0, z0 = (node.x - MARGIN) & -4, (node.y - MARGIN) & -4, (node.z - MARGIN) & -4
        wide: int = self.terrain.across + MARGIN
        x1, y1, z1 = node.x + wide, node.y + self.terrain.tall + MARGIN, node.z + wide
        # Boxes that start in one brick can end in either of two along each axis.
        ends: int = _brick_parity(x1 - 1) | _brick_parity(y1 - 1) << 1 | _brick_parity(z1 - 1) << 2
        key = brick_key(x0, y0 & 4095, z0)
        known = self._covered.get(key)
        if not known >> ends & 1:
            self._covered.put(key, known | 1 << ends)
            for y in range(y0, y1, 4):
                for z in range(z0, z1, 4):
                    for x in range(x0, x1, 4):
                        self._copy(x, y, z)

    def _copy(self, x: int, y: int, z: int) -> None:
        key = brick_key(x, y & 4095, z)
        if not self._copied.get(key):
            self._copied.put(key, 1)
            kept, corner = self._kept, self.level.find(x, y, z)
            kept.make_room(COPY)
            kept.push(x)
            kept.push(y)
            kept.push(z)
            for cell in range(corner, corner + BRICK, 4):
                kept.push(_row_at(self.level, cell))

    def _replay(self, first: int) -> bool:
        level, kept = self.level, self._kept.items
        copies: int = first + 3 + kept[first + 2]
        for at in range(copies, kept[first], COPY):
            corner = level.find(kept[at], kept[at + 1], kept[at + 2])
            for row in range(ROWS):
                old, new = kept[at + 3 + row], _row_at(level, corner + 4 * row)
                if old != new and not self._are_rows_alike(old, new):
                    return False
        self.reaches, self.path.size = kept[first + 1] != 0, 0
        for at in range(first + 3, copies):
            self.path.append(kept[at])
        self.replays += 1
        return True

    def _are_rows_alike(self, old: int, new: int) -> bool:
        for shift in range(0, 64, 16):
            one, other = old >> shift & STATE, new >> shift & STATE
            if one != other and not self._are_alike(one, other):
                return False
        return True

    def _are_alike(self, old: int, new: int) -> bool:
        states, blocks = self.level.states, self.terrain.blocks
        blocks.refresh()
        if states.shape[old] != states.shape[new] or states.fluid[old] != states.fluid[new]:
            return False
        if (blocks.flags[old] | blocks.flags[new]) & BlockFlag.DYNAMIC:
            return False
        return self.terrain.of_state(old) == self.terrain.of_state(new)
