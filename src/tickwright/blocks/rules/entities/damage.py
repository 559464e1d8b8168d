"""The game's damage types. What each does to an entity is decided by its tags."""

from __future__ import annotations

from enum import IntEnum, auto
from functools import cache

from tickwright.blocks.kernel.entities import ExplosionFlag
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.registry import tag_members
from tickwright.engine.native import native
from tickwright.errors import TickwrightError


class Damage(IntEnum):
    GENERIC = 0
    IN_FIRE = auto()
    CAMPFIRE = auto()
    ON_FIRE = auto()
    LAVA = auto()
    HOT_FLOOR = auto()
    FIREBALL = auto()
    UNATTRIBUTED_FIREBALL = auto()
    EXPLOSION = auto()
    FIREWORKS = auto()
    ARROW = auto()
    TRIDENT = auto()
    THROWN = auto()
    SPIT = auto()
    WIND_CHARGE = auto()
    WITHER_SKULL = auto()
    FALL = auto()
    STALAGMITE = auto()
    ENDER_PEARL = auto()
    FALLING_BLOCK = auto()
    FALLING_ANVIL = auto()
    FALLING_STALACTITE = auto()
    CACTUS = auto()
    SWEET_BERRY_BUSH = auto()
    IN_WALL = auto()
    CRAMMING = auto()
    DROWN = auto()
    FREEZE = auto()
    MAGIC = auto()
    INDIRECT_MAGIC = auto()
    WITHER = auto()
    BAD_RESPAWN_POINT = auto()
    DRAGON_BREATH = auto()
    DRY_OUT = auto()
    FLY_INTO_WALL = auto()
    GENERIC_KILL = auto()
    LIGHTNING_BOLT = auto()
    MACE_SMASH = auto()
    MOB_ATTACK = auto()
    MOB_ATTACK_NO_AGGRO = auto()
    MOB_PROJECTILE = auto()
    OUT_OF_WORLD = auto()
    OUTSIDE_BORDER = auto()
    PLAYER_ATTACK = auto()
    PLAYER_EXPLOSION = auto()
    SONIC_BOOM = auto()
    SPEAR = auto()
    STARVE = auto()
    STING = auto()
    SULFUR_CUBE_HOT = auto()
    THORNS = auto()


@cache
def has_tag(cause: int, tag: str) -> bool:
    """Whether a damage type is in a tag such as `is_fire`."""
    return f"minecraft:{Damage(cause).name.lower()}" in tag_members("damage_type", tag)


def damage_named(name: str) -> int:
    for cause in Damage:
        if cause.name.lower() == name.removeprefix("minecraft:"):
            return cause
    raise TickwrightError(f"there is no damage type called {name}")


@native
def spares_decorations(level: Level, flags: int) -> bool:
    """Whether an explosion leaves items, armour stands and what hangs on walls alone."""
    return flags & ExplosionFlag.WIND != 0 or (
        flags & ExplosionFlag.MOB != 0 and not level.settings.mob_griefing
    )
