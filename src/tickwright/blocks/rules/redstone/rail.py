"""Rails: each needs a rim under it, and a slope needs one beside its high end too."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.directions import DOWN, NOWHERE, UP
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.power import is_powered
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.kernel.states import States
from tickwright.blocks.physics.support import has_rim, update_around_and_below
from tickwright.blocks.rules.redstone.rail_connections import (
    FIRST_END,
    RISES,
    SECOND_END,
    bends,
    ends,
    is_junction,
    lay,
    past_end,
)
from tickwright.engine.native import native

REACH: Final = 8  # how many more rails a powered one lights, each way


@native
class Rail(Behaviour):
    def roles(self, states: States, state: int) -> int:
        return Role.RAIL

    def hears_updates(self, states: States, state: int) -> bool:
        return True

    def can_survive(self, level: Level, cell: int, state: int) -> bool:
        return has_rim(level, level.beside(cell, DOWN))

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        return state

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        if not level.states.same_block(old, state):
            self.settle(level, cell, state)

    def settle(self, level: Level, cell: int, state: int) -> int:
        state = lay(level, cell, state, True)
        if not bends(level, state):
            level.update(cell, state)
        return state

    def on_remove(self, level: Level, cell: int, old: int, moved: bool) -> None:
        """The game calls this for a change of a rail's own properties too."""
        if moved:
            return
        if RISES[level.states.get(old, Prop.SHAPE)] != NOWHERE:
            level.update_around(level.beside(cell, UP), old)
        if not bends(level, old):
            update_around_and_below(level, cell, old)

    def neighbour_changed(self, level: Level, cell: int, state: int, source: int) -> None:
        high: int = RISES[level.states.get(state, Prop.SHAPE)]
        propped: bool = high == NOWHERE or has_rim(level, level.beside(cell, high))
        if propped and has_rim(level, level.beside(cell, DOWN)):
            self.react(level, cell, state, source)
        else:
            level.pop_off(cell, state)

    def react(self, level: Level, cell: int, state: int, source: int) -> None:
        """An update that leaves it standing."""


@native
@final
class PlainRail(Rail):
    """Where three ways meet, a signal switches the curve."""

    def react(self, level: Level, cell: int, state: int, source: int) -> None:
        if level.states.is_a(source, Role.SOURCE) and is_junction(level, cell):
            lay(level, cell, state, False)


@native
class PoweredRail(Rail):
    """Powered and activator rails pass power along a line of their own kind."""

    def react(self, level: Level, cell: int, state: int, source: int) -> None:
        shape: int = level.states.get(state, Prop.SHAPE)
        powered = (
            is_powered(level, cell)
            or self.fed_from(level, cell, state, FIRST_END[shape], REACH)
            or self.fed_from(level, cell, state, SECOND_END[shape], REACH)
        )
        if powered != level.states.is_set(state, Prop.POWERED):
            self.toggle(level, cell, state)

    def toggle(self, level: Level, cell: int, state: int) -> None:
        powered = level.states.is_set(state, Prop.POWERED)
        level.set(cell, level.states.put(state, Prop.POWERED, not powered), NORMAL)
        level.update_around(level.beside(cell, DOWN), state)
        if RISES[level.states.get(state, Prop.SHAPE)] != NOWHERE:
            level.update_around(level.beside(cell, UP), state)

    def fed_from(self, level: Level, cell: int, state: int, end: int, reach: int) -> bool:
        shape: int = level.states.get(state, Prop.SHAPE)
        beyond = past_end(level, cell, shape, end)
        if self.feeds(level, beyond, state, end, reach):
            return True
        return RISES[shape] != end and self.feeds(
            level, level.beside(beyond, DOWN), state, end, reach
        )

    def feeds(self, level: Level, cell: int, asker: int, end: int, reach: int) -> bool:
        states, state = level.states, level.state(cell)
        if not states.same_block(state, asker) or not states.is_set(state, Prop.POWERED):
            return False
        if not ends(states.get(state, Prop.SHAPE)) >> end & 1:
            return False
        if is_powered(level, cell):
            return True
        return reach > 1 and self.fed_from(level, cell, state, end, reach - 1)


BLOCKS = {"rail": PlainRail, "powered_rail activator_rail": PoweredRail}
