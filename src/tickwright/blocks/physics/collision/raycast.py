"""Straight lines through blocks and boxes, for projectiles and for shelter from a blast."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.directions import DOWN, NORTH, WEST
from tickwright.blocks.physics.collision.block_physics import BlockFlag
from tickwright.blocks.physics.collision.collider import ANYWHERE, HIGH, ROW, Collider
from tickwright.blocks.physics.maths import EPSILON, floor_of
from tickwright.engine.memory import Memory
from tickwright.engine.native import Float64s, Int64s, leaf, native

LOW_FACE: Final = (WEST, DOWN, NORTH)  # by axis
MISS: Final = 2.0
FIRST_LOOK: Final = 0.001  # a ray that starts in a block hits it at this share of its span
LONGEST: Final = 4096  # cells


@native
@final
class Ray:
    collider: Collider
    start: Float64s
    span: Float64s
    cell: Int64s  # the position of the block that it hit
    share: float  # how much of the span it covered before the nearest hit so far, or `MISS`
    face: int
    _next: Float64s  # by axis, the share at which it leaves the cell
    _memory: Memory

    def __init__(self, collider: Collider) -> None:
        self.collider = collider
        self._memory = Memory()
        self.start = self._memory.float64s("start", 3)
        self.span = self._memory.float64s("span", 3)
        self._next = self._memory.float64s("next", 3)
        self.cell = self._memory.int64s("cell", 3)
        self.aim(0.0, 0.0, 0.0, 0.0, 0.0, 0.0)

    def aim(self, x: float, y: float, z: float, to_x: float, to_y: float, to_z: float) -> None:
        self.start[0], self.start[1], self.start[2] = x, y, z
        self.span[0], self.span[1], self.span[2] = to_x - x, to_y - y, to_z - z
        self.share, self.face = MISS, DOWN

    @leaf
    def point(self, axis: int) -> float:
        """Where it hit."""
        return self.start[axis] + self.share * self.span[axis]

    def hits_box(self, x0: float, y0: float, z0: float, x1: float, y1: float, z1: float) -> bool:
        """Whether it enters the box before any earlier hit. Starting in it does not count."""
        x, y, z = self.start[0], self.start[1], self.start[2]
        if x0 <= x <= x1 and y0 <= y <= y1 and z0 <= z <= z1:
            return False
        self.collider.begin_anywhere()
        self.collider.add(x0, y0, z0, x1, y1, z1)
        return self._hits_gathered()

    def hits_block(self) -> bool:
        span, blocks = self.span, self.collider.blocks
        if not span[0] * span[0] + span[1] * span[1] + span[2] * span[2] >= EPSILON:
            return False
        for axis in range(3):
            start = self.start[axis] - span[axis] * EPSILON
            self.cell[axis] = floor_of(start)
            wall: int = self.cell[axis] + 1 if span[axis] > 0 else self.cell[axis]
            self._next[axis] = (wall - start) / span[axis] if span[axis] != 0 else ANYWHERE
        for _ in range(LONGEST):
            state = blocks.at(self.cell[0], self.cell[1], self.cell[2])
            if blocks.flags[state] & BlockFlag.SHAPE:
                self.collider.begin_anywhere()
                self.collider.add_block(state, self.cell[0], self.cell[1], self.cell[2])
                if self._hits_gathered():
                    self.share = max(self.share, FIRST_LOOK)
                    return True
            way: int = 0 if self._next[0] < self._next[1] else 1
            way = way if self._next[way] < self._next[2] else 2
            if self._next[way] > 1.0 + EPSILON:
                break
            self.cell[way] += 1 if span[way] > 0 else -1
            self._next[way] += 1.0 / abs(span[way])
        return False

    def _hits_gathered(self) -> bool:
        before = self.share
        for at in range(0, self.collider.size, ROW):
            self._clip(at)
        return self.share < before

    def _clip(self, at: int) -> None:
        boxes = self.collider.boxes
        enter: float = -ANYWHERE
        leave: float = ANYWHERE
        face: int = DOWN
        for axis in range(3):
            low = boxes[at + axis] - self.start[axis]
            high = boxes[at + HIGH + axis] - self.start[axis]
            span = self.span[axis]
            if span == 0:
                if low >= EPSILON or high <= -EPSILON:
                    return
                continue
            near = (low if span > 0 else high) / span
            if near > enter:
                enter, face = near, LOW_FACE[axis] + (span < 0)
            leave = min(leave, (high if span > 0 else low) / span)
        if enter <= leave + EPSILON and leave > FIRST_LOOK and enter < min(self.share, 1.0):
            self.share, self.face = max(enter, 0.0), face
