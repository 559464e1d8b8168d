"""A lead does nothing while it is slack, and snaps when its holder is far away or gone."""

from __future__ import annotations

from math import sqrt
from typing import Final, cast

from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.items import stack_of
from tickwright.blocks.physics.collision.context import EntityContext
from tickwright.blocks.physics.inventory.nbt_fields import numbers, without
from tickwright.blocks.rules.entities.body import Body
from tickwright.engine.native import native

ELASTIC_DISTANCE: Final = 6.0  # less the widths of its two ends
SNAP_DISTANCE: Final = 12.0
KNOT = "minecraft:leash_knot"
KNOT_WIDTH: Final = 0.375
KNOT_FOOT: Final = 0.375  # above the bottom of its fence


@native
def tick_lead(body: Body, holder: Body | None) -> None:
    """`leash` is the position of a fence, or holds the `UUID` of an entity, the `holder`."""
    body.wake()  # its holder or its knot may move at any time
    fence = numbers(body.rest, "leash")
    if len(fence) == 3:
        x, y, z = fence
        _hold(body, x + 0.5, y + KNOT_FOOT + 0.25, z + 0.5, KNOT_WIDTH)
        if body.is_leashed and _knot_at(body.context, x, y, z) is None:  # the game saves no knots
            level = body.context.level
            level.entities.spawn(level, "leash_knot", x + 0.5, y + KNOT_FOOT, z + 0.5)
    elif holder is None:
        drop_lead(body)
    else:
        _hold(body, holder.x, holder.y + holder.height / 2, holder.z, holder.width)


@native
def _hold(body: Body, x: float, y: float, z: float, width: float) -> None:
    dx, dy, dz = x - body.x, y - body.y - body.height / 2, z - body.z
    length = sqrt(dx * dx + dy * dy + dz * dz)
    if length > SNAP_DISTANCE:
        drop_lead(body)
    elif length > ELASTIC_DISTANCE - width - body.width:
        body.refuse("be pulled by its lead")


@native
def _knot_at(context: EntityContext, x: int, y: int, z: int) -> Body | None:
    knot: Body | None = None
    start = context.index.search(
        x + 0.4, y + 0.4, z + 0.4, x + 0.6, y + 0.6, z + 0.6, EntityGroup.HANGING
    )
    for at in range(start, context.index.hits.size):
        if context.index.hit(at).kind == KNOT:
            knot = cast(Body, context.index.hit(at))
    context.index.release(start)
    return knot


@native
def _tied_to(knot: Body) -> list[Body]:
    index, fence = knot.context.index, [knot.cell_x, knot.cell_y, knot.cell_z]
    tied: list[Body] = []
    start = index.around(knot, SNAP_DISTANCE, SNAP_DISTANCE, EntityGroup.LIVING | EntityGroup.BOAT)
    for at in range(start, index.hits.size):
        body = cast(Body, index.hit(at))
        if body.is_leashed and list(numbers(body.rest, "leash")) == fence:
            tied.append(body)
    index.release(start)
    return tied


@native
def untie(knot: Body) -> None:
    """The knot has gone. Each lead is left with no holder, and drops in its entity's next tick."""
    for each in _tied_to(knot):
        body = cast(Body, each)
        body.wake()
        body.rest = body.rest | {"leash": {}}


@native
def drop_lead(body: Body) -> None:
    """If it has one. A knot goes with the last lead on it."""
    if not body.is_leashed:
        return
    level, fence = body.context.level, numbers(body.rest, "leash")
    body.wake()
    body.rest, body.is_leashed = dict(without(body.rest, ("leash",))), False
    if level.settings.entity_drops:
        body.leave_stack(stack_of(level.items.kind("lead"), 1), body.x, body.y, body.z)
    if len(fence) == 3:
        knot: Body | None = _knot_at(body.context, fence[0], fence[1], fence[2])
        if knot is not None and not _tied_to(knot):
            knot.discard()
