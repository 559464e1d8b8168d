"""Goals that only go somewhere: strolling, panicking, fleeing and following."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.physics.maths import floor_of
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.mobs import equipment
from tickwright.blocks.rules.mobs.ai.goal import TRIES, Goal
from tickwright.blocks.rules.mobs.ai.pathfinder_mob import NIGHT, distance_squared, is_alive
from tickwright.blocks.rules.mobs.mob import BABY_TICKS, Mob
from tickwright.engine.native import native

MAX_IDLE_TICKS: Final = 100  # after so many idle ticks, a mob no longer strolls
BREEDING_COOLDOWN: Final = 6000  # after breeding
MATING_REACH: Final = 3.0


@native
@final
class RandomStroll(Goal):
    interval: int  # on average, in ticks
    gets_bored: bool

    def __init__(self, pace: float = 1.0, interval: int = 120, gets_bored: bool = True) -> None:
        Goal.__init__(self, pace)
        self.interval, self.gets_bored = interval, gets_bored

    def may_start_unprompted(self) -> bool:
        return self.mob.can_roam() and not (
            self.gets_bored and self.mob.idle_ticks >= MAX_IDLE_TICKS
        )

    def can_use(self) -> bool:
        if not self.may_start_unprompted() or not self.mob.chance(self.interval // 2):
            return False
        if self.mob.water > 0:
            return self.choose_place(15, 7, True) or self.choose_place(10, 7, False)
        return self.choose_place(10, 7, True)


@native
@final
class Panic(Goal):
    """It runs about after a blow, or to water if it is on fire."""

    def can_use(self) -> bool:
        if not self.mob.panic_ticks:
            return False
        return (self.mob.burning > 0 and self._finds_water()) or self.choose_place(5, 4, False)

    def _finds_water(self) -> bool:
        mob, blocks = self.mob, self.mob.context.blocks
        least: int = 12
        for at in range(11 * 11 * 3):
            dx, dy, dz = at % 11 - 5, at // 121 - 1, at // 11 % 11 - 5
            x, y, z = mob.cell_x + dx, mob.cell_y + dy, mob.cell_z + dz
            if abs(dx) + abs(dy) + abs(dz) < least and blocks.is_water(blocks.at(x, y, z)):
                self.x, self.y, self.z, least = x, y, z, abs(dx) + abs(dy) + abs(dz)
        return least < 12


@native
@final
class Avoid(Goal):
    families: int
    reach: float
    sprint: float  # its pace within seven blocks

    def __init__(self, families: int, reach: float, pace: float = 1.0, sprint: float = 1.2) -> None:
        Goal.__init__(self, pace)
        self.families, self.reach, self.sprint = families, reach, sprint

    def may_start_unprompted(self) -> bool:
        return self.mob.context.living.present & self.families != 0

    def can_use(self) -> bool:
        mob = self.mob
        threat = mob.nearest(self.families, self.reach, 4.0, False)
        if threat is None or not mob.navigation.can_plan():
            return False
        if not self.choose_place_toward(16, 7, False, mob.x - threat.x, mob.z - threat.z):
            return False
        dx, dy, dz = self.x + 0.5 - threat.x, self.y - threat.y, self.z + 0.5 - threat.z
        self.other = threat.number
        return dx * dx + dy * dy + dz * dz >= distance_squared(mob, threat)

    def tick(self) -> None:
        threat = self.mob.numbered(self.other)
        is_near: bool = threat is not None and distance_squared(self.mob, threat) < 49
        self.mob.navigation.pace = self.sprint if is_near else self.pace


@native
@final
class FleeSun(Goal):
    def can_use(self) -> bool:
        mob, random = self.mob, self.mob.context.level.random
        if mob.burning <= 0 or mob.target_number or mob.sky_darkness() >= NIGHT:
            return False
        if equipment.item_in(mob.rest, "head"):
            return False
        for _ in range(TRIES if mob.sees_sky(mob.cell_x, mob.cell_y, mob.cell_z) else 0):
            self.x, self.y = mob.cell_x + random.below(20) - 10, mob.cell_y + random.below(6) - 3
            self.z = mob.cell_z + random.below(20) - 10
            if not mob.sees_sky(self.x, self.y, self.z):
                if mob.brightness(self.x, self.y, self.z) > 0.5:  # the edge of the shade
                    return True
        return False


@native
class FollowKin(Goal):
    """Keeps heading for the nearest of its own kind that suits it."""

    def suits(self, kin: Mob) -> bool:
        return False

    def finds(self, rise: float) -> bool:
        mob = self.mob
        least: float = 1.0e9
        self.other = 0
        for each in mob.context.living.members(mob.family):
            kin = cast(Mob, each)
            is_near = kin.overlaps(
                mob.x0 - 8, mob.y0 - rise, mob.z0 - 8, mob.x1 + 8, mob.y1 + rise, mob.z1 + 8
            )
            if is_near and kin is not mob and self.suits(kin) and kin.kind == mob.kind:
                distance = distance_squared(mob, kin)
                if is_alive(kin) and (
                    distance < least or (distance == least and kin.number < self.other)
                ):
                    self.other, least = kin.number, distance
        return self.other != 0

    def start(self) -> None:
        self.timer = 0

    def tick(self) -> None:
        kin = self.mob.numbered(self.other)
        if kin is not None and self.timer % 5 == 0:
            self.mob.head_for(kin, self.pace)
        self.timer += 1


@native
@final
class FollowParent(FollowKin):
    def suits(self, kin: Mob) -> bool:
        return kin.age >= 0

    def may_start_unprompted(self) -> bool:
        return self.mob.age < 0

    def can_use(self) -> bool:
        return self.mob.age < 0 and self.finds(4.0) and self.can_continue()

    def can_continue(self) -> bool:
        parent = self.mob.numbered(self.other)
        if parent is None or self.mob.age >= 0:
            return False
        return 9 <= distance_squared(self.mob, parent) <= 256

    def stop(self) -> None:
        """It walks on to the end of its path."""


@native
@final
class Breed(FollowKin):
    def suits(self, kin: Mob) -> bool:
        return kin.love > 0

    def can_use(self) -> bool:
        return self.mob.love > 0 and self.finds(8.0)

    def can_continue(self) -> bool:
        partner = cast(Mob, self.mob.numbered(self.other))
        return partner is not None and partner.love > 0 and self.timer < 60

    def tick(self) -> None:
        FollowKin.tick(self)
        mob, partner = self.mob, cast(Mob, self.mob.numbered(self.other))
        if self.timer >= 30 and partner is not None:
            if distance_squared(mob, partner) < MATING_REACH * MATING_REACH:
                mate(mob, partner)


@native
def mate(animal: Mob, partner: Mob) -> None:
    level = animal.context.level
    animal.love = partner.love = 0
    animal.age = partner.age = BREEDING_COOLDOWN
    young = {"id": animal.kind, "Pos": [animal.x, animal.y, animal.z], "Age": -BABY_TICKS}
    parent: Body = animal if level.random.below(2) else partner
    for key in ("variant", "Color", "Type"):
        if key in parent.rest:
            young[key] = parent.rest[key]
    level.entities.summon(level, young)


@native
@final
class RandomFlying(Goal):
    """It heads for a place in the air, a little above the ground or near where it is."""

    def may_start_unprompted(self) -> bool:
        return True

    def can_use(self) -> bool:
        mob, random = self.mob, self.mob.context.level.random
        for _ in range(TRIES if mob.chance(60) else 0):
            self.x, self.z = mob.cell_x + random.below(17) - 8, mob.cell_z + random.below(17) - 8
            self.y = floor_of(mob.y) + random.below(9) - 6
            if mob.navigation.malus_at(self.x, self.y, self.z) == 0:
                return True
        return False
