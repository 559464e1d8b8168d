"""What each block is to a mob that plans a path, and what it costs to cross."""

from __future__ import annotations

from enum import IntEnum, auto
from functools import cache

from tickwright.blocks.kernel.block_set import full_names
from tickwright.blocks.registry import BlockType
from tickwright.blocks.registry.traits import Trait


class PathType(IntEnum):
    """In the game's order, which decides between two that cost the same."""

    BLOCKED = 0
    OPEN = auto()
    WALKABLE = auto()
    WALKABLE_DOOR = auto()
    TRAPDOOR = auto()
    POWDER_SNOW = auto()
    DANGER_POWDER_SNOW = auto()
    FENCE = auto()
    LAVA = auto()
    WATER = auto()
    WATER_BORDER = auto()
    RAIL = auto()
    UNPASSABLE_RAIL = auto()
    DANGER_FIRE = auto()
    DAMAGE_FIRE = auto()
    DANGER_OTHER = auto()
    DAMAGE_OTHER = auto()
    DOOR_OPEN = auto()
    DOOR_WOOD_CLOSED = auto()
    DOOR_IRON_CLOSED = auto()
    LEAVES = auto()
    STICKY_HONEY = auto()
    COCOA = auto()
    DAMAGE_CAUTIOUS = auto()
    DANGER_TRAPDOOR = auto()


_FORBIDDEN = """blocked powder_snow fence lava unpassable_rail damage_other door_wood_closed
    door_iron_closed leaves"""
_MALUSES = {
    **dict.fromkeys(_FORBIDDEN.split(), -1),
    **dict.fromkeys(("water", "water_border", "danger_fire", "danger_other", "sticky_honey"), 8),
    "damage_fire": 16,
}
_BY_BLOCK = {
    PathType.TRAPDOOR: "#trapdoors lily_pad big_dripleaf",
    PathType.POWDER_SNOW: "powder_snow",
    PathType.DAMAGE_OTHER: "cactus sweet_berry_bush",
    PathType.STICKY_HONEY: "honey_block",
    PathType.COCOA: "cocoa",
    PathType.DAMAGE_CAUTIOUS: "wither_rose pointed_dripstone sulfur_spike",
    PathType.LAVA: "lava",
    PathType.DAMAGE_FIRE: "#fire magma_block lava_cauldron",
    PathType.RAIL: "#rails",
    PathType.LEAVES: "#leaves",
    PathType.FENCE: "#fences #walls",
    PathType.WATER: "water bubble_column kelp kelp_plant seagrass tall_seagrass",
}
# The ends of the names of blocks that do not fill their cell, and yet no path goes through.
_OBSTACLES = (
    *("_slab", "_stairs", "anvil", "_bed", ":bell", ":brewing_stand", "cake", "campfire"),
    *("cauldron", "chain", "chest", ":chorus_plant", ":composter", ":conduit", "_pot", ":bamboo"),
    *(":dirt_path", ":dragon_egg", ":enchanting_table", ":end_portal_frame", ":farmland", "_rod"),
    *(":grindstone", ":hopper", "_pane", "_bars", "lantern", ":lectern", "piston", "_head", ":mud"),
    *(":soul_sand", "sculk_sensor", ":sea_pickle", "_skull", ":stonecutter", "azalea", "_shelf"),
    *(":sniffer_egg", "_wall_hanging_sign", ":heavy_core", ":dried_ghast", "_golem_statue"),
)


def maluses(**own: int) -> list[int]:
    """By path type, what a step on to it costs beyond its length. Below zero forbids it."""
    return [(_MALUSES | own).get(each.name.lower(), 0) for each in PathType]


@cache
def _by_name() -> dict[str, PathType]:
    return {name: kind for kind, words in _BY_BLOCK.items() for name in full_names(words)}


def path_type_of(block: BlockType, index: int) -> PathType:
    """Of one of its states."""
    if block.like in _by_name():
        return _by_name()[block.like]
    name, values = block.like, block.values(index)
    if name.endswith("campfire") and values.get("lit") == "true":
        return PathType.DAMAGE_FIRE
    if name.endswith("_door") and block.known:
        closed = PathType.DOOR_IRON_CLOSED if ":iron_" in name else PathType.DOOR_WOOD_CLOSED
        return PathType.DOOR_OPEN if values["open"] == "true" else closed
    if name.endswith("_fence_gate") and values.get("open") == "false":
        return PathType.FENCE
    is_deep_snow = name == "minecraft:snow" and int(values["layers"]) >= 5
    is_obstacle = name.endswith(_OBSTACLES) or ":potted_" in name
    if is_obstacle or is_deep_snow or block.flags[index] & Trait.FULL_CUBE:
        return PathType.BLOCKED
    return PathType.WATER if values.get("waterlogged") == "true" else PathType.OPEN
