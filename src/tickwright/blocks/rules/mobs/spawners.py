"""Trial spawners, vaults and shriekers.

None is simulated. Each stands for as long as it would in the game, and then stops the run.
"""

from __future__ import annotations

from functools import partial
from typing import Final, cast, final

from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.states import States
from tickwright.blocks.rules.mobs.player_detection import (
    FARTHEST_PLAYER,
    PlayerDetector,
    is_player_within,
)
from tickwright.blocks.rules.unsimulated import Missing
from tickwright.engine.native import native

SHRIEKER_RANGE: Final = 8  # of a shrieker
FARTHEST_SENSOR: Final = 16
# In these states a block goes on by itself, with no player near.
UNDER_WAY = (
    "state=active",
    "state=waiting_for_reward_ejection",
    "state=ejecting",
    "state=cooldown",
    "state=unlocking",
)


@native
class PlayerActivated(Missing):
    """Signals and clicks are nothing to it."""

    reach: float  # within which a player sets it off

    def __init__(self, action: str, reach: float = 0.0) -> None:
        self.action, self.reach = action, reach

    def hears_updates(self, states: States, state: int) -> bool:
        return False

    def neighbour_changed(self, level: Level, cell: int, state: int, source: int) -> None:
        pass

    def use(self, level: Level, cell: int, state: int) -> bool:
        return False

    def new_block_entity(self, level: Level, cell: int, state: int) -> BlockEntity | None:
        return WaitingBlockEntity()

    def is_due(self, level: Level, cell: int, state: int) -> bool:
        name = level.states.name(state)
        for words in UNDER_WAY:
            if words in name:
                return True
        x, y, z = level.x(cell) + 0.5, level.y(cell) + 0.5, level.z(cell) + 0.5
        reach: float = self.reach
        data = cast(WaitingBlockEntity, level.block_entities.at(level, cell)).rest
        if isinstance(given := data.get("required_player_range"), int):
            reach = max(0, min(given, FARTHEST_PLAYER))
        return is_player_within(level, x, y, z, reach)


@native
@final
class WaitingBlockEntity(PlayerDetector):
    def tick(self, level: Level) -> None:
        state = level.state(self.cell)
        block = cast(PlayerActivated, level.behaviour(state))
        if level.states.type_of(state).name not in level.inert:
            if block.is_due(level, self.cell, state):
                block.tick(level, self.cell, state)
                level.block_entities.wake(level, self)


@native
@final
class Shrieker(PlayerActivated):
    """A player sets it off by standing on it, or through a sensor that it can hear."""

    def is_due(self, level: Level, cell: int, state: int) -> bool:
        if is_player_within(level, level.x(cell) + 0.5, level.y(cell) + 1, level.z(cell) + 0.5, 1):
            return True
        for listener in level.block_entities.listeners:
            sensor: int = cast(BlockEntity, listener).cell
            x, y, z = level.x(sensor), level.y(sensor), level.z(sensor)
            if can_hear(level, cell, x, y, z):
                if is_player_within(level, x + 0.5, y + 0.5, z + 0.5, FARTHEST_SENSOR):
                    return True
        return False


@native
def can_hear(level: Level, cell: int, x: int, y: int, z: int) -> bool:
    dx, dy, dz = level.x(cell) - x, level.y(cell) - y, level.z(cell) - z
    return dx * dx + dy * dy + dz * dz <= SHRIEKER_RANGE * SHRIEKER_RANGE


BLOCKS = {
    "trial_spawner": partial(PlayerActivated, "run a trial", 14),
    "vault": partial(PlayerActivated, "open or close for a player", 4),
    "sculk_shrieker": partial(Shrieker, "shriek at a player"),
}
