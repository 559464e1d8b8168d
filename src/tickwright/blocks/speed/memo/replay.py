"""Tests whether an outcome holds for a level as it is now, and applies it."""

from __future__ import annotations

from typing import cast

from tickwright.blocks.kernel.access_log import NUMBER, Access
from tickwright.blocks.kernel.directions import NORTH
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Role
from tickwright.blocks.kernel.readings import analog_output, frame_signal
from tickwright.blocks.kernel.tile_ticks import EXTREMELY_HIGH
from tickwright.blocks.physics.inventory.inventory import Inventory
from tickwright.blocks.speed.memo.outcome import CONTENT, ENDS, HEADER, visible_data
from tickwright.engine.native import Int64s, inline, leaf, native


@leaf
def guards_hold(level: Level, pool: Int64s, outcome: int) -> bool:
    """A guard that fails is moved to the front, since it is the likeliest to fail next time."""
    words, first = level.words, outcome + HEADER
    at = first
    while words[pool[at]] & CONTENT == pool[at + 1]:
        at += 2
    if not pool[at]:
        return True
    pool[first], pool[at] = pool[at], pool[first]
    pool[first + 1], pool[at + 1] = pool[at + 1], pool[first + 1]
    return False


@inline
def checks_hold(level: Level, pool: Int64s, outcome: int) -> bool:
    """If they do, whoever watches the cells that will be written has been told."""
    ends = pool[outcome + ENDS]
    at, end = outcome + (ends & 0xFFFF), outcome + (ends >> 16 & 0xFFFF)
    while at < end:
        cell = pool[at] - Access.STORE
        if 0 <= cell <= NUMBER:
            if not level.is_ready_to_write(cell) and not _prepare(level, cell, pool[at + 1]):
                return False
        elif not _has_same_answer(level, pool[at], pool[at + 1]):
            return False
        at += 2
    return True


@native
def _prepare(level: Level, cell: int, state: int) -> bool:
    """Returns false if that has decompiled a circuit, which shows as a change in `logged`."""
    logged = level.logged
    return level.prepare_write(cell, state) and level.logged == logged


@native
def _has_same_answer(level: Level, entry: int, value: int) -> bool:
    kind, number = entry & ~NUMBER, entry & NUMBER
    if kind == Access.DATA:
        return visible_data(level, level.state(number), level.data[number]) == value
    if kind == Access.RUNS_THIS_TICK:
        return level.block_ticks.runs_this_tick(value) == number
    if kind == Access.HAS_RAISED:
        return level.events.is_waiting(value) == number
    if kind == Access.IS_WAITING:
        return level.block_ticks.is_waiting(value) == number
    if kind == Access.FRAME_SIGNAL:
        return frame_signal(level, number >> 3, number & 7) == value
    if _would_roll_loot(level, number >> 3):
        return False
    return analog_output(level, number >> 3, number & 7) == value


@inline
def _would_roll_loot(level: Level, cell: int) -> bool:
    """Reading such a container fills it, which must wait for the rule's own turn."""
    inventory = _inventory_in(level, cell)
    if inventory is None or inventory.has_loot_table:
        return inventory is not None
    for side in range(NORTH, 0 if inventory.stands_alone else 6):
        inventory = _inventory_in(level, level.beside(cell, side))
        if inventory is not None and inventory.has_loot_table:
            return True
    return False


@inline
def _inventory_in(level: Level, cell: int) -> Inventory | None:
    if not level.states.is_a(level.state(cell), Role.STORAGE):
        return None
    return cast(Inventory, level.block_entities.at(level, cell))


@inline
def apply(level: Level, pool: Int64s, outcome: int) -> None:
    words, ends = level.words, pool[outcome + ENDS]
    at, end = outcome + (ends >> 16 & 0xFFFF), outcome + (ends >> 32 & 0xFFFF)
    while at < end:
        words[pool[at]] ^= pool[at + 1]
        at += 2
    level.changes += 1
    end = outcome + (ends >> 48)
    while at < end:
        when = pool[at] - Access.TILE_TICK
        if 0 <= when <= NUMBER:
            level.request_tile_tick(pool[at + 1], when >> 3, (when & 7) + EXTREMELY_HIGH, 0)
        else:
            _apply_effect(level, pool[at], pool[at + 1])
        at += 2


@native
def _apply_effect(level: Level, entry: int, value: int) -> None:
    kind, number = entry & ~NUMBER, entry & NUMBER
    if kind == Access.LAUNCH:
        level.block_entities.add_mover(level, number, value, 0)
    elif kind == Access.DATA:
        level.touch(number)
        level.data[number] = value
    elif kind == Access.ON_PLACE:
        state = level.state(number)
        level.behaviour(state).on_place(level, number, state, value, False)
    elif kind == Access.BLOCK_EVENT:
        level.events.add(value, 0)
    elif kind == Access.FLUID_TICK:
        level.schedule_fluid(value >> 16, value & 0xFFFF, number)
    else:
        level.growth.notice(number, value)
