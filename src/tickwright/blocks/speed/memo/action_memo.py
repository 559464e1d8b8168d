"""`ActionMemo`: finds an outcome that holds for an action, and decides when to record a new one.

Recording about trebles an action's cost, so it is rationed. A world's first actions are recorded at
once, and later ones when they recur. If few do, as under a flying machine, the memo pauses. An
action whose outcomes seldom hold runs up a debt, and is recorded again only as that is paid off.

Everything is kept in one list of words, the *pool*, and is named by its index there. An action has
a ring of outcomes, and an *account* that counts them, names the latest and holds its debt.
"""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.build import Box
from tickwright.blocks.kernel.access_log import LOG_WORDS, Access
from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.grid import BRICK
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.memo import DETAIL, ActionKind, Memo
from tickwright.blocks.kernel.moving import carried
from tickwright.blocks.kernel.properties import Role
from tickwright.blocks.kernel.signal_source import SignalSource
from tickwright.blocks.speed.memo.outcome import (
    ACCOUNT,
    HEADER,
    KEY,
    NEXT,
    SEQUEL,
    SUCCESSOR,
    OutcomeWriter,
)
from tickwright.blocks.speed.memo.pure_blocks import PURITY
from tickwright.blocks.speed.memo.replay import apply, checks_hold, guards_hold
from tickwright.blocks.speed.watched import watched_boxes
from tickwright.engine.int_list import IntList
from tickwright.engine.int_map import IntMap, scatter
from tickwright.engine.memory import Memory
from tickwright.engine.native import Int32s, exposed, inline, leaf, native, unlikely

MACHINERY: Final = Role.OBSERVER | Role.PISTON
# Typical figures, from which `prepare` sizes the pool.
ACTIONS_PER_PART: Final = 3  # for each piston or observer
WORDS_PER_OUTCOME: Final = 48

MOST_REMEMBERED: Final = 1 << 22  # words, past which everything is forgotten
MOST_OUTCOMES: Final = 16  # of one action
FIRST_ACTIONS: Final = 2048  # are recorded when first seen
MOVE_COST: Final = 8  # a piston's action or a landing counts as so many, since it recurs less often
PLACES: Final = 1 << 14  # for the actions that have not been recorded
# After each `SAMPLE` misses, the memo pauses if it had few hits meanwhile, for longer each time.
SAMPLE: Final = 1024
PAUSE: Final = 20_011  # actions; a prime, so that samples do not keep in step with a machine
FIRST_SAMPLE: Final = 2048  # more, before the first pause, for a machine to come round again
MOST_PAUSE: Final = 200_003

# The words of an action's account.
LATEST: Final = 0  # its outcome that last held, or 0
OUTCOME_COUNT: Final = 1
DEBT: Final = 2  # each time that it is performed in full pays off one
ACCOUNT_WORDS: Final = 4  # even, so that no pair lies across two cache lines

RECORDING_COST: Final = 8
FAILURE_COST: Final = 32  # for an action that could not be remembered
MOST_DEBT: Final = 48


@inline
def _act(level: Level, cell: int, state: int, action: int) -> None:
    behaviour, kind, detail = level.behaviour(state), action & 3, action >> DETAIL
    if kind == ActionKind.TILE_TICK:
        behaviour.tick(level, cell, state)
    elif kind == ActionKind.BLOCK_EVENT:
        behaviour.trigger_event(level, cell, state, detail >> 8, detail & 255)
    elif kind == ActionKind.LANDING:
        behaviour.land(level, cell, carried(level.data[cell]))
    else:
        cast(SignalSource, behaviour).drive(level, cell, state, detail & 15)


@native
@final
class ActionMemo(Memo):
    _actions: IntMap  # the account of each
    _pool: IntList  # of outcomes and accounts, after a blank header that stands for none
    _previous: int  # the outcome that was last applied or recorded
    _writer: OutcomeWriter | None  # made, with the arrays, when it is first needed
    _watched: list[Box] | None  # no outcome comes near these; `None` is everywhere
    _memory: Memory
    _seen: Int32s  # bits of the hash of an action that was seen and not recorded
    _free_recordings: int  # how many more actions are recorded at once
    _hits: int  # actions that recurred; these two are counted over one sample
    _misses: int  # actions that it had no record of
    _last_pause: int

    def __init__(self) -> None:
        Memo.__init__(self)
        self._actions, self._pool, self._writer = IntMap(), IntList(), None
        self._free_recordings = FIRST_ACTIONS
        self._hits = self._misses = self._last_pause = 0
        self._watched = []
        self.forget()

    def hints(self, behaviour: Behaviour) -> int:
        return PURITY.get(type(behaviour), 0)

    def watchers_changed(self, level: Level) -> None:
        self._watched = watched_boxes(level)
        if self._watched:
            self.forget()

    def forget(self) -> None:
        self._actions.clear()
        self._pool.size = self._previous = 0
        self._add_zeros(HEADER)

    def _add_zeros(self, count: int) -> None:
        for _ in range(count):
            self._pool.append(0)

    def perform(self, level: Level, cell: int, state: int, action: int) -> None:
        """Tries first the outcome that came next the last time, then the rest of the ring.

        A machine's actions mostly come in the same order, which saves looking the action up.
        """
        key = (cell << 16 | state) << 12 | action
        pool = self._pool.items
        outcome = pool[self._previous + SEQUEL]
        if pool[outcome + KEY] != key:
            latest = pool[self._actions.get(key) + LATEST]
            outcome = pool[latest + SUCCESSOR]
        if outcome and self._watched is not None:
            first = outcome
            while True:
                if guards_hold(level, pool, outcome):
                    if checks_hold(level, pool, outcome):
                        self._hits += 1
                        self._make_latest(outcome)
                        apply(level, pool, outcome)
                        return
                    if unlikely(self._pool.size == HEADER):  # a check has led to `forget`
                        break
                outcome = pool[outcome + NEXT]
                if outcome == first:
                    break
        self.perform_in_full(level, cell, state, action, key)

    @leaf
    def _make_latest(self, outcome: int) -> None:
        pool = self._pool.items
        account = pool[outcome + ACCOUNT]
        pool[pool[account + LATEST] + SUCCESSOR] = pool[account + LATEST] = outcome
        pool[self._previous + SEQUEL] = self._previous = outcome

    def perform_in_full(self, level: Level, cell: int, state: int, action: int, key: int) -> None:
        if self._watched is not None and self._is_worth_recording(level, key):
            self._remember(level, key, self._perform_with_log(level, cell, state, action))
        else:
            _act(level, cell, state, action)

    @inline
    def _is_worth_recording(self, level: Level, key: int) -> bool:
        if account := self._actions.get(key):
            pool = self._pool.items
            pool[account + DEBT] = max(pool[account + DEBT] - 1, 0)
            return pool[account + DEBT] < MOST_DEBT
        self._allocate(level)
        if self._free_recordings > 0:
            is_move: bool = ActionKind.BLOCK_EVENT <= key & 3 <= ActionKind.LANDING
            self._free_recordings -= MOVE_COST if is_move else 1
            return True
        self._misses += 1
        if self._misses == SAMPLE + FIRST_SAMPLE * (not self._last_pause):
            is_useless: bool = self._hits < SAMPLE // 4
            self.pause = self._last_pause = (
                min(2 * self._last_pause + PAUSE, MOST_PAUSE) * is_useless
            )
            self._hits = self._misses = 0
        bits: int = scatter(key) >> 20
        place, tag = bits >> 30 & (PLACES - 1), bits & 0x3FFFFFFF
        recurs: bool = self._seen[place] == tag
        self._seen[place] = tag
        self._hits += recurs
        return recurs

    @exposed
    def prepare(self, level: Level) -> None:
        """Makes room for the first outcomes of a machine, which is cheaper than growing."""
        states = level.states
        parts: int = 0
        if (
            self._writer is not None
            or not (states.memory["traits"][states.first] & MACHINERY).any()
        ):
            return
        for cell in range(level.bricks * BRICK):
            parts += states.is_a(level.state(cell), MACHINERY)
        actions = min(ACTIONS_PER_PART * parts, self._free_recordings)
        if actions > 0:
            self._allocate(level)
            self._pool.make_room(WORDS_PER_OUTCOME * actions // 2)
            self._actions.make_room(actions)

    def _allocate(self, level: Level) -> None:
        if self._writer is not None:
            return
        self._memory = Memory()
        self._seen = self._memory.int32s("seen", PLACES)
        level.log = self._memory.int64s("log", LOG_WORDS)
        self._writer = OutcomeWriter()

    def _perform_with_log(self, level: Level, cell: int, state: int, action: int) -> bool:
        """Returns whether the log has all that the action read and did."""
        unlogged = _unlogged_effects(level)
        level.changes += 1  # or else an update could be skipped as a repeat of an earlier one
        level.logging, level.logged = True, 0
        try:
            level.note(Access.REACH + cell, level.words[cell])
            _act(level, cell, state, action)
        finally:
            level.logging = False
        is_complete: bool = level.logged <= LOG_WORDS and level.refusal is None
        return is_complete and _unlogged_effects(level) == unlogged

    def _remember(self, level: Level, key: int, is_complete: bool) -> None:
        pool = self._pool
        if pool.size > MOST_REMEMBERED:
            self.forget()
        account = self._actions.get(key)
        if not account:
            account = pool.size
            self._add_zeros(ACCOUNT_WORDS)
            self._actions.put(key, account)
        outcome = pool.size
        if is_complete and cast(OutcomeWriter, self._writer).write(level, pool, self._watched):
            self._add_to_ring(key, account, outcome)
            pool.items[account + DEBT] += RECORDING_COST
        else:
            pool.items[account + DEBT] += FAILURE_COST

    @leaf
    def _add_to_ring(self, key: int, account: int, outcome: int) -> None:
        """Puts a new outcome after the latest. If the ring is full, it begins a new one."""
        pool = self._pool.items
        pool[outcome + NEXT] = pool[outcome + SUCCESSOR] = outcome
        pool[outcome + ACCOUNT], pool[outcome + KEY], pool[outcome + SEQUEL] = account, key, 0
        latest = pool[account + LATEST]
        if latest and pool[account + OUTCOME_COUNT] < MOST_OUTCOMES:
            pool[outcome + NEXT] = pool[latest + NEXT]
            pool[latest + NEXT] = outcome
            pool[account + OUTCOME_COUNT] += 1
        else:
            while latest and pool[latest + KEY]:  # so that no sequel leads back into the old ring
                pool[latest + KEY], latest = 0, pool[latest + NEXT]
            pool[account + OUTCOME_COUNT], pool[account + LATEST] = 1, outcome
        self._make_latest(outcome)


@leaf
def _unlogged_effects(level: Level) -> int:
    """Grows with each random number, new entity and new block entity."""
    return level.random.drawn + level.entities.numbered + level.block_entities.added
