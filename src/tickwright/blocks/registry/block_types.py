"""The game's blocks, each with its properties and numbered states."""

from collections.abc import Iterable, KeysView, Mapping
from copy import copy
from functools import cache, cached_property, lru_cache
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwright.blocks.registry.states import format_state, parse_state, quoted
from tickwright.blocks.registry.tables import NAMESPACE, table
from tickwright.blocks.registry.tags import block_tag_names, tagged
from tickwright.errors import TickwrightError

DATA_VERSION: int = table("blocks")["data_version"]
_UNKNOWN_IS_LIKE = "minecraft:stone"
# A newer game's block whose name ends in one of these ways follows the rules of the older one.
FAMILIES = {
    "_slab": "minecraft:stone_slab",
    "_stairs": "minecraft:stone_stairs",
    "_wall": "minecraft:cobblestone_wall",
    "_fence": "minecraft:oak_fence",
    "_fence_gate": "minecraft:oak_fence_gate",
    "_log": "minecraft:oak_log",
    "_wood": "minecraft:oak_wood",
}


class BlockType:
    """One kind of block.

    A state's index is a mixed-radix number over the sorted properties, the last one fastest.
    Values count false then true, integers upward, directions as down, up, north, south, west,
    east, and anything else in the game's order.

    The arrays have one entry for each state, and are read-only. Numbers that the game holds as
    32-bit floats, such as friction, are given as written: round them where the last bit matters.
    """

    def __init__(
        self, name: str, properties: Mapping[str, Iterable[str]], default: int, *, known: bool
    ) -> None:
        self.name = name
        self.known = known
        self.like = name  # the block whose rules it follows
        self.properties = {key: tuple(properties[key]) for key in sorted(properties)}
        self.count = prod(len(values) for values in self.properties.values())
        self.default = self.values(default)
        physics = table("physics")
        kind = physics["kinds"][physics["blocks"][name if known else _UNKNOWN_IS_LIKE]]
        self._columns: list[int] = kind[:6]
        self.resistance: float = kind[6]
        self.hardness: float = kind[7]
        self.friction: float = kind[8]
        self.speed_factor: float = kind[9]
        self.jump_factor: float = kind[10]
        self.instrument: str = kind[11] if known else "harp"
        self.block_entity: str | None = kind[12]
        self.item: str | None = physics["odd_items"].get(name, name) if known else None
        self._texts: dict[int, str] = {}

    @cached_property
    def tags(self) -> frozenset[str]:
        """Every tag and group that it is in. To test for one, `tagged` is quicker."""
        return frozenset(tag for tag in block_tag_names() if self.like in tagged(tag))

    @cached_property
    def flags(self) -> NDArray[np.uint32]:
        """`Trait` bits."""
        return self._column(0, np.uint32)

    @cached_property
    def sturdy(self) -> NDArray[np.uint32]:
        """Which faces hold things up: bit `Support.X + face`."""
        return self._column(1, np.uint32)

    @cached_property
    def shapes(self) -> NDArray[np.int32]:
        """Collision shapes, for `shape_boxes`."""
        return self._column(2, np.int32)

    @cached_property
    def push(self) -> NDArray[np.uint8]:
        """`Push` codes."""
        return self._column(3, np.uint8)

    @cached_property
    def light(self) -> NDArray[np.uint8]:
        """The light given off."""
        return self._column(4, np.uint8)

    @cached_property
    def opacity(self) -> NDArray[np.uint8]:
        """What light loses in passing through."""
        return self._column(5, np.uint8)

    def _column(self, which: int, dtype: type) -> NDArray[Any]:
        return _repeated(self._columns[which], self.count, dtype)

    def __repr__(self) -> str:
        return f"<BlockType {self.name}>"

    def index(self, properties: Mapping[str, str]) -> int:
        """The index of a state. Properties left out take their defaults."""
        for key in properties:
            if key not in self.properties:
                choices = ", ".join(self.properties) or "none"
                raise TickwrightError(
                    f"{self.name} has no property {quoted(key)}: it has {choices}"
                )
        index = 0
        for key, values in self.properties.items():
            value = properties.get(key, self.default[key])
            if value not in values:
                raise TickwrightError(
                    f"{self.name} cannot have {key}={quoted(value)[1:-1]}: "
                    f"{key} is one of {', '.join(values)}"
                )
            index = index * len(values) + values.index(value)
        return index

    def values(self, index: int) -> dict[str, str]:
        """The properties of the state with this index."""
        if not 0 <= index < self.count:
            raise IndexError(f"{self.name} has no state {index}")
        stride = self.count
        found = {}
        for key, values in self.properties.items():
            stride //= len(values)
            found[key] = values[index // stride % len(values)]
        return found

    def state(self, index: int) -> str:
        """The text of the state with this index."""
        text = self._texts.get(index)
        if text is None:
            text = self._texts[index] = format_state(self.name, self.values(index))
        return text


@cache
def _repeated(column: int, count: int, dtype: type) -> NDArray[Any]:
    period = [int(value) for value in table("physics")["columns"][column].split()]
    values: NDArray[Any] = np.array(period * (count // len(period)), dtype)
    values.flags.writeable = False
    return values


def block_names() -> KeysView[str]:
    """The full name of every block, in the game's order."""
    blocks: dict[str, object] = table("blocks")["blocks"]
    return blocks.keys()


def block_type(name: str) -> BlockType | None:
    """The block with this full name, if the game has one or it is of one of the `FAMILIES`."""
    if name in block_names():
        return _known_type(name)
    return _newer_type(name) if name.startswith(NAMESPACE) else None


@lru_cache(maxsize=4096)
def _newer_type(name: str) -> BlockType | None:
    for ending, older in FAMILIES.items():
        if name.endswith(ending):
            kind = copy(_known_type(older))
            kind.name, kind.item, kind._texts = name, name, {}
            return kind
    return None


@cache
def _known_type(name: str) -> BlockType:
    layout, default = table("blocks")["blocks"][name]
    return BlockType(name, table("blocks")["layouts"][layout], default, known=True)


def unknown_block_type(name: str, properties: Mapping[str, tuple[str, ...]]) -> BlockType:
    """A modded or newer block, taken to be a plain full cube that conducts."""
    return BlockType(name, properties, 0, known=False)


@lru_cache(maxsize=4096)
def complete_state(text: str) -> str:
    """Check a state that a user typed, and fill in its defaults. Modded blocks pass unchecked."""
    name, properties = parse_state(text)
    if name in block_names():
        block = _known_type(name)
        return block.state(block.index(properties))
    if name.startswith(NAMESPACE):
        raise TickwrightError(
            f"there is no block called {quoted(name)}{suggestion(name, block_names())}"
        )
    return format_state(name, properties)


def suggestion(name: str, among: Iterable[str]) -> str:
    from difflib import get_close_matches

    names = [known.removeprefix(NAMESPACE) for known in among]
    close = get_close_matches(name.removeprefix(NAMESPACE)[:100], names, n=3)
    return f": did you mean {' or '.join(close)}?" if close else ""
