"""Firework rockets: they fly for a time set by their gunpowder, and burst."""

from __future__ import annotations

from math import sqrt
from typing import Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.properties import Vibration
from tickwright.blocks.nbt import Byte, Int
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import Damage
from tickwright.blocks.rules.entities.movement.block_effects import move_and_touch_blocks
from tickwright.blocks.rules.entities.nbt_fields import LARGEST, whole
from tickwright.blocks.rules.entities.projectiles.projectile import Projectile
from tickwright.engine.native import native, single

UNLAUNCHED: Final = -1  # a lifetime that is still to be drawn
BURST_RANGE: Final = 5.0


@native
@final
class FireworkRocket(Projectile):
    life: int
    lifetime: int
    flies_straight: bool  # as one from a dispenser does; any other speeds up and climbs

    def set_up(self) -> None:
        Projectile.set_up(self)
        self.life, self.lifetime, self.flies_straight = 0, UNLAUNCHED, True

    def may_sleep(self) -> bool:
        return False

    def _recipe(self) -> Nbt:
        recipe = self.component("minecraft:fireworks")
        return recipe if isinstance(recipe, dict) else {"flight_duration": 1}

    def _stars(self) -> int:
        stars = self._recipe().get("explosions")
        return len(stars) if isinstance(stars, list) else 0

    def tick(self) -> None:
        if self.lifetime == UNLAUNCHED:
            random = self.context.level.random
            self.lifetime = 10 * (1 + (whole(self._recipe(), "flight_duration") & 255))
            self.lifetime += random.below(6)
            self.lifetime += random.below(7)
        self.tick_in_air()
        if not self.flies_straight:
            self.scale(1.0 if self.horizontal_collision else 1.15, 1.0)
            self.vy += 0.04
        vx, vy, vz = self.vx, self.vy, self.vz
        self.trace(vx, vy, vz)
        move_and_touch_blocks(self)
        self.vx, self.vy, self.vz = vx, vy, vz
        self.resolve_hit()
        self.life += 1
        if self.life > self.lifetime and not self.removed:
            self._burst()

    def after_hit(self) -> None:
        """With no star it only slides along a block."""
        if self.victim is not None or self._stars():
            self._burst()

    def _burst(self) -> None:
        """With stars it hurts the mobs that it can see, the more the nearer."""
        index, stars = self.context.index, self._stars()
        self.vibrate(Vibration.BLAST)
        self.discard()
        start = index.around(self, BURST_RANGE, BURST_RANGE, EntityGroup.LIVING if stars else 0)
        for at in range(start, index.hits.size):
            mob = cast(Body, index.hit(at))
            distance = single(sqrt(self.distance_squared(mob)))
            if distance <= BURST_RANGE and (self._sees(mob, 0.0) or self._sees(mob, 0.5)):
                share = single(sqrt((BURST_RANGE - distance) / BURST_RANGE))
                mob.hurt_by(single((5 + 2 * stars) * share), Damage.FIREWORKS, self)
        index.release(start)

    def _sees(self, mob: Body, height: float) -> bool:
        self.context.collider.set_context(self.y, 0.0, False)
        self.context.ray.aim(self.x, self.y, self.z, mob.x, mob.y + height * mob.height, mob.z)
        return not self.context.ray.hits_block()

    def item_key(self) -> str:
        return "FireworksItem"

    def load(self, nbt: Nbt, own: Nbt) -> None:
        Projectile.load(self, nbt, own)
        self.life, self.lifetime = whole(nbt, "Life"), whole(nbt, "LifeTime")
        self.flies_straight = whole(nbt, "ShotAtAngle") != 0

    def save(self, nbt: Nbt, own: Nbt) -> None:
        Projectile.save(self, nbt, own)
        nbt["Life"], nbt["LifeTime"] = Int(min(self.life, LARGEST)), Int(self.lifetime)
        nbt["ShotAtAngle"] = Byte(self.flies_straight)
