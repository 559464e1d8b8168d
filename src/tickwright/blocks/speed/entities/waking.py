"""Wakes the sleeping hoppers and entities that a moving entity could affect."""

from __future__ import annotations

from typing import Final, cast

from tickwright.blocks.kernel.directions import DOWN, UP, opposite
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.physics.collision.block_cache import BEYOND, BY_HOPPER, CELLS
from tickwright.blocks.physics.collision.entity_index import NEIGHBOURS
from tickwright.blocks.physics.maths import EPSILON, ceil_of, floor_of
from tickwright.blocks.rules.entities.body import Body
from tickwright.engine.native import inline, lowest_bit, native

LONG_STEP: Final = 2.0  # past this, only the two ends of a move matter


@native
def wake_around(body: Body, dx: float, dy: float, dz: float) -> None:
    """It has just come this far, or has changed."""
    if body.is_a(EntityGroup.ITEM | EntityGroup.CONTAINER) and body.mask(BY_HOPPER) != BEYOND:
        _wake_hoppers(body, dx, dy, dz)
    else:
        body.covered_cells = -1
    if not body.is_a(body.context.waking_groups) or body.is_alone:
        return
    if abs(dx) + abs(dy) + abs(dz) < LONG_STEP:
        _wake_entities(body, 0.0, 0.0, 0.0, dx, dy, dz)
    else:
        _wake_entities(body, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
        _wake_entities(body, dx, dy, dz, 0.0, 0.0, 0.0)


@native
def _wake_entities(
    body: Body, ago_x: float, ago_y: float, ago_z: float, dx: float, dy: float, dz: float
) -> None:
    """For a step that ended so far back."""
    x0, x1 = body.x0 - ago_x - max(dx, 0.0) - 1, body.x1 - ago_x - min(dx, 0.0) + 1
    y0, y1 = body.y0 - ago_y - max(dy, 0.0) - 2, body.y1 - ago_y - min(dy, 0.0) + 1
    z0, z1 = body.z0 - ago_z - max(dz, 0.0) - 1, body.z1 - ago_z - min(dz, 0.0) + 1
    index = body.context.index
    groups = NEIGHBOURS | EntityGroup.ITEM if body.is_a(EntityGroup.SOLID) else NEIGHBOURS
    start = index.gather(x0, y0, z0, x1, y1, z1, groups)
    for at in range(start, index.hits.size):
        if body.is_a(cast(Body, index.hit(at)).woken_by):
            cast(Body, index.hit(at)).wake()
    index.release(start)


@native
def _wake_hoppers(body: Body, dx: float, dy: float, dz: float) -> None:
    """A hopper reaches whole cells, so a cart that moves within the same ones is no news to it."""
    context = body.context
    if body.is_a(EntityGroup.CONTAINER):
        covered = _covered_cells(body)
        if covered == body.covered_cells and 0 < abs(dx) + abs(dy) + abs(dz) < LONG_STEP:
            return
        body.covered_cells = covered
    else:
        dx = dy = dz = 0.0  # an item that has gone leaves a hopper nothing to do
    bits = body.mask(BY_HOPPER) & body.trail(dx, dy, dz)
    if body.vicinity and not bits & BEYOND:
        while bits:
            _wake_reaching(body, context.cache.cells[body.vicinity * CELLS + lowest_bit(bits)])
            bits &= bits - 1
        return
    context.blocks.refresh()
    if context.blocks.has_hoppers:
        _wake_reaching_box(body, 0.0, 0.0, 0.0)
        if dx != 0 or dy != 0 or dz != 0:
            _wake_reaching_box(body, dx, dy, dz)


@inline
def _covered_cells(body: Body) -> int:
    """Two boxes a short step apart give the same number only if they overlap the same cells."""
    low: int = (
        floor_of(body.x0) & 15 | (floor_of(body.y0) & 15) << 4 | (floor_of(body.z0) & 15) << 8
    )
    high: int = ceil_of(body.x1) & 15 | (ceil_of(body.y1) & 15) << 4 | (ceil_of(body.z1) & 15) << 8
    return low | high << 12


@native
def _wake_reaching_box(body: Body, ago_x: float, ago_y: float, ago_z: float) -> None:
    """For its box as it stood so far back."""
    blocks, rim = body.context.blocks, EPSILON
    for y in range(floor_of(body.y0 - ago_y - rim), floor_of(body.y1 - ago_y + rim) + 1):
        for z in range(floor_of(body.z0 - ago_z - rim), floor_of(body.z1 - ago_z + rim) + 1):
            for x in range(floor_of(body.x0 - ago_x - rim), floor_of(body.x1 - ago_x + rim) + 1):
                _wake_reaching(body, blocks.find(x, y, z))


@inline
def _wake_reaching(body: Body, cell: int) -> None:
    """The hopper under a cell; and for an item the one in it, and for a cart those that face it."""
    level = body.context.level
    _wake_hopper(level, level.beside(cell, DOWN))
    if body.is_a(EntityGroup.ITEM):
        _wake_hopper(level, cell)
        return
    for side in range(UP, 6):
        state = level.state_beside(cell, side)
        if level.states.is_a(state, Role.HOPPER):
            if level.states.get(state, Prop.FACING) == opposite(side):
                _wake_hopper(level, level.beside(cell, side))


@inline
def _wake_hopper(level: Level, cell: int) -> None:
    if level.states.is_a(level.state(cell), Role.HOPPER):
        hopper = level.block_entities.at(level, cell)
        if hopper is not None:
            hopper.watched_cell_changed(level)
