"""`SpawnPlacement`: what one kind of mob asks of the place where it spawns."""

from __future__ import annotations

from enum import IntEnum, auto
from typing import Any, Final, final

from tickwright.blocks.kernel.block_set import BlockSet, full_names
from tickwright.blocks.registry import entity_type, tag_members
from tickwright.blocks.registry.spawning import spawn_cost, spawn_restriction
from tickwright.blocks.registry.tables import short_name
from tickwright.blocks.rules.mobs.species import ENEMIES
from tickwright.blocks.rules.spawning.categories import MobCategory
from tickwright.engine.native import native, plain, single

SEA_LEVEL: Final = 63
NO_LIMIT: Final = 1 << 20


class Medium(IntEnum):
    UNRESTRICTED = 0
    ON_GROUND = auto()
    IN_WATER = auto()
    IN_LAVA = auto()


class LightRule(IntEnum):
    ANY = 0
    MONSTER = auto()  # the dimension's own test of darkness
    ANIMAL = auto()  # 9 or more, by day's sky
    PILLAGER = auto()  # no more than 8 from blocks
    GLOW_SQUID = auto()  # none at all
    BAT = auto()  # no more than a number drawn from 0 to 3


class Needs(IntEnum):
    """Bits. A spawner's mob is spared the first three."""

    OPEN_SKY = 1
    WATER_BELOW = 2
    SLIME_GROUND = 4  # a slime chunk, or a swamp under the moon
    WATER_AROUND = 8  # below and above
    ROOF = 16
    LAVA_SURFACE = 32
    SHADE = 64  # it is twenty times rarer where its water is open to the sky
    GLOOM = 128  # it will not stand where the light is 12 or more
    DAYLIGHT = 256  # off its own kind of ground, it will stand only where the light is


def _by_name(table: dict[str, Any]) -> dict[str, Any]:
    return {name: value for names, value in table.items() for name in names.split()}


_IN_DARKNESS = """bogged cave_spider creeper drowned evoker giant husk illusioner parched ravager
    skeleton spider stray vex vindicator witch wither wither_skeleton zombie zombie_villager"""
_GRAZERS = "cat chicken cow donkey horse llama mule panda pig polar_bear sheep trader_llama"
_FUSSY = "armadillo camel fox frog goat mooshroom parrot rabbit wolf"
_NEAR_SURFACE = "cod dolphin pufferfish salmon squid tropical_fish"
LIGHT_RULES = _by_name(
    {
        f"{_IN_DARKNESS} camel_husk creaking enderman warden zombie_horse": LightRule.MONSTER,
        f"{_GRAZERS} {_FUSSY} skeleton_horse turtle": LightRule.ANIMAL,
        "pillager": LightRule.PILLAGER,
        "glow_squid": LightRule.GLOW_SQUID,
        "bat": LightRule.BAT,
    }
)
NEEDS = {
    Needs.OPEN_SKY: "camel_husk husk parched stray",
    Needs.WATER_BELOW: "drowned guardian elder_guardian",
    Needs.SLIME_GROUND: "slime",
    Needs.WATER_AROUND: f"{_NEAR_SURFACE} nautilus",
    Needs.ROOF: "bat",
    Needs.LAVA_SURFACE: "strider",
    Needs.SHADE: "guardian elder_guardian",
    Needs.GLOOM: f"{_IN_DARKNESS} blaze breeze endermite piglin silverfish zoglin zombified_piglin",
    Needs.DAYLIGHT: f"{_GRAZERS} {_FUSSY} ocelot",
}
FLOORS = _by_name(
    {
        _GRAZERS: "#animals_spawnable_on",
        **{each: f"#{each}s_spawnable_on" for each in ("axolotl", "bat", "camel", "frog")},
        **{each: f"#{each}s_spawnable_on" for each in ("goat", "mooshroom", "parrot", "rabbit")},
        "armadillo": "#armadillo_spawnable_on",
        "fox": "#foxes_spawnable_on",
        "wolf": "#wolves_spawnable_on",
        "turtle": "#sand",
        "ocelot": "grass_block #leaves",
    }
)
HEIGHTS = _by_name(
    {
        _NEAR_SURFACE: (SEA_LEVEL - 13, SEA_LEVEL),
        "nautilus": (SEA_LEVEL - 25, SEA_LEVEL - 5),
        "glow_squid": (-NO_LIMIT, SEA_LEVEL - 33),
        "turtle": (-NO_LIMIT, SEA_LEVEL + 3),
        "ocelot": (SEA_LEVEL, NO_LIMIT),
    }
)
CHANCES = {"ghast": 1 / 20, "ocelot": 2 / 3, "bat": 1 / 2}
# Floors that only some can stand on.
OWN_FLOORS = {"ocelot": "#leaves", "parrot": "#leaves", "polar_bear": "ice frosted_ice"}
SHUN_WART = ("hoglin", "piglin", "zombified_piglin")
HAZARDS = "wither_rose sweet_berry_bush powder_snow cactus"
IMMUNE = ("fox", "polar_bear", "snow_golem", "stray", "wither", "wither_skeleton")
CUBES = ("slime", "magma_cube")  # which need room for the largest size
STAY_FOR_GOOD = ("elder_guardian", "ender_dragon", "shulker", "warden", "wither")
STAY_IN_PEACE = ("ender_dragon", "piglin", "shulker")


@native
@final
class SpawnPlacement:
    """It serves one world, whose biome it has taken into account."""

    kind: str
    category: int
    medium: int
    light: int
    needs: int
    chance: float
    natural_chance: float  # a further one, which a spawner's mob is spared
    lowest: int
    highest: int
    highest_naturally: int
    width: float
    height: float
    room_scale: float
    floors: BlockSet | None  # the only blocks that it spawns on
    own_floors: BlockSet  # those that it can stand on, though most mobs cannot
    shunned_floors: BlockSet
    hazards: BlockSet
    most_at_once: int
    spawns_far: bool
    despawns: bool
    is_hostile: bool  # it has no place in a peaceful world
    charge: float  # see `MobCaps.is_within_budget`
    budget: float

    def __init__(self, kind: str, biome: str) -> None:
        name, facts, restriction = short_name(kind), entity_type(kind), spawn_restriction(kind)
        assert facts is not None
        self.kind, self.category = kind, MobCategory[facts.spawn_category.upper()]
        self.medium = Medium[restriction.medium.upper()]
        self.most_at_once, self.spawns_far = restriction.most_at_once, restriction.spawns_far
        self.light = LIGHT_RULES.get(name, LightRule.ANY)
        self.needs = sum([need for need, names in NEEDS.items() if name in names.split()])
        self.chance, self.natural_chance = CHANCES.get(name, 1.0), 1.0
        self.lowest, self.highest = HEIGHTS.get(name, (-NO_LIMIT, NO_LIMIT))
        self.highest_naturally = NO_LIMIT
        self.width, self.height = single(facts.width), single(facts.height)
        self.room_scale = 4.0 if name in CUBES else 1.0
        self.charge, self.budget = spawn_cost(biome, kind)
        is_wild: bool = self.category not in (MobCategory.CREATURE, MobCategory.MISC)
        self.despawns = is_wild and name not in STAY_FOR_GOOD
        self.is_hostile = name in ENEMIES and name not in STAY_IN_PEACE
        self._choose_blocks(name, facts.fire_immune)
        self._follow_biome(name, biome)

    @plain
    def _choose_blocks(self, name: str, fireproof: bool) -> None:
        self.floors = BlockSet(FLOORS[name]) if name in FLOORS else None
        self.own_floors = BlockSet(OWN_FLOORS.get(name, "magma_block" if fireproof else ""))
        self.shunned_floors = BlockSet("nether_wart_block" if name in SHUN_WART else "")
        hazards = full_names(HAZARDS if fireproof else f"{HAZARDS} #fire")
        harmless = full_names(f"#{name}_immune_to" if name in IMMUNE else "")
        self.hazards = BlockSet(" ".join(sorted(hazards - harmless)))

    @plain
    def _follow_biome(self, name: str, biome: str) -> None:
        if name == "drowned":
            is_river: bool = biome in tag_members("biome", "more_frequent_drowned_spawns")
            self.natural_chance = 1 / 15 if is_river else 1 / 40
            self.highest_naturally = NO_LIMIT if is_river else SEA_LEVEL - 6
        elif name == "tropical_fish":
            if biome in tag_members("biome", "allows_tropical_fish_spawns_at_any_height"):
                self.lowest, self.highest = -NO_LIMIT, NO_LIMIT
        elif name == "polar_bear":
            if biome in tag_members("biome", "polar_bears_spawn_on_alternate_blocks"):
                self.floors = BlockSet("#polar_bears_spawnable_on_alternate")
