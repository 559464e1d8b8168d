"""Keeps a door's doorway, the passage through it, and its return to its first state."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from tickwright.blocks.analysis.diff import AIR, Differences
from tickwright.blocks.analysis.measuring.doorway import Doorway, find_doorway, is_passable
from tickwright.blocks.analysis.measuring.settling import settles, ticks_to_settle
from tickwright.blocks.analysis.naming.find_blocks import SIDES
from tickwright.blocks.analysis.naming.notation import block_name, duration, spell
from tickwright.blocks.analysis.optimising.checks import FAILED, Check, Figures, Keep, Plan, Verdict
from tickwright.blocks.analysis.play import REST_LIMIT, Play
from tickwright.blocks.analysis.scenario import Scenario
from tickwright.blocks.analysis.timing import ClickTimer, lasting_differences, only_input, prepare
from tickwright.blocks.build import Box, Build, Pos
from tickwright.blocks.formats.boxes import (
    bounds,
    box_of,
    contains,
    each,
    ordered,
    plus,
    size_of,
    states_by_position,
)
from tickwright.blocks.registry import Trait, block_type, parse_state
from tickwright.errors import TickwrightError

SAFE_GAP = "Shortest safe gap between clicks, in ticks"
CYCLES = 2  # a fault that the first cycle leaves behind may show only in the second
MARGIN = 100  # ticks to wait for an edited door, beyond twice what the original needs


@dataclass(frozen=True)
class KeepDoor(Keep):
    """The last click opens and closes the same doorway, no slower, and the door returns as well.

    The walls, floor and ceiling of the passage through it stay. `doorway` is as for `timing`. A
    door that shuts by itself stays open for at least as long.
    """

    doorway: Box | None = None

    def _plan(self, scenario: Scenario) -> Plan:
        limit = REST_LIMIT if scenario.ticks is None else scenario.ticks
        scenario = _with_a_click(replace(scenario, ticks=None))
        play, target = _ready(scenario, limit)
        start, builds, rest = play.world.snapshot(), [play.build()], 0
        for _ in range(2):
            play.world.use(target)
            ticks = ticks_to_settle(play.world, limit)
            if ticks is None:
                raise TickwrightError(f"after a click it does not rest within {duration(limit)}")
            rest = max(rest, ticks)
            builds.append(play.build())
        left_over = _places(lasting_differences(builds[0], builds[2]))
        box = self.doorway and ordered(self.doorway)
        doorway, other = find_doorway(builds[0], builds[1], box), builds[1]
        shuts_itself = doorway is None
        if doorway is None:
            play.world.restore(start)
            doorway, other = _widest_opening(play, target, rest, box)
        passage = _passage(doorway, other if doorway.opened else builds[0])
        first, second = (_look_of(build, doorway, passage) for build in (builds[0], other))
        box = bounds(np.array(doorway.cells))
        check: DoorCheck = LeverDoorCheck(first, second, box, left_over, 2 * rest + MARGIN)
        if shuts_itself:
            play.world.restore(start)
            button = ButtonDoorCheck(first, second, box, left_over, check.limit, 0)
            check = replace(button, least_open=len(button.open_ticks(play, target)))
        kept = f"the doorway at {':'.join(map(spell, box))}, its passage and its return"
        return Plan(kept, scenario, check, frozenset(first.blocks))


class Look(NamedTuple):
    """What someone in the passage sees, with the door open or with it shut."""

    clear: list[Pos]
    blocks: dict[Pos, str]  # by name

    def is_clear_in(self, play: Play) -> bool:
        return all(is_passable(play.world.get(play.place(pos))) for pos in self.clear)

    def is_seen_in(self, play: Play) -> bool:
        for pos, name in self.blocks.items():
            state = play.world.get(play.place(pos))
            if block_name(state) != name or is_passable(state):
                return False
        return self.is_clear_in(play)


@dataclass(frozen=True)
class DoorCheck(Check):
    first: Look
    second: Look  # after one click
    doorway: Box
    left_over: frozenset[Pos]  # where the original does not return to its first state
    limit: int


@dataclass(frozen=True)
class LeverDoorCheck(DoorCheck):
    def run(self, scenario: Scenario) -> Verdict:
        play, target = _ready(scenario, self.limit)
        start = play.world.snapshot()
        for look in (self.second, self.first) * CYCLES:
            play.world.use(target)
            if not settles(play.world, self.limit) or not look.is_seen_in(play):
                return FAILED
        play.world.restore(start)
        door = ClickTimer(play, target, self.limit).measure(self.doorway)
        if not _places(door.left_over) <= self.left_over:
            return FAILED
        figures: Figures = {f"{s.name.capitalize()}, in ticks": s.ticks for s in door.strokes}
        figures["Ready for the next click, in ticks"] = max(door.safe_gap, *figures.values())
        return Verdict(figures | {SAFE_GAP: door.safe_gap})

    def _times(self, figures: Figures) -> Iterable[str]:
        """A slow repeater swallows quick clicks, so a faster door may well need a longer gap."""
        return figures.keys() - {SAFE_GAP}


@dataclass(frozen=True)
class ButtonDoorCheck(DoorCheck):
    least_open: int  # ticks

    def open_ticks(self, play: Play, target: Pos) -> list[int]:
        """Clicks, and gives the ticks after which the way is clear."""
        world, ticks = play.world, []
        world.use(target)
        for tick in range(1, self.limit):
            world.step()
            if self.second.is_clear_in(play):
                ticks.append(tick)
            elif world.at_rest:
                break
        return ticks

    def run(self, scenario: Scenario) -> Verdict:
        play, target = _ready(scenario, self.limit)
        before, start = play.build(), play.world.snapshot()
        for _ in range(CYCLES):
            ticks = self.open_ticks(play, target)
            if len(ticks) < self.least_open or not self.first.is_seen_in(play):
                return FAILED
        if not _places(lasting_differences(before, play.build())) <= self.left_over:
            return FAILED
        play.world.restore(start)
        play.world.use(target)
        rest = ticks_to_settle(play.world, self.limit)
        if rest is None:
            return FAILED
        return Verdict({"Opening, in ticks": ticks[0], "Shut and at rest, in ticks": rest})


def _with_a_click(scenario: Scenario) -> Scenario:
    if any(not action.is_rig for action in scenario.actions):
        return scenario
    play = scenario.play()
    click = only_input(play)
    if click is None:
        raise TickwrightError("it has no single input: say what to --use, or what else to --keep")
    assert not isinstance(click.target, str)
    click = click._replace(target=play.unplace(click.target))
    return replace(scenario, actions=(*scenario.actions, click))


def _ready(scenario: Scenario, limit: int) -> tuple[Play, Pos]:
    """At rest just before the last click, with the world's position for that click."""
    play = scenario.play()
    last = prepare(play)
    if last is None or last.verb != "use":
        raise TickwrightError("a door's last action must be a --use")
    if not settles(play.world, limit):
        raise TickwrightError(f"before the click it does not rest within {duration(limit)}")
    assert not isinstance(last.target, str)
    return play, last.target


def _places(found: Differences) -> frozenset[Pos]:
    return frozenset([c.pos for c in found.blocks] + [c.pos for c in found.contents])


def _widest_opening(play: Play, target: Pos, ticks: int, box: Box | None) -> tuple[Doorway, Build]:
    """Of a door that shuts by itself: the doorway, and the build while that is open."""
    shut, found = play.build(), []
    play.world.use(target)
    for _ in range(ticks):
        play.world.step()
        now = play.build()
        doorway = find_doorway(shut, now, box)
        if doorway is not None and doorway.opened:
            found.append((doorway, now))
    if not found:
        raise TickwrightError("the click opens no doorway: --keep a table, a rate or a function")
    most = max(len(doorway.cells) for doorway, _ in found)
    widest = [pair for pair in found if len(pair[0].cells) == most]
    return widest[len(widest) // 2]


def _passage(doorway: Doorway, when_open: Build) -> set[Pos]:
    """The doorway, drawn out as far as the way is clear, along the axis on which it is thinnest."""
    states, box = states_by_position(when_open), box_of(when_open)
    size, passages = size_of(*bounds(np.array(doorway.cells))), []
    for axis in (axis for axis in range(3) if size[axis] == min(size)):
        cells = set(doorway.cells)
        for way in (1, -1):
            step = each(int, way * np.eye(3)[axis])
            for pos in doorway.cells:
                while contains(box, pos := plus(pos, step)) and is_passable(states.get(pos, AIR)):
                    cells.add(pos)
        passages.append(cells)
    return max(passages, key=len)


def _look_of(build: Build, doorway: Doorway, passage: set[Pos]) -> Look:
    states = states_by_position(build)
    clear = {pos for pos in passage if is_passable(states.get(pos, AIR))}
    frame, lining = (
        {plus(pos, side) for pos in cells for side in SIDES.values()} & states.keys()
        for cells in (doorway.cells, passage)
    )
    seen = (passage | frame | {pos for pos in lining if _is_cube(states[pos])}) - clear
    blocks = {pos: block_name(states[pos]) for pos in seen if not is_passable(states[pos])}
    return Look(sorted(clear), blocks)


def _is_cube(state: str) -> bool:
    name, properties = parse_state(state)
    kind = block_type(name)
    return kind is None or bool(kind.flags[kind.index(properties)] & Trait.FULL_CUBE)
