"""Redstone dust: carries a signal, one weaker with each block, and bends toward components."""

from __future__ import annotations

from typing import Final

from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.cell_bits import (
    IS_DUST,
)
from tickwright.blocks.kernel.directions import (
    ABOVE,
    ALL_SIDES,
    AROUND,
    BELOW,
    DOWN,
    EAST,
    HORIZONTAL,
    NORTH,
    SOUTH,
    STEP_X,
    STEP_Y,
    STEP_Z,
    UP,
    WEST,
    hash_bucket,
    opposite,
    same_axis,
)
from tickwright.blocks.kernel.flags import CLIENTS, NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.power import signal_in
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.kernel.states import AIR, VARIES, States
from tickwright.blocks.physics.support import on_sturdy_face, state_for_face
from tickwright.blocks.registry.traits import Trait
from tickwright.engine.native import inline, leaf, lowest_bit, native

# What a side can be, in the game's order.
ARM_UP: Final = 0
ARM_SIDE: Final = 1
ARM_NONE: Final = 2
NORTH_SOUTH: Final = 1 << NORTH | 1 << SOUTH
WEST_EAST: Final = 1 << WEST | 1 << EAST
# Which cells a change of power updates around, before they are sorted: itself, then each side.
HASH_STEP: Final = (0, *(STEP_X[d] + 31 * STEP_Y[d] + 961 * STEP_Z[d] for d in range(6)))


@inline
def holds_dust(level: Level, cell: int) -> bool:
    state = state_for_face(level, cell, level.state(cell), UP)
    return level.states.is_sturdy(state, UP) or level.states.is_a(state, Role.HOPPER)


@leaf
def stepped_dust(level: Level, near: int, covered: bool) -> int:
    """The cell above or below a neighbour from which dust passes its signal on, or 0."""
    dust = level.sides(near, IS_DUST)
    if not level.states.is_a(level.state(near), Trait.CONDUCTOR):
        return level.beside(near, DOWN) if dust & BELOW else 0
    return level.beside(near, UP) if dust & ABOVE and not covered else 0


@leaf
def is_covered(level: Level, cell: int) -> bool:
    return level.states.is_a(level.state_beside(cell, UP), Trait.CONDUCTOR)


@inline
def carried_power(level: Level, cell: int, stepped_sides: int) -> int:
    """The strongest power in dust beside it, or a step up or down on one of these sides."""
    carried: int = 0
    sides = level.sides(cell, IS_DUST) & AROUND
    while sides:
        near = level.beside(cell, lowest_bit(sides))
        carried = max(carried, level.states.get(level.state(near), Prop.POWER))
        sides &= sides - 1
    while stepped_sides:
        near = level.beside(cell, lowest_bit(stepped_sides))
        stepped = stepped_dust(level, near, is_covered(level, cell))
        if stepped:
            carried = max(carried, level.states.get(level.state(stepped), Prop.POWER))
        stepped_sides &= stepped_sides - 1
    return carried


@native
def target_power(level: Level, cell: int) -> int:
    """What sources give it, or one less than the dust that it joins has, whichever is more."""
    given = min(signal_in(level, cell, ALL_SIDES, False), 15)
    return max(given, carried_power(level, cell, AROUND) - 1)


@leaf
def _connects_to(states: States, state: int, side: int) -> bool:
    if not states.is_a(state, Role.SOURCE):
        return False
    if states.is_a(state, Role.OBSERVER):
        return states.get(state, Prop.FACING) == side
    if states.is_a(state, Role.DIODE) and not states.is_a(state, Role.COMPARATOR):
        return same_axis(states.get(state, Prop.FACING), side)
    return True


@inline
def _arm_toward(level: Level, cell: int, side: int, covered: bool) -> int:
    """How dust would join whatever is on one side of it."""
    near = level.beside(cell, side)
    state, dust = level.state(near), level.sides(near, IS_DUST)
    if dust & ABOVE and not covered:
        if holds_dust(level, near) or level.states.is_a(state, Role.TRAPDOOR):
            return ARM_UP if on_sturdy_face(level, cell, side) else ARM_SIDE
    if _connects_to(level.states, state, side):
        return ARM_SIDE
    return ARM_SIDE if dust & BELOW and not level.states.is_a(state, Trait.CONDUCTOR) else ARM_NONE


@leaf
def has_arm(states: States, state: int, side: int) -> bool:
    return states.get(state, side) != ARM_NONE


@leaf
def _joined_sides(states: States, state: int) -> int:
    sides: int = 0
    for side in range(NORTH, 6):
        sides |= has_arm(states, state, side) << side
    return sides


@native
def connected_shape(level: Level, cell: int, state: int, may_be_dot: bool) -> int:
    """The shape that dust takes here. A single arm runs on through; no arm makes a cross."""
    covered = is_covered(level, cell)
    joined: int = 0
    for side in range(NORTH, 6):
        arm = _arm_toward(level, cell, side, covered)
        state = level.states.put(state, side, arm)
        joined |= (arm != ARM_NONE) << side
    if joined or not may_be_dot:
        straight = (0 if joined & NORTH_SOUTH else WEST_EAST) | (
            0 if joined & WEST_EAST else NORTH_SOUTH
        )
        for side in range(NORTH, 6):
            if (straight & ~joined) >> side & 1:
                state = level.states.put(state, side, ARM_SIDE)
    return state


@native
def true_shape(level: Level, cell: int, state: int) -> int:
    return connected_shape(level, cell, state, _joined_sides(level.states, state) == 0)


@native
def hash_order(level: Level, cell: int) -> int:
    """The order in which Java's hash set gives a cell and its six neighbours.

    There are four bits for each, lowest first: 1 for the cell, or a direction plus 2.
    """
    centre = level.x(cell) + 31 * level.y(cell) + 961 * level.z(cell)
    buckets: int = 0  # four bits for each of the seven cells
    used: int = 0
    for index in range(7):
        bucket = hash_bucket(centre + HASH_STEP[index])
        buckets |= bucket << 4 * index
        used |= 1 << bucket
    order: int = 0
    while used:
        # Sets the lowest bit of each group of four that holds this bucket.
        same = buckets ^ lowest_bit(used) * 0x1111111
        same = ~(same | same >> 1 | same >> 2 | same >> 3) & 0x1111111
        used &= used - 1
        while same:
            order = order >> 4 | (lowest_bit(same) >> 2) + 1 << 24
            same &= same - 1
    return order


@native
class Dust(Behaviour):
    def roles(self, states: States, state: int) -> int:
        return Role.DUST | Role.SOURCE | Role.MEMORYLESS | Role.CHANGES_QUIETLY

    def hears_updates(self, states: States, state: int) -> bool:
        return True

    def hears_shapes(self, states: States, state: int) -> int:
        return ALL_SIDES

    def strength(self, states: States, state: int) -> int:
        return VARIES if states.is_set(state, Prop.POWER) else 0

    def powers(self, states: States, state: int) -> int:
        return AROUND | BELOW

    def powers_strongly(self, states: States, state: int) -> int:
        return AROUND | BELOW

    def signal(self, level: Level, cell: int, state: int, toward: int) -> int:
        """The game asks where dust would point now, not where it is drawn pointing."""
        points: bool = toward == DOWN or has_arm(
            level.states, true_shape(level, cell, state), toward
        )
        return level.states.get(state, Prop.POWER) if points else 0

    def can_survive(self, level: Level, cell: int, state: int) -> bool:
        return holds_dust(level, level.beside(cell, DOWN))

    def neighbour_changed(self, level: Level, cell: int, state: int, source: int) -> None:
        if self.can_survive(level, cell, state):
            self.update_power(level, cell, state)
        else:
            level.pop_off(cell, state)

    def update_power(self, level: Level, cell: int, state: int) -> None:
        """If its power is wrong, sets it, and updates around itself and its six neighbours."""
        power = target_power(level, cell)
        if power == level.states.get(state, Prop.POWER):
            return
        if level.state(cell) == state:
            level.set(cell, level.states.put(state, Prop.POWER, power), CLIENTS)
        order = hash_order(level, cell)
        while order:
            side = (order & 15) - 2
            level.update_around(cell if side < 0 else level.beside(cell, side), state)
            order >>= 4

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        if side == DOWN:
            return state if self.can_survive(level, cell, state) else AIR
        if side == UP:
            return true_shape(level, cell, state)
        arm = _arm_toward(level, cell, side, is_covered(level, cell))
        joined = _joined_sides(level.states, state)
        if (arm != ARM_NONE) == (joined >> side & 1 != 0) and joined != AROUND:
            return level.states.put(state, side, arm)
        return connected_shape(level, cell, state, False)

    def update_diagonal_shapes(self, level: Level, cell: int, state: int, flags: int) -> None:
        """Dust a step up or down hears of a change in the arm that leads to it."""
        for side in HORIZONTAL:
            near = level.beside(cell, side)
            if has_arm(level.states, state, side) and not level.sides(cell, IS_DUST) >> side & 1:
                for step in range(DOWN, UP + 1):
                    if level.sides(near, IS_DUST) >> step & 1:
                        diagonal, between = level.beside(near, step), level.state_beside(cell, step)
                        level.reshape(diagonal, opposite(side), between, flags)

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        if level.states.same_block(old, state):
            return
        self.update_power(level, cell, state)
        level.update_around(level.beside(cell, UP), state)
        level.update_around(level.beside(cell, DOWN), state)
        self.update_joined_dust(level, cell, state)

    def on_remove(self, level: Level, cell: int, old: int, moved: bool) -> None:
        if not moved:
            level.update_two_deep(cell, old)
            self.update_power(level, cell, old)
            self.update_joined_dust(level, cell, old)

    def update_joined_dust(self, level: Level, cell: int, state: int) -> None:
        for side in HORIZONTAL:
            self.update_if_dust(level, level.beside(cell, side), state)
        for side in HORIZONTAL:
            near = level.beside(cell, side)
            step = UP if level.states.is_a(level.state(near), Trait.CONDUCTOR) else DOWN
            self.update_if_dust(level, level.beside(near, step), state)

    def update_if_dust(self, level: Level, cell: int, source: int) -> None:
        if level.states.is_a(level.state(cell), Role.DUST):
            level.update_around(cell, source)
            level.update_two_deep(cell, source)

    def use(self, level: Level, cell: int, state: int) -> bool:
        """A lone cross becomes a dot, and a dot a cross."""
        joined = _joined_sides(level.states, state)
        if joined != 0 and joined != AROUND:
            return False
        new = connected_shape(level, cell, state, joined == AROUND)
        if not level.set(cell, new, NORMAL):
            return False
        turned = joined ^ _joined_sides(level.states, new)
        for side in HORIZONTAL:
            near = level.beside(cell, side)
            if turned >> side & 1 and level.states.is_a(level.state(near), Trait.CONDUCTOR):
                level.update_around_except(near, opposite(side), new)
        return True


BLOCKS = {"redstone_wire": Dust}
