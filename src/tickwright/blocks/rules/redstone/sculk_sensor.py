"""Sculk sensor: a vibration powers it, the more the nearer. A comparator reads the frequency."""

from __future__ import annotations

from functools import partial
from typing import Final, cast, final

from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.directions import ALL_SIDES, BELOW
from tickwright.blocks.kernel.entities import Entity
from tickwright.blocks.kernel.flags import CLIENTS, KNOWN_SHAPE, NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role, Vibration
from tickwright.blocks.kernel.states import States
from tickwright.blocks.kernel.tile_ticks import ORDINARY
from tickwright.blocks.physics.support import behind, update_around_and_below
from tickwright.blocks.rules.mobs.player_detection import (
    is_player_near_sensor,
    wake_player_detectors,
)
from tickwright.blocks.rules.redstone.vibrations import INACTIVE, SculkSensorBlockEntity
from tickwright.engine.native import native

ACTIVE: Final = 1
COOLING: Final = 2
COOLDOWN: Final = 10


@native
@final
class SculkSensor(Behaviour):
    radius: int
    active_ticks: int
    wool: BlockSet
    dampers: BlockSet
    amethyst: BlockSet

    def __init__(self, radius: int, active_ticks: int) -> None:
        self.radius, self.active_ticks = radius, active_ticks
        self.wool = BlockSet("#occludes_vibration_signals")
        self.dampers = BlockSet("#dampens_vibrations")
        self.amethyst = BlockSet("#vibration_resonators")

    def roles(self, states: States, state: int) -> int:
        return Role.SOURCE | Role.ANALOG

    def strength(self, states: States, state: int) -> int:
        return states.get(state, Prop.POWER)

    def powers(self, states: States, state: int) -> int:
        if states.has(state, Prop.FACING):
            return ALL_SIDES & ~(1 << behind(states, state))
        return ALL_SIDES

    def powers_strongly(self, states: States, state: int) -> int:
        return BELOW

    def new_block_entity(self, level: Level, cell: int, state: int) -> BlockEntity | None:
        if is_player_near_sensor(level, cell):  # a shrieker may now hear of that player
            wake_player_detectors(level)
        return SculkSensorBlockEntity(self.radius, self.wool, self.dampers)

    def analog_output(self, level: Level, cell: int, state: int) -> int:
        sensor = level.block_entities.at(level, cell)
        if sensor is None or level.states.get(state, Prop.SCULK_SENSOR_PHASE) != ACTIVE:
            return 0
        return cast(SculkSensorBlockEntity, sensor).frequency

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        if not level.states.same_block(old, state) and not level.is_waiting(cell, state):
            level.set(cell, level.states.put(state, Prop.POWER, 0), CLIENTS | KNOWN_SHAPE)

    def on_remove(self, level: Level, cell: int, old: int, moved: bool) -> None:
        if level.states.get(old, Prop.SCULK_SENSOR_PHASE) == ACTIVE:
            update_around_and_below(level, cell, old)

    def step_on(self, level: Level, cell: int, state: int, entity: Entity) -> None:
        """It feels whatever stands on it, however still."""
        block_entity = level.block_entities.at(level, cell)
        if entity.kind == "minecraft:warden":
            return
        if block_entity is not None and cast(SculkSensorBlockEntity, block_entity).accepts(
            level, Vibration.STEP
        ):
            cast(SculkSensorBlockEntity, block_entity).consider(
                level, Vibration.STEP, entity.x, entity.y, entity.z
            )

    def trigger_event(self, level: Level, cell: int, state: int, action: int, detail: int) -> None:
        """A vibration has arrived. Amethyst beside the sensor repeats it."""
        self.enter(level, cell, state, ACTIVE, detail, self.active_ticks)
        for side in range(6):
            if self.amethyst.has(level.states, level.state_beside(cell, side)):
                level.vibrate(level.beside(cell, side), action)

    def tick(self, level: Level, cell: int, state: int) -> None:
        phase: int = level.states.get(state, Prop.SCULK_SENSOR_PHASE)
        if phase == ACTIVE:
            self.enter(level, cell, state, COOLING, 0, COOLDOWN)
        elif phase == COOLING:
            level.set(cell, level.states.put(state, Prop.SCULK_SENSOR_PHASE, INACTIVE), NORMAL)

    def enter(self, level: Level, cell: int, state: int, phase: int, power: int, wait: int) -> None:
        state = level.states.put(state, Prop.SCULK_SENSOR_PHASE, phase)
        level.set(cell, level.states.put(state, Prop.POWER, power), NORMAL)
        level.schedule(cell, state, wait, ORDINARY)
        update_around_and_below(level, cell, state)


BLOCKS = {
    "sculk_sensor": partial(SculkSensor, 8, 30),
    "calibrated_sculk_sensor": partial(SculkSensor, 16, 10),
}
