"""Decides when to compile, and keeps a compilation true while the world changes around it.

A change near a circuit hands back only what is near it, and that is compiled again once the
ordinary rules have done about as much work as compiling would be. A compilation that a snapshot
holds must not change, so there the whole of it is handed back.
"""

from __future__ import annotations

from typing import Any, Final, cast, final

from tickwright.blocks.build import Pos
from tickwright.blocks.kernel.cell_bits import COMPILED, HEARS_SHAPES, SIDE_MASKS, STATE
from tickwright.blocks.kernel.circuits import Circuits
from tickwright.blocks.kernel.grid import BRICK, GUARDED, VOLATILE
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import MEMO_HINTS, PLACING_HINTS, Prop, Role
from tickwright.blocks.kernel.states import AIR, States
from tickwright.blocks.kernel.tile_ticks import MAX_PER_TICK
from tickwright.blocks.speed.circuits.boundary import Boundary
from tickwright.blocks.speed.circuits.coalescing import Coalescer
from tickwright.blocks.speed.circuits.find_nodes import FindNodes
from tickwright.blocks.speed.circuits.grid_writer import node_state
from tickwright.blocks.speed.circuits.handover import Handover
from tickwright.blocks.speed.circuits.netlist import Netlist
from tickwright.blocks.speed.circuits.runner import Runner
from tickwright.blocks.speed.circuits.update_order import UpdateOrder
from tickwright.blocks.speed.watched import watched_boxes
from tickwright.engine.int_list import IntList
from tickwright.engine.int_map import IntMap
from tickwright.engine.native import exposed, native
from tickwright.engine.schedule import Entry

WARM_UP: Final = 64  # the fewest tile ticks that the ordinary rules run between compilations
MAX_DECOMPILES: Final = 8  # for one brick, after which the logic around it stays interpreted
MOST_EDITED_BRICKS: Final = 64  # bricks in one edit, past which everything is handed back
MOST_WASTE: Final = 64  # list entries for each part, past which it compiles from nothing


@native
@final
class CompilePolicy(Circuits):
    handover: Handover | None
    net: Netlist
    order: UpdateOrder
    coalescer: Coalescer
    _runner: Runner
    _finder: FindNodes
    _harmless: IntMap  # by change of state
    _shared: bool  # whether a snapshot holds this compilation
    _backoff: int  # grows with each try, so that idle ones cost a share of the run

    def __init__(self) -> None:
        Circuits.__init__(self)
        self.handover, self._runner, self._shared = None, Runner(), False
        self.threshold = WARM_UP
        self._backoff, self._harmless = 1, IntMap()

    @exposed
    def compile(self, level: Level) -> None:
        allowed: bool = watched_boxes(level) is not None
        if self._shared or not allowed:
            self.decompile(level)
        cost = 8 * level.bricks
        if allowed:
            if not (self.active and self._extend(level)):
                self.decompile(level)
                self._start(level)
            if self.active:
                left: int = cast(Handover, self.handover).interpreted + self._finder.others.size
                cost = (level.bricks + self.net.part_count) // 16 + 4 * left
        self.heat = 0
        self.threshold = (WARM_UP + cost) * self._backoff
        self._backoff = min(6 * self._backoff, 1 << 20)

    def _start(self, level: Level) -> None:
        self._finder = FindNodes()
        self._finder.take(level)
        if self._finder.has_quiet_node(level):
            self._install(Handover(level, self._finder.netlist()))
            self._enter(level)
            if not cast(Handover, self.handover).compiled:
                self.decompile(level)

    def _extend(self, level: Level) -> bool:
        used = self.net.edges.size + self.net.links.size + self.order.plans.size
        if used > MOST_WASTE * self.net.part_count:
            return False
        self._finder.take(level)
        return self._enter(level)

    def _enter(self, level: Level) -> bool:
        if not self._finder.enter(level, self.net):
            return False
        self.writing = True
        cast(Handover, self.handover).extend(self._finder)
        self.writing = False
        return True

    @exposed
    def decompile(self, level: Level) -> None:
        if self.active:
            self.show(level)
            level.block_ticks.replace(self.entries(level))
            self.threshold = max(self.threshold, level.bricks + self.net.part_count // 4)
            self._drop(level)

    def decompile_box(self, level: Level, low: Pos, high: Pos) -> None:
        guarded = _guarded_bricks(level, low, high)
        if guarded.size > MOST_EDITED_BRICKS:
            self.decompile(level)
        for index in range(guarded.size):
            if self.active and level.brick_is(guarded.items[index], GUARDED):
                self.give_up(level, guarded.items[index] * BRICK)

    @exposed
    def show(self, level: Level) -> None:
        if self.handover is not None:
            self.writing = True
            self.handover.writer.show_all()
            self.writing = False

    @exposed
    def entries(self, level: Level) -> list[Entry]:
        if self.handover is None:
            return level.block_ticks.schedule.entries()
        return self.handover.plain_entries()

    def state(self, level: Level, cell: int) -> int:
        part = self.net.part_at(cell)
        if self.net.is_node(part):
            leader: int = self.net.leaders[part]
            return node_state(level, cell, self.net.head(leader - 1 if leader else part))
        return self._dust_state(level, cell, part)

    def _dust_state(self, level: Level, cell: int, part: int) -> int:
        self.writing = True
        cast(Handover, self.handover).writer.show_dust(self.net.groups[part])
        self.writing = False
        return level.state(cell)

    def run(self, level: Level, until: int) -> None:
        self._runner.run(level, until)

    def switch(self, level: Level, cell: int, state: int, output: int) -> bool:
        return self._runner.switch(level, cell, state, output)

    def divert(self, level: Level, cell: int, side: int) -> bool:
        return self._runner.divert(level, cell, side)

    def count_every_tick(self, level: Level) -> None:
        hidden = self.coalescer.merged.size if self.active else 0
        if hidden and hidden + level.block_ticks.schedule.count_due() > MAX_PER_TICK:
            if self._shared:
                self.decompile(level)
            else:
                self.coalescer.split()

    def disturb(self, level: Level, cell: int, state: int) -> None:
        if self.writing or (cell == self.driving and state != AIR):
            return
        part = self.net.part_at(cell)
        is_linked: bool = self.net.is_node(part) and not self.net.is_interpreted(part)
        is_ours: bool = is_linked or level.words[cell] & COMPILED != 0
        change = level.state(cell) << 16 | state
        if is_ours or not (self._harmless.get(change + 1) or self._learn_harmless(level, change)):
            self.give_up(level, cell)

    def _learn_harmless(self, level: Level, change: int) -> bool:
        if not _is_harmless(level.states, change >> 16, change & STATE):
            return False
        self._harmless.put(change + 1, 1)
        return True

    def give_up(self, level: Level, cell: int) -> None:
        level.abandon_log()
        if (
            level.count_decompiles(cell >> 6, MAX_DECOMPILES // 2 if self._shared else 1)
            >= MAX_DECOMPILES
        ):
            level.flag_bricks_around(cell >> 6, VOLATILE)
        if self._shared:
            self.decompile(level)
            return
        boundary = Boundary(level, self.net)
        boundary.clear_around(cell)
        self.writing = True
        cast(Handover, self.handover).release(boundary)
        self.writing = False
        if boundary.decompiled_groups.size or boundary.interpreted_nodes.size:
            self._backoff = 1
            self.heat = 0
            self.threshold = WARM_UP + (level.bricks + self.net.part_count) // 256

    def capture(self) -> Any:
        if not self.active:
            return None
        self._shared = True
        return self.handover, cast(Handover, self.handover).states.capture()

    def revert(self, level: Level, captured: Any) -> bool:
        handover: Handover | None = None if captured is None else captured[0]
        same: bool = handover is self.handover
        if not same:
            self._drop(level)
        if handover is not None:
            handover.states.revert(captured[1])
            if not same:
                self._install(handover)
                self._shared = True
                handover.mark(True)
        return same

    def _install(self, handover: Handover | None) -> None:
        self.handover = handover
        self.active = handover is not None
        self._shared = False
        if handover is not None:
            self.net, self.order, self.coalescer = handover.net, handover.order, handover.coalescer
            self._runner.attach(self.net, self.coalescer, handover.propagator)

    def _drop(self, level: Level) -> None:
        if self.active:
            cast(Handover, self.handover).mark(False)
            self._install(None)


@native
def _guarded_bricks(level: Level, low: Pos, high: Pos) -> IntList:
    """Those in a box, found by going through the box or through the level, whichever is less."""
    found = IntList()
    x0: int = low[0] & ~3
    y0: int = low[1] & ~3
    z0: int = low[2] & ~3
    x1: int = high[0]
    y1: int = high[1]
    z1: int = high[2]
    if (x1 - x0 + 4) * (y1 - y0 + 4) * (z1 - z0 + 4) > level.bricks * BRICK:
        for cell in range(BRICK, level.bricks * BRICK, BRICK):
            if (
                x0 <= level.x(cell) <= x1
                and y0 <= level.y(cell) <= y1
                and z0 <= level.z(cell) <= z1
            ):
                if level.brick_is(cell >> 6, GUARDED):
                    found.append(cell >> 6)
        return found
    for y in range(y0, y1 + 1, 4):
        for z in range(z0, z1 + 1, 4):
            for x in range(x0, x1 + 1, 4):
                if level.brick_is(level.find(x, y, z) >> 6, GUARDED):
                    found.append(level.find(x, y, z) >> 6)
    return found


@native
def _is_harmless(states: States, old: int, new: int) -> bool:
    """Whether a change leaves every path of signals and updates as it was."""
    if _is_weathering(states, old, new):
        return True
    if not states.same_block(old, new) or states.is_a(old, Role.STEADY):
        return old == new
    if not _is_built_alike(states, old, new):
        return False
    for prop in range(Prop.FACING + 1):  # the six sides, then the facing
        if states.get(old, prop) != states.get(new, prop):
            return False
    return states.get(old, Prop.FACE) == states.get(new, Prop.FACE)


@native
def _is_built_alike(states: States, old: int, new: int) -> bool:
    differing = (states.traits[old] ^ states.traits[new]) & ~(PLACING_HINTS | MEMO_HINTS)
    return not differing and states.sturdy[old] == states.sturdy[new]


@native
def _is_weathering(states: States, old: int, new: int) -> bool:
    """Whether a plain block becomes another of the same build, as grass and copper do."""
    if not _is_built_alike(states, old, new):
        return False
    if not states.traits[old] & states.traits[new] & Role.PASSIVE:
        return False
    if states.is_a(new, Role.SOURCE | Role.ANALOG):
        return False
    shapes: int = 63 << HEARS_SHAPES
    if (states.neighbour_bits[old] | states.neighbour_bits[new]) & SIDE_MASKS & ~shapes:
        return False
    return not states.neighbour_bits[new] & shapes or states.has(new, Prop.SNOWY)
