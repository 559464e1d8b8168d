"""A campfire sleeps until an item is done, unless a comparator needs its updates."""

from __future__ import annotations

from typing import Any, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.items import EMPTY
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.physics.inventory.comparator_updates import may_sleep_through_updates
from tickwright.blocks.rules.containers.campfire import SLOTS, CampfireBlockEntity
from tickwright.engine.native import native
from tickwright.engine.schedule import NEVER


@native
@final
class SleepingCampfire(CampfireBlockEntity):
    _counted: int  # the game time of the last tick that `progress` includes
    _paces: list[int]  # by slot, what each tick since has added

    def __init__(self) -> None:
        CampfireBlockEntity.__init__(self)
        self._counted, self._paces = 0, [0] * SLOTS

    def next_work(self, level: Level) -> int:
        self._paces = self.gains(level)
        if not self.is_busy(level):
            return NEVER
        if not may_sleep_through_updates(level, self, self.cell):
            return level.time + 1
        due: int = NEVER
        for slot in range(SLOTS if self.is_lit(level) else 0):
            if self.slots[slot] != EMPTY:
                left: int = self.lengths[slot] - self.progress[slot]
                due = min(due, level.time + max(left, 1))
        return due

    def slot_changed(self, level: Level, slot: int) -> None:
        self._count_to(level.block_entities.next_turn(self) - 1)
        CampfireBlockEntity.slot_changed(self, level, slot)
        level.block_entities.wake(level, self)

    def state_changed(self, level: Level, old: int, state: int) -> None:
        level.block_entities.wake(level, self)

    def count_slept_ticks(self, level: Level) -> None:
        level.touch(self.cell)
        self._count_to(level.time - 1)
        self._counted = level.time

    def _count_to(self, time: int) -> None:
        self.progress, self._counted, self._paces = self._progress_at(time), time, [0] * SLOTS

    def _progress_at(self, time: int) -> list[int]:
        return self.progress_after(time - self._counted, self._paces)

    def progress_now(self, level: Level) -> list[int]:
        return self._progress_at(level.block_entities.next_turn(self) - 1)

    def load(self, level: Level, nbt: Nbt) -> None:
        CampfireBlockEntity.load(self, level, nbt)
        self._paces = [0] * SLOTS

    def capture(self) -> Any:
        return CampfireBlockEntity.capture(self), self._counted, self._paces

    def revert(self, level: Level, captured: Any) -> None:
        CampfireBlockEntity.revert(self, level, captured[0])
        self._counted, self._paces = captured[1:]
