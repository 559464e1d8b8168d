"""What a dispenser does to the mob or armour stand in front: equips, shears or brushes it."""

from __future__ import annotations

from typing import Any, Final, cast

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.items import EMPTY, count_of, kind_of, stack_of
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.nbt import Byte
from tickwright.blocks.physics.inventory.nbt_fields import number, without
from tickwright.blocks.registry import tag_members, vibration_frequency
from tickwright.blocks.registry.tables import full_name, short_name
from tickwright.blocks.rules.containers.dispenser.use import (
    KEEP,
    THROW,
    Use,
    damaged,
    entities_in,
    refuse_use,
)
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.nbt_fields import compound
from tickwright.blocks.rules.entities.serialization import OWN, write
from tickwright.blocks.rules.mobs.death import nbt_of
from tickwright.blocks.rules.mobs.equipment import given, with_item
from tickwright.blocks.rules.mobs.loot import gift
from tickwright.blocks.rules.mobs.mob import Mob
from tickwright.engine.native import exposed, native

EQUIPPABLE = "minecraft:equippable"
BRUSH_DAMAGE: Final = 16
STAND_SLOTS = ("mainhand", "feet", "legs", "chest", "head", "offhand")  # `DisabledSlots`, by bit
CAMELS = ("camel", "camel_husk")  # always tame
CARRY_CHESTS = ("donkey", "mule", "llama", "trader_llama")
HORSES = ("horse", "skeleton_horse", "zombie_horse", *CARRY_CHESTS, *CAMELS)
NAUTILUSES = ("nautilus", "zombie_nautilus")
SHORN_FROM_GOLEMS = "shearable_from_copper_golem"
HOLD_ONE_ITEM = ("fox", "panda", "dolphin")


@native
def _living_in_front(level: Level, cell: int, facing: int) -> list[tuple[Body, str, Nbt]]:
    """Each with its short name and its NBT."""
    found = []
    for each in entities_in(level, level.beside(cell, facing), EntityGroup.LIVING):
        nbt = nbt_of(each)
        if nbt.get("Health", 1) > 0:
            found.append((each, short_name(cast(Body, each).kind), nbt))
    return found


@native
def _change(body: Body, fields: Nbt, game_event: str) -> None:
    body.wake()
    body.rest = body.rest | fields
    body.context.level.entities.changed(body.context.level, body)
    body.vibrate(vibration_frequency(full_name(game_event)))


def _is_baby(nbt: Nbt) -> bool:
    return number(nbt, "Age") < 0


# Equipping.


def _is_allowed(equippable: Nbt, mob: str) -> bool:
    allowed: Any = equippable.get("allowed_entities", mob)
    if isinstance(allowed, str) and allowed.startswith("#"):
        return full_name(mob) in tag_members("entity_type", short_name(allowed[1:]))
    names = allowed if isinstance(allowed, list) else [allowed]
    return full_name(mob) in [full_name(str(name)) for name in names]


def _lets_dispenser_fill(mob: str, nbt: Nbt, slot: str) -> bool:
    """Most mobs must be able to pick up loot. Mounts take a saddle or body armour without that."""
    if mob == "armor_stand":
        lacks_arms = slot.endswith("hand") and not nbt.get("ShowArms")
        if slot not in STAND_SLOTS or lacks_arms:
            return False
        return not number(nbt, "DisabledSlots") >> STAND_SLOTS.index(slot) & 1
    if mob in ("player", "mannequin"):
        return True
    if mob in ("happy_ghast", *NAUTILUSES, *HORSES) and slot in ("saddle", "body"):
        is_tame: bool = mob in ("happy_ghast", *CAMELS) or nbt.get("Tame") or "Owner" in nbt
        return bool(is_tame) and not (_is_baby(nbt) and (slot == "saddle" or mob not in HORSES))
    if mob in ("pig", "strider") and slot == "saddle":
        return not _is_baby(nbt)
    if mob in ("allay", "happy_ghast") or (mob in HOLD_ONE_ITEM and slot != "mainhand"):
        return False
    return mob == "villager" or bool(nbt.get("CanPickUpLoot"))


@native
def equip(level: Level, cell: int, facing: int, kind: int, otherwise: int) -> int:
    """Puts the item on the first that can wear it, and has that slot free."""
    equippable = level.items.component(kind, EQUIPPABLE)
    if not isinstance(equippable, dict) or not equippable.get("dispensable", True):
        return otherwise
    slot = str(equippable.get("slot"))
    for body, mob, nbt in _living_in_front(level, cell, facing):
        worn = compound(nbt, "equipment")
        if worn.get(slot) or not _is_allowed(equippable, mob):
            continue
        if not _lets_dispenser_fill(mob, nbt, slot):
            continue
        if mob == "player":
            return refuse_use(level, cell, kind, "on a player")
        item, is_stand = level.items.to_nbt(stack_of(kind, 1)), mob in ("armor_stand", "mannequin")
        _change(body, (with_item if is_stand else given)(body.rest, slot, item), "equip")
        cast(Mob, body).is_persistent |= not is_stand
        return EMPTY
    return otherwise


@exposed
def equip_or_throw(level: Level, cell: int, facing: int, kind: int) -> int:
    return equip(level, cell, facing, kind, THROW)


@exposed
def load_with_chest(level: Level, cell: int, facing: int, kind: int) -> int:
    for body, mob, nbt in _living_in_front(level, cell, facing):
        if mob in CARRY_CHESTS and nbt.get("Tame") and not nbt.get("ChestedHorse"):
            cast(Body, body).wake()
            cast(Body, body).rest = cast(Body, body).rest | {"ChestedHorse": Byte(1)}
            return EMPTY
    return THROW


@native
def refuses_for_sulfur_cube(level: Level, cell: int, facing: int, kind: int) -> bool:
    """One swallows blocks, and can be lit or shorn. What it then does is not simulated."""
    if level.entities.population:
        for body in entities_in(level, level.beside(cell, facing), EntityGroup.LIVING):
            if cast(Body, body).kind == "minecraft:sulfur_cube":
                refuse_use(level, cell, kind, "on a sulfur cube")
                return True
    return False


@exposed
def feed_cube_or_throw(level: Level, cell: int, facing: int, kind: int) -> int:
    return KEEP if refuses_for_sulfur_cube(level, cell, facing, kind) else THROW


# Shearing and brushing.


@native
def _drop_loot(body: Body, table: str, nbt: Nbt, height: float) -> None:
    """Each item drops by itself, from so high above the feet."""
    level, random = body.context.level, body.context.level.random
    for stack in gift(level, table, nbt):
        for _ in range(count_of(stack)):
            vx, vy, vz = random.uniform() * 0.2 - 0.1, 0.2, random.uniform() * 0.2 - 0.1
            if body.kind == "minecraft:sheep":  # wool flies further
                vx += (random.uniform() - random.uniform()) * 0.1
                vy += random.uniform() * 0.05
                vz += (random.uniform() - random.uniform()) * 0.1
            item = stack_of(kind_of(stack), 1)
            level.entities.spawn_item(level, item, body.x, body.y + height, body.z, vx, vy, vz)


@native
def _shear(body: Body, mob: str, nbt: Nbt) -> bool:
    """Returns whether it had anything to shear."""
    level, worn = body.context.level, compound(nbt, "equipment")
    if mob == "sheep" and not nbt.get("Sheared") and not _is_baby(nbt):
        _drop_loot(body, "shearing/sheep", nbt, 1.0)
        _change(body, {"Sheared": Byte(1)}, "shear")
    elif mob == "snow_golem" and nbt.get("Pumpkin", 1):
        _drop_loot(body, "shearing/snow_golem", nbt, body.eyes)
        _change(body, {"Pumpkin": Byte(0)}, "shear")
    elif mob == "bogged" and not nbt.get("sheared"):
        _drop_loot(body, "shearing/bogged", nbt, body.height)
        _change(body, {"sheared": Byte(1)}, "shear")
    elif mob == "mooshroom" and not _is_baby(nbt):
        _change(body, {}, "shear")
        cow = without(write(body, {body: 0}), (OWN, "Type", "UUID", "stew_effects"))
        level.entities.remove(level, body)
        level.entities.summon(level, cow | {"id": "minecraft:cow"})
        _drop_loot(body, "shearing/mooshroom", nbt, body.height)
    elif mob == "copper_golem" and "saddle" in worn:  # the slot of the flower on its head
        flower = level.items.from_nbt(worn["saddle"])
        if level.items.name(kind_of(flower)) not in tag_members("item", SHORN_FROM_GOLEMS):
            return False
        body.leave_stack(flower, body.x, body.y + 1.5, body.z)
        _change(body, {"equipment": without(worn, ("saddle",))}, "shear")
    else:
        return False
    return True


@native
def shear_entity(level: Level, cell: int, facing: int, kind: int) -> int:
    if refuses_for_sulfur_cube(level, cell, facing, kind):
        return KEEP
    for each in entities_in(level, level.beside(cell, facing), EntityGroup.ANY):
        body = cast(Body, each)
        if "leash" in body.rest or body.kind == "minecraft:leash_knot":
            return refuse_use(level, cell, kind, "to cut a lead")
        if body.kind == "minecraft:mooshroom" and (body.riders or body.vehicle is not None):
            return refuse_use(level, cell, kind, "on a mooshroom that rides or is ridden")
        if body.is_a(EntityGroup.LIVING):
            nbt = nbt_of(body)
            if nbt.get("Health", 1) > 0 and _shear(body, short_name(body.kind), nbt):
                return damaged(level, kind, 1)
    return KEEP


@exposed
def brush_armadillo(level: Level, cell: int, facing: int, kind: int) -> int:
    for body, mob, nbt in _living_in_front(level, cell, facing):
        if mob == "armadillo" and not _is_baby(nbt):
            _drop_loot(body, "brush/armadillo", nbt, 0.0)
            _change(body, {}, "entity_interact")
            return damaged(level, kind, BRUSH_DAMAGE)
    return KEEP


USES: dict[str, Use] = {"chest": load_with_chest, "brush": brush_armadillo}
