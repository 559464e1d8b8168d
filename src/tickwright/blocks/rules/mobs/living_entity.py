"""`LivingEntity`: health, damage, knockback and status effects."""

from __future__ import annotations

from math import isfinite, sqrt
from typing import Final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.properties import Vibration
from tickwright.blocks.nbt import Float, Short
from tickwright.blocks.physics.collision.living_index import Family
from tickwright.blocks.physics.maths import FLOAT_EPSILON, clamp, floor_of
from tickwright.blocks.registry import attributes
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import Damage, has_tag
from tickwright.blocks.rules.entities.nbt_fields import compound, real, whole
from tickwright.blocks.rules.mobs import species
from tickwright.blocks.rules.mobs.effects import (
    INFINITE,
    INSTANT,
    Effect,
    read_effects,
    write_effects,
)
from tickwright.blocks.rules.mobs.equipment import after_armour, after_protection, attribute
from tickwright.engine.native import native, single

INVULNERABLE_TICKS: Final = 10  # after a blow, in which only a harder one hurts again
MEMORY: Final = 100  # for so many ticks it remembers who hurt it
KNOCKBACK: Final = 0.4000000059604645


@native
class LivingEntity(Body):
    health: float
    max_health: float
    invulnerable_ticks: int
    last_damage: float
    effects: dict[str, Effect]
    attacker: int  # the number of the last mob or player to hurt it
    attacker_ticks: int  # for which it will still remember
    player: int  # the same, for players alone
    player_ticks: int

    def set_up(self) -> None:
        self.groups |= EntityGroup.LIVING | EntityGroup.TARGET
        self.health = self.max_health = attributes(self.kind).get("max_health", 20.0)
        self.invulnerable_ticks, self.last_damage, self.effects = 0, 0.0, {}
        self.attacker = self.attacker_ticks = self.player = self.player_ticks = 0

    def may_sleep(self) -> bool:
        is_well: bool = self.health > 0 and not self.invulnerable_ticks and not self.effects
        return is_well and not self.attacker_ticks and Body.may_sleep(self)

    # What each kind defines.

    def after_hurt(self, cause: int, attacker: Body | None) -> None:
        """It has taken a blow, and may have no health left."""

    def on_death(self, cause: int, source: Body | None) -> None:
        pass

    def reduced(self, amount: float, cause: int) -> float:
        """What is left of a blow after armour, enchantments and effects."""
        if not has_tag(cause, "bypasses_armor"):
            amount = after_armour(amount, self.kind, self.rest)
        if self.effects and not has_tag(cause, "bypasses_resistance"):
            amount *= max(0, 5 - self.effect_level("minecraft:resistance")) / 5
        if "equipment" in self.rest and not has_tag(cause, "bypasses_enchantments"):
            amount = after_protection(amount, cause, self.rest)
        return single(amount)

    # Damage.

    def is_immune_to(self, cause: int) -> bool:
        kind = self.kind
        if Body.is_immune_to(self, cause):
            return True
        if kind == "minecraft:creaking":
            return "home_pos" in self.rest  # its heart protects it
        if has_tag(cause, "is_fire"):
            return "minecraft:fire_resistance" in self.effects
        if has_tag(cause, "is_fall"):
            return species.is_tagged(kind, "fall_damage_immune")
        if kind == "minecraft:breeze":
            return has_tag(cause, "is_projectile")
        return (
            kind == "minecraft:shulker" and cause == Damage.ARROW and not whole(self.rest, "Peek")
        )

    def take_damage(self, amount: float, cause: int, source: Body | None) -> bool:
        is_fresh: bool = self.invulnerable_ticks == 0
        if has_tag(cause, "damages_helmet") and "head" in compound(self.rest, "equipment"):
            amount *= 0.75
        if self.health <= 0 or (not is_fresh and amount <= self.last_damage):
            return False
        lost = self.reduced(amount if is_fresh else amount - self.last_damage, cause)
        self.health, self.last_damage = single(max(self.health - lost, 0.0)), amount
        if lost > 0:
            self.vibrate(Vibration.HURT)
        attacker = None if source is None else source.responsible()
        if attacker is not None and attacker.family and attacker is not self:
            self.attacker, self.attacker_ticks = attacker.number, MEMORY
            if attacker.family == Family.PLAYER:
                self.player, self.player_ticks = attacker.number, MEMORY
        if is_fresh:
            self.invulnerable_ticks = INVULNERABLE_TICKS
            if source is not None and self._is_knocked_back(cause, attacker):
                if has_tag(cause, "is_projectile") or cause == Damage.SPIT:
                    self.knock_back(KNOCKBACK, source.vx, source.vz)
                else:
                    self.knock_back(KNOCKBACK, self.x - source.x, self.z - source.z)
        self.after_hurt(cause, attacker)
        if self.health <= 0:
            self.vibrate(Vibration.BLAST)
            self.wake_nearby(0.0, 0.0, 0.0)  # it no longer holds up a cart or a boat
            self.on_death(cause, source)
        return True

    def _is_knocked_back(self, cause: int, attacker: Body | None) -> bool:
        if cause == Damage.THROWN and attacker is None:  # a dispenser's egg or snowball
            return self.context.level.settings.version >= 1_21_00
        return not has_tag(cause, "no_knockback")

    def knock_back(self, strength: float, dx: float, dz: float) -> None:
        random = self.context.level.random
        strength *= 1.0 - attribute(self.kind, self.rest, "knockback_resistance")
        if strength <= 0 or not isfinite(dx + dz):
            return
        while dx * dx + dz * dz < FLOAT_EPSILON:
            dx = (random.uniform() - random.uniform()) * 0.01
            dz = (random.uniform() - random.uniform()) * 0.01
        length = sqrt(dx * dx + dz * dz)
        self.vx = self.vx / 2 + dx / length * strength
        self.vz = self.vz / 2 + dz / length * strength
        if self.on_ground:
            self.vy = min(0.4, self.vy / 2 + strength)

    def forget_attackers(self) -> None:
        self.attacker_ticks -= 1
        self.player_ticks -= self.player_ticks > 0
        self.attacker *= self.attacker_ticks > 0
        self.player *= self.player_ticks > 0

    def on_land(self, distance: float, multiplier: float, cause: int) -> None:
        Body.on_land(self, distance, multiplier, cause)
        facts = attributes(self.kind)
        safe: float = facts.get("safe_fall_distance", 3.0) + self.effect_level(
            "minecraft:jump_boost"
        )
        multiplier *= facts.get("fall_damage_multiplier", 1.0)
        amount = floor_of((distance + 1.0e-6 - safe) * multiplier)
        if amount > 0:
            self.hurt(amount, cause)

    def heal(self, amount: float) -> None:
        if 0 < self.health < self.max_health:
            self.wake()
            self.health = single(min(self.health + amount, self.max_health))

    # Status effects.

    def effect_level(self, name: str) -> int:
        """From 1, or 0 if it does not have the effect."""
        return self.effects[name].amplifier + 1 if name in self.effects else 0

    def is_affected_by_potions(self) -> bool:
        return self.health > 0 and not self.is_a(EntityGroup.ARMOUR_STAND)

    def add_effect(self, name: str, amplifier: int, duration: int) -> None:
        """A stronger effect, or a longer one as strong, replaces the one that it has."""
        if not self.is_affected_by_potions() or self._resists(name):
            return
        old = self.effects.get(name)
        if old is not None and old.amplifier >= amplifier:
            is_longer: bool = old.duration != INFINITE and (
                duration == INFINITE or duration > old.duration
            )
            if old.amplifier > amplifier or not is_longer:
                return
        self.wake()
        self.effects[name] = Effect(name, amplifier, duration)

    def _resists(self, name: str) -> bool:
        kind = self.kind
        if kind in ("minecraft:wither", "minecraft:ender_dragon"):
            return True
        if name in ("minecraft:infested", "minecraft:oozing"):
            return species.is_tagged(kind, f"immune_to_{name.removeprefix('minecraft:')}")
        if name == "minecraft:poison" and kind.endswith("spider"):
            return True
        if name in ("minecraft:poison", "minecraft:regeneration"):
            return species.is_tagged(kind, "ignores_poison_and_regen")
        return name == "minecraft:wither" and kind == "minecraft:wither_skeleton"

    def apply_instant(self, effect: Effect, share: float, source: Body | None) -> None:
        """Healing hurts the undead, and harming heals them."""
        is_undead: bool = species.is_tagged(self.kind, "inverted_healing_and_harm")
        doubled: float = 2.0 ** min(effect.amplifier, 30)
        if (effect.name == "minecraft:instant_damage") == is_undead:
            self.heal(floor_of(share * 4 * doubled + 0.5))
        else:
            cause = Damage.MAGIC if source is None else Damage.INDIRECT_MAGIC
            self.hurt_by(floor_of(share * 6 * doubled + 0.5), cause, source)

    def tick_effects(self) -> None:
        for effect in list(self.effects.values()):
            name, amplifier, left = effect
            beat: int = self.context.level.time if left == INFINITE else left
            if name in INSTANT:
                self.apply_instant(effect, 1.0, None)
            elif name == "minecraft:poison" and _is_due(beat, 25, amplifier) and self.health > 1:
                self.hurt(1.0, Damage.MAGIC)
            elif name == "minecraft:wither" and _is_due(beat, 40, amplifier):
                self.hurt(1.0, Damage.WITHER)
            elif name == "minecraft:regeneration" and _is_due(beat, 50, amplifier):
                self.heal(1.0)
            if left > 1:
                self.effects[name] = Effect(name, amplifier, left - 1)
            elif left != INFINITE:
                del self.effects[name]

    def load(self, nbt: Nbt, own: Nbt) -> None:
        Body.load(self, nbt, own)
        if "attributes" in nbt:
            self.max_health = clamp(attribute(self.kind, nbt, "max_health", 20.0), 1.0, 1024.0)
        self.health = single(real(nbt, "Health", self.max_health))
        ticks: int = whole(own, "invulnerable_ticks")
        self.invulnerable_ticks = max(0, min(ticks, INVULNERABLE_TICKS))
        self.last_damage = real(own, "last_damage")
        for effect in read_effects(nbt.get("active_effects", []), "active_effects"):
            self.effects[effect.name] = effect

    def save(self, nbt: Nbt, own: Nbt) -> None:
        Body.save(self, nbt, own)
        nbt["Health"] = Float(self.health)
        nbt.pop("active_effects", None)
        if self.effects:
            nbt["active_effects"] = write_effects(self.effects.values())
        own["invulnerable_ticks"] = Short(self.invulnerable_ticks)
        own["last_damage"] = Float(self.last_damage)


@native
def _is_due(beat: int, interval: int, amplifier: int) -> bool:
    """Each level halves the interval."""
    interval >>= min(amplifier, 31)
    return interval == 0 or beat % interval == 0
