"""`CatchUp`: `world.skip`, and the options that make up for gaps and slept nights."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from tickwright.blocks.build import Box
from tickwright.blocks.kernel.access import (
    MAX_TICKS,
    checked_position,
)
from tickwright.blocks.kernel.block_set import full_names
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.phases import Phase
from tickwright.blocks.kernel.subsystems import Subsystem
from tickwright.blocks.registry import block_type, entity_type
from tickwright.blocks.registry.states import quoted
from tickwright.blocks.registry.tables import NAMESPACE
from tickwright.blocks.server.handle import Handle
from tickwright.blocks.server.skipping.request import Request, Skipped, left_in
from tickwright.blocks.server.skipping.timeline import skip
from tickwright.blocks.speed.catch_up.area import CatchUpArea, NotSkipped
from tickwright.blocks.speed.catch_up.closed_forms import apply_closed_forms
from tickwright.engine.arguments import as_names, whole_number
from tickwright.engine.locked import locked
from tickwright.engine.schedule import NEVER
from tickwright.errors import TickwrightError

__all__ = ["CatchUp", "NotSkipped", "Skipped"]

LONGEST_SKIP = 10**15
EVERYWHERE = None


class Options(NamedTuple):
    after_gap: int | None = None
    after_sleep: bool = False
    blacklist: tuple[str, ...] = ()
    # Ticks still to make up: how many, then a chunk with its `Work`, or nothing for everywhere.
    owed: tuple[tuple[int, ...], ...] = ()


class CatchUp(Handle):
    """`world.catch_up`. The game makes up no time, so every option starts off."""

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self._missed = MissedTime.of(level)

    @property
    @locked
    def after_gap(self) -> int | None:
        """A chunk that ticks again after more than so many ticks is caught up.

        Setting it raises `TickwrightError` for anything but `None` or a whole number from 0.
        """
        return self._missed.options.after_gap

    @after_gap.setter
    @locked
    def after_gap(self, ticks: int | None) -> None:
        self._missed.change(after_gap=_checked_gap(ticks))

    @property
    @locked
    def after_sleep(self) -> bool:
        """Whether a night that is slept through is caught up."""
        return self._missed.options.after_sleep

    @after_sleep.setter
    @locked
    def after_sleep(self, on: bool) -> None:
        self._missed.change(after_sleep=bool(on))

    @property
    @locked
    def blacklist(self) -> tuple[str, ...]:
        """The blocks, entities and `#tags` that are never caught up.

        Setting it raises `TickwrightError` for a name that is none of those.
        """
        return self._missed.options.blacklist

    @blacklist.setter
    @locked
    def blacklist(self, names: Iterable[str]) -> None:
        self._missed.change(blacklist=_checked(names))

    @property
    @locked
    def last(self) -> Skipped | None:
        """The result of the latest skip, gap or night."""
        return self._missed.last


class MissedTime(Subsystem):
    """Keeps the options, and the gaps and nights that are still to be made up."""

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.options = Options()
        self.last: Skipped | None = None

    def skip(self, ticks: int, machines: bool, request: Request) -> Skipped:
        clock = self.level.clock
        ticks = whole_number(ticks, "a skip", 0, min(LONGEST_SKIP, MAX_TICKS - clock.tick))
        if clock.running or clock.stop:
            raise TickwrightError("a world can skip only between ticks; step() finishes the tick")
        self.last = Skipped(ticks, skip(request, ticks, machines) if ticks else [])
        return self.last

    def request(
        self, box: Box | None, blacklist: Iterable[str], budget: int, empty: Callable[[], Level]
    ) -> Request:
        """Checks what a user has given."""
        barred = _named(self.options.blacklist + _checked(blacklist))
        budget = whole_number(budget, "a budget", 1, MAX_TICKS)
        return Request(self.level, self._in_game(box), barred, budget, empty)

    def _in_game(self, box: Box | None) -> Any:
        if box is None:
            return None
        if not isinstance(box, tuple | list) or len(box) != 2:
            raise TickwrightError(f"a box is two corners, such as ((0, 0, 0), (9, 4, 9)): {box!r}")
        for corner in box:
            checked_position(corner)
        spans = [
            sorted((int(a) + o, int(b) + o))
            for a, b, o in zip(*box, self.level.origin, strict=True)
        ]
        return tuple(zip(*spans, strict=True))

    def _make_up(self, area: CatchUpArea, ticks: int) -> None:
        if ticks:
            apply_closed_forms(area, ticks, False)
        self.last = Skipped(ticks, left_in(area))

    # Gaps and nights are made up where no tick is half done.

    def chunk_resumed(self, x: int, z: int, work: int, missed: int) -> None:
        if self.options.after_gap is not None and missed > self.options.after_gap:
            self.change(owed=(*self.options.owed, (min(missed, LONGEST_SKIP), x, z, int(work))))

    def night_skipped(self, ticks: int) -> None:
        if self.options.after_sleep:
            self.change(owed=(*self.options.owed, (ticks,)))

    def next_work(self) -> int:
        return self.level.time + 1 if self.options.owed else NEVER

    def run(self, phase: int) -> None:
        owed, barred = self.options.owed, _named(self.options.blacklist)
        self.change(owed=())
        gaps: dict[int, dict[tuple[int, int], int]] = {}
        for ticks, *place in owed:
            if place:
                chunks = gaps.setdefault(ticks, {})
                chunks[place[0], place[1]] = chunks.get((place[0], place[1]), 0) | place[2]
            else:
                self._make_up(CatchUpArea(self.level, None, EVERYWHERE, barred), ticks)
        for ticks, chunks in sorted(gaps.items()):
            self._make_up(CatchUpArea(self.level, None, chunks, barred), ticks)

    def change(self, **fields: Any) -> None:
        self.options = self.options._replace(**fields)
        self.work_in(*((Phase.FUNCTIONS, Phase.INPUT) if self.options.owed else ()))

    def capture(self) -> Any:
        return self.options

    def revert(self, captured: Any) -> None:
        self.options = captured

    def save(self) -> Any:
        return None if self.options == Options() else self.options

    def load(self, saved: Any) -> None:
        gap, after_sleep, blacklist, owed = saved
        self.options = Options(_checked_gap(gap), bool(after_sleep), _checked(blacklist))
        for ticks, *_ in owed:
            whole_number(ticks, "a gap", 0, LONGEST_SKIP)
        self.change(owed=tuple(tuple(map(int, each)) for each in owed))


def _checked_gap(ticks: int | None) -> int | None:
    return None if ticks is None else whole_number(ticks, "a gap", 0, MAX_TICKS)


def _checked(names: Iterable[str]) -> tuple[str, ...]:
    words = []
    for name in as_names(names, "a blacklist"):
        word, found = name.replace(NAMESPACE, "", 1), frozenset[str]()
        with suppress(KeyError):
            found = full_names(word)
        is_known = (block_type(n) or entity_type(n) or not n.startswith(NAMESPACE) for n in found)
        if len(word.split()) != 1 or not any(is_known):
            raise TickwrightError(f"there is no block, entity or tag called {quoted(name)}")
        words.append(word)
    return tuple(words)


def _named(words: tuple[str, ...]) -> frozenset[str]:
    return full_names(" ".join(words))
