"""One kind of mob turning into another."""

from __future__ import annotations

from typing import Final, cast

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.settings import Dimension
from tickwright.blocks.nbt import Byte, Int
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.nbt_fields import whole
from tickwright.blocks.rules.mobs.death import nbt_of
from tickwright.blocks.rules.mobs.mob import BABY_TICKS, Mob
from tickwright.engine.native import native

CONVERSION_TICKS: Final = 300  # ticks, for which a mob shakes before it changes
KEPT = """Pos Motion Rotation CustomName NoAI Tags Silent Invulnerable OnGround Fire Team
    PersistenceRequired CanPickUpLoot equipment drop_chances active_effects VillagerData Offers Xp
    Gossips"""
ZOMBIFIED = {
    "minecraft:piglin": "minecraft:zombified_piglin",
    "minecraft:piglin_brute": "minecraft:zombified_piglin",
    "minecraft:hoglin": "minecraft:zoglin",
}


@native
def convert(mob: Mob, kind: str) -> None:
    """A new mob takes its place, and its seat."""
    context, old, vehicle = mob.context, nbt_of(mob), mob.vehicle
    nbt: Nbt = {"id": kind}
    for key in KEPT.split():
        if key in old:
            nbt[key] = old[key]
    if mob.age < 0 or whole(old, "IsBaby"):
        nbt |= {"Age": Int(-BABY_TICKS)} if kind == "minecraft:villager" else {"IsBaby": Byte(1)}
    mob.discard()
    context.level.entities.summon(context.level, nbt)
    if vehicle is not None:
        cast(Body, context.living.numbered(context.level.entities.numbered)).start_riding(vehicle)


@native
def is_zombifying(mob: Mob) -> bool:
    """Piglins and hoglins are, outside the Nether."""
    if mob.context.level.settings.dimension == Dimension.THE_NETHER or mob.kind not in ZOMBIFIED:
        return False
    return not mob.rest.get("IsImmuneToZombification")


@native
def zombify(mob: Mob) -> None:
    """One tick's worth."""
    ticks: int = whole(mob.rest, "TimeInOverworld") + 1
    mob.rest = mob.rest | {"TimeInOverworld": Int(min(ticks, CONVERSION_TICKS))}
    if ticks > CONVERSION_TICKS:
        convert(mob, ZOMBIFIED[mob.kind])
