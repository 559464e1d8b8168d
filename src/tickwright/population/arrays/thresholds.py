"""Compares floats with one number, as in `wealth < line`, as fast as memory can supply them.

NumPy spends longer narrowing the 64-bit results to bytes than it does reading the floats. Here they
become bits, which are then spread into bytes.
"""

from __future__ import annotations

from math import isfinite, nextafter
from typing import Any, Final

import numpy as np
from numpy import empty

from tickwright.engine.native import (
    Float64s,
    UInt8s,
    UInt64,
    as_float64s,
    as_uint8s,
    gil_released,
    native,
    small,
    without_gil,
)
from tickwright.population.arrays.arithmetic import FLOAT64
from tickwright.population.arrays.intrinsics import store_flags
from tickwright.population.arrays.selection import UINT8, is_words

MIN_ROWS: Final = 1 << 14  # under which NumPy's own way is as quick
MAX_EXACT: Final = 1 << 53  # a float holds every smaller integer
BOOL = np.dtype(np.bool_)


@native
def compared(floats: Any, number: Any, sign: float, or_equal: bool) -> Any:
    """`sign * floats < sign * number`, or `<=`. Returns None for what it leaves to NumPy."""
    if floats.dtype is not FLOAT64 or floats.ndim != 1 or len(floats) < MIN_ROWS:
        return None
    is_float: bool = type(number) is float or type(number) is np.float64
    if not (is_float or small(number, MAX_EXACT) < MAX_EXACT):
        return None
    limit: float = number
    if not (isfinite(limit) and is_words(floats)):
        return None
    limit = nextafter(sign * limit, np.inf) if or_equal else sign * limit
    count: int = len(floats)
    result = empty(count, BOOL)
    values, flags = as_float64s(floats), as_uint8s(result.view(UINT8))
    with gil_released:
        _below(values, sign, limit, count, flags)
    return result


@native
@without_gil
def _below(values: Float64s, sign: float, limit: float, count: int, flags: UInt8s) -> None:
    for block in range(count >> 6):
        bits: UInt64 = 0
        for bit in range(64):
            flag: UInt64 = 1 if sign * values[64 * block + bit] < limit else 0
            bits |= flag << bit
        store_flags(bits, flags, 64 * block)
    for row in range(count & ~63, count):
        flags[row] = 1 if sign * values[row] < limit else 0
