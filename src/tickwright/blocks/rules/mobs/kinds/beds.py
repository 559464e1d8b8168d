"""Finding a bed, and a place to stand beside it."""

from __future__ import annotations

from typing import Final

from tickwright.blocks.build import Pos
from tickwright.blocks.kernel.directions import CLOCKWISE, STEP_X, STEP_Z
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.properties import Prop
from tickwright.blocks.physics.block_search import BlockSearch, Found
from tickwright.blocks.physics.collision.block_physics import BlockEffect
from tickwright.blocks.physics.maths import cosine, sine
from tickwright.blocks.rules.building.bed import HEAD
from tickwright.blocks.rules.entities.body import Body
from tickwright.engine.native import native

BEDS = "#beds"
# The places tried for getting up, from the bed's head: to one side, and the way that it faces.
ASIDE: Final = (1, 1, 1, 0, -1, -1, -1, -1, 0, 1, 0, 0)
AHEAD: Final = (0, -1, -2, -2, -2, -1, 0, 1, 1, 1, 0, -1)


@native
def is_bed(body: Body, x: int, y: int, z: int) -> bool:
    """Whether the head of one is there."""
    blocks = body.context.blocks
    state = blocks.at(x, y, z)
    return (
        blocks.effect[state] == BlockEffect.BED
        and blocks.level.states.get(state, Prop.PART) == HEAD
    )


@native
def nearest_blocks(body: Body, names: str, reach: int, count: int, taken: set[Pos]) -> list[Found]:
    """So many of these blocks that are not taken, nearest first. A bed counts by its head."""
    context = body.context
    if names not in context.searches:
        context.searches[names] = context.class_for(BlockSearch)(context.level, names)
    search: BlockSearch = context.searches[names]
    search.begin(body.cell_x, body.cell_y, body.cell_z, reach)
    free: list[Found] = []
    while len(free) < count and search.has_more():
        found = search.take_nearest()
        if (names != BEDS or is_bed(body, found[1], found[2], found[3])) and found[1:] not in taken:
            free.append(found)
    return free


@native
def set_occupied(body: Body, x: int, y: int, z: int, is_occupied: bool) -> None:
    level = body.context.level
    if is_bed(body, x, y, z):
        cell = level.claim(x, y, z)
        level.set(cell, level.states.put(level.state(cell), Prop.OCCUPIED, is_occupied), NORMAL)


@native
def stand_beside(body: Body, x: int, y: int, z: int) -> None:
    """It tries first the side that it has its back to."""
    context, half = body.context, body.width / 2
    facing: int = context.level.states.get(context.blocks.at(x, y, z), Prop.FACING)
    side_x, side_z = STEP_X[CLOCKWISE[facing]], STEP_Z[CLOCKWISE[facing]]
    if -sine(body.yaw) * side_x + cosine(body.yaw) * side_z > 0:
        side_x, side_z = -side_x, -side_z
    for at in range(12):
        to_x = x + ASIDE[at] * side_x + AHEAD[at] * STEP_X[facing]
        to_z = z + ASIDE[at] * side_z + AHEAD[at] * STEP_Z[facing]
        floor = context.blocks.top(to_x, y, to_z)
        if floor == 0:
            floor = context.blocks.top(to_x, y - 1, to_z) - 1
        x0, y0, z0 = to_x + 0.5 - half, y + floor, to_z + 0.5 - half
        if 0 <= floor < 1 and context.is_clear(
            x0, y0, z0, x0 + body.width, y0 + body.height, z0 + body.width
        ):
            body.teleport_to(to_x + 0.5, y0, to_z + 0.5)
            return
    body.teleport_to(x + 0.5, y + 1.1, z + 0.5)
