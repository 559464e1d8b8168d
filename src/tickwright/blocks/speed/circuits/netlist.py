"""`Netlist`: the arrays that describe one compilation of a level.

A *part* is a node or a dust; nodes are numbered first. A group has the number of its first part.
There are spare numbers of both kinds, for blocks added later: a spare is interpreted, in cell 0.
Lists only grow, so that a snapshot need copy no more than the nodes' own words.
"""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.kernel.states import VARIES
from tickwright.blocks.speed.circuits.nodes import (
    BY_STRENGTH,
    GRID_OUTPUT,
    INTERPRETED,
    KIND,
    NODE,
    OUTPUT,
    PENDING,
    REAR,
    ROUTE,
    SIDE,
    STAMP,
    NodeType,
    counting,
    is_comparator,
    rule_index,
    tables,
)
from tickwright.engine.int_list import IntList
from tickwright.engine.memory import Memory
from tickwright.engine.native import Int32s, Int64s, UInt8s, as_int64s, as_uint8s, leaf, native

NONE: Final = -1
ROW: Final = (1 << 31) - 1  # the low bits of an entry of a linked list: the next one, or 0

# What is known of a group.
RUNNING: Final = 1  # it is compiled, and not only a candidate
NEAR_WATCHER: Final = 2  # a watcher is within reach of its updates
WHY: Final = 2  # from this bit: the `Reason` that it is interpreted, or 0


@native
@final
class Netlist:
    node_count: int
    part_count: int
    memory: Memory
    units: Int64s  # see `tables`
    rules: UInt8s
    parts: Int32s  # by cell: one more than its part, or 0
    part_cells: int  # how many cells that covers

    # By part.
    cells: Int32s
    groups: Int32s
    members: Int32s  # the next part of its group, or NONE; a group's sources come first
    traits: UInt8s  # of the group that it heads
    first_edge: Int32s
    edges: IntList  # to what it feeds: part << 32 | whether on the side << 31 | next row
    first_supplier: Int32s
    suppliers: IntList  # of dust with several sources: source << 36 | distance << 32 | next row

    # By node.
    nodes: Int64s
    shown: UInt8s  # the output for which its dust was last drawn on the grid
    from_grid: Int32s  # the levels that it last read: rear | side << 4 | container << 8
    first_feeder: Int32s
    feeders_end: Int32s
    feeders: IntList  # cell << 1 | whether on the side
    fan_in: Int32s  # how many links lead to it
    first_link: Int32s  # before a list that has `TWO_ORDERS` stands where the other one starts
    links: IntList  # each list ends with 0
    plans: Int32s  # see update_order.py
    leaders: Int32s  # one more than the twin that runs for it, or 0; see coalescing.py

    lamp_ticks: Int64s  # by game time modulo 8: the last such time that a lamp's tick was due
    tracks_active: bool  # whether `active` is being kept; see node_states.py
    active: IntList  # the nodes that have acted since the last snapshot or restore

    def __init__(self, nodes: int, dust: int) -> None:
        count = nodes + dust
        self.node_count, self.part_count, self.part_cells = nodes, count, 0
        units, rules = tables()
        self.units, self.rules = as_int64s(units), as_uint8s(rules)
        self.memory = Memory(sparse=True)
        self.cells = self.memory.int32s("cells", count)
        self.groups = self.memory.int32s("groups", count)
        self.members = self.memory.int32s("members", count)
        self.traits = self.memory.uint8s("traits", count)
        self.first_edge = self.memory.int32s("first_edge", count)
        self.first_supplier = self.memory.int32s("first_supplier", count)
        self.nodes = self.memory.int64s("nodes", NODE * nodes)
        self.shown = self.memory.uint8s("shown", nodes)
        self.from_grid = self.memory.int32s("from_grid", nodes)
        self.first_feeder = self.memory.int32s("first_feeder", nodes)
        self.feeders_end = self.memory.int32s("feeders_end", nodes)
        self.fan_in = self.memory.int32s("fan_in", nodes)
        self.first_link = self.memory.int32s("first_link", nodes)
        self.plans = self.memory.int32s("plans", nodes)
        self.leaders = self.memory.int32s("leaders", nodes)
        self.lamp_ticks = self.memory.int64s("lamp_ticks", 8)
        self.edges, self.suppliers = IntList(), IntList()
        self.feeders, self.links = IntList(), IntList()
        self.tracks_active, self.active = False, IntList()
        self.edges.append(0)
        self.suppliers.append(0)
        self.links.append(0)
        for part in range(self.part_count):
            self.vacate(part)

    def cover(self, cells: int) -> None:
        if cells > self.part_cells:
            self.parts = self.memory.int32s("parts", 2 * cells)
            self.part_cells = 2 * cells

    @leaf
    def mark_active(self, node: int) -> None:
        """Call when a node may change, or change its readers. A full list is given up."""
        if self.tracks_active:
            self.active.push(node)
            self.tracks_active = self.active.size < self.active.capacity

    @leaf
    def isolate(self, part: int, traits: int) -> None:
        """Makes it a group of its own."""
        self.groups[part] = part
        self.members[part] = NONE
        self.first_supplier[part] = 0
        self.traits[part] = traits

    def vacate(self, part: int) -> None:
        if self.cells[part]:
            self.parts[self.cells[part]] = 0
            self.cells[part] = 0
        self.isolate(part, 1 << WHY)
        if part < self.node_count:
            self.nodes[part * NODE] = NodeType.CONSTANT | INTERPRETED | GRID_OUTPUT
            self.feeders_end[part] = self.first_feeder[part]

    @leaf
    def part_at(self, cell: int) -> int:
        return self.parts[cell] - 1 if cell < self.part_cells else NONE

    @leaf
    def head(self, part: int) -> int:
        return self.nodes[part * NODE]

    @leaf
    def refresh(self, part: int) -> None:
        """Gives a merged node its leader's state."""
        if self.leaders[part]:
            nodes, node, leader = self.nodes, part * NODE, (self.leaders[part] - 1) * NODE
            nodes[node] = nodes[node] & ~OUTPUT | nodes[leader] & OUTPUT
            for word in range(REAR, NODE):
                nodes[node + word] = nodes[leader + word]

    @leaf
    def flag(self, part: int, flags: int) -> None:
        self.nodes[part * NODE] |= flags

    @leaf
    def unflag(self, part: int, flags: int) -> None:
        self.nodes[part * NODE] &= ~flags

    @leaf
    def is_node(self, part: int) -> bool:
        return 0 <= part < self.node_count

    @leaf
    def is_interpreted(self, part: int) -> bool:
        """Whether its group is."""
        return self.traits[self.groups[part]] >> WHY != 0

    @leaf
    def is_compiled(self, part: int) -> bool:
        """Whether the circuit has its true state, and takes its updates."""
        if part < self.node_count:
            return not self.head(part) & INTERPRETED and self.head(part) & KIND < NodeType.BUTTON
        return not self.is_interpreted(part)

    @leaf
    def wanted(self, node: int) -> int:
        """The output that a node's inputs call for."""
        nodes = self.nodes
        return self.rules[rule_index(nodes[node], nodes[node + REAR], nodes[node + SIDE])]

    @leaf
    def is_pending(self, node: int) -> bool:
        return self.nodes[node + REAR] & PENDING != 0

    @leaf
    def needs_update(self, node: int, ticks_taken: int) -> bool:
        """Whether an update would make it act, or ask for a tick."""
        head = self.nodes[node]
        if head & KIND == NodeType.LAMP and head & 1 and self.nodes[node + STAMP] > ticks_taken:
            return False
        return self.wanted(node) != head & OUTPUT and not self.is_pending(node)

    @leaf
    def expect_lamp_tick(self, node: int, due: int) -> None:
        self.nodes[node + STAMP] = self.lamp_ticks[due & 7] = due

    @leaf
    def count(self, link: int, old: int, new: int) -> None:
        """Changes what one link gives its reader."""
        reader, rear, side = link >> 32, link & ROUTE, link >> 10 & ROUTE
        self.nodes[reader + REAR] += self.units[rear + new] - self.units[rear + old]
        self.nodes[reader + SIDE] += self.units[side + new] - self.units[side + old]

    def read_grid(self, level: Level, part: int, container: int) -> None:
        """Counts afresh the feeders that are not compiled, and a comparator's container."""
        self.mark_active(part * NODE)
        levels = container << 8
        for at in range(self.first_feeder[part], self.feeders_end[part]):
            cell, shift = self.feeders.items[at] >> 1, 4 * (self.feeders.items[at] & 1)
            if self.part_at(cell) == NONE or self.is_interpreted(self.part_at(cell)):
                given = max(given_by(level, cell), levels >> shift & 15)
                levels = levels & ~(15 << shift) | given << shift
        old: int = self.from_grid[part]
        if levels != old:
            self.from_grid[part] = levels
            node, head, units = part * NODE, self.head(part), self.units
            rear, side = counting(head, False), counting(head, True)
            self.nodes[node + REAR] += units[rear + (levels & 15)] - units[rear + (old & 15)]
            self.nodes[node + REAR] += units[BY_STRENGTH + container] - units[old >> 8]
            word = node + (SIDE if is_comparator(head) else REAR)
            self.nodes[word] += units[side + (levels >> 4 & 15)] - units[side + (old >> 4 & 15)]


@leaf
def given_by(level: Level, cell: int) -> int:
    """The signal of dust, of a comparator, or of a source whose state says what it gives."""
    state = level.state(cell)
    if level.states.is_a(state, Role.DUST):
        return level.states.get(state, Prop.POWER)
    strength: int = level.states.strength[state]
    return min(level.data[cell], 15) if strength == VARIES else strength
