"""`CommandSource`: where a command runs, and as whom."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from tickwright.blocks.build import Pos, Vec
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.rules.entities.body import Body
from tickwright.errors import TickwrightError

if TYPE_CHECKING:
    from tickwright.blocks.server.commands.functions import FunctionManager

Result = int | None  # None if the command failed


class LimitError(TickwrightError):
    """Too many commands have run. Unlike a command's failure, it ends the whole run."""


class CommandSource(NamedTuple):
    """Positions are in the game's coordinates."""

    level: Level
    server: FunctionManager
    pos: Vec
    from_origin: bool  # whether its commands count from the build's corner, as a user's do
    rotation: tuple[float, float] = (0.0, 0.0)  # yaw and pitch
    executor: Body | None = None
    at_eyes: bool = False  # whether `^` and `facing` start from the executor's eyes
    stores: tuple[Callable[[Result], None], ...] = ()  # each is told the result

    @property
    def zero(self) -> Pos:
        """Where `0 0 0` is."""
        return self.level.origin if self.from_origin else (0, 0, 0)

    @property
    def entity(self) -> Body | None:
        """The executor, which changing its data may have replaced."""
        return None if self.executor is None else self.server.current(self.executor)

    @property
    def anchor(self) -> Vec:
        x, y, z = self.pos
        return (x, y + self.executor.eyes, z) if self.at_eyes and self.executor else self.pos


# It returns None if it finds nothing to do, and raises `TickwrightError` for any other failure.
CommandAction = Callable[[CommandSource], Result]
