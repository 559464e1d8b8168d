"""`CatchUpArea`: the part of a world that is being caught up, and what in it is left as it was."""

from __future__ import annotations

from typing import NamedTuple, final

from tickwright.blocks.build import Box, Pos
from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.grid import REACH
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.ticking_area import TickingArea, Work, chunk_key
from tickwright.engine.int_list import IntList
from tickwright.engine.native import exposed, inline, native, plain

BLACKLISTED = "it is blacklisted"
LARGE_HOLE = 1024  # chunks


class NotSkipped(NamedTuple):
    """A block or an entity that was not caught up."""

    pos: Pos
    name: str
    reason: str


@native
@final
class CatchUpArea:
    level: Level
    blacklist: frozenset[str]  # of blocks and entities, by full name
    left: dict[tuple[Pos, str], str]
    may_interrupt: bool  # whether the caller undoes a catch-up that Ctrl-C cuts short
    keeps_drops: bool  # whether what growth drops is left, since a hopper may take it
    moves_mobs: bool  # if not, a mob that has grown older counts as caught up
    _barred: BlockSet
    _holes: IntList  # the six numbers of each box that is left out
    _holes_by_chunk: dict[int, list[int]]  # where in that list; under 0, the very large ones
    _chunks: TickingArea  # the `Work` that each chunk is to make up
    _x0: int
    _y0: int
    _z0: int
    _x1: int
    _y1: int
    _z1: int

    def __init__(
        self,
        level: Level,
        box: Box | None,
        chunks: dict[tuple[int, int], int] | None,
        blacklist: frozenset[str],
    ) -> None:
        """The box is in the game's coordinates. With no chunks given, those that tick count."""
        self.level, self.blacklist, self.left = level, blacklist, {}
        self.moves_mobs = True
        self.may_interrupt = self.keeps_drops = False
        self._holes, self._holes_by_chunk = IntList(), {}
        self._barred = BlockSet(" ".join(sorted(blacklist)))
        low, high = box or ((-REACH,) * 3, (REACH,) * 3)
        self._x0, self._y0, self._z0 = low
        self._x1, self._y1, self._z1 = high
        self._chunks = level.area if level.limited and chunks is None else TickingArea()
        if chunks is not None:
            self._chunks.everywhere = False
            self._chunks.assign(chunks)

    @inline
    def covers(self, x: int, y: int, z: int, work: int) -> bool:
        if not self.spans(x, y, z, work):
            return False
        return not self._holes.size or not self._is_in_hole(x, y, z)

    @inline
    def spans(self, x: int, y: int, z: int, work: int) -> bool:
        """As `covers`, but with the machines that were left out."""
        if not (self._x0 <= x <= self._x1 and self._z0 <= z <= self._z1):
            return False
        is_idle: bool = self._chunks.idle and work != Work.RANDOM_TICKS
        runs = self._chunks.everywhere or self._chunks.chunk_runs(x >> 4, z >> 4, work)
        return self._y0 <= y <= self._y1 and runs and not is_idle

    @plain
    def leave_out(self, boxes: list[Box]) -> None:
        """It no longer covers these, which are machines that are caught up otherwise."""
        for (x0, y0, z0), (x1, y1, z1) in boxes:
            xs, zs = range(x0 >> 4, (x1 >> 4) + 1), range(z0 >> 4, (z1 >> 4) + 1)
            is_large = len(xs) * len(zs) > LARGE_HOLE
            for key in [0] if is_large else [chunk_key(x, z) for x in xs for z in zs]:
                self._holes_by_chunk.setdefault(key, []).append(self._holes.size)
            for number in (x0, y0, z0, x1, y1, z1):
                self._holes.append(number)

    def _is_in_hole(self, x: int, y: int, z: int) -> bool:
        holes = self._holes
        for key in (chunk_key(x >> 4, z >> 4), 0):
            for each in self._holes_by_chunk.get(key, ()):
                at: int = each
                if holes.items[at] <= x <= holes.items[at + 3]:
                    if holes.items[at + 1] <= y <= holes.items[at + 4]:
                        if holes.items[at + 2] <= z <= holes.items[at + 5]:
                            return True
        return False

    def runs_tile_ticks(self, cell: int) -> bool:
        """Unlike the rest of a chunk's `Work.BLOCKS`, they go on in an idle dimension."""
        x, y, z = self.level.x(cell), self.level.y(cell), self.level.z(cell)
        if not (self._x0 <= x <= self._x1 and self._z0 <= z <= self._z1):
            return False
        return self._y0 <= y <= self._y1 and self._chunks.chunk_runs(x >> 4, z >> 4, Work.BLOCKS)

    @exposed
    def poll(self) -> None:
        if self.may_interrupt:
            self.level.lock.poll()

    def is_near(self, x: int, z: int, work: int) -> bool:
        """Whether it may reach the four by four columns from these on, or one beside them."""
        if not (self._x0 - 4 <= x <= self._x1 + 1 and self._z0 - 4 <= z <= self._z1 + 1):
            return False
        for corner in range(0 if self._chunks.everywhere else 4):
            chunk_x, chunk_z = x - 1 + 5 * (corner & 1) >> 4, z - 1 + 5 * (corner >> 1) >> 4
            if self._chunks.chunk_runs(chunk_x, chunk_z, work):
                return True
        return self._chunks.everywhere

    @inline
    def holds(self, cell: int, work: int) -> bool:
        return self.covers(self.level.x(cell), self.level.y(cell), self.level.z(cell), work)

    @inline
    def bars(self, state: int) -> bool:
        return self._barred.has(self.level.states, state)

    @exposed
    def leave(self, cell: int, reason: str) -> None:
        name = self.level.states.type_of(self.level.state(cell)).name
        self.left.setdefault((self.level.position(cell), name), reason)
