"""Which blocks a piston would move and break, in the game's order."""

from __future__ import annotations

from functools import partial
from typing import Final, final

from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.directions import UP, is_horizontal, opposite
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Role
from tickwright.blocks.kernel.states import AIR, States
from tickwright.blocks.registry.traits import Push, Trait
from tickwright.engine.int_list import IntList
from tickwright.engine.native import exposed, inline, leaf, native

PUSH_LIMIT: Final = 12
# For each direction, the four at right angles to it.
ACROSS: Final = tuple(side for d in range(6) for side in range(6) if side >> 1 != d >> 1)
STICKY: Final = Role.SLIME | Role.HONEY


@inline
def can_move(level: Level, cell: int, motion: int, pushed: bool) -> bool:
    """Whether a block would move, and not break or refuse. Glazed terracotta must be `pushed`."""
    state = level.state(cell)
    if not level.in_bounds(cell) or not level.is_within_border(cell):
        return False
    if state == AIR:
        return True
    if not is_horizontal(motion) and level.y(cell) == (level.ceiling if motion else level.floor):
        return False
    reaction = level.states.push[state]
    if reaction == Push.NORMAL:
        return not level.states.is_a(state, Trait.HAS_BLOCK_ENTITY)
    return reaction == Push.PUSH_ONLY and pushed


@leaf
def _stick(level: Level, sticky: int, other: int) -> bool:
    """Slime and honey hold anything but each other."""
    traits = level.states.traits
    return other != AIR and (traits[sticky] | traits[other]) & STICKY != STICKY


@native
@final
class PushPlan:
    moved: IntList  # cells; the piston takes them from the last to the first
    broken: IntList
    obstacle: int  # after a failure: the cell that refused, or 0 if there were too many
    _piston: int
    _motion: int

    def __init__(self) -> None:
        self.moved, self.broken = IntList(), IntList()
        self.obstacle = self._piston = self._motion = 0

    @exposed
    def make(self, level: Level, piston: int, facing: int, extending: bool) -> bool:
        """Returns whether the piston can move."""
        self.moved.size = self.broken.size = self.obstacle = 0
        self._piston = piston
        self._motion = facing if extending else opposite(facing)
        first = level.beside(piston, facing)
        if not extending:
            first = level.beside(first, facing)
        if not can_move(level, first, self._motion, extending):
            if extending and level.states.push[level.state(first)] == Push.DESTROY:
                self.broken.push(first)
                return True
            self.obstacle = first
            return False
        if level.state(first) != AIR and not self._add_line(level, first):
            return False
        index: int = 0
        while index < self.moved.size:
            if not self._add_branches(level, self.moved.items[index]):
                return False
            index += 1
        return True

    @leaf
    def _index(self, cell: int) -> int:
        for index in range(self.moved.size):
            if self.moved.items[index] == cell:
                return index
        return -1

    @inline
    def _add_branches(self, level: Level, cell: int) -> bool:
        state = level.state(cell)
        if not level.states.is_a(state, STICKY):
            return True
        for turn in range(4):
            near = level.beside(cell, ACROSS[4 * self._motion + turn])
            if self._drags(level, state, near) and self._index(near) < 0:
                if not self._add_line(level, near):
                    return False
        return True

    @inline
    def _drags(self, level: Level, sticky: int, cell: int) -> bool:
        if not _stick(level, sticky, level.state(cell)) or cell == self._piston:
            return False
        return can_move(level, cell, self._motion, False)

    def _add_line(self, level: Level, start: int) -> bool:
        """Adds a block, what sticks behind it, and what stands in front of it."""
        before = self.moved.size
        cell = start
        length: int = 1
        while before + length <= PUSH_LIMIT and level.states.is_a(level.state(cell), STICKY):
            behind = level.beside(cell, opposite(self._motion))
            if not self._drags(level, level.state(cell), behind):
                break
            cell = behind
            length += 1
        if before + length > PUSH_LIMIT:
            return False
        for _ in range(length):
            self.moved.push(cell)
            cell = level.beside(cell, self._motion)
        while level.state(cell) != AIR:
            met = self._index(cell)
            if met >= 0:
                return self._join(level, before, met)
            if level.states.push[level.state(cell)] == Push.DESTROY and self._breaks(level, cell):
                self.broken.push(cell)
                return True
            if cell == self._piston or not can_move(level, cell, self._motion, True):
                self.obstacle = cell
                return False
            if self.moved.size >= PUSH_LIMIT:
                return False
            self.moved.push(cell)
            cell = level.beside(cell, self._motion)
        return True

    def _breaks(self, level: Level, cell: int) -> bool:
        edge = level.ceiling if self._motion == UP else level.floor
        return is_horizontal(self._motion) or level.y(cell) != edge

    def _join(self, level: Level, line: int, met: int) -> bool:
        """The new line has run into a listed block, so it takes its place ahead of that one."""
        length = self.moved.size - line
        for offset in range(length):
            cell = self.moved.items[line + offset]
            for index in range(line + offset, met + offset, -1):
                self.moved.items[index] = self.moved.items[index - 1]
            self.moved.items[met + offset] = cell
        for index in range(min(met + length + 1, self.moved.size)):
            if not self._add_branches(level, self.moved.items[index]):
                return False
        return True


@native
@final
class Sticky(Behaviour):
    role: int

    def __init__(self, role: int) -> None:
        self.role = role

    def roles(self, states: States, state: int) -> int:
        return self.role | Role.PASSIVE


BLOCKS = {"slime_block": partial(Sticky, Role.SLIME), "honey_block": partial(Sticky, Role.HONEY)}
