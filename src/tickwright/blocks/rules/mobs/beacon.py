"""A beacon gives its effects to the scripted players in its range."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.physics.environment import environment_of
from tickwright.blocks.physics.light.light import BRIGHTEST
from tickwright.blocks.registry import tagged
from tickwright.blocks.registry.tables import full_name
from tickwright.blocks.rules.building.passive import Passive
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.mobs.player_detection import PlayerDetector, next_pulse, players_near
from tickwright.engine.native import native
from tickwright.engine.schedule import NEVER

PULSE: Final = 80  # ticks
TIERS: Final = 4
REACH: Final = 50


@native
@final
class BeaconBlockEntity(PlayerDetector):
    def tick(self, level: Level) -> None:
        if level.time % PULSE or "primary_effect" not in self.rest:
            return
        tiers = self._tiers(level)
        if not tiers or self._is_covered(level):
            return
        first, ticks = full_name(str(self.rest["primary_effect"])), 20 * (9 + 2 * tiers)
        second = self.rest.get("secondary_effect") if tiers == TIERS else None
        is_doubled: bool = second is not None and full_name(str(second)) == first
        for player in players_near(level, self.cell, 10 + 10 * tiers):
            cast(Body, player).add_effect(first, 1 if is_doubled else 0, ticks)
            if second is not None and not is_doubled:
                cast(Body, player).add_effect(full_name(str(second)), 0, ticks)

    def _tiers(self, level: Level) -> int:
        """How many whole layers its pyramid has."""
        x, y, z = level.x(self.cell), level.y(self.cell), level.z(self.cell)
        base = tagged("beacon_base_blocks")
        for tier in range(1, TIERS + 1):
            for dx in range(-tier, tier + 1):
                for dz in range(-tier, tier + 1):
                    state = level.state(level.find(x + dx, y - tier, z + dz))
                    if level.states.type_of(state).name not in base:
                        return tier - 1
        return TIERS

    def _is_covered(self, level: Level) -> bool:
        x, z, light = level.x(self.cell), level.z(self.cell), environment_of(level).light
        light.prepare()
        for y in range(level.y(self.cell) + 1, level.ceiling + 1):
            state = level.state(level.find(x, y, z))
            if light.opacity[state] >= BRIGHTEST:
                if level.states.type_of(state).name != "minecraft:bedrock":
                    return True
        return False

    def next_work(self, level: Level) -> int:
        if "primary_effect" not in self.rest:
            return NEVER
        return next_pulse(level, self.cell, REACH, PULSE)


@native
@final
class Beacon(Passive):
    def new_block_entity(self, level: Level, cell: int, state: int) -> BlockEntity | None:
        return BeaconBlockEntity()


BLOCKS = {"beacon": Beacon}
