"""`Environment`: the light, time of day and weather at a block, for the rules that go by them."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.kernel.directions import DOWN
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.settings import Dimension
from tickwright.blocks.kernel.subsystems import Subsystem
from tickwright.blocks.physics.light.light import BRIGHTEST, NO_SKY, Light
from tickwright.blocks.physics.sky.climate import is_cold_at
from tickwright.blocks.physics.sky.sky import Sky
from tickwright.engine.native import exposed, inline, native
from tickwright.engine.schedule import NEVER

FORECAST: Final = 1 << 20  # how many ticks ahead to look for a change of weather
GROWING_LIGHT: Final = 9  # the least in which most plants grow


@native
@final
class Environment(Subsystem):
    light: Light
    lag: int  # how many ticks the sky is behind game time, when lost time is being made up late
    _sky: Sky | None
    _raining: bool
    _known_from: int  # `_raining` holds from this game time until the next
    _known_until: int

    def __init__(self, level: Level) -> None:
        Subsystem.__init__(self, level)
        self.light, self._sky, self._raining = Light(level), None, False
        self.lag = self._known_from = self._known_until = 0

    def sky(self) -> Sky:
        if self._sky is None:
            self._sky = Sky.of(self.level)
            self._sky.on_new_weather = self.forget_forecast
        return self._sky

    def is_bright_now(self, cell: int, least: int) -> bool:
        """Whether it has so much light, with night and weather taken from the sky's."""
        has_day = self.level.settings.dimension == Dimension.OVERWORLD
        darkness = self.sky().darkness(max(0, self.level.time - self.lag)) if has_day else 0
        return self.light.reaches(cell, least, darkness)

    def time_of_day(self) -> int:
        if self.level.settings.dimension != Dimension.OVERWORLD:
            return -1
        return self.sky().time_of_day(max(0, self.level.time - self.lag))

    @inline
    def is_precipitating(self, time: int) -> bool:
        """Whether rain or snow is falling at a game time."""
        if not self._known_from <= time < self._known_until:
            self.forecast(time)
        return self._raining

    def weather_holds_until(self, time: int) -> int:
        """A later game time until which `is_precipitating` stays the same."""
        self.is_precipitating(time)
        return self._known_until

    def forecast(self, time: int) -> None:
        settings = self.level.settings
        self._known_from, self._known_until, self._raining = time, NEVER, False
        if settings.precipitation and settings.dimension == Dimension.OVERWORLD:
            then = max(0, time - self.lag)
            self._raining = self.sky().is_raining(then)
            weather = self.sky().weather(then)
            if weather.cycling or not weather.steady_for():
                self._known_until = self.sky().rain_changes(then, then + FORECAST) + self.lag

    @exposed
    def forget_forecast(self) -> None:
        self._known_from = self._known_until = 0

    @inline
    def catches_rain(self, cell: int) -> bool:
        """Whether rain, and not snow, would fall on top of the block."""
        return not is_cold_at(self.level, cell, 1) and self.light.columns.is_rained_on(cell)


@exposed
def environment_of(level: Level) -> Environment:
    """The level's own, which is made when it is first needed."""
    if level.environment is None:
        level.environment = Environment(level)
    return cast(Environment, level.environment)


@inline
def has_light(level: Level, cell: int, least: int) -> bool:
    """Whether the sky or a lamp gives it so much, whatever the time of day."""
    return environment_of(level).light.reaches(cell, least, 0)


@inline
def has_block_light(level: Level, cell: int, least: int) -> bool:
    return environment_of(level).light.reaches(cell, least, NO_SKY)


@native
def shuts_out_light(level: Level, above: int) -> bool:
    """Whether a state keeps all light from the block under it."""
    light = environment_of(level).light
    light.prepare()
    return light.opacity[above] >= BRIGHTEST or light.sealed[above] >> DOWN & 1 != 0


@native
def is_in_rain(level: Level, cell: int) -> bool:
    """Whether rain is falling through a cell."""
    environment = environment_of(level)
    if not environment.is_precipitating(level.time):
        return False
    columns = environment.light.columns
    return environment.catches_rain(cell) and not columns.stops_rain(level.state(cell))


@native
def is_under_thunder(level: Level, cell: int) -> bool:
    """Whether a cell is open to the sky during a thunderstorm."""
    if level.settings.dimension != Dimension.OVERWORLD:
        return False
    environment = environment_of(level)
    is_thundering: bool = environment.sky().weather(level.time).is_thundering()
    return is_thundering and environment.light.columns.is_rained_on(cell)
