"""`SleepingEntityManager`: ticks only the entities that can change."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.kernel.entities import Entity, EntityGroup
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.rules.entities.body import ASLEEP, RESTING, Body
from tickwright.blocks.rules.entities.context import EntityContext
from tickwright.blocks.rules.entities.items.item_entity import MERGE_INTERVAL, ItemEntity
from tickwright.blocks.rules.entities.manager import EntityManager, may_tick
from tickwright.blocks.speed.entities.resting_items import catch_up_resting, look_at_resting
from tickwright.blocks.speed.entities.sleeping import catch_up_bounces, take_turn
from tickwright.blocks.speed.entities.waking import wake_around
from tickwright.engine.native import inline, native
from tickwright.engine.schedule import NEVER

WATCHED: Final = 1.001  # how far from its box a sleeper has marked cells, and half more below


@native
@final
class SleepingEntityManager(EntityManager):
    _quiet_since: int  # the turn since which nothing but time has added to `EntityContext.changes`
    _quiet_changes: int

    def __init__(self) -> None:
        EntityManager.__init__(self)
        self._quiet_since = self._quiet_changes = 0

    def run(self, level: Level) -> None:
        context = self.ensure_context(level)
        context.turns += 1
        if self._is_quiet(context):
            return
        self.tidy(context)
        for at in range(len(self.bodies)):  # those born meanwhile wait for the next tick
            body = cast(Body, self.bodies[at])
            if body.sleep_state == ASLEEP:
                continue
            context.cursor = body.number
            if body.sleep_state == RESTING:
                if level.limited:
                    body.wake()
                elif body.alarm <= context.turns:
                    look_at_resting(cast(ItemEntity, body))
            if body.sleep_state != RESTING and not body.removed and body.vehicle is None:
                if may_tick(level, body):
                    take_turn(body)
        context.cursor = NEVER

    @inline
    def _is_quiet(self, context: EntityContext) -> bool:
        """Whether only resting items are left, which have each looked for one to merge with."""
        if context.turns >= context.deadline:  # each sets it again at its next alarm
            context.deadline, self._quiet_since = NEVER, context.turns
        if context.changes != self._quiet_changes or context.level.limited:
            self._quiet_since = context.turns
        self._quiet_changes = context.changes = context.changes + 1
        return context.turns - self._quiet_since > MERGE_INTERVAL

    def wake_nearby(self, entity: Entity, dx: float, dy: float, dz: float) -> None:
        wake_around(cast(Body, entity), dx, dy, dz)

    def catch_up(self, entity: Entity) -> None:
        if cast(Body, entity).sleep_state == RESTING:
            catch_up_resting(cast(ItemEntity, entity))
        else:
            catch_up_bounces(cast(Body, entity))

    def wake_carts_under(self, level: Level, cell: int) -> None:
        index, x, y, z = (
            self.ensure_context(level).index,
            level.x(cell),
            level.y(cell),
            level.z(cell),
        )
        start = index.gather(x, y - 1.5, z, x + 1, y + 0.5, z + 1, EntityGroup.CONTAINER)
        for at in range(start, index.hits.size):
            cast(Body, index.hit(at)).wake()
        index.release(start)

    def disturb(self, level: Level, cell: int) -> None:
        if self.context is None:
            return
        self.context.cache.invalidate(cell)
        if not self.context.sleepers:
            return
        index, far = self.context.index, WATCHED + 0.5
        x, y, z = level.x(cell) + 0.5, level.y(cell) + 0.5, level.z(cell) + 0.5
        start = index.gather(
            x - far, y - far, z - far, x + far, y + far + 0.5, z + far, EntityGroup.ANY
        )
        for at in range(start, index.hits.size):
            body = cast(Body, index.hit(at))
            body.wake()
            if (
                body.is_a(EntityGroup.LIVING)
                and level.find(body.cell_x, body.cell_y, body.cell_z) == cell
            ):
                wake_around(body, 0.0, 0.0, 0.0)  # one on a ladder is no obstacle
        index.release(start)
