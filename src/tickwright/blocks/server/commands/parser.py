"""Turns the text of a function into commands. A mistake in it is found here, and names its line."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn

from tickwright.blocks.build import Nbt
from tickwright.blocks.nbt import to_snbt
from tickwright.blocks.registry.states import quoted
from tickwright.blocks.server.commands import (
    blocks,
    boss_bars,
    data,
    entities,
    health,
    items,
    loot,
    messages,
    scores,
    spread_players,
    stopwatches,
    teams,
    world_settings,
)
from tickwright.blocks.server.commands.command import Call, Command, CommandStage, StageKind
from tickwright.blocks.server.commands.conditions import CONDITIONS, Condition
from tickwright.blocks.server.commands.execute import CHANGES
from tickwright.blocks.server.commands.reader import StringReader
from tickwright.blocks.server.commands.source import CommandAction, CommandSource, Result
from tickwright.errors import NotSimulatedError, TickwrightError

LONGEST_COMMAND = 2_000_000  # the game's limit
LONGEST_REMEMBERED = 2_000
LONG_COMMAND = 1_000  # characters, past which running it counts as more than one step
_VARIABLE = re.compile(r"\$\((\w*)\)")
# The game's other commands, and then those of versions before 1.17.
NOT_SIMULATED = """advancement attribute ban ban-ip banlist datapack debug defaultgamemode
    deop enchant experience fetchprofile fillbiome gamemode help jfr kick list
    locate op pardon pardon-ip perf place publish recipe reload save-all save-off save-on seed
    setidletimeout setworldspawn spawnpoint spectate stop swing test tick transfer
    trigger unpublish version waypoint whitelist xp
    achievement blockdata entitydata replaceitem stats testfor testforblock testforblocks
    toggledownfall""".split()  # noqa: SIM905


class Macro(NamedTuple):
    """A line that starts with `$`. It is parsed once its variables have values."""

    text: str
    where: str

    def filled(self, arguments: Nbt, source: CommandSource) -> Command:
        pieces = _VARIABLE.split(self.text[1:])
        for at in range(1, len(pieces), 2):
            if pieces[at] not in arguments:
                raise TickwrightError(f"{self.where} needs the argument {quoted(pieces[at])}")
            pieces[at] = _macro_text(arguments[pieces[at]])
            source.server.spend(5 + len(pieces[at]) // 8)
        source.server.spend(len(self.text) // 8)
        return parse_line("".join(pieces), self.where)


def _macro_text(value: Any) -> str:
    if isinstance(value, float):
        # The game writes no exponent, no suffix, and no zero before the point.
        text = f"{value:.15f}".rstrip("0").rstrip(".")
        return re.sub(r"^(-?)0\.", r"\1.", text)
    return (
        str(int(value))
        if isinstance(value, int)
        else value
        if isinstance(value, str)
        else to_snbt(value, sort=True)
    )


def located(error: TickwrightError, where: str, text: str) -> TickwrightError:
    return type(error)(f"{where}, {quoted(text)}: {error}")


def parse(text: str, file: str = "") -> tuple[Command | Macro, ...]:
    """Only a function's file may have macros."""
    lines: list[Command | Macro] = []
    for number, line in _lines(text):
        where = f"{file} line {number}".lstrip()
        is_macro = file and line.startswith("$") and _VARIABLE.search(line)
        lines.append(Macro(line, where) if is_macro else parse_line(line, where))
    return tuple(lines)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Without comments and empty lines. A line that ends in a backslash goes on in the next."""
    pieces: list[str] = []
    for number, line in enumerate([*re.split(r"\r\n|\r|\n", text), ""], 1):
        pieces.append(line.strip().removesuffix("\\"))
        if not line.rstrip().endswith("\\"):
            command = "".join(pieces)
            if command and not command.startswith("#"):
                yield number - len(pieces) + 1, command
            pieces = []


def parse_line(text: str, where: str) -> Command:
    try:
        if len(text) > LONGEST_COMMAND:
            raise TickwrightError(f"a command has at most {LONGEST_COMMAND:,} characters")
        parsed = _remembered(text) if len(text) <= LONGEST_REMEMBERED else _parse_command(text)
    except TickwrightError as error:
        raise located(error, where, text) from None
    return Command(parsed.stages, parsed.action, parsed.name, text, where)


def _parse_command(text: str) -> Command:
    reader, stages = StringReader(text.strip().removeprefix("/")), list[CommandStage]()
    action: CommandAction | Call | None = None
    while action is None:
        length, name = len(reader), reader.word("a command").removeprefix("minecraft:")
        try:
            if name == "execute":
                action = _execute(reader, stages)
            elif name == "return":
                action = _return(reader, stages)
            elif name in COMMANDS:
                action = COMMANDS[name](reader)
            elif name in NOT_SIMULATED:
                raise NotSimulatedError(f"the command {name} is not simulated")
            else:
                raise TickwrightError(f"{quoted(name)} is not a command")
        except NotSimulatedError as error:  # it stops a run only if it is reached
            return Command(tuple(stages), Unsimulated(str(error)), name)
    reader.end()
    if length > LONG_COMMAND and not isinstance(action, Call):
        action = _costing(length // 8, action)
    return Command(tuple(stages), action, name)


def _costing(steps: int, action: CommandAction) -> CommandAction:
    def run(source: CommandSource) -> Result:
        source.server.spend(steps)
        return action(source)

    return run


_remembered = lru_cache(maxsize=8192)(_parse_command)


@dataclass
class Unsimulated:
    reason: str

    def __call__(self, source: CommandSource) -> NoReturn:
        raise NotSimulatedError(self.reason)


def _execute(reader: StringReader, stages: list[CommandStage]) -> CommandAction | None:
    """Adds its stages. Returns the condition that it ends with, or None if it ends with `run`."""
    if reader.peek().startswith("@"):
        raise NotSimulatedError("the `execute` of versions before 1.13 is not simulated")
    while (word := reader.choice("run", "if", "unless", *CHANGES)) != "run":
        if word in CHANGES:
            stages.append(CommandStage(StageKind.CHANGE, CHANGES[word](reader)))
            continue
        kind = reader.choice("function", *CONDITIONS)
        if kind == "function":
            stages.append(
                CommandStage(StageKind.FUNCTION_TEST, (reader.name("a function"), word == "if"))
            )
            continue
        test = CONDITIONS[kind](reader)
        test = test if word == "if" else _negated(test)
        if not reader:
            return lambda source: int(count) if (count := test(source)) else None
        stages.append(CommandStage(StageKind.TEST, test))
    return None


def _negated(test: Condition) -> Condition:
    return lambda source: not test(source)


def _return(reader: StringReader, stages: list[CommandStage]) -> CommandAction | None:
    stages.append(CommandStage(StageKind.RETURN))
    if reader.option("run"):
        return None
    value = None if reader.option("fail") else reader.integer()
    return lambda _: value


def _function(reader: StringReader) -> Call:
    name = reader.name("a function")
    if not reader:
        return Call(name)
    if not reader.option("with"):
        given = reader.compound()
        return Call(name, lambda _: given)
    values = data.read_values(reader)

    def arguments(source: CommandSource) -> Nbt:
        found = data.only(values(source))
        if not isinstance(found, dict):
            raise TickwrightError("a function's arguments must be a compound")
        return found

    return Call(name, arguments)


def _schedule(reader: StringReader) -> CommandAction:
    verb, name = reader.choice("function", "clear"), reader.name("a function")
    if verb == "clear":
        return lambda source: source.server.unschedule(name) or None
    ticks = reader.ticks(1)
    appends = bool(reader) and reader.choice("append", "replace") == "append"

    def run(source: CommandSource) -> Result:
        if not appends:
            source.server.unschedule(name)
        return source.server.schedule(name, ticks)

    return run


COMMANDS: dict[str, Callable[[StringReader], CommandAction | Call]] = {
    "bossbar": boss_bars.bossbar,
    "clear": items.clear,
    "clone": blocks.clone,
    "damage": health.damage,
    "data": data.data,
    "difficulty": world_settings.difficulty,
    "effect": health.effect,
    "fill": blocks.fill,
    "forceload": world_settings.forceload,
    "function": _function,
    "gamerule": world_settings.gamerule,
    "give": items.give,
    "item": items.item,
    "kill": entities.kill,
    "loot": loot.loot,
    "random": scores.random,
    "ride": entities.ride,
    "rotate": entities.rotate,
    "schedule": _schedule,
    "scoreboard": scores.scoreboard,
    "setblock": blocks.setblock,
    "spreadplayers": spread_players.spreadplayers,
    "stopwatch": stopwatches.stopwatch,
    "summon": entities.summon,
    "tag": entities.tag,
    "team": teams.team,
    "teleport": entities.teleport,
    "time": world_settings.time,
    "tp": entities.teleport,
    "weather": world_settings.weather,
    "worldborder": world_settings.worldborder,
    **messages.COMMANDS,
}
