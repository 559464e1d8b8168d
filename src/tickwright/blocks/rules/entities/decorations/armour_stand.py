"""Armour stands: they move as mobs do, and break in their own way."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.properties import Vibration
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import has_tag, spares_decorations
from tickwright.blocks.rules.entities.nbt_fields import compound, whole
from tickwright.blocks.rules.mobs.mob import Mob
from tickwright.blocks.rules.terrain.sculk_catalyst import feed_catalyst
from tickwright.engine.native import native, single

LAST_HEALTH: Final = 0.5


@native
@final
class ArmourStand(Mob):
    def set_up(self) -> None:
        Mob.set_up(self)
        self.groups |= EntityGroup.ARMOUR_STAND

    def push_nearby(self) -> None:
        """It pushes only a rideable minecart that it is all but inside."""
        index = self.context.index
        start = index.around(self, 0.0, 0.0, EntityGroup.RIDEABLE)
        for at in range(start, index.hits.size):
            cart = cast(Body, index.hit(at))
            dx, dy, dz = cart.x - self.x, cart.y - self.y, cart.z - self.z
            if dx * dx + dy * dy + dz * dz <= 0.2:
                cart.push_apart(self)
        index.release(start)

    def ignores_explosion(self, flags: int) -> bool:
        return spares_decorations(self.context.level, flags)

    def take_damage(self, amount: float, cause: int, source: Body | None) -> bool:
        """A shot breaks it and it drops. A blast or fire leaves only what it wore."""
        if has_tag(cause, "always_kills_armor_stands"):
            self.leave_item(self.kind)
            self._break()
            return True
        if has_tag(cause, "is_explosion"):
            self._break()
        elif has_tag(cause, "ignites_armor_stands"):
            if self.burning > 0:
                self._wear(single(0.15))
            else:
                self.ignite(100)
        elif has_tag(cause, "burns_armor_stands"):
            self._wear(4.0)
        return False

    def _wear(self, amount: float) -> None:
        self.health = single(self.health - amount)
        if self.health <= LAST_HEALTH:
            self._break()
        else:
            self.vibrate(Vibration.HURT)

    def _break(self) -> None:
        feed_catalyst(self.context.level, self.x, self.y, self.z, 0)
        self.kill()
        for nbt in compound(self.rest, "equipment").values():
            self.leave_stack(self.context.level.items.from_nbt(nbt), self.x, self.y + 1, self.z)

    def load(self, nbt: Nbt, own: Nbt) -> None:
        Mob.load(self, nbt, own)
        if whole(nbt, "Marker"):
            self.width = self.height = 0.0
            self.groups = EntityGroup.ANY | EntityGroup.LIVING | EntityGroup.ARMOUR_STAND
            self.ignores_pistons = self.invulnerable = True
        if whole(nbt, "Invisible"):
            self.invulnerable, self.knockback_resistance = True, 1.0
        self.no_physics = self.no_ai = self.ignores_pistons or self.gravity == 0
