"""Positions, boxes and ticks as users type them: `3,-2,1`, `0,0,0:9,9,9` and `lever@20`."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tickwright.blocks.build import Box, Pos, spell_position
from tickwright.blocks.item_stack import ItemStack, split_outside_brackets
from tickwright.blocks.registry.states import quoted
from tickwright.errors import TickwrightError

Target = Pos | str  # a position, or a name that picks out one block
TICKS_A_SECOND = 20

_POSITION = re.compile(r"\s*" + r"\s*,\s*".join([r"([-+]?[0-9]{1,10})"] * 3) + r"\s*")


def parse_position(text: str) -> Pos:
    match = _POSITION.fullmatch(text)
    if match is None:
        raise TickwrightError(f"a position is three whole numbers, X,Y,Z, not {quoted(text)}")
    return int(match[1]), int(match[2]), int(match[3])


def parse_target(text: str) -> Target:
    """A name, if it has a letter in it, and otherwise a position."""
    return text.strip() if any(map(str.isalpha, text)) else parse_position(text)


def parse_box(text: str) -> Box:
    corners = text.split(":")
    if len(corners) != 2:
        raise TickwrightError(f"a box is two corners, X,Y,Z:X,Y,Z, not {quoted(text)}")
    return parse_position(corners[0]), parse_position(corners[1])


def split_tick(text: str) -> tuple[str, int | None]:
    """`lever@20` is ("lever", 20), and `lever` is ("lever", None)."""
    if "@" not in text:
        return text, None
    rest, _, tick = text.rpartition("@")
    if not re.fullmatch(r"\s*[0-9]{1,18}\s*", tick):
        raise TickwrightError(f"a tick is a whole number from 0, not {quoted(tick)}")
    return rest, int(tick)


def parse_feed(text: str) -> tuple[list[ItemStack], dict[str, int]]:
    """`stone+8*dirt,rate=9000` as the items and the keywords of `Rigs.feed`."""
    items, *settings = split_outside_brackets(text, ",") or [""]
    options = {}
    for setting in settings:
        match = re.fullmatch(r"(rate|times)\s*=\s*([0-9]{1,10})", setting)
        if match is None:
            raise TickwrightError(
                f"after its items a feed takes rate=N or times=N: {quoted(setting)}"
            )
        options[match[1]] = int(match[2])
    return list(map(ItemStack.parse, split_outside_brackets(items, "+"))), options


def spell(target: Target) -> str:
    return target if isinstance(target, str) else spell_position(target)


def short(state: str) -> str:
    return state.removeprefix("minecraft:")


def block_name(state: str) -> str:
    """`minecraft:lever[face=wall]` is `lever`."""
    return short(state).partition("[")[0]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def first_few(words: Sequence[str], most: int | None) -> str:
    """Such as `1,0,0 2,0,0 and 12 more`."""
    shown = words[:most]
    return " ".join(shown) + f" and {len(words) - len(shown):,} more" * (len(shown) < len(words))


def duration(ticks: int) -> str:
    return f"{counted(ticks, 'tick')} ({ticks / TICKS_A_SECOND:g} s)"


def columns(rows: Sequence[Sequence[object]], indent: str = "  ") -> list[str]:
    """Rows of cells, lined up: a column with numbers in it to the right, any other to the left."""
    padded = []
    for column in zip(*rows, strict=True):
        width = max(len(str(cell)) for cell in column)
        pad = str.rjust if any(isinstance(cell, int) for cell in column) else str.ljust
        padded.append([pad(str(cell), width) for cell in column])
    return [indent + "  ".join(row).rstrip() for row in zip(*padded, strict=True)]
