"""The arrays that one call of a system has asked for, and what it takes to undo its writes."""

from __future__ import annotations

from typing import Any, final

from tickwright.engine.native import exposed, native
from tickwright.population.arrays.column_array import column_array
from tickwright.population.arrays.selection import Selector


@native
@final
class ChunkArrays:
    """A slice of rows is written in place, after a backup. Scattered rows are written to a copy."""

    given: dict[str, Any]
    _buffers: dict[str, Any]
    _rows: Any
    _in_place: bool
    _writes: Any
    _backups: dict[str, Any]
    _selector: Selector

    def __init__(self, buffers: dict[str, Any], rows: Any, writes: frozenset[str]) -> None:
        self._buffers, self._rows, self._writes = buffers, rows, writes
        self._in_place = type(rows) is slice
        self.given, self._backups = {}, {}
        self._selector = Selector()

    @exposed
    def column(self, name: str) -> Any:
        array = self.given.get(name)
        if array is None:
            plain = self._buffers[name][self._rows]
            if name not in self._writes:
                plain.setflags(False)
            elif self._in_place:
                self._backups[name] = plain.copy()
            array = self.given[name] = column_array(plain, self._selector, name == "id")
        return array

    @exposed
    def undo(self) -> None:
        for name in self._backups:
            self._buffers[name][self._rows] = self._backups[name]

    @exposed
    def commit(self) -> None:
        if not self._in_place:
            for name in self.given:
                if name in self._writes:
                    self._buffers[name][self._rows] = self.given[name]
