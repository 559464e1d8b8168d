"""How commands read and change an entity: its data, the way that it faces, its seat and effects."""

from __future__ import annotations

from typing import cast

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.rules.entities.body import FASTEST_LOADED, Body
from tickwright.blocks.rules.entities.manager import EntityManager
from tickwright.blocks.rules.entities.nbt_fields import reals
from tickwright.blocks.rules.entities.serialization import MAX_RIDING_DEPTH, OWN, write
from tickwright.blocks.rules.mobs.living_entity import LivingEntity
from tickwright.engine.native import exposed, native, single


@exposed
def summon(level: Level, nbt: Nbt) -> Body:
    bodies = cast(EntityManager, level.entities).bodies
    count: int = len(bodies)
    level.entities.summon(level, nbt)
    return cast(Body, bodies[count])


@native
def _pile(body: Body) -> list[Body]:
    pile: list[Body] = [body]
    for each in pile:
        pile.extend(cast(Body, each).riders)
    return pile


@exposed
def data_of(body: Body) -> Nbt:
    """As the game would save it. It shares its parts with the entity."""
    return _without_own(write(body, dict.fromkeys(_pile(body), 0)))


@native
def _without_own(nbt: Nbt) -> Nbt:
    del nbt[OWN]
    for rider in nbt.get("Passengers", []):
        _without_own(rider)
    return nbt


@exposed
def set_unread(body: Body, fields: Nbt) -> None:
    """Sets fields that no rule reads, or with None removes them."""
    body.context.changes += 1
    rest = body.rest | fields
    for key, value in fields.items():
        if value is None:
            del rest[key]
    body.rest = rest


@exposed
def reload(body: Body, nbt: Nbt) -> Body:
    """Replaces it with one read from this data, which keeps its number, its seat and its riders."""
    level, ranks = body.context.level, dict.fromkeys(_pile(body), body.arrival)
    motion = [0.0 if abs(v) > FASTEST_LOADED else v for v in reals(nbt, "Motion", (0, 0, 0))]
    bodies = cast(EntityManager, level.entities).bodies
    count: int = len(bodies)
    level.entities.load(level, nbt | {"Motion": motion, OWN: write(body, ranks)[OWN]})
    new = cast(Body, bodies[count])
    body.wake()
    new.riders, body.riders = body.riders, []
    for rider in new.riders:
        cast(Body, rider).vehicle = new
    if body.vehicle is not None:
        body.vehicle.riders[body.vehicle.riders.index(body)] = new
        new.vehicle, body.vehicle = body.vehicle, None
    body.discard()
    return new


@exposed
def wake(body: Body) -> None:
    """Its speed and age are then up to date."""
    body.wake()


@exposed
def turn(body: Body, yaw: float, pitch: float) -> None:
    if not body.removed:
        body.wake()
        body.yaw, body.pitch = single(yaw), single(pitch)
        body.wake_nearby(0.0, 0.0, 0.0)  # whether two minecarts bump depends on their headings


@exposed
def mount(body: Body, vehicle: Body) -> bool:
    """Returns false if it is riding already, the vehicle is a player, or that makes a loop."""
    refused: bool = (
        body.removed or vehicle.removed or body.vehicle is not None or vehicle.root() is body
    )
    if refused or vehicle.kind == "minecraft:player":
        return False
    if len(_pile(body)) + len(_pile(vehicle.root())) > MAX_RIDING_DEPTH:
        return False
    body.boarding_cooldown = 0
    body.start_riding(vehicle)
    x, y, z = body.x, body.y, body.z
    vehicle.position_rider(body)
    body.wake_nearby(body.x - x, body.y - y, body.z - z)
    return True


@exposed
def dismount(body: Body) -> bool:
    vehicle = body.vehicle
    if vehicle is None:
        return False
    body.stop_riding()
    if isinstance(body, LivingEntity):
        vehicle.set_down(body)
    return True


@exposed
def add_effect(body: Body, name: str, amplifier: int, duration: int) -> bool:
    """Returns whether it took it."""
    before = _effect_record(body, name)
    body.add_effect(name, amplifier, duration)
    return _effect_record(body, name) is not before


@native
def _effect_record(body: Body, name: str) -> object:
    """What is replaced when it takes this effect."""
    if isinstance(body, LivingEntity):
        return cast(LivingEntity, body).effects.get(name)
    return body.rest


@exposed
def knock_back(body: LivingEntity, strength: float, dx: float, dz: float) -> None:
    body.knock_back(strength, dx, dz)


@exposed
def remove_effect(body: LivingEntity, name: str) -> None:
    body.wake()
    del body.effects[name]
