"""The commands that only say, show or play something. Each adds to `world.functions.messages`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tickwright.blocks.nbt import parse_snbt, to_snbt
from tickwright.blocks.server.commands.data import TARGETS, read_path
from tickwright.blocks.server.commands.entity_data import name_of
from tickwright.blocks.server.commands.nbt_path import copied
from tickwright.blocks.server.commands.reader import StringReader
from tickwright.blocks.server.commands.scores import read_holders
from tickwright.blocks.server.commands.selectors import Selector, read_entities
from tickwright.blocks.server.commands.source import (
    CommandAction,
    CommandSource,
    LimitError,
    Result,
)
from tickwright.blocks.server.commands.text import plain_text
from tickwright.errors import NotSimulatedError, TickwrightError

EVERYONE = Selector("@a")
RESOLVING_STEPS = 10


def _showing(text: Callable[[CommandSource], str], audience: Selector | None) -> CommandAction:
    """It is recorded even if no player is there, though the command then fails, as in the game."""

    def run(source: CommandSource) -> Result:
        source.server.say(text(source))
        return 1 if audience is None else len(audience.players(source)) or None

    return run


def _say(reader: StringReader, audience: Selector | None = None) -> CommandAction:
    message = reader.rest("a message")
    return _showing(lambda _: message, audience)


def _tellraw(reader: StringReader, audience: Selector | None = None) -> CommandAction:
    audience = audience or read_entities(reader)
    component = parse_snbt(reader.rest("a message"))
    return _showing(lambda source: _text(component, source, 0), audience)


def _text(component: Any, source: CommandSource, depth: int) -> str:
    return plain_text(component, lambda part, at: _resolved(part, source, at), depth)


def _resolved(part: dict[str, Any], source: CommandSource, depth: int) -> str:
    """The text of a score, a selector or some NBT: nothing if it is not found."""
    spend = source.server.spend
    spend(RESOLVING_STEPS)
    try:
        if isinstance(score := part.get("score"), dict):
            holders = read_holders(StringReader(str(score.get("name"))))(source)
            value = (
                source.server.scoreboard.score(holders[0], str(score.get("objective")))
                if holders
                else None
            )
            return "" if value is None else str(value)
        if "selector" in part:
            return ", ".join(map(name_of, Selector(str(part["selector"])).find(source)))
        for kind in TARGETS.keys() & part.keys() if "nbt" in part else ():
            root = TARGETS[kind](StringReader(str(part[kind]))).read(source)
            found = read_path(StringReader(str(part["nbt"]))).get(root, spend)
            return ", ".join(
                _text(each, source, depth + 1) if part.get("interpret") else _written(each)
                for each in copied(found, 0, spend)
            )
    except (LimitError, NotSimulatedError):
        raise
    except TickwrightError:
        pass
    return ""


def _written(value: Any) -> str:
    return value if isinstance(value, str) else to_snbt(value, sort=True)


def _title(reader: StringReader) -> CommandAction:
    audience = read_entities(reader)
    verb = reader.choice("title", "subtitle", "actionbar", "clear", "reset", "times")
    if verb in ("title", "subtitle", "actionbar"):
        return _tellraw(reader, audience)
    for _ in range(3 * (verb == "times")):
        reader.ticks()
    return lambda source: len(audience.players(source)) or None


def _as_typed(name: str) -> Callable[[StringReader], CommandAction]:
    def parse(reader: StringReader) -> CommandAction:
        text = f"{name} {reader.rest('its arguments')}"
        return _showing(lambda _: text, EVERYONE)

    return parse


COMMANDS: dict[str, Callable[[StringReader], CommandAction]] = {
    **dict.fromkeys(("say", "me", "teammsg", "tm"), _say),
    **dict.fromkeys(("msg", "tell", "w"), lambda reader: _say(reader, read_entities(reader))),
    "tellraw": _tellraw,
    "title": _title,
    **{name: _as_typed(name) for name in ("dialog", "particle", "playsound", "stopsound")},
}
