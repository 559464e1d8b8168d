"""Dropped items: they fall, float, slide, merge with their like, and go after five minutes."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.item_stack import ItemStack
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.items import count_of, kind_of, less, stack_of
from tickwright.blocks.kernel.properties import Vibration
from tickwright.blocks.kernel.recorder import Happening
from tickwright.blocks.nbt import Short
from tickwright.blocks.physics.collision.obstacles import is_stuck
from tickwright.blocks.physics.maths import FLOAT_EPSILON
from tickwright.blocks.registry import tag_members
from tickwright.blocks.rules.entities.body import ITEM_FRICTION_DEPTH, Body
from tickwright.blocks.rules.entities.damage import Damage, has_tag, spares_decorations
from tickwright.blocks.rules.entities.movement.block_effects import (
    move_and_touch_blocks,
    touch_blocks,
)
from tickwright.blocks.rules.entities.movement.fluids_and_fire import base_tick, update_in_fluids
from tickwright.blocks.rules.entities.movement.move import (
    friction_under,
    move_towards_closest_space,
)
from tickwright.blocks.rules.entities.nbt_fields import short_whole
from tickwright.engine.native import inline, native, single, truncate

LIFETIME: Final = 6000
AGELESS: Final = -32768  # an age at which it stays
NEVER_PICKED_UP: Final = 32767  # a pickup delay that does not run down
PICKUP_DELAY: Final = 10
MERGE_INTERVAL: Final = 40
MERGE_REACH: Final = 0.5  # sideways, from box to box
LARGEST_MERGE: Final = 64  # even for an item whose component lets it stack higher


@native
@final
class ItemEntity(Body):
    age: int
    pickup_delay: int
    health: int

    def set_up(self) -> None:
        self.groups |= EntityGroup.ITEM
        self.gravity, self.friction_depth, self.affected_by = (
            0.04,
            ITEM_FRICTION_DEPTH,
            EntityGroup.SOLID,
        )
        self.age, self.pickup_delay, self.health = 0, PICKUP_DELAY, 5

    def may_sleep(self) -> bool:
        """Its age is a timer that always runs. It can only rest: see `speed/entities`."""
        return False

    def tick(self) -> None:
        if not self.stack:
            self.discard()
            return
        x, y, z = self.cell_x, self.cell_y, self.cell_z
        self.tick_count += 1
        base_tick(self)
        if 0 < self.pickup_delay < NEVER_PICKED_UP:
            self.pickup_delay -= 1
        self._fall_or_float()
        self._move()
        # It looks for others every second tick while it crosses cells, and else every two seconds.
        same_cell: bool = x == self.cell_x and y == self.cell_y and z == self.cell_z
        if (self.tick_count % MERGE_INTERVAL if same_cell else self.tick_count & 1) == 0:
            self._merge_with_neighbours()
        self.age += self.age != AGELESS
        update_in_fluids(self)
        if self.age >= LIFETIME:
            self.despawn()

    @inline
    def _fall_or_float(self) -> None:
        if self.water > single(0.1) or self.lava > single(0.1):
            self.scale(single(0.99) if self.water > single(0.1) else single(0.95), 1.0)
            self.vy += single(5.0e-4) if self.vy < single(0.06) else 0.0
        else:
            self.vy -= self.gravity

    @inline
    def _move(self) -> None:
        """One that lies on the ground moves only on every fourth tick."""
        self.no_physics = is_stuck(self)
        if self.no_physics:
            move_towards_closest_space(self)
        lies = self.on_ground and not self.level_speed_squared() > FLOAT_EPSILON
        if lies and (self.tick_count + self.number) & 3:
            touch_blocks(self)
            return
        move_and_touch_blocks(self)
        self.scale(single(friction_under(self) * self.air_drag), self.air_drag)
        if self.on_ground and self.vy < 0:
            self.vy *= -0.5

    # Merging.

    def is_mergeable(self) -> bool:
        """A full stack never merges, nor does one that cannot be picked up or cannot age."""
        if self.removed or self.pickup_delay == NEVER_PICKED_UP:
            return False
        limit = self.context.level.items.limit(kind_of(self.stack))
        return AGELESS < self.age < LIFETIME and count_of(self.stack) < limit

    def can_merge_with(self, other: ItemEntity) -> bool:
        """They must have the same item, components and owner, and fit whole in one stack."""
        if other is self or kind_of(other.stack) != kind_of(self.stack) or not other.is_mergeable():
            return False
        limit = self.context.level.items.limit(kind_of(self.stack))
        fits: bool = count_of(other.stack) + count_of(self.stack) <= limit
        return fits and self.rest.get("Owner") == other.rest.get("Owner")

    def _merge_with_neighbours(self) -> None:
        """The larger stack takes the smaller. If the counts are equal, the other takes this one."""
        if not self.is_mergeable():
            return
        index = self.context.index
        # A search appends to `index.hits` from `start` on, and `release` removes those again.
        start = index.around(self, MERGE_REACH, 0.0, EntityGroup.ITEM)
        for at in range(start, index.hits.size):
            other = cast(ItemEntity, index.hit(at))
            if self.can_merge_with(other):
                if count_of(other.stack) < count_of(self.stack):
                    self._take(other)
                else:
                    other._take(self)
                    break
        index.release(start)

    def _take(self, other: ItemEntity) -> None:
        """It keeps the younger age and the longer pickup delay."""
        self.wake()
        other.wake()
        taken = max(0, min(count_of(other.stack), LARGEST_MERGE - count_of(self.stack)))
        moved = stack_of(kind_of(self.stack), taken)
        self.context.level.report_entity(Happening.MERGE, other, moved, self.number)
        self.stack += taken  # a stack is one number, with its count in the low bits
        other.stack = less(other.stack, taken)
        self.age = min(self.age, other.age)
        self.pickup_delay = max(self.pickup_delay, other.pickup_delay)
        self.wake_nearby(0.0, 0.0, 0.0)
        if not other.stack:
            other.discard()

    # Ageing and damage.

    def grow_older(self, ticks: int) -> None:
        self.age += ticks * (self.age != AGELESS)
        if 0 < self.pickup_delay < NEVER_PICKED_UP:
            self.pickup_delay = max(0, self.pickup_delay - ticks)

    def despawn(self) -> None:
        level = self.context.level
        if level.entities.lost is not None and not self.removed:
            level.entities.lost[level.items.name(kind_of(self.stack))] += count_of(self.stack)
            shown = ItemStack.from_nbt(level.items.to_nbt(self.stack))
            if shown and self.health > 0:  # a box that is destroyed has spilt what it held
                level.entities.lost.update(shown.contents)
        self.discard()

    def is_immune_to(self, cause: int) -> bool:
        """Netherite resists fire, and a nether star explosions."""
        resists = self.context.level.items.component(
            kind_of(self.stack), "minecraft:damage_resistant"
        )
        if not isinstance(resists, dict):
            return self.invulnerable
        return self.invulnerable or has_tag(cause, str(resists.get("types")).rpartition(":")[2])

    def ignite(self, ticks: int) -> None:
        if self.burning < ticks and not self.is_immune_to(Damage.IN_FIRE):
            Body.ignite(self, ticks)

    def dampens_vibrations(self) -> bool:
        name = self.context.level.items.name(kind_of(self.stack))
        return name in tag_members("item", "dampens_vibrations")

    def ignores_explosion(self, flags: int) -> bool:
        return spares_decorations(self.context.level, flags)

    def take_damage(self, amount: float, cause: int, source: Body | None) -> bool:
        self.vibrate(Vibration.HURT)
        self.health = truncate(self.health - amount)
        if self.health <= 0:
            self._spill(self.context.level.items.components(kind_of(self.stack)))
            self.despawn()
        return True

    def _spill(self, components: Nbt) -> None:
        """A shulker box or a bundle leaves what it held."""
        if not components:
            return
        slots = components.get("minecraft:container", ())
        held = [slot.get("item") for slot in slots if isinstance(slot, dict)]
        for nbt in held + list(components.get("minecraft:bundle_contents", ())):
            self.leave_stack(self.context.level.items.from_nbt(nbt), self.x, self.y, self.z)

    def load(self, nbt: Nbt, own: Nbt) -> None:
        Body.load(self, nbt, own)
        self.stack = self.context.level.items.from_nbt(nbt.get("Item"))
        self.age, self.health = short_whole(nbt, "Age"), short_whole(nbt, "Health", 5)
        self.pickup_delay = short_whole(nbt, "PickupDelay")

    def save(self, nbt: Nbt, own: Nbt) -> None:
        Body.save(self, nbt, own)
        nbt["Item"] = self.context.level.items.to_nbt(self.stack)
        nbt["Age"], nbt["Health"] = Short(self.age), Short(self.health)
        nbt["PickupDelay"] = Short(self.pickup_delay)
