"""Runs systems over the chunks, and gathers what they asked for in a fixed order.

A system sees only its own chunk. So one thread takes a chunk through all the systems, in the order
they were added, while its rows are in the cache, and no thread waits for another in between.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from tickwright.engine.lock import WorldLock
from tickwright.engine.native import native
from tickwright.population.arrays.selection import rows_of
from tickwright.population.chunk import Chunk, Rows
from tickwright.population.markets import Post
from tickwright.population.moves.requests import MoveBatch
from tickwright.population.place_tables import FrozenTables
from tickwright.population.report import Failure
from tickwright.population.rules import System
from tickwright.population.threads.pool import ThreadPool
from tickwright.population.validation import Values
from tickwright.population.world_state import WorldState

KEPT_BLOCK = 16 << 20  # bytes, which is eight of a full chunk's arrays


class Job(NamedTuple):
    system: System
    role: str
    function: Callable[[Chunk], object]
    purpose: tuple[int | str, ...] = ()


# One call of a system: its requests, its posts, what it raised and the seconds that it took.
Outcome = tuple[Sequence[MoveBatch], Sequence[Post], BaseException | None, float]


class SystemRunner:
    def __init__(self, threads: int | None, lock: WorldLock) -> None:
        self.pool = ThreadPool(threads)
        self.timings: defaultdict[str, float] = defaultdict(float)
        self.running = False
        self._lock = lock

    def run(self, state: WorldState, jobs: Sequence[Job], places: Values | None) -> list[Failure]:
        """Runs over the groups at the flagged places, or over all if `places` is None."""
        if not jobs:
            return []
        keep_freed_memory()
        for job in jobs:
            for name in job.system.writes:
                state.store.writable(name)
        chunks = -(-state.store.count // state.chunk_size)
        outcomes: list[list[Outcome]] = [[((), (), None, 0.0)] * chunks for _ in jobs]
        tables = FrozenTables(state.by_place)

        def work(index: int) -> None:
            try:
                rows = _rows(state, index, places)
            except MemoryError as error:  # other chunks have run, so the phase cannot start again
                outcomes[0][index] = (), (), error, 0.0
                return
            if rows is None:
                return
            for number, job in enumerate(jobs):
                start = perf_counter()
                try:
                    chunk = Chunk(state, job.system, index, rows, tables, job.purpose)
                    batches, posts = chunk._run(job.function)
                    outcomes[number][index] = batches, posts, None, perf_counter() - start
                except BaseException as error:
                    outcomes[number][index] = (), (), error, perf_counter() - start

        names = [f"{job.role} {job.system.name}" for job in jobs]
        self.running = True
        try:
            self._lock.call_user(self.pool.run, (chunks, work, tuple(names)))
        finally:
            self.running = False
        failures = []
        for job, name, found in zip(jobs, names, outcomes, strict=True):
            total = 0.0
            for index, (batches, posts, error, seconds) in enumerate(found):
                total += seconds
                state.queue += batches
                for post in posts:
                    state.markets.receive(post)
                if error is not None:
                    failures.append(Failure(state.tick, job.role, job.system.name, index, error))
            self.timings[name] += total
        return failures


@cache
def keep_freed_memory() -> None:
    """Has the C library keep a chunk's temporary arrays for the next chunk.

    glibc returns free memory to the system once there is twice as much as the largest block that
    was ever freed. Faulting it in again for each chunk takes longer than most systems do.
    """
    with suppress(MemoryError):
        np.empty(KEPT_BLOCK, np.uint8)  # freed at once, and never touched


@native
def _rows(state: Any, index: int, places: Any) -> Rows | None:
    start = index * state.chunk_size
    rows = slice(start, min(start + state.chunk_size, state.store.count))
    if places is None:
        return rows
    chosen: Values = rows_of(places.take(state.store.buffers["place"][rows]), start)
    if len(chosen) == rows.stop - start:
        return rows
    return chosen if len(chosen) else None
