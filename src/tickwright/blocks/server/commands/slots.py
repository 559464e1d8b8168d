"""The slots of a container or an entity, by the names that commands give them."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import cast

from tickwright.blocks.build import Nbt, Pos
from tickwright.blocks.nbt import Byte
from tickwright.blocks.physics.inventory.inventory import Inventory
from tickwright.blocks.physics.loot.context import LootItem
from tickwright.blocks.registry import entity_type
from tickwright.blocks.registry.states import quoted
from tickwright.blocks.rules.entities import editing
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.player import PLAYER
from tickwright.blocks.server.commands import block_access, entity_data
from tickwright.blocks.server.commands.positions import Position
from tickwright.blocks.server.commands.reader import StringReader
from tickwright.blocks.server.commands.selectors import read_entities, read_entity
from tickwright.blocks.server.commands.source import CommandSource
from tickwright.errors import NotSimulatedError, TickwrightError

# A slot is a number in a container or a player's inventory, or else the name of equipment.
Slot = int | str
PLAYER_SLOTS, ENDER_START = 36, 200
RANGES = {
    "container": (0, 54),
    "hotbar": (0, 9),
    "inventory": (9, 27),
    "enderchest": (ENDER_START, 27),
}
WORN = ["head", "chest", "legs", "feet", "body"]
NAMED: dict[str, list[Slot]] = {
    "contents": [0],
    "weapon": ["mainhand"],
    "weapon.mainhand": ["mainhand"],
    "weapon.offhand": ["offhand"],
    "weapon.*": ["mainhand", "offhand"],
    **{f"armor.{part}": [part] for part in WORN},
    "armor.*": [*WORN],
    "saddle": ["saddle"],
}
# The entities that hold one item, and its key in their data.
HOLDERS = {"item": "Item", "item_frame": "Item", "glow_item_frame": "Item", "item_display": "item"}


def read_slots(reader: StringReader) -> list[Slot]:
    """Such as `container.3` or `armor.*`."""
    word = reader.word("a slot")
    if word in NAMED:
        return NAMED[word]
    parts = re.fullmatch(r"(\w+)\.(\*|[0-9]{1,2})", word)
    if parts and parts[1] in RANGES:
        start, count = RANGES[parts[1]]
        if parts[2] == "*":
            return list(range(start, start + count))
        if int(parts[2]) < count:
            return [start + int(parts[2])]
    if word.startswith(("horse.", "villager.", "mob.", "player.")):
        raise NotSimulatedError(f"the slot {quoted(word)} is not simulated")
    raise TickwrightError(f"{quoted(word)} is not a slot")


def read_slot(reader: StringReader) -> Slot:
    slots = read_slots(reader)
    if len(slots) > 1:
        raise TickwrightError("it takes one slot")
    return slots[0]


class Slots:
    """A copy of the items, with a key for each slot that exists. `save` puts them back."""

    items: dict[Slot, LootItem]

    def __init__(self, source: CommandSource) -> None:
        self.source = source

    def key(self, slot: Slot) -> Slot:
        return slot

    def save(self) -> None:
        raise NotImplementedError

    def add(self, item: LootItem, slots: list[Slot]) -> bool:
        """Moves what fits into these slots, in order, and returns whether any did."""
        before, limit = item.count, item.get("max_stack_size") or 1
        for slot in slots:
            held = self.items[slot]
            if not held.count or self._kind(held) == self._kind(item):
                moved = max(min(item.count, limit - held.count), 0)
                if moved:
                    self.items[slot] = LootItem(item.name, held.count + moved, item.components)
                    item.count -= moved
        return item.count < before

    def _kind(self, item: LootItem) -> int:
        return self.source.level.items.kind_with(item.name, item.components)


class BlockSlots(Slots):
    def __init__(self, source: CommandSource, pos: Pos) -> None:
        super().__init__(source)
        self._pos, table = pos, source.level.items
        stacks = enumerate(block_access.stacks_at(source.level, pos))
        self.items = {slot: LootItem.from_nbt(table.to_nbt(s) if s else None) for slot, s in stacks}

    def save(self) -> None:
        level = self.source.level
        stacks = [level.items.from_nbt(item.to_nbt()) for item in self.items.values()]
        block_access.set_stacks_at(level, self._pos, stacks)


class EntitySlots(Slots):
    def __init__(self, source: CommandSource, body: Body) -> None:
        super().__init__(source)
        self.body = body
        self._nbt = nbt = entity_data.data_of(body, source)
        self._single = HOLDERS.get(body.kind.removeprefix("minecraft:"))
        self._lists: dict[str, range] = {}
        if body.kind == PLAYER:
            self._lists = {
                "Inventory": range(PLAYER_SLOTS),
                "EnderItems": range(ENDER_START, ENDER_START + 27),
            }
        elif body.inventory is not None:
            self._lists = {"Items": range(cast(Inventory, body.inventory).size)}
        self.items = {0: self._item(nbt.get(self._single))} if self._single else {}
        for key, slots in self._lists.items():
            listed = {entry["Slot"] + slots.start: entry for entry in nbt.get(key, ())}
            self.items |= {slot: self._item(listed.get(slot)) for slot in slots}
        facts, worn = entity_type(body.kind), nbt.get("equipment")
        for part in [*WORN, "offhand", "saddle", "mainhand"] if facts and facts.living else ():
            if self.key(part) == part:
                self.items[part] = self._item(worn.get(part) if isinstance(worn, dict) else None)

    def _item(self, nbt: Nbt | None) -> LootItem:
        table = self.source.level.items
        stack = table.from_nbt(nbt)
        return LootItem.from_nbt(table.to_nbt(stack) if stack else None)

    def key(self, slot: Slot) -> Slot:
        """A scripted player holds the first slot of the hotbar."""
        return 0 if slot == "mainhand" and self.body.kind == PLAYER else slot

    def save(self) -> None:
        table = self.source.level.items
        stacks = {slot: table.from_nbt(item.to_nbt()) for slot, item in self.items.items()}
        held = {slot: table.to_nbt(stack) for slot, stack in stacks.items() if stack}
        fields: Nbt = {
            key: [{"Slot": Byte(slot - slots.start)} | held[slot] for slot in slots if slot in held]
            for key, slots in self._lists.items()
        }
        fields["equipment"] = {
            slot: nbt for slot, nbt in held.items() if isinstance(slot, str)
        } or None
        if self._single:
            fields[self._single] = held.get(0)
        if self.body.kind == PLAYER:
            editing.set_unread(self.body, fields)
        else:
            after = {key: value for key, value in (self._nbt | fields).items() if value is not None}
            entity_data.set_data(self.body, self._nbt, after, self.source)

    def give(self, item: LootItem) -> None:
        """As a player picks it up: onto stacks of its kind, and then into empty slots."""
        slots: list[Slot] = [*range(PLAYER_SLOTS)]
        self.add(item, sorted(slots, key=lambda slot: not self.items[slot].count))


def read_holders(
    reader: StringReader, single: bool = False
) -> Callable[[CommandSource], list[Slots]]:
    """`block POS` or `entity TARGETS`."""
    if reader.choice("block", "entity") == "block":
        position = Position(reader, whole=True)
        return lambda source: [BlockSlots(source, position.block(source))]
    targets = read_entity(reader) if single else read_entities(reader)
    return lambda source: [EntitySlots(source, body) for body in targets.find(source)]
