"""A world makes its `RandomTicker` only once it holds a block that gets random ticks."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, cast, final

from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.palette import mark_for_growth
from tickwright.blocks.kernel.random_ticks import RandomTicks
from tickwright.blocks.kernel.subsystems import Subsystem
from tickwright.blocks.physics.sky.climate import can_freeze
from tickwright.blocks.rules.random_ticks.table import Overrides, grower_of
from tickwright.blocks.rules.random_ticks.ticker import RandomTicker
from tickwright.engine.native import exposed, native

UNSTARTED: Final = -1  # the revision of every moment before the ticker was made


@native
@final
class LazyTicker(RandomTicks):
    """It stands in until then."""

    level: Level
    overrides: Overrides
    make: Callable[[Level, Overrides], RandomTicker]

    def __init__(
        self, level: Level, overrides: Overrides, make: Callable[[Level, Overrides], RandomTicker]
    ) -> None:
        RandomTicks.__init__(self)
        self.level, self.overrides, self.make = level, overrides, make

    def register(self, first: int) -> None:
        states, grower = self.level.states, grower_of(self.level, first, self.overrides)
        for state in range(first, states.count):
            if grower.is_randomly_ticking(states, state) or grower.gets_precipitation():
                mark_for_growth(self.level, state, 1)

    def notice(self, cell: int, old: int) -> None:
        ticker_of(self.level)

    @exposed
    def reconsider(self) -> None:
        if can_freeze(self.level):
            ticker_of(self.level)


@native
@final
class TickerEvents(Subsystem):
    """Passes on to the ticker what every subsystem is told."""

    @exposed
    def rule_changed(self, name: str) -> None:
        self.level.growth.reconsider()

    @exposed
    def chunk_resumed(self, x: int, z: int, work: int, missed: int) -> None:
        ticker_of(self.level).chunks_changed()

    @exposed
    def capture(self) -> Any:
        return ticker_of(self.level).revision

    @exposed
    def revert(self, captured: Any) -> None:
        ticker_of(self.level).rewind(captured)
        if captured == UNSTARTED:  # which says nothing of the rules then
            ticker_of(self.level).invalidate()


@exposed
def ticker_of(level: Level) -> RandomTicker:
    """The level's ticker, which starts now if it has not yet."""
    if isinstance(level.growth, LazyTicker):
        lazy = cast(LazyTicker, level.growth)
        ticker: RandomTicker = lazy.make(level, lazy.overrides)
        level.growth, ticker.revision = ticker, UNSTARTED
        TickerEvents.of(level)
        ticker.invalidate()
    return cast(RandomTicker, level.growth)
