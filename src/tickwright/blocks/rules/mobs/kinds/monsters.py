"""Creepers, spiders, witches, blazes and endermites."""

from __future__ import annotations

from math import sqrt
from typing import Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import ExplosionFlag
from tickwright.blocks.kernel.properties import Vibration
from tickwright.blocks.nbt import Float, Int
from tickwright.blocks.physics.collision.living_index import Family
from tickwright.blocks.physics.maths import floor_of
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import has_tag
from tickwright.blocks.rules.entities.nbt_fields import short_whole, whole
from tickwright.blocks.rules.mobs.ai.ai_mob import AiMob
from tickwright.blocks.rules.mobs.ai.pathfinder_mob import distance_squared
from tickwright.blocks.rules.mobs.death import leave_gift
from tickwright.blocks.rules.mobs.effects import potion_effects, write_effects
from tickwright.blocks.rules.mobs.mob import SAFE_FALL, Mob
from tickwright.blocks.rules.mobs.saved_fields import SavedFields
from tickwright.engine.native import native, plain, single

DRINK_TICKS: Final = 32  # ticks
POTIONS = ("", "water_breathing", "fire_resistance", "healing", "swiftness")
ENDERMITE_LIFE: Final = 2400
BLAZE_ATTACK_TICKS: Final = (
    178  # a blaze's round: it glows for 60 ticks, shoots thrice, and rests for 100
)


@native
@final
class Creeper(AiMob):
    """It swells within three blocks of its target, for as long as it sees it within seven."""

    swell: int
    fuse: int
    is_swelling: bool
    is_ignited: bool
    has_taken_head: bool

    def set_up(self) -> None:
        AiMob.set_up(self)
        self.swell, self.fuse = 0, 30
        self.is_swelling = self.is_ignited = self.has_taken_head = False

    def may_sleep(self) -> bool:
        return not self.swell and AiMob.may_sleep(self)

    def is_busy(self) -> bool:
        target = self.target()
        reach: float = 7.0 if self.is_swelling else 3.0
        self.is_swelling = target is not None and distance_squared(self, target) < reach * reach
        self.is_swelling = self.is_swelling and self.can_see(cast(Body, target))
        return self.is_swelling

    def ai_step(self) -> None:
        self.swell = (
            self.swell + 1 if self.is_swelling or self.is_ignited else max(self.swell - 1, 0)
        )
        if self.swell == 1 and (self.is_swelling or self.is_ignited):
            self.vibrate(Vibration.ACTIVATE)
        if self.swell and self.swell >= self.fuse:
            self._explode()

    def _explode(self) -> None:
        level = self.context.level
        power: float = whole(self.rest, "ExplosionRadius", 3) * (
            2 if whole(self.rest, "powered") else 1
        )
        self.health = 0.0  # so that its own blast does not make it drop anything
        self.explode_at(self.x, self.y, self.z, power, ExplosionFlag.MOB)
        if self.effects:
            cloud = {
                "id": "area_effect_cloud",
                "Pos": [self.x, self.y, self.z],
                "Radius": Float(2.5),
            }
            cloud |= {"Duration": Int(300), "RadiusPerTick": Float(-2.5 / 300), "WaitTime": Int(10)}
            contents = {"custom_effects": write_effects(self.effects.values())}
            level.entities.summon(level, cloud | {"potion_contents": contents})
        self.discard()

    def strike(self, victim: Body) -> None:
        pass

    def on_kill(self, victim: Mob) -> None:
        """A charged one makes one victim drop its head."""
        level = self.context.level
        if whole(self.rest, "powered") and not self.has_taken_head and level.settings.mob_drops:
            before = level.entities.numbered
            leave_gift(victim, "charged_creeper/root")
            self.has_taken_head = level.entities.numbered != before

    def max_fall(self) -> int:
        return SAFE_FALL + floor_of(self.health - 1) if self.target_number else SAFE_FALL

    def on_land(self, distance: float, multiplier: float, cause: int) -> None:
        AiMob.on_land(self, distance, multiplier, cause)
        self.swell = max(0, min(self.swell + floor_of(distance * 1.5), self.fuse - 5))

    @plain
    def keep(self, fields: SavedFields) -> None:
        AiMob.keep(self, fields)
        fields.attributes(self, "swell is_swelling")

    def load(self, nbt: Nbt, own: Nbt) -> None:
        AiMob.load(self, nbt, own)
        self.fuse, self.is_ignited = short_whole(nbt, "Fuse", 30), whole(nbt, "ignited") != 0


@native
@final
class Spider(AiMob):
    """It climbs any wall that it walks into, and hunts only in the dark."""

    def is_climbing(self) -> bool:
        return self.horizontal_collision or AiMob.is_climbing(self)

    def will_attack(self, other: Body) -> bool:
        return not self.is_in_bright_light()

    def server_ai_step(self) -> None:
        target = self.target()
        if target is None:
            return
        if self.chance(200) and self.is_in_bright_light():
            self.target_number = 0
        elif self.navigation.is_done() and distance_squared(self, target) > self.width * self.width:
            self.control.go_to(target.x, target.y, target.z, 1.0)  # over whatever is in the way

    def after_strike(self, victim: Body) -> None:
        difficulty = self.context.level.settings.difficulty
        if self.kind == "minecraft:cave_spider" and difficulty >= 2:
            victim.add_effect("minecraft:poison", 0, 140 if difficulty == 2 else 300)


@native
@final
class Witch(AiMob):
    potion: int  # its place in `POTIONS`
    drinking: int  # ticks left

    def set_up(self) -> None:
        AiMob.set_up(self)
        self.potion = self.drinking = 0

    def may_sleep(self) -> bool:
        is_well: bool = self.health >= self.max_health and not self.drinking and self.water == 0
        has_company: bool = self.context.living.present & Family.RAIDER != 0
        return is_well and not has_company and AiMob.may_sleep(self)

    def reduced(self, amount: float, cause: int) -> float:
        amount = AiMob.reduced(self, amount, cause)
        return single(amount * single(0.15)) if has_tag(cause, "witch_resistant_to") else amount

    def ai_step(self) -> None:
        if not self.drinking:
            self.potion = self._potion_wanted()
            self.drinking = DRINK_TICKS + 1 if self.potion else 0
        elif self.drinking == 1:
            for effect in potion_effects(POTIONS[self.potion % len(POTIONS)]):
                self.add_effect(effect.name, effect.amplifier, effect.duration)
            self.vibrate(Vibration.EAT)
        self.drinking -= self.drinking > 0

    def server_ai_step(self) -> None:
        if self.context.living.present & Family.RAIDER and self.chance(20):
            raider = self.nearest(Family.RAIDER, 10.0, 10.0, False)
            if raider is not None and whole(raider.rest, "Patrolling"):
                self.refuse("heal a raider")

    def _potion_wanted(self) -> int:
        random, target = self.context.level.random, self.target()
        if self.water > self.eyes and "minecraft:water_breathing" not in self.effects:
            if random.uniform() < 0.15:
                return 1
        if self.burning > 0 and "minecraft:fire_resistance" not in self.effects:
            if random.uniform() < 0.15:
                return 2
        if self.health < self.max_health and random.uniform() < 0.05:
            return 3
        is_far: bool = target is not None and distance_squared(self, target) > 121
        return 4 if is_far and "minecraft:speed" not in self.effects and self.chance(2) else 0

    def has_ranged_weapon(self) -> bool:
        return True

    def shoot_at(self, target: Body, share_of_range: float) -> None:
        if self.drinking:
            return
        potion = "poison"
        if isinstance(target, Mob):
            victim = cast(Mob, target)
            potion = (
                "harming" if victim.health < 8 or "minecraft:poison" in victim.effects else potion
            )
            if share_of_range >= 0.8 and "minecraft:slowness" not in victim.effects:
                potion = "slowness"
        components = {"minecraft:potion_contents": {"potion": f"minecraft:{potion}"}}
        item = {"id": "minecraft:splash_potion", "count": Int(1), "components": components}
        shot = self.lob("splash_potion", target, target.eyes - 1.1, 0.75, 8.0)
        shot.stack = self.context.level.items.from_nbt(item)

    @plain
    def keep(self, fields: SavedFields) -> None:
        AiMob.keep(self, fields)
        fields.attributes(self, "potion drinking")


@native
@final
class Blaze(AiMob):
    """It rises to its target's height, and shoots in volleys of three."""

    volley: int

    def set_up(self) -> None:
        AiMob.set_up(self)
        self.volley = 0

    def is_busy(self) -> bool:
        return self.target_number != 0

    def server_ai_step(self) -> None:
        target = self.target()
        if target is None:
            self.volley = 0
            return
        if target.y + target.eyes > self.y + self.eyes + 0.5:
            self.vy += (0.3 - self.vy) * 0.3
        if not self.can_see(target):
            return
        self.volley = (self.volley + 1) % BLAZE_ATTACK_TICKS
        distance = distance_squared(self, target)
        if distance < 4:
            self.control.go_to(target.x, target.y, target.z, 1.0)
            if self.volley % 20 == 0:
                self.strike(target)
        elif 60 <= self.volley <= 72 and self.volley % 6 == 0:
            spread = 2.297 * sqrt(sqrt(distance)) * 0.5
            dx, dz = target.x - self.x + self.triangle(spread), target.z - self.z
            dy = target.y + target.height / 2 - self.y - self.height / 2
            shot = self.launch("small_fireball", self.x, self.y + self.height / 2 + 0.5, self.z)
            self.aim(shot, dx, dy, dz + self.triangle(spread), 0.1)

    @plain
    def keep(self, fields: SavedFields) -> None:
        AiMob.keep(self, fields)
        fields.attributes(self, "volley")


@native
@final
class Endermite(AiMob):
    """It lives for two minutes, unless it is persistent."""

    lifetime: int

    def set_up(self) -> None:
        AiMob.set_up(self)
        self.lifetime = 0

    def may_sleep(self) -> bool:
        return self.is_persistent and AiMob.may_sleep(self)

    def ai_step(self) -> None:
        self.lifetime += not self.is_persistent
        if self.lifetime >= ENDERMITE_LIFE:
            self.discard()

    def load(self, nbt: Nbt, own: Nbt) -> None:
        AiMob.load(self, nbt, own)
        self.lifetime = whole(nbt, "Lifetime")

    def save(self, nbt: Nbt, own: Nbt) -> None:
        AiMob.save(self, nbt, own)
        nbt["Lifetime"] = Int(self.lifetime)
