"""One search for every entity that a minecart could meet in its tick."""

from __future__ import annotations

from typing import Final, cast

from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.vehicles.minecart import Minecart
from tickwright.engine.native import Float64s, native

# What may come of the others, as bits.
BLOCKED: Final = 1  # one may be in the way of its move
PUSHES: Final = 2  # it may then push one, or pick one up
COLLECTS: Final = 4  # a hopper on it may then reach one
ANYTHING: Final = BLOCKED | PUSHES | COLLECTS

# From a cart's position, with a little to spare.
REACH: Final = 0.75
HEIGHT: Final = 0.701
HOPPER_WIDTH: Final = 0.501
HOPPER_BOTTOM: Final = 0.999
HOPPER_TOP: Final = 2.001


@native
def survey(cart: Body, swept: Float64s, x: float, y: float, z: float) -> int:
    """Returns the bits above, for a move that sweeps a box and ends at a position."""
    index = cart.context.index
    groups: int = EntityGroup.OBSTACLE | EntityGroup.SOLID
    top: float = y + HEIGHT
    if cart.is_a(EntityGroup.CONTAINER):
        groups, top = groups | EntityGroup.ITEM, y + HOPPER_TOP
    x0, y0, z0 = min(swept[0], x - REACH), min(swept[1], y), min(swept[2], z - REACH)
    x1, y1, z1 = max(swept[3], x + REACH), max(swept[4], top), max(swept[5], z + REACH)
    start = index.hits.size
    index.list_near(x0, y0, z0, x1, y1, z1, groups & index.present, cart.slot)
    found: int = 0
    for at in range(start, index.hits.size):
        other = cast(Body, index.hit(at))
        if not other.overlaps(x0, y0, z0, x1, y1, z1):
            continue
        if other.is_a(EntityGroup.ITEM):
            found |= COLLECTS
            continue
        if other.overlaps(swept[0], swept[1], swept[2], swept[3], swept[4], swept[5]):
            found |= BLOCKED if cart.can_collide_with(other) else 0
        if other.y0 < y + HEIGHT and other.y1 > y and not found & PUSHES:
            is_cart: bool = other.is_a(EntityGroup.MINECART)
            if not is_cart or cast(Minecart, other).is_in_line(x - other.x, z - other.z):
                found |= PUSHES
        side: float = HOPPER_WIDTH
        if other.overlaps(x - side, y + HOPPER_BOTTOM, z - side, x + side, top, z + side):
            found |= COLLECTS
    index.release(start)
    return found
