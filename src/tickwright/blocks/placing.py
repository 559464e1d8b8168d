"""Puts a `Build` into a level: as it was saved, as if built by hand, or block by block."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any, Final, final

import numpy as np
from numpy.typing import NDArray

from tickwright.blocks.as_built import UNNOTICED, update_as_built
from tickwright.blocks.build import Build, Nbt, PendingTick, Pos, run_order, spell_position
from tickwright.blocks.formats.entities import moved_by
from tickwright.blocks.kernel.directions import DOWN, NORTH, WEST, opposite
from tickwright.blocks.kernel.flags import CLIENTS, KNOWN_SHAPE, NORMAL
from tickwright.blocks.kernel.grid import HEIGHT_REACH, REACH
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.kernel.states import AIR, FLUID_NAMES
from tickwright.blocks.kernel.tile_ticks import EXTREMELY_HIGH, tick_key
from tickwright.blocks.registry.traits import Trait
from tickwright.engine.int_list import IntList
from tickwright.engine.memory import Memory
from tickwright.engine.native import Int32s, UInt8s, as_int32s, leaf, native, plain
from tickwright.engine.schedule import Entry
from tickwright.errors import FileError, TickwrightError

STARTS = ("saved", "built", "placed", "pasted")
SECTION: Final = 16
UNCHANGED: Final = -1
INFERENCE_PASSES: Final = 256  # a chain of comparators may need one for each link
# For each pass over the exposed faces: its negative direction, and its loops from the outermost.
FACE_PASSES = ((NORTH, (0, 1, 2)), (DOWN, (2, 0, 1)), (WEST, (1, 2, 0)))


@native
@final
class Placement:
    """A build with its corner at `offset`, in the game's coordinates."""

    level: Level
    build: Build
    offset: Pos
    positions: NDArray[np.int32]
    states: NDArray[np.int32]
    _memory: Memory
    _count: int  # of rows
    _cells: Int32s  # by row
    _ours: UInt8s  # by cell, below `_reach`
    _reach: int

    def __init__(self, level: Level, build: Build, offset: Pos) -> None:
        self.level, self.build, self.offset = level, build, offset
        if len(build.states):
            _make_room(level, build.positions, offset)
        self.positions = np.ascontiguousarray(
            build.positions + np.array(offset, np.int32), np.int32
        )
        self.states = np.array(list(map(level.named, build.palette)), np.int32)[build.states]
        self._memory, self._count, self._reach = Memory(sparse=True), len(self.states), 0
        self._cells = self._memory.int32s("cells", self._count)

    @plain
    def put(self, start: str | None, from_file: bool = False) -> None:
        """With no `start`, the build goes in whole and is then joined to what is around it.

        `from_file` also works out what a file that a client saved lacks.
        """
        if start is not None and start not in STARTS:
            raise TickwrightError(f"start is one of {', '.join(STARTS)}, not {start!r}")
        self.level.prepare_to_edit_all()
        self._open_cells()
        if start is None:
            self._graft()
        elif start in ("saved", "built"):
            self._restore()
        else:
            self._place(start == "pasted")
        for nbt in self.build.entities:
            self.level.entities.load(self.level, moved_by(nbt, self.offset))
        if from_file and start in (None, "saved", "built"):
            self._infer_outputs()
        if start == "built":
            update_as_built(self.level, self._memory["cells"][: self._count].tolist())
        self.level.prepare_to_run()

    @plain
    def pending(self, ticks: list[PendingTick], fluids: bool) -> list[Entry]:
        """The build's ticks as entries of a schedule."""
        level, entries = self.level, []
        for tick in sorted(ticks, key=run_order):
            if fluids:
                kind = FLUID_NAMES.index(tick.name) if tick.name in FLUID_NAMES else 0
            else:
                state = level.state(self._cell(tick.pos))
                if level.states.type_of(state).name != tick.name:
                    state = level.named(tick.name)
                kind = level.states.block[state]
            priority = min(max(tick.priority, -3), 3) - EXTREMELY_HIGH
            due = level.time + min(tick.delay, 1 << 31)
            entries.append((due, priority, tick_key(self._cell(tick.pos), kind), 0))
        return entries

    @plain
    def event(self, named: Sequence[Any]) -> int:
        """The key of a `PendingEvent`."""
        (x, y, z), name, action, detail = named
        target: int = self.pending([PendingTick((x, y, z), name, 0)], False)[0][2]
        return target << 16 | (int(action) & 255) << 8 | int(detail) & 255

    def _cell(self, pos: Pos) -> int:
        x, y, z = self.offset
        return self.level.claim(pos[0] + x, pos[1] + y, pos[2] + z)

    def _open_cells(self) -> None:
        """The bricks that will be written come first, so that the others share untouched pages."""
        level, positions = self.level, as_int32s(self.positions)
        for row in range(self._count):
            at = 3 * row
            self._cells[row] = level.open_brick(positions[at], positions[at + 1], positions[at + 2])
        for row in range(self._count):
            level.open_bricks_beside(self._cells[row])
        for row in range(self._count):
            level.make_ready(self._cells[row])

    def _restore(self) -> None:
        level, states = self.level, as_int32s(self.states)
        holders = IntList()
        for row in range(self._count):
            cell: int = self._cells[row]
            old = level.state(cell)
            level.write(cell, states[row])
            if old != AIR:
                level.block_entities.detach(level, cell)
            if level.states.is_a(states[row], Trait.HAS_BLOCK_ENTITY):
                holders.append(cell)
        level.restoring = True
        try:
            for pos, nbt in self.build.block_entities.items():
                load_data(level, self._cell(pos), nbt)
        finally:
            level.restoring = False
        for index in range(holders.size):
            level.ensure_block_entity(holders.items[index], level.state(holders.items[index]))
        level.block_ticks.add_all(self.pending(self.build.block_ticks, False))
        level.fluid_ticks.add_all(self.pending(self.build.fluid_ticks, True))
        if level.limited:
            level.area.has_stray_ticks = True

    def _infer_outputs(self) -> None:
        """A client sees that a comparator is lit, but not how strongly."""
        level, states, lacking = self.level, as_int32s(self.states), IntList()
        for row in range(self._count):
            if level.states.is_a(states[row], Role.COMPARATOR):
                cell: int = self._cells[row]
                if level.state(cell) == states[row] and not level.data[cell]:
                    if level.states.is_set(states[row], Prop.POWERED):
                        lacking.append(cell)
        for turn in range(INFERENCE_PASSES if lacking.size else 0):
            changed: bool = False
            for index in range(lacking.size):
                cell = lacking.items[lacking.size - 1 - index if turn & 1 else index]
                state = level.state(cell)
                changed |= level.behaviour(state).infer_output(level, cell, state)
            if not changed:
                break

    def _graft(self) -> None:
        level, states = self.level, as_int32s(self.states)
        replaced = self._memory.int32s("replaced", self._count)
        self._own(np.arange(self._count, dtype=np.int32))
        for row in range(self._count):
            old = level.state(self._cells[row])
            changed = level.set(self._cells[row], states[row], UNNOTICED)
            replaced[row] = old if changed else UNCHANGED
        self._restore()
        for row in range(self._count):
            for side in range(0 if replaced[row] == UNCHANGED else 6):
                if self._is_exposed(self._cells[row], side):
                    self._join(self._cells[row], side)
        for row in range(self._count):
            self._announce(self._cells[row], max(replaced[row], AIR))

    def _own(self, rows: NDArray[np.int32]) -> None:
        """Marks the cells whose faces, where they meet any other, count as exposed."""
        cells = self._memory["cells"][rows]
        self._reach = int(cells.max(initial=0)) + 1
        self._ours = self._memory.uint8s("ours", self._reach)
        self._memory["ours"][cells] = 1

    @leaf
    def _is_exposed(self, cell: int, side: int) -> bool:
        near = self.level.beside(cell, side)
        return near >= self._reach or not self._ours[near]

    def _join(self, cell: int, side: int) -> None:
        """Shape updates across one face. To a new observer, what is outside has not changed."""
        level = self.level
        outside = level.beside(cell, side)
        if level.state(outside) != AIR:
            if level.states.type_of(level.state(cell)).name != "minecraft:observer":
                level.reshape(cell, side, level.state(outside), CLIENTS)
            level.reshape(outside, opposite(side), level.state(cell), CLIENTS)

    def _announce(self, cell: int, old: int) -> None:
        level = self.level
        state = level.state(cell)
        level.update(cell, state)
        level.update_around(cell, state)
        for each in (old, state):
            level.reshape_diagonals(cell, each, CLIENTS)
            if level.states.is_a(each, Role.SOURCE | Role.DUST):  # it may power through a block
                level.update_two_deep(cell, each)
            if level.states.is_a(each, Role.ANALOG):
                level.update_comparators(cell, each)

    def _place(self, pasted: bool) -> None:
        level, states = self.level, as_int32s(self.states)
        data = {self._cell(pos): nbt for pos, nbt in self.build.block_entities.items()}
        traits = level.states.memory["traits"][self.states]
        cube = traits & (Trait.FULL_CUBE | Trait.DYNAMIC_SHAPE) == Trait.FULL_CUBE
        has_data = np.isin(self._memory["cells"][: self._count], list(data))
        xs, ys, zs = self.positions.T
        order = np.lexsort((zs, xs, ys, np.where(has_data, 2, ~cube))).astype(np.int32)
        rows, turns = as_int32s(order), IntList()
        without_data: int = self._count - int(has_data.sum())
        for turn in range(self._count):
            cell: int = self._cells[rows[turn]]
            if level.set(cell, states[rows[turn]], NORMAL):
                turns.append(turn)
            if turn >= without_data:
                if level.states.same_block(level.state(cell), states[rows[turn]]):
                    load_data(level, cell, data[cell])
        if pasted:
            self._reshape_faces(order[turns.to_array()])
        for index in range(turns.size):
            cell = self._cells[rows[turns.items[index]]]
            if pasted:
                state = level.shape_from_neighbours(cell, level.state(cell))
                level.set(cell, state, CLIENTS | KNOWN_SHAPE)
                level.update_around(cell, state)
            if turns.items[index] >= without_data and level.state(cell) != AIR:
                level.update_comparators(cell, level.state(cell))

    def _reshape_faces(self, rows: NDArray[np.int32]) -> None:
        self._own(rows)
        for direction, loops in FACE_PASSES:
            negative: int = direction
            outer = self._rows_exposed(rows, negative)
            order = outer[np.lexsort(self.positions[outer].T[list(reversed(loops))])]
            for row in order.tolist():
                cell: int = self._cells[row]
                for side in range(negative, negative + 2):
                    if self._is_exposed(cell, side):
                        self._reshape_pair(cell, side)

    def _rows_exposed(self, among: NDArray[np.int32], negative: int) -> NDArray[np.int64]:
        """Those with an exposed face on one axis."""
        rows, found = as_int32s(among), IntList()
        for index in range(len(among)):
            cell: int = self._cells[rows[index]]
            if self._is_exposed(cell, negative) or self._is_exposed(cell, negative + 1):
                found.append(rows[index])
        return found.to_array()

    def _reshape_pair(self, cell: int, side: int) -> None:
        level = self.level
        outside = level.beside(cell, side)
        mine, theirs = level.state(cell), level.state(outside)
        shaped = level.shape_from(cell, mine, side, theirs)
        if shaped != mine:
            level.set(cell, shaped, CLIENTS)
        answer = level.shape_from(outside, theirs, opposite(side), shaped)
        if answer != theirs:
            level.set(outside, answer, CLIENTS)


@native
def load_data(level: Level, cell: int, nbt: Nbt) -> None:
    """Gives the block in a cell its data."""
    state = level.state(cell)
    if state == AIR:
        return
    level.ensure_block_entity(cell, state)
    try:
        level.behaviour(state).load(level, cell, state, nbt)
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
        where = spell_position(level.position(cell))
        name = level.states.type_of(state).name
        raise FileError(f"the data of the {name} at {where} is damaged: {error}") from error


def _make_room(level: Level, positions: NDArray[np.int32], offset: Pos) -> None:
    """Moves the floor and the ceiling, by whole sections, to fit the build."""
    low = [int(positions[:, axis].min()) + offset[axis] for axis in range(3)]
    high = [int(positions[:, axis].max()) + offset[axis] for axis in range(3)]
    check_reach(low)
    check_reach(high)
    level.floor = min(level.floor, low[1] // SECTION * SECTION)
    level.ceiling = max(level.ceiling, high[1] // SECTION * SECTION + SECTION - 1)
    # Room that is never written costs no memory, whereas growing copies everything.
    spanned = prod((b - a) // 4 + 4 for a, b in zip(low, high, strict=True))
    level.reserve(level.bricks + min(spanned, len(positions) + 1024, 1 << 22))


def check_reach(position: Sequence[float]) -> None:
    x, y, z = position
    if not (-REACH <= x < REACH and -HEIGHT_REACH <= y < HEIGHT_REACH and -REACH <= z < REACH):
        raise TickwrightError(
            f"{x},{y},{z} in the game's coordinates is outside the world, which reaches "
            f"{REACH:,} blocks sideways and {HEIGHT_REACH:,} up and down"
        )
