"""The first pass: finds the blocks of logic, and numbers those that are new.

Only bricks that are not `GUARDED` are read, since a change in any other would have been noticed.
"""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.cell_bits import SIDE_MASKS
from tickwright.blocks.kernel.grid import BRICK, GUARDED, SURROUNDED, VOLATILE
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Role
from tickwright.blocks.kernel.states import States
from tickwright.blocks.speed.circuits.netlist import NONE, Netlist
from tickwright.engine.int_list import IntList
from tickwright.engine.native import inline, leaf, native

NODES: Final = Role.DIODE | Role.TORCH | Role.LAMP | Role.SWITCH
FEW: Final = 2  # observers and rails in a brick
PARTS_PER_MACHINE: Final = 500  # nodes and dust for each brick of machinery


@leaf
def is_node(states: States, state: int) -> bool:
    """A steady source that is off, as a target nearly always is, is no part of any circuit."""
    return states.is_a(state, NODES | Role.FOLLOWS_POWER) or (
        states.is_a(state, Role.STEADY) and states.strength[state] != 0
    )


@native
@final
class FindNodes:
    bricks: IntList  # those that were read
    others: IntList  # the cells, in the whole level, of other blocks that hear or give anything
    _nodes: IntList
    _dust: IntList
    _most_parts: int  # that one reading has found

    def __init__(self) -> None:
        self.bricks, self.others = IntList(), IntList()
        self._nodes, self._dust, self._most_parts = IntList(), IntList(), 0

    def take(self, level: Level) -> None:
        kept: int = 0
        for index in range(self.others.size):
            if level.brick_is(self.others.items[index] >> 6, GUARDED):
                self.others.items[kept] = self.others.items[index]
                kept += 1
        self.others.size = kept
        self.bricks.size = self._nodes.size = self._dust.size = 0
        machinery = IntList()
        for brick in range(level.bricks):
            if level.brick_is(brick, SURROUNDED) and not level.brick_is(brick, GUARDED):
                self.bricks.append(brick)
                if self._read(level, brick):
                    machinery.append(brick)
        self._most_parts = max(self._most_parts, self._nodes.size + self._dust.size)
        # A little machinery in a large circuit is left to show whether it ever moves.
        for index in range(
            machinery.size * (self._most_parts < PARTS_PER_MACHINE * machinery.size)
        ):
            level.flag_bricks_around(machinery.items[index], VOLATILE)

    @inline
    def _read(self, level: Level, brick: int) -> bool:
        """Returns whether it is part of a machine, whose logic would be compiled only in scraps."""
        pistons: bool = False
        machinery: int = 0
        logic = self._nodes.size + self._dust.size
        for cell in range(brick * BRICK, (brick + 1) * BRICK):
            state = level.state(cell)
            if level.states.is_a(state, Role.DUST):
                self._dust.append(cell)
            elif is_node(level.states, state):
                self._nodes.append(cell)
            elif level.states.neighbour_bits[state] & SIDE_MASKS:
                self.others.append(cell)
                pistons |= level.states.is_a(state, Role.PISTON)
                machinery += level.states.is_a(state, Role.OBSERVER | Role.RAIL)
        return pistons or machinery > max(self._nodes.size + self._dust.size - logic, FEW)

    def has_quiet_node(self, level: Level) -> bool:
        for index in range(self._nodes.size):
            cell = self._nodes.items[index]
            if level.states.is_a(level.state(cell), NODES) and not level.brick_is(
                cell >> 6, VOLATILE
            ):
                return True
        return False

    def netlist(self) -> Netlist:
        """An empty one, with room for what was found and some more."""
        return Netlist(self._nodes.size * 65 // 64 + 8, self._dust.size * 65 // 64 + 32)

    def enter(self, level: Level, net: Netlist) -> bool:
        """Brings the netlist's parts up to date. Returns false if it has too few spares."""
        net.cover((self.bricks.items[self.bricks.size - 1] + 1) * BRICK if self.bricks.size else 0)
        for part in range(net.part_count):
            if net.is_interpreted(part) and net.cells[part]:
                state = level.state(net.cells[part])
                is_dust: bool = level.states.is_a(state, Role.DUST)
                if not (is_node(level.states, state) if net.is_node(part) else is_dust):
                    net.vacate(part)
        has_room: bool = self._number(net, self._nodes, 0, net.node_count)
        return has_room and self._number(net, self._dust, net.node_count, net.part_count)

    def _number(self, net: Netlist, cells: IntList, part: int, end: int) -> bool:
        for index in range(cells.size):
            if net.part_at(cells.items[index]) == NONE:
                while part < end and net.cells[part]:
                    part += 1
                if part == end:
                    return False
                net.cells[part] = cells.items[index]
                net.parts[cells.items[index]] = part + 1
        return True
