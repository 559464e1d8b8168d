"""Mobs go when they are far from every player, and monsters go from a peaceful world."""

from __future__ import annotations

from typing import Final

from tickwright.blocks.kernel.settings import Difficulty
from tickwright.blocks.physics.collision.living_index import Family
from tickwright.blocks.rules.entities.manager import may_tick
from tickwright.blocks.rules.mobs.ai.ai_mob import AiMob
from tickwright.blocks.rules.mobs.mob import LONG_IDLE, Mob
from tickwright.blocks.rules.spawning.categories import DESPAWN_DISTANCES
from tickwright.blocks.rules.spawning.mob_caps import MobCaps, is_kept
from tickwright.blocks.rules.spawning.placements import SpawnPlacement
from tickwright.blocks.rules.spawning.thunderstorm import tick_skeleton_trap
from tickwright.engine.native import native
from tickwright.engine.rng import Stream

SAFE_DISTANCE: Final = 32
DESPAWN_IDLE_TICKS: Final = 600  # idle ticks, after which it may go on any tick
TICKS_PER_DESPAWN: Final = 800
STRAY_TICKS: Final = 2400  # for which a wild cat stays


@native
def check_despawn(caps: MobCaps, mob: Mob, random: Stream) -> None:
    level, placement = caps.level, caps.rules.placement(mob.kind)
    if mob.removed or not may_tick(level, mob):
        return
    if placement.is_hostile and level.settings.difficulty == Difficulty.PEACEFUL:
        mob.despawn()
    elif caps.players:
        distance = caps.nearest_player(mob.x, mob.y, mob.z)
        farthest: int = DESPAWN_DISTANCES[placement.category]
        _count_time(mob, distance)
        is_idle: bool = mob.idle_ticks > DESPAWN_IDLE_TICKS and not mob.no_ai
        is_bored: bool = is_idle and distance > SAFE_DISTANCE * SAFE_DISTANCE
        if distance > farthest * farthest or (is_bored and not random.below(TICKS_PER_DESPAWN)):
            if _goes_when_far(mob, placement) and not is_kept(mob):
                mob.despawn()
        if not mob.removed and mob.kind == "minecraft:skeleton_horse":
            tick_skeleton_trap(mob, distance)


@native
def _count_time(mob: Mob, distance: float) -> None:
    """A mob that thinks counts its own idle time. This does it for the rest."""
    if not mob.no_ai and (mob.is_inert() or not isinstance(mob, AiMob)):
        is_near: bool = distance < SAFE_DISTANCE * SAFE_DISTANCE
        mob.idle_ticks = 0 if is_near else min(mob.idle_ticks + 1, LONG_IDLE)
    if mob.family == Family.CAT:
        mob.tick_count += 1


@native
def _goes_when_far(mob: Mob, placement: SpawnPlacement) -> bool:
    kind, rest = mob.kind, mob.rest
    if kind == "minecraft:chicken":
        return bool(rest.get("IsChickenJockey"))
    if "Owner" in rest or rest.get("Trusting"):
        return False
    if mob.family == Family.CAT:
        return mob.tick_count > STRAY_TICKS
    if kind == "minecraft:zombie_villager":
        return not rest.get("Xp") and rest.get("ConversionTime", -1) == -1
    is_pet_fish: bool = "CustomName" in rest and kind.endswith(_NAMED_IN_BUCKETS)
    return placement.despawns and not is_pet_fish


_NAMED_IN_BUCKETS = (":axolotl", ":cod", ":pufferfish", ":salmon", ":tropical_fish")
