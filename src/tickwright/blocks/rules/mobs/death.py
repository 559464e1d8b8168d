"""What comes of a blow to a mob, and of its death: loot, experience and some status effects."""

from __future__ import annotations

from typing import Final, cast

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.directions import DOWN, UP
from tickwright.blocks.kernel.entities import ExplosionFlag
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.states import AIR
from tickwright.blocks.nbt import Int
from tickwright.blocks.physics.collision.living_index import Family
from tickwright.blocks.physics.maths import cosine, sine
from tickwright.blocks.registry.traits import Trait
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.lead import drop_lead
from tickwright.blocks.rules.mobs import loot
from tickwright.blocks.rules.mobs.living_entity import LivingEntity
from tickwright.blocks.rules.terrain.sculk_catalyst import feed_catalyst
from tickwright.engine.native import native

INFESTED_CHANCE: Final = 0.1
WITHER_ROSE = "minecraft:wither_rose"


@native
def nbt_of(body: Body) -> Nbt:
    """As the game would save it, with the kind of its vehicle, which loot tables ask for."""
    nbt = dict(body.rest)
    body.catch_up()
    body.save(nbt, {})
    if body.vehicle is not None:
        nbt["Vehicle"] = {"id": body.vehicle.kind}
    return nbt


@native
def leave_gift(body: Body, table: str) -> None:
    for stack in loot.gift(body.context.level, table, nbt_of(body)):
        body.leave_stack(stack, body.x, body.y, body.z)


@native
def after_blow(mob: LivingEntity) -> None:
    """One blow in ten throws one or two silverfish forward out of an infested mob."""
    level = mob.context.level
    if "minecraft:infested" not in mob.effects or level.random.uniform() > INFESTED_CHANCE:
        return
    for _ in range(1 + level.random.below(2)):
        pest = level.entities.spawn(level, "silverfish", mob.x, mob.y + mob.height / 2, mob.z)
        yaw, across = mob.yaw + level.random.uniform() * 180 - 90, 0.3 * cosine(mob.pitch)
        pest.vx, pest.vy, pest.vz = (
            -sine(yaw) * across,
            -0.45 * sine(mob.pitch),
            cosine(yaw) * across,
        )


@native
def die(mob: LivingEntity, cause: int, source: Body | None) -> None:
    level, living, nbt = mob.context.level, mob.context.living, nbt_of(mob)
    player, credited = living.numbered(mob.player), living.numbered(mob.attacker)
    others: dict[str, Nbt] = {}
    if source is not None:
        others["direct_attacker"], attacker = nbt_of(source), source.responsible()
        if attacker is not None:
            others["attacker"] = (
                others["direct_attacker"] if attacker is source else nbt_of(attacker)
            )
    if player is not None:
        others["attacking_player"] = nbt_of(cast(Body, player))
    for stack in loot.death_drops(level, nbt, cause, others):
        mob.leave_stack(stack, mob.x, mob.y, mob.z)
    drop_lead(mob)
    points: int = loot.experience(level, nbt)
    if not feed_catalyst(level, mob.x, mob.y, mob.z, points) and player is not None:
        level.entities.award_experience(level, mob.x, mob.y, mob.z, points)
    if player is None and credited is not None and credited.kind == "minecraft:wither":
        _leave_rose(mob)
    if mob.effects:
        _release_effects(mob)


@native
def _leave_rose(mob: LivingEntity) -> None:
    level, cell = mob.context.level, mob.context.cell_at(mob.x, mob.y, mob.z)
    rose: int = level.named(WITHER_ROSE)
    is_free: bool = level.state(cell) == AIR and level.settings.mob_griefing != 0
    if is_free and level.behaviour(rose).can_survive(level, cell, rose):
        level.set(cell, rose, NORMAL)
    else:
        mob.leave_stack(level.items.from_nbt({"id": WITHER_ROSE, "count": 1}), mob.x, mob.y, mob.z)


@native
def _release_effects(mob: LivingEntity) -> None:
    level = mob.context.level
    if "minecraft:oozing" in mob.effects:
        for _ in range(min(2, _room_for_slimes(mob))):
            slime = {"id": "minecraft:slime", "Pos": [mob.x, mob.y + 0.5, mob.z], "Size": Int(1)}
            level.entities.summon(level, slime)
    if "minecraft:weaving" in mob.effects and level.settings.mob_griefing:
        _weave(mob, 2 + level.random.below(2))
    if "minecraft:wind_charged" in mob.effects:
        power: float = 3.0 + 2.0 * level.random.uniform()
        level.entities.explode(
            level, mob.x, mob.y + mob.height / 2, mob.z, power, ExplosionFlag.WIND
        )


@native
def _room_for_slimes(mob: LivingEntity) -> int:
    room: int = mob.context.level.settings.max_entity_cramming
    if room < 1:
        return 2
    for each in mob.context.living.members(Family.OTHER_ENEMY):
        other = cast(Body, each)
        if other.overlaps(mob.x0 - 2, mob.y0 - 2, mob.z0 - 2, mob.x1 + 2, mob.y1 + 2, mob.z1 + 2):
            room -= other.kind == "minecraft:slime"
    return room


@native
def _weave(mob: LivingEntity, webs: int) -> None:
    level, random = mob.context.level, mob.context.level.random
    web: int = level.named("minecraft:cobweb")
    for _ in range(15):
        x, y = mob.cell_x + random.below(3) - 1, mob.cell_y + random.below(3) - 1
        cell = level.claim(x, y, mob.cell_z + random.below(3) - 1)
        is_free: bool = level.states.is_a(level.state(cell), Trait.REPLACEABLE)
        if webs and is_free and level.states.is_sturdy(level.state_beside(cell, DOWN), UP):
            webs -= level.set(cell, web, NORMAL)
