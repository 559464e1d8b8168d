"""Searches for a build that does the same with fewer blocks, or in fewer ticks.

better = optimise("door.litematic", seconds=30)
print(better)
better.export("better.litematic")
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import floor
from numbers import Real
from typing import Any, cast

import numpy as np

from tickwright.blocks.analysis.diff import AIR, SHOWN, BlockChange, block_changes
from tickwright.blocks.analysis.naming.arguments import expect
from tickwright.blocks.analysis.naming.find_blocks import SIDES
from tickwright.blocks.analysis.naming.notation import block_name, counted, first_few, spell
from tickwright.blocks.analysis.optimising.checks import Keep
from tickwright.blocks.analysis.optimising.editing import (
    BuildEditor,
    as_it_starts,
    delay_of,
    is_same_part,
)
from tickwright.blocks.analysis.optimising.keep_door import KeepDoor
from tickwright.blocks.analysis.optimising.keep_function import KeepFunction
from tickwright.blocks.analysis.optimising.keep_rate import KeepRate
from tickwright.blocks.analysis.optimising.keep_table import KeepTable
from tickwright.blocks.analysis.optimising.moves import Moves, parse_swaps
from tickwright.blocks.analysis.optimising.search import OutOfTimeError, Search
from tickwright.blocks.analysis.orientation import MAX_ORIGINS, ORIENTATIONS, variants
from tickwright.blocks.analysis.play import Play
from tickwright.blocks.analysis.scenario import Scenario, Source, as_scenario
from tickwright.blocks.analysis.timing import only_input
from tickwright.blocks.build import Box, Build, Pos
from tickwright.blocks.formats import Written, write_build
from tickwright.blocks.formats.boxes import contains, each, ordered, plus, states_by_position
from tickwright.blocks.formats.text import sign_lines
from tickwright.engine.arguments import one_of, whole_number
from tickwright.engine.files import PathLike
from tickwright.engine.sweep import worker_pool
from tickwright.errors import TickwrightError

GOALS = ("both", "blocks", "ticks")
SECONDS, ORIGINS = 60.0, 4
MOST_BLOCKS = 250_000  # each trial loads the whole build
SHOWN_PLACES = 6  # of each kind of change
ENDINGS = {
    "finished": "It finished after {tried}: no further change helps.",
    "out of time": "The time ran out after {tried}: more --seconds may find more.",
    "interrupted": "It was interrupted after {tried}, and this is the best so far.",
}


@dataclass(frozen=True)
class Optimised:
    """The best build that was found, with what changed and what was gained. `str` is the report."""

    build: Build
    changes: list[BlockChange]  # each block that was taken out, swapped or given another delay
    blocks: tuple[int, int]  # before and after
    figures: dict[str, tuple[float, float]]  # likewise, such as the ticks to open
    kept: str
    placements: int  # orientations times origins
    checked: int  # those in which the original works, and so the result does
    tried: int  # moves
    ending: str  # "finished", "out of time" or "interrupted"

    def export(
        self, path: PathLike, *, version: str | None = None, allow_loss: bool = False
    ) -> Written:
        """Writes the build for the game, as `write_build` does. Raises `FileError`."""
        return write_build(self.build, path, version=version, allow_loss=allow_loss)

    def as_json(self) -> dict[str, Any]:
        """The report, as data."""
        fields = {key: value for key, value in vars(self).items() if key != "build"}
        return fields | {"changes": [change._asdict() for change in self.changes]}

    def lines(self, limit: int | None = SHOWN) -> Iterator[str]:
        """The report, with at most `limit` of the changes."""
        yield f"Kept: {self.kept}"
        for name, (before, after) in ({"Blocks": self.blocks} | self.figures).items():
            yield f"{name}: {before:,.0f}" + f" -> {after:,.0f}" * (after != before)
        yield from self._change_lines(limit)
        if self.checked == self.placements:
            origins = counted(self.placements // len(ORIENTATIONS), "origin")
            yield f"Checked in all {len(ORIENTATIONS)} orientations, at {origins}."
        elif self.checked:
            yield (
                f"Checked in the {self.checked} of {self.placements} orientations and origins "
                "in which the original works."
            )
        yield ENDINGS[self.ending].format(tried=counted(self.tried, "trial"))

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def _change_lines(self, limit: int | None) -> Iterator[str]:
        yield f"Changed: {counted(len(self.changes), 'block') if self.changes else 'nothing'}"
        groups: dict[str, list[str]] = {}
        for pos, before, after in sorted(self.changes, key=lambda change: change.after == AIR):
            words = f"{block_name(before)} swapped for {block_name(after)}"
            if after == AIR:
                words = f"{block_name(before)} taken out"
            elif delay_of(before) and delay_of(after):
                words = f"repeater delay {delay_of(before)} -> {delay_of(after)}"
            groups.setdefault(words, []).append(spell(pos))
        for words, places in islice(groups.items(), limit):
            yield f"  {words}: {first_few(places, limit and SHOWN_PLACES)}"
        if limit is not None and len(groups) > limit:
            yield f"  and {counted(len(groups) - limit, 'more kind')}"


def optimise(
    scenario: Source,
    keep: Keep | Callable[[Play], Any] | None = None,
    *,
    goal: str = "both",
    swaps: Sequence[str] | Mapping[str, str] = (),
    fixed: Sequence[Pos | Box] = (),
    seconds: float = SECONDS,
    origins: int = ORIGINS,
    workers: int | None = None,
    scheduler: Any = None,
    progress: Callable[[float, int], None] | None = None,
) -> Optimised:
    """Takes out blocks, lowers delays and swaps parts, as long as the build still does its job.

    `keep` is a `KeepDoor`, a `KeepTable`, a `KeepRate`, or a function that operates a `Play` and
    whose answer must stay the same. By default it is the rate of a scenario with rigs, the doorway
    of one with a click, and otherwise the truth table.

    With the `goal` "both", nothing may get worse. "blocks" allows a slower build, and "ticks" makes
    only the changes that gain time. `swaps` are such as "sticky_piston=piston". `fixed` positions
    and boxes are left alone. The result is checked in every orientation, at `origins` places.

    After `seconds`, or on Ctrl-C, it returns the best so far. `workers` and `scheduler` are those
    of `tickwright.engine.sweep.sweep`. `progress` is called with the seconds used and the blocks of
    the best so far. Raises `TickwrightError` for a save, for over 250,000 blocks, and if the
    build does no such job.
    """
    start = time.time()
    one_of(goal, "goal", GOALS)
    if not isinstance(seconds, Real) or not seconds > 0:
        raise TickwrightError(f"seconds is a number above 0, not {seconds!r}")
    parts, boxes = parse_swaps(swaps), _boxes(fixed)
    given = as_scenario(scenario, "optimise").in_memory()
    placements = variants(given, whole_number(origins, "the number of origins", 1, MAX_ORIGINS))
    whole = as_it_starts(given)
    if len(whole.states) > MOST_BLOCKS:
        raise TickwrightError(f"optimise takes at most {MOST_BLOCKS:,} blocks: give a --box")
    original = replace(whole, source=None)  # the workers have no use for the file's bytes
    scenario = _without_names(replace(given, path=original, start="saved"))
    plan = _keep(keep, scenario)._plan(scenario)
    pinned = plan.pinned | _pinned(plan.scenario, original, boxes)

    def report() -> None:
        if progress:
            progress(time.time() - start, len(search.best.design.build.states))

    plan = plan._replace(scenario=replace(plan.scenario, path=Build()))  # each run gives its own
    search = Search(plan, original, BuildEditor.of(plan.scenario, original, pinned), goal, report)
    moves, ending = Moves(original, pinned, parts, goal != "blocks"), "finished"
    try:
        with worker_pool(workers, scheduler) as pool:
            search.run(moves, placements, pool, start, start + seconds)
    except OutOfTimeError:
        ending = "out of time"
    except KeyboardInterrupt:
        ending = "interrupted"
    (build, _), figures = search.best
    return Optimised(
        replace(build, source=whole.source),
        [c for c in block_changes(original, build) if not is_same_part(c.before, c.after)],
        (len(original.states), len(build.states)),
        {name: (search.original_figures[name], after) for name, after in figures.items()},
        plan.kept,
        len(placements),
        len(search.cases),
        search.tried,
        ending,
    )


def _keep(keep: Any, scenario: Scenario) -> Keep:
    if isinstance(keep, type):
        raise TickwrightError(f"keep takes an instance: write {keep.__name__}()")
    if callable(keep):
        return KeepFunction(keep)
    if keep is not None:
        expect(keep, Keep, "keep", "a KeepDoor, a KeepTable, a KeepRate or a function")
        return cast(Keep, keep)
    if any(action.is_rig for action in scenario.actions):
        return KeepRate()
    return KeepDoor() if scenario.actions or only_input(scenario.play()) else KeepTable()


def _boxes(fixed: Sequence[Any]) -> list[Box]:
    expect(fixed, tuple | list, "fixed", "a list of positions and boxes")
    is_box = [isinstance(where, tuple | list) and len(where) == 2 for where in fixed]
    return [ordered(w if box else (w, w)) for w, box in zip(fixed, is_box, strict=True)]


def _without_names(scenario: Scenario) -> Scenario:
    """A name is looked up once, and not again in each edited build."""
    play = scenario.play()
    actions = [a._replace(target=play.unplace(play.place(a.target))) for a in scenario.actions]
    return replace(scenario, actions=tuple(actions))


def _pinned(scenario: Scenario, build: Build, boxes: list[Box]) -> frozenset[Pos]:
    """What the user fixed, what the actions reach, signs with words, and what holds an entity."""
    pinned = {pos for pos, nbt in build.block_entities.items() if any(sign_lines(nbt))}
    for action in scenario.actions:
        assert not isinstance(action.target, str)
        reach = ordered((action.target, action.far or action.target))
        pinned |= {action.target, *(pos for pos in build.block_entities if contains(reach, pos))}
    for nbt in build.entities:
        pos = each(floor, np.nan_to_num(nbt["Pos"]))
        pinned |= {pos, *(plus(pos, side) for side in SIDES.values())}
    pinned |= {pos for pos in states_by_position(build) if any(contains(b, pos) for b in boxes)}
    return frozenset(pinned)
