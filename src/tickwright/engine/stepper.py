"""Steps through a tick's phases and hooks, and can stop between any two of them.

A tick is a row of stops, three to a phase: the hooks before it, its own work, and the hooks after
it. Saves hold a stop's number, so this numbering is part of the save format.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Final

from tickwright.engine.lock import WorldLock
from tickwright.engine.native import exposed, inline, native, plain
from tickwright.engine.phases import Hook, Phases
from tickwright.errors import TickwrightError

STOPS_PER_PHASE: Final = 3
BEFORE: Final = 0
WORK: Final = 1
AFTER: Final = 2


@native
class Stepper:
    """A kit overrides `run_phase`, and may override `run_hooks`, `phase_in` and `advance`.

    `owner` is the public world, which hooks are called with. A stop counts as passed once it has
    begun, so whatever raises an error is not run again when the tick goes on.
    """

    phases: Phases
    lock: WorldLock  # which the caller of `step` or `run_to` holds
    tick: int  # how many are complete
    stop: int  # the next one to run in the present tick; zero between ticks
    stops: int  # in a whole tick
    running: bool

    def __init__(self, phases: Sequence[str], lock: Any = None) -> None:
        self.lock = WorldLock() if lock is None else lock
        self.phases = Phases(phases)
        self.stops = STOPS_PER_PHASE * len(phases)
        self.tick = self.stop = 0
        self.running = False

    # What a kit overrides.

    @exposed
    def run_phase(self, phase: int, owner: object) -> None:
        raise NotImplementedError

    @exposed
    def run_hooks(self, point: int, owner: object) -> None:
        """Called at every point that `run_until` passes, whether or not it has hooks."""
        if self.phases.hooked >> point & 1:
            for hook in self.phases.at(point):
                self.lock.call_user(hook, (owner,))

    def phase_in(self, turn: int) -> int:
        """The phase that runs in this turn of a tick, for a kit whose order can vary."""
        return turn

    @exposed
    def advance(self, end: int, owner: object) -> bool:
        """Finishes a tick, or leaps over many as far as the tick `end`. False ends the run."""
        self.run_until(self.stops, owner)
        return True

    # What a kit calls.

    @exposed
    def step(self, count: int, owner: object) -> None:
        """Runs until `count` more ticks are complete."""
        end = self.tick + count
        self.enter()
        try:
            while self.tick < end and self.advance(end, owner):
                self.lock.poll()
        finally:
            self.running = False

    @exposed
    def run_to(self, point: int, owner: object) -> None:
        """Runs to the next time that a point of `Phases` is reached, its hooks included."""
        until = self.stop_after(point)
        self.enter()
        try:
            if self.stop >= until:
                self.run_until(self.stops, owner)
            self.run_until(until, owner)
        finally:
            self.running = False

    @exposed
    def stop_after(self, point: int) -> int:
        """The stop that follows the hooks of a point."""
        turn: int = 0
        while self.phase_in(turn) != point >> 1:
            turn += 1
        return STOPS_PER_PHASE * turn + (AFTER if point & 1 else BEFORE) + 1

    @exposed
    def run_until(self, until: int, owner: object) -> None:
        """Runs the present tick's stops that come before the stop `until`."""
        while self.stop < until:
            phase = self.phase_in(self.stop // STOPS_PER_PHASE)
            part = self.stop % STOPS_PER_PHASE
            self.stop += 1
            if part == WORK:
                self.run_phase(phase, owner)
            else:
                self.run_hooks(2 * phase + (part == AFTER), owner)
        if self.stop == self.stops:
            self.stop = 0
            self.tick += 1

    @exposed
    def run_without_hooks(self, owner: object, first_turn: int = 0) -> None:
        """Runs a tick from one turn to its end, more quickly, for when nothing is hooked."""
        for turn in range(first_turn, self.stops // STOPS_PER_PHASE):
            self.stop = STOPS_PER_PHASE * turn + WORK + 1
            self.run_phase(self.phase_in(turn), owner)
        self.stop = 0
        self.tick += 1

    @plain
    def hook(self, before: str | None, after: str | None) -> Callable[[Hook], Hook]:
        """The decorator that a world's `hook` returns."""
        add = self.phases.hook(before, after)
        return lambda function: self.lock.read(add, (function,), {})

    @plain
    def unhook(self, function: Callable[..., Any]) -> None:
        self.lock.read(self.phases.unhook, (function,), {})

    @inline
    def enter(self) -> None:
        """Begins a run. The caller clears `running` when it ends, in a `finally`."""
        if self.running:
            self.refuse_nesting()
        self.running = True

    def refuse_nesting(self) -> None:
        raise TickwrightError("a hook cannot step the world that is calling it")
