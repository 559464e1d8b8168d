"""`ContainerBlock`: what all blocks that hold items have in common."""

from __future__ import annotations

from collections.abc import Callable
from typing import cast

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Role
from tickwright.blocks.kernel.states import States
from tickwright.blocks.physics.inventory.inventory import Inventory
from tickwright.engine.native import exposed, inline, native

SHARED_IDS = ("trapped_chest", "chest", "shulker_box", "shelf", "campfire")


def block_entity_id(block: str) -> str:
    for shared in SHARED_IDS:
        if block.endswith((f"_{shared}", f":{shared}")):
            return f"minecraft:{shared}"
    return block


@native
class ContainerBlock(Behaviour):
    """Its block entity is an `Inventory`. One that drops `Role.STORAGE` is closed to hoppers."""

    # For a block whose block entity has a subclass that sleeps, which may be put in its place.
    inventory_class: Callable[..., Inventory]

    def roles(self, states: States, state: int) -> int:
        return Role.ANALOG | Role.STORAGE

    @inline
    def own(self, level: Level, cell: int) -> Inventory:
        """The block's own slots."""
        block_entity = level.block_entities.at(level, cell)
        if block_entity is None:  # an update can reach a new block before it has its block entity
            level.ensure_block_entity(cell, level.state(cell))
            block_entity = level.block_entities.at(level, cell)
        return cast(Inventory, block_entity)

    @inline
    def unpacked(self, level: Level, cell: int, state: int) -> Inventory:
        """The same, with its loot table rolled."""
        inventory = self.own(level, cell)
        if inventory.has_loot_table:
            x, y, z = level.x(cell) + 0.5, level.y(cell) + 0.5, level.z(cell) + 0.5
            inventory.unpack_loot_table(level, x, y, z)
        return inventory

    def refuse(self, level: Level, cell: int, state: int, action: str) -> None:
        level.refuse(level.states.type_of(state).name, cell, action)

    def container(self, level: Level, cell: int, state: int) -> Inventory:
        """What a hopper finds there. Use it before asking again: the object may be reused."""
        return self.unpacked(level, cell, state)

    def analog_output(self, level: Level, cell: int, state: int) -> int:
        inventory = container_at(level, cell)
        return 0 if inventory is None else inventory.signal(level)

    @exposed
    def load(self, level: Level, cell: int, state: int, nbt: Nbt) -> None:
        inventory = self.own(level, cell)
        was_occupied = inventory.occupied
        level.block_entities.load(level, cell, nbt)
        inventory.report_stored(level, was_occupied)

    @exposed
    def save(self, level: Level, cell: int, state: int) -> Nbt | None:
        block_entity = level.block_entities.at(level, cell)
        if block_entity is None:
            return None
        return block_entity.save(level) | {"id": block_entity_id(level.states.type_of(state).name)}

    def use(self, level: Level, cell: int, state: int) -> bool:
        self.container(level, cell, state)  # a player opens its screen
        return True

    def before_removal(self, level: Level, cell: int, old: int) -> None:
        if level.block_entities.at(level, cell) is not None:
            self.unpacked(level, cell, old).spill(
                level, level.x(cell), level.y(cell), level.z(cell)
            )

    def on_remove(self, level: Level, cell: int, old: int, moved: bool) -> None:
        level.update_comparators(cell, old)


@inline
def container_at(level: Level, cell: int) -> Inventory | None:
    """The slots of a block that hoppers can reach into. A double chest is one container."""
    state = level.state(cell)
    if not level.states.is_a(state, Role.STORAGE):
        return None
    inventory = cast(Inventory, level.block_entities.at(level, cell))
    if inventory is not None and inventory.stands_alone and not inventory.has_loot_table:
        return inventory
    return cast(ContainerBlock, level.behaviour(state)).container(level, cell, state)
