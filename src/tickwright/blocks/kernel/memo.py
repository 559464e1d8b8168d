"""`Memo`: what the kernel knows of memoised actions (see `speed/memo`)."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, Final

from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.properties import Role
from tickwright.engine.native import exposed, leaf, native

if TYPE_CHECKING:
    from tickwright.blocks.kernel.level import Level

DETAIL: Final = 2  # from this bit of an action


class ActionKind(IntEnum):
    """What a block does of its own accord. Each sets off its updates before the next begins."""

    TILE_TICK = 0
    BLOCK_EVENT = 1  # its detail is the event's action, up to 3, << 8 | the event's own detail
    LANDING = 2
    SWITCHING = 3  # its detail is the phase << 4 | the new output


@native
class Memo:
    """The base class remembers nothing."""

    pause: int  # how many actions are to pass it by

    def __init__(self) -> None:
        self.pause = 0

    @leaf
    def takes(self, traits: int) -> bool:
        """Whether the tile tick, block event or landing of such a state goes to `perform`."""
        self.pause -= 1
        return self.pause < 0 and traits & Role.MEMOISED != 0

    def hints(self, behaviour: Behaviour) -> int:
        """The `MEMO_HINTS` for a block's states."""
        return 0

    def perform(self, level: Level, cell: int, state: int, action: int) -> None:
        """Has a block act, or repeats what it did when all that it reads was as it is now."""
        raise NotImplementedError

    @exposed
    def prepare(self, level: Level) -> None:
        """Sets up now what the first action would."""

    def watchers_changed(self, level: Level) -> None:
        """A recorder or the client log has come or gone, or has other `boxes`."""

    def forget(self) -> None:
        """Cells have been renumbered, or something has changed that outcomes take for granted."""
