"""Runs a level's phases in order. It can stop at any of them, and skips ticks with no work."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.brick_collector import next_collection
from tickwright.blocks.kernel.cell_bits import STATE
from tickwright.blocks.kernel.grid import PINNED
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.memo import DETAIL, ActionKind
from tickwright.blocks.kernel.phases import PHASE_NAMES, Phase
from tickwright.blocks.kernel.properties import Fluid
from tickwright.blocks.kernel.recorder import Happening
from tickwright.blocks.kernel.ticking_area import Work
from tickwright.engine.native import exposed, inline, leaf, native
from tickwright.engine.schedule import NEVER
from tickwright.engine.stepper import STOPS_PER_PHASE, WORK, Stepper

POLL_INTERVAL: Final = 3


@native
@final
class Clock(Stepper):
    level: Level
    owner: object  # what hooks are called with
    _collect_at: int
    _is_ahead: bool  # whether circuits are running on, from the game time `_left_at`
    _left_at: int

    def __init__(self, level: Level, owner: object) -> None:
        Stepper.__init__(self, PHASE_NAMES, level.lock)
        self.level, self.owner = level, owner
        self._collect_at, self._is_ahead, self._left_at = 0, False, 0

    @exposed
    def run(self, count: int, until_rest: bool) -> None:
        """Runs until `count` more ticks are complete, or a refusal or Ctrl-C ends the run."""
        level, end = self.level, self.tick + count
        rounds: int = 0
        self.enter()
        try:
            while self.tick < end and level.refusal is None:
                if until_rest and not self.stop and self.is_at_rest():
                    break
                if self.stop or self.phases.hooked or not self._may_leap():
                    self.run_until(self.stops, self.owner)
                elif level.subsystems.phases:
                    self._leap_with_subsystems(end)
                else:
                    self._leap(end)
                if level.circuits.heat > level.circuits.threshold:
                    level.circuits.compile(level)
                if level.bricks_made > self._collect_at:
                    self._free_air()
                rounds += 1
                if rounds & POLL_INTERVAL == 0 or level.lock.signals.swapped:
                    if level.refusal is None:  # or else a later call would be left to raise it
                        level.lock.poll()
        finally:
            self.running = False

    def _free_air(self) -> None:
        """The first tick only sets the pace. While a recorder listens, any cell may be named."""
        if self._collect_at and self.level.recorder is None:
            self.level.snapshots.free_air()
        self._collect_at = next_collection(self.level)

    @exposed
    def has_run(self, phase: int) -> bool:
        """Whether the world has stopped in a tick, after the work of this phase."""
        return self.stop > STOPS_PER_PHASE * self.phase_in(phase) + WORK

    @exposed
    def set_time(self, time: int) -> None:
        """Sets the game time of a level in which nothing is pending yet."""
        level = self.level
        level.time = time
        level.block_ticks.refill(time, [])
        level.fluid_ticks.refill(time, [])
        level.block_entities.alarms.clear(time)
        behind = self.has_run(Phase.TIME) and not self.has_run(Phase.BLOCK_ENTITIES)
        level.block_entities.finished = time - behind

    @exposed
    def next_work(self) -> int:
        """The game time of the next tick that has work, the subsystems' aside, or `NEVER`."""
        return min(self._next_other_work(), self.level.block_ticks.schedule.next_due())

    @inline
    def _next_other_work(self) -> int:
        level = self.level
        if level.events.has_waiting() or level.entities.count or level.block_entities.movers.size:
            if not level.limited or level.area.is_stirring(level):
                return level.time + 1
        due = level.fluid_ticks.schedule.next_due()
        return min(due, level.block_entities.alarms.next_due(), NEVER)

    @exposed
    def is_at_rest(self) -> bool:
        subsystems = self.level.subsystems
        return self.next_work() == NEVER and not (subsystems.phases and subsystems.is_pending())

    @inline
    def _may_leap(self) -> bool:
        """A leap has today's order of phases, which matters once anything grows."""
        level = self.level
        return level.shortcuts and (level.growth.due == NEVER or level.settings.version >= 1_18_00)

    def phase_in(self, turn: int) -> int:
        """Before 1.18 the three chunk phases and the three before them swapped places."""
        if self.level.settings.version >= 1_18_00 or not Phase.TIME < turn < Phase.BLOCK_EVENTS:
            return turn
        return turn + 3 if turn < Phase.CHUNKS else turn - 3

    @exposed
    def run_hooks(self, point: int, owner: object) -> None:
        self.level.changes += 1
        self.level.phase = point >> 1
        if self.phases.hooked >> point & 1:
            for hook in self.phases.at(point):
                self.level.lock.call_user(hook, (owner,))

    @inline
    def _leap(self, end: int) -> None:
        """Skips to the next tick with work, or to `end`, and runs it."""
        level = self.level
        start = level.time
        if level.growth.due < start + end - self.tick:
            level.growth.run_ahead(min(self.next_work() - 1, start + end - self.tick))
        until = min(self._next_other_work(), start + end - self.tick)
        until = min(until, max(level.growth.due, start + 1))
        level.advance_to(min(until, level.block_ticks.schedule.next_due()))
        if level.block_ticks.schedule.has_due():
            level.phase = Phase.BLOCK_TICKS
            self._run_block_ticks(until)
        self._run(Phase.FLUID_TICKS)
        self._run(Phase.CHUNKS)
        self._run(Phase.BLOCK_EVENTS)
        self._run(Phase.ENTITIES)
        self._run(Phase.BLOCK_ENTITIES)
        level.phase = Phase.INPUT
        self.tick += level.time - start

    def _leap_with_subsystems(self, end: int) -> None:
        """Leaps as far as the subsystems have nothing to do, or else runs one tick in full."""
        level = self.level
        due = level.subsystems.next_work()
        if level.limited or level.client_log is not None:  # then any work is their business
            if level.circuits.active and self._run_circuits_ahead(end, due):
                return
            due = min(due, self.next_work(), level.growth.due)
        idle = due - level.time - 1
        if idle > 0:
            self._leap(min(self.tick + idle, end))
        else:
            self.run_without_hooks(self.owner)

    def _run_circuits_ahead(self, end: int, due: int) -> bool:
        """Compiled logic is no subsystem's business until it touches the grid, which ends a run.

        Returns false if anything else comes first. `due` is when the subsystems next have work.
        """
        level, ticks = self.level, self.level.block_ticks
        due = min(due, self._next_other_work(), level.growth.due)
        until = min(due - 1, level.time + end - self.tick)
        if ticks.schedule.next_due() > until or level.settings.version < 1_18_00:
            return False
        until = min(until, ticks.next_listed() - 1)
        if ticks.schedule.next_due() > until:
            return False
        self._is_ahead, self._left_at = True, level.time
        try:
            level.advance_to(ticks.schedule.next_due())
            level.phase = Phase.BLOCK_TICKS
            self._run_block_ticks(until)
        finally:
            self.tick, self._is_ahead = self.ticks_complete(), False
        self.run_without_hooks(self.owner, Phase.BLOCK_TICKS + 1)
        return True

    @leaf
    def ticks_complete(self) -> int:
        return self.tick + (self.level.time - self._left_at - 1 if self._is_ahead else 0)

    @exposed
    def run_phase(self, phase: int, owner: object) -> None:
        level = self.level
        level.changes += 1
        level.phase = phase
        if phase != Phase.TIME and level.subsystems.phases >> phase & 1:
            level.subsystems.run(level, phase)
        self._run(phase)
        if phase == Phase.TIME and level.subsystems.phases >> phase & 1:
            level.subsystems.run(level, phase)

    @inline
    def _run(self, phase: int) -> None:
        self.level.phase = phase
        if phase == Phase.TIME:
            self.level.advance_to(self.level.time + 1)
        elif phase == Phase.BLOCK_TICKS:
            if self.level.block_ticks.schedule.has_due():
                self._run_block_ticks(self.level.time)
        elif phase == Phase.FLUID_TICKS:
            if self.level.fluid_ticks.schedule.has_due():
                self.run_fluid_ticks()
        elif phase == Phase.CHUNKS:
            if self.level.growth.due <= self.level.time:
                self.level.growth.run()
        elif phase == Phase.BLOCK_EVENTS:
            if self.level.events.has_waiting():
                self._run_events()
        elif phase == Phase.ENTITIES:
            if self.level.entities.count:
                self.level.entities.run(self.level)
        elif phase == Phase.BLOCK_ENTITIES:
            self._run_block_entities()

    def _run_block_ticks(self, until: int) -> None:
        """Compiled circuits may run on alone, as far as the game time `until`."""
        level, ticks = self.level, self.level.block_ticks
        level.take_out_tile_ticks()
        if level.circuits.active:
            level.circuits.run(level, until)
        schedule = ticks.schedule
        while schedule.has_due():
            level.run_tile_tick(schedule.take())

    @exposed
    def run_fluid_ticks(self) -> None:
        level, ticks = self.level, self.level.fluid_ticks
        ticks.take_out()
        while ticks.schedule.has_due():
            key = ticks.schedule.take()
            ticks.finish(key)
            cell = key >> 16
            state = level.state(cell)
            if level.states.fluid[state] == key & STATE:
                level.begin(Happening.FLUID_TICK, cell, state, 0, ticks.schedule.cause)
                liquid = level.water if key & STATE == Fluid.WATER else state
                level.behaviour(liquid).fluid_tick(level, cell, state)

    def _run_events(self) -> None:
        level = self.level
        while level.events.has_waiting():
            key = level.events.take()
            level.changes += 1
            cell, action = key >> 32, key >> 8 & 255
            state = level.state(cell)
            if level.limited and not level.area.runs(level, cell, Work.BLOCKS):
                level.area.held_events.setdefault(key, level.events.cause)
                level.flag_brick(cell >> 6, PINNED)
            elif level.states.block[state] == key >> 16 & STATE:
                if level.client_log is not None:
                    level.client_log.record(Happening.EVENT, cell, state, key & 65535, 0)
                level.begin(Happening.EVENT, cell, state, action, level.events.cause)
                if level.memo.takes(level.states.traits[state]) and action < 4:
                    event = ActionKind.BLOCK_EVENT | (key & 65535) << DETAIL
                    level.memo.perform(level, cell, state, event)
                else:
                    level.behaviour(state).trigger_event(level, cell, state, action, key & 255)

    def _run_block_entities(self) -> None:
        block_entities = self.level.block_entities
        if block_entities.movers.size or block_entities.alarms.has_due():
            block_entities.run(self.level)
        block_entities.finished = self.level.time
