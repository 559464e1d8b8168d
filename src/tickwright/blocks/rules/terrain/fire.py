"""Fire ages, burns what is beside it and leaps to air near fuel.

It acts as it does near a player. Rain hinders it, and may put it out.
In a humid biome it burns its fuel away sooner, and leaps half as readily.
"""

from __future__ import annotations

from math import dist
from typing import Final, final

from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.directions import (
    ALL_SIDES,
    DOWN,
    EAST,
    HORIZONTAL,
    NORTH,
    SOUTH,
    UP,
    WEST,
    is_horizontal,
)
from tickwright.blocks.kernel.flags import NORMAL, SHAPES_ONLY
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop
from tickwright.blocks.kernel.settings import Dimension
from tickwright.blocks.kernel.states import AIR, States
from tickwright.blocks.kernel.tile_ticks import ORDINARY
from tickwright.blocks.physics.light.columns import Columns
from tickwright.blocks.physics.sky.climate import is_cold_at
from tickwright.blocks.physics.sky.sky import Sky
from tickwright.blocks.physics.support import on_sturdy_face
from tickwright.blocks.registry import biome
from tickwright.blocks.rules.redstone.tnt import prime
from tickwright.blocks.rules.terrain.flammability import fire_odds
from tickwright.blocks.rules.terrain.portal import PortalShape
from tickwright.engine.int_list import IntList
from tickwright.engine.native import native

SHORTEST_WAIT: Final = 30
EXTRA_WAIT: Final = 10
OLDEST: Final = 15
LEAP_BONUS: Final = 40  # and 7 for each step of difficulty
BURN_ORDER: Final = (EAST, WEST, DOWN, UP, NORTH, SOUTH)
SOUL_GROUND = "soul_sand soul_soil"


@native
def may_fire_spread(level: Level, cell: int) -> bool:
    """Only near a player. A world that has none is taken to have one nearby."""
    radius: int = level.settings.fire_spread_radius_around_player
    if radius <= 0 or level.settings.version < 1_21_11:
        return radius != 0
    players = level.server.player_positions()
    for player in players:
        if dist(player, level.position(cell)) < radius:
            return True
    return not players


@native
class Flame(Behaviour):
    """Soul fire only stands on its ground. Either kind lights a portal."""

    frame: PortalShape
    soul_ground: BlockSet

    def __init__(self) -> None:
        self.frame, self.soul_ground = PortalShape(), BlockSet(SOUL_GROUND)

    def hears_shapes(self, states: States, state: int) -> int:
        return ALL_SIDES

    def can_survive(self, level: Level, cell: int, state: int) -> bool:
        return self.soul_ground.has(level.states, level.state_beside(cell, DOWN))

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        is_new = not level.states.same_block(old, state)
        if (
            is_new
            and not self.frame.light(level, cell)
            and not self.can_survive(level, cell, state)
        ):
            level.remove(cell, NORMAL)


@native
@final
class Fire(Flame):
    fire: int
    soul_fire: int
    bedrock: int
    everlasting: BlockSet
    tnt: BlockSet
    _columns: Columns
    _is_raining: bool  # in the tick that it is having
    _is_humid: bool
    _odds: IntList  # two for each block number: to draw fire, and to burn

    def __init__(self) -> None:
        Flame.__init__(self)
        self.everlasting, self.tnt = BlockSet("netherrack magma_block"), BlockSet("tnt")
        self._odds = IntList()

    def bind(self, level: Level, first: int) -> None:
        self.fire, self.soul_fire = first, level.named("minecraft:soul_fire")
        self.bedrock = level.named("minecraft:bedrock")
        self._columns, self._is_raining = Columns(level), False

    def is_wet(self, level: Level, cell: int) -> bool:
        if not self._is_raining or is_cold_at(level, cell, 0):
            return False
        return not self._columns.stops_rain(level.state(cell)) and self._columns.is_rained_on(cell)

    def is_near_rain(self, level: Level, cell: int) -> bool:
        for side in HORIZONTAL:
            if self.is_wet(level, level.beside(cell, side)):
                return True
        return self.is_wet(level, cell)

    def odds(self, states: States, state: int, to_burn: bool) -> int:
        while self._odds.size <= 2 * states.block[state]:
            for odds in fire_odds(states.types[self._odds.size // 2].name):
                self._odds.append(odds)
        if states.is_set(state, Prop.WATERLOGGED):
            return 0
        return self._odds.items[2 * states.block[state] + to_burn]

    def draw(self, level: Level, cell: int, side: int) -> int:
        return self.odds(level.states, level.state_beside(cell, side), False)

    def best_draw(self, level: Level, cell: int) -> int:
        best: int = 0
        for side in range(6):
            best = max(best, self.draw(level, cell, side))
        return best

    def can_survive(self, level: Level, cell: int, state: int) -> bool:
        return on_sturdy_face(level, cell, DOWN) or self.best_draw(level, cell) > 0

    def shaped(self, level: Level, cell: int, age: int) -> int:
        """The fire for a cell. With no floor, it leans on the fuel around it."""
        if Flame.can_survive(self, level, cell, self.soul_fire):
            return self.soul_fire
        state = level.states.put(self.fire, Prop.AGE, min(age, OLDEST))
        if not self.draw(level, cell, DOWN) and not on_sturdy_face(level, cell, DOWN):
            for side in range(UP, EAST + 1):
                state = level.states.put(state, side, self.draw(level, cell, side) > 0)
        return state

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        if not self.can_survive(level, cell, state):
            return AIR
        return self.shaped(level, cell, level.states.get(state, Prop.AGE))

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        Flame.on_place(self, level, cell, state, old, moved)
        self.wait(level, cell, state)

    def wait(self, level: Level, cell: int, state: int) -> None:
        level.schedule(cell, state, SHORTEST_WAIT + level.random.below(EXTRA_WAIT), ORDINARY)

    def tick(self, level: Level, cell: int, state: int) -> None:
        self.wait(level, cell, state)
        if not may_fire_spread(level, cell):
            return
        age: int = level.states.get(state, Prop.AGE)
        if not self.can_survive(level, cell, state):
            level.remove(cell, NORMAL)
            return
        sky: Sky = Sky.of(level)
        self._is_raining = level.settings.precipitation and sky.is_raining(level.time)
        lasts = self.burns_for_ever(level, level.state_beside(cell, DOWN))
        if not lasts and self.is_near_rain(level, cell):
            if level.random.uniform() < 0.2 + 0.03 * age:
                level.remove(cell, NORMAL)
                return
        older = min(OLDEST, age + level.random.below(3) // 2)
        level.set(cell, level.states.put(state, Prop.AGE, older), SHAPES_ONLY)
        if not lasts:
            if not self.best_draw(level, cell):
                if age > 3:
                    level.remove(cell, NORMAL)
                return
            if age == OLDEST and not level.random.below(4) and not self.draw(level, cell, DOWN):
                level.remove(cell, NORMAL)
                return
        climate = biome(level.settings.biome)
        self._is_humid = climate is not None and climate.humid
        for side in BURN_ORDER:
            bound: int = (300 if is_horizontal(side) else 250) - 50 * self._is_humid
            self.burn(level, level.beside(cell, side), bound, age)
        self.leap(level, cell, age)

    def burns_for_ever(self, level: Level, ground: int) -> bool:
        if ground == self.bedrock:
            return level.settings.dimension == Dimension.THE_END
        return self.everlasting.has(level.states, ground)

    def burn(self, level: Level, cell: int, bound: int, age: int) -> None:
        fuel = level.state(cell)
        if level.random.below(bound) >= self.odds(level.states, fuel, True):
            return
        if level.random.below(age + 10) < 5 and not self.is_wet(level, cell):
            self.kindle(level, cell, age)
        else:
            level.remove(cell, NORMAL)
        if self.tnt.has(level.states, fuel):
            prime(level, cell)

    def leap(self, level: Level, cell: int, age: int) -> None:
        """One block sideways or down, and up to four up, less readily the higher."""
        x, y, z = level.x(cell), level.y(cell), level.z(cell)
        bonus: int = LEAP_BONUS + 7 * level.settings.difficulty
        for near_x in range(x - 1, x + 2):
            for near_z in range(z - 1, z + 2):
                for rise in range(-1, 5):
                    target = level.find(near_x, y + rise, near_z)
                    draw = self.best_draw(level, target) if level.state(target) == AIR else 0
                    odds = (draw + bonus) // (age + 30) >> self._is_humid if draw else 0
                    if odds and level.random.below(100 * max(rise, 1)) <= odds:
                        if not self.is_near_rain(level, target):
                            self.kindle(level, target, age)

    def kindle(self, level: Level, cell: int, age: int) -> None:
        level.set(cell, self.shaped(level, cell, age + level.random.below(5) // 4), NORMAL)


BLOCKS = {"fire": Fire, "soul_fire": Flame}
