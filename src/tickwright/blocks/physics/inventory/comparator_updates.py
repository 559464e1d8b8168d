"""When a block entity may sleep through comparator updates that it would send on every tick.

A brewing stand at work sends them, and so does a chest over a hopper that fails to pull from it.
They matter only to a comparator that is out of date, because something changed what it reads and
sent it no update. So the sender may sleep if it is woken by any write that could do that.
"""

from __future__ import annotations

from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.directions import HORIZONTAL, UP, opposite
from tickwright.blocks.kernel.items import EMPTY, count_of, kind_of
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.registry.traits import Trait
from tickwright.engine.native import Int64s, inline, lowest_bit, native


@inline
def _updated_toward(level: Level, cell: int, direction: int) -> int:
    """The cell that a comparator update reaches: the next one, or the one beyond a conductor."""
    near = level.beside(cell, direction)
    is_conductor = level.states.is_a(level.state(near), Trait.CONDUCTOR)
    return level.beside(near, direction) if is_conductor else near


@native
def has_comparator_in_reach(level: Level, cell: int) -> bool:
    for direction in HORIZONTAL:
        reached = _updated_toward(level, cell, direction)
        if level.states.is_a(level.state(reached), Role.COMPARATOR):
            return True
    return False


@native
def is_read_by_comparator(level: Level, cell: int) -> bool:
    for direction in HORIZONTAL:
        state = level.state(_updated_toward(level, cell, direction))
        is_comparator = level.states.is_a(state, Role.COMPARATOR)
        if is_comparator and level.states.get(state, Prop.FACING) == opposite(direction):
            return True
    return False


@native
def without_repeats(level: Level, stacks: Int64s, slots: int) -> int:
    """Of slots that an item is lifted from in turn, those that may show comparators a change."""
    weights, rest = level.items.weights, slots if level.shortcuts else 0
    lifted: int = EMPTY
    while rest:
        stack: int = stacks[lowest_bit(rest)]
        is_alike: bool = lifted != EMPTY and weights[kind_of(lifted)] == weights[kind_of(stack)]
        if is_alike and (count_of(stack) > 1 or count_of(lifted) == 1):
            slots ^= rest & -rest
        else:
            lifted = stack
        rest &= rest - 1
    return slots


@native
def may_sleep_through_updates(level: Level, sleeper: BlockEntity, cell: int) -> bool:
    """For one that has just updated the comparators around a cell. It sets the watches needed."""
    for direction in HORIZONTAL:
        reached = _updated_toward(level, cell, direction)
        level.block_entities.watch(level, sleeper, level.beside(cell, direction))
        level.block_entities.watch(level, sleeper, reached)
        is_comparator = level.states.is_a(level.state(reached), Role.COMPARATOR)
        if is_comparator and not _watch_inputs(level, sleeper, reached):
            return False
    return True


@native
def _watch_inputs(level: Level, sleeper: BlockEntity, comparator: int) -> bool:
    """Returns whether the comparator is up to date, and can fall behind only by a watched write."""
    state = level.state(comparator)
    if level.is_waiting(comparator, state):
        return False
    facing = level.states.get(state, Prop.FACING)
    for side in HORIZONTAL:
        if side != opposite(facing):
            level.block_entities.watch(level, sleeper, level.beside(comparator, side))
    rear = level.beside(comparator, facing)
    if level.states.is_a(level.state(rear), Trait.CONDUCTOR):
        for side in range(6):
            level.block_entities.watch(level, sleeper, level.beside(rear, side))
        if not _watch_reading(level, sleeper, level.beside(rear, facing)):
            return False
    return _watch_reading(level, sleeper, rear)


@native
def _watch_reading(level: Level, sleeper: BlockEntity, cell: int) -> bool:
    state = level.state(cell)
    if not level.states.is_a(state, Role.ANALOG):
        return True
    if not level.states.is_a(state, Role.STORAGE):
        # A detector rail's cart, for one, changes with no write and no update.
        return not level.states.is_a(state, Role.RAIL | Trait.HAS_BLOCK_ENTITY)
    if level.states.has(state, Prop.TYPE):  # a chest, which reads 0 if either half is covered
        if level.entities.has_cats:
            return False
        level.block_entities.watch(level, sleeper, level.beside(cell, UP))
        for side in HORIZONTAL:
            half = level.beside(cell, side)
            level.block_entities.watch(level, sleeper, half)
            if level.states.same_block(level.state(half), state):
                level.block_entities.watch(level, sleeper, level.beside(half, UP))
    return True
