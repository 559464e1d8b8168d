"""The blocks that a dispenser places and takes: fluids, shulker boxes, pumpkins and skulls."""

from __future__ import annotations

from typing import Final, cast

from tickwright.blocks.kernel.directions import DOWN, UP
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.items import EMPTY
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Vibration
from tickwright.blocks.kernel.states import AIR
from tickwright.blocks.physics.nearby import is_empty
from tickwright.blocks.registry.traits import Trait
from tickwright.blocks.rules.containers.dispenser.mobs import equip
from tickwright.blocks.rules.containers.dispenser.use import (
    KEEP,
    THROW,
    Use,
    entities_in,
    one,
)
from tickwright.blocks.rules.containers.shulker_box import ShulkerBoxBlockEntity
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.fluids.buckets import empty_bucket, fill_bucket
from tickwright.blocks.rules.mobs.golem import GolemHead
from tickwright.blocks.rules.mobs.wither import has_wither_base, summon_wither_if_built
from tickwright.engine.native import exposed, native

BLOCK_BUILDING: Final = (
    EntityGroup.LIVING | EntityGroup.MINECART | EntityGroup.BOAT | EntityGroup.FALLING_BLOCK
)
ALSO_BLOCK_BUILDING = ("minecraft:tnt", "minecraft:end_crystal")
SKULL_ROTATIONS: Final = (0, 0, 8, 0, 4, 12)  # by the dispenser's facing


@exposed
def pour_bucket(level: Level, cell: int, facing: int, kind: int) -> int:
    contents = level.named(level.items.name(kind).removesuffix("_bucket"))
    if not empty_bucket(level, level.beside(cell, facing), contents):
        return THROW
    return one(level, "bucket")


@exposed
def scoop_with_bucket(level: Level, cell: int, facing: int, kind: int) -> int:
    taken = fill_bucket(level, level.beside(cell, facing))
    return THROW if taken == AIR else one(level, f"{level.states.type_of(taken).name}_bucket")


@native
def _has_room_for_block(level: Level, cell: int) -> bool:
    state = level.state(cell)
    if not level.states.is_a(state, Trait.REPLACEABLE) or level.states.get(state, Prop.LAYERS) > 1:
        return False
    if not level.entities.population:
        return True
    for each in entities_in(level, cell, EntityGroup.ANY):
        entity = cast(Body, each)
        blocks: bool = entity.is_a(BLOCK_BUILDING) or entity.kind in ALSO_BLOCK_BUILDING
        if blocks and entity.height > 0:  # a marker armour stand has none
            return False
    return True


@exposed
def place_shulker_box(level: Level, cell: int, facing: int, kind: int) -> int:
    """It faces away from the dispenser if there is air under it, and otherwise up."""
    front = level.beside(cell, facing)
    if not _has_room_for_block(level, front):
        return KEEP
    lid = facing if level.state_beside(front, DOWN) == AIR else UP
    box = level.states.put(level.named(level.items.name(kind)), Prop.FACING, lid)
    if not level.set(front, box, NORMAL):
        return KEEP
    placed = level.block_entities.at(level, front)
    if isinstance(placed, ShulkerBoxBlockEntity):
        cast(ShulkerBoxBlockEntity, placed).fill_from_item(level, kind)
    level.update_comparators(front, box)
    level.vibrate(front, Vibration.PLACE)
    return EMPTY


@exposed
def place_pumpkin(level: Level, cell: int, facing: int, kind: int) -> int:
    """Only near a golem's body, which the pumpkin need not complete. Otherwise it is worn."""
    front, pumpkin = level.beside(cell, facing), level.named("minecraft:carved_pumpkin")
    head = cast(GolemHead, level.behaviour(pumpkin))
    if not is_empty(level, front) or not head.has_body_near(level, front):
        return equip(level, cell, facing, kind, KEEP)
    level.set(front, pumpkin, NORMAL)
    level.vibrate(front, Vibration.PLACE)
    return EMPTY


@exposed
def place_wither_skull(level: Level, cell: int, facing: int, kind: int) -> int:
    """Only near a wither's body. Otherwise it is worn."""
    front = level.beside(cell, facing)
    if not is_empty(level, front) or not has_wither_base(level, front):
        return equip(level, cell, facing, kind, KEEP)
    skull = level.named("minecraft:wither_skeleton_skull")
    level.set(front, level.states.put(skull, Prop.ROTATION, SKULL_ROTATIONS[facing]), NORMAL)
    level.vibrate(front, Vibration.PLACE)
    summon_wither_if_built(level, front)
    return EMPTY


USES: dict[str, Use] = {
    "water_bucket lava_bucket powder_snow_bucket": pour_bucket,
    "bucket": scoop_with_bucket,
    "*shulker_box": place_shulker_box,
    "carved_pumpkin": place_pumpkin,
    "wither_skeleton_skull": place_wither_skull,
}
