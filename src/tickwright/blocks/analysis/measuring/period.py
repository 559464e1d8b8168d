"""What a build does that never rests: a clock's period, or a flying machine's speed."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwright.blocks.analysis.diff import BlockChange
from tickwright.blocks.analysis.measuring.fingerprint import Fingerprint
from tickwright.blocks.analysis.naming.file_coordinates import FileCoordinates
from tickwright.blocks.analysis.naming.find_blocks import SIDES
from tickwright.blocks.analysis.naming.notation import TICKS_A_SECOND, counted, duration, spell
from tickwright.blocks.analysis.play import Play
from tickwright.blocks.analysis.tracing.changed_cells import tracking_changes
from tickwright.blocks.build import Pos
from tickwright.blocks.controls import level_of
from tickwright.blocks.formats.boxes import negated, plus
from tickwright.blocks.gathering import data_in
from tickwright.blocks.kernel.access import cell_of
from tickwright.blocks.kernel.properties import Role
from tickwright.blocks.nbt import to_snbt
from tickwright.blocks.saving import state_of
from tickwright.blocks.server.rigs.service import RigService
from tickwright.blocks.world import World

# A door's slime engine also repeats as it travels, but not this far.
FLIGHT_BLOCKS = 16
FLIGHT_PERIODS = 4
FLIGHT_CHECK_TICKS = 20
SAMPLED = 61  # blocks whose timers are looked at before the whole state is
_COUNTERS = ("clock", "random", "entities_numbered")  # which only ever go up


@dataclass(frozen=True)
class Period:
    """It does the same every `ticks` ticks, `shift` blocks further on."""

    ticks: int
    shift: Pos = (0, 0, 0)

    @property
    def speed(self) -> float:
        """In blocks a second."""
        return math.hypot(*self.shift) * TICKS_A_SECOND / self.ticks

    def as_json(self) -> dict[str, Any]:
        """The result as plain data, as `--json` prints it."""
        return {
            "kind": "flying machine" if self.speed else "clock",
            "period_ticks": self.ticks,
            "period_seconds": self.ticks / TICKS_A_SECOND,
            "shift": self.shift,
            "blocks_per_second": self.speed,
        }

    def lines(self, limit: int | None = None) -> Iterator[str]:
        """The report, as the command prints it."""
        if not self.speed:
            yield f"A clock, with a period of {duration(self.ticks)}."
            return
        blocks = max(map(abs, self.shift))
        ways = [
            f"{counted(blocks, 'block')} {side}"
            for side, step in SIDES.items()
            if tuple(blocks * each for each in step) == self.shift
        ]
        yield (
            f"A flying machine: {self.speed:.3g} blocks a second, "
            f"{ways[0] if ways else spell(self.shift)} every {duration(self.ticks)}."
        )


def find_period(
    play: Play, limit: int, progress: Callable[[int], None] | None = None
) -> Period | None:
    """Runs tick by tick until it repeats. None if it rests, or has not within `limit` ticks.

    A clock is proved: the whole state comes round again, with all that is pending.
    """
    world, first = play.world, play.world.tick
    flight, fingerprint = _Flight(), Fingerprint(play.coords)
    holders = list(world.to_build().block_entities)
    sample = [cell_of(level_of(world), pos) for pos in holders[:: len(holders) // SAMPLED + 1]]
    # The last is the proof, and is costly, so each of the others tries to spare it.
    looks: list[Callable[[], object]] = [
        world.pending_ticks,
        lambda: np.array([entity.pos for entity in world.entities()]).tobytes(),
        lambda: to_snbt([data_in(level_of(world), cell) or {} for cell in sample], sort=True),
        lambda: to_snbt(level_of(world).entities.save(level_of(world)), sort=True),
        lambda: _digest(world),
    ]
    marks: dict[int, tuple[int, list[object]]] = {}  # one at each power of two
    with tracking_changes(world) as changed_cells:
        while not world.at_rest and (elapsed := world.tick - first) < limit:
            if elapsed & elapsed - 1 == 0:
                marks[world.tick] = fingerprint.value, [look() for look in looks]
            world.step()
            touched = changed_cells.take()
            fingerprint.update(touched)
            alike = [tick for tick, (value, _) in marks.items() if value == fingerprint.value]
            for number, look in enumerate(looks):
                now = look() if alike else None
                alike = [tick for tick in alike if marks[tick][1][number] == now]
            for tick in alike:
                if tick < world.tick - 1:
                    return Period(world.tick - tick)
                del marks[tick]  # the same on two ticks running is waiting, not repeating
            flight.note(world.tick, _moved(play.coords, touched))
            if (world.tick - first) % FLIGHT_CHECK_TICKS == 0 and (period := flight.period()):
                return period
            if progress:
                progress(world.tick - first)
    return None


def _moved(coords: FileCoordinates, touched: NDArray[np.int64]) -> list[BlockChange]:
    """The changes to and from a moving piston, in order of x, y and z."""
    traits = coords.level.states.memory["traits"]
    _, before, now = touched
    rows = touched[:, (before != now) & ((traits[before] | traits[now]) & Role.MOVING != 0)]
    return sorted(
        BlockChange(coords.position(cell), coords.name(old), coords.name(new))
        for cell, old, new in rows.T.tolist()
    )


def _digest(world: World) -> str:
    state = state_of(level_of(world).clock)
    for key in _COUNTERS:
        del state.data[key]
    if rigs := RigService.find(level_of(world)):
        state.data["parts"]["Rigs"] = rigs.progress()
    return state.digest()


class _Flight:
    """Looks only at what is moved, since a launcher stays behind and may run on."""

    def __init__(self) -> None:
        self.moves: list[tuple[int, Pos, int]] = []  # the tick, where, and a hash of the pattern

    def note(self, tick: int, moved: list[BlockChange]) -> None:
        if moved:
            back = negated(moved[0].pos)
            pattern = tuple((plus(pos, back), before, after) for pos, before, after in moved)
            self.moves.append((tick, moved[0].pos, hash(pattern)))

    def period(self) -> Period | None:
        last = len(self.moves) - 1
        for stride in range(1, last // FLIGHT_PERIODS + 1):
            if self.moves[last][2] != self.moves[last - stride][2]:
                continue
            step = self._step(last, stride)
            if step is None or not any(step[1]):
                continue
            at = last
            while at >= stride and self._step(at, stride) == step:
                at -= 1
            periods = (last - at) // stride
            if periods >= FLIGHT_PERIODS and periods * math.hypot(*step[1]) >= FLIGHT_BLOCKS:
                return Period(*step)
        return None

    def _step(self, at: int, stride: int) -> tuple[int, Pos] | None:
        """The ticks and the way from an earlier move to this one, if they look alike."""
        (tick, pos, pattern), (then, there, other) = self.moves[at], self.moves[at - stride]
        return (tick - then, plus(pos, negated(there))) if pattern == other else None
