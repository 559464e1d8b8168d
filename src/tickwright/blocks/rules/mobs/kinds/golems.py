"""Iron golems and snow golems."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.properties import Vibration
from tickwright.blocks.physics.maths import floor_of
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import Damage
from tickwright.blocks.rules.mobs import equipment
from tickwright.blocks.rules.mobs.ai.ai_mob import AiMob
from tickwright.engine.native import native

UPWARD_KNOCKBACK: Final = 0.4


@native
@final
class IronGolem(AiMob):
    def attack_damage(self, victim: Body) -> float:
        most = AiMob.attack_damage(self, victim)
        return most / 2 + self.context.level.random.below(max(floor_of(most), 1))

    def after_strike(self, victim: Body) -> None:
        steadiness: float = equipment.attribute(victim.kind, victim.rest, "knockback_resistance")
        victim.add_velocity(0.0, UPWARD_KNOCKBACK * max(0.0, 1.0 - steadiness), 0.0)


@native
@final
class SnowGolem(AiMob):
    """It leaves snow under its four corners, and melts in a hot biome."""

    _snow: int  # a state

    def set_up(self) -> None:
        AiMob.set_up(self)
        self._snow = self.context.level.named("minecraft:snow")

    def ai_step(self) -> None:
        level, snow = self.context.level, self._snow
        if level.settings.temperature > 1:
            self.hurt(1.0, Damage.ON_FIRE)
        for corner in range(4 if level.settings.mob_griefing else 0):
            x, z = self.x + (corner & 1) * 0.5 - 0.25, self.z + (corner >> 1) * 0.5 - 0.25
            if not self.context.state_at(x, self.y, z):
                cell = self.context.cell_at(x, self.y, z)
                if level.behaviour(snow).can_survive(level, cell, snow):
                    level.set(cell, snow, NORMAL)
                    level.vibrate(cell, Vibration.PLACE)

    def has_ranged_weapon(self) -> bool:
        return True

    def shoot_at(self, target: Body, share_of_range: float) -> None:
        self.lob("snowball", target, target.eyes - 1.1, 1.6, 12.0)
