"""What water, lava, fire and the void do to every body, at the start of its tick."""

from __future__ import annotations

from math import sqrt
from typing import Final

from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.properties import Fluid, Vibration
from tickwright.blocks.physics.collision.block_cache import (
    ALONG_Z,
    BIT_X,
    BIT_Y,
    BIT_Z,
    FLOW,
    FLOWS,
    UNKNOWN,
    WET,
    WORDS,
)
from tickwright.blocks.physics.fluid_flow import family, fluid_height, in_nether
from tickwright.blocks.physics.maths import FLOAT_EPSILON, ceil_of, floor_of, sign_of
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import Damage
from tickwright.blocks.rules.entities.movement.position import spanned
from tickwright.engine.native import inline, lowest_bit, native

WATER_PUSH: Final = 0.014
NETHER_LAVA_PUSH: Final = 0.007
LAVA_PUSH: Final = 0.0023333333333333335
LEAST_PUSH: Final = 0.0045000000000000005  # on what is all but still
MARGIN: Final = 0.001
SHALLOW: Final = 0.4
VOID_DEPTH: Final = 64  # below the floor


@inline
def base_tick(body: Body) -> None:
    update_in_fluids(body)
    if body.burning > 0 or body.lava > 0:
        tick_fire(body)
    fall_out_of_world(body)
    body.has_ticked = True


@native
def tick_fire(body: Body) -> None:
    if body.burning > 0:
        if body.burning % 20 == 0 and body.lava == 0:
            body.hurt(1.0, Damage.ON_FIRE)
        body.burning = 0 if body.fireproof else max(0, body.burning - 1)
    if body.lava > 0:
        body.fall_distance *= 0.5


@inline
def fall_out_of_world(body: Body) -> bool:
    if body.y < body.context.level.floor - VOID_DEPTH:
        body.despawn()
    return body.removed


@inline
def update_in_fluids(body: Body) -> None:
    """Measures how deep it is in each fluid, and lets their currents push it."""
    if body.mask(WET):
        measure_fluids(body)
    else:
        body.water = body.lava = 0.0


@inline
def update_in_fluids_after_move(body: Body) -> None:
    """A dry mob looks again after its move. From 26.1 lava then pushes it a second time."""
    if body.mask(WET) and _looks_again(body):
        measure_fluids(body)


@native
def _looks_again(body: Body) -> bool:
    if body.context.level.settings.version >= 26_01_00:
        return True
    return _fluids_around(body) >> Fluid.WATER & 1 != 0


@native
def measure_fluids(body: Body) -> None:
    was_dry, wet = body.water == 0, body.mask(WET)
    if wet == UNKNOWN or body.vehicle is not None:
        fluids, body.fluids_version = _fluids_around(body), UNKNOWN
        body.water = _depth(body, Fluid.WATER, WATER_PUSH) if fluids >> Fluid.WATER & 1 else 0.0
        push = NETHER_LAVA_PUSH if in_nether(body.context.level) else LAVA_PUSH
        body.lava = _depth(body, Fluid.LAVA, push) if fluids >> Fluid.LAVA & 1 else 0.0
    else:
        if body.fluids_version != body.context.cache.version:
            body.water, body.lava = _cached_depth(body, wet), 0.0
            body.fluids_version = body.context.cache.version
        _push(body, WATER_PUSH)
    if body.water > 0:
        body.fall_distance = 0.0
        if was_dry and body.has_ticked:
            body.vibrate(Vibration.LANDING)  # a splash


@inline
def _cached_depth(body: Body, wet: int) -> float:
    """`_depth` in water, from what its vicinity remembers."""
    cache, feet = body.context.cache, body.y0 + MARGIN
    rows = spanned(body.x0 + MARGIN, body.x1 - MARGIN, body.corner_x, ALONG_Z)
    rows *= spanned(body.z0 + MARGIN, body.z1 - MARGIN, body.corner_z, 1)
    wet &= rows * body.layers(feet, body.y1 - MARGIN)
    depth: float = 0.0
    dx: float = 0.0
    dy: float = 0.0
    dz: float = 0.0
    while wet:
        bit: int = lowest_bit(wet)
        wet &= wet - 1
        at, y = cache.rows[body.vicinity * WORDS + FLOWS] + FLOW * bit, body.cell_y + BIT_Y[bit]
        if cache.flows[at] == 0:
            cache.measure_flow(at, body.cell_x + BIT_Z[bit], y, body.cell_z + BIT_X[bit])
        surface = y + cache.flows[at]
        if surface >= feet:
            depth = max(depth, surface - body.y0)
            share = depth if depth < SHALLOW else 1.0
            dx += cache.flows[at + 1] * share
            dy += cache.flows[at + 2] * share
            dz += cache.flows[at + 3] * share
    _aim(body, dx, dy, dz)
    return depth


@native
def _fluids_around(body: Body) -> int:
    level, blocks = body.context.level, body.context.blocks
    fluids: int = 0
    for x in range(floor_of(body.x0 + MARGIN), ceil_of(body.x1 - MARGIN)):
        for y in range(floor_of(body.y0 + MARGIN), ceil_of(body.y1 - MARGIN)):
            for z in range(floor_of(body.z0 + MARGIN), ceil_of(body.z1 - MARGIN)):
                fluids |= 1 << family(level.states, level.state(blocks.find(x, y, z)))
    return fluids


@native
def _depth(body: Body, fluid: int, push: float) -> float:
    level, current, feet = body.context.level, body.context.current, body.y0 + MARGIN
    if body.vehicle is not None and body.vehicle.is_a(EntityGroup.BOAT):
        feet = max(feet, body.vehicle.y1)
    depth: float = 0.0
    dx: float = 0.0
    dy: float = 0.0
    dz: float = 0.0
    for x in range(floor_of(body.x0 + MARGIN), ceil_of(body.x1 - MARGIN)):
        for y in range(floor_of(feet), ceil_of(body.y1 - MARGIN)):
            for z in range(floor_of(body.z0 + MARGIN), ceil_of(body.z1 - MARGIN)):
                cell = body.context.blocks.find(x, y, z)
                if family(level.states, level.state(cell)) != fluid:
                    continue
                surface = y + fluid_height(level, cell)
                if surface >= feet:
                    depth = max(depth, surface - body.y0)
                    current.measure(level, cell)
                    share = depth if depth < SHALLOW else 1.0
                    dx += current.x * share
                    dy += current.y * share
                    dz += current.z * share
    _aim(body, dx, dy, dz)
    _push(body, push)
    return depth


@inline
def _aim(body: Body, dx: float, dy: float, dz: float) -> None:
    body.flow_x = body.flow_y = body.flow_z = 0.0
    if dx * dx + dy * dy + dz * dz >= FLOAT_EPSILON and not body.ignores_currents:
        if dy == 0 and (dx == 0 or dz == 0):  # along an axis, which is exact with no root
            body.flow_x, body.flow_z = sign_of(dx), sign_of(dz)
            return
        length = sqrt(dx * dx + dy * dy + dz * dz)
        body.flow_x, body.flow_y, body.flow_z = dx / length, dy / length, dz / length


@inline
def _push(body: Body, push: float) -> None:
    if abs(body.vx) < 0.003 and abs(body.vz) < 0.003:
        push = max(push, LEAST_PUSH)
    body.vx += body.flow_x * push
    body.vy += body.flow_y * push
    body.vz += body.flow_z * push
