"""Brings the grid's copy of compiled parts up to date, and sets nothing off."""

from __future__ import annotations

from typing import cast, final

from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop
from tickwright.blocks.rules.redstone.torch import Torch, recent_flips
from tickwright.blocks.speed.circuits.linker import Linker
from tickwright.blocks.speed.circuits.netlist import NONE, Netlist
from tickwright.blocks.speed.circuits.nodes import (
    GRID_OUTPUT,
    KIND,
    LOCKED,
    NODE,
    OUTPUT,
    SIDE,
    STAMP,
    NodeType,
    is_comparator,
    is_follower,
)
from tickwright.engine.native import UInt8s, leaf, native


@leaf
def node_state(level: Level, cell: int, head: int) -> int:
    """The true state of a compiled node."""
    state = level.state(cell)
    if is_follower(head):
        return state
    if head & KIND == NodeType.LAMP or head & KIND == NodeType.TORCH:
        return level.states.put(state, Prop.LIT, head & 1)
    state = level.states.put(state, Prop.POWERED, head & OUTPUT != 0)
    if head & KIND != NodeType.REPEATER:
        return state
    return level.states.put(state, Prop.LOCKED, head & LOCKED != 0)


@native
@final
class GridWriter:
    level: Level
    net: Netlist
    _linker: Linker
    _power: UInt8s  # by part

    def __init__(self, level: Level, net: Netlist, linker: Linker) -> None:
        self.level, self.net, self._linker = level, net, linker
        self._power = self.net.memory.uint8s("drawn", self.net.part_count)

    def show_all(self) -> None:
        net = self.net
        for part in range(net.node_count):
            if net.groups[part] == part and not net.is_interpreted(part):
                self.show_dust(part)
            if net.is_compiled(part):
                self.show_node(part)

    def show_dust(self, group: int) -> None:
        """Each dust has the strongest of its sources' outputs, less its distance."""
        level, net, region = self.level, self.net, self._linker.region
        is_stale: bool = False
        first_dust = group
        while net.is_node(first_dust):
            net.refresh(first_dust)
            is_stale |= net.shown[first_dust] != net.head(first_dust) & OUTPUT
            first_dust = net.members[first_dust]
        if not is_stale or first_dust == NONE:
            return
        part = group
        while part != first_dust:
            output = net.head(part) & OUTPUT
            net.mark_active(part * NODE)
            net.shown[part], region.size = output, 0
            if output:
                self._linker.search(part)
            for index in range(region.size):
                dust, power = region.items[index] >> 4, output - (region.items[index] & 15)
                self._power[dust] = max(self._power[dust], power)
            part = net.members[part]
        while part != NONE:
            cell: int = net.cells[part]
            state = level.states.put(level.state(cell), Prop.POWER, self._power[part])
            if state != level.state(cell):
                level.write(cell, state)
            self._power[part], part = 0, net.members[part]

    def show_node(self, part: int) -> None:
        level, net = self.level, self.net
        cell: int = net.cells[part]
        net.refresh(part)
        head, node = net.head(part), part * NODE
        if not head & GRID_OUTPUT or head & KIND == NodeType.LAMP:
            state = node_state(level, cell, head)
            if state != level.state(cell):
                level.write(cell, state)
            if is_comparator(head) and level.data[cell] != head & OUTPUT:
                level.touch(cell)
                level.data[cell] = head & OUTPUT
        if head & KIND == NodeType.TORCH and net.nodes[node + SIDE]:
            flips = recent_flips(net.nodes[node + SIDE], level.time - net.nodes[node + STAMP])
            if flips or level.data[cell]:
                cast(Torch, level.behaviour(level.state(cell))).remember(level, cell, flips)
