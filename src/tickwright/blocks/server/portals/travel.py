"""Where an entity comes out of a portal, and how it is turned."""

from __future__ import annotations

from math import floor
from typing import NamedTuple

from tickwright.blocks.build import Nbt, Vec
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.grid import REACH
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.settings import Dimension
from tickwright.blocks.nbt import Double, Float
from tickwright.blocks.physics.maths import turn_velocity
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.server.portals.portal_forcer import (
    END_ARRIVAL,
    create_end_platform,
    create_portal,
    surface,
)
from tickwright.blocks.server.portals.portal_search import (
    PortalRectangle,
    nearest_portal,
    rectangle_around,
)

NETHER_SCALE = 8
END_YAW = 90.0  # west


class Exit(NamedTuple):
    """In the game's coordinates."""

    pos: Vec
    turn: float  # degrees by which the entity and its speed are turned
    ticket: int  # the cell that gets a portal ticket


def destination(level: Level, is_end_portal: bool) -> int:
    """The dimension that a portal leads to."""
    far = Dimension.THE_END if is_end_portal else Dimension.THE_NETHER
    return Dimension.OVERWORLD if level.settings.dimension == far else far


def nether_exit(body: Body, level: Level, cell: int, there: Level) -> Exit:
    """At the nearest portal in reach, which is built if there is none."""
    to_nether = there.settings.dimension == Dimension.THE_NETHER
    scale, edge = 1 / NETHER_SCALE if to_nether else NETHER_SCALE, REACH - 32
    x, z = (max(-edge, min(floor(each * scale), edge)) for each in (body.x, body.z))
    entry = rectangle_around(level, cell)
    found = nearest_portal(there, x, floor(body.y), z, 16 if to_nether else 128)
    found = found or create_portal(there, x, floor(body.y), z, entry.axis == 2)
    way_out = rectangle_around(there, found)
    return Exit(_arrival(body, entry, way_out), 0.0 if entry.axis == way_out.axis else 90.0, found)


def end_exit(body: Body, there: Level) -> Exit:
    """On the End's obsidian platform, or on top of the Overworld's 0,0,0."""
    if there.settings.dimension == Dimension.THE_END:
        create_end_platform(there)
        (x, y, z), yaw = END_ARRIVAL, END_YAW
    else:
        x, _, z = there.origin
        y, yaw = surface(there, x, z), 0.0
    return Exit((x + 0.5, y, z + 0.5), yaw - body.yaw, there.claim(x, y, z))


def turned(nbt: Nbt, degrees: float) -> Nbt:
    if not degrees:
        return nbt
    (vx, vy, vz), (yaw, pitch) = nbt["Motion"], nbt["Rotation"]
    x, z = turn_velocity(vx, vz, degrees)
    return nbt | {
        "Motion": [Double(x), vy, Double(z)],
        "Rotation": [Float((yaw + degrees) % 360), pitch],
    }


def portal_cooldown(body: Body) -> int:
    if body.groups & (EntityGroup.MINECART | EntityGroup.BOAT):
        return 10
    return 2 if body.groups & EntityGroup.PROJECTILE else 300


def _arrival(body: Body, entry: PortalRectangle, way_out: PortalRectangle) -> Vec:
    """It keeps its share of the room that it had to either side, and above."""
    start, half = (body.x, body.y, body.z), body.width / 2
    across = _share(
        start[entry.axis] - entry.corner[entry.axis] - half, entry.width - 2 * half, 0.5
    )
    up = _share(body.y - entry.corner[1], entry.height - body.height, 0.0)
    depth = (
        0.5
        if body.groups & EntityGroup.LIVING
        else start[2 - entry.axis] - entry.corner[2 - entry.axis]
    )
    along = half + (way_out.width - body.width) * across
    x, y, z = way_out.corner
    dx, dz = (depth, along) if way_out.axis else (along, depth)
    return x + dx, y + (way_out.height - body.height) * up, z + dz


def _share(offset: float, room: float, without_room: float) -> float:
    return min(max(offset / room, 0.0), 1.0) if room > 0 else without_room
