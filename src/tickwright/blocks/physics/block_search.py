"""Finds the blocks of some kinds within a distance, as the game does with points of interest."""

from __future__ import annotations

from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.grid import BRICK, SURROUNDED
from tickwright.blocks.kernel.level import Level
from tickwright.engine.native import native

Found = tuple[int, int, int, int]  # the square of a block's distance, and its position


@native
def blocks_within(
    level: Level, wanted: BlockSet, x: int, y: int, z: int, reach: int
) -> list[Found]:
    """Nearest first."""
    found: list[Found] = []
    is_known: bool = False
    for first in level.states.first:
        is_known = is_known or wanted.has(level.states, first)
    side: int = (reach >> 1) + 2  # in bricks
    volume: int = side * side * side
    for at in range(min(volume, level.bricks) if is_known else 0):
        brick: int = at
        if volume < level.bricks:
            dx, dy, dz = at % side, at // side % side, at // (side * side)
            brick = level.find(x - reach + 4 * dx, y - reach + 4 * dy, z - reach + 4 * dz) >> 6
        if level.brick_is(brick, SURROUNDED):  # no other holds a block
            start = brick * BRICK
            dx, dy, dz = level.x(start) + 2 - x, level.y(start) + 2 - y, level.z(start) + 2 - z
            if dx * dx + dy * dy + dz * dz > (reach + 4) * (reach + 4):
                continue
            for cell in range(start, start + BRICK):
                if level.state(cell) and wanted.has(level.states, level.state(cell)):
                    dx, dy, dz = level.x(cell) - x, level.y(cell) - y, level.z(cell) - z
                    if dx * dx + dy * dy + dz * dz <= reach * reach:
                        found.append((dx * dx + dy * dy + dz * dz, x + dx, y + dy, z + dz))
    found.sort()
    return found
