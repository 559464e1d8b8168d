"""`SleepingEntityManager`: ticks only the entities that can change."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, cast, final

from tickwright.blocks.kernel.entities import Entity, EntityGroup
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.physics.block_search import BlockSearch
from tickwright.blocks.physics.collision.block_physics import BlockFlag
from tickwright.blocks.physics.collision.context import EntityContext
from tickwright.blocks.registry.traits import Trait
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.items.item_entity import MERGE_INTERVAL, ItemEntity
from tickwright.blocks.rules.entities.manager import EntityManager, may_tick
from tickwright.blocks.rules.mobs.ai.path_finder import PathFinder
from tickwright.blocks.rules.mobs.ai.sensing import Sensing
from tickwright.blocks.rules.mobs.mob import Locomotion
from tickwright.blocks.speed.entities.cart_moves import CartMoves
from tickwright.blocks.speed.entities.paths import MemoisedPathFinder
from tickwright.blocks.speed.entities.points_of_interest import IndexedBlockSearch
from tickwright.blocks.speed.entities.resting_items import catch_up_resting, look_at_resting
from tickwright.blocks.speed.entities.sight import MemoisedSensing
from tickwright.blocks.speed.entities.sleepers import ASLEEP, AWAKE, RESTING, Sleepers
from tickwright.blocks.speed.entities.sleeping import catch_up_bounces, take_turn
from tickwright.blocks.speed.entities.standing import MemoisedLocomotion
from tickwright.blocks.speed.entities.waking import wake_around
from tickwright.engine.int_list import IntList
from tickwright.engine.native import inline, native
from tickwright.engine.schedule import NEVER

WATCHED: Final = 1.001  # how far from its box a sleeper has marked cells, and half more below
FELT_TRAITS: Final = Trait.SOLID | Trait.SOLID_RENDER | Trait.CONDUCTOR | Trait.FULL_CUBE
SUBCLASSES: dict[object, Callable[..., Any]] = {
    BlockSearch: IndexedBlockSearch,
    Locomotion: MemoisedLocomotion,
    PathFinder: MemoisedPathFinder,
    Sensing: MemoisedSensing,
}


@native
@final
class SleepingEntityManager(EntityManager):
    _sleepers: Sleepers
    cart_moves: CartMoves
    _changed: IntList  # marked cells written since the last entity phase, each with its old state
    _quiet_since: int  # the turn since which nothing but time has added to `EntityContext.changes`
    _quiet_changes: int

    def __init__(self) -> None:
        EntityManager.__init__(self)
        self._changed, self._quiet_since, self._quiet_changes = IntList(), 0, 0

    def set_up(self, level: Level) -> None:
        EntityManager.set_up(self, level)
        context = cast(EntityContext, self.context)
        self._sleepers, self.cart_moves = Sleepers(context), CartMoves()
        context.subclasses = SUBCLASSES

    def clear(self, context: EntityContext) -> None:
        for body in self.bodies:
            cast(Body, body).needs_waking = False
        EntityManager.clear(self, context)
        self._sleepers.clear()
        self._changed.size = 0

    def on_added(self, body: Body) -> None:
        context = body.context
        self._sleepers.add(body, len(self.bodies) - 1)
        if body.is_a(EntityGroup.LIVING) and context.index.count(EntityGroup.LIVING) == 1:
            # Potent sulfur sleeps while there is no mob to breathe its gas.
            context.level.block_entities.note_silent_change(context.level)
        if body.family and self._sleepers.count and len(context.living.members(body.family)) == 1:
            # The first of its family may matter to any mob, however far off.
            for mob in context.living.everyone():
                cast(Body, mob).wake()

    def run(self, level: Level) -> None:
        context = self.ensure_context(level)
        sleepers = self._sleepers
        sleepers.turns += 1
        if self._changed.size:
            sleepers.cursor = 0
            self._review_changes(context)
            sleepers.cursor = NEVER
        if self._is_quiet(context):
            return
        if self.tidy(context):
            sleepers.renumber(self.bodies)
        count: int = len(self.bodies)  # those born meanwhile wait for the next tick
        place: int = -1
        while (place := sleepers.next_awake(place + 1)) < count:
            if sleepers.alarms.items[place] > sleepers.turns and not level.limited:
                continue
            body = cast(Body, self.bodies[place])
            sleepers.cursor = body.number
            if body.needs_waking and sleepers.record(body).state == RESTING:
                if level.limited:
                    body.wake()
                else:
                    look_at_resting(sleepers, cast(ItemEntity, body))
                if body.needs_waking:
                    continue
            if not body.removed and body.vehicle is None and may_tick(level, body):
                take_turn(sleepers, self.cart_moves, body)
        sleepers.cursor = NEVER

    @inline
    def _is_quiet(self, context: EntityContext) -> bool:
        """Whether only resting items are left, which have each looked for one to merge with."""
        turns = self._sleepers.turns
        if turns >= self._sleepers.deadline:  # each sets it again at its next alarm
            self._sleepers.deadline, self._quiet_since = NEVER, turns
        if context.changes != self._quiet_changes or context.level.limited:
            self._quiet_since = turns
        self._quiet_changes = context.changes = context.changes + 1
        return turns - self._quiet_since > MERGE_INTERVAL

    def is_stirring(self, level: Level) -> bool:
        place: int = -1
        while self.count and (place := self._sleepers.next_awake(place + 1)) != NEVER:
            body = cast(Body, self.bodies[place])
            if not body.removed and may_tick(level, body.root()):
                return True
        return self._changed.size != 0

    def wake(self, entity: Entity) -> None:
        self._sleepers.set_state(cast(Body, entity).root(), AWAKE)

    def wake_nearby(self, entity: Entity, dx: float, dy: float, dz: float) -> None:
        if cast(Body, entity).is_listed:
            wake_around(self._sleepers, cast(Body, entity), dx, dy, dz)

    def catch_up(self, entity: Entity) -> None:
        body = cast(Body, entity)
        if self._sleepers.record(body).state == RESTING:
            catch_up_resting(self._sleepers, cast(ItemEntity, body))
        elif self._sleepers.record(body).state == ASLEEP:
            catch_up_bounces(self._sleepers, body)

    def wake_carts_under(self, level: Level, cell: int) -> None:
        index, x, y, z = (
            self.ensure_context(level).index,
            level.x(cell),
            level.y(cell),
            level.z(cell),
        )
        start = index.gather(x, y - 1.5, z, x + 1, y + 0.5, z + 1, EntityGroup.CONTAINER, 0)
        for at in range(start, index.hits.size):
            cast(Body, index.hit(at)).wake()
        index.release(start)

    def disturb(self, level: Level, cell: int) -> None:
        if self.context is None:
            return
        self.context.cache.invalidate(cell)
        if self.context.searches:
            for search in self.context.searches.values():
                cast(IndexedBlockSearch, search).disturb(cell)
        if not self._sleepers.count:
            return
        state = self.context.blocks.of(level.state(cell))
        is_plain: bool = not self.context.blocks.flags[state] & (
            BlockFlag.DYNAMIC | BlockFlag.REACTS
        )
        if state and is_plain and self._sleepers.cursor == NEVER:
            self.count += not self._changed.size  # so that the next entity phase is run
            self._changed.append(cell)
            self._changed.append(state)
        else:
            self._wake_near(self.context, cell, EntityGroup.ANY)

    def forget_cells(self) -> None:
        if self._changed.size:
            self._review_changes(cast(EntityContext, self.context))
        if self.context is not None:
            for search in self.context.searches.values():
                cast(IndexedBlockSearch, search).forget()
        EntityManager.forget_cells(self)

    def _review_changes(self, context: EntityContext) -> None:
        """Most only switch a block on or off, which is nothing to the entities beside it."""
        level, states = context.level, context.level.states
        self.count -= 1
        context.blocks.refresh()
        while self._changed.size:
            old, cell = self._changed.pop(), self._changed.pop()
            new = level.state(cell)
            is_alike: bool = context.cache.are_alike(old, new)
            is_alike = is_alike and not (states.traits[old] ^ states.traits[new]) & FELT_TRAITS
            if not is_alike or states.get(old, Prop.LEVEL) != states.get(new, Prop.LEVEL):
                self._wake_near(context, cell, EntityGroup.ANY)
                continue
            level.wake_on_change(cell)
            if states.is_a(old, Role.RAIL):
                self._wake_near(context, cell, EntityGroup.MINECART)

    def _wake_near(self, context: EntityContext, cell: int, groups: int) -> None:
        level, index, far = context.level, context.index, WATCHED + 0.5
        x, y, z = level.x(cell) + 0.5, level.y(cell) + 0.5, level.z(cell) + 0.5
        start = index.gather(x - far, y - far, z - far, x + far, y + far + 0.5, z + far, groups, 0)
        for at in range(start, index.hits.size):
            body = cast(Body, index.hit(at))
            body.wake()
            if (
                body.is_a(EntityGroup.LIVING)
                and level.find(body.cell_x, body.cell_y, body.cell_z) == cell
            ):
                wake_around(self._sleepers, body, 0.0, 0.0, 0.0)  # one on a ladder is no obstacle
        index.release(start)
