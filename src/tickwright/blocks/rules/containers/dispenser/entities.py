"""The entities that a dispenser places: minecarts, boats, armour stands, mobs and TNT."""

from __future__ import annotations

from typing import Final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.directions import DOWN, STEP_X, STEP_Y, STEP_Z, UP
from tickwright.blocks.kernel.items import EMPTY
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Fluid, Prop, Role
from tickwright.blocks.kernel.states import AIR
from tickwright.blocks.nbt import Byte, Double, Float
from tickwright.blocks.physics.inventory.nbt_fields import without
from tickwright.blocks.registry import entity_type, shape_boxes
from tickwright.blocks.registry.tables import full_name
from tickwright.blocks.rules.containers.dispenser.mobs import refuses_for_sulfur_cube
from tickwright.blocks.rules.containers.dispenser.use import KEEP, THROW, Use, one, refuse_use
from tickwright.blocks.rules.entities.nbt_fields import compound
from tickwright.blocks.rules.entities.vehicles.rail_path import FIRST_Y, SECOND_Y
from tickwright.blocks.rules.fluids.buckets import empty_bucket
from tickwright.blocks.rules.mobs.finalize_spawn import finalize_spawn
from tickwright.engine.native import exposed, native
from tickwright.errors import TickwrightError

YAWS: Final = (270.0, 270.0, 180.0, 0.0, 90.0, 270.0)  # by facing
CART_REACH: Final = 1.125
BOAT_REACH: Final = 1.25
ENTITY_PLACE: Final = 14  # a vibration
ENTITY_DATA = "minecraft:entity_data"
FIELD_OF_COMPONENT = {"minecraft:custom_name": "CustomName", "minecraft:custom_data": "data"}


def _nbt_from(components: Nbt) -> Nbt:
    """What an entity takes from the item that it comes out of."""
    nbt = {field: components[key] for key, field in FIELD_OF_COMPONENT.items() if key in components}
    nbt |= compound(components, "minecraft:bucket_entity_data") | compound(components, ENTITY_DATA)
    return dict(without(nbt, ("id", "UUID", "Passengers")))


@native
def spawn_from_item(
    level: Level, name: str, kind: int, x: float, y: float, z: float, yaw: float
) -> None:
    nbt = _nbt_from(level.items.components(kind))
    if level.items.name(kind).endswith("_bucket"):
        nbt["FromBucket"] = Byte(1)
    facts = entity_type(full_name(name))
    is_mob: bool = facts is not None and facts.is_mob
    if not nbt and not is_mob:
        level.entities.spawn(level, name, x, y, z).yaw = yaw
        return
    placed = {"Pos": [Double(x), Double(y), Double(z)], "Rotation": [Float(yaw), Float(0)]}
    nbt = placed | nbt | {"id": name}
    try:
        level.entities.summon(level, finalize_spawn(level, nbt, "dispenser", {}) if is_mob else nbt)
    except TickwrightError as error:
        level.refusal = level.refusal or error


@native
def _place_vehicle(level: Level, kind: int, x: float, y: float, z: float, yaw: float) -> None:
    if level.items.bare[kind] == kind:
        level.entities.spawn(level, level.items.name(kind), x, y, z).yaw = yaw
    else:
        spawn_from_item(level, level.items.name(kind), kind, x, y, z, yaw)


@native
def _spawn_mob(level: Level, name: str, kind: int, cell: int, lands: bool) -> None:
    """If it `lands`, it is lowered from the top of the cell on to whatever is in it."""
    facts, floor = entity_type(name), 0.0
    if lands and facts is not None:
        low, high = 0.5 - facts.width / 2, 0.5 + facts.width / 2
        for x0, _, z0, x1, top, z1 in shape_boxes(level.states.shape[level.state(cell)]):
            if top <= 1 and x0 < high and x1 > low and z0 < high and z1 > low:
                floor = max(floor, top)
    x, y, z = level.x(cell) + 0.5, level.y(cell) + floor, level.z(cell) + 0.5
    spawn_from_item(level, name, kind, x, y, z, 0.0)


@native
def is_slope(level: Level, rail: int) -> bool:
    shape = level.states.get(rail, Prop.SHAPE)
    return FIRST_Y[shape] != SECOND_Y[shape]


@exposed
def place_minecart(level: Level, cell: int, facing: int, kind: int) -> int:
    """On a rail in front, or under air in front."""
    front = level.beside(cell, facing)
    ahead, below = level.state(front), level.state_beside(front, DOWN)
    if level.states.is_a(ahead, Role.RAIL):
        rise = 0.6 if is_slope(level, ahead) else 0.1
    elif ahead == AIR and level.states.is_a(below, Role.RAIL):
        rise = -0.4 if facing != DOWN and is_slope(level, below) else -0.9
    else:
        return THROW
    x = level.x(cell) + 0.5 + STEP_X[facing] * CART_REACH
    z = level.z(cell) + 0.5 + STEP_Z[facing] * CART_REACH
    _place_vehicle(level, kind, x, level.y(front) + rise, z, 0.0)
    return EMPTY


@native
def is_water(level: Level, state: int) -> bool:
    return level.states.fluid[state] in (Fluid.WATER, Fluid.FLOWING_WATER)


@exposed
def place_boat(level: Level, cell: int, facing: int, kind: int) -> int:
    """Over water in front, or in air in front that has water under it."""
    front = level.beside(cell, facing)
    y = level.y(cell) + 0.5 + STEP_Y[facing] * CART_REACH
    if is_water(level, level.state(front)):
        y += 1
    elif level.state(front) != AIR or not is_water(level, level.state_beside(front, DOWN)):
        return THROW
    x = level.x(cell) + 0.5 + STEP_X[facing] * BOAT_REACH
    z = level.z(cell) + 0.5 + STEP_Z[facing] * BOAT_REACH
    _place_vehicle(level, kind, x, y, z, YAWS[facing])
    return EMPTY


@exposed
def place_armour_stand(level: Level, cell: int, facing: int, kind: int) -> int:
    front = level.beside(cell, facing)
    x, y, z = level.x(front) + 0.5, level.y(front), level.z(front) + 0.5
    spawn_from_item(level, "minecraft:armor_stand", kind, x, y, z, YAWS[facing])
    return EMPTY


@exposed
def use_spawn_egg(level: Level, cell: int, facing: int, kind: int) -> int:
    """The mob stands on whatever is in front, unless the dispenser faces up."""
    data = level.items.component(kind, ENTITY_DATA)
    name = level.items.name(kind).removesuffix("_spawn_egg")
    name = full_name(str(data.get("id", name))) if isinstance(data, dict) else name
    if entity_type(name) is None:
        return refuse_use(level, cell, kind, "to make an unknown mob")
    _spawn_mob(level, name, kind, level.beside(cell, facing), facing != UP)
    level.vibrate(cell, ENTITY_PLACE)
    return EMPTY


@exposed
def release_mob(level: Level, cell: int, facing: int, kind: int) -> int:
    """Its bucket's water is poured first. A sulfur cube's has none."""
    front, name = level.beside(cell, facing), level.items.name(kind).removesuffix("_bucket")
    if name != "minecraft:sulfur_cube" and not empty_bucket(level, front, level.water):
        return THROW
    _spawn_mob(level, name, kind, front, True)
    level.vibrate(front, ENTITY_PLACE)
    return one(level, "bucket")


@exposed
def prime_tnt(level: Level, cell: int, facing: int, kind: int) -> int:
    if not level.settings.tnt_explodes or refuses_for_sulfur_cube(level, cell, facing, kind):
        return KEEP
    front = level.beside(cell, facing)
    x, y, z = level.x(front) + 0.5, level.y(front), level.z(front) + 0.5
    level.entities.spawn(level, "minecraft:tnt", x, y, z)
    level.vibrate(front, ENTITY_PLACE)
    return EMPTY


USES: dict[str, Use] = {
    "*minecart": place_minecart,
    "*_boat *_raft": place_boat,
    "armor_stand": place_armour_stand,
    "*_spawn_egg": use_spawn_egg,
    """cod_bucket salmon_bucket pufferfish_bucket tropical_fish_bucket axolotl_bucket
    tadpole_bucket sulfur_cube_bucket""": release_mob,
    "tnt": prime_tnt,
}
