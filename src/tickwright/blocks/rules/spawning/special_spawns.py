"""What comes for a player outside the caps: phantoms, patrols, traders, cats, sieges, the dragon.

The game counts down to each. Here they have their odds once a minute, so there is nothing to save.
A siege's zombies appear. The others are not simulated, so each stops the run where it would appear.
"""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.kernel.settings import Difficulty
from tickwright.blocks.physics.environment import environment_of
from tickwright.blocks.physics.light.light import BRIGHTEST
from tickwright.blocks.physics.maths import cosine, floor_of, sine
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.nbt_fields import real
from tickwright.blocks.rules.entities.player import ATTACK_INTERVAL, RESTED_AT
from tickwright.blocks.rules.mobs.ai.pathfinder_mob import NIGHT
from tickwright.blocks.rules.mobs.ai.water_goals import SEA_LEVEL
from tickwright.blocks.rules.mobs.finalize_spawn import regional_difficulty
from tickwright.blocks.rules.mobs.kinds.jobs import POI_RANGE
from tickwright.blocks.rules.mobs.kinds.villager import DAY, Villager
from tickwright.blocks.rules.spawning.mob_caps import MobCaps
from tickwright.blocks.rules.spawning.new_mob import spawn_mob
from tickwright.engine.native import native
from tickwright.engine.rng import Stream

MINUTE: Final = 1200
TRIES: Final = 10
INSOMNIA: Final = 3 * DAY
PHANTOM_CHANCE: Final = 2 / 3  # the game tries every one to two minutes
FIRST_PATROL: Final = 5 * DAY
PATROL_CHANCE: Final = 1 / 10.5 / 5  # one try in five, every 10 to 11 minutes
TRADER_CHANCE: Final = 0.07  # in a day
MIDNIGHT: Final = 18_000
BESIEGERS: Final = 20
BEDS_FOR_A_CAT: Final = 5
ARENA: Final = 192  # the dragon's, around 0,128,0


@native
def check_dragon_fight(caps: MobCaps) -> None:
    if caps.nearest_player(0.0, 128.0, 0.0) <= ARENA * ARENA:
        caps.level.refuse("minecraft:ender_dragon", caps.level.claim(0, 128, 0), "begin a fight")


@native
@final
class SpecialSpawns:
    caps: MobCaps
    random: Stream

    def __init__(self, caps: MobCaps, random: Stream) -> None:
        self.caps, self.random = caps, random

    def try_all(self) -> None:
        """Comes once a minute, in an Overworld that has a player."""
        level, random, settings = self.caps.level, self.random, self.caps.level.settings
        player = cast(Body, self.caps.players[random.below(len(self.caps.players))])
        sky = environment_of(level).sky()
        darkness, day_time = sky.darkness(level.time), sky.day_time(level.time)
        self._try_cat(player)
        if settings.spawn_wandering_traders and level.time % DAY == 0:
            self._try_trader(player)
        if not settings.spawn_monsters or settings.difficulty == Difficulty.PEACEFUL:
            return
        if settings.spawn_phantoms and darkness > NIGHT and random.uniform() < PHANTOM_CHANCE:
            for each in self.caps.players:
                self._try_phantoms(cast(Body, each))
        if settings.biome != "minecraft:mushroom_fields":
            if settings.spawn_patrols and darkness < NIGHT and day_time >= FIRST_PATROL:
                self._try_patrol(player)
            if MIDNIGHT <= day_time % DAY < MIDNIGHT + MINUTE and random.below(10) == 0:
                self._try_siege(player)

    def _try_phantoms(self, player: Body) -> None:
        """They cannot hurt a scripted player, so they matter only to one who would kill them."""
        if ATTACK_INTERVAL not in player.rest:
            return
        level, x, y, z = self.caps.level, player.cell_x, player.cell_y, player.cell_z
        awake: float = level.time - real(player.rest, RESTED_AT)
        if y >= SEA_LEVEL and self.random.uniform() * awake >= INSOMNIA:
            if regional_difficulty(level) > self.random.uniform() * 3:
                if self.caps.rules.sky_light(x, y, z) == BRIGHTEST:
                    self._refuse("phantom", x, y, z, "come for a sleepless player with no roof")

    def _try_patrol(self, player: Body) -> None:
        x, z = player.cell_x + self._either_way(24), player.cell_z + self._either_way(24)
        y = self.caps.rules.first_free(x, z)
        if self.random.uniform() < PATROL_CHANCE and self._is_ground(x, y, z):
            if not self._is_near_village(player.cell_x, player.cell_y, player.cell_z, 2):
                if self.caps.rules.block_light(x, y, z) <= 8:
                    self._refuse("pillager", x, y, z, "arrive with a patrol")

    def _try_trader(self, player: Body) -> None:
        is_void: bool = self.caps.level.settings.biome == "minecraft:the_void"
        for _ in range(TRIES if self.random.uniform() < TRADER_CHANCE and not is_void else 0):
            x = player.cell_x + self.random.below(2 * POI_RANGE) - POI_RANGE
            z = player.cell_z + self.random.below(2 * POI_RANGE) - POI_RANGE
            y = self.caps.rules.first_free(x, z)
            if self._is_ground(x, y, z):
                self._refuse("wandering_trader", x, y, z, "arrive")

    def _try_cat(self, player: Body) -> None:
        x, z = player.cell_x + self._either_way(8), player.cell_z + self._either_way(8)
        y = player.cell_y
        beds: int = 0
        for home_x, home_y, home_z in self._homes():
            dx, dy, dz = home_x - x, home_y - y, home_z - z
            if dx * dx + dy * dy + dz * dz <= POI_RANGE * POI_RANGE:
                beds += 1
        if beds >= BEDS_FOR_A_CAT and self._is_ground(x, y, z):
            if self._is_near_village(x, y, z, 2):
                self._refuse("cat", x, y, z, "come to the village")

    def _try_siege(self, player: Body) -> None:
        """They gather 32 blocks from the player, if that is still in the village."""
        is_home: bool = self._is_near_village(player.cell_x, player.cell_y, player.cell_z, 1)
        for _ in range(TRIES if is_home else 0):
            angle = self.random.uniform() * 360
            x = player.cell_x + floor_of(32 * cosine(angle))
            z = player.cell_z + floor_of(32 * sine(angle))
            if self._add_besieger(x, z):
                for _zombie in range(BESIEGERS - 1):
                    self._add_besieger(x, z)
                return

    def _add_besieger(self, near_x: int, near_z: int) -> bool:
        rules, random = self.caps.rules, self.random
        zombie = rules.placement("minecraft:zombie")
        for _ in range(TRIES):
            x, z = near_x + random.below(16) - 8, near_z + random.below(16) - 8
            y = rules.first_free(x, z)
            if self._is_ground(x, y, z) and self._is_near_village(x, y, z, 1):
                if random.uniform() < rules.chance(zombie, x, y, z, False):
                    spawn_mob(rules.level, {"id": zombie.kind}, (x + 0.5, y, z + 0.5), "event", {})
                    return True
        return False

    def _either_way(self, least: int) -> int:
        far = least + self.random.below(24)
        return far if self.random.below(2) else -far

    def _is_ground(self, x: int, y: int, z: int) -> bool:
        return self.caps.rules.suits(self.caps.rules.placement("minecraft:zombie"), x, y, z)

    def _homes(self) -> list[tuple[int, int, int]]:
        homes: list[tuple[int, int, int]] = []
        for each in self.caps.mobs:
            if isinstance(each, Villager):
                villager = cast(Villager, each)
                if villager.has_home:
                    homes.append((villager.home_x, villager.home_y, villager.home_z))
        return homes

    def _is_near_village(self, x: int, y: int, z: int, sections: int) -> bool:
        """Whether a claimed bed is within so many of the game's 16-block cubes."""
        for home_x, home_y, home_z in self._homes():
            across = max(abs((home_x >> 4) - (x >> 4)), abs((home_z >> 4) - (z >> 4)))
            if max(across, abs((home_y >> 4) - (y >> 4))) <= sections:
                return True
        return False

    def _refuse(self, name: str, x: int, y: int, z: int, action: str) -> None:
        self.caps.level.refuse(f"minecraft:{name}", self.caps.level.claim(x, y, z), action)
