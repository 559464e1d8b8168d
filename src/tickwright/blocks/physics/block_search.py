"""Finds the blocks of some kinds within a distance, as the game does with points of interest."""

from __future__ import annotations

from typing import Final

from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.grid import BRICK, FREE, SURROUNDED, within_reach
from tickwright.blocks.kernel.level import Level
from tickwright.engine.int_list import IntList
from tickwright.engine.native import inline, native

Found = tuple[int, int, int, int]  # the square of a block's distance, and its position
SPAN: Final = 1024  # more than twice any reach


@native
class BlockSearch:
    level: Level
    members: IntList  # by state, whether it is wanted
    x: int  # these four are of the latest search
    y: int
    z: int
    reach: int
    _found: IntList  # a heap; each has a squared distance, and then the offsets in x, y and z
    _wanted: BlockSet
    _is_known: bool  # whether the world has met any of them

    def __init__(self, level: Level, names: str) -> None:
        self.level, self._wanted = level, BlockSet(names)
        self.members, self._found, self._is_known = IntList(), IntList(), False

    def within(self, x: int, y: int, z: int, reach: int) -> list[Found]:
        """Nearest first."""
        self.begin(x, y, z, reach)
        found: list[Found] = []
        while self.has_more():
            found.append(self.take_nearest())
        return found

    def begin(self, x: int, y: int, z: int, reach: int) -> None:
        for state in range(self.members.size, self.level.states.count):
            self.members.append(self._wanted.has(self.level.states, state))
            self._is_known = self._is_known or self.members.items[state] != 0
        self.x, self.y, self.z, self.reach, self._found.size = x, y, z, reach, 0
        if self._is_known:
            self.find_all()

    @inline
    def has_more(self) -> bool:
        return self._found.size != 0

    def take_nearest(self) -> Found:
        key = self._found.pop_heap()
        dx, dy, dz = key >> 20 & SPAN - 1, key >> 10 & SPAN - 1, key & SPAN - 1
        x, y, z = self.x + dx - SPAN // 2, self.y + dy - SPAN // 2, self.z + dz - SPAN // 2
        return key >> 30, x, y, z

    def find_all(self) -> None:
        self.visit_bricks(self.x, self.y, self.z, self.reach)

    def visit_bricks(self, x: int, y: int, z: int, reach: int) -> None:
        """All that have a cell within a distance, and some more."""
        level = self.level
        side: int = (reach >> 1) + 2  # in bricks
        if level.bricks < 3 * side * side * side:
            for brick in range(1, level.bricks):
                if not level.brick_is(brick, FREE):
                    self._visit_if_near(brick, x, y, z, reach)
            return
        for up in range(max(y - reach, level.floor) & -4, min(y + reach, level.ceiling) + 1, 4):
            for south in range(z - reach & -4, z + reach + 1, 4):
                for east in range(x - reach & -4, x + reach + 1, 4):
                    if within_reach(east, up, south) and (brick := level.brick_at(east, up, south)):
                        self._visit_if_near(brick, x, y, z, reach)

    def _visit_if_near(self, brick: int, x: int, y: int, z: int, reach: int) -> None:
        level, start = self.level, brick * BRICK
        dx, dy, dz = level.x(start) + 2 - x, level.y(start) + 2 - y, level.z(start) + 2 - z
        if dx * dx + dy * dy + dz * dz <= (reach + 4) * (reach + 4):
            self.visit(brick)

    def visit(self, brick: int) -> None:
        level, members = self.level, self.members.items
        if level.brick_is(brick, SURROUNDED):  # no other brick holds a block
            for cell in range(brick * BRICK, (brick + 1) * BRICK):
                if members[level.state(cell)]:
                    self.offer(cell)

    def offer(self, cell: int) -> None:
        level = self.level
        dx, dy, dz = level.x(cell) - self.x, level.y(cell) - self.y, level.z(cell) - self.z
        squared: int = dx * dx + dy * dy + dz * dz
        if squared <= self.reach * self.reach:
            offsets: int = (dx + SPAN // 2) << 20 | (dy + SPAN // 2) << 10 | (dz + SPAN // 2)
            self._found.push_heap(squared << 30 | offsets)
