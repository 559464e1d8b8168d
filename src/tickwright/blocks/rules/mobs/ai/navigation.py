"""`Navigation`: plans a mob's path, and leads it from node to node."""

from __future__ import annotations

from math import sqrt
from typing import Final, cast, final

from tickwright.blocks.kernel.properties import Prop
from tickwright.blocks.physics.maths import floor_of
from tickwright.blocks.registry.traits import Trait
from tickwright.blocks.rules.mobs.ai.move_control import MoveControl
from tickwright.blocks.rules.mobs.ai.path_finder import ROW, PathFinder
from tickwright.blocks.rules.mobs.ai.path_types import PathType
from tickwright.blocks.rules.mobs.ai.terrain import Terrain
from tickwright.blocks.rules.mobs.mob import Mob
from tickwright.blocks.rules.mobs.saved_fields import SavedFields
from tickwright.engine.int_list import IntList
from tickwright.engine.native import inline, native, plain

STUCK_CHECK: Final = 100  # ticks
REPLANNING: Final = 20  # the game replans for a changed block at most this often
LONGEST_PATH: Final = 2048  # nodes
TAKEN_WITH_CARE: Final = (
    1 << PathType.DANGER_FIRE | 1 << PathType.DANGER_OTHER | 1 << PathType.WALKABLE_DOOR
)


@native
@final
class Navigation:
    mob: Mob
    control: MoveControl
    finder: PathFinder
    # What its kind is like.
    maluses: IntList
    longest: float
    opens_doors: bool
    breaks_doors: bool
    flies: bool  # or swims
    # The path that it is on.
    path: IntList
    next: int  # where the node that it is heading for starts in `path`
    pace: float
    target_x: int
    target_y: int
    target_z: int
    accuracy: int
    ticks: int  # for which it has followed it
    checked_x: float  # how far it had to go to the target when it was last checked for being stuck
    checked_z: float
    node_ticks: int  # left in which to reach the next node
    blocks_seen: int  # a checksum of the blocks along it
    has_door: bool  # it has yet to shut one behind it
    door_x: int
    door_y: int
    door_z: int

    def __init__(self, mob: Mob, control: MoveControl, maluses: IntList) -> None:
        self.mob, self.control, self.maluses, self.path = mob, control, maluses, IntList()
        self.finder = cast(PathFinder, self.mob.context.shared(PathFinder))
        self.longest, self.opens_doors, self.flies, self.has_door = 16.0, False, False, False
        self.breaks_doors = False
        self.next = self.ticks = self.node_ticks = self.blocks_seen = self.accuracy = 0
        self.target_x = self.target_y = self.target_z = self.door_x = self.door_y = self.door_z = 0
        self.pace = self.checked_x = self.checked_z = 0.0

    @inline
    def is_done(self) -> bool:
        return self.next >= self.path.size

    def stop(self) -> None:
        self.path.size = self.next = 0

    def terrain(self) -> Terrain:
        return self.finder.terrain

    def malus_at(self, x: int, y: int, z: int) -> int:
        return self.maluses.items[self.terrain().of_place(x, y, z)]

    # Planning.

    def move_to(self, x: float, y: float, z: float, pace: float) -> bool:
        """Returns whether it has set off, if only toward the place."""
        return self.move_near(floor_of(x), floor_of(y), floor_of(z), 1, pace)

    def move_near(self, x: int, y: int, z: int, accuracy: int, pace: float) -> bool:
        y = self._surface(x, y, z)
        if not self.is_done() and x == self.target_x and y == self.target_y and z == self.target_z:
            self.pace = pace
            return True
        if not self.plan(x, y, z, accuracy):
            self.stop()
            return False
        self.target_x, self.target_y, self.target_z, self.accuracy = x, y, z, accuracy
        self.pace, self.next, self.ticks, self.path.size = pace, 0, 0, 0
        for at in range(self.finder.path.size):
            self.path.append(self.finder.path.items[at])
        self.checked_x, self.checked_z = x - self.mob.x, z - self.mob.z
        self.blocks_seen = self._checksum()
        self._allow_time()
        return True

    def plan(self, x: int, y: int, z: int, accuracy: int) -> bool:
        """Leaves a path in the finder. It cannot plan while it is falling."""
        if not self.can_plan():
            return False
        self.terrain().prepare(self.mob, self.maluses, self.opens_doors or self.breaks_doors)
        self.finder.search(self.mob, x, y, z, accuracy, self.longest, self.flies)
        return True

    def can_get_to(self, x: int, y: int, z: int) -> bool:
        """Or next to it."""
        return self.plan(x, y, z, 1) and self.finder.reaches

    def can_plan(self) -> bool:
        mob = self.mob
        has_footing: bool = mob.on_ground or mob.water > 0 or mob.lava > 0 or self.flies
        return has_footing and mob.vehicle is None

    def _surface(self, x: int, y: int, z: int) -> int:
        """A walker aims for the ground under a place in the air, or over one in a solid block."""
        level, blocks = self.mob.context.level, self.mob.context.blocks
        if self.flies or not level.floor <= y <= level.ceiling:
            return y
        ground: int = y
        while ground >= level.floor and not blocks.at(x, ground, z):
            ground -= 1
        if level.floor <= ground < y:
            return ground + 1
        while level.states.is_a(blocks.at(x, y, z), Trait.SOLID):
            y += 1
        return y

    def _checksum(self) -> int:
        terrain, path = self.terrain(), self.path.items
        total: int = 0
        for at in range(0, self.path.size, ROW):
            for dy in range(-1, 2):
                kind = terrain.of_block(path[at], path[at + 1] + dy, path[at + 2])
                total = (total * 31 + kind) & 0xFFFFFFFFFF
        return total

    # Following.

    def tick(self) -> None:
        if self.opens_doors:
            self._work_doors()
        if self.is_done():
            return
        self.ticks += 1
        if self.ticks % REPLANNING == 0 and self.can_plan():
            if self.blocks_seen != self._checksum():
                self.stop()
                self.move_near(
                    self.target_x, self.target_y, self.target_z, self.accuracy, self.pace
                )
        mob, path = self.mob, self.path.items
        middle: float = floor_of(mob.width + 1) * 0.5
        if self.can_plan():
            self._follow()
        elif mob.y > path[self.next + 1] and mob.cell_x == floor_of(path[self.next] + middle):
            self.next += ROW * (mob.cell_z == floor_of(path[self.next + 2] + middle))
        if not self.is_done():
            x, y, z = path[self.next], path[self.next + 1], path[self.next + 2]
            blocks = mob.context.blocks
            is_aloft: bool = self.flies or not blocks.at(x, y - 1, z)
            height = y if is_aloft else y - 1 + blocks.top(x, y - 1, z)
            self.control.go_to(x + middle, height, z + middle, self.pace)

    def _follow(self) -> None:
        mob, path, at = self.mob, self.path.items, self.next
        near = mob.width / 2 if mob.width > 0.75 else 0.75 - mob.width / 2
        dx, dz = path[at] + 0.5 - mob.x, path[at + 2] + 0.5 - mob.z
        is_there: bool = abs(dx) < near and abs(dz) < near and abs(path[at + 1] - mob.y) < 1
        if is_there or (not TAKEN_WITH_CARE >> path[at + 3] & 1 and self._has_passed(dx, dz)):
            self.next += ROW
            self._allow_time()
        self.node_ticks -= 1
        is_stuck: bool = self.node_ticks < 0
        if self.ticks % STUCK_CHECK == 0:
            dx, dz = self.target_x - mob.x, self.target_z - mob.z
            moved_x, moved_z = dx - self.checked_x, dz - self.checked_z
            least = (mob.speed if mob.speed >= 1 else mob.speed * mob.speed) * STUCK_CHECK / 4
            is_stuck = is_stuck or moved_x * moved_x + moved_z * moved_z < least * least
            self.checked_x, self.checked_z = dx, dz
        if is_stuck:
            self.stop()

    def _has_passed(self, dx: float, dz: float) -> bool:
        """Whether it is between the next node, which is so far off, and the one after."""
        mob, path, after = self.mob, self.path.items, self.next + ROW
        if after >= self.path.size:
            return False
        feet: float = mob.y if self.flies or mob.water > 0 else floor_of(mob.y + 0.5)
        dy = path[self.next + 1] - feet
        x, y, z = path[after] + 0.5 - mob.x, path[after + 1] - feet, path[after + 2] + 0.5 - mob.z
        to_next = dx * dx + dy * dy + dz * dz
        is_near: bool = to_next < 4 and (x * x + y * y + z * z < to_next or to_next < 0.5)
        return is_near and dx * x + dy * y + dz * z < 0

    def _allow_time(self) -> None:
        if not self.is_done():
            mob, path, at = self.mob, self.path.items, self.next
            dx, dy, dz = path[at] + 0.5 - mob.x, path[at + 1] - mob.y, path[at + 2] + 0.5 - mob.z
            speed = max(self.pace * mob.movement_speed, 0.01)
            self.node_ticks = floor_of(60 * max(sqrt(dx * dx + dy * dy + dz * dz), 1.0) / speed)

    def _work_doors(self) -> None:
        """It opens the door that it is about to pass, and shuts it when it is through."""
        path = self.path.items
        is_passing: bool = False
        for at in range(max(self.next - ROW, 0), min(self.next + ROW, self.path.size), ROW):
            if path[at + 3] == PathType.WALKABLE_DOOR or path[at + 3] == PathType.DOOR_OPEN:
                if not self.is_done():
                    self.door_x, self.door_y, self.door_z = path[at], path[at + 1], path[at + 2]
                    self.has_door = is_passing = True
        if self.has_door:
            self.has_door, level = is_passing, self.mob.context.level
            cell = level.find(self.door_x, self.door_y, self.door_z)
            state = level.current_state(cell)
            if level.states.has(state, Prop.HINGE):
                if level.states.is_set(state, Prop.OPEN) != is_passing:
                    level.behaviour(state).use(level, cell, level.state_to_edit(cell))

    @plain
    def keep(self, fields: SavedFields) -> None:
        fields.attributes(self, "has_door")
        fields.attributes(self.control, "is_jumping pace")
        if self.has_door:
            door = fields.block("door", self.door_x, self.door_y, self.door_z)
            self.door_x, self.door_y, self.door_z = door
        count = fields.whole("nodes", 0 if self.is_done() else self.path.size // ROW)
        if not 0 < count <= LONGEST_PATH:
            return
        words = [0] * (ROW * count) if fields.is_loading else self.path.to_list()
        for at in range(0, ROW * count, ROW):
            words[at : at + 3] = fields.block(str(at // ROW), *words[at : at + 3])
            words[at + 3] = fields.whole(f"type_{at // ROW}", words[at + 3]) & 31
        self.path.assign(words)
        self.next = ROW * max(0, min(fields.whole("next", self.next // ROW), count))
        target = fields.block("target", self.target_x, self.target_y, self.target_z)
        self.target_x, self.target_y, self.target_z = target
        names = "accuracy ticks node_ticks blocks_seen pace checked_x checked_z"
        fields.part("progress").attributes(self, names)
