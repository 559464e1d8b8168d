"""Generated text that remembers which line of the source each of its lines came from."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

Position = tuple[Path, int]


@dataclass
class Listing:
    lines: list[str] = field(default_factory=list)
    source_map: dict[int, Position] = field(default_factory=dict)  # by line, counted from 1

    @property
    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    def add(self, text: str, position: Position | None = None) -> None:
        if position:
            self.source_map[len(self.lines) + 1] = position
        self.lines += text.split("\n")

    def add_statement(self, node: ast.stmt, path: Path, indent: str = "") -> None:
        """A statement that spans lines is written on one, which maps to the first of them."""
        text = ast.unparse(node)
        written = ast.parse(text).body[0]
        for old, new in zip(statements(node), statements(written), strict=True):
            for number in range(_first_line(new), getattr(new, "lineno", 0) + 1):
                self.source_map[len(self.lines) + number] = (path, getattr(old, "lineno", 0))
        self.lines += [indent + line for line in text.split("\n")]

    def extend(self, other: Listing) -> None:
        self.source_map |= {len(self.lines) + n: at for n, at in other.source_map.items()}
        self.lines += other.lines


def statements(node: ast.AST) -> Iterator[ast.AST]:
    """A statement and all those inside it, in the order of the text."""
    yield node.pattern if isinstance(node, ast.match_case) else node
    for block in ("body", "handlers", "orelse", "finalbody", "cases"):
        for child in getattr(node, block, ()):
            yield from statements(child)


def _first_line(node: ast.AST) -> int:
    return min(getattr(n, "lineno", 0) for n in (node, *getattr(node, "decorator_list", ())))
