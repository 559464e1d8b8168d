"""`data`: reads and changes the NBT of a block, an entity or a storage."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from copy import copy
from math import floor, isfinite
from typing import Any

from tickwright.blocks.build import Nbt
from tickwright.blocks.nbt import Int, parse_snbt, to_snbt
from tickwright.blocks.nbt.matching import merge
from tickwright.blocks.registry.states import quoted
from tickwright.blocks.rules.entities.player import PLAYER
from tickwright.blocks.server.commands import block_access, entity_data
from tickwright.blocks.server.commands.nbt_path import NbtPath, as_whole_tag, copied, insert
from tickwright.blocks.server.commands.positions import Position
from tickwright.blocks.server.commands.reader import INT_MAX, INT_MIN, StringReader
from tickwright.blocks.server.commands.selectors import read_entity
from tickwright.blocks.server.commands.source import CommandAction, CommandSource, Result
from tickwright.errors import TickwrightError

Edit = Callable[[Nbt], int]  # changes the data in place, and returns how many tags it changed
Values = Callable[[CommandSource], list[Any]]


class DataTarget:
    """Whatever has the data."""

    def bind(self, source: CommandSource) -> DataTarget:
        """The one that it means now, whatever a command then does. Raises if there is none."""
        return self

    def read(self, source: CommandSource) -> Nbt:
        """The caller must not change it."""
        raise NotImplementedError

    def edit(self, source: CommandSource, edit: Edit) -> int:
        raise NotImplementedError


class StorageTarget(DataTarget):
    def __init__(self, reader: StringReader) -> None:
        self._name = reader.name("a storage")

    def read(self, source: CommandSource) -> Nbt:
        return source.server.storage.read(self._name)

    def edit(self, source: CommandSource, edit: Edit) -> int:
        return edit(source.server.storage.edit(self._name))


class BlockTarget(DataTarget):
    def __init__(self, reader: StringReader) -> None:
        self._position = Position(reader, whole=True)

    def bind(self, source: CommandSource) -> DataTarget:
        self.read(source)
        return self

    def read(self, source: CommandSource) -> Nbt:
        pos = self._position.block(source)
        nbt = block_access.data_at(source.level, pos)
        if nbt is None:
            raise TickwrightError("the block there has no data")
        return nbt | {k: Int(a - b) for k, a, b in zip("xyz", pos, source.zero, strict=True)}

    def edit(self, source: CommandSource, edit: Edit) -> int:
        nbt = copied(self.read(source), 0, source.server.spend)
        if changed := edit(nbt):
            kept = {key: value for key, value in nbt.items() if key not in ("x", "y", "z")}
            block_access.set_data_at(source.level, self._position.block(source), kept)
        return changed


class EntityTarget(DataTarget):
    def __init__(self, reader: StringReader) -> None:
        self._find = read_entity(reader).one

    def bind(self, source: CommandSource) -> DataTarget:
        bound, body = copy(self), self._find(source)
        bound._find = lambda source: source.server.current(body)
        return bound

    def read(self, source: CommandSource) -> Nbt:
        return entity_data.data_of(self._find(source), source)

    def edit(self, source: CommandSource, edit: Edit) -> int:
        body = self._find(source)
        if body.kind == PLAYER:
            raise TickwrightError("a player's data cannot be changed")
        before = entity_data.data_of(body, source)
        after = copied(before, 0, source.server.spend)
        if changed := edit(after):
            entity_data.set_data(body, before, after, source)
        return changed


TARGETS: dict[str, Callable[[StringReader], DataTarget]] = {
    "block": BlockTarget,
    "entity": EntityTarget,
    "storage": StorageTarget,
}


def read_target(reader: StringReader) -> DataTarget:
    return TARGETS[reader.choice(*TARGETS)](reader)


def read_path(reader: StringReader) -> NbtPath:
    return NbtPath(reader.token("an NBT path"))


def read_values(reader: StringReader) -> Values:
    """A target and perhaps a path, which must find something."""
    target, path = read_target(reader), read_path(reader) if reader else NbtPath("{}")

    def values(source: CommandSource) -> list[Any]:
        found = path.get(target.read(source), source.server.spend)
        if not found:
            raise TickwrightError(f"there is nothing at {quoted(path.text)}")
        return found

    return values


def only(found: list[Any]) -> Any:
    if len(found) > 1:
        raise TickwrightError("the path finds more than one value")
    return found[0]


def data(reader: StringReader) -> CommandAction:
    verb = reader.choice("get", "merge", "modify", "remove")
    if verb == "get":
        return _get(reader)
    target = read_target(reader)
    if verb == "merge":
        nbt = reader.compound()
        return lambda source: target.edit(source, lambda root: int(merge(root, nbt))) or None
    path = read_path(reader)
    if verb == "remove":
        return lambda source: (
            target.edit(source, lambda root: path.remove(root, source.server.spend)) or None
        )
    return _modify(reader, target, path)


def _get(reader: StringReader) -> CommandAction:
    is_whole = not _has_path(reader)
    values, scale = read_values(reader), reader.number() if reader else None

    def run(source: CommandSource) -> int:
        value = only(values(source))
        if isinstance(value, int | float):
            if scale is None and isinstance(value, int) and INT_MIN <= value <= INT_MAX:
                return int(value)
            scaled = value * (1 if scale is None else scale)
            return int(as_whole_tag(Int, floor(scaled) if isfinite(scaled) else scaled))
        if scale is not None:
            raise TickwrightError("only a number can be scaled")
        return 1 if is_whole else len(value)

    return run


def _has_path(reader: StringReader) -> bool:
    ahead = copy(reader)
    read_target(ahead)
    return bool(ahead)


def _modify(reader: StringReader, target: DataTarget, path: NbtPath) -> CommandAction:
    verb = reader.choice("append", "prepend", "insert", "merge", "set")
    index = reader.integer() if verb == "insert" else -1 if verb == "append" else 0
    values = _read_new_values(reader)

    def run(source: CommandSource) -> Result:
        spend = source.server.spend
        # Copied first, since they may be part of what changes.
        new = [copied(value, path.depth + 1, spend) for value in values(source)]

        def fresh(value: Any) -> Any:
            return copied(value, 0, spend)

        def edit(root: Nbt) -> int:
            if verb == "set":
                return path.set(root, lambda: fresh(new[-1]), spend)
            if verb == "merge":
                found = path.get_or_create(root, dict, spend)
                if not all(isinstance(each, dict) for each in (*found, *new)):
                    raise TickwrightError("only compounds can be merged")
                return sum(max(merge(each, part) for part in fresh(new)) for each in found)
            lists = path.get_or_create(root, list, spend)
            return sum(_insert(each, index, fresh(new)) for each in lists)

        return target.edit(source, edit) or None

    return run


def _insert(into: Any, index: int, values: list[Any]) -> bool:
    if not isinstance(into, list | array):
        raise TickwrightError("the path does not name a list")
    start = at = index if index >= 0 else len(into) + index + 1
    if not 0 <= at <= len(into):
        raise TickwrightError(f"the list has no index {index}")
    for value in values:
        at += insert(into, at, value)
    return at > start


def _read_new_values(reader: StringReader) -> Values:
    kind = reader.choice("from", "string", "value")
    if kind == "value":
        given = [parse_snbt(reader.token("a value"))]
        return lambda _: given
    values = read_values(reader)
    if kind == "from":
        return values
    start, end = reader.integer() if reader else 0, reader.integer() if reader else None
    return lambda source: [
        _substring(each, start, end) for each in copied(values(source), 0, source.server.spend)
    ]


def _substring(value: Any, start: int, end: int | None) -> str:
    if not isinstance(value, int | float | str):
        raise TickwrightError("only text and numbers can be read as a string")
    text = value if isinstance(value, str) else to_snbt(value)
    first, last = (at + len(text) * (at < 0) for at in (start, len(text) if end is None else end))
    if not 0 <= first <= last <= len(text):
        raise TickwrightError(f"the text has no part from {first} to {last}")
    return text[first:last]
