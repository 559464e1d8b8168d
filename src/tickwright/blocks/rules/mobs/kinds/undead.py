"""Zombies and skeletons, and how each turns into another kind."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.settings import Difficulty
from tickwright.blocks.nbt import Byte, Double, Int
from tickwright.blocks.physics.collision.block_physics import BlockEffect
from tickwright.blocks.physics.collision.living_index import Family
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.nbt_fields import whole
from tickwright.blocks.rules.mobs import equipment
from tickwright.blocks.rules.mobs.ai.ai_mob import AiMob
from tickwright.blocks.rules.mobs.conversion import CONVERSION_TICKS, convert
from tickwright.blocks.rules.mobs.mob import Mob
from tickwright.engine.native import native

IN_WATER_TICKS: Final = 600  # ticks under water, before it starts to shake
IN_POWDER_SNOW_TICKS: Final = 140  # the same, in powder snow
DROWNS_INTO = {"minecraft:zombie": "minecraft:drowned", "minecraft:husk": "minecraft:zombie"}
# The effect on each kind's arrows, and its ticks.
ARROW_EFFECTS = {
    "minecraft:stray": ("minecraft:slowness", 600),
    "minecraft:bogged": ("minecraft:poison", 100),
    "minecraft:parched": ("minecraft:weakness", 600),
}


@native
class Zombie(AiMob):
    drowns_into: str
    soaked: int  # once this reaches `IN_WATER_TICKS`, it goes on even out of the water
    cure: int  # the ticks until it is a villager again, or 0

    def set_up(self) -> None:
        AiMob.set_up(self)
        self.drowns_into = DROWNS_INTO.get(self.kind, "")
        self.soaked = self.cure = 0

    def may_sleep(self) -> bool:
        return not self.soaked and not self.cure and AiMob.may_sleep(self)

    def ai_step(self) -> None:
        AiMob.ai_step(self)
        if self.cure:
            self.cure -= 1
            if not self.cure:
                convert(self, "minecraft:villager")
        elif self.drowns_into and not self.no_ai:
            self.soaked = (
                self.soaked + 1 if self.water > self.eyes or self.soaked >= IN_WATER_TICKS else 0
            )
            if self.soaked > IN_WATER_TICKS + CONVERSION_TICKS:
                convert(self, self.drowns_into)

    def after_strike(self, victim: Body) -> None:
        level = self.context.level
        if self.burning > 0 and not equipment.item_in(self.rest, "mainhand"):
            if level.random.uniform() < 0.225 * level.settings.difficulty:
                victim.ignite(40 * (3 * level.settings.difficulty // 4))

    def after_hurt(self, cause: int, attacker: Body | None) -> None:
        AiMob.after_hurt(self, cause, attacker)
        settings = self.context.level.settings
        if settings.difficulty == Difficulty.HARD and settings.spawn_mobs and attacker is not None:
            if self.family == Family.ZOMBIE and self.chance(20):
                self.refuse("call for reinforcements")

    def on_kill(self, victim: Mob) -> None:
        difficulty = self.context.level.settings.difficulty
        if victim.kind == "minecraft:villager" and difficulty >= Difficulty.NORMAL:
            if difficulty == Difficulty.HARD or self.chance(2):
                convert(victim, "minecraft:zombie_villager")

    def pick_up(self, item: Nbt, count: int) -> int:
        return 0 if item["id"] == "minecraft:glow_ink_sac" else AiMob.pick_up(self, item, count)

    def load(self, nbt: Nbt, own: Nbt) -> None:
        AiMob.load(self, nbt, own)
        self.movement_speed *= 1.5 if whole(nbt, "IsBaby") else 1.0
        self.navigation.breaks_doors = whole(nbt, "CanBreakDoors") != 0
        if self.kind == "minecraft:zombie_villager":
            self.cure = max(0, whole(nbt, "ConversionTime"))
        left: int = whole(nbt, "DrownedConversionTime", -1)
        if self.drowns_into:
            self.soaked = max(0, min(whole(nbt, "InWaterTime"), IN_WATER_TICKS))
            self.soaked = (
                IN_WATER_TICKS + CONVERSION_TICKS - min(left, CONVERSION_TICKS)
                if left >= 0
                else self.soaked
            )

    def save(self, nbt: Nbt, own: Nbt) -> None:
        AiMob.save(self, nbt, own)
        left = (
            IN_WATER_TICKS + CONVERSION_TICKS - self.soaked if self.soaked >= IN_WATER_TICKS else -1
        )
        nbt["InWaterTime"] = Int(min(self.soaked, IN_WATER_TICKS) or -1)
        nbt["DrownedConversionTime"] = Int(left)
        if self.kind == "minecraft:zombie_villager":
            nbt["ConversionTime"] = Int(self.cure or -1)


@native
@final
class Skeleton(AiMob):
    chilled: int
    has_bow: bool

    def set_up(self) -> None:
        AiMob.set_up(self)
        self.chilled, self.has_bow = 0, False

    def ai_step(self) -> None:
        AiMob.ai_step(self)
        if (self.chilled or self._is_in_snow()) and self.kind == "minecraft:skeleton":
            self.chilled = self.chilled + 1 if self._is_in_snow() and not self.no_ai else 0
            if self.chilled > IN_POWDER_SNOW_TICKS + CONVERSION_TICKS:
                convert(self, "minecraft:stray")

    def _is_in_snow(self) -> bool:
        effect = self.context.blocks.effect_at(self.cell_x, self.cell_y, self.cell_z)
        return effect == BlockEffect.POWDER_SNOW

    def has_ranged_weapon(self) -> bool:
        return self.has_bow

    def shoot_at(self, target: Body, share_of_range: float) -> None:
        arrow = self.lob("arrow", target, target.height / 3, 1.6, inaccuracy(self))
        bonus: float = 0.11 * self.context.level.settings.difficulty + self.triangle(0.57425)
        arrow.rest = {"damage": Double(2 + bonus)}
        if self.kind == "minecraft:wither_skeleton":
            arrow.burning = 2000
        elif self.kind in ARROW_EFFECTS:
            name, ticks = ARROW_EFFECTS[self.kind]
            components = {
                "minecraft:potion_contents": {
                    "custom_effects": [{"id": name, "amplifier": Byte(0), "duration": Int(ticks)}]
                },
                "minecraft:potion_duration_scale": 1.0,
            }
            item = {"id": "minecraft:arrow", "count": Int(1), "components": components}
            arrow.stack = self.context.level.items.from_nbt(item)

    def after_strike(self, victim: Body) -> None:
        if self.kind == "minecraft:wither_skeleton":
            victim.add_effect("minecraft:wither", 0, 200)

    def pick_up(self, item: Nbt, count: int) -> int:
        taken = AiMob.pick_up(self, item, count)
        self.has_bow = equipment.name_in(self.rest, "mainhand") == "bow"
        return taken

    def load(self, nbt: Nbt, own: Nbt) -> None:
        AiMob.load(self, nbt, own)
        self.has_bow, self.chilled = (
            equipment.name_in(nbt, "mainhand") == "bow",
            whole(own, "chilled"),
        )

    def save(self, nbt: Nbt, own: Nbt) -> None:
        AiMob.save(self, nbt, own)
        own["chilled"] = Int(self.chilled)


@native
def inaccuracy(shooter: Mob) -> float:
    return 14.0 - 4 * shooter.context.level.settings.difficulty
