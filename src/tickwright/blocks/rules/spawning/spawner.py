"""The spawner, and the minecart that carries one. Each runs while a player is in range."""

from __future__ import annotations

from typing import final

from tickwright.blocks.build import Nbt, spell_position
from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Role
from tickwright.blocks.kernel.states import States
from tickwright.blocks.rules.entities.vehicles.minecart import Minecart
from tickwright.blocks.rules.mobs.player_detection import PlayerDetector, is_player_within
from tickwright.engine.native import native
from tickwright.errors import NotSimulatedError, TickwrightError


@native
def _run(level: Level, name: str, data: Nbt, x: int, y: int, z: int) -> Nbt | None:
    """Its data after a tick, or None if no player is in range."""
    if not level.entities.population:
        return None
    # It needs the classes of all entities, and the minecart here is one of them.
    from tickwright.blocks.rules.spawning.base_spawner import setting, tick_spawner

    reach: float = setting(data, "RequiredPlayerRange")
    if not is_player_within(level, x + 0.5, y + 0.5, z + 0.5, 1.0e8 if reach < 0 else reach):
        return None
    try:
        return tick_spawner(level, data, (x, y, z)) if level.settings.spawner_blocks_work else data
    except NotSimulatedError as error:
        level.refuse(name, level.claim(x, y, z), str(error))
    except TickwrightError as error:
        where = spell_position(level.position(level.claim(x, y, z)))
        level.refusal = level.refusal or TickwrightError(f"the spawner at {where}: {error}")
    return data


@native
@final
class SpawnerBlockEntity(PlayerDetector):
    def tick(self, level: Level) -> None:
        cell = self.cell
        data = _run(
            level, "minecraft:spawner", self.rest, level.x(cell), level.y(cell), level.z(cell)
        )
        if data is not None:
            level.touch(cell)
            self.rest = data
            level.block_entities.wake(level, self)


@native
@final
class Spawner(Behaviour):
    def roles(self, states: States, state: int) -> int:
        return Role.PASSIVE

    def new_block_entity(self, level: Level, cell: int, state: int) -> BlockEntity | None:
        return SpawnerBlockEntity()


@native
@final
class SpawnerCart(Minecart):
    is_running: bool

    def set_up(self) -> None:
        Minecart.set_up(self)
        self.is_running = False

    def tick_cargo(self) -> None:
        level = self.context.level
        data = _run(level, self.kind, self.rest, self.cell_x, self.cell_y, self.cell_z)
        self.is_running = data is not None
        if data is not None:
            self.wake()
            self.rest = data

    def may_sleep(self) -> bool:
        """A player who comes near would wake it only after its turn, so any keeps it awake."""
        if self.is_running or self.context.level.server.player_positions():
            return False
        return Minecart.may_sleep(self)


BLOCKS = {"spawner": Spawner}
