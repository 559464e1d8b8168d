"""Steps that take a few vector instructions, which no C compiler finds by itself.

Compiled code uses their twins in `buildtools/intrinsics.py`.
"""

from __future__ import annotations

from tickwright.engine.native import Int32s, UInt8s, UInt64


def flags_as_bits(flags: UInt8s, start: int) -> int:
    """A signed word, with a bit for each of the 64 flags from `start` that is not zero."""
    bits = sum(1 << bit for bit in range(64) if flags[start + bit])
    return bits - (bits >> 63 << 64)


def store_flags(bits: UInt64, flags: UInt8s, start: int) -> None:
    """Stores each of 64 bits as a flag."""
    for bit in range(64):
        flags[start + bit] = bits >> bit & 1


def store_set_bits(byte: int, first: int, rows: Int32s, start: int) -> None:
    """Stores `first` plus the position of each set bit. It may overwrite all of eight places."""
    for spot, bit in enumerate(bit for bit in range(8) if byte >> bit & 1):
        rows[start + spot] = first + bit
