"""A parsed command: the stages of any `execute` and `return run` before it, and its action."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum, auto
from typing import Any, NamedTuple

from tickwright.blocks.build import Nbt
from tickwright.blocks.server.commands.source import CommandAction, CommandSource


class StageKind(IntEnum):
    """With what its `CommandStage.work` is."""

    TEST = auto()  # a function that says whether a source goes on
    CHANGE = auto()  # a function from one source to the sources that go on
    FUNCTION_TEST = auto()  # the name of a function to call, and whether it must succeed
    RETURN = auto()  # nothing: the function ends with this command's result


class CommandStage(NamedTuple):
    kind: StageKind
    work: Any = None


class Call(NamedTuple):
    """The `function` command, which the runner carries out itself."""

    name: str
    arguments: Callable[[CommandSource], Nbt] | None = None


class Command(NamedTuple):
    stages: tuple[CommandStage, ...]
    action: CommandAction | Call
    name: str  # of the last command in it
    text: str = ""
    where: str = ""  # its file and line
