"""Item frames, paintings and leash knots: each hangs on blocks, and drops if they go."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.directions import (
    EAST,
    NORTH,
    SOUTH,
    STEP_X,
    STEP_Y,
    STEP_Z,
    WEST,
    is_horizontal,
)
from tickwright.blocks.kernel.entities import EntityGroup, ExplosionFlag
from tickwright.blocks.kernel.properties import Role, Vibration
from tickwright.blocks.kernel.states import AIR
from tickwright.blocks.nbt import Byte, Int
from tickwright.blocks.physics.collision.block_physics import BlockEffect
from tickwright.blocks.physics.maths import EPSILON, ceil_of, floor_of
from tickwright.blocks.registry.traits import Trait
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import has_tag, spares_decorations
from tickwright.blocks.rules.entities.lead import untie
from tickwright.blocks.rules.entities.nbt_fields import real, spelling, whole
from tickwright.engine.native import native, truncate

CHECK_INTERVAL: Final = 101
DEPTH: Final = 15 / 32  # from the middle of its cell to its own
HALF_THICKNESS: Final = 1 / 32
PAINTING_FACINGS: Final = (SOUTH, WEST, NORTH, EAST)
PAINTINGS = {  # by width and height; any other is one block
    (2, 1): "courbet creebet pool sea sunset",
    (1, 2): "graham prairie_ride wanderer",
    (2, 2): "baroque bust earth fire humble match skull_and_roses stage void water wind wither",
    (4, 2): "changing fighters finding lowmist passage",
    (3, 3): "bouquet cavebird cotan dennis endboss fern owlemons sunflowers tides",
    (4, 3): "donkey_kong skeleton",
    (3, 4): "backyard pond",
    (4, 4): "burning_skull orb pigscene pointer unpacked",
}


@native
class HangingEntity(Body):
    """About every five seconds, it drops if its wall has gone or a block covers it."""

    facing: int
    fixed: bool
    checked_at: int  # a game time at which it checked

    def set_up(self) -> None:
        self.groups = (
            EntityGroup.ANY | EntityGroup.TRIGGER | EntityGroup.TARGET | EntityGroup.HANGING
        )
        self.affected_by, self.knockback_resistance = 0, 1.0
        self.facing, self.fixed, self.checked_at = 0, False, self.context.level.time

    def hang(self, x: float, y: float, z: float, wide: float, tall: float) -> None:
        """Puts its middle at a point, with a flat box of this size."""
        self.x, self.y, self.z = x, y, z
        dx = HALF_THICKNESS if STEP_X[self.facing] else wide / 2
        dy = HALF_THICKNESS if STEP_Y[self.facing] else tall / 2
        dz = HALF_THICKNESS if STEP_Z[self.facing] else wide / 2
        self.x0, self.y0, self.z0 = x - dx, y - dy, z - dz
        self.x1, self.y1, self.z1 = x + dx, y + dy, z + dz
        self.locate()

    def survives(self) -> bool:
        context, way = self.context, self.facing
        for x in range(floor_of(self.x0 + EPSILON), ceil_of(self.x1 - EPSILON)):
            for y in range(floor_of(self.y0 + EPSILON), ceil_of(self.y1 - EPSILON)):
                for z in range(floor_of(self.z0 + EPSILON), ceil_of(self.z1 - EPSILON)):
                    wall = context.blocks.at(x - STEP_X[way], y - STEP_Y[way], z - STEP_Z[way])
                    holds = Trait.SOLID | Role.DIODE if is_horizontal(way) else Trait.SOLID
                    if not context.level.states.is_a(wall, holds):
                        return False
        return context.is_clear(self.x0, self.y0, self.z0, self.x1, self.y1, self.z1)

    def may_sleep(self) -> bool:
        return self.fixed or self.survives()

    def tick(self) -> None:
        is_due: bool = (self.context.level.time - self.checked_at) % CHECK_INTERVAL == 0
        if is_due and not self.fixed and not self.survives():
            self.fall_off()

    def fall_off(self) -> None:
        if not (self.fixed or self.removed):
            self.discard()
            self.drop_items()

    def drop_items(self) -> None:
        self.leave_item(self.kind)

    def ignores_explosion(self, flags: int) -> bool:
        return flags & ExplosionFlag.IN_WATER != 0 or spares_decorations(self.context.level, flags)

    def take_damage(self, amount: float, cause: int, source: Body | None) -> bool:
        if not self.fixed:
            self.kill()
            self.drop_items()
        return not self.fixed

    def load(self, nbt: Nbt, own: Nbt) -> None:
        Body.load(self, nbt, own)
        self.checked_at = self.context.level.time - whole(own, "since_check")

    def save(self, nbt: Nbt, own: Nbt) -> None:
        Body.save(self, nbt, own)
        own["since_check"] = Int((self.context.level.time - self.checked_at) % CHECK_INTERVAL)


@native
@final
class ItemFrame(HangingEntity):
    rotation: int

    def set_up(self) -> None:
        HangingEntity.set_up(self)
        self.groups, self.rotation = self.groups | EntityGroup.FRAME, 0
        # A new frame changes what a comparator reads, and does not update it.
        self.context.level.block_entities.note_silent_change(self.context.level)

    def place(self, x: float, y: float, z: float) -> None:
        way, listed = self.facing, self.is_listed
        if listed:
            self.warn_comparators()
        x, y = floor_of(x) + 0.5 - DEPTH * STEP_X[way], floor_of(y) + 0.5 - DEPTH * STEP_Y[way]
        self.hang(x, y, floor_of(z) + 0.5 - DEPTH * STEP_Z[way], 0.75, 0.75)
        if listed:
            self.warn_comparators()

    def discard(self) -> None:
        Body.discard(self)
        self.warn_comparators()

    def warn_comparators(self) -> None:
        """What is read through its wall changes with no update as it comes and goes."""
        level, way = self.context.level, self.facing
        x, y, z = self.cell_x - STEP_X[way], self.cell_y - STEP_Y[way], self.cell_z - STEP_Z[way]
        level.note_silent_change(level.find(x, y, z))
        level.block_entities.note_silent_change(level)

    def take_damage(self, amount: float, cause: int, source: Body | None) -> bool:
        """Anything but an explosion first knocks its item out."""
        if self.fixed or not self.stack or has_tag(cause, "is_explosion"):
            return HangingEntity.take_damage(self, amount, cause, source)
        self._drop_contents()
        self.vibrate(Vibration.CHANGE)
        return True

    def drop_items(self) -> None:
        self.leave_item(self.kind)
        self._drop_contents()
        self.vibrate(Vibration.CHANGE)

    def _drop_contents(self) -> None:
        level, stack, self.stack = self.context.level, self.stack, 0
        chance = real(self.rest, "ItemDropChance", 1.0)
        if level.settings.entity_drops and (chance >= 1 or level.random.uniform() < chance):
            x, z = self.x + STEP_X[self.facing] * 0.15, self.z + STEP_Z[self.facing] * 0.15
            self.leave_stack(stack, x, self.y, z)
        level.update_comparators(self.context.cell_at(self.x, self.y, self.z), AIR)

    def load(self, nbt: Nbt, own: Nbt) -> None:
        HangingEntity.load(self, nbt, own)
        self.facing, self.rotation = whole(nbt, "Facing") % 6, whole(nbt, "ItemRotation") % 8
        self.stack = self.context.level.items.from_nbt(nbt.get("Item"))
        self.fixed = whole(nbt, "Fixed") != 0

    def save(self, nbt: Nbt, own: Nbt) -> None:
        HangingEntity.save(self, nbt, own)
        nbt["Facing"], nbt["ItemRotation"] = Byte(self.facing), Byte(self.rotation)
        nbt.pop("Item", None)
        if self.stack:
            nbt["Item"] = self.context.level.items.to_nbt(self.stack)


@native
@final
class Painting(HangingEntity):
    def set_up(self) -> None:
        HangingEntity.set_up(self)
        self.facing, self.width, self.height = SOUTH, 1.0, 1.0

    def place(self, x: float, y: float, z: float) -> None:
        """An even side has its extra block above its own cell, or anticlockwise from it."""
        dx, dz = STEP_X[self.facing], STEP_Z[self.facing]
        side = 0.0 if truncate(self.width) & 1 else 0.5
        up = 0.0 if truncate(self.height) & 1 else 0.5
        x = floor_of(x - side * dz / 2) + 0.5 - DEPTH * dx + side * dz
        z = floor_of(z + side * dx / 2) + 0.5 - DEPTH * dz - side * dx
        self.hang(x, floor_of(y - up / 2) + 0.5 + up, z, self.width, self.height)

    def load(self, nbt: Nbt, own: Nbt) -> None:
        HangingEntity.load(self, nbt, own)
        self.facing = PAINTING_FACINGS[whole(nbt, spelling(nbt, "facing", "Facing")) & 3]
        name = str(nbt.get(spelling(nbt, "variant", "Motive"))).removeprefix("minecraft:")
        for size, names in PAINTINGS.items():
            if name in names.split():
                self.width, self.height = size


@native
@final
class LeashKnot(HangingEntity):
    def survives(self) -> bool:
        return (
            self.context.blocks.effect_at(self.cell_x, self.cell_y, self.cell_z)
            == BlockEffect.FENCE
        )

    def drop_items(self) -> None:
        untie(self)

    def kill(self) -> None:
        Body.kill(self)
        untie(self)
