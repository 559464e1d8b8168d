"""Snowballs, eggs, ender pearls, bottles o' enchanting and llama spit."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.kernel.directions import STEP_X, STEP_Y, STEP_Z
from tickwright.blocks.kernel.items import kind_of
from tickwright.blocks.nbt import Int
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import Damage
from tickwright.blocks.rules.entities.items.experience_orb import spawn_orbs
from tickwright.blocks.rules.entities.movement.block_effects import touch_bubbles
from tickwright.blocks.rules.entities.player import NAME, PLAYER
from tickwright.blocks.rules.entities.projectiles.projectile import Projectile
from tickwright.blocks.rules.mobs.mob import BABY_TICKS, Mob
from tickwright.engine.native import native, single

ENDERMITE_CHANCE: Final = 0.05
CHICKEN_VARIANTS = {"minecraft:blue_egg": "minecraft:cold", "minecraft:brown_egg": "minecraft:warm"}


@native
class Thrown(Projectile):
    """The base is a snowball, which hurts only a blaze, but knocks any mob back."""

    def set_up(self) -> None:
        Projectile.set_up(self)
        self.gravity = 0.03

    def tick(self) -> None:
        if not self.has_ticked:
            touch_bubbles(self)
        self.vy -= self.gravity
        drag = single(0.8) if self.water > 0 else single(0.99)
        self.scale(drag, drag)
        self.fly(self.vx, self.vy, self.vz)
        self.tick_in_air()
        self.resolve_hit()

    def hit_entity(self, victim: Body) -> None:
        chills: bool = self.kind == "minecraft:snowball" and victim.kind == "minecraft:blaze"
        victim.hurt_by(3.0 if chills else 0.0, Damage.THROWN, self)


@native
@final
class ThrownEgg(Thrown):
    def after_hit(self) -> None:
        """One in 8 hatches a chick, and one in 32 of those hatches four."""
        level = self.context.level
        self.discard()
        if level.random.below(8) == 0:
            variant = CHICKEN_VARIANTS.get(
                level.items.name(kind_of(self.stack)), "minecraft:temperate"
            )
            chick = {"id": "minecraft:chicken", "Age": Int(-BABY_TICKS), "variant": variant}
            for _ in range(4 if level.random.below(32) == 0 else 1):
                level.entities.summon(level, chick | {"Pos": [self.x, self.y, self.z]})
                hatched = self.context.living.numbered(level.entities.numbered)
                cast(Mob, hatched).step_out_of_blocks()


@native
@final
class EnderPearl(Thrown):
    """Where it lands, its owner appears at the point from which its last move began."""

    _from_x: float
    _from_y: float
    _from_z: float

    def may_sleep(self) -> bool:
        return not self._loads_chunks() and Projectile.may_sleep(self)

    def bubble(self, down: bool, at_surface: bool) -> None:
        """It has the top speeds of other entities, so it can hover on a column."""
        Body.bubble(self, down, at_surface)

    def _loads_chunks(self) -> bool:
        return self.context.level.limited and "Owner" in self.rest

    def tick(self) -> None:
        self._from_x, self._from_y, self._from_z = self.x, self.y, self.z
        Thrown.tick(self)
        if self._loads_chunks() and not self.removed:
            level = self.context.level
            here = level.position(self.context.cell_at(self.x, self.y, self.z))
            level.server.add_ticket("ender_pearl", here)

    def after_hit(self) -> None:
        owner = self.owner()
        self.discard()
        if owner is not None:
            if owner.kind == PLAYER:
                self._leave_endermite(owner)
            owner.teleport_to(self._from_x, self._from_y, self._from_z)
            if owner.kind == PLAYER:
                self.context.level.server.player_moved(owner.rest[NAME])

    def _leave_endermite(self, player: Body) -> None:
        level = self.context.level
        settings = level.settings
        may_spawn = settings.spawn_mobs and settings.spawn_monsters and settings.difficulty
        if level.random.uniform() < ENDERMITE_CHANCE and may_spawn:
            level.entities.spawn(level, "endermite", player.x, player.y, player.z)


@native
@final
class ExperienceBottle(Thrown):
    def set_up(self) -> None:
        Projectile.set_up(self)
        self.gravity = 0.07

    def hit_entity(self, victim: Body) -> None:
        pass

    def after_hit(self) -> None:
        """It leaves 3 to 11 points, a quarter of a block off the face that it hit."""
        random, face = self.context.level.random, self.hit_face
        off = 0.25 if self.victim is None else 0.0
        x, y, z = (
            self.x + off * STEP_X[face],
            self.y + off * STEP_Y[face],
            self.z + off * STEP_Z[face],
        )
        self.discard()
        amount = 3 + random.below(5)
        spawn_orbs(self.context, amount + random.below(5), x, y, z)


@native
@final
class LlamaSpit(Thrown):
    def set_up(self) -> None:
        Projectile.set_up(self)
        self.gravity = 0.06

    def hit_entity(self, victim: Body) -> None:
        if self.owner() is not None:
            victim.hurt_by(1.0, Damage.SPIT, self)
