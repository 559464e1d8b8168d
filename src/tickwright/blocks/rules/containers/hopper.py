"""Hopper: pushes one item ahead and pulls one from above, then has a cooldown of 8 ticks.

A hopper that is powered is locked: it neither pushes nor pulls, though its cooldown runs on and
other blocks can still fill and empty it.
"""

from __future__ import annotations

from typing import Any, Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.directions import UP, opposite
from tickwright.blocks.kernel.entities import Entity, EntityGroup
from tickwright.blocks.kernel.flags import CLIENTS
from tickwright.blocks.kernel.items import WHOLE_STACK, count_of, kind_of, less, stack_of
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.power import is_powered
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.kernel.states import States
from tickwright.blocks.nbt import Int
from tickwright.blocks.physics.inventory.container_block import ContainerBlock, container_at
from tickwright.blocks.physics.inventory.inventory import (
    MOVED,
    NO_SLOT,
    NOTHING,
    RETRY,
    Inventory,
)
from tickwright.blocks.physics.inventory.nbt_fields import number, without
from tickwright.blocks.physics.inventory.transfer import (
    SUCK_HEIGHT,
    absorb,
    count_container_entities_in,
    pick_container_entity,
    take_from_entities,
)
from tickwright.blocks.registry.traits import Trait
from tickwright.engine.native import inline, lowest_bit, native

SLOTS: Final = 5
COOLDOWN: Final = 8


@inline
def is_locked(level: Level, cell: int) -> bool:
    return not level.states.is_set(level.state(cell), Prop.ENABLED)


@native
@final
class Hopper(ContainerBlock):
    def __init__(self) -> None:
        self.inventory_class = HopperBlockEntity

    def roles(self, states: States, state: int) -> int:
        return Role.ANALOG | Role.STORAGE | Role.HOPPER | Role.FOLLOWS_POWER

    def hears_updates(self, states: States, state: int) -> bool:
        return True

    def new_block_entity(self, level: Level, cell: int, state: int) -> BlockEntity | None:
        return self.inventory_class()

    def neighbour_changed(self, level: Level, cell: int, state: int, source: int) -> None:
        """Power from any side locks it at once. It has no quasi-connectivity."""
        self.set_powered(level, cell, state, is_powered(level, cell))

    def set_powered(self, level: Level, cell: int, state: int, powered: bool) -> None:
        """`enabled` is the opposite of powered. A change sends no neighbour updates."""
        if powered == level.states.is_set(state, Prop.ENABLED):
            level.set(cell, level.states.put(state, Prop.ENABLED, not powered), CLIENTS)

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        if level.states.same_block(old, state):
            self.own(level, cell).state_changed(level, old, state)
        else:
            self.neighbour_changed(level, cell, state, state)

    def entity_inside(self, level: Level, cell: int, state: int, entity: Entity) -> None:
        """An item that falls in is taken at once, without waiting for the hopper's own tick."""
        x, y, z = level.x(cell), level.y(cell), level.z(cell)
        if entity.is_a(EntityGroup.ITEM) and entity.overlaps(
            x, y + SUCK_HEIGHT, z, x + 1, y + 2, z + 1
        ):
            hopper = cast(HopperBlockEntity, self.own(level, cell))
            if not entity.removed and not hopper.cooldown(level) and not is_locked(level, cell):
                hopper.move_items(level, entity)


@native
class HopperBlockEntity(Inventory):
    ready: int  # the game time of the tick on which its cooldown runs out

    def __init__(self) -> None:
        Inventory.__init__(self, SLOTS)
        self.allocate()  # at once, so that slots lie in memory in the order that hoppers tick
        self.ticks, self.reports_removal, self.ready = True, False, 0

    def tick(self, level: Level) -> None:
        if self.may_move_items(level):
            self.move_items(level, None)

    @inline
    def may_move_items(self, level: Level) -> bool:
        return self.ready <= level.time and not is_locked(level, self.cell)

    def move_items(self, level: Level, fallen_in: Entity | None) -> int:
        """Pushes, then pulls from above or takes the item that has fallen in."""
        outcome: int = NOTHING
        if self.occupied:
            outcome = self._push(level)
        if not self.is_full(level):
            outcome |= self._pull(level) if fallen_in is None else absorb(level, self, fallen_in)
        if outcome & MOVED:
            self._start_cooldown(level, COOLDOWN)
            self.changed(level)
        return outcome

    @inline
    def is_full(self, level: Level) -> bool:
        """To the game, a slot that holds more than a whole stack is not full."""
        # `full` marks the slots with a stack or more, and `weight` sums the slots' fullness.
        if self.full != self.all_slots or self.weight == SLOTS * WHOLE_STACK:
            return self.full == self.all_slots
        for slot in range(SLOTS):
            if count_of(self.slots[slot]) != level.items.limit(kind_of(self.slots[slot])):
                return False
        return True

    @inline
    def facing(self, level: Level) -> int:
        return level.states.get(level.state(self.cell), Prop.FACING)

    @inline
    def _push(self, level: Level) -> int:
        facing = self.facing(level)
        ahead = level.beside(self.cell, facing)
        target = container_at(level, ahead)
        if target is None:
            return self._push_to_entity(level, ahead, opposite(facing))
        return MOVED if self._push_into(level, target, opposite(facing)) else NOTHING

    def _push_to_entity(self, level: Level, ahead: int, face: int) -> int:
        count = count_container_entities_in(level, ahead)
        if not count:
            return NOTHING
        entity = pick_container_entity(level, count)
        if not self._push_into(level, cast(Inventory, entity.inventory), face):
            return RETRY if count > 1 else NOTHING
        level.entities.changed(level, entity)
        return MOVED

    @inline
    def _push_into(self, level: Level, target: Inventory, face: int) -> bool:
        """Moves one item from the first slot whose items fit."""
        left = self.occupied
        while left:
            slot = lowest_bit(left)
            left &= left - 1
            stack = self.slots[slot]
            room = target.find_slot(level, kind_of(stack), face)
            if room != NO_SLOT:
                self.put(level, slot, less(stack, 1))
                target.add(level, room, stack_of(kind_of(stack), 1), self)
                return True
        return False

    @inline
    def _pull(self, level: Level) -> int:
        """From a container above; failing that, from a cart; failing that, loose items."""
        above = level.beside(self.cell, UP)
        source = container_at(level, above)
        if source is not None:
            return source.give(level, self)
        if not level.entities.population:
            return NOTHING
        lid = level.state(above)
        is_hive = level.states.has(lid, Prop.HONEY_LEVEL)
        covered = level.states.is_a(lid, Trait.FULL_CUBE) and not is_hive
        x, y, z = level.x(self.cell), level.y(self.cell), level.z(self.cell)
        return take_from_entities(level, self, x + 0.5, y + 0.5, z + 0.5, covered)

    # The cooldown.

    @inline
    def cooldown(self, level: Level) -> int:
        """The game's `TransferCooldown`, worked out from `ready` and not counted down."""
        return max(0, self.ready - level.block_entities.next_turn(self) + 1)

    @inline
    def _start_cooldown(self, level: Level, ticks: int) -> None:
        level.touch(self.cell)
        self.ready = level.block_entities.next_turn(self) + ticks - 1

    def receiving_first_item(self, level: Level, source: Inventory | None) -> None:
        """An empty hopper that is given an item starts its cooldown.

        That is a tick shorter if a hopper sent the item, and this one has already had its turn.
        """
        if self.cooldown(level) > COOLDOWN:
            return
        turns = level.block_entities
        has_ticked: int = isinstance(source, HopperBlockEntity) and (
            turns.next_turn(self) >= turns.next_turn(source)
        )
        self._start_cooldown(level, COOLDOWN - has_ticked)

    # Saving and restoring.

    def load(self, level: Level, nbt: Nbt) -> None:
        Inventory.load(self, level, without(nbt, ("TransferCooldown",)))
        self._start_cooldown(level, number(nbt, "TransferCooldown"))

    def save(self, level: Level) -> Nbt:
        return Inventory.save(self, level) | {"TransferCooldown": Int(self.cooldown(level))}

    def capture(self) -> Any:
        return Inventory.capture(self), self.ready

    def revert(self, level: Level, captured: Any) -> None:
        Inventory.revert(self, level, captured[0])
        self.ready = captured[1]


BLOCKS = {"hopper": Hopper}
