"""A scripted player's blow: at the nearest mob in reach, and with a sword at those beside it."""

from __future__ import annotations

from math import ceil
from typing import Final, cast

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.physics.collision.collider import ANYWHERE
from tickwright.blocks.physics.maths import clamp
from tickwright.blocks.registry import tag_members
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import Damage
from tickwright.blocks.rules.mobs import equipment
from tickwright.blocks.rules.mobs.living_entity import LivingEntity
from tickwright.blocks.rules.mobs.player_effects import effect_level
from tickwright.engine.native import native

REACH: Final = 3.0
FULL_SWING: Final = 0.9  # of its strength; only a stronger blow sweeps
INSET: Final = 0.05  # it aims a little inside a mob's box


def recovery_ticks(weapon: Nbt) -> float:
    """How long a weapon takes to regain its full strength."""
    return 20 / max(4.0 + equipment.item_bonus(weapon, "mainhand", "attack_speed"), 0.01)


def best_interval(weapon: Nbt) -> int:
    """The shortest at full strength, but no shorter than a mob is invulnerable for."""
    return max(ceil(recovery_ticks(weapon) - 0.5), 10)


@native
def strike(player: Body, interval: int) -> None:
    victim = _aim(player)
    if victim is None:
        return
    weapon = equipment.item_in(player.rest, "mainhand")
    pace: float = (1.0 + 0.1 * _level(player, "haste")) * max(
        0.0, 1.0 - 0.1 * _level(player, "mining_fatigue")
    )
    strength: float = min((interval + 0.5) * pace / recovery_ticks(weapon), 1.0)
    damage: float = 1.0 + equipment.item_bonus(weapon, "mainhand", "attack_damage")
    damage = max(0.0, damage + 3.0 * _level(player, "strength") - 4.0 * _level(player, "weakness"))
    damage *= 0.2 + 0.8 * strength * strength
    if not _hit(player, victim, damage, strength, weapon):
        return
    if knockback := equipment.enchantment(weapon, "knockback"):
        victim.knock_back(0.5 * knockback, victim.x - player.x, victim.z - player.z)
    if strength > FULL_SWING and weapon.get("id") in tag_members("item", "swords"):
        edge: float = max(0, equipment.enchantment(weapon, "sweeping_edge"))
        index = player.context.index
        start = index.around(victim, 1.0, 0.25, EntityGroup.LIVING)
        for at in range(start, index.hits.size):
            other = cast(Body, index.hit(at))
            dx, dy, dz = other.x - player.x, other.y - player.y, other.z - player.z
            if other is not victim and _is_living_mob(other) and dx * dx + dy * dy + dz * dz < 9:
                _hit(player, other, 1.0 + damage * edge / (edge + 1), strength, weapon)
        index.release(start)


@native
def _level(player: Body, effect: str) -> int:
    return effect_level(player.rest, player.context.level.time, f"minecraft:{effect}")


@native
def _hit(player: Body, victim: Body, damage: float, strength: float, weapon: Nbt) -> bool:
    damage += strength * equipment.enchanted_damage(weapon, victim.kind)
    is_hurt: bool = damage > 0 and victim.hurt_by(damage, Damage.PLAYER_ATTACK, player)
    if is_hurt:
        victim.ignite(80 * equipment.enchantment(weapon, "fire_aspect"))
    return is_hurt


@native
def _is_living_mob(body: Body) -> bool:
    return (
        body.family != 0 and isinstance(body, LivingEntity) and cast(LivingEntity, body).health > 0
    )


@native
def _aim(player: Body) -> LivingEntity | None:
    """It tries each mob's nearest edge, from the feet up, since a farm may show it no more."""
    context, eyes = player.context, player.y + player.eyes
    best: LivingEntity | None = None
    least: float = REACH * REACH
    start = context.index.around(player, REACH, REACH, EntityGroup.LIVING)
    context.collider.set_context(ANYWHERE, 0.0, False)
    for at in range(start, context.index.hits.size):
        mob = cast(Body, context.index.hit(at))
        x = clamp(player.x, mob.x0 + INSET, mob.x1 - INSET)
        z = clamp(player.z, mob.z0 + INSET, mob.z1 - INSET)
        for part in range(5 if _is_living_mob(mob) else 0):
            y = mob.y0 + INSET + (mob.height - 2 * INSET) * part / 4
            dx, dy, dz = x - player.x, y - eyes, z - player.z
            context.ray.aim(player.x, eyes, player.z, x, y, z)
            if dx * dx + dy * dy + dz * dz < least and not context.ray.hits_block():
                best, least = cast(LivingEntity, mob), dx * dx + dy * dy + dz * dz
    context.index.release(start)
    return best
