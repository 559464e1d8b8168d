"""What differs between two builds of the same place, chunk by chunk."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from math import floor, isfinite
from typing import Any

import numpy as np

from tickwright.blocks.build import Build, Nbt, PendingTick, Pos, run_order
from tickwright.blocks.formats.anvil.region import ChunkPos
from tickwright.blocks.formats.boxes import ChangedBlocks, changed_blocks
from tickwright.blocks.nbt import to_snbt

_NO_BLOCKS = ChangedBlocks(
    np.zeros((0, 3), np.int32), np.zeros(0, np.int32), np.zeros(0, np.int32), []
)


@dataclass
class ChunkChanges:
    """Each pair is of before and after. None stands for nothing."""

    blocks: ChangedBlocks = _NO_BLOCKS
    block_entities: dict[Pos, tuple[Nbt | None, Nbt | None]] = field(default_factory=dict)
    block_ticks: tuple[list[PendingTick], list[PendingTick]] | None = None
    fluid_ticks: tuple[list[PendingTick], list[PendingTick]] | None = None
    entities_gone: list[Nbt] = field(default_factory=list)
    entities_new: list[Nbt] = field(default_factory=list)  # one that changed is in both lists


def chunk_of(pos: Sequence[float]) -> ChunkPos:
    x, _, z = (floor(value) if isfinite(value) else 0 for value in pos)
    return x >> 4, z >> 4


def same(one: Any, other: Any) -> bool:
    """As `==`, except that NaN equals NaN."""
    if one is None or other is None:
        return one is other
    return bool(one == other) or to_snbt(one, sort=True) == to_snbt(other, sort=True)


def identity(entity: Nbt) -> Hashable:
    """What finds an entity again in its chunk's NBT."""
    uuid = entity.get("UUID", (entity.get("UUIDMost"), entity.get("UUIDLeast")))
    return str(tuple(uuid)), *(round(value, 2) for value in entity.get("Pos", ()))


def overlaid(stored: Nbt, before: Nbt, after: Nbt) -> Nbt:
    """`stored`, with what differs between `before` and `after`."""
    result = {key: value for key, value in stored.items() if key in after or key not in before}
    for key, value in after.items():
        old = before.get(key)
        if all(isinstance(each, dict) for each in (old, value, stored.get(key))):
            result[key] = overlaid(stored[key], before[key], value)
        elif not same(old, value):
            result[key] = value
    return result


def changes_by_chunk(before: Build, after: Build) -> dict[ChunkPos, ChunkChanges]:
    changes: dict[ChunkPos, ChunkChanges] = defaultdict(ChunkChanges)
    blocks = changed_blocks(before, after)
    x, z = (blocks.positions[:, axis].astype(np.int64) >> 4 for axis in (0, 2))
    order = np.lexsort((x, z))
    starts = np.flatnonzero(np.diff(x[order]) | np.diff(z[order])) + 1
    for rows in np.split(order, starts) if len(order) else ():
        part = blocks.positions[rows], blocks.before[rows], blocks.after[rows], blocks.palette
        changes[int(x[rows[0]]), int(z[rows[0]])].blocks = ChangedBlocks(*part)

    for pos in after.block_entities | before.block_entities:
        pair = before.block_entities.get(pos), after.block_entities.get(pos)
        if not same(*pair):
            changes[chunk_of(pos)].block_entities[pos] = pair

    for kind in ("block_ticks", "fluid_ticks"):
        ticks: dict[ChunkPos, tuple[list[PendingTick], list[PendingTick]]]
        ticks = defaultdict(lambda: ([], []))
        for side, build in enumerate((before, after)):
            for tick in getattr(build, kind):
                ticks[chunk_of(tick.pos)][side].append(tick)
        for chunk, (old, new) in ticks.items():
            if sorted(old, key=run_order) != sorted(new, key=run_order):
                setattr(changes[chunk], kind, (old, new))

    unmatched: dict[str, list[Nbt]] = defaultdict(list)
    for entity in before.entities:
        unmatched[to_snbt(entity, sort=True)].append(entity)
    uuids: set[str] = set()
    new_entities = []
    for entity in after.entities:
        if twins := unmatched.get(to_snbt(entity, sort=True)):
            _claim_uuids(dict(twins.pop()), uuids)
        else:
            new_entities.append(entity)
    for entity in new_entities:
        changes[chunk_of(entity["Pos"])].entities_new.append(_claim_uuids(dict(entity), uuids))
    for entity in (entity for left in unmatched.values() for entity in left):
        changes[chunk_of(entity["Pos"])].entities_gone.append(entity)
    return dict(changes)


def _claim_uuids(entity: Nbt, taken: set[str]) -> Nbt:
    """The game drops an entity whose UUID is in use, and gives a new one to an entity with none."""
    keys = [key for key in ("UUID", "UUIDMost", "UUIDLeast") if key in entity]
    uuid = to_snbt([entity[key] for key in keys])
    for key in keys if uuid in taken else ():
        del entity[key]
    taken.add(uuid)
    if "Passengers" in entity:
        entity["Passengers"] = [_claim_uuids(dict(rider), taken) for rider in entity["Passengers"]]
    return entity
