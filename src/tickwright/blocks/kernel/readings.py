"""What a comparator reads from a block or an item frame, neither of which the grid holds."""

from __future__ import annotations

from tickwright.blocks.kernel.access_log import Access
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Role
from tickwright.blocks.registry.traits import Trait
from tickwright.engine.native import inline, native, unlikely


@inline
def analog_output(level: Level, cell: int, side: int) -> int:
    """What a comparator on one side reads from a block with `Role.ANALOG`."""
    state = level.state(cell)
    is_plain: bool = level.states.traits[state] & (Role.PURE | Trait.HAS_BLOCK_ENTITY) == Role.PURE
    if unlikely(level.logging) and not is_plain:
        return log_analog_output(level, cell, side)
    return level.behaviour(state).analog_output_from(level, cell, state, side)


@native
def log_analog_output(level: Level, cell: int, side: int) -> int:
    """The log takes only the answer. Reading a container or a minecart may roll its loot."""
    state, changes = level.state(cell), level.changes
    level.logging = False
    output = level.behaviour(state).analog_output_from(level, cell, state, side)
    level.logging = True
    level.note(Access.ANALOG_OUTPUT + (cell << 3 | side), output)
    if changes != level.changes or level.states.is_a(state, Role.RAIL):
        level.abandon_log()
    return output


@inline
def frame_signal(level: Level, cell: int, facing: int) -> int:
    """What a comparator reads from the one item frame in the cell that faces so, else -1."""
    signal = level.entities.frame_signal(level, cell, facing) if level.entities.population else -1
    if unlikely(level.logging):
        level.note(Access.FRAME_SIGNAL + (cell << 3 | facing), signal)
    return signal
