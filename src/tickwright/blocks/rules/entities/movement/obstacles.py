"""What is in a body's way: other bodies, and blocks, found through its vicinity if it has one."""

from __future__ import annotations

from typing import Final, cast

from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.physics.collision.block_cache import (
    BEYOND,
    CELLS,
    CUBES,
    FROM_OUTSIDE,
    IRREGULAR,
    LOWEST_LAYER,
    OVERHANGS,
    SOLID,
    UNDER,
    UNKNOWN,
)
from tickwright.blocks.physics.collision.collider import ANYWHERE
from tickwright.blocks.physics.maths import EPSILON
from tickwright.blocks.rules.entities.body import Body
from tickwright.engine.native import inline, native

SOLE: Final = 1.0e-6  # how far under its feet a block still holds it up


@inline
def cells_in_way(
    body: Body, x0: float, y0: float, z0: float, x1: float, y1: float, z1: float
) -> int:
    """The cells of its vicinity whose blocks may overlap a box, or `UNKNOWN`.

    With them comes `BEYOND` if one of them may reach out of its cell.
    """
    cells = body.span(x0, y0, z0, x1, y1, z1)
    if cells & body.mask(FROM_OUTSIDE) or not body.vicinity or body.context.collider.has_border():
        return UNKNOWN
    if cells & body.mask(IRREGULAR):
        return cells & body.mask(SOLID) | body.mask(OVERHANGS) | BEYOND
    return cells & body.mask(SOLID)


@inline
def gather_blocks(body: Body, cells: int) -> None:
    if cells == UNKNOWN:
        body.context.collider.add_blocks()
    elif cells:
        first, x, y, z = body.vicinity * CELLS, body.cell_x, body.cell_y, body.cell_z
        body.context.collider.add_cells(body.context.cache.cells, first, cells & ~BEYOND, x, y, z)


@inline
def gather_bodies(
    body: Body, x0: float, y0: float, z0: float, x1: float, y1: float, z1: float
) -> int:
    """Gathers the entities in a box that would stop a body, and returns `cells_in_way`."""
    feet = -ANYWHERE if body.is_a(EntityGroup.FALLING_BLOCK) else body.y
    body.context.collider.set_context(feet, body.fall_distance, body.walks_on_snow)
    body.context.collider.begin(x0, y0, z0, x1, y1, z1)
    groups = (
        EntityGroup.SOLID | EntityGroup.OBSTACLE
        if body.is_a(EntityGroup.MINECART | EntityGroup.BOAT)
        else EntityGroup.SOLID
    )
    if groups & body.context.index.present:
        add_found(body, body.context.index.gather(x0, y0, z0, x1, y1, z1, groups))
    return cells_in_way(body, x0, y0, z0, x1, y1, z1)


@inline
def add_found(body: Body, start: int) -> None:
    index = body.context.index
    for at in range(start, index.hits.size):
        if index.hits.items[at] != body.slot:
            other = cast(Body, index.hit(at))
            if not body.travels_with(other) and (
                other.is_a(EntityGroup.SOLID) or other.is_pushable()
            ):
                body.context.collider.add(
                    other.x0, other.y0, other.z0, other.x1, other.y1, other.z1
                )
    index.release(start)


@inline
def is_stuck(body: Body) -> bool:
    """Whether it overlaps anything that would stop it."""
    if (
        not body.context.index.present & EntityGroup.SOLID
        and not body.context.collider.has_border()
    ):
        cells = body.mask(SOLID) | body.mask(IRREGULAR)
        if body.vicinity and not cells & ~(LOWEST_LAYER | BEYOND):
            return False
        if not cells & body.span(body.x0, body.y0, body.z0, body.x1, body.y1, body.z1):
            return False
    return not is_free(body, 0.0, 0.0, 0.0)


@native
def is_free(body: Body, dx: float, dy: float, dz: float) -> bool:
    """Whether it would overlap nothing, if it stood so far from where it does."""
    x0, y0, z0 = body.x0 + dx + EPSILON, body.y0 + dy + EPSILON, body.z0 + dz + EPSILON
    x1, y1, z1 = body.x1 + dx - EPSILON, body.y1 + dy - EPSILON, body.z1 + dz - EPSILON
    gather_blocks(body, gather_bodies(body, x0, y0, z0, x1, y1, z1))
    return body.context.collider.size == 0


@native
def is_clear_under(body: Body, mx: float, mz: float) -> bool:
    """Whether no block was right under it before it came so far."""
    x0, z0, x1, z1 = body.x0 - mx, body.z0 - mz, body.x1 - mx, body.z1 - mz
    body.context.collider.begin(x0, body.y0 - SOLE, z0, x1, body.y0, z1)
    gather_blocks(body, cells_in_way(body, x0, body.y0 - SOLE, z0, x1, body.y0, z1))
    body.context.collider.drop_border()
    return body.context.collider.size == 0


@inline
def is_on_a_cube(body: Body) -> bool:
    """If so, nothing that holds it up is nearer than the block under its middle."""
    if body.y != body.corner_y or not (body.mask(CUBES) & ~body.mask(IRREGULAR)) >> UNDER & 1:
        return False
    inside: bool = body.x < body.corner_x + (1 - SOLE) and body.z < body.corner_z + (1 - SOLE)
    return inside and not body.context.collider.has_border()
