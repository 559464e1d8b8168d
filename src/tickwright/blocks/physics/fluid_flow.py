"""How deep the fluid in a cell is, and which way it pushes. Heights are 32-bit, as in the game."""

from __future__ import annotations

from math import sqrt
from typing import Final, final

from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.directions import DOWN, HORIZONTAL, STEP_X, STEP_Z, UP
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Fluid, Prop
from tickwright.blocks.kernel.settings import Dimension
from tickwright.blocks.kernel.states import States
from tickwright.blocks.physics.support import state_for_face
from tickwright.blocks.registry.traits import Trait
from tickwright.engine.native import inline, native, single

FULL: Final = 8  # the amount in a source, or in falling fluid
# The values of `level`. Those between are 8 less the amount, and higher ones are falling too.
SOURCE: Final = 0
FALLING: Final = 8
SHORTEST: Final = 9.999999747378752e-06  # the game takes a shorter vector for zero


@inline
def in_nether(level: Level) -> bool:
    return level.settings.dimension == Dimension.THE_NETHER


@inline
def family(states: States, state: int) -> int:
    """`Fluid.WATER`, `Fluid.LAVA` or `Fluid.NONE`, flowing or not."""
    fluid: int = states.fluid[state]
    return fluid - 1 if fluid == Fluid.FLOWING_WATER or fluid == Fluid.FLOWING_LAVA else fluid


@inline
def is_source(states: States, state: int) -> bool:
    return states.fluid[state] == Fluid.WATER or states.fluid[state] == Fluid.LAVA


@inline
def fluid_level(states: States, state: int) -> int:
    """For a state that holds a fluid."""
    return SOURCE if is_source(states, state) else min(states.get(state, Prop.LEVEL), FALLING)


@inline
def amount(states: States, state: int) -> int:
    return 0 if states.fluid[state] == Fluid.NONE else FULL - fluid_level(states, state) % FALLING


@inline
def own_height(states: States, state: int) -> float:
    return single(amount(states, state) / 9.0)


@native
def fluid_height(level: Level, cell: int) -> float:
    """From the cell's floor: 0 if it is dry, and 1 under more of the same fluid."""
    states, state = level.states, level.state(cell)
    kind = family(states, state)
    if kind != Fluid.NONE and kind == family(states, level.state_beside(cell, UP)):
        return 1.0
    return own_height(states, state)


@native
@final
class Current:
    """After `measure`, a vector of length one or zero. It serves one world."""

    x: float
    y: float
    z: float
    _ice: BlockSet

    def __init__(self) -> None:
        self.x = self.y = self.z = 0.0
        self._ice = BlockSet("ice frosted_ice")

    def measure(self, level: Level, cell: int) -> None:
        states, state = level.states, level.state(cell)
        kind = family(states, state)
        self.x = self.y = self.z = 0.0
        if kind == Fluid.NONE:
            return
        for side in HORIZONTAL:
            drop = self._drop(level, level.beside(cell, side), kind, own_height(states, state))
            self.x += STEP_X[side] * drop
            self.z += STEP_Z[side] * drop
        if fluid_level(states, state) == FALLING and self._is_walled(level, cell, kind):
            self._normalise()
            self.y -= 6.0
        self._normalise()

    def _drop(self, level: Level, cell: int, kind: int, height: float) -> float:
        """How much lower the surface is in a cell, or over its edge."""
        states, state = level.states, level.state(cell)
        if family(states, state) == kind:
            return single(height - own_height(states, state))
        if states.fluid[state] != Fluid.NONE or states.is_a(state, Trait.BLOCKS_MOTION):
            return 0.0
        below = level.state_beside(cell, DOWN)
        if family(states, below) != kind:
            return 0.0
        return single(height - single(own_height(states, below) - single(FULL / 9.0)))

    def _is_walled(self, level: Level, cell: int, kind: int) -> bool:
        for side in HORIZONTAL:
            wall = level.beside(cell, side)
            if self._is_wall(level, wall, kind, side):
                return True
            if self._is_wall(level, level.beside(wall, UP), kind, side):
                return True
        return False

    def _is_wall(self, level: Level, cell: int, kind: int, side: int) -> bool:
        """The game tests the face that points away from the fluid."""
        states, state = level.states, level.state(cell)
        if family(states, state) == kind or self._ice.has(states, state):
            return False
        return states.is_sturdy(state_for_face(level, cell, state, side), side)

    def _normalise(self) -> None:
        length = sqrt(self.x * self.x + self.y * self.y + self.z * self.z)
        if length < SHORTEST:
            self.x = self.y = self.z = 0.0
        else:
            self.x, self.y, self.z = self.x / length, self.y / length, self.z / length
