"""Evoker fangs, eyes of ender, shulker bullets and ominous item spawners."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.nbt import Int
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import Damage
from tickwright.blocks.rules.entities.nbt_fields import whole
from tickwright.blocks.rules.entities.projectiles.projectile import Projectile
from tickwright.blocks.rules.mobs.living_entity import LivingEntity
from tickwright.engine.native import native

BITE_WARMUP: Final = -8  # of the fangs' `Warmup`, which counts down
FANGS_GONE: Final = -23
EYE_TICKS: Final = 80
LEVITATION_TICKS: Final = 200


@native
class ShortLivedEntity(Body):
    """It has no physics, and counts its ticks."""

    ticks: int

    def set_up(self) -> None:
        Body.set_up(self)
        self.ticks = 0

    def may_sleep(self) -> bool:
        return False

    def load(self, nbt: Nbt, own: Nbt) -> None:
        Body.load(self, nbt, own)
        self.ticks = whole(own, "ticks")

    def save(self, nbt: Nbt, own: Nbt) -> None:
        Body.save(self, nbt, own)
        own["ticks"] = Int(self.ticks)


@native
@final
class EvokerFangs(ShortLivedEntity):
    def tick(self) -> None:
        self.ticks += 1
        warmup: int = whole(self.rest, "Warmup") - self.ticks
        if warmup == BITE_WARMUP and "Owner" in self.rest:
            self.refuse("bite for its evoker")
        elif warmup == BITE_WARMUP:
            index = self.context.index
            start = index.around(self, 0.2, 0.0, EntityGroup.LIVING)
            for at in range(start, index.hits.size):
                cast(Body, index.hit(at)).hurt(6.0, Damage.MAGIC)
            index.release(start)
        elif warmup <= FANGS_GONE:
            self.discard()


@native
@final
class EyeOfEnder(ShortLivedEntity):
    """Only a player's throw gives it a stronghold to fly to. This one drifts, and then shatters."""

    def tick(self) -> None:
        self.ticks += 1
        self.place(self.x + self.vx, self.y + self.vy, self.z + self.vz)
        if self.ticks > EYE_TICKS:
            self.discard()


@native
@final
class OminousItemSpawner(ShortLivedEntity):
    def tick(self) -> None:
        self.ticks += 1
        if self.ticks < whole(self.rest, "spawn_item_after_ticks"):
            return
        if self.rest.get("item"):
            self.refuse("release its item")
        else:
            self.kill()


@native
@final
class ShulkerBullet(Projectile):
    """With no target, it falls."""

    def tick(self) -> None:
        if "Target" in self.rest:
            self.refuse("chase its target")
            return
        self.vy -= 0.0 if whole(self.rest, "NoGravity") else 0.04
        self.fly(self.vx, self.vy, self.vz)
        self.tick_in_air()
        self.resolve_hit()

    def hit_entity(self, victim: Body) -> None:
        if victim.hurt_by(4.0, Damage.MOB_PROJECTILE, self) and isinstance(victim, LivingEntity):
            cast(LivingEntity, victim).add_effect("minecraft:levitation", 0, LEVITATION_TICKS)
