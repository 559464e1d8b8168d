"""Experience orbs: they fall, float, roll, merge, and drift to a player who takes them."""

from __future__ import annotations

from math import sqrt
from typing import Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.properties import Fluid
from tickwright.blocks.nbt import Int, Short
from tickwright.blocks.physics.collision.context import EntityContext
from tickwright.blocks.physics.collision.living_index import Family
from tickwright.blocks.physics.collision.obstacles import is_free
from tickwright.blocks.physics.maths import FLOAT_EPSILON
from tickwright.blocks.rules.entities.body import ITEM_FRICTION_DEPTH, Body
from tickwright.blocks.rules.entities.movement.block_effects import move_and_touch_blocks
from tickwright.blocks.rules.entities.movement.fluids_and_fire import base_tick
from tickwright.blocks.rules.entities.movement.move import (
    friction_under,
    move_towards_closest_space,
)
from tickwright.blocks.rules.entities.nbt_fields import LARGEST, short_whole, whole
from tickwright.blocks.rules.entities.player import PlayerEntity
from tickwright.engine.native import native, single, truncate

ORB_LIFETIME: Final = 6000
VALUES: Final = (2477, 1237, 617, 307, 149, 73, 37, 17, 7, 3, 1)
FOLLOW_DISTANCE: Final = 8.0  # how far off a player draws it
GROUPS: Final = 40  # an orb merges only with those of its own group, which goes by its number


@native
def largest_orb(amount: int) -> int:
    for value in VALUES:
        if value <= amount:
            return value
    return 0


@native
@final
class ExperienceOrb(Body):
    age: int
    health: int
    value: int
    count: int  # how many orbs of that value it stands for

    def set_up(self) -> None:
        self.gravity, self.friction_depth = 0.03, ITEM_FRICTION_DEPTH
        self.age, self.health, self.value, self.count = 0, 5, 0, 1

    def may_sleep(self) -> bool:
        return False

    def tick(self) -> None:
        self.tick_count += 1
        base_tick(self)
        level, is_inside = self.context.level, not is_free(self, 0.0, 0.0, 0.0)
        if self.water > self.eyes:
            self.scale(single(0.99), 1.0)
            self.vy = min(self.vy + single(5.0e-4), single(0.06))
        elif not is_inside:
            self.vy -= self.gravity
        if level.states.fluid[self.block(0)] >= Fluid.LAVA:
            self.vx, self.vy, self.vz = self._jitter(), single(0.2), self._jitter()
        if self.tick_count % 20 == 1:
            self._merge_with_neighbours()
        if self.context.living.present & Family.PLAYER:
            self._follow_player()
        if is_inside and not is_free(self, self.vx, self.vy, self.vz):
            move_towards_closest_space(self)
        fall = self.vy
        move_and_touch_blocks(self)
        kept = single(friction_under(self) * self.air_drag)
        self.scale(kept, kept)
        if self.on_ground and fall < -self.gravity:
            self.vy = -fall * 0.4
        self.age += 1
        if self.age >= ORB_LIFETIME:
            self.discard()

    def _follow_player(self) -> None:
        nearest: PlayerEntity | None = None
        least: float = FOLLOW_DISTANCE * FOLLOW_DISTANCE
        for each in self.context.living.members(Family.PLAYER):
            player = cast(PlayerEntity, each)
            dx, dy, dz = player.x - self.x, player.y + player.eyes / 2 - self.y, player.z - self.z
            distance = dx * dx + dy * dy + dz * dz
            if distance < least or (
                distance == least and nearest and player.number < nearest.number
            ):
                nearest, least = player, distance
        if nearest is None:
            return
        dx, dy, dz = nearest.x - self.x, nearest.y + nearest.eyes / 2 - self.y, nearest.z - self.z
        nearness = 1.0 - sqrt(least) / FOLLOW_DISTANCE
        pull = nearness * nearness * 0.1 / max(sqrt(least), FLOAT_EPSILON)
        self.vx, self.vy, self.vz = self.vx + dx * pull, self.vy + dy * pull, self.vz + dz * pull
        x0, y0, z0 = nearest.x0 - 1, nearest.y0 - 0.5, nearest.z0 - 1
        if self.overlaps(x0, y0, z0, nearest.x1 + 1, nearest.y1 + 0.5, nearest.z1 + 1):
            self.count -= nearest.absorb(self.value)
            if not self.count:
                self.discard()

    def _jitter(self) -> float:
        first = self.context.level.random.uniform()
        return (first - self.context.level.random.uniform()) * 0.2

    def can_merge(self, group: int, value: int) -> bool:
        return not self.removed and (self.number - group) % GROUPS == 0 and self.value == value

    def _merge_with_neighbours(self) -> None:
        index = self.context.index
        start = index.around(self, 0.5, 0.5, EntityGroup.ANY)
        for at in range(start, index.hits.size):
            if isinstance(index.hit(at), ExperienceOrb) and index.hit(at) is not self:
                other = cast(ExperienceOrb, index.hit(at))
                if other.can_merge(self.number, self.value):
                    self.count, self.age = self.count + other.count, min(self.age, other.age)
                    other.discard()
        index.release(start)

    def take_damage(self, amount: float, cause: int, source: Body | None) -> bool:
        self.health = truncate(self.health - amount)
        if self.health <= 0:
            self.discard()
        return True

    def load(self, nbt: Nbt, own: Nbt) -> None:
        Body.load(self, nbt, own)
        self.age = max(0, min(whole(nbt, "Age"), ORB_LIFETIME))
        self.health, self.value = short_whole(nbt, "Health", 5), short_whole(nbt, "Value")
        self.count = max(1, whole(nbt, "Count", 1))

    def save(self, nbt: Nbt, own: Nbt) -> None:
        Body.save(self, nbt, own)
        nbt["Age"], nbt["Health"] = Short(self.age), Short(self.health)
        nbt["Value"], nbt["Count"] = Short(self.value), Int(min(self.count, LARGEST))


@native
def spawn_orbs(context: EntityContext, amount: int, x: float, y: float, z: float) -> None:
    """Splits points into orbs. One that finds its like in a group drawn at random joins that."""
    level = context.level
    while value := largest_orb(amount):
        amount -= value
        if not _joins_another(context, value, x, y, z):
            orb = cast(ExperienceOrb, level.entities.spawn(level, "experience_orb", x, y, z))
            orb.value, orb.vx = value, level.random.uniform() * 0.4 - 0.2
            orb.vy = level.random.uniform() * 0.4
            orb.vz = level.random.uniform() * 0.4 - 0.2


@native
def _joins_another(context: EntityContext, value: int, x: float, y: float, z: float) -> bool:
    index, group = context.index, context.level.random.below(GROUPS)
    start = index.search(x - 0.5, y - 0.5, z - 0.5, x + 0.5, y + 0.5, z + 0.5, EntityGroup.ANY)
    joined: bool = False
    for at in range(start, index.hits.size):
        if not joined and isinstance(index.hit(at), ExperienceOrb):
            orb = cast(ExperienceOrb, index.hit(at))
            if orb.can_merge(group, value):
                orb.count, orb.age, joined = orb.count + 1, 0, True
    index.release(start)
    return joined
