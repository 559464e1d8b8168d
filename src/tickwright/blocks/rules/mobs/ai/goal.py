"""`Goal` and `GoalSelector`. A mob follows one goal that moves it, and one that picks its target.

As in the game, goals start and stop only on every other tick, and most tick only then. So their
timers and chances count pairs of ticks.
"""

from __future__ import annotations

from math import atan2, cos, sin, sqrt
from typing import Final, cast, final

from tickwright.blocks.kernel.properties import Fluid
from tickwright.blocks.physics.maths import PI, floor_of
from tickwright.blocks.registry.traits import Trait
from tickwright.blocks.rules.mobs.ai.pathfinder_mob import PathfinderMob
from tickwright.blocks.rules.mobs.saved_fields import SavedFields
from tickwright.engine.native import native, plain

TRIES: Final = 10
NO_GOAL: Final = -1


@native
class Goal:
    mob: PathfinderMob
    priority: int  # a lower one interrupts a higher
    pace: float  # as a share of the mob's speed
    every_tick: bool
    # Its state, to use as it needs.
    timer: int
    count: int
    other: int  # an entity's number
    x: int
    y: int
    z: int

    def __init__(self, pace: float = 1.0, every_tick: bool = False) -> None:
        self.pace, self.every_tick = pace, every_tick
        self.priority = self.timer = self.count = self.other = self.x = self.y = self.z = 0

    def can_use(self) -> bool:
        return False

    def can_continue(self) -> bool:
        return not self.mob.navigation.is_done()

    def start(self) -> None:
        self.mob.navigation.move_near(self.x, self.y, self.z, 1, self.pace)

    def stop(self) -> None:
        self.mob.navigation.stop()

    def tick(self) -> None:
        pass

    def may_start_unprompted(self) -> bool:
        """Whether `can_use` may draw or change anything while the mob and those near lie still."""
        return False

    # Choosing a place.

    def choose_place(self, across: int, up: int, on_land: bool) -> bool:
        return self.choose_place_toward(across, up, on_land, 0.0, 0.0)

    def choose_place_toward(
        self, across: int, up: int, on_land: bool, dx: float, dz: float
    ) -> bool:
        """Of ten places at random, takes the one that it likes best. Returns whether any would do.

        With a direction, they lie within a quarter turn of it.
        """
        mob, random = self.mob, self.mob.context.level.random
        found: int = 0
        best: float = 0.0
        for _ in range(TRIES):
            if dx == 0 and dz == 0:
                x, z = random.below(2 * across + 1) - across, random.below(2 * across + 1) - across
            else:
                angle = atan2(dz, dx) + (random.uniform() - 0.5) * PI
                distance = sqrt(2 * random.uniform()) * across
                x, z = floor_of(distance * cos(angle)), floor_of(distance * sin(angle))
            if abs(x) > across or abs(z) > across:
                continue
            x, z = mob.cell_x + x, mob.cell_z + z
            y = self._footing(x, mob.cell_y + random.below(2 * up + 1) - up, z, on_land)
            if y < mob.context.level.floor:
                continue
            found += 1
            if found == 2:  # with only one to choose from, the light need not be measured
                best = mob.walk_target_value(self.x, self.y, self.z)
            liking = mob.walk_target_value(x, y, z) if found > 1 else 0.0
            if found == 1 or liking > best:
                self.x, self.y, self.z, best = x, y, z, liking
        return found > 0

    def _footing(self, x: int, y: int, z: int, on_land: bool) -> int:
        """The height at which it could stand there, or one below the world."""
        blocks, level = self.mob.context.blocks, self.mob.context.level
        if level.states.fluid[blocks.at(x, y, z)] == Fluid.LAVA:  # a strider can
            return level.floor - 1 if self.mob.navigation.malus_at(x, y, z) else y
        if not level.states.is_a(blocks.at(x, y - 1, z), Trait.SOLID_RENDER):
            return level.floor - 1
        while on_land and level.states.is_a(blocks.at(x, y, z), Trait.SOLID):
            y += 1
        is_wet: bool = on_land and blocks.is_water(blocks.at(x, y, z))
        return level.floor - 1 if is_wet or self.mob.navigation.malus_at(x, y, z) else y

    @plain
    def keep(self, fields: SavedFields) -> None:
        fields.attributes(self, "timer count other")


@native
@final
class GoalSelector:
    goals: list[Goal]  # by priority
    running: int  # an index, or `NO_GOAL`

    def __init__(self, goals: list[Goal]) -> None:
        self.goals, self.running = goals, NO_GOAL

    def tick(self, is_full: bool) -> None:
        if is_full:
            self._choose()
        if self.running != NO_GOAL:
            goal = cast(Goal, self.goals[self.running])
            if is_full or goal.every_tick:
                goal.tick()

    def _choose(self) -> None:
        if self.running != NO_GOAL and not cast(Goal, self.goals[self.running]).can_continue():
            self.stop()
        for index in range(len(self.goals)):
            goal = cast(Goal, self.goals[index])
            if self.running != NO_GOAL:
                if goal.priority >= cast(Goal, self.goals[self.running]).priority:
                    return
            if goal.can_use():
                self.stop()
                self.running = index
                goal.start()
                return

    def stop(self) -> None:
        if self.running != NO_GOAL:
            cast(Goal, self.goals[self.running]).stop()
            self.running = NO_GOAL

    def is_at_rest(self) -> bool:
        for goal in self.goals:
            if cast(Goal, goal).may_start_unprompted():
                return False
        return self.running == NO_GOAL

    @plain
    def keep(self, fields: SavedFields) -> None:
        running, self.running = self.running, NO_GOAL
        for index, goal in enumerate(self.goals):
            part = fields.part(f"{type(goal).__name__}_{goal.priority}_{index}")
            goal.keep(part)
            if part.whole("is_running", index == running):
                self.running = index
                goal.x, goal.y, goal.z = part.block("place", goal.x, goal.y, goal.z)
