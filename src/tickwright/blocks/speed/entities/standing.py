"""`MemoisedLocomotion`: a mob that gets nowhere is not collided with the same blocks again.

A mob in a farm must go on thinking, so it cannot sleep. But it mostly stands still, or is pressed
into a corner at the same speed on every tick. Such a move holds until its vicinity changes.
"""

from __future__ import annotations

from typing import final

from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.physics.collision.block_cache import REACTIVE, STAMP, TALL, UNKNOWN
from tickwright.blocks.physics.maths import EPSILON
from tickwright.blocks.rules.entities.movement.block_effects import touch_blocks_along
from tickwright.blocks.rules.mobs.mob import Locomotion, Mob
from tickwright.engine.native import inline, leaf, native


@native
@final
class MemoisedLocomotion(Locomotion):
    replays: int
    # What the latest move began with.
    _stamp: int  # 0 unless it got nowhere and did nothing else
    _setting: int
    _x: float
    _y: float
    _z: float
    _vx: float
    _vy: float
    _vz: float
    _forward: float
    _speed: float
    _yaw: float
    _gravity: float
    _walked: float
    _width: float
    _height: float
    # What it ended with.
    _end_vx: float
    _end_vy: float
    _end_vz: float
    _is_by_reactive: bool

    def __init__(self) -> None:
        self.replays = self._stamp = 0
        self._x = self._y = self._z = 0.0

    def travel(self, mob: Mob) -> None:
        x, y, z = mob.x, mob.y, mob.z
        has_stayed: bool = x == self._x and y == self._y and z == self._z
        self._x, self._y, self._z = x, y, z
        if not has_stayed or not _is_plain(mob) or _is_by_a_solid_entity(mob):
            self._stamp = 0
            Locomotion.travel(self, mob)
        elif self._fits(mob):
            mob.vx, mob.vy, mob.vz = self._end_vx, self._end_vy, self._end_vz
            self.replays += 1
            if self._is_by_reactive:
                touch_blocks_along(mob, x, y, z, False)
        else:
            z_first: bool = self._move_and_remember(mob)
            touch_blocks_along(mob, x, y, z, z_first)

    @inline
    def _fits(self, mob: Mob) -> bool:
        if self._stamp != mob.mask(STAMP) or self._setting != _setting_of(mob):
            return False
        same: bool = mob.vx == self._vx and mob.vy == self._vy and mob.vz == self._vz
        same = same and mob.forward == self._forward and mob.gravity == self._gravity
        same = same and (mob.forward == 0 or (mob.speed == self._speed and mob.yaw == self._yaw))
        same = same and mob.width == self._width and mob.height == self._height
        return same and mob.walked == self._walked

    def _move_and_remember(self, mob: Mob) -> bool:
        self._vx, self._vy, self._vz, self._gravity = mob.vx, mob.vy, mob.vz, mob.gravity
        self._forward, self._speed, self._yaw = mob.forward, mob.speed, mob.yaw
        self._walked, self._width, self._height = mob.walked, mob.width, mob.height
        self._stamp, self._setting = mob.mask(STAMP), _setting_of(mob)
        events = _count_events(mob)
        z_first: bool = mob.move_as_steered()
        same: bool = mob.x == self._x and mob.y == self._y and mob.z == self._z
        same = same and mob.walked == self._walked and _setting_of(mob) == self._setting
        if same and self._stamp != UNKNOWN and events == _count_events(mob) and _is_plain(mob):
            self._end_vx, self._end_vy, self._end_vz = mob.vx, mob.vy, mob.vz
            reactive = mob.mask(REACTIVE)
            x0, z0, x1, z1 = mob.x0 - EPSILON, mob.z0 - EPSILON, mob.x1 + EPSILON, mob.z1 + EPSILON
            self._is_by_reactive = reactive & mob.span(x0, mob.y0 - 0.5, z0, x1, mob.y1, z1) != 0
        else:
            self._stamp = 0
        return z_first


@inline
def _is_plain(mob: Mob) -> bool:
    """Whether none of the rarer things that bear on a move is at work."""
    if mob.water != 0 or mob.lava != 0 or mob.fall_distance != 0 or mob.stuck_factor != 0:
        return False
    if mob.sideways != 0 or mob.upward != 0 or mob.burning > 0 or mob.no_physics:
        return False
    return mob.vehicle is None and len(mob.effects) == 0 and not mob.context.collider.has_border()


@leaf
def _setting_of(mob: Mob) -> int:
    """What it stands on and leans against, in one number."""
    floor: int = (mob.floor_x & 0xFFFF) << 32 | (mob.floor_y & 0xFFFF) << 16 | mob.floor_z & 0xFFFF
    contact: int = 4 * mob.horizontal_collision + 2 * mob.on_ground + mob.jumping
    return floor << 5 | mob.support << 3 | contact


@leaf
def _count_events(mob: Mob) -> int:
    """It grows if a move has an effect, or depends on more than the vicinity."""
    reads: int = mob.context.collider.grid_reads + mob.context.collider.dynamic_reads
    return reads + mob.context.changes + mob.context.level.changes + mob.context.index.arrivals


@inline
def _is_by_a_solid_entity(mob: Mob) -> bool:
    index, x, y, z = mob.context.index, mob.corner_x, mob.corner_y, mob.corner_z
    top: float = y + TALL + 1
    start = index.gather(x - 1, y - 1, z - 1, x + 2, top, z + 2, EntityGroup.SOLID, mob.slot)
    is_any: bool = index.hits.size != start
    index.release(start)
    return is_any
