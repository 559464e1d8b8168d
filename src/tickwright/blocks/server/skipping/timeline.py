"""Cuts a skip at each tick in which the server has work, such as a command or a ticket's end.

Those ticks are really run. The stretches between them are caught up (see stretch.py).
"""

from __future__ import annotations

from math import floor

from tickwright.blocks.kernel.level import WATER_DELAY, Level
from tickwright.blocks.kernel.subsystems import Subsystem
from tickwright.blocks.rules.entities.player import PLAYER
from tickwright.blocks.server.chunks.deferred_work import DeferredWork
from tickwright.blocks.server.chunks.manager import ChunkManager
from tickwright.blocks.server.portals.link import Link
from tickwright.blocks.server.rigs.service import RigService
from tickwright.blocks.server.skipping.request import Request, left_in
from tickwright.blocks.server.skipping.stretch import NeedsWholeWorldError, Stretch
from tickwright.blocks.speed.catch_up.area import NotSkipped
from tickwright.blocks.speed.catch_up.closed_forms import apply_closed_forms
from tickwright.blocks.speed.machines.metered_clock import MeteredClock
from tickwright.engine.schedule import NEVER

SHORTEST_STRETCH = 200  # if the server has work sooner, so many ticks are simply run
STRETCH_COST = 2000  # in ticks, against the budget


def skip(request: Request, ticks: int, machines: bool) -> list[NotSkipped]:
    """If it raises, as on Ctrl-C, the world is as it was."""
    level = request.level
    level.prepare_to_edit_all()
    start = level.snapshots.take()
    try:
        if level.limited:
            DeferredWork.of(level).freeze_unloaded_ticks()
        if machines and _may_run_ticks(request):
            left = _follow_the_server(request, ticks)
        else:
            left = _pass_over_the_server(request, ticks, machines)
        level.finish()
    except BaseException:
        level.refusal = None
        level.snapshots.restore(start)
        raise
    finally:
        level.snapshots.release(start)
    return sorted([*left, *_without_spawning(request)])


def _without_spawning(request: Request) -> list[NotSkipped]:
    level = request.level
    players = level.server.player_positions() if level.settings.spawn_mobs else []
    reason = "mobs spawn and despawn around it only in the ticks that are run in full"
    return [NotSkipped((floor(x), floor(y), floor(z)), PLAYER, reason) for x, y, z in players]


def _may_run_ticks(request: Request) -> bool:
    """A real tick runs everything, in a world that the user has linked too."""
    link = Link.find(request.level)
    is_linked = link is not None and any(other.keeper is None for other in link.others())
    return not (request.box or request.blacklist or request.excerpt or is_linked)


def _pass_over_the_server(request: Request, ticks: int, machines: bool) -> list[NotSkipped]:
    if machines:
        left = Stretch(request, ticks, False).catch_up()
    else:
        apply_closed_forms(area := request.area(), ticks, True)
        left = left_in(area)
    request.level.clock.tick += ticks
    for subsystem in request.level.subsystems.everyone():
        subsystem.time_skipped(ticks)
    area = request.area()
    for cell in _rigged_cells(request.level):
        area.leave(cell, "its rig has done nothing meanwhile")
    return sorted(left + left_in(area))


def _rigged_cells(level: Level) -> list[int]:
    rigs = RigService.find(level)
    return [] if rigs is None else [setting[1] for setting, *_ in rigs.capture()]


def _follow_the_server(request: Request, ticks: int) -> list[NotSkipped]:
    level, left = request.level, set[NotSkipped]()
    clock, end = MeteredClock(level, level.lock, None), level.time + ticks
    if _rigged_cells(level):  # a rig answers at once to whatever moves an item
        _run(clock, ticks, request.budget)
        if level.time < end:
            raise request.over_budget("a world with a rig, which is ticked in full,")
    # Newly placed water has a tick waiting that mostly does nothing. Left so, it would make a
    # machine of the whole field around it.
    runs_everywhere = not level.limited or level.area.everywhere
    if runs_everywhere and level.fluid_ticks.schedule.entries():
        _run(clock, min(end - level.time, WATER_DELAY), request.budget)
    while level.time < end:
        due = _next_server_work(level)
        calm = min(end, due - 1) - level.time
        what = "a function, a script or the border that keeps the server busy"
        if due <= end and calm < SHORTEST_STRETCH:
            _run(clock, min(end - level.time, SHORTEST_STRETCH), request.budget)
        else:
            try:
                left.update(Stretch(request, calm, True).catch_up())
                level.clock.tick += calm
                clock.spent += STRETCH_COST
            except NeedsWholeWorldError as error:
                what = str(error)
                _run(clock, end - level.time, request.budget)
        if level.time < end and clock.spent >= request.budget:
            raise request.over_budget(what)
    return sorted(left)


def _next_server_work(level: Level) -> int:
    """Only what a save holds counts: an autosave or a watching client must change no result."""
    subsystems: list[Subsystem] = level.subsystems.everyone()
    working = [each for each in subsystems if each.phases and each.next_work() != NEVER]
    for subsystem in sorted(working, key=lambda each: each.next_work()):
        if isinstance(subsystem, ChunkManager) or subsystem.save() is not None:
            return subsystem.next_work()
    return NEVER


def _run(clock: MeteredClock, ticks: int, budget: int) -> None:
    """A skip calls no hooks."""
    phases = clock.level.clock.phases
    hooked, phases.hooked = phases.hooked, 0
    try:
        clock.run(ticks, budget)
    finally:
        phases.hooked = hooked
