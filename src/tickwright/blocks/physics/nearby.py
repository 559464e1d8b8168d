"""Finding the cells around a block, and asking what is in them."""

from __future__ import annotations

from typing import cast

from tickwright.blocks.kernel.directions import DOWN, EAST, NORTH, SOUTH, WEST
from tickwright.blocks.kernel.entities import Entity, EntityGroup
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.states import AIR, States
from tickwright.engine.native import inline, native


@inline
def offset(level: Level, cell: int, dx: int, dy: int, dz: int) -> int:
    """The cell so far from another, for reading, or for writing within four cells of a block."""
    return level.find(level.x(cell) + dx, level.y(cell) + dy, level.z(cell) + dz)


@native
def claim_offset(level: Level, cell: int, dx: int, dy: int, dz: int) -> int:
    """`offset`, for writing at any distance."""
    return level.claim(level.x(cell) + dx, level.y(cell) + dy, level.z(cell) + dz)


@inline
def three_by_three(level: Level, middle: int, index: int) -> int:
    """One of the nine cells level with `middle`: 0 is north-west, 4 the middle, 8 south-east."""
    cell = middle if index // 3 == 1 else level.beside(middle, NORTH if index < 3 else SOUTH)
    return cell if index % 3 == 1 else level.beside(cell, EAST if index % 3 else WEST)


@inline
def is_empty(level: Level, cell: int) -> bool:
    """Whether it is air, and inside the world."""
    return level.state(cell) == AIR and level.in_bounds(cell)


@native
def column_height(level: Level, cell: int, state: int, most: int) -> int:
    """How many of the same block it stands on, itself included, counting no further than `most`."""
    height: int = 1
    cell = level.beside(cell, DOWN)
    while height < most and level.states.same_block(level.state(cell), state):
        height, cell = height + 1, level.beside(cell, DOWN)
    return height


@native
def is_overcrowded(level: Level, cell: int, state: int) -> bool:
    """Whether five of its kind, itself included, are within four sideways and one up or down.

    That stops a vine or a mushroom spreading.
    """
    count: int = 0
    for row in range(9 * 3):
        near = offset(level, cell, -4, row // 9 - 1, row % 9 - 4)
        for _ in range(9):
            count += level.states.same_block(level.state(near), state)
            near = level.beside(near, EAST)
        if count >= 5:
            return True
    return False


@native
def block_name(states: States, state: int) -> str:
    """The name of its block, without "minecraft:"."""
    return states.type_of(state).name.removeprefix("minecraft:")


@native
def lift_entities(level: Level, cell: int, top: float) -> None:
    """The block is about to grow to this height. What stands lower in its cell is raised."""
    entities, x, y, z = level.entities, level.x(cell), level.y(cell), level.z(cell)
    count = (
        entities.search(x, y, z, x + 1, y + top, z + 1, EntityGroup.ANY)
        if entities.population
        else 0
    )
    standing = []
    for index in range(count):
        standing.append(entities.found(index))
    for each in standing:
        entity = cast(Entity, each)
        entities.shove(level, entity, 0.0, min(y + top - entity.y0, 1.0), 0.0)
