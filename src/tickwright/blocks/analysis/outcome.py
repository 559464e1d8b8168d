"""What a run did: the tick on which it came to rest, and what it changed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tickwright.blocks.analysis.breakpoints import parse_breakpoint, play_until, run_until
from tickwright.blocks.analysis.checks.held_back import held_back_by
from tickwright.blocks.analysis.checks.warnings import BuildWarning
from tickwright.blocks.analysis.diff import SHOWN, Differences, differences
from tickwright.blocks.analysis.naming.notation import TICKS_A_SECOND, counted, duration, spell
from tickwright.blocks.analysis.play import Play
from tickwright.blocks.analysis.scenario import Source, as_scenario
from tickwright.blocks.analysis.tracing.entries import stack_details
from tickwright.blocks.build import Pos
from tickwright.blocks.item_stack import ItemStack


class RigCount(NamedTuple):
    """What was drained from one container, or what the build took from one that was fed."""

    pos: Pos
    is_drain: bool
    stacks: list[ItemStack]

    def __str__(self) -> str:
        listed = ", ".join(map(str, self.stacks)) or "nothing"
        return f"{'Drained' if self.is_drain else 'Fed'} at {spell(self.pos)}: {listed}"

    def as_json(self) -> dict[str, Any]:
        items = [stack_details(each) | {"contents": each.contents} for each in self.stacks]
        return {"pos": self.pos, "kind": "drain" if self.is_drain else "feed", "items": items}


@dataclass(frozen=True)
class Outcome:
    """When a run ended, and what it changed."""

    tick: int  # on which the run ended
    rest_tick: int | None  # None if something was still pending then
    gave_up: bool  # it was to run until rest, and none came
    changes: Differences
    until: Sequence[str] = ()  # the breakpoints, as typed
    met: str | None = None  # the one that ended the run
    rigs: Sequence[RigCount] = ()
    held_back_by: BuildWarning | None = None  # a state in the file that kept the build from acting

    def as_json(self) -> dict[str, Any]:
        """The result as plain data, as `--json` prints it."""
        return {
            "tick": self.tick,
            "at_rest": self.rest_tick is not None,
            "rest_tick": self.rest_tick,
            "changes": self.changes.as_json(),
            "until": self.met and {"met": self.met, "tick": self.tick},
            "rigs": [each.as_json() for each in self.rigs],
            "held_back_by": self.held_back_by and self.held_back_by._asdict(),
        }

    def lines(self, limit: int | None = SHOWN) -> Iterator[str]:
        """The report, as the command prints it."""
        yield f"Changed: {self.changes.summary()}"
        yield from self.changes.lines(limit)
        yield from map(str, self.rigs[:limit])
        if limit is not None and len(self.rigs) > limit:
            yield f"and {counted(len(self.rigs) - limit, 'more container')}"
        if self.held_back_by:
            is_piston = self.held_back_by.kind == "waiting_piston"
            remedy = "after a block update" if is_piston else "with --start built"
            yield f"It would do more {remedy}: {self.held_back_by}."
        if self.met is not None:
            yield f"Stopped on tick {self.tick:,}, by --until {self.met}"
            return
        if self.until:
            yield "No breakpoint was met."
        if self.rest_tick is not None:
            ran = f" Ran to tick {self.tick:,}." if self.tick > self.rest_tick else ""
            seconds = self.rest_tick / TICKS_A_SECOND
            yield f"Came to rest on tick {self.rest_tick:,} ({seconds:g} s).{ran}"
        elif self.gave_up:
            yield (
                f"It never came to rest in {duration(self.tick)}. Give --ticks to run for "
                "another length, or ask `tickwright timing` for its period."
            )
        else:
            yield f"Still running on tick {self.tick:,}."


def outcome(
    play: Play | Source, progress: Callable[[int], None] | None = None, until: Sequence[str] = ()
) -> Outcome:
    """Plays to the end or a breakpoint. The changes are in the file's own positions and states.

    `until` has breakpoints as `--until` takes them. Raises what the world's `step` does.
    """
    play = play if isinstance(play, Play) else as_scenario(play, "outcome").play()
    before = play.build()
    points = [parse_breakpoint(text, play) for text in until]
    stop = play_until(play, points, progress) if points else None
    rested = play.world.tick if points and play.world.at_rest else None
    if points and not stop and play.scenario.ticks is not None:  # something may yet grow
        with play.reporting():
            stop = run_until(play.world, points, play.last_tick - play.world.tick)
    met = until[points.index(stop.breakpoint)] if stop else None
    rest_tick = play.finish(progress) if not stop else stop.tick if play.world.at_rest else None
    rest_tick = rest_tick if rest_tick is None or rested is None else rested
    gave_up = rest_tick is None and play.scenario.ticks is None and not stop
    changes = differences(before, play.build())
    fed = {
        play.unplace(pos) for rig in play.world.rigs if not rig.is_drain for pos in rig.positions
    }
    changes = replace(changes, contents=[each for each in changes.contents if each.pos not in fed])
    cause = held_back_by(play, changes) if rest_tick is not None and not until else None
    return Outcome(
        play.world.tick, rest_tick, gave_up, changes, until, met, _rig_counts(play), cause
    )


def _rig_counts(play: Play) -> list[RigCount]:
    counts = [
        RigCount(play.unplace(pos), is_drain, stacks)
        for rig in play.world.rigs
        for is_drain in [rig.is_drain]
        for pos, stacks in rig.by_container().items()
    ]
    return [each for each in counts if each.stacks] or counts[:SHOWN]
