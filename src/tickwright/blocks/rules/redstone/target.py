"""Target: a projectile powers it for a moment."""

from __future__ import annotations

from typing import final

from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.directions import ALL_SIDES, STEP_X, STEP_Y, STEP_Z
from tickwright.blocks.kernel.entities import Entity, EntityGroup
from tickwright.blocks.kernel.flags import CLIENTS, KNOWN_SHAPE, NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.kernel.states import States
from tickwright.blocks.kernel.tile_ticks import ORDINARY
from tickwright.engine.native import native, truncate


@native
@final
class Target(Behaviour):
    """Dust turns toward it."""

    def roles(self, states: States, state: int) -> int:
        return Role.SOURCE | Role.STEADY

    def strength(self, states: States, state: int) -> int:
        return states.get(state, Prop.POWER)

    def powers(self, states: States, state: int) -> int:
        return ALL_SIDES

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        arrived = not level.states.same_block(old, state)
        if arrived and level.states.is_set(state, Prop.POWER) and not level.is_waiting(cell, state):
            level.set(cell, level.states.put(state, Prop.POWER, 0), CLIENTS | KNOWN_SHAPE)

    def on_projectile_hit(
        self, level: Level, cell: int, state: int, projectile: Entity, face: int
    ) -> None:
        """The nearer the middle of the face, the stronger."""
        if level.is_waiting(cell, state):
            return
        off_x = 0.0 if STEP_X[face] else abs(projectile.x - level.x(cell) - 0.5)
        off_y = 0.0 if STEP_Y[face] else abs(projectile.y - level.y(cell) - 0.5)
        off_z = 0.0 if STEP_Z[face] else abs(projectile.z - level.z(cell) - 0.5)
        power = max(1, 15 - truncate(30 * max(off_x, off_y, off_z)))
        level.set(cell, level.states.put(state, Prop.POWER, power), NORMAL)
        level.schedule(cell, state, 20 if projectile.is_a(EntityGroup.ARROW) else 8, ORDINARY)

    def tick(self, level: Level, cell: int, state: int) -> None:
        level.set(cell, level.states.put(state, Prop.POWER, 0), NORMAL)


BLOCKS = {"target": Target}
