"""Tables with a row for each place, such as wages or distances."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from tickwright.engine.lock import WorldLock
from tickwright.errors import TickwrightError
from tickwright.population.arrays.column_array import ColumnArray
from tickwright.population.validation import Values, unknown


class PlaceTables(Mapping[str, Values]):
    """A world's `by_place`: NumPy arrays by name, each with a row for each place.

    Assigning takes a copy of an array, or repeats one number for all places. Raises
    `TickwrightError` for an unknown name, or for an array of the wrong length.
    """

    _lock: WorldLock | None = None  # of the world that these belong to

    def __init__(self, places: int) -> None:
        self._places = places
        self._arrays: dict[str, Values] = {}

    def __getitem__(self, name: str) -> Values:
        if name not in self:
            raise unknown("per-place table", name, self)
        return self._arrays[name]

    def __setitem__(self, name: str, values: Any) -> None:
        try:
            array = np.array(values, order="C")
        except ValueError as error:
            raise TickwrightError(f"the rows of the table {name!r} differ in length") from error
        if not isinstance(name, str) or array.dtype.kind not in "biuf":
            raise TickwrightError(f"the table {name!r} needs a text for a name, and numbers")
        if array.ndim and len(array) != self._places:
            raise TickwrightError(
                f"the table {name!r} has {len(array)} rows, and there are {self._places} places"
            )
        array = array if array.ndim else np.full(self._places, array)
        if self._lock is None:
            self._arrays[name] = array
        else:
            self._lock.read(self._arrays.__setitem__, (name, array), {})

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name in self._arrays

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays)

    def __len__(self) -> int:
        return len(self._arrays)

    def _take_over(self, other: PlaceTables) -> None:
        self._places, self._arrays = other._places, other._arrays


class FrozenTables(PlaceTables):
    """What systems see."""

    def __init__(self, tables: PlaceTables) -> None:
        self._arrays = {name: array.view(ColumnArray) for name, array in tables._arrays.items()}
        for array in self._arrays.values():
            array.setflags(write=False)

    def __setitem__(self, name: str, values: Any) -> None:
        raise TickwrightError(f"a system cannot write the per-place table {name!r}; use a hook")


class DraftTables(PlaceTables):
    """What hooks see: each table is copied when first touched, and replaced on `commit`."""

    def __init__(self, tables: PlaceTables) -> None:
        self._places, self._arrays = tables._places, dict(tables._arrays)
        self._original = tables

    def __getitem__(self, name: str) -> Values:
        if super().__getitem__(name) is self._original._arrays.get(name):
            self[name] = self._arrays[name]
        return self._arrays[name]

    def _commit(self) -> None:
        for name, array in self._arrays.items():
            if array is not self._original._arrays.get(name):
                self._original[name] = array
