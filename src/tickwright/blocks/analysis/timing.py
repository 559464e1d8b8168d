"""How long a build takes: a door to open, close and reset, or a clock or a flyer to repeat."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from tickwright.blocks.analysis.diff import Differences, differences
from tickwright.blocks.analysis.measuring.doorway import Doorway, find_doorway
from tickwright.blocks.analysis.measuring.fingerprint import Fingerprint
from tickwright.blocks.analysis.measuring.period import Period, find_period
from tickwright.blocks.analysis.measuring.settling import last_change, settles, ticks_to_settle
from tickwright.blocks.analysis.naming.find_blocks import find_blocks
from tickwright.blocks.analysis.naming.notation import TICKS_A_SECOND, block_name, duration, spell
from tickwright.blocks.analysis.play import REST_LIMIT, Play
from tickwright.blocks.analysis.scenario import Action, Source, as_scenario
from tickwright.blocks.analysis.tracing.changed_cells import ChangedCells, tracking_changes
from tickwright.blocks.build import Box, Build, Pos
from tickwright.blocks.controls import level_of
from tickwright.blocks.formats.boxes import bounds, ordered, size_of
from tickwright.blocks.kernel.access import writable_cell
from tickwright.blocks.registry import Trait
from tickwright.errors import TickwrightError

# What rests this soon is no flying machine, so it need not be watched tick by tick.
BRIEF_TICKS = 400
SUSTAINED_CLICKS = 8
SHOWN = 8  # differences from the first state


class ClickTiming(NamedTuple):
    """What one click sets off. Ticks count from that click."""

    name: str  # "opening" or "closing"; with no doorway, "first click" or "second click"
    ticks: int  # until the last block of the doorway is in place; with no doorway, until rest
    rest: int  # until it has settled
    gap: int  # from then on, the next click ends just as it would after a long wait

    @property
    def reset(self) -> int:
        """The wait between looking done and being ready."""
        return max(0, self.gap - self.ticks)


@dataclass(frozen=True)
class DoorTiming:
    """The times of a door, or of anything else that comes to rest after each click."""

    input: Pos
    doorway: Box | None
    strokes: tuple[ClickTiming, ClickTiming]
    safe_gap: int  # for any click, and for many in a row
    left_over: Differences  # from the first state, after two clicks

    def as_json(self) -> dict[str, Any]:
        """The result as plain data, as `--json` prints it."""
        strokes = [
            {"name": click.name, **_both("", click.ticks), **_both("reset_", click.reset)}
            | _both("rest_", click.rest)
            | _both("safe_gap_", click.gap)
            for click in self.strokes
        ]
        return {
            "kind": "door" if self.doorway else "mechanism",
            "input": self.input,
            "doorway": self.doorway,
            "strokes": strokes,
            **_both("safe_gap_", self.safe_gap),
            "returns": not self.left_over,
            "left_over": self.left_over.as_json(),
        }

    def lines(self, limit: int | None = SHOWN) -> Iterator[str]:
        """The report, as the command prints it."""
        yield f"Input: {spell(self.input)}"
        if self.doorway:
            size = " x ".join(map(str, size_of(*self.doorway)))
            yield f"Doorway: {':'.join(map(spell, self.doorway))} ({size})"
        for click in self.strokes:
            yield (
                f"{click.name.capitalize()}: {duration(click.ticks)}, "
                f"reset {duration(click.reset)}, at rest after {duration(click.rest)}"
            )
        yield f"Shortest safe gap between clicks: {duration(self.safe_gap)}"
        if self.left_over:
            yield f"It does not return to its first state. Different: {self.left_over.summary()}"
            yield from self.left_over.lines(limit)
        else:
            yield "It returns to its first state."


@dataclass(frozen=True)
class SingleRun:
    """Something with no click to repeat, or that neither rests nor repeats."""

    ticks: int  # from the last action
    at_rest: bool

    def as_json(self) -> dict[str, Any]:
        """The result as plain data, as `--json` prints it."""
        return {"kind": "once" if self.at_rest else "restless", **_both("", self.ticks)}

    def lines(self, limit: int | None = None) -> Iterator[str]:
        """The report, as the command prints it."""
        if self.at_rest:
            yield f"It comes to rest after {duration(self.ticks)}."
        else:
            yield f"It neither rests nor repeats in {duration(self.ticks)}. --ticks waits longer."


def timing(
    scenario: Source, doorway: Box | None = None, progress: Callable[[int], None] | None = None
) -> DoorTiming | Period | SingleRun:
    """Times the scenario's last action; the others prepare for it. `ticks` limits every wait.

    With no action, a build that is at rest has its only lever or button clicked. Raises
    `TickwrightError` if there is nothing to click, or if a click opens no given `doorway`.
    """
    scenario = as_scenario(scenario, "timing")
    limit = REST_LIMIT if scenario.ticks is None else scenario.ticks
    play = replace(scenario, ticks=None).play()
    world = play.world
    last = prepare(play)
    if last is None:
        found = _watch(play, limit, progress)
        if not (isinstance(found, SingleRun) and found.at_rest):
            return found
        last = only_input(play)
        if last is None and found.ticks:
            return found
        if last is None:
            raise TickwrightError("it is at rest and has no single input: say what to --use")
    elif last.verb == "use":
        # A file can be saved with work pending, which is no part of the click's.
        moment = world.snapshot()
        if not settles(world, min(limit, BRIEF_TICKS)):
            world.restore(moment)
    start = world.snapshot()
    play.pending.appendleft(last)
    play.act()
    found = _watch(play, limit, progress)
    if isinstance(found, Period) or not found.at_rest or last.verb != "use":
        return found
    world.restore(start)
    assert not isinstance(last.target, str)
    return ClickTimer(play, last.target, limit).measure(doorway and ordered(doorway))


def prepare(play: Play) -> Action | None:
    """Plays up to the last action that is no rig, and returns that one undone."""
    last = next((each for each in reversed(play.pending) if not each.is_rig), None)
    if last is not None:
        play.pending.reverse()
        play.pending.remove(last)
        play.pending.reverse()
    play.advance(play.first_tick if last is None else last.tick or 0)
    return last


def _watch(play: Play, limit: int, progress: Callable[[int], None] | None) -> Period | SingleRun:
    world, first, moment = play.world, play.world.tick, play.world.snapshot()
    ticks = ticks_to_settle(world, min(limit, BRIEF_TICKS))
    if ticks is not None:
        return SingleRun(ticks, True)
    world.restore(moment)
    return find_period(play, limit, progress) or SingleRun(world.tick - first, world.at_rest)


def only_input(play: Play) -> Action | None:
    found = find_blocks(play.world.to_build(), lambda name: name.endswith(("lever", "_button")))
    return Action("use", found[0].pos) if len(found) == 1 else None


class ClickTimer:
    """Clicks one block again and again, from snapshots."""

    def __init__(self, play: Play, target: Pos, limit: int) -> None:
        self.play, self.world, self.target, self.limit = play, play.world, target, limit
        self.items_in = Fingerprint(play.coords).items_in

    def measure(self, box: Box | None) -> DoorTiming:
        moments, builds, rests = [self.world.snapshot()], [self.play.build()], []
        for click in ("first", "second"):
            self.world.use(self.target)
            rest = ticks_to_settle(self.world, self.limit)
            if rest is None:
                raise TickwrightError(
                    f"after the {click} click it does not rest within {duration(self.limit)}"
                )
            rests.append(rest)
            moments.append(self.world.snapshot())
            builds.append(self.play.build())
        doorway = find_doorway(builds[0], builds[1], box)
        if doorway is None and box is not None:
            raise TickwrightError("the first click neither opens nor closes that doorway")
        names = ["first click", "second click"]
        if doorway is not None:
            names = ["opening", "closing"] if doorway.opened else ["closing", "opening"]
        strokes = []
        for name, moment, rest in zip(names, moments, rests, strict=False):
            self.world.restore(moment)
            gap = self._safe_gap(2, range(rest, -1, -1))
            ticks = rest if doorway is None else self._last_move(doorway, rest)
            strokes.append(ClickTiming(name, ticks, rest, gap))
        self.world.restore(moments[0])
        least = max(click.gap for click in strokes)
        return DoorTiming(
            self.play.unplace(self.target),
            None if doorway is None else bounds(np.array(doorway.cells)),
            (strokes[0], strokes[1]),
            self._safe_gap(SUSTAINED_CLICKS, range(max(*rests, least), least - 1, -1)),
            lasting_differences(builds[0], builds[2]),
        )

    def _last_move(self, doorway: Doorway, rest: int) -> int:
        cells = {writable_cell(level_of(self.world), self.play.place(pos)) for pos in doorway.cells}
        self.world.use(self.target)
        return last_change(self.world, rest, cells)

    def _safe_gap(self, clicks: int, gaps: range) -> int:
        """Shortens the gap until the clicks end otherwise than they do with a rest after each."""
        with tracking_changes(self.world) as changed_cells:
            patient = self._after(clicks, None, changed_cells)
            for gap in gaps:
                if patient is None or self._after(clicks, gap, changed_cells) != patient:
                    return min(gap + 1, gaps[0])
        return gaps[-1]

    def _after(
        self, clicks: int, gap: int | None, changed_cells: ChangedCells
    ) -> dict[int, object] | None:
        """What ends up changed, or None if it jams or runs on. The world is left as it was."""
        world, moment = self.world, self.world.snapshot()
        kind = block_name(world.get(self.target))
        changed_cells.take()
        try:
            for _ in range(clicks):
                if block_name(world.get(self.target)) != kind:
                    return None
                world.use(self.target)
                if gap is None:
                    settles(world, self.limit)
                else:
                    world.step(gap)
            if not settles(world, self.limit):
                return None
            cells, before, now = changed_cells.take()
            holds_items = level_of(world).states.memory["traits"][now] & Trait.HAS_BLOCK_ENTITY
            suspects = cells[(before != now) | (holds_items != 0)].tolist()
            ending = {cell: self._lasting_in(cell) for cell in suspects}
        finally:
            world.restore(moment)
        return {cell: found for cell, found in ending.items() if found != self._lasting_in(cell)}

    def _lasting_in(self, cell: int) -> object:
        """As `lasting_differences` sees one cell."""
        state = self.world.get(level_of(self.world).position(cell))
        if state.startswith("minecraft:note_block["):
            return "any note"
        return state, self.items_in(cell)


def lasting_differences(before: Build, after: Build) -> Differences:
    """Blocks and items. Not entities, which seldom stop in the same place, nor a note's pitch."""
    found = differences(replace(before, entities=[]), replace(after, entities=[]))
    blocks = [c for c in found.blocks if c.replaced or block_name(c.after) != "note_block"]
    items = [change for change in found.contents if change.what.startswith("slot")]
    return replace(found, blocks=blocks, contents=items)


def _both(prefix: str, ticks: int) -> dict[str, float]:
    return {f"{prefix}ticks": ticks, f"{prefix}seconds": ticks / TICKS_A_SECOND}
