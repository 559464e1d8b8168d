"""`Stretch`: catches up ticks in which the server itself has nothing to do.

It tries the closed forms on all that is outside the machines' boxes. Whatever they leave, or do
to a machine, makes for a new or a larger box and another try. Each machine is run apart, and its
box grows likewise. Once no box has had to grow, the machines are written back.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from tickwright.blocks.build import Box, Pos, spell_position
from tickwright.blocks.kernel.access import get_block
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.snapshots import Snapshot
from tickwright.blocks.server.chunks.deferred_work import DeferredWork
from tickwright.blocks.server.skipping.isolation import level_like, used_the_server
from tickwright.blocks.server.skipping.obstacles import (
    BEYOND,
    NEEDS_SERVER,
    buried_by,
    is_beyond,
    obstacle,
    own_contents,
    pressed_by,
)
from tickwright.blocks.server.skipping.request import Request, left_in
from tickwright.blocks.speed.catch_up.area import BLACKLISTED, CatchUpArea, NotSkipped
from tickwright.blocks.speed.catch_up.closed_forms import apply_closed_forms
from tickwright.blocks.speed.machines.boxes import are_inside, inflated, positions_of, union
from tickwright.blocks.speed.machines.contents import ContentsReader
from tickwright.blocks.speed.machines.isolated_run import Counters, IsolatedRun
from tickwright.blocks.speed.machines.layout import FAR, Machine, MachineLayout
from tickwright.blocks.speed.machines.survey import (
    busy_positions,
    cells_changed,
    uses_hoppers,
)
from tickwright.blocks.speed.machines.write_back import Result, write_back
from tickwright.engine.rng import stream_key
from tickwright.errors import NotSimulatedError

STILL_GOING = "its machine neither rests nor repeats within the budget"
WATCHERS = ("spawner", "conduit", "beacon", "vault", "catalyst", "bell", "creaking_heart")


class NeedsWholeWorldError(Exception):
    """A machine cannot be run apart. The message names it, and the world is as it was."""


class Stretch:
    def __init__(self, request: Request, ticks: int, may_give_up: bool) -> None:
        """If it may not give up, a machine that cannot be run apart is left."""
        self.request, self.level, self.ticks = request, request.level, ticks
        self.may_give_up = may_give_up
        self.layout = MachineLayout(self.level)

    def catch_up(self) -> list[NotSkipped]:
        level = self.level
        level.prepare_to_edit_all()
        if level.limited:
            DeferredWork.of(level).defer_stopped_ticks()
        start = level.snapshots.take()
        try:
            with _unwatched(level) as was_watched:
                area = self._lay_out(start)
                if was_watched:
                    level.snapshots.restore(start)
            if was_watched:
                area = self._closed_forms()
        finally:
            level.snapshots.release(start)
            if level.limited:
                DeferredWork.of(level).release_early_ticks()
        results = [each.outcome for each in self._machines() if isinstance(each.outcome, Result)]
        if results:
            write_back(level, results)
            level.random.drawn += results[0].end.drawn - results[0].start.drawn
        left = left_in(area)
        for machine in self._machines():
            if isinstance(machine.outcome, str):
                left.append(NotSkipped(self._place(machine), self._name(machine), machine.outcome))
        return sorted({each[:2]: each for each in left + self._blacklisted(results)}.values())

    def _machines(self) -> list[Machine]:
        return sorted(self.layout.machines, key=lambda machine: machine.box)

    def _lay_out(self, start: Snapshot) -> CatchUpArea:
        """Ends with the closed forms applied, and every machine run or given up."""
        level, layout = self.level, self.layout
        layout.add(busy_positions(self.request.area()))
        while True:
            self._run_machines()
            area = self._closed_forms()
            left = [key[0] for key, reason in area.left.items() if reason != BLACKLISTED]
            busy = [
                (x, y, z) for x, y, z in (np.array(left).reshape(-1, 3) + level.origin).tolist()
            ]
            busy += busy_positions(self.request.area())
            invaded = self._invaded()
            if not invaded and layout.covers(busy):
                return area
            level.snapshots.restore(start)
            level.prepare_to_edit_all()
            for machine, wanted in invaded:
                if machine in layout.machines:
                    layout.widen(machine, wanted)
            layout.add(busy)

    def _closed_forms(self) -> CatchUpArea:
        area = self.request.area()
        area.keeps_drops = uses_hoppers(self.level)
        area.leave_out([m.box for m in self.layout.machines if isinstance(m.outcome, Result)])
        apply_closed_forms(area, self.ticks, True)
        return area

    def _invaded(self) -> list[tuple[Machine, Box]]:
        """The machines in whose boxes growth from outside has changed a block."""
        machines = [each for each in self._machines() if isinstance(each.outcome, Result)]
        changed = positions_of(self.level, cells_changed(self.level)) if machines else None
        invaded = []
        for machine in machines:
            assert changed is not None
            if are_inside(changed, machine.box).any():
                invaded.append((machine, inflated(machine.box, 1)))
        return invaded

    # Running machines.

    def _run_machines(self) -> None:
        reader = ContentsReader(self.level) if self.layout.machines else None
        while waiting := [each for each in self._machines() if each.outcome is None]:
            assert reader is not None
            for machine in waiting:
                if machine in self.layout.machines:
                    self._run(machine, reader)

    def _run(self, machine: Machine, reader: ContentsReader) -> None:
        request, level, box = self.request, self.level, machine.box
        contents, held = own_contents(request, reader.contents(box))
        if reason := obstacle(request, box, contents) or pressed_by(level, held):
            return self._give_up(machine, reason)
        drawn = level.random.drawn
        if machine is not min(self.layout.machines, key=lambda each: each.box):
            drawn += stream_key(level.time, drawn, *box[0]) >> 8  # so that no two draw alike
        start = Counters(level.time, drawn, level.entities.numbered)
        run = IsolatedRun(
            request.area(), lambda time: level_like(request, time), box, contents, start
        )
        try:
            run.run_to(start.time + self.ticks, request.budget)
        except NotSimulatedError as error:
            if used_the_server(level, run.level):
                return self._give_up(machine, NEEDS_SERVER)
            if request.excerpt is None:
                raise
            machine.outcome = str(error).partition(";")[0]
            return None
        if used_the_server(level, run.level):
            self._give_up(machine, NEEDS_SERVER)
        elif run.reached is not None and is_beyond(request, run.reached):
            self._give_up(machine, BEYOND)
        elif run.clock.strayed and run.reached is not None:
            self.layout.widen(machine, union(box, run.reached))
        elif run.level.time < start.time + self.ticks:
            if request.excerpt is None:
                raise request.over_budget(self._title(machine))
            machine.outcome = STILL_GOING
        elif reason := buried_by(level, run.level, held):
            self._give_up(machine, reason)
        else:
            machine.outcome = Result(box, contents, run.contents(), start, run.counters)
            watches = any(
                name.partition("[")[0].endswith(WATCHERS) for name in contents.build.palette
            )
            if (run.acts_far or watches) and machine.reach < FAR:
                self.layout.extend_reach(machine)
        return None

    def _give_up(self, machine: Machine, reason: str) -> None:
        if self.may_give_up:
            raise NeedsWholeWorldError(self._title(machine))
        machine.outcome = reason

    # Reporting.

    def _place(self, machine: Machine) -> Pos:
        x, y, z = (a - b for a, b in zip(machine.start, self.level.origin, strict=True))
        return x, y, z

    def _name(self, machine: Machine) -> str:
        pos = self._place(machine)
        name = get_block(self.level, pos).partition("[")[0]
        here = (e.kind for e in self.level.entities.views(self.level) if _floored(e.pos) == pos)
        return next(here, name)

    def _title(self, machine: Machine) -> str:
        name = self._name(machine).removeprefix("minecraft:")
        return f"the machine with the {name} at {spell_position(self._place(machine))}"

    def _blacklisted(self, results: list[Result]) -> list[NotSkipped]:
        """What is blacklisted in the machines' boxes, where the closed forms did not look."""
        blacklist, left = self.request.blacklist, list[NotSkipped]()
        views = self.level.entities.views(self.level) if blacklist else []
        for result in results if blacklist else ():
            build = result.after.build
            names = [name.partition("[")[0] for name in build.palette]
            for (x, y, z), state in zip(build.positions.tolist(), build.states, strict=True):
                if names[state] in blacklist:
                    left.append(NotSkipped((x, y, z), names[state], BLACKLISTED))
            for view in views:
                place = np.floor([view.pos]) + self.level.origin
                if view.kind in blacklist and are_inside(place, result.box)[0]:
                    left.append(NotSkipped(_floored(view.pos), view.kind, BLACKLISTED))
        return left


def _floored(pos: tuple[float, float, float]) -> Pos:
    return int(pos[0] // 1), int(pos[1] // 1), int(pos[2] // 1)


@contextmanager
def _unwatched(level: Level) -> Iterator[bool]:
    """Keeps the tries from a trace and from a client. Gives whether there is either."""
    watchers = level.recorder, level.client_log
    level.recorder = level.client_log = None
    try:
        yield watchers != (None, None)
    finally:
        level.recorder, level.client_log = watchers
