"""Campfire: while lit, cooks up to four items in 600 ticks each, and drops them.

It updates the comparators around it on every tick that it cooks or cools.
"""

from __future__ import annotations

from array import array
from typing import Any, Final, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.directions import BELOW, DOWN
from tickwright.blocks.kernel.entities import Entity
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.items import EMPTY, kind_of
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Vibration
from tickwright.blocks.kernel.states import States
from tickwright.blocks.physics.inventory.comparator_updates import may_sleep_through_updates
from tickwright.blocks.physics.inventory.container_block import ContainerBlock
from tickwright.blocks.physics.inventory.inventory import Inventory
from tickwright.blocks.physics.inventory.nbt_fields import numbers, without
from tickwright.blocks.physics.recipes import recipes_of
from tickwright.blocks.registry.recipes import CookingRecipe
from tickwright.engine.native import native
from tickwright.engine.schedule import NEVER

SLOTS: Final = 4
COOK_TICKS: Final = 600
COOLING: Final = -2  # what a tick without fire adds to the progress
PROGRESS = "CookingTimes"
LENGTHS = "CookingTotalTimes"


@native
@final
class CampfireBlockEntity(Inventory):
    progress: list[int]  # by slot; both lists are replaced, never changed
    lengths: list[int]

    # For sleeping.
    _counted: int  # the game time of the last tick that `progress` includes
    _paces: list[int]  # by slot, what each tick since has added

    def __init__(self) -> None:
        Inventory.__init__(self, SLOTS)
        self.ticks, self.reads_fullness = True, False
        self.max_stack_size = 1
        self.progress = self.lengths = self._paces = [0] * SLOTS
        self._counted = 0

    def tick(self, level: Level) -> None:
        is_lit, is_busy = self._is_lit(level), self._is_busy(level)
        level.touch(self.cell)
        self.progress = self._progress_after(1, self._gains(level))
        for slot in range(SLOTS if is_lit else 0):
            if self.slots[slot] != EMPTY and self.progress[slot] >= self.lengths[slot]:
                self.serve(level, slot)
        if is_busy:
            self.changed(level)

    def _is_lit(self, level: Level) -> bool:
        return level.states.is_set(level.state(self.cell), Prop.LIT)

    def _is_busy(self, level: Level) -> bool:
        return self.occupied != 0 if self._is_lit(level) else any(self.progress)

    def _gains(self, level: Level) -> list[int]:
        """What a tick adds to each slot. An empty slot does not cook, but it does cool."""
        if not self._is_lit(level):
            return [COOLING] * SLOTS
        return [self.occupied >> slot & 1 for slot in range(SLOTS)]

    def _progress_after(self, ticks: int, gains: list[int]) -> list[int]:
        return [max(0, self.progress[slot] + ticks * gains[slot]) for slot in range(SLOTS)]

    def slot_changed(self, level: Level, slot: int) -> None:
        self._count_to(level.block_entities.next_turn(self) - 1)
        if self.slots[slot] != EMPTY:
            self.progress[slot] = 0
            self.lengths = self.lengths.copy()
            recipe = self._recipe(level, slot)
            self.lengths[slot] = recipe.ticks if recipe else COOK_TICKS
        level.vibrate(self.cell, Vibration.CHANGE)
        level.block_entities.wake(level, self)

    def _recipe(self, level: Level, slot: int) -> CookingRecipe | None:
        return recipes_of(level).cooking("campfire", level.items.name(kind_of(self.slots[slot])))

    def serve(self, level: Level, slot: int) -> None:
        stack = self.slots[slot]
        if recipe := self._recipe(level, slot):
            stack = level.items.from_nbt({"id": recipe.item, "components": recipe.components})
        x, y, z = level.x(self.cell), level.y(self.cell), level.z(self.cell)
        level.entities.scatter(level, stack, x, y, z)
        self.put(level, slot, EMPTY)

    # Sleeping. It sleeps until an item is done, unless a comparator needs its updates.

    def next_work(self, level: Level) -> int:
        self._paces = self._gains(level)
        if not self._is_busy(level):
            return NEVER
        if not may_sleep_through_updates(level, self, self.cell):
            return level.time + 1
        due: int = NEVER
        for slot in range(SLOTS if self._is_lit(level) else 0):
            if self.slots[slot] != EMPTY:
                left: int = self.lengths[slot] - self.progress[slot]
                due = min(due, level.time + max(left, 1))
        return due

    def count_slept_ticks(self, level: Level) -> None:
        level.touch(self.cell)
        self._count_to(level.time - 1)
        self._counted = level.time

    def _count_to(self, time: int) -> None:
        self.progress, self._counted, self._paces = self._progress_at(time), time, [0] * SLOTS

    def _progress_at(self, time: int) -> list[int]:
        return self._progress_after(time - self._counted, self._paces)

    # Saving and restoring.

    def load(self, level: Level, nbt: Nbt) -> None:
        Inventory.load(self, level, without(nbt, (PROGRESS, LENGTHS)))
        self.progress = (numbers(nbt, PROGRESS) + [0] * SLOTS)[:SLOTS]
        self.lengths = (numbers(nbt, LENGTHS) + [0] * SLOTS)[:SLOTS]
        self._paces = [0] * SLOTS

    def save(self, level: Level) -> Nbt:
        progress = self._progress_at(level.block_entities.next_turn(self) - 1)
        timers = {PROGRESS: array("i", progress), LENGTHS: array("i", self.lengths)}
        return Inventory.save(self, level) | timers

    def capture(self) -> Any:
        return Inventory.capture(self), self.progress, self.lengths, self._paces, self._counted

    def revert(self, level: Level, captured: Any) -> None:
        Inventory.revert(self, level, captured[0])
        self.progress, self.lengths, self._paces, self._counted = captured[1:]


@native
@final
class Campfire(ContainerBlock):
    def roles(self, states: States, state: int) -> int:
        return 0

    def hears_shapes(self, states: States, state: int) -> int:
        return BELOW

    def new_block_entity(self, level: Level, cell: int, state: int) -> BlockEntity | None:
        return CampfireBlockEntity()

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        if side != DOWN:
            return state
        on_hay: bool = level.states.type_of(neighbour).name == "minecraft:hay_block"
        return level.states.put(state, Prop.SIGNAL_FIRE, on_hay)

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        if level.states.same_block(old, state):
            level.block_entities.wake(level, self.own(level, cell))

    def on_projectile_hit(
        self, level: Level, cell: int, state: int, projectile: Entity, face: int
    ) -> None:
        if (
            projectile.burning > 0
            and projectile.may_change_blocks()
            and not level.states.is_set(state, Prop.WATERLOGGED)
        ):
            level.set(cell, level.states.put(state, Prop.LIT, 1), NORMAL)

    def use(self, level: Level, cell: int, state: int) -> bool:
        return False

    def on_remove(self, level: Level, cell: int, old: int, moved: bool) -> None:
        """No comparator reads it."""


BLOCKS = {"#campfires": Campfire}
