"""Shulker box: 27 slots that take no other box, and that stay in it when it breaks.

Its lid takes 10 ticks to open or close, and updates the neighbours as it starts and stops. Torches
and the like then drop off every face but the base.
"""

from __future__ import annotations

from typing import Any, Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.directions import STEP_X, STEP_Y, STEP_Z, opposite
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.items import CONTAINER, stack_of
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop
from tickwright.blocks.kernel.states import AIR
from tickwright.blocks.nbt import Int
from tickwright.blocks.physics.inventory.container_block import ContainerBlock
from tickwright.blocks.physics.inventory.nbt_fields import number, without
from tickwright.blocks.physics.inventory.openable import OpenableInventory
from tickwright.blocks.registry import shape_boxes
from tickwright.engine.native import native
from tickwright.engine.schedule import NEVER
from tickwright.errors import TickwrightError

LID_TICKS: Final = 10
LID = "tickwright:lid"
LID_STEP = "tickwright:lid_step"
LOOT = "minecraft:container_loot"
COMPONENTS = {"CustomName": "minecraft:custom_name", "lock": "minecraft:lock"}
LOOT_FIELDS = {"LootTable": "loot_table", "LootTableSeed": "seed"}


def nbt_of_box(components: Nbt) -> Nbt:
    """The name, lock and loot table of a box that was an item with these components."""
    loot = components.get(LOOT, {})
    if CONTAINER in components or not isinstance(loot, dict):
        raise TickwrightError("the contents of a shulker box item are damaged")
    nbt = {field: loot[name] for field, name in LOOT_FIELDS.items() if name in loot}
    return nbt | {
        field: components[name] for field, name in COMPONENTS.items() if name in components
    }


@native
@final
class ShulkerBoxBlockEntity(OpenableInventory):
    lid: int  # how many ticks of opening it has had
    step: int  # 1 while the lid rises, -1 while it falls

    def __init__(self) -> None:
        OpenableInventory.__init__(self)
        self.restricted = self.ticks = True
        self.lid = self.step = 0

    def can_place(self, level: Level, slot: int, kind: int) -> bool:
        return level.items.fits_in_box[kind] != 0

    def tick(self, level: Level) -> None:
        if not self.step:
            return
        level.touch(self.cell)
        rises: bool = self.step > 0
        level.entities.disturb(level, self.cell)
        if self.lid == (0 if rises else LID_TICKS):
            self._update_neighbours(level)
        self.lid = max(0, min(self.lid + self.step, LID_TICKS))
        if self.lid == (LID_TICKS if rises else 0):
            self.step = 0
            self._update_neighbours(level)
        if rises and level.entities.population:
            self._shove(level)

    def next_work(self, level: Level) -> int:
        return level.time + 1 if self.step else NEVER

    def fill_from_item(self, level: Level, kind: int) -> None:
        empty, stacks = level.items.contents(kind)
        if components := level.items.components(empty):
            self.load(level, nbt_of_box(components))
        for slot in range(min(self.size, len(stacks))):
            self.store(level, slot, stacks[slot])
        self.report_stored(level, 0)

    def _update_neighbours(self, level: Level) -> None:
        level.shape_changed(self.cell)
        level.reshape_around(self.cell, level.state(self.cell), NORMAL)
        level.update_around(self.cell, level.state(self.cell))

    def _shove(self, level: Level) -> None:
        """Pushes on whatever is in a thin slice of space, which runs ahead of the lid."""
        facing = level.states.get(level.state(self.cell), Prop.FACING)
        dx, dy, dz, thick = STEP_X[facing], STEP_Y[facing], STEP_Z[facing], 1 / LID_TICKS
        out = 0.5 + (self.lid - 0.5) * thick
        x, y = level.x(self.cell) + 0.5 + dx * out, level.y(self.cell) + 0.5 + dy * out
        z = level.z(self.cell) + 0.5 + dz * out
        u, v, w = thick / 2 if dx else 0.5, thick / 2 if dy else 0.5, thick / 2 if dz else 0.5
        count = level.entities.search(x - u, y - v, z - w, x + u, y + v, z + w, EntityGroup.ANY)
        push = thick + 0.01
        for entity in [level.entities.found(index) for index in range(count)]:
            level.entities.shove(level, entity, dx * push, dy * push, dz * push)

    def load(self, level: Level, nbt: Nbt) -> None:
        OpenableInventory.load(self, level, without(nbt, (LID, LID_STEP)))
        self.lid, self.step = number(nbt, LID), number(nbt, LID_STEP)

    def save(self, level: Level) -> Nbt:
        lid = {LID: Int(self.lid), LID_STEP: Int(self.step)} if self.lid or self.step else {}
        return OpenableInventory.save(self, level) | lid

    def capture(self) -> Any:
        return OpenableInventory.capture(self), self.lid, self.step

    def revert(self, level: Level, captured: Any) -> None:
        OpenableInventory.revert(self, level, captured[0])
        self.lid, self.step = captured[1:]


@native
@final
class ShulkerBox(ContainerBlock):
    def new_block_entity(self, level: Level, cell: int, state: int) -> BlockEntity | None:
        return ShulkerBoxBlockEntity()

    def use(self, level: Level, cell: int, state: int) -> bool:
        box = cast(ShulkerBoxBlockEntity, self.own(level, cell))
        if box.is_open or box.lid or self._has_headroom(level, cell, state):
            self.unpacked(level, cell, state)
            level.raise_event(cell, state, 1, not box.is_open)
            box.set_open(level, not box.is_open)
        return True

    def trigger_event(self, level: Level, cell: int, state: int, action: int, detail: int) -> None:
        box = cast(ShulkerBoxBlockEntity, self.own(level, cell))
        level.touch(cell)
        box.step = 1 if detail else -1
        level.block_entities.wake(level, box)

    def drop(self, level: Level, cell: int, state: int) -> None:
        """Its loot table does the same, but a plain box need not have its contents written out."""
        box = self.own(level, cell)
        if box.rest:
            ContainerBlock.drop(self, level, cell, state)
        else:
            empty = level.items.kind(level.states.type_of(state).name)
            filled = level.items.kind_holding(empty, box.stacks())
            level.entities.pop_item(level, cell, stack_of(filled, 1))

    def support_face(self, level: Level, cell: int, state: int, face: int) -> int:
        """Unless it is shut, only its base holds anything up."""
        box = cast(ShulkerBoxBlockEntity, level.block_entities.at(level, cell))
        is_shut: bool = box is None or not (box.lid or box.step)
        return state if is_shut or face == opposite(level.states.get(state, Prop.FACING)) else AIR

    def lid_height(self, level: Level, cell: int) -> float:
        box = level.block_entities.at(level, cell)
        return 0.0 if box is None else cast(ShulkerBoxBlockEntity, box).lid / (2.0 * LID_TICKS)

    def before_removal(self, level: Level, cell: int, old: int) -> None:
        """Nothing spills."""

    def _has_headroom(self, level: Level, cell: int, state: int) -> bool:
        """Whether nothing solid is in the nearer half of the cell that it faces."""
        facing = level.states.get(state, Prop.FACING)
        axis: int = (1, 2, 0)[facing >> 1]
        for box in shape_boxes(level.states.shape[level.state_beside(cell, facing)]):
            if box[axis] < 0.5 if facing & 1 else box[axis + 3] > 0.5:
                return False
        return True


BLOCKS = {"#shulker_boxes": ShulkerBox}
