"""Repeater: a one-way delay of 1 to 4 redstone ticks, frozen while a diode powers its side."""

from __future__ import annotations

from typing import final

from tickwright.blocks.kernel.cell_bits import POWERS
from tickwright.blocks.kernel.directions import ABOVE, BELOW, same_axis
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.power import strongest
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.kernel.states import AIR, States
from tickwright.blocks.kernel.tile_ticks import EXTREMELY_HIGH, HIGH, VERY_HIGH
from tickwright.blocks.rules.redstone.diode import Diode, feeds_diode, flanks, rear_signal
from tickwright.engine.native import inline, leaf, lowest_bit, native


@leaf
def repeater_priority(on: bool, feeds: bool) -> int:
    # A repeater that feeds a diode goes first, so that a chain never drops a short pulse.
    if feeds:
        return EXTREMELY_HIGH
    return VERY_HIGH if on else HIGH


@leaf
def repeater_switches(on: bool, fed: bool) -> bool:
    """On its tick. One that is off turns on even if the input has gone, and then off again."""
    return not (on and fed)


@inline
def _is_locked(level: Level, cell: int, state: int) -> bool:
    sides = level.sides(cell, POWERS) & flanks(level.states.get(state, Prop.FACING))
    while sides:
        side = lowest_bit(sides)
        sides &= sides - 1
        if level.states.is_a(level.state_beside(cell, side), Role.DIODE):
            if strongest(level, cell, 1 << side):
                return True
    return False


@native
@final
class Repeater(Diode):
    def roles(self, states: States, state: int) -> int:
        return Role.SOURCE | Role.DIODE

    def hears_shapes(self, states: States, state: int) -> int:
        return flanks(states.get(state, Prop.FACING)) | BELOW | ABOVE

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        if Diode.update_shape(self, level, cell, state, side, neighbour) == AIR:
            return AIR
        if same_axis(side, level.states.get(state, Prop.FACING)):
            return state
        return level.states.put(state, Prop.LOCKED, _is_locked(level, cell, state))

    def check(self, level: Level, cell: int, state: int) -> None:
        on, facing = level.states.is_set(state, Prop.POWERED), level.states.get(state, Prop.FACING)
        if on == (rear_signal(level, cell, facing) > 0) or _is_locked(level, cell, state):
            return
        if not level.runs_this_tick(cell, state):
            priority = repeater_priority(on, feeds_diode(level, cell, facing))
            level.schedule(cell, state, 2 * level.states.get(state, Prop.DELAY), priority)

    def tick(self, level: Level, cell: int, state: int) -> None:
        on = level.states.is_set(state, Prop.POWERED)
        fed: bool = rear_signal(level, cell, level.states.get(state, Prop.FACING)) > 0
        if repeater_switches(on, fed) and not _is_locked(level, cell, state):
            self.switch(level, cell, state, 0 if on else 15)
            if not on and not fed:
                level.schedule(cell, state, 2 * level.states.get(state, Prop.DELAY), VERY_HIGH)

    def use(self, level: Level, cell: int, state: int) -> bool:
        delay = level.states.get(state, Prop.DELAY) % 4 + 1
        level.set(cell, level.states.put(state, Prop.DELAY, delay), NORMAL)
        return True


BLOCKS = {"repeater": Repeater}
