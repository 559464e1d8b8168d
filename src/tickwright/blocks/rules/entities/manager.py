"""`EntityManager`: all the entities of a world, which tick oldest first."""

from __future__ import annotations

from operator import attrgetter
from typing import Any, cast

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import Entities, Entity, EntityGroup, EntityView
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop
from tickwright.blocks.kernel.recorder import Happening
from tickwright.blocks.kernel.ticking_area import Work
from tickwright.blocks.physics.collision.context import EntityContext
from tickwright.blocks.physics.collision.indexed_entity import ITEM_SIZE
from tickwright.blocks.physics.loot.drops import Drops
from tickwright.blocks.registry.tables import NAMESPACE
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.decorations.hanging import ItemFrame
from tickwright.blocks.rules.entities.explosion import Explosions
from tickwright.blocks.rules.entities.falling_block import FallingBlock
from tickwright.blocks.rules.entities.items.experience_orb import spawn_orbs
from tickwright.blocks.rules.entities.items.item_entity import ItemEntity
from tickwright.blocks.rules.entities.lead import tick_lead
from tickwright.blocks.rules.entities.movement.move import move
from tickwright.blocks.rules.entities.movement.piston_push import PistonPush
from tickwright.blocks.rules.entities.nbt_fields import whole
from tickwright.blocks.rules.entities.player import lead_holder
from tickwright.blocks.rules.entities.primed_tnt import PrimedTnt
from tickwright.blocks.rules.entities.serialization import make, read, view, write
from tickwright.engine.int_list import IntList
from tickwright.engine.native import exposed, inline, native


@inline
def may_tick(level: Level, body: Body) -> bool:
    """Whether its chunk ticks entities."""
    if not level.limited:
        return True
    return not level.area.idle and level.area.chunk_runs(
        body.cell_x >> 4, body.cell_z >> 4, Work.ENTITIES
    )


@native
def tick_with_riders(body: Body) -> None:
    if body.vehicle is None:
        body.context.level.report_entity(Happening.ENTITY_TICK, body, body.stack, 0)
    tick_one(body)
    for rider in list(body.riders) if body.riders and not body.removed else ():
        if cast(Body, rider).vehicle is body:
            tick_with_riders(rider)


@inline
def tick_one(body: Body) -> None:
    """A rider ticks as though it had no speed, and is then put back in its seat."""
    if body.vehicle is not None:
        body.vx = body.vy = body.vz = 0.0
    if body.is_leashed:
        tick_lead(body, lead_holder(body))
    body.tick()
    if body.vehicle is not None and not body.removed:
        body.vehicle.position_rider(body)
        body.fall_distance = 0.0


@native
class EntityManager(Entities):
    """Every entity ticks on every tick. speed/entities/ has a subclass that lets them sleep."""

    bodies: list[Body]
    context: EntityContext | None  # made, with the three below, when it is first needed
    _drops: Drops
    _pistons: PistonPush
    _explosions: Explosions | None
    _found: IntList  # slots
    _unsorted: bool
    _captured: Any  # the latest capture; it holds while `EntityContext.changes` is `_captured_at`
    _captured_at: int

    def __init__(self) -> None:
        Entities.__init__(self)
        self.bodies, self._found = [], IntList()
        self.context = self._explosions = self._captured = None
        self._unsorted, self._captured_at = False, -1

    @inline
    def ensure_context(self, level: Level) -> EntityContext:
        if self.context is None:
            self.set_up(level)
        return cast(EntityContext, self.context)

    def set_up(self, level: Level) -> None:
        self.context = EntityContext(level)
        self._drops, self._pistons = Drops(level), PistonPush(self.context)

    def clear(self, context: EntityContext) -> None:
        self.bodies, self.count, self.population, self.numbered = [], 0, 0, 0
        context.clear()

    def run(self, level: Level) -> None:
        context = self.ensure_context(level)
        self.tidy(context)
        for at in range(len(self.bodies)):  # those born meanwhile wait for the next tick
            body = cast(Body, self.bodies[at])
            if not body.removed and body.vehicle is None and may_tick(level, body):
                tick_with_riders(body)
        context.changes += 1

    def is_stirring(self, level: Level) -> bool:
        for at in range(len(self.bodies) if self.count else 0):
            body = cast(Body, self.bodies[at])
            if not body.removed and may_tick(level, body.root()):
                return True
        return False

    def tidy(self, context: EntityContext) -> bool:
        """Returns whether any has a new place in `bodies`."""
        is_untidy: bool = self._unsorted or 8 * context.removed_count > len(self.bodies)
        if self._unsorted:
            self.bodies.sort(key=attrgetter("number"))
            self._unsorted = False
        if 8 * context.removed_count > len(self.bodies):
            kept: int = 0
            for at in range(len(self.bodies)):
                body = cast(Body, self.bodies[at])
                if body.removed:
                    context.index.forget(body)
                    body.inventory = None  # which refers back to it
                else:
                    self.bodies[kept] = body
                    kept += 1
            del self.bodies[kept:]
            context.removed_count = 0
        return is_untidy

    # Finding.

    def search(
        self, x0: float, y0: float, z0: float, x1: float, y1: float, z1: float, groups: int
    ) -> int:
        self._found.size = 0
        if self.context is not None and self.context.index.has_any(groups):
            index = self.context.index
            start = index.search(x0, y0, z0, x1, y1, z1, groups)
            for at in range(start, index.hits.size):
                self._found.append(index.hits.items[at])
            index.release(start)
        return self._found.size

    def found(self, index: int) -> Entity:
        return cast(EntityContext, self.context).index.in_slot(self._found.items[index])

    def frame_signal(self, level: Level, cell: int, facing: int) -> int:
        if not self.population:
            return -1
        index, x, y, z = (
            self.ensure_context(level).index,
            level.x(cell),
            level.y(cell),
            level.z(cell),
        )
        start = index.gather(x, y, z, x + 1, y + 1, z + 1, EntityGroup.FRAME, 0)
        signal: int = -1
        count: int = 0
        for at in range(start, index.hits.size):
            frame = cast(ItemFrame, index.hit(at))
            if frame.facing == facing:
                signal, count = frame.rotation + 1 if frame.stack else 0, count + 1
        index.release(start)
        return signal if count == 1 else -1

    def has_sitting_cat(self, level: Level, cell: int) -> bool:
        index, x, y, z = (
            self.ensure_context(level).index,
            level.x(cell),
            level.y(cell),
            level.z(cell),
        )
        start, found = index.search(x, y, z, x + 1, y + 1, z + 1, EntityGroup.LIVING), False
        for at in range(start, index.hits.size):
            body = cast(Body, index.hit(at))
            found |= body.kind == "minecraft:cat" and bool(body.rest.get("Sitting"))
        index.release(start)
        return found

    # Adding, changing and removing.

    def _enter(self, body: Body, x: float, y: float, z: float) -> None:
        body.place(x, y, z)
        if not body.number:
            body.number = self.numbered + 1
        self._unsorted |= body.number <= self.numbered
        self.numbered = max(self.numbered, body.number)
        self.bodies.append(body)
        self.count += 1
        self.population += 1
        body.context.level.report_entity(Happening.SPAWN, body, body.stack, 0)
        body.context.index.add(body)
        if body.family:
            body.context.living.add(body, body.family)
        self.on_added(body)
        body.wake()
        body.wake_nearby(0.0, 0.0, 0.0)

    def on_added(self, body: Body) -> None:
        """It is the last of `bodies`."""

    def spawn(self, level: Level, kind: str, x: float, y: float, z: float) -> Entity:
        body = make(self.ensure_context(level), kind if ":" in kind else NAMESPACE + kind)
        self._enter(body, x, y, z)
        if isinstance(body, PrimedTnt):
            cast(PrimedTnt, body).hop()
        return body

    def spawn_item(
        self,
        level: Level,
        stack: int,
        x: float,
        y: float,
        z: float,
        vx: float,
        vy: float,
        vz: float,
    ) -> None:
        if stack:
            item = ItemEntity(self.ensure_context(level), "minecraft:item", ITEM_SIZE, ITEM_SIZE)
            item.stack, item.vx, item.vy, item.vz = stack, vx, vy, vz
            self._enter(item, x, y, z)

    def pop_item(self, level: Level, cell: int, stack: int) -> None:
        self.ensure_context(level)
        self._drops.pop(cell, stack)

    def scatter(self, level: Level, stack: int, x: float, y: float, z: float) -> None:
        self.ensure_context(level)
        self._drops.scatter(stack, x, y, z)

    def award_experience(self, level: Level, x: float, y: float, z: float, amount: int) -> None:
        spawn_orbs(self.ensure_context(level), amount, x, y, z)

    def drop_block(self, level: Level, cell: int, state: int) -> None:
        self.ensure_context(level)
        self._drops.drop_block(cell, state)

    def start_falling(self, level: Level, cell: int, state: int) -> None:
        block = cast(FallingBlock, make(self.ensure_context(level), "minecraft:falling_block"))
        block.state = level.states.put(state, Prop.WATERLOGGED, 0)
        level.remove(cell, NORMAL)
        self._enter(block, level.x(cell) + 0.5, level.y(cell), level.z(cell) + 0.5)
        block.arm()

    def prime(self, level: Level, cell: int, fuse: int) -> None:
        x, y, z = level.x(cell) + 0.5, level.y(cell), level.z(cell) + 0.5
        cast(PrimedTnt, self.spawn(level, "minecraft:tnt", x, y, z)).fuse = fuse

    def changed(self, level: Level, entity: Entity) -> None:
        if not entity.removed:
            cast(Body, entity).wake()
            cast(Body, entity).wake_nearby(0.0, 0.0, 0.0)

    def remove(self, level: Level, entity: Entity) -> None:
        cast(Body, entity).discard()

    def push(self, level: Level, cell: int) -> None:
        if self.population:
            x, y, z = level.x(cell), level.y(cell), level.z(cell)
            if not cast(EntityContext, self.context).index.is_out_of_reach(x, y, z):
                self._pistons.push(cell)

    def shove(self, level: Level, entity: Entity, dx: float, dy: float, dz: float) -> None:
        body, x, y, z = cast(Body, entity), entity.x, entity.y, entity.z
        if not (body.ignores_pistons or body.removed or body.is_a(EntityGroup.HANGING)):
            body.wake()
            move(body, dx, dy, dz)
            body.wake_nearby(body.x - x, body.y - y, body.z - z)

    def explode(self, level: Level, x: float, y: float, z: float, power: float, flags: int) -> None:
        if self._explosions is None:
            self._explosions = Explosions(self.ensure_context(level), self._drops)
        outer = level.cause
        if level.recorder is not None:
            level.cause = level.recorder.record_explosion(x, y, z, power, outer)
        self._explosions.explode(x, y, z, power, flags)
        level.cause = outer

    def forget_cells(self) -> None:
        if self.context is not None:
            self.context.cache.forget()

    # For the world.

    @exposed
    def load(self, level: Level, nbt: Nbt) -> None:
        self._add(level, nbt, False)

    @exposed
    def summon(self, level: Level, nbt: Nbt) -> None:
        self._add(level, nbt, True)

    def _add(self, level: Level, nbt: Nbt, strict: bool) -> None:
        context = self.ensure_context(level)
        pile: list[Body] = []
        read(context, nbt, strict, pile, None)
        for entity in pile:
            body, arrival = cast(Body, entity), cast(Body, entity).arrival
            self._enter(body, body.x, body.y, body.z)
            if not arrival and (cooldown := whole(body.rest, "PortalCooldown")) > 0:
                del body.rest["PortalCooldown"]
                level.server.start_portal_cooldown(body, cooldown)
            if arrival > 0:
                context.index.arrived(body, arrival)
            if strict and body.is_a(EntityGroup.FRAME):  # a load or a restore needs no warning
                cast(ItemFrame, body).warn_comparators()

    @exposed
    def save(self, level: Level) -> list[Nbt]:
        living = self._living()
        by_arrival = sorted(living, key=attrgetter("arrival"))
        ranks = {body: rank for rank, body in enumerate(by_arrival, 1)}
        return [write(body, ranks) for body in living if cast(Body, body).vehicle is None]

    @exposed
    def views(self, level: Level) -> list[EntityView]:
        return [view(body) for body in self._living()]

    @exposed
    def newest(self, level: Level, number: int) -> EntityView:
        for body in reversed(self.bodies):
            if cast(Body, body).number == number:
                return view(body)
        return view(self.bodies[len(self.bodies) - 1])  # its data gave it another number

    def _living(self) -> list[Body]:
        living = [body for body in self.bodies if not cast(Body, body).removed]
        return sorted(living, key=attrgetter("number"))

    @exposed
    def capture(self) -> Any:
        if self.context is None:
            return self.numbered, [], 0
        if (
            self._captured_at != self.context.changes
            or self._captured[2] != self.context.level.time
            or self._captured[0] != self.numbered
        ):
            saved = self.save(self.context.level)
            self._captured = self.numbered, saved, self.context.level.time
            self._captured_at = self.context.changes
        return self._captured

    @exposed
    def revert(self, level: Level, captured: Any) -> None:
        context, self.numbered = self.context, captured[0]
        if context is None or (captured is self._captured and self._captured_at == context.changes):
            return
        self.clear(context)
        for nbt in captured[1]:
            self.load(level, nbt)
        self.numbered = captured[0]
        self._captured, self._captured_at = captured, context.changes
