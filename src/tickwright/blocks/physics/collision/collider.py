"""The one collision routine: gather the boxes in the way, then slide a box among them."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.directions import NOWHERE, STEP_X, STEP_Y, STEP_Z, opposite
from tickwright.blocks.kernel.entities import Entity
from tickwright.blocks.kernel.moving import EXTENDING, IS_PISTON, carried, halves
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.physics.collision.block_physics import BlockEffect, BlockFlag, BlockPhysics
from tickwright.blocks.physics.maths import EPSILON, floor_of
from tickwright.blocks.physics.offset import offset_x, offset_z
from tickwright.engine.memory import Memory
from tickwright.engine.native import Float64s, inline, leaf, lowest_bit, native, single

X: Final = 0
Y: Final = 1
Z: Final = 2
HIGH: Final = 3  # a box is its low corner, its high corner, and the cell that it belongs to
OWNER: Final = 6
ROW: Final = 9
ANYWHERE: Final = 1.0e9
OVERHANG: Final = 0.5  # the most that a block reaches out of its cell, unless it is moving
SOFT_LANDING: Final = 2.5  # powder snow catches what has fallen further than this


@inline
def travel_direction(facing: int, record: int) -> int:
    """The way that a moving block goes."""
    return facing if record & EXTENDING else opposite(facing)


@inline
def displacement(record: int) -> float:
    """How far a moving block is from its cell, along the way that its piston faces."""
    return halves(record) * 0.5 - 1.0 if record & EXTENDING else 1.0 - halves(record) * 0.5


@native
@final
class Collider:
    blocks: BlockPhysics
    boxes: Float64s
    size: int  # how much of `boxes` is in use
    area: Float64s  # only boxes that overlap this one are kept
    swept: Float64s  # the latest area in which it looked for entities
    probe: Float64s  # the box that slides
    moved: Float64s  # by axis, how far it got
    passing: int  # blocks that move this way are not in the way: they are doing the pushing
    feet: float  # scaffolding and powder snow depend on who meets them
    fall_distance: float
    walks_on_snow: bool
    grid_reads: int  # how often it has gathered blocks with no vicinity
    dynamic_reads: int  # and met a block whose shape does not follow from its state
    capacity: int
    _memory: Memory

    def __init__(self, blocks: BlockPhysics) -> None:
        self.blocks = blocks
        self._memory = Memory()
        self.area = self._memory.float64s("area", 6)
        self.swept = self._memory.float64s("swept", 6)
        self.probe = self._memory.float64s("probe", 6)
        self.moved = self._memory.float64s("moved", 3)
        self.size = self.capacity = self.grid_reads = self.dynamic_reads = 0
        self.grow()
        self.passing = NOWHERE
        self.set_context(ANYWHERE, 0.0, False)

    @leaf
    def set_context(self, feet: float, fall_distance: float, walks_on_snow: bool) -> None:
        self.feet = feet
        self.fall_distance = fall_distance
        self.walks_on_snow = walks_on_snow

    @leaf
    def begin(self, x0: float, y0: float, z0: float, x1: float, y1: float, z1: float) -> None:
        self.size = 0
        self.area[0], self.area[1], self.area[2] = x0, y0, z0
        self.area[3], self.area[4], self.area[5] = x1, y1, z1

    def begin_anywhere(self) -> None:
        self.begin(-ANYWHERE, -ANYWHERE, -ANYWHERE, ANYWHERE, ANYWHERE, ANYWHERE)

    def add_blocks(self) -> None:
        """Those that overlap the area, and the world border."""
        blocks, area = self.blocks, self.area
        blocks.refresh()
        self.grid_reads += 1
        rim: float = OVERHANG if blocks.met & BlockFlag.OVERHANGS else 0.0
        whole: int = blocks.level.block_entities.movers.size != 0
        rim = EPSILON if whole else rim
        x0, x1 = floor_of(area[0] - rim) - whole, floor_of(area[3] + rim) + whole
        y0, y1 = floor_of(area[1] - rim) - whole, floor_of(area[4] + rim) + whole
        z0, z1 = floor_of(area[2] - rim) - whole, floor_of(area[5] + rim) + whole
        for at in range(blocks.list_cells(x0, y0, z0, x1, y1, z1)):
            cell: int = blocks.cells.items[at]
            flags: int = blocks.flags[blocks.level.state(cell)]
            if flags & BlockFlag.OVERHANGS or (flags & BlockFlag.SHAPE and self._overlaps(cell)):
                self.add_cell(cell)
        if self.has_border():
            self._add_border()

    @leaf
    def _overlaps(self, cell: int) -> bool:
        y: int = self.blocks.level.y(cell)
        if y >= self.area[4] or y + 1 <= self.area[1]:
            return False
        x: int = self.blocks.level.x(cell)
        z: int = self.blocks.level.z(cell)
        return (
            x < self.area[3] and x + 1 > self.area[0] and z < self.area[5] and z + 1 > self.area[2]
        )

    def add_cell(self, cell: int) -> None:
        level = self.blocks.level
        self.blocks.cell = cell
        self.add_block(level.state(cell), level.x(cell), level.y(cell), level.z(cell))

    @leaf
    def has_border(self) -> bool:
        return self.blocks.level.limited and self.blocks.level.area.east < ANYWHERE

    def _add_border(self) -> None:
        """The world border is a wall to whatever is inside it."""
        limits, area, far = self.blocks.level.area, self.area, ANYWHERE
        west, east = floor_of(limits.west), -floor_of(-limits.east)
        north, south = floor_of(limits.north), -floor_of(-limits.south)
        if area[3] > west and area[0] < east and area[5] > north and area[2] < south:
            self.add(-far, -far, -far, west, far, far)
            self.add(east, -far, -far, far, far, far)
            self.add(-far, -far, -far, far, far, north)
            self.add(-far, -far, south, far, far, far)

    @leaf
    def drop_border(self) -> None:
        """Leaves only blocks, after `add_blocks`: the border is a wall, and never a floor."""
        while self.size and self.boxes[self.size - ROW + OWNER] == ANYWHERE:
            self.size -= ROW

    def add_block(self, state: int, x: int, y: int, z: int) -> None:
        """`state` is what `BlockPhysics.at` has just returned."""
        start = self.size
        if self.blocks.flags[state] & BlockFlag.CUBE:
            self.add(x, y, z, x + 1, y + 1, z + 1)
        elif BlockEffect.BAMBOO <= self.blocks.effect[state] <= BlockEffect.DRIPSTONE:
            self._add_offset(state, x, y, z)
        elif self.blocks.flags[state] & BlockFlag.DYNAMIC:
            self._add_dynamic(state, x, y, z)
        else:
            self.add_shape(state, x, y, z)
        for at in range(start, self.size, ROW):
            self.boxes[at + OWNER + X] = x
            self.boxes[at + OWNER + Y] = y
            self.boxes[at + OWNER + Z] = z

    def add_shape(self, state: int, x: float, y: float, z: float) -> None:
        edges = self.blocks.edges
        at: int = self.blocks.first_box[state]
        while at < self.blocks.last_box[state]:
            x0, y0, z0 = x + edges[at], y + edges[at + 1], z + edges[at + 2]
            self.add(x0, y0, z0, x + edges[at + 3], y + edges[at + 4], z + edges[at + 5])
            at += 6

    def add_displaced(self, state: int, cell: int, facing: int, distance: float) -> None:
        level = self.blocks.level
        self.add_shape(
            state,
            level.x(cell) + distance * STEP_X[facing],
            level.y(cell) + distance * STEP_Y[facing],
            level.z(cell) + distance * STEP_Z[facing],
        )

    @inline
    def add(self, x0: float, y0: float, z0: float, x1: float, y1: float, z1: float) -> None:
        area, at = self.area, self.size
        if x0 >= area[3] or x1 <= area[0] or y0 >= area[4] or y1 <= area[1]:
            return
        if z0 >= area[5] or z1 <= area[2]:
            return
        if at == self.capacity:
            self.grow()
        self.boxes[at], self.boxes[at + 1], self.boxes[at + 2] = x0, y0, z0
        self.boxes[at + 3], self.boxes[at + 4], self.boxes[at + 5] = x1, y1, z1
        self.boxes[at + OWNER] = ANYWHERE
        self.size += ROW

    def grow(self) -> None:
        self.boxes = self._memory.float64s("boxes", 2 * self.capacity + 64 * ROW)
        self.capacity = 2 * self.capacity + 64 * ROW

    def _add_offset(self, state: int, x: int, y: int, z: int) -> None:
        """An upright post, off the middle of its cell by an amount that its column sets."""
        edges, at = self.blocks.edges, self.blocks.first_box[state]
        most = 0.25 if self.blocks.effect[state] == BlockEffect.BAMBOO else 0.125
        half, dx, dz = (edges[at + 3] - edges[at]) / 2, offset_x(x, z, most), offset_z(x, z, most)
        x0, x1 = x + (0.5 - half + dx), x + (0.5 + half + dx)
        z0, z1 = z + (0.5 - half + dz), z + (0.5 + half + dz)
        self.add(x0, y + edges[at + 1], z0, x1, y + edges[at + 4], z1)

    def _add_dynamic(self, state: int, x: int, y: int, z: int) -> None:
        states, effect = self.blocks.level.states, self.blocks.effect[state]
        self.dynamic_reads += 1
        on_top: bool = self.feet > y + 1 - single(1.0e-5)
        if states.is_a(state, Role.MOVING):
            self._add_moving(self.blocks.cell, states.get(state, Prop.FACING))
        elif effect == BlockEffect.POWDER_SNOW:
            if self.fall_distance > SOFT_LANDING:
                self.add(x, y, z, x + 1, y + single(0.9), z + 1)
            elif self.walks_on_snow and (on_top or self.feet == -ANYWHERE):
                self.add(x, y, z, x + 1, y + 1, z + 1)
        elif effect == BlockEffect.SHULKER_BOX:
            self._add_lid(self.blocks.cell, states.get(state, Prop.FACING))
        elif effect != BlockEffect.SCAFFOLDING:
            self.add_shape(state, x, y, z)
        elif on_top:
            self.add(x, y + 0.875, z, x + 1, y + 1, z + 1)
        elif states.is_set(state, Prop.BOTTOM) and self.feet > y + 0.125 - single(1.0e-5):
            self.add(x, y, z, x + 1, y + 0.125, z + 1)

    def _add_lid(self, cell: int, facing: int) -> None:
        """A shulker box and its lid are one box."""
        level = self.blocks.level
        raised = level.behaviour(level.state(cell)).lid_height(level, cell)
        x, y, z = level.x(cell), level.y(cell), level.z(cell)
        dx, dy, dz = raised * STEP_X[facing], raised * STEP_Y[facing], raised * STEP_Z[facing]
        x0, y0, z0 = x + min(dx, 0.0), y + min(dy, 0.0), z + min(dz, 0.0)
        self.add(x0, y0, z0, x + 1 + max(dx, 0.0), y + 1 + max(dy, 0.0), z + 1 + max(dz, 0.0))

    def _add_moving(self, cell: int, facing: int) -> None:
        blocks = self.blocks
        states, record = blocks.level.states, blocks.level.data[cell]
        state = blocks.of(carried(record))
        extending: bool = record & EXTENDING != 0
        if record & IS_PISTON and not extending and states.has(state, Prop.EXTENDED):
            if halves(record) == 2:  # base and head join up as one cube, with no seams
                self.add_displaced(states.put(state, Prop.EXTENDED, 0), cell, facing, 0.0)
                return
            self.add_displaced(states.put(state, Prop.EXTENDED, 1), cell, facing, 0.0)
        if halves(record) < 2 and self.passing == travel_direction(facing, record):
            return
        if record & IS_PISTON:
            state = blocks.piston_head(
                facing, halves(record) < 2 if extending else halves(record) == 2
            )
        self.add_displaced(state, cell, facing, displacement(record))

    @leaf
    def hold(self, entity: Entity) -> None:
        """Puts the probe where an entity's box is."""
        self.probe[0], self.probe[1], self.probe[2] = entity.x0, entity.y0, entity.z0
        self.probe[3], self.probe[4], self.probe[5] = entity.x1, entity.y1, entity.z1

    def slide(self, dx: float, dy: float, dz: float) -> None:
        """Moves the probe up or down first, then along the axis with further to go."""
        self.slide_along(Y, dy)
        if abs(dx) < abs(dz):
            self.slide_along(Z, dz)
            self.slide_along(X, dx)
        else:
            self.slide_along(X, dx)
            self.slide_along(Z, dz)

    def slide_along(self, axis: int, distance: float) -> None:
        boxes, probe = self.boxes, self.probe
        u, v = Y if axis == X else X, Y if axis == Z else Z
        for at in range(0, self.size, ROW):
            if abs(distance) < EPSILON:
                distance = 0.0
                break
            if (
                boxes[at + u] > probe[HIGH + u] - EPSILON
                or boxes[at + HIGH + u] <= probe[u] + EPSILON
            ):
                continue
            if (
                boxes[at + v] > probe[HIGH + v] - EPSILON
                or boxes[at + HIGH + v] <= probe[v] + EPSILON
            ):
                continue
            low, high = boxes[at + axis], boxes[at + HIGH + axis]
            if distance > 0 and high > probe[HIGH + axis]:
                if low <= probe[HIGH + axis] - EPSILON:
                    low = self._next_seam(at, axis, probe[HIGH + axis] - EPSILON, 1.0)
                    boxes = self.boxes
                distance = min(distance, low - probe[HIGH + axis]) if low < high else distance
            elif distance < 0 and low < probe[axis]:
                if high > probe[axis] + EPSILON:
                    high = self._next_seam(at, axis, probe[axis] + EPSILON, -1.0)
                    boxes = self.boxes
                distance = max(distance, high - probe[axis]) if low < high else distance
        self.moved[axis] = distance
        probe[axis] += distance
        probe[HIGH + axis] += distance

    def _next_seam(self, at: int, axis: int, face: float, way: float) -> float:
        """The game cuts a block's shape into a grid, whose planes stop what is already inside."""
        best, end = way * ANYWHERE, self.size
        if self.boxes[at + OWNER] == ANYWHERE:
            return best
        x, y = floor_of(self.boxes[at + OWNER + X]), floor_of(self.boxes[at + OWNER + Y])
        z, corner = floor_of(self.boxes[at + OWNER + Z]), self.boxes[at + OWNER + axis]
        self.begin_anywhere()
        self.size = end
        self.add_block(self.blocks.at(x, y, z), x, y, z)
        for box in range(end, self.size, ROW):
            parts = self._parts(box, axis)
            for seam in range(parts + 1 if parts else 2):
                plane = corner + seam / parts if parts else self.boxes[box + seam * HIGH + axis]
                if way * face < way * plane < way * best:
                    best = plane
        self.size = end
        return best

    def _parts(self, at: int, axis: int) -> int:
        """A box that is all in eighths of its cell cuts it evenly. Any other gives 0."""
        eighths: int = 8
        for edge in range(OWNER):
            share = 8 * (self.boxes[at + edge] - self.boxes[at + OWNER + edge % HIGH])
            if share != floor_of(share) or not 0 <= share <= 8:
                return 0
            if edge % HIGH == axis:
                eighths |= floor_of(share)
        return 8 >> lowest_bit(eighths)

    def next_ledge(self, feet: float, above: float) -> float:
        """The lowest top or bottom of a box that is more than `above` over the feet."""
        best: float = ANYWHERE
        for at in range(0, self.size, ROW):
            for edge in range(at + Y, at + OWNER, HIGH):
                height = single(self.boxes[edge] - feet)
                if above < height < best:
                    best = height
        return best

    def nearest(self, x: float, y: float, z: float) -> int:
        """Where the box starts whose cell is nearest. Ties go up, then south, then east."""
        boxes = self.boxes
        best: int = 0
        least: float = ANYWHERE
        for at in range(0, self.size, ROW):
            dx, dy = boxes[at + OWNER + X] + 0.5 - x, boxes[at + OWNER + Y] + 0.5 - y
            dz = boxes[at + OWNER + Z] + 0.5 - z
            distance = dx * dx + dy * dy + dz * dz
            higher: bool = boxes[at + OWNER + Y] >= boxes[best + OWNER + Y]
            if distance < least or (distance == least and higher):
                best, least = at, distance
        return best
