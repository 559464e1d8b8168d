"""`IndexedBlockSearch`: finds beds and job sites without reading every block again.

The first search in an area lists the wanted blocks there, and marks every cell. A cell that is then
written joins the list for good, whatever it comes to hold. So a machine pays once for each cell.
"""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.grid import BRICK, brick_key
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.physics.block_search import BlockSearch
from tickwright.engine.int_list import IntList
from tickwright.engine.int_map import IntMap
from tickwright.engine.native import native

SECTION: Final = 16
TO_CORNER: Final = 14  # from the middle of a section


@native
@final
class IndexedBlockSearch(BlockSearch):
    _cells: IntList  # every cell of the marked bricks that may hold a wanted block
    _listed: IntMap  # the same, as a set
    _marked: IntMap  # a set of bricks
    _covered: IntMap  # by section, the reach from within it for which every brick is marked
    _bricks_made: int  # `_covered` holds until the level has made another

    def __init__(self, level: Level, names: str) -> None:
        BlockSearch.__init__(self, level, names)
        self._cells, self._bricks_made = IntList(), 0
        self._listed, self._marked, self._covered = IntMap(), IntMap(), IntMap()

    def find_all(self) -> None:
        level = self.level
        if self._bricks_made != level.bricks_made:
            self._bricks_made = level.bricks_made
            self._covered.clear()
        x, y, z = self.x & -SECTION, self.y & -SECTION, self.z & -SECTION
        section = brick_key(x >> 2, min(max(y, -4096), 4096) >> 2, z >> 2)
        if self._covered.get(section) < self.reach:
            half: int = SECTION // 2
            self.visit_bricks(x + half, y + half, z + half, self.reach + TO_CORNER)
            self._covered.put(section, self.reach)
        cells, members = self._cells.items, self.members.items
        for at in range(self._cells.size):
            if members[level.state(cells[at])]:
                self.offer(cells[at])

    def visit(self, brick: int) -> None:
        if self._marked.get(brick):
            return
        self._marked.put(brick, 1)
        level, members = self.level, self.members.items
        for cell in range(brick * BRICK, (brick + 1) * BRICK):
            level.wake_on_change(cell)
            if members[level.state(cell)]:
                self.disturb(cell)

    def disturb(self, cell: int) -> None:
        if not self._listed.get(cell) and self._marked.get(cell >> 6):
            self._listed.put(cell, 1)
            self._cells.append(cell)

    def forget(self) -> None:
        self._cells.size = 0
        self._listed.clear()
        self._marked.clear()
        self._covered.clear()
