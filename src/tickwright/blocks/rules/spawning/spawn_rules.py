"""`SpawnRules`: how likely an attempt to spawn one mob in one block is to succeed.

Where the game draws numbers, these rules give the odds. So the same code both spawns mobs and says
why none does.
"""

from __future__ import annotations

from enum import IntEnum, auto
from typing import Final, cast, final

from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.directions import DOWN, UP
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.grid import BRICK
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Fluid, Role
from tickwright.blocks.kernel.settings import Difficulty, Dimension
from tickwright.blocks.kernel.subsystems import Subsystem
from tickwright.blocks.physics.environment import environment_of
from tickwright.blocks.physics.light.light import BRIGHTEST, LAMPS, NO_LAMPS, NO_SKY, Light
from tickwright.blocks.physics.maths import EPSILON, floor_of
from tickwright.blocks.physics.sky.sky import DAY, Sky
from tickwright.blocks.registry import tag_members
from tickwright.blocks.registry.spawning import monster_light
from tickwright.blocks.registry.traits import Trait
from tickwright.blocks.rules.entities.manager import EntityManager
from tickwright.blocks.rules.mobs.finalize_spawn import MOON
from tickwright.blocks.rules.spawning.placements import (
    SEA_LEVEL,
    LightRule,
    Medium,
    Needs,
    SpawnPlacement,
)
from tickwright.blocks.rules.spawning.sites import SpawnSites
from tickwright.engine.native import exposed, inline, native

# Floors that hold a mob, and those that do not, whatever their shape.
ALWAYS_FLOORS = "soul_sand mud carved_pumpkin jack_o_lantern redstone_lamp"
NEVER_FLOORS = """#glass tinted_glass bedrock barrier #trapdoors scaffolding chorus_flower #leaves
    ice frosted_ice magma_block copper_grate exposed_copper_grate weathered_copper_grate
    oxidized_copper_grate waxed_copper_grate waxed_exposed_copper_grate
    waxed_weathered_copper_grate waxed_oxidized_copper_grate"""
BRIGHTEST_FLOOR: Final = 13
THUNDER_DARKNESS: Final = 10
BRIGHT_LIGHT: Final = 12  # the light that monsters shun, and that animals like
IN_THE_WAY: Final = (
    EntityGroup.LIVING | EntityGroup.MINECART | EntityGroup.BOAT | EntityGroup.FALLING_BLOCK
)
UNKNOWN_LIGHT: Final = -1


class SpawnFailure(IntEnum):
    NONE = 0
    PEACEFUL = auto()
    FLOOR = auto()
    FILLED = auto()
    MEDIUM = auto()
    ROOM = auto()
    ENTITY = auto()
    HEIGHT = auto()
    SKY = auto()
    SLIME_CHUNK = auto()
    BRIGHT = auto()
    DARK = auto()
    # The natural spawner's own.
    SWITCHED_OFF = auto()
    TOO_NEAR = auto()
    WORLD_SPAWN = auto()
    TOO_FAR = auto()
    NOT_TICKING = auto()
    CAP = auto()
    COST = auto()


@native
@final
class SpawnRules(Subsystem):
    """Positions are in the game's coordinates."""

    failure: int  # why the latest answer was no
    darkness: int  # what to take from the sky's light in place of the present's, or -1
    light: Light
    _sky: Sky
    _placements: dict[str, SpawnPlacement]
    _always_floors: BlockSet
    _never_floors: BlockSet
    _no_spawning_inside: BlockSet
    _grass: BlockSet
    _block_light_limit: int
    _least_limit: int
    _most_limit: int
    # Finding light takes a search, so that of the latest block is kept while nothing changes.
    _x: int
    _y: int
    _z: int
    _changes: int
    _sky_light: int
    _block_light: int

    def __init__(self, level: Level) -> None:
        Subsystem.__init__(self, level)
        self.failure, self.darkness, self._placements = SpawnFailure.NONE, -1, {}
        self.light, self._sky = environment_of(level).light, Sky.of(level)
        self._always_floors, self._never_floors = BlockSet(ALWAYS_FLOORS), BlockSet(NEVER_FLOORS)
        self._no_spawning_inside = BlockSet("#prevent_mob_spawning_inside")
        self._grass = BlockSet("grass_block mycelium")
        limits = monster_light(Dimension(level.settings.dimension).name.lower())
        self._block_light_limit, self._least_limit, self._most_limit = limits
        if level.settings.version < 1_18_00:
            self._block_light_limit = BRIGHTEST
        self._x = self._y = self._z = self._changes = -1
        self._sky_light = self._block_light = UNKNOWN_LIGHT

    @exposed
    def placement(self, kind: str) -> SpawnPlacement:
        """For a kind of entity that the game has."""
        found = self._placements.get(kind)
        if found is None:
            found = self._placements[kind] = SpawnPlacement(kind, self.level.settings.biome)
        return cast(SpawnPlacement, found)

    @inline
    def fail(self, failure: int) -> bool:
        self.failure = failure
        return False

    @exposed
    def natural_chance(self, mob: SpawnPlacement, x: int, y: int, z: int) -> float:
        """Whatever the players and the caps."""
        if not self.suits(mob, x, y, z) or not self.has_room(mob, x + 0.5, y, z + 0.5):
            return 0.0
        chance = self.chance(mob, x, y, z, True)
        if chance and self.is_content(mob, x, y, z) and self.is_free(mob, x + 0.5, y, z + 0.5):
            return chance
        return 0.0

    # The blocks at its feet and head.

    def suits(self, mob: SpawnPlacement, x: int, y: int, z: int) -> bool:
        level = self.level
        cell = level.find(x, y, z)
        if mob.medium == Medium.ON_GROUND:
            if cell < BRICK or not self.is_floor(mob, level.beside(cell, DOWN)):
                return self.fail(SpawnFailure.FLOOR)
            is_empty: bool = self._is_empty(mob, level.state(cell))
            is_empty = is_empty and self._is_empty(mob, level.state_beside(cell, UP))
            return is_empty or self.fail(SpawnFailure.FILLED)
        if mob.medium == Medium.IN_WATER:
            if not self._has_fluid(x, y, z, Fluid.WATER):
                return self.fail(SpawnFailure.MEDIUM)
            is_roofed: bool = level.states.is_a(level.state_beside(cell, UP), Trait.CONDUCTOR)
            return not is_roofed or self.fail(SpawnFailure.FILLED)
        if mob.medium == Medium.IN_LAVA:
            return self._has_fluid(x, y, z, Fluid.LAVA) or self.fail(SpawnFailure.MEDIUM)
        return True

    @exposed
    def is_floor(self, mob: SpawnPlacement, cell: int) -> bool:
        states, state = self.level.states, self.level.current_state(cell)
        if states.is_a(state, Trait.AIR):
            return False
        if self._always_floors.has(states, state) or mob.own_floors.has(states, state):
            return True
        if self._never_floors.has(states, state) or not states.is_sturdy(state, UP):
            return False
        return self.light.given_by(state) <= BRIGHTEST_FLOOR

    def _is_empty(self, mob: SpawnPlacement, state: int) -> bool:
        states = self.level.states
        if states.is_a(state, Trait.FULL_CUBE | Role.SOURCE) or states.fluid[state]:
            return False
        return not (self._no_spawning_inside.has(states, state) or mob.hazards.has(states, state))

    def _state(self, x: int, y: int, z: int) -> int:
        return self.level.state(self.level.find(x, y, z))

    def _has_fluid(self, x: int, y: int, z: int, source: int) -> bool:
        """Still or flowing."""
        return source <= self.level.states.fluid[self._state(x, y, z)] <= source + 1

    @exposed
    def first_free(self, x: int, z: int) -> int:
        """The height just above a column's highest block, or the world's floor."""
        level = self.level
        y: int = min(self.light.columns.height(x, z), level.ceiling)
        while y >= level.floor:
            cell = level.find(x, y, z)
            if not level.states.is_a(level.state(cell), Trait.AIR):
                return y + 1
            y = y - 1 if cell >= BRICK else (y & ~3) - 1
        return level.floor

    # Its box.

    @exposed
    def has_room(self, mob: SpawnPlacement, x: float, y: float, z: float) -> bool:
        context = cast(EntityManager, self.level.entities).ensure_context(self.level)
        half, top = (
            mob.width * mob.room_scale / 2 - EPSILON,
            y + mob.height * mob.room_scale - EPSILON,
        )
        is_clear: bool = context.is_clear(x - half, y + EPSILON, z - half, x + half, top, z + half)
        return is_clear or self.fail(SpawnFailure.ROOM)

    @exposed
    def is_free(self, mob: SpawnPlacement, x: float, y: float, z: float) -> bool:
        """Of other bodies, and of fluids unless it lives in one."""
        half, top = mob.width / 2, y + mob.height
        if self.level.entities.search(x - half, y, z - half, x + half, top, z + half, IN_THE_WAY):
            return self.fail(SpawnFailure.ENTITY)
        if mob.medium == Medium.IN_WATER or mob.medium == Medium.IN_LAVA:
            return True
        for at_y in range(floor_of(y), floor_of(top - EPSILON) + 1):
            for at_z in range(floor_of(z - half), floor_of(z + half - EPSILON) + 1):
                for at_x in range(floor_of(x - half), floor_of(x + half - EPSILON) + 1):
                    if self.level.states.fluid[self._state(at_x, at_y, at_z)]:
                        return self.fail(SpawnFailure.FILLED)
        return True

    # Its kind's own rule.

    @exposed
    def chance(self, mob: SpawnPlacement, x: int, y: int, z: int, natural: bool) -> float:
        """If it is not `natural`, it is a spawner's."""
        if not self._allows(mob, x, y, z, natural):
            return 0.0
        chance: float = mob.chance * (mob.natural_chance if natural else 1.0)
        if natural and mob.needs & Needs.SLIME_GROUND:
            return self._slime_chance(x, y, z)
        if mob.needs & Needs.SHADE and self._sees_sky_through_water(x, y, z):
            chance /= 20
        chance *= self._light_chance(mob.light, x, y, z)
        if not chance:
            self.fail(SpawnFailure.DARK if mob.light == LightRule.ANIMAL else SpawnFailure.BRIGHT)
        return chance

    def _allows(self, mob: SpawnPlacement, x: int, y: int, z: int, natural: bool) -> bool:
        states, floor = self.level.states, self._state(x, y - 1, z)
        if mob.is_hostile and self.level.settings.difficulty == Difficulty.PEACEFUL:
            return self.fail(SpawnFailure.PEACEFUL)
        if not mob.lowest <= y <= mob.highest or (natural and y > mob.highest_naturally):
            return self.fail(SpawnFailure.HEIGHT)
        if mob.floors is not None and not mob.floors.has(states, floor):
            return self.fail(SpawnFailure.FLOOR)
        if mob.shunned_floors.has(states, floor):
            return self.fail(SpawnFailure.FLOOR)
        if mob.needs & Needs.WATER_AROUND or (natural and mob.needs & Needs.WATER_BELOW):
            if not self._has_fluid(x, y - 1, z, Fluid.WATER):
                return self.fail(SpawnFailure.MEDIUM)
        if mob.needs & Needs.WATER_AROUND:
            if not states.same_block(self._state(x, y + 1, z), self.level.water):
                return self.fail(SpawnFailure.MEDIUM)
        if mob.needs & Needs.LAVA_SURFACE and not self._is_lava_open(x, y, z):
            return self.fail(SpawnFailure.FILLED)
        if mob.needs & Needs.ROOF and y >= self.first_free(x, z):
            return self.fail(SpawnFailure.SKY)
        if natural and mob.needs & Needs.OPEN_SKY and self.sky_light(x, y, z) < BRIGHTEST:
            return self.fail(SpawnFailure.SKY)
        return True

    def _is_lava_open(self, x: int, y: int, z: int) -> bool:
        y += 1
        while self._has_fluid(x, y, z, Fluid.LAVA):
            y += 1
        return self.level.states.is_a(self._state(x, y, z), Trait.AIR)

    def _sees_sky_through_water(self, x: int, y: int, z: int) -> bool:
        self.light.prepare()
        for at in range(y + 1, SEA_LEVEL):
            state = self._state(x, at, z)
            if self.light.opacity[state] and not self.level.states.fluid[state]:
                return False
        return self.light.at(x, max(y, SEA_LEVEL), z, BRIGHTEST, 0, NO_LAMPS) == BRIGHTEST

    def _slime_chance(self, x: int, y: int, z: int) -> float:
        level = self.level
        if y < 40 and SpawnSites.of(level).is_slime_chunk(x >> 4, z >> 4):
            return 0.1
        is_swamp: bool = level.settings.biome in tag_members("biome", "allows_surface_slime_spawns")
        if not (is_swamp and 50 < y < 70):
            return self.fail(SpawnFailure.SLIME_CHUNK)
        self.fail(SpawnFailure.BRIGHT)
        moon: float = MOON[self._sky.day_time(level.time) // DAY % len(MOON)]
        if not moon:
            self.fail(SpawnFailure.SLIME_CHUNK)
        return 0.5 * moon * _at_most(self.brightness(x, y, z, self._darkness(False)), 0, 7)

    @exposed
    def is_content(self, mob: SpawnPlacement, x: int, y: int, z: int) -> bool:
        """Whether it would choose to walk there, which the game asks of every new mob."""
        if mob.needs & Needs.GLOOM:
            is_dim: bool = self.brightness(x, y, z, self._darkness(False)) < BRIGHT_LIGHT
            return is_dim or self.fail(SpawnFailure.BRIGHT)
        if mob.needs & Needs.DAYLIGHT:
            if not self._grass.has(self.level.states, self._state(x, y - 1, z)):
                is_lit: bool = self.brightness(x, y, z, self._darkness(False)) >= BRIGHT_LIGHT
                return is_lit or self.fail(SpawnFailure.DARK)
        return True

    # Light.

    def _light_chance(self, rule: int, x: int, y: int, z: int) -> float:
        if rule == LightRule.MONSTER:
            sky, darkness = self.sky_light(x, y, z), self._darkness(True)
            if sky - darkness > self._most_limit:
                return 0.0
            if self.block_light(x, y, z) > self._block_light_limit:
                return 0.0
            light = self.brightness(x, y, z, darkness)
            return _at_most(sky, 0, 31) * _at_most(light, self._least_limit, self._most_limit)
        if rule == LightRule.ANIMAL:
            return self.brightness(x, y, z, 0) > 8
        if rule == LightRule.PILLAGER:
            return self.block_light(x, y, z) <= 8
        if rule == LightRule.GLOW_SQUID:
            return self.brightness(x, y, z, 0) == 0
        if rule == LightRule.BAT:
            return _at_most(self.brightness(x, y, z, self._darkness(False)), 0, 3)
        return 1.0

    def _darkness(self, heeds_thunder: bool) -> int:
        if self.level.settings.dimension != Dimension.OVERWORLD:
            return 0
        if self.darkness >= 0:
            return self.darkness
        if heeds_thunder and self._sky.weather(self.level.time).is_thundering():
            return THUNDER_DARKNESS
        return self._sky.darkness(self.level.time)

    def brightness(self, x: int, y: int, z: int, darkness: int) -> int:
        sky = self.sky_light(x, y, z) - darkness
        return sky if sky == BRIGHTEST else max(sky, self.block_light(x, y, z))

    @exposed
    def sky_light(self, x: int, y: int, z: int) -> int:
        self._look_at(x, y, z)
        if self._sky_light == UNKNOWN_LIGHT:
            self._sky_light = self.light.at(x, y, z, 0, 0, NO_LAMPS)
        return self._sky_light

    @exposed
    def block_light(self, x: int, y: int, z: int) -> int:
        self._look_at(x, y, z)
        if self._block_light == UNKNOWN_LIGHT:
            self._block_light = self.light.at(x, y, z, 0, NO_SKY, LAMPS)
        return self._block_light

    def _look_at(self, x: int, y: int, z: int) -> None:
        if x != self._x or y != self._y or z != self._z or self._changes != self.level.changes:
            self._x, self._y, self._z, self._changes = x, y, z, self.level.changes
            self._sky_light = self._block_light = UNKNOWN_LIGHT


@native
def _at_most(value: int, least: int, most: int) -> float:
    """The chance that it is no more than a number drawn evenly from this range."""
    return max(0, most + 1 - max(value, least)) / (most + 1.0 - least)
