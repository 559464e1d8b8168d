"""`Propagator`: gives a source's change to its readers, and asks for the ticks that they need.

A `node` here is the index of its first word, and `node >> 2` is its number as a part. The lowest
bit of a head says whether a node that is not a comparator is on.
"""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.tile_ticks import EXTREMELY_HIGH, ORDINARY, VERY_HIGH, TileTicks
from tickwright.blocks.rules.redstone.lamps import LAMP_DELAY
from tickwright.blocks.speed.circuits.netlist import NONE, Netlist
from tickwright.blocks.speed.circuits.nodes import (
    BUS,
    CHAINED,
    DIGITAL,
    FEW_RIVALS,
    FOLLOWS,
    GLITCHES,
    GRID_INPUT,
    IS_LAMP,
    LAMPS_WATCH,
    LINKS,
    OTHERS_WATCH,
    OUTPUT,
    PENDING,
    REAR,
    ROUTE,
    SHORTEST_WAIT,
    SIDE,
    STALE,
    STAMP,
    TWO_ORDERS,
    UNIT,
    WAIT,
    WAIT_IF_OFF,
    WAIT_IF_ON,
    is_watcher,
    rule_index,
    wait_of,
)
from tickwright.blocks.speed.circuits.tick_queues import TickQueues
from tickwright.blocks.speed.circuits.update_order import STEP, UpdateOrder, queue_bit
from tickwright.engine.native import (
    Int64s,
    UInt8s,
    UInt64,
    inline,
    leaf,
    lowest_bit,
    native,
    unlikely,
)

LAMP_WAIT: Final = 4 * LAMP_DELAY + ORDINARY - EXTREMELY_HIGH - SHORTEST_WAIT


@native
@final
class Propagator:
    level: Level
    net: Netlist
    order: UpdateOrder
    nodes: Int64s
    units: Int64s
    rules: UInt8s
    queues: TickQueues
    block_ticks: TileTicks

    def __init__(self, level: Level, order: UpdateOrder) -> None:
        self.level, self.order = level, order
        self.net, self.block_ticks = self.order.net, self.level.block_ticks
        self.nodes, self.units, self.rules = self.net.nodes, self.net.units, self.net.rules
        self.queues = TickQueues(self.level.block_ticks.schedule, self.net.node_count)

    def sync_level(self) -> None:
        """Call before touching the grid: a running circuit keeps only its own clock going."""
        level = self.level
        self.queues.flush()
        level.woke_others, level.cause = True, 0
        if level.block_entities.alarms.now != level.time:
            level.advance_to(level.time)

    # Asking for ticks.

    @leaf
    def end_pulse(self, node: int) -> None:
        """A repeater that has turned on without its input asks to turn off."""
        if not self.nodes[node + REAR] & PENDING:
            self.nodes[node + REAR] |= PENDING
            wait = wait_of(self.nodes[node]) & ~3 | VERY_HIGH - EXTREMELY_HIGH
            self.queues.add(node, wait)

    @inline
    def request(self, node: int) -> None:
        """What an update does to a node that is out of step and has no tick waiting."""
        rear = self.nodes[node + REAR]
        if not rear & IS_LAMP:
            self.nodes[node + REAR] = rear | PENDING
            self.queues.add(node, wait_of(self.nodes[node]))
        elif unlikely(self.nodes[node] & FOLLOWS != 0):
            self.follow(node)
        else:
            self.update_lamp(node)

    @leaf
    def update_lamp(self, node: int) -> None:
        """For one that is out of step: it lights at once, or asks for a tick to go out."""
        head = self.nodes[node]
        if not head & 1:
            self.nodes[node] = head & ~STALE | OUTPUT
        elif self.nodes[node + STAMP] <= max(self.block_ticks.taken, 0):  # 0: none is due
            self.net.expect_lamp_tick(node, (self.queues.base >> 2) + LAMP_DELAY)
            self.queues.add(node, LAMP_WAIT)

    def follow(self, node: int) -> None:
        """Switches a follower on the grid, by its ordinary rule."""
        level = self.level
        self.nodes[node] = self.nodes[node] & ~STALE ^ OUTPUT
        cell: int = self.net.cells[node >> 2]
        state, outer = level.state(cell), level.circuits.driving
        level.circuits.driving = cell
        self.sync_level()
        level.behaviour(state).set_powered(level, cell, state, self.nodes[node] & 1 != 0)
        level.circuits.driving = outer

    # Telling readers.

    @inline
    def fire(self, node: int, head: int, output: int) -> None:
        """Gives a source a new output, and tells its readers in the quickest way that is exact."""
        old = head & OUTPUT
        self.nodes[node] = head ^ old ^ output
        if self.would_trigger_watcher(node, head):
            self.run_script_with_watchers(node, old, output)
        elif head & (DIGITAL | BUS | GLITCHES) == 0:
            nodes, links, at = self.nodes, self.net.links.items, self.links_of(head)
            while link := links[at]:
                units, rear, side = self.units, link & ROUTE, link >> 10 & ROUTE
                rear = units[rear + output] - units[rear + old]
                side = units[side + output] - units[side + old]
                self.update(nodes, link >> 32, rear, side, 1)
                at += 1
        elif head & (DIGITAL | BUS) == DIGITAL:
            if old != output:
                self.tell_digital_readers(head)
        elif head & (GLITCHES | FEW_RIVALS):
            self.run_script(node, old, output, False)
        else:
            self.tell_bus(node, old, output)

    @leaf
    def links_of(self, head: int) -> int:
        """Where its links start. With `TWO_ORDERS`, a source that turns off has another list."""
        at = head >> LINKS
        return self.net.links.items[at - 1] if head & (TWO_ORDERS | 1) == TWO_ORDERS | 1 else at

    @leaf
    def tell_digital_readers(self, head: int) -> None:
        if head & CHAINED:
            self.tell_digital(self.nodes, head >> LINKS, ~head & 1)
        else:
            self.tell_each_digital(self.net.links.items, self.links_of(head), ~head & 1)

    @leaf
    def tell_each_digital(self, links: Int64s, at: int, rises: int) -> None:
        nodes = self.nodes
        while link := links[at]:
            self.tell_digital(nodes, link >> 32, rises)
            at += 1

    @leaf
    def tell_digital(self, nodes: Int64s, node: int, rises: int) -> None:
        """A reader that is in step acts only as its first source comes on, or its last goes off."""
        crossing = UNIT * rises  # its count just after either of those
        rear = nodes[node + REAR] = nodes[node + REAR] + 2 * crossing - UNIT
        if rear & ~IS_LAMP != crossing:  # a lock or a waiting tick also makes it differ
            return
        if rear == crossing:
            nodes[node + REAR] = rear | PENDING
            self.queues.add(node, nodes[node] >> (WAIT_IF_OFF if rises else WAIT_IF_ON) & WAIT)
        elif nodes[node] & 1 != rises:
            self.update_lamp(node)

    @inline
    def update(self, nodes: Int64s, node: int, rear: int, side: int, is_updated: int) -> None:
        """Adds to a node's counts. If the lowest bit of `is_updated` is set, it then reacts."""
        head, rear, side = nodes[node], nodes[node + REAR] + rear, nodes[node + SIDE] + side
        nodes[node + REAR], nodes[node + SIDE] = rear, side
        if (
            is_updated & ~rear & PENDING
            and self.rules[rule_index(head, rear, side)] != head & OUTPUT
        ):
            self.request(node)

    def tell_bus(self, node: int, old: int, new: int) -> None:
        """Changes every count, and takes that back if the order turns out to matter."""
        net, nodes = self.net, self.nodes
        links, first = net.links.items, net.first_link[node >> 2]
        unsettled: UInt64 = 0  # a bit for each link; a longer list is always put in order
        at: int = 0
        while link := links[first + at]:
            net.count(link, old, new)
            differs: UInt64 = net.wanted(link >> 32) != nodes[link >> 32] & OUTPUT
            unsettled |= (differs & ~nodes[(link >> 32) + REAR] & PENDING) << min(at, 63)
            at += 1
        if unsettled >> 63 or (unsettled & unsettled - 1 and self._share_a_queue(first, unsettled)):
            for index in range(first, first + at):
                net.count(links[index], new, old)
            self.run_bus_script(node, old, new)
            return
        while unsettled:
            self.request(links[first + lowest_bit(unsettled)] >> 32)
            unsettled &= unsettled - 1

    @inline
    def _share_a_queue(self, first: int, unsettled: UInt64) -> bool:
        """Whether two of these readers would join one queue."""
        queues: int = 0
        while unsettled:
            bit = queue_bit(self.nodes[self.net.links.items[first + lowest_bit(unsettled)] >> 32])
            if queues & bit:
                return True
            queues |= bit
            unsettled &= unsettled - 1
        return False

    @inline
    def run_script(self, node: int, old: int, new: int, with_watchers: bool) -> None:
        """Changes the readers' counts, and updates them, in the game's order."""
        at = self.order.script_of(node >> 2, old, new, with_watchers)
        nodes, steps = self.nodes, self.order.scripts.items
        if nodes[node] & DIGITAL and not with_watchers:
            self.tell_each_digital(steps, at, new > old)
            return
        while (step := steps[at]) != NONE:
            self.update(nodes, step >> 1, steps[at + 1], steps[at + 2], step)
            at += STEP

    def run_bus_script(self, node: int, old: int, new: int) -> None:
        self.run_script(node, old, new, False)

    def run_script_with_watchers(self, node: int, old: int, new: int) -> None:
        """These two are rare, so they are not copied into their callers."""
        self.run_script(node, old, new, True)

    # Watchers: nodes that may act on an update which brings them no change.

    @leaf
    def live_watchers(self) -> int:
        """The flags of the watchers that matter now. Lamps do only when one has a tick due."""
        time = self.level.time
        return OTHERS_WATCH | LAMPS_WATCH * (self.net.lamp_ticks[time & 7] == time)

    @inline
    def would_trigger_watcher(self, node: int, head: int) -> bool:
        if not head & (OTHERS_WATCH | LAMPS_WATCH):
            return False
        if head & OTHERS_WATCH:
            return self.any_watcher_needs_update(node)
        return self.live_watchers() & LAMPS_WATCH != 0 and self.any_lamp_going_out(node)

    @leaf
    def any_lamp_going_out(self, node: int) -> bool:
        at: int = self.net.plans[node >> 2] - 1
        while (lamp := self.order.plans.items[at]) != NONE:
            if self.nodes[lamp + STAMP] == self.level.time and self.nodes[lamp + REAR] < UNIT:
                return True
            at -= 1
        return False

    def any_watcher_needs_update(self, node: int) -> bool:
        level, net = self.level, self.net
        at: int = net.plans[node >> 2] - 1
        found: bool = False
        is_plan_outdated: bool = False
        while (watcher := self.order.plans.items[at]) != NONE:
            if self.nodes[watcher] & GRID_INPUT:
                net.read_grid(level, watcher >> 2, net.from_grid[watcher >> 2] >> 8)
            is_plan_outdated |= not is_watcher(self.nodes[watcher])
            found |= net.needs_update(watcher, max(level.block_ticks.taken, 0))
            at -= 1
        if is_plan_outdated:
            self.order.prepare(node >> 2)
        return found
