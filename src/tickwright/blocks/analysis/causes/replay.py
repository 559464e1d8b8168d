"""Answers a question about a scenario by running it unrecorded, and then replaying its end."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple, TypeVar

from tickwright.blocks.analysis.play import PROGRESS_STEPS, Play
from tickwright.blocks.analysis.scenario import Action
from tickwright.blocks.analysis.trace import Trace
from tickwright.blocks.analysis.why import (
    Explanation,
    Precedence,
    first_shared_tick,
    why,
    why_first,
)
from tickwright.blocks.build import Pos
from tickwright.blocks.kernel.snapshots import Snapshot
from tickwright.errors import TickwrightError

Answer = TypeVar("Answer", Explanation, Precedence)

SMALL = 200_000  # happenings: a replay this short is extended even if it has the answer
LARGE = 5_000_000  # and one this long is not, even if it has only part of it


class Checkpoint(NamedTuple):
    tick: int
    snapshot: Snapshot
    pending: tuple[Action, ...]
    blocks: list[str]  # those that are asked about


class Replay:
    def __init__(
        self,
        play: Play,
        places: list[Pos],
        tick: int | None = None,
        progress: Callable[[int], None] = lambda done: None,
    ) -> None:
        """Runs to `tick`, or to the scenario's end."""
        self.play, self.places, self.tick = play, places, tick
        self._checkpoints: list[Checkpoint] = []
        self._mark()

        def mark(done: int) -> None:
            self._mark()
            progress(done)

        if tick is None:
            play.finish(mark)
            return
        if tick < play.first_tick or (play.scenario.ticks is not None and tick > play.last_tick):
            raise TickwrightError(
                f"tick {tick} is not in the run, which is from {play.first_tick} "
                f"to {play.last_tick}"
            )
        for goal in range(play.first_tick, tick, (tick - play.first_tick) // PROGRESS_STEPS + 1):
            play.advance(goal)
            mark(goal - play.first_tick)
        play.advance(tick)

    def why(self) -> Explanation:
        (pos,) = self.places
        answer = self._ask(lambda trace: why(trace, pos), self.play.world.tick)
        marks = self._checkpoints
        changes = [b.tick for a, b in pairwise(marks) if a.blocks != b.blocks]
        if not answer.steps and changes:  # it last changed long before the end of a busy run
            earlier = self._ask(lambda trace: why(trace, pos), changes[-1])
            answer.steps, answer.ticks = earlier.steps, earlier.ticks
            answer.since, answer.complete = earlier.since, earlier.complete
        return answer

    def why_first(self) -> Precedence:
        one, other = self.places
        end = self.play.world.tick
        tick = self._first_shared_tick(end) if self.tick is None else self.tick
        return self._ask(
            lambda trace: why_first(trace, one, other, tick), end if tick is None else tick
        )

    def _first_shared_tick(self, end: int) -> int | None:
        ends = [mark.tick for mark in self._checkpoints[1:]] + [end]
        for start, until in zip(self._checkpoints, ends, strict=True):
            tick = first_shared_tick(self._replayed(start, until), *self.places)
            if tick is not None:
                return tick
        return None

    def _replayed(self, start: Checkpoint, end: int) -> Trace:
        self.play.world.restore(start.snapshot)
        self.play.pending = deque(start.pending)
        with Trace(self.play.world, coords=self.play.coords) as trace:
            self.play.advance(end)
        return trace

    def _mark(self) -> None:
        world = self.play.world
        blocks = [world.get(pos) for pos in self.places]
        self._checkpoints.append(
            Checkpoint(world.tick, world.snapshot(), tuple(self.play.pending), blocks)
        )

    def _ask(self, question: Callable[[Trace], Answer], end: int) -> Answer:
        """Replays from further and further back, until the answer is whole."""
        first, *later = self._checkpoints
        marks = [first, *(mark for mark in later if mark.tick < end)]
        back = 1
        while True:
            start = marks[max(len(marks) - back, 0)]
            trace = self._replayed(start, end)
            back *= 4
            if start is first or len(trace) > LARGE:
                return question(trace)
            if len(trace) > SMALL:
                with suppress(TickwrightError):  # what is asked about happened further back
                    answer = question(trace)
                    if answer.complete:
                        return answer
