"""`Sky`: day time, weather and darkness. They are worked out from game time, and never ticked."""

from __future__ import annotations

from collections.abc import Callable
from math import isfinite
from typing import Any, Final, final

from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.settings import Dimension
from tickwright.blocks.kernel.subsystems import Subsystem
from tickwright.blocks.physics.sky.weather import (
    ERA,
    LONGEST_LULL,
    LONGEST_RAIN,
    LONGEST_THUNDER,
    SHORTEST_LULL,
    SHORTEST_RAIN,
    SHORTEST_THUNDER,
    Weather,
)
from tickwright.engine.native import exposed, native, plain, single, truncate
from tickwright.engine.rng import stream_key

DAY: Final = 24_000
NOON: Final = 6_000
# The sky's light falls and rises in straight lines between these times of day.
DUSK_BEGINS: Final = 11_867
DUSK_ENDS: Final = 13_670
DAWN_BEGINS: Final = 22_330
DAWN_ENDS: Final = 133
NIGHT_LIGHT: Final = 4.0
DURATIONS = {
    "clear": (SHORTEST_LULL, LONGEST_LULL),
    "rain": (SHORTEST_RAIN, LONGEST_RAIN),
    "thunder": (SHORTEST_THUNDER, LONGEST_THUNDER),
}


@native
@final
class Sky(Subsystem):
    """It answers for any game time since it was last changed, by a command or by sleep."""

    on_new_weather: Callable[[], None] | None  # for whoever remembers a forecast
    _day_set: int  # the day time when it was last set, and the game time then
    _day_set_at: int
    _turning: bool
    _last_change: Any  # what the weather captured then
    _weather: Weather  # as it was last asked for
    _new: Any

    def __init__(self, level: Level) -> None:
        Subsystem.__init__(self, level)
        self._day_set = self._day_set_at = 0
        self._turning, self.on_new_weather = True, None
        self._weather = Weather(stream_key(level.random.key, "weather"))
        self._last_change = self._weather.capture()
        self._new = self.capture()

    # Asking.

    @exposed
    def day_time(self, time: int) -> int:
        """It counts on through the days."""
        return self._day_set + (time - self._day_set_at) * self._turning

    def time_of_day(self, time: int) -> int:
        return (self.day_time(time) % DAY + DAY) % DAY

    @exposed
    def weather(self, time: int) -> Weather:
        """The result is good until the next call. Only the Overworld has any weather."""
        if time < self._weather.time:
            self._weather.revert(self._last_change)
        if self.level.settings.dimension == Dimension.OVERWORLD:
            self._weather.advance_to(time)
        return self._weather

    @exposed
    def is_raining(self, time: int) -> bool:
        """Whether any falls also depends on the biome."""
        return self.weather(time).is_raining()

    @exposed
    def rain_changes(self, time: int, limit: int) -> int:
        """The first game time after `time` at which `is_raining` differs, or else `limit`."""
        raining = self.is_raining(time)
        while time < limit and self.level.settings.dimension == Dimension.OVERWORLD:
            time += self.weather(time).steady_for() + 1
            if time < limit and self.is_raining(time) != raining:
                return time
        return limit

    @exposed
    def darkness(self, time: int) -> int:
        """What night and weather take from sky light, 0 to 11. It lags day time by a tick."""
        weather = self.weather(time)
        day_time = self.day_time(max(time - 1, self._day_set_at))
        return darkness_of(day_time, weather.rain, single(weather.rain * weather.thunder))

    # Changing.

    @exposed
    def set_day_time(self, day_time: int) -> None:
        self._day_set, self._day_set_at = day_time, self.level.time

    @plain
    def order_weather(self, kind: str, ticks: int | None) -> None:
        """As the command does. With no length, it draws the usual one."""
        weather = self.weather(self.level.time)
        least, most = DURATIONS[kind]
        length = ticks or weather.between(least, most)
        clear = length * (kind == "clear")
        countdowns = (clear, length - clear, length - clear)
        self.set_weather(self.level.time, countdowns, kind != "clear", kind == "thunder", False)

    @plain
    def set_weather(
        self, time: int, countdowns: tuple[int, ...], rains: bool, thunders: bool, at_once: bool
    ) -> None:
        """The countdowns are of forced clear weather, of rain and of thunder."""
        if self.level.settings.dimension != Dimension.OVERWORLD:
            return
        weather = self.weather(time)
        weather.clear_for, weather.rain_left, weather.thunder_left = countdowns
        weather.rains, weather.thunders = rains, thunders
        if at_once:
            weather.rain, weather.thunder = float(rains), float(rains and thunders)
        self._note_change()

    def _note_change(self) -> None:
        weather = self._weather
        longest = max(weather.clear_for, weather.rain_left, weather.thunder_left)
        weather.fresh_start = ((weather.time + longest) // ERA + 2) * ERA
        self._last_change = weather.capture()
        self.level.growth.reconsider()
        self._announce()

    def _announce(self) -> None:
        if self.on_new_weather is not None:
            self.on_new_weather()

    @exposed
    def rule_changed(self, name: str) -> None:
        if name == "advance_time":
            self.set_day_time(self.day_time(self.level.time))
            self._turning = self.level.settings.advance_time != 0
        elif name == "advance_weather":
            self.weather(self.level.time).cycling = self.level.settings.advance_weather != 0
            self._note_change()

    # Keeping.

    @exposed
    def capture(self) -> Any:
        day = (self._day_set, self._day_set_at, self._turning)
        return day, self._weather.cycling, self._last_change

    @exposed
    def revert(self, captured: Any) -> None:
        self._day_set, self._day_set_at, self._turning = captured[0]
        if captured[2] is not self._last_change:
            self._weather.cycling, self._last_change = captured[1], captured[2]
            self._weather.revert(self._last_change)
            self._announce()

    @exposed
    def save(self) -> Any:
        return None if self.capture() == self._new else self.capture()

    @exposed
    def load(self, saved: Any) -> None:
        counters, countdowns, _, strengths = saved[2]
        if min(*counters, *countdowns) < 0 or not isfinite(sum(strengths)):
            raise ValueError("its weather is impossible")
        self.revert((tuple(saved[0]), saved[1], tuple(map(tuple, saved[2]))))


@native
def time_of_day(level: Level, time: int) -> int:
    """At a game time. It is -1 in a dimension that has no day."""
    if level.settings.dimension != Dimension.OVERWORLD:
        return -1
    sky: Sky = Sky.of(level)
    return sky.time_of_day(time)


@exposed
def darkness_of(day_time: int, rain: float, thunder: float) -> int:
    since_dusk = (day_time + DAY - DUSK_BEGINS) % DAY
    night = min(1.0, since_dusk / (DUSK_ENDS - DUSK_BEGINS))
    if since_dusk > DAWN_BEGINS - DUSK_BEGINS:
        night = max(0, DAY + DAWN_ENDS - DUSK_BEGINS - since_dusk) / (DAY + DAWN_ENDS - DAWN_BEGINS)
    light = single(15.0 * _blend(single(night), 1.0, single(NIGHT_LIGHT / 15.0)))
    light = _blend(single(rain - thunder), light, _blend(0.3125, light, NIGHT_LIGHT))
    light = _blend(thunder, light, _blend(0.52734375, light, NIGHT_LIGHT))
    return truncate(single(15.0 - light))


@exposed
def sun_turn(day_time: int) -> float:
    """How far round the sun is from noon, 0 to 1. It lingers by day, along a Bezier curve."""
    share = (day_time + DAY - NOON) % DAY / DAY
    along = share
    for _ in range(4):
        slope = (_curve(0.362, along + 1e-6) - _curve(0.362, along)) * 1e6
        along -= (_curve(0.362, along) - share) / slope
    return _curve(0.241, along)


@native
def _curve(handle: float, along: float) -> float:
    """One coordinate of a cubic curve from 0 to 1 that is symmetric about its middle."""
    rest = 1.0 - along
    return along * (3 * rest * (handle * rest + (1.0 - handle) * along) + along * along)


@native
def _blend(share: float, start: float, end: float) -> float:
    return single(start + single(share * single(end - start)))
