"""`PathfinderMob`: what goals have to work with: senses, a target, a way to go and to attack."""

from __future__ import annotations

from math import sqrt
from typing import Final, cast

from tickwright.blocks.kernel.entities import Entity
from tickwright.blocks.kernel.settings import Dimension
from tickwright.blocks.physics.collision.living_index import Family
from tickwright.blocks.physics.environment import environment_of
from tickwright.blocks.physics.light.light import LAMPS
from tickwright.blocks.physics.maths import floor_of
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import Damage
from tickwright.blocks.rules.entities.projectiles.projectile import Projectile
from tickwright.blocks.rules.mobs import equipment, player_effects, species
from tickwright.blocks.rules.mobs.ai.move_control import MoveControl
from tickwright.blocks.rules.mobs.ai.navigation import Navigation
from tickwright.blocks.rules.mobs.ai.sensing import Sensing
from tickwright.blocks.rules.mobs.living_entity import LivingEntity
from tickwright.blocks.rules.mobs.mob import SAFE_FALL, Mob
from tickwright.engine.native import inline, native, single

MELEE_REACH: Final = 0.828285669198  # beyond its own box
BRIGHT: Final = 13  # the least light that spiders and the undead mind
NIGHT: Final = 4  # the least darkness of the sky
INVISIBILITY = "minecraft:invisibility"
SCATTER: Final = 0.0172275  # of a shot, for each point of inaccuracy


@inline
def distance_squared(one: Entity, other: Entity) -> float:
    dx, dy, dz = other.x - one.x, other.y - one.y, other.z - one.z
    return dx * dx + dy * dy + dz * dz


@native
def is_alive(body: Body) -> bool:
    """For a player or a mob."""
    return body.family == Family.PLAYER or cast(LivingEntity, body).health > 0


@native
class PathfinderMob(Mob):
    control: MoveControl
    navigation: Navigation
    sensing: Sensing
    follow_range: float
    target_number: int
    is_provoked: bool  # it has yet to answer its `attacker`
    panic_ticks: int  # for which the last blow would make it panic

    # What each kind defines.

    def will_attack(self, other: Body) -> bool:
        """Whether it would pick on one of the families that it hunts."""
        return True

    def after_strike(self, victim: Body) -> None:
        pass

    def shoot_at(self, target: Body, share_of_range: float) -> None:
        pass

    def has_ranged_weapon(self) -> bool:
        return False

    def head_for(self, target: Body, pace: float) -> bool:
        return self.navigation.move_to(target.x, target.y, target.z, pace)

    def walk_target_value(self, x: int, y: int, z: int) -> float:
        """It strolls to the best of ten places. Enemies like the dark."""
        return -self.brightness(x, y, z) if self.is_enemy else 0.0

    # Riding.

    def steed(self) -> PathfinderMob | None:
        """The mob that it steers, as a jockey does."""
        if self.vehicle is None or not isinstance(self.vehicle, PathfinderMob):
            return None
        mount = cast(PathfinderMob, self.vehicle)
        if mount.riders[0] is not self or self.no_ai or mount.no_ai or self.is_inert():
            return None
        is_passive: bool = species.is_tagged(self.kind, "non_controlling_rider")
        return None if is_passive or mount.is_inert() else mount

    def is_steered(self) -> bool:
        if not self.riders or not isinstance(self.riders[0], PathfinderMob):
            return False
        return cast(PathfinderMob, self.riders[0]).steed() is not None

    def can_roam(self) -> bool:
        return self.vehicle is None or self.steed() is not None

    # Senses.

    @inline
    def numbered(self, number: int) -> Body | None:
        found = cast(Body, self.context.living.numbered(number))
        return found if found is not None and is_alive(found) else None

    def target(self) -> Body | None:
        return self.numbered(self.target_number)

    def can_see(self, other: Body) -> bool:
        return self.sensing.has_line_of_sight(self, other)

    def nearest(self, families: int, reach: float, rise: float, as_prey: bool) -> Body | None:
        """The nearest that it can see. Of two as near, it takes the older."""
        best: Body | None = None
        least: float = reach * reach
        families &= self.context.living.present
        while families:
            for each in self.context.living.members(families):
                other = cast(Body, each)
                distance = distance_squared(self, other)
                if distance > least or other is self or abs(other.y - self.y) > rise:
                    continue
                if best is not None and distance == least and best.number < other.number:
                    continue
                if is_alive(other) and (not as_prey or self.can_attack(other)):
                    if self._notices(other, distance, reach) and self.can_see(other):
                        best, least = other, distance
            families &= families - 1
        return best

    def _notices(self, other: Body, squared_distance: float, reach: float) -> bool:
        """Someone invisible must be much nearer, unless their armour gives them away."""
        if other.family == Family.PLAYER:
            if not player_effects.effect_level(other.rest, self.context.level.time, INVISIBILITY):
                return True
        else:
            mob = cast(LivingEntity, other)
            if not mob.effects or not mob.effect_level(INVISIBILITY):
                return True
        pieces: int = 0
        for slot in ("head", "chest", "legs", "feet"):
            pieces += len(equipment.item_in(other.rest, slot)) > 0
        reach = max(reach * 0.7 * max(pieces / 4, 0.1), 2.0)
        return squared_distance <= reach * reach

    def can_attack(self, other: Body) -> bool:
        """A scripted player is hunted, though it cannot be hurt."""
        if other.family == Family.PLAYER:
            return self.context.level.settings.difficulty > 0 and self.will_attack(other)
        return not other.invulnerable and self.will_attack(other)

    def sky_darkness(self) -> int:
        level = self.context.level
        if level.settings.dimension != Dimension.OVERWORLD:
            return 15
        return environment_of(level).sky().darkness(level.time)

    def brightness(self, x: int, y: int, z: int) -> float:
        """From 0 to 1, on the game's curve."""
        light = environment_of(self.context.level).light
        share: float = light.at(x, y, z, 0, self.sky_darkness(), LAMPS) / 15
        return share / (4 - 3 * share)

    def is_in_bright_light(self) -> bool:
        light, eyes = environment_of(self.context.level).light, floor_of(self.y + self.eyes)
        return (
            light.at(self.cell_x, eyes, self.cell_z, BRIGHT, self.sky_darkness(), LAMPS) >= BRIGHT
        )

    def sees_sky(self, x: int, y: int, z: int) -> bool:
        level = self.context.level
        return environment_of(level).light.at(x, y, z, 15, 0, 0) == 15

    def max_fall(self) -> int:
        """To reach a target, it will spend the health that it can spare."""
        if not self.target_number:
            return SAFE_FALL
        caution: int = (3 - self.context.level.settings.difficulty) * 4
        return SAFE_FALL + max(0, floor_of(self.health - self.max_health * 0.33) - caution)

    # Fighting.

    def can_reach(self, other: Body) -> bool:
        x0, z0 = self.x0 - MELEE_REACH, self.z0 - MELEE_REACH
        return other.overlaps(
            x0, self.y0, z0, self.x1 + MELEE_REACH, self.y1, self.z1 + MELEE_REACH
        )

    def attack_damage(self, victim: Body) -> float:
        amount: float = equipment.attribute(self.kind, self.rest, "attack_damage")
        amount += 3 * self.effect_level("minecraft:strength")
        amount = max(0.0, amount - 4 * self.effect_level("minecraft:weakness"))
        weapon = equipment.item_in(self.rest, "mainhand")
        return amount + equipment.enchanted_damage(weapon, victim.kind) if weapon else amount

    def strike(self, victim: Body) -> None:
        if victim.family != Family.PLAYER:
            if victim.hurt_by(self.attack_damage(victim), Damage.MOB_ATTACK, self):
                self.after_strike(victim)

    def launch(self, kind: str, x: float, y: float, z: float) -> Projectile:
        level = self.context.level
        shot = cast(Projectile, level.entities.spawn(level, kind, x, y, z))
        shot.shooter = self.number
        return shot

    def lob(
        self, kind: str, target: Body, height: float, speed: float, spread: float
    ) -> Projectile:
        """Aims at a height over the target's feet, and higher the further off that is."""
        shot = self.launch(kind, self.x, self.y + self.eyes - single(0.1), self.z)
        dx, dz = target.x - self.x, target.z - self.z
        self.aim(shot, dx, target.y + height - shot.y + sqrt(dx * dx + dz * dz) * 0.2, dz, 1.0)
        shot.vx = (shot.vx + self.triangle(SCATTER * spread)) * speed
        shot.vy = (shot.vy + self.triangle(SCATTER * spread)) * speed
        shot.vz = (shot.vz + self.triangle(SCATTER * spread)) * speed
        return shot

    def aim(self, shot: Projectile, dx: float, dy: float, dz: float, speed: float) -> None:
        speed /= max(sqrt(dx * dx + dy * dy + dz * dz), 1.0e-5)
        shot.vx, shot.vy, shot.vz = dx * speed, dy * speed, dz * speed

    def triangle(self, most: float) -> float:
        first = self.context.level.random.uniform()
        return most * (first - self.context.level.random.uniform())

    def chance(self, one_in: int) -> bool:
        return self.context.level.random.below(one_in) == 0
