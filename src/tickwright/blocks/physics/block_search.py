"""Finds the blocks of some kinds within a distance, as the game does with points of interest."""

from __future__ import annotations

from typing import final

from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.grid import BRICK, SURROUNDED, within_reach
from tickwright.blocks.kernel.level import Level
from tickwright.engine.int_list import IntList
from tickwright.engine.native import inline, native

Found = tuple[int, int, int, int]  # the square of a block's distance, and its position


@native
@final
class BlockSearch:
    level: Level
    _wanted: BlockSet
    _members: IntList  # the same, by state
    _is_known: bool  # whether the world has met any of them

    def __init__(self, level: Level, names: str) -> None:
        self.level, self._wanted = level, BlockSet(names)
        self._members, self._is_known = IntList(), False

    def within(self, x: int, y: int, z: int, reach: int) -> list[Found]:
        """Nearest first."""
        level = self.level
        found: list[Found] = []
        for state in range(self._members.size, level.states.count):
            self._members.append(self._wanted.has(level.states, state))
            self._is_known = self._is_known or self._members.items[state] != 0
        side: int = (reach >> 1) + 2  # in bricks
        if self._is_known and level.bricks < 3 * side * side * side:
            for brick in range(1, level.bricks):
                if level.brick_is(brick, SURROUNDED):  # no other brick holds a block
                    self._search(brick, x, y, z, reach, found)
        elif self._is_known:
            for up in range(max(y - reach, level.floor) & -4, min(y + reach, level.ceiling) + 1, 4):
                for south in range(z - reach & -4, z + reach + 1, 4):
                    for east in range(x - reach & -4, x + reach + 1, 4):
                        brick = (
                            level.brick_at(east, up, south) if within_reach(east, up, south) else 0
                        )
                        if level.brick_is(brick, SURROUNDED):
                            self._search(brick, x, y, z, reach, found)
        found.sort()
        return found

    @inline
    def _search(self, brick: int, x: int, y: int, z: int, reach: int, found: list[Found]) -> None:
        level, members, start = self.level, self._members.items, brick * BRICK
        dx, dy, dz = level.x(start) + 2 - x, level.y(start) + 2 - y, level.z(start) + 2 - z
        if dx * dx + dy * dy + dz * dz <= (reach + 4) * (reach + 4):
            for cell in range(start, start + BRICK):
                if members[level.state(cell)]:
                    dx, dy, dz = level.x(cell) - x, level.y(cell) - y, level.z(cell) - z
                    if dx * dx + dy * dy + dz * dz <= reach * reach:
                        found.append((dx * dx + dy * dy + dz * dz, x + dx, y + dy, z + dz))
