"""Breakpoints: run until a block changes or is updated, or until a bus takes a value.

stop = world.run_until(Becomes((4, 0, 0), "redstone_lamp[lit=true]"), limit=200)
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from typing import NamedTuple

from tickwright.blocks.analysis.bus import Bus, bit_of
from tickwright.blocks.analysis.naming.notation import (
    block_name,
    counted,
    parse_target,
    short,
    spell,
)
from tickwright.blocks.analysis.play import PROGRESS_STEPS, Play
from tickwright.blocks.analysis.tracing.breakpoint_runner import (
    BreakpointListener,
    BreakpointRunner,
    Condition,
)
from tickwright.blocks.build import Pos
from tickwright.blocks.controls import level_of
from tickwright.blocks.kernel.access import state_number, writable_cell
from tickwright.blocks.kernel.cell_bits import HEARS_SHAPES, HEARS_UPDATES
from tickwright.blocks.kernel.recorder import Happening
from tickwright.blocks.registry import complete_state, format_state, parse_state
from tickwright.blocks.registry.states import quoted
from tickwright.blocks.world import World
from tickwright.errors import TickwrightError

HEARS = 63 << HEARS_UPDATES | 63 << HEARS_SHAPES


def matcher(pattern: str) -> Callable[[str], bool]:
    """Tests for a block, and for those of its properties that the pattern gives."""
    if not isinstance(pattern, str):
        raise TickwrightError(f"a block state is text, such as 'repeater[delay=2]': {pattern!r}")
    complete_state(pattern)
    name, wanted = parse_state(pattern)

    def matches(state: str) -> bool:
        found, properties = parse_state(state)
        return found == name and wanted.items() <= properties.items()

    return matches


class Breakpoint:
    """What `World.run_until` stops at."""

    def conditions(self, world: World) -> list[Condition]:
        """Tests that must all pass at the end of a tick."""
        return []

    def heard(self, world: World) -> list[tuple[Happening, Pos]]:
        """Happenings, any one of which meets it."""
        return []


@dataclass(frozen=True)
class Changes(Breakpoint):
    """The block differs at the end of a tick.

    With `briefly`, a change that is undone within its tick counts, as does one of items or output.
    """

    pos: Pos
    briefly: bool = False

    def conditions(self, world: World) -> list[Condition]:
        """That the block differs from what it is now, unless `briefly` is set."""
        return (
            [] if self.briefly else [Condition(self.pos, partial(operator.ne, world.get(self.pos)))]
        )

    def heard(self, world: World) -> list[tuple[Happening, Pos]]:
        """With `briefly`, any change to the block, its output or its slots."""
        kinds = (Happening.CHANGE, Happening.OUTPUT, Happening.SLOT) if self.briefly else ()
        return [(kind, self.pos) for kind in kinds]

    def __str__(self) -> str:
        return f"{spell(self.pos)} changed"


@dataclass(frozen=True)
class Becomes(Breakpoint):
    """The block has this state. Properties that `state` leaves out may have any value."""

    pos: Pos
    state: str

    def conditions(self, world: World) -> list[Condition]:
        """That the block has the state."""
        return [Condition(self.pos, matcher(self.state))]

    def __str__(self) -> str:
        return f"{spell(self.pos)} is {short(self.state)}"


@dataclass(frozen=True)
class Updated(Breakpoint):
    """The block gets a neighbour update or a shape update."""

    pos: Pos

    def heard(self, world: World) -> list[tuple[Happening, Pos]]:
        """The updates that reach the block. Raises `TickwrightError` if it ignores updates."""
        state = world.get(self.pos)
        if (
            not level_of(world).states.memory["neighbour_bits"][
                state_number(level_of(world), state)
            ]
            & HEARS
        ):
            raise TickwrightError(
                f"the {block_name(state)} at {spell(self.pos)} ignores updates, so it is sent none"
            )
        return [(Happening.UPDATE, self.pos)]

    def __str__(self) -> str:
        return f"{spell(self.pos)} was updated"


@dataclass(frozen=True)
class Reads(Breakpoint):
    """The bus has this value. It may be given as text, as `Bus.parse` takes it."""

    bus: Bus | str
    value: int

    def conditions(self, world: World) -> list[Condition]:
        """That each block shows its bit. Raises `TickwrightError` if the value does not fit."""
        bus = Bus.of(self.bus, world)
        bus.read(world)
        if not isinstance(self.value, Integral) or not 0 <= int(self.value) < 1 << len(bus):
            bits = counted(len(bus), "bit")
            raise TickwrightError(f"{bus.name} has {bits}, and cannot read {self.value!r}")
        return [
            Condition(pos, partial(_shows, self.value >> place & 1))
            for place, pos in enumerate(bus.positions)
        ]

    def __str__(self) -> str:
        return f"{self.bus if isinstance(self.bus, str) else self.bus.name} reads {self.value}"


def _shows(bit: int, state: str) -> bool:
    return bit_of(state) == bit


class Stop(NamedTuple):
    """Where a run stopped, and at which breakpoint."""

    tick: int
    breakpoint: Breakpoint


@contextmanager
def armed(
    world: World, points: Sequence[Breakpoint]
) -> Iterator[Callable[[int, bool], Stop | None]]:
    """Yields a function that runs up to a tick. Clicks made between its calls count too."""
    if not points or not all(isinstance(point, Breakpoint) for point in points):
        raise TickwrightError("give one or more breakpoints: Changes, Becomes, Updated or Reads")
    listener = BreakpointListener()
    runner = BreakpointRunner(world, listener, [point.conditions(world) for point in points])
    heard = [(n, *each) for n, point in enumerate(points, 1) for each in point.heard(world)]
    for number, happening, pos in reversed(heard):
        listener.expect(happening, writable_cell(level_of(world), pos), number)

    def run(end: int, past_rest: bool) -> Stop | None:
        number = runner.run(end, past_rest)
        return Stop(world.tick, points[number - 1]) if number else None

    if heard:
        listener.inner = level_of(world).recorder
        level_of(world).record_with(listener)
    try:
        yield run
    finally:
        if heard:
            level_of(world).record_with(listener.inner)


def run_until(world: World, points: Sequence[Breakpoint], limit: int) -> Stop | None:
    if not isinstance(limit, int) or not 0 <= limit <= 10**18:
        raise TickwrightError(f"a limit is a whole number of ticks from 0 to 10**18: {limit!r}")
    with armed(world, points) as run:
        return run(world.tick + limit, True)


def play_until(
    play: Play, points: Sequence[Breakpoint], progress: Callable[[int], None] | None
) -> Stop | None:
    """Like `Play.finish`, but ends early at a breakpoint."""
    world, last = play.world, play.last_tick
    stride = (last - play.first_tick) // PROGRESS_STEPS + 1
    with armed(world, points) as run:
        while True:
            play.act()
            goal = min(last, world.tick + stride, play.next_action_tick or last)
            with play.reporting():
                stop = run(goal, bool(play.pending))
            if stop or (not play.pending and (world.at_rest or world.tick == last)):
                return stop
            world.step(goal - world.tick)  # it rests until then, if it is not there yet
            if progress:
                progress(world.tick - play.first_tick)


def parse_breakpoint(text: str, play: Play) -> Breakpoint:
    """From `WHERE`, `WHERE=STATE`, `updated:WHERE`, `briefly:WHERE` or `BUS==NUMBER`."""
    bus, compares, number = text.rpartition("==")
    if compares:
        if not re.fullmatch(r"[0-9]{1,1000}|0x[0-9a-f]+|0b[01]+", number := number.strip().lower()):
            raise TickwrightError(f"a bus is compared with a whole number, not {quoted(number)}")
        named = bus if "=" in bus or any(map(str.isalpha, bus)) else f"bus={bus}"
        value = int(number, 10 if number.isdecimal() else 0)
        return Reads(Bus.parse(named, play.world, play.place), value)
    where, equals, state = text.partition("=")
    if equals:
        matcher(state)
        return Becomes(play.place(parse_target(where)), _turned(state, play))
    kind, _, where = (
        text.partition(":") if text.startswith(("updated:", "briefly:")) else ("", "", text)
    )
    pos = play.place(parse_target(where))
    return Updated(pos) if kind == "updated" else Changes(pos, briefly=bool(kind))


def _turned(pattern: str, play: Play) -> str:
    """Turns the properties that are given, and leaves the others open."""
    name, given = parse_state(pattern)
    return format_state(name, parse_state(play.turn.state(format_state(name, given)))[1])
