"""Catches up entities: the young grow, parents recover, and items that lie still despawn."""

from __future__ import annotations

from bisect import bisect_left
from typing import cast, final

from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Role
from tickwright.blocks.kernel.ticking_area import Work
from tickwright.blocks.physics.maths import FLOAT_EPSILON, floor_of
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.items.item_entity import ItemEntity
from tickwright.blocks.rules.entities.teleport_and_kill import bodies_of
from tickwright.blocks.rules.mobs.mob import Mob
from tickwright.blocks.speed.catch_up.area import BLACKLISTED, CatchUpArea
from tickwright.blocks.speed.entities.resting_items import lie_for
from tickwright.engine.native import exposed, native


@exposed
def catch_up_entities(area: CatchUpArea, ticks: int) -> None:
    level = area.level
    for each in bodies_of(level):
        body = cast(Body, each)
        x, y, z = floor_of(body.x), floor_of(body.y), floor_of(body.z)
        is_held: bool = not area.moves_mobs and carries_mob(body)  # so no machine has taken it on
        if not area.spans(x, y, z, Work.ENTITIES):
            continue
        if not (is_held or area.covers(x, y, z, Work.ENTITIES)):
            continue
        body.wake()  # which brings up to date one that lies still
        reason = BLACKLISTED if body.kind in area.blacklist else _pass_time(body, ticks)
        if reason and (reason == BLACKLISTED or not is_held):
            _leave(area, body, reason)


@native
def carries_mob(body: Body) -> bool:
    """Whether it is a mob, or shares a vehicle with one."""
    pile: list[Body] = [body.root()]
    for each in pile:
        if cast(Body, each).is_a(EntityGroup.LIVING):
            return True
        pile.extend(cast(Body, each).riders)
    return False


@native
def _leave(area: CatchUpArea, body: Body, reason: str) -> None:
    x, y, z = area.level.origin
    pos = floor_of(body.x) - x, floor_of(body.y) - y, floor_of(body.z) - z
    area.left.setdefault((pos, body.kind), reason)


@native
def _pass_time(body: Body, ticks: int) -> str:
    """Returns why it cannot, or nothing."""
    level, is_still = body.context.level, body.level_speed_squared() <= FLOAT_EPSILON
    if isinstance(body, Mob):
        cast(Mob, body).grow_older(ticks)
        return "" if is_still and abs(body.vy) < 0.1 else "it has aged, but not moved"
    if not isinstance(body, ItemEntity):
        has_timer: bool = (
            body.is_a(EntityGroup.PROJECTILE | EntityGroup.FALLING_BLOCK)
            or body.kind == "minecraft:tnt"
        )
        return "" if is_still and abs(body.vy) < 0.1 and not has_timer else "it is on the move"
    if not (is_still and body.on_ground):
        return "it is on the move"
    if is_over_hopper(level, floor_of(body.x), floor_of(body.y), floor_of(body.z)):
        return "a hopper may take it"
    lie_for(cast(ItemEntity, body), ticks)
    return ""


@native
def is_over_hopper(level: Level, x: int, y: int, z: int) -> bool:
    """Whether one is at a position or just below it."""
    here, below = level.state(level.find(x, y, z)), level.state(level.find(x, y - 1, z))
    return level.states.is_a(here, Role.HOPPER) or level.states.is_a(below, Role.HOPPER)


@native
@final
class NewEntities:
    """The entities that a catch-up brings about. Each is aged by the ticks that came after it."""

    level: Level
    _numbers: list[int]  # the last of each batch; the first batch is all that were there before
    _ticks: list[int]
    _latest: int

    def __init__(self, level: Level) -> None:
        self.level = level
        self._latest = self.level.entities.numbered
        self._numbers, self._ticks = [self._latest], [0]

    def note(self, ticks_after: int) -> None:
        if self.level.entities.numbered != self._latest:
            self._latest = self.level.entities.numbered
            self._numbers.append(self._latest)
            self._ticks.append(ticks_after)

    @exposed
    def age(self, area: CatchUpArea) -> None:
        self.note(0)
        for each in bodies_of(self.level) if len(self._numbers) > 1 else ():
            ticks: int = self._ticks[bisect_left(self._numbers, cast(Body, each).number)]
            if area.keeps_drops and cast(Body, each).number > self._numbers[0]:
                _leave(area, each, "a hopper may take it")
            elif ticks and isinstance(each, Mob):
                cast(Mob, each).grow_older(ticks)
            elif ticks and isinstance(each, ItemEntity):
                lie_for(cast(ItemEntity, each), ticks)
