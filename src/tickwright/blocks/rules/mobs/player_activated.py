"""`PlayerActivated`: what trial spawners, vaults and shriekers share.

None is simulated. Each stands for as long as it would in the game, and then stops the run.
"""

from __future__ import annotations

from typing import cast, final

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
