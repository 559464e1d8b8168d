"""Is a build directional or locational? Runs it every way round and in many places.

Two runs are alike if, turned back, they have the same blocks and items after every tick.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import zip_longest
from typing import Any, NamedTuple

from tickwright.blocks.analysis.diff import Differences, differences
from tickwright.blocks.analysis.measuring.fingerprint import Fingerprint
from tickwright.blocks.analysis.naming.notation import counted
from tickwright.blocks.analysis.play import REST_LIMIT, Play
from tickwright.blocks.analysis.scenario import Scenario, Source, as_scenario
from tickwright.blocks.analysis.tracing.changed_cells import tracking_changes
from tickwright.blocks.build import Build, Pos
from tickwright.engine.sweep import sweep
from tickwright.errors import TickwrightError

ORIENTATIONS = [(rotate, mirror) for mirror in (None, "x") for rotate in (0, 90, 180, 270)]
ORIGINS, MAX_ORIGINS = 16, 10_000
SPREAD = (10_000, 32, 10_000)  # how far from the scenario's origin the others lie
MARGIN = 200  # ticks to follow a run for, beyond what the scenario as given needs
SHOWN_GROUPS, SHOWN_DIFFERENCES = 6, 4


class Variant(NamedTuple):
    """One way to place a build."""

    rotate: int
    mirror: str | None
    origin: Pos

    def play(self, scenario: Scenario) -> Play:
        return replace(scenario, **self._asdict()).play()


class History(NamedTuple):
    """A fingerprint of the blocks for each tick on which they changed."""

    states: tuple[tuple[int, int], ...]
    at_rest: bool


@dataclass(frozen=True)
class Group:
    """Runs that were alike."""

    variants: list[Variant]
    scenario: Scenario  # of the first variant
    last_change: int
    at_rest: bool
    ends_alike: bool  # this and the next two compare it with the first group
    parts_on: int | None
    differences: Differences | None  # on that tick; only for the first few groups
    by_chance: bool  # whether another seed alone changes it; likewise

    def as_json(self) -> dict[str, Any]:
        return {
            "options": self.scenario.options(),
            "arguments": self.scenario.arguments(),
            "last_change_tick": self.last_change,
            "at_rest": self.at_rest,
            "ends_alike": self.ends_alike,
            "parts_on_tick": self.parts_on,
            "differences": self.differences.as_json() if self.differences else None,
            "by_chance": self.by_chance,
            "variants": [variant._asdict() for variant in self.variants],
        }

    def lines(self, everything: bool = False) -> Iterator[str]:
        ways = dict.fromkeys(variant[:2] for variant in self.variants)
        turns = ", ".join(f"{turn}{f' mirrored {flip}' if flip else ''}" for turn, flip in ways)
        yield f"  turned: {'every way' if len(ways) == len(ORIENTATIONS) else turns}"
        ending = "last change" if self.at_rest else "still running"
        yield f"  {ending} on tick {self.last_change:,}"
        if self.parts_on is not None:
            ends = "but ends alike" if self.ends_alike else "and ends otherwise"
            yield f"  parts from group 1 on tick {self.parts_on:,}, {ends} (group 1 -> this one)"
        if self.differences:
            yield from (
                f"  {line}"
                for line in self.differences.lines(None if everything else SHOWN_DIFFERENCES)
            )
        if self.by_chance:
            yield "  another --seed also changes it, so the cause may be chance, and not its place"
        yield f"  options: {self.scenario.options()}"


@dataclass(frozen=True)
class Sweep:
    """Whether a build is directional or locational, and the runs that show it."""

    groups: list[Group]  # the scenario's own first, and then the largest
    locational: bool
    directional: bool | None  # None if being locational hides it

    @property
    def runs(self) -> int:
        """How many runs were made, in all the groups."""
        return sum(len(group.variants) for group in self.groups)

    def as_json(self) -> dict[str, Any]:
        """The result as plain data, as `--json` prints it."""
        return {
            "directional": self.directional,
            "locational": self.locational,
            "runs": self.runs,
            "groups": [group.as_json() for group in self.groups],
        }

    def lines(self, everything: bool = False) -> Iterator[str]:
        """The report, as the command prints it."""
        kinds = ["directional"] * bool(self.directional) + ["locational"] * self.locational
        verdict = " and ".join(kinds) or "neither directional nor locational"
        outcomes = f"{counted(len(self.groups), 'outcome')} in {self.runs:,} runs"
        yield f"It is {verdict}: {outcomes}."
        if len(self.groups) == 1:
            if not self.groups[0].at_rest:
                yield f"They were followed to tick {self.groups[0].scenario.ticks}."
            return
        if all(group.ends_alike for group in self.groups):
            yield "They all end alike, and differ only on the way."
        for number, group in enumerate(self.groups[: None if everything else SHOWN_GROUPS], 1):
            yield ""
            yield f"Group {number}: {counted(len(group.variants), 'run')}"
            yield from group.lines(everything)
        if len(self.groups) > SHOWN_GROUPS and not everything:
            yield ""
            yield f"and {counted(len(self.groups) - SHOWN_GROUPS, 'more group')}"
        yield ""
        yield "Give a group's options to `tickwright why`, `view` or `run`."


def sweep_orientations(
    scenario: Source,
    origins: int = ORIGINS,
    *,
    workers: int | None = None,
    scheduler: Any = None,
    progress: Callable[[int], None] | None = None,
) -> Sweep:
    """Runs the scenario in all eight orientations, at its own origin and at random others.

    `workers`, `scheduler` and `progress` are those of `tickwright.engine.sweep.sweep`. Raises
    `TickwrightError` for a save, which cannot be moved.
    """
    given = as_scenario(scenario, "sweep_orientations")
    scenario = given.in_memory()  # workers are sent the build: a cluster may not have the file
    listed = variants(scenario, origins)
    trial = listed[0].play(scenario)
    rest = trial.finish()
    if scenario.ticks is None and rest is None:
        scenario = replace(scenario, ticks=trial.last_tick - REST_LIMIT + MARGIN)
    end = 2 * (rest or 0) + MARGIN if scenario.ticks is None else scenario.ticks
    follow = partial(_history, scenario, end)
    histories = sweep(follow, listed, workers=workers, scheduler=scheduler, progress=progress)
    members: dict[History, list[Variant]] = {}
    outcomes: dict[tuple[int, str | None], set[History]] = {}
    for variant, history in zip(listed, histories, strict=True):
        members.setdefault(history, []).append(variant)
        outcomes.setdefault(variant[:2], set()).add(history)
    first = histories[0]
    groups: list[Group] = []
    for history in sorted(members, key=lambda each: (each != first, -len(members[each]))):
        variant, tick, found = members[history][0], _parting(first, history), None
        if tick is not None and len(groups) < SHOWN_GROUPS:
            found = differences(*(_at(scenario, v, tick) for v in (listed[0], variant)))
        by_chance = (
            len(members) > 1
            and len(groups) < SHOWN_GROUPS
            and _history(replace(scenario, seed=scenario.seed + 1), end, variant) != history
        )
        last_change, ending = history.states[-1]
        ends_alike = (ending, history.at_rest) == (first.states[-1][1], first.at_rest)
        own = replace(scenario, path=given.path, box=given.box, **variant._asdict())
        rests = history.at_rest
        groups.append(
            Group(members[history], own, last_change, rests, ends_alike, tick, found, by_chance)
        )
    return Sweep(groups, *_verdict(list(outcomes.values())))


def variants(scenario: Scenario, origins: int) -> list[Variant]:
    """The scenario's own comes first."""
    if not 1 <= origins <= MAX_ORIGINS:
        raise TickwrightError(f"a sweep takes 1 to {MAX_ORIGINS:,} origins, not {origins}")
    generator, (x, y, z) = random.Random(scenario.seed), scenario.origin
    places = [scenario.origin]
    for _ in range(origins - 1):
        dx, dy, dz = (generator.randint(-reach, reach) for reach in SPREAD)
        places.append((x + dx, y + dy, z + dz))
    own = scenario.rotate, scenario.mirror
    # Flipping z is flipping x and turning half way round.
    twin = ((own[0] + 180) % 360, "x") if own[1] == "z" else own
    ways = [own, *(way for way in ORIENTATIONS if way != twin)]
    return [Variant(*way, place) for way in ways for place in places]


def _verdict(outcomes: list[set[History]]) -> tuple[bool, bool | None]:
    """Turning also moves each block, so only an orientation that is steady proves anything."""
    locational = any(len(seen) > 1 for seen in outcomes)
    steady = [seen for seen in outcomes if len(seen) == 1]
    if any(seen.isdisjoint(other) for seen in steady for other in outcomes):
        return locational, True
    return locational, None if locational else False


def _history(scenario: Scenario, end: int, variant: Variant) -> History:
    play = variant.play(scenario)
    play.act()
    world, fingerprint = play.world, Fingerprint(play.coords)
    states = [(world.tick, fingerprint.value)]
    with tracking_changes(world) as changed_cells:
        while True:
            following = play.next_action_tick if world.at_rest else world.tick + 1
            if following is None or following > end:
                return History(tuple(states), world.at_rest)
            play.advance(following)
            fingerprint.update(changed_cells.take())
            if fingerprint.value != states[-1][1]:
                states.append((world.tick, fingerprint.value))


def _parting(one: History, other: History) -> int | None:
    for mine, theirs in zip_longest(one.states, other.states):
        if mine != theirs:
            return min(state[0] for state in (mine, theirs) if state)
    return None


def _at(scenario: Scenario, variant: Variant, tick: int) -> Build:
    play = variant.play(scenario)
    play.advance(tick)
    return replace(play.build(), entities=[])
