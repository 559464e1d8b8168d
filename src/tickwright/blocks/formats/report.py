"""`Written`: what an export wrote, and what it could not keep."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tickwright.blocks.build import Pos
from tickwright.blocks.formats.versions.releases import release_name
from tickwright.engine.text import printable
from tickwright.errors import FileError

_NAMED_IN_AN_ERROR = 5


class ExportWarning(UserWarning):
    """An export left something out, moved the build's corner, or needs a later version."""


@dataclass
class Written:
    """What `write_build` or `World.export` wrote. Its `lines()` say it in words."""

    path: str
    data_version: int | None  # None for a `.schematic`, which declares none
    size: Pos
    blocks: int
    corner: Pos = (0, 0, 0)  # the position in the build or world that is the file's 0,0,0
    changed_chunks: int = 0  # of a saved world
    lost_ticks: int = 0  # pending ticks that the format has no place for
    left_out: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what else is not as it was

    def lines(self) -> list[str]:
        """One line for each thing that was left out or changed. Empty if there was none."""
        return [*(f"Left out: {what}" for what in self.left_out), *self.notes]

    def as_json(self) -> dict[str, Any]:
        """The fields as plain data."""
        return dict(vars(self))


def warn_of_losses(written: Written, stacklevel: int) -> None:
    if lines := written.lines():
        message = printable(f"{written.path}: {'. '.join(lines)}")
        warnings.warn(message, ExportWarning, stacklevel=stacklevel + 1)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed_losses(losses: Mapping[str, int]) -> list[str]:
    return [what if count == 1 else f"{what} ({count:,} times)" for what, count in losses.items()]


def refuse_losses(losses: Mapping[str, int], holder: str | int) -> None:
    """`holder` is a data version, or the words for whatever else cannot hold them."""
    if losses:
        named = listed_losses(losses)
        more = len(named) - _NAMED_IN_AN_ERROR
        text = ", ".join(named[:_NAMED_IN_AN_ERROR]) + (f" and {more:,} more" if more > 0 else "")
        raise FileError(
            f"{release_name(holder) if isinstance(holder, int) else holder} cannot hold "
            f"{printable(text)}; --allow-loss, or allow_loss=True, leaves that out"
        )
