"""`ActionMemo`: finds an outcome that holds for an action, and decides when to record a new one.

Recording about trebles an action's cost, so it is rationed. A world's first actions are recorded at
once, and later ones when they recur. If few do, as under a flying machine, the memo pauses. An
action whose outcomes seldom hold runs up a debt, and is recorded again only as that is paid off.

Everything is kept in one list of words, the *pool*, and is named by its index there. An action has
a ring of outcomes, and an *account* of two words that counts them and holds its debt.
"""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.kernel.access_log import LOG_WORDS, Access
from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.grid import BRICK
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.memo import DETAIL, ActionKind, Memo
from tickwright.blocks.kernel.moving import carried
from tickwright.blocks.kernel.properties import Role
from tickwright.blocks.kernel.signal_source import SignalSource
from tickwright.blocks.speed.memo.outcome import ACCOUNT, NEXT, SUCCESSOR, OutcomeWriter
from tickwright.blocks.speed.memo.pure_blocks import PURITY
from tickwright.blocks.speed.memo.replay import apply, checks_hold, guards_hold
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
FIRST_ACTIONS: Final = 1600  # are recorded when first seen
FIRST_MOVES: Final = 256  # of those, how many may be pistons' or landings, which recur less often
PLACES: Final = 1 << 14  # for the actions that have not been recorded
# After each `SAMPLE` misses, the memo pauses if it had few hits meanwhile, for longer each time.
SAMPLE: Final = 1024
PAUSE: Final = 20_011  # actions; a prime, so that samples do not keep in step with a machine
FIRST_SAMPLE: Final = 2048  # more, before the first pause, for a machine to come round again
MOST_PAUSE: Final = 200_003

# The words of an action's account.
OUTCOME_COUNT: Final = 0
DEBT: Final = 1  # each time that it is performed in full pays off one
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
    _actions: IntMap  # by action: its outcome that last held, or with none, minus its account
    _pool: IntList  # of outcomes and accounts
    _writer: OutcomeWriter | None  # made, with the arrays, when it is first needed
    _memory: Memory
    _seen: Int32s  # bits of the hash of an action that was seen and not recorded
    _free_recordings: int  # how many more actions are recorded at once
    _free_moves: int
    _hits: int  # actions that recurred; these two are counted over one sample
    _misses: int  # actions that it had no record of
    _last_pause: int

    def __init__(self) -> None:
        Memo.__init__(self)
        self._actions, self._pool, self._writer = IntMap(), IntList(), None
        self._pool.size, self._free_recordings = 1, FIRST_ACTIONS
        self._free_moves = FIRST_MOVES
        self._hits = self._misses = self._last_pause = 0

    def hints(self, behaviour: Behaviour) -> int:
        return PURITY.get(type(behaviour), 0)

    def forget(self) -> None:
        self._actions.clear()
        self._pool.size = 1

    def perform(self, level: Level, cell: int, state: int, action: int) -> None:
        """Tries first the outcome that came next the last time, then the rest of the ring."""
        key = (cell << 16 | state) << 12 | action
        place = self._actions.find(key) + 1
        pairs, pool = self._actions.pairs, self._pool.items
        latest = pairs[place]
        if latest > 0 and level.recorder is None and level.client_log is None:
            outcome = first = pool[latest + SUCCESSOR]
            while True:
                if guards_hold(level, pool, outcome):
                    pool[latest + SUCCESSOR] = pairs[place] = outcome
                    if checks_hold(level, pool, outcome):
                        self._hits += 1
                        apply(level, pool, outcome)
                        return
                    if unlikely(self._pool.size == 1):  # a check has led to `forget`
                        break
                outcome = pool[outcome + NEXT]
                if outcome == first:
                    break
        self.perform_in_full(level, cell, state, action, key)

    def perform_in_full(self, level: Level, cell: int, state: int, action: int, key: int) -> None:
        if (
            level.recorder is None
            and level.client_log is None
            and self._is_worth_recording(level, key)
        ):
            self._remember(level, key, self._perform_with_log(level, cell, state, action))
        else:
            _act(level, cell, state, action)

    @inline
    def _is_worth_recording(self, level: Level, key: int) -> bool:
        if account := self._account_of(self._actions.get(key)):
            pool = self._pool.items
            pool[account + DEBT] = max(pool[account + DEBT] - 1, 0)
            return pool[account + DEBT] < MOST_DEBT
        self._allocate(level)
        is_move: int = ActionKind.BLOCK_EVENT <= key & 3 <= ActionKind.LANDING
        if self._free_recordings and self._free_moves >= is_move:
            self._free_recordings, self._free_moves = (
                self._free_recordings - 1,
                self._free_moves - is_move,
            )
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

    @leaf
    def _account_of(self, latest: int) -> int:
        return self._pool.items[latest + ACCOUNT] if latest > 0 else -latest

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
        if actions:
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
        latest = self._actions.get(key)
        account = self._account_of(latest)
        if not account:
            account, latest = pool.size, -pool.size
            pool.append(0)
            pool.append(0)
        outcome = pool.size
        if is_complete and cast(OutcomeWriter, self._writer).write(level, pool):
            self._add_to_ring(account, latest, outcome)
            latest = outcome
        pool.items[account + DEBT] += RECORDING_COST if latest == outcome else FAILURE_COST
        self._actions.put(key, latest)

    @leaf
    def _add_to_ring(self, account: int, latest: int, outcome: int) -> None:
        """Puts a new outcome after the latest. If the ring is full, it begins a new one."""
        pool = self._pool.items
        pool[outcome + NEXT] = pool[outcome + SUCCESSOR] = outcome
        pool[outcome + ACCOUNT] = account
        if latest > 0 and pool[account + OUTCOME_COUNT] < MOST_OUTCOMES:
            pool[outcome + NEXT] = pool[latest + NEXT]
            pool[latest + NEXT] = pool[latest + SUCCESSOR] = outcome
            pool[account + OUTCOME_COUNT] += 1
        else:
            pool[account + OUTCOME_COUNT] = 1


@leaf
def _unlogged_effects(level: Level) -> int:
    """Grows with each random number, new entity and new block entity."""
    return level.random.drawn + level.entities.numbered + level.block_entities.added
