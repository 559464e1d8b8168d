"""Puts a new world's level together: the kernel, the rules, the shortcuts and the server.

What only some worlds need is imported when one does.
"""

from __future__ import annotations

from collections.abc import Iterable

from tickwright.blocks.build import Build
from tickwright.blocks.custom.block import Block
from tickwright.blocks.kernel.circuits import Circuits
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.palette import Palette
from tickwright.blocks.rules.catalogue import behaviour_of
from tickwright.blocks.rules.entities.manager import EntityManager
from tickwright.blocks.rules.plants.growth_stages import Crop
from tickwright.blocks.rules.random_ticks.starting import LazyTicker
from tickwright.blocks.rules.random_ticks.ticker import RandomTicker
from tickwright.blocks.server.services import Services, WorldFactory
from tickwright.blocks.speed.catalogue import with_shortcuts
from tickwright.blocks.speed.circuits.compile_policy import CompilePolicy
from tickwright.blocks.speed.entities.manager import SleepingEntityManager
from tickwright.blocks.speed.growth.fast_ticker import FastTicker
from tickwright.blocks.speed.memo.action_memo import ActionMemo

Custom = Iterable[Crop | Block | type[Block]]


def new_level(seed: int, shortcuts: bool, custom: Custom, worlds: WorldFactory) -> Level:
    """An empty level. `worlds` makes those that its portals lead to."""
    if shortcuts:
        level = Level(SleepingEntityManager(), CompilePolicy(), seed, True)
        level.memo = ActionMemo()
    else:
        level = Level(EntityManager(), Circuits(), seed, False)
    level.server = Services(level, worlds)
    ticker = FastTicker if shortcuts else RandomTicker
    if not isinstance(custom, tuple | list | None) or custom:
        from tickwright.blocks.custom.definitions import Definitions

        defined = Definitions(custom)
        level.growth = LazyTicker(level, defined.overrides, ticker)
        Palette(level, with_shortcuts(defined.behaviour_of, shortcuts), defined.types)
    else:
        level.growth = LazyTicker(level, {}, ticker)
        Palette(level, with_shortcuts(behaviour_of, shortcuts), {})
    return level


def set_world_type(
    level: Level, version: str | None, loading: str, dimension: str | None, biome: str | None
) -> None:
    from tickwright.blocks.server.dimension import WorldType

    kind = WorldType.of(level)
    kind.choose(version, None if dimension is None else str(dimension), biome)
    kind.set_height()
    if loading == "tickets":
        from tickwright.blocks.server.chunks.manager import ChunkManager

        ChunkManager.of(level).follow_tickets()


def adopt_saved_world(level: Level, build: Build) -> None:
    """Takes what a build from a saved world has beside its blocks: time, tickets, data packs."""
    if build.level:
        from tickwright.blocks.server.saved_world import adopt

        adopt(level.clock, build.level)
    if build.level and level.limited:
        from tickwright.blocks.server.chunks.saved_tickets import adopt_tickets

        adopt_tickets(level, build.level)
    if build.surroundings:
        from tickwright.blocks.server.saved_world import adopt_sites

        adopt_sites(level, build.surroundings)
    if build.level and build.source and build.source.path:
        from tickwright.blocks.server.commands.saved_packs import adopt_packs

        adopt_packs(level, build.source.path, build.level)
