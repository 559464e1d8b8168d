"""One entity's turn, with those of its riders, and the decision to let them sleep.

One whose tick changed nothing marks the cells around it and becomes drowsy. If the next tick
changes nothing either, and nothing near has changed, it sleeps until something does. One that
bounces on the spot, as a boat does on slime, sleeps too: its upward speed only swaps between two
values.
"""

from __future__ import annotations

from typing import Final, cast

from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.grid import BRICK, SURROUNDED
from tickwright.blocks.kernel.phases import Phase
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.kernel.recorder import Happening
from tickwright.blocks.physics.collision.block_cache import BEYOND, CELLS, FLAGS, REACTIVE_TO_ITEMS
from tickwright.blocks.physics.collision.block_physics import BlockEffect, BlockFlag
from tickwright.blocks.physics.inventory.inventory import NOTHING
from tickwright.blocks.physics.maths import EPSILON, floor_of
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.items.item_entity import ItemEntity
from tickwright.blocks.rules.entities.manager import tick_one
from tickwright.blocks.rules.entities.vehicles.minecart import Minecart
from tickwright.blocks.speed.entities.cart_moves import CartMoves
from tickwright.blocks.speed.entities.minecarts import may_cart_sleep, tick_cart
from tickwright.blocks.speed.entities.resting_items import tick_item
from tickwright.blocks.speed.entities.sleepers import ASLEEP, DROWSY, Sleepers
from tickwright.blocks.speed.entities.waking import wake_around
from tickwright.engine.native import inline, lowest_bit, native
from tickwright.engine.schedule import NEVER

# What a tick did.
CHANGED: Final = 0
UNCHANGED: Final = 1
BOUNCED: Final = 2  # all that changed is its upward speed, to what it was a tick before


@inline
def take_turn(sleepers: Sleepers, moves: CartMoves, body: Body) -> None:
    """For one that rides nothing."""
    body.context.level.report_entity(Happening.ENTITY_TICK, body, body.stack, 0)
    if body.is_a(EntityGroup.ITEM) and not body.riders:
        tick_item(sleepers, cast(ItemEntity, body))
    elif tick_and_compare(sleepers, moves, body) == CHANGED:
        body.wake()
    else:
        doze(sleepers, body)


@native
def doze(sleepers: Sleepers, body: Body) -> None:
    """After a tick that changed nothing: from awake to drowsy, or from drowsy to asleep."""
    if body.context.level.refusal is not None:  # it may have to refuse again
        body.wake()
    elif body.needs_waking:
        sleepers.record(body).slept_at = body.context.level.time
        sleepers.set_state(body, ASLEEP)
    elif _watch(body):
        sleepers.set_state(body, DROWSY)
    else:
        body.wake()  # or the manager would take all to be quiet


@native
def tick_and_compare(sleepers: Sleepers, moves: CartMoves, body: Body) -> int:
    x, y, z, vx, vy, vz = body.x, body.y, body.z, body.vx, body.vy, body.vz
    on_ground, fallen, water, walked = body.on_ground, body.fall_distance, body.water, body.walked
    changes, record, arrival = body.context.changes, sleepers.record(body), body.arrival
    is_cart: bool = body.is_a(EntityGroup.MINECART) and body.vehicle is None
    pull: int = NOTHING
    if is_cart:
        pull = tick_cart(moves, record, cast(Minecart, body))
    else:
        tick_one(body)
    if body.removed:
        return CHANGED
    same: bool = x == body.x and y == body.y and z == body.z
    if not same:
        wake_around(sleepers, body, body.x - x, body.y - y, body.z - z)
    earlier_vy, record.other_vy = record.other_vy, vy
    same = same and vx == body.vx and vz == body.vz and on_ground == body.on_ground
    same = same and fallen == body.fall_distance and water == body.water
    same = same and walked == body.walked  # a step too short to move it still counts
    same = same and arrival == body.arrival  # a cart on a slope can leave its section and return
    if body.riders:
        for rider in list(body.riders):
            if cast(Body, rider).vehicle is body:
                same = tick_and_compare(sleepers, moves, cast(Body, rider)) == UNCHANGED and same
    if not same or not (
        may_cart_sleep(cast(Minecart, body), pull) if is_cart else body.may_sleep()
    ):
        return CHANGED
    if vy == body.vy:
        return UNCHANGED
    is_quiet: bool = changes == body.context.changes and not body.context.level.limited
    return BOUNCED if is_quiet and earlier_vy == body.vy else CHANGED


@native
def catch_up_bounces(sleepers: Sleepers, body: Body) -> None:
    record = sleepers.record(body)
    if record.other_vy == body.vy:
        return
    level, cursor = body.context.level, sleepers.cursor
    last: int = level.block_entities.finished  # the latest game time at which its turn has passed
    if level.phase == Phase.BLOCK_ENTITIES:
        last = level.time
    elif level.phase == Phase.ENTITIES:
        passed = level.clock.has_run(Phase.ENTITIES) if cursor == NEVER else cursor > body.number
        last = level.time - (not passed)
    if last > record.slept_at:
        if (last - record.slept_at) & 1:
            body.vy, record.other_vy = record.other_vy, body.vy
        record.slept_at = last


@native
def _watch(body: Body) -> bool:
    """Marks every cell whose block could affect it. Returns false if that would not be enough."""
    level, blocks = body.context.level, body.context.blocks
    if body.mask(FLAGS) & BlockFlag.MOVING and body.vicinity:
        return False
    if (body.affected_by or body.is_a(EntityGroup.TRIGGER)) and not _is_marked(body):
        for y in range(floor_of(body.y0 - 0.5) - 1, floor_of(body.y1 + EPSILON) + 2):
            for z in range(floor_of(body.z0 - EPSILON) - 1, floor_of(body.z1 + EPSILON) + 2):
                for x in range(floor_of(body.x0 - EPSILON) - 1, floor_of(body.x1 + EPSILON) + 2):
                    cell = blocks.find(x, y, z)
                    if not level.brick_is(cell >> 6, SURROUNDED):
                        cell = level.claim(x, y, z)
                    state = blocks.of(level.state(cell))
                    inside = body.overlaps(x, y, z, x + 1, y + 1.25, z + 1)  # or just over it
                    if level.states.is_a(state, Role.MOVING):
                        return False
                    if inside and _needs_every_touch(body, state):
                        return False
                    if cell >= BRICK:
                        level.wake_on_change(cell)
    for rider in body.riders:
        if not _watch(cast(Body, rider)):
            return False
    return True


@native
def _is_marked(body: Body) -> bool:
    """Whether its vicinity has marked those cells already, and that is enough."""
    reactive = body.mask(REACTIVE_TO_ITEMS)
    x0, z0, x1, z1 = body.x0 - EPSILON, body.z0 - EPSILON, body.x1 + EPSILON, body.z1 + EPSILON
    cells = body.span(x0, body.y0 - 0.5, z0, x1, body.y1 + 2 * EPSILON, z1)
    cells &= reactive
    if not body.vicinity or cells & BEYOND:
        return False
    while cells:
        cell: int = body.context.cache.cells[body.vicinity * CELLS + lowest_bit(cells)]
        if _needs_every_touch(body, body.context.level.state(cell)):
            return False
        cells &= cells - 1
    return True


@native
def _needs_every_touch(body: Body, state: int) -> bool:
    """An unpowered detector rail updates its comparators whenever anything touches it."""
    states = body.context.level.states
    if states.is_a(state, Role.RAIL) and states.is_a(state, Role.ANALOG):
        return not states.is_set(state, Prop.POWERED)
    return body.context.blocks.effect[state] >= BlockEffect.SENSITIVE_TO_MORE
