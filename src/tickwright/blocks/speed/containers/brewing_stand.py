"""A brewing stand sleeps while it has nothing to brew, and through a brew that nothing reads."""

from __future__ import annotations

from typing import Any, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.physics.inventory.comparator_updates import may_sleep_through_updates
from tickwright.blocks.rules.containers.brewing_stand import BrewingStand, BrewingStandBlockEntity
from tickwright.engine.native import inline, native
from tickwright.engine.schedule import NEVER


@native
@final
class SleepingBrewingStand(BrewingStandBlockEntity):
    _counted: int  # the game time of the last tick that `brew_time` includes

    def __init__(self, block: BrewingStand) -> None:
        BrewingStandBlockEntity.__init__(self, block)
        self._counted = 0

    def next_work(self, level: Level) -> int:
        if self.can_refuel(level):
            return level.time + 1
        if not self.brew_time:
            return level.time + 1 if self.fuel and self.can_brew(level) else NEVER
        may_sleep = may_sleep_through_updates(level, self, self.cell)
        return level.time + (self.brew_time if may_sleep else 1)

    def slot_changed(self, level: Level, slot: int) -> None:
        BrewingStandBlockEntity.slot_changed(self, level, slot)
        level.block_entities.wake(level, self)

    def state_changed(self, level: Level, old: int, state: int) -> None:
        level.block_entities.wake(level, self)

    def count_slept_ticks(self, level: Level) -> None:
        level.touch(self.cell)
        self.brew_time, self._counted = self._brew_time_at(level.time - 1), level.time

    @inline
    def _brew_time_at(self, time: int) -> int:
        return max(0, self.brew_time - (time - self._counted))

    def time_left(self, level: Level) -> int:
        return self._brew_time_at(level.block_entities.next_turn(self) - 1)

    def load(self, level: Level, nbt: Nbt) -> None:
        BrewingStandBlockEntity.load(self, level, nbt)
        self._counted = level.block_entities.next_turn(self) - 1

    def capture(self) -> Any:
        return BrewingStandBlockEntity.capture(self), self._counted

    def revert(self, level: Level, captured: Any) -> None:
        BrewingStandBlockEntity.revert(self, level, captured[0])
        self._counted = captured[1]
