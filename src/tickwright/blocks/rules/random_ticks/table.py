"""`TickTable`: which of a world's states get random or precipitation ticks, and how often."""

from __future__ import annotations

from collections.abc import Callable
from typing import cast

from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.palette import mark_for_growth
from tickwright.blocks.kernel.states import AIR
from tickwright.blocks.physics.environment import environment_of
from tickwright.blocks.physics.sky.climate import can_freeze
from tickwright.blocks.rules.building.copper import Oxidation, can_oxidise
from tickwright.blocks.rules.random_ticks.rate import TickRate
from tickwright.engine.memory import Memory
from tickwright.engine.native import UInt8s, inline, native

# By full name, the growth that a user has given one of the game's blocks in place of its own.
Overrides = dict[str, Callable[[], Behaviour]]


@native
def grower_of(level: Level, first: int, overrides: Overrides) -> Behaviour:
    """What takes a block's random ticks and bone meal: nearly always its own behaviour.

    Copper is the exception, since doors, stairs, bulbs and the rest all oxidise by one rule.
    """
    kind = level.states.type_of(first)
    if kind.known and kind.name in overrides:
        return overrides[kind.name]()
    return Oxidation() if kind.known and can_oxidise(kind.name) else level.behaviour(first)


@native
class TickTable:
    level: Level
    overrides: Overrides
    speed: int  # the game rule
    freezing: bool  # whether every block that stops rain may be snowed on
    ticked: UInt8s  # by state: zero unless it gets either kind of tick
    growers: list[Behaviour]  # by state
    rates: list[TickRate]  # by state
    own_rates: list[TickRate]  # the same, as it would be where nothing freezes
    memory: Memory
    _distinct_rates: list[TickRate]

    def __init__(self, level: Level, overrides: Overrides) -> None:
        self.level, self.overrides, self.memory = level, overrides, Memory()
        self.relearn()

    @inline
    def grower(self, state: int) -> Behaviour:
        return cast(Behaviour, self.growers[state])

    @inline
    def rate(self, state: int) -> TickRate:
        return cast(TickRate, self.rates[state])

    @inline
    def own_rate(self, state: int) -> TickRate:
        return cast(TickRate, self.own_rates[state])

    def follow_settings(self) -> None:
        if self.freezing != can_freeze(self.level):
            self.relearn()
        self.speed = self.level.settings.random_tick_speed
        for rate in self._distinct_rates:
            cast(TickRate, rate).set_speed(self.speed)

    def relearn(self) -> None:
        self.freezing, self.speed = can_freeze(self.level), self.level.settings.random_tick_speed
        self.growers, self.rates, self.own_rates, self._distinct_rates = [], [], [], []
        self.learn()

    def learn(self) -> None:
        """Covers the blocks that the world has met since the last call."""
        self.ticked = self.memory.uint8s("ticked", (self.level.states.count | 4095) + 1)
        while len(self.growers) < self.level.states.count:
            self.learn_block(len(self.growers))

    def learn_block(self, first: int) -> None:
        states, columns = self.level.states, environment_of(self.level).light.columns
        grower = grower_of(self.level, first, self.overrides)
        fills: bool = grower.gets_precipitation()
        own = self._new_rate(0.0 if fills else grower.random_tick_chance(), fills)
        with_snow = only_snow = own
        if self.freezing and not fills:
            with_snow, only_snow = self._new_rate(own.chance, True), self._new_rate(0.0, True)
        for state in range(first, first + states.type_of(first).count):
            ticks: bool = fills or grower.is_randomly_ticking(states, state)
            is_snowed_on: bool = self.freezing and columns.stops_rain(state)
            self.growers.append(grower)
            self.rates.append((with_snow if ticks else only_snow) if is_snowed_on else own)
            self.own_rates.append(own)
            self.ticked[state] = ticks or is_snowed_on
            self.notice_as(state, state if self.ticked[state] else AIR)

    def notice_as(self, state: int, like: int) -> None:
        """The grid reports a write unless its old and new states are noticed as the same one."""
        mark_for_growth(self.level, state, 2 * like + (self.ticked[state] != 0))

    def _new_rate(self, random_chance: float, has_precipitation: bool) -> TickRate:
        rate = TickRate(random_chance, has_precipitation)
        rate.set_speed(self.speed)
        self._distinct_rates.append(rate)
        return rate
