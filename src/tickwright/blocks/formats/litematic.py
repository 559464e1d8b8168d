"""Litematica's `.litematic`: named regions, each a grid with its own palette.

A region runs from its `Position` by its `Size`, which may be negative. Its entities count from that
position, and everything else in it from its minimum corner.
"""

from __future__ import annotations

import time
from bisect import bisect
from math import prod

import numpy as np

from tickwright.blocks.build import Build, Metadata, Nbt, PendingTick, Pos, Region
from tickwright.blocks.formats import boxes, fields, packing
from tickwright.blocks.formats.boxes import negated, plus, region_box
from tickwright.blocks.formats.entities import moved_by, read_entities
from tickwright.blocks.formats.fields import each_compound, field, optional, xyz
from tickwright.blocks.formats.palette import FilePalette, state_nbt
from tickwright.blocks.formats.upgrade import copied
from tickwright.blocks.formats.versions.releases import (
    FLATTENING,
    ITEM_COMPONENTS,
    TALL_WORLD,
    is_before_flattening,
)
from tickwright.blocks.formats.versions.renames import BLOCKS
from tickwright.blocks.nbt import Long
from tickwright.blocks.registry.tables import full_name

_LEAST_BITS = 2
_FIRST_FLATTENED_LAYOUT = 5
# Litematica opens no layout newer than its own. These came with the game's versions.
_LAYOUTS = {ITEM_COMPONENTS: 7, TALL_WORLD: 6, 0: _FIRST_FLATTENED_LAYOUT}


def read(root: Nbt) -> Build:
    version = fields.data_version(root, "MinecraftDataVersion")
    layout = optional(root, "Version", int)
    legacy = layout < _FIRST_FLATTENED_LAYOUT if layout else is_before_flattening(version)
    legacy = legacy and (version or 0) < FLATTENING
    # Some tools put a network protocol's number where the data version belongs.
    names_version = FLATTENING - 1 if legacy else None if is_before_flattening(version) else version

    named = field(root, "Regions", dict)
    regions = [
        Region(name, fields.position(named[name], "Position"), size)
        for name in named
        if all(size := fields.position(field(named, name, dict), "Size"))
    ]
    if not regions:
        return Build(data_version=version, metadata=_metadata(root, None, []))
    corner, high = boxes.around([region_box(region) for region in regions])
    regions = [r._replace(position=plus(r.position, negated(corner))) for r in regions]
    build = Build(size=boxes.size_of(corner, high), data_version=version)
    build.metadata = _metadata(root, corner, regions)
    parts = [(named[region.name], region_box(region)[0]) for region in regions]

    palette, blocks, ends = FilePalette(), packing.BlockCollector(), []
    for region, (nbt, low) in zip(regions, parts, strict=True):
        shape = fields.checked_size(boxes.each(abs, region.size))
        table = palette.table(fields.each_item(nbt, "BlockStatePalette"), names_version)
        bits = packing.index_bits(len(table), _LEAST_BITS)
        words = fields.numbers(nbt, "BlockStates", 8)
        packing.check_count(packing.tight_bits(words, bits, prod(shape)), table, shape)
        blocks.add(packing.tight_bits(words, bits, prod(shape)), table, low, shape)
        ends.append(blocks.count)
        listed = (_unwrapped_entity(each) for each in each_compound(nbt, "Entities"))
        entities = (
            (each, plus(fields.vector(each, "Pos"), region.position))
            for each in listed
            if "Pos" in each
        )
        build.entities += read_entities(entities, legacy)
    blocks.fill(build)
    _settle_overlaps(build, parts, ends)
    palette.fill(build)
    build.block_ticks = _ticks(parts, "Block", names_version)
    build.fluid_ticks = _ticks(parts, "Fluid", names_version)
    if legacy:
        from tickwright.blocks.formats.legacy.blocks import flatten_blocks

        flatten_blocks(build)
    return build


def _metadata(root: Nbt, corner: Pos | None, regions: list[Region]) -> Metadata:
    stated = root.get("Metadata")
    name, author, description = (
        optional(stated, key, str) or "" for key in ("Name", "Author", "Description")
    )
    created = optional(stated, "TimeCreated", int)
    return Metadata(name, author, description, created, corner, regions=tuple(regions))


def _unwrapped_entity(nbt: Nbt) -> Nbt:
    """The first layout kept an entity's data apart from its position."""
    if "EntityData" in nbt and "id" not in nbt:
        return field(nbt, "EntityData", dict) | {"Pos": [nbt.get(axis) for axis in "xyz"]}
    return nbt


def _settle_overlaps(build: Build, parts: list[tuple[Nbt, Pos]], ends: list[int]) -> None:
    """The last region with a block in a cell gives it that block, and that block's entity."""
    if len(parts) > 1:
        rows = boxes.last_rows(build.positions)
        build.positions, build.states = build.positions[rows], build.states[rows]
        ends = rows.searchsorted(ends).tolist()
    listed = [
        (number, plus(fields.own_position(nbt), low), field(nbt, "TileNBT", dict, nbt))
        for number, (region, low) in enumerate(parts)
        for nbt in each_compound(region, "TileEntities")
    ]
    found = boxes.rows_at(build, [pos for _, pos, _ in listed])
    for (number, pos, nbt), row in zip(listed, found, strict=True):
        if row >= 0 and bisect(ends, row) == number:
            build.block_entities[pos] = nbt


def _ticks(parts: list[tuple[Nbt, Pos]], kind: str, version: int | None) -> list[PendingTick]:
    found = {}
    for region, low in parts:
        for nbt in each_compound(region, f"Pending{kind}Ticks"):
            pos = plus(fields.own_position(nbt), low)
            name = BLOCKS.today(full_name(field(nbt, kind, str)), version)
            delay, priority, order = (
                field(nbt, k, int, 0) for k in ("Time", "Priority", "SubTick")
            )
            found[pos, name] = order, PendingTick(pos, name, int(delay), max(-3, min(priority, 3)))
    return [tick for _, tick in sorted(found.values(), key=lambda pair: pair[0])]


def regions_for(build: Build, name: str) -> list[Region]:
    """The build's own regions, and one more if blocks have left them; or else one for it all."""
    regions, whole = list(build.metadata.regions), boxes.box_of(build)
    if len(regions) > 1:
        is_stray = np.ones(len(build.states), np.bool_)
        for region in regions:
            is_stray &= ~boxes.inside(build.positions, region_box(region))
        if is_stray.any():
            low, high = boxes.bounds(build.positions[is_stray])
            taken = {region.name for region in regions}
            free = next(n for k in range(len(taken) + 1) if (n := f"Added {k + 1}") not in taken)
            regions.append(Region(free, low, boxes.size_of(low, high)))
    if regions and boxes.around(list(map(region_box, regions))) == whole:
        return regions
    return [Region(regions[0].name if len(regions) == 1 else name, (0, 0, 0), build.size)]


def write(build: Build, name: str, original: Nbt) -> Nbt:
    """`original` is the root of the `.litematic` that the build was read from, if there is one."""
    about, version = build.metadata, build.data_version or 0
    regions = regions_for(build, about.name or name)
    entities: list[list[Nbt]] = [[] for _ in regions]
    extents, home = list(map(region_box, regions)), 0
    for nbt in build.entities:
        # Staying in a region for as long as it will do keeps the entities in their order.
        choices = (n % len(regions) for n in range(home, home + len(regions)))
        home = next((n for n in choices if boxes.contains(extents[n], nbt["Pos"])), home)
        entities[home].append(nbt)
    written = {
        region.name: _written_region(build, region, own)
        for region, own in zip(regions, entities, strict=True)
    }
    layout = next(layout for since, layout in _LAYOUTS.items() if version >= since)
    if original.get("MinecraftDataVersion") == version:
        layout = max(optional(original, "Version", int) or layout, _FIRST_FLATTENED_LAYOUT)
    now = Long(time.time() * 1000)
    return {
        "Version": layout,
        "SubVersion": 1,
        "MinecraftDataVersion": version,
        "Metadata": copied(optional(original, "Metadata", dict) or {}, 0)
        | {
            "Name": about.name or name,
            "Author": about.author,
            "Description": about.description,
            "EnclosingSize": xyz(build.size),
            "RegionCount": len(regions),
            "TotalBlocks": len(build.states),
            "TotalVolume": sum(abs(prod(region.size)) for region in regions),
            "TimeCreated": now if about.created is None else Long(about.created),
            "TimeModified": now,
        },
        "Regions": written,
    }


def _written_region(build: Build, region: Region, entities: list[Nbt]) -> Nbt:
    """Where regions overlap, each has the block, so the order of pasting them does not matter."""
    box = region_box(region)
    size = fields.checked_size(boxes.size_of(*box))
    part = build if box == boxes.box_of(build) else boxes.within(build, box)
    back = negated(box[0])
    bits = packing.index_bits(len(part.palette) + 1, _LEAST_BITS)
    positions = part.positions + np.array(back, np.int32) if any(back) else part.positions
    cells = packing.cell_numbers(positions, size)
    return {
        "Position": xyz(plus(region.position, build.metadata.offset or (0, 0, 0))),
        "Size": xyz(region.size),
        "BlockStatePalette": [state_nbt(state) for state in ("minecraft:air", *part.palette)],
        "BlockStates": packing.pack_bits(cells, part.states + 1, bits, prod(size)),
        "TileEntities": [nbt | xyz(plus(pos, back)) for pos, nbt in part.block_entities.items()],
        "Entities": [moved_by(e, negated(region.position)) for e in entities],
        "PendingBlockTicks": _written_ticks(build.block_ticks, "Block", box),
        "PendingFluidTicks": _written_ticks(build.fluid_ticks, "Fluid", box),
    }


def _written_ticks(ticks: list[PendingTick], kind: str, box: tuple[Pos, Pos]) -> list[Nbt]:
    return [
        {kind: tick.name, "Time": tick.delay, "Priority": tick.priority, "SubTick": Long(order)}
        | xyz(plus(tick.pos, negated(box[0])))
        for order, tick in enumerate(ticks)
        if boxes.contains(box, tick.pos)
    ]
