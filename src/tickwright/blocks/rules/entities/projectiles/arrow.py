"""Arrows and tridents: each sticks in a block for a minute, and falls if that block goes."""

from __future__ import annotations

from math import sqrt
from typing import Final, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.formats.palette import state_nbt
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.items import Items, kind_of, stack_of
from tickwright.blocks.kernel.states import AIR
from tickwright.blocks.nbt import Byte, Int, Short
from tickwright.blocks.physics.environment import is_under_thunder
from tickwright.blocks.physics.inventory.nbt_fields import number, numbers, without
from tickwright.blocks.physics.maths import EPSILON, ceil_of, length_of, sign_of
from tickwright.blocks.registry import attributes, tag_members, tagged
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import Damage
from tickwright.blocks.rules.entities.movement.block_effects import touch_blocks
from tickwright.blocks.rules.entities.nbt_fields import (
    LARGEST,
    block_state,
    real,
    short_whole,
    whole,
)
from tickwright.blocks.rules.entities.player import PLAYER
from tickwright.blocks.rules.entities.projectiles.potion import (
    CONTENTS,
    DURATION_SCALE,
    duration_scale,
)
from tickwright.blocks.rules.entities.projectiles.projectile import Projectile
from tickwright.blocks.rules.mobs.effects import potion_effects, scaled
from tickwright.engine.native import native, single

ARROW_LIFE: Final = 1200  # ticks in the ground
POINT: Final = 1.0e-9
TRIDENT_DAMAGE: Final = 8.0
PICKUP_ALLOWED: Final = 1
TRIDENT_SPENT_TICKS: Final = 5  # ticks in the ground, after which a trident is spent


@native
def enchantment_level(items: Items, stack: int, name: str) -> int:
    levels = items.component(kind_of(stack), "minecraft:enchantments") if stack else None
    return max(0, number(levels, f"minecraft:{name}")) if isinstance(levels, dict) else 0


@native
class AbstractArrow(Projectile):
    stuck: bool
    stuck_in: int  # a state
    life: int
    water_drag: float

    def set_up(self) -> None:
        Projectile.set_up(self)
        self.groups |= EntityGroup.ARROW
        self.gravity, self.water_drag = 0.05, single(0.6)
        self.stuck, self.stuck_in, self.life = False, AIR, 0

    def may_sleep(self) -> bool:
        return False

    def tick(self) -> None:
        x, y, z = self.x, self.y, self.z  # a box holds its low faces, but not its high ones
        if not self.context.is_clear(x, y, z, x + POINT, y + POINT, z + POINT):
            self.stuck = True
            self.vx = self.vy = self.vz = 0.0
        if self.stuck:
            self._tick_in_ground()
            return
        dx, dy, dz, wet = self.vx, self.vy, self.vz, self.water > 0
        if wet:
            self.scale(self.water_drag, self.water_drag)
        self.fly_and_hit(dx, dy, dz)
        if not wet:
            self.scale(single(0.99), single(0.99))
        if not self.stuck:
            self.vy -= self.gravity
        self.tick_in_air()

    def fly_and_hit(self, dx: float, dy: float, dz: float) -> None:
        self.fly(dx, dy, dz)
        self.resolve_hit()

    def _tick_in_ground(self) -> None:
        if self.context.state_at(self.x, self.y, self.z) == self.stuck_in or not self._work_loose():
            self.grow_older()
        touch_blocks(self)
        if self.life >= ARROW_LIFE:
            self.discard()

    def grow_older(self) -> None:
        self.life += 1

    def _work_loose(self) -> bool:
        """With no block at its tip it falls, and keeps up to a fifth of any speed that it got."""
        if not self._has_room():
            return False
        self.stuck, self.life = False, 0
        if self.speed_squared() > 0:
            random = self.context.level.random
            self.vx *= random.uniform() * 0.2
            self.vy *= random.uniform() * 0.2
            self.vz *= random.uniform() * 0.2
        return True

    def after_move(self) -> None:
        """Only a piston or a lid moves it so."""
        if self.stuck:
            self._work_loose()

    def _has_room(self) -> bool:
        x, y, z, margin = self.x, self.y, self.z, 0.06
        return self.context.is_clear(
            x - margin, y - margin, z - margin, x + margin, y + margin, z + margin
        )

    def add_velocity(self, dx: float, dy: float, dz: float) -> None:
        if not self.stuck:
            Projectile.add_velocity(self, dx, dy, dz)

    def bubble(self, down: bool, at_surface: bool) -> None:
        if not self.stuck:
            Projectile.bubble(self, down, at_surface)

    def rebound(self, victim: Body, across: float, upward: float) -> None:
        """It turns back, except from an enderman, which was never there to be hit."""
        if victim.kind != "minecraft:enderman":
            self.scale(-0.5 * across, -0.5 * upward)

    def hit_block(self, cell: int, state: int, face: int) -> None:
        Projectile.hit_block(self, cell, state, face)
        back = single(0.05)
        x, y = self.x - sign_of(self.vx) * back, self.y - sign_of(self.vy) * back
        self.place(x, y, self.z - sign_of(self.vz) * back)
        self.stuck, self.stuck_in = True, state
        self.vx = self.vy = self.vz = 0.0

    def after_hit(self) -> None:
        pass

    def item_key(self) -> str:
        return "item"

    def load(self, nbt: Nbt, own: Nbt) -> None:
        Projectile.load(self, nbt, own)
        self.stuck, self.life = whole(nbt, "inGround") != 0, short_whole(nbt, "life")
        self.stuck_in = self.context.level.named(block_state(nbt, "inBlockState", "minecraft:air"))

    def save(self, nbt: Nbt, own: Nbt) -> None:
        Projectile.save(self, nbt, own)
        nbt["inGround"], nbt["life"] = Byte(self.stuck), Short(min(self.life, ARROW_LIFE))
        nbt["inBlockState"] = state_nbt(self.context.level.states.name(self.stuck_in))


@native
@final
class Arrow(AbstractArrow):
    pierced: list[int]  # the numbers of the entities that it has gone through

    def set_up(self) -> None:
        AbstractArrow.set_up(self)
        self.pierced = []

    def can_hit(self, other: Body) -> bool:
        return other.number not in self.pierced

    def fly_and_hit(self, dx: float, dy: float, dz: float) -> None:
        """It hits all that it crosses, nearest first, until one stops it. Piercing goes on."""
        to_x, to_y, to_z = self.x + dx, self.y + dy, self.z + dz
        self.trace(dx, dy, dz)
        while self.victim is not None:
            if not self._strike_all_crossed() or not whole(self.rest, "PierceLevel") > 0:
                return
            self.trace_line(to_x - self.x, to_y - self.y, to_z - self.z)
        self.go_to_end()
        self.resolve_hit()

    def _strike_all_crossed(self) -> bool:
        """Returns whether it is still on its way."""
        crossed = self.crossed
        order = [(self.distance_squared(crossed[at]), at) for at in range(len(crossed))]
        self.go_to_end()
        for _, at in sorted(order):
            if self.removed or not self.strike(crossed[at]):
                return False
        return not self.removed

    def hit_entity(self, victim: Body) -> None:
        piercing: int = whole(self.rest, "PierceLevel")
        if 0 < piercing < len(self.pierced):
            self.discard()
            return
        if piercing > 0:
            self.pierced.append(victim.number)
        burning = victim.burning
        if self.burning > 0:
            victim.ignite(100)
        if victim.hurt_by(self._damage(), Damage.ARROW, self):
            self._punch(victim)
            self._pass_on_effects(victim)
            if piercing <= 0:
                self.discard()
            return
        victim.burning = burning
        self.rebound(victim, 0.2, 0.2)
        if self.speed_squared() < EPSILON:
            self._fall_as_item()

    def _bow_level(self, enchantment: str) -> int:
        items = self.context.level.items
        return enchantment_level(items, items.from_nbt(self.rest.get("weapon")), enchantment)

    def _damage(self) -> int:
        base, power = real(self.rest, "damage", 2), self._bow_level("power")
        if power:
            base += 0.5 + 0.5 * power
        amount: int = max(0, ceil_of(single(sqrt(self.speed_squared())) * base))
        if whole(self.rest, "crit"):
            amount += self.context.level.random.below(min(amount // 2 + 2, LARGEST))
        return amount

    def _punch(self, victim: Body) -> None:
        speed, punch = length_of(self.vx, self.vz), self._bow_level("punch")
        if punch and speed > 0 and victim.is_a(EntityGroup.LIVING) and victim.kind != PLAYER:
            resisted: float = attributes(victim.kind).get("knockback_resistance", 0.0)
            if resisted < 1:
                push = punch * 0.6 * (1.0 - resisted) / speed
                victim.add_velocity(self.vx * push, 0.1, self.vz * push)

    def _pass_on_effects(self, victim: Body) -> None:
        if self.kind == "minecraft:spectral_arrow":
            victim.add_effect("minecraft:glowing", 0, whole(self.rest, "Duration", 200))
        scale = duration_scale(self.component(DURATION_SCALE), 0.125)
        for effect in potion_effects(self.component(CONTENTS)):
            victim.add_effect(effect.name, effect.amplifier, scaled(effect, scale) or 1)

    def _fall_as_item(self) -> None:
        if whole(self.rest, "pickup") == PICKUP_ALLOWED:
            item: int = self.stack or stack_of(self.context.level.items.kind(self.kind), 1)
            self.leave_stack(item, self.x, self.y + single(0.1), self.z)
        self.discard()

    def hit_block(self, cell: int, state: int, face: int) -> None:
        AbstractArrow.hit_block(self, cell, state, face)
        self.pierced, self.rest = [], dict(without(self.rest, ("crit", "PierceLevel")))

    def load(self, nbt: Nbt, own: Nbt) -> None:
        AbstractArrow.load(self, nbt, own)
        self.pierced = numbers(own, "pierced")

    def save(self, nbt: Nbt, own: Nbt) -> None:
        AbstractArrow.save(self, nbt, own)
        if self.pierced:
            own["pierced"] = [Int(each) for each in self.pierced]


@native
@final
class Trident(AbstractArrow):
    is_spent: bool  # it has hit an entity or lain in the ground, and hits no other

    def set_up(self) -> None:
        AbstractArrow.set_up(self)
        self.water_drag, self.is_spent = single(0.99), False

    def _level(self, enchantment: str) -> int:
        return enchantment_level(self.context.level.items, self.stack, enchantment)

    def tick(self) -> None:
        self.is_spent |= self.stuck and self.life >= TRIDENT_SPENT_TICKS
        if self.is_spent and self._level("loyalty") and self.owner() is not None:
            self.refuse("return to its owner")
        AbstractArrow.tick(self)

    def grow_older(self) -> None:
        """A loyal one that can be picked up never despawns."""
        stays: bool = self._level("loyalty") > 0 and whole(self.rest, "pickup") == PICKUP_ALLOWED
        self.life += self.life < TRIDENT_SPENT_TICKS or not stays

    def can_hit(self, other: Body) -> bool:
        return not self.is_spent

    def hit_entity(self, victim: Body) -> None:
        amount: float = TRIDENT_DAMAGE
        if victim.kind in tag_members("entity_type", "sensitive_to_impaling"):
            amount += 2.5 * self._level("impaling")
        self.is_spent = True
        if victim.hurt_by(amount, Damage.TRIDENT, self):
            self._channel(victim.x, victim.y, victim.z)
        self.rebound(victim, 0.02, 0.2)

    def hit_block(self, cell: int, state: int, face: int) -> None:
        AbstractArrow.hit_block(self, cell, state, face)
        level = self.context.level
        if level.states.type_of(state).name in tagged("lightning_rods"):
            self._channel(level.x(cell) + 0.5, level.y(cell) + 1.0, level.z(cell) + 0.5)

    def _channel(self, x: float, y: float, z: float) -> None:
        """With Channeling, it calls lightning down under a thundery sky."""
        level = self.context.level
        if self._level("channeling") and is_under_thunder(level, self.context.cell_at(x, y, z)):
            level.entities.spawn(level, "lightning_bolt", x, y, z)

    def load(self, nbt: Nbt, own: Nbt) -> None:
        AbstractArrow.load(self, nbt, own)
        self.is_spent = whole(nbt, "DealtDamage") != 0

    def save(self, nbt: Nbt, own: Nbt) -> None:
        AbstractArrow.save(self, nbt, own)
        nbt["DealtDamage"] = Byte(self.is_spent)
