"""Fireballs, wither skulls and wind charges: they fly straight, with no gravity."""

from __future__ import annotations

from math import sqrt
from typing import Final, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.directions import STEP_X, STEP_Y, STEP_Z
from tickwright.blocks.kernel.entities import EntityGroup, ExplosionFlag
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.states import AIR
from tickwright.blocks.nbt import Byte, Float, Int
from tickwright.blocks.physics.maths import FLOAT_EPSILON
from tickwright.blocks.registry import tag_members
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import Damage
from tickwright.blocks.rules.entities.explosion import fire_state
from tickwright.blocks.rules.entities.nbt_fields import real, whole
from tickwright.blocks.rules.entities.projectiles.potion import leave_cloud
from tickwright.blocks.rules.entities.projectiles.projectile import Projectile
from tickwright.engine.native import native, single

LONGEST_FLIGHT: Final = 1200  # ticks; in the game, it would have left the loaded world
WIND_CEILING: Final = 30  # above the top of the world, where a wind charge bursts


@native
class Fireball(Projectile):
    """It speeds up along its own way, so one at rest stays at rest."""

    thrust: float
    _is_fiery: bool

    def set_up(self) -> None:
        Projectile.set_up(self)
        self.thrust, self.fireproof = 0.1, True
        self._is_fiery = self.kind in ("minecraft:small_fireball", "minecraft:fireball")
        if self.kind in tag_members("entity_type", "redirectable_projectile"):
            self.groups |= EntityGroup.TARGET

    def bubble(self, down: bool, at_surface: bool) -> None:
        """Wither cages use a column to turn skulls away from their target."""
        if self.kind == "minecraft:wither_skull":
            Projectile.bubble(self, down, at_surface)

    def inertia(self) -> float:
        if self.water > 0:
            return single(0.8)
        return single(0.73) if self.rest.get("dangerous") else single(0.95)

    def tick(self) -> None:
        speed = sqrt(self.speed_squared())
        if speed >= FLOAT_EPSILON:
            self.vx += self.vx / speed * self.thrust
            self.vy += self.vy / speed * self.thrust
            self.vz += self.vz / speed * self.thrust
        if speed != 0:
            kept = self.inertia()
            self.scale(kept, kept)
        self.fly(self.vx, self.vy, self.vz)
        self.tick_in_air()
        if speed != 0 and self._is_fiery:
            self.burning = 20
        self.resolve_hit()
        if self.tick_count > LONGEST_FLIGHT and not self.context.level.limited:
            self.discard()

    def hit_entity(self, victim: Body) -> None:
        owner = self.owner()
        cause = Damage.UNATTRIBUTED_FIREBALL if owner is None else Damage.FIREBALL
        if self.kind == "minecraft:small_fireball":
            burning = victim.burning
            victim.ignite(100)
            if not victim.hurt_by(5.0, cause, self):
                victim.burning = burning
        elif self.kind == "minecraft:fireball":
            victim.hurt_by(6.0, cause, self)
        elif self.kind == "minecraft:wither_skull":
            if victim.hurt_by(
                5.0 if owner is None else 8.0,
                Damage.MAGIC if owner is None else Damage.WITHER_SKULL,
                self,
            ):
                victim.add_effect("minecraft:wither", 1, 200)

    def hit_block(self, cell: int, state: int, face: int) -> None:
        Projectile.hit_block(self, cell, state, face)
        level = self.context.level
        front = level.beside(cell, face)
        if self.kind == "minecraft:small_fireball" and level.state(front) == AIR:
            if self.may_change_blocks():
                level.set(front, fire_state(level, front), NORMAL)

    def after_hit(self) -> None:
        self.discard()
        if self.kind == "minecraft:fireball":
            power = whole(self.rest, "ExplosionPower", 1)
            self.explode_at(self.x, self.y, self.z, power, ExplosionFlag.MOB | ExplosionFlag.FIERY)
        elif self.kind == "minecraft:wither_skull":
            flags = (
                ExplosionFlag.MOB | ExplosionFlag.BLUE_SKULL
                if whole(self.rest, "dangerous")
                else ExplosionFlag.MOB
            )
            self.explode_at(self.x, self.y, self.z, 1.0, flags)
        elif self.kind == "minecraft:dragon_fireball":
            harm = {"id": "minecraft:instant_damage", "amplifier": Byte(1), "duration": Int(1)}
            contents = {"custom_effects": [harm]}
            leave_cloud(self, {"RadiusPerTick": Float(4 / 600), "potion_contents": contents})

    def load(self, nbt: Nbt, own: Nbt) -> None:
        Projectile.load(self, nbt, own)
        self.thrust = real(nbt, "acceleration_power", self.thrust)


@native
@final
class WindCharge(Fireball):
    """It keeps its speed. Its burst pushes entities, and works doors, buttons, levers and bells."""

    def set_up(self) -> None:
        Fireball.set_up(self)
        self.thrust, self.knockback_resistance = 0.0, 1.0

    def inertia(self) -> float:
        return 1.0

    def can_hit(self, other: Body) -> bool:
        return not isinstance(other, WindCharge) and other.kind != "minecraft:end_crystal"

    def tick(self) -> None:
        if self.cell_y > self.context.level.ceiling + WIND_CEILING:
            self._burst(self.x, self.y, self.z)
        else:
            Fireball.tick(self)

    def hit_entity(self, victim: Body) -> None:
        victim.hurt_by(1.0, Damage.WIND_CHARGE, self)

    def after_hit(self) -> None:
        face, off = self.hit_face, 0.25 if self.victim is None else 0.0
        x, y = self.x + off * STEP_X[face], self.y + off * STEP_Y[face]
        self._burst(x, y, self.z + off * STEP_Z[face])

    def _burst(self, x: float, y: float, z: float) -> None:
        level = self.context.level
        self.discard()
        if self.kind == "minecraft:wind_charge":
            level.entities.explode(
                level, x, y, z, 1.2, ExplosionFlag.WIND | ExplosionFlag.STRONG_WIND
            )
        else:
            level.entities.explode(level, x, y, z, 3.0, ExplosionFlag.WIND | ExplosionFlag.MOB)
