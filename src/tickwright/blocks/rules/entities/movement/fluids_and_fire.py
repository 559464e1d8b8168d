"""What water, lava, fire and the void do to every body, at the start of its tick."""

from __future__ import annotations

from typing import Final

from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.properties import Fluid, Vibration
from tickwright.blocks.physics.collision.block_physics import BlockFlag
from tickwright.blocks.physics.collision.collider import ANYWHERE
from tickwright.blocks.physics.collision.immersion import depth_in, touches_water
from tickwright.blocks.physics.fluid_flow import in_nether
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import Damage
from tickwright.engine.native import inline, native

WATER_PUSH: Final = 0.014
NETHER_LAVA_PUSH: Final = 0.007
LAVA_PUSH: Final = 0.0023333333333333335
LEAST_PUSH: Final = 0.0045000000000000005  # on what is all but still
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
    if fluids := body.fluids_near():
        measure_fluids(body, fluids)
    else:
        body.water = body.lava = 0.0


@inline
def update_in_fluids_after_move(body: Body) -> None:
    """A dry mob looks again after its move. From 26.1 lava then pushes it a second time."""
    is_recent: bool = body.context.level.settings.version >= 26_01_00
    if is_recent or (body.fluids_near() and touches_water(body)):
        update_in_fluids(body)


@native
def measure_fluids(body: Body, fluids: int) -> None:
    was_dry: bool = body.water == 0
    body.water = _immerse(body, Fluid.WATER, WATER_PUSH) if fluids & BlockFlag.WATER else 0.0
    body.lava = 0.0
    if fluids & BlockFlag.LAVA:
        push = NETHER_LAVA_PUSH if in_nether(body.context.level) else LAVA_PUSH
        body.lava = _immerse(body, Fluid.LAVA, push)
    if body.water > 0:
        body.fall_distance = 0.0
        if was_dry and body.has_ticked:
            body.vibrate(Vibration.LANDING)  # a splash


@inline
def _immerse(body: Body, fluid: int, push: float) -> float:
    """Lets the current push it, and returns its depth. What is in a boat stays dry."""
    dry_below: float = -ANYWHERE
    if body.vehicle is not None and body.vehicle.is_a(EntityGroup.BOAT):
        dry_below = body.vehicle.y1
    depth = depth_in(body, fluid, dry_below)
    if not body.ignores_currents:
        if abs(body.vx) < 0.003 and abs(body.vz) < 0.003:
            push = max(push, LEAST_PUSH)
        body.vx += body.flow_x * push
        body.vy += body.flow_y * push
        body.vz += body.flow_z * push
    return depth
