"""Why a group is left to the ordinary rules."""

from enum import IntEnum, auto


class Reason(IntEnum):
    EDITED = 1  # a block near it has changed, and it has not been compiled again
    NEAR_MACHINE = auto()  # near pistons or observers, or blocks that are edited again and again
    NOT_TICKING = auto()  # its chunk does not run
    OTHER_SOURCE = auto()  # its dust is fed by a source that is no node, such as an observer
    MACHINE = auto()  # its updates reach a block that is no node, such as a dropper
    OBSERVED = auto()
    STALE_POWER = auto()  # dust near it does not have the power that it should
    STALE_SHAPE = auto()  # it would change the shape of a block, or break one
    UNSUPPORTED = auto()  # a block near it would pop off at its first update
    ODD_NODE = auto()  # a node near it reads a minecart or over 15, or contradicts itself
    WATCHED = auto()  # a trace or a client must hear of all that it does
