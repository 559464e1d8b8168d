"""How the blocks that wait for a player get to know of one."""

from __future__ import annotations

from typing import Final, cast

from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.physics.collision.living_index import Family
from tickwright.blocks.rules.entities.body import Body
from tickwright.engine.native import exposed, native
from tickwright.engine.schedule import NEVER

FARTHEST_PLAYER: Final = 128  # that a trial spawner can be set to notice
FARTHEST_SENSOR: Final = 16  # from which a sculk sensor of either kind hears


@native
class PlayerDetector(BlockEntity):
    """It gets a tick when it is placed, and whenever a player moves."""

    def __init__(self) -> None:
        BlockEntity.__init__(self)
        self.ticks = True


@native
def is_player_within(level: Level, x: float, y: float, z: float, reach: float) -> bool:
    low_x, low_y, low_z = x - reach, y - reach, z - reach
    count = level.entities.search(
        low_x, low_y, low_z, x + reach, y + reach, z + reach, EntityGroup.LIVING
    )
    for index in range(count):
        body = level.entities.found(index)
        dx, dy, dz = body.x - x, body.y - y, body.z - z
        if dx * dx + dy * dy + dz * dz < reach * reach and body.kind == "minecraft:player":
            return True
    return False


@native
def is_player_near_sensor(level: Level, cell: int) -> bool:
    x, y, z = level.x(cell) + 0.5, level.y(cell) + 0.5, level.z(cell) + 0.5
    return is_player_within(level, x, y, z, FARTHEST_SENSOR)


@native
def players_near(level: Level, cell: int, reach: int) -> list[Body]:
    """The box goes up by the world's height."""
    x, y, z = level.x(cell), level.y(cell), level.z(cell)
    top: int = y + reach + 2 + level.ceiling - level.floor
    count = level.entities.search(
        x - reach, y - reach, z - reach, x + reach + 1, top, z + reach + 1, EntityGroup.LIVING
    )
    players: list[Body] = []
    for index in range(count):
        body = cast(Body, level.entities.found(index))
        if body.family == Family.PLAYER:
            players.append(body)
    return players


@native
def next_pulse(level: Level, cell: int, reach: int, pulse: int) -> int:
    return level.time + pulse - level.time % pulse if players_near(level, cell, reach) else NEVER


@exposed
def wake_player_detectors(level: Level) -> None:
    for holder in level.block_entities.table:
        if isinstance(holder, PlayerDetector):
            level.block_entities.wake(level, cast(PlayerDetector, holder))
