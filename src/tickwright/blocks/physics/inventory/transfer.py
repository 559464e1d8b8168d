"""How hoppers, droppers and crafters find an inventory, and how a hopper takes from entities."""

from __future__ import annotations

from typing import Final, cast

from tickwright.blocks.kernel.directions import NOWHERE
from tickwright.blocks.kernel.entities import Entity, EntityGroup
from tickwright.blocks.kernel.items import EMPTY, count_of, less
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.recorder import Happening
from tickwright.blocks.physics.inventory.container_block import container_at
from tickwright.blocks.physics.inventory.inventory import MOVED, NOTHING, RETRY, Inventory
from tickwright.engine.native import inline, native

SUCK_HEIGHT: Final = (
    11 / 16
)  # a hopper takes items from this height in its cell to the top of the next


@inline
def count_container_entities(level: Level, x: float, y: float, z: float) -> int:
    """Searches a block's worth of space around a point for entities that have an inventory."""
    return level.entities.search(
        x - 0.5, y - 0.5, z - 0.5, x + 0.5, y + 0.5, z + 0.5, EntityGroup.CONTAINER
    )


@native
def count_container_entities_in(level: Level, cell: int) -> int:
    if not level.entities.population:
        return 0
    return count_container_entities(
        level, level.x(cell) + 0.5, level.y(cell) + 0.5, level.z(cell) + 0.5
    )


@native
def pick_container_entity(level: Level, count: int) -> Entity:
    """One of those just counted, at random."""
    entity = level.entities.found(level.random.below(count) if count > 1 else 0)
    unpack_cargo(level, entity)
    return entity


@native
def unpack_cargo(level: Level, entity: Entity) -> Inventory:
    """An entity's inventory, with its loot table rolled."""
    cargo = cast(Inventory, entity.inventory)
    if cargo.has_loot_table:
        cargo.unpack_loot_table(level, entity.x, entity.y, entity.z)
        level.entities.changed(level, entity)
    return cargo


@native
def inventory_at(level: Level, cell: int) -> Inventory | None:
    """What a dropper or a crafter that faces the cell fills: a block's, or else an entity's."""
    inventory = container_at(level, cell)
    if inventory is not None:
        return inventory
    count = count_container_entities_in(level, cell)
    if not count:
        return None
    entity = pick_container_entity(level, count)
    level.entities.changed(level, entity)
    return cast(Inventory, entity.inventory)


@inline
def _are_empty(level: Level, count: int) -> bool:
    for index in range(count):
        cargo = cast(Inventory, level.entities.found(index).inventory)
        if cargo.occupied or cargo.has_loot_table:
            return False
    return True


@native
def take_from_entities(
    level: Level, hopper: Inventory, x: float, y: float, z: float, covered: bool
) -> int:
    """For a hopper whose middle is at a point, and which has no block's inventory above it."""
    count = count_container_entities(level, x, y + 1, z)
    if count:
        if _are_empty(level, count):  # so which of them the game would pick does not matter
            return NOTHING
        entity = pick_container_entity(level, count)
        if not cast(Inventory, entity.inventory).give(level, hopper) & MOVED:
            return RETRY if count > 1 else NOTHING
        level.entities.changed(level, entity)
        return MOVED
    if covered:
        return NOTHING
    floor = y - 0.5
    count = level.entities.search(
        x - 0.5, floor + SUCK_HEIGHT, z - 0.5, x + 0.5, floor + 2, z + 0.5, EntityGroup.ITEM
    )
    outcome: int = NOTHING
    for index in range(count):
        outcome |= absorb(level, hopper, level.entities.found(index))
        if outcome & MOVED:
            return MOVED
    return outcome


@native
def absorb(level: Level, hopper: Inventory, item: Entity) -> int:
    """Takes what fits of an item. Only taking all of it counts as a move."""
    if item.removed:
        return NOTHING
    left = hopper.insert(level, item.stack, NOWHERE, None)
    if left == item.stack:
        return NOTHING
    level.report_entity(Happening.PICK_UP, item, less(item.stack, count_of(left)), hopper.cell)
    if left == EMPTY:
        level.entities.remove(level, item)
        return MOVED
    item.stack = left
    level.entities.changed(level, item)
    return RETRY
