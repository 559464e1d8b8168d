"""`TraceRecorder`: writes a row of numbers for each happening, and hands them on in batches."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, cast, final

import numpy as np
from numpy.typing import NDArray

from tickwright.blocks.analysis.tracing.entity_log import EntityLog
from tickwright.blocks.analysis.tracing.probe import BlockProbe
from tickwright.blocks.build import Box
from tickwright.blocks.kernel.clock import Clock
from tickwright.blocks.kernel.entities import Entity
from tickwright.blocks.kernel.items import count_of, kind_of
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.phases import Phase
from tickwright.blocks.kernel.recorder import Happening, Recorder
from tickwright.blocks.physics.inventory.inventory import Inventory
from tickwright.blocks.rules.entities.items.item_entity import LIFETIME, ItemEntity
from tickwright.blocks.rules.entities.movement.fluids_and_fire import VOID_DEPTH
from tickwright.engine.native import Int64s, as_int64s, exposed, native
from tickwright.errors import TickwrightError

BATCH: Final = 4096
WORDS: Final = 5
LOW: Final = (1 << 32) - 1
MAX_NUMBER: Final = (1 << 31) - 1

# `state` is that of the cell; `other` and what follows it are the `BlockProbe`'s. A `SLOT` has
# there the kind and the count that the slot held before.
ROW = np.dtype(
    [
        ("tick", "<i8"),
        ("number", "<i4"),
        ("cause", "<i4"),
        ("cell", "<i4"),
        ("other", "<i4"),
        ("first", "<i4"),
        ("second", "<i4"),
        ("state", "<u2"),
        ("other_state", "<u2"),
        ("kind", "u1"),
        ("phase", "u1"),
        ("via", "u1"),
        ("finding", "u1"),
    ]
)
Rows = NDArray[Any]


@native
@final
class TraceRecorder(Recorder):
    """Causes left in the queues by earlier recordings are below `first`, and count as unknown."""

    first: int
    latest: int  # the number of the last happening
    readers: list[Callable[[Rows], None]]  # each is lent every batch
    wanted: list[Box | None]  # for each reader, the box outside which it keeps nothing
    _clock: Clock
    _level: Level
    _probe: BlockProbe
    _ahead: int  # the game time, less the world's tick
    _moment: int  # the time and phase of the last happening
    _moment_start: int  # the first number of that moment
    _batch: NDArray[np.int64]
    _words: Int64s
    _size: int
    _log: list[Any]  # see `EntityLog`
    _acting: Entity | None  # the entity whose turn it is
    _turn: int  # the number of that turn, which gets a row only once something comes of it
    _spawns: dict[int, int]  # by entity, the number of its `SPAWN`
    _endings: dict[int, Any]  # by entity, the game time and the kind of what may be its end

    def __init__(self, clock: Clock, latest: int) -> None:
        self._clock, self._level = clock, clock.level
        self._probe = BlockProbe(clock.level)
        self.first, self.latest = latest + 1, latest
        self.readers, self.wanted = [], []
        self._ahead = clock.level.time - clock.tick - (clock.has_run(Phase.TIME))
        self._moment, self._moment_start = -1, self.first
        self._batch = np.zeros(BATCH * WORDS, np.int64)
        self._words = as_int64s(self._batch)
        self._size = self._turn = 0
        self._log = EntityLog.of(clock.level).records
        self._acting, self._spawns, self._endings = None, {}, {}

    def boxes(self) -> list[Box] | None:
        return None if None in self.wanted else [box for box in self.wanted if box is not None]

    def record(self, happening: int, cell: int, first: int, second: int, cause: int) -> int:
        level, probe = self._level, self._probe
        if self._acting is not None:
            cause = self._within_turn(cause)
        if happening == Happening.RESTORE:
            self._spawns, self._endings = {}, {}
        tick = self._clock.tick + 1 if self._clock.stop else level.time - self._ahead
        self.latest += 1
        moment = (tick & LOW) << 5 | level.phase
        if moment != self._moment:
            self._moment, self._moment_start = moment, self.latest
        # Only what waited in a queue can have a cause from another phase.
        oldest = self.first if _was_queued(happening) else self._moment_start
        if not oldest <= cause < self.latest:
            cause = 0
        finding = probe.observe(happening, cell, first, second)
        other: int = probe.cell if finding else 0
        other_state: int = level.state(other)
        if happening == Happening.SLOT:  # which is told before the slot is written
            old = cast(Inventory, level.block_entities.at(level, cell)).slots[second & 255]
            other, other_state = kind_of(old), min(count_of(old), 0xFFFF)
        at = self._size
        self._words[at] = tick
        self._words[at + 1] = cause << 32 | self.latest
        self._words[at + 2] = other << 32 | cell
        self._words[at + 3] = second << 32 | first & LOW
        details = ((finding << 8 | probe.via) << 8 | level.phase) << 8 | happening
        self._words[at + 4] = details << 32 | other_state << 16 | level.state(cell)
        self._size = at + WORDS
        if self._size == BATCH * WORDS:
            self.drain()
        return self.latest

    def record_entity(self, happening: int, entity: Entity, stack: int, detail: int) -> None:
        if happening == Happening.ENTITY_TICK:
            self._acting, self._turn = entity, 0
            return
        more: Any = detail
        if happening == Happening.DEATH:
            more = self._ending(entity)
        elif happening in (Happening.HIT, Happening.PICK_UP, Happening.MERGE):
            self._endings[entity.number] = self._level.time, happening, detail
        number = self._record_about(happening, entity, stack, more, self._level.cause)
        if happening == Happening.SPAWN:
            self._spawns[entity.number] = number

    def record_explosion(self, x: float, y: float, z: float, power: float, cause: int) -> int:
        if self._acting is not None:
            cause = self._within_turn(cause)
        self._log.append((0, "explosion", x, y, z, 0, power))
        return self.record(Happening.EXPLOSION, 0, len(self._log) - 1, 0, cause)

    @exposed
    def record_move(self, record: Any) -> None:
        self._log.append(record)
        self.record(Happening.MOVE, 0, len(self._log) - 1, 0, 0)

    def _record_about(
        self, happening: int, entity: Entity, stack: int, detail: Any, cause: int
    ) -> int:
        self._log.append((entity.number, entity.kind, entity.x, entity.y, entity.z, stack, detail))
        return self.record(happening, 0, len(self._log) - 1, 0, cause)

    def _within_turn(self, cause: int) -> int:
        """What has no other cause while an entity acts has that entity as its cause."""
        acting = cast(Entity, self._acting)
        self._acting = None
        if self._level.phase != Phase.ENTITIES:
            return cause
        if not self._turn:
            spawn: int = self._spawns.get(acting.number, 0)
            self._turn = self._record_about(Happening.ENTITY_TICK, acting, acting.stack, 0, spawn)
        self._acting = acting
        return cause if cause > self._turn else self._turn

    def _ending(self, entity: Entity) -> Any:
        """See `manner_of_death`."""
        time, happening, detail = self._endings.pop(entity.number, (-1, 0, 0))
        if time == self._level.time:
            return happening, detail
        if entity.y < self._level.floor - VOID_DEPTH:
            return Happening.DEATH, "fell out of the world"
        is_old = isinstance(entity, ItemEntity) and cast(ItemEntity, entity).age >= LIFETIME
        return Happening.DEATH, "despawned" if is_old else "removed"

    @exposed
    def drain(self) -> None:
        """Hands the readers whatever they have not yet seen."""
        rows = self._batch[: self._size].view(ROW)
        self._size = 0
        if len(rows):
            for reader in self.readers:
                reader(rows)
        if self.latest > MAX_NUMBER - 2 * BATCH:
            raise TickwrightError("a trace numbers at most a billion happenings: trace fewer ticks")


@native
def _was_queued(happening: int) -> bool:
    return happening in (
        Happening.TICK,
        Happening.FLUID_TICK,
        Happening.EVENT,
        Happening.BLOCK_ENTITY,
        Happening.ENTITY_TICK,
    )
