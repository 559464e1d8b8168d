"""What the catch-up of containers needs to know of the blocks around them."""

from __future__ import annotations

from typing import Final, NamedTuple, cast

from tickwright.blocks.build import Nbt, Pos
from tickwright.blocks.kernel.cell_bits import HEARS_UPDATES
from tickwright.blocks.kernel.directions import UP
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.kernel.ticking_area import Work
from tickwright.blocks.physics.inventory.inventory import Inventory
from tickwright.blocks.rules.containers.campfire import CampfireBlockEntity
from tickwright.blocks.rules.containers.chest import ChestBlockEntity, partner_side
from tickwright.blocks.rules.containers.furnace import FurnaceBlockEntity
from tickwright.blocks.speed.catch_up.area import BLACKLISTED, CatchUpArea
from tickwright.blocks.speed.growth.watchers import is_read_by_redstone
from tickwright.engine.native import exposed, native

CARRIES: Final = Role.SOURCE | Role.DUST | Role.DIODE | Role.PISTON | Role.RAIL | Role.MOVING
RESTLESS = ("crafter", "jukebox")


class Container(NamedTuple):
    """A container, as a part of a network."""

    order: int
    pos: Pos
    state: str
    pushes_to: int  # the cells that it pushes to and pulls from, and that of its other half; or 0
    pulls_from: int
    partner: int


@exposed
def containers_of(level: Level) -> dict[int, Container]:
    containers = {}
    for each in level.block_entities.table:
        if isinstance(each, Inventory) and not isinstance(each, CampfireBlockEntity):
            cell: int = cast(Inventory, each).cell
            state = level.state(cell)
            links = [0, 0, 0]
            if level.states.is_a(state, Role.HOPPER):
                links[0] = _storage(level, cell, level.states.get(state, Prop.FACING))
                links[1] = _storage(level, cell, UP)
            links[2] = _other_half(level, each)
            containers[cell] = Container(
                each.order, level.position(cell), level.states.name(state), *links
            )
    return containers


@native
def _storage(level: Level, cell: int, side: int) -> int:
    near = level.beside(cell, side)
    is_held = level.block_entities.at(level, near) is not None
    return near if is_held and level.states.is_a(level.state(near), Role.STORAGE) else 0


@exposed
def is_inside(area: CatchUpArea, cell: int) -> bool:
    level = area.level
    runs = not level.limited or level.area.runs_block_entity(level, cell)
    return runs and area.holds(cell, Work.BLOCKS)


@exposed
def may_work(level: Level, cell: int, container: Container) -> bool:
    """Whether it might do more than cool down, if nothing around it changed.

    It goes by what a save holds. Who is asleep would say more, but differs after a load.
    """
    state, inventory = level.state(cell), cast(Inventory, level.block_entities.at(level, cell))
    if isinstance(inventory, FurnaceBlockEntity):
        return inventory.occupied != 0 or cast(FurnaceBlockEntity, inventory).timers(level)[0] > 0
    if level.states.type_of(state).name.endswith("shulker_box"):
        return False
    if not level.states.is_a(state, Role.HOPPER):
        return inventory.ticks and inventory.occupied != 0
    if not level.states.is_set(state, Prop.ENABLED):
        return False
    ahead = level.state_beside(cell, level.states.get(state, Prop.FACING))
    if (inventory.occupied and level.states.is_a(ahead, Role.STORAGE)) or inventory.has_loot_table:
        return True
    if container.pulls_from:
        above = cast(Inventory, level.block_entities.at(level, container.pulls_from))
        if above.occupied or above.has_loot_table or _other_half_holds(level, above):
            return True
    elif level.states.is_a(level.state_beside(cell, UP), Role.STORAGE):
        return True
    return _reaches_entity(level, cell)


@native
def _other_half_holds(level: Level, inventory: Inventory) -> bool:
    cell = _other_half(level, inventory)
    return cell != 0 and cast(Inventory, level.block_entities.at(level, cell)).occupied != 0


@native
def _other_half(level: Level, inventory: Inventory) -> int:
    state = level.state(inventory.cell)
    if isinstance(inventory, ChestBlockEntity) and level.states.is_set(state, Prop.TYPE):
        return _storage(level, inventory.cell, partner_side(level.states, state))
    return 0


@native
def _reaches_entity(level: Level, hopper: int) -> bool:
    x, y, z = level.x(hopper), level.y(hopper), level.z(hopper)
    carts = level.entities.search(x - 1, y - 1, z - 1, x + 2, y + 2, z + 2, EntityGroup.CONTAINER)
    return carts + level.entities.search(x, y, z, x + 1, y + 2, z + 1, EntityGroup.ITEM) > 0


@exposed
def obstacle_at(area: CatchUpArea, cell: int) -> str:
    """Why a container cannot be caught up, if it cannot."""
    level, state = area.level, area.level.state(cell)
    inventory = cast(Inventory, level.block_entities.at(level, cell))
    if area.bars(state):
        return BLACKLISTED
    if inventory.has_loot_table or level.states.type_of(state).name.endswith(RESTLESS):
        return "it does more than hold and cook"
    if is_read_by_redstone(level, cell):
        return "a comparator or an observer reads it"
    if level.states.is_a(state, Role.HOPPER):
        for side in (UP, level.states.get(state, Prop.FACING)):
            is_storage = level.states.is_a(level.state_beside(cell, side), Role.STORAGE)
            if is_storage and not _storage(level, cell, side):
                return "it works a composter"
        if _reaches_entity(level, cell):
            return "an item or a cart is within its reach"
    return ""


@exposed
def reached_by_signals(level: Level, cells: list[int]) -> set[int]:
    """Every block that signals from these might reach, however they go on."""
    reached, waiting = set(cells), list(cells)
    while waiting:
        start: int = waiting.pop()
        for first in range(6):
            for second in range(7):
                cell = level.beside(start, first)
                cell = level.beside(cell, second) if second < 6 else cell
                state = level.state(cell)
                carries = level.states.is_a(state, CARRIES)
                hears = level.behaviour(state).hears_updates(level.states, state)
                if (carries or hears) and cell not in reached:
                    reached.add(cell)
                    if carries:
                        waiting.append(cell)
    return reached


@exposed
def data_of(level: Level, cell: int) -> Nbt:
    state = level.state(cell)
    return level.behaviour(state).save(level, cell, state) or {}


@exposed
def ignore_updates(level: Level) -> None:
    """The blocks that the level has met will take no notice of power, or of its absence."""
    for state in range(level.states.count):
        level.states.neighbour_bits[state] &= ~(63 << HEARS_UPDATES)
