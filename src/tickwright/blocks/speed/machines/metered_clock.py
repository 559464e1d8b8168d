"""`MeteredClock`: runs a level, counts the ticks with work, and stops if it leaves its box."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.build import Box
from tickwright.blocks.kernel.cell_bits import JOURNALED
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.grid import HEIGHT_REACH, REACH
from tickwright.blocks.kernel.journal import ROW, Journal
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.physics.maths import floor_of
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.manager import EntityManager
from tickwright.blocks.speed.machines.boxes import is_within
from tickwright.blocks.speed.machines.survey import as_box, include
from tickwright.engine.int_list import IntList
from tickwright.engine.lock import WorldLock
from tickwright.engine.native import exposed, native
from tickwright.engine.schedule import NEVER

STRIDE: Final = 8  # ticks between two looks at where things are
LONGEST_JOURNAL: Final = 1 << 16  # words; it would keep the air behind a flying machine
EXPLOSIVE = ("tnt", "tnt_minecart", "fireball", "crystal", "charge", "skull", "rocket", "potion")


@native
@final
class MeteredClock:
    level: Level
    spent: int  # ticks with work, rounded up to strides
    acts_far: bool  # whether it has had an entity that affects others from afar
    strayed: bool  # whether anything has happened outside the box
    _lock: WorldLock  # of the user's world, for Ctrl-C
    _box: IntList  # six numbers, or none if there is no box
    _reached: IntList  # the same, for all that has happened
    _rows_seen: int  # of the journal
    _last_number: int  # of the entities whose kinds it has looked at

    def __init__(self, level: Level, lock: WorldLock, box: Box | None) -> None:
        self.level, self._lock = level, lock
        self.spent = self._rows_seen = self._last_number = 0
        self.acts_far = self.strayed = False
        self._box, self._reached = IntList(), IntList()
        if box is not None:
            self._box.assign([*box[0], *box[1]])
            self.level.write_marks |= JOURNALED  # the journal lists the cells that are written

    @exposed
    def reached(self) -> Box | None:
        return as_box(self._reached) if self._reached.size else None

    @exposed
    def run(self, ticks: int, most_spent: int) -> None:
        """Ends early once it has spent so much, or has strayed."""
        level, clock = self.level, self.level.clock
        end = clock.tick + ticks
        while clock.tick < end and self.spent < most_spent and not self.strayed:
            due = min(clock.next_work(), level.growth.due, level.subsystems.next_work())
            length = min(end - clock.tick, max(STRIDE, due - level.time))
            self.spent += min(length, STRIDE) if due - level.time <= length else 0
            clock.run(length, False)
            self._look()

    @exposed
    def next_random_tick(self, ticks: int) -> int:
        """Runs so many ticks, and returns the earliest game time that growth was ever due at."""
        level, clock = self.level, self.level.clock
        point: int = clock.phases.point(None, "chunks")
        soonest: int = NEVER
        for _ in range(ticks):
            clock.run_to(point, None)
            soonest = min(soonest, level.growth.due)
            clock.run(1, False)
            self._look()
        self.spent += ticks
        return soonest

    @exposed
    def look_at_pending(self) -> None:
        """A tick that waits outside the box is as much a way out of it as a write."""
        level = self.level
        entries = level.circuits.entries(level) + level.fluid_ticks.schedule.entries()
        for each in [e[2] >> 16 for e in entries] + [
            key >> 32 for key, _ in level.events.entries()
        ]:
            cell: int = each
            self._note(level.x(cell), level.y(cell), level.z(cell))

    def _look(self) -> None:
        level = self.level
        if self._box.size:
            rows = level.journal.rows
            for at in range(self._rows_seen, rows.size, ROW):
                cell = rows.items[at]
                self._note(level.x(cell), level.y(cell), level.z(cell))
            self._rows_seen = rows.size
            if rows.size > LONGEST_JOURNAL:
                level.journal.close(level)
                level.journal, self._rows_seen = Journal(), 0
            if level.entities.population:
                self._look_at_entities()
        if level.refusal is not None and not self.strayed:
            level.finish()
        self._lock.poll()

    def _look_at_entities(self) -> None:
        entities = cast(EntityManager, self.level.entities)
        for at in range(len(entities.bodies)):
            body = cast(Body, entities.bodies[at])
            if not body.removed:
                self._note(floor_of(body.x0), floor_of(body.y0), floor_of(body.z0))
                self._note(floor_of(body.x1), floor_of(body.y1), floor_of(body.z1))
            if body.number > self._last_number:
                self.acts_far |= body.is_a(EntityGroup.LIVING) or body.kind.endswith(EXPLOSIVE)
        self._last_number = entities.numbered

    def _note(self, x: int, y: int, z: int) -> None:
        """An entity can go beyond the world's ends, where no box reaches."""
        x, z = max(-REACH, min(x, REACH - 1)), max(-REACH, min(z, REACH - 1))
        y = max(-HEIGHT_REACH, min(y, HEIGHT_REACH - 1))
        include(self._reached, x, y, z)
        self.strayed |= not is_within(self._box, x, y, z)
