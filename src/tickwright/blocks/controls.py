"""`Controls`: the calls of `World` that are compiled, since they must cost next to nothing."""

from __future__ import annotations

from typing import Any

from tickwright.blocks.build import Pos, spell_position
from tickwright.blocks.kernel.access import (
    FAR,
    MAX_TICKS,
    check_span,
    get_block,
    locate,
    locate_to_write,
    peek_block,
    set_block,
    state_number,
    use_block,
)
from tickwright.blocks.kernel.clock import Clock
from tickwright.blocks.kernel.flags import NO_DROPS, NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.recorder import Happening
from tickwright.blocks.kernel.snapshots import Snapshot, Snapshots
from tickwright.blocks.kernel.states import AIR
from tickwright.engine.lock import WorldLock
from tickwright.engine.native import exposed, inline, native, plain, small, whole
from tickwright.errors import OutOfMemoryError, TickwrightError


@native
class Controls:
    _level: Level
    _clock: Clock

    def __init__(self, level: Level) -> None:
        self._level = level
        self._clock = self._level.clock = Clock(level, self)
        self._level.snapshots = Snapshots(self._clock)

    @property
    def _lock(self) -> WorldLock:
        return self._level.lock

    @property
    def tick(self) -> int:
        """How many ticks have been run. Another thread may read it while the world steps."""
        return self._clock.tick

    @property
    def at_rest(self) -> bool:
        """Whether nothing is pending, so that further ticks would change nothing."""
        lock = self._level.lock
        lock.acquire()
        try:
            return self._clock.is_at_rest()
        finally:
            lock.release()

    @plain
    def get(self, pos: Pos) -> str:
        """The block at a position, with every property, sorted.

        Raises `TickwrightError` if the position is not three whole numbers.
        """
        name: str | None = None if self._level.lock.depth else peek_block(self._level, pos)
        return self._get_with_lock(pos) if name is None else name

    def _get_with_lock(self, pos: Any) -> str:
        level, lock = self._level, self._level.lock
        lock.acquire()
        try:
            return get_block(level, pos)
        finally:
            lock.release()

    @plain
    def use(self, pos: Pos) -> None:
        """Clicks a block as a player does, with an empty hand.

        Raises `TickwrightError` if a click does nothing to that block.
        """
        level, lock = self._level, self._level.lock
        lock.begin()
        try:
            use_block(level, pos)
            level.end_action()
        finally:
            lock.end()

    @plain
    def set(self, pos: Pos, state: str) -> None:
        """Puts a block, with the updates that the game sends. Properties have their defaults.

        Raises `TickwrightError` for an unknown state, or a position outside the world.
        """
        level, lock = self._level, self._level.lock
        lock.begin()
        try:
            set_block(level, pos, state)
            level.end_action()
        finally:
            lock.end()

    @plain
    def fill(self, low: Pos, high: Pos, state: str) -> None:
        """Sets every block of a box, corners included: along x, then y, then z.

        Raises `TickwrightError` as `set` does, and for a box of over 100,000,000 blocks. After
        Ctrl-C or an `OutOfMemoryError`, the blocks that were set stay.
        """
        level, lock = self._level, self._level.lock
        lock.begin()
        try:
            number = state_number(level, state)
            _fill(level, locate_to_write(level, low), locate_to_write(level, high), number)
            level.end_action()
        except MemoryError as error:
            raise OutOfMemoryError.of(error) from None
        finally:
            lock.end()

    @plain
    def destroy(self, pos: Pos) -> None:
        """Breaks a block as a player in creative mode does: it drops nothing of itself.

        Raises `TickwrightError` if there is only air.
        """
        level, lock = self._level, self._level.lock
        lock.begin()
        try:
            cell = locate(level, pos, False)
            if level.state(cell) == AIR:
                raise TickwrightError(f"there is no block to break at {spell_position(pos)}")
            level.begin(Happening.EDIT, cell, AIR, 0, 0)
            level.destroy(cell, NO_DROPS)
            level.end_action()
        finally:
            lock.end()

    @plain
    def step(self, n: int = 1) -> None:
        """Runs `n` ticks.

        Raises `NotSimulatedError` at the end of a tick in which something had to act that is not
        simulated. That, like Ctrl-C, leaves the world between two ticks, ready to go on. Raises
        `TickwrightError` if `n` is negative or not a whole number.
        """
        self._run(n, False)

    @plain
    def settle(self, limit: int) -> bool:
        """Runs until nothing is pending, for at most `limit` ticks. Returns whether it rests.

        Raises what `step` does.
        """
        self._run(limit, True)
        return self.at_rest

    @plain
    def snapshot(self) -> Snapshot:
        """The present moment, for `restore`. Both cost only what has changed."""
        level, lock = self._level, self._level.lock
        lock.begin()
        try:
            return level.snapshots.take()
        except MemoryError as error:
            raise OutOfMemoryError.of(error) from None
        finally:
            lock.end()

    @plain
    def restore(self, snapshot: Snapshot) -> None:
        """Goes back, or forward, to a snapshot, which can be used again.

        Raises `TickwrightError` for a snapshot of another world, or when called by a hook.
        """
        level, lock = self._level, self._level.lock
        lock.begin()
        try:
            level.snapshots.restore(snapshot)
        except MemoryError as error:
            raise OutOfMemoryError.of(error) from None
        finally:
            lock.end()

    @inline
    def _run(self, ticks: Any, until_rest: bool) -> None:
        level, lock = self._level, self._level.lock
        lock.begin()
        try:
            self._clock.run(self._count(ticks), until_rest)
            level.end_action()
        except MemoryError as error:
            raise OutOfMemoryError.of(error) from None
        finally:
            lock.end()

    @inline
    def _count(self, ticks: Any) -> int:
        count: int = small(ticks, FAR)
        if 0 <= count < FAR:
            return count
        try:
            count = whole(ticks)
        except (OverflowError, TypeError):
            count = -1
        if not 0 <= count <= MAX_TICKS - self._clock.tick:
            raise TickwrightError(
                f"a number of ticks is a whole number from 0 to 10**18: {ticks!r}"
            )
        return count


@exposed
def level_of(world: Controls) -> Level:
    """The level behind a world, for the project's own code."""
    return world._level


@native
def _fill(level: Level, first: int, last: int, state: int) -> None:
    x0, x1 = min(level.x(first), level.x(last)), max(level.x(first), level.x(last))
    y0, y1 = min(level.y(first), level.y(last)), max(level.y(first), level.y(last))
    z0, z1 = min(level.z(first), level.z(last)), max(level.z(first), level.z(last))
    check_span("fill", (x1 - x0 + 1, y1 - y0 + 1, z1 - z0 + 1))
    level.begin(Happening.EDIT, first, state, 0, 0)
    for z in range(z0, z1 + 1):
        for y in range(y0, y1 + 1):
            level.lock.poll()
            for x in range(x0, x1 + 1):
                if level.current_state(level.find(x, y, z)) != state:
                    level.set(level.claim(x, y, z), state, NORMAL)
