"""Where a storm's lightning strikes, and the skeleton traps that it leaves."""

from __future__ import annotations

from typing import Final, cast

from tickwright.blocks.build import Nbt, Pos, Vec
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.nbt import Byte, Double, Int
from tickwright.blocks.physics.block_search import BlockSearch
from tickwright.blocks.physics.environment import is_in_rain
from tickwright.blocks.physics.light.light import BRIGHTEST
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.editing import summon
from tickwright.blocks.rules.entities.lightning_bolt import VISUAL_ONLY
from tickwright.blocks.rules.entities.nbt_fields import whole
from tickwright.blocks.rules.mobs.finalize_spawn import (
    enchant_for_spawn,
    finalize_spawn,
    regional_difficulty,
)
from tickwright.blocks.rules.spawning.mob_caps import MobCaps
from tickwright.engine.native import native

ROD_RANGE: Final = 128
BODY_RANGE: Final = 3
TRAP_CHANCE: Final = 0.01  # for each point of regional difficulty
TRAP_RANGE: Final = 10
TRAP_LIFE: Final = 18_000
MORE_HORSEMEN: Final = 3
SCATTER: Final = 1.1485  # the most speed with which they spring apart


@native
def strike_column(caps: MobCaps, x: int, z: int) -> None:
    """A rod draws the bolt from afar, and failing that a body from close by."""
    level = caps.level
    top = caps.rules.light.columns.surface(x, z)
    y: int = level.y(top) + 1 if top else level.floor
    rod = _nearest_rod(caps, (x, y, z))
    target = rod or _exposed_body(caps, x, y, z) or (top and (x, y, z))
    if not target:  # over the void it would touch nothing
        return
    x, y, z = target
    if not is_in_rain(level, level.claim(x, y, z)):
        return
    may_trap: bool = level.settings.spawn_mobs != 0 and rod is None
    is_trap: bool = may_trap and level.random.uniform() < regional_difficulty(level) * TRAP_CHANCE
    if is_trap:
        _summon(level, {"id": "minecraft:skeleton_horse", "SkeletonTrap": Byte(1)}, (x, y, z))
    _summon_bolt(level, (x + 0.5, y, z + 0.5), is_trap)


@native
def _nearest_rod(caps: MobCaps, start: Pos) -> Pos | None:
    """The block above it. Only a rod with nothing over it counts."""
    rods: BlockSearch = BlockSearch(caps.level, "#lightning_rods")
    for _, x, y, z in rods.within(start[0], start[1], start[2], ROD_RANGE):
        if caps.rules.first_free(x, z) == y + 1:
            return x, y + 1, z
    return None


@native
def _exposed_body(caps: MobCaps, x: int, y: int, z: int) -> Pos | None:
    found: list[tuple[int, Pos]] = []
    for each in [*caps.players, *caps.mobs]:
        body, far = cast(Body, each), 1 + BODY_RANGE
        if body.overlaps(x - BODY_RANGE, y - BODY_RANGE, z - BODY_RANGE, x + far, 1.0e9, z + far):
            if caps.rules.sky_light(body.cell_x, body.cell_y, body.cell_z) == BRIGHTEST:
                found.append((body.number, (body.cell_x, body.cell_y, body.cell_z)))
    return sorted(found)[caps.level.random.below(len(found))][1] if found else None


def _summon(level: Level, nbt: Nbt, pos: Vec) -> None:
    level.entities.summon(level, nbt | {"Pos": list(map(Double, pos))})


def _summon_bolt(level: Level, pos: Vec, visual_only: bool) -> None:
    nbt = {VISUAL_ONLY: Byte(1)} if visual_only else {}
    _summon(level, nbt | {"id": "minecraft:lightning_bolt"}, pos)


@native
def tick_skeleton_trap(horse: Body, nearest_player: float) -> None:
    """A player who comes near springs it: it gets a rider, and three more horsemen appear."""
    if not whole(horse.rest, "SkeletonTrap"):
        return
    level, waited = horse.context.level, whole(horse.rest, "SkeletonTrapTime")
    horse.wake()
    if waited >= TRAP_LIFE and not whole(horse.rest, "PersistenceRequired"):
        horse.discard()
    elif nearest_player >= TRAP_RANGE * TRAP_RANGE:
        horse.rest = horse.rest | {"SkeletonTrapTime": Int(min(waited + 1, TRAP_LIFE))}
    else:
        pos = horse.x, horse.y, horse.z
        horse.rest = horse.rest | {"SkeletonTrap": Byte(0), "Tame": Byte(1)}
        _summon_bolt(level, pos, True)
        summon(level, _horseman(level, pos)).start_riding(horse)
        for _ in range(MORE_HORSEMEN):
            vx, vz = [SCATTER * (level.random.uniform() - level.random.uniform()) for _ in "xz"]
            steed = {"id": "minecraft:skeleton_horse", "Motion": [vx, 0.0, vz], "Tame": Byte(1)}
            kept = {"PersistenceRequired": Byte(1), "Passengers": [_horseman(level, pos)]}
            _summon(level, steed | kept, pos)


def _horseman(level: Level, pos: Vec) -> Nbt:
    nbt = {"id": "minecraft:skeleton", "Pos": list(map(Double, pos))}
    rider = finalize_spawn(level, nbt | {"PersistenceRequired": Byte(1)}, "triggered", {})
    rider["equipment"].setdefault("head", {"id": "minecraft:iron_helmet", "count": Int(1)})
    for slot in ("mainhand", "head"):
        enchant_for_spawn(level, rider["equipment"][slot])
    return rider
