"""MCEdit's `.schematic`, from before 1.13: a numeric id and four data bits for each cell."""

from __future__ import annotations

import re
from collections.abc import Iterator
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwright.blocks.build import Build, Metadata, Nbt, PendingTick, Pos
from tickwright.blocks.formats import boxes, fields, packing
from tickwright.blocks.formats.entities import from_corner, moved_by, read_entities
from tickwright.blocks.formats.fields import each_compound, field, optional_position, xyz
from tickwright.blocks.formats.legacy.blocks import (
    flatten_blocks,
    unflatten_block_entity,
    unflattened_state,
)
from tickwright.blocks.formats.legacy.entities import unflatten_entity
from tickwright.blocks.formats.legacy.states import numbered_state, old_ids
from tickwright.blocks.formats.palette import AIR, UNDEFINED, FilePalette
from tickwright.blocks.formats.sponge import WE_OFFSET, sides
from tickwright.blocks.formats.upgrade import copied, upgrade_build
from tickwright.blocks.formats.versions.converter import Converter
from tickwright.blocks.formats.versions.numbered import short
from tickwright.blocks.formats.versions.releases import FLATTENING
from tickwright.blocks.nbt import to_snbt
from tickwright.blocks.registry import block_type, parse_state
from tickwright.blocks.registry.tables import NAMESPACE, full_name

_WE_ORIGIN = ("WEOriginX", "WEOriginY", "WEOriginZ")
_ZERO = (0, 0, 0)


def read(root: Nbt) -> Build:
    build = Build(size=fields.dimensions(root))
    corner = optional_position(root, *_WE_ORIGIN)
    build.metadata = Metadata(offset=optional_position(root, *WE_OFFSET), world_corner=corner)
    palette, blocks = FilePalette(), packing.BlockCollector()
    table = np.full(1 << 16, UNDEFINED, np.int32)
    table[:16] = AIR
    names = _names_by_id(root)

    def pieces() -> Iterator[packing.Piece]:
        for first, codes in _codes(root, prod(build.size)):
            for code in set(codes[table[codes] == UNDEFINED].tolist()):
                table[code] = palette.index(_state(code >> 4, code & 15, names), None)
            yield first, codes

    # Every id but 0 is a block, whatever its data.
    ids = fields.numbers(root, "Blocks", 1)
    packing.check_count(packing.in_pieces(ids), np.array([AIR], np.int32), build.size)
    blocks.add(pieces(), table, _ZERO, build.size)
    blocks.fill(build)
    palette.fill(build)
    listed = each_compound(root, "TileEntities")
    build.block_entities = {fields.own_position(nbt): nbt for nbt in listed}
    for nbt in each_compound(root, "TileTicks"):
        delay, priority = field(nbt, "t", int, 0), max(-3, min(field(nbt, "p", int, 0), 3))
        build.block_ticks.append(PendingTick(fields.own_position(nbt), "", int(delay), priority))
    flatten_blocks(build)

    entities = fields.compounds(root, "Entities")
    places = [fields.vector(nbt, "Pos") for nbt in entities]
    x, y, z = (field(root, key, int, 0) for key in _WE_ORIGIN)
    places = from_corner(places, (x, y, z), build.size)
    build.entities = read_entities(zip(entities, places, strict=True), legacy=True)
    return build


def _names_by_id(root: Nbt) -> dict[int, str]:
    """The file's own table, from Schematica or from MCEdit. In a modded game ids are not fixed."""
    listed = field(root, "BlockIDs", dict, {}).items()
    names = {int(number): name for number, name in listed if number.isdecimal()}
    return names | {n: name for name, n in field(root, "SchematicaMapping", dict, {}).items()}


def _codes(root: Nbt, volume: int) -> Iterator[packing.Piece]:
    """Each cell's id times 16, plus its data. `AddBlocks` holds the top four bits of larger ids."""
    ids, data = fields.numbers(root, "Blocks", 1), fields.numbers(root, "Data", 1)
    if len(ids) != volume or len(data) != volume:
        raise packing.wrong_length()
    halves = fields.numbers(root, "AddBlocks", 1) if "AddBlocks" in root else ids[:0]
    for first, part in packing.in_pieces(ids):
        codes = part.astype(np.uint16) << 4 | data[first:][: len(part)] & 15
        pairs = halves[first // 2 :][: (len(part) + 1) // 2, None]
        high = (pairs >> _nibble_order(root)).ravel()[: len(codes)]
        codes[: len(high)] |= high.astype(np.uint16) << 12
        yield first, codes


def _nibble_order(root: Nbt) -> NDArray[np.uint8]:
    return np.array(
        (0, 4) if _WE_ORIGIN[0] in root else (4, 0), np.uint8
    )  # WorldEdit's is reversed


def _state(block_id: int, data: int, names: dict[int, str]) -> str:
    name = names.get(block_id)
    if name is not None:
        # Old mods had names such as BuildCraft|Core:engine.
        name = full_name(re.sub("[^a-z0-9_.:-]", "_", name.lower()))
        if short(name) in old_ids()["blocks"]:
            block_id = old_ids()["blocks"][short(name)]
        elif not name.startswith(NAMESPACE):
            return f"{name}[data={data}]"
        elif block_type(name):  # a later tool's: the data counts only if it is that same block's
            usual = numbered_state(block_id, data) or ""
            return usual if usual.partition("[")[0] == name else name
    return numbered_state(block_id, data) or f"legacy:block_{block_id}[data={data}]"


def write(build: Build, original: Nbt, in_place: bool, converter: Converter) -> Nbt:
    """For a build that was read from the `.schematic` whose root is `original`.

    A `.schematic` declares no version. So wherever nothing has changed, this keeps the original's
    own numbers and NBT, and it spells the rest as 1.12 did. `in_place` says that the build's
    positions are still the original's. `converter` is for 1.13, and is told of any loss.
    """
    volume, about = prod(build.size), build.metadata
    root = {key: copied(value, 0) for key, value in original.items() if key not in _REWRITTEN}
    before = read(copied(original, 0))
    upgrade_build(before, None)
    in_place = in_place and before.size == build.size
    codes, needed = _written_codes(build, _names_by_id(original), converter)
    cells = np.zeros(volume, np.uint16)
    cells[packing.cell_numbers(build.positions, build.size)] = codes[build.states]
    changed: set[Pos] = set()
    if in_place:
        positions = boxes.changed_blocks(before, build).positions
        changed = set(map(tuple, positions.tolist()))
        numbers = packing.cell_numbers(positions, build.size)
        new_codes = cells[numbers]
        cells = np.concatenate([cells[:0], *(piece for _, piece in _codes(original, volume))])
        cells[numbers] = new_codes

    missing: list[str] = []
    as_written = {fields.own_position(nbt): nbt for nbt in each_compound(original, "TileEntities")}
    rows = np.flatnonzero(np.array(list(map(bool, needed)), np.bool_)[build.states])
    places = dict.fromkeys(
        [
            *(as_written if in_place else ()),
            *build.block_entities,
            *map(tuple, build.positions[rows].tolist()),
        ]
    )
    tiles = []
    for pos, row in zip(places, boxes.rows_at(build, list(places)), strict=True):
        nbt, state = build.block_entities.get(pos, {}), build.states[row] if row >= 0 else 0
        if in_place and pos not in changed and _same(nbt, before.block_entities.get(pos, {})):
            tiles += [as_written[pos]] if pos in as_written else []
        elif row >= 0 and (pos in build.block_entities or needed[state]):
            nbt = converter.block_entity(nbt, build.palette[state])
            unflatten_block_entity(nbt, missing)
            tiles.append(nbt | needed[state] | xyz(pos))

    corner = about.world_corner or _ZERO
    if in_place and _same(build.entities, before.entities):
        entities = fields.compounds(original, "Entities")
    else:
        entities = [moved_by(e, corner) for e in converter.entities(build.entities)]
        for entity in entities:
            unflatten_entity(entity, missing)
    for what in missing:
        converter.lose(what, FLATTENING)

    if about.offset:
        root.update(zip(WE_OFFSET, about.offset, strict=True))
    if about.world_corner:
        root.update(zip(_WE_ORIGIN, about.world_corner, strict=True))
    if cells.max(initial=0) >> 12:
        high = np.pad(cells >> 12, (0, volume % 2)).reshape(-1, 2) << _nibble_order(root)
        root["AddBlocks"] = high.sum(axis=1).astype(np.int8)
    if ticks := _written_ticks(build, cells):
        root["TileTicks"] = ticks
    if in_place and "Biomes" in original:
        root["Biomes"] = original["Biomes"]
    grid = {"Blocks": (cells >> 4).astype(np.int8), "Data": (cells & 15).astype(np.int8)}
    return root | sides(build, ".schematic") | grid | {"TileEntities": tiles, "Entities": entities}


_REWRITTEN = (
    *("Blocks", "AddBlocks", "Data", "Biomes", "TileEntities", "Entities", "TileTicks"),
    *WE_OFFSET,
    *_WE_ORIGIN,
)


def _same(one: Any, other: Any) -> bool:
    return bool(one == other) or to_snbt(one, sort=True) == to_snbt(other, sort=True)


def _written_codes(
    build: Build, names: dict[int, str], converter: Converter
) -> tuple[NDArray[np.uint16], list[Nbt]]:
    """For each state of the palette: its code, and the fields that its block entity must have."""
    own_ids = {_state(number, 0, names).partition("[")[0]: number for number in names}
    codes, needed = [], []
    counts = np.bincount(build.states, minlength=len(build.palette)).tolist()
    for state, count in zip(build.palette, counts, strict=True):
        name, properties = parse_state(state)
        code, nbt = unflattened_state(state)
        if code is None and (name in own_ids or name.startswith("legacy:block_")):
            number = own_ids[name] if name in own_ids else int(name.rpartition("_")[2])
            code = number << 4 | int(properties.get("data", 0))
        if code is None:
            converter.lose(f"the block {short(name)}", FLATTENING, count)
        elif properties.get("waterlogged") == "true":
            converter.lose("water in a block", FLATTENING, count)
        codes.append(code or 0)
        needed.append(nbt)
    return np.array(codes, np.uint16), needed


def _written_ticks(build: Build, cells: NDArray[np.uint16]) -> list[Nbt]:
    old_names = {number: NAMESPACE + name for name, number in old_ids()["blocks"].items()}
    ticks = []
    for tick in build.block_ticks + build.fluid_ticks:
        if boxes.contains(boxes.box_of(build), tick.pos):
            code = cells[packing.cell_numbers(np.array([tick.pos]), build.size)[0]]
            name = old_names.get(code >> 4, tick.name)
            ticks.append({"i": name, "t": tick.delay, "p": tick.priority} | xyz(tick.pos))
    return ticks
