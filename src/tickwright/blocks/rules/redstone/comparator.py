"""Comparator: passes its rear signal on unless a side is stronger, or subtracts the side from it.

Its cell's data is its output. That can pass 15 behind an overfull container; only dust stops there.
"""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.cell_bits import POWERS, POWERS_STRONGLY
from tickwright.blocks.kernel.directions import BELOW, HORIZONTAL, opposite
from tickwright.blocks.kernel.flags import CLIENTS
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.power import strongest
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.kernel.readings import analog_output, frame_signal
from tickwright.blocks.kernel.recorder import Happening
from tickwright.blocks.kernel.states import VARIES, States
from tickwright.blocks.kernel.tile_ticks import HIGH, ORDINARY
from tickwright.blocks.registry.traits import Trait
from tickwright.blocks.rules.redstone.diode import Diode, feeds_diode, flanks, rear_signal
from tickwright.engine.native import exposed, inline, leaf, lowest_bit, native

COMPARATOR_DELAY: Final = 2
MOST_OUTPUT: Final = (1 << 31) - 1
NO_READING: Final = -1


@leaf
def compared(rear: int, side: int, subtracts: bool) -> int:
    if side > rear:
        return 0
    return rear - side if subtracts else rear


@leaf
def comparator_priority(feeds: bool) -> int:
    return HIGH if feeds else ORDINARY


@native
def container_reading(level: Level, cell: int, facing: int) -> int:
    """What it reads from a container or the like, behind it or beyond a conductor."""
    behind = level.beside(cell, facing)
    state = level.state(behind)
    if level.states.is_a(state, Role.ANALOG):
        return analog_output(level, behind, opposite(facing))
    if not level.states.is_a(state, Trait.CONDUCTOR):
        return NO_READING
    beyond = level.beside(behind, facing)
    state = level.state(beyond)
    reading = frame_signal(level, beyond, facing)
    if level.states.is_a(state, Role.ANALOG):
        return max(reading, analog_output(level, beyond, opposite(facing)))
    return reading


@inline
def _rear(level: Level, cell: int, facing: int) -> int:
    reading = container_reading(level, cell, facing)
    if reading != NO_READING and level.states.is_a(level.state_beside(cell, facing), Role.ANALOG):
        return reading
    signal = rear_signal(level, cell, facing)
    return signal if signal >= 15 or reading == NO_READING else reading


@inline
def _side(level: Level, cell: int, facing: int) -> int:
    """Only dust, a redstone block or a strong signal counts; a powered conductor does not."""
    sides = level.sides(cell, POWERS) & flanks(facing)
    best: int = 0
    while sides:
        side = lowest_bit(sides)
        sides &= sides - 1
        state = level.state_beside(cell, side)
        if level.states.is_a(state, Role.DUST):
            best = max(best, level.states.get(state, Prop.POWER))
        elif level.states.is_a(state, Role.FULL_SIDE_INPUT):
            best = max(best, 15)
        elif level.sides(cell, POWERS_STRONGLY) >> side & 1:
            best = max(best, strongest(level, cell, 1 << side))
    return best


@native
def due_output(level: Level, cell: int, state: int) -> int:
    facing = level.states.get(state, Prop.FACING)
    rear = _rear(level, cell, facing)
    if rear == 0:
        return 0
    return compared(rear, _side(level, cell, facing), level.states.is_set(state, Prop.MODE))


@native
@final
class Comparator(Diode):
    def roles(self, states: States, state: int) -> int:
        return Role.SOURCE | Role.DIODE | Role.COMPARATOR

    def hears_shapes(self, states: States, state: int) -> int:
        return BELOW

    def strength(self, states: States, state: int) -> int:
        return VARIES * states.get(state, Prop.POWERED)

    def signal(self, level: Level, cell: int, state: int, toward: int) -> int:
        return level.data[cell]

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        if not level.states.same_block(old, state):  # it would see a blocked hopper's attempts
            level.wake_around(cell)
            for side in HORIZONTAL:
                level.wake_around(level.beside(cell, side))
        Diode.on_place(self, level, cell, state, old, moved)

    def check(self, level: Level, cell: int, state: int) -> None:
        output = due_output(level, cell, state)
        is_shown: bool = state == self.giving(level.states, state, output)
        in_step: bool = output == level.data[cell] and is_shown
        if not in_step and not level.runs_this_tick(cell, state):
            feeds = feeds_diode(level, cell, level.states.get(state, Prop.FACING))
            level.schedule(cell, state, COMPARATOR_DELAY, comparator_priority(feeds))

    def tick(self, level: Level, cell: int, state: int) -> None:
        self.switch(level, cell, state, due_output(level, cell, state))

    def drive(self, level: Level, cell: int, state: int, output: int) -> None:
        if output != level.data[cell] or not level.states.is_set(state, Prop.MODE):
            if output != level.data[cell]:
                level.report(Happening.OUTPUT, cell, level.data[cell], output)
            level.touch(cell)
            level.data[cell] = output
            level.set(cell, self.giving(level.states, state, output), CLIENTS)
            level.update_output(cell, state)

    def use(self, level: Level, cell: int, state: int) -> bool:
        state = level.states.put(state, Prop.MODE, 1 - level.states.get(state, Prop.MODE))
        level.set(cell, state, CLIENTS)
        if level.state(cell) == state:
            self.tick(level, cell, state)
        return True

    def infer_output(self, level: Level, cell: int, state: int) -> bool:
        """It is lit, so it gives what its inputs say, or else what the dust ahead shows, or 1."""
        output = due_output(level, cell, state)
        ahead = level.state_beside(cell, opposite(level.states.get(state, Prop.FACING)))
        if not output and level.states.is_a(ahead, Role.DUST):
            output = level.states.get(ahead, Prop.POWER)
        if max(output, 1) == level.data[cell]:
            return False
        level.touch(cell)
        level.data[cell] = max(output, 1)
        return True

    @exposed
    def load(self, level: Level, cell: int, state: int, nbt: Nbt) -> None:
        level.touch(cell)
        level.data[cell] = min(max(int(nbt.get("OutputSignal", 0)), 0), MOST_OUTPUT)

    @exposed
    def save(self, level: Level, cell: int, state: int) -> Nbt | None:
        return {"id": "minecraft:comparator", "OutputSignal": level.data[cell]}


BLOCKS = {"comparator": Comparator}
