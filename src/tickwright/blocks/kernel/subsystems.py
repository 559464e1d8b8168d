"""What joins a level only once it is needed, such as its weather, tickets and players.

A level without any pays one test of a flag. A subsystem can work in any phase, says when it next
has work, and goes into snapshots, saves and digests. To be read back it is listed in saving.py.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self, cast, final

from tickwright.engine.lock import WorldLock
from tickwright.engine.native import exposed, native, plain
from tickwright.engine.schedule import NEVER
from tickwright.errors import TickwrightError

if TYPE_CHECKING:
    from tickwright.blocks.kernel.level import Level


@native
class Subsystem:
    """A subclass may be native or plain Python. Merely joining must change nothing in the world."""

    level: Level
    phases: int  # a bit for each phase that it works in; set by `work_in`
    rank: int  # within a phase the lowest goes first, and then the first by name

    def __init__(self, level: Level) -> None:
        self.level = level
        self.phases = self.rank = 0

    @classmethod
    def of(cls, level: Level) -> Self:
        """The level's one subsystem of this class, which joins now if it has not yet."""
        subsystem: Self = level.subsystems.named.get(cls.__name__) or level.subsystems.join(
            cls(level)
        )
        return subsystem

    @classmethod
    def find(cls, level: Level) -> Self | None:
        """The same, or `None` if it has not joined."""
        return level.subsystems.named.get(cls.__name__)

    @property
    def _lock(self) -> WorldLock:
        return self.level.lock

    @plain
    def work_in(self, *phases: int) -> None:
        """With no phase, it costs a tick nothing."""
        self.phases = sum({1 << phase for phase in phases})
        self.level.subsystems.enlist()

    # Working.

    @exposed
    def run(self, phase: int) -> None:
        """Comes before the kernel's own work, except that game time has moved on in `TIME`.

        It must be right on any tick: `next_work` only lets idle ones be skipped.
        """

    @exposed
    def next_work(self) -> int:
        """The game time of the next tick in which it has to run, or `NEVER`."""
        return NEVER

    @exposed
    def is_pending(self) -> bool:
        """Whether its work keeps the world from being at rest. The endless kind does not."""
        return self.next_work() != NEVER

    # What every subsystem is told.

    @exposed
    def chunk_stopped(self, x: int, z: int, work: int) -> None:
        """A chunk no longer does one kind of `Work` (see ticking_area.py)."""

    @exposed
    def chunk_resumed(self, x: int, z: int, work: int, missed: int) -> None:
        """A chunk does one kind of `Work` again, after so many ticks without."""

    @exposed
    def night_skipped(self, ticks: int) -> None:
        """Sleep has moved day time on by so much, and left game time as it was."""

    @exposed
    def time_skipped(self, ticks: int) -> None:
        """`world.skip` has moved game time on by so much, and run no tick."""

    @exposed
    def rule_changed(self, name: str) -> None:
        """A game rule has a new value in `level.settings`."""

    # Keeping.

    @exposed
    def capture(self) -> Any:
        """A value that nothing changes later, from which `revert` restores it."""
        return None

    @exposed
    def revert(self, captured: Any) -> None:
        """Comes after the blocks, queues and entities have gone back."""

    @exposed
    def save(self) -> Any:
        """Data that JSON can hold, free of cell and state numbers. `None` if it is as new."""
        return None

    @exposed
    def load(self, saved: Any) -> None:
        """Comes after the blocks, queues and entities are in place."""


@native
@final
class Subsystems:
    named: dict[str, Any]
    joined: int  # how many
    phases: int  # those in which any of them works
    _working: list[Subsystem]
    _new: list[tuple[int, Any]]  # what each captured as it joined

    def __init__(self) -> None:
        self.named, self._working, self._new = {}, [], []
        self.joined = self.phases = 0

    @exposed
    def join(self, subsystem: Subsystem) -> Any:
        self.named[type(subsystem).__name__] = subsystem
        self._new.append((subsystem.phases, subsystem.capture()))
        self.joined += 1
        self.enlist()
        return subsystem

    @exposed
    def enlist(self) -> None:
        self._working, self.phases = [], 0
        for subsystem in self.everyone():
            if subsystem.phases:
                self._working.append(subsystem)
                self.phases |= subsystem.phases

    @exposed
    def everyone(self) -> list[Subsystem]:
        return sorted(self.named.values(), key=_rank)

    def run(self, level: Level, phase: int) -> None:
        """An error waits for the end of the tick, as a refusal does."""
        for subsystem in self._working:
            if cast(Subsystem, subsystem).phases >> phase & 1:
                try:
                    cast(Subsystem, subsystem).run(phase)
                except TickwrightError as error:
                    level.refusal = level.refusal or error

    def next_work(self) -> int:
        due: int = NEVER
        for subsystem in self._working:
            due = min(due, cast(Subsystem, subsystem).next_work())
        return due

    def is_pending(self) -> bool:
        for subsystem in self._working:
            if cast(Subsystem, subsystem).is_pending():
                return True
        return False

    def capture(self) -> list[tuple[int, Any]]:
        return [
            (cast(Subsystem, p).phases, cast(Subsystem, p).capture()) for p in self.named.values()
        ]

    def revert(self, captured: list[tuple[int, Any]]) -> None:
        """One that has joined since becomes as new."""
        changed = False
        for index, subsystem in enumerate(list(self.named.values())):
            known = captured is not None and index < len(captured)
            phases, state = captured[index] if known else self._new[index]
            changed |= cast(Subsystem, subsystem).phases != phases
            cast(Subsystem, subsystem).phases = phases
            cast(Subsystem, subsystem).revert(state)
        if changed:
            self.enlist()


def _rank(subsystem: Subsystem) -> tuple[int, str]:
    return subsystem.rank, type(subsystem).__name__
