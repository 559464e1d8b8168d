"""Reading and setting a block's items from Python."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache, partial
from numbers import Integral
from typing import Any

from tickwright.blocks.item_stack import ItemStack
from tickwright.blocks.kernel.access import locate
from tickwright.blocks.kernel.items import EMPTY, count_of, kind_of, stack_of
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.nbt import parse_snbt
from tickwright.blocks.physics.inventory.container_block import container_at
from tickwright.blocks.physics.inventory.inventory import Inventory, signal_of
from tickwright.blocks.registry import item_names
from tickwright.blocks.registry.tables import NAMESPACE, full_name
from tickwright.engine.native import exposed, native
from tickwright.errors import OutOfMemoryError, TickwrightError


@exposed
def contents(level: Level, cell: int) -> dict[int, ItemStack]:
    """The block's own slots, without the empty ones: half of a double chest has 27."""
    inventory = _inventory(level, cell)
    found = {}
    for slot in range(inventory.size):
        if stack := inventory.slots[slot]:
            found[slot] = shown_stack(level, kind_of(stack), count_of(stack))
    return found


@exposed
def items_at(level: Level, pos: Any) -> dict[int, ItemStack]:
    """`World.items`. Scripts call it on every tick, so it takes the lock in compiled code."""
    level.lock.acquire()
    try:
        return contents(level, locate(level, pos, False))
    finally:
        level.lock.release()


@exposed
def set_items_at(level: Level, pos: Any, wanted: Mapping[int, tuple[Any, ...]]) -> None:
    """`World.set_items`, likewise."""
    level.lock.begin()
    try:
        set_contents(level, locate(level, pos, False), wanted)
        level.finish()
    except MemoryError as error:
        raise OutOfMemoryError.of(error) from None
    finally:
        level.lock.end()


@exposed
def set_contents(level: Level, cell: int, wanted: Mapping[int, tuple[Any, ...]]) -> None:
    """Replaces every slot. A stack is (name, count) or (name, count, components)."""
    inventory = _inventory(level, cell)
    if type(wanted) is not dict and not isinstance(wanted, Mapping):
        raise TickwrightError("items are given as {slot: (name, count)}")
    stacks = [EMPTY] * inventory.size
    for slot, stack in wanted.items():
        if not _is_between(slot, 0, inventory.size - 1):
            raise TickwrightError(
                f"{_describe(level, cell)} has slots 0 to {inventory.size - 1}, not {slot!r}"
            )
        stacks[slot] = _stack(level, inventory, stack)
    _replace(level, inventory, stacks)


@exposed
def fill_to_signal(level: Level, cell: int, strength: Any, item: str | None = None) -> None:
    """Leaves the fewest of an item that make a comparator read `strength`.

    The item is redstone unless given. Both halves of a double chest are filled, as one.
    """
    if not _is_between(strength, 0, 15):
        raise TickwrightError(f"a signal strength is from 0 to 15, not {strength!r}")
    _inventory(level, cell)
    refusal = level.refusal
    whole = container_at(level, cell)
    level.refusal = refusal  # what any loot table gave is about to be replaced
    item = "redstone" if item is None else item
    kind = _kind(level, item, {})
    if whole is None or not whole.reads_fullness or not kind:
        raise TickwrightError(f"{_describe(level, cell)} gives no signal for {item}")
    limit = level.items.limit(kind)
    count: int = 0
    while signal_of(count / limit, whole.size) < strength:
        count += 1
    if signal_of(count / limit, whole.size) != strength:
        raise TickwrightError(
            f"no number of {item} makes {_describe(level, cell)} give a signal of {strength}"
        )
    stacks = [stack_of(kind, min(limit, count - slot * limit)) for slot in range(whole.size)]
    _replace(level, whole, stacks)


@native
def _replace(level: Level, inventory: Inventory, stacks: list[int]) -> None:
    inventory.forget_loot_table(level)
    inventory.assign(level, stacks)
    inventory.changed(level)


@native
def _inventory(level: Level, cell: int) -> Inventory:
    block_entity = level.block_entities.at(level, cell)
    if not isinstance(block_entity, Inventory):
        raise TickwrightError(f"{_describe(level, cell)} holds no items")
    return block_entity


@native
def _describe(level: Level, cell: int) -> str:
    name = level.states.type_of(level.state(cell)).name.removeprefix(NAMESPACE)
    return "air" if name == "air" else f"the {name} at {','.join(map(str, level.position(cell)))}"


@native
def _stack(level: Level, inventory: Inventory, given: Any) -> int:
    if isinstance(given, ItemStack):
        given = (given.item, given.amount, given.components)
    if not isinstance(given, tuple | list) or len(given) not in (2, 3):
        raise TickwrightError(f"a stack is (name, count) or (name, count, components): {given!r}")
    kind = _kind(level, given[0], given[2] if len(given) == 3 else {})
    limit = inventory.limit(level, kind)
    if not _is_between(given[1], 0, limit):
        raise TickwrightError(f"a slot there holds 0 to {limit} of {given[0]}, not {given[1]!r}")
    return stack_of(kind, given[1])


@native
def _kind(level: Level, name: Any, components: Any) -> int:
    if not isinstance(name, str) or (
        full_name(name).startswith(NAMESPACE) and full_name(name) not in item_names()
    ):
        raise TickwrightError(f"there is no item called {name!r}")
    if type(components) is dict and not components:
        return level.items.kind(name)
    if isinstance(components, str):
        components = parse_snbt(components)
    if not isinstance(components, dict) or {type(key) for key in components} - {str}:
        raise TickwrightError(f"the components of {name} must be a compound, not {components!r}")
    nbt = level.items.upgraded({"id": name, "components": components})
    return kind_of(level.items.from_nbt(nbt))


def _is_between(number: Any, low: Any, high: Any) -> bool:
    is_whole = type(number) is int or isinstance(number, Integral)
    return is_whole and bool(low <= int(number) <= high)


@exposed
def stacks_in(level: Level, cell: int) -> list[int]:
    return _inventory(level, cell).stacks()


@exposed
def unpack_loot(level: Level, cell: int) -> list[int]:
    """The same, once any loot table has been rolled."""
    container_at(level, cell)
    return stacks_in(level, cell)


@exposed
def shown_stack(level: Level, kind: int, amount: int) -> ItemStack:
    """Its components are looked up only if they are asked for."""
    items = level.items
    if items.bare[kind] == kind:
        return _plain_stack(items.name(kind), amount)
    shown = _new_stack(items.name(kind), amount)
    shown._components = partial(items.components, kind)
    return shown


def _new_stack(name: str, amount: int) -> ItemStack:
    return tuple.__new__(ItemStack, (name, amount))


_plain_stack = lru_cache(1024)(_new_stack)


@exposed
def checked_stack(level: Level, given: Any) -> int:
    """The level's number for an `ItemStack`, which must fit in one slot."""
    kind = _kind(level, given.item, given.components)
    limit = level.items.limit(kind)
    if not _is_between(given.amount, 0, limit):
        raise TickwrightError(f"a stack of {given.item} is at most {limit}, not {given.amount!r}")
    return stack_of(kind, given.amount)


@exposed
def kind_and_count(stack: int) -> tuple[int, int]:
    return kind_of(stack), count_of(stack)
