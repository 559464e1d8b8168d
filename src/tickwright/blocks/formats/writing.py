"""Makes a build ready for a format's writer: its box, its version, and what will be left out."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tickwright.blocks.build import Box, Build, Nbt, spell_position
from tickwright.blocks.formats import boxes, litematic, reading, sponge, structure
from tickwright.blocks.formats.entities import placed
from tickwright.blocks.formats.fields import checked_size, optional
from tickwright.blocks.formats.report import Written, counted, listed_losses, refuse_losses
from tickwright.blocks.formats.versions.converter import Converter
from tickwright.blocks.formats.versions.releases import (
    ITEM_COMPONENTS,
    RELEASES,
    first_release_from,
    is_before_flattening,
    release_name,
)
from tickwright.blocks.formats.versions.spellings import Spellings
from tickwright.blocks.nbt import write_nbt
from tickwright.blocks.nbt.tags import without_collection
from tickwright.blocks.registry import DATA_VERSION
from tickwright.errors import FileError, TickwrightError

_STRUCTURES = (".nbt", ".snbt")
_AFTER_FLATTENING = RELEASES["1.13.2"]  # what a build from before 1.13 is written for


@without_collection()
def encode(
    build: Build, path: Path, version: int | None, allow_loss: bool
) -> tuple[bytes, Written]:
    """A file in the format that the path's extension names."""
    extension, source = path.suffix.lower(), build.source
    written = Written(str(path), None, build.size, len(build.states))
    box = _box_for(build)
    if extension != ".litematic":
        checked_size(boxes.size_of(*box))
    original = original_root(build)
    own = original if source and source.format == extension else {}
    in_place = source is not None and not source.moved and box == boxes.box_of(build)
    if extension == ".schematic":
        root = _as_mcedit(
            _from_corner(build, box, written), own, in_place, version, written, allow_loss
        )
        return write_nbt(root, "Schematic"), written

    ready = _from_corner(_in_version(build, original, version, allow_loss, written), box, written)
    biomes = sponge.biomes_for(ready, own) if in_place and extension == ".schem" else {}
    _report_left_out(ready, extension, original, bool(biomes), written)
    if extension == ".litematic":
        return write_nbt(litematic.write(ready, path.stem, own)), written
    if extension == ".schem":
        root = sponge.write(ready, own, biomes)
        return write_nbt(root, "" if "Schematic" in root else "Schematic"), written
    if source and source.format in _STRUCTURES and original:
        cleared = structure.with_air(ready, original, in_place)
        written.left_out += ["the air, which cleared the space that it was placed in"] * (
            not cleared
        )
        ready = cleared or ready
    root = structure.write(ready)
    if extension == ".nbt":
        return write_nbt(root), written
    text = structure.as_text(root).encode()
    reading.check_text_size(text)
    return text, written


def original_root(build: Build) -> Nbt:
    """The NBT of the schematic or structure that a build was read from; {} if there is none."""
    return reading.opened(build.source.data)[1] if build.source and build.source.data else {}


def converter_for(build: Build, original: Nbt, version: int | None, written: Written) -> Converter:
    """For `version`; by default for the build's own, or a later one if it has outgrown that."""
    return _converted(build, original, version, written)[0].afresh()


def _converted(
    build: Build, original: Nbt, version: int | None, written: Written
) -> tuple[Converter, Build]:
    own = _AFTER_FLATTENING if _is_legacy(build) else build.data_version
    converter = Converter(version or own or DATA_VERSION, own, _spellings_of(build, original))
    ready = converter.build(build)
    outgrown = next(iter(converter.losses), "")
    while version is None and converter.needed > converter.version:
        converter = Converter(first_release_from(converter.needed), own)
        ready = converter.build(build)
    if version is None and outgrown and own and not _is_mislabelled(build):
        new, old = release_name(converter.version), release_name(own)
        written.notes.append(f"It is for {new}, since {old} cannot hold {outgrown}")
    return converter, ready


def _is_mislabelled(build: Build) -> bool:
    """Some tools declare a network protocol's number, where the data version belongs."""
    is_modern = build.source is not None and not build.source.legacy
    return is_modern and is_before_flattening(build.data_version)


def _in_version(
    build: Build, original: Nbt, version: int | None, allow_loss: bool, written: Written
) -> Build:
    """The build as `version` spells it. With no version given, nothing is lost."""
    converter, ready = _converted(build, original, version, written)
    if not allow_loss:
        refuse_losses(converter.losses, converter.version)
    if version is None and _is_mislabelled(build):
        ready.data_version = build.data_version
    written.left_out += listed_losses(converter.losses)
    written.data_version, written.blocks = ready.data_version, len(ready.states)
    return ready


def in_common_version(*builds: Build) -> list[Build]:
    """Builds whose data is spelt alike, so that a file equals its copy for another version."""
    if len({build.data_version for build in builds}) == 1:
        return list(builds)
    versions = [_AFTER_FLATTENING if _is_legacy(b) else b.data_version for b in builds]
    newest = max(DATA_VERSION, *(version or 0 for version in versions))
    return [Converter(newest, own).build(b) for b, own in zip(builds, versions, strict=True)]


def _is_legacy(build: Build) -> bool:
    source = build.source
    return (source is not None and source.legacy) or is_before_flattening(build.data_version)


def _spellings_of(build: Build, original: Nbt) -> Callable[[], Spellings | None]:
    def find() -> Spellings | None:
        source, version = build.source, build.data_version
        if source is None or source.legacy or version is None:
            return None
        if original:
            return Spellings(reading.as_written(source.format, original), version)
        if version >= ITEM_COMPONENTS or not source.path:
            return None  # from then on the game itself gives equal stacks one spelling
        from tickwright.blocks.formats.anvil.saved_world import SavedWorld

        with suppress(TickwrightError, OSError):  # without the world, stacks get the usual spelling
            return Spellings(SavedWorld(source.path).read_box(source.box, upgrade=False), version)
        return None

    return find


def _box_for(build: Build) -> Box:
    """The declared box grows to hold any block outside it, and is never empty."""
    parts = [boxes.box_of(build)] if min(build.size) > 0 else []
    if len(build.states):
        parts.append(boxes.bounds(build.positions))
    return boxes.around(parts or [(build.corner, build.corner)])


def _from_corner(build: Build, box: Box, written: Written) -> Build:
    low = box[0]
    ready = boxes.shifted(build, boxes.negated(low))
    ready.corner, ready.size = (0, 0, 0), boxes.size_of(*box)
    ready.entities = [placed(nbt, nbt["Pos"]) for nbt in ready.entities]
    moved = boxes.plus(low, boxes.negated(build.corner))
    ready.metadata = boxes.with_corner_moved(build.metadata, moved)
    written.size, written.corner = ready.size, low
    if any(moved):
        written.notes.append(
            f"The corner has moved: what was {spell_position(low)} is the file's 0,0,0"
        )
    return ready


def _as_mcedit(
    build: Build, own: Nbt, in_place: bool, version: int | None, written: Written, allow_loss: bool
) -> Nbt:
    from tickwright.blocks.formats import mcedit

    if not own or version is not None:
        raise FileError(
            "a .schematic is for 1.12 and earlier, and is written only from another, with no "
            "version: the name must end in .litematic, .schem, .nbt or .snbt"
        )
    converter = Converter(_AFTER_FLATTENING, _AFTER_FLATTENING)
    root = mcedit.write(build, own, in_place, converter)
    if not allow_loss:
        refuse_losses(converter.losses, "a .schematic")
    written.left_out += listed_losses(converter.losses)
    written.left_out += ["the biomes"] * ("Biomes" in own and "Biomes" not in root)
    return root


def _report_left_out(
    build: Build, extension: str, original: Nbt, kept_biomes: bool, written: Written
) -> None:
    ticks = build.block_ticks + build.fluid_ticks
    if extension == ".litematic":
        regions = litematic.regions_for(build, "")
        covered = list(map(boxes.region_box, regions))
        written.lost_ticks = sum(not any(boxes.contains(b, t.pos) for b in covered) for t in ticks)
        why = "outside the build's box"
        if len(regions) < len(build.metadata.regions):
            written.left_out.append("the division into regions")
    else:
        written.lost_ticks, why = len(ticks), "which only a .litematic can hold"
    if written.lost_ticks:
        written.left_out.insert(0, f"{counted(written.lost_ticks, 'pending tick')}, {why}")
    if lost := details_left_out(build, extension, original, kept_biomes):
        written.left_out.append(lost)


def details_left_out(build: Build, extension: str, original: Nbt, kept_biomes: bool) -> str:
    """What the source said beside its blocks, that the format has no place for."""
    about = build.metadata
    is_schematic = extension in (".litematic", ".schem")
    is_structure = extension in _STRUCTURES
    from_world = build.source is not None and build.source.format == "world"
    stated = optional(original, "Metadata", dict) or {}
    lost = {
        "name": about.name and not is_schematic,
        "author": about.author and not (is_schematic or is_structure),
        "description": about.description and not is_schematic,
        "paste offset": any(about.offset or ()) and not is_schematic,
        "regions": len(about.regions) > 1 and extension != ".litematic",
        "preview picture": "PreviewImageData" in stated and extension != ".litematic",
        "other palettes": len(original.get("palettes", ())) > 1,
        "biomes": (sponge.has_biomes(original) and not kept_biomes) or from_world,
        "world's players, time, weather and game rules": from_world,
    }
    return ", ".join(f"the {what}" for what, is_lost in lost.items() if is_lost)
