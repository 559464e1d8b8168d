"""Minecarts, with the game's default physics: they follow rails, and bump whatever they meet."""

from __future__ import annotations

from math import sqrt
from typing import Final, cast

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.properties import Prop
from tickwright.blocks.nbt import Byte
from tickwright.blocks.physics.collision.block_physics import BlockEffect
from tickwright.blocks.physics.maths import (
    clamp,
    cosine,
    floor_of,
    heading_of,
    length_of,
    sine,
    turn_left_over,
)
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.movement.block_effects import hurt_by_lava, touch_blocks
from tickwright.blocks.rules.entities.movement.fluids_and_fire import (
    fall_out_of_world,
    update_in_fluids,
)
from tickwright.blocks.rules.entities.movement.move import move, move_by_velocity
from tickwright.blocks.rules.entities.nbt_fields import whole
from tickwright.blocks.rules.entities.vehicles.rail_path import (
    DOWNHILL_X,
    DOWNHILL_Z,
    EAST_WEST,
    NO_RAIL,
    NORTH_SOUTH,
    align,
    height_on,
    leaves_downhill,
    rail_height,
    rail_layer,
    rail_under,
    snap,
)
from tickwright.blocks.rules.entities.vehicles.vehicle import Vehicle
from tickwright.engine.native import inline, native, single

SLOPE_PULL: Final = 0.0078125
BOOST: Final = 0.06
LAUNCH: Final = 0.02
PUSH_REACH: Final = 0.20000000298023224
SAME_PLACE: Final = 1.0e-4  # the square of a distance within which it pushes nothing
SEAT: Final = 0.1875
# Where a rider is set down, as steps forward and to the right, and at what heights.
EXIT_AHEAD: Final = (0, 0, -1, -1, 1, 1, -1, 1)
EXIT_RIGHT: Final = (1, -1, 1, -1, 1, -1, 0, 0)
EXIT_UP: Final = (0, 1, -1)
HEADING_X: Final = (-1, 0, 1, 0)  # by quarter turns of yaw
HEADING_Z: Final = (0, -1, 0, 1)


@native
class Minecart(Vehicle):
    flipped: bool
    has_engine: bool

    def set_up(self) -> None:
        self.groups |= EntityGroup.MINECART | EntityGroup.OBSTACLE | EntityGroup.TARGET
        if self.kind == "minecraft:minecart":
            self.groups |= EntityGroup.RIDEABLE
        self.gravity, self.air_drag, self.damage = 0.04, single(0.95), 0.0
        self.flipped = self.has_engine = False

    def current_gravity(self) -> float:
        return 0.005 if self.water > 0 and self.gravity != 0 else self.gravity

    def top_speed(self) -> float:
        return 0.2 if self.water > 0 else 0.4

    def drag(self) -> float:
        """The share of its speed that it keeps from tick to tick, on dry rails."""
        return 0.997 if self.riders else 0.96

    def slow_down(self) -> None:
        self.scale(self.drag(), 0.0)
        if self.water > 0:
            self.scale(single(0.95), 0.0)

    def activate(self, powered: bool) -> None:
        """It is on an activator rail."""
        if powered and self.is_a(EntityGroup.RIDEABLE):
            self.eject_riders()
            if self.damage <= 40:
                self.damage = 50.0

    def after_move(self) -> None:
        touch_blocks(self)

    def tick(self) -> None:
        self.recover()
        if not fall_out_of_world(self):
            self.travel()
            self.push_or_pick_up()
            self.check_fluids()
        self.tick_cargo()

    def tick_cargo(self) -> None:
        """What its hopper, furnace, TNT or spawner does once it has moved."""

    def travel(self) -> None:
        from_x, from_z = self.x, self.z
        self.vy -= self.current_gravity()
        if state := rail_under(self):
            self._move_on_rail(state, self.cell_x, rail_layer(self), self.cell_z)
            if self.context.blocks.effect[state] == BlockEffect.ACTIVATOR_RAIL:
                self.activate(self.context.level.states.is_set(state, Prop.POWERED))
        else:
            self._move_off_rail()
        touch_blocks(self)
        self.face_along(from_x - self.x, from_z - self.z)

    @inline
    def check_fluids(self) -> None:
        update_in_fluids(self)
        self.has_ticked = True
        if self.lava > 0:
            hurt_by_lava(self)
            self.fall_distance *= 0.5

    def _move_off_rail(self) -> None:
        top = self.top_speed()
        self.vx, self.vz = clamp(self.vx, -top, top), clamp(self.vz, -top, top)
        if self.on_ground:
            self.scale(0.5, 0.5)
        move_by_velocity(self)
        if not self.on_ground:
            self.scale(self.air_drag, self.air_drag)

    def _move_on_rail(self, state: int, x: int, y: int, z: int) -> None:
        shape = self.context.level.states.get(state, Prop.SHAPE)
        powered = self.context.level.states.is_set(state, Prop.POWERED)
        before = height_on(self, shape, y)
        is_powered_rail: bool = self.context.blocks.effect[state] == BlockEffect.POWERED_RAIL
        self.fall_distance = 0.0
        slope = SLOPE_PULL * 0.2 if self.water > 0 else SLOPE_PULL
        self.vx += slope * DOWNHILL_X[shape]
        self.vz += slope * DOWNHILL_Z[shape]
        align(self, shape)
        if is_powered_rail and not powered:
            self.scale(0.0 if length_of(self.vx, self.vz) < 0.03 else 0.5, 0.0)
        snap(self, shape, y)
        share, top = 0.75 if self.riders else 1.0, self.top_speed()
        move(self, clamp(share * self.vx, -top, top), 0.0, clamp(share * self.vz, -top, top))
        if leaves_downhill(self, shape, x, z):
            self.place(self.x, self.y - 1, self.z)
        self.slow_down()
        after, speed = rail_height(self), length_of(self.vx, self.vz)
        if after != NO_RAIL:
            if speed > 0 and not (before == after and speed < 1.0e300):
                self.scale((speed + (before - after) * 0.05) / speed, 1.0)
            self.go_to(self.x, after, self.z)
        self.leave_rail(state, x, y, z)

    @inline
    def leave_rail(self, state: int, x: int, y: int, z: int) -> None:
        """It heads the way that it has left the rail, which speeds it up if it is powered."""
        if self.cell_x != x or self.cell_z != z:
            speed = length_of(self.vx, self.vz)
            self.vx, self.vz = speed * (self.cell_x - x), speed * (self.cell_z - z)
        if self.context.blocks.effect[state] == BlockEffect.POWERED_RAIL:
            if self.context.level.states.is_set(state, Prop.POWERED):
                self.boost(self.context.level.states.get(state, Prop.SHAPE), x, y, z)

    @inline
    def boost(self, shape: int, x: int, y: int, z: int) -> None:
        """Speeds it up or, if it stands against a block, starts it away from that."""
        blocks, speed = self.context.blocks, length_of(self.vx, self.vz)
        if speed > 0.01:
            self.vx += self.vx / speed * BOOST
            self.vz += self.vz / speed * BOOST
        elif shape == EAST_WEST and blocks.conducts(x - 1, y, z):
            self.vx = LAUNCH
        elif shape == EAST_WEST and blocks.conducts(x + 1, y, z):
            self.vx = -LAUNCH
        elif shape == NORTH_SOUTH and blocks.conducts(x, y, z - 1):
            self.vz = LAUNCH
        elif shape == NORTH_SOUTH and blocks.conducts(x, y, z + 1):
            self.vz = -LAUNCH

    @inline
    def face_along(self, back_x: float, back_z: float) -> None:
        """Faces along its way. When it reverses, it counts as flipped and does not swing round."""
        yaw = self.yaw
        if back_x * back_x + back_z * back_z > 0.001:
            yaw = single(heading_of(back_x, back_z) + 180.0 * self.flipped)
        swing = turn_left_over(single(yaw - self.yaw))
        swing += -360.0 if swing >= 180 else 360.0 if swing < -180 else 0.0
        if swing < -170 or swing >= 170:
            yaw, self.flipped = single(yaw + 180.0), not self.flipped
        self.yaw, self.pitch = turn_left_over(yaw), 0.0

    def push_or_pick_up(self) -> None:
        if self.removed:
            return
        index = self.context.index
        scoops: bool = self.is_a(EntityGroup.RIDEABLE) and self.level_speed_squared() >= 0.01
        start = index.around(
            self, PUSH_REACH, 0.0, EntityGroup.OBSTACLE if scoops else EntityGroup.MINECART
        )
        for at in range(start, index.hits.size):
            other = cast(Body, index.hit(at))
            if not other.is_pushable() or (other.vehicle is self and not scoops):
                continue
            free: bool = scoops and not self.riders and other.vehicle is None
            if (
                free
                and not other.is_a(EntityGroup.MINECART)
                and other.kind != "minecraft:iron_golem"
            ):
                other.start_riding(self)
            else:
                other.push_apart(self)
        index.release(start)

    def push_apart(self, other: Body) -> None:
        dx, dz = other.x - self.x, other.z - self.z
        apart = dx * dx + dz * dz
        if other.no_physics or other.vehicle is self or apart < single(SAME_PLACE):
            return
        if other.is_a(EntityGroup.MINECART) and not self.is_in_line(dx, dz):
            return
        apart = sqrt(apart)
        dx, dz = dx / apart, dz / apart
        push_x = dx * min(1.0, 1.0 / apart) * single(0.1) * 0.5
        push_z = dz * min(1.0, 1.0 / apart) * single(0.1) * 0.5
        if other.is_a(EntityGroup.MINECART):
            self._bump(cast(Minecart, other), push_x, push_z)
        else:
            self.add_velocity(-push_x, 0.0, -push_z)
            other.add_velocity(push_x / 4, 0.0, push_z / 4)

    def is_in_line(self, dx: float, dz: float) -> bool:
        """Whether a cart so far off is ahead or behind. One that is alongside is not bumped."""
        if dx * dx + dz * dz < single(SAME_PLACE):
            return False
        apart = sqrt(dx * dx + dz * dz)
        dx, dz = dx / apart, dz / apart
        ahead_x, ahead_z = cosine(self.yaw), sine(self.yaw)
        length = sqrt(ahead_x * ahead_x + ahead_z * ahead_z)
        return abs(dx * (ahead_x / length) + dz * (ahead_z / length)) >= single(0.8)

    def _bump(self, other: Minecart, dx: float, dz: float) -> None:
        """Two carts share their speeds, unless only one has an engine: that one sets the pace."""
        if other.has_engine == self.has_engine:
            vx, vz = (other.vx + self.vx) / 2, (other.vz + self.vz) / 2
            self._take_up(vx - dx, vz - dz)
            other._take_up(vx + dx, vz + dz)
        elif other.has_engine:
            self._take_up(other.vx - dx, other.vz - dz)
            other.scale(0.95, 1.0)
            other.wake()
        else:
            other._bump(self, -dx, -dz)

    def _take_up(self, vx: float, vz: float) -> None:
        self.scale(0.2, 1.0)
        self.add_velocity(vx, 0.0, vz)

    def position_rider(self, rider: Body) -> None:
        low: bool = rider.kind in ("minecraft:villager", "minecraft:wandering_trader")
        rider.place(self.x, self.y + (0.0 if low else SEAT) - rider.seat_depth, self.z)

    def set_down(self, rider: Body) -> None:
        """On the first spot beside it that has a floor and room, or else on top of it."""
        quarter = (floor_of(self.yaw / 90.0 + 0.5) + 2 * self.flipped) & 3
        hx, hz = HEADING_X[quarter], HEADING_Z[quarter]
        for up in EXIT_UP:
            for way in range(8):
                x = floor_of(self.x) + EXIT_AHEAD[way] * hx - EXIT_RIGHT[way] * hz
                z = floor_of(self.z) + EXIT_AHEAD[way] * hz + EXIT_RIGHT[way] * hx
                if self._set_down_at(rider, x, floor_of(self.y) + up, z):
                    return
        Body.set_down(self, rider)

    def _set_down_at(self, rider: Body, x: int, y: int, z: int) -> bool:
        context, half = self.context, min(rider.width, 1.0) / 2
        floor = y + context.blocks.top(x, y, z)
        if floor == y:
            floor = y - 1 + context.blocks.top(x, y - 1, z)
        x0, z0, x1, z1 = x + 0.5 - half, z + 0.5 - half, x + 0.5 + half, z + 0.5 + half
        if y <= floor < y + 1 and context.is_clear(x0, floor, z0, x1, floor + rider.height, z1):
            rider.place(x + 0.5, floor, z + 0.5)
            return True
        return False

    def load(self, nbt: Nbt, own: Nbt) -> None:
        Vehicle.load(self, nbt, own)
        self.flipped = whole(nbt, "FlippedRotation") != 0

    def save(self, nbt: Nbt, own: Nbt) -> None:
        Vehicle.save(self, nbt, own)
        nbt["FlippedRotation"] = Byte(self.flipped)
