"""`Client`: what the server would send to a player, and what it would not."""

from __future__ import annotations

from math import dist, floor
from typing import Any, NamedTuple, final

from tickwright.blocks.build import Box, Pos, Vec, spell_position
from tickwright.blocks.formats.boxes import ordered
from tickwright.blocks.kernel.access import (
    cell_of,
    checked_position,
    game_box,
    get_block,
)
from tickwright.blocks.kernel.entities import EntityView
from tickwright.blocks.kernel.flags import CLIENTS
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.phases import PHASE_NAMES, Phase
from tickwright.blocks.kernel.recorder import Happening
from tickwright.blocks.kernel.subsystems import Subsystem
from tickwright.blocks.physics.sky.sky import Sky
from tickwright.blocks.server.handle import Handle
from tickwright.blocks.server.players.change_log import ChangeLog
from tickwright.engine.locked import locked
from tickwright.engine.native import exposed, native, plain
from tickwright.errors import TickwrightError

__all__ = ["Change", "Client", "Packet"]

CLOCK_INTERVAL = 20
LEAST_MOVE = 2**-8.5  # blocks
JOLT = 0.1  # a change of speed that gets an item sent out of turn
# How many ticks apart the tracker sends each kind's moves. Any other kind's are 3 apart.
_SLOW = "arrow spectral_arrow trident experience_orb falling_block item"
_MEDIUM = """tnt snowball egg ender_pearl experience_bottle splash_potion lingering_potion fireball
    small_fireball dragon_fireball wither_skull wind_charge breeze_wind_charge llama_spit"""
INTERVALS = {**dict.fromkeys(_SLOW.split(), 20), **dict.fromkeys(_MEDIUM.split(), 10), "player": 2}


class Packet(NamedTuple):
    """One message from the server."""

    tick: int  # how many were complete when it was sent
    kind: str  # "time", "block", "block_event", "add_entity", "move_entity" or "remove_entity"
    pos: Pos | Vec | None
    value: Any  # game and day time; a state; block, action and detail; an entity's number and kind


class Change(NamedTuple):
    """A state that a block took, and when."""

    tick: int
    phase: str
    pos: Pos
    state: str


class Tracked(NamedTuple):
    sent: EntityView
    since: int  # game time
    velocity: Vec  # at the last look


class Client(Handle):
    """`world.watch()`: a player who sees a box, or everything. After a restore it looks afresh."""

    def __init__(self, level: Level, box: Box | None = None) -> None:
        super().__init__(level)
        seen = None if box is None else game_box(level, ordered(box))
        self._sync = ClientSync.of(level)
        self._sync.start(seen)

    @locked
    def stop(self) -> None:
        """Keeps what it has seen so far, and costs nothing more."""
        self._sync.stop()

    @property
    @locked
    def packets(self) -> list[Packet]:
        """What was sent, oldest first."""
        return self._sync.packets()

    @property
    @locked
    def undrawn(self) -> list[Change]:
        """The states that blocks had and lost between two flushes, such as a 0-tick pulse's."""
        return list(self._sync.undrawn)

    @locked
    def get(self, pos: Pos) -> str:
        """A block as it was last sent. Raises `TickwrightError` outside the client's box."""
        return self._sync.block(pos)

    @locked
    def entities(self) -> list[EntityView]:
        """The entities, as they were last sent."""
        return self._sync.entities()


@native
@final
class ClientSync(Subsystem):
    """Works out the packets. It is no part of the world's state."""

    undrawn: list[Change]
    _log: ChangeLog
    _packets: list[Packet]
    _shown: dict[int, int]  # by cell, where the client may be behind
    _changes: list[tuple[int, Change]]
    _tracked: dict[int, Tracked]

    def __init__(self, level: Level) -> None:
        Subsystem.__init__(self, level)
        self._log = ChangeLog(level.clock)
        self._packets, self.undrawn, self._shown, self._changes, self._tracked = [], [], {}, [], {}

    @plain
    def start(self, box: Box | None) -> None:
        if self.level.client_log is None:
            self.level.client_log, self._log.box = self._log, box
            self.revert(None)
            self.level.watchers_changed()
        elif box != self._log.box:
            raise TickwrightError("a client is already watching another box: stop it first")

    @plain
    def stop(self) -> None:
        self._read_log()
        self.level.client_log = None
        self.level.watchers_changed()
        self.work_in()

    @plain
    def packets(self) -> list[Packet]:
        self._read_log()
        return list(self._packets)

    @plain
    def block(self, pos: Pos) -> str:
        self._read_log()
        if not self._sees(checked_position(pos)):
            raise TickwrightError(
                f"{spell_position(pos)} is outside the box that the client watches"
            )
        state = self._shown.get(cell_of(self.level, pos))
        return get_block(self.level, pos) if state is None else self.level.states.name(state)

    @plain
    def _sees(self, pos: Pos | Vec) -> bool:
        return self._log.sees(*(floor(a) + b for a, b in zip(pos, self.level.origin, strict=True)))

    @plain
    def entities(self) -> list[EntityView]:
        return [tracked.sent for tracked in self._tracked.values()]

    @exposed
    def next_work(self) -> int:
        if self._log.entries or self._changes or self._tracked or self._log.count_entities():
            return self.level.time + 1
        return self.level.time + CLOCK_INTERVAL - self.level.time % CLOCK_INTERVAL

    @exposed
    def is_pending(self) -> bool:
        return False

    @exposed
    def run(self, phase: int) -> None:
        level = self.level
        if self._log.entries:
            self._read_log()
        if phase == Phase.BLOCK_SYNC:
            if self._changes:
                self._flush()
        elif phase == Phase.ENTITY_TRACKER:
            if self._tracked or self._log.count_entities():
                self._track()
        elif (level.time + 1) % CLOCK_INTERVAL == 0:
            self._send("time", None, (level.time, Sky.of(level).day_time(level.time)))

    def _send(self, kind: str, pos: Pos | Vec | None, value: Any) -> None:
        self._packets.append(Packet(self.level.clock.tick, kind, pos, value))

    def _read_log(self) -> None:
        """A block event is sent as it runs. A change waits for the flush."""
        level = self.level
        for tick, phase, happening, cell, first, second, flags in self._log.entries:
            pos = level.position(cell)
            if happening == Happening.EVENT:
                event = level.states.type_of(first).name, second >> 8, second & 255
                self._packets.append(Packet(tick, "block_event", pos, event))
                continue
            self._shown.setdefault(cell, first)
            if flags & CLIENTS:
                change = Change(tick, PHASE_NAMES[phase], pos, level.states.name(second))
                self._changes.append((cell, change))
        self._log.entries = []

    def _flush(self) -> None:
        sent = {}
        for cell, change in self._changes:
            if cell not in sent:
                sent[cell] = get_block(self.level, change.pos)
                self._send("block", change.pos, sent[cell])
                del self._shown[cell]
            if change.state != sent[cell]:
                self.undrawn.append(change)
        self._changes = []

    @plain
    def _track(self) -> None:
        time, views = self.level.time, self.level.entities.views(self.level)
        before, self._tracked = self._tracked, {}
        for view in views if self._log.box is None else [v for v in views if self._sees(v.pos)]:
            tracked = before.pop(view.number, None)
            if tracked is None:
                tracked = Tracked(view, time, view.velocity)
                self._send("add_entity", view.pos, (view.number, view.kind))
            elif _is_due(tracked, view, time) and dist(view.pos, tracked.sent.pos) >= LEAST_MOVE:
                tracked = tracked._replace(sent=view)
                self._send("move_entity", view.pos, (view.number, view.kind))
            self._tracked[view.number] = tracked._replace(velocity=view.velocity)
        for gone, _, _ in before.values():
            self._send("remove_entity", gone.pos, (gone.number, gone.kind))

    @exposed
    def revert(self, captured: Any) -> None:
        self._log.entries, self._shown, self._changes, self._tracked = [], {}, [], {}
        phases = (Phase.TIME_SYNC, Phase.BLOCK_SYNC, Phase.ENTITY_TRACKER)
        self.work_in(*(() if self.level.client_log is None else phases))


def _is_due(tracked: Tracked, view: EntityView, time: int) -> bool:
    kind = view.kind.removeprefix("minecraft:")
    jolted = kind == "item" and dist(view.velocity, tracked.velocity) > JOLT
    return jolted or (time - tracked.since) % INTERVALS.get(kind, 3) == 0
