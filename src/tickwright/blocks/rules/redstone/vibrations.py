"""What a sculk sensor hears: the nearest vibration of a tick, which travels a block a tick."""

from __future__ import annotations

from math import isnan, sqrt
from typing import Any, Final, final

from tickwright.blocks.build import Nbt, spell_position
from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.directions import STEP_X, STEP_Y, STEP_Z
from tickwright.blocks.kernel.grid import REACH
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.power import signal_from
from tickwright.blocks.kernel.properties import Prop, Vibration
from tickwright.blocks.nbt import Float, Int, Long
from tickwright.blocks.physics.maths import floor_of
from tickwright.blocks.physics.support import behind
from tickwright.blocks.registry import vibration_frequency
from tickwright.engine.native import native, single, truncate
from tickwright.errors import TickwrightError

INACTIVE: Final = 0  # of `sculk_sensor_phase`
NUDGE: Final = 1e-5
OWN_KEYS = ("listener", "last_vibration_frequency")


@native
@final
class VibrationInfo:
    """One vibration. It is never changed."""

    frequency: int
    distance: float
    x: float
    y: float
    z: float

    def __init__(self, frequency: int, distance: float, x: float, y: float, z: float) -> None:
        self.frequency, self.distance = frequency, distance
        self.x, self.y, self.z = x, y, z

    def to_nbt(self) -> Nbt:
        event = f"minecraft:resonate_{self.frequency}"
        return {
            "game_event": event,
            "distance": Float(self.distance),
            "pos": [self.x, self.y, self.z],
        }


@native
def vibration_from(nbt: Any) -> VibrationInfo | None:
    if nbt is None or not vibration_frequency(nbt["game_event"]):
        return None
    x, y, z = nbt["pos"]
    if not all([0 <= nbt["distance"] < 1 << 10, *[abs(n) < REACH for n in (x, y, z)]]):
        raise ValueError("out of range")
    return VibrationInfo(vibration_frequency(nbt["game_event"]), nbt["distance"], x, y, z)


@native
@final
class SculkSensorBlockEntity(BlockEntity):
    """When a vibration arrives, the block gets an event: its frequency, and the power to give."""

    radius: int
    wool: BlockSet  # stops a vibration on its way
    dampers: BlockSet  # make none
    frequency: int  # of the last one that arrived
    nearest: VibrationInfo | None  # of those heard at `heard`
    heard: int
    coming: VibrationInfo | None
    arrival: int

    def __init__(self, radius: int, wool: BlockSet, dampers: BlockSet) -> None:
        BlockEntity.__init__(self)
        self.ticks = self.hears_vibrations = True
        self.radius, self.wool, self.dampers = radius, wool, dampers
        self.frequency = self.heard = self.arrival = 0
        self.nearest = self.coming = None

    def hear(self, level: Level, frequency: int, x: float, y: float, z: float, state: int) -> None:
        if self.coming is not None or isnan(x + y + z) or self.dampers.has(level.states, state):
            return
        blocks = self.blocks_to(level, x, y, z)
        own_placing = blocks == 0 and Vibration.DESTROY <= frequency <= Vibration.PLACE
        if blocks > self.radius or own_placing or not self.accepts(level, frequency):
            return
        if not self.is_occluded(level, floor_of(x), floor_of(y), floor_of(z)):
            self.consider(level, frequency, x, y, z)

    def accepts(self, level: Level, frequency: int) -> bool:
        """A signal into the back of a calibrated sensor names the one frequency that it hears."""
        states, state = level.states, level.state(self.cell)
        if states.get(state, Prop.SCULK_SENSOR_PHASE) != INACTIVE:
            return False
        if not states.has(state, Prop.FACING):
            return True
        tuning = signal_from(level, self.cell, behind(states, state))
        return tuning == 0 or tuning == frequency

    def consider(self, level: Level, frequency: int, x: float, y: float, z: float) -> None:
        """Of two as near, the higher frequency wins."""
        cell, rival = self.cell, self.nearest
        dx, dy, dz = level.x(cell) + 0.5 - x, level.y(cell) + 0.5 - y, level.z(cell) + 0.5 - z
        distance = single(sqrt(dx * dx + dy * dy + dz * dz))
        if rival is not None:
            louder = distance == rival.distance and frequency > rival.frequency
            if self.heard != level.time or not (distance < rival.distance or louder):
                return
        level.touch(cell)
        self.nearest, self.heard = VibrationInfo(frequency, distance, x, y, z), level.time
        level.block_entities.wake(level, self)

    def tick(self, level: Level) -> None:
        if self.coming is None and self.nearest is not None and self.heard < level.time:
            level.touch(self.cell)
            self.arrival = level.time + max(truncate(self.nearest.distance) - 1, 0)
            self.coming, self.nearest = self.nearest, None
        vibration = self.coming
        if vibration is None:
            if self.nearest is not None:
                level.block_entities.wake(level, self)
            return
        if self.arrival > level.time:
            level.block_entities.wake(level, self)
        else:
            level.touch(self.cell)
            self.receive(level, vibration)
            self.coming = None
            if self.nearest is not None:  # a step that it felt meanwhile
                level.block_entities.wake(level, self)
        # On every tick of a vibration's way, though its reading changes only at the end.
        level.update_comparators(self.cell, level.state(self.cell))

    def receive(self, level: Level, vibration: VibrationInfo) -> None:
        state = level.state(self.cell)
        if level.states.get(state, Prop.SCULK_SENSOR_PHASE) == INACTIVE:
            self.frequency = vibration.frequency
            blocks = single(self.blocks_to(level, vibration.x, vibration.y, vibration.z))
            power = max(1, 15 - truncate(15.0 / self.radius * blocks))
            level.behaviour(state).trigger_event(level, self.cell, state, self.frequency, power)

    def blocks_to(self, level: Level, x: float, y: float, z: float) -> float:
        """The distance from cell to cell."""
        dx: float = floor_of(x) - level.x(self.cell)
        dy: float = floor_of(y) - level.y(self.cell)
        dz: float = floor_of(z) - level.z(self.cell)
        return sqrt(dx * dx + dy * dy + dz * dz)

    def is_occluded(self, level: Level, x: int, y: int, z: int) -> bool:
        """Wool must cut the line between the cells, however its start is nudged."""
        for side in range(6):
            if not self.meets_wool(level, x, y, z, side):
                return False
        return True

    def meets_wool(self, level: Level, x: int, y: int, z: int, side: int) -> bool:
        end_x, end_y, end_z = level.x(self.cell), level.y(self.cell), level.z(self.cell)
        from_x, from_y, from_z = x, y, z
        while not self.wool.has(level.states, level.state(level.find(x, y, z))):
            if x == end_x and y == end_y and z == end_z:
                return False
            at_x = crossing(from_x, x, end_x, NUDGE * STEP_X[side])
            at_y = crossing(from_y, y, end_y, NUDGE * STEP_Y[side])
            at_z = crossing(from_z, z, end_z, NUDGE * STEP_Z[side])
            if at_x < at_y and at_x < at_z:
                x += 1 if end_x > x else -1
            elif at_y < at_z:
                y += 1 if end_y > y else -1
            else:
                z += 1 if end_z > z else -1
        return True

    def capture(self) -> Any:
        return self.rest, self.frequency, self.nearest, self.heard, self.coming, self.arrival

    def revert(self, level: Level, captured: Any) -> None:
        self.rest, self.frequency, self.nearest, self.heard, self.coming, self.arrival = captured

    def load(self, level: Level, nbt: Nbt) -> None:
        self.rest = {key: value for key, value in nbt.items() if key not in OWN_KEYS}
        try:
            listener = nbt.get("listener", {})
            selector = listener.get("selector", {})
            self.frequency = min(max(int(nbt.get("last_vibration_frequency", 0)), 0), 15)
            self.nearest = vibration_from(selector.get("event"))
            self.coming = vibration_from(listener.get("event"))
            self.heard = min(int(selector.get("tick", -1)), level.time)
            delay: int = max(int(listener.get("event_delay", 0)), 1)
        except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
            place = spell_position(level.position(self.cell))
            raise TickwrightError(f"the data of the sculk sensor at {place} is damaged") from error
        self.arrival = level.block_entities.next_turn(self) + delay - 1

    def save(self, level: Level) -> Nbt:
        listener: Nbt = {"event_delay": Int(0), "selector": {"tick": Long(-1)}}
        if self.nearest is not None:
            listener["selector"] = {"event": self.nearest.to_nbt(), "tick": Long(self.heard)}
        if self.coming is not None:
            listener["event"] = self.coming.to_nbt()
            listener["event_delay"] = Int(self.arrival - level.block_entities.next_turn(self) + 1)
        return self.rest | {"last_vibration_frequency": Int(self.frequency), "listener": listener}


@native
def crossing(start: int, at: int, end: int, nudge: float) -> float:
    """How far along the line from the middle of `start` to that of `end` it leaves `at`."""
    if at == end:
        return 2.0
    edge = at - start + (0.5 if end > at else -0.5)
    return (edge - nudge) / (end - start - nudge)
