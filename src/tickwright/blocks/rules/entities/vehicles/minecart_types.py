"""Minecarts that carry a chest, a hopper, a furnace or TNT."""

from __future__ import annotations

from math import sqrt
from typing import Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import EntityGroup, ExplosionFlag
from tickwright.blocks.kernel.properties import Vibration
from tickwright.blocks.nbt import Byte, Double, Int, Short
from tickwright.blocks.physics.inventory.container_block import container_at
from tickwright.blocks.physics.inventory.inventory import MOVED, Inventory
from tickwright.blocks.physics.inventory.transfer import absorb, take_from_entities
from tickwright.blocks.physics.maths import EPSILON, floor_of
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import has_tag
from tickwright.blocks.rules.entities.nbt_fields import real, spelling, whole
from tickwright.blocks.rules.entities.vehicles.minecart import Minecart
from tickwright.blocks.rules.entities.vehicles.vehicle import CHEST_SLOTS
from tickwright.engine.native import inline, native, single

PICKUP_REACH: Final = 0.25
FUSE: Final = 80
UNLIT: Final = -1
CRASH_SPEED_SQUARED: Final = (
    0.009999999776482582  # the square of the speed at which hitting a wall sets TNT off
)


@native
class ChestCart(Minecart):
    def set_up(self) -> None:
        Minecart.set_up(self)
        self.add_inventory(CHEST_SLOTS)

    def drag(self) -> float:
        """The fuller it is, the sooner it stops."""
        cargo = cast(Inventory, self.inventory)
        if cargo.has_loot_table:
            return single(0.98)
        return single(
            single(0.98) + single((15 - cargo.signal(self.context.level)) * single(0.001))
        )

    def slow_down(self) -> None:
        self.scale(single(self.drag() * single(0.95)) if self.water > 0 else self.drag(), 0.0)


@native
@final
class HopperCart(ChestCart):
    """It takes an item every tick, until a powered activator rail turns it off."""

    enabled: bool

    def set_up(self) -> None:
        Minecart.set_up(self)
        self.add_inventory(5)
        self.affected_by |= EntityGroup.ITEM
        self.enabled = True

    def activate(self, powered: bool) -> None:
        if self.enabled == powered:
            self.enabled = not powered
            self.wake()

    def may_sleep(self) -> bool:
        return not self.enabled and Minecart.may_sleep(self)

    @inline
    def container_above(self) -> Inventory | None:
        self.block(floor_of(self.y + 0.5 + 1) - self.cell_y)
        return container_at(self.context.level, self.context.blocks.cell)

    def tick_cargo(self) -> None:
        if self.enabled and not self.removed:
            self.collect(self.container_above())

    def collect(self, source: Inventory | None) -> int:
        """It pulls as a hopper does, or else takes an item from beside it. Returns the outcome."""
        level, cargo = self.context.level, cast(Inventory, self.inventory)
        if source is None:
            outcome = take_from_entities(level, cargo, self.x, self.y + 0.5, self.z, False)
        else:
            outcome = source.give(level, cargo)
        if not outcome & MOVED:
            index = self.context.index
            start = index.around(self, PICKUP_REACH, 0.0, EntityGroup.ITEM)
            for at in range(start, index.hits.size):
                outcome |= absorb(level, cargo, index.hit(at))
                if outcome & MOVED:
                    break
            index.release(start)
        if outcome & MOVED:
            level.entities.changed(level, self)
        return outcome

    def load(self, nbt: Nbt, own: Nbt) -> None:
        Minecart.load(self, nbt, own)
        self.enabled = whole(nbt, "Enabled", 1) != 0

    def save(self, nbt: Nbt, own: Nbt) -> None:
        Minecart.save(self, nbt, own)
        nbt["Enabled"] = Byte(self.enabled)


@native
@final
class FurnaceCart(Minecart):
    """While it has fuel, it drives itself."""

    fuel: int
    push_x: float
    push_z: float

    def set_up(self) -> None:
        Minecart.set_up(self)
        self.has_engine, self.fuel, self.push_x, self.push_z = True, 0, 0.0, 0.0

    def may_sleep(self) -> bool:
        return self.fuel == 0 and Minecart.may_sleep(self)

    def top_speed(self) -> float:
        return Minecart.top_speed(self) * (0.75 if self.water > 0 else 0.5)

    def tick_cargo(self) -> None:
        self.fuel = max(0, self.fuel - 1)
        if not self.fuel:
            self.push_x = self.push_z = 0.0

    def slow_down(self) -> None:
        push, speed = (
            self.push_x * self.push_x + self.push_z * self.push_z,
            self.level_speed_squared(),
        )
        if push <= EPSILON:
            self.scale(0.98, 0.0)
        else:
            if push > 1.0e-4 and speed > 0.001:
                along = self.push_x * self.vx + self.push_z * self.vz
                size = 0.0 if along == 0 else sqrt(push) if along > 0 else -sqrt(push)
                self.push_x, self.push_z = (
                    self.vx / sqrt(speed) * size,
                    self.vz / sqrt(speed) * size,
                )
            self.vx, self.vz = self.vx * 0.8 + self.push_x, self.vz * 0.8 + self.push_z
            if self.water > 0:
                self.scale(0.1, 0.0)
        Minecart.slow_down(self)

    def load(self, nbt: Nbt, own: Nbt) -> None:
        Minecart.load(self, nbt, own)
        self.fuel = min(whole(nbt, "Fuel"), 32767)
        self.push_x, self.push_z = real(nbt, "PushX"), real(nbt, "PushZ")

    def save(self, nbt: Nbt, own: Nbt) -> None:
        Minecart.save(self, nbt, own)
        nbt["Fuel"] = Short(max(0, self.fuel))
        nbt["PushX"], nbt["PushZ"] = Double(self.push_x + 0.0), Double(self.push_z + 0.0)


@native
@final
class TntCart(Minecart):
    """An activator rail, fire or a blast lights it. A crash or a fall sets it off at once."""

    fuse: int

    def set_up(self) -> None:
        Minecart.set_up(self)
        self.fuse = UNLIT

    def may_sleep(self) -> bool:
        return self.fuse < 0 and Minecart.may_sleep(self)

    def activate(self, powered: bool) -> None:
        if powered and self.fuse < 0 and self.context.level.settings.tnt_explodes:
            self.fuse = FUSE

    def tick_cargo(self) -> None:
        if self.fuse == 0 or (
            self.horizontal_collision and self.level_speed_squared() >= CRASH_SPEED_SQUARED
        ):
            self._explode(sqrt(self.level_speed_squared()))
        self.fuse -= self.fuse > 0

    def on_land(self, distance: float, multiplier: float, cause: int) -> None:
        if distance >= 3:
            self._explode(distance / 10)

    def take_damage(self, amount: float, cause: int, source: Body | None) -> bool:
        """Any fire or blast lights it, however weak. A burning arrow sets it off at once."""
        lights = has_tag(cause, "is_fire") or has_tag(cause, "is_explosion")
        if source is not None and source.is_a(EntityGroup.PROJECTILE):
            lights = source.burning > 0
            if lights and source.is_a(EntityGroup.ARROW):
                self._explode(sqrt(source.speed_squared()))
        if self.removed:
            return True
        if not lights:
            return Minecart.take_damage(self, amount, cause, source)
        self.damage += amount * 10.0
        self.vibrate(Vibration.HURT)
        self._light_short_fuse()
        return True

    def break_apart(self) -> None:
        if self.level_speed_squared() < CRASH_SPEED_SQUARED:
            Minecart.break_apart(self)
        else:
            self._light_short_fuse()

    def _light_short_fuse(self) -> None:
        random = self.context.level.random
        if self.fuse < 0:
            self.fuse = random.below(20) + random.below(20)

    def _explode(self, speed: float) -> None:
        if self.removed:
            return
        level = self.context.level
        bonus = real(self.rest, "explosion_speed_factor", 1) * level.random.uniform() * 1.5
        power = real(self.rest, "explosion_power", 4) + bonus * min(5.0, speed)
        flags = ExplosionFlag.SPARES_RAILS if self.fuse >= 0 else 0
        if level.settings.tnt_explodes or self.fuse >= 0:
            self.discard()
        if level.settings.tnt_explodes:
            flags |= ExplosionFlag.IN_WATER if self.water > 0 else 0
            level.entities.explode(level, self.x, self.y, self.z, power, flags)

    def load(self, nbt: Nbt, own: Nbt) -> None:
        Minecart.load(self, nbt, own)
        self.fuse = whole(nbt, spelling(nbt, "fuse", "TNTFuse"), UNLIT)

    def save(self, nbt: Nbt, own: Nbt) -> None:
        Minecart.save(self, nbt, own)
        nbt.pop("TNTFuse", None)
        nbt["fuse"] = Int(self.fuse)
