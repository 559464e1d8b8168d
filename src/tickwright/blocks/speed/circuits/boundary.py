"""The third pass: decides what must stay interpreted.

A group stays interpreted if anything but a compiled node could read it, or react to its updates.
That does not spread through logic: a compiled node can read an interpreted group, and drive one.
"""

from __future__ import annotations

from typing import final

from tickwright.blocks.kernel.cell_bits import (
    HEARS_SHAPES,
    HEARS_UPDATES,
    IN_SHAPE_ORDER,
    IS_DUST,
    SHAPE_BIT,
)
from tickwright.blocks.kernel.directions import (
    ABOVE,
    DOWN,
    NOWHERE,
    UP,
    is_horizontal,
    opposite,
)
from tickwright.blocks.kernel.grid import BRICK, GUARDED, HOLDS_CIRCUIT, VOLATILE
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.kernel.ticking_area import Work
from tickwright.blocks.rules.redstone.dust import has_arm
from tickwright.blocks.speed.circuits.netlist import NEAR_WATCHER, NONE, ROW, RUNNING, WHY, Netlist
from tickwright.blocks.speed.circuits.nodes import INTERPRETED, KIND, NodeType, is_comparator
from tickwright.blocks.speed.circuits.reasons import Reason
from tickwright.blocks.speed.circuits.wiring import Wiring
from tickwright.blocks.speed.dust import check_true_shape, due_power
from tickwright.blocks.speed.watched import is_near_any, watched_boxes
from tickwright.engine.int_list import IntList
from tickwright.engine.native import leaf, native


@native
@final
class Boundary:
    level: Level
    net: Netlist
    decompiled_groups: IntList  # those that were running, and must now be handed back
    interpreted_nodes: IntList  # every node that has become interpreted here
    found: IntList  # the groups near the nodes given to `add_watcher`

    def __init__(self, level: Level, net: Netlist) -> None:
        self.level, self.net = level, net
        self.decompiled_groups, self.interpreted_nodes = IntList(), IntList()
        self.found = IntList()

    def draw(self, wiring: Wiring, others: IntList) -> None:
        """Decides, for each part that `wiring` has described, whether it can be compiled."""
        level, net, boxes = self.level, self.net, watched_boxes(self.level)
        for index in range(wiring.outputs.size):
            part = wiring.outputs.items[index]
            if level.brick_is(net.cells[part] >> 6, VOLATILE):
                self._interpret(part, Reason.NEAR_MACHINE)
            elif level.limited and not level.area.runs(level, net.cells[part], Work.BLOCKS):
                self._interpret(part, Reason.NOT_TICKING)
            elif boxes and is_near_any(level, net.cells[part], boxes):
                self._interpret(part, Reason.WATCHED)
            elif net.is_node(part):
                self._check_shape(net.cells[part])
            else:
                self._check_dust(net.cells[part])
        for index in range(wiring.inputs.size):
            self._check_node(wiring.inputs.items[index])
        for index in range(wiring.odd_nodes.size):
            self._interpret(wiring.odd_nodes.items[index], Reason.ODD_NODE)
        for index in range(others.size):
            self._check_other(others.items[index])
        for index in range(wiring.inputs.size):
            part = wiring.inputs.items[index]
            if not net.head(part) & INTERPRETED and not self._is_near_compiled(part):
                self._interpret(part, Reason.MACHINE)  # it would only read and drive the grid

    def clear_around(self, cell: int) -> None:
        """Leaves interpreted all that is in a cell's brick, or in one that touches it."""
        level = self.level
        for near in range(27):
            x, y, z = 4 * (near % 3 - 1), 4 * (near // 3 % 3 - 1), 4 * (near // 9 - 1)
            brick = level.find(level.x(cell) + x, level.y(cell) + y, level.z(cell) + z) >> 6
            if level.brick_is(brick, HOLDS_CIRCUIT):
                level.unflag_brick(brick, HOLDS_CIRCUIT)
                for inside in range(brick * BRICK, (brick + 1) * BRICK):
                    self._interpret(self.net.part_at(inside), Reason.EDITED)
        level.unflag_brick(cell >> 6, GUARDED)

    def add_watcher(self, node: int) -> None:
        self._mark_within_two(self.net.cells[node], 0)

    def _is_near_compiled(self, node: int) -> bool:
        net, cell = self.net, self.net.cells[node]
        if net.head(node) & KIND != NodeType.LAMP and not net.is_interpreted(node):
            return True
        for first in range(7):
            near = cell if first == NOWHERE else self.level.beside(cell, first)
            for second in range(6):
                if self._is_compiled_sender(net.part_at(self.level.beside(near, second))):
                    return True
        return False

    @leaf
    def _is_compiled_sender(self, part: int) -> bool:
        if part == NONE or self.net.is_interpreted(part):
            return False
        return not self.net.is_node(part) or self.net.head(part) & KIND != NodeType.LAMP

    def _check_dust(self, cell: int) -> None:
        level = self.level
        state = level.state(cell)
        if not check_true_shape(level, cell, state):
            if level.behaviour(state).can_survive(level, cell, state):
                self._check_shape(cell)
            else:
                self._mark_within_two(cell, Reason.UNSUPPORTED)
        if due_power(level, cell) != level.states.get(state, Prop.POWER):
            self._mark_within_two(cell, Reason.STALE_POWER)
            self._interpret_group(self.net.part_at(cell), Reason.STALE_POWER)

    def _check_node(self, node: int) -> None:
        level = self.level
        cell: int = self.net.cells[node]
        state = level.state(cell)
        if level.states.is_a(state, Role.DIODE):
            if not level.behaviour(state).can_survive(level, cell, state):
                self._interpret(node, Reason.UNSUPPORTED)
        if level.states.is_a(state, Role.TRAPDOOR) and self._holds_anything(cell):
            self._interpret(node, Reason.MACHINE)

    def _holds_anything(self, trapdoor: int) -> bool:
        """Whether any block beside it could break or change shape when it opens or shuts."""
        level, dust = self.level, self.level.sides(trapdoor, IS_DUST)
        return dust & ABOVE != 0 or level.sides(trapdoor, HEARS_SHAPES) != IN_SHAPE_ORDER[dust]

    def _check_shape(self, cell: int) -> None:
        """A stale shape can stay, as long as no compiled part would send the update to mend it."""
        level = self.level
        state = level.state(cell)
        for side in range(6):
            near = level.beside(cell, side)
            if not level.states.shape_sides[state] >> side & 1:
                continue
            self._check_sender(cell, side, near)
            if level.states.is_a(state, Role.DUST) and is_horizontal(side):
                for step in range(DOWN, UP + 1):
                    if self._reshapes_diagonally(level.beside(near, step), opposite(side)):
                        self._check_sender(cell, side, level.beside(near, step))

    def _reshapes_diagonally(self, cell: int, toward: int) -> bool:
        level = self.level
        if not level.states.is_a(level.state(cell), Role.DUST):
            return False
        is_level: bool = level.sides(cell, IS_DUST) >> toward & 1 != 0
        return has_arm(level.states, level.state(cell), toward) and not is_level

    def _check_sender(self, cell: int, side: int, sender: int) -> None:
        if self.net.part_at(sender) != NONE and not self.level.ignores_shape(cell, side):
            self._interpret_sender(self.net.part_at(sender), Reason.STALE_SHAPE)
            self._interpret_group(self.net.part_at(cell), Reason.STALE_SHAPE)

    def _check_other(self, cell: int) -> None:
        level = self.level
        state = level.state(cell)
        if level.states.neighbour_bits[state] >> HEARS_UPDATES & 1:
            self._mark_within_two(cell, Reason.MACHINE)
            if level.states.is_a(state, Role.PISTON) or level.states.has(state, Prop.TRIGGERED):
                self._mark_within_two(level.beside(cell, UP), Reason.MACHINE)  # quasi-connectivity
        for side in range(6):
            near = level.beside(cell, side)
            part = self.net.part_at(near)
            if part == NONE or not level.sides(near, HEARS_SHAPES) >> SHAPE_BIT[opposite(side)] & 1:
                continue
            if level.states.is_a(state, Role.OBSERVER):
                self._interpret_sender(part, Reason.OBSERVED)
            elif not level.ignores_shape(cell, side):
                self._interpret_sender(part, Reason.STALE_SHAPE)

    def _mark_within_two(self, cell: int, reason: int) -> None:
        """With no reason, the groups are only noted as overheard."""
        net = self.net
        for first in range(7):
            near = cell if first == NOWHERE else self.level.beside(cell, first)
            for second in range(6):
                part = net.part_at(self.level.beside(near, second))
                if not self._is_compiled_sender(part):
                    continue
                if reason:
                    self._interpret_group(part, reason)
                else:
                    net.traits[net.groups[part]] |= NEAR_WATCHER
                    self.found.append(net.groups[part])

    def _interpret_sender(self, part: int, reason: int) -> None:
        """Makes a part's changes real ones, which send their shape updates."""
        if self.net.is_node(part) and self.net.head(part) & KIND == NodeType.LAMP:
            self._interpret(part, reason)
        else:
            self._interpret_group(part, reason)

    def _interpret_group(self, part: int, reason: int) -> None:
        if part != NONE and not self.net.is_interpreted(part):
            group: int = self.net.groups[part]
            self.net.traits[group] |= reason << WHY
            if self.net.traits[group] & RUNNING:
                self.decompiled_groups.append(group)

    def _interpret(self, part: int, reason: int) -> None:
        """A node on the ordinary rules needs real updates, so all that could send one go too."""
        net, interpreted_here = self.net, self.interpreted_nodes
        self._interpret_group(part, reason)
        if not net.is_node(part) or net.head(part) & INTERPRETED:
            return
        index = interpreted_here.size
        net.flag(part, INTERPRETED)
        interpreted_here.append(part)
        while index < interpreted_here.size:
            part = interpreted_here.items[index]
            index += 1
            self._interpret_group(part, reason)
            if net.head(part) & KIND < NodeType.LEVER:
                self._mark_within_two(net.cells[part], reason)
            # Its output may pass 15, which a compiled comparator could not count.
            row: int = net.first_edge[part] if is_comparator(net.head(part)) else 0
            while row:
                reader, row = net.edges.items[row] >> 32, net.edges.items[row] & ROW
                if net.is_node(reader) and not net.head(reader) & INTERPRETED:
                    if is_comparator(net.head(reader)):
                        net.flag(reader, INTERPRETED)
                        interpreted_here.append(reader)
