"""The commonest move of a minecart: along level, straight rails, with nothing in the way.

It gives exactly what `Minecart.travel` would, and declines whenever there is any doubt.
"""

from __future__ import annotations

from typing import Final

from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.physics.collision.block_cache import (
    ALONG_Y,
    ALONG_Z,
    CELLS,
    CUBES,
    HERE,
    OVERHUNG,
    REACTIVE,
    SOLID,
    WET,
    WORDS,
)
from tickwright.blocks.physics.collision.block_physics import BlockEffect
from tickwright.blocks.physics.maths import clamp
from tickwright.blocks.rules.entities.body import Body, StandingOn
from tickwright.blocks.rules.entities.movement.move import walk
from tickwright.blocks.rules.entities.vehicles.minecart import Minecart
from tickwright.blocks.rules.entities.vehicles.rail_path import (
    EAST_WEST,
    FASTEST,
    FIRST_Y,
    RAIL_TOP,
    SECOND_Y,
)
from tickwright.blocks.speed.entities.surroundings import BLOCKED, survey
from tickwright.engine.native import leaf, native

HALF_WIDTH: Final = 0.491  # with a little to spare
SLOWEST: Final = 1.0e-150  # the square of a lower speed loses bits


@leaf
def state_at_bit(cart: Body, bit: int) -> int:
    return cart.context.level.state(cart.context.cache.cells[cart.vicinity * CELLS + bit])


@leaf
def is_level_rail(cart: Body, bit: int) -> bool:
    """And a cart in that cell of its vicinity would not follow another, under it."""
    state = state_at_bit(cart, bit)
    if not cart.context.level.states.is_a(state, Role.RAIL):
        return False
    shape = cart.context.level.states.get(state, Prop.SHAPE)
    if FIRST_Y[shape] != SECOND_Y[shape]:
        return False
    if cart.context.cache.rows[cart.vicinity * WORDS + CUBES] >> bit - ALONG_Y & 1:
        return True
    return not cart.context.level.states.is_a(state_at_bit(cart, bit - ALONG_Y), Role.RAIL)


@native
def roll_straight(cart: Minecart) -> int:
    """Returns what `survey` does. With `BLOCKED`, it has changed nothing."""
    if (
        cart.mask(WET)
        or cart.riders
        or cart.water != 0
        or cart.stuck_factor != 0
        or cart.y != cart.corner_y + RAIL_TOP
    ):
        return BLOCKED
    if not is_level_rail(cart, HERE) or cart.no_physics or cart.context.collider.has_border():
        return BLOCKED
    rail = state_at_bit(cart, HERE)
    shape = cart.context.level.states.get(rail, Prop.SHAPE)
    effect: int = cart.context.blocks.effect[rail]
    if shape > EAST_WEST or (effect != BlockEffect.PLAIN and effect != BlockEffect.POWERED_RAIL):
        return BLOCKED
    if effect == BlockEffect.POWERED_RAIL and not cart.context.level.states.is_set(
        rail, Prop.POWERED
    ):
        return BLOCKED
    if shape == EAST_WEST:
        start, corner, speed = cart.x, cart.corner_x, cart.vx
        in_line: bool = cart.vz == 0 and cart.z == cart.corner_z + 0.5
    else:
        start, corner, speed = cart.z, cart.corner_z, cart.vz
        in_line = cart.vx == 0 and cart.x == cart.corner_x + 0.5
    if not (in_line and abs(speed) > SLOWEST and corner + (start - corner) == start):
        return BLOCKED
    top_speed = cart.top_speed()
    step, stride = clamp(speed, -top_speed, top_speed), 1 if shape == EAST_WEST else ALONG_Z
    row = cart.vicinity * WORDS
    hazards = cart.context.cache.rows[row + SOLID] | cart.context.cache.rows[row + OVERHUNG]
    hazards = (hazards | cart.context.cache.rows[row + REACTIVE]) >> HERE - stride
    end = start + step
    if hazards >> stride & 1 or (hazards & 1 and min(start, end) < corner + 0.5):
        return BLOCKED
    if hazards >> 2 * stride & 1 and max(start, end) > corner + 0.5:
        return BLOCKED
    if end < corner or end >= corner + 1:
        if not is_level_rail(cart, HERE - stride if end < corner else HERE + stride):
            return BLOCKED
    x, y, z, from_x, from_z = cart.cell_x, cart.cell_y, cart.cell_z, cart.x, cart.z
    to_x, to_z = end if shape == EAST_WEST else from_x, from_z if shape == EAST_WEST else end
    swept = cart.context.collider.swept
    swept[0], swept[3] = min(from_x, to_x) - HALF_WIDTH, max(from_x, to_x) + HALF_WIDTH
    swept[1], swept[4] = cart.corner_y, cart.y1
    swept[2], swept[5] = min(from_z, to_z) - HALF_WIDTH, max(from_z, to_z) + HALF_WIDTH
    nearby = survey(cart, swept, to_x, cart.y, to_z)
    if nearby & BLOCKED:
        return BLOCKED
    cart.support, cart.on_ground, cart.horizontal_collision = StandingOn.UNKNOWN, False, False
    cart.fall_distance = 0.0
    if shape == EAST_WEST:
        cart.vx = clamp(speed, -FASTEST, FASTEST)
    else:
        cart.vz = clamp(speed, -FASTEST, FASTEST)
    cart.go_to(to_x, cart.corner_y, to_z)
    walk(cart, abs(step))
    cart.y += RAIL_TOP
    cart.fit_box()
    cart.slow_down()
    cart.leave_rail(rail, x, y, z)
    cart.face_along(from_x - cart.x, from_z - cart.z)
    return nearby
