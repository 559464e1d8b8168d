"""Two operations that rules often use and that NumPy does slowly, with the same results.

NumPy divides to find each remainder, even where a number has only just passed the divisor, as in
`(place + 1) % places`. And to multiply floats by integers, as in `wage * size`, it first converts
the integers in a pass of their own. Each function returns None for what it leaves to NumPy.
"""

from __future__ import annotations

import sys
from math import fabs
from typing import Any, Final

import numpy as np

from tickwright.engine.native import (
    Float64s,
    Int32s,
    Int64s,
    as_float64s,
    as_int32s,
    as_int64s,
    gil_released,
    native,
    small,
    without_gil,
)
from tickwright.population.arrays.selection import INT64, is_words

BLOCK: Final = 512  # numbers that share one check for the quick way
MAX_DIVISOR: Final = 1 << 61
MAX_FLOAT: Final = 1.7976931348623157e308
FLOAT64 = np.dtype(np.float64)
LITTLE_ENDIAN = sys.byteorder == "little"


@native
def remainders(integers: Any, divisor: Any) -> Any:
    """`integers % divisor`, for an array of one dimension."""
    modulus: int = small(divisor, MAX_DIVISOR)
    if not (0 < modulus < MAX_DIVISOR and integers.dtype is INT64 and is_words(integers)):
        return None
    count: int = len(integers)
    result = np.empty(count, INT64)
    values, output = as_int64s(integers), as_int64s(result)
    with gil_released:
        for start in range(0, count, BLOCK):
            _wrap(values, modulus, start, min(start + BLOCK, count), output)
    return result


@native
@without_gil
def _wrap(values: Int64s, modulus: int, start: int, stop: int, output: Int64s) -> None:
    """Adds or takes away the modulus once, and divides only if that was not enough."""
    signs: int = 0
    for index in range(start, stop):
        value = values[index]
        value += (modulus if value < 0 else 0) - (modulus if value >= modulus else 0)
        output[index] = value
        signs |= value | (modulus - 1 - value)
    for index in range(start, stop if signs < 0 else start):
        output[index] = values[index] % modulus


@native
def products(floats: Any, integers: Any) -> Any:
    """`floats * integers`, for arrays of one dimension and the same length."""
    if not (floats.dtype is FLOAT64 and integers.dtype is INT64 and LITTLE_ENDIAN):
        return None
    if not (is_words(floats) and is_words(integers)):
        return None
    count: int = len(floats)
    result, halves = np.empty(count, FLOAT64), integers.view(np.int32)
    left, right, low_halves = as_float64s(floats), as_int64s(integers), as_int32s(halves)
    output = as_float64s(result)
    finite: bool = True
    with gil_released:
        for start in range(0, count, BLOCK):
            finite &= _multiply(left, right, low_halves, start, min(start + BLOCK, count), output)
    return result if finite else None  # NumPy warns or raises, as `numpy.errstate` says


@native
@without_gil
def _multiply(
    floats: Float64s, integers: Int64s, halves: Int32s, start: int, stop: int, output: Float64s
) -> bool:
    """Whether all are finite. Most processors convert only 32-bit integers several at a time."""
    bits: int = 0
    infinite: int = 0
    for index in range(start, stop):
        product = floats[index] * halves[2 * index]
        output[index] = product
        bits |= integers[index]
        infinite |= 0 if fabs(product) <= MAX_FLOAT else 1
    if bits >> 31:  # some did not fit their low halves
        infinite = 0
        for index in range(start, stop):
            output[index] = floats[index] * integers[index]
            infinite |= 0 if fabs(output[index]) <= MAX_FLOAT else 1
    return infinite == 0
