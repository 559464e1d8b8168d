"""An item that lies still has no ticks.

They would only age it, wear down what is left of its speed, and look for another to merge with now
and then. So it has an alarm for that look, and the rest is worked out when it is next needed.
"""

from __future__ import annotations

from typing import Final, cast

from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.physics.collision.block_cache import OVERHUNG, REACTIVE_TO_ITEMS
from tickwright.blocks.physics.collision.block_physics import BlockEffect
from tickwright.blocks.physics.collision.obstacles import is_free
from tickwright.blocks.physics.maths import EPSILON
from tickwright.blocks.rules.entities.body import StandingOn
from tickwright.blocks.rules.entities.items.item_entity import (
    AGELESS,
    LIFETIME,
    MERGE_INTERVAL,
    MERGE_REACH,
    ItemEntity,
)
from tickwright.blocks.rules.entities.movement.move import (
    ON_POS_DEPTH,
    effect_under,
    friction_under,
    speed_factor,
)
from tickwright.blocks.speed.entities.sleepers import RESTING, Sleepers
from tickwright.blocks.speed.entities.waking import wake_around
from tickwright.engine.native import inline, native, single

NEAR: Final = 0.001


@inline
def tick_item(sleepers: Sleepers, item: ItemEntity) -> None:
    x, y, z, changes = item.x, item.y, item.z, item.context.changes
    was_still: bool = item.on_ground and item.level_speed_squared() <= EPSILON
    item.tick()
    if item.removed:
        pass
    elif x != item.x or y != item.y or z != item.z:
        wake_around(sleepers, item, item.x - x, item.y - y, item.z - z)
    elif was_still and changes == item.context.changes and (item.tick_count + item.number) & 3 == 0:
        try_to_rest(sleepers, item)
    item.context.changes += 1


@native
def try_to_rest(sleepers: Sleepers, item: ItemEntity) -> None:
    """For one whose move has just come to nothing."""
    if (
        item.support != StandingOn.BLOCK
        or item.horizontal_collision
        or item.level_speed_squared() > EPSILON
    ):
        return
    if item.vy != 0 or item.water != 0 or item.burning or item.stuck_factor != 0 or item.no_physics:
        return
    if item.gravity == 0:  # its next move would leave the ground
        return
    if effect_under(item) == BlockEffect.BED:  # a harder landing would bounce
        return
    x0, z0, x1, z1 = item.x0 - NEAR, item.z0 - NEAR, item.x1 + NEAR, item.z1 + NEAR
    unsafe = item.mask(REACTIVE_TO_ITEMS) | item.mask(OVERHUNG)
    if unsafe & item.span(x0, item.y0 - ON_POS_DEPTH - NEAR, z0, x1, item.y1, z1):
        return
    if item.context.level.limited:
        return
    is_clear: bool = is_free(item, item.vx, 0.0, 0.0) and is_free(item, 0.0, 0.0, item.vz)
    if is_clear and is_free(item, item.vx, 0.0, item.vz):
        record = sleepers.record(item)
        record.block_speed = speed_factor(item)
        record.friction = single(friction_under(item) * item.air_drag)
        sleepers.set_state(item, RESTING)
        _set_alarm(sleepers, item)


@native
def _set_alarm(sleepers: Sleepers, item: ItemEntity) -> None:
    record = sleepers.record(item)
    record.slept_at = sleepers.turns
    record.alarm = sleepers.turns + MERGE_INTERVAL - item.tick_count % MERGE_INTERVAL
    if item.age != AGELESS:
        record.alarm = min(record.alarm, sleepers.turns + LIFETIME - item.age)
        sleepers.deadline = min(sleepers.deadline, sleepers.turns + LIFETIME - item.age)
    sleepers.alarms.items[record.place] = record.alarm


@native
def catch_up_resting(sleepers: Sleepers, item: ItemEntity) -> None:
    record = sleepers.record(item)
    turn: int = sleepers.turns - (item.number >= sleepers.cursor)
    if turn > record.slept_at:
        _pass_ticks(sleepers, item, turn - record.slept_at)
        record.slept_at = turn


@native
def look_at_resting(sleepers: Sleepers, item: ItemEntity) -> None:
    """Its alarm has come. It wakes if this tick would merge it or end it."""
    catch_up_resting(sleepers, item)
    looks: bool = (item.tick_count + 1) % MERGE_INTERVAL == 0
    if (looks and _has_partner(item)) or item.age + 1 >= LIFETIME:
        item.wake()
    else:
        _pass_ticks(sleepers, item, 1)
        _set_alarm(sleepers, item)


@native
def _has_partner(item: ItemEntity) -> bool:
    index = item.context.index
    start = index.around(item, MERGE_REACH, 0.0, EntityGroup.ITEM if item.is_mergeable() else 0)
    found: bool = False
    for at in range(start, index.hits.size):
        found = found or item.can_merge_with(cast(ItemEntity, index.hit(at)))
    index.release(start)
    return found


@native
def _pass_ticks(sleepers: Sleepers, item: ItemEntity, ticks: int) -> None:
    """It tries to move on every fourth tick, and gathers speed downward between."""
    record = sleepers.record(item)
    beat = (item.tick_count + item.number) & 3
    item.tick_count += ticks
    for _ in range((beat + ticks) >> 2):
        vx, vz = item.vx, item.vz
        item.vy = 0.0
        item.scale(record.block_speed, 1.0)
        item.scale(record.friction, 1.0)
        if vx == item.vx and vz == item.vz:
            break
    for _ in range(min(ticks, (beat + ticks) & 3)):
        item.vy -= item.gravity
    item.grow_older(ticks)


@native
def lie_for(item: ItemEntity, ticks: int) -> None:
    """What so many ticks of `world.skip` do to one that lies still."""
    item.wake()
    item.tick_count += ticks % MERGE_INTERVAL  # only its place in that cycle matters
    item.grow_older(ticks)
    if item.age >= LIFETIME:
        item.despawn()
