"""Observer: two ticks after a shape update at its face, a two-tick pulse out of its back."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.directions import ALL_SIDES, opposite
from tickwright.blocks.kernel.flags import CLIENTS, KNOWN_SHAPE
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.kernel.states import States
from tickwright.blocks.kernel.tile_ticks import ORDINARY
from tickwright.engine.native import native

OBSERVER_DELAY: Final = 2


@native
@final
class Observer(Behaviour):
    def roles(self, states: States, state: int) -> int:
        at_rest = 0 if states.is_set(state, Prop.POWERED) else Role.PASSIVE
        return Role.SOURCE | Role.OBSERVER | Role.CHANGES_QUIETLY | at_rest

    def hears_shapes(self, states: States, state: int) -> int:
        return 1 << states.get(state, Prop.FACING)

    def strength(self, states: States, state: int) -> int:
        return 15 * states.get(state, Prop.POWERED)

    def powers(self, states: States, state: int) -> int:
        return 1 << opposite(states.get(state, Prop.FACING))

    def powers_strongly(self, states: States, state: int) -> int:
        return ALL_SIDES

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        watched: bool = side == level.states.get(state, Prop.FACING)
        if watched and not level.states.is_set(state, Prop.POWERED):
            level.schedule(cell, state, OBSERVER_DELAY, ORDINARY)
        return state

    def tick(self, level: Level, cell: int, state: int) -> None:
        on = level.states.is_set(state, Prop.POWERED)
        level.set_property(cell, state, Prop.POWERED, not on, CLIENTS)
        if not on:
            level.schedule(cell, state, OBSERVER_DELAY, ORDINARY)
        level.update_output(cell, state)

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        # One that arrives in mid-pulse has left its tick behind, so it turns off at once.
        arrived = not level.states.same_block(old, state)
        if (
            arrived
            and level.states.is_set(state, Prop.POWERED)
            and not level.is_waiting(cell, state)
        ):
            level.set(cell, level.states.put(state, Prop.POWERED, 0), CLIENTS | KNOWN_SHAPE)
            level.update_output(cell, state)

    def on_remove(self, level: Level, cell: int, old: int, moved: bool) -> None:
        if level.states.is_set(old, Prop.POWERED) and level.is_waiting(cell, old):
            level.update_output(cell, old)


BLOCKS = {"observer": Observer}
