"""Applies batches of requests to the table, in order, and reports what came of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from tickwright.population.column_store import check_memory
from tickwright.population.moves.keys import Key, hashing, strides
from tickwright.population.moves.merge_columns import ColumnMerger
from tickwright.population.moves.merge_index import MergeIndex
from tickwright.population.moves.relocation import relocate
from tickwright.population.moves.requests import MoveBatch
from tickwright.population.moves.split_merge import MERGED, WHOLE, SplitMerge
from tickwright.population.threads.pool import ThreadPool
from tickwright.population.validation import Values
from tickwright.population.world_state import WorldState

FEW_PLACES = 32  # with so many places to a request, the place alone rules out most groups
PAGE = 1 << 15  # requests that are served at a time
# Generous estimates of the memory that serving takes beyond the columns.
PAGE_BYTES = 256  # for each request of one page
REPORT_BYTES = 96  # for each request: its shortfall or flow, and its share of the merge index
ROW_BYTES = 24  # for each group


def check_memory_for(
    state: WorldState,
    batches: Sequence[MoveBatch],
    track_flows: bool,
    removes: bool = False,
    added: int = 0,
) -> None:
    """Raises `MemoryError` before any group has moved, so that nobody is lost halfway."""
    store, requests = state.store, sum([len(batch.rows) for batch in batches])
    if not (requests or removes):
        return
    if not (removes or _splits_or_merges(state, batches)):
        store.writable("place")
        check_memory(track_flows * REPORT_BYTES * requests)
        return
    store.reserve(added + _room_for_splits(batches))
    scratch = PAGE_BYTES * min(requests, PAGE) + REPORT_BYTES * requests
    check_memory(store.shared_bytes() + scratch + ROW_BYTES * (store.count + added))


def apply_moves(
    state: WorldState, batches: Sequence[MoveBatch], pool: ThreadPool, track_flows: bool
) -> None:
    batches = [batch for batch in batches if len(batch.rows)]
    if not batches:
        return
    if _splits_or_merges(state, batches):
        remove_rows(state, np.flatnonzero(_split_and_merge(state, batches, track_flows) == MERGED))
    else:
        relocate(state, batches, pool, track_flows)


def remove_rows(state: WorldState, rows: Values) -> None:
    """Takes rising rows out of the table. Requests that still wait for them get nobody."""
    if len(rows):
        state.queue = [without_rows(state, batch, rows) for batch in state.queue]
        state.store.drop(rows)
        state.store.trim()


def without_rows(state: WorldState, batch: MoveBatch, removed: Values) -> MoveBatch:
    """The batch as it will be once those rows are gone."""
    shift = removed.searchsorted(batch.rows)
    lost = removed[np.minimum(shift, len(removed) - 1)] == batch.rows
    if lost.any():
        unserved = batch.only(lost)
        ids, sizes = (state.store.view(name)[unserved.rows] for name in ("id", "size"))
        asked = sizes if unserved.people is None else unserved.people
        state.report._add_shortfalls(ids, unserved.to, asked, 0, batch.issuer)
    return batch._replace(rows=(batch.rows - shift).astype(np.int32), span=(0, batch.span[1])).only(
        ~lost
    )


def _splits_or_merges(state: WorldState, batches: Sequence[MoveBatch]) -> bool:
    for batch in batches:
        if batch.people is not None:
            return True
    return bool(state.schema.keys)


def _room_for_splits(batches: Sequence[MoveBatch]) -> int:
    return 1 + sum(len(batch.rows) for batch in batches if batch.people is not None)


def _split_and_merge(state: WorldState, batches: Sequence[MoveBatch], track_flows: bool) -> Values:
    """Returns the status of each old row: whether it was merged away."""
    store = state.store
    state.report._counted()
    requests = sum(len(batch.rows) for batch in batches)
    room = _room_for_splits(batches)
    store.reserve(room)
    given, keys, combinations = _keys_and_kinds(state, batches)
    merge_index = (
        MergeIndex(keys, store.count, requests, combinations) if state.schema.keys else None
    )
    server, pages = SplitMerge(given, keys, store.count, merge_index), list(_pages(batches))
    if merge_index is not None:
        for page in pages if merge_index.hashed else ():
            server.expect(_joined(state, page))
        merge_index.index()
    merger = ColumnMerger(state, store.count + room)
    for page in pages:
        server.serve(_joined(state, page))
        _report(state, server, page, track_flows)
        merger.apply(server)
    store.assign_ids(server.count - store.count)
    return server.memory["status"]


def _pages(batches: Sequence[MoveBatch]) -> Iterator[list[MoveBatch]]:
    page, room = list[MoveBatch](), PAGE
    for batch in batches:
        while len(batch.rows) > room:
            yield [*page, batch.only(slice(room))] if room else page
            batch, page, room = batch.only(slice(room, None)), [], PAGE
        page.append(batch)
        room -= len(batch.rows)
    yield page


def _joined(state: WorldState, page: Sequence[MoveBatch]) -> dict[str, Values]:
    numbers = {kind: number for number, kind in enumerate(state.schema.kinds)}
    kinds = np.array([numbers[batch.kind] for batch in page], np.int32)
    asked = [np.full(len(b.rows), WHOLE) if b.people is None else b.people for b in page]
    return {
        "rows": np.concatenate([batch.rows for batch in page]),
        "to": np.concatenate([batch.to for batch in page]),
        "kinds": kinds.repeat([len(batch.rows) for batch in page]),
        "asked": np.concatenate(asked),
    }


def _keys_and_kinds(
    state: WorldState, batches: Sequence[MoveBatch]
) -> tuple[dict[str, Values], list[Key], int]:
    """What `SplitMerge` needs, and the number of combinations as `strides` gives it."""
    schema, store = state.schema, state.store
    keys = ["place", *(key for key in schema.keys if key != "place")]
    changed = {key for batch in batches for key in schema.kinds[batch.kind]}
    for name in ("place", "size", *changed):
        store.writable(name)
    changes = np.zeros((len(schema.kinds), len(keys)), np.uint8)
    changed_to = np.zeros(changes.shape, np.int64)
    for number, kind in enumerate(schema.kinds.values()):
        for key, code in kind.items():
            value = _bits(np.array(code, schema.columns[key].dtype))
            changes[number, keys.index(key)] = 1
            changed_to[number, keys.index(key)] = value.astype(np.int64)
    given = {"size": store.buffers["size"], "changes": changes, "changed_to": changed_to}
    requests = sum(len(batch.rows) for batch in batches)
    if not schema.keys or requests * FEW_PLACES <= schema.places:
        steps, combinations, changed = hashing(len(keys)), 0, set(keys[1:])
    else:
        tops = [
            int(max(_bits(store.view(key)).max(), _bits(changed_to[:, number]).max()))
            for number, key in enumerate(keys[1:], 1)
        ]
        steps, combinations = strides([schema.places - 1, *tops], store.count, requests)
    made = [Key(store.buffers[k], k not in changed, s) for k, s in zip(keys, steps, strict=True)]
    return given, made, combinations


def _bits(values: Values) -> Values:
    return values.view(f"u{values.itemsize}")


def _report(
    state: WorldState, server: SplitMerge, batches: Sequence[MoveBatch], track_flows: bool
) -> None:
    results, report = server.results, state.report
    lengths = [len(batch.rows) for batch in batches]
    starts = np.cumsum(lengths) - lengths
    moved = results["served"] * (results["stayed"] == 0)
    for batch, people in zip(batches, np.add.reduceat(moved, starts).tolist(), strict=True):
        if people:
            report.moved[batch.kind] += people
    short = np.flatnonzero(results["served"] < results["asked"])
    if len(short):
        issuers = np.array([batch.issuer for batch in batches], object)
        report._add_shortfalls(
            state.store.view("id")[results["rows"][short]],
            *(results[name][short] for name in ("to", "asked", "served")),
            issuers[starts.searchsorted(short, "right") - 1],
        )
    if track_flows:
        went = np.flatnonzero(moved)
        report._add_flows(*(results[name][went] for name in ("origin", "to", "kinds", "served")))
