"""`Runner`: runs the tile ticks, and passes changes between the grid and compiled nodes."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.kernel.directions import NOWHERE, same_axis
from tickwright.blocks.kernel.flags import CLIENTS
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop
from tickwright.blocks.kernel.signal_source import SignalSource
from tickwright.blocks.kernel.tile_ticks import MAX_PER_TICK, VERY_HIGH
from tickwright.blocks.rules.redstone.comparator import NO_READING, container_reading
from tickwright.blocks.rules.redstone.torch import is_burnt_out, recent_flips
from tickwright.blocks.speed.circuits.coalescing import Coalescer
from tickwright.blocks.speed.circuits.netlist import NONE, Netlist
from tickwright.blocks.speed.circuits.node_ticks import (
    could_overflow,
    locked_by,
    record_torch_flip,
    relock,
    run_level_queue,
    run_own_queues,
    tick,
)
from tickwright.blocks.speed.circuits.nodes import (
    CROWDED,
    GRID_INPUT,
    GRID_OUTPUT,
    INTERPRETED,
    KIND,
    LOCKED,
    LOCKS,
    NODE,
    ON_TICK,
    OUTPUT,
    PENDING,
    READS_CONTAINER,
    REAR,
    SIDE,
    STALE,
    STAMP,
    NodeType,
    delay_of,
    is_comparator,
    rule_index,
)
from tickwright.blocks.speed.circuits.propagator import Propagator
from tickwright.engine.int_list import IntList
from tickwright.engine.native import Int64s, inline, native

POLL_INTERVAL: Final = 1 << 20  # entries between looks at Ctrl-C


@native
@final
class Runner:
    net: Netlist
    nodes: Int64s
    coalescer: Coalescer
    propagator: Propagator

    def attach(self, net: Netlist, coalescer: Coalescer, propagator: Propagator) -> None:
        self.net, self.nodes = net, net.nodes
        self.coalescer, self.propagator = coalescer, propagator

    # What the grid's side does to compiled parts.

    def divert(self, level: Level, cell: int, side: int) -> bool:
        part = self.net.part_at(cell)
        self.propagator.queues.begin()
        if side != NOWHERE:
            return self._reshape(level, part, cell, side)
        if not self.net.is_node(part) or self.net.head(part) & KIND == NodeType.LEVER:
            return True
        head = self.net.head(part)
        reading: int = NO_READING
        if is_comparator(head):
            facing = level.states.get(level.state(cell), Prop.FACING)
            reading = container_reading(level, cell, facing)
            if reading > 15 or (reading != NO_READING) != (head & READS_CONTAINER != 0):
                level.circuits.give_up(level, cell)
                return False
        self.net.read_grid(level, part, max(reading, 0))
        if self.net.needs_update(part * NODE, max(level.block_ticks.taken, 0)):
            self.propagator.request(part * NODE)
            self.propagator.queues.flush()
        return True

    def _reshape(self, level: Level, part: int, cell: int, side: int) -> bool:
        net = self.net
        if net.is_node(part) and net.head(part) & KIND == NodeType.REPEATER and side:
            if not same_axis(side, level.states.get(level.state(cell), Prop.FACING)):
                net.read_grid(level, part, 0)
                self._relock(level, part * NODE)
        elif not level.ignores_shape(cell, side):
            level.circuits.give_up(level, cell)
            return False
        return True

    def switch(self, level: Level, cell: int, state: int, output: int) -> bool:
        part = self.net.part_at(cell)
        if part == NONE or self.net.head(part) & INTERPRETED:
            return False
        head = self.net.head(part)
        self.propagator.queues.begin()
        self.net.mark_active(part * NODE)
        if head & GRID_OUTPUT:
            self.nodes[part * NODE] = head & ~OUTPUT | output
            self._drive(level, cell, output)
            return True
        if head & CROWDED and could_overflow(self.propagator, part * NODE):
            level.circuits.give_up(level, cell)
            return False
        if head & KIND == NodeType.BUTTON:
            level.circuits.writing = True
            level.write(cell, level.states.put(state, Prop.POWERED, output != 0))
            level.circuits.writing = False
        self.propagator.fire(part * NODE, head, output)
        self.propagator.queues.flush()
        return True

    # Tile ticks.

    def run(self, level: Level, until: int) -> None:
        schedule = level.block_ticks.schedule
        budget: int = POLL_INTERVAL
        level.woke_others = False
        self.propagator.queues.begin()
        while True:
            if level.block_ticks.put_off.size:
                self._put_off_lamps(level, level.block_ticks.put_off)
            while schedule.has_due():
                budget = self._run_first_queue(level, budget)
            if level.woke_others:
                break
            queues, due = self.propagator.queues, min(schedule.next_due(), until + 1)
            if queues.used:
                most = MAX_PER_TICK - self.coalescer.merged.size
                budget = run_own_queues(self.propagator, 4 * due, most, budget)
                if level.woke_others:
                    continue
            if queues.next_turn() < 4 * due or (queues.used and level.block_ticks.may_pass_cap()):
                queues.flush()
                due = min(schedule.next_due(), due)
            if due > until or budget < 0:
                break
            level.time = due
            queues.advance(due)
            level.take_out_tile_ticks()
        self.propagator.sync_level()

    @inline
    def _run_first_queue(self, level: Level, budget: int) -> int:
        """Runs it, or some of it, or else those of the circuit's own that come before it."""
        schedule = level.block_ticks.schedule
        queue = schedule.first_queue()
        turn = 4 * level.time + min(queue & 7, 4)
        if self.propagator.queues.next_turn() < turn:
            return run_own_queues(self.propagator, turn, 0, budget)
        if schedule.words[schedule.heads[queue]] >= 0:
            if self.propagator.queues.used or not level.woke_others:
                self.propagator.sync_level()
            level.run_tile_tick(schedule.take())
            return budget - 1
        count = run_level_queue(self.propagator, queue)
        if schedule.heads[queue] == schedule.tails[queue]:
            schedule.release(queue)
        elif schedule.words[schedule.heads[queue]] < 0:
            self._run_unusual(level, ~schedule.words[schedule.heads[queue]])
        return budget - count - 1

    def _put_off_lamps(self, level: Level, keys: IntList) -> None:
        while keys.size:
            node = ~keys.pop()
            if node >= 0 and self.nodes[node] & KIND == NodeType.LAMP:
                self.net.mark_active(node)
                self.net.expect_lamp_tick(node, level.time + 1)

    def _run_unusual(self, level: Level, node: int) -> None:
        """Runs the next entry, which could do anything, even decompile the circuit."""
        cell: int = self.net.cells[node >> 2]
        self.net.mark_active(node)
        if self.coalescer.has_twins(node >> 2):  # torches that burn out
            self.propagator.sync_level()
            level.circuits.give_up(level, cell)
            return
        level.block_ticks.schedule.take()
        if not self._tick_unusual(level, node):
            self.propagator.sync_level()
            level.circuits.give_up(level, cell)
            level.behaviour(level.state(cell)).tick(level, cell, level.state(cell))

    def _tick_unusual(self, level: Level, node: int) -> bool:
        """Returns false, having changed nothing, if it must be left to the ordinary rules."""
        net, nodes = self.net, self.nodes
        if nodes[node] & GRID_INPUT:
            net.read_grid(level, node >> 2, net.from_grid[node >> 2] >> 8)
        head = nodes[node] & ~STALE
        if head & KIND == NodeType.TORCH:
            if is_burnt_out(recent_flips(nodes[node + SIDE], level.time - nodes[node + STAMP])):
                return False
        if head & CROWDED and could_overflow(self.propagator, node):
            return False
        nodes[node] = head
        if head & GRID_OUTPUT and head & KIND != NodeType.LAMP:
            return self._tick_on_grid(level, node, head)
        if not tick(self.propagator, node, head):
            return False
        if head & LOCKS:
            self._relock(level, locked_by(self.propagator, head))
        return True

    def _tick_on_grid(self, level: Level, node: int, head: int) -> bool:
        nodes, kind = self.nodes, head & KIND
        rear = nodes[node + REAR] & ~PENDING
        output: int = self.propagator.rules[rule_index(head, rear, nodes[node + SIDE]) + ON_TICK]
        switches: bool = output != head & OUTPUT
        if (
            switches
            and kind == NodeType.TORCH
            and not record_torch_flip(nodes, node, head & 1, level.time)
        ):
            return False
        nodes[node], nodes[node + REAR] = head & ~OUTPUT | output, rear
        if not switches and kind != NodeType.COMPARATOR:
            return True
        cell: int = self.net.cells[node >> 2]
        state = level.state(cell)
        self._drive(level, cell, output)
        if kind == NodeType.REPEATER and output and not rear:
            if level.circuits.active and self.net.is_compiled(node >> 2):
                self.propagator.end_pulse(node)
            else:
                level.schedule(cell, state, delay_of(head), VERY_HIGH)
        return True

    def _relock(self, level: Level, node: int) -> None:
        if relock(self.propagator, node) and self.nodes[node] & GRID_OUTPUT:
            cell: int = self.net.cells[node >> 2]
            locked: bool = self.nodes[node] & LOCKED != 0
            outer, level.circuits.driving = level.circuits.driving, cell
            self.propagator.sync_level()
            level.set(cell, level.states.put(level.state(cell), Prop.LOCKED, locked), CLIENTS)
            level.circuits.driving = outer
        self.propagator.queues.flush()

    def _drive(self, level: Level, cell: int, output: int) -> None:
        """Switches a node on the grid, by the ordinary rules."""
        state, outer = level.state(cell), level.circuits.driving
        level.circuits.heat += 1
        level.circuits.driving = cell
        self.propagator.sync_level()
        cast(SignalSource, level.behaviour(state)).drive(level, cell, state, output)
        level.circuits.driving = outer
