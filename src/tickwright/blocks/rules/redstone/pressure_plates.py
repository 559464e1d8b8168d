"""Pressure plates and detector rails: on when an entity comes, and off at a check after it goes."""

from __future__ import annotations

from functools import partial
from typing import Final, cast, final

from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.directions import ALL_SIDES, BELOW, DOWN
from tickwright.blocks.kernel.entities import Entity, EntityGroup
from tickwright.blocks.kernel.flags import CLIENTS, NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role, Vibration
from tickwright.blocks.kernel.states import AIR, States
from tickwright.blocks.kernel.tile_ticks import ORDINARY
from tickwright.blocks.physics.inventory.transfer import unpack_cargo
from tickwright.blocks.physics.support import has_rim, on_centre, update_around_and_below
from tickwright.blocks.rules.entities.vehicles.command_minecart import CommandCart
from tickwright.blocks.rules.redstone.rail import Rail
from tickwright.blocks.rules.redstone.rail_connections import FIRST_END, SECOND_END, past_end
from tickwright.engine.native import native

RECHECK: Final = 20
WEIGHTED_RECHECK: Final = 10


@native
def count_inside(
    level: Level, cell: int, margin: float, bottom: float, top: float, groups: int
) -> int:
    """Searches a slice of a cell, less a margin on each side."""
    x, y, z = level.x(cell), level.y(cell), level.z(cell)
    return level.entities.search(
        x + margin, y + bottom, z + margin, x + 1 - margin, y + top, z + 1 - margin, groups
    )


@native
@final
class PressurePlate(Behaviour):
    groups: int  # the groups of entity
    capacity: int  # how many entities give a full signal
    prop: int

    def __init__(self, groups: int, capacity: int) -> None:
        self.groups, self.capacity = groups, capacity
        self.prop = Prop.POWER if capacity > 1 else Prop.POWERED

    def roles(self, states: States, state: int) -> int:
        return Role.SOURCE

    def hears_shapes(self, states: States, state: int) -> int:
        return BELOW

    def strength(self, states: States, state: int) -> int:
        return states.get(state, Prop.POWER) + 15 * states.get(state, Prop.POWERED)

    def powers(self, states: States, state: int) -> int:
        return ALL_SIDES

    def powers_strongly(self, states: States, state: int) -> int:
        return BELOW

    def can_survive(self, level: Level, cell: int, state: int) -> bool:
        return has_rim(level, level.beside(cell, DOWN)) or on_centre(level, cell, DOWN)

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        return AIR if side == DOWN and not self.can_survive(level, cell, state) else state

    def on_remove(self, level: Level, cell: int, old: int, moved: bool) -> None:
        if not moved and level.states.is_set(old, self.prop):
            update_around_and_below(level, cell, old)

    def entity_inside(self, level: Level, cell: int, state: int, entity: Entity) -> None:
        if not level.states.is_set(state, self.prop):
            self.check_pressed(level, cell, state)

    def tick(self, level: Level, cell: int, state: int) -> None:
        if level.states.is_set(state, self.prop):
            self.check_pressed(level, cell, state)

    def check_pressed(self, level: Level, cell: int, state: int) -> None:
        load: int = 0
        for index in range(count_inside(level, cell, 1 / 16, 0.0, 0.25, self.groups)):
            load += level.entities.found(index).is_a(EntityGroup.TRIGGER)
        load = min(load, self.capacity)
        if self.capacity > 1:
            load = (15 * load + self.capacity - 1) // self.capacity
        if level.set(cell, level.states.put(state, self.prop, load), CLIENTS):
            update_around_and_below(level, cell, state)
        if (load > 0) != level.states.is_set(state, self.prop):
            level.vibrate(cell, Vibration.ACTIVATE if load else Vibration.DEACTIVATE)
        if load:
            delay = WEIGHTED_RECHECK if self.capacity > 1 else RECHECK
            level.schedule(cell, state, delay, ORDINARY)


@native
@final
class DetectorRail(Rail):
    def roles(self, states: States, state: int) -> int:
        return Role.RAIL | Role.SOURCE | Role.ANALOG

    def strength(self, states: States, state: int) -> int:
        return 15 * states.get(state, Prop.POWERED)

    def powers(self, states: States, state: int) -> int:
        return ALL_SIDES

    def powers_strongly(self, states: States, state: int) -> int:
        return BELOW

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        if not level.states.same_block(old, state):
            self.detect(level, cell, self.settle(level, cell, state))

    def entity_inside(self, level: Level, cell: int, state: int, entity: Entity) -> None:
        if not level.states.is_set(state, Prop.POWERED):
            self.detect(level, cell, state)

    def tick(self, level: Level, cell: int, state: int) -> None:
        if level.states.is_set(state, Prop.POWERED):
            self.detect(level, cell, state)

    def count_carts(self, level: Level, cell: int) -> int:
        return count_inside(level, cell, 0.2, 0.0, 0.8, EntityGroup.MINECART)

    def detect(self, level: Level, cell: int, state: int) -> None:
        if not self.can_survive(level, cell, state):
            return
        pressed: bool = self.count_carts(level, cell) > 0
        if pressed != level.states.is_set(state, Prop.POWERED):
            level.set(cell, level.states.put(state, Prop.POWERED, pressed), NORMAL)
            shape: int = level.states.get(state, Prop.SHAPE)
            self.update_rail(level, past_end(level, cell, shape, FIRST_END[shape]))
            self.update_rail(level, past_end(level, cell, shape, SECOND_END[shape]))
            update_around_and_below(level, cell, state)
        if pressed:
            level.schedule(cell, state, RECHECK, ORDINARY)
        level.update_comparators(cell, state)

    def update_rail(self, level: Level, cell: int) -> None:
        level.update(cell, level.state(cell))

    def analog_output(self, level: Level, cell: int, state: int) -> int:
        """A command block minecart's successes, or how full the first cart with an inventory is."""
        if level.states.is_set(state, Prop.POWERED):
            for index in range(self.count_carts(level, cell)):
                if isinstance(level.entities.found(index), CommandCart):
                    return cast(CommandCart, level.entities.found(index)).successes
            for index in range(self.count_carts(level, cell)):
                cart = level.entities.found(index)
                if cart.is_a(EntityGroup.CONTAINER):
                    return unpack_cargo(level, cart).signal(level)
        return 0


BLOCKS = {
    "#pressure_plates": partial(PressurePlate, EntityGroup.TRIGGER, 1),
    "stone_pressure_plate polished_blackstone_pressure_plate": partial(
        PressurePlate, EntityGroup.LIVING, 1
    ),
    "light_weighted_pressure_plate": partial(PressurePlate, EntityGroup.TRIGGER, 15),
    "heavy_weighted_pressure_plate": partial(PressurePlate, EntityGroup.TRIGGER, 150),
    "detector_rail": DetectorRail,
}
