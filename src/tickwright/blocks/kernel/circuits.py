"""`Circuits`: what the kernel knows of compiled logic (see `speed/circuits`)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tickwright.blocks.build import Pos
from tickwright.engine.native import exposed, native
from tickwright.engine.schedule import NEVER, Entry

if TYPE_CHECKING:
    from tickwright.blocks.kernel.level import Level


@native
class Circuits:
    """The base class compiles nothing.

    While it is `active`, the grid's copy of each cell with the `COMPILED` mark may be stale.
    """

    active: bool
    heat: int  # tile ticks that have been run, where logic could be compiled, since it last was
    threshold: int  # the heat at which to compile again
    driving: int  # the cell of the compiled node that is switching on the grid
    writing: bool  # whether the writes to `GUARDED` bricks are the circuits' own

    def __init__(self) -> None:
        self.active = self.writing = False
        self.heat, self.threshold, self.driving = 0, NEVER, 0

    @exposed
    def compile(self, level: Level) -> None:
        """Compiles whatever logic can be. Not in the middle of a phase."""

    @exposed
    def decompile(self, level: Level) -> None:
        """Hands everything back to the grid and the ordinary rules."""

    def decompile_box(self, level: Level, low: Pos, high: Pos) -> None:
        """The same, for what is in or near a box in the game's coordinates."""

    def give_up(self, level: Level, cell: int) -> None:
        """The same, for what is near a cell."""

    @exposed
    def show(self, level: Level) -> None:
        """Writes compiled parts' states to the grid, and leaves them compiled."""

    @exposed
    def entries(self, level: Level) -> list[Entry]:
        """The waiting tile ticks, each with its ordinary key."""
        return level.block_ticks.schedule.entries()

    def state(self, level: Level, cell: int) -> int:
        """The true state of a compiled cell."""
        return level.state(cell)

    def run(self, level: Level, until: int) -> None:
        """Runs the tile ticks that are due, and those of later ticks up to a game time.

        It stops after any tick that gave work to something outside them, and so set `woke_others`.
        """

    def count_every_tick(self, level: Level) -> None:
        """If the due ticks could pass the game's cap, gives each block an entry of its own."""

    def switch(self, level: Level, cell: int, state: int, output: int) -> bool:
        """Returns whether it has done for a source what `drive` would."""
        return False

    def divert(self, level: Level, cell: int, side: int) -> bool:
        """Returns whether it has dealt with an update to a cell that has a `diverted` mark."""
        return False

    def disturb(self, level: Level, cell: int, state: int) -> None:
        """A state is about to be written in a `GUARDED` brick."""

    def capture(self) -> Any:
        return None

    def revert(self, level: Level, captured: Any) -> bool:
        """Returns whether the captured compilation was still the one in use."""
        return True
