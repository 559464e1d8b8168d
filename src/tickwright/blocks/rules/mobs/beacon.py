"""Beacons and conduits give their effects to the scripted players in their range."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.physics.collision.living_index import Family
from tickwright.blocks.physics.environment import environment_of, is_in_rain
from tickwright.blocks.physics.light.light import BRIGHTEST
from tickwright.blocks.registry import tagged
from tickwright.blocks.registry.tables import full_name
from tickwright.blocks.rules.building.passive import Passive
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.mobs.conduits import LEAST_FRAME, PULSE, frame_size
from tickwright.blocks.rules.mobs.player_detection import PlayerDetector
from tickwright.engine.native import native
from tickwright.engine.schedule import NEVER

BEACON_PULSE: Final = 80  # ticks
TIERS: Final = 4
BEACON_REACH: Final = 50
CONDUIT_REACH: Final = 96
CONDUIT_TICKS: Final = 260


@native
def _players_near(level: Level, cell: int, reach: int) -> list[Body]:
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
def _next_pulse(level: Level, cell: int, reach: int, pulse: int) -> int:
    return level.time + pulse - level.time % pulse if _players_near(level, cell, reach) else NEVER


@native
@final
class BeaconBlockEntity(PlayerDetector):
    def tick(self, level: Level) -> None:
        if level.time % BEACON_PULSE or "primary_effect" not in self.rest:
            return
        tiers = self._tiers(level)
        if not tiers or self._is_covered(level):
            return
        first, ticks = full_name(str(self.rest["primary_effect"])), 20 * (9 + 2 * tiers)
        second = self.rest.get("secondary_effect") if tiers == TIERS else None
        is_doubled: bool = second is not None and full_name(str(second)) == first
        for player in _players_near(level, self.cell, 10 + 10 * tiers):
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
        return _next_pulse(level, self.cell, BEACON_REACH, BEACON_PULSE)


@native
@final
class ConduitBlockEntity(PlayerDetector):
    def tick(self, level: Level) -> None:
        if level.time % PULSE:
            return
        x, y, z = level.x(self.cell), level.y(self.cell), level.z(self.cell)
        for each in _players_near(level, self.cell, CONDUIT_REACH):
            player = cast(Body, each)
            size = frame_size(player.context, x, y, z)
            reach: int = size // 7 * 16 if size >= LEAST_FRAME else 0
            dx, dy, dz = player.cell_x - x, player.cell_y - y, player.cell_z - z
            if dx * dx + dy * dy + dz * dz < reach * reach and _is_wet(player):
                player.add_effect("minecraft:conduit_power", 0, CONDUIT_TICKS)

    def next_work(self, level: Level) -> int:
        return _next_pulse(level, self.cell, CONDUIT_REACH, PULSE)


@native
def _is_wet(player: Body) -> bool:
    blocks, level = player.context.blocks, player.context.level
    for y in range(player.cell_y, player.cell_y + 2):
        if blocks.is_water(blocks.at(player.cell_x, y, player.cell_z)):
            return True
    return is_in_rain(level, level.claim(player.cell_x, player.cell_y + 1, player.cell_z))


@native
@final
class Beacon(Passive):
    def new_block_entity(self, level: Level, cell: int, state: int) -> BlockEntity | None:
        return BeaconBlockEntity()


@native
@final
class Conduit(Passive):
    def new_block_entity(self, level: Level, cell: int, state: int) -> BlockEntity | None:
        return ConduitBlockEntity()


BLOCKS = {"beacon": Beacon, "conduit": Conduit}
