"""Levers and buttons: they power all around them, and strongly the block that they are on."""

from __future__ import annotations

from functools import partial
from typing import Final, final

from tickwright.blocks.kernel.directions import (
    ALL_SIDES,
    DOWN,
    NORTH,
    STEP_X,
    STEP_Y,
    STEP_Z,
    UP,
    WEST,
    is_horizontal,
    opposite,
    same_axis,
)
from tickwright.blocks.kernel.entities import Entity, EntityGroup
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role, Vibration
from tickwright.blocks.kernel.signal_source import SignalSource
from tickwright.blocks.kernel.states import AIR, States
from tickwright.blocks.kernel.tile_ticks import ORDINARY
from tickwright.blocks.physics.support import on_sturdy_face
from tickwright.engine.native import leaf, native

ON_FLOOR: Final = 0
ON_WALL: Final = 1


@leaf
def mount_of(states: States, state: int) -> int:
    """The side that it is fixed to."""
    face = states.get(state, Prop.FACE)
    if face == ON_WALL:
        return opposite(states.get(state, Prop.FACING))
    return DOWN if face == ON_FLOOR else UP


@native
class Switch(SignalSource):
    def roles(self, states: States, state: int) -> int:
        return Role.SOURCE | Role.SWITCH

    def hears_shapes(self, states: States, state: int) -> int:
        return 1 << mount_of(states, state)

    def powers(self, states: States, state: int) -> int:
        return ALL_SIDES

    def powers_strongly(self, states: States, state: int) -> int:
        return 1 << mount_of(states, state)

    def can_survive(self, level: Level, cell: int, state: int) -> bool:
        return on_sturdy_face(level, cell, mount_of(level.states, state))

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        falls: bool = side == mount_of(level.states, state) and not self.can_survive(
            level, cell, state
        )
        return AIR if falls else state

    def drive(self, level: Level, cell: int, state: int, output: int) -> None:
        level.set(cell, self.giving(level.states, state, output), NORMAL)
        self.update_both(level, cell, state)

    def throw(self, level: Level, cell: int, state: int, on: bool) -> None:
        self.switch(level, cell, state, 15 * on)
        level.vibrate(cell, Vibration.ACTIVATE if on else Vibration.DEACTIVATE)

    def on_remove(self, level: Level, cell: int, old: int, moved: bool) -> None:
        if not moved and level.states.is_set(old, Prop.POWERED):
            self.update_both(level, cell, old)

    def on_wind_charge(self, level: Level, cell: int, state: int) -> None:
        self.use(level, cell, state)

    def update_both(self, level: Level, cell: int, state: int) -> None:
        level.update_around(cell, state)
        level.update_around(level.beside(cell, mount_of(level.states, state)), state)


@native
@final
class Lever(Switch):
    def use(self, level: Level, cell: int, state: int) -> bool:
        state = level.current_state(cell)
        self.throw(level, cell, state, not level.states.is_set(state, Prop.POWERED))
        return True


@native
@final
class Button(Switch):
    held_for: int
    feels_arrows: bool

    def __init__(self, held_for: int, feels_arrows: bool) -> None:
        self.held_for, self.feels_arrows = held_for, feels_arrows

    def use(self, level: Level, cell: int, state: int) -> bool:
        if not level.states.is_set(state, Prop.POWERED):
            self.throw(level, cell, state, True)
            level.schedule(cell, state, self.held_for, ORDINARY)
        return True

    def tick(self, level: Level, cell: int, state: int) -> None:
        if level.states.is_set(state, Prop.POWERED):
            self.follow_arrows(level, cell, state)

    def entity_inside(self, level: Level, cell: int, state: int, entity: Entity) -> None:
        if entity.is_a(EntityGroup.ARROW) and not level.states.is_set(state, Prop.POWERED):
            self.follow_arrows(level, cell, state)

    def follow_arrows(self, level: Level, cell: int, state: int) -> None:
        held = self.feels_arrows and _is_shot(level, cell, state)
        if held != level.states.is_set(state, Prop.POWERED):
            self.throw(level, cell, state, held)
        if held:
            level.schedule(cell, state, self.held_for, ORDINARY)


@native
def _is_shot(level: Level, cell: int, state: int) -> bool:
    """Whether an arrow overlaps the button, which is 6 by 4 sixteenths and 2 deep (1 pressed)."""
    if not level.entities.population:
        return False
    mount, facing = mount_of(level.states, state), level.states.get(state, Prop.FACING)
    depth = (2 - level.states.get(state, Prop.POWERED)) / 32
    x = level.x(cell) + 0.5 + STEP_X[mount] * (0.5 - depth)
    y = level.y(cell) + 0.5 + STEP_Y[mount] * (0.5 - depth)
    z = level.z(cell) + 0.5 + STEP_Z[mount] * (0.5 - depth)
    along = depth if is_horizontal(mount) else 2 / 16
    half_x = along if same_axis(facing, WEST) else 3 / 16
    half_z = along if same_axis(facing, NORTH) else 3 / 16
    half_y = 2 / 16 if is_horizontal(mount) else depth
    return (
        level.entities.search(
            x - half_x,
            y - half_y,
            z - half_z,
            x + half_x,
            y + half_y,
            z + half_z,
            EntityGroup.ARROW,
        )
        > 0
    )


BLOCKS = {
    "lever": Lever,
    "#wooden_buttons": partial(Button, 30, True),
    "stone_button polished_blackstone_button": partial(Button, 20, False),
}
