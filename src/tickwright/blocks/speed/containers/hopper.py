"""A hopper sleeps through its cooldown, while it is locked, and once it can move nothing.

The containers and cells that it reaches wake it, and so do entities that come within reach.
"""

from __future__ import annotations

from typing import Any, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.directions import BELOW, DOWN, UP, opposite
from tickwright.blocks.kernel.items import EMPTY, kind_of
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.physics.inventory.container_block import container_at
from tickwright.blocks.physics.inventory.inventory import (
    PUT_BACK,
    RETRY,
    Inventory,
)
from tickwright.blocks.rules.containers.hopper import HopperBlockEntity, is_locked
from tickwright.engine.native import inline, lowest_bit, native
from tickwright.engine.schedule import NEVER


@native
@final
class SleepingHopper(HopperBlockEntity):
    _outcome: int  # what `move_items` returned in its latest tick
    _is_idle: bool  # whether nothing that it can reach has changed since it last found no work
    _marked_sides: int  # a bit for each side whose block has ever been set to wake it

    def __init__(self) -> None:
        HopperBlockEntity.__init__(self)
        self._outcome, self._is_idle, self._marked_sides = 0, False, 0

    def tick(self, level: Level) -> None:
        if self.may_move_items(level):
            self._outcome = self.move_items(level, None)

    def next_work(self, level: Level) -> int:
        self._is_idle = False
        if is_locked(level, self.cell):
            return NEVER
        if self.ready > level.time:
            return self.ready
        if self._outcome & RETRY:
            return level.time + 1
        if self.occupied:
            self._watch(level, self.facing(level))
        if not self.is_full(level):
            source = self._watch(level, UP)
            if self._outcome & PUT_BACK and source is not None:
                if not source.may_sleep_after_failed_pull(level, self):
                    return level.time + 1
        self._is_idle = True
        return NEVER

    @inline
    def _watch(self, level: Level, side: int) -> Inventory | None:
        near = level.beside(self.cell, side)
        container = container_at(level, near)
        if container is not None:
            container.watch(level, opposite(side))
        if container is None or not container.stands_alone:  # then its block state matters too
            self._marked_sides |= 1 << side
            level.wake_on_change(near)
        return container

    @inline
    def _wake(self, level: Level) -> None:
        turns = level.block_entities
        self._is_idle = False
        if turns.ticking != self.cell and not is_locked(level, self.cell):
            turns.wake_at(level, self, max(self.ready, turns.next_turn(self)))

    @inline
    def _mark_sides_again(self, level: Level) -> None:
        sides = self._marked_sides
        while sides:
            level.wake_on_change(level.beside(self.cell, lowest_bit(sides)))
            sides &= sides - 1

    def state_changed(self, level: Level, old: int, state: int) -> None:
        is_turned: bool = level.states.get(old, Prop.FACING) != level.states.get(state, Prop.FACING)
        if is_turned or not self._is_idle:
            self._wake(level)

    def slot_changed(self, level: Level, slot: int) -> None:
        self._wake(level)
        sides = self.watchers
        if sides & BELOW and not self._matters_below(level, self.slots[slot]):
            self.wake_carts(level, sides)
            sides &= ~BELOW
        if sides:
            self.wake_watchers(level, sides)

    @inline
    def _matters_below(self, level: Level, stack: int) -> bool:
        """Whether a hopper below has room for it. A filter sleeps while other items pass over."""
        below = level.beside(self.cell, DOWN)
        if stack == EMPTY or not level.states.is_a(level.state(below), Role.HOPPER):
            return False
        other = cast(HopperBlockEntity, level.block_entities.at(level, below))
        return other is None or other.first_slot_for(level, kind_of(stack), other.all_slots) >= 0

    def inventory_changed(self, level: Level, side: int) -> None:
        if side == UP or self.occupied:
            self._wake(level)

    def watched_cell_changed(self, level: Level) -> None:
        self._wake(level)

    def neighbour_replaced(self, level: Level) -> None:
        self._mark_sides_again(level)
        self._wake(level)

    def load(self, level: Level, nbt: Nbt) -> None:
        HopperBlockEntity.load(self, level, nbt)
        self._is_idle = False

    def revert(self, level: Level, captured: Any) -> None:
        HopperBlockEntity.revert(self, level, captured)
        self._is_idle = False
        self._mark_sides_again(level)
