"""`PositionedEntity`: an entity's box, and its view of the `BlockCache` around it."""

from __future__ import annotations

from math import isfinite
from typing import Final

from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.physics.collision.block_cache import (
    ALONG_Y,
    ALONG_Z,
    BEYOND,
    CELLS,
    HERE,
    UNKNOWN,
    WORDS,
)
from tickwright.blocks.physics.collision.entity_index import IndexedEntity
from tickwright.blocks.physics.maths import EDGE, EPSILON, clamp, floor_of
from tickwright.blocks.rules.entities.context import EntityContext
from tickwright.engine.native import inline, leaf, native

NO_CORNER: Final = 2 * EDGE
FASTEST_CACHED: Final = 0.5  # the square of a speed at which it leaves a cell too soon to cache it


@leaf
def spanned(low: float, high: float, corner: float, stride: int) -> int:
    """Of the three cells around one that starts at `corner`, those that a stretch overlaps."""
    before: int = low < corner
    inside: int = (high > corner) & (low < corner + 1)
    after: int = high > corner + 1
    return before | inside << stride | after << 2 * stride


@native
class PositionedEntity(IndexedEntity):
    context: EntityContext
    width: float
    height: float
    cell_x: int  # the cell that its position is in
    cell_y: int
    cell_z: int
    corner_x: float  # the same, for arithmetic
    corner_y: float
    corner_z: float
    vicinity: int  # this holds while `version` is the cache's
    version: int
    fluids_version: int  # the cache's version in which it last measured the water where it now is

    def place(self, x: float, y: float, z: float) -> None:
        if isfinite(x + y + z):
            self.x, self.y = clamp(x, -EDGE, EDGE), clamp(y, -EDGE, EDGE)
            self.z = clamp(z, -EDGE, EDGE)
        self.fit_box()
        self.locate()

    def locate(self) -> None:
        self.cell_x, self.cell_y, self.cell_z = floor_of(self.x), floor_of(self.y), floor_of(self.z)
        self.corner_x, self.corner_y, self.corner_z = self.cell_x, self.cell_y, self.cell_z
        if max(self.x, self.y, self.z) >= EDGE:  # no step from there may count as in its cell
            self.corner_y = NO_CORNER
        self.version = UNKNOWN
        if self.bucket:
            self.context.index.update(self, self.cell_x, self.cell_y, self.cell_z)

    @leaf
    def fit_box(self) -> None:
        half: float = self.width * 0.5
        self.fluids_version = UNKNOWN
        self.x0, self.y0, self.z0 = self.x - half, self.y, self.z - half
        self.x1, self.y1, self.z1 = self.x + half, self.y + self.height, self.z + half

    @inline
    def go_to(self, x: float, y: float, z: float) -> None:
        """`place`, for a step that mostly stays in its cell."""
        stays: bool = self.corner_x <= x < self.corner_x + 1
        stays = stays and self.corner_z <= z < self.corner_z + 1
        if stays and self.corner_y <= y < self.corner_y + 1:
            self.x, self.y, self.z = x, y, z
            self.fit_box()
        elif abs(x) + abs(y) + abs(z) < EDGE:
            self.x, self.y, self.z = x, y, z
            self.fit_box()
            self.locate()
        else:
            self.place(x, y, z)

    @inline
    def mask(self, word: int) -> int:
        """One word of its vicinity's row."""
        if self.version != self.context.cache.version:
            self.look()
        return self.context.cache.rows[self.vicinity * WORDS + word]

    def look(self) -> None:
        if self.context.cache.dirty.size:
            self.context.cache.revalidate()
            if self.version == self.context.cache.version:
                return
        self.vicinity = 0
        if 0.01 < self.width <= 2 and self.height <= 2:
            slow: bool = self.speed_squared() < FASTEST_CACHED
            # Those on a track or in a stream come the same way again and again.
            slow = slow or (
                self.is_a(EntityGroup.MINECART | EntityGroup.ITEM) and abs(self.vy) < 0.5
            )
            self.vicinity = self.context.cache.vicinity(self.cell_x, self.cell_y, self.cell_z, slow)
        self.version = self.context.cache.version

    @leaf
    def layers(self, low: float, high: float) -> int:
        top: int = high > self.corner_y + 2
        third: int = (high > self.corner_y + 1) & (low < self.corner_y + 2)
        lower: int = spanned(low, high, self.corner_y, ALONG_Y) & (1 | 1 << ALONG_Y)
        return lower | third << 2 * ALONG_Y | top << 3 * ALONG_Y

    @leaf
    def span(self, x0: float, y0: float, z0: float, x1: float, y1: float, z1: float) -> int:
        """The bits of the cells that a box overlaps."""
        x, y, z = self.corner_x, self.corner_y, self.corner_z
        if x0 >= x - 1 and x1 <= x + 2 and z0 >= z - 1 and z1 <= z + 2:
            if y0 >= y - 1 and y1 <= y + 3:
                return spanned(x0, x1, x, 1) * self.layers(y0, y1) * spanned(z0, z1, z, ALONG_Z)
        return BEYOND

    @leaf
    def trail(self, dx: float, dy: float, dz: float) -> int:
        """The bits of the cells that its box has touched in coming so far."""
        x0, z0 = self.x0 - max(dx, 0.0), self.z0 - max(dz, 0.0)
        y0: float = self.y0 - max(dy, 0.0)
        x1, y1, z1 = self.x1 - min(dx, 0.0), self.y1 - min(dy, 0.0), self.z1 - min(dz, 0.0)
        y0 -= EPSILON if dy != 0 else 0.0  # a floor that it only stands on does not count
        return self.span(x0 - EPSILON, y0, z0 - EPSILON, x1 + EPSILON, y1 + EPSILON, z1 + EPSILON)

    @inline
    def block(self, up: int) -> int:
        """The state in its own cell, or from one below to two above. Sets `BlockPhysics.cell`."""
        if self.version != self.context.cache.version:
            self.look()
        if not self.vicinity:
            return self.block_unaided(up)
        cell: int = self.context.cache.cells[self.vicinity * CELLS + HERE + up * ALONG_Y]
        self.context.blocks.cell = cell
        return self.context.level.state(cell)

    def block_unaided(self, up: int) -> int:
        return self.context.blocks.at(self.cell_x, self.cell_y + up, self.cell_z)

    @leaf
    def speed_squared(self) -> float:
        return self.vx * self.vx + self.vy * self.vy + self.vz * self.vz
