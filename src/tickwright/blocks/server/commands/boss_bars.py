"""`bossbar`. A bar keeps the numbers that commands can read back, and nothing of how it looks."""

from __future__ import annotations

from collections.abc import Callable

from tickwright.blocks.registry.states import quoted
from tickwright.blocks.server.commands.reader import StringReader
from tickwright.blocks.server.commands.selectors import read_entities
from tickwright.blocks.server.commands.source import CommandAction, CommandSource, Result
from tickwright.blocks.server.commands.storage import NEW_BOSS_BAR
from tickwright.errors import TickwrightError


def bossbar(reader: StringReader) -> CommandAction:
    verb = reader.choice("add", "remove", "list", "get", "set")
    if verb == "list":
        return lambda source: len(source.server.storage.boss_bars)
    name = reader.name("a boss bar")
    if verb == "get":
        key = reader.choice(*NEW_BOSS_BAR)
        return lambda source: _bar(source, name)[key]
    if verb == "set":
        return _set(reader, name)
    if verb == "add":
        reader.rest("its title")

    def run(source: CommandSource) -> Result:
        bars = source.server.storage.boss_bars
        if (name in bars) == (verb == "add"):
            return None
        if verb == "add":
            bars[name] = NEW_BOSS_BAR
        else:
            del bars[name]
        return len(bars)

    return run


def _set(reader: StringReader, name: str) -> CommandAction:
    key = reader.choice(*NEW_BOSS_BAR, "color", "name", "style")
    if key not in NEW_BOSS_BAR:
        reader.rest("a value")
        return lambda source: 0 if _bar(source, name) else None
    players = read_entities(reader) if key == "players" and reader else None
    given = reader.boolean() if key == "visible" else key != "players" and reader.integer(0)

    def run(source: CommandSource) -> Result:
        value = len(players.players(source)) if players else int(given)
        if _bar(source, name)[key] == value:
            return None
        setter(source, name, key)(value)
        return 0 if key == "visible" else value

    return run


def setter(source: CommandSource, name: str, key: str) -> Callable[[int], None]:
    """Raises now if there is no such bar."""
    _bar(source, name)
    bars = source.server.storage.boss_bars
    return lambda value: bars.update({name: bars[name] | {key: value}} if name in bars else {})


def _bar(source: CommandSource, name: str) -> dict[str, int]:
    if name not in source.server.storage.boss_bars:
        raise TickwrightError(f"there is no boss bar {quoted(name)}")
    return source.server.storage.boss_bars[name]
