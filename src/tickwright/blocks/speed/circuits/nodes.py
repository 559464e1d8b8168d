"""The layout of a compiled node and of a link, and the tables that hold the nodes' rules.

A node is four words, so that two share a cache line, and is named by the index of its first word.
Each of its two inputs is a word of counts, so that a source adds and withdraws its own signal
without looking at the others. A comparator counts by strength, in four bits for each.
"""

from __future__ import annotations

from enum import IntEnum
from functools import cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from tickwright.blocks.rules.redstone.comparator import compared
from tickwright.blocks.rules.redstone.repeater import repeater_switches
from tickwright.engine.native import as_int64s, as_uint8s, leading_zeros, leaf, native

NODE: Final = 4
REAR: Final = 1
SIDE: Final = 2  # a comparator's; a torch keeps its recent flips here
STAMP: Final = 3  # the game time of a torch's last flip, or of a lamp's waiting tick

# The first word, or head.
OUTPUT: Final = 15
KIND: Final = 7 << 4
# How many turns of the queue its next tick would wait, less the fewest; see tick_queues.py.
WAIT_IF_OFF: Final = 7
WAIT_IF_ON: Final = 12
WAIT: Final = 31
SHORTEST_WAIT: Final = 8
LINKS: Final = 32  # from this bit: where its links start, or its one reader if it is `CHAINED`

INTERPRETED: Final = 1 << 17  # the node is left to the ordinary rules
GRID_OUTPUT: Final = 1 << 18  # its group is interpreted, so it switches on the grid
GRID_INPUT: Final = 1 << 19  # some of its feeders are not compiled, so it reads them on the grid
STALE: Final = 1 << 20  # it is out of step with its inputs, and any update would tell it so
LOCKED: Final = 1 << 21  # of a repeater
FOLLOWS: Final = (
    1 << 21
)  # of a `LAMP` that is a hopper or the like: it switches at once, on the grid
READS_CONTAINER: Final = 1 << 21  # of a comparator
# How a source tells its readers.
CHAINED: Final = 1 << 22  # it is `DIGITAL`, with one reader
TWO_ORDERS: Final = 1 << 23  # turning off has its own list of links; see `first_link`
BUS: Final = 1 << 24  # the order of its readers depends on strengths, or on other sources
GLITCHES: Final = 1 << 25  # it feeds both inputs of a comparator, which can see one change first
OTHERS_WATCH: Final = 1 << 26  # its updates reach a *watcher*: see `is_watcher`
LOCKS: Final = 1 << 27  # its one reader is a repeater, on the side
CROWDED: Final = 1 << 28  # a reader has so many sources that a count could overflow
DIGITAL: Final = 1 << 29  # it feeds no comparator or follower, and is on a `BUS` or only on or off
LAMPS_WATCH: Final = 1 << 30  # the same, when every watcher is a lamp that is in step
FEW_RIVALS: Final = 1 << 31  # its bus has so few states that all are worth remembering
AS_SOURCE: Final = -CHAINED  # all of these, and the links
WATCHED: Final = OTHERS_WATCH | LAMPS_WATCH
UNUSUAL: Final = GRID_OUTPUT | GRID_INPUT | STALE | CROWDED

# The rear word has two flags below its counts, so that one test says whether an update matters.
PENDING: Final = 1  # it has a tile tick waiting; never set for a lamp
IS_LAMP: Final = 2
UNIT: Final = 4  # what one source adds, at strength 1 or to an input that is only on or off
LOCK: Final = UNIT << 56  # what a diode at a repeater's side adds: a rear signal of 15


class NodeType(IntEnum):
    REPEATER = 0
    TORCH = 1 << 4
    COMPARATOR = 2 << 4
    SUBTRACTOR = 3 << 4
    LAMP = 4 << 4
    LEVER = 5 << 4
    BUTTON = 6 << 4  # the grid is always true of this and the next
    CONSTANT = 7 << 4


# A link is `reader << 32 | side route << 10 | rear route`. A route is how the reader counts, plus
# 16 times the distance along dust; with an output added, it indexes the table of `units`.
ROUTE: Final = 1023
BY_STRENGTH: Final = 0
ON_OR_OFF: Final = 256
FULL_ONLY: Final = 512  # only a full signal overrides what a comparator reads from a container
LOCKING: Final = 768
OUT_OF_REACH: Final = 15 * 16
MOST_COUNTED: Final = 15

RULE: Final = KIND | 1  # the bits of a head that choose its page of the table of `rules`
ROWS: Final = 67  # one for each of 64 bits, and more that stagger the pages in the cache
PAGE: Final = ROWS * 64
ON_TICK: Final = 2 * PAGE  # from a page for what a node wants, to that for what its tick does


@leaf
def rule_index(head: int, rear: int, side: int) -> int:
    """The strongest signal that a word counts is told by its highest bit."""
    return (head & RULE) * PAGE + 64 * leading_zeros(rear | 1) + leading_zeros(side | 1)


@leaf
def wait_of(head: int) -> int:
    return head >> WAIT_IF_OFF + (WAIT_IF_ON - WAIT_IF_OFF) * (head & 1) & WAIT


@leaf
def delay_of(head: int) -> int:
    return (head >> WAIT_IF_OFF & WAIT) + SHORTEST_WAIT >> 2


@leaf
def is_comparator(head: int) -> bool:
    return head & (KIND ^ NodeType.TORCH) == NodeType.COMPARATOR


@leaf
def is_follower(head: int) -> bool:
    return head & (KIND | FOLLOWS) == NodeType.LAMP | FOLLOWS


@leaf
def is_watcher(head: int) -> bool:
    """Whether an update that brings no change may still matter to it."""
    return head & (GRID_INPUT | STALE) != 0 or head & (KIND | FOLLOWS) == NodeType.LAMP


@leaf
def counting(head: int, on_side: bool) -> int:
    """The start of a route to one of a node's inputs."""
    if not is_comparator(head):
        return LOCKING if on_side else ON_OR_OFF
    return FULL_ONLY if head & READS_CONTAINER and not on_side else BY_STRENGTH


@native
def _fill_units(array: NDArray[np.int64]) -> None:
    units = as_int64s(array)
    one: int = UNIT
    for distance in range(16):
        for output in range(distance + 1, 16):
            at, unit = 16 * distance + output, one << 4 * (output - distance - 1)
            units[BY_STRENGTH + at] = unit
            units[ON_OR_OFF + at], units[LOCKING + at] = UNIT, LOCK
            units[FULL_ONLY + at] = unit * (output - distance == 15)


@native
def _fill_rules(array: NDArray[np.uint8]) -> None:
    """By page, rear level and side level."""
    rules = as_uint8s(array)
    for inputs in range(512):
        on, rear, side = inputs >> 8, inputs >> 4 & 15, inputs & 15
        fed: int = 15 * (rear != 0)
        rules[(NodeType.REPEATER << 8) + inputs] = 15 * on if rear == 15 else fed
        rules[(NodeType.TORCH << 8) + inputs] = 15 - fed
        rules[(NodeType.COMPARATOR << 8) + inputs] = compared(rear, side, False)
        rules[(NodeType.SUBTRACTOR << 8) + inputs] = compared(rear, side, True)
        rules[(NodeType.LAMP << 8) + inputs] = fed
        for page in range(NodeType.TORCH << 8, NodeType.LAMP << 8, NodeType.TORCH << 8):
            rules[page + 512 + inputs] = rules[page + inputs]
        switches: int = rear != 15 and repeater_switches(on != 0, fed != 0)
        rules[(NodeType.REPEATER + 2 << 8) + inputs] = 15 * (on ^ switches)


@cache
def tables() -> tuple[NDArray[np.int64], NDArray[np.uint8]]:
    """`units`: what an output adds to a count by each route. `rules`: outputs by `rule_index`."""
    units, rules = np.zeros(LOCKING + 256, np.int64), np.zeros(NodeType.LEVER << 8, np.uint8)
    _fill_units(units)
    _fill_rules(rules)
    levels = np.clip((65 - np.arange(ROWS)) // 4, 0, 15)  # by leading zeros
    pages = np.zeros((NodeType.LEVER, ROWS, 64), np.uint8)
    for page in np.flatnonzero(np.arange(NodeType.LEVER) & 15 < 4):
        pages[page] = rules.reshape(-1, 16, 16)[page][np.ix_(levels, levels[:64])]
    return units, pages
