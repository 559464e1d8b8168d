"""Moves whole groups in a world with no keys: no row bears on another, so threads share them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from tickwright.engine.native import (
    Int32s,
    Int64s,
    as_int32s,
    as_int64s,
    exposed,
    gil_released,
    native,
    without_gil,
)
from tickwright.population.column_store import MAX_GROUPS
from tickwright.population.moves.requests import MoveBatch
from tickwright.population.threads.pool import ThreadPool
from tickwright.population.validation import Values
from tickwright.population.world_state import WorldState

REQUESTS_PER_THREAD = 50_000
KEEP_GIL_BELOW: Final = 2048  # requests, which take less time than getting the GIL back


def relocate(
    state: WorldState, batches: Sequence[MoveBatch], pool: ThreadPool, track_flows: bool
) -> None:
    place, size = state.store.writable("place"), state.store.share("size")
    requests: int = 0
    for batch in batches:
        requests += len(batch.rows)
    parts = min(pool.threads, requests // REQUESTS_PER_THREAD + 1)
    if parts > 1 or track_flows:
        _relocate_in_parts(state, batches, pool, track_flows, parts, place, size)
        return
    for batch in batches:
        stayed = move_rows(place, size, batch, None, 0, MAX_GROUPS + 1)
        state.report._count_later(batch.kind, size, batch.rows, stayed)


def _relocate_in_parts(
    state: WorldState, batches: Sequence[MoveBatch], pool: ThreadPool, track_flows: bool,
    parts: int, place: Values, size: Values,
) -> None:  # fmt: skip
    rows_each = -(-len(place) // (parts * state.chunk_size)) * state.chunk_size
    stayed = [[0] * parts for _ in batches]
    origins = [np.empty_like(batch.to) if track_flows else None for batch in batches]

    def work(part: int) -> None:
        start, stop = part * rows_each, (part + 1) * rows_each
        for number, batch in enumerate(batches):
            if batch.span[0] < stop and batch.span[1] >= start:
                stayed[number][part] = move_rows(place, size, batch, origins[number], start, stop)

    pool.run(parts, work, "moves")
    for number, batch in enumerate(batches):
        state.report._count_later(batch.kind, size, batch.rows, sum(stayed[number]))
        origin = origins[number]
        if origin is not None:
            sizes, kind = size.take(batch.rows), list(state.schema.kinds).index(batch.kind)
            went = (origin != batch.to) & (sizes > 0)
            went_rows = slice(None) if went.all() else went.nonzero()[0]
            state.report._add_flows(origin[went_rows], batch.to[went_rows], kind, sizes[went_rows])


@exposed
def move_rows(place: object, size: object, batch: Any, origin: Any, start: int, stop: int) -> int:
    """Serves the requests for the rows from `start` to `stop`. Returns the people who stayed put.

    `origin`, unless it is None, gets the place that each request left from.
    """
    places, sizes = as_int64s(place), as_int64s(size)
    rows, to = as_int32s(batch.rows), as_int32s(batch.to)
    tracked: bool = origin is not None
    origins = as_int32s(origin if tracked else batch.to)
    count: int = len(batch.rows)
    if count < KEEP_GIL_BELOW:
        return _move_some(places, sizes, rows, to, origins, tracked, count, start, stop)
    whole: bool = not tracked and start <= batch.span[0] and batch.span[1] < stop
    with gil_released:
        if whole:
            return _move_all(places, sizes, rows, to, count)
        return _move_some(places, sizes, rows, to, origins, tracked, count, start, stop)


@native
@without_gil
def _move_all(places: Int64s, sizes: Int64s, rows: Int32s, to: Int32s, count: int) -> int:
    """The usual case of `_move_some`, without its two tests."""
    stayed: int = 0
    for request in range(count):
        row: int = rows[request]
        destination: int = to[request]
        if places[row] == destination:
            stayed += sizes[row]
        places[row] = destination
    return stayed


@native
@without_gil
def _move_some(
    places: Int64s, sizes: Int64s, rows: Int32s, to: Int32s, origins: Int32s,
    tracked: bool, count: int, start: int, stop: int,
) -> int:  # fmt: skip
    stayed: int = 0
    for request in range(count):
        row: int = rows[request]
        if start <= row < stop:
            if places[row] == to[request]:
                stayed += sizes[row]
            if tracked:
                origins[request] = places[row]
            places[row] = to[request]
    return stayed
