"""`Body`: what all entities have in common, as the game's `Entity` class does.

The base class stays where it is for ever, as a marker or a display does. All that a rule knows of
sleep is `wake` and `may_sleep`; the rest is in speed/entities/.
"""

from __future__ import annotations

from enum import IntEnum, auto
from math import sqrt
from typing import Final, cast

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.items import stack_of
from tickwright.blocks.kernel.properties import Vibration
from tickwright.blocks.kernel.recorder import Happening
from tickwright.blocks.kernel.states import AIR
from tickwright.blocks.nbt import Byte, Double, Float, Int, Short
from tickwright.blocks.physics.collision.context import EntityContext
from tickwright.blocks.physics.collision.entity_index import NEIGHBOURS
from tickwright.blocks.physics.collision.positioned_entity import PositionedEntity
from tickwright.blocks.physics.maths import floor_of
from tickwright.blocks.rules.entities.damage import has_tag
from tickwright.blocks.rules.entities.nbt_fields import (
    LARGEST,
    damaged,
    real,
    reals,
    spelling,
    whole,
)
from tickwright.engine.native import inline, leaf, native, single

BOARDING_COOLDOWN: Final = 60
ITEM_FRICTION_DEPTH: Final = 0.9999989867210388  # an item feels ice through a slab
FASTEST_LOADED: Final = 10.0  # the game forgets a higher speed when it loads an entity


class StandingOn(IntEnum):
    UNKNOWN = 0
    BLOCK = auto()  # the one at `floor_x`, `floor_y`, `floor_z`
    ENTITY = auto()


@native
class Body(PositionedEntity):
    rest: Nbt  # the data that it does not interpret

    # What its kind is like.
    family: int  # a `Family`, for a player or a mob
    eyes: float  # how far above its feet
    seat_depth: float  # how far its feet hang below a seat
    gravity: float
    air_drag: float
    friction_depth: float  # how far under its feet is the block that sets its friction and speed
    knockback_resistance: float  # the share of a blast's push that it ignores
    affected_by: int  # the groups of entity whose coming near can affect it
    ignores_pistons: bool
    ignores_currents: bool
    fireproof: bool
    invulnerable: bool

    # How it is now.
    needs_waking: bool
    has_ticked: bool
    is_leashed: bool  # to what `leash` in its data names
    in_powder_snow: bool  # since a mob last asked
    tick_count: int  # ticks; only those that never sleep count them
    boarding_cooldown: int  # ticks until it will board anything again
    walked: float  # the distance since its last step was heard
    water: float  # how deep it is in each fluid
    lava: float
    stuck_factor: float  # what a cobweb or the like leaves of its next move, if not zero
    stuck_factor_y: float
    support: int
    floor_x: int
    floor_y: int
    floor_z: int
    horizontal_collision: bool
    no_physics: bool  # it passes through blocks
    piston_time: int  # the game time at which pistons last moved it, and how far
    piston_dx: float
    piston_dy: float
    piston_dz: float
    vehicle: Body | None
    riders: list[Body]

    def __init__(self, context: EntityContext, kind: str, width: float, height: float) -> None:
        self.context, self.kind, self.rest, self.riders = context, kind, {}, []
        self.start_at_origin()
        self.vehicle = self.inventory = None
        self.width, self.height = single(width), single(height)
        self.eyes, self.air_drag = single(self.height * single(0.85)), single(0.98)
        self.groups, self.affected_by = EntityGroup.ANY | EntityGroup.TRIGGER, NEIGHBOURS
        self.friction_depth = single(0.500001)
        self.vx = self.vy = self.vz = self.yaw = self.pitch = 0.0
        self.gravity = self.step_height = self.knockback_resistance = self.seat_depth = 0.0
        self.fall_distance = self.walked = self.water = self.lava = 0.0
        self.stuck_factor = self.stuck_factor_y = 0.0
        self.piston_dx = self.piston_dy = self.piston_dz = 0.0
        self.number = self.stack = self.tick_count = self.burning = 0
        self.support = self.floor_x = self.floor_y = self.floor_z = self.piston_time = 0
        self.boarding_cooldown = self.family = 0
        self.on_ground = self.removed = self.horizontal_collision = self.no_physics = False
        self.ignores_pistons = self.ignores_currents = self.fireproof = False
        self.invulnerable = self.walks_on_snow = self.has_ticked = self.in_portal = False
        self.in_powder_snow = self.is_leashed = self.needs_waking = False
        self.set_up()

    # What each kind defines.

    def set_up(self) -> None:
        """Sets up a new one."""
        self.groups, self.affected_by = EntityGroup.ANY, 0
        self.ignores_pistons = self.invulnerable = True
        self.knockback_resistance = 1.0

    def tick(self) -> None:
        pass

    def may_sleep(self) -> bool:
        """Whether no timer is running, so that a tick that changed nothing would repeat."""
        return self.burning <= 0 and self.boarding_cooldown <= 0

    def take_damage(self, amount: float, cause: int, source: Body | None) -> bool:
        """Returns whether it did anything. `source` is the projectile or block that hit it."""
        return False

    def is_immune_to(self, cause: int) -> bool:
        return self.invulnerable or (self.fireproof and has_tag(cause, "is_fire"))

    def responsible(self) -> Body | None:
        """The player or mob that is to blame for the harm that it does."""
        return self if self.family else None

    def ignores_explosion(self, flags: int) -> bool:
        return False

    def dampens_vibrations(self) -> bool:
        return False

    def add_effect(self, name: str, amplifier: int, duration: int) -> None:
        """Only mobs and players have status effects."""

    def on_land(self, distance: float, multiplier: float, cause: int) -> None:
        """It has hit the ground, which passes on this share of the damage. Its riders feel that."""
        for rider in list(self.riders) if self.riders else ():
            cast(Body, rider).on_land(distance, multiplier, cause)

    def after_move(self) -> None:
        pass

    def current_gravity(self) -> float:
        return self.gravity

    def position_rider(self, rider: Body) -> None:
        rider.place(self.x, self.y + self.height - rider.seat_depth, self.z)

    def bubble(self, down: bool, at_surface: bool) -> None:
        if down:
            self.vy = max(-0.9 if at_surface else -0.3, self.vy - 0.03)
        else:
            self.vy = min(1.8, self.vy + 0.1) if at_surface else min(0.7, self.vy + 0.06)
        if not at_surface:
            self.fall_distance = 0.0

    def push_apart(self, other: Body) -> None:
        """Two that overlap push each other apart."""
        dx, dz = other.x - self.x, other.z - self.z
        apart = max(abs(dx), abs(dz))
        if self.no_physics or other.no_physics or self.travels_with(other) or apart < single(0.01):
            return
        self.wake()  # even one that cannot be pushed goes on pushing
        other.wake()
        apart = sqrt(apart)
        dx = dx / apart * min(1.0, 1.0 / apart) * single(0.05)
        dz = dz / apart * min(1.0, 1.0 / apart) * single(0.05)
        if not self.riders and self.is_pushable():
            self.add_velocity(-dx, 0.0, -dz)
        if not other.riders and other.is_pushable():
            other.add_velocity(dx, 0.0, dz)

    def can_collide_with(self, other: PositionedEntity) -> bool:
        body = cast(Body, other)
        return not self.travels_with(body) and (body.is_a(EntityGroup.SOLID) or body.is_pushable())

    def is_pushable(self) -> bool:
        return self.is_a(EntityGroup.OBSTACLE)

    # Speed.

    @leaf
    def scale(self, across: float, upward: float) -> None:
        self.vx *= across
        self.vy *= upward
        self.vz *= across

    @leaf
    def level_speed_squared(self) -> float:
        return self.vx * self.vx + self.vz * self.vz

    def add_velocity(self, dx: float, dy: float, dz: float) -> None:
        self.wake()
        self.vx += dx
        self.vy += dy
        self.vz += dz

    def teleport_to(self, x: float, y: float, z: float) -> None:
        """It leaves its vehicle, keeps its riders and stops."""
        self.wake()
        self.stop_riding()
        self.vx = self.vy = self.vz = self.fall_distance = 0.0
        self.support, self.on_ground = StandingOn.UNKNOWN, True
        self._shift(x - self.x, y - self.y, z - self.z)
        self.place(x, y, z)

    def _shift(self, dx: float, dy: float, dz: float) -> None:
        self.wake()
        self.place(self.x + dx, self.y + dy, self.z + dz)
        self.wake_nearby(dx, dy, dz)
        for rider in self.riders:
            cast(Body, rider)._shift(dx, dy, dz)

    # Damage.

    def hurt(self, amount: float, cause: int) -> bool:
        return self.hurt_by(amount, cause, None)

    def hurt_by(self, amount: float, cause: int, source: Body | None) -> bool:
        if self.removed or self.is_immune_to(cause):
            return False
        self.wake()
        self.context.level.report_entity(Happening.HIT, self, self.stack, cause)
        return self.take_damage(amount, cause, source)

    def kill(self) -> None:
        """It goes, and sensors hear it die."""
        self.discard()
        self.vibrate(Vibration.BLAST)

    def explode_at(self, x: float, y: float, z: float, power: float, flags: int) -> None:
        """An explosion for which it is to blame."""
        context, outer = self.context, self.context.exploding
        context.exploding = self
        context.level.entities.explode(context.level, x, y, z, power, flags)
        context.exploding = outer

    def ignite(self, ticks: int) -> None:
        if not self.fireproof and self.burning < ticks:
            self.burning = ticks
            self.wake()

    def discard(self) -> None:
        if self.removed:
            return
        self.wake()
        self.wake_nearby(0.0, 0.0, 0.0)
        self.eject_riders()
        self.stop_riding()
        self.context.level.report_entity(Happening.DEATH, self, self.stack, 0)
        self.removed = True
        self.context.index.hide(self)
        if self.family:
            self.context.living.remove(self, self.family)
        self.context.removed_count += 1
        self.context.level.entities.count -= 1
        self.context.level.entities.population -= 1

    def despawn(self) -> None:
        """It goes, and nobody has taken it."""
        self.discard()

    def leave_item(self, name: str) -> None:
        """It drops as an item, which has its name."""
        level = self.context.level
        if level.settings.entity_drops:
            stack: int = stack_of(level.items.kind(name), 1)
            if "CustomName" in self.rest:
                named = {"custom_name": self.rest["CustomName"]}
                stack = level.items.from_nbt({"id": name, "components": named})
            self.leave_stack(stack, self.x, self.y, self.z)

    def leave_stack(self, stack: int, x: float, y: float, z: float) -> None:
        level = self.context.level
        vx, vz = level.random.uniform() * 0.2 - 0.1, level.random.uniform() * 0.2 - 0.1
        level.entities.spawn_item(level, stack, x, y, z, vx, 0.2, vz)

    def vibrate(self, frequency: int) -> None:
        self.vibrate_on(frequency, AIR)

    def vibrate_on(self, frequency: int, state: int) -> None:
        """A step or a landing, which is unheard on wool."""
        self.wake()  # one that hovers a hair above the ground lands on every tick
        if self.context.level.listening and not self.dampens_vibrations():
            self.context.level.vibrate_at(frequency, self.x, self.y, self.z, state)

    def refuse(self, action: str) -> None:
        if self.kind not in self.context.level.inert:
            self.wake()  # asleep, it would let the next run go on in silence
        self.context.level.refuse(self.kind, self.context.cell_at(self.x, self.y, self.z), action)

    # Riding.

    def root(self) -> Body:
        body: Body = self
        while body.vehicle is not None:
            body = body.vehicle
        return body

    @inline
    def travels_with(self, other: Body) -> bool:
        if self.vehicle is None and other.vehicle is None:
            return self is other
        return self.root() is other.root()

    def start_riding(self, vehicle: Body) -> None:
        """For one that rides nothing. It cannot board what it carries."""
        if self.boarding_cooldown > 0 or vehicle.root() is self:
            return
        self.wake()
        vehicle.wake()
        self.vehicle = vehicle
        vehicle.riders.append(self)
        vehicle.vibrate(Vibration.MOUNT)

    def stop_riding(self) -> None:
        if self.vehicle is not None:
            self.wake()
            self.vehicle.riders.remove(self)
            self.vehicle.vibrate(Vibration.DISMOUNT)
            self.vehicle, self.boarding_cooldown = (
                None,
                BOARDING_COOLDOWN * self.is_a(EntityGroup.LIVING),
            )

    def eject_riders(self) -> None:
        while self.riders:
            rider = cast(Body, self.riders[len(self.riders) - 1])
            rider.stop_riding()
            if rider.is_a(EntityGroup.LIVING):
                self.set_down(rider)
                rider.wake_nearby(0.0, 0.0, 0.0)

    def set_down(self, rider: Body) -> None:
        rider.place(self.x, self.y1, self.z)

    # Sleep.

    @inline
    def wake(self) -> None:
        """Call it on any change that does not come from its own tick."""
        self.context.changes += 1
        if self.needs_waking:
            self.context.level.entities.wake(self)

    @inline
    def wake_nearby(self, dx: float, dy: float, dz: float) -> None:
        """Call it when it has come this far outside its own tick, or has changed for others."""
        self.context.level.entities.wake_nearby(self, dx, dy, dz)

    @inline
    def catch_up(self) -> None:
        """Call it before reading the age or speed of one that may be asleep."""
        if self.needs_waking:
            self.context.level.entities.catch_up(self)

    # Saving. `own` holds what the game does not save; its keys are part of our save format.

    def load(self, nbt: Nbt, own: Nbt) -> None:
        speeds = reals(nbt, "Motion", (0, 0, 0))
        self.vx, self.vy, self.vz = [
            0 if abs(v) > FASTEST_LOADED and not own else v for v in speeds
        ]
        self.yaw, self.pitch = reals(nbt, "Rotation", (0, 0))
        if not abs(self.yaw) + abs(self.pitch) < 1.0e9:
            raise damaged("Rotation", "two angles")
        self.yaw, self.pitch = single(self.yaw), single(self.pitch)
        self.fall_distance = real(nbt, spelling(nbt, "fall_distance", "FallDistance"))
        self.burning = max(0, whole(nbt, "Fire"))
        self.on_ground = whole(nbt, "OnGround") != 0
        self.is_leashed = "leash" in nbt and self.is_a(EntityGroup.LIVING | EntityGroup.BOAT)
        self.invulnerable |= whole(nbt, "Invulnerable") != 0
        if whole(nbt, "NoGravity"):
            self.gravity = 0.0
        if own:
            self.has_ticked = whole(own, "has_ticked") != 0
            self.tick_count, self.support = whole(own, "tick_count"), whole(own, "support") & 3
            self.boarding_cooldown = whole(own, "boarding_cooldown") * self.is_a(EntityGroup.LIVING)
            self.walked, self.water, self.lava = reals(own, "wading", (0, 0, 0))
            self.stuck_factor, self.stuck_factor_y = reals(own, "stuck_factor", (0, 0))
            self.horizontal_collision = whole(own, "hit_wall") != 0
            self.no_physics = whole(own, "no_physics") != 0
            x, y, z = reals(own, "floor", (0, 0, 0))
            self.floor_x = floor_of(self.x) + floor_of(x)
            self.floor_y = floor_of(self.y) + floor_of(y)
            self.floor_z = floor_of(self.z) + floor_of(z)

    def save(self, nbt: Nbt, own: Nbt) -> None:
        nbt["id"] = self.kind
        nbt["Pos"] = [Double(self.x), Double(self.y), Double(self.z)]
        nbt["Motion"] = [Double(v + 0.0) for v in (self.vx, self.vy, self.vz)]  # never -0.0
        nbt["Rotation"] = [Float(self.yaw + 0.0), Float(self.pitch)]
        nbt.pop("FallDistance", None)
        nbt["fall_distance"] = Double(self.fall_distance)
        nbt["Fire"], nbt["OnGround"] = Short(min(self.burning, 32767)), Byte(self.on_ground)
        own["tick_count"] = Int(min(self.tick_count, LARGEST))
        own["has_ticked"], own["support"] = Byte(self.has_ticked), Byte(self.support)
        own["boarding_cooldown"] = Int(self.boarding_cooldown)
        own["wading"] = [Double(self.walked), Double(self.water), Double(self.lava)]
        own["stuck_factor"] = [Double(self.stuck_factor), Double(self.stuck_factor_y)]
        own["hit_wall"], own["no_physics"] = Byte(self.horizontal_collision), Byte(self.no_physics)
        if self.support == StandingOn.BLOCK:
            x, y = self.floor_x - floor_of(self.x), self.floor_y - floor_of(self.y)
            own["floor"] = [Int(x), Int(y), Int(self.floor_z - floor_of(self.z))]
