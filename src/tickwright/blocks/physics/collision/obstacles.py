"""What is in an entity's way, among blocks and other entities, and how far it gets past them."""

from __future__ import annotations

from typing import Final, cast

from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.physics.collision.block_cache import (
    BIT_X,
    BIT_Y,
    BIT_Z,
    CELLS,
    ENTRY,
    LOWEST_LAYER,
    OVERHANGS,
    OVERHUNG,
    SOLID,
    UNKNOWN,
    WORDS,
)
from tickwright.blocks.physics.collision.collider import ANYWHERE, X, Y, Z
from tickwright.blocks.physics.collision.positioned_entity import SUPPORT_DEPTH, PositionedEntity
from tickwright.blocks.physics.maths import EPSILON, clamp, floor_of
from tickwright.engine.native import inline, leaf, lowest_bit, native

LONG_MOVE: Final = 4.0  # a longer move gathers boxes along its three legs, not in all between
MAX_MOVE: Final = 4096.0  # along each axis

# Gathering the boxes that overlap `Collider.area`.


@leaf
def obstacle_groups(entity: PositionedEntity) -> int:
    is_vehicle: bool = entity.is_a(EntityGroup.MINECART | EntityGroup.BOAT)
    return EntityGroup.SOLID | EntityGroup.OBSTACLE if is_vehicle else EntityGroup.SOLID


@inline
def _cells_in_way(
    entity: PositionedEntity, x0: float, y0: float, z0: float, x1: float, y1: float, z1: float
) -> int:
    """The cells of its vicinity in which a block may overlap a box, or `UNKNOWN`."""
    shapes = entity.mask(SOLID)
    cells = entity.span(x0, y0, z0, x1, y1, z1)
    if cells == UNKNOWN or not entity.vicinity or entity.context.collider.has_border():
        return UNKNOWN
    return cells & (shapes | entity.context.cache.rows[entity.vicinity * WORDS + OVERHUNG])


@native
def _gather_blocks(entity: PositionedEntity, cells: int) -> None:
    if cells == UNKNOWN:
        entity.context.collider.add_blocks()
        return
    rows, row = entity.context.cache.rows, entity.vicinity * WORDS
    solid = cells & rows[row + SOLID]
    if cells & rows[row + OVERHUNG]:
        # The game looks no further than one cell beyond the area.
        lowest = floor_of(entity.context.collider.area[Y] - EPSILON) - 1
        entries = entity.context.cache.overhangs.items
        for at in range(rows[row + OVERHANGS], rows[row + OVERHANGS + 1], ENTRY):
            if cells & entries[at + 1] and entity.context.level.y(entries[at]) >= lowest:
                _gather_solid(entity, solid & entries[at + 2])
                solid &= ~entries[at + 2]
                entity.context.collider.add_cell(entries[at])
    _gather_solid(entity, solid)


@inline
def _gather_solid(entity: PositionedEntity, cells: int) -> None:
    while cells:
        bit: int = lowest_bit(cells)
        cells &= cells - 1
        cell: int = entity.context.cache.cells[entity.vicinity * CELLS + bit]
        entity.context.blocks.cell = cell
        x, y, z = entity.cell_x + BIT_X[bit], entity.cell_y + BIT_Y[bit], entity.cell_z + BIT_Z[bit]
        entity.context.collider.add_block(entity.context.level.state(cell), x, y, z)


@native
def _gather_entities(entity: PositionedEntity) -> None:
    collider, index = entity.context.collider, entity.context.index
    area, groups = collider.area, obstacle_groups(entity)
    for edge in range(6):
        collider.swept[edge] = area[edge]
    start = index.gather(area[0], area[1], area[2], area[3], area[4], area[5], groups, entity.slot)
    for at in range(start, index.hits.size):
        other = cast(PositionedEntity, index.hit(at))
        if entity.can_collide_with(other):
            collider.add(other.x0, other.y0, other.z0, other.x1, other.y1, other.z1)
    index.release(start)


@inline
def _begin(
    entity: PositionedEntity, x0: float, y0: float, z0: float, x1: float, y1: float, z1: float
) -> None:
    """Gathers the entities in a box."""
    feet = -ANYWHERE if entity.is_a(EntityGroup.FALLING_BLOCK) else entity.y
    entity.context.collider.set_context(feet, entity.fall_distance, entity.walks_on_snow)
    entity.context.collider.begin(x0, y0, z0, x1, y1, z1)
    if entity.context.index.has_any(obstacle_groups(entity)):
        _gather_entities(entity)


@native
def _gather(
    entity: PositionedEntity, x0: float, y0: float, z0: float, x1: float, y1: float, z1: float
) -> None:
    _begin(entity, x0, y0, z0, x1, y1, z1)
    if cells := _cells_in_way(entity, x0, y0, z0, x1, y1, z1):
        _gather_blocks(entity, cells)


# Standing.


@inline
def is_stuck(entity: PositionedEntity) -> bool:
    """Whether it overlaps anything that would stop it."""
    if not entity.context.index.has_any(EntityGroup.SOLID):
        is_clear: bool = not entity.may_be_in_blocks(entity.y0, entity.y1)
        if is_clear and not entity.context.collider.has_border():
            return False
    return not is_free(entity, 0.0, 0.0, 0.0)


@native
def is_free(entity: PositionedEntity, dx: float, dy: float, dz: float) -> bool:
    """Whether it would overlap nothing, if it stood so far from where it does."""
    x0, y0, z0 = entity.x0 + dx + EPSILON, entity.y0 + dy + EPSILON, entity.z0 + dz + EPSILON
    x1, y1, z1 = entity.x1 + dx - EPSILON, entity.y1 + dy - EPSILON, entity.z1 + dz - EPSILON
    _gather(entity, x0, y0, z0, x1, y1, z1)
    return entity.context.collider.size == 0


@native
def has_blocks_under(entity: PositionedEntity, mx: float, mz: float, depth: float) -> bool:
    """Gathers the blocks that were within a depth of its feet before it came so far."""
    x0, z0, x1, z1 = entity.x0 - mx, entity.z0 - mz, entity.x1 - mx, entity.z1 - mz
    entity.context.collider.begin(x0, entity.y0 - depth, z0, x1, entity.y0, z1)
    if cells := _cells_in_way(entity, x0, entity.y0 - depth, z0, x1, entity.y0, z1):
        _gather_blocks(entity, cells)
        entity.context.collider.drop_border()
    return entity.context.collider.size != 0


@inline
def is_supported(entity: PositionedEntity, mx: float, mz: float) -> bool:
    return has_blocks_under(entity, mx, mz, SUPPORT_DEPTH)


# Moving.


@inline
def collide(entity: PositionedEntity, dx: float, dy: float, dz: float) -> None:
    """Leaves how far it can go in `Collider.moved`."""
    moved = entity.context.collider.moved
    moved[X], moved[Y], moved[Z] = dx, dy, dz
    if abs(dx) > LONG_MOVE or abs(dz) > LONG_MOVE or abs(dy) > MAX_MOVE:
        collide_far(entity, dx, dy, dz)
    elif dx != 0 or dy != 0 or dz != 0:
        collide_near(entity, dx, dy, dz)


@native
def collide_near(entity: PositionedEntity, dx: float, dy: float, dz: float) -> None:
    x0, x1 = entity.x0 + dx if dx < 0 else entity.x0, entity.x1 + dx if dx > 0 else entity.x1
    y0, y1 = entity.y0 + dy if dy < 0 else entity.y0, entity.y1 + dy if dy > 0 else entity.y1
    z0, z1 = entity.z0 + dz if dz < 0 else entity.z0, entity.z1 + dz if dz > 0 else entity.z1
    _begin(entity, x0, y0, z0, x1, y1, z1)
    cells = _cells_in_way(entity, x0, y0, z0, x1, y1, z1)
    if not entity.context.collider.size:
        if not cells:
            return
        overhung: int = entity.context.cache.rows[entity.vicinity * WORDS + OVERHUNG]
        if not cells & (overhung | ~LOWEST_LAYER) and entity.is_on_a_cube():  # it glides on a floor
            moved = entity.context.collider.moved
            moved[X], moved[Z] = 0.0 if abs(dx) < EPSILON else dx, 0.0 if abs(dz) < EPSILON else dz
            moved[Y] = 0.0
            return
    _slide(entity, cells, dx, dy, dz)


@native
def _slide(entity: PositionedEntity, cells: int, dx: float, dy: float, dz: float) -> None:
    collider = entity.context.collider
    _gather_blocks(entity, cells)
    if not collider.size:
        return
    collider.hold(entity)
    collider.slide(dx, dy, dz)
    lands: bool = dy < 0 and collider.moved[Y] != dy
    blocked: bool = collider.moved[X] != dx or collider.moved[Z] != dz
    if entity.step_height > 0 and blocked and (lands or entity.on_ground):
        _step_up(entity, dx, dz, collider.moved[Y] if lands else 0.0)


@native
def _step_up(entity: PositionedEntity, dx: float, dz: float, drop: float) -> None:
    """Takes the lowest ledge over which it gets further."""
    collider = entity.context.collider
    mx, my, mz = collider.moved[X], collider.moved[Y], collider.moved[Z]
    _lower_probe(entity, drop)
    _gather_ahead(entity, dx, entity.step_height, dz)
    height = collider.next_ledge(entity.y0 + drop, 0.0)
    while height <= entity.step_height:
        _lower_probe(entity, drop)
        collider.slide(dx, height, dz)
        sx, sz = collider.moved[X], collider.moved[Z]
        if sx * sx + sz * sz > mx * mx + mz * mz:
            collider.moved[Y] += drop
            return
        height = collider.next_ledge(entity.y0 + drop, height)
    collider.moved[X], collider.moved[Y], collider.moved[Z] = mx, my, mz


@native
def _lower_probe(entity: PositionedEntity, drop: float) -> None:
    collider = entity.context.collider
    collider.hold(entity)
    collider.probe[1] += drop
    collider.probe[4] += drop


@native
def _gather_ahead(entity: PositionedEntity, dx: float, dy: float, dz: float) -> None:
    probe = entity.context.collider.probe
    x0, x1 = probe[0] + dx if dx < 0 else probe[0], probe[3] + dx if dx > 0 else probe[3]
    y0, y1 = probe[1] + dy if dy < 0 else probe[1], probe[4] + dy if dy > 0 else probe[4]
    z0, z1 = probe[2] + dz if dz < 0 else probe[2], probe[5] + dz if dz > 0 else probe[5]
    _gather(entity, x0, y0, z0, x1, y1, z1)


@native
def collide_far(entity: PositionedEntity, dx: float, dy: float, dz: float) -> None:
    """It goes up or down first, then along the axis with further to go."""
    dx, dz = clamp(dx, -MAX_MOVE, MAX_MOVE), clamp(dz, -MAX_MOVE, MAX_MOVE)
    entity.context.collider.hold(entity)
    first: int = Z if abs(dx) < abs(dz) else X
    for leg in range(3):
        axis: int = Y if leg == 0 else first if leg == 1 else X + Z - first
        far = dx if axis == X else dz if axis == Z else clamp(dy, -MAX_MOVE, MAX_MOVE)
        _gather_ahead(entity, far * (axis == X), far * (axis == Y), far * (axis == Z))
        entity.context.collider.slide_along(axis, far)
