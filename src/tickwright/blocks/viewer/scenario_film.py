"""Plays a scenario into a film."""

from __future__ import annotations

from pathlib import Path

from tickwright.blocks.analysis.play import Play
from tickwright.blocks.analysis.tracing.scenario_trace import run_up_to
from tickwright.blocks.build import Pos
from tickwright.blocks.viewer.film import MAX_TICKS, Film
from tickwright.errors import TickwrightError

FILMED_WAIT = 400  # ticks to film after the last action, if the build does not rest


def film_of(play: Play, first: int, watch: list[Pos]) -> Film:
    world, is_timed = play.world, play.scenario.ticks is not None
    last = max([first, play.first_tick, *(action.tick or 0 for action in play.actions)])
    last = max(last, play.last_tick) if is_timed else last
    if last - max(first, play.first_tick) >= MAX_TICKS:
        raise TickwrightError(f"a page holds under {MAX_TICKS:,} ticks: begin later, with --from")
    run_up_to(play, first)
    with Film(world, Path(play.scenario.name).resolve().name, watch, play.coords) as film:
        play.advance(last)
        if not is_timed:
            play.settle(FILMED_WAIT)
    return film
