"""Tile ticks: at most one waiting for each cell and kind of block (or of fluid)."""

from __future__ import annotations

from typing import Final, final

from tickwright.engine.int_list import IntList
from tickwright.engine.int_map import IntMap
from tickwright.engine.native import exposed, inline, leaf, lowest_bit, native
from tickwright.engine.schedule import ENTRY, HORIZON, NEVER, PRIORITIES, Entry, Schedule

EXTREMELY_HIGH: Final = -3
VERY_HIGH: Final = -2
HIGH: Final = -1
ORDINARY: Final = 0
MAX_PER_TICK: Final = 65_536
SPARSE_BITS: Final = 10  # keys seldom collide in so large a map
HELD_BACK: Final = 1 << 62  # in `_known`: it waits outside the schedule, for its chunk to tick


@leaf
def tick_key(cell: int, kind: int) -> int:
    return cell << 16 | kind


@native
@final
class TileTicks:
    """The game takes a tick's entries out together and then runs them.

    So an entry that is due no longer "waits", and one more may be asked for. `_known` holds twice
    the due time of a key's latest entry, plus one if an earlier entry is still about to run.
    """

    schedule: Schedule
    unlisted: int  # at most this many entries are a circuit's, with keys below zero
    _known: IntMap
    put_off: IntList  # the keys last found past the cap, until a circuit reads them
    taken: int  # the last time whose entries were taken out
    _has_held: bool  # whether any entry has ever been held back

    def __init__(self) -> None:
        self.schedule = Schedule()
        self._known, self.put_off = IntMap(SPARSE_BITS), IntList()
        self.taken = self.unlisted = 0
        self._has_held = False

    @leaf
    def is_waiting(self, key: int) -> bool:
        return self._known.get(key) >> 1 > max(self.taken, 0)

    @leaf
    def runs_this_tick(self, key: int) -> bool:
        known = self._known.get(key)
        return known != 0 and (known & 1 != 0 or known >> 1 == self.taken)

    @inline
    def add(self, key: int, due: int, priority: int, cause: int) -> None:
        at = self._known.find(key)
        known = self._known.pairs[at + 1]
        if known == 0 or known >> 1 <= self.taken:
            self._known.put_at(at, key, 2 * due + (known != 0))
            self.schedule.add(due, priority - EXTREMELY_HIGH, key, cause)

    @leaf
    def may_pass_cap(self) -> bool:
        return self._known.count + self.unlisted > MAX_PER_TICK

    def next_listed(self) -> int:
        """The first time at which an entry that is not a circuit's may be due."""
        schedule = self.schedule
        for time in range(schedule.now, schedule.now + HORIZON if self._known.count else 0):
            slot = time & (HORIZON - 1)
            for queue in range(
                slot * PRIORITIES, (slot + 1) * PRIORITIES if schedule.used[slot] else 0
            ):
                for at in range(schedule.heads[queue], schedule.tails[queue], ENTRY):
                    if schedule.words[at] >= 0:
                        return time
        return schedule.now + HORIZON if self._known.count else NEVER

    @inline
    def take_out(self) -> None:
        self.taken = self.schedule.now
        if self.may_pass_cap():
            self._put_off_excess()

    @leaf
    def finish(self, key: int) -> None:
        """Call with each key that the schedule gives, before running it."""
        at = self._known.find(key)
        if self._known.pairs[at + 1] & 1:
            self._known.pairs[at + 1] -= 1
        else:
            self._known.remove_at(at)

    @exposed
    def take_due(self) -> list[Entry]:
        """Before the phase, takes the entries that are due, for `hold` or `release`."""
        entries = []
        while self.schedule.has_due():
            priority = lowest_bit(self.schedule.used[self.schedule.now & (HORIZON - 1)])
            key = self.schedule.take()
            entries.append((self.schedule.now, priority, key, self.schedule.cause))
        return entries

    @exposed
    def hold(self, key: int) -> None:
        """An entry that is not in the schedule goes on waiting."""
        self._known.put(key, HELD_BACK)
        self._has_held = True

    @exposed
    def release(self, entry: Entry) -> None:
        """Puts back an entry that was taken or held. It may be due in a phase yet to begin."""
        due, priority, key, cause = entry
        if key > 0:
            self._known.put(key, 2 * due)
        self.schedule.add(due, priority, key, cause)

    @exposed
    def refill(self, now: int, entries: list[Entry]) -> None:
        """Replaces every entry. One that is overdue becomes due next, and keeps its turn."""
        self.schedule.clear(now)
        self._known.clear()
        self.taken = now
        self.add_all(entries)

    def capture(self) -> tuple[int, list[Entry]]:
        return self.schedule.now, self.schedule.entries()

    @exposed
    def revert(self, captured: tuple[int, list[Entry]]) -> None:
        now, entries = captured
        self.schedule.clear(now)
        self._known.clear()
        self.taken = now - 1  # in mid-tick, some may be due now and not yet taken out
        self._add_from(entries, now)

    def replace(self, entries: list[Entry]) -> None:
        """Swaps the schedule's entries for these, even in the middle of running some."""
        self._clear_schedule()
        self._add_from(entries, self.schedule.now)

    @exposed
    def keep_only(self, entries: list[Entry]) -> None:
        """Drops the schedule's other entries."""
        self._clear_schedule()
        self.add_all(entries)

    def _clear_schedule(self) -> None:
        """The entries that are held back go on waiting."""
        if self._has_held:
            for entry in self.schedule.entries():
                self._known.remove(entry[2])
        else:
            self._known.clear()
        self.schedule.clear(self.schedule.now)

    def _put_off_excess(self) -> None:
        self.put_off.size = 0
        self.schedule.put_off(MAX_PER_TICK, self.put_off)
        for index in range(self.put_off.size):
            if self.put_off.items[index] >= 0:
                self._known.put(self.put_off.items[index], 2 * (self.taken + 1))

    @exposed
    def add_all(self, entries: list[Entry]) -> None:
        self._add_from(entries, self.schedule.now + 1)

    def _add_from(self, entries: list[Entry], earliest: int) -> None:
        for due, priority, key, cause in entries:
            if key < 0:
                self.schedule.add(max(due, earliest), priority, key, cause)
            else:
                self.add(key, max(due, earliest), priority + EXTREMELY_HIGH, cause)
