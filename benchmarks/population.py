"""Simple rules over a million groups, in tickwright and in its peers.

By the rule "earn", a group spends a little of its wealth and earns its place's wage. By "flag",
its wealth stays as it is. Either way, a group that is poor moves to the next place. Each rule runs
with few, some and many groups poor. Every engine must end with the same places and wealth.

    python benchmarks/population.py [numpy] [others] [peers] [agents] [memory]

"numpy" and "others", which tries other rules and sizes, go by CPU time and need only NumPy. The
rest go by the clock, and need the bench extra.
"""

from __future__ import annotations

import multiprocessing
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

import numpy as np

from tickwright.population import Population
from tickwright.population.markets import follow_excess_demand

GROUPS = 1_000_000
PLACES = 1000
KEPT = 0.9999
WAGES = np.random.default_rng(0).uniform(0, 1e-7, PLACES)
SCENARIOS = [(rule, share) for rule in ("earn", "flag") for share in (0.002, 0.05, 0.2, 0.5, 1)]


def start(groups=GROUPS):
    """Place, size and wealth. Wealth is even from 0 to 1, so a poverty line is a share too."""
    random = np.random.default_rng(1)
    return (
        random.integers(0, PLACES, groups),
        random.integers(1, 1000, groups),
        random.random(groups),
    )


@cache
def kernels():
    import numba

    @numba.njit(nogil=True)
    def earn(wealth, poor, place, size, wages, line):
        for row in range(len(wealth)):
            wealth[row] = wealth[row] * KEPT + wages[place[row]] * size[row]
            poor[row] = wealth[row] < line

    @numba.njit(nogil=True)
    def flag(wealth, poor, line):
        for row in range(len(wealth)):
            poor[row] = wealth[row] < line

    return earn, flag


def ours(earns, line, threads, with_numba=False, groups=GROUPS):
    world = Population(PLACES, {"wealth": "f8", "poor": "?"}, threads=threads)
    place, size, wealth = start(groups)
    world.add(place=place, size=size, wealth=wealth)
    world.by_place["wage"] = WAGES

    @world.system(reads=["place", "size", "wealth"], writes=["poor", *["wealth"] * earns])
    def live(chunk):
        wealth, poor, place, size = (chunk[name] for name in ("wealth", "poor", "place", "size"))
        if with_numba and earns:
            kernels()[0](wealth, poor, place, size, chunk.by_place["wage"], line)
        elif with_numba:
            kernels()[1](wealth, poor, line)
        else:
            if earns:
                wealth *= KEPT
                wealth += chunk.by_place["wage"][place] * size
            poor[:] = wealth < line
        chunk.move(chunk.ids[poor], to=(place[poor] + 1) % PLACES)

    return world.step, lambda: (world.column("place"), world.column("wealth"))


def by_hand_in_numpy(earns, line, by_index=False):
    """The system's own lines. An expert would also turn the mask into indexes."""
    place, size, wealth = start()
    poor = np.zeros(GROUPS, bool)

    def step():
        nonlocal wealth
        if earns:
            wealth *= KEPT
            wealth += WAGES[place] * size
        poor[:] = wealth < line
        movers = np.flatnonzero(poor) if by_index else poor
        place[movers] = (place[movers] + 1) % PLACES

    return step, lambda: (place, wealth)


def by_hand_in_numba(earns, line, branchless=False):
    """The plain loop. Where many move, an expert would also do away with its branch."""
    import numba

    place, size, wealth = start()
    poor = np.zeros(GROUPS, bool)

    @numba.njit
    def live(wealth, poor, place, size, wages):
        for row in range(len(wealth)):
            if earns:
                wealth[row] = wealth[row] * KEPT + wages[place[row]] * size[row]
            poor[row] = wealth[row] < line
            if branchless:
                onward = place[row] + poor[row]
                place[row] = onward * (onward != PLACES)
            elif poor[row]:
                place[row] = (place[row] + 1) % PLACES

    return lambda: live(wealth, poor, place, size, WAGES), lambda: (place, wealth)


def in_polars(earns, line):
    import polars as pl

    frame = pl.DataFrame(dict(zip(["place", "size", "wealth"], start(), strict=True)))
    place, size, wealth = map(pl.col, frame.columns)

    def step():
        nonlocal frame
        earned = wealth * KEPT + pl.lit(pl.Series(WAGES)).gather(place) * size
        frame = (
            frame.lazy()
            .with_columns(wealth=earned if earns else wealth)
            .with_columns(poor=wealth < line)
            .with_columns(place=pl.when("poor").then((place + 1) % PLACES).otherwise(place))
            .collect()
        )

    return step, lambda: (frame["place"].to_numpy(), frame["wealth"].to_numpy())


class Group:
    wages = WAGES.tolist()

    def step(self):
        self.wealth = self.wealth * KEPT + self.wages[self.place] * self.size
        self.poor = self.wealth < 0.2
        if self.poor:
            self.place = (self.place + 1) % PLACES


def as_objects(make):
    groups = [make() for _ in range(GROUPS)]
    for group, *values in zip(groups, *(array.tolist() for array in start()), strict=True):
        group.place, group.size, group.wealth, group.poor = *values, False
    return lambda: ([group.place for group in groups], [group.wealth for group in groups])


def in_mesa():
    import mesa

    class Agent(Group, mesa.Agent):
        pass

    model = mesa.Model()
    return lambda: model.agents.do("step"), as_objects(lambda: Agent(model))


def in_esper():
    import esper

    def make():
        group = Group()
        esper.create_entity(group)
        return group

    def step():
        for _, group in esper.get_component(Group):
            group.step()

    return step, as_objects(make)


def seconds(function, times=1, clock=perf_counter):
    began = clock()
    for _ in range(times):
        function()
    return (clock() - began) / times


def race(engines, rounds, steps, clock=perf_counter):
    """The engines take turns, so that all of them meet the same noise. Returns the medians."""
    times = {name: [] for name in engines}
    for _ in range(rounds + 1):
        for name, (step, _) in engines.items():
            times[name].append(seconds(step, steps, clock))
    first, *others = (result() for _, result in engines.values())
    for other in others:
        assert np.array_equal(first, other), "the engines disagree"
    return [1000 * median(taken[1:]) for taken in times.values()]


def show(title, rows):
    print(title)
    for name, values in rows.items():
        print(f"  {name:<42}" + "".join(f"{value:8.2f}" for value in values))


def entrants(earns, line):
    return {
        "Polars, all cores": in_polars(earns, line),
        "NumPy by hand": by_hand_in_numpy(earns, line),
        "NumPy by hand, with indexes for masks": by_hand_in_numpy(earns, line, by_index=True),
        "Numba by hand": by_hand_in_numba(earns, line),
        "Numba by hand, with no branch": by_hand_in_numba(earns, line, branchless=True),
        "tickwright, NumPy, 1 thread": ours(earns, line, 1),
        "tickwright, NumPy, 2 threads": ours(earns, line, 2),
        "tickwright, Numba, 2 threads": ours(earns, line, 2, with_numba=True),
    }


def show_scenarios():
    print(f"{'Rule':<44}" + "".join(f"{rule:>8}" for rule, _ in SCENARIOS))
    print(f"{'Groups that move':<44}" + "".join(f"{share:8.1%}" for _, share in SCENARIOS))


def numpy():
    times = []
    for rule, share in SCENARIOS:
        engines = {
            "NumPy by hand": by_hand_in_numpy(rule == "earn", share),
            "NumPy by hand, with indexes for masks": by_hand_in_numpy(rule == "earn", share, True),
            "tickwright, 1 thread": ours(rule == "earn", share, 1),
        }
        times.append(race(engines, rounds=9, steps=20, clock=process_time))
    show_scenarios()
    rows = dict(zip(engines, np.transpose(times), strict=True))
    show("Milliseconds of CPU time a step", rows)
    masks, indexes, one = rows.values()
    show("Speed over", {"NumPy by hand": masks / one, "NumPy with indexes": indexes / one})


def train(groups):
    """A quarter of the groups, picked by a label, turn some wealth into skill."""
    _, size, wealth = start(groups)
    job, skill = (size % 4).astype("i4"), np.zeros(groups, "f4")
    world = Population(1, {"job": "i4", "wealth": "f8", "skill": "f4"}, threads=1)
    world.add(place=0, job=job, wealth=wealth)

    def rule(table, pick=lambda mask: mask):
        learners = pick(table["job"] == 1)
        table["skill"][learners] += 1e-6 * table["wealth"][learners]
        table["wealth"][learners] *= KEPT

    world.system(reads="job", writes=["wealth", "skill"])(rule)
    table = {"job": job, "wealth": wealth, "skill": skill}
    return {
        "NumPy": (lambda: rule(table, np.flatnonzero), lambda: skill),
        "tickwright": (world.step, lambda: world.column("skill")),
    }


def trade(groups):
    """Each group supplies its market, demands from it, and earns its price."""
    place, size, wealth = start(groups)
    market, price = np.arange(PLACES) // 10, np.ones(PLACES // 10)
    world = Population(PLACES, {"wealth": "f8"}, markets=market, goods={"tea": 1}, threads=1)
    world.add(place=place, size=size, wealth=wealth)

    @world.system(reads="size", writes="wealth")
    def rule(chunk):
        chunk.supply("tea", chunk["size"])
        chunk.demand("tea", 500)
        chunk["wealth"] += chunk.price("tea")

    def by_hand():
        markets = market[place]
        supply = np.bincount(markets, size, len(price))
        demand = 500.0 * np.bincount(markets, minlength=len(price))
        wealth[:] += price[markets]
        price[:] = follow_excess_demand("tea", price, supply, demand)

    return {
        "NumPy": (by_hand, lambda: wealth),
        "tickwright": (world.step, lambda: world.column("wealth")),
    }


def others():
    sizes, rows = (1000, 30_000, GROUPS), {}
    for rule in (train, trade):
        times = [race(rule(n), 9, max(5, 100_000 // n), process_time) for n in sizes]
        rows[f"{rule.__name__}, NumPy"], rows[f"{rule.__name__}, tickwright"] = np.transpose(times)
    print(f"{'Groups':<44}" + "".join(f"{size:8}" for size in sizes))
    show("Milliseconds of CPU time a step", rows)


def peers():
    times = []
    for rule, share in SCENARIOS:
        engines = entrants(rule == "earn", share)
        times.append(race(engines, rounds=7, steps=20))
    show_scenarios()
    rows = dict(zip(engines, np.transpose(times), strict=True))
    show("Milliseconds a step", rows)
    _, masks, indexed, numba, branchless, one, two, compiled = rows.values()
    ratios = {
        "speed over NumPy by hand": masks / two,
        "  over NumPy with indexes": indexed / two,
        "Numba's time over the loop's": compiled / numba,
        "  over the loop with no branch": compiled / branchless,
        "gain from a second thread": one / two,
    }
    show("Ratios", ratios)


def agents():
    engines = {"Mesa": in_mesa(), "esper": in_esper(), "tickwright, 2 threads": ours(True, 0.2, 2)}
    times = race(engines, rounds=3, steps=5)
    rows = {name: [taken] for name, taken in zip(engines, times, strict=True)}
    show("Milliseconds a step, when a fifth earn too little and move", rows)
    show("Ratio", {"speed over Mesa": [times[0] / times[2]]})


def splitting(groups, share):
    """Each place has a group of each culture, and some send a few people to the next place."""
    world = Population(groups // 20, {"culture": "i2", "wealth": "f8"}, keys="culture", threads=2)
    row = np.arange(groups)
    world.add(place=row // 20, size=1000, culture=row % 20, wealth=row)

    @world.system(reads="place")
    def roam(chunk):
        restless = chunk.random.random(len(chunk)) < share
        chunk.move(chunk.ids[restless], (chunk["place"][restless] + 1) % chunk.places, people=10)

    return world.step


def resident(field):
    return 1024 * int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def peak(groups, share):
    """Milliseconds a step, and the peak of memory over the columns' without ids and with them."""
    before = resident("VmRSS")
    step = splitting(groups, share) if share else ours(True, 0.2, 2, groups=groups)[0]
    Path("/proc/self/clear_refs").write_text("5")  # forgets the arrays that groups were made from
    taken, row_bytes = seconds(step, 3), 8 + 8 + 8 + (2 if share else 1)
    per_group = (resident("VmHWM") - before) / groups
    return 1000 * taken, per_group / row_bytes, per_group / (row_bytes + 8)


def memory():
    if sys.platform != "linux":
        return
    rows = {}
    cases = {"a fifth move": 0, "2% split and merge": 0.02, "a fifth split and merge": 0.2}
    for name, share in cases.items():
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            rows[name] = fresh.submit(peak, 10 * GROUPS, share).result()
    show("Ten million groups: ms a step; memory over the columns'; with ids", rows)


def main(*parts):
    for part in (numpy, others, peers, agents, memory):
        if not parts or part.__name__ in parts:
            part()
            print()


if __name__ == "__main__":
    main(*sys.argv[1:])
