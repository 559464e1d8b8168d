"""`NaturalSpawner`: what happens only around players: spawning, despawning and lightning.

On each tick, each chunk near a player picks one block. Three packs set out from it, and each takes
a random walk at that height, trying to spawn a mob at every step.

A chunk's draws depend only on the seed, the time and the chunk. So empty chunks can be passed over,
and there is nothing to save.
"""

from __future__ import annotations

from typing import Any, Final, cast, final

from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.phases import Phase
from tickwright.blocks.kernel.settings import Difficulty, Dimension
from tickwright.blocks.kernel.subsystems import Subsystem
from tickwright.blocks.kernel.ticking_area import Work, chunk_key
from tickwright.blocks.physics.sky.sky import Sky
from tickwright.blocks.registry.traits import Trait
from tickwright.blocks.rules.entities.manager import EntityManager
from tickwright.blocks.rules.mobs.mob import Mob
from tickwright.blocks.rules.spawning.categories import CATEGORIES, DESPAWN_DISTANCES, MobCategory
from tickwright.blocks.rules.spawning.despawning import check_despawn
from tickwright.blocks.rules.spawning.mob_caps import MobCaps
from tickwright.blocks.rules.spawning.new_mob import spawn_mob
from tickwright.blocks.rules.spawning.placements import SpawnPlacement
from tickwright.blocks.rules.spawning.sites import SpawnSites
from tickwright.blocks.rules.spawning.spawn_lists import PackOption, SpawnList, SpawnLists
from tickwright.blocks.rules.spawning.spawn_rules import SpawnFailure, SpawnRules
from tickwright.blocks.rules.spawning.spawning_chunks import SpawningChunks
from tickwright.blocks.rules.spawning.special_spawns import (
    MINUTE,
    SpecialSpawns,
    check_dragon_fight,
)
from tickwright.blocks.rules.spawning.thunderstorm import strike_column
from tickwright.engine.int_list import IntList
from tickwright.engine.native import UInt64, exposed, native
from tickwright.engine.rng import Stream, draw_at
from tickwright.engine.schedule import NEVER

PACKS: Final = 3
PACK_SPREAD: Final = 6  # a step is the difference of two draws below this, along each axis
NEAREST: Final = 24  # to a player
CREATURE_INTERVAL: Final = 400
TICKS_PER_BOLT: Final = 100_000  # in each chunk, during a thunderstorm
SALT: Final = 0x5BA3D1C7  # keeps these draws apart from the level's own
PLACE_BITS: Final = 24


@native
@final
class NaturalSpawner(Subsystem):
    rules: SpawnRules
    caps: MobCaps
    chunks: SpawningChunks
    lists: SpawnLists
    _sites: SpawnSites
    _sky: Sky
    _random: Stream
    _special: SpecialSpawns
    _turns: IntList  # a heap: a random rank, above a chunk's place in `built_on`

    def __init__(self, level: Level) -> None:
        Subsystem.__init__(self, level)
        self.rules, self._sites, self._sky = (
            SpawnRules.of(level),
            SpawnSites.of(level),
            Sky.of(level),
        )
        self.caps = MobCaps(self.rules)
        self.chunks = SpawningChunks(level, self.rules.light.columns)
        self.lists = SpawnLists(self.rules, self._sites.sites)
        self._random, self._turns = Stream(0), IntList()
        self._special = SpecialSpawns(self.caps, self._random)

    @exposed
    def start(self) -> None:
        if not self.phases:
            self.work_in(Phase.CHUNKS, Phase.ENTITIES)

    @exposed
    def is_pending(self) -> bool:
        return False

    @exposed
    def next_work(self) -> int:
        level = self.level
        if level.settings.spawn_mobs and self.caps.players:
            return level.time + 1
        self.caps.gather()
        if self.caps.mobs or (level.settings.spawn_mobs and self.caps.players):
            return level.time + 1
        if self.caps.players and self._awaits_dragon():
            return level.time + 1
        if not self.caps.players or level.settings.dimension != Dimension.OVERWORLD:
            return NEVER
        weather = self._sky.weather(level.time)
        calm: int = 0 if weather.is_thundering() else weather.steady_for()
        return min(level.time + calm, NEVER - 1) + 1

    @exposed
    def run(self, phase: int) -> None:
        level = self.level
        key: UInt64 = draw_at(level.random.key ^ SALT, level.time)
        self.caps.gather()
        if phase == Phase.ENTITIES:
            for at in range(len(self.caps.mobs)):
                mob = cast(Mob, self.caps.mobs[at])
                self._restart(key, mob.number)
                check_despawn(self.caps, mob, self._random)
        elif self.caps.players:
            self.survey()
            self._restart(key, 0)
            self._thunder()
            if self._awaits_dragon():
                check_dragon_fight(self.caps)
            if level.settings.spawn_mobs:
                if level.time % MINUTE == 0 and level.settings.dimension == Dimension.OVERWORLD:
                    self._special.try_all()
                self._spawn(key)

    def _awaits_dragon(self) -> bool:
        is_end: bool = self.level.settings.dimension == Dimension.THE_END
        return is_end and self._sites.sites.awaits_dragon

    @exposed
    def survey(self) -> None:
        """Brings the chunks, the lists and the counts up to date. Comes after `MobCaps.gather`."""
        self.chunks.follow(self.caps.players)
        self.caps.count()
        if self.lists.sites is not self._sites.sites:
            self.lists = SpawnLists(self.rules, self._sites.sites)

    def _restart(self, key: UInt64, purpose: int) -> None:
        self._random.key, self._random.drawn = draw_at(key, purpose), 0

    def _ticks_entities(self, chunk_x: int, chunk_z: int) -> bool:
        level = self.level
        return not level.limited or level.area.chunk_runs(chunk_x, chunk_z, Work.ENTITIES)

    def _thunder(self) -> None:
        near, random = self.chunks.near, self._random
        at = 2 * random.below(TICKS_PER_BOLT)
        if at < near.size and self._sky.weather(self.level.time).is_thundering():
            x, z = near.items[at], near.items[at + 1]
            if self._ticks_entities(x, z):
                strike_column(self.caps, 16 * x + random.below(16), 16 * z + random.below(16))

    # Spawning.

    @exposed
    def is_switched_on(self, category: int) -> bool:
        settings = self.level.settings
        has_monsters: bool = (
            settings.spawn_monsters != 0 and settings.difficulty != Difficulty.PEACEFUL
        )
        return settings.spawn_mobs != 0 and (has_monsters or category != MobCategory.MONSTER)

    @exposed
    def is_below_cap(self, category: int) -> bool:
        return self.caps.counted(category) < self.caps.world_cap(category, self.chunks.counted)

    def _spawn(self, key: UInt64) -> None:
        """The world's caps are asked once, so one tick's packs can pass them."""
        categories: int = 0
        for category in range(CATEGORIES):
            is_due: bool = (
                category != MobCategory.CREATURE or self.level.time % CREATURE_INTERVAL == 0
            )
            if is_due and self.is_switched_on(category) and self.is_below_cap(category):
                categories |= self.lists.categories & 1 << category
        chunks = self.chunks.built_on
        self._turns.size = 0
        for at in range(0, chunks.size if categories else 0, 2):
            self._restart(key, chunk_key(chunks.items[at], chunks.items[at + 1]))
            self._turns.push_heap(self._random.below(1 << 30) << PLACE_BITS | at)
        while self._turns.size:
            at = self._turns.pop_heap() & (1 << PLACE_BITS) - 1
            x, z = chunks.items[at], chunks.items[at + 1]
            if self._ticks_entities(x, z):
                self._restart(key, chunk_key(x, z))
                self._random.drawn = 1
                self._spawn_in_chunk(categories, x, z)

    def _spawn_in_chunk(self, categories: int, chunk_x: int, chunk_z: int) -> None:
        """Any height up to the column's top is as likely, which is why low farms are faster."""
        level, random = self.level, self._random
        x, z = 16 * chunk_x + random.below(16), 16 * chunk_z + random.below(16)
        y = level.floor + random.below(self.rules.first_free(x, z) - level.floor + 1)
        if y > level.floor and not level.states.is_a(
            level.state(level.find(x, y, z)), Trait.CONDUCTOR
        ):
            for category in range(CATEGORIES):
                if categories >> category & 1:
                    if self.caps.has_room_near(category, chunk_x, chunk_z):
                        self._spawn_packs(category, x, y, z)

    def _spawn_packs(self, category: int, start_x: int, y: int, start_z: int) -> None:
        random = self._random
        spawned: int = 0
        for _ in range(PACKS):
            x, z, left = start_x, start_z, 1 + random.below(4)
            steps: int = 0
            pack: PackOption | None = None
            chosen_from: SpawnList | None = None
            group: Any = None
            while steps < left:
                steps += 1
                x += random.below(PACK_SPREAD) - random.below(PACK_SPREAD)
                z += random.below(PACK_SPREAD) - random.below(PACK_SPREAD)
                if not self._is_open(x, y, z):
                    continue
                here = self.lists.at(category, x, y, z)
                if pack is None:
                    pack, chosen_from = here.draw(random), here
                    if pack is None:
                        break
                    left = pack.least + random.below(pack.most - pack.least + 1)
                chance = self._chance(pack.mob, x, y, z) if here is chosen_from else 0.0
                if chance and random.uniform() < chance:
                    group = {} if group is None else group
                    self._add(pack.mob, x, y, z, group)
                    spawned += 1
                    if spawned >= pack.mob.most_at_once:
                        return

    def _is_open(self, x: int, y: int, z: int) -> bool:
        """Whether a pack's step there counts."""
        level = self.level
        if self.caps.nearest_player(x + 0.5, y, z + 0.5) <= NEAREST * NEAREST:
            return self.rules.fail(SpawnFailure.TOO_NEAR)
        if self.lists.is_near_world_spawn(x, y, z):
            return self.rules.fail(SpawnFailure.WORLD_SPAWN)
        if not level.limited:
            return True
        area = level.area
        is_inside: bool = area.west <= x < area.east and area.north <= z < area.south
        if is_inside and self._ticks_entities(x >> 4, z >> 4):
            return True
        return self.rules.fail(SpawnFailure.NOT_TICKING)

    def _chance(self, mob: SpawnPlacement, x: int, y: int, z: int) -> float:
        farthest: int = DESPAWN_DISTANCES[mob.category]
        if mob.despawns or not mob.spawns_far:
            if self.caps.nearest_player(x + 0.5, y, z + 0.5) > farthest * farthest:
                return self.rules.fail(SpawnFailure.TOO_FAR)
        chance = self.rules.natural_chance(mob, x, y, z)
        if chance and not self.caps.is_within_budget(mob, x, y, z):
            return self.rules.fail(SpawnFailure.COST)
        return chance

    def _add(self, mob: SpawnPlacement, x: int, y: int, z: int, group: Any) -> None:
        bodies = cast(EntityManager, self.level.entities).bodies
        first: int = len(bodies)
        spawn_mob(self.level, {"id": mob.kind}, (x + 0.5, y, z + 0.5), "natural", group)
        self.caps.add(mob.category, x >> 4, z >> 4)
        self.caps.mobs.append(cast(Mob, bodies[first]))

    @exposed
    def chance_now(self, category: int, mob: SpawnPlacement, x: int, y: int, z: int) -> float:
        """Of one step of a pack that is there. Comes after `survey`."""
        if not self.is_switched_on(category):
            return self.rules.fail(SpawnFailure.SWITCHED_OFF)
        if not self._is_open(x, y, z):
            return 0.0
        chance = self._chance(mob, x, y, z)
        if not chance or (
            self.is_below_cap(category) and self.caps.has_room_near(category, x >> 4, z >> 4)
        ):
            return chance
        is_full: bool = self.caps.counted(category) > 0
        return self.rules.fail(SpawnFailure.CAP if is_full else SpawnFailure.TOO_FAR)
