"""What a page shows of the things that blocks and entities hold."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, cast

from tickwright.blocks.analysis.naming.notation import short
from tickwright.blocks.build import Nbt
from tickwright.blocks.formats.text import plain_text, sign_lines
from tickwright.blocks.item_stack import ItemStack, compounds
from tickwright.blocks.kernel.entities import EntityView
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.physics.inventory.editing import kind_and_count, shown_stack
from tickwright.blocks.physics.inventory.inventory import Inventory
from tickwright.blocks.registry import entity_type
from tickwright.blocks.viewer.colours import colour_of


def block_facts(nbt: Nbt) -> dict[str, Any]:
    """A block entity's text, items and output, where it has them."""
    stacks = {int(it.get("Slot", 0)): ItemStack.from_nbt(it) for it in compounds(nbt.get("Items"))}
    facts: dict[str, Any] = {
        "lines": sign_lines(nbt),
        "label": plain_text(nbt.get("CustomName", "")),
        "slots": {slot: str(stack) for slot, stack in stacks.items() if stack},
    }
    output = {"output": int(nbt["OutputSignal"])} if "OutputSignal" in nbt else {}
    return {key: fact for key, fact in facts.items() if fact} | output


def entity_stacks(level: Level) -> dict[int, list[int]]:
    """By each entity's number, the stacks that it is or holds."""
    entities: Any = level.entities
    return {
        body.number: [
            body.stack,
            *(cast(Inventory, body.inventory).stacks() if body.inventory else ()),
        ]
        for body in entities.bodies
    }


class StackTexts(dict[int, str]):
    """The text of each of a level's own stacks, worked out once."""

    def __init__(self, level: Level) -> None:
        self._level = level

    def __missing__(self, stack: int) -> str:
        self[stack] = str(shown_stack(self._level, *kind_and_count(stack)))
        return self[stack]

    def of(self, stacks: list[int]) -> list[str]:
        return [self[stack] for stack in stacks if stack]


def entity_look(entity: EntityView) -> dict[str, Any]:
    shown = entity.item.item if entity.item else entity.kind
    return _look(entity.kind, shown) | {"number": entity.number}


@lru_cache(maxsize=4096)
def _look(name: str, shown: str) -> dict[str, Any]:
    kind = entity_type(name)
    return {
        "kind": short(name),
        "size": [kind.width, kind.height] if kind else [0.5, 0.5],
        "colour": colour_of(short(shown)),
    }
