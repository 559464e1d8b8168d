"""`TickingArea`: where a world runs, once tickets or a border confine it.

A level has one only if `level.limited`, so ask `not level.limited or level.area.runs(...)`.
"""

from __future__ import annotations

from enum import IntEnum
from math import inf
from typing import TYPE_CHECKING, Final, final

from tickwright.blocks.kernel.block_entities import MOVER
from tickwright.blocks.kernel.grid import Grid
from tickwright.engine.int_map import IntMap
from tickwright.engine.native import exposed, inline, native

if TYPE_CHECKING:
    from tickwright.blocks.kernel.level import Level

MIDDLE: Final = 1 << 24


class Work(IntEnum):
    """What a chunk may be doing, as bits."""

    BLOCKS = 1  # tile ticks, block events and block entities: level 32 or less
    ENTITIES = 2  # level 31 or less
    RANDOM_TICKS = 4  # and precipitation: the same, but before 1.21.5 only near a player


@inline
def chunk_key(x: int, z: int) -> int:
    return (x + MIDDLE) << 32 | z + MIDDLE


@native
@final
class TickingArea:
    everywhere: bool  # whether every chunk runs, whatever its level
    idle: bool  # the dimension has been empty for so long that no entity or block entity ticks
    west: float  # the world border
    east: float
    north: float
    south: float
    held_events: dict[int, int]  # the key and cause of each block event that waits for its chunk
    chunks: IntMap  # of `Work` bits
    has_stray_ticks: bool  # whether a tile tick may have been asked for where none runs

    def __init__(self) -> None:
        self.everywhere, self.idle, self.has_stray_ticks = True, False, False
        self.west = self.north = -inf
        self.east = self.south = inf
        self.held_events = {}
        self.chunks = IntMap()

    @exposed
    def chunk_runs(self, x: int, z: int, work: int) -> bool:
        return self.everywhere or self.chunks.get(chunk_key(x, z)) & work != 0

    @exposed
    def runs(self, grid: Grid, cell: int, work: int) -> bool:
        return self.chunk_runs(grid.x(cell) >> 4, grid.z(cell) >> 4, work)

    def tick_requested(self, grid: Grid, cell: int) -> None:
        if not self.runs(grid, cell, Work.BLOCKS):
            self.has_stray_ticks = True

    @exposed
    def encloses(self, grid: Grid, cell: int) -> bool:
        """Whether a block is inside the world border."""
        return self.west <= grid.x(cell) < self.east and self.north <= grid.z(cell) < self.south

    @exposed
    def runs_block_entity(self, grid: Grid, cell: int) -> bool:
        return not self.idle and self.runs(grid, cell, Work.BLOCKS) and self.encloses(grid, cell)

    @exposed
    def assign(self, work: dict[tuple[int, int], int]) -> None:
        self.chunks.clear()
        for (x, z), bits in work.items():
            self.chunks.put(chunk_key(x, z), bits)

    def is_stirring(self, level: Level) -> bool:
        """Whether any waiting event, moving block or wakeful entity is free to go on."""
        movers = level.block_entities.movers
        for at in range(0, movers.size, MOVER):
            if self.runs_block_entity(level, movers.items[at]):
                return True
        return level.events.has_waiting() or level.entities.is_stirring(level)


@exposed
def ticking_area_of(level: Level) -> TickingArea:
    """Gives the level limits if it has none. They start by holding nothing back."""
    if not level.limited:
        level.area, level.limited = TickingArea(), True
        level.memo.forget()
    return level.area
