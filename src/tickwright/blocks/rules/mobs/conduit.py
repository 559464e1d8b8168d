"""A conduit gives its power to the scripted players in the water or the rain around it.

With a whole frame it also strikes hostile mobs in the water. That is not simulated.
"""

from __future__ import annotations

from itertools import product
from typing import Final, cast, final

from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.physics.collision.context import EntityContext
from tickwright.blocks.physics.environment import is_in_rain
from tickwright.blocks.rules.building.passive import Passive
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.mobs.player_detection import PlayerDetector, next_pulse, players_near
from tickwright.engine.native import native

PULSE: Final = 40  # ticks
ATTACK_RANGE: Final = 8
REACH: Final = 96  # the most that a frame gives it
EFFECT_TICKS: Final = 260
LEAST_FRAME: Final = 16  # blocks, for it to work at all
PRISMARINE = ("prismarine", "prismarine_bricks", "dark_prismarine", "sea_lantern")
POOL = list(product(range(-1, 2), repeat=3))
FRAME = [step for step in product(range(-2, 3), repeat=3) if 0 in step and {-2, 2} & set(step)]


@native
@final
class Conduit(Passive):
    def new_block_entity(self, level: Level, cell: int, state: int) -> BlockEntity | None:
        return ConduitBlockEntity()


@native
@final
class ConduitBlockEntity(PlayerDetector):
    def tick(self, level: Level) -> None:
        if level.time % PULSE:
            return
        x, y, z = level.x(self.cell), level.y(self.cell), level.z(self.cell)
        for each in players_near(level, self.cell, REACH):
            player = cast(Body, each)
            size = _frame_size(player.context, x, y, z)
            reach: int = size // 7 * 16 if size >= LEAST_FRAME else 0
            dx, dy, dz = player.cell_x - x, player.cell_y - y, player.cell_z - z
            if dx * dx + dy * dy + dz * dz < reach * reach and _is_wet(player):
                player.add_effect("minecraft:conduit_power", 0, EFFECT_TICKS)

    def next_work(self, level: Level) -> int:
        return next_pulse(level, self.cell, REACH, PULSE)


@native
def _is_wet(player: Body) -> bool:
    blocks, level = player.context.blocks, player.context.level
    for y in range(player.cell_y, player.cell_y + 2):
        if blocks.is_water(blocks.at(player.cell_x, y, player.cell_z)):
            return True
    return is_in_rain(level, level.claim(player.cell_x, player.cell_y + 1, player.cell_z))


@native
def check_conduits(enemy: Body) -> None:
    blocks, level = enemy.context.blocks, enemy.context.level
    blocks.refresh()
    if not blocks.conduit or level.time % PULSE:
        return
    for dx in range(1 - ATTACK_RANGE, ATTACK_RANGE):
        for dy in range(1 - ATTACK_RANGE, ATTACK_RANGE):
            for dz in range(1 - ATTACK_RANGE, ATTACK_RANGE):
                x, y, z = enemy.cell_x + dx, enemy.cell_y + dy, enemy.cell_z + dz
                if level.states.same_block(blocks.at(x, y, z), blocks.conduit):
                    is_near: bool = dx * dx + dy * dy + dz * dz < ATTACK_RANGE * ATTACK_RANGE
                    if is_near and _frame_size(enemy.context, x, y, z) == len(FRAME):
                        level.refuse("minecraft:conduit", level.find(x, y, z), "attack a mob")


@native
def _frame_size(context: EntityContext, x: int, y: int, z: int) -> int:
    """How many blocks its frame has, or 0 if it is not in water."""
    for dx, dy, dz in POOL:
        if not context.blocks.is_water(context.blocks.at(x + dx, y + dy, z + dz)):
            return 0
    size: int = 0
    for dx, dy, dz in FRAME:
        block = context.level.states.type_of(context.blocks.at(x + dx, y + dy, z + dz))
        if block.name.removeprefix("minecraft:") in PRISMARINE:
            size += 1
    return size


BLOCKS = {"conduit": Conduit}
