"""`Recorder`: what a level tells about its work, while someone is listening."""

from __future__ import annotations

from enum import IntEnum, auto

from tickwright.blocks.build import Box
from tickwright.blocks.kernel.entities import Entity
from tickwright.engine.native import native


class Happening(IntEnum):
    """The two details that each one carries are named beside it."""

    USE = auto()  # the state that a user clicked, nothing
    EDIT = auto()  # the state that a user put, nothing
    CHANGE = auto()  # the old state, the new state
    UPDATE = auto()  # the state that hears it, the state that sent it
    SHAPE_UPDATE = auto()  # the state that hears it, the side that it comes from
    TICK_ASKED = auto()  # the delay, the priority
    TICK = auto()  # the state, nothing
    FLUID_TICK = auto()  # the state, nothing
    EVENT_ASKED = auto()  # the action, its detail
    EVENT = auto()  # the state, the action
    BLOCK_ENTITY = auto()  # the state, nothing
    LAUNCH = auto()  # a moving block's record (see moving.py), nothing
    OUTPUT = auto()  # a comparator's old output, its new one
    SLOT = auto()  # the kind of item, then its count << 8 | the slot
    RESTORE = auto()  # nothing: the world has gone back to a snapshot
    RANDOM_TICK = auto()  # the state, nothing
    CATCH_UP = auto()  # the state, nothing: it makes up for time that was not ticked
    RIG = auto()  # the state, nothing: a feed or a drain visits it
    STUCK = auto()  # the cell that kept a piston from pulling, or 0 if there was too much; nothing
    # These are about an entity. Each carries a stack, and the detail that is named beside it.
    SPAWN = auto()
    ENTITY_TICK = auto()
    MOVE = auto()
    HIT = auto()  # the `Damage`
    PICK_UP = auto()  # the cell of the hopper, or 0 for a minecart
    MERGE = auto()  # the number of the item that took the stack
    CARGO = auto()  # what the slot held before
    EXPLOSION = auto()  # its power
    DEATH = auto()


@native
class Recorder:
    def boxes(self) -> list[Box] | None:
        """In the game's coordinates, where it must hear of everything; `None` is everywhere."""
        return None

    def record(self, happening: int, cell: int, first: int, second: int, cause: int) -> int:
        """Returns a number for the happening, which is the `cause` of what it sets off."""
        return 0

    def record_entity(self, happening: int, entity: Entity, stack: int, detail: int) -> None:
        pass

    def record_explosion(self, x: float, y: float, z: float, power: float, cause: int) -> int:
        return 0
