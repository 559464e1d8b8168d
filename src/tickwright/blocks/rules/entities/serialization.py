"""Entities to and from NBT, and as users see them."""

from __future__ import annotations

from typing import Final, cast

from tickwright.blocks.build import Nbt
from tickwright.blocks.item_stack import ItemStack
from tickwright.blocks.kernel.entities import EntityView
from tickwright.blocks.kernel.items import count_of, kind_of
from tickwright.blocks.nbt import Int
from tickwright.blocks.physics.collision.context import EntityContext
from tickwright.blocks.physics.inventory.editing import shown_stack
from tickwright.blocks.physics.inventory.inventory import Inventory
from tickwright.blocks.physics.maths import EDGE
from tickwright.blocks.registry import entity_type
from tickwright.blocks.registry.states import quoted
from tickwright.blocks.registry.tables import full_name
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.entity_classes import entity_class
from tickwright.blocks.rules.entities.nbt_fields import compound, damaged, reals, whole
from tickwright.blocks.rules.mobs.equipment import shown_equipment
from tickwright.blocks.rules.mobs.mob import Mob
from tickwright.engine.native import native, single
from tickwright.errors import TickwrightError

OWN = "tickwright:state"
MAX_RIDING_DEPTH: Final = 60  # of riders on riders


@native
def make(context: EntityContext, name: str) -> Body:
    body_class, width, height, eye_height, fireproof = entity_class(name)
    body: Body = body_class(context, name, width, height)
    body.fireproof |= fireproof
    body.eyes = single(eye_height)
    return body


@native
def read(
    context: EntityContext, nbt: Nbt, strict: bool, pile: list[Body], vehicle: Body | None
) -> None:
    """Appends an entity and then its riders to `pile`, and changes nothing in the world."""
    if not isinstance(nbt.get("id"), str):
        raise damaged("id", "a name")
    name = full_name(nbt["id"])
    if strict and (entity_type(name) is None or name == "minecraft:player"):
        raise TickwrightError(f"there is no entity called {quoted(name)} to summon")
    body, own = make(context, name), compound(nbt, OWN)
    x, y, z = reals(nbt, "Pos", [0, 0, 0] if vehicle is None else [vehicle.x, vehicle.y, vehicle.z])
    if not (abs(x) <= EDGE and abs(y) <= EDGE and abs(z) <= EDGE):
        raise damaged("position", f"within {EDGE:,.0f} blocks of the world's middle")
    body.x, body.y, body.z = x, y, z
    body.rest = {key: value for key, value in nbt.items() if key not in (OWN, "Passengers")}
    body.load(nbt, own)
    body.place(x, y, z)
    body.number, body.arrival = max(0, whole(own, "number")), whole(own, "arrival")
    pile.append(body)
    if vehicle is not None:
        body.vehicle = vehicle
        vehicle.riders.append(body)
    riders = nbt.get("Passengers", [])
    if not isinstance(riders, list) or {type(rider) for rider in riders} - {dict}:
        raise damaged("Passengers", "a list of entities")
    if riders and _height_in_pile(body) >= MAX_RIDING_DEPTH:
        raise TickwrightError(f"entities can ride each other at most {MAX_RIDING_DEPTH} deep")
    for rider in riders:
        read(context, rider, strict, pile, body)


@native
def _height_in_pile(body: Body) -> int:
    return 1 if body.vehicle is None else 1 + _height_in_pile(body.vehicle)


@native
def write(body: Body, ranks: dict[Body, int]) -> Nbt:
    """`ranks` gives each one's place in the order of arrival."""
    body.catch_up()
    nbt = dict(body.rest)
    own: Nbt = {"number": Int(body.number), "arrival": Int(ranks[body])}
    body.save(nbt, own)
    nbt[OWN] = own
    if body.riders:
        nbt["Passengers"] = [write(rider, ranks) for rider in body.riders]
    return nbt


@native
def view(body: Body) -> EntityView:
    body.catch_up()
    x, y, z = body.context.level.origin
    stacks = [] if body.inventory is None else cast(Inventory, body.inventory).stacks()
    return EntityView(
        body.kind,
        (body.x - x, body.y - y, body.z - z),
        (body.vx, body.vy, body.vz),
        _named(body.context, body.stack) if body.stack else None,
        {slot: _named(body.context, stack) for slot, stack in enumerate(stacks) if stack},
        body.number,
        None if body.vehicle is None else body.vehicle.number,
        *(_of_mob(cast(Mob, body)) if isinstance(body, Mob) else ()),
    )


@native
def _of_mob(mob: Mob) -> tuple[int, float, dict[str, tuple[int, int]], dict[str, ItemStack]]:
    effects = {}
    for effect in mob.effects.values():
        effects[effect.name] = effect.amplifier + 1, effect.duration
    return mob.age, mob.health, effects, shown_equipment(mob.rest)


@native
def _named(context: EntityContext, stack: int) -> ItemStack:
    return shown_stack(context.level, kind_of(stack), count_of(stack))
