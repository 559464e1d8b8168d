"""Composter: plants put in at the top may each add a layer; 20 ticks after the seventh it is ready.

A hopper below then takes one bone meal. As in the game, one that is not full but has no room for
the bone meal empties the composter all the same.
"""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.directions import NOWHERE, UP
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.items import kind_of, less, stack_of
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Vibration
from tickwright.blocks.kernel.tile_ticks import ORDINARY
from tickwright.blocks.physics.inventory.container_block import ContainerBlock
from tickwright.blocks.physics.inventory.inventory import MOVED, NO_SLOT, NOTHING, Inventory
from tickwright.blocks.physics.inventory.throwing import toss_from_top
from tickwright.engine.native import exposed, inline, native

FULL: Final = 7
READY: Final = 8
DELAY: Final = 20


@inline
def layers_in(level: Level, cell: int) -> int:
    return level.states.get(level.state(cell), Prop.LEVEL)


@native
def set_layers(level: Level, cell: int, layers: int) -> None:
    level.set(cell, level.states.put(level.state(cell), Prop.LEVEL, layers), NORMAL)
    level.vibrate(cell, Vibration.CHANGE)


@native
@final
class ComposterInventory(Inventory):
    """A composter as hoppers see it. Each time that it is asked for, it takes one item at most."""

    bone_meal: int
    has_taken: bool

    def __init__(self, bone_meal: int) -> None:
        Inventory.__init__(self, 0)
        self.bone_meal, self.max_stack_size = bone_meal, 1
        self.reads_fullness = self.stands_alone = self.has_taken = False

    def find_slot(self, level: Level, kind: int, face: int) -> int:
        is_open: bool = face == UP and not self.has_taken and layers_in(level, self.cell) < FULL
        return 0 if is_open and level.items.compost[kind] > 0 else NO_SLOT

    def add(self, level: Level, slot: int, stack: int, source: Inventory | None) -> int:
        """The first item always makes a layer."""
        layers, self.has_taken = layers_in(level, self.cell), True
        if layers == 0 or level.random.uniform() < level.items.compost[kind_of(stack)]:
            set_layers(level, self.cell, layers + 1)
        return less(stack, 1)

    def give(self, level: Level, hopper: Inventory) -> int:
        if layers_in(level, self.cell) != READY:
            return NOTHING
        set_layers(level, self.cell, 0)
        return MOVED if hopper.insert_one(level, self.bone_meal, NOWHERE, None) else NOTHING

    def watch(self, level: Level, side: int) -> None:
        """It only changes as a block, which wakes hoppers anyway."""


@native
@final
class Composter(ContainerBlock):
    _inventory: ComposterInventory

    @exposed
    def load(self, level: Level, cell: int, state: int, nbt: Nbt) -> None:
        """It has no block entity, so data that a file puts in its cell is dropped."""

    def bind(self, level: Level, first: int) -> None:
        self._inventory = ComposterInventory(level.items.kind("bone_meal"))

    def container(self, level: Level, cell: int, state: int) -> Inventory:
        self._inventory.cell, self._inventory.has_taken = cell, False
        return self._inventory

    def analog_output(self, level: Level, cell: int, state: int) -> int:
        return level.states.get(state, Prop.LEVEL)

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        if level.states.get(state, Prop.LEVEL) == FULL:
            level.schedule(cell, state, DELAY, ORDINARY)

    def tick(self, level: Level, cell: int, state: int) -> None:
        if level.states.get(state, Prop.LEVEL) == FULL:
            level.set(cell, level.states.put(state, Prop.LEVEL, READY), NORMAL)

    def use(self, level: Level, cell: int, state: int) -> bool:
        if level.states.get(state, Prop.LEVEL) == READY:
            toss_from_top(level, cell, stack_of(self._inventory.bone_meal, 1))
            set_layers(level, cell, 0)
        return True

    def on_remove(self, level: Level, cell: int, old: int, moved: bool) -> None:
        """A comparator that read it through a block is not told."""


BLOCKS = {"composter": Composter}
