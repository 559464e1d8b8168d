"""Writes a build as a saved world: a changed copy of the one that it came from, or a void world."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from tickwright.blocks.build import Build, Nbt, Pos, Source, spell_position
from tickwright.blocks.formats import boxes
from tickwright.blocks.formats.anvil import void_world
from tickwright.blocks.formats.anvil.changes import same
from tickwright.blocks.formats.anvil.new_folder import NewFolder, check_free
from tickwright.blocks.formats.anvil.saved_world import SavedWorld
from tickwright.blocks.formats.anvil.world_copy import WorldCopy
from tickwright.blocks.formats.report import Written, counted, listed_losses, refuse_losses
from tickwright.blocks.formats.versions.releases import data_version_of, release_name
from tickwright.blocks.formats.writing import converter_for, details_left_out, original_root
from tickwright.errors import FileError


@dataclass(frozen=True)
class SimulatedArea:
    """What a running world adds to its build. The defaults are for a build that has never run."""

    origin: Pos = (0, 0, 0)
    biome: str = "minecraft:plains"
    version: str | None = None  # whose rules it follows, if one was chosen
    # Gives a copy of a saved game's `Data` the world's time, weather, rules and border.
    level: Callable[[Nbt], Nbt] = dict
    # Gives a build, with its `level`, as a world would give it back straight after loading it.
    as_loaded: Callable[[Build], Build] = lambda build: build


def export_world(
    build: Build,
    path: Path,
    version: int | None,
    allow_loss: bool,
    simulation: SimulatedArea | None,
) -> Written:
    check_free(path)
    source = build.source
    written = Written(str(path), build.data_version, build.size, len(build.states))
    if source is not None and source.path and not source.moved:
        _copy(build, source, path, version, allow_loss, simulation, written)
    else:
        _void_world(build, path, version, allow_loss, simulation or SimulatedArea(), written)
    return written


def _copy(
    build: Build,
    source: Source,
    path: Path,
    version: int | None,
    allow_loss: bool,
    simulation: SimulatedArea | None,
    written: Written,
) -> None:
    saved = SavedWorld(source.path)
    if version is not None and version != (saved.data_version or build.data_version):
        raise FileError(
            f"a saved world keeps its version, so it is not for {release_name(version)}: "
            "open it in the game to upgrade it, or export a schematic"
        )
    with WorldCopy(saved, path) as copy:
        before = saved.read_box(source.box)
        if before.source is None or before.source.fingerprint != source.fingerprint:
            raise FileError(f"{source.path} has changed since it was read: load it again")
        level = build.level
        if simulation is not None:
            level = simulation.level(before.level) if before.level else {}
            before = simulation.as_loaded(before)
        time = level.get("Time")
        has_run = time != before.level.get("Time")
        result = copy.write(before, build, time=time if has_run else None, allow_loss=allow_loss)
        if level and not same(level, before.level):
            copy.write_level(before.level, level)
    written.changed_chunks = len(result.changed)
    written.left_out += listed_losses(result.losses)
    if result.created:
        written.notes.append(
            f"The game had not generated {counted(len(result.created), 'chunk')} that changed: "
            "there is no terrain there, only what was put"
        )
    if result.stale_light:
        count = counted(len(result.stale_light), "chunk")
        written.notes.append(f"The light in {count} is as it was: 1.13 cannot be told to redo it")


def _void_world(
    build: Build,
    path: Path,
    version: int | None,
    allow_loss: bool,
    simulation: SimulatedArea,
    written: Written,
) -> None:
    if version is None and simulation.version is not None:
        version = data_version_of(simulation.version)
    original = original_root(build)
    converter = converter_for(build, original, version, written)
    placed = boxes.shifted(converter.prepared(build), simulation.origin)
    rise = void_world.lift_into_world(placed, converter.version)
    placed = boxes.shifted(placed, (0, rise, 0))
    if rise:
        corner = boxes.plus(boxes.plus(build.corner, simulation.origin), (0, rise, 0))
        written.notes.append(
            f"The corner has moved to {spell_position(corner)}, to fit the world's height"
        )
    name = build.metadata.name or (path.stem if path.suffix == ".zip" else path.name)
    spawn = void_world.spawn_on(placed)
    level = simulation.level(void_world.new_level(name, converter.version, spawn, simulation.biome))
    folder = NewFolder(path)
    try:
        count = void_world.write_void_world(placed, folder, level, simulation.biome, converter)
        if not allow_loss:
            refuse_losses(converter.losses, converter.version)
        folder.finish()
    finally:
        folder.abandon()
    written.data_version, written.changed_chunks = converter.version, count
    written.left_out += listed_losses(converter.losses)
    unnamed = replace(build, metadata=replace(build.metadata, name=""))
    written.left_out += filter(None, [details_left_out(unnamed, "", original, False)])
