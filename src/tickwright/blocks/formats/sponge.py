"""The Sponge schematic, `.schem`, which WorldEdit writes: one grid of varints. Versions 1 to 3.

Up to version 2, `Offset` is where the corner stood in the world, and WorldEdit keeps the paste
offset in the metadata. In version 3, `Offset` is the paste offset.
"""

from __future__ import annotations

from array import array
from math import prod

import numpy as np
from numpy.typing import NDArray

from tickwright.blocks.build import Build, Metadata, Nbt
from tickwright.blocks.formats import boxes, fields, packing
from tickwright.blocks.formats.boxes import negated, plus
from tickwright.blocks.formats.entities import from_corner, moved_by, read_entities
from tickwright.blocks.formats.fields import each_compound, field, optional, optional_position
from tickwright.blocks.formats.palette import UNDEFINED, FilePalette
from tickwright.blocks.formats.upgrade import block_entity_id, copied
from tickwright.blocks.formats.versions.releases import ITEM_COMPONENTS, RELEASES
from tickwright.blocks.nbt import Long, Short
from tickwright.errors import FileError

WE_OFFSET = ("WEOffsetX", "WEOffsetY", "WEOffsetZ")
_NEWEST = 3
_LARGEST_INDEX = 1 << 24
_LONGEST_SIDE = 65535
_ZERO = (0, 0, 0)


def read(root: Nbt) -> Build:
    layout = field(root, "Version", int, 1)
    if layout > _NEWEST:
        raise FileError(f"it is a version {layout} .schem, and the newest known is {_NEWEST}")
    # A version 1 file declares no data version, and 1.13.2 was the last release to write one.
    version = fields.data_version(root) or (RELEASES["1.13.2"] if layout == 1 else None)
    nested = layout == _NEWEST
    build = Build(size=fields.dimensions(root), data_version=version)
    build.metadata = _metadata(root, nested)
    grid = field(root, "Blocks", dict, {}) if nested else root
    if grid:
        palette, blocks = FilePalette(), packing.BlockCollector()
        data = fields.numbers(grid, "Data" if nested else "BlockData", 1)
        table, volume = _table(grid, palette, version), prod(build.size)
        packing.check_varint_count(data, table, build.size)
        blocks.add(packing.varints(data, volume), table, _ZERO, build.size)
        blocks.fill(build)
        palette.fill(build)
    for entry in each_compound(
        grid, "BlockEntities" if grid.get("BlockEntities") else "TileEntities"
    ):
        pos = fields.position(entry, "Pos")
        build.block_entities[pos] = _data(entry, nested, "Pos")
    boxes.drop_strays(build)
    entries = [(e, fields.vector(e, "Pos")) for e in each_compound(root, "Entities")]
    places = [pos for _, pos in entries]
    if not nested and "Offset" in root:
        places = from_corner(places, fields.position(root, "Offset"), build.size)
    entities = [_data(entry, nested) for entry, _ in entries]
    build.entities = read_entities(zip(entities, places, strict=True))
    return build


def _metadata(root: Nbt, nested: bool) -> Metadata:
    stated = optional(root, "Metadata", dict) or {}
    offset, corner = optional_position(stated, *WE_OFFSET), optional_position(root, "Offset")
    if nested:
        offset = offset if offset and corner in (None, _ZERO) else corner
        origin = optional_position(stated.get("WorldEdit"), "Origin")
        corner = origin and plus(origin, offset or _ZERO)
    name, author, description = (
        optional(stated, key, str) or "" for key in ("Name", "Author", "Description")
    )
    return Metadata(name, author, description, optional(stated, "Date", int), offset, corner)


def _table(grid: Nbt, palette: FilePalette, version: int | None) -> NDArray[np.int32]:
    indexes = field(grid, "Palette", dict)
    if not all(isinstance(n, int) and 0 <= n < _LARGEST_INDEX for n in indexes.values()):
        raise fields.damaged(grid, "Palette")
    table = np.full(max(indexes.values(), default=0) + 1, UNDEFINED, np.int32)
    table[list(indexes.values())] = palette.table(indexes, version)
    return table


def _data(entry: Nbt, nested: bool, *own_keys: str) -> Nbt:
    """The game's own NBT, which version 3 nests and earlier ones mix with the format's."""
    kind = entry.pop("Id", None)
    for key in ("ContentVersion", *own_keys):
        entry.pop(key, None)
    data: Nbt = field(entry, "Data", dict, entry) if nested else entry
    if kind:
        data.setdefault("id", kind)
    return data


def sides(build: Build, extension: str) -> Nbt:
    if max(build.size) > _LONGEST_SIDE:
        raise FileError(
            f"a {extension} is at most {_LONGEST_SIDE:,} blocks long: write a .litematic"
        )
    shorts = (Short(n - 65536 if n > 32767 else n) for n in build.size)
    return dict(zip(("Width", "Height", "Length"), shorts, strict=True))


def layout_for(build: Build, original: Nbt) -> int:
    """WorldEdit reads version 3 only from 7.3 on, which old versions of the game do not have."""
    if (build.data_version or 0) >= ITEM_COMPONENTS:
        return _NEWEST
    if original.get("Version") == _NEWEST and original.get("DataVersion") == build.data_version:
        return _NEWEST
    clashes = any("Pos" in nbt or "Id" in nbt for nbt in build.block_entities.values())
    return _NEWEST if clashes else 2


def write(build: Build, original: Nbt, biomes: Nbt) -> Nbt:
    """`original` is the root of the `.schem` that the build was read from, if there is one."""
    layout, about = layout_for(build, original), build.metadata
    offset, corner = about.offset or _ZERO, about.world_corner or _ZERO
    root = {"Version": layout, "DataVersion": build.data_version} | sides(build, ".schem")
    cells = packing.cell_numbers(build.positions, build.size)
    palette = {state: n for n, state in enumerate(("minecraft:air", *build.palette))}
    data = packing.pack_varints(cells, build.states + 1, prod(build.size))
    rows = boxes.rows_at(build, list(build.block_entities))
    block_entities = [
        {"Pos": array("i", pos), "Id": nbt.get("id") or block_entity_id(build.palette[state])}
        for (pos, nbt), state in zip(build.block_entities.items(), build.states[rows], strict=True)
    ]
    pairs = zip(block_entities, build.block_entities.values(), strict=True)
    if stated := _written_metadata(about, original, layout):
        root["Metadata"] = stated
    if layout == _NEWEST:
        root["Offset"] = array("i", offset)
        listed = [entry | {"Data": nbt} for entry, nbt in pairs]
        root["Blocks"] = {"Palette": palette, "Data": data, "BlockEntities": listed}
        root["Entities"] = [{"Pos": e["Pos"], "Id": e["id"], "Data": e} for e in build.entities]
        return {"Schematic": root | biomes}
    entities = [moved_by(nbt, corner) for nbt in build.entities]
    return (
        root
        | biomes
        | {
            "Offset": array("i", corner),
            "PaletteMax": len(palette),
            "Palette": palette,
            "BlockData": data,
            "BlockEntities": [_without_id(nbt) | entry for entry, nbt in pairs],
            "Entities": [_without_id(nbt) | {"Id": nbt["id"]} for nbt in entities],
        }
    )


def _without_id(nbt: Nbt) -> Nbt:
    return {key: value for key, value in nbt.items() if key != "id"}


def _written_metadata(about: Metadata, original: Nbt, layout: int) -> Nbt:
    stated: Nbt = copied(optional(original, "Metadata", dict) or {}, 0)
    offset = about.offset or _ZERO
    date = None if about.created is None else Long(about.created)
    texts = {"Name": about.name, "Author": about.author, "Description": about.description}
    for key, value in (texts | {"Date": date}).items():
        if value or key in stated:
            stated[key] = value or stated[key] * 0
    if layout < _NEWEST or WE_OFFSET[0] in stated:
        stated.update(zip(WE_OFFSET, offset, strict=True))
    tool = optional(stated, "WorldEdit", dict) or {}
    if "Offset" in tool:
        tool["Offset"] = array("i", offset)
    tool.pop("Origin", None)
    if layout == _NEWEST and about.world_corner:
        origin = plus(about.world_corner, negated(offset))
        stated["WorldEdit"] = tool | {"Origin": array("i", origin)}
    return stated


def has_biomes(root: Nbt) -> bool:
    return "Biomes" in root or "BiomeData" in root


def biomes_for(build: Build, original: Nbt) -> Nbt:
    """The original's biomes for the new file, if they still fit. Version 2 has one for a column."""
    if not has_biomes(original) or fields.dimensions(original) != build.size:
        return {}
    if layout_for(build, original) < _NEWEST:
        keys = ("BiomePaletteMax", "BiomePalette", "BiomeData")
        return {key: original[key] for key in keys if key in original}
    if "Biomes" in original:
        return {"Biomes": original["Biomes"]}
    layers = np.tile(np.asarray(original["BiomeData"]), build.size[1])
    return {"Biomes": {"Palette": original["BiomePalette"], "Data": layers}}
