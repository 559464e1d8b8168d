"""Boats: they float, glide over ice, and take aboard the small mobs that they touch."""

from __future__ import annotations

from enum import IntEnum, auto
from typing import Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.properties import Fluid
from tickwright.blocks.nbt import Double, Int
from tickwright.blocks.physics.collision.collider import ANYWHERE, OWNER, ROW, Y, Z
from tickwright.blocks.physics.collision.obstacles import has_blocks_under, is_free
from tickwright.blocks.physics.fluid_flow import fluid_height
from tickwright.blocks.physics.maths import ceil_of, cosine, floor_of, sine
from tickwright.blocks.registry import tag_members
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.movement.block_effects import (
    move_and_touch_blocks,
    touch_blocks,
)
from tickwright.blocks.rules.entities.movement.fluids_and_fire import base_tick
from tickwright.blocks.rules.entities.nbt_fields import real, whole
from tickwright.blocks.rules.entities.vehicles.vehicle import CHEST_SLOTS, Vehicle
from tickwright.blocks.rules.mobs import species
from tickwright.engine.native import native, single

SINK_TICKS: Final = 60  # ticks under water, or over bubbles, before something gives
DRY: Final = -1.0e9


class BoatStatus(IntEnum):
    UNKNOWN = 0
    IN_WATER = auto()
    UNDER_WATER = auto()
    UNDER_FLOWING_WATER = auto()
    ON_LAND = auto()
    IN_AIR = auto()


@native
@final
class Boat(Vehicle):
    status: int
    sunk_for: int
    bubbled_for: int
    bubbles: int  # 1 over a column that rises, -1 over one that drags
    last_drop: float  # its upward speed after its last move through the air
    _surface: float
    _friction: float
    _seat_height: float

    def set_up(self) -> None:
        self.groups |= (
            EntityGroup.BOAT | EntityGroup.SOLID | EntityGroup.OBSTACLE | EntityGroup.TARGET
        )
        self.gravity, self.air_drag = 0.04, 1.0
        self.damage = self.last_drop = self._surface = self._friction = 0.0
        self.status = self.sunk_for = self.bubbled_for = self.bubbles = 0
        share = single(8 / 9) if self.kind.endswith("raft") else 1 / 3
        self._seat_height = single(self.height * share)
        if "_chest_" in self.kind:
            self.add_inventory(CHEST_SLOTS)

    def may_sleep(self) -> bool:
        settled: bool = self.status == BoatStatus.IN_WATER or self.status == BoatStatus.ON_LAND
        return settled and not self.bubbled_for and Vehicle.may_sleep(self)

    def tick(self) -> None:
        before, self.status = self.status, self._find_status()
        sunk: bool = (
            self.status == BoatStatus.UNDER_WATER or self.status == BoatStatus.UNDER_FLOWING_WATER
        )
        self.sunk_for = min(self.sunk_for + 1, SINK_TICKS) if sunk else 0
        if self.sunk_for == SINK_TICKS:
            self.eject_riders()
        self.recover()
        base_tick(self)
        if self.removed:
            return
        if before == BoatStatus.IN_AIR and (sunk or self.status == BoatStatus.IN_WATER):
            self._splash_down()
        else:
            self._float()
        move_and_touch_blocks(self)
        self.last_drop = self.vy if self.status == BoatStatus.IN_AIR else 0.0
        touch_blocks(self)
        self._ride_bubbles()
        if not self.removed:
            self._push_or_pick_up()

    def _find_status(self) -> int:
        status: int = self._status_in_water() if self.fluids_near() else BoatStatus.IN_AIR
        if status == BoatStatus.IN_AIR and self._finds_ground():
            return BoatStatus.ON_LAND
        return status

    def _status_in_water(self) -> int:
        level, blocks, top = self.context.level, self.context.blocks, self.y1 + 0.001
        status: int = BoatStatus.IN_AIR
        self._surface = DRY
        for x in range(floor_of(self.x0), ceil_of(self.x1)):
            for z in range(floor_of(self.z0), ceil_of(self.z1)):
                if top < self._water_level(x, floor_of(self.y1), z):
                    if level.states.fluid[level.state(blocks.cell)] != Fluid.WATER:
                        return BoatStatus.UNDER_FLOWING_WATER
                    status = BoatStatus.UNDER_WATER
                self._surface = max(self._surface, self._water_level(x, floor_of(self.y0), z))
        if status == BoatStatus.IN_AIR and self.y0 < self._surface:
            return BoatStatus.IN_WATER
        return status

    def _water_level(self, x: int, y: int, z: int) -> float:
        blocks = self.context.blocks
        if not blocks.is_water(blocks.at(x, y, z)):
            return DRY
        return single(y + fluid_height(self.context.level, blocks.cell))

    def _finds_ground(self) -> bool:
        """Its friction is the mean of the blocks that it lies on."""
        blocks, collider = self.context.blocks, self.context.collider
        collider.set_context(ANYWHERE, 0.0, False)
        if not has_blocks_under(self, 0.0, 0.0, 0.001):
            return False
        total: float = 0.0
        count: int = 0
        previous: int = -1
        for at in range(OWNER, collider.size, ROW):
            boxes = collider.boxes
            state = self.context.state_at(boxes[at], boxes[at + Y], boxes[at + Z])
            if blocks.cell != previous:
                total, count = single(total + blocks.friction[state]), count + 1
                previous = blocks.cell
        self._friction = single(total / count)
        return True

    def _float(self) -> None:
        sink, kept = self.gravity, single(0.9)
        lift: float = 0.0
        if self.status == BoatStatus.IN_WATER:
            lift = (self._surface - self.y) / self.height
        elif self.status == BoatStatus.UNDER_FLOWING_WATER:
            sink = 7.0e-4
        elif self.status == BoatStatus.UNDER_WATER:
            lift, kept = single(0.01), single(0.45)
        elif self.status == BoatStatus.ON_LAND:
            kept = self._friction
        self.scale(kept, 1.0)
        self.vy -= sink
        if lift > 0:
            self.vy = (self.vy + lift * (0.04 / 0.65)) * 0.75

    def _splash_down(self) -> None:
        """It has fallen into water, and is put straight at the surface."""
        y, end = floor_of(self.y1), ceil_of(self.y1 - max(self.last_drop, -64.0))
        surface: float = end + 1
        while y < end:
            highest: float = y
            for x in range(floor_of(self.x0), ceil_of(self.x1)):
                for z in range(floor_of(self.z0), ceil_of(self.z1)):
                    highest = max(highest, self._water_level(x, y, z))
            if highest < y + 1:
                surface = highest
                break
            y += 1
        level = single(surface - self.height) + 0.101
        if is_free(self, 0.0, level - self.y, 0.0):
            self.place(self.x, level, self.z)
            self.vy = 0.0
        self.status = BoatStatus.IN_WATER

    def bubble(self, down: bool, at_surface: bool) -> None:
        if at_surface:
            self.bubbles = -1 if down else 1
        else:
            Body.bubble(self, down, False)

    def _ride_bubbles(self) -> None:
        self.bubbled_for = self.bubbled_for + 1 if self.bubbles else 0
        if self.bubbled_for >= SINK_TICKS:
            self.bubbled_for = 0
            self.vy = 0.6 if self.bubbles > 0 else self.vy - 0.7
            if self.bubbles < 0:
                self.eject_riders()
        self.bubbles = 0

    def _push_or_pick_up(self) -> None:
        index, seats = self.context.index, 1 if self.is_a(EntityGroup.CONTAINER) else 2
        start = index.around(self, single(0.2), -single(0.01), EntityGroup.OBSTACLE)
        for at in range(start, index.hits.size):
            other = cast(Body, index.hit(at))
            if self.vehicle is other or not other.is_pushable():
                continue
            if len(self.riders) < seats and other.vehicle is None and self._can_take(other):
                other.start_riding(self)
            else:
                self.push_apart(other)
        index.release(start)

    def _can_take(self, other: Body) -> bool:
        small: bool = (
            other.is_a(EntityGroup.LIVING) and other.width < self.width and not self.sunk_for
        )
        return small and other.kind not in tag_members("entity_type", "cannot_be_pushed_onto_boats")

    def on_land(self, distance: float, multiplier: float, cause: int) -> None:
        """Its riders feel nothing."""

    def push_apart(self, other: Body) -> None:
        """Not what stands in it or on it."""
        if other.y0 < self.y1 if other.is_a(EntityGroup.BOAT) else other.y0 <= self.y0:
            Body.push_apart(self, other)

    def position_rider(self, rider: Body) -> None:
        ahead = single(0.15) if self.is_a(EntityGroup.CONTAINER) else 0.0
        if len(self.riders) > 1:
            ahead = single(0.2) if self.riders[0] is rider else single(-0.6)
            if rider.kind in species.animals():
                ahead = single(ahead + single(0.2))
        x, z = self.x - ahead * sine(self.yaw), self.z + ahead * cosine(self.yaw)
        rider.place(x, self.y + self._seat_height - rider.seat_depth, z)

    def load(self, nbt: Nbt, own: Nbt) -> None:
        Vehicle.load(self, nbt, own)
        self.status, self.sunk_for = whole(own, "status"), whole(own, "sunk_for")
        self.bubbled_for, self.last_drop = whole(own, "bubbled_for"), real(own, "last_drop")

    def save(self, nbt: Nbt, own: Nbt) -> None:
        Vehicle.save(self, nbt, own)
        own["status"], own["sunk_for"] = Int(self.status), Int(self.sunk_for)
        own["bubbled_for"], own["last_drop"] = Int(self.bubbled_for), Double(self.last_drop)
