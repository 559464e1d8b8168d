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
from tickwright.blocks.physics.inventory.container_block import ContainerBlock
from tickwright.blocks.physics.inventory.inventory import Inventory
from tickwright.blocks.physics.inventory.nbt_fields import numbers, without
from tickwright.blocks.physics.recipes import recipes_of
from tickwright.blocks.registry.recipes import CookingRecipe
from tickwright.engine.native import native

SLOTS: Final = 4
COOK_TICKS: Final = 600
COOLING: Final = -2  # what a tick without fire adds to the progress
PROGRESS = "CookingTimes"
LENGTHS = "CookingTotalTimes"


@native
class CampfireBlockEntity(Inventory):
    progress: list[int]  # by slot; both lists are replaced, never changed
    lengths: list[int]

    def __init__(self) -> None:
        Inventory.__init__(self, SLOTS)
        self.ticks, self.reads_fullness = True, False
        self.max_stack_size = 1
        self.progress = self.lengths = [0] * SLOTS

    def tick(self, level: Level) -> None:
        is_lit, is_busy = self.is_lit(level), self.is_busy(level)
        level.touch(self.cell)
        self.progress = self.progress_after(1, self.gains(level))
        for slot in range(SLOTS if is_lit else 0):
            if self.slots[slot] != EMPTY and self.progress[slot] >= self.lengths[slot]:
                self.serve(level, slot)
        if is_busy:
            self.changed(level)

    def is_lit(self, level: Level) -> bool:
        return level.states.is_set(level.state(self.cell), Prop.LIT)

    def is_busy(self, level: Level) -> bool:
        return self.occupied != 0 if self.is_lit(level) else any(self.progress)

    def gains(self, level: Level) -> list[int]:
        """What a tick adds to each slot. An empty slot does not cook, but it does cool."""
        if not self.is_lit(level):
            return [COOLING] * SLOTS
        return [self.occupied >> slot & 1 for slot in range(SLOTS)]

    def progress_after(self, ticks: int, gains: list[int]) -> list[int]:
        return [max(0, self.progress[slot] + ticks * gains[slot]) for slot in range(SLOTS)]

    def slot_changed(self, level: Level, slot: int) -> None:
        """An item that is put on starts from nothing."""
        if self.slots[slot] != EMPTY:
            self.progress, self.lengths = self.progress.copy(), self.lengths.copy()
            self.progress[slot] = 0
            recipe = self._recipe(level, slot)
            self.lengths[slot] = recipe.ticks if recipe else COOK_TICKS
        level.vibrate(self.cell, Vibration.CHANGE)

    def _recipe(self, level: Level, slot: int) -> CookingRecipe | None:
        return recipes_of(level).cooking("campfire", level.items.name(kind_of(self.slots[slot])))

    def serve(self, level: Level, slot: int) -> None:
        stack = self.slots[slot]
        if recipe := self._recipe(level, slot):
            stack = level.items.from_nbt({"id": recipe.item, "components": recipe.components})
        x, y, z = level.x(self.cell), level.y(self.cell), level.z(self.cell)
        level.entities.scatter(level, stack, x, y, z)
        self.put(level, slot, EMPTY)

    # Saving and restoring.

    def progress_now(self, level: Level) -> list[int]:
        return self.progress

    def load(self, level: Level, nbt: Nbt) -> None:
        Inventory.load(self, level, without(nbt, (PROGRESS, LENGTHS)))
        self.progress = (numbers(nbt, PROGRESS) + [0] * SLOTS)[:SLOTS]
        self.lengths = (numbers(nbt, LENGTHS) + [0] * SLOTS)[:SLOTS]

    def save(self, level: Level) -> Nbt:
        timers = {PROGRESS: array("i", self.progress_now(level)), LENGTHS: array("i", self.lengths)}
        return Inventory.save(self, level) | timers

    def capture(self) -> Any:
        return Inventory.capture(self), self.progress, self.lengths

    def revert(self, level: Level, captured: Any) -> None:
        Inventory.revert(self, level, captured[0])
        self.progress, self.lengths = captured[1:]


@native
@final
class Campfire(ContainerBlock):
    def __init__(self) -> None:
        self.inventory_class = CampfireBlockEntity

    def roles(self, states: States, state: int) -> int:
        return 0

    def hears_shapes(self, states: States, state: int) -> int:
        return BELOW

    def new_block_entity(self, level: Level, cell: int, state: int) -> BlockEntity | None:
        return self.inventory_class()

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        if side != DOWN:
            return state
        on_hay: bool = level.states.type_of(neighbour).name == "minecraft:hay_block"
        return level.states.put(state, Prop.SIGNAL_FIRE, on_hay)

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        if level.states.same_block(old, state):
            self.own(level, cell).state_changed(level, old, state)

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
