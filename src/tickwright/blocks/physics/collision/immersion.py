"""How deep an entity is in a fluid, and which way the currents there push it."""

from __future__ import annotations

from math import sqrt
from typing import Final

from tickwright.blocks.kernel.properties import Fluid
from tickwright.blocks.physics.collision.block_cache import (
    ALONG_Z,
    BIT_X,
    BIT_Y,
    BIT_Z,
    FLOW,
    FLOWS,
    UNKNOWN,
    WET,
    WORDS,
)
from tickwright.blocks.physics.collision.block_physics import BlockFlag
from tickwright.blocks.physics.collision.positioned_entity import PositionedEntity, spanned
from tickwright.blocks.physics.fluid_flow import family, fluid_height
from tickwright.blocks.physics.maths import FLOAT_EPSILON, ceil_of, floor_of, sign_of
from tickwright.engine.native import count_bits, inline, lowest_bit, native

MARGIN: Final = 0.001  # the game shrinks the box by this much
SHALLOW: Final = 0.4  # a current is weaker in less than this depth


@native
def touches_water(entity: PositionedEntity) -> bool:
    """Whether its box is in a cell that holds water, however little."""
    x0, x1 = floor_of(entity.x0 + MARGIN), ceil_of(entity.x1 - MARGIN) - 1
    y0, y1 = floor_of(entity.y0 + MARGIN), ceil_of(entity.y1 - MARGIN) - 1
    z0, z1 = floor_of(entity.z0 + MARGIN), ceil_of(entity.z1 - MARGIN) - 1
    return entity.context.blocks.flags_in(x0, y0, z0, x1, y1, z1) & BlockFlag.WATER != 0


@inline
def depth_in(entity: PositionedEntity, fluid: int, dry_below: float) -> float:
    """It leaves the current in the entity's `flow_x`, `flow_y` and `flow_z`."""
    if fluid != Fluid.WATER or entity.mask(WET) == UNKNOWN or dry_below > entity.y0 + MARGIN:
        return depth_from_grid(entity, fluid, max(entity.y0 + MARGIN, dry_below))
    if entity.water_version != entity.context.cache.version:
        measure_cached_water(entity)
    return entity.water_depth


@native
def depth_from_grid(entity: PositionedEntity, fluid: int, feet: float) -> float:
    level, current = entity.context.level, entity.context.current
    depth: float = 0.0
    dx: float = 0.0
    dy: float = 0.0
    dz: float = 0.0
    for x in range(floor_of(entity.x0 + MARGIN), ceil_of(entity.x1 - MARGIN)):
        for y in range(floor_of(feet), ceil_of(entity.y1 - MARGIN)):
            for z in range(floor_of(entity.z0 + MARGIN), ceil_of(entity.z1 - MARGIN)):
                cell = entity.context.blocks.find(x, y, z)
                if family(level.states, level.state(cell)) != fluid:
                    continue
                surface = y + fluid_height(level, cell)
                if surface >= feet:
                    depth = max(depth, surface - entity.y0)
                    current.measure(level, cell)
                    share = depth if depth < SHALLOW else 1.0
                    dx += current.x * share
                    dy += current.y * share
                    dz += current.z * share
    _set_flow(entity, dx, dy, dz)
    entity.water_version = UNKNOWN
    return depth


@native
def measure_cached_water(entity: PositionedEntity) -> None:
    """The same, from what its vicinity remembers."""
    rows, flows = entity.context.cache.rows, entity.context.cache.flows
    row, feet = entity.vicinity * WORDS, entity.y0 + MARGIN
    cells = spanned(entity.x0 + MARGIN, entity.x1 - MARGIN, entity.corner_x, ALONG_Z)
    cells *= spanned(entity.z0 + MARGIN, entity.z1 - MARGIN, entity.corner_z, 1)
    cells = cells * entity.layers(feet, entity.y1 - MARGIN) & rows[row + WET]
    depth: float = 0.0
    dx: float = 0.0
    dy: float = 0.0
    dz: float = 0.0
    while cells:
        bit: int = lowest_bit(cells)
        at: int = rows[row + FLOWS] + FLOW * count_bits(rows[row + WET] & (cells & -cells) - 1)
        cells &= cells - 1
        if flows[at] == 0:
            _measure_flow(entity, at, bit)
        surface = entity.cell_y + BIT_Y[bit] + flows[at]
        if surface >= feet:
            depth = max(depth, surface - entity.y0)
            share = depth if depth < SHALLOW else 1.0
            dx += flows[at + 1] * share
            dy += flows[at + 2] * share
            dz += flows[at + 3] * share
    _set_flow(entity, dx, dy, dz)
    entity.water_depth, entity.water_version = depth, entity.context.cache.version


@native
def _measure_flow(entity: PositionedEntity, at: int, bit: int) -> None:
    level, current, flows = entity.context.level, entity.context.current, entity.context.cache.flows
    x, y, z = entity.cell_x + BIT_Z[bit], entity.cell_y + BIT_Y[bit], entity.cell_z + BIT_X[bit]
    cell = level.find(x, y, z)
    current.measure(level, cell)
    flows[at], flows[at + 1] = fluid_height(level, cell), current.x
    flows[at + 2], flows[at + 3] = current.y, current.z


@inline
def _set_flow(entity: PositionedEntity, dx: float, dy: float, dz: float) -> None:
    entity.flow_x = entity.flow_y = entity.flow_z = 0.0
    if dx * dx + dy * dy + dz * dz >= FLOAT_EPSILON:
        if dy == 0 and (dx == 0 or dz == 0):  # along an axis, which is exact with no root
            entity.flow_x, entity.flow_z = sign_of(dx), sign_of(dz)
            return
        length = sqrt(dx * dx + dy * dy + dz * dz)
        entity.flow_x, entity.flow_y, entity.flow_z = dx / length, dy / length, dz / length
