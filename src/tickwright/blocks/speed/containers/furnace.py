"""A furnace sleeps while its timers only count, until an item is done or the fire goes out."""

from __future__ import annotations

from typing import Any, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.items import kind_of
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.rules.containers.furnace import COOLING, FUEL, Furnace, FurnaceBlockEntity
from tickwright.engine.native import inline, native
from tickwright.engine.schedule import NEVER


@native
@final
class SleepingFurnace(FurnaceBlockEntity):
    _counted: int  # the game time of the last tick that the timers include
    _pace: int  # what each tick since has added to `progress`

    def __init__(self, block: Furnace) -> None:
        FurnaceBlockEntity.__init__(self, block)
        self._counted = self._pace = 0

    def slot_changed(self, level: Level, slot: int) -> None:
        input_kind = self.input_kind
        FurnaceBlockEntity.slot_changed(self, level, slot)
        if input_kind != self.input_kind:
            self._pace = 0
        self._wake_unless_still_cooking(level)

    def next_work(self, level: Level) -> int:
        wait: int = self.lit_time
        self._pace = 0 if self.lit_time else COOLING
        if not self.lit_time and level.items.fuel[kind_of(self.slots[FUEL])] >= self.block.speed:
            wait = self.can_cook(level)  # it lights on the next tick, if it can cook
        elif self.lit_time and self.can_cook(level):
            self._pace = 1
            if self.progress < self.cooking_total_time:
                wait = min(wait, self.cooking_total_time - self.progress)
        return level.time + wait if wait else NEVER

    @inline
    def _wake_unless_still_cooking(self, level: Level) -> None:
        is_still_cooking: bool = self._pace == 1 and self.can_cook(level)
        if not is_still_cooking and level.block_entities.ticking != self.cell:
            level.block_entities.wake(level, self)

    def count_slept_ticks(self, level: Level) -> None:
        level.touch(self.cell)
        self.lit_time = self._lit_time_at(level.time - 1)
        self.progress = self._progress_at(level.time - 1)
        self._counted, self._pace = level.time, 0

    @inline
    def _lit_time_at(self, time: int) -> int:
        return max(0, self.lit_time - (time - self._counted))

    @inline
    def _progress_at(self, time: int) -> int:
        return max(0, self.progress + self._pace * (time - self._counted))

    def timers(self, level: Level) -> list[int]:
        now = level.block_entities.next_turn(self) - 1
        lit_time, progress = self._lit_time_at(now), self._progress_at(now)
        return [lit_time, self.lit_total_time, progress, self.cooking_total_time]

    def load(self, level: Level, nbt: Nbt) -> None:
        FurnaceBlockEntity.load(self, level, nbt)
        self._pace, self._counted = 0, level.block_entities.next_turn(self) - 1

    def capture(self) -> Any:
        return FurnaceBlockEntity.capture(self), self._counted, self._pace

    def revert(self, level: Level, captured: Any) -> None:
        FurnaceBlockEntity.revert(self, level, captured[0])
        self._counted, self._pace = captured[1:]
