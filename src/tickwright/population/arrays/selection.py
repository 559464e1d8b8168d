"""Picks rows by a mask or by indexes, several times quicker than NumPy does.

Nearly every rule picks rows by a mask, as in `chunk.ids[poor]`. NumPy branches on each flag, and a
mixed mask makes the processor mispredict. Here flags become bits, whose rows are listed several at
a time with no branch.
"""

from __future__ import annotations

from typing import Any, Final, final

import numpy as np
from numpy import empty

from tickwright.engine.native import (
    Int32s,
    Int64s,
    UInt8s,
    UInt64,
    as_int32s,
    as_int64s,
    as_uint8s,
    count_bits,
    exposed,
    gil_released,
    lowest_bit,
    native,
    without_gil,
)
from tickwright.engine.rng import WORD
from tickwright.population.arrays.intrinsics import flags_as_bits, store_set_bits

SMALL: Final = 2048  # rows, under which NumPy's own way is as quick
MAX_ROWS: Final = (1 << 31) - 128  # which are listed in 32 bits
KEEP_GIL_BELOW: Final = 4096  # rows, which are copied in less time than getting the GIL back
TOP_BIT: Final = 1 << 63
AT_ONCE: Final = 6  # rows that are listed with no branch, from the 64 flags of a sparse mask
INT64, INT32, UINT8 = np.dtype(np.int64), np.dtype(np.int32), np.dtype(np.uint8)


@native
@final
class Selector:
    """Keeps the rows of the last mask, since a rule often picks from several columns by one.

    A mask can be written to at any time, so it is known again by its flags and not its identity.
    """

    _bits: Any
    _rows: Any
    _length: int  # of the mask
    _count: int  # of its rows

    def __init__(self) -> None:
        self._bits = self._rows = None
        self._length = self._count = -1

    def picked(self, column: Any, mask: Any) -> Any:
        """`column[mask]`, for plain arrays of the same one dimension."""
        if not SMALL <= len(mask) <= MAX_ROWS:
            return column[mask]
        size: int = dense_item_size(column)
        if size != 8 and size != 4:
            return column.take(self.rows_of(mask, 0))
        count: int = self._list(mask)
        listed, found = self._rows, empty(count, INT64 if size == 8 else INT32)
        rows = as_int32s(listed)
        if size == 4:
            _pick_halves(as_int32s(column.view(INT32)), rows, count, as_int32s(found))
            return found.view(column.dtype)
        values, output = as_int64s(_as_words(column)), as_int64s(found)
        if count < KEEP_GIL_BELOW:
            _pick(values, rows, count, output)
        else:
            with gil_released:
                _pick(values, rows, count, output)
        return _as_type(found, column.dtype)

    def assign(self, column: Any, mask: Any, values: Any) -> None:
        """`column[mask] = values`, for plain arrays of the same one dimension."""
        size: int = dense_item_size(column) if SMALL <= len(mask) <= MAX_ROWS else 0
        if (size != 8 and size != 4) or not _can_copy(values, column, self._list(mask)):
            column[self.rows_of(mask, 0)] = values
            return
        listed, count = self._rows, self._count
        rows = as_int32s(listed)
        if size == 4:
            _put_halves(as_int32s(values.view(INT32)), rows, count, as_int32s(column.view(INT32)))
            return
        given, target = as_int64s(_as_words(values)), as_int64s(_as_words(column))
        if count < KEEP_GIL_BELOW:
            _put(given, rows, count, target)
        else:
            with gil_released:
                _put(given, rows, count, target)

    def rows_of(self, mask: Any, first: int) -> Any:
        """`numpy.flatnonzero(mask) + first`."""
        if not SMALL <= len(mask) <= MAX_ROWS:
            return mask.nonzero()[0] + first
        count: int = self._list(mask)
        listed, found = self._rows, empty(count, INT64)
        rows, output = as_int32s(listed), as_int64s(found)
        for index in range(count):
            output[index] = first + rows[index]
        return found

    def _list(self, mask: Any) -> int:
        """Brings `_rows` up to date, and returns their number."""
        length: int = len(mask)
        words: int = (length + 63) >> 6
        is_new: bool = length != self._length
        self._length = -1  # in case memory runs out
        if is_new:
            self._bits = empty(words, INT64)
        dense = mask.view(UINT8) if mask.flags.c_contiguous else mask.astype(UINT8)
        bits = as_int64s(self._bits)
        if _pack(as_uint8s(dense), length, bits) or is_new:
            self._count = _count_set(bits, words)
            self._rows = empty(self._count + 8, INT32)  # listing writes past the end
            if self._count > AT_ONCE * words * 3 // 4:
                _list_dense(bits, words, as_int32s(self._rows))
            else:
                _list_sparse(bits, words, as_int32s(self._rows))
        self._length = length
        return self._count


@exposed
def picked(column: Any, mask: Any) -> Any:
    """As `Selector.picked`, for a mask that is used once."""
    return Selector().picked(column, mask)


@exposed
def rows_of(mask: Any, first: int) -> Any:
    """As `Selector.rows_of`, for a mask that is used once."""
    return Selector().rows_of(mask, first)


@exposed
def gathered(table: Any, indexes: Any) -> Any:
    """`table[indexes]`, for plain arrays of one dimension and 64-bit indexes."""
    count: int = len(indexes)
    size: int = len(table)
    if count < SMALL or not (size and is_words(table) and is_words(indexes)):
        return table[indexes]
    found = empty(count, INT64)
    values, rows, output = as_int64s(_as_words(table)), as_int64s(indexes), as_int64s(found)
    in_range: bool = False
    with gil_released:
        in_range = _gather(values, size, rows, count, output)
    return _as_type(found, table.dtype) if in_range else table[indexes]


@native
def dense_item_size(array: Any) -> int:
    """The bytes of an item if compiled code can read the array as plain numbers, and else 0."""
    flags, dtype = array.flags, array.dtype
    size: int = dtype.itemsize
    return size if flags.c_contiguous and flags.aligned and not dtype.hasobject else 0


@native
def is_words(array: Any) -> bool:
    return dense_item_size(array) == 8


@native
def _can_copy(values: Any, column: Any, count: int) -> bool:
    """Whether there is nothing to convert, repeat or refuse."""
    if type(values) is not np.ndarray or values.dtype is not column.dtype:
        return False
    if values.shape != (count,) or not dense_item_size(values) or not column.flags.writeable:
        return False
    return not np.may_share_memory(values, column)


@native
def _as_words(array: Any) -> Any:
    return _as_type(array, INT64)


@native
def _as_type(array: Any, dtype: Any) -> Any:
    return array if array.dtype is dtype else array.view(dtype)


@native
def _pack(flags: UInt8s, length: int, bits: Int64s) -> bool:
    """Stores a bit for each flag. Returns whether any differs from the bit that was there."""
    changed: int = 0
    whole: int = length >> 6
    for word in range(whole):
        packed: int = flags_as_bits(flags, 64 * word)
        changed |= packed ^ bits[word]
        bits[word] = packed
    if length & 63:
        packed = 0
        for row in range(length - 1, 64 * whole - 1, -1):
            packed = 2 * packed + (1 if flags[row] else 0)
        changed |= packed ^ bits[whole]
        bits[whole] = packed
    return changed != 0


@native
def _count_set(bits: Int64s, words: int) -> int:
    count: int = 0
    for word in range(words):
        count += count_bits(bits[word] & WORD)
    return count


@native
def _list_dense(bits: Int64s, words: int, rows: Int32s) -> None:
    """Takes the same time whatever the flags are."""
    count: int = 0
    for word in range(words):
        packed: int = bits[word]
        for part in range(8):
            byte: int = packed >> (8 * part) & 255
            store_set_bits(byte, 64 * word + 8 * part, rows, count)
            count += count_bits(byte)


@native
def _list_sparse(bits: Int64s, words: int, rows: Int32s) -> None:
    """Takes time by the number of rows. What it writes past a word's rows is overwritten next."""
    count: int = 0
    for word in range(words):
        left: UInt64 = bits[word] & WORD
        end: int = count + count_bits(left)
        while count < end:
            for spot in range(AT_ONCE):
                rows[count + spot] = 64 * word + lowest_bit(left | TOP_BIT)
                left &= left - 1
            count += AT_ONCE
        count = end


@native
@without_gil
def _pick(values: Int64s, rows: Int32s, count: int, output: Int64s) -> None:
    for index in range(count):
        output[index] = values[rows[index]]


@native
def _pick_halves(values: Int32s, rows: Int32s, count: int, output: Int32s) -> None:
    for index in range(count):
        output[index] = values[rows[index]]


@native
@without_gil
def _put(values: Int64s, rows: Int32s, count: int, target: Int64s) -> None:
    for index in range(count):
        target[rows[index]] = values[index]


@native
def _put_halves(values: Int32s, rows: Int32s, count: int, target: Int32s) -> None:
    for index in range(count):
        target[rows[index]] = values[index]


@native
@without_gil
def _gather(values: Int64s, size: UInt64, rows: Int64s, count: int, output: Int64s) -> bool:
    """Gives up at an index that is negative or too large."""
    for four in range(count >> 2):
        first: UInt64 = rows[4 * four] & WORD
        second: UInt64 = rows[4 * four + 1] & WORD
        third: UInt64 = rows[4 * four + 2] & WORD
        fourth: UInt64 = rows[4 * four + 3] & WORD
        if first >= size or second >= size or third >= size or fourth >= size:
            return False
        a, b, c, d = values[first], values[second], values[third], values[fourth]
        output[4 * four], output[4 * four + 1] = a, b
        output[4 * four + 2], output[4 * four + 3] = c, d
    for index in range(count & ~3, count):
        first = rows[index] & WORD
        if first >= size:
            return False
        output[index] = values[first]
    return True
