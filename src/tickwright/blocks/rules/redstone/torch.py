"""Redstone torch: lit unless its block is powered, and burnt out by eight flips in 60 ticks.

Its cell's timestamp is when it last went out. Bit n of its cell's data says that it also went out
n ticks before that.
"""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.directions import ABOVE, ALL_SIDES, DOWN, opposite
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.power import signal_from
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.kernel.signal_source import SignalSource
from tickwright.blocks.kernel.states import AIR, States
from tickwright.blocks.kernel.tile_ticks import ORDINARY
from tickwright.blocks.nbt.tags import Long
from tickwright.blocks.physics.support import on_centre, on_sturdy_face
from tickwright.engine.native import count_bits, exposed, leaf, native

TORCH_DELAY: Final = 2
MEMORY: Final = 60
MAX_FLIPS: Final = 8
REST: Final = 160


@leaf
def recent_flips(flips: int, elapsed: int) -> int:
    """Ages a record of flips, and forgets those that no longer count."""
    one: int = 1
    elapsed = min(elapsed, MEMORY + 1)
    return (flips & (one << MEMORY + 1 - elapsed) - 1) << elapsed


@leaf
def is_burnt_out(flips: int) -> bool:
    return count_bits(flips) >= MAX_FLIPS


@leaf
def torch_base(states: States, state: int) -> int:
    """The side that it is fixed to."""
    return opposite(states.get(state, Prop.FACING)) if states.has(state, Prop.FACING) else DOWN


@native
@final
class Torch(SignalSource):
    def roles(self, states: States, state: int) -> int:
        return Role.SOURCE | Role.TORCH

    def hears_updates(self, states: States, state: int) -> bool:
        return True

    def hears_shapes(self, states: States, state: int) -> int:
        return 1 << torch_base(states, state)

    def strength(self, states: States, state: int) -> int:
        return 15 * states.get(state, Prop.LIT)

    def powers(self, states: States, state: int) -> int:
        return ALL_SIDES & ~(1 << torch_base(states, state))

    def powers_strongly(self, states: States, state: int) -> int:
        return ABOVE

    def giving(self, states: States, state: int, output: int) -> int:
        return states.put(state, Prop.LIT, output > 0)

    def can_survive(self, level: Level, cell: int, state: int) -> bool:
        side = torch_base(level.states, state)
        return on_centre(level, cell, side) if side == DOWN else on_sturdy_face(level, cell, side)

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        falls: bool = side == torch_base(level.states, state) and not self.can_survive(
            level, cell, state
        )
        return AIR if falls else state

    def is_out_of_step(self, level: Level, cell: int, state: int) -> bool:
        powered: bool = signal_from(level, cell, torch_base(level.states, state)) > 0
        return powered == level.states.is_set(state, Prop.LIT)

    def neighbour_changed(self, level: Level, cell: int, state: int, source: int) -> None:
        if self.is_out_of_step(level, cell, state) and not level.runs_this_tick(cell, state):
            level.schedule(cell, state, TORCH_DELAY, ORDINARY)

    def tick(self, level: Level, cell: int, state: int) -> None:
        if not self.is_out_of_step(level, cell, state):
            return
        flips = self.flips(level, cell)
        if level.states.is_set(state, Prop.LIT):
            self.remember(level, cell, flips | 1)
            self.switch(level, cell, state, 0)
            if is_burnt_out(flips | 1):
                level.note_silent_change(cell)  # from now on any update may relight it
                level.schedule(cell, state, REST, ORDINARY)
        elif not is_burnt_out(flips):
            self.switch(level, cell, state, 15)

    def flips(self, level: Level, cell: int) -> int:
        return (
            recent_flips(level.data[cell], level.time - level.timestamps[cell])
            if level.data[cell]
            else 0
        )

    def remember(self, level: Level, cell: int, flips: int) -> None:
        level.touch(cell)
        level.data[cell] = flips
        level.timestamps[cell] = level.time

    def drive(self, level: Level, cell: int, state: int, output: int) -> None:
        level.set(cell, self.giving(level.states, state, output), NORMAL)

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        level.update_two_deep(cell, state)

    def on_remove(self, level: Level, cell: int, old: int, moved: bool) -> None:
        if not moved:
            level.update_two_deep(cell, old)

    @exposed
    def load(self, level: Level, cell: int, state: int, nbt: Nbt) -> None:
        self.remember(level, cell, recent_flips(int(nbt.get("tickwright:flips", 0)), 0))

    @exposed
    def save(self, level: Level, cell: int, state: int) -> Nbt | None:
        flips = self.flips(level, cell)
        return {"tickwright:flips": Long(flips)} if flips else None


BLOCKS = {"redstone_torch redstone_wall_torch": Torch}
