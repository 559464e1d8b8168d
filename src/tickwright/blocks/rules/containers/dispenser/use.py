"""What the uses of a dispensed item have in common.

A use takes the level, the dispenser's cell and facing, and the item's kind. It returns the stack
that the item turns into (`EMPTY` if it is used up), or `KEEP`, or `THROW`. Each module lists its
uses in `USES`, by the names of items, in which `*` stands for anything.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, cast

from tickwright.blocks.kernel.items import EMPTY, stack_of
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.nbt import Int
from tickwright.blocks.physics.inventory.nbt_fields import number
from tickwright.blocks.registry.tables import short_name
from tickwright.blocks.rules.entities.body import Body
from tickwright.engine.native import exposed, native

Use = Callable[[Level, int, int, int], int]

KEEP: Final = -1  # the item stays in the dispenser as it is
THROW: Final = -2  # it has no use here, and is thrown as a dropper would throw it
DAMAGE = "minecraft:damage"


@native
def one(level: Level, item: str) -> int:
    return stack_of(level.items.kind(item), 1)


@native
def entities_in(level: Level, cell: int, groups: int) -> list[Body]:
    x, y, z = level.x(cell), level.y(cell), level.z(cell)
    count = level.entities.search(x, y, z, x + 1, y + 1, z + 1, groups)
    return [cast(Body, level.entities.found(index)) for index in range(count)]


@exposed
def refuse_use(level: Level, cell: int, kind: int, how: str) -> int:
    level.refuse("minecraft:dispenser", cell, f"use its {short_name(level.items.name(kind))} {how}")
    return KEEP


@native
def damaged(level: Level, kind: int, amount: int) -> int:
    """What a use makes of a tool. Unbreaking may spare it each point of the damage."""
    items = level.items
    components, most = items.components(kind), items.component(kind, "minecraft:max_damage")
    if "minecraft:unbreakable" in components or not isinstance(most, int):
        return KEEP
    enchantments = components.get("minecraft:enchantments")
    luck = number(enchantments, "minecraft:unbreaking") if isinstance(enchantments, dict) else 0
    taken: int = 0
    for _ in range(amount):
        taken += luck <= 0 or level.random.below(luck + 1) == 0
    if not taken:
        return KEEP
    damage = number(components, DAMAGE) + taken
    if damage >= most:
        return EMPTY
    return stack_of(items.kind_with(items.name(kind), components | {DAMAGE: Int(damage)}), 1)
