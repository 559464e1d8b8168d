"""What a dispenser shoots: arrows, snowballs, eggs, potions, charges and fireworks."""

from __future__ import annotations

from functools import partial
from math import atan2, sqrt
from typing import Final, NamedTuple, cast

from tickwright.blocks.kernel.directions import STEP_X, STEP_Y, STEP_Z
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.items import EMPTY, stack_of
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.nbt import Byte
from tickwright.blocks.physics.inventory.throwing import (
    DISPENSE_DISTANCE,
    USUAL_UNCERTAINTY,
    with_noise,
)
from tickwright.blocks.registry.tables import short_name
from tickwright.blocks.rules.containers.dispenser.use import Use
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.projectiles.arrow import PICKUP_ALLOWED
from tickwright.engine.native import exposed, single

DEGREES: Final = 57.29577951308232
ENTITY_OF_ITEM = {
    "tipped_arrow": "arrow",
    "blue_egg": "egg",
    "brown_egg": "egg",
    "fire_charge": "small_fireball",
}


class DispenseConfig(NamedTuple):
    distance: float = DISPENSE_DISTANCE  # from the middle of the dispenser
    rise: float = 0.1
    power: float = 1.1
    uncertainty: float = USUAL_UNCERTAINTY
    keeps_item: bool = True  # whether the entity carries the item's components


@exposed
def shoot(config: DispenseConfig, level: Level, cell: int, facing: int, kind: int) -> int:
    item = short_name(level.items.name(kind))
    distance: float = config.distance
    x = level.x(cell) + 0.5 + distance * STEP_X[facing]
    y = level.y(cell) + 0.5 + distance * STEP_Y[facing] + config.rise
    z = level.z(cell) + 0.5 + distance * STEP_Z[facing]
    shot = level.entities.spawn(level, ENTITY_OF_ITEM.get(item, item), x, y, z)
    if config.keeps_item:
        shot.stack = stack_of(kind, 1)
    if shot.is_a(EntityGroup.ARROW):
        cast(Body, shot).rest = {"pickup": Byte(PICKUP_ALLOWED)}
    shot.vx = with_noise(level, STEP_X[facing], config.uncertainty) * single(config.power)
    shot.vy = with_noise(level, STEP_Y[facing], config.uncertainty) * single(config.power)
    shot.vz = with_noise(level, STEP_Z[facing], config.uncertainty) * single(config.power)
    shot.yaw = single(atan2(shot.vx, shot.vz) * DEGREES)
    shot.pitch = single(atan2(shot.vy, sqrt(shot.vx * shot.vx + shot.vz * shot.vz)) * DEGREES)
    level.entities.changed(level, shot)
    return EMPTY


CONFIGS = {
    "*arrow egg blue_egg brown_egg": DispenseConfig(),
    "snowball": DispenseConfig(keeps_item=False),
    "splash_potion lingering_potion": DispenseConfig(power=1.375, uncertainty=3.0),
    "experience_bottle": DispenseConfig(power=1.375, uncertainty=3.0, keeps_item=False),
    "fire_charge wind_charge": DispenseConfig(1.0, 0.0, 1.0, 6.6666665, keeps_item=False),
    "firework_rocket": DispenseConfig(0.5000099999997474, 0.0, 0.5, 1.0),
}
USES: dict[str, Use] = {names: partial(shoot, config) for names, config in CONFIGS.items()}
