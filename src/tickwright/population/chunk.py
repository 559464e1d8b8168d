"""A run of rows, as one system sees it for one call."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tickwright.errors import TickwrightError
from tickwright.population.arrays.chunk_arrays import ChunkArrays
from tickwright.population.call_context import CallContext
from tickwright.population.markets import Post
from tickwright.population.moves.requests import MoveBatch
from tickwright.population.place_tables import FrozenTables
from tickwright.population.read_only_errors import explain_read_only
from tickwright.population.rules import System
from tickwright.population.schema import BUILT_IN
from tickwright.population.validation import Values, common_length
from tickwright.population.world_state import WorldState

Rows = slice | Values  # a slice unless some of the chunk's places are dormant


class Chunk(CallContext):
    """The rows that one call of a system works on.

    `chunk[name]` is a column's rows as a NumPy array. It is writable if the system declares the
    column in `writes`, and raises `TickwrightError` if it is not declared at all. Keep no array
    past the call.

    Attributes:
        index: Which chunk this is, from 0.
        by_place: The per-place tables, read-only.
    """

    def __init__(
        self,
        state: WorldState,
        system: System,
        index: int,
        rows: Rows,
        by_place: FrozenTables,
        purpose: tuple[int | str, ...],
    ) -> None:
        super().__init__(state, system.name, (*purpose, index))
        self.index = index
        self.by_place = by_place
        self._system, self._rows = system, rows
        start = index * state.chunk_size
        self._span = start, min(start + state.chunk_size, state.store.count) - 1
        self._arrays: ChunkArrays | None = ChunkArrays(state.store.buffers, rows, system.writes)
        self._requests = 0

    def __len__(self) -> int:
        rows = self._rows
        return int(rows.stop - rows.start) if isinstance(rows, slice) else len(rows)

    @property
    def ids(self) -> Values:
        """The ids of these groups, in the order of the rows."""
        return self._array("id")

    def __getitem__(self, name: str) -> Values:
        if name not in self._system.reads and name not in self._system.writes:
            raise self._undeclared(name, "reads")
        return self._array(name)

    def __setitem__(self, name: str, values: Any) -> None:
        if name not in self._system.writes:
            raise self._undeclared(name, "writes")
        array = self._array(name)
        if values is not array:  # as it is after `chunk[name] += ...`
            checked = self._state.schema.checked(name, values)
            common_length({"the chunk": array, name: checked})
            array[:] = checked

    def flagged(self, column: str) -> Values:
        """The ids, in order, of this chunk's groups whose flag is set.

        Raises `TickwrightError` unless the column holds flags and is in the system's `reads`.
        """
        if column not in self._system.reads:
            raise self._undeclared(column, "reads")
        self._state.schema.flag(column)
        return self.ids[self._array(column)]

    def move(self, ids: Any, to: Any, people: Any = None, kind: str = "migrate") -> None:
        """Queues a request to move each group, or that many of its `people`, to a place.

        Raises `TickwrightError`, and queues none, if an id is not live, a place or the kind is
        unknown, or the chunk would pass `max_requests`.
        """
        if self._arrays is None:
            raise self._closed()
        batch = self._checked_batch(ids, to, people, kind)
        self._requests += len(batch.rows)
        self._check_cap()
        self._queue(batch)

    def _run(self, function: Callable[[Chunk], object]) -> tuple[list[MoveBatch], list[Post]]:
        """Makes the call, and undoes its writes if it fails."""
        arrays = self._arrays
        assert arrays is not None
        try:
            function(self)
            self._check_cap()  # the system may have caught the first refusal
        except BaseException as error:
            arrays.undo()
            fixed = {n: a for n, a in arrays.given.items() if n not in self._system.writes}
            if reason := explain_read_only(error, fixed, self.by_place):
                raise TickwrightError(f"the system {self._name!r} {reason}") from error
            raise
        finally:
            self._arrays = None
        arrays.commit()
        return self._batches, self._posts

    def _array(self, name: str) -> Values:
        if self._arrays is None:
            raise self._closed()
        array: Values = self._arrays.column(name)
        return array

    def _own_places(self) -> Values:
        return self._array("place")

    def _closed(self) -> TickwrightError:
        return TickwrightError(f"a chunk of {self._name!r} was used after the system returned")

    def _check_cap(self) -> None:
        if self._requests > self._state.max_requests:
            raise TickwrightError(
                f"{self._requests:,} requests are past a chunk's cap "
                f"of {self._state.max_requests:,} (max_requests)"
            )

    def _undeclared(self, name: str, access: str) -> TickwrightError:
        start = f"the system {self._name!r} {access} {name!r}, which"
        if access == "writes" and name in BUILT_IN:
            return TickwrightError(f"{start} changes only through requests")
        if name not in self._state.schema.columns:
            return TickwrightError(f"{start} is not a column")
        return TickwrightError(f"{start} it does not declare in {access}")
