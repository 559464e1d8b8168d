"""`loot`, and the predicates and item modifiers that other commands take."""

from __future__ import annotations

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from tickwright.blocks.build import Nbt, Vec
from tickwright.blocks.physics.loot.blocks import block_table
from tickwright.blocks.physics.loot.conditions import holds
from tickwright.blocks.physics.loot.context import LootContext, LootItem
from tickwright.blocks.physics.loot.functions import modify
from tickwright.blocks.physics.loot.tables import as_damage, roll_items
from tickwright.blocks.registry.tables import full_name
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.player import PLAYER
from tickwright.blocks.server.commands import block_access
from tickwright.blocks.server.commands.entities import spawn
from tickwright.blocks.server.commands.entity_data import data_of
from tickwright.blocks.server.commands.item_arguments import read_item
from tickwright.blocks.server.commands.nbt_path import NbtPath
from tickwright.blocks.server.commands.positions import Position
from tickwright.blocks.server.commands.reader import StringReader
from tickwright.blocks.server.commands.selectors import read_entities, read_entity
from tickwright.blocks.server.commands.slots import BlockSlots, EntitySlots, read_holders, read_slot
from tickwright.blocks.server.commands.source import CommandAction, CommandSource, Result
from tickwright.errors import TickwrightError

Deliver = Callable[[CommandSource, list[LootItem]], int]  # returns how many stacks it placed
PICKUP_DELAY = 10


class CommandContext(LootContext):
    def __init__(self, source: CommandSource) -> None:
        super().__init__(source.level, source.pos)
        self._source, self.server = source, source.server.level.server
        if source.entity is not None:
            self.entities["this"] = self.subject(source.entity)

    def subject(self, body: Body) -> Nbt:
        nbt = data_of(body, self._source._replace(from_origin=False))
        return nbt if body.vehicle is None else nbt | {"Vehicle": self.subject(body.vehicle)}

    def spend(self, steps: int) -> int:
        self._source.server.spend(max(steps, 1))
        return super().spend(steps)

    def stored(self, storage: str, path: str) -> list[Any]:
        server = self._source.server
        return NbtPath(path).get(server.storage.read(full_name(storage)), server.spend)


def predicate_holds(predicate: Any, source: CommandSource) -> bool:
    context = CommandContext(source)
    with as_damage("the predicate"):
        return holds(_file("predicate", predicate, context), context)


def modified(item: LootItem, modifier: Any, source: CommandSource) -> LootItem:
    item = deepcopy(item)
    if modifier:
        context = CommandContext(source)
        with as_damage("the item modifier"):
            modify(_file("item_modifier", modifier, context), item, context)
            item.count = min(item.count, item.get("max_stack_size") or 1)
    return item


def _file(kind: str, given: Any, context: LootContext) -> Any:
    return context.resource(kind, given) if isinstance(given, str) else given


def drop(source: CommandSource, item: LootItem, point: Vec) -> None:
    random = source.level.random
    motion = [random.uniform() * 0.2 - 0.1, 0.2, random.uniform() * 0.2 - 0.1]
    nbt = {"Item": item.to_nbt(), "Motion": motion, "PickupDelay": PICKUP_DELAY}
    spawn(source, "minecraft:item", point, nbt)


def loot(reader: StringReader) -> CommandAction:
    deliver = _DELIVERIES[reader.choice(*_DELIVERIES)](reader)
    items = _ORIGINS[reader.choice(*_ORIGINS)](reader)

    def run(source: CommandSource) -> Result:
        return deliver(source, items(source))

    return run


# Where the loot comes from.


def _read_table(reader: StringReader) -> Callable[[CommandSource], list[LootItem]]:
    table = reader.name_or_data("a loot table")
    return lambda source: roll_items(table, CommandContext(source))


def _read_tool(reader: StringReader) -> Callable[[CommandSource], LootItem]:
    if not reader:
        return lambda _: LootItem.from_nbt(None)
    hand = reader.option("mainhand", "offhand")
    if hand is None:
        make = read_item(reader)
        return lambda source: make(source, 1)

    def held(source: CommandSource) -> LootItem:
        slots = None if source.entity is None else EntitySlots(source, source.entity)
        if slots is None or slots.key(hand) not in slots.items:
            raise TickwrightError("the executor has no hands")
        return slots.items[slots.key(hand)]

    return held


def _read_mine(
    reader: StringReader, table: Any = None
) -> Callable[[CommandSource], list[LootItem]]:
    """Or, with a table, `fish`."""
    position, tool = Position(reader, whole=True), _read_tool(reader)

    def items(source: CommandSource) -> list[LootItem]:
        x, y, z = pos = position.block(source)
        context = CommandContext(source._replace(pos=(x + 0.5, y + 0.5, z + 0.5)))
        context.tool = tool(source)
        if table is not None:
            return roll_items(table, context)
        context.block_entity = block_access.data_at(source.level, pos)
        return roll_items(block_table(block_access.state_at(source.level, pos), context), context)

    return items


def _read_kill(reader: StringReader) -> Callable[[CommandSource], list[LootItem]]:
    target = read_entity(reader)

    def items(source: CommandSource) -> list[LootItem]:
        body, context = target.one(source), CommandContext(source)
        if killer := context.entities.get("this"):
            roles = ["attacker", "direct_attacker"] + ["attacking_player"] * (
                killer["id"] == PLAYER
            )
            context.entities |= dict.fromkeys(roles, killer)
        context.entities["this"], context.damage_type = context.subject(body), "minecraft:magic"
        table = body.rest.get("DeathLootTable", body.kind.replace(":", ":entities/"))
        return roll_items(str(table), context)

    return items


_ORIGINS: dict[str, Callable[[StringReader], Callable[[CommandSource], list[LootItem]]]] = {
    "loot": _read_table,
    "mine": _read_mine,
    "fish": lambda reader: _read_mine(reader, reader.name_or_data("a loot table")),
    "kill": _read_kill,
}


# Where it goes.


def _read_spawn(reader: StringReader) -> Deliver:
    position = Position(reader)

    def deliver(source: CommandSource, items: list[LootItem]) -> int:
        for item in items:
            drop(source, item, position.point(source))
        return len(items)

    return deliver


def _read_give(reader: StringReader) -> Deliver:
    targets = read_entities(reader)

    def deliver(source: CommandSource, items: list[LootItem]) -> int:
        given = 0
        for body in targets.players(source):
            slots = EntitySlots(source, body)
            for item in deepcopy(items):
                before = item.count
                slots.give(item)
                given += item.count < before
            slots.save()
        return given

    return deliver


def _read_insert(reader: StringReader) -> Deliver:
    position = Position(reader, whole=True)

    def deliver(source: CommandSource, items: list[LootItem]) -> int:
        slots = BlockSlots(source, position.block(source))
        placed = sum(slots.add(item, list(slots.items)) for item in items)
        slots.save()
        return placed

    return deliver


def _read_replace(reader: StringReader) -> Deliver:
    holders, first = read_holders(reader), read_slot(reader)
    count = reader.integer(0) if reader.peek().isdecimal() else None

    def deliver(source: CommandSource, items: list[LootItem]) -> int:
        placed, wanted = 0, len(items) if count is None else count
        for slots in holders(source):
            start = slots.key(first)
            for slot in list(slots.items):
                index = (
                    slot - start
                    if isinstance(slot, int) and isinstance(start, int)
                    else 0
                    if slot == start
                    else -1
                )
                if 0 <= index < wanted:
                    slots.items[slot] = (
                        items[index] if index < len(items) else LootItem.from_nbt(None)
                    )
                    placed += 1
            slots.save()
        return placed

    return deliver


_DELIVERIES: dict[str, Callable[[StringReader], Deliver]] = {
    "spawn": _read_spawn,
    "give": _read_give,
    "insert": _read_insert,
    "replace": _read_replace,
}
