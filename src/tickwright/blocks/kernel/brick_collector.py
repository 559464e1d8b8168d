"""Frees the bricks of air that moving blocks leave behind, so that memory follows what is there.

A brick is *needed* if it holds a block, if a queue or a snapshot names one of its cells, or if it
is pinned. Needed bricks and their 26 neighbours stay. The numbers of the rest are used again.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, final

from tickwright.blocks.kernel.cell_bits import JOURNALED, READY, STATE, WAKES
from tickwright.blocks.kernel.grid import BRICK, FREE, GUARDED, PINNED, SURROUNDED
from tickwright.blocks.kernel.journal import ROW, Journal
from tickwright.blocks.kernel.level import Level
from tickwright.engine.memory import Memory
from tickwright.engine.native import UInt8s, native

FEWEST_NEW: Final = 4096  # bricks made between two collections
NEAR_NEEDED: Final = 1
NEEDED: Final = 2


@native
def next_collection(level: Level) -> int:
    """The `bricks_made` at which to collect, so that collecting costs a share of making."""
    in_use = level.bricks - level.free_bricks.size + level.reused
    return level.bricks_made + max(FEWEST_NEW, in_use)


@native
@final
class BrickCollector:
    """One collection, which must come between two ticks."""

    level: Level
    _memory: Memory
    _marks: UInt8s  # by brick

    def __init__(self, level: Level) -> None:
        self.level, self._memory = level, Memory()
        self._marks = self._memory.uint8s("marks", self.level.bricks)

    def keep(self, cells: Iterable[int]) -> None:
        for cell in cells:
            self._marks[cell >> 6] = NEEDED

    def keep_journal(self, journal: Journal, with_air: bool) -> None:
        """Without `with_air`, a row need not be kept that would only put air where air is."""
        for at in range(0, journal.rows.size, ROW):
            if with_air or journal.rows.items[at + 1] | journal.rows.items[at + 2]:
                self._marks[journal.rows.items[at] >> 6] = NEEDED

    def collect(self) -> None:
        level = self.level
        self.keep_journal(level.journal, False)
        for brick in range(1, level.bricks):
            if level.brick_is(brick, PINNED) or self._holds_block(brick):
                self._marks[brick] = NEEDED
        for brick in range(1, level.bricks):
            if self._marks[brick] == NEEDED and level.brick_is(brick, SURROUNDED):
                self._keep_around(brick)
        self._trim_journal(level.journal)
        level.free_bricks.size = level.reused = 0
        for brick in range(1, level.bricks):
            if self._marks[brick] != NEEDED and not level.brick_is(brick, FREE):
                self._release(brick)
            if level.brick_is(brick, FREE):
                level.free_bricks.append(brick)
        level.changes += 1
        level.collections += 1
        level.entities.forget_cells()
        level.memo.forget()
        for first in level.states.first:
            level.behaviour(first).forget_cells()

    def _holds_block(self, brick: int) -> bool:
        if self.level.brick_is(brick, SURROUNDED):
            for cell in range(brick * BRICK, (brick + 1) * BRICK):
                if self.level.words[cell] & STATE:
                    return True
        return False

    def _keep_around(self, brick: int) -> None:
        level, corner = self.level, brick * BRICK
        for near in range(27):
            dx, dy, dz = near % 3 * 4 - 4, near // 9 * 4 - 4, near // 3 % 3 * 4 - 4
            other = level.brick_at(level.x(corner) + dx, level.y(corner) + dy, level.z(corner) + dz)
            self._marks[other] = max(self._marks[other], NEAR_NEEDED)

    def _trim_journal(self, journal: Journal) -> None:
        rows = journal.rows.items
        kept: int = 0
        for at in range(0, journal.rows.size, ROW):
            if self._marks[rows[at] >> 6] == NEEDED:
                for word in range(ROW):
                    rows[kept + word] = rows[at + word]
                kept += ROW
            else:
                self.level.words[rows[at]] &= ~JOURNALED
        journal.rows.size = kept

    def _release(self, brick: int) -> None:
        """It may lose its neighbours, so it must be made ready again before any write."""
        level = self.level
        stays: bool = self._marks[brick] != 0 or level.brick_is(brick, GUARDED)
        if level.brick_is(brick, SURROUNDED) or not stays:
            level.unflag_brick(brick, SURROUNDED)
            for cell in range(brick * BRICK, (brick + 1) * BRICK):
                if level.words[cell] & READY:
                    level.words[cell] ^= READY
                if level.words[cell] & WAKES and not stays:
                    level.wake_around(cell)
        if not stays:
            level.free_brick(brick)
