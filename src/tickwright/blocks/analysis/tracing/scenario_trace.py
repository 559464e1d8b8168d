"""Plays a scenario into a trace."""

from __future__ import annotations

from collections.abc import Callable

from tickwright.blocks.analysis.play import Play
from tickwright.blocks.analysis.trace import Filter, Trace
from tickwright.errors import TickwrightError


def trace_of(
    play: Play, keep: Filter, progress: Callable[[int], None], paths: bool = False
) -> Trace:
    run_up_to(play, (keep.ticks[0] or 0) if keep.ticks else 0)
    with Trace(play.world, keep, play.coords, paths=paths) as trace:
        play.finish(progress)
    return trace


def run_up_to(play: Play, first: int) -> None:
    """Runs, unrecorded, what comes before the first tick that is wanted."""
    if play.scenario.ticks is not None and first > play.last_tick:
        raise TickwrightError(f"--from {first} is after the run, which ends at {play.last_tick}")
    if first > play.first_tick:
        play.advance(first - 1)
