"""The items that a dispenser uses on the block in front of it."""

from __future__ import annotations

from typing import Final, cast

from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.items import EMPTY, stack_of
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Fluid, Prop, Vibration
from tickwright.blocks.kernel.states import AIR
from tickwright.blocks.physics.nearby import block_name
from tickwright.blocks.registry import block_names, tagged
from tickwright.blocks.rules.containers.brewing_stand import POTION_CONTENTS, potion_in
from tickwright.blocks.rules.containers.dispenser.mobs import refuses_for_sulfur_cube, shear_entity
from tickwright.blocks.rules.containers.dispenser.use import KEEP, THROW, Use, damaged, one
from tickwright.blocks.rules.mobs.beehive import release_bees
from tickwright.blocks.rules.plants.bone_meal import apply_bone_meal
from tickwright.blocks.rules.redstone.tnt import prime
from tickwright.blocks.rules.terrain.fire import Fire
from tickwright.engine.native import exposed, native

FULL_HIVE: Final = 5
FULL_ANCHOR: Final = 4
SHEAR: Final = 6  # a vibration


@native
def _is_full_hive(level: Level, cell: int) -> bool:
    return level.states.get(level.state(cell), Prop.HONEY_LEVEL) == FULL_HIVE


@native
def _take_honey(level: Level, hive: int) -> None:
    level.set(hive, level.states.put(level.state(hive), Prop.HONEY_LEVEL, 0), NORMAL)
    release_bees(level, hive, False)


@native
def light_fire(level: Level, cell: int) -> bool:
    """Where it can stand, or where it opens a portal."""
    fire = cast(Fire, level.behaviour(level.named("minecraft:fire")))
    flame = fire.shaped(level, cell, 0)
    if not level.behaviour(flame).can_survive(level, cell, flame):
        return fire.frame.light(level, cell)
    level.vibrate(cell, Vibration.PLACE)
    return level.set(cell, flame, NORMAL)


@exposed
def use_bone_meal(level: Level, cell: int, facing: int, kind: int) -> int:
    return EMPTY if apply_bone_meal(level, level.beside(cell, facing)) else KEEP


@native
def _ignite(level: Level, cell: int) -> bool:
    """Lights a fire, a campfire or a candle, and returns whether there was one to light."""
    state = level.state(cell)
    if state == AIR:
        return light_fire(level, cell)
    catches = block_name(level.states, state).endswith(("campfire", "candle", "candle_cake"))
    if not catches or level.states.is_set(state, Prop.WATERLOGGED):
        return False
    if not level.set(cell, level.states.put(state, Prop.LIT, 1), NORMAL):
        return False
    level.vibrate(cell, Vibration.CHANGE)
    return True


@exposed
def use_flint_and_steel(level: Level, cell: int, facing: int, kind: int) -> int:
    """From 26.2 it wears out even when there is nothing to light."""
    front = level.beside(cell, facing)
    if refuses_for_sulfur_cube(level, cell, facing, kind):
        return KEEP
    if block_name(level.states, level.state(front)) == "tnt":
        if not level.settings.tnt_explodes:
            return KEEP
        prime(level, front)
        level.remove(front, NORMAL)
    elif not _ignite(level, front) and level.settings.version < 26_02_00:
        return KEEP
    return damaged(level, kind, 1)


@exposed
def use_shears(level: Level, cell: int, facing: int, kind: int) -> int:
    front = level.beside(cell, facing)
    if not _is_full_hive(level, front):
        return shear_entity(level, cell, facing, kind)
    level.entities.pop_item(level, front, stack_of(level.items.kind("honeycomb"), 3))
    _take_honey(level, front)
    level.vibrate(front, SHEAR)
    return damaged(level, kind, 1)


@exposed
def fill_bottle(level: Level, cell: int, facing: int, kind: int) -> int:
    front = level.beside(cell, facing)
    if _is_full_hive(level, front):
        _take_honey(level, front)
        filled = level.items.kind("honey_bottle")
    elif level.states.fluid[level.state(front)] in (Fluid.WATER, Fluid.FLOWING_WATER):
        filled = level.items.kind_with("potion", {POTION_CONTENTS: {"potion": "minecraft:water"}})
    else:
        return THROW
    level.vibrate(cell, Vibration.DESTROY)
    return stack_of(filled, 1)


@exposed
def make_mud(level: Level, cell: int, facing: int, kind: int) -> int:
    front = level.beside(cell, facing)
    is_water: bool = potion_in(level.items.components(kind)) == "minecraft:water"
    soil = level.states.type_of(level.state(front)).name
    if not is_water or soil not in tagged("convertable_to_mud"):
        return THROW
    level.vibrate(cell, Vibration.PLACE)
    level.set(front, level.named("minecraft:mud"), NORMAL)
    return one(level, "glass_bottle")


@exposed
def charge_anchor(level: Level, cell: int, facing: int, kind: int) -> int:
    front, state = level.beside(cell, facing), level.state_beside(cell, facing)
    if not level.states.has(state, Prop.CHARGES):
        return THROW
    charges = level.states.get(state, Prop.CHARGES)
    if charges == FULL_ANCHOR:
        return KEEP
    level.set(front, level.states.put(state, Prop.CHARGES, charges + 1), NORMAL)
    level.vibrate(front, Vibration.CHANGE)
    return EMPTY


@exposed
def wax(level: Level, cell: int, facing: int, kind: int) -> int:
    front = level.beside(cell, facing)
    if f"minecraft:waxed_{block_name(level.states, level.state(front))}" not in block_names():
        return THROW
    waxed = level.states.name(level.state(front)).replace(":", ":waxed_", 1)
    level.set(front, level.named(waxed), NORMAL)
    return EMPTY


USES: dict[str, Use] = {
    "bone_meal": use_bone_meal,
    "flint_and_steel": use_flint_and_steel,
    "shears": use_shears,
    "glass_bottle": fill_bottle,
    "potion": make_mud,
    "glowstone": charge_anchor,
    "honeycomb": wax,
}
