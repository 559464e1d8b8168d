"""`scoreboard` and `random`."""

from __future__ import annotations

import operator
from collections.abc import Callable

from tickwright.blocks.server.commands.reader import (
    INT_MAX,
    INT_MIN,
    StringReader,
    as_range,
    to_int32,
)
from tickwright.blocks.server.commands.scoreboard import holder_of
from tickwright.blocks.server.commands.selectors import read_entities, read_entity
from tickwright.blocks.server.commands.source import CommandAction, CommandSource, Result
from tickwright.engine.rng import Stream
from tickwright.errors import TickwrightError

Holders = Callable[[CommandSource], list[str]]

# Division rounds down, and a remainder has the divisor's sign, in the game as in Python.
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "=": lambda _, other: other,
    "+=": operator.add,
    "-=": operator.sub,
    "*=": operator.mul,
    "/=": operator.floordiv,
    "%=": operator.mod,
    "<": min,
    ">": max,
    "><": lambda _, other: other,
}


def read_holders(reader: StringReader, single: bool = False) -> Holders:
    """A selector, `*` for all that have a score, or any other name."""
    if reader.peek().startswith("@"):
        selector = read_entity(reader) if single else read_entities(reader)
        return lambda source: [holder_of(body) for body in selector.find(source)]
    names = [reader.word("a score holder")]
    if names == ["*"]:
        return _everyone
    return lambda _: names


def _everyone(source: CommandSource) -> list[str]:
    holders = source.server.scoreboard.holders()
    source.server.spend(len(holders))
    return holders


def scoreboard(reader: StringReader) -> CommandAction:
    if reader.choice("objectives", "players") == "objectives":
        return _objectives(reader)
    verb = reader.choice(*_PLAYERS)
    return _PLAYERS[verb](reader)


def _objectives(reader: StringReader) -> CommandAction:
    verb = reader.choice("add", "remove", "list", "modify", "setdisplay")
    if verb == "list":
        return lambda source: len(source.server.scoreboard.objectives)
    name = reader.word("an objective")
    criterion = reader.word("a criterion") if verb == "add" else ""
    if verb != "remove" and reader:
        reader.rest("")  # how it is shown

    def run(source: CommandSource) -> Result:
        board = source.server.scoreboard
        if verb not in ("add", "remove"):
            return 0
        if (name in board.objectives) == (verb == "add"):
            return None
        if verb == "add":
            board.add_objective(name, criterion)
        else:
            board.remove_objective(name)
        return len(board.objectives)

    return run


def _change(reader: StringReader, sign: int) -> CommandAction:
    """`sign` is 0 to set a score."""
    holders, objective = read_holders(reader), reader.word("an objective")
    amount = reader.integer(0) * sign if sign else reader.integer()

    def run(source: CommandSource) -> Result:
        board, total = source.server.scoreboard, None
        scores, names = board.objectives[objective], holders(source)
        if sign and board.criteria:
            board.check_read(names, objective)
        for holder in names:
            value = scores.get(holder, 0) + amount if sign else amount
            scores[holder] = value = value if INT_MIN <= value <= INT_MAX else to_int32(value)
            total = value if total is None else to_int32(total + value)
        return total

    return run


def _operation(reader: StringReader) -> CommandAction:
    targets, objective = read_holders(reader), reader.word("an objective")
    symbol = reader.choice(*OPERATIONS)
    operands, other_objective = read_holders(reader), reader.word("an objective")
    apply, swaps = OPERATIONS[symbol], symbol == "><"

    def run(source: CommandSource) -> Result:
        board, total = source.server.scoreboard, None
        scores, others = board.objectives[objective], board.objectives[other_objective]
        names = operands(source)
        holders = targets(source) if names else []
        if board.criteria:
            board.check_read(names, other_objective)
            board.check_read(holders if symbol != "=" else [], objective)
        for holder in holders:
            if len(names) > 1:
                source.server.spend(len(names))
            for name in names:
                before = scores.setdefault(holder, 0)
                try:
                    value = apply(before, others.setdefault(name, 0))
                except ZeroDivisionError:
                    raise TickwrightError("a score cannot be divided by zero") from None
                if swaps:
                    others[name] = before
                scores[holder] = value = value if INT_MIN <= value <= INT_MAX else to_int32(value)
            total = value if total is None else to_int32(total + value)
        return total

    return run


def read_score(reader: StringReader) -> CommandAction:
    """One holder's score, which is None if it has none."""
    holders, objective = read_holders(reader, single=True), reader.word("an objective")

    def run(source: CommandSource) -> Result:
        board = source.server.scoreboard
        scores, names = board.objectives[objective], holders(source)
        if board.criteria:
            board.check_read(names, objective)
        return scores.get(names[0]) if names else None

    return run


def _reset(reader: StringReader) -> CommandAction:
    holders, objective = read_holders(reader), reader.word("") if reader else None

    def run(source: CommandSource) -> Result:
        board, names = source.server.scoreboard, holders(source)
        for name in names:
            if objective is None:
                board.reset(name)
            else:
                board.objectives[objective].pop(name, None)
        return len(names) or None

    return run


def _list(reader: StringReader) -> CommandAction:
    if not reader:
        return lambda source: len(_everyone(source))
    holders = read_holders(reader, single=True)
    return lambda source: sum(
        name in scores
        for name in holders(source)
        for scores in source.server.scoreboard.objectives.values()
    )


def _enable(reader: StringReader) -> CommandAction:
    """A scripted player triggers nothing, so all that is left of it is a score of 0."""
    holders, objective = read_holders(reader), reader.word("an objective")

    def run(source: CommandSource) -> Result:
        scores = source.server.scoreboard.objectives[objective]
        return len([scores.setdefault(name, 0) for name in holders(source)]) or None

    return run


def _display(reader: StringReader) -> CommandAction:
    reader.choice("name", "numberformat")
    holders = read_holders(reader)
    reader.rest("an objective")
    return lambda source: len(holders(source)) or None


_PLAYERS: dict[str, Callable[[StringReader], CommandAction]] = {
    "set": lambda reader: _change(reader, 0),
    "add": lambda reader: _change(reader, 1),
    "remove": lambda reader: _change(reader, -1),
    "operation": _operation,
    "get": read_score,
    "reset": _reset,
    "list": _list,
    "enable": _enable,
    "display": _display,
}


def random(reader: StringReader) -> CommandAction:
    verb = reader.choice("value", "roll", "reset")
    if verb == "reset":
        return _reset_sequence(reader)
    least, most = as_range(reader.word("a range"), whole=True)
    least, most = int(max(least, INT_MIN)), int(min(most, INT_MAX))
    if not 0 < most - least < INT_MAX:
        raise TickwrightError(f"the range must hold from 2 to {INT_MAX:,} numbers")
    sequence = reader.name("a sequence") if reader else None

    def run(source: CommandSource) -> int:
        stream, sequences = source.level.random, source.server.storage.sequences
        if sequence is not None:
            seed, drawn = sequences.get(sequence, (f"{stream.key} {sequence} 0", 0))
            stream = Stream(0, seed)
            stream.drawn, sequences[sequence] = drawn, (seed, drawn + 1)
        value = least + int(stream.uniform() * (most - least + 1))
        if verb == "roll":
            source.server.say(f"rolled {value} (from {least} to {most})")
        return value

    return run


def _reset_sequence(reader: StringReader) -> CommandAction:
    name = reader.option("*") or reader.name("a sequence")
    salt = reader.integer() if reader else 0
    with_world, with_name = (reader.boolean() if reader else True for _ in range(2))

    def run(source: CommandSource) -> int:
        sequences, world = source.server.storage.sequences, source.level.random.key * with_world
        names = list(sequences) if name == "*" else [name]
        sequences.update({each: (f"{world} {each * with_name} {salt}", 0) for each in names})
        return len(names)

    return run
