"""Creaking heart: between pale oak logs it is awake by night. A comparator reads its creaking."""

from __future__ import annotations

from math import sqrt
from typing import Any, Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.directions import ALL_SIDES, DOWN, NORTH, WEST
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.kernel.settings import Dimension
from tickwright.blocks.kernel.states import States
from tickwright.blocks.kernel.tile_ticks import ORDINARY
from tickwright.blocks.nbt import Int
from tickwright.blocks.physics.inventory.nbt_fields import without
from tickwright.blocks.physics.maths import floor_of
from tickwright.blocks.physics.sky.sky import Sky
from tickwright.blocks.registry import format_state, parse_state, tagged
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.manager import EntityManager
from tickwright.blocks.rules.entities.nbt_fields import compound, whole
from tickwright.blocks.rules.entities.player import find_by_uuid
from tickwright.blocks.rules.mobs.player_detection import is_player_within
from tickwright.engine.native import native

AXIS_ENDS: Final = (WEST, DOWN, NORTH)
WAKES_AT: Final = 12_600  # day times
SLEEPS_AT: Final = 23_401
DAY: Final = 24_000
RANGE: Final = 32.0  # within which a player makes it spawn, and over which its signal fades
LEASH: Final = 34.0
GRACE: Final = 30  # ticks for which it waits for a creaking that it cannot find
TIMERS = "tickwright:timers"


@native
def is_night(level: Level) -> bool:
    if level.settings.dimension != Dimension.OVERWORLD:
        return False
    return WAKES_AT <= cast(Sky, Sky.of(level)).day_time(level.time) % DAY < SLEEPS_AT


@native
def is_uprooted(level: Level, state: int) -> bool:
    return "uprooted" in level.states.name(state)


@native
def has_logs(level: Level, cell: int, state: int) -> bool:
    """A pale oak log at each end, lying along its own axis."""
    axis: int = level.states.get(state, Prop.AXIS)
    for end in range(AXIS_ENDS[axis], AXIS_ENDS[axis] + 2):
        log = level.state_beside(cell, end)
        is_pale: bool = level.states.type_of(log).name in tagged("pale_oak_logs")
        if not is_pale or level.states.get(log, Prop.AXIS) != axis:
            return False
    return True


@native
def set_heart_state(level: Level, cell: int, value: str) -> None:
    name, properties = parse_state(level.states.name(level.state(cell)))
    wanted = format_state(name, properties | {"creaking_heart_state": value})
    level.set(cell, level.named(wanted), NORMAL)


@native
@final
class CreakingHeartBlockEntity(BlockEntity):
    """`creaking` in its data is the UUID of the creaking that it protects."""

    next_look: int  # game time
    missing_for: int
    signal: int

    def __init__(self) -> None:
        BlockEntity.__init__(self)
        self.ticks = True
        self.next_look = self.missing_for = self.signal = 0

    def creaking(self, level: Level) -> Body | None:
        context = cast(EntityManager, level.entities).context
        if context is None or "creaking" not in self.rest:
            return None
        return find_by_uuid(context, self.rest["creaking"])

    def distance_to(self, level: Level, creaking: Body) -> float:
        dx, dy = creaking.x - (level.x(self.cell) + 0.5), creaking.y - level.y(self.cell)
        dz = creaking.z - (level.z(self.cell) + 0.5)
        return sqrt(dx * dx + dy * dy + dz * dz)

    def tick(self, level: Level) -> None:
        state = level.state(self.cell)
        if is_uprooted(level, state) or "minecraft:creaking_heart" in level.inert:
            return
        level.touch(self.cell)
        creaking = self.creaking(level)
        self._follow(level, creaking)
        if level.time >= self.next_look:
            self.next_look = level.time + 22 + level.random.below(5)
            self._look(level, state, creaking)
        is_bound: bool = "creaking" in self.rest or self.signal != 0
        level.block_entities.wake_at(level, self, level.time + 1 if is_bound else self.next_look)

    def _follow(self, level: Level, creaking: Body | None) -> None:
        signal: int = 0
        if creaking is not None:
            signal = 15 - floor_of(min(self.distance_to(level, creaking), RANGE) / RANGE * 15)
        elif "creaking" in self.rest:
            self.missing_for += 1
            if self.missing_for >= GRACE:
                self.release(level)
        if signal != self.signal:
            self.signal = signal
            level.update_comparators(self.cell, level.state(self.cell))

    def _look(self, level: Level, state: int, creaking: Body | None) -> None:
        cell, night, is_bound = self.cell, is_night(level), "creaking" in self.rest
        if not is_bound and not has_logs(level, cell, state):
            set_heart_state(level, cell, "uprooted")
            return
        set_heart_state(level, cell, "awake" if night else "dormant")
        if creaking is not None:
            stays: bool = night or whole(creaking.rest, "PersistenceRequired") != 0
            if not stays or self.distance_to(level, creaking) > LEASH:
                self.release(level)
        elif night and not is_bound and level.settings.spawn_mobs:
            if is_player_within(level, level.x(cell), level.y(cell), level.z(cell), RANGE):
                level.refuse("minecraft:creaking_heart", cell, "spawn a creaking for a player")

    def release(self, level: Level) -> None:
        """Its creaking crumbles."""
        creaking = self.creaking(level)
        if creaking is not None:
            creaking.discard()
        self.rest, self.missing_for = without(self.rest, ("creaking",)), 0

    def load(self, level: Level, nbt: Nbt) -> None:
        self.rest, timers = without(nbt, (TIMERS,)), compound(nbt, TIMERS)
        self.next_look = level.block_entities.next_turn(self) + whole(timers, "look")
        self.missing_for, self.signal = whole(timers, "missing"), whole(timers, "signal") & 15

    def save(self, level: Level) -> Nbt:
        look = max(0, self.next_look - level.block_entities.next_turn(self))
        timers = {"look": Int(look), "missing": Int(self.missing_for), "signal": Int(self.signal)}
        return self.rest | {TIMERS: timers} if any(timers.values()) else dict(self.rest)

    def capture(self) -> Any:
        return self.rest, self.next_look, self.missing_for, self.signal

    def revert(self, level: Level, captured: Any) -> None:
        self.rest, self.next_look, self.missing_for, self.signal = captured


@native
@final
class CreakingHeart(Behaviour):
    def roles(self, states: States, state: int) -> int:
        return Role.ANALOG

    def hears_shapes(self, states: States, state: int) -> int:
        return ALL_SIDES

    def new_block_entity(self, level: Level, cell: int, state: int) -> BlockEntity | None:
        return CreakingHeartBlockEntity()

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        level.schedule(cell, state, 1, ORDINARY)
        return state

    def tick(self, level: Level, cell: int, state: int) -> None:
        if is_uprooted(level, state) and has_logs(level, cell, state):
            set_heart_state(level, cell, "awake" if is_night(level) else "dormant")

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        heart = level.block_entities.at(level, cell)
        if heart is not None:
            level.block_entities.wake(level, heart)

    def analog_output(self, level: Level, cell: int, state: int) -> int:
        heart = level.block_entities.at(level, cell)
        if heart is None or is_uprooted(level, state):
            return 0
        return cast(CreakingHeartBlockEntity, heart).signal

    def before_removal(self, level: Level, cell: int, old: int) -> None:
        heart = level.block_entities.at(level, cell)
        if heart is not None:
            cast(CreakingHeartBlockEntity, heart).release(level)

    def on_remove(self, level: Level, cell: int, old: int, moved: bool) -> None:
        level.update_comparators(cell, old)


BLOCKS = {"creaking_heart": CreakingHeart}
