"""Whether a neighbour can hold a block up. A moving block can, where it fills the face."""

from __future__ import annotations

from tickwright.blocks.kernel.directions import DOWN, UP, opposite
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.moving import EXTENDING, IS_PISTON, carried, halves
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.kernel.states import States
from tickwright.blocks.registry.traits import Trait
from tickwright.engine.native import inline, native


@native
def moving_face(level: Level, cell: int, state: int, face: int) -> int:
    states, record = level.states, level.data[cell]
    if not states.is_a(level.state(cell), Role.MOVING):
        return state
    cargo = carried(record)
    if halves(record) == 2:
        return cargo
    if record & IS_PISTON and not record & EXTENDING:
        return states.put(cargo, Prop.EXTENDED, 1)
    facing: int = states.get(state, Prop.FACING)
    trailing = opposite(facing) if record & EXTENDING else facing
    if halves(record) == 1 and face == trailing and states.is_a(cargo, Trait.FULL_CUBE):
        return cargo
    return state


@inline
def state_for_face(level: Level, cell: int, state: int, face: int) -> int:
    """The state whose shape the block in a cell shows on one face."""
    if not level.states.is_a(state, Trait.HAS_BLOCK_ENTITY):
        return state
    if level.states.is_a(state, Role.MOVING):
        return moving_face(level, cell, state, face)
    return level.behaviour(state).support_face(level, cell, state, face)


@inline
def facing_me(level: Level, cell: int, side: int) -> int:
    """The state whose shape the neighbour on one side shows to the cell."""
    other = level.beside(cell, side)
    return state_for_face(level, other, level.state(other), opposite(side))


@inline
def on_sturdy_face(level: Level, cell: int, side: int) -> bool:
    return level.states.is_sturdy(facing_me(level, cell, side), opposite(side))


@inline
def on_centre(level: Level, cell: int, side: int) -> bool:
    return level.states.holds_centre(facing_me(level, cell, side), opposite(side))


@inline
def has_rim(level: Level, cell: int) -> bool:
    """Whether the block in a cell can carry a rail."""
    return level.states.holds_rim(state_for_face(level, cell, level.state(cell), UP), UP)


@inline
def behind(states: States, state: int) -> int:
    """The side that a block with a `facing` has its back to."""
    return opposite(states.get(state, Prop.FACING))


@inline
def update_around_and_below(level: Level, cell: int, source: int) -> None:
    """For a block that powers the one it stands on."""
    level.update_around(cell, source)
    level.update_around(level.beside(cell, DOWN), source)
