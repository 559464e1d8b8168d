"""The second pass: finds what feeds each interpreted part, and so the groups that they could form.

    lever - dust - dust - repeater - dust - lamp

has the groups (lever, dust, dust) and (repeater, dust); the repeater and the lamp each have one
feeder, the dust before them.
"""

from __future__ import annotations

from typing import final

from tickwright.blocks.kernel.cell_bits import IS_DUST
from tickwright.blocks.kernel.directions import NORTH, UP, is_horizontal, opposite
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.kernel.states import VARIES, States
from tickwright.blocks.kernel.tile_ticks import EXTREMELY_HIGH, ORDINARY
from tickwright.blocks.registry.traits import Trait
from tickwright.blocks.rules.redstone.comparator import (
    COMPARATOR_DELAY,
    NO_READING,
    comparator_priority,
    container_reading,
)
from tickwright.blocks.rules.redstone.diode import feeds_diode, flanks
from tickwright.blocks.rules.redstone.dust import is_covered, stepped_dust
from tickwright.blocks.rules.redstone.lamps import LAMP_DELAY
from tickwright.blocks.rules.redstone.lever_and_buttons import Lever
from tickwright.blocks.rules.redstone.repeater import repeater_priority
from tickwright.blocks.rules.redstone.torch import TORCH_DELAY, torch_base
from tickwright.blocks.speed.circuits.netlist import NONE, WHY, Netlist, given_by
from tickwright.blocks.speed.circuits.nodes import (
    FOLLOWS,
    GRID_INPUT,
    GRID_OUTPUT,
    INTERPRETED,
    IS_LAMP,
    KIND,
    LOCKED,
    NODE,
    OUTPUT,
    READS_CONTAINER,
    REAR,
    SHORTEST_WAIT,
    SIDE,
    STAMP,
    WAIT_IF_OFF,
    WAIT_IF_ON,
    NodeType,
)
from tickwright.blocks.speed.circuits.reasons import Reason
from tickwright.blocks.speed.dust import points
from tickwright.engine.int_list import IntList
from tickwright.engine.native import inline, native


@native
def _reads_carts(level: Level, cell: int, facing: int) -> bool:
    """What a cart on a detector rail holds changes with no update."""
    behind = level.beside(cell, facing)
    if level.states.is_a(level.state(behind), Trait.CONDUCTOR):
        behind = level.beside(behind, facing)
    state = level.state(behind)
    return level.states.is_a(state, Role.RAIL) and level.states.is_a(state, Role.ANALOG)


@native
def _shows_power(states: States, state: int) -> bool:
    if states.has(state, Prop.ENABLED):
        return not states.is_set(state, Prop.ENABLED)
    return states.is_set(state, Prop.LIT) or states.is_set(state, Prop.POWERED)


@native
def _has_plain_signal(level: Level, cell: int) -> bool:
    """Whether each state of the block says how strong its signal is."""
    states, behaviour = level.states, level.behaviour(level.state(cell))
    first: int = states.first[states.block[level.state(cell)]]
    count: int = states.type_of(first).count
    for state in range(first, first + count):
        if behaviour.strength(states, state) == VARIES:
            return False
    return True


@native
@final
class Wiring:
    level: Level
    net: Netlist
    outputs: IntList  # the parts whose groups have been formed afresh
    inputs: IntList  # the nodes that have been described afresh
    readers: IntList  # those, and the compiled nodes that read the grid
    odd_nodes: IntList  # those that have an input or an output which a compiled node cannot
    _found: IntList  # the feeders of one input

    def __init__(self, level: Level, net: Netlist) -> None:
        self.level, self.net = level, net
        self.outputs, self.inputs, self.readers = IntList(), IntList(), IntList()
        self.odd_nodes, self._found = IntList(), IntList()

    def connect(self) -> None:
        """Every interpreted part becomes a candidate for compiling."""
        net, outputs = self.net, self.outputs
        for part in range(net.part_count):
            if net.cells[part] and net.is_interpreted(part):
                outputs.append(part)
            if net.cells[part] and net.is_node(part):
                if net.head(part) & INTERPRETED:
                    self.inputs.append(part)
                if net.head(part) & (INTERPRETED | GRID_INPUT):
                    self.readers.append(part)
        for index in range(outputs.size):
            net.first_edge[outputs.items[index]] = 0
        for index in range(self.inputs.size):
            self._describe(self.inputs.items[index])
        for index in range(self.readers.size):
            self._add_taps(self.readers.items[index])
        for index in range(outputs.size):
            net.isolate(outputs.items[index], 0)
        for index in range(outputs.size):
            if not net.is_node(outputs.items[index]):
                self._join_dust(outputs.items[index])
        for index in range(outputs.size):
            part = outputs.items[index]
            net.groups[part] = net.groups[net.groups[part]]
        for index in range(outputs.size - 1, -1, -1):
            self._enlist(outputs.items[index])

    @inline
    def _add_edge(self, feeder: int, part: int, on_side: int) -> None:
        self.net.edges.append(part << 32 | on_side << 31 | self.net.first_edge[feeder])
        self.net.first_edge[feeder] = self.net.edges.size - 1

    def _add_taps(self, node: int) -> None:
        net = self.net
        for at in range(net.first_feeder[node], net.feeders_end[node]):
            feeder = net.part_at(net.feeders.items[at] >> 1)
            if feeder != NONE and net.is_interpreted(feeder):
                self._add_edge(feeder, node, net.feeders.items[at] & 1)

    @inline
    def _enlist(self, part: int) -> None:
        net = self.net
        group: int = net.groups[part]
        net.traits[group] |= net.traits[part]
        if part != group:
            net.members[part] = net.members[group]
            net.members[group] = part
        if net.is_node(part) and net.head(part) & KIND >= NodeType.LEVER:
            net.nodes[part * NODE] = net.head(part) & ~OUTPUT | given_by(
                self.level, net.cells[part]
            )

    def _root(self, part: int) -> int:
        groups = self.net.groups
        while groups[part] != part:
            groups[part] = groups[groups[part]]
            part = groups[part]
        return part

    @inline
    def _unite(self, part: int, cell: int) -> None:
        first, second = self._root(part), self._root(self.net.part_at(cell))
        self.net.groups[max(first, second)] = min(first, second)

    def _join_dust(self, part: int) -> None:
        level, net = self.level, self.net
        cell: int = net.cells[part]
        covered = is_covered(level, cell)
        self._found.size = 0
        for side in range(6):
            self._find_feeders(cell, side, False)
            if is_horizontal(side):
                near = level.beside(cell, side)
                if level.sides(cell, IS_DUST) >> side & 1:
                    self._found.append(near)
                stepped = stepped_dust(level, near, covered)
                if stepped:
                    self._found.append(stepped)
        for index in range(self._found.size):
            feeder = self._found.items[index]
            if net.part_at(feeder) != NONE:
                self._unite(part, feeder)
                self._add_edge(net.part_at(feeder), part, 0)
            else:
                net.traits[part] = Reason.OTHER_SOURCE << WHY

    @inline
    def _can_power(self, cell: int, toward: int, strongly: bool, with_dust: bool) -> bool:
        """Whether the block would, if it were on."""
        traits = self.level.states.traits[self.level.state(cell)]
        if not traits & Role.SOURCE or (traits & Role.DUST and not with_dust):
            return False
        if traits & Role.STEADY and not self.level.states.strength[self.level.state(cell)]:
            return False
        return self._is_aimed(cell, toward, strongly)

    def _is_aimed(self, cell: int, toward: int, strongly: bool) -> bool:
        level = self.level
        state = level.state(cell)
        if level.states.is_a(state, Role.DUST):
            return toward != UP and points(level, cell, state, toward)
        sides = level.behaviour(state).powers(level.states, state)
        if strongly:
            sides &= level.behaviour(state).powers_strongly(level.states, state)
        return sides >> toward & 1 != 0

    @inline
    def _find_feeders(self, cell: int, side: int, with_dust: bool) -> None:
        """Lists the blocks whose signals `signal_from` would take the strongest of."""
        level = self.level
        near = level.beside(cell, side)
        if self._can_power(near, opposite(side), False, with_dust):
            self._found.append(near)
        if level.states.is_a(level.state(near), Trait.CONDUCTOR):
            for further in range(6):
                beyond = level.beside(near, further)
                if self._can_power(beyond, opposite(further), True, with_dust):
                    self._found.append(beyond)

    def _describe(self, part: int) -> None:
        level, net, states = self.level, self.net, self.level.states
        cell: int = net.cells[part]
        state, node = level.state(cell), part * NODE
        net.first_feeder[part], net.from_grid[part], self._found.size = net.feeders.size, 0, 0
        net.nodes[node] = GRID_OUTPUT | given_by(level, cell)
        net.nodes[node + REAR] = net.nodes[node + SIDE] = net.nodes[node + STAMP] = 0
        if states.is_a(state, Role.LAMP | Role.FOLLOWS_POWER):
            net.flag(part, NodeType.LAMP | OUTPUT * _shows_power(states, state))
            net.flag(part, FOLLOWS * states.is_a(state, Role.FOLLOWS_POWER))
            net.nodes[node + REAR] = IS_LAMP
            self._time(part, LAMP_DELAY, ORDINARY, ORDINARY)
            for side in range(6):
                self._find_feeders(cell, side, True)
        elif states.is_a(state, Role.TORCH):
            net.flag(part, NodeType.TORCH)
            self._time(part, TORCH_DELAY, ORDINARY, ORDINARY)
            self._find_feeders(cell, torch_base(states, state), True)
            if level.data[cell]:
                net.nodes[node + SIDE], net.nodes[node + STAMP] = (
                    level.data[cell],
                    level.timestamps[cell],
                )
        elif states.is_a(state, Role.DIODE):
            self._describe_diode(part, cell, state)
        elif states.is_a(state, Role.SWITCH):
            net.flag(
                part,
                NodeType.LEVER if isinstance(level.behaviour(state), Lever) else NodeType.BUTTON,
            )
        else:
            net.flag(part, NodeType.CONSTANT)
        self._attach(part, states.is_a(state, Role.DIODE))
        net.feeders_end[part] = net.feeders.size

    def _describe_diode(self, part: int, cell: int, state: int) -> None:
        """Attaches its rear, and leaves its sides in `_found`."""
        level, net, states = self.level, self.net, self.level.states
        facing = states.get(state, Prop.FACING)
        feeds = feeds_diode(level, cell, facing)
        compares = states.is_a(state, Role.COMPARATOR)
        if states.is_a(level.state_beside(cell, facing), Role.DUST):
            self._found.append(level.beside(cell, facing))
        elif not compares or not states.is_a(level.state_beside(cell, facing), Role.ANALOG):
            self._find_feeders(cell, facing, True)
        self._attach(part, False)
        if compares:
            self._describe_comparator(part, cell, state)
            self._time(
                part, COMPARATOR_DELAY, comparator_priority(feeds), comparator_priority(feeds)
            )
        else:
            net.flag(part, LOCKED * states.get(state, Prop.LOCKED))
            delay = 2 * states.get(state, Prop.DELAY)
            self._time(part, delay, repeater_priority(False, feeds), repeater_priority(True, feeds))
        for side in range(NORTH, 6):
            if flanks(facing) >> side & 1 and self._is_side_input(cell, side, compares):
                self._found.append(level.beside(cell, side))

    def _describe_comparator(self, part: int, cell: int, state: int) -> None:
        level, net = self.level, self.net
        facing = level.states.get(state, Prop.FACING)
        net.flag(
            part,
            NodeType.SUBTRACTOR if level.states.is_set(state, Prop.MODE) else NodeType.COMPARATOR,
        )
        reading = container_reading(level, cell, facing)
        is_odd: bool = level.states.is_set(state, Prop.POWERED) != (level.data[cell] > 0)
        if is_odd or max(reading, level.data[cell]) > 15 or _reads_carts(level, cell, facing):
            self.odd_nodes.append(part)
        elif reading != NO_READING:
            net.flag(part, READS_CONTAINER)
            net.from_grid[part] = reading << 8
            net.nodes[part * NODE + REAR] = net.units[reading]

    def _is_side_input(self, cell: int, side: int, compares: bool) -> bool:
        near = self.level.beside(cell, side)
        state = self.level.state(near)
        if compares and self.level.states.is_a(state, Role.DUST | Role.FULL_SIDE_INPUT):
            return True
        counts = compares or self.level.states.is_a(state, Role.DIODE)
        return counts and self._can_power(near, opposite(side), True, False)

    def _time(self, part: int, delay: int, when_off: int, when_on: int) -> None:
        wait = 4 * delay - SHORTEST_WAIT - EXTREMELY_HIGH
        self.net.flag(part, wait + when_off << WAIT_IF_OFF | wait + when_on << WAIT_IF_ON)

    def _attach(self, part: int, on_side: bool) -> None:
        """Makes the blocks that were found its feeders, and empties the list."""
        level, net = self.level, self.net
        for index in range(self._found.size):
            cell = self._found.items[index]
            net.feeders.append(cell << 1 | on_side)
            if net.part_at(cell) == NONE and not _has_plain_signal(level, cell):
                self.odd_nodes.append(part)
        self._found.size = 0
