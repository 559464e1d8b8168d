"""The markers and types that let ordinary typed Python compile to C (see docs/compiling.md).

Uncompiled, the markers do nothing and an array is a `memoryview`.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from contextlib import nullcontext
from ctypes import c_float
from threading import get_ident
from typing import Any, Protocol, TypeAlias, TypeVar

T = TypeVar("T")


class Array(Protocol[T]):
    """A bare pointer when compiled: it can be indexed, and nothing else."""

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...


UInt64: TypeAlias = int
Int8s: TypeAlias = Array[int]
UInt8s: TypeAlias = Array[int]
UInt16s: TypeAlias = Array[int]
Int32s: TypeAlias = Array[int]
UInt32s: TypeAlias = Array[int]
Int64s: TypeAlias = Array[int]
Float32s: TypeAlias = Array[float]
Float64s: TypeAlias = Array[float]


def _marker(definition: T) -> T:
    return definition


native = _marker  # a C class or function, which only compiled code can call
inline = _marker  # the same, and copied into callers in other modules
leaf = _marker  # inline, and it cannot raise, so its callers do not check
exposed = _marker  # a C function or method that Python can call too
plain = _marker  # a method of a native class that stays a Python method
without_gil = _marker  # may be called inside `with gil_released:`
gil_released = nullcontext()


def _view(array: Any) -> Array[Any]:
    """Borrows a contiguous array, NumPy's or Python's, which the caller must keep alive."""
    view = memoryview(array)
    return view if view.ndim == 1 else memoryview(array.reshape(-1))


as_int8s = as_uint8s = as_uint16s = as_int32s = as_uint32s = as_int64s = _view
as_float32s = as_float64s = _view


def lowest_bit(mask: int) -> int:
    """The index of the lowest set bit of a mask that is not zero."""
    return (mask & -mask).bit_length() - 1


def highest_bit(mask: int) -> int:
    """The index of the highest set bit of a mask that is not zero."""
    return mask.bit_length() - 1


def leading_zeros(mask: int) -> int:
    """Of 64 bits that are not all zero."""
    return 64 - mask.bit_length()


def count_bits(mask: int) -> int:
    return mask.bit_count()


def unlikely(condition: bool) -> bool:
    """Tells the compiler to keep the code for a true condition out of the way."""
    return condition


def single(value: float) -> float:
    """Rounds to the nearest 32-bit float."""
    return c_float(value).value


def truncate(value: float) -> int:
    """Drops the fraction of a finite number that fits 64 bits."""
    return int(value)


def whole(value: Any) -> int:
    """Takes any integer, NumPy's too. Raises `TypeError`, or compiled `OverflowError`."""
    return operator.index(value)


def small(value: Any, bound: int) -> int:
    """The value if it is a built-in `int` nearer to zero than `bound`, and otherwise `bound`."""
    return value if type(value) is int and -bound < value < bound else bound


def small_of_three(value: Any, index: int, bound: int) -> int:
    """`small` of one item of a built-in tuple of three. For anything else it is `bound`."""
    return small(value[index], bound) if type(value) is tuple and len(value) == 3 else bound


def check_signals() -> None:
    """Lets Ctrl-C through in a long compiled loop. The interpreter does so unasked."""


def thread_id() -> int:
    return get_ident()


def before_python(function: Callable[[], None] | None) -> None:
    """Calls a compiled function once, just before this thread next runs Python code.

    `None` cancels that. Uncompiled, Python code is running already.
    """
    if function is not None:
        function()
