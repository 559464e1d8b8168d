"""`team`: who is in which, for selectors and `spreadplayers`."""

from __future__ import annotations

from tickwright.blocks.registry.states import quoted
from tickwright.blocks.server.commands.reader import StringReader
from tickwright.blocks.server.commands.scores import read_holders
from tickwright.blocks.server.commands.source import CommandAction, CommandSource, Result
from tickwright.errors import NotSimulatedError, TickwrightError


def team(reader: StringReader) -> CommandAction:
    verb = reader.choice("add", "remove", "empty", "join", "leave", "list", "modify")
    if verb == "leave":
        return _joining(reader, "")
    if verb == "list" and not reader:
        return lambda source: len(source.server.scoreboard.teams)
    name = reader.word("a team")
    if verb == "join":
        return _joining(reader if reader else StringReader("@s"), name)
    if verb in ("add", "modify") and reader:
        option = reader.rest("").split()
        if verb == "modify" and option[0] == "collisionRule" and option[1:] != ["always"]:
            raise NotSimulatedError("a team's collisionRule is not simulated")

    def run(source: CommandSource) -> Result:
        board = source.server.scoreboard
        if verb == "add":
            if name in board.teams:
                return None
            board.teams |= {name}
            return len(board.teams)
        _check_exists(source, name)
        members = board.members(name)
        if verb in ("remove", "empty"):
            board.join(members, "")
        if verb == "remove":
            board.teams -= {name}
            return len(board.teams)
        return 0 if verb == "modify" else len(members) if members or verb == "list" else None

    return run


def _joining(reader: StringReader, name: str) -> CommandAction:
    """With no name, they leave their teams."""
    holders = read_holders(reader)

    def run(source: CommandSource) -> Result:
        if name:
            _check_exists(source, name)
        names = holders(source)
        source.server.spend(source.server.scoreboard.team_members // 8)
        source.server.scoreboard.join(names, name)
        return len(names) or None

    return run


def _check_exists(source: CommandSource, name: str) -> None:
    if name not in source.server.scoreboard.teams:
        raise TickwrightError(f"there is no team {quoted(name)}")
