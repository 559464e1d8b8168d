"""`PositionedEntity`: an entity's box, and quick answers about the blocks around it.

The answers come from its vicinity in the `BlockCache`, or from the grid if it has none.
"""

from __future__ import annotations

from math import fabs, isfinite
from typing import Final

from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.physics.collision.block_cache import (
    ALONG_Y,
    ALONG_Z,
    BEYOND,
    CELLS,
    CUBES,
    HERE,
    LOWEST_LAYER,
    OVERHUNG,
    REACTIVE,
    SHORT,
    SOLID,
    TALL,
    UNDER,
    UNKNOWN,
    WET,
    WORDS,
)
from tickwright.blocks.physics.collision.block_physics import BlockFlag
from tickwright.blocks.physics.collision.context import EntityContext
from tickwright.blocks.physics.collision.indexed_entity import IndexedEntity
from tickwright.blocks.physics.maths import EDGE, EPSILON, clamp, floor_of
from tickwright.engine.native import inline, leaf, native

SUPPORT_DEPTH: Final = 1.0e-6  # how far under its feet a block still holds it up
NO_CORNER: Final = 2 * EDGE
FASTEST_CACHED: Final = 0.5  # the square of a speed at which it leaves a cell too soon to cache it
FALLING: Final = -0.1  # one that stands has less than this downward speed
LINGERING_TICKS: Final = 16  # after so long in one cell, it is worth caching even beside pistons
RETRY_TICKS: Final = 8  # finding that a place has moving blocks near it costs more than a move
LONGEST_LOOK: Final = 4.0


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
    step_height: float
    fall_distance: float
    walks_on_snow: bool
    cell_x: int  # the cell that its position is in
    cell_y: int
    cell_z: int
    corner_x: float  # the same, for arithmetic
    corner_y: float
    corner_z: float
    flow_x: float  # the way that the fluid it was last measured in pushes, of length one or zero
    flow_y: float
    flow_z: float

    # What it has cached.
    vicinity: int  # this holds while `version` is the cache's
    version: int
    water_version: int  # the cache's version in which it measured `water_depth` where it now is
    water_depth: float
    _ceiling: float  # of its vicinity
    _entered_at: int  # the game time at which it came into its cell
    _looked_at: int
    _refused_at: int  # when it was last denied a vicinity

    def start_at_origin(self) -> None:
        self.x = self.y = self.z = self.corner_x = self.corner_y = self.corner_z = 0.0
        self.flow_x = self.flow_y = self.flow_z = self.water_depth = self._ceiling = 0.0
        self.cell_x = self.cell_y = self.cell_z = self.vicinity = self._looked_at = 0
        self.version = self.water_version = UNKNOWN
        self._refused_at = self.context.level.time - RETRY_TICKS
        self.is_listed, self.slot, self._entered_at = False, 0, self.context.level.time

    def can_collide_with(self, other: PositionedEntity) -> bool:
        """For one of the groups that can be in its way."""
        return True

    # Moving.

    def place(self, x: float, y: float, z: float) -> None:
        if isfinite(x + y + z):
            self.x, self.y = clamp(x, -EDGE, EDGE), clamp(y, -EDGE, EDGE)
            self.z = clamp(z, -EDGE, EDGE)
        self.fit_box()
        self.locate()

    def locate(self) -> None:
        self.enter_cell(floor_of(self.x), floor_of(self.y), floor_of(self.z))
        if max(self.x, self.y, self.z) >= EDGE:  # no step from there may count as in its cell
            self.corner_y = NO_CORNER
        self.version = UNKNOWN

    @inline
    def enter_cell(self, x: int, y: int, z: int) -> None:
        self.corner_x, self.corner_y, self.corner_z = x, y, z
        if x != self.cell_x or y != self.cell_y or z != self.cell_z:
            self.cell_x, self.cell_y, self.cell_z = x, y, z
            self._entered_at = self.context.level.time
            if self.is_listed:
                self.context.index.update(self, x, y, z)

    @leaf
    def fit_box(self) -> None:
        half: float = self.width * 0.5
        self.water_version = UNKNOWN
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
        else:
            self.place(x, y, z)

    @leaf
    def speed_squared(self) -> float:
        return self.vx * self.vx + self.vy * self.vy + self.vz * self.vz

    # Asking about blocks.

    @inline
    def block(self, up: int) -> int:
        """The state in its own cell, or from one below to two above. Sets `BlockPhysics.cell`."""
        if self.version != self.context.cache.version:
            self.look()
        if not self.vicinity:
            return self.block_from_grid(up)
        cell: int = self.context.cache.cells[self.vicinity * CELLS + HERE + up * ALONG_Y]
        self.context.blocks.cell = cell
        return self.context.level.state(cell)

    def block_from_grid(self, up: int) -> int:
        return self.context.blocks.at(self.cell_x, self.cell_y + up, self.cell_z)

    @inline
    def fluids_near(self) -> int:
        """`BlockFlag.WATER` and `BlockFlag.LAVA`, for each that its box may be in."""
        wet = self.mask(WET)
        if wet >= 0:
            return BlockFlag.WATER if wet else 0
        return self.flags_along(0.0, 0.0, 0.0) & (BlockFlag.WATER | BlockFlag.LAVA)

    @inline
    def is_near_reactive_blocks(self) -> bool:
        return self.mask(REACTIVE + self.is_a(EntityGroup.ITEM)) != BEYOND

    @inline
    def is_far_from_reactive(self, dx: float, dy: float, dz: float) -> bool:
        """If so, no block that it has touched or stood on in coming so far reacts to it."""
        if self.is_near_reactive_blocks():
            return False
        length = fabs(dx) + fabs(dy) + fabs(dz)
        return length + 0.5 * self.width < 0.99 and self.y1 + length < self._ceiling

    def may_have_touched_reactive(self, dx: float, dy: float, dz: float) -> bool:
        """Whether anything may come of the cells that its box has passed in coming so far."""
        if self.is_far_from_reactive(dx, dy, dz):
            return False
        reactive = self.mask(REACTIVE + self.is_a(EntityGroup.ITEM))
        if self.vicinity:
            return reactive & self.trail(dx, dy, dz) != 0
        length = fabs(dx) + fabs(dy) + fabs(dz)
        wanted: int = BlockFlag.REACTS | BlockFlag.HOPPER * self.is_a(EntityGroup.ITEM)
        return not length < LONGEST_LOOK or self.flags_along(dx, dy, dz) & wanted != 0

    def flags_along(self, dx: float, dy: float, dz: float) -> int:
        """Those of the blocks that its box has touched in coming so far, read from the grid."""
        if self.context.level.time - self._looked_at >= LINGERING_TICKS:
            self.version = UNKNOWN  # it may be given a vicinity by now
        x0, x1 = floor_of(self.x0 - max(dx, 0.0)), floor_of(self.x1 - min(dx, 0.0))
        y0, y1 = floor_of(self.y0 - max(dy, 0.0)), floor_of(self.y1 - min(dy, 0.0))
        z0, z1 = floor_of(self.z0 - max(dz, 0.0)), floor_of(self.z1 - min(dz, 0.0))
        return self.context.blocks.flags_in(x0, y0, z0, x1, y1, z1)

    @inline
    def may_be_in_blocks(self, low: float, high: float) -> bool:
        """Whether a block's shape may overlap its box between two heights, above its feet."""
        cells = self.mask(SOLID)
        cells |= self.context.cache.rows[self.vicinity * WORDS + OVERHUNG]
        if not cells & ~LOWEST_LAYER:
            return False
        return cells & self.span(self.x0, low, self.z0, self.x1, high, self.z1) != 0

    @inline
    def is_on_a_cube(self) -> bool:
        """If so, nothing that holds it up is nearer than the block under its middle."""
        if self.y != self.corner_y or not self.mask(CUBES) >> UNDER & 1:
            return False
        if self.context.cache.rows[self.vicinity * WORDS + OVERHUNG] >> UNDER & 1:
            return False
        inside: bool = self.x < self.corner_x + (1 - SUPPORT_DEPTH)
        inside = inside and self.z < self.corner_z + (1 - SUPPORT_DEPTH)
        return inside and not self.context.collider.has_border()

    # Its vicinity.

    @inline
    def mask(self, word: int) -> int:
        """One word of its vicinity's row."""
        if self.version != self.context.cache.version:
            self.look()
        return self.context.cache.rows[self.vicinity * WORDS + word]

    def look(self) -> None:
        cache = self.context.cache
        if cache.dirty.size:
            cache.revalidate()
            if self.version == cache.version:
                return
        top: int = SHORT if self.height <= SHORT else TALL
        vicinity: int = 0
        self._looked_at = self.context.level.time
        if 0.01 < self.width <= 2 and self.height <= TALL:
            vicinity = cache.find(self.cell_x, self.cell_y, self.cell_z, top)
            if not vicinity and self._is_worth_caching():
                lingers: bool = self._looked_at - self._entered_at >= LINGERING_TICKS
                if lingers or self._looked_at - self._refused_at >= RETRY_TICKS:
                    vicinity = cache.add(self.cell_x, self.cell_y, self.cell_z, top, lingers)
                    self._refused_at = self._refused_at if vicinity else self._looked_at
        self.adopt_vicinity(vicinity, top)

    @leaf
    def adopt_vicinity(self, vicinity: int, top: int) -> None:
        self.vicinity, self.version = vicinity, self.context.cache.version
        self._ceiling = self.corner_y + (top + 1)

    @inline
    def _is_worth_caching(self) -> bool:
        """Those on a track or in a stream come the same way again and again."""
        is_carried: bool = self.is_a(EntityGroup.MINECART | EntityGroup.ITEM) and abs(self.vy) < 0.5
        return is_carried or (self.vy > FALLING and self.speed_squared() < FASTEST_CACHED)

    @leaf
    def layers(self, low: float, high: float) -> int:
        lower: int = spanned(low, high, self.corner_y, ALONG_Y) & (1 | 1 << ALONG_Y)
        if high <= self.corner_y + 1:
            return lower
        third: int = low < self.corner_y + 2
        fourth: int = high > self.corner_y + 2
        fifth: int = high > self.corner_y + 3
        sixth: int = high > self.corner_y + 4
        upper: int = third | fourth << ALONG_Y | fifth << 2 * ALONG_Y | sixth << 3 * ALONG_Y
        return lower | upper << 2 * ALONG_Y

    @leaf
    def span(self, x0: float, y0: float, z0: float, x1: float, y1: float, z1: float) -> int:
        """The bits of the cells that a box overlaps, or `UNKNOWN` if it leaves the vicinity."""
        x, y, z = self.corner_x, self.corner_y, self.corner_z
        if x0 >= x - 1 and x1 <= x + 2 and z0 >= z - 1 and z1 <= z + 2:
            if y0 >= y - (1 - 2 * EPSILON) and y1 <= self._ceiling:
                return spanned(x0, x1, x, 1) * self.layers(y0, y1) * spanned(z0, z1, z, ALONG_Z)
        return UNKNOWN

    @leaf
    def trail(self, dx: float, dy: float, dz: float) -> int:
        """The same, for the cells that its box has touched in coming so far."""
        x0, z0 = self.x0 - max(dx, 0.0), self.z0 - max(dz, 0.0)
        y0: float = self.y0 - max(dy, 0.0)
        x1, y1, z1 = self.x1 - min(dx, 0.0), self.y1 - min(dy, 0.0), self.z1 - min(dz, 0.0)
        y0 -= EPSILON if dy != 0 else 0.0  # a floor that it only stands on does not count
        return self.span(x0 - EPSILON, y0, z0 - EPSILON, x1 + EPSILON, y1 + EPSILON, z1 + EPSILON)
