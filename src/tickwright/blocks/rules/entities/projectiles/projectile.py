"""`Projectile`: it flies in a straight line each tick, to the first thing that it hits."""

from __future__ import annotations

from typing import Any, Final, cast

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.items import kind_of
from tickwright.blocks.kernel.properties import Vibration
from tickwright.blocks.nbt import Byte, Int
from tickwright.blocks.physics.collision.collider import ANYWHERE, X, Y, Z
from tickwright.blocks.physics.collision.raycast import MISS
from tickwright.blocks.physics.maths import clamp
from tickwright.blocks.registry import tag_members
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.movement.block_effects import touch_blocks_from
from tickwright.blocks.rules.entities.movement.fluids_and_fire import base_tick
from tickwright.blocks.rules.entities.nbt_fields import whole
from tickwright.blocks.rules.entities.player import PLAYER, find_by_uuid
from tickwright.engine.native import native, single

MARGIN_TICKS: Final = 8  # over which the margin by which it can miss an entity grows
NOTHING_HIT: Final = -1


@native
class Projectile(Body):
    has_been_shot: bool
    has_left_owner: bool
    shooter: int  # the number of the mob that shot it
    # What `trace` last found.
    hit_cell: int
    hit_face: int
    victim: Body | None
    crossed: list[Body]  # every entity on the way, the victim included
    end_x: float
    end_y: float
    end_z: float

    def set_up(self) -> None:
        self.groups |= EntityGroup.PROJECTILE
        self.invulnerable, self.affected_by = True, 0
        self.has_been_shot = self.has_left_owner = False
        self.shooter = 0
        self.hit_cell, self.hit_face, self.victim = NOTHING_HIT, 0, None
        self.crossed = []
        self.end_x = self.end_y = self.end_z = 0.0

    def may_sleep(self) -> bool:
        return (
            self.tick_count >= MARGIN_TICKS and self.speed_squared() == 0 and Body.may_sleep(self)
        )

    # What each kind defines.

    def hit_entity(self, victim: Body) -> None:
        pass

    def hit_block(self, cell: int, state: int, face: int) -> None:
        level = self.context.level
        level.behaviour(state).on_projectile_hit(level, cell, state, self, face)

    def after_hit(self) -> None:
        self.discard()

    def can_hit(self, other: Body) -> bool:
        return True

    def bubble(self, down: bool, at_surface: bool) -> None:
        """Unlike other entities, it has no top speed in a bubble column."""
        self.vy += -0.03 if down else 0.1 if at_surface else 0.06

    # Flying.

    def fly(self, dx: float, dy: float, dz: float) -> None:
        self.trace(dx, dy, dz)
        self.go_to_end()

    def go_to_end(self) -> None:
        x, y, z = self.x, self.y, self.z
        self.place(self.end_x, self.end_y, self.end_z)
        touch_blocks_from(self, x, y, z)

    def trace(self, dx: float, dy: float, dz: float) -> None:
        """Finds what it would hit in this tick's flight, and where it would end."""
        self.tick_count += self.tick_count < MARGIN_TICKS or dx * dx + dy * dy + dz * dz > 0
        self.trace_line(dx, dy, dz)

    def trace_line(self, dx: float, dy: float, dz: float) -> None:
        context, ray = self.context, self.context.ray
        self.end_x, self.end_y, self.end_z = self.x + dx, self.y + dy, self.z + dz
        self.hit_cell, self.victim = NOTHING_HIT, None
        if self.crossed:
            self.crossed = []
        context.collider.set_context(self.y, 0.0, False)
        self._aim()
        if ray.hits_block():
            self.hit_cell = context.level.claim(ray.cell[0], ray.cell[1], ray.cell[2])
            self.hit_face = ray.face
            self.end_x, self.end_y, self.end_z = ray.point(X), ray.point(Y), ray.point(Z)
        if dx * dx + dy * dy + dz * dz > 0:
            self._trace_entities(max(abs(dx), abs(dz)) + 1, abs(dy) + 1)

    def _aim(self) -> None:
        self.context.ray.aim(self.x, self.y, self.z, self.end_x, self.end_y, self.end_z)

    def margin(self) -> float:
        return clamp(single((self.tick_count - 2) / 20.0), 0.0, single(0.3))

    def _trace_entities(self, wider: float, taller: float) -> None:
        """Of those that it crosses, an arrow takes the one with the nearest feet."""
        index, ray, rim = self.context.index, self.context.ray, self.margin()
        start = index.around(self, wider, taller, EntityGroup.TARGET)
        owner = None if self.has_left_owner else self.owner()
        nearest, share = ANYWHERE, MISS
        by_feet: bool = self.is_a(EntityGroup.ARROW) and self.kind != "minecraft:trident"
        self.has_left_owner = True
        for at in range(start, index.hits.size):
            other = cast(Body, index.hit(at))
            if owner is not None and other.travels_with(owner):
                self.has_left_owner = False
                continue
            self._aim()
            x0, y0, z0 = other.x0 - rim, other.y0 - rim, other.z0 - rim
            is_crossed = ray.hits_box(x0, y0, z0, other.x1 + rim, other.y1 + rim, other.z1 + rim)
            if is_crossed and other is not self and self.can_hit(other):
                self.crossed.append(other)
                distance = self.distance_squared(other) if by_feet else ray.share
                if distance < nearest:
                    self.victim, nearest, share = other, distance, ray.share
        index.release(start)
        if self.victim is not None:
            ray.share = share
            self.end_x, self.end_y, self.end_z = ray.point(X), ray.point(Y), ray.point(Z)

    def distance_squared(self, other: Body) -> float:
        dx, dy, dz = other.x - self.x, other.y - self.y, other.z - self.z
        return dx * dx + dy * dy + dz * dz

    def tick_in_air(self) -> None:
        """Sensors hear it set off from where its first move ends."""
        if not self.has_been_shot:
            self.has_been_shot = True
            self.vibrate(Vibration.SHOOT)
        base_tick(self)

    def resolve_hit(self) -> None:
        level, victim, cell = self.context.level, self.victim, self.hit_cell
        if self.removed:
            return
        if victim is not None:
            self.strike(victim)
        elif cell != NOTHING_HIT:
            self.hit_block(cell, level.state_to_edit(cell), self.hit_face)
            level.vibrate_block(cell, Vibration.LANDING, level.state(cell))
            self.after_hit()

    def strike(self, victim: Body) -> bool:
        """Returns false if it glances off, as all but wind does off a breeze."""
        if victim.kind == "minecraft:breeze" and not self.kind.endswith("wind_charge"):
            self.scale(-0.5, -0.5)
            return False
        self.hit_entity(victim)
        self.vibrate(Vibration.LANDING)
        self.after_hit()
        return True

    # Who shot it.

    def owner(self) -> Body | None:
        """`Owner` is an entity's `UUID`, or a scripted player's name. A dispenser leaves none."""
        if "Owner" not in self.rest:
            return cast(Body, self.context.living.numbered(self.shooter))
        return find_by_uuid(self.context, self.rest["Owner"])

    def responsible(self) -> Body | None:
        return self.owner()

    def may_change_blocks(self) -> bool:
        owner = self.owner()
        return (
            owner is None or owner.kind == PLAYER or self.context.level.settings.mob_griefing != 0
        )

    def may_break_blocks(self) -> bool:
        if not self.context.level.settings.projectiles_can_break_blocks:
            return False
        return (
            self.kind in tag_members("entity_type", "impact_projectiles")
            and self.may_change_blocks()
        )

    def component(self, name: str) -> Any:
        """Of the item that it was, or None."""
        return self.context.level.items.component(kind_of(self.stack), name)

    def item_key(self) -> str:
        return "Item"

    def load(self, nbt: Nbt, own: Nbt) -> None:
        Body.load(self, nbt, own)
        self.has_been_shot = whole(nbt, "HasBeenShot") != 0 or self.tick_count > 0
        self.has_left_owner, self.shooter = whole(nbt, "LeftOwner") != 0, whole(own, "shooter")
        self.stack = self.context.level.items.from_nbt(nbt.get(self.item_key()))

    def save(self, nbt: Nbt, own: Nbt) -> None:
        Body.save(self, nbt, own)
        nbt["HasBeenShot"], nbt["LeftOwner"] = Byte(self.has_been_shot), Byte(self.has_left_owner)
        if self.shooter:
            own["shooter"] = Int(self.shooter)
        if self.stack:
            nbt[self.item_key()] = self.context.level.items.to_nbt(self.stack)
