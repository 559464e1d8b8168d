"""`Handover`: moves state between the grid, with its queue of tile ticks, and a netlist."""

from __future__ import annotations

from typing import final

from tickwright.blocks.kernel.cell_bits import COMPILED, READY
from tickwright.blocks.kernel.grid import BRICK, GUARDED, HOLDS_CIRCUIT, SURROUNDED
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.tile_ticks import tick_key
from tickwright.blocks.rules.redstone.torch import is_burnt_out, recent_flips
from tickwright.blocks.speed.circuits.boundary import Boundary
from tickwright.blocks.speed.circuits.coalescing import Coalescer
from tickwright.blocks.speed.circuits.find_nodes import FindNodes
from tickwright.blocks.speed.circuits.grid_writer import GridWriter
from tickwright.blocks.speed.circuits.linker import Linker
from tickwright.blocks.speed.circuits.netlist import NONE, RUNNING, Netlist
from tickwright.blocks.speed.circuits.node_states import NodeStates
from tickwright.blocks.speed.circuits.nodes import (
    GRID_INPUT,
    KIND,
    NODE,
    PENDING,
    REAR,
    SIDE,
    STALE,
    STAMP,
    NodeType,
    is_watcher,
)
from tickwright.blocks.speed.circuits.propagator import Propagator
from tickwright.blocks.speed.circuits.update_order import UpdateOrder
from tickwright.blocks.speed.circuits.wiring import Wiring
from tickwright.engine.int_list import IntList
from tickwright.engine.int_map import IntMap
from tickwright.engine.native import inline, leaf, native
from tickwright.engine.schedule import Entry


@native
@final
class Handover:
    level: Level
    net: Netlist
    order: UpdateOrder
    linker: Linker
    writer: GridWriter
    coalescer: Coalescer
    states: NodeStates
    propagator: Propagator
    interpreted: int  # how many parts the last `extend` had to leave so
    compiled: int  # and how many sources it linked to a reader

    def __init__(self, level: Level, net: Netlist) -> None:
        self.level, self.net, self.order = level, net, UpdateOrder(level, net)
        self.linker, self.propagator = self.order.linker, Propagator(level, self.order)
        self.states = NodeStates(self.order)
        self.interpreted = self.compiled = 0
        self.writer, self.coalescer = GridWriter(level, net, self.linker), Coalescer(level, net)

    def extend(self, finder: FindNodes) -> None:
        """Compiles whichever interpreted parts can be. Not in the middle of a phase."""
        level, net = self.level, self.net
        self.coalescer.split()
        wiring, boundary = Wiring(level, net), Boundary(level, net)
        wiring.connect()
        boundary.draw(wiring, finder.others)
        self.release(boundary)
        sources, self.interpreted, self.compiled = IntList(), 0, 0
        for index in range(wiring.outputs.size):
            part = wiring.outputs.items[index]
            self.order.cascade.starts[part] = 0
            self.interpreted += net.is_interpreted(part)
            if not net.is_interpreted(part):
                net.traits[part] |= RUNNING
                if net.is_node(part):
                    self.linker.link(part)
                    sources.append(part)
                    self.compiled += net.first_link[part] != 0
            self._mark_part(part)
        level.diverted, level.block_ticks.unlisted = COMPILED, net.node_count
        self._requeue()
        for index in range(wiring.readers.size):
            self._settle(wiring.readers.items[index], boundary)
        for index in range(finder.bricks.size):
            self._watch_writes(finder.bricks.items[index])
        for index in range(sources.size):
            self.order.prepare(sources.items[index])
        self._prepare_overheard(boundary, sources)
        self.coalescer.merge()

    def _settle(self, part: int, boundary: Boundary) -> None:
        """Gives a node whose links are all in place the rest of its inputs."""
        level, net = self.level, self.net
        if not net.is_compiled(part):
            return
        if net.head(part) & KIND == NodeType.LEVER:
            return
        net.unflag(part, GRID_INPUT)
        for at in range(net.first_feeder[part], net.feeders_end[part]):
            feeder = net.part_at(net.feeders.items[at] >> 1)
            net.flag(part, GRID_INPUT * (feeder == NONE or net.is_interpreted(feeder)))
        net.read_grid(level, part, net.from_grid[part] >> 8)
        self.linker.check_crowding(part)
        node, head = part * NODE, net.head(part)
        net.flag(part, STALE * net.needs_update(node, max(level.block_ticks.taken, 0)))
        if head & KIND == NodeType.TORCH:
            flips = recent_flips(net.nodes[node + SIDE], level.time - net.nodes[node + STAMP])
            net.flag(part, STALE * is_burnt_out(flips))
        if is_watcher(net.head(part)):
            boundary.add_watcher(part)

    def _prepare_overheard(self, boundary: Boundary, prepared: IntList) -> None:
        net, done = self.net, IntMap()
        for index in range(prepared.size if boundary.found.size else 0):
            done.put(prepared.items[index] + 1, 1)
        for index in range(boundary.found.size):
            part = boundary.found.items[index]
            while net.is_node(part) and not done.get(part + 1):
                done.put(part + 1, 1)
                self.order.prepare(part)
                part = net.members[part]

    def release(self, boundary: Boundary) -> None:
        """Hands back to the grid the parts that a boundary has left interpreted."""
        level, net, readers = self.level, self.net, IntList()
        if boundary.decompiled_groups.size or boundary.interpreted_nodes.size:
            self.coalescer.split()
        for index in range(boundary.decompiled_groups.size):
            part = boundary.decompiled_groups.items[index]
            self.writer.show_dust(part)
            while part != NONE:
                if net.is_node(part):
                    self._unlink(part, readers)
                else:
                    level.words[net.cells[part]] &= ~COMPILED
                part = net.members[part]
        for index in range(boundary.interpreted_nodes.size):
            part = boundary.interpreted_nodes.items[index]
            if level.words[net.cells[part]] & COMPILED:
                self.writer.show_node(part)
                level.words[net.cells[part]] &= ~COMPILED
        for index in range(readers.size):
            part = readers.items[index]
            if net.is_compiled(part):
                net.read_grid(level, part, net.from_grid[part] >> 8)
                boundary.add_watcher(part)
        if boundary.interpreted_nodes.size:
            self._requeue()
        self._prepare_overheard(boundary, IntList())

    def _unlink(self, source: int, readers: IntList) -> None:
        net = self.net
        if self.level.words[net.cells[source]] & COMPILED:
            self.writer.show_node(source)
        at: int = net.first_link[source]
        while link := net.links.items[at]:
            readers.append(link >> 34)
            at += 1
        self.linker.unlink(source)

    # Tile ticks. A compiled node's is in the level's own queue, as `~node`.

    def _requeue(self) -> None:
        """Gives each waiting tile tick the form that its node now needs."""
        self.level.block_ticks.replace([self._compiled_entry(e) for e in self.plain_entries()])

    def _compiled_entry(self, entry: Entry) -> Entry:
        due, priority, key, cause = entry
        net = self.net
        part = net.part_at(key >> 16)
        if not net.is_node(part) or not net.is_compiled(part) or key != self._key(part):
            return entry
        if not self.level.words[net.cells[part]] & COMPILED:
            return entry
        if net.head(part) & KIND == NodeType.LAMP:
            net.expect_lamp_tick(part * NODE, due)
        else:
            net.nodes[part * NODE + REAR] |= PENDING
        return due, priority, ~(part * NODE), cause

    @leaf
    def _key(self, part: int) -> int:
        cell: int = self.net.cells[part]
        return tick_key(cell, self.level.states.block[self.level.state(cell)])

    def plain_entries(self) -> list[Entry]:
        """The waiting tile ticks, as the ordinary rules would have them."""
        entries = []
        for due, priority, key, cause in self.coalescer.entries():
            entries.append((due, priority, key if key > 0 else self._key(~key >> 2), cause))
        return entries

    # Marks on the grid.

    def mark(self, compiled: bool) -> None:
        """Diverts the updates of compiled parts, and guards the bricks around them; or stops."""
        level, net = self.level, self.net
        level.diverted = COMPILED * compiled
        level.block_ticks.unlisted = net.node_count * compiled
        for brick in range(level.bricks):
            level.unflag_brick(brick, GUARDED | HOLDS_CIRCUIT)
        for part in range(net.part_count):
            if compiled:
                self._mark_part(part)
            else:
                level.words[net.cells[part]] &= ~COMPILED
        for brick in range(level.bricks):
            self._watch_writes(brick)

    @inline
    def _mark_part(self, part: int) -> None:
        level, net = self.level, self.net
        cell: int = net.cells[part]
        if net.is_compiled(part):
            level.words[cell] |= COMPILED
        elif net.is_interpreted(part):
            return
        if not level.brick_is(cell >> 6, HOLDS_CIRCUIT):
            level.flag_brick(cell >> 6, HOLDS_CIRCUIT)
            level.flag_bricks_around(cell >> 6, GUARDED)

    @inline
    def _watch_writes(self, brick: int) -> None:
        level = self.level
        if level.brick_is(brick, GUARDED) and level.brick_is(brick, SURROUNDED):
            for cell in range(brick * BRICK, (brick + 1) * BRICK):
                level.words[cell] &= ~READY
