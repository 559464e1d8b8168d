"""Finds the blocks of some kinds within a distance, as the game does with points of interest."""

from __future__ import annotations

from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.grid import BRICK, SURROUNDED, within_reach
from tickwright.blocks.kernel.level import Level
from tickwright.engine.int_list import IntList
from tickwright.engine.native import Int64s, native

Found = tuple[int, int, int, int]  # the square of a block's distance, and its position


@native
def blocks_within(
    level: Level, wanted: BlockSet, x: int, y: int, z: int, reach: int
) -> list[Found]:
    """Nearest first."""
    found: list[Found] = []
    members = IntList()  # by state
    members.make_room(level.states.count)
    is_known: bool = False
    for state in range(level.states.count):
        members.push(wanted.has(level.states, state))
        is_known = is_known or members.items[state] != 0
    side: int = (reach >> 1) + 2  # in bricks
    if is_known and level.bricks < side * side * side:
        for brick in range(1, level.bricks):
            _search(level, brick, members.items, x, y, z, reach, found)
    elif is_known:
        for up in range(max(y - reach, level.floor) & -4, min(y + reach, level.ceiling) + 1, 4):
            for south in range(z - reach & -4, z + reach + 1, 4):
                for east in range(x - reach & -4, x + reach + 1, 4):
                    if within_reach(east, up, south) and (brick := level.brick_at(east, up, south)):
                        _search(level, brick, members.items, x, y, z, reach, found)
    found.sort()
    return found


@native
def _search(
    level: Level,
    brick: int,
    members: Int64s,
    x: int,
    y: int,
    z: int,
    reach: int,
    found: list[Found],
) -> None:
    start: int = brick * BRICK
    dx, dy, dz = level.x(start) + 2 - x, level.y(start) + 2 - y, level.z(start) + 2 - z
    is_near: bool = dx * dx + dy * dy + dz * dz <= (reach + 4) * (reach + 4)
    if is_near and level.brick_is(brick, SURROUNDED):  # no other brick holds a block
        for cell in range(start, start + BRICK):
            if members[level.state(cell)]:
                dx, dy, dz = level.x(cell) - x, level.y(cell) - y, level.z(cell) - z
                if dx * dx + dy * dy + dz * dz <= reach * reach:
                    found.append((dx * dx + dy * dy + dz * dz, x + dx, y + dy, z + dz))
