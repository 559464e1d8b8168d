"""Bell: rings at a click or as a signal comes on. Between two walls it hangs from both."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.directions import (
    ALL_SIDES,
    DOWN,
    UP,
    is_horizontal,
    opposite,
    same_axis,
)
from tickwright.blocks.kernel.entities import Entity
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.power import is_powered
from tickwright.blocks.kernel.properties import Prop, Role, Vibration
from tickwright.blocks.kernel.states import AIR, States
from tickwright.blocks.physics.support import on_centre, on_sturdy_face, state_for_face
from tickwright.blocks.rules.mobs.kinds.villager import ring_bell
from tickwright.engine.native import native

# The values of `attachment`.
FLOOR: Final = 0
CEILING: Final = 1
ONE_WALL: Final = 2
TWO_WALLS: Final = 3
YOKE: Final = 0.8124  # the height above which a hit misses the bell itself


@native
@final
class Bell(Behaviour):
    def roles(self, states: States, state: int) -> int:
        return Role.PASSIVE

    def hears_updates(self, states: States, state: int) -> bool:
        return True

    def hears_shapes(self, states: States, state: int) -> int:
        return ALL_SIDES

    def anchor(self, states: States, state: int) -> int:
        attachment: int = states.get(state, Prop.ATTACHMENT)
        if attachment >= ONE_WALL:
            return states.get(state, Prop.FACING)
        return DOWN if attachment == FLOOR else UP

    def can_survive(self, level: Level, cell: int, state: int) -> bool:
        side = self.anchor(level.states, state)
        return on_centre(level, cell, UP) if side == UP else on_sturdy_face(level, cell, side)

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        states, anchor = level.states, self.anchor(level.states, state)
        attachment: int = states.get(state, Prop.ATTACHMENT)
        if attachment == TWO_WALLS:
            wall = state_for_face(level, level.beside(cell, side), neighbour, side)
            if same_axis(side, anchor) and not states.is_sturdy(wall, side):
                state = states.put(state, Prop.FACING, opposite(side))
                return states.put(state, Prop.ATTACHMENT, ONE_WALL)
        elif side == anchor:
            return state if self.can_survive(level, cell, state) else AIR
        elif attachment == ONE_WALL and side == opposite(anchor):
            braced = on_sturdy_face(level, cell, side)
            return states.put(state, Prop.ATTACHMENT, TWO_WALLS if braced else ONE_WALL)
        return state

    def neighbour_changed(self, level: Level, cell: int, state: int, source: int) -> None:
        powered = is_powered(level, cell)
        if powered and not level.states.is_set(state, Prop.POWERED):
            self.use(level, cell, state)
        level.set(cell, level.states.put(state, Prop.POWERED, powered), NORMAL)

    def on_projectile_hit(
        self, level: Level, cell: int, state: int, projectile: Entity, face: int
    ) -> None:
        """Only a hit on a side that can swing rings it."""
        attachment: int = level.states.get(state, Prop.ATTACHMENT)
        head_on = same_axis(face, level.states.get(state, Prop.FACING))
        swings = attachment == CEILING or head_on == (attachment == FLOOR)
        if swings and is_horizontal(face) and projectile.y - level.y(cell) <= YOKE:
            self.use(level, cell, state)

    def use(self, level: Level, cell: int, state: int) -> bool:
        level.vibrate(cell, Vibration.CHANGE)
        ring_bell(level, cell)
        return True

    def on_wind_charge(self, level: Level, cell: int, state: int) -> None:
        self.use(level, cell, state)


BLOCKS = {"bell": Bell}
