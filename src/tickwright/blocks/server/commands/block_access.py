"""One block's state, data and items, by its position in the game's coordinates."""

from __future__ import annotations

from typing import cast

from tickwright.blocks.build import Nbt, Pos, spell_position
from tickwright.blocks.kernel.access import locate, locate_to_write
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Fluid, Role
from tickwright.blocks.kernel.states import AIR
from tickwright.blocks.physics.inventory.container_block import ContainerBlock
from tickwright.blocks.physics.inventory.inventory import Inventory
from tickwright.blocks.placing import load_data
from tickwright.blocks.registry.traits import Trait
from tickwright.engine.native import exposed, native
from tickwright.errors import TickwrightError


@native
def _user_pos(level: Level, pos: Pos) -> Pos:
    x, y, z = level.origin
    return pos[0] - x, pos[1] - y, pos[2] - z


@exposed
def check_writable(level: Level, pos: Pos) -> None:
    locate_to_write(level, _user_pos(level, pos))


@exposed
def bricks_made(level: Level) -> int:
    return level.bricks_made


@native
def _cell(level: Level, pos: Pos) -> int:
    if not level.floor <= pos[1] <= level.ceiling:
        raise TickwrightError(f"{spell_position(_user_pos(level, pos))} is outside the world")
    return locate(level, _user_pos(level, pos), False)


@exposed
def state_at(level: Level, pos: Pos) -> str:
    return level.states.name(level.current_state(_cell(level, pos)))


@exposed
def data_at(level: Level, pos: Pos) -> Nbt | None:
    """None if the block is of a kind that has none. The caller must not change it."""
    cell = _cell(level, pos)
    if not level.states.is_a(level.state(cell), Trait.HAS_BLOCK_ENTITY):
        return None
    level.prepare_to_read()
    state = level.state(cell)
    nbt = level.behaviour(state).save(level, cell, state) or {}
    return nbt | {"id": level.states.type_of(state).block_entity}


@exposed
def set_data_at(level: Level, pos: Pos, nbt: Nbt) -> None:
    level.prepare_to_edit(pos, pos)
    cell = _cell(level, pos)
    load_data(level, cell, nbt)
    if level.states.is_a(level.state(cell), Role.ANALOG):
        level.update_comparators(cell, level.state(cell))


@native
def _inventory(level: Level, pos: Pos) -> Inventory:
    cell = _cell(level, pos)
    state = level.state(cell)
    if not level.states.is_a(state, Role.STORAGE) or level.block_entities.at(level, cell) is None:
        raise TickwrightError("the block there is not a container")
    return cast(ContainerBlock, level.behaviour(state)).unpacked(level, cell, state)


@exposed
def stacks_at(level: Level, pos: Pos) -> list[int]:
    """A container's own slots: half of a double chest has 27."""
    return _inventory(level, pos).stacks()


@exposed
def set_stacks_at(level: Level, pos: Pos, stacks: list[int]) -> None:
    inventory = _inventory(level, pos)
    inventory.assign(level, stacks)
    inventory.changed(level)


@exposed
def surface_at(level: Level, x: int, z: int, top: int, heightmap: str) -> int:
    """One above the highest block, from `top` down, that the heightmap counts."""
    states = level.states
    for y in range(min(top, level.ceiling), level.floor - 1, -1):
        state = level.state(_cell(level, (x, y, z)))
        if state == AIR:
            continue
        stops = states.is_a(state, Trait.BLOCKS_MOTION)
        stops |= heightmap != "ocean_floor" and states.fluid[state] != Fluid.NONE
        if heightmap == "motion_blocking_no_leaves":
            stops &= not states.type_of(state).name.endswith("_leaves")
        if stops or heightmap == "world_surface":
            return y + 1
    return level.floor
