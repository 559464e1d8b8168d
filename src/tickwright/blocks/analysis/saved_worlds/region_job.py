"""Catches up the groups of chunks that reach one region, and joins what they change in it."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from tickwright.blocks.analysis.saved_worlds.excerpts import Baseline, walled_in
from tickwright.blocks.analysis.saved_worlds.grouping import Atlas, RegionGroup, around
from tickwright.blocks.analysis.saved_worlds.report import CatchUpReport
from tickwright.blocks.build import Box, Nbt, PendingTick
from tickwright.blocks.controls import level_of
from tickwright.blocks.formats.anvil.changes import ChunkChanges, chunk_of
from tickwright.blocks.formats.anvil.chunk import read_chunks
from tickwright.blocks.formats.anvil.region import ChunkPos, RegionPos, region_of
from tickwright.blocks.formats.anvil.saved_world import SavedWorld
from tickwright.blocks.formats.anvil.world_copy import WorldCopy
from tickwright.blocks.formats.boxes import ChangedBlocks
from tickwright.blocks.formats.fields import explaining
from tickwright.blocks.registry import biome
from tickwright.blocks.server.catch_up import LONGEST_SKIP, MissedTime
from tickwright.blocks.server.dimension import DIMENSIONS
from tickwright.blocks.server.skipping.obstacles import BEYOND
from tickwright.blocks.server.skipping.request import Excerpt, Request
from tickwright.blocks.server.skipping.timeline import skip
from tickwright.blocks.speed.catch_up.area import NotSkipped
from tickwright.blocks.speed.machines.boxes import WORLD
from tickwright.blocks.world import World
from tickwright.engine.rng import stream_key

Changes = dict[ChunkPos, ChunkChanges]
Ticks = tuple[list[PendingTick], list[PendingTick]] | None  # before and after


@dataclass(frozen=True)
class RegionPlan:
    """All that decides the result."""

    ticks: int | None  # None for each chunk's own time
    box: Box | None
    blacklist: tuple[str, ...]
    inert: tuple[str, ...]
    seed: int
    budget: int

    def world(self, saved: SavedWorld, level: Nbt) -> World:
        """An empty world with the saved one's time, weather and rules."""
        return World.from_build(replace(read_chunks([]), level=level), **self.options(saved))

    def options(self, saved: SavedWorld) -> dict[str, Any]:
        name = saved.dimension.removeprefix("minecraft:")
        dimension = name if name in DIMENSIONS else "overworld"
        return {"seed": self.seed, "inert": self.inert, "dimension": dimension}

    def request(self, world: World) -> Request:
        missed = MissedTime.of(level_of(world))
        return missed.request(self.box, self.blacklist, self.budget, lambda: level_of(World()))


def catch_up_region(
    saved: SavedWorld, plan: RegionPlan, copy: WorldCopy | None, region: RegionPos
) -> CatchUpReport:
    """With no copy, it only reports."""
    if copy is not None and (note := copy.done(region)) is not None:
        return CatchUpReport.from_json(note)
    atlas, report = Atlas(saved, plan.box), CatchUpReport(regions=1)
    own: Changes = {}
    spilt: list[tuple[ChunkPos, ChunkChanges]] = []
    with explaining("read", saved.path):
        level = saved.level()
        for group in sorted(atlas.groups(region), key=lambda group: min(group.chunks)):
            gaps = _gaps(group, plan.ticks, saved.time)
            changes, left = _catch_up_group(atlas, level, plan, group, gaps)
            report.add_left(each for each in left if region_of(chunk_of(each.pos)) == region)
            own |= {pos: changes.pop(pos, ChunkChanges()) for pos in gaps}
            spilt += changes.items()
        xs, zs = (range(32 * each, 32 * each + 32) for each in region)
        wanted = [summary for x in xs for z in zs if (summary := atlas.wanted((x, z)))]
        report.chunks, report.mobs = len(wanted), sum(summary.mobs for summary in wanted)
        report.old_chunks = sum(region_of(pos) == region for pos in atlas.too_old)
    own = {pos: change for pos, change in own.items() if region_of(pos) == region}
    report.active_chunks = len(own)
    for pos, change in spilt:
        if region_of(pos) == region:
            own[pos] = _joined(own[pos], change) if pos in own else change
    for change in own.values():
        report.add_changes(change)
    if copy is not None:
        time = saved.time + (plan.ticks or 0)
        written = copy.write_changes(own, [region], time=time, create=False, allow_loss=True)
        report.not_written += written.losses
        copy.mark_done(region, report.to_json())
    return report


def _gaps(group: RegionGroup, ticks: int | None, now: int) -> dict[ChunkPos, int]:
    """The ticks that each chunk is to make up, if any. A machine missed what all of it did."""
    gaps = {
        pos: min(now - summary.last_update, LONGEST_SKIP) if ticks is None else ticks
        for pos, summary in group.chunks.items()
    }
    if group.is_wired:
        gaps = dict.fromkeys(gaps, min(gaps.values()))
    return {pos: gap for pos, gap in gaps.items() if gap > 0}


def _catch_up_group(
    atlas: Atlas, level: Nbt, plan: RegionPlan, group: RegionGroup, gaps: dict[ChunkPos, int]
) -> tuple[Changes, list[NotSkipped]]:
    """It first tries without the rock below, where nothing is likely to happen."""
    if not gaps:
        return {}, []
    floor = min(group.chunks[pos].lowest for pos in gaps) // 16 * 16 - 16
    changes, left = _run(atlas, level, plan, group, gaps, floor)
    depths = (change.blocks.positions[:, 1].min(initial=floor + 9) for change in changes.values())
    if any(each.reason == BEYOND for each in left) or min(depths, default=floor + 9) <= floor + 1:
        return _run(atlas, level, plan, group, gaps, None)
    return changes, left


def _run(
    atlas: Atlas,
    level: Nbt,
    plan: RegionPlan,
    group: RegionGroup,
    gaps: dict[ChunkPos, int],
    floor: int | None,
) -> tuple[Changes, list[NotSkipped]]:
    near = {pos for chunk in gaps for pos in around(chunk)}
    loaded = frozenset(pos for pos in near if atlas.summary(pos))
    box = None if floor is None else ((WORLD[0][0], floor, WORLD[0][2]), WORLD[1])
    build = read_chunks(filter(None, map(atlas.chunk, sorted(loaded))), box)
    build.level = level
    biomes = Counter(group.chunks[pos].biome for pos in sorted(gaps))
    known = next((name for name, _ in biomes.most_common() if name and biome(name)), None)
    world = World.from_build(walled_in(build, loaded), biome=known, **plan.options(atlas.saved))
    level_of(world).random.drawn = stream_key(plan.seed, *min(gaps)) >> 8
    before, request, left = Baseline(world), plan.request(world), list[NotSkipped]()
    # The chunk that has waited longest starts first, and the others join in their turn.
    lengths = sorted({0, *gaps.values()}, reverse=True)
    for longer, shorter in pairwise(lengths):
        ticking = frozenset(pos for pos, gap in gaps.items() if gap >= longer)
        left = skip(
            request._replace(excerpt=Excerpt(ticking, loaded, floor)), longer - shorter, True
        )
    return {pos: change for pos, change in before.changes().items() if pos in loaded}, left


def _joined(own: ChunkChanges, spilt: ChunkChanges) -> ChunkChanges:
    """Adds what a neighbour did to a chunk, such as a tree's leaves, where nothing else changed."""
    first, second = own.blocks, spilt.blocks
    taken = {*map(tuple, first.positions.tolist()), *own.block_entities}
    free = np.array([tuple(pos) not in taken for pos in second.positions.tolist()], bool)
    shift = len(first.palette)
    blocks = ChangedBlocks(
        np.concatenate([first.positions, second.positions[free]]),
        np.concatenate([first.before, second.before[free] + shift]),
        np.concatenate([first.after, second.after[free] + shift]),
        first.palette + second.palette,
    )
    data = {pos: pair for pos, pair in spilt.block_entities.items() if pos not in taken}
    return ChunkChanges(
        blocks,
        data | own.block_entities,
        _joined_ticks(own.block_ticks, spilt.block_ticks),
        _joined_ticks(own.fluid_ticks, spilt.fluid_ticks),
        own.entities_gone + spilt.entities_gone,
        own.entities_new + spilt.entities_new,
    )


def _joined_ticks(own: Ticks, spilt: Ticks) -> Ticks:
    if own is None or spilt is None:
        return own or spilt
    return own[0], own[1] + [tick for tick in spilt[1] if tick not in spilt[0] + own[1]]
