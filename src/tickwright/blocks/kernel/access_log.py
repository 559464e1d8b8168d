"""The entries of the log that a level keeps, while `logging`, of what an action reads and does.

An entry is two words: its kind plus a number, and a value.
"""

from __future__ import annotations

from enum import IntEnum
from typing import Final

LOG_WORDS: Final = 1 << 15  # a longer log is abandoned
KIND_SHIFT: Final = 48
NUMBER: Final = (1 << KIND_SHIFT) - 1


class Access(IntEnum):
    """The number and the value of each are named beside it."""

    # The grid. Each is noted before the cell changes.
    REACH = 0  # a cell, its word
    FLIP = 1 << KIND_SHIFT  # a cell whose side masks change, its word
    STORE = 2 << KIND_SHIFT  # a cell, its old state << 16 | its new one
    DATA = 3 << KIND_SHIFT  # a cell, its data

    # Questions that the grid does not answer.
    IS_WAITING = 4 << KIND_SHIFT  # the answer, a tile tick's key
    RUNS_THIS_TICK = 5 << KIND_SHIFT  # the answer, a tile tick's key
    HAS_RAISED = 6 << KIND_SHIFT  # the answer, a block event's key
    ANALOG_OUTPUT = 7 << KIND_SHIFT  # a cell << 3 | a side, the answer
    FRAME_SIGNAL = 8 << KIND_SHIFT  # a cell << 3 | a facing, the answer

    # Work for later.
    TILE_TICK = 9 << KIND_SHIFT  # its delay << 3 | its priority from 0, its key
    FLUID_TICK = 10 << KIND_SHIFT  # its delay, its key
    BLOCK_EVENT = 11 << KIND_SHIFT  # nothing, its key
    LAUNCH = 12 << KIND_SHIFT  # a moving block's cell, its record
    NOTICE = 13 << KIND_SHIFT  # a cell that the random ticks are told of, its old state
    ON_PLACE = 14 << KIND_SHIFT  # a hopper that has changed, its old state
