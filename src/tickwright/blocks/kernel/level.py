"""`Level`: the one writer of blocks, and what a rule may ask for: updates, ticks and events."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, cast, final

from tickwright.blocks.build import Pos
from tickwright.blocks.kernel.access_log import Access
from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.block_entities import HAS_ENTRY, BlockEntities, BlockEntity
from tickwright.blocks.kernel.block_events import BlockEvents, event_key
from tickwright.blocks.kernel.cell_bits import (
    COMPILED,
    HEARS_SHAPES,
    HEARS_UPDATES,
    IN_SHAPE_ORDER,
    IS_DUST,
    JOURNALED,
    LEVEL_ONLY,
    READY,
    SHAPE_BIT,
    STATE,
    TRUE_SHAPE,
    UPDATE_BIT,
    WAKES,
)
from tickwright.blocks.kernel.circuits import Circuits
from tickwright.blocks.kernel.directions import (
    HORIZONTAL,
    SHAPE_ORDER,
    opposite,
)
from tickwright.blocks.kernel.entities import Entities, Entity
from tickwright.blocks.kernel.flags import (
    KEEP_CONTENTS,
    KNOWN_SHAPE,
    MOVED,
    NEIGHBOURS,
    NO_DROPS,
    NO_PLACING,
    NORMAL,
    NOT_TO_DUST,
    ONE_DEEPER,
    TOO_DEEP,
)
from tickwright.blocks.kernel.grid import GUARDED, VOLATILE, Grid
from tickwright.blocks.kernel.items import Items
from tickwright.blocks.kernel.journal import Journal
from tickwright.blocks.kernel.memo import ActionKind, Memo
from tickwright.blocks.kernel.moving import carried
from tickwright.blocks.kernel.neighbour_updater import NeighbourUpdater
from tickwright.blocks.kernel.phases import Phase
from tickwright.blocks.kernel.properties import Fluid, Prop, Role, Vibration
from tickwright.blocks.kernel.recorder import Happening, Recorder
from tickwright.blocks.kernel.server import Server
from tickwright.blocks.kernel.settings import Settings
from tickwright.blocks.kernel.states import AIR
from tickwright.blocks.kernel.subsystems import Subsystem, Subsystems
from tickwright.blocks.kernel.ticking_area import TickingArea
from tickwright.blocks.kernel.tile_ticks import EXTREMELY_HIGH, ORDINARY, TileTicks, tick_key
from tickwright.blocks.kernel.update_stack import (
    FIRST_SHAPE,
    FLAGS,
    ITSELF,
    SOURCE,
    UpdateStack,
)
from tickwright.blocks.registry.traits import Trait
from tickwright.engine.lock import WorldLock
from tickwright.engine.native import exposed, inline, leaf, native, unlikely
from tickwright.engine.rng import Stream
from tickwright.engine.schedule import Entry
from tickwright.errors import NotSimulatedError, TickwrightError

if TYPE_CHECKING:
    from tickwright.blocks.kernel.clock import Clock
    from tickwright.blocks.kernel.snapshots import Snapshots

WATER_DELAY: Final = 5


@native
@final
class Level(Grid):
    """It is a `Grid`, rather than having one, so that reading a block is a single load."""

    # What rules use.
    time: int  # game time
    phase: int
    settings: Settings
    random: Stream
    block_entities: BlockEntities
    entities: Entities
    items: Items
    server: Server
    environment: Subsystem | None  # light and weather; see `environment_of`
    behaviours: list[Behaviour]  # by state
    water: int  # the state of a water source
    named: Callable[[str], int]  # the state with this full name; see palette.py
    limited: bool  # whether some chunks may not be ticking
    area: TickingArea  # set only if `limited`
    restoring: bool  # whether the data being loaded is of blocks that go on as they were saved
    breaker: Entity | None  # who is breaking the block whose `drop` is being called
    listening: bool  # whether anything hears vibrations

    # What is waiting, and what runs it.
    updates: UpdateStack
    _updater: NeighbourUpdater
    block_ticks: TileTicks
    fluid_ticks: TileTicks
    events: BlockEvents
    subsystems: Subsystems
    clock: Clock

    # The user's side.
    lock: WorldLock
    origin: Pos  # what users call 0,0,0
    origin_x: int
    origin_y: int
    origin_z: int
    spellings: dict[str, int]  # the states that users have typed
    inert: frozenset[str]
    refusal: TickwrightError | None
    snapshots: Snapshots
    journal: Journal
    recorder: Recorder | None
    cause: int  # the recorder's number for what is happening now
    client_log: Recorder | None  # is told of the changes and events that players are sent

    # What only saves time.
    shortcuts: bool
    write_marks: int  # the marks that take a write off its fast path
    circuits: Circuits
    memo: Memo
    diverted: int  # the marks of cells whose updates go to `circuits`
    woke_others: bool  # see `Circuits.run`
    strength_changes: int  # how many of the `changes` were dust going from one strength to another
    _pretending: bool  # if so, a request for a tick only sets `_asked`
    _asked: bool

    def __init__(self, entities: Entities, circuits: Circuits, seed: int, shortcuts: bool) -> None:
        Grid.__init__(self)
        self.time = self.cause = self.water = self.strength_changes = self.diverted = 0
        self.phase = Phase.INPUT
        self.settings, self.random = Settings(), Stream(seed, "blocks")
        self.block_entities, self.entities, self.items = BlockEntities(), entities, Items()
        self.server, self.subsystems = Server(), Subsystems()
        self.behaviours, self.spellings = [], {}
        self.updates, self._updater, self.events = UpdateStack(), NeighbourUpdater(), BlockEvents()
        self.block_ticks, self.fluid_ticks = TileTicks(), TileTicks()
        self.lock, self.journal, self.inert = WorldLock(), Journal(), frozenset()
        self.refusal = self.recorder = self.client_log = self.breaker = None
        self.shortcuts, self.circuits, self.write_marks = shortcuts, circuits, READY | WAKES
        self.memo, self.restoring = Memo(), False
        self.limited = self.listening = self.woke_others = self._pretending = self._asked = False
        self.environment = None
        self.move_origin((0, 0, 0))

    @exposed
    def move_origin(self, origin: Pos) -> None:
        self.origin = origin
        self.origin_x, self.origin_y, self.origin_z = origin

    @inline
    def behaviour(self, state: int) -> Behaviour:
        if unlikely(self.logging) and not self.states.is_a(state, Role.PURE):
            self.abandon_log()
        return cast(Behaviour, self.behaviours[state])

    @inline
    def is_within_border(self, cell: int) -> bool:
        if not self.limited:
            return True
        self.abandon_log()
        return self.area.encloses(self, cell)

    # Reading any cell. Compiled circuits leave `state` out of date in theirs. A rule need not care,
    # since its own cell and those that can affect it are always up to date.

    @inline
    def current_state(self, cell: int) -> int:
        """The state of any cell."""
        return self._compiled_state(cell) if self.words[cell] & COMPILED else self.state(cell)

    def _compiled_state(self, cell: int) -> int:
        return self.circuits.state(self, cell)

    @inline
    def state_to_edit(self, cell: int) -> int:
        """The same, for a block whose rule is about to be called from outside."""
        self.abandon_log()
        if self.words[cell] & COMPILED:
            self.note_silent_change(cell)
        return self.state(cell)

    @exposed
    def prepare_to_read(self) -> None:
        """Makes `state` and the signals true in every cell, until the next update or tick."""
        self.circuits.show(self)

    @exposed
    def prepare_to_edit(self, low: Pos, high: Pos) -> None:
        """The same for one box, in the game's coordinates, whatever is then done in it."""
        if self.circuits.active:
            self.circuits.decompile_box(self, low, high)

    @exposed
    def prepare_to_edit_all(self) -> None:
        """The same for the whole level, and for its waiting ticks."""
        self.circuits.decompile(self)

    @exposed
    def prepare_to_run(self) -> None:
        """After a large edit, does now what running would otherwise do once it had warmed up."""
        self.circuits.compile(self)
        self.memo.prepare(self)

    @exposed
    def waiting_tile_ticks(self) -> list[Entry]:
        return self.circuits.entries(self)

    @inline
    def note_silent_change(self, cell: int) -> None:
        """A block acts or reads differently from now on, in the same state, as in a burnout."""
        if self.brick_is(cell >> 6, GUARDED):
            self._disturb(cell)

    def shape_changed(self, cell: int) -> None:
        """A block has changed its shape, though not its state, as a shulker box does."""
        self.note_silent_change(cell)
        self.recheck_dust_around(cell)

    def _disturb(self, cell: int) -> None:
        self.circuits.disturb(self, cell, AIR)

    @leaf
    def wake_on_change(self, cell: int) -> None:
        """Whatever sleeps in or beside the cell is woken just before the cell is next written."""
        self.words[cell] |= WAKES

    # Writing.

    @inline
    def touch(self, cell: int) -> None:
        """Call before changing a cell's data, timestamp or block entity."""
        self.changes += 1
        if unlikely(self.logging):
            self.note(Access.DATA + cell, self.data[cell])
        if ~self.words[cell] & self.write_marks & JOURNALED:
            self._journal_cell(cell)

    def _journal_cell(self, cell: int) -> None:
        self.journal.record(self, cell)

    @inline
    def may_write(self, cell: int, state: int) -> bool:
        """Tells whoever watches the cell. Returns false out of bounds."""
        return self.is_ready_to_write(cell) or self.prepare_write(cell, state)

    @leaf
    def is_ready_to_write(self, cell: int) -> bool:
        return not (self.words[cell] ^ (READY | JOURNALED)) & self.write_marks

    @inline
    def write(self, cell: int, state: int) -> None:
        """Changes the state, and sets nothing off."""
        if self.may_write(cell, state):
            self.store(cell, self.state(cell), state)

    def prepare_write(self, cell: int, state: int) -> bool:
        """It is left out of the log, since the memo calls it for each write that it repeats."""
        if not self.words[cell] & READY and not self.make_ready(cell):
            return False
        logging, self.logging = self.logging, False
        if not self.words[cell] & READY:
            if self.brick_is(cell >> 6, GUARDED):
                self.circuits.disturb(self, cell, state)
            else:
                self.words[cell] |= READY
        self.touch(cell)
        if self.words[cell] & WAKES:
            self.wake_around(cell)
        self.logging = logging
        return True

    def wake_around(self, cell: int) -> None:
        self.words[cell] &= ~WAKES
        self.woke_others = True
        self.entities.disturb(self, cell)
        self.block_entities.wake_watchers(self, cell)
        for direction in range(6):
            block_entity = self.block_entities.at(self, self.beside(cell, direction))
            if block_entity is not None:
                block_entity.neighbour_replaced(self)

    @exposed
    def set(self, cell: int, state: int, flags: int) -> bool:
        """The game's `setBlock`. Returns whether the block changed."""
        if self.words[cell] & (STATE | COMPILED) == state or not self.may_write(cell, state):
            return False
        old = self.state(cell)
        if old == state:
            return False
        self.store(cell, old, state)
        outer = self.cause
        self.begin(Happening.CHANGE, cell, old, state, outer)
        if unlikely(self.client_log is not None):
            cast(Recorder, self.client_log).record(Happening.CHANGE, cell, old, state, flags)
        stands: bool = True
        if self.needs_no_hooks(old, state):
            self.clear_data(cell, old, state)
        elif not (
            self.states.is_a(state, Role.CHANGES_QUIETLY) and self.states.same_block(old, state)
        ):
            stands = self._run_hooks(cell, old, state, flags)
        if stands and self.state(cell) == state:
            self.announce(cell, old, state, flags)
        self.cause = outer
        return stands

    @inline
    def set_quickly(self, cell: int, state: int, flags: int) -> None:
        """`set`, copied into its caller for the case of bare blocks that nobody is watching."""
        old = self.state(cell)
        if (
            not self.needs_no_hooks(old, state)
            or old == state
            or self.recorder is not None
            or self.client_log is not None
        ):
            self.set(cell, state, flags)
        elif self.may_write(cell, state):
            old = self.state(cell)  # which a circuit may just have brought up to date
            self.store(cell, old, state)
            self.clear_data(cell, old, state)
            self.announce(cell, old, state, flags)

    @inline
    def set_property(self, cell: int, state: int, prop: int, value: int, flags: int) -> None:
        """`set`, for one property of the block that is there, copied into its caller."""
        new = self.states.put(state, prop, value)
        is_watched: bool = self.recorder is not None or self.client_log is not None
        is_quiet: bool = self.states.is_a(new, Role.CHANGES_QUIETLY) and self.state(cell) == state
        if not self.is_ready_to_write(cell) or is_watched or not is_quiet or new == state:
            self.set(cell, new, flags)
        else:
            self.store(cell, state, new)
            self.announce(cell, state, new, flags)

    @inline
    def set_and_update(self, cell: int, state: int, flags: int) -> None:
        """`set`, and then an update to the new block itself."""
        changes = self.changes + 1
        self.set_quickly(cell, state, flags)
        # A `MEMORYLESS` block looked about as it was placed, and nothing has changed since.
        if not (self.states.is_a(state, Role.MEMORYLESS) and self.changes == changes):
            self.update(cell, state)

    @leaf
    def needs_no_hooks(self, old: int, state: int) -> bool:
        return self.states.is_a(old, Role.LEAVES_QUIETLY) and self.states.is_a(state, Role.BARE)

    @leaf
    def clear_data(self, cell: int, old: int, state: int) -> None:
        if 0 != self.data[cell] < HAS_ENTRY and not self.states.same_block(old, state):
            self.data[cell] = 0

    @inline
    def announce(self, cell: int, old: int, state: int, flags: int) -> None:
        if flags & NEIGHBOURS:
            self.update_around(cell, old)
            if self.states.is_a(state, Role.ANALOG):
                self.update_comparators(cell, state)
        if flags & KNOWN_SHAPE or flags >= TOO_DEEP:
            return
        onward = (flags & ~(NEIGHBOURS | NO_DROPS | NOT_TO_DUST)) + ONE_DEEPER
        if flags & NOT_TO_DUST:
            self.reshape_around_except(
                cell, IN_SHAPE_ORDER[self.sides(cell, IS_DUST)], state, onward
            )
        else:
            self.reshape_diagonals(cell, old, onward)
            self.reshape_around(cell, state, onward)
            self.reshape_diagonals(cell, state, onward)

    @inline
    def _run_hooks(self, cell: int, old: int, state: int, flags: int) -> bool:
        """Runs the old block's hooks, then the new one's. Returns whether the new one stands."""
        before, after = self.states.traits[old], self.states.traits[state]
        replaced = not self.states.same_block(old, state)
        moved: bool = flags & MOVED != 0
        held: bool = (
            replaced and before & (Trait.HAS_BLOCK_ENTITY | Role.MOVING) == Trait.HAS_BLOCK_ENTITY
        )
        if held and not self.behaviour(state).inherits(self, old):
            if not flags & KEEP_CONTENTS:
                self.behaviour(old).before_removal(self, cell, old)
            if self.data[cell] >= HAS_ENTRY:
                self.block_entities.detach(self, cell)
        self.clear_data(cell, old, state)
        hooked: bool = (
            not before & (Role.PASSIVE | Role.LEAVES_QUIETLY) and flags & (NEIGHBOURS | MOVED) != 0
        )
        if hooked and (replaced or after & Role.RAIL):
            self.behaviour(old).on_remove(self, cell, old, moved)
            if not self.states.same_block(self.state(cell), state):
                return False
        if not after & Role.PASSIVE and not flags & NO_PLACING:
            self.behaviour(state).on_place(self, cell, state, old, moved)
        if after & Trait.HAS_BLOCK_ENTITY and not after & Role.MOVING:
            self.ensure_block_entity(cell, state)
        return True

    def ensure_block_entity(self, cell: int, state: int) -> None:
        """Gives a block its block entity, unless it has one."""
        if self.data[cell] < HAS_ENTRY and self.states.same_block(self.state(cell), state):
            block_entity = self.behaviour(state).new_block_entity(self, cell, state)
            if block_entity is not None:
                self.block_entities.add(self, cell, block_entity)

    def remove(self, cell: int, flags: int) -> bool:
        """Takes the block away, and leaves any water that it held."""
        state = self.state(cell)
        fluid = self.states.fluid[state]
        left = self.water if fluid == Fluid.WATER else state if fluid != Fluid.NONE else AIR
        return self.set(cell, left, flags)

    def pop_off(self, cell: int, state: int) -> None:
        self.abandon_log()
        self.behaviour(state).drop(self, cell, state)
        self.remove(cell, NORMAL)

    @exposed
    def destroy(self, cell: int, flags: int) -> None:
        """Breaks the block, with its drops unless the flags have `NO_DROPS`."""
        self.abandon_log()
        state = self.state(cell)
        if state != AIR:
            if not flags & NO_DROPS:
                self.behaviour(state).drop(self, cell, state)
            if self.remove(cell, NORMAL | flags & -ONE_DEEPER):
                self.vibrate_block(cell, Vibration.DESTROY, state)

    def destroy_by(self, cell: int, flags: int, breaker: Entity) -> None:
        """The same, when an entity does it. Some blocks drop only then."""
        state = self.state(cell)
        if state != AIR and not flags & NO_DROPS:
            self.breaker = breaker
            self.behaviour(state).drop(self, cell, state)
            self.breaker = None
        self.destroy(cell, flags | NO_DROPS)

    @inline
    def become(self, cell: int, state: int, wanted: int, flags: int) -> None:
        if wanted == AIR and state != AIR:
            self.destroy(cell, flags)
        elif wanted != state:
            self.set(cell, wanted, flags & ~NO_DROPS)

    # Updates.

    @inline
    def update_around(self, cell: int, source: int) -> None:
        self.updates.requests += 1
        if self.sides(cell, HEARS_UPDATES):
            self.send(cell, self.sides(cell, HEARS_UPDATES) | source << SOURCE)

    @inline
    def update_around_except(self, cell: int, skipped: int, source: int) -> None:
        self.updates.requests += 1
        hearing = self.sides(cell, HEARS_UPDATES) & ~(1 << UPDATE_BIT[skipped])
        if hearing:
            self.send(cell, hearing | source << SOURCE)

    @inline
    def update(self, cell: int, source: int) -> None:
        self.updates.requests += 1
        if self.states.neighbour_bits[self.state(cell)] >> HEARS_UPDATES & 1:
            self.send(cell, ITSELF | source << SOURCE)

    @inline
    def reshape_around(self, cell: int, state: int, flags: int) -> None:
        self.reshape_around_except(cell, 0, state, flags)

    @inline
    def reshape_around_except(self, cell: int, skipped: int, state: int, flags: int) -> None:
        self.updates.requests += 6
        hearing = self.sides(cell, HEARS_SHAPES) & ~skipped
        if hearing:
            self.send(cell, hearing << FIRST_SHAPE | state << SOURCE | flags << FLAGS)

    @inline
    def reshape_diagonals(self, cell: int, state: int, flags: int) -> None:
        if self.states.is_a(state, Role.DUST) and ~self.words[cell] & LEVEL_ONLY:
            self._reshape_diagonals(cell, state, flags)

    def _reshape_diagonals(self, cell: int, state: int, flags: int) -> None:
        self.behaviour(state).update_diagonal_shapes(self, cell, state, flags)

    def update_two_deep(self, cell: int, source: int) -> None:
        """Updates around each of the six neighbours."""
        for side in range(6):
            self.update_around(self.beside(cell, side), source)

    def update_output(self, cell: int, state: int) -> None:
        """Updates the block that a diode or observer powers, and those around that block."""
        facing = self.states.get(state, Prop.FACING)
        ahead = self.beside(cell, opposite(facing))
        self.update(ahead, state)
        self.update_around_except(ahead, facing, state)

    def reshape(self, cell: int, side: int, neighbour: int, flags: int) -> None:
        self.updates.requests += 1
        if not self.words[cell] & TRUE_SHAPE:
            target: int = 1 << FIRST_SHAPE + SHAPE_BIT[opposite(side)]
            self.send(self.beside(cell, side), target | neighbour << SOURCE | flags << FLAGS)

    def update_comparators(self, cell: int, source: int) -> None:
        for direction in HORIZONTAL:
            reader = self.beside(cell, direction)
            if self.states.is_a(self.state(reader), Trait.CONDUCTOR):
                reader = self.beside(reader, direction)
            if self.states.is_a(self.state(reader), Role.COMPARATOR):
                self.update(reader, source)

    def shape_from(self, cell: int, state: int, side: int, neighbour: int) -> int:
        """What a state would become on one shape update. It may schedule ticks."""
        if self.states.is_set(state, Prop.WATERLOGGED):
            self.schedule_fluid(cell, Fluid.WATER, WATER_DELAY)
        return self.behaviour(state).update_shape(self, cell, state, side, neighbour)

    def ignores_shape(self, cell: int, side: int) -> bool:
        """Whether a shape update from one side would neither change it nor ask for a tick."""
        state, drawn = self.state(cell), self.random.drawn
        self._pretending, self._asked = True, False
        same: bool = self.shape_from(cell, state, side, self.state_beside(cell, side)) == state
        self._pretending, self.random.drawn = False, drawn
        return same and not self._asked

    @inline
    def shape_from_neighbours(self, cell: int, state: int) -> int:
        """The shape that a state would take from its six neighbours."""
        return self._shape_from_neighbours(cell, state) if self.states.shape_sides[state] else state

    def _shape_from_neighbours(self, cell: int, state: int) -> int:
        for side in SHAPE_ORDER:
            if self.states.shape_sides[state] >> side & 1:
                state = self.shape_from(cell, state, side, self.state_beside(cell, side))
        return state

    @inline
    def send(self, cell: int, batch: int) -> None:
        if self.updates.in_chain:
            self.updates.push(cell, batch, self.cause)
        else:
            self._run_chain(cell, batch)

    def _run_chain(self, cell: int, batch: int) -> None:
        self._updater.run_chain(self, cell, batch)

    # Ticks and block events.

    def schedule(self, cell: int, state: int, delay: int, priority: int) -> None:
        if self._pretending:
            self._asked = True
            return
        key = tick_key(cell, self.states.block[state])
        if unlikely(self.logging):
            self.note(Access.TILE_TICK + (delay << 3 | priority - EXTREMELY_HIGH), key)
        cause = self.report(Happening.TICK_ASKED, cell, delay, priority)
        self.request_tile_tick(key, delay, priority, cause)

    @inline
    def request_tile_tick(self, key: int, delay: int, priority: int, cause: int) -> None:
        if self.limited:
            self.area.tick_requested(self, key >> 16)
        self.block_ticks.add(key, self.time + delay, priority, cause)

    def schedule_fluid(self, cell: int, fluid: int, delay: int) -> None:
        if self._pretending:
            self._asked = True
            return
        if self.limited:
            self.area.tick_requested(self, cell)
        if unlikely(self.logging):
            self.note(Access.FLUID_TICK + delay, tick_key(cell, fluid))
        self.fluid_ticks.add(tick_key(cell, fluid), self.time + delay, ORDINARY, self.cause)

    @leaf
    def is_waiting(self, cell: int, state: int) -> bool:
        key = tick_key(cell, self.states.block[state])
        return self.answer(Access.IS_WAITING, key, self.block_ticks.is_waiting(key))

    @leaf
    def runs_this_tick(self, cell: int, state: int) -> bool:
        key = tick_key(cell, self.states.block[state])
        return self.answer(Access.RUNS_THIS_TICK, key, self.block_ticks.runs_this_tick(key))

    @leaf
    def has_raised(self, cell: int, state: int, action: int, detail: int) -> bool:
        key = event_key(cell, self.states.block[state], action, detail)
        return self.answer(Access.HAS_RAISED, key, self.events.is_waiting(key))

    @leaf
    def answer(self, question: int, key: int, is_so: bool) -> bool:
        if unlikely(self.logging):
            self.note(question + is_so, key)
        return is_so

    def raise_event(self, cell: int, state: int, action: int, detail: int) -> None:
        cause = self.report(Happening.EVENT_ASKED, cell, action, detail)
        key = event_key(cell, self.states.block[state], action, detail)
        if unlikely(self.logging):
            self.note(Access.BLOCK_EVENT, key)
        self.events.add(key, cause)

    def advance_to(self, time: int) -> None:
        """Begins a later tick. None of those skipped may have had work."""
        self.time = time
        self.changes += 1
        self.block_entities.finished = time - 1
        self.block_ticks.schedule.advance(time)
        self.fluid_ticks.schedule.advance(time)
        self.block_entities.alarms.advance(time)

    @inline
    def take_out_tile_ticks(self) -> None:
        if self.block_ticks.may_pass_cap():
            self.circuits.count_every_tick(self)
        self.block_ticks.take_out()

    def run_tile_tick(self, key: int) -> None:
        """Runs the entry just taken from the schedule, unless its block has gone."""
        self.block_ticks.finish(key)
        cell = key >> 16
        self.circuits.heat += not self.brick_is(cell >> 6, VOLATILE)
        state = self.state(cell)
        if self.states.block[state] == key & STATE:
            self.begin(Happening.TICK, cell, state, 0, self.block_ticks.schedule.cause)
            if self.memo.takes(self.states.traits[state]):
                self.memo.perform(self, cell, state, ActionKind.TILE_TICK)
            else:
                self.behaviour(state).tick(self, cell, state)

    @inline
    def land(self, cell: int) -> None:
        """A moving block has gone all the way."""
        state = self.state(cell)
        if self.memo.takes(self.states.traits[state]):
            self.memo.perform(self, cell, state, ActionKind.LANDING)
        else:
            self.behaviour(state).land(self, cell, carried(self.data[cell]))

    # Telling listeners and users.

    @inline
    def begin(self, happening: int, cell: int, first: int, second: int, cause: int) -> None:
        """Makes this happening the cause of what follows."""
        if unlikely(self.recorder is not None):
            self.cause = cast(Recorder, self.recorder).record(happening, cell, first, second, cause)

    @inline
    def report(self, happening: int, cell: int, first: int, second: int) -> int:
        if unlikely(self.recorder is not None):
            return cast(Recorder, self.recorder).record(happening, cell, first, second, self.cause)
        return 0

    @inline
    def report_entity(self, happening: int, entity: Entity, stack: int, detail: int) -> None:
        if self.recorder is not None:
            self.recorder.record_entity(happening, entity, stack, detail)

    @exposed
    def record_with(self, recorder: Recorder | None) -> None:
        """Tells a recorder of everything that happens from now on, or stops doing so."""
        self.prepare_to_edit_all()
        self.recorder, self.cause = recorder, 0
        self.memo.watchers_changed(self)
        self.pin_every_brick()  # what was recorded names cells

    @exposed
    def watchers_changed(self) -> None:
        """A recorder's or the client log's `boxes` have changed."""
        self.prepare_to_edit_all()
        self.memo.watchers_changed(self)
        if not self.clock.running:
            self.circuits.compile(self)

    @inline
    def vibrate(self, cell: int, frequency: int) -> None:
        self.vibrate_block(cell, frequency, AIR)

    @inline
    def vibrate_block(self, cell: int, frequency: int, state: int) -> None:
        """For a block that is placed, broken or hit: wool does that unheard."""
        if unlikely(self.listening):
            x, y, z = self.x(cell) + 0.5, self.y(cell) + 0.5, self.z(cell) + 0.5
            self.vibrate_at(frequency, x, y, z, state)

    def vibrate_at(self, frequency: int, x: float, y: float, z: float, state: int) -> None:
        self.abandon_log()
        for listener in self.block_entities.listeners:
            cast(BlockEntity, listener).hear(self, frequency, x, y, z, state)

    @exposed
    def position(self, cell: int) -> Pos:
        """As users count it."""
        x, y, z = self.origin_x, self.origin_y, self.origin_z
        return self.x(cell) - x, self.y(cell) - y, self.z(cell) - z

    @inline
    def end_action(self) -> None:
        if self.cause or self.refusal is not None:
            self.finish()

    @exposed
    def finish(self) -> None:
        """Ends a user's action or run: raises what could not be simulated in it."""
        refusal, self.refusal, self.cause = self.refusal, None, 0
        if refusal is not None:
            raise refusal

    @exposed
    def refuse(self, name: str, cell: int, action: str) -> None:
        """Stops the run once the tick or action is over: `name` had to do what is not simulated."""
        if self.refusal is None and name not in self.inert:
            short, where = name.removeprefix("minecraft:"), ",".join(map(str, self.position(cell)))
            self.refusal = NotSimulatedError(
                f"{short} at {where} would {action}, which is "
                f'not simulated; to go on without it, pass inert=["{short}"] or --inert {short}'
            )
