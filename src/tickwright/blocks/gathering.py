"""Reads a level back into a `Build`, for saves, digests and exports."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from tickwright.blocks.build import Build, Nbt, PendingEvent, PendingTick, Pos
from tickwright.blocks.formats.entities import moved_by
from tickwright.blocks.kernel.block_entities import MOVER
from tickwright.blocks.kernel.cell_bits import STATE
from tickwright.blocks.kernel.grid import BRICK, REACH, SURROUNDED
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Role
from tickwright.blocks.kernel.states import AIR, FLUID_NAMES
from tickwright.blocks.kernel.tile_ticks import EXTREMELY_HIGH
from tickwright.blocks.registry.traits import Trait
from tickwright.engine.int_list import IntList
from tickwright.engine.native import as_int32s, as_int64s, exposed, native, plain
from tickwright.engine.schedule import Entry


@native
@final
class Gathering:
    """Every block of a level, in order of y, z and x, at positions as users count them."""

    level: Level
    cells: NDArray[np.int64]
    positions: NDArray[np.int32]
    states: NDArray[np.uint16]

    def __init__(self, level: Level, cells: Any = None, positions: Any = None) -> None:
        """It can be given some of the cells, in that order, with their positions."""
        self.level, self.cells, self.positions = level, cells, positions
        level.prepare_to_read()
        if cells is None:
            self._find(level)
        self.states = level.memory["words"][self.cells].astype(np.uint16)

    def _find(self, level: Level) -> None:
        """Only the bricks are sorted: a line of blocks runs through a row of them."""
        bricks = IntList()
        count: int = 0
        for brick in range(1, level.bricks):
            before: int = count
            if level.brick_is(brick, SURROUNDED):
                for cell in range(brick * BRICK, (brick + 1) * BRICK):
                    count += level.state(cell) != AIR
            if count > before:
                bricks.append(brick * BRICK)
        firsts = bricks.to_array()
        xs, ys, zs = level.memory["corners"].reshape(-1, 4)[firsts >> 6, :3].T
        # Each brick has 16 lines of four cells, and each row of bricks 16 lines of the world.
        order = np.lexsort((xs, zs, ys))
        firsts, ys, zs = firsts[order], ys[order], zs[order]
        starts = np.flatnonzero(np.diff(ys, prepend=2 * REACH) | np.diff(zs, prepend=2 * REACH))
        lines = np.arange(16)
        keys = (zs[starts, None] + (lines & 3)).ravel(), (ys[starts, None] + (lines >> 2)).ravel()
        self.cells, self.positions = np.empty(count, np.int64), np.empty((count, 3), np.int32)
        if count:
            self._walk(firsts, np.append(starts, len(firsts)), np.lexsort(keys))

    def _walk(self, bricks: Any, row_starts: Any, line_order: Any) -> None:
        level = self.level
        firsts, starts, lines = as_int64s(bricks), as_int64s(row_starts), as_int64s(line_order)
        cells, positions = as_int64s(self.cells), as_int32s(self.positions)
        x: int = level.origin[0]
        y: int = level.origin[1]
        z: int = level.origin[2]
        found: int = 0
        for index in range(len(line_order)):
            row: int = lines[index] >> 4
            for brick in range(starts[row], starts[row + 1]):
                first: int = firsts[brick] + 4 * (lines[index] & 15)
                for cell in range(first, first + 4):
                    if level.state(cell) != AIR:
                        cells[found] = cell
                        positions[3 * found] = level.x(cell) - x
                        positions[3 * found + 1] = level.y(cell) - y
                        positions[3 * found + 2] = level.z(cell) - z
                        found += 1

    @plain
    def blocks(self) -> dict[Pos, str]:
        names, indexes = self._palette()
        states = np.array(names, object)[indexes].tolist()
        return dict(zip(zip(*self.positions.T.tolist(), strict=True), states, strict=True))

    @plain
    def _palette(self) -> tuple[list[str], NDArray[np.int32]]:
        """The names of the states in use, sorted, and each block's index among them."""
        counts = np.bincount(self.states)
        used = {self.level.states.name(state): state for state in np.flatnonzero(counts).tolist()}
        names, ranks = sorted(used), np.zeros(len(counts), np.int32)
        ranks[[used[name] for name in names]] = range(len(names))
        return names, ranks[self.states]

    @plain
    def bare_build(self) -> Build:
        """The blocks alone."""
        palette, indexes = self._palette()
        return Build(palette=palette, positions=self.positions, states=indexes)

    @plain
    def build(self) -> Build:
        level = self.level
        back = (-level.origin[0], -level.origin[1], -level.origin[2])
        return replace(
            self.bare_build(),
            block_entities=self.block_entities(),
            entities=[moved_by(nbt, back) for nbt in level.entities.save(level)],
            block_ticks=queued_ticks(level, False),
            fluid_ticks=queued_ticks(level, True),
        )

    @exposed
    def block_entities(self) -> dict[Pos, Nbt]:
        """Those that tick come last, in the order that they do."""
        level = self.level
        turns = {}
        movers = level.block_entities.movers
        for at in range(0, movers.size, MOVER):
            turns[movers.items[at]] = (movers.items[at + 2], -1, at)
        traits = level.states.memory["traits"][self.states]
        keeping = (traits & Trait.HAS_BLOCK_ENTITY != 0) | (level.memory["data"][self.cells] != 0)
        found = []
        for index, cell in enumerate(self.cells[keeping].tolist()):
            state = level.state(cell)
            nbt = data_in(level, cell)
            block_entity = level.block_entities.at(level, cell)
            turn = turns[cell] if level.states.is_a(state, Role.MOVING) and nbt else (0, 0, index)
            if block_entity is not None and (block_entity.ticks or block_entity.hears_vibrations):
                turn = (block_entity.order, 0, 0)
            if nbt is not None:
                found.append((turn, level.position(cell), nbt))
        return {pos: nbt for _, pos, nbt in sorted(found)}


@exposed
def data_in(level: Level, cell: int) -> Nbt | None:
    state = level.state(cell)
    return level.behaviour(state).save(level, cell, state)


def queued_ticks(level: Level, fluids: bool) -> list[PendingTick]:
    entries = level.fluid_ticks.schedule.entries() if fluids else level.waiting_tile_ticks()
    return [named_tick(level, entry, fluids) for entry in entries]


def named_tick(level: Level, entry: Entry, is_fluid: bool) -> PendingTick:
    due, priority, key, _ = entry
    name = FLUID_NAMES[key & STATE] if is_fluid else level.states.types[key & STATE].name
    return PendingTick(level.position(key >> 16), name, due - level.time, priority + EXTREMELY_HIGH)


def named_event(level: Level, key: int) -> PendingEvent:
    name = level.states.types[key >> 16 & STATE].name
    return PendingEvent(level.position(key >> 32), name, key >> 8 & 255, key & 255)


def for_the_game(build: Build) -> Build:
    """Without the data that only our own saves need."""
    data = {pos: _theirs(nbt) for pos, nbt in build.block_entities.items()}
    return replace(
        build,
        block_entities={pos: nbt for pos, nbt in data.items() if nbt},
        entities=[_their_entity(nbt) for nbt in build.entities if nbt["id"] != "minecraft:player"],
    )


def _theirs(nbt: Nbt) -> Nbt:
    return {key: value for key, value in nbt.items() if not key.startswith("tickwright:")}


def _their_entity(nbt: Nbt) -> Nbt:
    kept = _theirs(nbt)
    if "Passengers" in kept:
        kept["Passengers"] = list(map(_their_entity, kept["Passengers"]))
    return kept
