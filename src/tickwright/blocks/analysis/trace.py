"""`Trace`: every change, update, scheduled tick and block event, each with its cause.

with world.trace() as trace:
    world.use(lever)
    world.step(20)
for entry in trace.where(blocks=["piston"], kinds=["event"]): ...
"""

from __future__ import annotations

import tempfile
import weakref
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from numbers import Real
from typing import IO, TYPE_CHECKING, Any, Self

import numpy as np

from tickwright.blocks.analysis.naming.arguments import with_world_locked
from tickwright.blocks.analysis.naming.file_coordinates import FileCoordinates
from tickwright.blocks.analysis.tracing.entries import KINDS, Entry, entries_of, positions_of
from tickwright.blocks.analysis.tracing.exports import export
from tickwright.blocks.analysis.tracing.recorder import BATCH, MAX_NUMBER, ROW, Rows, TraceRecorder
from tickwright.blocks.build import Box, Vec
from tickwright.blocks.controls import level_of
from tickwright.blocks.kernel.access import game_box
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.recorder import Happening
from tickwright.blocks.kernel.subsystems import Subsystem
from tickwright.blocks.registry import complete_state, parse_state
from tickwright.blocks.registry.states import quoted
from tickwright.engine.arguments import as_names
from tickwright.engine.files import PathLike
from tickwright.engine.lock import WorldLock
from tickwright.engine.locked import locked, locked_for_reading
from tickwright.errors import FileError, TickwrightError

if TYPE_CHECKING:
    from tickwright.blocks.world import World

IN_MEMORY = 1 << 20  # rows; a longer trace moves to a temporary file
Span = tuple[int | None, int | None]  # None leaves an end open


@dataclass(frozen=True)
class Filter:
    """Which happenings to keep. One is kept if it passes every test that is given."""

    box: Box | None = None
    blocks: Iterable[str] = ()  # a change passes by its old block or its new one
    ticks: Span | None = None  # the first and the last
    kinds: Iterable[str] = ()

    def __post_init__(self) -> None:
        names = [parse_state(complete_state(block))[0] for block in as_names(self.blocks, "blocks")]
        object.__setattr__(self, "blocks", tuple(names))
        object.__setattr__(self, "kinds", as_names(self.kinds, "kinds"))
        for kind in self.kinds:
            if kind not in KINDS:
                raise TickwrightError(
                    f"no happening is called {quoted(kind)}; they are {', '.join(KINDS)}"
                )
        if self.box is not None and not _is_box(self.box):
            raise TickwrightError(f"a box is two corners of three numbers each: {self.box!r}")
        if self.ticks is not None and not _is_span(self.ticks):
            raise TickwrightError(f"ticks is the first and the last, as a pair: {self.ticks!r}")

    def apply(self, coords: FileCoordinates, rows: Rows) -> Rows:
        if self.ticks is not None:
            first, last = self.ticks
            rows = rows if first is None else rows[rows["tick"] >= first]
            rows = rows if last is None else rows[rows["tick"] <= last]
        if self.kinds:
            rows = rows[np.isin(rows["kind"], [KINDS[kind] for kind in self.kinds])]
        if self.blocks:
            states = coords.level.states
            wanted = np.array([kind.name in self.blocks for kind in states.types])
            old = np.where(rows["kind"] == Happening.CHANGE, rows["first"], rows["state"])
            block = states.memory["block"]
            rows = rows[wanted[block[rows["state"]]] | wanted[block[old]]]
        if self.box is not None:
            at = positions_of(coords, rows)
            rows = rows[((at >= np.min(self.box, 0)) & (at <= np.max(self.box, 0))).all(axis=1)]
        return rows


class Entries:
    """Some of a world's happenings, in the order that they happened."""

    def __init__(self, world: World, rows: Rows, coords: FileCoordinates) -> None:
        self.world, self._rows, self.coords = world, rows, coords

    @property
    def _lock(self) -> WorldLock:
        return self.world._lock

    @property
    def rows(self) -> Rows:
        """As a NumPy array of `recorder.ROW`, in the kernel's numbers."""
        return self._rows

    def batches(self) -> Iterator[Rows]:
        """`rows`, a slice at a time."""
        rows = self.rows
        return (rows[at : at + 16 * BATCH] for at in range(0, len(rows), 16 * BATCH))

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Entry]:
        for batch in self.batches():
            yield from self._entries(batch)

    @locked_for_reading
    def _entries(self, rows: Rows) -> list[Entry]:
        return list(entries_of(self.coords, rows))

    @locked_for_reading
    def where(
        self,
        box: Box | None = None,
        blocks: Iterable[str] = (),
        ticks: Span | None = None,
        kinds: Iterable[str] = (),
    ) -> Entries:
        """Those that pass every test given. Raises `TickwrightError` for an unknown name."""
        keep = Filter(box, blocks, ticks, kinds)
        kept = [keep.apply(self.coords, batch) for batch in self.batches()]
        return Entries(self.world, np.concatenate([np.zeros(0, ROW), *kept]), self.coords)

    @locked_for_reading
    def export(self, path: PathLike) -> None:
        """Writes a `.jsonl`, `.csv` or `.vcd` file, a batch at a time. Raises `FileError`."""
        export(self, path)


class _Traces(Subsystem):
    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.running: list[Trace] = []
        self.latest = 0  # the number of the last happening, for the causes that wait in queues


def running_traces(world: World) -> list[Trace]:
    traces = _Traces.find(level_of(world))
    return [] if traces is None else list(traces.running)


class Trace(Entries):
    """Records from when it is made until `stop`. A `restore` of the world starts it afresh."""

    @with_world_locked
    def __init__(
        self,
        world: World,
        keep: Filter | None = None,
        coords: FileCoordinates | None = None,
        *,
        paths: bool = False,
    ) -> None:
        super().__init__(
            world, np.zeros(IN_MEMORY // 256, ROW), coords or FileCoordinates(level_of(world))
        )
        self.keep = keep or Filter()
        is_local = self.keep.box is not None and not self.coords.is_turned
        self._box = game_box(level_of(world), self.keep.box) if is_local else None
        self.first_tick = world.tick
        self.restarts = 0
        self._count = 0
        self._spool: IO[bytes] | None = None
        self._places: dict[int, Vec] | None = (
            {} if paths else None
        )  # of the entities, when last seen
        self._start()

    @locked
    def _start(self) -> None:
        world = self.world
        recorder = level_of(world).recorder
        if recorder is None:
            latest = _Traces.of(level_of(world)).latest
            recorder = TraceRecorder(
                level_of(world).clock, latest if latest < MAX_NUMBER // 2 else 0
            )
            level_of(world).record_with(recorder)
        elif not isinstance(recorder, TraceRecorder):
            raise TickwrightError("a trace cannot start while the world runs to a breakpoint")
        recorder.drain()
        recorder.readers.append(self._take)
        recorder.wanted.append(self._box)
        level_of(world).watchers_changed()
        self._recorder: TraceRecorder | None = recorder
        _Traces.of(level_of(world)).running.append(self)
        if self._places is not None:
            self._note_moves(world)
            world.hook(after="entity_management")(self._note_moves)

    def _note_moves(self, world: World) -> None:
        before, entities, origin = self._places or {}, world.entities(), level_of(world).origin
        self._places = {each.number: each.pos for each in entities}
        for each in entities:
            if self._recorder is not None and before.get(each.number) != each.pos:
                x, y, z = (a + b for a, b in zip(each.pos, origin, strict=True))
                self._recorder.record_move((each.number, each.kind, x, y, z, 0, 0))

    _note_moves.is_recorder = True  # type: ignore[attr-defined]  # a copy of the world leaves it out

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def is_whole(self) -> bool:
        """Whether it has no filter, as `why` needs."""
        return self.keep == Filter()

    @property
    @locked
    def rows(self) -> Rows:
        """As a NumPy array, up to now."""
        if self._recorder is not None:
            self._recorder.drain()
        if self._spool is None or not self._count:
            return self._rows[: self._count]
        self._spool.flush()
        return np.asarray(np.memmap(self._spool, ROW, "r", shape=self._count))

    @locked
    def stop(self) -> None:
        """Ends the recording. What it holds can still be read."""
        recorder, self._recorder = self._recorder, None
        if recorder is None:
            return
        if self._places is not None:
            self.world.unhook(self._note_moves)
        try:
            recorder.drain()
        finally:
            recorder.readers.remove(self._take)
            recorder.wanted.remove(self._box)
            _Traces.of(level_of(self.world)).running.remove(self)
            if not recorder.readers:
                _Traces.of(level_of(self.world)).latest = recorder.latest
                level_of(self.world).record_with(None)

    def _take(self, rows: Rows) -> None:
        restores = np.flatnonzero(rows["kind"] == Happening.RESTORE)
        if len(restores):
            self.first_tick, self.restarts = int(rows["tick"][restores[-1]]), self.restarts + 1
            self._rows, self._spool, self._count = np.zeros(BATCH, ROW), None, 0
            rows = rows[restores[-1] + 1 :]
        rows = self.keep.apply(self.coords, rows)
        end = self._count + len(rows)
        if end > IN_MEMORY:
            self._spill(rows)
        else:
            if end > len(self._rows):
                grown = np.empty(min(4 * end, IN_MEMORY), ROW)
                _bytes(grown[: self._count])[:] = _bytes(self._rows[: self._count])
                self._rows = grown
            _bytes(self._rows[self._count : end])[:] = _bytes(rows)
        self._count = end

    def _spill(self, rows: Rows) -> None:
        try:
            if self._spool is None:
                self._spool = tempfile.TemporaryFile()  # noqa: SIM115
                weakref.finalize(self, self._spool.close)
                self._spool.write(_bytes(self._rows[: self._count]).data)
                self._rows = np.zeros(0, ROW)
            self._spool.seek(0, 2)
            self._spool.write(_bytes(rows).data)
        except OSError as error:
            raise FileError(f"cannot keep the trace in {tempfile.gettempdir()}: {error}") from error


def _bytes(rows: Rows) -> Rows:
    """NumPy copies records field by field, which is several times slower than this."""
    return rows.view(np.uint8)


def _is_box(box: Any) -> bool:
    corners = np.array(box, object)
    return corners.shape == (2, 3) and all(isinstance(part, Real) for part in corners.flat)


def _is_span(ticks: Any) -> bool:
    ends = np.array(ticks, object)
    return ends.shape == (2,) and all(end is None or isinstance(end, Real) for end in ends)
