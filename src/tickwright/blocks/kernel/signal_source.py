"""`SignalSource`: a block whose output can drive a compiled circuit."""

from __future__ import annotations

from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.flags import CLIENTS
from tickwright.blocks.kernel.grid import GUARDED
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.memo import DETAIL, ActionKind
from tickwright.blocks.kernel.properties import MEMO_HINTS, Prop, Role
from tickwright.blocks.kernel.states import States
from tickwright.engine.native import native


@native
class SignalSource(Behaviour):
    """Its output is 0 or 15, unless it is a comparator."""

    def roles(self, states: States, state: int) -> int:
        return Role.SOURCE

    def strength(self, states: States, state: int) -> int:
        return 15 * states.get(state, Prop.POWERED)

    def giving(self, states: States, state: int, output: int) -> int:
        """The same state with this output."""
        return states.put(state, Prop.POWERED, output > 0)

    def drive(self, level: Level, cell: int, state: int, output: int) -> None:
        """Changes its output, and sends every update that goes with that."""
        level.set(cell, self.giving(level.states, state, output), CLIENTS)

    def switch(self, level: Level, cell: int, state: int, output: int) -> None:
        """What rules call: `drive`, or a circuit's or the memo's record of what `drive` does."""
        guarded = level.brick_is(cell >> 6, GUARDED)
        if guarded and level.circuits.switch(level, cell, state, output):
            return
        is_nested: bool = level.updates.in_chain or level.logging
        if level.states.traits[state] & MEMO_HINTS == Role.PURE and not is_nested:
            detail = level.phase << 4 | output
            level.memo.perform(level, cell, state, ActionKind.SWITCHING | detail << DETAIL)
        else:
            self.drive(level, cell, state, output)
