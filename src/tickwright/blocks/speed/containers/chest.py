"""Each half of a double chest wakes the hoppers that sleep beside the other."""

from __future__ import annotations

from typing import Any, final

from tickwright.blocks.kernel.directions import DOWN
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.physics.inventory.openable import OpenableInventory
from tickwright.blocks.rules.containers.chest import SINGLE, ChestBlockEntity, partner_side
from tickwright.engine.native import native


@native
@final
class WatchedChest(ChestBlockEntity):
    def watch(self, level: Level, side: int) -> None:
        self.watchers |= 1 << side
        self._mark_partner(level)

    def inventory_changed(self, level: Level, side: int) -> None:
        self._wake_hoppers(level)

    def _wake_hoppers(self, level: Level) -> None:
        sides = self.watchers & ~(1 << partner_side(level.states, level.state(self.cell)))
        for side in range(6):
            may_be_cart: bool = side == DOWN and level.entities.carts_wait_for_items
            if may_be_cart or level.states.is_a(level.state_beside(self.cell, side), Role.HOPPER):
                self.wake_watchers(level, sides & 1 << side)

    def neighbour_replaced(self, level: Level) -> None:
        self._mark_partner(level)
        self._wake_hoppers(level)

    def revert(self, level: Level, captured: Any) -> None:
        OpenableInventory.revert(self, level, captured)
        self._mark_partner(level)

    def _mark_partner(self, level: Level) -> None:
        """So that `neighbour_replaced` is called if the other half goes."""
        state = level.state(self.cell)
        if self.watchers and level.states.get(state, Prop.TYPE) != SINGLE:
            level.wake_on_change(level.beside(self.cell, partner_side(level.states, state)))
