"""The wither: it charges up, shoots skulls from three heads, and breaks blocks after a blow."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.entities import ExplosionFlag
from tickwright.blocks.nbt import Byte, Int
from tickwright.blocks.physics.collision.living_index import UNDEAD, WITHERS_PREY
from tickwright.blocks.physics.maths import cosine, heading_of, length_of, sine
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import Damage, has_tag
from tickwright.blocks.rules.entities.nbt_fields import whole
from tickwright.blocks.rules.mobs.ai.ai_mob import AiMob
from tickwright.blocks.rules.mobs.ai.move_control import FlyingMoveControl, MoveControl, turn_toward
from tickwright.blocks.rules.mobs.ai.pathfinder_mob import distance_squared, is_alive
from tickwright.blocks.rules.mobs.mob import Mob
from tickwright.blocks.rules.mobs.saved_fields import SavedFields
from tickwright.engine.native import native, plain

BREAKING_DELAY: Final = 20  # ticks
IDLE_HEAD_UPDATES: Final = (
    15  # after so many looks with nothing to shoot at, a head shoots a blue skull
)


@native
@final
class SideHead:
    target: int  # an entity's number
    wait: int
    boredom: int

    def __init__(self) -> None:
        self.target = self.wait = self.boredom = 0


@native
@final
class Wither(AiMob):
    charging: int  # ticks left
    breaks_in: int  # ticks, or 0
    left: SideHead
    right: SideHead
    _unbreakable: BlockSet

    def set_up(self) -> None:
        AiMob.set_up(self)
        self.navigation.flies = self.is_persistent = True
        self.charging = self.breaks_in = 0
        self.left, self.right, self._unbreakable = (
            SideHead(),
            SideHead(),
            BlockSet("#wither_immune"),
        )

    def new_control(self) -> MoveControl:
        return FlyingMoveControl(self)

    def may_sleep(self) -> bool:
        return (self.no_ai or self.is_inert()) and AiMob.may_sleep(self)

    def is_busy(self) -> bool:
        return self.charging > 0

    def has_ranged_weapon(self) -> bool:
        return True

    def is_armoured(self) -> bool:
        return self.health <= self.max_health / 2

    def take_damage(self, amount: float, cause: int, source: Body | None) -> bool:
        attacker = None if source is None else source.responsible()
        if has_tag(cause, "wither_immune_to") or (
            attacker is not None and attacker.family & UNDEAD
        ):
            return False
        if self.charging and not has_tag(cause, "bypasses_invulnerability"):
            return False
        if self.is_armoured() and cause in (Damage.ARROW, Damage.TRIDENT, Damage.WIND_CHARGE):
            return False
        self.breaks_in = self.breaks_in or BREAKING_DELAY
        self.left.boredom += 3
        self.right.boredom += 3
        return AiMob.take_damage(self, amount, cause, source)

    def on_kill(self, victim: Mob) -> None:
        self.heal(5.0)

    def ai_step(self) -> None:
        """It keeps five blocks over its target, or level with it once it is armoured."""
        target: Body | None = None if self.charging else self.target()
        self.vy *= 0.6
        self.stuck_factor = 0.0
        if target is None:
            return
        if self.y < target.y + (0 if self.is_armoured() else 5):
            self.vy = max(self.vy, 0.0) * 0.4 + 0.3
        dx, dz = target.x - self.x, target.z - self.z
        distance = length_of(dx, dz)
        if distance > 3:
            self.vx += dx / distance * 0.3 - self.vx * 0.6
            self.vz += dz / distance * 0.3 - self.vz * 0.6
        if self.level_speed_squared() > 0.05:
            turn_toward(self, self.vx, self.vz, 180.0)

    def server_ai_step(self) -> None:
        time = self.context.level.time + self.number
        if self.charging:
            self.charging -= 1
            if not self.charging:
                self.explode_at(self.x, self.y + self.eyes, self.z, 7.0, ExplosionFlag.MOB)
            if time % 10 == 0:
                self.heal(10.0)
            return
        self._work_head(self.left, 0.0)
        self._work_head(self.right, 180.0)
        if self.breaks_in:
            self.breaks_in -= 1
            if not self.breaks_in and self.context.level.settings.mob_griefing:
                self._break_blocks()
        if time % 20 == 0:
            self.heal(1.0)

    def _break_blocks(self) -> None:
        level = self.context.level
        for at in range(3 * 4 * 3):
            x, y, z = (
                self.cell_x + at % 3 - 1,
                self.cell_y + at // 3 % 4,
                self.cell_z + at // 12 - 1,
            )
            state = self.context.blocks.at(x, y, z)
            if state and not self._unbreakable.has(level.states, state):
                level.destroy_by(level.claim(x, y, z), 0, self)

    def _work_head(self, head: SideHead, side: float) -> None:
        head.wait -= 1
        if head.wait > 0:
            return
        level, random = self.context.level, self.context.level.random
        head.wait = 10 + random.below(10)
        head.boredom += level.settings.difficulty >= 2
        if head.boredom > IDLE_HEAD_UPDATES + 1 and level.settings.difficulty >= 2:
            x, y = self.x + random.uniform() * 20 - 10, self.y + random.uniform() * 10 - 5
            self._shoot(side, 1.3, x, y, self.z + random.uniform() * 20 - 10, True)
            head.boredom = 0
        target = self.numbered(head.target)
        if not head.target:
            head.target = self._any_prey()
        elif target is None or distance_squared(self, target) > 900 or not self.can_see(target):
            head.target = 0
        else:
            self._shoot(side, 1.3, target.x, target.y + target.eyes / 2, target.z, False)
            head.wait, head.boredom = 40 + random.below(20), 0

    def _any_prey(self) -> int:
        numbers: list[int] = []
        families = self.context.living.present & WITHERS_PREY
        while families:
            for each in self.context.living.members(families):
                other = cast(Body, each)
                is_level: bool = other.y1 > self.y0 - 8 and other.y0 < self.y1 + 8
                if is_level and distance_squared(self, other) <= 400 and is_alive(other):
                    if self.can_attack(other) and self.can_see(other):
                        numbers.append(other.number)
            families &= families - 1
        numbers.sort()
        return numbers[self.context.level.random.below(len(numbers))] if numbers else 0

    def shoot_at(self, target: Body, share_of_range: float) -> None:
        self._shoot(0.0, 0.0, target.x, target.y + target.eyes / 2, target.z, self.chance(1000))

    def _shoot(self, side: float, out: float, x: float, y: float, z: float, is_blue: bool) -> None:
        """From a head so far out from its middle. Its body faces its target."""
        yaw, target = self.yaw, self.target()
        if target is not None and (target.x != self.x or target.z != self.z):
            yaw = heading_of(target.x - self.x, target.z - self.z) - 90.0
        from_x, from_z = self.x + cosine(yaw + side) * out, self.z + sine(yaw + side) * out
        skull = self.launch("wither_skull", from_x, self.y + (2.2 if out else 3.0), from_z)
        skull.rest = {"dangerous": Byte(is_blue)}
        self.aim(skull, x - skull.x, y - skull.y, z - skull.z, 0.1)

    @plain
    def keep(self, fields: SavedFields) -> None:
        AiMob.keep(self, fields)
        fields.attributes(self, "breaks_in")
        fields.part("left_head").attributes(self.left, "target wait boredom")
        fields.part("right_head").attributes(self.right, "target wait boredom")

    def load(self, nbt: Nbt, own: Nbt) -> None:
        AiMob.load(self, nbt, own)
        self.charging, self.is_persistent = max(0, whole(nbt, "Invul")), True

    def save(self, nbt: Nbt, own: Nbt) -> None:
        AiMob.save(self, nbt, own)
        nbt["Invul"] = Int(self.charging)
