"""Moving a body: it slides along what is in the way, steps up, lands and bounces."""

from __future__ import annotations

from math import isfinite, sqrt
from typing import Final

from tickwright.blocks.kernel.directions import EAST, NORTH, SOUTH, STEP_X, STEP_Y, STEP_Z, UP, WEST
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.properties import Prop, Role, Vibration
from tickwright.blocks.kernel.states import States
from tickwright.blocks.physics.collision.block_physics import BlockEffect
from tickwright.blocks.physics.collision.collider import OWNER, X, Y, Z
from tickwright.blocks.physics.collision.obstacles import MAX_MOVE, collide, is_supported
from tickwright.blocks.physics.fluid_flow import fluid_height
from tickwright.blocks.physics.maths import (
    EPSILON,
    FLOAT_EPSILON,
    ceil_of,
    floor_of,
    length_of,
)
from tickwright.blocks.registry.traits import Trait
from tickwright.blocks.rules.entities.body import Body, StandingOn
from tickwright.blocks.rules.entities.damage import Damage
from tickwright.blocks.rules.entities.movement.fluids_and_fire import update_in_fluids_after_move
from tickwright.blocks.rules.mobs.trampling import trample
from tickwright.engine.native import inline, leaf, native, single

ON_POS_DEPTH: Final = 0.20000000298023224
BED_BOUNCE: Final = 0.75
WAYS_OUT: Final = (NORTH, SOUTH, WEST, EAST, UP)
FALL_LOOKAHEAD: Final = 8.0
HURT_BY_FALLS: Final = EntityGroup.LIVING | EntityGroup.MINECART | EntityGroup.FALLING_BLOCK
WALKERS: Final = EntityGroup.LIVING | EntityGroup.MINECART | EntityGroup.BOAT


@inline
def move_by_velocity(body: Body) -> None:
    move(body, body.vx, body.vy, body.vz)


@native
def move(body: Body, dx: float, dy: float, dz: float) -> None:
    if body.no_physics:
        body.place(body.x + dx, body.y + dy, body.z + dz)
        body.horizontal_collision = False
        return
    if body.stuck_factor != 0:
        dx, dy, dz = dx * body.stuck_factor, dy * body.stuck_factor_y, dz * body.stuck_factor
        clear_stuck(body)
    if abs(dx) > MAX_MOVE or abs(dy) > MAX_MOVE or abs(dz) > MAX_MOVE:
        body.refuse("move more than 4,096 blocks in one tick")
    collide(body, dx, dy, dz)
    moved = body.context.collider.moved
    mx, my, mz = moved[X], moved[Y], moved[Z]
    covered = mx * mx + my * my + mz * mz
    if covered >= 1 and body.fall_distance > 0 and body.is_a(HURT_BY_FALLS):
        _break_fall_on_the_way(body, mx, my, mz)
    if covered > EPSILON or dx * dx + dy * dy + dz * dz - covered < EPSILON:
        body.go_to(body.x + mx, body.y + my, body.z + mz)
    hit_x, hit_z = not abs(mx - dx) < FLOAT_EPSILON, not abs(mz - dz) < FLOAT_EPSILON
    body.horizontal_collision = hit_x or hit_z
    body.on_ground = dy != my and dy < 0
    if not body.on_ground:
        body.support = StandingOn.UNKNOWN
    elif body.is_on_a_cube():
        body.support, body.floor_y = StandingOn.BLOCK, body.cell_y - 1
        body.floor_x, body.floor_z = body.cell_x, body.cell_z
    else:
        _find_support(body, mx, mz)
    if body.is_a(EntityGroup.LIVING) and body.water == 0:
        update_in_fluids_after_move(body)  # a puddle, before the floor under it
    if my < 0 and body.water == 0:
        body.fall_distance -= single(my)
    if body.on_ground and not body.fall_distance <= 0:
        _land(body)
    if not body.removed:
        body.vx = 0.0 if hit_x else body.vx
        body.vz = 0.0 if hit_z else body.vz
        if dy != my:
            _bounce(body, my)
        if body.is_a(WALKERS) and body.vehicle is None and isfinite(covered):
            if my != 0 and body.is_a(EntityGroup.LIVING) and _is_on_something_to_climb(body):
                _climb(body, sqrt(covered))
            else:
                walk(body, length_of(mx, mz))
        body.scale(speed_factor(body), 1.0)
        body.after_move()


@native
def _break_fall_on_the_way(body: Body, dx: float, dy: float, dz: float) -> None:
    """Water, a cobweb, a berry bush or anything to climb ends a fall that flies through it."""
    blocks, length = body.context.blocks, sqrt(dx * dx + dy * dy + dz * dz)
    looked = min(length, FALL_LOOKAHEAD)
    points = ceil_of(2 * looked)
    for point in range(points + 1):
        share = looked / length * point / points
        y = body.y + dy * share
        state = body.context.state_at(body.x + dx * share, y, body.z + dz * share)
        effect = blocks.effect[state]
        is_wet: bool = blocks.is_water(state) and y - floor_of(y) <= fluid_height(
            blocks.level, blocks.cell
        )
        is_soft: bool = effect == BlockEffect.COBWEB or effect == BlockEffect.BERRY_BUSH
        if is_wet or is_soft or _is_climbable(effect):
            body.fall_distance = 0.0


@leaf
def _is_climbable(effect: int) -> bool:
    return effect == BlockEffect.LADDER or effect == BlockEffect.SCAFFOLDING


@inline
def _is_on_something_to_climb(body: Body) -> bool:
    state = state_under(body, FLOAT_EPSILON)
    effect = body.context.blocks.effect[state]
    return _is_climbable(effect) or effect == BlockEffect.POWDER_SNOW


@native
def _climb(body: Body, distance: float) -> None:
    """There, going up or down makes steps too."""
    body.walked += share_of_step(distance)
    if body.walked > 1:
        take_step(body)


@native
def clear_stuck(body: Body) -> None:
    """The cobweb or the like that held it has taken all its speed."""
    body.stuck_factor = body.stuck_factor_y = body.vx = body.vy = body.vz = 0.0


@native
def move_towards_closest_space(body: Body) -> None:
    """Inside a block, it heads for the nearest side of its cell that is not against a full one."""
    context, middle = body.context, (body.y0 + body.y1) / 2
    x, y, z = floor_of(body.x), floor_of(middle), floor_of(body.z)
    way: int = UP
    least: float = 2.0
    for side in WAYS_OUT:
        along = body.x - x if STEP_X[side] else body.z - z if STEP_Z[side] else middle - y
        distance = 1.0 - along if side & 1 else along
        state = context.blocks.at(x + STEP_X[side], y + STEP_Y[side], z + STEP_Z[side])
        if distance < least and not context.level.states.is_a(state, Trait.FULL_CUBE):
            way, least = side, distance
    speed = single(context.level.random.uniform() * 0.2 + 0.1)
    body.vx = speed * STEP_X[way] if STEP_X[way] else body.vx * 0.75
    body.vy = speed if STEP_Y[way] else body.vy * 0.75
    body.vz = speed * STEP_Z[way] if STEP_Z[way] else body.vz * 0.75


@inline
def state_under(body: Body, depth: float) -> int:
    """The block so far under its feet, in the column that holds it up. Sets `BlockPhysics.cell`."""
    if body.support != StandingOn.BLOCK:
        if body.y - depth >= body.corner_y - 1:
            return body.block(-1 if body.y - depth < body.corner_y else 0)
    elif body.y == body.corner_y and body.floor_y == body.cell_y - 1:
        if body.floor_x == body.cell_x and body.floor_z == body.cell_z:
            return body.block(-1)
    return state_under_edge(body, depth)


@native
def state_under_edge(body: Body, depth: float) -> int:
    blocks, y = body.context.blocks, floor_of(body.y - depth)
    if body.support != StandingOn.BLOCK:
        return blocks.at(floor_of(body.x), y, floor_of(body.z))
    effect = blocks.effect_at(body.floor_x, body.floor_y, body.floor_z)
    tall: bool = effect == BlockEffect.WALL or (effect == BlockEffect.FENCE and depth <= 0.5)
    return blocks.at(body.floor_x, body.floor_y if tall else y, body.floor_z)


@inline
def effect_under(body: Body) -> int:
    state = state_under(body, ON_POS_DEPTH)
    return body.context.blocks.effect[state]


@inline
def friction_under(body: Body) -> float:
    if not body.on_ground:
        return 1.0
    state = state_under(body, body.friction_depth)
    return body.context.blocks.friction[state]


@native
def _find_support(body: Body, mx: float, mz: float) -> None:
    """The block that holds it up is the nearest under it, or else the one that it just left."""
    collider = body.context.collider
    clear: bool = not is_supported(body, 0.0, 0.0)
    if clear and body.support != StandingOn.ENTITY and isfinite(mx + mz):
        clear = not is_supported(body, mx, mz)
    body.support = StandingOn.ENTITY if clear else StandingOn.BLOCK
    if not clear:
        at = collider.nearest(body.x, body.y, body.z) + OWNER
        body.floor_x, body.floor_y = floor_of(collider.boxes[at]), floor_of(collider.boxes[at + Y])
        body.floor_z = floor_of(collider.boxes[at + Z])


@native
def _land(body: Body) -> None:
    state = state_under(body, ON_POS_DEPTH)
    states, effect = body.context.level.states, body.context.blocks.effect[state]
    distance = body.fall_distance
    if effect == BlockEffect.FARMLAND or effect == BlockEffect.EGGS:
        trample(body, body.context.blocks.cell, effect, True)
    if effect == BlockEffect.DRIPSTONE and _is_stalagmite_tip(states, state):
        body.on_land(distance + 2.5, 2.0, Damage.STALAGMITE)
    elif effect == BlockEffect.BED:
        body.on_land(distance * 0.5, 1.0, Damage.FALL)
    elif effect == BlockEffect.HAY or effect == BlockEffect.HONEY:
        body.on_land(distance, single(0.2), Damage.FALL)
    elif effect != BlockEffect.POWDER_SNOW:
        body.on_land(distance, 0.0 if effect == BlockEffect.SLIME else 1.0, Damage.FALL)
    body.vibrate_on(Vibration.LANDING, state)
    body.fall_distance = 0.0


@native
def _is_stalagmite_tip(states: States, state: int) -> bool:
    if states.get(state, Prop.VERTICAL_DIRECTION) != UP:
        return False
    return "pointed_dripstone[thickness=tip," in states.name(state)


@inline
def _bounce(body: Body, dy: float) -> None:
    """It met a floor or a ceiling after going `dy`."""
    effect = (
        effect_under(body)
        if body.on_ground and -body.vy >= body.current_gravity()
        else BlockEffect.PLAIN
    )
    if body.vy == 0 or (effect != BlockEffect.SLIME and effect != BlockEffect.BED):
        body.vy = 0.0
        return
    spring = 1.0 if effect == BlockEffect.SLIME else BED_BOUNCE
    if not body.is_a(EntityGroup.LIVING):
        spring = single(spring * single(0.8))
    share = dy / body.vy
    body.vy = (
        (share * body.current_gravity() - body.vy) * (1.0 + share * (body.air_drag - 1.0)) * spring
    )


@leaf
def share_of_step(distance: float) -> float:
    """A step, or a stroke in water, is heard for every block and two thirds."""
    return single(distance * single(0.6))


@inline
def walk(body: Body, distance: float) -> None:
    body.walked += share_of_step(distance)
    if body.walked > 1 and (body.on_ground or body.water > 0 or body.is_a(EntityGroup.MINECART)):
        take_step(body)


@native
def take_step(body: Body) -> None:
    if state := state_under(body, FLOAT_EPSILON):
        body.walked -= floor_of(body.walked)
        body.vibrate_on(Vibration.STEP, state)


@inline
def speed_factor(body: Body) -> float:
    if body.vx == 0 and body.vz == 0:
        return 1.0
    state = body.block(0)
    if state:
        if body.is_a(EntityGroup.MINECART) and body.context.level.states.is_a(state, Role.RAIL):
            return 1.0
        liquid: bool = body.context.level.states.same_block(state, body.context.level.water)
        if liquid or body.context.blocks.effect[state] == BlockEffect.BUBBLES:
            return 1.0
    if body.context.blocks.speed[state] == 1:
        state = state_under(body, body.friction_depth)
    return body.context.blocks.speed[state]
