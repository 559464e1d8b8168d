"""Reads and changes a level by the positions and names that users give.

Compiled code has no bounds checks, so every position is checked here, on its way in.
"""

from __future__ import annotations

import operator
from collections.abc import Sequence
from contextlib import suppress
from math import prod
from typing import Any, Final

import numpy as np

from tickwright.blocks.build import Box, Pos, spell_position
from tickwright.blocks.kernel.cell_bits import COMPILED
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.grid import PINNED, REACH
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Role
from tickwright.blocks.kernel.recorder import Happening
from tickwright.blocks.registry import complete_state
from tickwright.engine.native import exposed, inline, native, small_of_three
from tickwright.errors import TickwrightError

FAR: Final = 1 << 29
MAX_FILL: Final = 100_000_000
MAX_SIDE: Final = 100_000  # a line takes far more memory for each block than a cube does
MAX_TICKS: Final = 10**18


@inline
def locate(level: Level, pos: Any, claiming: bool) -> int:
    x: int = small_of_three(pos, 0, FAR)
    y: int = small_of_three(pos, 1, FAR)
    z: int = small_of_three(pos, 2, FAR)
    if max(x, y, z) == FAR:
        x, y, z = checked_position(pos)
    if claiming:
        return level.claim(x + level.origin_x, y + level.origin_y, z + level.origin_z)
    return level.cell_at(x + level.origin_x, y + level.origin_y, z + level.origin_z)


@exposed
def checked_position(pos: Any) -> Pos:
    with suppress(TypeError, ValueError):
        x, y, z = map(operator.index, pos)
        if max(abs(x), abs(y), abs(z)) < FAR:
            return x, y, z
    raise TickwrightError(f"a position is three whole numbers within the world: {pos!r}")


@native
def locate_to_write(level: Level, pos: Any) -> int:
    cell = locate(level, pos, True)
    if not level.in_bounds(cell):
        floor, ceiling = level.floor - level.origin_y, level.ceiling - level.origin_y
        raise TickwrightError(
            f"{spell_position(pos)} is outside the world, which runs from y={floor} to y={ceiling} "
            f"and {REACH:,} blocks sideways"
        )
    return cell


@exposed
def cell_of(level: Level, pos: Any) -> int:
    """The cell at a position, for reading. The caller may keep it, so its brick is never freed."""
    cell = locate(level, pos, False)
    level.flag_brick(cell >> 6, PINNED)
    return cell


@exposed
def writable_cell(level: Level, pos: Any) -> int:
    """The same, for writing."""
    cell = locate_to_write(level, pos)
    level.flag_brick(cell >> 6, PINNED)
    return cell


@exposed
def state_number(level: Level, state: Any) -> int:
    """The level's number for a state that a user spelt."""
    if not isinstance(state, str):
        raise TickwrightError(f"a block state is text, such as 'repeater[delay=2]': {state!r}")
    number = level.spellings.get(state)
    if number is None:
        number = level.spellings[state] = level.named(complete_state(state))
    return number


@exposed
def get_block(level: Level, pos: Any) -> str:
    return level.states.name(level.current_state(locate(level, pos, False)))


@inline
def peek_block(level: Level, pos: Any) -> Any:
    """`get_block` if it can be answered with no Python and no write, and otherwise `None`."""
    x: int = small_of_three(pos, 0, FAR)
    y: int = small_of_three(pos, 1, FAR)
    z: int = small_of_three(pos, 2, FAR)
    cell = level.cell_at(x + level.origin_x, y + level.origin_y, z + level.origin_z)
    if max(x, y, z) == FAR:
        return None
    if level.words[cell] & COMPILED and level.states.is_a(level.state(cell), Role.DUST):
        return None
    return level.states.names[level.current_state(cell)]


@exposed
def set_block(level: Level, pos: Any, state: Any) -> None:
    number, cell = state_number(level, state), locate_to_write(level, pos)
    level.begin(Happening.EDIT, cell, number, 0, 0)
    level.set(cell, number, NORMAL)


@exposed
def use_block(level: Level, pos: Any) -> None:
    cell = locate(level, pos, False)
    state = level.state(cell)
    if not level.states.is_a(state, Role.SWITCH):  # those ask a circuit, and tell it
        state = level.state_to_edit(cell)
    level.begin(Happening.USE, cell, state, 0, 0)
    if not level.behaviour(state).use(level, cell, state):
        name = level.states.type_of(state).name.removeprefix("minecraft:")
        raise TickwrightError(f"a click does nothing to the {name} at {spell_position(pos)}")


@exposed
def game_box(level: Level, box: Any) -> Box:
    """The blocks that a user's box touches, lowest corner first, in the game's coordinates."""
    corners = np.clip(np.floor(np.array(box, float)), -FAR, FAR).astype(int) + level.origin
    return tuple(corners.min(axis=0).tolist()), tuple(corners.max(axis=0).tolist())


def check_span(action: str, size: Sequence[int]) -> None:
    if prod(size) > MAX_FILL or max(size) > MAX_SIDE:
        raise TickwrightError(
            f"one {action} covers at most {MAX_FILL:,} blocks, and {MAX_SIDE:,} along a side"
        )
