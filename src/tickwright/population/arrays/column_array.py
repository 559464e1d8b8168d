"""The arrays that systems get: NumPy's own, with the quicker loops of this package behind them."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy import ndarray

from tickwright.engine.native import native
from tickwright.population.arrays.arithmetic import products, remainders
from tickwright.population.arrays.selection import INT64, SMALL, Selector, gathered
from tickwright.population.arrays.thresholds import BOOL, compared


class ColumnArray(np.ndarray[Any, Any]):
    """What is computed from one is an ordinary array, except for long arrays of 64-bit integers.

    Those stay in this class, so that the `%` of `(place[poor] + 1) % places` is quick too.
    """

    first_id = -1  # set on ids with no gaps, which can be picked without being read
    selector: Selector | None = None  # which the columns of one chunk share

    def __getitem__(self, key: Any) -> Any:
        return _item(self, key)

    def __setitem__(self, key: Any, values: Any) -> None:
        _set_item(self, key, values)

    def __lt__(self, other: Any) -> Any:
        result = compared(self, other, 1, False)
        return ndarray.__lt__(self, other) if result is None else result

    def __le__(self, other: Any) -> Any:
        result = compared(self, other, 1, True)
        return ndarray.__le__(self, other) if result is None else result

    def __gt__(self, other: Any) -> Any:
        result = compared(self, other, -1, False)
        return ndarray.__gt__(self, other) if result is None else result

    def __ge__(self, other: Any) -> Any:
        result = compared(self, other, -1, True)
        return ndarray.__ge__(self, other) if result is None else result

    def __mod__(self, other: Any) -> Any:
        result = remainders(self.view(ndarray), other) if _is_long(self) else None
        return ndarray.__mod__(self, other) if result is None else _wrapped(result)

    def __mul__(self, other: Any) -> Any:
        result = _mixed_product(self, other)
        return ndarray.__mul__(self, other) if result is None else result

    def __rmul__(self, other: Any) -> Any:
        result = _mixed_product(self, other)
        return ndarray.__rmul__(self, other) if result is None else result

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else _wrapped(array)

    def __repr__(self) -> str:
        return repr(self.view(ndarray))


@native
def column_array(plain: Any, selector: Selector, is_ids: bool) -> Any:
    """Some rows of a column, for a system. For a few, NumPy's own loops are the quicker."""
    count: int = len(plain)
    if count < SMALL:
        return plain
    array = plain.view(ColumnArray)
    array.selector = selector
    if is_ids and plain.item(-1) - plain.item(0) == count - 1:
        array.first_id = plain.item(0)
    return array


@native
def _item(array: Any, key: Any) -> Any:
    plain = array.view(ndarray)
    if _is_mask(key, plain):
        selector = _selector_of(array)
        first_id: int = array.first_id
        if first_id >= 0:
            return _wrapped(selector.rows_of(_plain(key), first_id))
        return _wrapped(selector.picked(plain, _plain(key)))
    if _is_vector(key, plain) and key.dtype is INT64:
        return _wrapped(gathered(plain, _plain(key)))
    return plain[key]


@native
def _set_item(array: Any, key: Any, values: Any) -> None:
    plain = array.view(ndarray)
    if _is_mask(key, plain):
        given = _plain(values) if type(values) is ColumnArray else values
        _selector_of(array).assign(plain, _plain(key), given)
    else:
        plain[key] = values


@native
def _selector_of(array: Any) -> Selector:
    selector: Selector | None = array.selector
    return Selector() if selector is None else selector


@native
def _plain(array: Any) -> Any:
    return array if type(array) is ndarray else array.view(ndarray)


@native
def _is_long(array: Any) -> bool:
    is_long: bool = array.ndim == 1 and len(array) >= SMALL
    return is_long


@native
def _wrapped(array: Any) -> Any:
    if type(array) is ndarray and array.dtype is INT64 and _is_long(array):
        return array.view(ColumnArray)
    return array


@native
def _is_vector(other: Any, array: Any) -> bool:
    """Whether both have one dimension, and `other` is of no subclass with rules of its own."""
    is_plain: bool = type(other) is ndarray or type(other) is ColumnArray
    return is_plain and other.ndim == 1 and array.ndim == 1


@native
def _is_mask(key: Any, array: Any) -> bool:
    return _is_vector(key, array) and key.dtype is BOOL and len(key) == len(array)


@native
def _mixed_product(column: Any, other: Any) -> Any:
    if not (_is_vector(other, column) and _is_long(column) and len(other) == len(column)):
        return None
    one, another = _plain(column), _plain(other)
    return products(another, one) if one.dtype is INT64 else products(one, another)
