"""`MemoisedSensing`: the block that last hid one mob from another is tried before the whole ray.

The block is only a guess, and is tested where the two now stand. So nothing need be invalidated.
"""

from __future__ import annotations

from math import fabs
from typing import Final, final

from tickwright.blocks.physics.collision.block_physics import BlockFlag
from tickwright.blocks.physics.collision.collider import HIGH
from tickwright.blocks.physics.collision.context import EntityContext
from tickwright.blocks.physics.collision.raycast import FIRST_LOOK
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.mobs.ai.sensing import Sensing
from tickwright.engine.int_map import IntMap
from tickwright.engine.native import inline, native

MOST_PAIRS: Final = 1 << 16
MARGIN: Final = 0.001  # how far inside a box a ray must come, for rounding not to matter
# Outside these lengths a ray is always cast: a tiny one hits nothing, and a huge one is cut short.
SHORTEST: Final = 0.01
LONGEST: Final = 1024.0


@native
@final
class MemoisedSensing(Sensing):
    replays: int
    _hidden_by: IntMap  # a cell, by the slots of a pair

    def __init__(self, context: EntityContext) -> None:
        Sensing.__init__(self, context)
        self.replays, self._hidden_by = 0, IntMap()

    def is_blocked(self, mob: Body, other: Body) -> bool:
        ray, pair = self.ray, mob.slot << 32 | other.slot
        cell = self._hidden_by.get(pair)
        if cell and self._is_stopped_by(cell):
            self.replays += 1
            return True
        if not ray.hits_block():
            return False
        if self._hidden_by.count > MOST_PAIRS:
            self._hidden_by.clear()
        self._hidden_by.put(pair, mob.context.blocks.find(ray.cell[0], ray.cell[1], ray.cell[2]))
        return True

    def _is_stopped_by(self, cell: int) -> bool:
        blocks, span = self.ray.collider.blocks, self.ray.span
        state = blocks.of(blocks.level.state(cell))
        length = fabs(span[0]) + fabs(span[1]) + fabs(span[2])
        if blocks.flags[state] & BlockFlag.DYNAMIC or not SHORTEST < length < LONGEST:
            return False
        x, y, z = blocks.level.x(cell), blocks.level.y(cell), blocks.level.z(cell)
        for box in range(blocks.first_box[state], blocks.last_box[state], 6):
            if self._goes_through(box, x, y, z):
                return True
        return False

    @inline
    def _goes_through(self, box: int, x: int, y: int, z: int) -> bool:
        """Only the part of the box within its cell counts, since a ray may not visit the cell."""
        edges, start, span = self.ray.collider.blocks.edges, self.ray.start, self.ray.span
        enter: float = 2 * FIRST_LOOK
        leave: float = 1.0
        for axis in range(3):
            corner = (x if axis == 0 else y if axis == 1 else z) - start[axis]
            low = corner + max(edges[box + axis], 0.0) + MARGIN
            high = corner + min(edges[box + HIGH + axis], 1.0) - MARGIN
            if span[axis] > 0:
                enter, leave = max(enter, low / span[axis]), min(leave, high / span[axis])
            elif span[axis] < 0:
                enter, leave = max(enter, high / span[axis]), min(leave, low / span[axis])
            elif low > 0 or high < 0:
                return False
        return enter < leave
