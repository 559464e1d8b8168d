"""`MobCaps`: the players, and how many mobs count toward each category's caps."""

from __future__ import annotations

from math import sqrt
from typing import Final, cast, final

from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.ticking_area import Work
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.manager import EntityManager
from tickwright.blocks.rules.entities.player import PlayerEntity
from tickwright.blocks.rules.mobs.mob import Mob
from tickwright.blocks.rules.spawning.categories import CAPS, CATEGORIES, MobCategory
from tickwright.blocks.rules.spawning.placements import SpawnPlacement
from tickwright.blocks.rules.spawning.spawn_rules import SpawnRules
from tickwright.engine.int_list import IntList
from tickwright.engine.native import exposed, inline, native

SPAWNING_RANGE: Final = 128  # from a player to the middle of a chunk, sideways
CHUNKS_OF_A_PLAYER: Final = 17 * 17  # which earn the world one whole cap
NO_PLAYER: Final = 1.0e30


@native
def is_kept(mob: Mob) -> bool:
    """Whether it neither despawns nor counts toward a cap."""
    if mob.is_persistent or mob.vehicle is not None:
        return True
    rest = mob.rest
    return "leash" in rest or "carriedBlockState" in rest or bool(rest.get("FromBucket"))


@inline
def is_near_chunk(player: Body, x: int, z: int) -> bool:
    dx, dz = player.x - (16 * x + 8), player.z - (16 * z + 8)
    return dx * dx + dz * dz < SPAWNING_RANGE * SPAWNING_RANGE


@native
@final
class MobCaps:
    """There is a cap for the whole world, and one for the mobs around each player."""

    level: Level
    rules: SpawnRules
    players: list[Body]
    mobs: list[Mob]
    _counts: IntList  # by category: the world's, and then each player's

    def __init__(self, rules: SpawnRules) -> None:
        self.level, self.rules, self._counts = rules.level, rules, IntList()
        self.players, self.mobs = [], []

    @exposed
    def gather(self) -> None:
        """Lists the players and the mobs."""
        bodies = cast(EntityManager, self.level.entities).bodies
        self.players, self.mobs = [], []
        for at in range(len(bodies)):
            body = cast(Body, bodies[at])
            if body.is_a(EntityGroup.LIVING) and not body.removed:
                if isinstance(body, PlayerEntity):
                    self.players.append(body)
                elif isinstance(body, Mob):
                    self.mobs.append(cast(Mob, body))

    @exposed
    def count(self) -> None:
        """Comes after `gather`."""
        level = self.level
        self._counts.size = 0
        for _ in range(CATEGORIES * (1 + len(self.players))):
            self._counts.append(0)
        for at in range(len(self.mobs)):
            mob = cast(Mob, self.mobs[at])
            x, z = mob.cell_x >> 4, mob.cell_z >> 4
            if not is_kept(mob) and (not level.limited or level.area.chunk_runs(x, z, Work.BLOCKS)):
                self.add(self.rules.placement(mob.kind).category, x, z)

    def add(self, category: int, chunk_x: int, chunk_z: int) -> None:
        if category != MobCategory.MISC:
            self._counts.items[category] += 1
            for at in range(len(self.players)):
                if is_near_chunk(cast(Body, self.players[at]), chunk_x, chunk_z):
                    self._counts.items[CATEGORIES * (1 + at) + category] += 1

    @exposed
    def counted(self, category: int) -> int:
        return self._counts.items[category]

    @exposed
    def world_cap(self, category: int, chunks: int) -> int:
        return CAPS[category] * chunks // CHUNKS_OF_A_PLAYER

    @exposed
    def has_room_near(self, category: int, chunk_x: int, chunk_z: int) -> bool:
        """Whether any player near the chunk has fewer than one cap around them."""
        for at in range(len(self.players)):
            if self._counts.items[CATEGORIES * (1 + at) + category] < CAPS[category]:
                if is_near_chunk(cast(Body, self.players[at]), chunk_x, chunk_z):
                    return True
        return False

    def nearest_player(self, x: float, y: float, z: float) -> float:
        """The square of the distance."""
        nearest: float = NO_PLAYER
        for at in range(len(self.players)):
            player = cast(Body, self.players[at])
            dx, dy, dz = player.x - x, player.y - y, player.z - z
            nearest = min(nearest, dx * dx + dy * dy + dz * dz)
        return nearest

    def is_within_budget(self, new: SpawnPlacement, x: int, y: int, z: int) -> bool:
        """In some biomes mobs repel each other as charges do. A new one may feel only so much."""
        potential: float = 0.0
        for at in range(len(self.mobs) if new.charge else 0):
            mob = cast(Mob, self.mobs[at])
            charge = self.rules.placement(mob.kind).charge
            if charge and not is_kept(mob):
                dx, dy, dz = mob.cell_x - x, mob.cell_y - y, mob.cell_z - z
                if not (dx or dy or dz):
                    return False
                potential += charge / sqrt(dx * dx + dy * dy + dz * dz)
        return potential * new.charge <= new.budget
