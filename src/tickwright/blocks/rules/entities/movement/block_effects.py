"""What blocks do to a body that stands on them or passes through them."""

from __future__ import annotations

from typing import Final

from tickwright.blocks.kernel.directions import UP
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.flags import NO_DROPS
from tickwright.blocks.kernel.properties import Fluid, Prop
from tickwright.blocks.physics.collision.block_physics import BlockEffect, BlockFlag
from tickwright.blocks.physics.environment import is_in_rain
from tickwright.blocks.physics.fluid_flow import fluid_height
from tickwright.blocks.physics.maths import EPSILON, FLOAT_EPSILON, ceil_of, floor_of
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import Damage
from tickwright.blocks.rules.entities.movement.move import (
    ON_POS_DEPTH,
    move_by_velocity,
    state_under,
)
from tickwright.blocks.rules.mobs.trampling import trample
from tickwright.engine.native import inline, native, single

LONGEST_SWEEP: Final = 16.0  # past this, the game looks only where it ends up
FAR: Final = 0.9999900000002526**2
FIRE_TICKS: Final = 160
LAVA_TICKS: Final = 300
CAULDRON_SURFACE: Final = 15 / 16  # of a full cauldron
FELT: Final = BlockFlag.REACTS | BlockFlag.HOPPER | BlockFlag.WATER
# What it met on the way. Each takes effect once, when the way has been walked.
FLAMES: Final = 1
SOUL_FLAMES: Final = 2
LAVA: Final = 4
EXTINGUISHED: Final = 8
BERRY_DAMAGE: Final = 16  # these hurt only what moves

WITHER_ROSE_TICKS: Final = 40
BERRY_MIN_MOVE: Final = 0.003000000026077032


@inline
def move_and_touch_blocks(body: Body) -> None:
    x, y, z = body.x, body.y, body.z
    z_first: bool = abs(body.vx) < abs(body.vz)
    move_by_velocity(body)
    touch_blocks_along(body, x, y, z, z_first)


@inline
def touch_blocks_along(body: Body, x: float, y: float, z: float, z_first: bool) -> None:
    """It has just moved from there in three legs, one along each axis."""
    if body.burning > 0 or not body.is_far_from_reactive(body.x - x, body.y - y, body.z - z):
        touch_each_leg(body, x, y, z, z_first)


@native
def touch_each_leg(body: Body, x: float, y: float, z: float, z_first: bool) -> None:
    if not _step_on(body) or _passes_nothing(body, x, y, z):
        return
    start, met = body.context.visited.size, 0
    to_x, to_y, to_z = body.x, body.y, body.z
    if y != to_y or (x == to_x and z == to_z):
        met |= _sweep(body, x, y, z, x, to_y, z, start)
    turn_x, turn_z = x if z_first else to_x, to_z if z_first else z
    if turn_x != x or turn_z != z:
        met |= _sweep(body, x, to_y, z, turn_x, to_y, turn_z, start)
    if turn_x != to_x or turn_z != to_z:
        met |= _sweep(body, turn_x, to_y, turn_z, to_x, to_y, to_z, start)
    _finish(body, met, start, max(abs(to_x - x), abs(to_z - z)))


@native
def touch_blocks_from(body: Body, x: float, y: float, z: float) -> None:
    """It has come from there in a straight line."""
    if not _step_on(body) or _passes_nothing(body, x, y, z):
        return
    start, met = body.context.visited.size, 0
    dx, dy, dz = body.x - x, body.y - y, body.z - z
    # A slanting line is walked in pieces, so that the corners that it cuts stay small.
    slanting: bool = (dx != 0) + (dy != 0) + (dz != 0) > 1
    pieces = ceil_of(8 * min(LONGEST_SWEEP, max(abs(dx), abs(dy), abs(dz)))) if slanting else 1
    dx, dy, dz = dx / pieces, dy / pieces, dz / pieces
    for _ in range(pieces - 1):
        met |= _sweep(body, x, y, z, x + dx, y + dy, z + dz, start)
        x, y, z = x + dx, y + dy, z + dz
    met |= _sweep(body, x, y, z, body.x, body.y, body.z, start)
    _finish(body, met, start, pieces * max(abs(dx), abs(dz)))


@inline
def touch_blocks(body: Body) -> None:
    if body.on_ground or body.burning > 0 or body.is_near_reactive_blocks():
        touch_blocks_from(body, body.x, body.y, body.z)


@native
def hurt_by_lava(body: Body) -> None:
    body.ignite(LAVA_TICKS)
    body.hurt(4.0, Damage.LAVA)


@inline
def _passes_nothing(body: Body, x: float, y: float, z: float) -> bool:
    """Whether it is sure that nothing comes of the cells between there and here."""
    dx, dy, dz = body.x - x, body.y - y, body.z - z
    return body.burning <= 0 and not body.may_have_touched_reactive(dx, dy, dz)


@inline
def _step_on(body: Body) -> bool:
    """Returns whether blocks affect it at all."""
    if body.removed or body.no_physics:
        return False
    if body.on_ground:
        state = state_under(body, ON_POS_DEPTH)
        if body.context.blocks.flags[state] & BlockFlag.REACTS:
            _stand_on(body, body.context.blocks.cell, state)
    return True


@native
def _stand_on(body: Body, cell: int, state: int) -> None:
    level, effect = body.context.level, body.context.blocks.effect[state]
    level.behaviour(state).step_on(level, cell, state, body)
    if effect == BlockEffect.SLIME and abs(body.vy) < 0.1:
        body.scale(0.4 + abs(body.vy) * 0.2, 1.0)
    elif effect == BlockEffect.MAGMA and body.is_a(EntityGroup.LIVING):
        body.hurt(1.0, Damage.HOT_FLOOR)
    elif effect == BlockEffect.EGGS:
        trample(body, cell, effect, False)


@native
def _finish(body: Body, met: int, start: int, sideways: float) -> None:
    body.context.visited.size = start
    if met & BERRY_DAMAGE and sideways >= BERRY_MIN_MOVE:
        body.hurt(1.0, Damage.SWEET_BERRY_BUSH)
    if met & (FLAMES | SOUL_FLAMES):
        body.ignite(FIRE_TICKS)
        body.hurt(2.0 if met & SOUL_FLAMES else 1.0, Damage.IN_FIRE)
    if met & LAVA:
        hurt_by_lava(body)
    if met & EXTINGUISHED or (body.burning > 0 and _is_rained_on(body)):
        body.burning = 0


@native
def _is_rained_on(body: Body) -> bool:
    return is_in_rain(body.context.level, body.context.cell_at(body.x, body.y1, body.z))


@native
def _sweep(
    body: Body, x: float, y: float, z: float, to_x: float, to_y: float, to_z: float, start: int
) -> int:
    """Touches each cell that its box passes, unless it is in `visited` from `start` on."""
    blocks, half, tall = (
        body.context.blocks,
        body.width / 2 - FLOAT_EPSILON,
        body.height - FLOAT_EPSILON,
    )
    length = (to_x - x) * (to_x - x) + (to_y - y) * (to_y - y) + (to_z - z) * (to_z - z)
    if length > LONGEST_SWEEP * LONGEST_SWEEP:
        x, y, z = to_x, to_y, to_z
    x0, x1 = floor_of(min(x, to_x) - half), floor_of(max(x, to_x) + half)
    y0, y1 = floor_of(min(y, to_y) + FLOAT_EPSILON), floor_of(max(y, to_y) + tall)
    z0, z1 = floor_of(min(z, to_z) - half), floor_of(max(z, to_z) + half)
    met: int = 0
    for k in range(z1 - z0 + 1):
        at_z = z1 - k if to_z < z else z0 + k
        for j in range(y1 - y0 + 1):
            at_y = y1 - j if to_y < y else y0 + j
            for i in range(x1 - x0 + 1):
                at_x = x1 - i if to_x < x else x0 + i
                state = blocks.at(at_x, at_y, at_z)
                if (
                    blocks.flags[state] & FELT
                    and not body.removed
                    and _is_new(body, blocks.cell, start)
                ):
                    stays: bool = abs(at_x + 0.5 - to_x) < half + 0.5 and at_y < to_y + tall
                    stays = stays and abs(at_z + 0.5 - to_z) < half + 0.5
                    stays = stays and at_y + 1 > to_y + FLOAT_EPSILON
                    met |= _enter(body, blocks.cell, state, stays or length > FAR)
    return met


@native
def _is_new(body: Body, cell: int, start: int) -> bool:
    visited = body.context.visited
    for at in range(start, visited.size):
        if visited.items[at] == cell:
            return False
    visited.append(cell)
    return True


@native
def _enter(body: Body, cell: int, state: int, fully: bool) -> int:
    level, blocks = body.context.level, body.context.blocks
    met: int = 0
    if level.states.fluid[state] and body.y0 < level.y(cell) + fluid_height(level, cell):
        met = LAVA if level.states.fluid[state] >= Fluid.LAVA else EXTINGUISHED
    effect = blocks.effect[state]
    if effect == BlockEffect.BUBBLES:
        if fully:
            _apply_bubbles(body, cell, state)
    elif effect != BlockEffect.PLAIN:
        met |= _apply_effect(body, cell, state, effect)
    level.behaviour(state).entity_inside(level, cell, state, body)
    return met


@native
def _apply_bubbles(body: Body, cell: int, state: int) -> None:
    level = body.context.level
    above = level.state_beside(cell, UP)
    surface = not level.states.shape[above] and not level.states.fluid[above]
    body.bubble(level.states.is_set(state, Prop.DRAG), surface)


@native
def touch_bubbles(body: Body) -> None:
    """Only the bubble columns that it stands in, and no other blocks."""
    blocks = body.context.blocks
    for z in range(floor_of(body.z0), floor_of(body.z1) + 1):
        for y in range(floor_of(body.y0), floor_of(body.y1) + 1):
            for x in range(floor_of(body.x0), floor_of(body.x1) + 1):
                state = blocks.at(x, y, z)
                if blocks.effect[state] == BlockEffect.BUBBLES:
                    _apply_bubbles(body, blocks.cell, state)


@native
def _apply_effect(body: Body, cell: int, state: int, effect: int) -> int:
    level, living = body.context.level, body.is_a(EntityGroup.LIVING)
    if effect == BlockEffect.FIRE or effect == BlockEffect.SOUL_FIRE:
        return FLAMES if effect == BlockEffect.FIRE else SOUL_FLAMES
    if effect == BlockEffect.LAVA_CAULDRON:
        return LAVA if body.y0 < level.y(cell) + CAULDRON_SURFACE else 0
    if effect == BlockEffect.POWDER_SNOW:
        inside = body.context.state_at(body.x, body.y, body.z)
        if not living or inside == state:
            _make_stuck(body, single(0.9), 1.5)
        body.in_powder_snow = True
        if body.burning > 0 and (not living or level.settings.mob_griefing):
            level.destroy(cell, NO_DROPS)
        return EXTINGUISHED
    if effect == BlockEffect.COBWEB and not (living and body.kind.endswith("spider")):
        _make_stuck(body, 0.25, single(0.05))
    elif effect == BlockEffect.BERRY_BUSH:
        if living and body.kind not in ("minecraft:fox", "minecraft:bee"):
            _make_stuck(body, single(0.8), 0.75)
            return BERRY_DAMAGE if level.states.get(state, Prop.AGE) else 0
    elif effect == BlockEffect.WITHER_ROSE:
        body.add_effect("minecraft:wither", 0, WITHER_ROSE_TICKS)
    elif effect == BlockEffect.CAMPFIRE and living and level.states.is_set(state, Prop.LIT):
        is_soul: bool = level.states.type_of(state).name == "minecraft:soul_campfire"
        body.hurt(2.0 if is_soul else 1.0, Damage.CAMPFIRE)
    elif effect == BlockEffect.HONEY:
        _slide_down(body, cell)
    elif effect == BlockEffect.LILY_PAD and body.is_a(EntityGroup.BOAT):
        level.destroy(cell, 0)
    return 0


@native
def _make_stuck(body: Body, across: float, upward: float) -> None:
    body.stuck_factor, body.stuck_factor_y, body.fall_distance = across, upward, 0.0


@native
def _slide_down(body: Body, cell: int) -> None:
    """The side of a honey block slows a fall. The game allows for a mob's gravity and drag."""
    level, fall = body.context.level, body.vy / single(0.98) + 0.08
    if body.on_ground or body.y > level.y(cell) + 0.9375 - EPSILON or fall >= -0.08:
        return
    away = max(abs(level.x(cell) + 0.5 - body.x), abs(level.z(cell) + 0.5 - body.z))
    if away + EPSILON > 0.4375 + body.width / 2:
        if fall < -0.13:
            body.scale(-0.05 / fall, 1.0)
        body.vy, body.fall_distance = (-0.05 - 0.08) * single(0.98), 0.0
