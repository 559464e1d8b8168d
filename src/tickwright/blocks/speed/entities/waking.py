"""Wakes the sleeping hoppers and entities that a moving entity could affect."""

from __future__ import annotations

from typing import Final, cast

from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.physics.collision.block_cache import (
    BY_HOPPER,
    ENTRY,
    HOPPERS,
    UNKNOWN,
    WORDS,
)
from tickwright.blocks.physics.collision.block_physics import BlockFlag
from tickwright.blocks.physics.collision.entity_index import NEIGHBOURS
from tickwright.blocks.physics.maths import EPSILON, floor_of
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.speed.entities.sleepers import NO_CELLS, Sleepers
from tickwright.engine.native import inline, native

LONG_STEP: Final = 2.0  # past this, only the two ends of a move matter


@inline
def wake_around(sleepers: Sleepers, body: Body, dx: float, dy: float, dz: float) -> None:
    """It has just come this far, or has changed."""
    if body.is_a(EntityGroup.CONTAINER):
        if body.mask(BY_HOPPER):
            wake_hoppers_for_cart(sleepers, body, dx, dy, dz)
        else:
            sleepers.record(body).covered_cells = NO_CELLS
    elif body.is_a(EntityGroup.ITEM) and body.mask(BY_HOPPER):
        wake_hoppers(body, 0.0, 0.0, 0.0)  # an item that has gone leaves a hopper nothing to do
    if body.is_a(sleepers.waking_groups):
        wake_entities(body, dx, dy, dz)


@native
def wake_entities(body: Body, dx: float, dy: float, dz: float) -> None:
    if abs(dx) + abs(dy) + abs(dz) < LONG_STEP:
        _wake_along(body, 0.0, 0.0, 0.0, dx, dy, dz)
    else:
        _wake_along(body, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
        _wake_along(body, dx, dy, dz, 0.0, 0.0, 0.0)


@native
def _wake_along(
    body: Body, ago_x: float, ago_y: float, ago_z: float, dx: float, dy: float, dz: float
) -> None:
    """For a step that ended so far back."""
    x0, x1 = body.x0 - ago_x - max(dx, 0.0) - 1, body.x1 - ago_x - min(dx, 0.0) + 1
    y0, y1 = body.y0 - ago_y - max(dy, 0.0) - 2, body.y1 - ago_y - min(dy, 0.0) + 1
    z0, z1 = body.z0 - ago_z - max(dz, 0.0) - 1, body.z1 - ago_z - min(dz, 0.0) + 1
    index = body.context.index
    groups = NEIGHBOURS | EntityGroup.ITEM if body.is_a(EntityGroup.SOLID) else NEIGHBOURS
    start = index.gather(x0, y0, z0, x1, y1, z1, groups, 0)
    for at in range(start, index.hits.size):
        if body.is_a(cast(Body, index.hit(at)).affected_by):
            cast(Body, index.hit(at)).wake()
    index.release(start)


@native
def wake_hoppers_for_cart(sleepers: Sleepers, body: Body, dx: float, dy: float, dz: float) -> None:
    """A hopper reaches whole cells, so a cart that moves within the same ones is no news to it."""
    record, covered = sleepers.record(body), _covered_cells(body)
    if covered != record.covered_cells or not 0 < abs(dx) + abs(dy) + abs(dz) < LONG_STEP:
        record.covered_cells = covered
        wake_hoppers(body, dx, dy, dz)


@inline
def _covered_cells(body: Body) -> int:
    """Two boxes a short step apart give the same number only if they overlap the same cells."""
    west: int = body.cell_x - (body.x0 < body.corner_x)
    east: int = body.cell_x + (body.x1 > body.corner_x + 1)
    north: int = body.cell_z - (body.z0 < body.corner_z)
    south: int = body.cell_z + (body.z1 > body.corner_z + 1)
    top: int = body.cell_y + (body.y1 > body.corner_y + 1)
    across: int = west & 15 | (east & 15) << 4 | (north & 15) << 8 | (south & 15) << 12
    return across | (body.cell_y & 15) << 16 | (top & 15) << 20


@native
def wake_hoppers(body: Body, dx: float, dy: float, dz: float) -> None:
    """Those that reach a cell which it has touched in coming so far."""
    near = body.mask(BY_HOPPER)
    cells = body.trail(dx, dy, dz)
    if cells == UNKNOWN or not body.vicinity:
        _wake_hoppers_near_box(body, 0.0, 0.0, 0.0)
        if dx != 0 or dy != 0 or dz != 0:
            _wake_hoppers_near_box(body, dx, dy, dz)
    elif cells & near:
        rows, row = body.context.cache.rows, body.vicinity * WORDS
        entries = body.context.cache.hoppers.items
        reach: int = 1 if body.is_a(EntityGroup.ITEM) else 2
        for at in range(rows[row + HOPPERS], rows[row + HOPPERS + 1], ENTRY):
            if entries[at + reach] & cells:
                _wake_hopper(body.context.level, entries[at])


@native
def _wake_hoppers_near_box(body: Body, ago_x: float, ago_y: float, ago_z: float) -> None:
    """For its box as it stood so far back. Only a cart can be reached from beside or above."""
    blocks = body.context.blocks
    blocks.refresh()
    if not blocks.met & BlockFlag.HOPPER:
        return
    rim: float = EPSILON if body.is_a(EntityGroup.ITEM) else 1 + EPSILON
    x0, x1 = floor_of(body.x0 - ago_x - rim), floor_of(body.x1 - ago_x + rim)
    y0, y1 = floor_of(body.y0 - ago_y - 1 - EPSILON), floor_of(body.y1 - ago_y + rim)
    z0, z1 = floor_of(body.z0 - ago_z - rim), floor_of(body.z1 - ago_z + rim)
    for at in range(blocks.list_cells(x0, y0, z0, x1, y1, z1)):
        if blocks.flags[blocks.level.state(blocks.cells.items[at])] & BlockFlag.HOPPER:
            _wake_hopper(blocks.level, blocks.cells.items[at])


@inline
def _wake_hopper(level: Level, cell: int) -> None:
    hopper = level.block_entities.at(level, cell)
    if hopper is not None:
        hopper.watched_cell_changed(level)
