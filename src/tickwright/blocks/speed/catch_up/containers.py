"""Catches up furnaces, brewing stands and hopper lines exactly.

Containers that hoppers join form a network. One that nothing outside can disturb, and whose items
cannot go round, is copied to an empty level and run there by the ordinary rules, but for the
stretches in which it repeats itself: those are passed by arithmetic (see container_cycles.py).
"""

from __future__ import annotations

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush

import numpy as np

from tickwright.blocks.build import Build, spell_position
from tickwright.blocks.kernel.access import cell_of, get_block
from tickwright.blocks.kernel.circuits import Circuits
from tickwright.blocks.kernel.clock import Clock
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.palette import Palette
from tickwright.blocks.placing import Placement
from tickwright.blocks.rules.catalogue import behaviour_of
from tickwright.blocks.speed.catalogue import with_sleep
from tickwright.blocks.speed.catch_up.area import CatchUpArea
from tickwright.blocks.speed.catch_up.container_cycles import NetworkRun, TransferLog
from tickwright.blocks.speed.catch_up.hopper_links import (
    Container,
    containers_of,
    data_of,
    ignore_updates,
    is_inside,
    may_work,
    obstacle_at,
    reached_by_signals,
)
from tickwright.blocks.speed.catch_up.suspension import Suspension
from tickwright.blocks.speed.entities.manager import SleepingEntityManager
from tickwright.blocks.speed.machines.metered_clock import MeteredClock
from tickwright.engine.schedule import NEVER

Network = dict[int, Container]


def catch_up_containers(suspension: Suspension, ticks: int) -> None:
    if not suspension.holders:
        return
    level = suspension.level
    free, locked, running = [], [], list(suspension.running)
    for network in _networks(containers_of(level)):
        if not any(may_work(level, cell, container) for cell, container in network.items()):
            if any("enabled=false" in container.state for container in network.values()):
                locked.append(network)
            continue
        suspension.busy.update(network)
        reason = _obstacle(suspension.area, network)
        if reason:
            _leave(suspension, network, reason)
            running += network
        else:
            free.append(network)
    reached = reached_by_signals(suspension.level, running) if free or locked else set()
    chosen = []
    for network in free + locked:
        if not reached.isdisjoint(network):
            _leave(suspension, network, "running redstone may reach it")
        elif not suspension.busy.isdisjoint(network):
            chosen.append(network)
    if chosen:
        _run_apart(suspension, chosen, ticks)


def _networks(containers: Network) -> Iterator[Network]:
    links: dict[int, list[int]] = {cell: [] for cell in containers}
    for cell, container in containers.items():
        for other in filter(None, (container.pushes_to, container.pulls_from, container.partner)):
            links[cell].append(other)
            links[other].append(cell)
    while links:
        network, waiting = {}, [next(reversed(links))]
        while waiting:
            cell = waiting.pop()
            network[cell] = containers[cell]
            waiting += links.pop(cell, ())
        yield network


def _obstacle(area: CatchUpArea, network: Network) -> str:
    if not all(is_inside(area, cell) for cell in network):
        return "its machine reaches beyond what was caught up"
    for cell, container in sorted(network.items(), key=lambda item: item[1].pos):
        if reason := obstacle_at(area, cell):
            return (
                f"at {spell_position(container.pos)} in its machine, {reason}"
                if len(network) > 1
                else reason
            )
    whole = {cell: min(cell, container.partner or cell) for cell, container in network.items()}
    flow: TopologicalSorter[int] = TopologicalSorter()
    for cell, container in network.items():
        if container.pushes_to:
            flow.add(whole[container.pushes_to], cell)
        if container.pulls_from:
            flow.add(cell, whole[container.pulls_from])
    try:
        flow.prepare()
    except CycleError:
        return "its items can go round in a loop"
    return ""


def _leave(suspension: Suspension, network: Network, reason: str) -> None:
    for cell in network:
        if is_inside(suspension.area, cell):
            suspension.area.leave(cell, reason)


def _run_apart(suspension: Suspension, networks: list[Network], ticks: int) -> None:
    everything = (item for network in networks for item in network.items())
    containers = dict(sorted(everything, key=lambda item: item[1].order))
    level, apart = suspension.level, _empty_level(suspension.level.random.below(1 << 30))
    apart.server = level.server  # for the data packs' recipes
    palette, states = np.unique(
        [container.state for container in containers.values()], return_inverse=True
    )
    build = Build(
        palette=palette.tolist(),
        positions=np.array([container.pos for container in containers.values()], np.int32),
        states=states.astype(np.int32),
        block_entities={
            container.pos: data_of(level, cell) for cell, container in containers.items()
        },
    )
    placement = Placement(apart, build, (0, 0, 0))
    ignore_updates(apart)  # a locked hopper stays locked, though its lever is not copied
    placement.put("saved")
    runs = [NetworkRun(apart, _moved(apart, network), ticks) for network in networks]
    log = TransferLog(apart)
    apart.record_with(log)
    meter = MeteredClock(apart, level.lock if suspension.area.may_interrupt else apart.lock, None)
    waiting = [(0, number) for number in range(len(runs))]
    while waiting:
        tick, number = heappop(waiting)
        meter.run(tick - apart.clock.tick, NEVER)
        if wait := runs[number].go_on(log):
            heappush(waiting, (tick + wait, number))
            continue
        for cell, container in networks[number].items():
            suspension.put(cell, level.named(get_block(apart, container.pos)))
            suspension.caught_up[cell] = data_of(apart, cell_of(apart, container.pos))
        runs[number].halt()


def _empty_level(seed: int) -> Level:
    level = Level(SleepingEntityManager(), Circuits(), seed, True)
    level.clock = Clock(level, None)
    Palette(level, lambda kind: with_sleep(behaviour_of(kind)), {})
    return level


def _moved(apart: Level, network: Network) -> dict[int, list[int]]:
    """The network's cells in its copy, each with those that could pass items to it."""
    copies = {cell: cell_of(apart, container.pos) for cell, container in network.items()}
    feeders: dict[int, list[int]] = {copy: [] for copy in copies.values()}
    for cell, container in network.items():
        for giver, taker in ((cell, container.pushes_to), (container.pulls_from, cell)):
            if giver and taker:
                for half in filter(None, (taker, network[taker].partner)):
                    givers = filter(None, (giver, network[giver].partner))
                    feeders[copies[half]] += [copies[each] for each in givers]
    return feeders
