"""`give`, `clear`, `item` and `execute if items`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from tickwright.blocks.physics.loot.context import LootItem
from tickwright.blocks.server.commands.item_arguments import read_item, read_item_predicate
from tickwright.blocks.server.commands.loot import drop, modified
from tickwright.blocks.server.commands.reader import StringReader
from tickwright.blocks.server.commands.selectors import Selector, read_entities
from tickwright.blocks.server.commands.slots import (
    ENDER_START,
    EntitySlots,
    read_holders,
    read_slot,
    read_slots,
)
from tickwright.blocks.server.commands.source import CommandAction, CommandSource, Result
from tickwright.errors import TickwrightError

MOST_STACKS_GIVEN = 100


def give(reader: StringReader) -> CommandAction:
    targets, make = read_entities(reader), read_item(reader)
    count = reader.integer(1) if reader else 1

    def run(source: CommandSource) -> Result:
        limit, players = make(source, 1).get("max_stack_size") or 1, targets.players(source)
        if count > MOST_STACKS_GIVEN * limit:
            raise TickwrightError(f"at most {MOST_STACKS_GIVEN} stacks can be given at once")
        for body in players:
            slots, item = EntitySlots(source, body), make(source, count)
            slots.give(item)
            slots.save()
            for left in range(item.count, 0, -limit):
                drop(source, replace(item, count=min(left, limit)), (body.x, body.y, body.z))
        return len(players) or None

    return run


def clear(reader: StringReader) -> CommandAction:
    targets = read_entities(reader) if reader else Selector("@s")
    test = read_item_predicate(reader) if reader else lambda item, source: True
    most = reader.integer(0) if reader else None  # 0 only counts

    def run(source: CommandSource) -> Result:
        total = 0
        for body in targets.players(source):
            slots, found = EntitySlots(source, body), 0
            for slot, item in slots.items.items():
                if (isinstance(slot, str) or slot < ENDER_START) and test(item, source):
                    taken = min(item.count, most - found) if most else item.count
                    found += taken
                    item.count -= taken * (most != 0)
            slots.save()
            total += found
        return total or None

    return run


def item(reader: StringReader) -> CommandAction:
    verb, holders, slot = (
        reader.choice("replace", "modify"),
        read_holders(reader),
        read_slot(reader),
    )
    new = _read_replacement(reader) if verb == "replace" else None
    modifier = reader.name_or_data("a modifier") if new is None or reader else []

    def run(source: CommandSource) -> Result:
        given = None if new is None else new(source)
        found = [slots for slots in holders(source) if slots.key(slot) in slots.items]
        for slots in found:
            slots.items[slots.key(slot)] = modified(
                given or slots.items[slots.key(slot)], modifier, source
            )
            slots.save()
        return len(found) or None

    return run


def _read_replacement(reader: StringReader) -> Callable[[CommandSource], LootItem]:
    if reader.choice("with", "from") == "with":
        make, count = read_item(reader), reader.integer(1, 99) if reader else 1

        def made(source: CommandSource) -> LootItem:
            item = make(source, count)
            if item.count > (limit := item.get("max_stack_size") or 1):
                raise TickwrightError(f"{item.name} stacks only to {limit}")
            return item

        return made
    holders, slot = read_holders(reader, single=True), read_slot(reader)

    def copied(source: CommandSource) -> LootItem:
        for slots in holders(source):
            if slots.key(slot) in slots.items:
                return slots.items[slots.key(slot)]
        raise TickwrightError("there is no such slot to copy from")

    return copied


def count_items(reader: StringReader) -> Callable[[CommandSource], int]:
    holders, wanted, test = read_holders(reader), read_slots(reader), read_item_predicate(reader)
    return lambda source: sum(
        item.count
        for slots in holders(source)
        for slot in wanted
        if (item := slots.items.get(slots.key(slot))) and test(item, source)
    )
