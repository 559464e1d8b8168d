"""The game's arithmetic, where it differs from Python's."""

from __future__ import annotations

from math import atan2, fabs, sin, sqrt
from typing import Final

from tickwright.engine.native import exposed, leaf, native, single, truncate

EDGE: Final = 3.0e7  # no position lies further out
EPSILON: Final = 1.0e-7  # boxes that overlap by less only touch
FLOAT_EPSILON: Final = 9.999999747378752e-06  # 1e-5 as a 32-bit float
PI: Final = 3.141592653589793
TABLE_STEPS: Final = 10430.378350470453  # in a radian
QUARTER_SINES: Final = (0.0, 1.0, 1.2246468525851679e-16, -1.0)  # where most carts face


@leaf
def floor_of(value: float) -> int:
    """Safe for any number: it stops at the world's edge, and NaN gives 0."""
    if not fabs(value) <= EDGE:
        return 30_000_000 if value > 0 else -30_000_000 if value < 0 else 0
    whole: int = truncate(value)
    return whole - 1 if value < whole else whole


@leaf
def ceil_of(value: float) -> int:
    return -floor_of(-value)


@leaf
def clamp(value: float, low: float, high: float) -> float:
    """NaN stays NaN."""
    return low if value < low else high if value > high else value


@leaf
def sign_of(value: float) -> float:
    return 1.0 if value > 0 else -1.0 if value < 0 else 0.0


@leaf
def length_of(x: float, z: float) -> float:
    """The root of a square gives the number back exactly, unless the square is out of range."""
    if (x == 0 or z == 0) and 1.0e-100 < fabs(x + z) < 1.0e100:
        return fabs(x + z)
    return sqrt(x * x + z * z)


@leaf
def heading_of(x: float, z: float) -> float:
    """In degrees, for differences that are not both zero."""
    if z == 0:
        return 0.0 if x > 0 else 180.0
    if x == 0 and fabs(z) > 0:
        return 90.0 if z > 0 else -90.0
    return single(atan2(z, x) * 180.0 / PI)


@leaf
def turn_left_over(degrees: float) -> float:
    """What remains of an angle after whole turns, with its sign."""
    if fabs(degrees) < 360:
        return degrees
    return degrees - 360.0 * sign_of(degrees) * floor_of(abs(degrees) / 360.0)


@native
def sine(degrees: float) -> float:
    """The game looks it up in a table of 65,536 floats."""
    return _look_up(single(degrees * single(PI / 180.0)) * TABLE_STEPS)


@native
def cosine(degrees: float) -> float:
    return _look_up(single(degrees * single(PI / 180.0)) * TABLE_STEPS + 16384.0)


@exposed
def turn_velocity(x: float, z: float, degrees: float) -> tuple[float, float]:
    """Clockwise, as seen from above."""
    if degrees == 90:
        return -z, x
    return x * cosine(-degrees) + z * sine(-degrees), z * cosine(-degrees) - x * sine(-degrees)


@native
def _look_up(steps: float) -> float:
    index: int = truncate(steps) & 65535
    return single(sin(index / TABLE_STEPS)) if index & 16383 else QUARTER_SINES[index >> 14]
