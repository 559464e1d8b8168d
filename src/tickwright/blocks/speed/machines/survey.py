"""What in a level has to be ticked, and what is wired to it.

Everything here goes by what a save holds, and never by who is asleep or by a hint for speed.
"""

from __future__ import annotations

from typing import Final, cast

import numpy as np
from numpy.typing import NDArray

from tickwright.blocks.build import Box, Pos
from tickwright.blocks.kernel.block_entities import MOVER, BlockEntity
from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.cell_bits import STATE
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.journal import ROW
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Fluid, Prop, Role
from tickwright.blocks.kernel.states import AIR
from tickwright.blocks.kernel.ticking_area import Work
from tickwright.blocks.physics.maths import floor_of
from tickwright.blocks.registry.traits import Trait
from tickwright.blocks.rules.containers.campfire import CampfireBlockEntity
from tickwright.blocks.rules.containers.furnace import FurnaceBlockEntity
from tickwright.blocks.rules.containers.hopper import HopperBlockEntity
from tickwright.blocks.rules.containers.shulker_box import ShulkerBoxBlockEntity
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.teleport_and_kill import bodies_of
from tickwright.blocks.speed.catch_up.area import CatchUpArea
from tickwright.blocks.speed.catch_up.entities import carries_mob
from tickwright.blocks.speed.catch_up.hopper_links import CARRIES
from tickwright.blocks.speed.catch_up.suspension import NATURAL
from tickwright.blocks.speed.machines.boxes import cells_in
from tickwright.engine.int_list import IntList
from tickwright.engine.native import as_int64s, exposed, native

PISTON_REACH: Final = 13
# These join their neighbours to a machine, though they carry no signal.
JOINING = ("minecraft:slime_block", "minecraft:honey_block", "minecraft:farmland")
STILL = ("minecraft:player", "minecraft:painting", "minecraft:marker")


@exposed
def busy_positions(area: CatchUpArea) -> list[Pos]:
    """Where there is work that no closed form takes on, in the game's coordinates."""
    level, natural = area.level, BlockSet(NATURAL)
    cells = [entry[2] >> 16 for entry in level.fluid_ticks.schedule.entries()]
    cells += [key >> 32 for key, _ in level.events.entries()]
    cells += level.block_entities.movers.to_list()[::MOVER]
    for entry in level.block_ticks.schedule.entries():
        cell: int = entry[2] >> 16
        is_growth = natural.has(level.states, level.state(cell))
        if not (is_growth and area.holds(cell, Work.RANDOM_TICKS)):
            cells.append(cell)
    for block_entity in level.block_entities.table:
        if block_entity is not None and _has_own_work(level, block_entity):
            cells.append(cast(BlockEntity, block_entity).cell)
    found = []
    for each in cells:
        cell = each
        if area.runs_tile_ticks(cell) and not area.bars(level.state(cell)):
            found.append((level.x(cell), level.y(cell), level.z(cell)))
    for entity in bodies_of(level):
        body = cast(Body, entity)
        x, y, z = floor_of(body.x), floor_of(body.y), floor_of(body.z)
        is_still = body.is_a(EntityGroup.FRAME) or body.kind in STILL or body.kind in area.blacklist
        is_still = is_still or (not area.moves_mobs and carries_mob(body))
        if not is_still and area.covers(x, y, z, Work.ENTITIES):
            found.append((x, y, z))
    return found


@native
def _has_own_work(level: Level, block_entity: BlockEntity) -> bool:
    """The closed form for containers says itself which hoppers and furnaces it leaves."""
    if not block_entity.ticks or isinstance(block_entity, HopperBlockEntity | FurnaceBlockEntity):
        return False
    if level.limited and not level.area.runs_block_entity(level, block_entity.cell):
        return False
    if isinstance(block_entity, ShulkerBoxBlockEntity):
        return cast(ShulkerBoxBlockEntity, block_entity).step != 0
    if isinstance(block_entity, CampfireBlockEntity):
        return cast(CampfireBlockEntity, block_entity).occupied != 0
    return True


@native
def is_wired(level: Level, state: int) -> bool:
    """Whether a block can pass on what happens beside it, other than by falling or flowing."""
    states = level.states
    if states.is_a(state, CARRIES | Role.OBSERVER | Trait.HAS_BLOCK_ENTITY):
        return True
    if level.behaviour(state).hears_updates(states, state):
        return states.fluid[state] == Fluid.NONE or states.has(state, Prop.WATERLOGGED)
    return states.type_of(state).name in JOINING


@exposed
def links_chunks(level: Level, state: int) -> bool:
    """Whether it carries signals or items, so that a machine must not be cut at it."""
    return level.states.is_a(state, CARRIES | Role.OBSERVER | Role.STORAGE)


@exposed
def is_randomly_ticking(level: Level, state: int) -> bool:
    return level.behaviour(state).is_randomly_ticking(level.states, state)


@exposed
def covers_grass(level: Level, state: int) -> bool:
    """Whether it is a solid block or a fluid."""
    return level.states.is_a(state, Trait.CONDUCTOR) or level.states.fluid[state] != Fluid.NONE


@exposed
def wired_cells(level: Level, box: Box) -> list[int]:
    found, array = [], cells_in(level, box)
    last: int = AIR
    wired: bool = False
    if len(array):
        cells = as_int64s(array)
        for at in range(len(array)):
            if level.state(cells[at]) != last:
                last = level.state(cells[at])
                wired = is_wired(level, last)
            if wired:
                found.append(cells[at])
    return found


@exposed
def wired_bounds(level: Level, box: Box) -> Box | None:
    """The box around the wired blocks of another, and what they could push or read through."""
    bounds = IntList()
    for each in wired_cells(level, box):
        cell: int = each
        state = level.state(cell)
        include(bounds, level.x(cell), level.y(cell), level.z(cell))
        if level.states.is_a(state, Role.COMPARATOR):  # an item frame may hang on the far side
            cell = level.beside(cell, level.states.get(state, Prop.FACING))
            include(bounds, level.x(cell), level.y(cell), level.z(cell))
        for _ in range(PISTON_REACH if level.states.is_a(state, Role.PISTON) else 0):
            cell = level.beside(cell, level.states.get(state, Prop.FACING))
            if level.state(cell) == AIR:
                break
            include(bounds, level.x(cell), level.y(cell), level.z(cell))
    return as_box(bounds) if bounds.size else None


@native
def include(bounds: IntList, x: int, y: int, z: int) -> None:
    """Stretches a box's six numbers, if there are any yet, to take in a position."""
    if not bounds.size:
        bounds.assign([x, y, z, x, y, z])
    bounds.items[0], bounds.items[3] = min(bounds.items[0], x), max(bounds.items[3], x)
    bounds.items[1], bounds.items[4] = min(bounds.items[1], y), max(bounds.items[4], y)
    bounds.items[2], bounds.items[5] = min(bounds.items[2], z), max(bounds.items[5], z)


@native
def as_box(bounds: IntList) -> Box:
    x0, y0, z0, x1, y1, z1 = bounds.to_list()
    return (x0, y0, z0), (x1, y1, z1)


@exposed
def cells_changed(level: Level) -> NDArray[np.int64]:
    """Those whose block is not what it was at the last snapshot."""
    rows = level.journal.rows.to_array().reshape(-1, ROW)
    changed: NDArray[np.int64] = rows[level.memory["words"][rows[:, 0]] & STATE != rows[:, 1], 0]
    return changed


@exposed
def uses_hoppers(level: Level) -> bool:
    """Whether anything might pick up an item."""
    for block_entity in level.block_entities.table:
        if isinstance(block_entity, HopperBlockEntity):
            return True
    for body in bodies_of(level):
        if cast(Body, body).kind == "minecraft:hopper_minecart":
            return True
    return False
