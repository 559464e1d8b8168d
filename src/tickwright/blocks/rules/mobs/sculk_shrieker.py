"""A sculk shrieker is not simulated. It stops the run when a player would set it off."""

from __future__ import annotations

from functools import partial
from typing import Final, cast, final

from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.rules.mobs.player_activated import PlayerActivated
from tickwright.blocks.rules.mobs.player_detection import is_player_near_sensor, is_player_within
from tickwright.engine.native import native

RANGE: Final = 8


@native
@final
class Shrieker(PlayerActivated):
    """A player sets it off by standing on it, or through a sensor that it can hear."""

    def is_due(self, level: Level, cell: int, state: int) -> bool:
        if is_player_within(level, level.x(cell) + 0.5, level.y(cell) + 1, level.z(cell) + 0.5, 1):
            return True
        for listener in level.block_entities.listeners:
            sensor: int = cast(BlockEntity, listener).cell
            if _can_hear(level, cell, sensor) and is_player_near_sensor(level, sensor):
                return True
        return False


@native
def _can_hear(level: Level, cell: int, sensor: int) -> bool:
    x, y, z = level.x(sensor), level.y(sensor), level.z(sensor)
    dx, dy, dz = level.x(cell) - x, level.y(cell) - y, level.z(cell) - z
    return dx * dx + dy * dy + dz * dz <= RANGE * RANGE


BLOCKS = {"sculk_shrieker": partial(Shrieker, "shriek at a player")}
