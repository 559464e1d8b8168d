"""Block entities, which tick in the order they were added.

In the game each one ticks on every tick, and so it does here with `shortcuts=False`. Otherwise it
sleeps until the time that its `next_work` gives, or until something calls `wake`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.access_log import Access
from tickwright.blocks.kernel.cell_bits import JOURNALED
from tickwright.blocks.kernel.grid import Grid
from tickwright.blocks.kernel.moving import (
    HALF_STEP,
    halves,
    ticked,
)
from tickwright.blocks.kernel.recorder import Happening
from tickwright.engine.int_list import IntList
from tickwright.engine.int_map import IntMap
from tickwright.engine.native import exposed, inline, leaf, native, unlikely
from tickwright.engine.schedule import NEVER, Schedule

if TYPE_CHECKING:
    from tickwright.blocks.kernel.level import Level

CELL: Final = (1 << 31) - 1
HAS_ENTRY: Final = 1 << 62  # in a cell's data: the rest is its block entity's place in the table
SERIAL: Final = 32  # a moving block's data holds its serial number from this bit up
SERIALS: Final = (1 << 29) - 1
MOVER: Final = 4  # words: cell, serial, the order that it ticks before, cause
LAST: Final = 1 << 31
NO_TURN: Final = LAST << 31


@native
class BlockEntity:
    """The base keeps a block's data without understanding it.

    A subclass calls `level.touch(self.cell)` before it changes, so that a restore can undo that.
    """

    cell: int
    order: int  # its place in the tick, which is the order of adding
    rest: Nbt  # the data that it does not interpret; replaced, never changed
    ticks: bool
    hears_vibrations: bool
    queued: int  # the last tick that it was woken for, as game time plus `BlockEntities.epoch`
    paused: int  # while its chunk does not tick, the game time of the first turn that it missed

    def __init__(self) -> None:
        self.rest = {}
        self.ticks = self.hears_vibrations = False
        self.cell = self.order = self.queued = self.paused = 0

    def load(self, level: Level, nbt: Nbt) -> None:
        self.rest = nbt

    def save(self, level: Level) -> Nbt:
        return dict(self.rest)

    def capture(self) -> Any:
        """A value that nothing changes later, from which `revert` restores it."""
        return self.rest

    def revert(self, level: Level, captured: Any) -> None:
        self.rest = captured

    def tick(self, level: Level) -> None:
        """The game's rule for one tick. It must be right on any tick."""

    def hear(self, level: Level, frequency: int, x: float, y: float, z: float, state: int) -> None:
        """A vibration, anywhere in the world. `state` is the block that it came from, or air."""

    # Sleeping.

    def next_work(self, level: Level) -> int:
        """After a tick: the game time of the next that it must not sleep through, or `NEVER`."""
        return NEVER

    def count_slept_ticks(self, level: Level) -> None:
        """Before a tick: brings its timers up to date, if it slept while they ran."""

    def neighbour_replaced(self, level: Level) -> None:
        """A cell beside it is about to change, which spends that cell's `wake_on_change`."""

    def watched_cell_changed(self, level: Level) -> None:
        """A cell for which it called `BlockEntities.watch` is about to change."""
        level.block_entities.wake(level, self)

    def inventory_changed(self, level: Level, side: int) -> None:
        """The inventory on one side, which it watches, has changed or gone."""

    def on_detach(self, level: Level) -> None:
        """It is being taken out of the world."""


@native
@final
class BlockEntities:
    table: list[BlockEntity | None]
    listeners: list[BlockEntity]  # those that hear vibrations, oldest first
    alarms: Schedule  # the cells of those that are to be woken
    movers: IntList  # moving blocks, oldest first; they tick in turn with the rest
    added: int  # how many there have ever been
    serial: int  # the last moving block's number, which tells it from a later one in its cell
    epoch: int  # grows at each restore, so that no turn from before it looks current
    latest: int  # the latest game time for which a turn was given
    finished: int  # the last game time whose block entities have all had their turn
    cursor: int  # how far the phase has got, as an order; `LAST` outside the phase
    ticking: int  # the cell of the one that is in its `tick`, or 0
    # The turns of the phase that is running, each an order and a cell. Most come already in order.
    _line: IntList
    _served: int  # how many of the line have had their turn
    _turns: IntList  # a heap of the others
    _first_new: int  # the order from which they were added during that phase
    _free: IntList  # places in the table
    _watches: IntMap  # for a watched cell, where in `_watchers` its chain starts
    _watchers: IntList  # pairs: a watcher's cell, and where the chain goes on

    def __init__(self) -> None:
        self.table, self.listeners = [], []
        self.alarms = Schedule()
        self.movers, self._turns, self._free = IntList(), IntList(), IntList()
        self.added = self.serial = self.finished = self._first_new = 0
        self.epoch = self.latest = 0
        self._line, self._served = IntList(), 0
        self.cursor, self.ticking = LAST, 0
        self._watches, self._watchers = IntMap(), IntList()
        self._watchers.append(0)  # so that 0 can end a chain

    @inline
    def at(self, grid: Grid, cell: int) -> BlockEntity | None:
        data = grid.data[cell]
        if data < HAS_ENTRY:
            return None
        return cast(BlockEntity, self.table[data - HAS_ENTRY])

    def add(self, level: Level, cell: int, block_entity: BlockEntity) -> None:
        level.touch(cell)
        self.added += 1
        block_entity.cell, block_entity.order = cell, self.added
        self.attach(level, block_entity)
        self.wake(level, block_entity)

    def attach(self, level: Level, block_entity: BlockEntity) -> None:
        if not self._free.size:
            self._free.append(len(self.table))
            self.table.append(None)
        place = self._free.pop()
        self.table[place] = block_entity
        level.data[block_entity.cell] = HAS_ENTRY + place
        if block_entity.hears_vibrations:
            self.listeners.append(block_entity)
            self.listeners.sort(key=_order_of)
            if not level.listening:
                level.memo.forget()
            level.listening = True

    def detach(self, level: Level, cell: int) -> None:
        """Forgets whatever the block in the cell kept."""
        block_entity = self.at(level, cell)
        if block_entity is not None:
            block_entity.on_detach(level)
            self.table[level.data[cell] - HAS_ENTRY] = None
            self._free.append(level.data[cell] - HAS_ENTRY)
            if block_entity.hears_vibrations:
                self.listeners.remove(block_entity)
                level.listening = len(self.listeners) > 0
        level.data[cell] = 0

    def load(self, level: Level, cell: int, nbt: Nbt) -> None:
        block_entity = self.at(level, cell)
        if block_entity is None:
            block_entity = BlockEntity()
            self.add(level, cell, block_entity)
        level.touch(cell)
        block_entity.load(level, nbt)
        self.wake(level, block_entity)
        self.wake_watchers(level, cell)

    @inline
    def next_turn(self, block_entity: BlockEntity) -> int:
        """The game time of the next tick that the game would give it."""
        if block_entity.paused:
            return block_entity.paused
        if self.cursor == LAST:
            return self.finished + 1
        return self.alarms.now + (
            block_entity.order <= self.cursor or block_entity.order >= self._first_new
        )

    def wake(self, level: Level, block_entity: BlockEntity) -> None:
        """Gives it the next tick that the game would."""
        if block_entity.ticks:
            self.wake_at(level, block_entity, self.next_turn(block_entity))

    def wake_at(self, level: Level, block_entity: BlockEntity, time: int) -> None:
        """Gives it a tick at a game time that is not before its `next_turn`."""
        if block_entity.queued == self.epoch + time or block_entity.paused:
            return
        block_entity.queued = self.epoch + time
        self.latest = max(self.latest, time)
        if time == level.time and self.cursor != LAST:
            self._turns.push_heap(block_entity.order << 31 | block_entity.cell)
        else:
            self.alarms.add(time, 0, block_entity.cell, level.cause)

    def watch(self, level: Level, watcher: BlockEntity, cell: int) -> None:
        """Tells it before every write of a cell, however far away.

        This lasts for good, so that a restore has no watch to put back.
        """
        level.wake_on_change(cell)
        first = link = self._watches.get(cell)
        while link and self._watchers.items[link] != watcher.cell:
            link = self._watchers.items[link + 1]
        if not link:
            self._watches.put(cell, self._watchers.size)
            self._watchers.append(watcher.cell)
            self._watchers.append(first)

    def wake_watchers(self, level: Level, cell: int) -> None:
        link = self._watches.get(cell) if self._watchers.size > 1 else 0
        if link:
            level.wake_on_change(cell)
        while link:
            self._wake_watcher(level, link)
            link = self._watchers.items[link + 1]

    def note_silent_change(self, level: Level) -> None:
        """An entity may have changed what blocks sense, with no update, like a cat on a chest."""
        for at in range(1, self._watchers.size, 2):
            self._wake_watcher(level, at)

    @inline
    def _wake_watcher(self, level: Level, link: int) -> None:
        watcher = self.at(level, self._watchers.items[link])
        if watcher is not None:
            watcher.watched_cell_changed(level)

    @inline
    def add_mover(self, grid: Grid, cell: int, record: int, cause: int) -> None:
        if unlikely(grid.logging):
            grid.note(Access.DATA + cell, grid.data[cell])
            grid.note(Access.LAUNCH + cell, record)
        self.serial = (self.serial & SERIALS) + 1
        grid.data[cell] = self.serial << SERIAL | record
        self.movers.make_room(MOVER)
        at = self.movers.size
        self.movers.items[at] = cell
        self.movers.items[at + 1] = self.serial
        self.movers.items[at + 2] = self.added + 1
        self.movers.items[at + 3] = cause
        self.movers.size = at + MOVER

    def run(self, level: Level) -> None:
        self._first_new = self.added + 1
        self.cursor = self._served = self._line.size = 0
        last: int = 0
        while self.alarms.has_due():
            block_entity = self.at(level, self.alarms.take())
            turn = 0 if block_entity is None else block_entity.order << 31 | block_entity.cell
            if turn > last:
                last = turn
                self._line.append(turn)
            elif 0 < turn < last:
                self._turns.push_heap(turn)
        if self.movers.size:
            self._run_movers(level)
        else:
            self._run_before(level, LAST)
        self.cursor = LAST

    @inline
    def _run_movers(self, level: Level) -> None:
        """Gives them their turns among the rest, and drops those that have gone."""
        count = self.movers.size
        at: int = 0
        kept: int = 0
        while at < count:
            start = at
            if halves(level.data[self.movers.items[at]]) != 2 and self._is_undisturbed(level):
                at = self._take_half_steps(level, at, count)
            stays: bool = at < count and self._take_turn(level, at)
            if stays or at != start:
                kept = self._move_down(start, at + MOVER * stays, kept)
            at += MOVER
        self._run_before(level, LAST)
        self.movers.size = self._move_down(count, self.movers.size, kept)

    @leaf
    def _take_half_steps(self, level: Level, at: int, end: int) -> int:
        """Returns the first mover that needs more than that."""
        movers, data, words = self.movers.items, level.data, level.words
        time, journaled = level.time, level.write_marks & JOURNALED
        level.changes += 1
        while at < end:
            record = data[movers[at]]
            if record >> SERIAL != movers[at + 1] or halves(record) == 2:
                break
            if ~words[movers[at]] & journaled:
                break
            data[movers[at]] = ticked(record, time) + HALF_STEP
            at += MOVER
        return at

    @leaf
    def _move_down(self, start: int, end: int, to: int) -> int:
        """Returns where the moved words then end."""
        movers = self.movers.items
        for at in range(start, end if to != start else start, MOVER):
            new = to + at - start
            movers[new], movers[new + 1] = movers[at], movers[at + 1]
            movers[new + 2], movers[new + 3] = movers[at + 2], movers[at + 3]
        return to + end - start

    @inline
    def _is_undisturbed(self, level: Level) -> bool:
        """Whether a moving block's half step concerns nothing else."""
        waiting = self._turns.size + self._line.size - self._served
        return not waiting | level.entities.population | level.limited and level.recorder is None

    @inline
    def _take_turn(self, level: Level, at: int) -> bool:
        """Ticks a moving block unless it has gone, and returns whether it is still there."""
        if self._turns.size or self._served < self._line.size:
            self._run_before(level, self.movers.items[at + 2])
        self.cursor = self.movers.items[at + 2] - 1
        cell, serial = self.movers.items[at], self.movers.items[at + 1]
        if level.data[cell] >> SERIAL != serial:
            return False
        if level.limited and not level.area.runs_block_entity(level, cell):
            return True
        if level.recorder is not None:
            level.begin(
                Happening.BLOCK_ENTITY, cell, level.state(cell), 0, self.movers.items[at + 3]
            )
        record = level.data[cell]
        if halves(record) == 2:
            level.land(cell)
            return False
        level.touch(cell)
        record = ticked(record, level.time)
        if level.entities.population:
            level.data[cell] = record
            level.entities.push(level, cell)
            if level.data[cell] >> SERIAL != serial:
                return False
        level.data[cell] = record + HALF_STEP
        return True

    @inline
    def _take_before(self, order: int) -> int:
        """The earliest turn, or 0 if it is not before this order."""
        turn: int = self._line.items[self._served] if self._served < self._line.size else NO_TURN
        if self._turns.size and self._turns.items[0] < turn:
            return self._turns.pop_heap() if self._turns.items[0] >> 31 < order else 0
        if turn >> 31 >= order:
            return 0
        self._served += 1
        return turn

    def _run_before(self, level: Level, order: int) -> None:
        while turn := self._take_before(order):
            block_entity = self.at(level, turn & CELL)
            if (
                block_entity is None
                or block_entity.order != turn >> 31
                or block_entity.order <= self.cursor
            ):
                continue
            if block_entity.paused:
                continue
            self.cursor = block_entity.order
            level.begin(
                Happening.BLOCK_ENTITY, block_entity.cell, level.state(block_entity.cell), 0, 0
            )
            self.ticking = block_entity.cell
            block_entity.count_slept_ticks(level)
            block_entity.tick(level)
            self.ticking = 0
            due = block_entity.next_work(level) if level.shortcuts else level.time + 1
            if due != NEVER and block_entity.ticks:
                self.wake_at(level, block_entity, due)

    @exposed
    def capture(self) -> Any:
        counters = (self.added, self.serial, self.finished)
        return self.alarms.now, self.alarms.entries(), self.movers.to_list(), counters

    @exposed
    def revert(self, captured: Any) -> None:
        now, alarms, movers, counters = captured
        self.epoch += max(self.latest - now, 0) + 1
        self.latest = now
        self.alarms.refill(now, alarms)
        self.movers.assign(movers)
        self.added, self.serial, self.finished = counters


def _order_of(block_entity: BlockEntity) -> int:
    return block_entity.order
