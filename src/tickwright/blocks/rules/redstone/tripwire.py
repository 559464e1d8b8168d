"""Tripwire: two hooks that face each other along unbroken string power while it is touched."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.directions import (
    ALL_SIDES,
    AROUND,
    NORTH,
    SOUTH,
    STEP_X,
    STEP_Z,
    WEST,
    is_horizontal,
    opposite,
)
from tickwright.blocks.kernel.entities import Entity, EntityGroup
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role, Vibration
from tickwright.blocks.kernel.states import AIR, States
from tickwright.blocks.kernel.tile_ticks import ORDINARY
from tickwright.blocks.physics.support import behind, on_sturdy_face
from tickwright.blocks.rules.redstone.pressure_plates import count_inside
from tickwright.engine.native import native

LONGEST: Final = 41  # steps from one hook to the other
RECHECK: Final = 10
NO_STRING: Final = 0


@native
@final
class TripwireHook(Behaviour):
    string: int

    def bind(self, level: Level, first: int) -> None:
        self.string = level.named("minecraft:tripwire")

    def roles(self, states: States, state: int) -> int:
        return Role.SOURCE

    def hears_shapes(self, states: States, state: int) -> int:
        return self.powers_strongly(states, state)

    def strength(self, states: States, state: int) -> int:
        return 15 * states.get(state, Prop.POWERED)

    def powers(self, states: States, state: int) -> int:
        return ALL_SIDES

    def powers_strongly(self, states: States, state: int) -> int:
        return 1 << behind(states, state)

    def can_survive(self, level: Level, cell: int, state: int) -> bool:
        return on_sturdy_face(level, cell, behind(level.states, state))

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        falls = side == behind(level.states, state) and not self.can_survive(level, cell, state)
        return AIR if falls else state

    def tick(self, level: Level, cell: int, state: int) -> None:
        self.calculate_state(level, cell, state, True, 0, NO_STRING)

    def on_remove(self, level: Level, cell: int, old: int, moved: bool) -> None:
        if moved:
            return
        powered = level.states.is_set(old, Prop.POWERED)
        if powered or level.states.is_set(old, Prop.ATTACHED):
            self.calculate_state(level, cell, old, False, 0, NO_STRING)
        if powered:
            self.update_neighbours(level, cell, old)

    def update_neighbours(self, level: Level, cell: int, state: int) -> None:
        level.update_around(cell, state)
        level.update_around(level.beside(cell, behind(level.states, state)), state)

    def calculate_state(
        self, level: Level, cell: int, state: int, stands: bool, asker: int, asking: int
    ) -> None:
        """Sets both hooks and the string. The string `asker` steps away counts as `asking`."""
        states = level.states
        facing: int = states.get(state, Prop.FACING)
        attached: bool = stands
        powered: bool = False
        length: int = 0
        strings: list[int] = []  # as they were read
        for step in range(1, LONGEST + 1):
            found = level.state(along(level, cell, facing, step))
            if states.same_block(found, state):
                length = step if behind(states, found) == facing else 0
                break
            if step == asker:
                found = asking
                level.schedule(cell, state, RECHECK, ORDINARY)
                attached = attached and not states.is_set(found, Prop.DISARMED)
            strings.append(found)
            if not states.same_block(found, self.string):
                attached = False
            elif states.is_set(found, Prop.POWERED) and not states.is_set(found, Prop.DISARMED):
                powered = True
        attached = attached and length > 1
        wanted = states.put(state, Prop.ATTACHED, attached)
        wanted = states.put(wanted, Prop.POWERED, powered and attached)
        if length:
            far = along(level, cell, facing, length)
            partner = states.put(wanted, Prop.FACING, opposite(facing))
            level.set(far, partner, NORMAL)
            self.update_neighbours(level, far, partner)
            if not states.same_block(level.state(cell), state):
                self.on_remove(level, cell, states.put(wanted, Prop.FACING, NORTH), False)
                return
            self.click(level, far, state, wanted)
        self.click(level, cell, state, wanted)
        if stands:
            level.set(cell, wanted, NORMAL)
            self.update_neighbours(level, cell, state)
        if attached != states.is_set(state, Prop.ATTACHED):
            for step in range(1, length):
                self.set_attached(
                    level, along(level, cell, facing, step), strings[step - 1], attached
                )

    def set_attached(self, level: Level, cell: int, read: int, attached: bool) -> None:
        """Writes back the state that was read, which undoes any arm that it has grown since."""
        states = level.states
        if states.same_block(read, self.string) and states.same_block(level.state(cell), read):
            level.set(cell, states.put(read, Prop.ATTACHED, attached), NORMAL)

    def click(self, level: Level, cell: int, old: int, new: int) -> None:
        states = level.states
        flipped = states.get(old, Prop.POWERED) != states.get(new, Prop.POWERED)
        if old != new:
            on = states.is_set(new, Prop.POWERED if flipped else Prop.ATTACHED)
            level.vibrate(cell, Vibration.ACTIVATE if on else Vibration.DEACTIVATE)


@native
@final
class Tripwire(Behaviour):
    hooks: BlockSet

    def __init__(self) -> None:
        self.hooks = BlockSet("tripwire_hook")

    def hears_shapes(self, states: States, state: int) -> int:
        return AROUND

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        states = level.states
        if not is_horizontal(side):
            return state
        joins = states.same_block(neighbour, state) or self.is_hook_on(states, neighbour, side)
        return states.put(state, side, joins)

    def is_hook_on(self, states: States, state: int, side: int) -> bool:
        return self.hooks.has(states, state) and behind(states, state) == side

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        if not level.states.same_block(old, state):
            self.update_hooks(level, cell, state)

    def on_remove(self, level: Level, cell: int, old: int, moved: bool) -> None:
        if not moved:
            self.update_hooks(level, cell, level.states.put(old, Prop.POWERED, 1))

    def update_hooks(self, level: Level, cell: int, state: int) -> None:
        self.update_hook_toward(level, cell, state, SOUTH)
        self.update_hook_toward(level, cell, state, WEST)

    def update_hook_toward(self, level: Level, cell: int, state: int, side: int) -> None:
        for step in range(1, LONGEST + 1):
            cell = level.beside(cell, side)
            found = level.state(cell)
            if self.is_hook_on(level.states, found, side):
                cast(TripwireHook, level.behaviour(found)).calculate_state(
                    level, cell, found, True, step, state
                )
            if not level.states.same_block(found, state):
                return

    def entity_inside(self, level: Level, cell: int, state: int, entity: Entity) -> None:
        if level.states.is_set(state, Prop.POWERED) or level.is_waiting(cell, state):
            return
        if entity.is_a(EntityGroup.TRIGGER) and self.is_crossed(level, cell, state):
            self.press(level, cell, state, True)

    def tick(self, level: Level, cell: int, state: int) -> None:
        if level.states.is_set(state, Prop.POWERED):
            self.press(level, cell, state, self.is_crossed(level, cell, state))

    def is_crossed(self, level: Level, cell: int, state: int) -> bool:
        if level.states.is_set(state, Prop.ATTACHED):
            return count_inside(level, cell, 0.0, 1 / 16, 2.5 / 16, EntityGroup.TRIGGER) > 0
        return count_inside(level, cell, 0.0, 0.0, 0.5, EntityGroup.TRIGGER) > 0

    def press(self, level: Level, cell: int, state: int, pressed: bool) -> None:
        """Once let go, it feels nothing until the next tick."""
        wanted = level.states.put(state, Prop.POWERED, pressed)
        if level.set(cell, wanted, NORMAL):
            self.update_hooks(level, cell, wanted)
        level.schedule(cell, state, RECHECK if pressed else 0, ORDINARY)


@native
def along(level: Level, cell: int, side: int, steps: int) -> int:
    x, z = level.x(cell) + steps * STEP_X[side], level.z(cell) + steps * STEP_Z[side]
    return level.find(x, level.y(cell), z)


BLOCKS = {"tripwire_hook": TripwireHook, "tripwire": Tripwire}
