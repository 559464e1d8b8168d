"""Goals that pick a target, and goals that attack it."""

from __future__ import annotations

from math import sqrt
from typing import Final, cast, final

from tickwright.blocks.physics.maths import cosine, floor_of, sine
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.mobs.ai.goal import Goal
from tickwright.blocks.rules.mobs.ai.move_control import turn_toward
from tickwright.blocks.rules.mobs.ai.path_types import PathType
from tickwright.blocks.rules.mobs.ai.pathfinder_mob import PathfinderMob, distance_squared
from tickwright.blocks.rules.mobs.saved_fields import SavedFields
from tickwright.engine.native import native, plain

ATTACK_INTERVAL: Final = 20
BOW_DRAW_TICKS: Final = 20  # ticks, for a bow


@native
class TargetGoal(Goal):
    """`timer` counts the checks for which the target has been out of sight."""

    memory: int  # how many of those it allows; with 0, it need not see it at all

    def can_continue(self) -> bool:
        mob, target = self.mob, self.mob.target()
        if target is None or distance_squared(mob, target) > mob.follow_range * mob.follow_range:
            return False
        if self.memory:
            self.timer = 0 if mob.can_see(target) else self.timer + 1
        return self.timer <= self.memory

    def start(self) -> None:
        self.mob.target_number, self.timer = self.other, 0

    def stop(self) -> None:
        self.mob.target_number = 0


@native
@final
class NearestTarget(TargetGoal):
    families: int
    interval: int  # between looks, on average, in ticks

    def __init__(self, families: int, must_see: bool = True, interval: int = 10) -> None:
        Goal.__init__(self)
        self.families, self.interval, self.memory = families, interval, 30 * must_see

    def may_start_unprompted(self) -> bool:
        return self.mob.context.living.present & self.families != 0

    def can_use(self) -> bool:
        mob = self.mob
        if not self.may_start_unprompted() or not mob.chance((self.interval + 1) // 2):
            return False
        prey = mob.nearest(self.families, mob.follow_range, mob.follow_range, True)
        if prey is not None:
            self.other = prey.number
        return prey is not None


@native
@final
class HurtByTarget(TargetGoal):
    calls_for_help: bool
    forgives: int  # families

    def __init__(self, calls_for_help: bool = False, forgives: int = 0) -> None:
        Goal.__init__(self)
        self.calls_for_help, self.forgives, self.memory = calls_for_help, forgives, 150

    def can_use(self) -> bool:
        mob = self.mob
        if not mob.is_provoked:
            return False
        attacker, mob.is_provoked = mob.numbered(mob.attacker), False
        self.other = mob.attacker
        return attacker is not None and not attacker.family & self.forgives

    def start(self) -> None:
        TargetGoal.start(self)
        mob, far = self.mob, self.mob.follow_range
        if not self.calls_for_help or not mob.attacker_ticks:
            return
        for each in mob.context.living.members(mob.family):
            if cast(Body, each).kind == mob.kind:
                kin = cast(PathfinderMob, each)
                if abs(kin.x - mob.x) <= far and abs(kin.z - mob.z) <= far and not kin.no_ai:
                    if (
                        abs(kin.y - mob.y) <= 10
                        and not kin.target_number
                        and kin.number != self.other
                    ):
                        kin.wake()
                        kin.attacker, kin.is_provoked = self.other, True


@native
@final
class MeleeAttack(Goal):
    """`timer` is the ticks until it plans again, and `count` until it can strike."""

    follows_unseen: (
        bool  # it goes on when it cannot see its target, or has come to the end of its path
    )

    def __init__(self, pace: float = 1.0, follows_unseen: bool = False) -> None:
        Goal.__init__(self, pace, True)
        self.follows_unseen = follows_unseen

    def can_use(self) -> bool:
        """It tries once a second, and strikes at once when it starts."""
        mob, target = self.mob, self.mob.target()
        if target is None or mob.has_ranged_weapon():
            return False
        self.other -= 2
        if self.other > 0:
            return False
        self.other = ATTACK_INTERVAL
        return mob.navigation.can_plan() or mob.can_reach(target)

    def can_continue(self) -> bool:
        self.other = max(0, self.other - 2)
        if self.mob.target() is None:
            return False
        return self.follows_unseen or not self.mob.navigation.is_done()

    def start(self) -> None:
        target = cast(Body, self.mob.target())
        self.timer = self.count = 0
        self.x, self.y, self.z = target.cell_x, target.cell_y, target.cell_z
        self.mob.navigation.move_near(self.x, self.y, self.z, 0, self.pace)

    def tick(self) -> None:
        mob, target = self.mob, self.mob.target()
        if target is None:
            return
        self.timer, self.count = max(self.timer - 1, 0), max(self.count - 1, 0)
        has_moved: bool = (
            self.x != target.cell_x or self.y != target.cell_y or self.z != target.cell_z
        )
        if not self.timer and (has_moved or mob.chance(20)):
            if self.follows_unseen or mob.can_see(target):
                self._plan(target)
        if not self.count and mob.can_reach(target) and mob.can_see(target):
            self.count = ATTACK_INTERVAL
            mob.strike(target)

    def _plan(self, target: Body) -> None:
        mob, distance = self.mob, distance_squared(self.mob, target)
        self.x, self.y, self.z = target.cell_x, target.cell_y, target.cell_z
        self.timer = 4 + mob.context.level.random.below(7)
        self.timer += 10 if distance > 1024 else 5 if distance > 256 else 0
        if not mob.head_for(target, self.pace):
            self.timer += 15


@native
@final
class LeapAtTarget(Goal):
    def can_use(self) -> bool:
        mob, target = self.mob, self.mob.target()
        if target is None or not mob.on_ground:
            return False
        return 4 <= distance_squared(mob, target) <= 16 and mob.chance(3)

    def can_continue(self) -> bool:
        return not self.mob.on_ground

    def start(self) -> None:
        mob, target = self.mob, cast(Body, self.mob.target())
        dx, dz = target.x - mob.x, target.z - mob.z
        push = 0.4 / max(sqrt(dx * dx + dz * dz), 0.001)
        mob.vx, mob.vy, mob.vz = dx * push + mob.vx * 0.2, 0.4, dz * push + mob.vz * 0.2


@native
class RangedAttack(Goal):
    """`timer` is the ticks until the next shot, and `count` those for which it has had a view."""

    interval: int
    reach: float

    def __init__(self, pace: float, interval: int, reach: float) -> None:
        Goal.__init__(self, pace, True)
        self.interval, self.reach = interval, reach

    def can_use(self) -> bool:
        return self.mob.target() is not None and self.mob.has_ranged_weapon()

    def can_continue(self) -> bool:
        return self.can_use()

    def start(self) -> None:
        self.timer, self.count = self.interval, 0

    def tick(self) -> None:
        mob, target = self.mob, self.mob.target()
        if target is None:
            return
        sees, distance = mob.can_see(target), sqrt(distance_squared(mob, target))
        self.count = min(self.count + 1, 100) if sees else 0
        self.take_position(target, distance)
        self.timer -= 1
        if self.timer <= 0:
            self.timer = self.interval
            if sees:
                mob.shoot_at(target, min(max(distance / self.reach, 0.1), 1.0))

    def take_position(self, target: Body, distance: float) -> None:
        if distance <= self.reach and self.count >= 5:
            self.mob.navigation.stop()
        elif self.timer % 5 == 0:
            self.mob.head_for(target, self.pace)


@native
@final
class BowAttack(RangedAttack):
    """Once it has had a view for a second, it circles its target."""

    is_clockwise: bool
    is_backing: bool

    def __init__(self, interval: int) -> None:
        RangedAttack.__init__(self, 1.0, interval + BOW_DRAW_TICKS, 15.0)
        self.is_clockwise = self.is_backing = False

    def start(self) -> None:
        self.timer, self.count = BOW_DRAW_TICKS, 0

    def take_position(self, target: Body, distance: float) -> None:
        mob, random = self.mob, self.mob.context.level.random
        if distance > self.reach or self.count < 20:
            if self.timer % 5 == 0:
                mob.head_for(target, self.pace)
            return
        mob.navigation.stop()
        if self.timer % 20 == 0:
            self.is_clockwise = bool(self.is_clockwise) != (random.uniform() < 0.3)
            self.is_backing = bool(self.is_backing) != (random.uniform() < 0.3)
        share = distance * distance / (self.reach * self.reach)
        self.is_backing = share < 0.25 or (self.is_backing and share <= 0.75)
        turn_toward(mob.control.mob, target.x - mob.x, target.z - mob.z, 30.0)
        forward, right = -0.5 if self.is_backing else 0.5, 0.5 if self.is_clockwise else -0.5
        x = mob.x + (forward * cosine(mob.yaw) - right * sine(mob.yaw)) / 16
        z = mob.z + (right * cosine(mob.yaw) + forward * sine(mob.yaw)) / 16
        if (
            mob.navigation.terrain().of_place(floor_of(x), mob.cell_y, floor_of(z))
            == PathType.WALKABLE
        ):
            mob.control.strafe(forward, right)
        else:
            mob.control.strafe(1.0, 0.0)

    @plain
    def keep(self, fields: SavedFields) -> None:
        fields.attributes(self, "timer count is_clockwise is_backing")
