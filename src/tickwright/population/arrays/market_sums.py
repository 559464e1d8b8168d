"""Adds up a call's supply or demand by market, in one pass and in the order of the rows."""

from __future__ import annotations

from typing import Any

import numpy as np

from tickwright.engine.native import (
    Float64s,
    Int64s,
    as_float64s,
    as_int64s,
    exposed,
    gil_released,
    native,
    without_gil,
)
from tickwright.population.arrays.arithmetic import FLOAT64, MAX_FLOAT
from tickwright.population.arrays.selection import INT64, KEEP_GIL_BELOW
from tickwright.population.validation import for_native


@exposed
def market_sums(of_place: Any, markets: int, places: Any, amounts: Any, count: int) -> Any:
    """Returns None if an amount is negative or not finite.

    `places` and `amounts` have `count` values, or one for all. The places must be known to exist.
    """
    is_one_market: bool = of_place.strides[0] == 0
    of_place = for_native(of_place[:1] if is_one_market else of_place, INT64)
    places, amounts = for_native(places, INT64), for_native(amounts, FLOAT64)
    # An index is masked by 0 where one value stands for all, and else by -1.
    by_place: int = 0 if is_one_market else -1
    by_row: int = -1 if len(places) == count else 0
    by_amount: int = -1 if len(amounts) == count else 0
    result = np.zeros(markets)
    table, rows, values = as_int64s(of_place), as_int64s(places), as_float64s(amounts)
    sums = as_float64s(result)
    given: int = len(amounts)
    valid: bool = False
    if count < KEEP_GIL_BELOW:
        valid = _are_amounts(values, given)
        _add(table, by_place, rows, by_row, values, by_amount, count, sums)
    else:
        with gil_released:
            valid = _are_amounts(values, given)
            _add(table, by_place, rows, by_row, values, by_amount, count, sums)
    return result if valid else None


@native
@without_gil
def _are_amounts(values: Float64s, count: int) -> bool:
    valid: int = 0
    for index in range(count):  # with no branch, so that it runs on several numbers at a time
        value = values[index]
        valid += (1 if value >= 0 else 0) + (1 if value <= MAX_FLOAT else 0)
    return valid == 2 * count


@native
@without_gil
def _add(
    of_place: Int64s, by_place: int, places: Int64s, by_row: int,
    amounts: Float64s, by_amount: int, count: int, sums: Float64s,
) -> None:  # fmt: skip
    for row in range(count):
        sums[of_place[places[row & by_row] & by_place]] += amounts[row & by_amount]
