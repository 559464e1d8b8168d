"""Boxes, and the parts of a build that lie in them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import floor, prod
from operator import index
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from tickwright.blocks.build import Box, Build, Metadata, Pos, Region
from tickwright.blocks.formats.entities import moved_by
from tickwright.blocks.formats.packing import cell_numbers
from tickwright.blocks.formats.palette import drop_unused
from tickwright.errors import FileError, TickwrightError

N = TypeVar("N", int, float)


def each(function: Callable[..., Any], *positions: Sequence[Any] | NDArray[Any]) -> Pos:
    """Applies a function to the x coordinates, to the y and to the z."""
    x, y, z = map(function, *positions)
    return x, y, z


def plus(pos: tuple[N, N, N], offset: Pos) -> tuple[N, N, N]:
    return pos[0] + offset[0], pos[1] + offset[1], pos[2] + offset[2]


def negated(pos: Pos) -> Pos:
    return -pos[0], -pos[1], -pos[2]


def size_of(low: Pos, high: Pos) -> Pos:
    return each(lambda a, b: b - a + 1, low, high)


def box_of(build: Build) -> Box:
    return build.corner, plus(plus(build.corner, build.size), (-1, -1, -1))


def ordered(box: Box) -> Box:
    """Any two opposite corners, as the lowest and the highest."""
    try:
        first, second = (each(index, corner) for corner in box)
    except (TypeError, ValueError):
        raise TickwrightError("a box is two corners, each of three whole numbers") from None
    return each(min, first, second), each(max, first, second)


def contains(box: Box, pos: Sequence[float]) -> bool:
    return all(low <= floor(value) <= high for low, value, high in zip(box[0], pos, box[1]))  # noqa: B905


def bounds(positions: NDArray[Any]) -> Box:
    """The smallest box around positions, of which there is at least one."""
    return each(lambda c: int(c.min()), positions.T), each(lambda c: int(c.max()), positions.T)


def shifted(build: Build, offset: Pos) -> Build:
    """Moves everything in a build, but not its declared box."""
    if offset == (0, 0, 0):
        return replace(build)
    return replace(
        build,
        positions=build.positions + np.array(offset, np.int32),
        block_entities={plus(pos, offset): nbt for pos, nbt in build.block_entities.items()},
        entities=[moved_by(nbt, offset) for nbt in build.entities],
        block_ticks=[tick._replace(pos=plus(tick.pos, offset)) for tick in build.block_ticks],
        fluid_ticks=[tick._replace(pos=plus(tick.pos, offset)) for tick in build.fluid_ticks],
    )


def within(build: Build, box: Box) -> Build:
    """Leaves out what lies outside a box, and moves nothing."""
    is_inside = inside(build.positions, box)
    keep: Any = slice(None) if is_inside.all() else is_inside  # a slice copies nothing
    part = replace(
        build,
        positions=build.positions[keep],
        states=build.states[keep],
        block_entities={p: nbt for p, nbt in build.block_entities.items() if contains(box, p)},
        entities=[nbt for nbt in build.entities if contains(box, nbt["Pos"])],
        block_ticks=[tick for tick in build.block_ticks if contains(box, tick.pos)],
        fluid_ticks=[tick for tick in build.fluid_ticks if contains(box, tick.pos)],
    )
    drop_unused(part)
    return part


def cropped(build: Build, box: Box) -> Build:
    """The part of a schematic in a box. Positions count from the part's own minimum corner."""
    whole = box_of(build)
    low, high = each(max, box[0], whole[0]), each(min, box[1], whole[1])
    size = size_of(low, high)
    if min(size) <= 0:
        raise FileError(f"the box lies outside the build, which runs from {whole[0]} to {whole[1]}")
    part = shifted(within(build, (low, high)), negated(low))
    part.size, part.source = size, build.source and replace(build.source, moved=True)
    regions = []
    for region in build.metadata.regions:
        start, end = region_box(region)
        start, end = each(max, start, low), each(min, end, high)
        if min(size_of(start, end)) > 0:
            regions.append(Region(region.name, start, size_of(start, end)))
    part.metadata = with_corner_moved(replace(build.metadata, regions=tuple(regions)), low)
    return part


def region_box(region: Region) -> Box:
    last = each(lambda start, n: start + n - (1 if n > 0 else -1), region.position, region.size)
    return ordered((region.position, last))


def with_corner_moved(metadata: Metadata, by: Pos) -> Metadata:
    """For a box whose corner moves while its blocks stay: they still paste where they did."""
    return replace(
        metadata,
        offset=metadata.offset and plus(metadata.offset, by),
        world_corner=metadata.world_corner and plus(metadata.world_corner, by),
        regions=tuple(r._replace(position=plus(r.position, negated(by))) for r in metadata.regions),
    )


def around(boxes: Sequence[Box]) -> Box:
    """The smallest box around others, of which there is at least one."""
    return bounds(np.array(boxes).reshape(-1, 3))


def inside(positions: NDArray[Any], box: Box) -> NDArray[np.bool_]:
    keep = np.ones(len(positions), np.bool_)
    for low, column, high in zip(box[0], positions.T, box[1], strict=True):
        keep &= (column >= low) & (column <= high)
    return keep


def keys_of(positions: NDArray[Any], box: Box) -> NDArray[np.int64]:
    """A number for each position in a box, rising with y, then z, then x."""
    size = size_of(*box)
    if prod(size) >= 2**62:
        raise FileError("its blocks lie too far apart")
    return cell_numbers(positions - np.array(box[0], np.int32), size)


def last_rows(positions: NDArray[np.int32]) -> NDArray[np.intp]:
    """The rows that no later row repeats, in order."""
    if not len(positions):
        return np.zeros(0, np.intp)
    keys = keys_of(positions, bounds(positions))
    order = np.argsort(keys, kind="stable")
    rows: NDArray[np.intp] = order[np.append(np.diff(keys[order]) != 0, True)]
    return np.sort(rows)


def rows_at(build: Build, wanted: Sequence[Pos]) -> list[int]:
    """The row of the block at each position, or -1 where there is air."""
    if not wanted or not len(build.states):
        return [-1] * len(wanted)
    places = np.array(wanted, np.int32)
    (low, high), (other_low, other_high) = bounds(build.positions), bounds(places)
    box = each(min, low, other_low), each(max, high, other_high)
    keys, sought = keys_of(build.positions, box), keys_of(places, box)
    order = np.argsort(keys, kind="stable")
    rows = order.take(np.searchsorted(keys, sought, sorter=order), mode="clip")
    found: list[int] = np.where(keys[rows] == sought, rows, -1).tolist()
    return found


def states_by_position(build: Build) -> dict[Pos, str]:
    places = zip(*build.positions.T.tolist(), strict=True)
    return dict(zip(places, map(build.palette.__getitem__, build.states.tolist()), strict=True))


class ChangedBlocks(NamedTuple):
    positions: NDArray[np.int32]
    before: NDArray[np.int32]  # indexes into `palette`
    after: NDArray[np.int32]
    palette: list[str]  # which begins with air


def changed_blocks(before: Build, after: Build) -> ChangedBlocks:
    """The cells that hold one state in one build, and another in the other."""
    names = list(dict.fromkeys(["minecraft:air", *before.palette, *after.palette]))
    numbers = {name: number for number, name in enumerate(names)}
    old, new = (
        np.array([numbers[name] for name in build.palette], np.int32)[build.states]
        for build in (before, after)
    )
    positions = before.positions
    if not np.array_equal(positions, after.positions):
        both = np.concatenate([positions, after.positions])
        keys = keys_of(both, bounds(both))
        order = np.argsort(keys, kind="stable")  # which merges two sorted halves in one pass
        is_first = np.r_[True, np.diff(keys[order]) != 0]
        rows = np.empty(len(both), np.intp)
        rows[order] = np.cumsum(is_first) - 1
        positions = both[order[is_first]]
        columns = np.zeros((2, len(positions)), np.int32)
        columns[0, rows[: len(old)]], columns[1, rows[len(old) :]] = old, new
        old, new = columns
    changed = np.flatnonzero(old != new)
    return ChangedBlocks(positions[changed], old[changed], new[changed], names)


def drop_strays(build: Build) -> None:
    """Drops block entities that have no block, as the game does."""
    places = list(build.block_entities)
    for pos, row in zip(places, rows_at(build, places), strict=True):
        if row < 0:
            del build.block_entities[pos]
