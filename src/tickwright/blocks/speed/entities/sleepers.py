"""`Sleepers`: which entities sleep, and what is kept of each so that it can."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.physics.collision.context import EntityContext
from tickwright.blocks.rules.entities.body import Body
from tickwright.engine.int_list import IntList
from tickwright.engine.native import inline, leaf, lowest_bit, native
from tickwright.engine.schedule import NEVER

AWAKE: Final = 0
DROWSY: Final = 1  # its last tick changed nothing; it still ticks
ASLEEP: Final = 2
RESTING: Final = 3  # an item that only ages
NO_CELLS: Final = -1


@native
@final
class SleepRecord:
    state: int
    place: int  # its entity's, in the order of the tick
    alarm: int  # while it is `RESTING`, the turn at which it is next looked at
    slept_at: int  # the last turn that has been worked out for a sleeper
    other_vy: float  # for a sleeper that bounces on the spot, its speed on every other tick
    block_speed: float  # the two factors by which each move slows a resting item
    friction: float
    was_straight: bool  # whether a cart's last move was along straight rails
    covered_cells: int  # those of a cart's box, when hoppers were last told of it


@native
@final
class Sleepers:
    context: EntityContext
    records: list[SleepRecord]  # by slot
    count: int  # how many entities are asleep, or about to be
    waking_groups: int  # the groups of entity whose coming and going may wake one of them
    turns: int  # how many entity phases have begun
    cursor: int  # the number of the entity whose turn it is, or `NEVER` outside the phase
    deadline: int  # no item that lies still despawns before this turn
    alarms: IntList  # by place: the alarm of one that is `RESTING`, or 0
    awake: IntList  # 32 bits to a word, by place: set unless it is `ASLEEP`

    def __init__(self, context: EntityContext) -> None:
        self.context, self.records, self.awake, self.turns = context, [], IntList(), 0
        self.alarms = IntList()
        self.clear()

    def clear(self) -> None:
        self.cursor = self.deadline = NEVER
        self.count = self.waking_groups = self.awake.size = self.alarms.size = 0

    @inline
    def record(self, body: Body) -> SleepRecord:
        return cast(SleepRecord, self.records[body.slot])

    def add(self, body: Body, place: int) -> None:
        while len(self.records) <= body.slot:
            self.records.append(SleepRecord())
        record = self.record(body)
        record.state, record.other_vy, record.covered_cells = AWAKE, 0.0, NO_CELLS
        record.was_straight = False
        self._put(record, place)

    def renumber(self, bodies: list[Body]) -> None:
        self.awake.size = self.alarms.size = 0
        for place in range(len(bodies)):
            self._put(self.record(cast(Body, bodies[place])), place)

    def _put(self, record: SleepRecord, place: int) -> None:
        if place >> 5 == self.awake.size:
            self.awake.append(0)
        is_awake: int = record.state != ASLEEP
        self.awake.items[place >> 5] |= is_awake << (place & 31)
        self.alarms.append(record.alarm if record.state == RESTING else 0)
        record.place = place

    @leaf
    def next_awake(self, place: int) -> int:
        """The first place from this one on whose entity is not `ASLEEP`, or `NEVER`."""
        while place >> 5 < self.awake.size:
            bits: int = self.awake.items[place >> 5] >> (place & 31)
            if bits:
                return place + lowest_bit(bits)
            place = (place | 31) + 1
        return NEVER

    def set_state(self, body: Body, state: int) -> None:
        """Of an entity and all who ride it."""
        body.catch_up()
        record = self.record(body)
        wakes: int = (record.state == ASLEEP) - (state == ASLEEP)
        self.context.level.entities.count += wakes
        self.awake.items[record.place >> 5] ^= (wakes & 1) << (record.place & 31)
        self.count += (record.state == AWAKE) - (state == AWAKE)
        self.waking_groups = (self.waking_groups | body.affected_by) if self.count else 0
        self.alarms.items[record.place] = 0
        record.state, body.needs_waking = state, state != AWAKE
        for rider in body.riders:
            self.set_state(cast(Body, rider), state)
