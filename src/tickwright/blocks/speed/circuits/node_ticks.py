"""The tile ticks of compiled nodes that neither read the grid nor write it.

A tick is tried in three ways, the cheapest first: `_tick_if_simple`, then `_run_other`, and last
the runner, which takes those that are *unusual* because they touch the grid or burn a torch out.
"""

from __future__ import annotations

from typing import Final

from tickwright.blocks.rules.redstone.torch import is_burnt_out, recent_flips
from tickwright.blocks.speed.circuits.nodes import (
    BUS,
    CROWDED,
    DIGITAL,
    GRID_OUTPUT,
    KIND,
    LINKS,
    LOCK,
    LOCKED,
    LOCKS,
    ON_TICK,
    OUTPUT,
    PENDING,
    REAR,
    SIDE,
    STAMP,
    UNIT,
    UNUSUAL,
    WATCHED,
    NodeType,
    is_comparator,
    rule_index,
)
from tickwright.blocks.speed.circuits.propagator import Propagator
from tickwright.blocks.speed.circuits.tick_queues import RING
from tickwright.engine.native import Int64s, inline, leaf, native, unlikely
from tickwright.engine.schedule import ENTRY

# The top bit of each count of four bits. In `counts & counts << 1`, it means 12 or more.
NEARLY_FULL: Final = 0x888888888888888 * UNIT
# With `live_watchers`, these bits of a head choose how its tick is run.
DISPATCH: Final = KIND | UNUSUAL | DIGITAL | BUS


@native
def run_level_queue(propagator: Propagator, queue: int) -> int:
    """Runs one of the level's queues up to an entry that is unusual. Returns how many it ran."""
    schedule, dispatch = propagator.queues.schedule, DISPATCH | propagator.live_watchers()
    heads, tails = schedule.heads, schedule.tails
    count: int = 0
    while (at := heads[queue]) < tails[queue] and schedule.words[at] < 0:
        heads[queue] = at + ENTRY
        node = ~schedule.words[at]
        propagator.net.mark_active(node)
        if not _tick_if_simple(propagator, node, dispatch) and not _run_other(propagator, node):
            heads[queue] = at
            break
        count += 1
    return count


@native
def run_own_queues(propagator: Propagator, limit: int, most: int, budget: int) -> int:
    """Runs the `TickQueues` up to the turn `limit`. Returns what is left of a budget of entries.

    It stops before a tick with more than `most` entries, which could pass the game's cap, and
    after any entry that gives work to the rest of the level.
    """
    level, queues = propagator.level, propagator.queues
    heads, tails, dispatch = queues.heads, queues.tails, DISPATCH | propagator.live_watchers()
    while (turn := queues.next_turn()) < limit:
        if turn >= queues.base + 4:
            if budget < 0 or (queues.room > most and queues.count_at(turn >> 2) > most):
                break
            level.time = level.block_ticks.taken = turn >> 2
            queues.advance(turn >> 2)
            dispatch = DISPATCH | propagator.live_watchers()
        queue = turn & (RING - 1)
        at, end = heads[queue], tails[queue]
        budget -= end - at
        for index in range(at, end if propagator.net.tracks_active else at):
            propagator.net.mark_active(queues.entries[index])
        while (at := _run_simple(propagator, at, end, dispatch)) < end:
            heads[queue] = at + 1
            if unlikely(not _run_other(propagator, queues.entries[at])):
                heads[queue] = at
                propagator.sync_level()
            at, end = at + 1, tails[queue]
        if unlikely(level.woke_others):
            break
        queues.empty(queue)
        queues.used &= queues.used - 1
    return budget


@leaf
def _run_simple(propagator: Propagator, at: int, end: int, dispatch: int) -> int:
    """Returns the first entry that it cannot run. It calls nothing, so it keeps its registers."""
    while at < end and _tick_if_simple(propagator, propagator.queues.entries[at], dispatch):
        at += 1
    return at


@leaf
def _tick_if_simple(propagator: Propagator, node: int, dispatch: int) -> bool:
    """The three commonest ticks, written out. A torch that is burning out is left alone."""
    nodes = propagator.nodes
    head, rear = nodes[node], nodes[node + REAR] - PENDING
    if head & dispatch == DIGITAL | NodeType.REPEATER:
        switches: bool = _repeater_switches(head, rear)
    elif head & dispatch == DIGITAL | NodeType.TORCH:
        switches = (rear != 0) == head & 1
        if switches and not record_torch_flip(nodes, node, head & 1, propagator.level.time):
            return False
    elif head & (KIND | UNUSUAL & ~GRID_OUTPUT) == NodeType.LAMP:
        _tick_lamp(nodes, node, head, propagator.level.time)
        return True
    else:
        return False
    nodes[node + REAR] = rear
    if switches:
        nodes[node] = head ^ OUTPUT
        propagator.tell_digital_readers(head)
        _end_any_pulse(propagator, node, head, rear)
    return True


@leaf
def _tick_lamp(nodes: Int64s, node: int, head: int, time: int) -> None:
    if nodes[node + STAMP] <= time:
        nodes[node + STAMP] = 0
    nodes[node] = head & ~OUTPUT if nodes[node + REAR] < UNIT else head


@leaf
def _repeater_switches(head: int, rear: int) -> bool:
    fed: int = rear != 0
    return not unlikely(rear >= LOCK or head & fed != 0)


@leaf
def _end_any_pulse(propagator: Propagator, node: int, head: int, rear: int) -> None:
    """For a node that has just switched: it may be a repeater that was off and is not fed."""
    if unlikely(head & (KIND | 1) | rear == NodeType.REPEATER):
        propagator.end_pulse(node)


@inline
def _run_other(propagator: Propagator, node: int) -> bool:
    """Returns false, having done nothing, if the tick is unusual."""
    head = propagator.nodes[node]
    if not head & (UNUSUAL | LOCKS):
        return tick(propagator, node, head)
    if head & LOCKS and propagator.nodes[locked_by(propagator, head)] & GRID_OUTPUT:
        return False
    if head & (KIND | UNUSUAL | propagator.live_watchers()) == NodeType.REPEATER:
        _tick_locking_repeater(propagator, node, head)
        return True
    return _run_with_checks(propagator, node, head)


@inline
def _tick_locking_repeater(propagator: Propagator, node: int, head: int) -> None:
    nodes, locked = propagator.nodes, locked_by(propagator, head)
    rear = nodes[node + REAR] = nodes[node + REAR] - PENDING
    if _repeater_switches(head, rear):
        nodes[node] = head ^ OUTPUT
        propagator.update(nodes, locked, LOCK - 2 * LOCK * (head & 1), 0, 1)
        _end_any_pulse(propagator, node, head, rear)
        relock(propagator, locked)


@native
def _run_with_checks(propagator: Propagator, node: int, head: int) -> bool:
    if head & UNUSUAL & ~CROWDED or (head & CROWDED and could_overflow(propagator, node)):
        return False
    if not tick(propagator, node, head):
        return False
    if head & LOCKS and (propagator.nodes[node] ^ head) & OUTPUT:
        relock(propagator, locked_by(propagator, head))
    return True


@leaf
def could_overflow(propagator: Propagator, node: int) -> bool:
    """Whether a comparator that it feeds has nearly as many sources as four bits can count."""
    nodes, links = propagator.nodes, propagator.net.links.items
    at: int = propagator.net.first_link[node >> 2]
    while link := links[at]:
        rear, side = nodes[(link >> 32) + REAR], nodes[(link >> 32) + SIDE]
        if (rear & rear << 1 | side & side << 1) & NEARLY_FULL and is_comparator(nodes[link >> 32]):
            return True
        at += 1
    return False


@inline
def tick(propagator: Propagator, node: int, head: int) -> bool:
    """Returns false, having done nothing, for a torch that is burning out."""
    nodes, time = propagator.nodes, propagator.level.time
    rear, kind = nodes[node + REAR] & ~PENDING, head & KIND
    if kind == NodeType.LAMP:
        _tick_lamp(nodes, node, head, time)
        return True
    output: int = propagator.rules[rule_index(head, rear, nodes[node + SIDE]) + ON_TICK]
    # A comparator that compares sends its updates even if its output stays the same.
    if output == head & OUTPUT and (kind != NodeType.COMPARATOR or not head & WATCHED):
        nodes[node + REAR] = rear
        return True
    if kind == NodeType.TORCH and not record_torch_flip(nodes, node, head & 1, time):
        return False
    nodes[node + REAR] = rear
    propagator.fire(node, head, output)
    _end_any_pulse(propagator, node, head, rear)
    return True


@leaf
def record_torch_flip(nodes: Int64s, node: int, goes_out: int, time: int) -> bool:
    """Returns false, having done nothing, if the torch would be burnt out."""
    flips = recent_flips(nodes[node + SIDE], time - nodes[node + STAMP]) | goes_out
    if unlikely(is_burnt_out(flips)):
        return False
    nodes[node + SIDE], nodes[node + STAMP] = flips, time
    return True


@leaf
def locked_by(propagator: Propagator, head: int) -> int:
    """The repeater that a node with this head locks."""
    return propagator.net.links.items[head >> LINKS] >> 32


@inline
def relock(propagator: Propagator, node: int) -> bool:
    """A shape update to a repeater's side. Returns whether its lock has changed.

    That updates what it feeds, which the caller must do if that is on the grid.
    """
    head = propagator.nodes[node]
    if (propagator.nodes[node + REAR] >= LOCK) == (head & LOCKED != 0):
        return False
    propagator.nodes[node] = head ^ LOCKED
    if not head & GRID_OUTPUT and propagator.would_trigger_watcher(node, head):
        propagator.run_script_with_watchers(node, head & OUTPUT, head & OUTPUT)
    return True
