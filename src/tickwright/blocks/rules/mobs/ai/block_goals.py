"""Goals that change blocks: grazing, breaking doors and turtle eggs, and burrowing into stone."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.directions import STEP_X, STEP_Y, STEP_Z
from tickwright.blocks.kernel.flags import CLIENTS, NO_DROPS, NORMAL
from tickwright.blocks.kernel.properties import Vibration
from tickwright.blocks.kernel.settings import Difficulty
from tickwright.blocks.nbt import Byte
from tickwright.blocks.physics.collision.block_physics import BlockEffect
from tickwright.blocks.physics.maths import floor_of
from tickwright.blocks.registry import block_names
from tickwright.blocks.rules.mobs.ai.goal import Goal
from tickwright.blocks.rules.mobs.ai.path_finder import ROW
from tickwright.blocks.rules.mobs.ai.path_types import PathType
from tickwright.engine.native import native

EAT_TIME: Final = 20  # pairs of ticks
EGG_RANGE: Final = 23
EGG_HEIGHTS: Final = (-1, 0, -2, 1, -3, 2, -4)  # in the order of the search
TRAMPLE_TICKS: Final = 60  # ticks
GIVE_UP_TICKS: Final = 1200
DOOR_BREAK_TICKS: Final = 240  # ticks, for a door
# Where an egg may be, from its feet.
EGG_X: Final = (0, 0, -1, 1, 0, 0, 0)
EGG_Y: Final = (0, -1, 0, 0, 0, 0, -2)
EGG_Z: Final = (0, 0, 0, 0, -1, 1, 0)


@native
@final
class EatBlock(Goal):
    _edible: BlockSet
    _grass: BlockSet

    def __init__(self) -> None:
        Goal.__init__(self)
        self._edible, self._grass = BlockSet("#edible_for_sheep"), BlockSet("grass_block")

    def may_start_unprompted(self) -> bool:
        states = self.mob.context.level.states
        if self._edible.has(states, self.mob.block(0)):
            return True
        return self._grass.has(states, self.mob.block(-1))

    def can_use(self) -> bool:
        return self.may_start_unprompted() and self.mob.chance(25 if self.mob.age < 0 else 500)

    def can_continue(self) -> bool:
        return self.timer > 0

    def start(self) -> None:
        self.timer = EAT_TIME
        self.mob.navigation.stop()

    def tick(self) -> None:
        mob, level = self.mob, self.mob.context.level
        self.timer -= 1
        if self.timer != 2 or not self.may_start_unprompted():
            return
        if level.settings.mob_griefing:
            if self._edible.has(level.states, mob.block(0)):
                level.destroy(level.claim(mob.cell_x, mob.cell_y, mob.cell_z), NO_DROPS)
            else:
                ground = level.claim(mob.cell_x, mob.cell_y - 1, mob.cell_z)
                level.set(ground, level.named("minecraft:dirt"), CLIENTS)
        mob.vibrate(Vibration.EAT)
        mob.rest = mob.rest | {"Sheared": Byte(0)}
        if mob.age < 0:
            mob.grow_older(1200)


@native
@final
class TrampleTurtleEgg(Goal):
    """`timer` is the wait for the next search, `count` its tries, and `other` its stamps."""

    def __init__(self) -> None:
        Goal.__init__(self, 1.0, True)

    def may_start_unprompted(self) -> bool:
        return self.mob.can_roam()

    def can_use(self) -> bool:
        level = self.mob.context.level
        if not level.settings.mob_griefing or not self.may_start_unprompted():
            return False
        if self.timer > 0:
            self.timer -= 1
            return False
        is_found = self._search()
        self.timer = 10 if is_found else 100 + level.random.below(100)
        return is_found

    def _search(self) -> bool:
        """Height by height, and at each in rings from its feet outward."""
        mob, blocks = self.mob, self.mob.context.blocks
        blocks.refresh()
        for layer in range(7 if blocks.has_turtle_eggs else 0):
            self.y = mob.cell_y + EGG_HEIGHTS[layer]
            for ring in range(EGG_RANGE + 1):
                for i in range(2 * ring + 1):
                    is_edge: bool = (i + 1) // 2 == ring
                    for j in range(0 if is_edge else 2 * ring - 1, 2 * ring + 1):
                        self.x = mob.cell_x + ((i + 1) // 2 if i & 1 else -(i // 2))
                        self.z = mob.cell_z + ((j + 1) // 2 if j & 1 else -(j // 2))
                        if self._is_open_egg():
                            return True
        return False

    def _is_open_egg(self) -> bool:
        blocks, x, y, z = self.mob.context.blocks, self.x, self.y, self.z
        if blocks.effect_at(x, y, z) != BlockEffect.EGGS:
            return False
        return not blocks.at(x, y + 1, z) and not blocks.at(x, y + 2, z)

    def can_continue(self) -> bool:
        return abs(self.count) <= GIVE_UP_TICKS and self._is_open_egg()

    def start(self) -> None:
        self.count = self.other = 0
        self.mob.navigation.move_near(self.x, self.y + 1, self.z, 1, self.pace)

    def stop(self) -> None:
        self.mob.fall_distance = 1.0

    def tick(self) -> None:
        mob, level = self.mob, self.mob.context.level
        dx, dy, dz = self.x + 0.5 - mob.x, self.y + 1.5 - mob.y, self.z + 0.5 - mob.z
        if dx * dx + dy * dy + dz * dz >= 1.14 * 1.14:
            self.count += 1
            if self.count % 40 == 0:
                mob.navigation.move_near(self.x, self.y + 1, self.z, 1, self.pace)
            return
        self.count -= 1
        for at in range(7):
            x, y, z = mob.cell_x + EGG_X[at], mob.cell_y + EGG_Y[at], mob.cell_z + EGG_Z[at]
            if mob.context.blocks.effect_at(x, y, z) == BlockEffect.EGGS:
                mob.vy = 0.3 if self.other & 1 else -0.3
                if self.other > TRAMPLE_TICKS:
                    level.remove(level.claim(x, y, z), NORMAL)
                self.other += 1
                return


@native
@final
class BreakDoor(Goal):
    """On hard, it batters a wooden door that stops it on its path."""

    def __init__(self) -> None:
        Goal.__init__(self, 1.0, True)

    def can_use(self) -> bool:
        way = self.mob.navigation
        if not way.breaks_doors or not self.mob.horizontal_collision:
            return False
        for at in range(0, min(way.next + 2 * ROW, way.path.size), ROW):
            self.x, self.z = way.path.items[at], way.path.items[at + 2]
            self.y = way.path.items[at + 1] + 1
            if self.can_continue():
                return True
        return False

    def can_continue(self) -> bool:
        mob, settings = self.mob, self.mob.context.level.settings
        if settings.difficulty != Difficulty.HARD or not settings.mob_griefing:
            return False
        dx, dy, dz = self.x + 0.5 - mob.x, self.y + 0.5 - mob.y, self.z + 0.5 - mob.z
        kind = mob.navigation.terrain().of_block(self.x, self.y, self.z)
        return kind == PathType.DOOR_WOOD_CLOSED and dx * dx + dy * dy + dz * dz < 4

    def start(self) -> None:
        self.timer = 0

    def tick(self) -> None:
        level = self.mob.context.level
        self.timer += 1
        if self.timer == DOOR_BREAK_TICKS:
            level.remove(level.claim(self.x, self.y, self.z), NORMAL)


@native
@final
class MergeWithStone(Goal):
    def may_start_unprompted(self) -> bool:
        return True

    def can_use(self) -> bool:
        mob, level = self.mob, self.mob.context.level
        if mob.target_number or not mob.navigation.is_done() or not level.settings.mob_griefing:
            return False
        if not mob.chance(5):
            return False
        side = level.random.below(6)
        self.x, self.z = mob.cell_x + STEP_X[side], mob.cell_z + STEP_Z[side]
        self.y = floor_of(mob.y + 0.5) + STEP_Y[side]
        state = mob.context.blocks.at(self.x, self.y, self.z)
        return state != 0 and _infested(level.states.type_of(state).name) in block_names()

    def start(self) -> None:
        level = self.mob.context.level
        cell = level.claim(self.x, self.y, self.z)
        level.set(cell, level.named(_infested(level.states.name(level.state(cell)))), NORMAL)
        self.mob.discard()


def _infested(name: str) -> str:
    return name.replace(":", ":infested_", 1)
