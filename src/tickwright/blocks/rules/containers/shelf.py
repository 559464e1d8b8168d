"""Shelf: three slots, which a comparator behind it reads as the bits 1, 2 and 4.

Powered shelves that stand side by side link up, three at most.
"""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.directions import CLOCKWISE, opposite
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.power import is_powered
from tickwright.blocks.kernel.properties import Prop, Vibration
from tickwright.blocks.kernel.states import States
from tickwright.blocks.physics.inventory.container_block import ContainerBlock
from tickwright.blocks.physics.inventory.inventory import PUT_BACK, RETRY, Inventory
from tickwright.engine.native import native

LONGEST: Final = 3
# The links of each value of `side_chain` (unconnected, right, center, left), and the reverse.
TO_LEFT: Final = 1
TO_RIGHT: Final = 2
LINKS: Final = (0, TO_LEFT, TO_LEFT | TO_RIGHT, TO_RIGHT)
PARTS: Final = (0, 1, 3, 2)


@native
@final
class ShelfBlockEntity(Inventory):
    def __init__(self) -> None:
        Inventory.__init__(self, 3)
        self.reads_fullness = False

    def changed(self, level: Level) -> None:
        Inventory.changed(self, level)
        level.vibrate(self.cell, Vibration.ACTIVATE)

    def lift_and_put_back(self, level: Level, slot: int, whole: Inventory) -> int:
        """Every failed pull makes a vibration, so the hopper may not sleep."""
        if Inventory.lift_and_put_back(self, level, slot, whole) == PUT_BACK:
            level.vibrate(self.cell, Vibration.ACTIVATE)
        return RETRY

    def signal(self, level: Level) -> int:
        return self.occupied


@native
@final
class Shelf(ContainerBlock):
    def hears_updates(self, states: States, state: int) -> bool:
        return True

    def new_block_entity(self, level: Level, cell: int, state: int) -> BlockEntity | None:
        return ShelfBlockEntity()

    def analog_output_from(self, level: Level, cell: int, state: int, side: int) -> int:
        behind: bool = side == opposite(level.states.get(state, Prop.FACING))
        return self.analog_output(level, cell, state) if behind else 0

    def use(self, level: Level, cell: int, state: int) -> bool:
        return False  # what a click takes depends on where it lands

    def neighbour_changed(self, level: Level, cell: int, state: int, source: int) -> None:
        powered = is_powered(level, cell)
        if powered != level.states.is_set(state, Prop.POWERED):
            state = level.states.put(state, Prop.POWERED, powered)
            if not powered:
                state = level.states.put(state, Prop.SIDE_CHAIN, 0)
            level.set(cell, state, NORMAL)
            level.vibrate(cell, Vibration.ACTIVATE if powered else Vibration.DEACTIVATE)

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        was_linked = self._is_powered_shelf(level, old) and level.states.is_set(
            old, Prop.SIDE_CHAIN
        )
        if not level.states.is_set(state, Prop.POWERED):
            self._leave_chain(level, cell, state)
        elif not was_linked and not level.states.is_set(state, Prop.SIDE_CHAIN):
            self._join_chain(level, cell, state)

    def on_remove(self, level: Level, cell: int, old: int, moved: bool) -> None:
        ContainerBlock.on_remove(self, level, cell, old, moved)
        self._leave_chain(level, cell, old)

    def _join_chain(self, level: Level, cell: int, state: int) -> None:
        left = self._length(level, cell, state, TO_LEFT)
        right = self._length(level, cell, state, TO_RIGHT)
        links: int = 0
        if 0 < left < LONGEST:
            links = TO_LEFT
            self._link(level, self._next(level, cell, state, TO_LEFT), TO_RIGHT, 0)
        if 0 < right < LONGEST - (left if links else 0):
            links |= TO_RIGHT
            self._link(level, self._next(level, cell, state, TO_RIGHT), TO_LEFT, 0)
        self._link(level, cell, links, TO_LEFT | TO_RIGHT)

    def _leave_chain(self, level: Level, cell: int, state: int) -> None:
        self._link(level, self._next(level, cell, state, TO_LEFT), 0, TO_RIGHT)
        self._link(level, self._next(level, cell, state, TO_RIGHT), 0, TO_LEFT)

    def _length(self, level: Level, cell: int, state: int, way: int) -> int:
        """Of the chain that ends beside the cell."""
        for length in range(LONGEST):
            cell = self._next(level, cell, state, way)
            if not cell:
                return length
            if not LINKS[level.states.get(level.state(cell), Prop.SIDE_CHAIN)] & way:
                return length + 1
        return LONGEST

    def _next(self, level: Level, cell: int, state: int, way: int) -> int:
        """The cell on one side if it has a powered shelf that faces the same way, else 0."""
        facing = level.states.get(state, Prop.FACING)
        near = level.beside(cell, CLOCKWISE[facing] ^ (way == TO_RIGHT))
        other = level.state(near)
        fits: bool = (
            self._is_powered_shelf(level, other) and level.states.get(other, Prop.FACING) == facing
        )
        return near if fits else 0

    def _is_powered_shelf(self, level: Level, state: int) -> bool:
        return level.states.has(state, Prop.SIDE_CHAIN) and level.states.is_set(state, Prop.POWERED)

    def _link(self, level: Level, cell: int, made: int, cut: int) -> None:
        state = level.state(cell)
        if level.states.has(state, Prop.SIDE_CHAIN):
            links = LINKS[level.states.get(state, Prop.SIDE_CHAIN)] & ~cut | made
            level.set(cell, level.states.put(state, Prop.SIDE_CHAIN, PARTS[links]), NORMAL)


BLOCKS = {"#shelves": Shelf}
