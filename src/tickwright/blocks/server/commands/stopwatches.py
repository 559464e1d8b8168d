"""`stopwatch` and `execute if stopwatch`. A tick takes 50 ms, as on a server that keeps up."""

from __future__ import annotations

from collections.abc import Callable

from tickwright.blocks.nbt import Int
from tickwright.blocks.registry.states import quoted
from tickwright.blocks.server.commands.nbt_path import as_whole_tag
from tickwright.blocks.server.commands.reader import StringReader, as_range
from tickwright.blocks.server.commands.source import CommandAction, CommandSource, Result
from tickwright.errors import TickwrightError

TICK_MS = 50


def stopwatch(reader: StringReader) -> CommandAction:
    verb, name = reader.choice("create", "query", "restart", "remove"), reader.name("a stopwatch")
    if verb == "query":
        scale = reader.number() if reader else 1
        return lambda source: int(as_whole_tag(Int, _seconds(source, name) * scale))

    def run(source: CommandSource) -> Result:
        started = source.server.storage.stopwatches
        if (name in started) == (verb == "create"):
            return None
        if verb == "remove":
            del started[name]
        else:
            started[name] = source.server.level.time * TICK_MS
        return 1

    return run


def read_elapsed_test(reader: StringReader) -> Callable[[CommandSource], int]:
    name, (least, most) = reader.name("a stopwatch"), as_range(reader.word("a range"))
    return lambda source: least <= _seconds(source, name) <= most


def _seconds(source: CommandSource, name: str) -> float:
    started = source.server.storage.stopwatches
    if name not in started:
        raise TickwrightError(f"there is no stopwatch {quoted(name)}")
    return (source.server.level.time * TICK_MS - started[name]) / 1000
