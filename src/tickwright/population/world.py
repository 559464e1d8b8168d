"""`Population`: a world of groups of people, as Python programs use it."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypeVar

from tickwright.engine.arguments import as_function, as_names, by_name, whole_number
from tickwright.engine.files import PathLike, refuse_input
from tickwright.engine.locked import locked, locked_for_reading
from tickwright.engine.state import State, is_save, reading_save, write_save
from tickwright.engine.stepper import STOPS_PER_PHASE, WORK
from tickwright.errors import TickwrightError
from tickwright.population.chunk import Chunk
from tickwright.population.commands import Command
from tickwright.population.files import exporting, importing, saving
from tickwright.population.markets import Market, PriceRule
from tickwright.population.mods import load_mods
from tickwright.population.place_tables import PlaceTables
from tickwright.population.report import Report
from tickwright.population.rules import BUILT_IN_COMMANDS, System, name_of
from tickwright.population.schema import BUILT_IN, Column, Schema
from tickwright.population.stepper import COMMANDS_STOP, PopulationStepper
from tickwright.population.table import Table
from tickwright.population.threads.pool import ThreadPool
from tickwright.population.totals import totals
from tickwright.population.validation import Values
from tickwright.population.world_state import WorldState

CHUNK_SIZE = 1 << 18  # smaller chunks have threads waiting more often for the GIL
MAX_REQUESTS = 1 << 20

Function = TypeVar("Function", bound=Callable[..., Any])


class Population:
    """A world of groups of people. Each group has a place, a size and the declared columns.

    A method raises `TickwrightError`, and changes nothing, if it is given an unknown name, an id
    that is not live or a value that does not fit. One that is called while another thread is using
    the world waits for its turn.

    Args:
        places: How many places there are, or their names.
        columns: Each column's name, and its dtype or `Column`.
        keys: Columns by which groups merge: arrivals join the group with the same place and keys.
        kinds: Each kind of move, and the keys that it changes.
        markets: Each place's market, by name or number: a list, or a dictionary by place.
        goods: Each good's first price.
        seed: The seed of every random stream.
        threads: How many threads run systems; by default one for each core, up to 8. It never
            changes a result.
        chunk_size: The rows that one call of a system gets. It affects the random draws.
        max_requests: The most moves that one call of a system may ask for.
        on_failure: Whether `step` raises or warns when a system or hook has failed.
        track_flows: Whether `report.flows` lists every move.
    """

    inputs: list[Path]
    """The files that it has read, which it will not overwrite."""
    mods: list[str]
    """The names of the mods that have been loaded, in order."""

    def __init__(
        self,
        places: int | Sequence[str],
        columns: Mapping[str, Any] | None = None,
        *,
        keys: str | Iterable[str] = (),
        kinds: Mapping[str, Mapping[str, Any]] | None = None,
        markets: Any = None,
        goods: Mapping[str, Any] | None = None,
        seed: int = 0,
        threads: int | None = None,
        chunk_size: int = CHUNK_SIZE,
        max_requests: int = MAX_REQUESTS,
        on_failure: Literal["raise", "warn"] = "raise",
        track_flows: bool = False,
    ) -> None:
        state = WorldState(
            Schema(places, by_name(columns, "columns"), keys),
            markets,
            seed,
            chunk_size,
            max_requests,
        )
        self._stepper = PopulationStepper(state, threads, on_failure, track_flows)
        self.inputs = []
        self.mods = []
        for kind, changes in by_name(kinds, "kinds").items():
            self.add_kind(kind, **by_name(changes, f"the kind {kind!r}"))
        for good, price in by_name(goods, "goods").items():
            self.add_good(good, price)

    @locked_for_reading
    def __len__(self) -> int:
        return self._state.store.count

    def __repr__(self) -> str:
        return f"<Population of {len(self):,} groups in {self.places:,} places at tick {self.tick}>"

    @property
    def _state(self) -> WorldState:
        return self._stepper.state

    @property
    def _lock(self) -> Any:
        return self._stepper.lock_for_this_thread()

    # Declarations

    @locked
    def add_column(self, name: str, column: str | Column) -> None:
        """Declares a column, by a dtype or a `Column`. Groups that exist get its default."""
        self._stepper.refuse_in_step("add_column")
        schema = self._state.schema
        if schema.add_column(name, column):
            try:
                self._state.store.add_column(name, schema.columns[name])
            except MemoryError:
                del schema.columns[name]
                raise

    @locked
    def add_kind(self, name: str, /, **changes: Any) -> None:
        """Defines a kind of move, which may change keys: `add_kind("retrain", job="worker")`."""
        self._stepper.refuse_in_step("add_kind")
        self._state.schema.add_kind(name, changes)

    @locked
    def add_good(self, name: str, price: Any = 1.0) -> None:
        """Declares a good and its first price: one number, or one for each market.

        A good that the world already has, as it may after a load, keeps its prices.
        """
        self._stepper.refuse_in_step("add_good")
        self._state.markets.add_good(name, price)

    def system(
        self,
        *,
        reads: str | Iterable[str] = (),
        writes: str | Iterable[str] = (),
        every: int = 1,
        when: Callable[[Table], object] | None = None,
        catch_up: Callable[[Chunk, Values], object] | None = None,
        name: str | None = None,
    ) -> Callable[[Function], Function]:
        """A decorator that adds a system: a function of one `Chunk`.

        It may use only the columns in `reads` and `writes`. It runs at ticks 0, `every`, twice
        `every` and so on, if `when(table)` is true. `catch_up(chunk, missed)` makes up in one call
        for the runs that dormant groups missed. `name`, by default the function's, is what saves
        and random streams know it by.
        """
        read, written = frozenset(as_names(reads, "reads")), frozenset(as_names(writes, "writes"))
        period = whole_number(every, "every", 1)
        for what, rule in {"when": when, "catch_up": catch_up}.items():
            if rule is not None:
                as_function(rule, what)

        def add(function: Function) -> Function:
            self._stepper.refuse_in_systems("world.system")
            own_name = name_of(function)
            label = self._stepper.rules.free_name(own_name if name is None else str(name))
            try:
                for column in sorted(read):
                    self._state.schema.column(column)
                for column in sorted(written):
                    self._state.schema.writable(column)
            except TickwrightError as error:
                raise TickwrightError(f"the system {label!r}: {error}") from None
            system = System(label, function, read, written, period, when, catch_up)
            self._stepper.rules.systems[label] = system
            return function

        return lambda function: self._lock.call(add, (function,), {})

    @locked
    def remove_system(self, name: str) -> None:
        """Removes a system, or stops a loaded world from waiting for one that it was saved with."""
        self._stepper.refuse_in_systems("world.remove_system")
        self._stepper.rules.remove(name)
        self._state.missed.pop(name, None)

    def hook(
        self, *, before: str | None = None, after: str | None = None
    ) -> Callable[[Function], Function]:
        """A decorator: the function is called with a `Table`, before or after a phase of each step.

        The phases are "systems", "moves", "commands" and "timers".
        """
        add = self._stepper.phases.hook(before, after)
        return lambda function: self._lock.read(add, (function,), {})

    @locked_for_reading
    def unhook(self, function: Callable[..., Any]) -> None:
        """Stops calling a hook. Raises `TickwrightError` if the function is not one."""
        self._stepper.phases.unhook(function)

    @locked_for_reading
    def command(self, function: Function) -> Function:
        """A decorator that adds `function(table, **arguments)` as a command of the same name.

        `submit` and `timer` run it. Raises `TickwrightError` if the name is taken.
        """
        name = name_of(function)
        if name in self._stepper.rules.commands or name in BUILT_IN_COMMANDS:
            raise TickwrightError(f"there is already a command named {name!r}")
        self._stepper.rules.commands[name] = function
        return function

    @locked_for_reading
    def price_rule(self, rule: PriceRule) -> PriceRule:
        """A decorator: `rule(good, price, supply, demand)` returns each market's new price."""
        self._stepper.rules.price_rule = as_function(rule, "a price rule")
        return rule

    @locked
    def load_mods(self, folder: PathLike | None = None, installed: Iterable[str] = ()) -> list[str]:
        """Runs `setup(world)` of the mods in a folder, and of the named entry points.

        Returns `mods`. Raises `TickwrightError`, naming the mod, if one is missing or fails.
        """
        load_mods(self, folder, installed, self.mods)
        return list(self.mods)

    # Edits: as `Table` makes them, but at once. In a hook, they count as that hook's own.

    @locked
    def add(self, /, place: Any, size: Any = 1, **columns: Any) -> Values:
        """Adds groups from lists, arrays or single values, and returns their ids."""
        return self._append({"place": place, "size": size, **columns})

    @locked
    def set(self, /, ids: Any, **columns: Any) -> None:
        """Writes to some groups' columns, as in `world.set(ids, wealth=0)`."""
        with self._stepper.editing("set") as table:
            table.set(ids, **columns)

    @locked
    def move(self, ids: Any, to: Any, people: Any = None, kind: str = "migrate") -> None:
        """Moves each group, or that many of its `people`, to a place."""
        with self._stepper.editing("move") as table:
            table.move(ids, to, people, kind)

    @locked
    def resize(self, ids: Any, size: Any) -> None:
        """Sets groups' sizes, for births and deaths. No other column changes."""
        with self._stepper.editing("resize") as table:
            table.resize(ids, size)

    @locked
    def remove(self, ids: Any) -> None:
        """Removes groups. Their ids are never used again."""
        with self._stepper.editing("remove") as table:
            table.remove(ids)

    @locked
    def sleep(self, places: Any) -> None:
        """Makes places dormant: systems skip their groups."""
        with self._stepper.editing("sleep") as table:
            table.sleep(places)

    @locked
    def wake(self, places: Any) -> None:
        """Wakes places, and runs each system's catch-up rule for what they missed."""
        with self._stepper.editing("wake") as table:
            table.wake(places)

    @locked
    def timer(
        self, name: str, /, *, after: int | None = None, every: int | None = None, **arguments: Any
    ) -> int:
        """Runs a command `after` so many steps, then `every` so many. Returns its number."""
        with self._stepper.editing("timer") as table:
            return table.timer(name, after=after, every=every, **arguments)

    @locked
    def cancel(self, timer: int) -> None:
        """Stops a timer, given its number. Raises `TickwrightError` if it is not running."""
        with self._stepper.editing("cancel") as table:
            table.cancel(timer)

    def _append(self, columns: dict[str, Any]) -> Values:
        with self._stepper.editing("add") as table:
            if table is self._stepper.table:
                return table.add(**columns)
            count = table._append(columns, copy=False)
        ids = self._stepper.state.store.share("id")
        return ids[len(ids) - count :]

    # Running

    @locked
    def step(self, n: int = 1) -> None:
        """Runs `n` steps. One that `step_to` stopped in counts as the first.

        When a step is over, it raises `StepError` if a system failed in it, or else what a hook,
        command or timer raised. Ctrl-C is raised between two steps.
        """
        self._stepper.run_steps(whole_number(n, "the number of steps", 0))

    @locked
    def step_to(self, *, before: str | None = None, after: str | None = None) -> None:
        """Runs to the next time that a phase begins or ends, and stops once its hooks have run.

        `step` finishes that step. Failures are raised as by `step`.
        """
        self._stepper.run_to_point(before, after)

    @locked
    def submit(self, name: str, /, **arguments: Any) -> None:
        """Queues a command for the next commands phase, which adds it to `log`.

        Raises `TickwrightError` while a log is being replayed.
        """
        if self._state.commands.replaying and not self._stepper.running:
            raise TickwrightError("a log is being replayed; stop it with replay([]) to submit")
        with self._stepper.editing("submit") as table:
            table.submit(name, **arguments)

    @locked
    def replay(self, log: Iterable[Command]) -> None:
        """Queues the part of a log that is still to come, each command for its own tick."""
        self._stepper.refuse_in_step("replay")
        self._state.commands.replay(log, self.tick + (self._state.stop > COMMANDS_STOP))

    # Reading

    @property
    def tick(self) -> int:
        """How many steps are finished."""
        return self._state.tick

    @property
    def places(self) -> int:
        """How many places there are."""
        return self._state.schema.places

    @property
    def threads(self) -> int:
        """How many threads run systems. It can be set."""
        return self._stepper.runner.pool.threads

    @threads.setter
    @locked_for_reading
    def threads(self, count: int) -> None:
        self._stepper.refuse_in_systems("world.threads")
        self._stepper.runner.pool = ThreadPool(count)

    @property
    def track_flows(self) -> bool:
        """Whether `report.flows` lists every move. It can be set."""
        return self._stepper.track_flows

    @track_flows.setter
    @locked_for_reading
    def track_flows(self, wanted: bool) -> None:
        self._stepper.track_flows = wanted

    @property
    def chunk_size(self) -> int:
        """The rows that one call of a system gets."""
        return self._state.chunk_size

    @property
    def max_requests(self) -> int:
        """The most moves that one call of a system may ask for."""
        return self._state.max_requests

    @property
    @locked_for_reading
    def columns(self) -> dict[str, Column]:
        """Every column by name, `place` and `size` included."""
        return dict(self._state.schema.columns)

    @property
    @locked_for_reading
    def kinds(self) -> list[str]:
        """The kinds of move, in the order that `report.flows` numbers them."""
        return list(self._state.schema.kinds)

    @property
    def markets(self) -> list[str]:
        """The markets' names, in the order of their numbers. Empty if they have no names."""
        return list(self._state.markets.names)

    @property
    @locked_for_reading
    def ids(self) -> Values:
        """The live groups, oldest first. Every column lines up with this."""
        return self._state.store.share("id")

    @property
    @locked_for_reading
    def by_place(self) -> PlaceTables:
        """The per-place tables: `world.by_place["wage"] = wages`."""
        self._stepper.refuse_in_systems("world.by_place")
        table = self._stepper.table
        return self._state.by_place if table is None else table.by_place

    @property
    @locked_for_reading
    def dormant(self) -> Values:
        """For each place, whether it is dormant."""
        return self._state.dormant.copy()

    @property
    @locked_for_reading
    def report(self) -> Report:
        """What the last step did, or the last change to groups made between steps."""
        return self._state.report._counted()

    @property
    @locked_for_reading
    def log(self) -> list[Command]:
        """The commands that have run, for `replay`."""
        return copy.deepcopy(self._state.commands.log)

    @property
    @locked_for_reading
    def timings(self) -> dict[str, float]:
        """Seconds spent so far in each system (on all threads together), hook, and the moves."""
        return dict(self._stepper.runner.timings)

    @locked_for_reading
    def column(self, name: str) -> Values:
        """A column as a read-only array, which later steps leave as it is."""
        if not isinstance(name, str) or name not in BUILT_IN:
            self._stepper.refuse_in_systems(f"world.column({name!r})")
            self._state.schema.column(name)
        return self._state.store.share(name)

    def code(self, column: str, label: str) -> int:
        """The number that stands for a label, or with the column "market" for a market."""
        return self._state.code(column, label)

    @locked_for_reading
    def flagged(self, column: str) -> Values:
        """The ids, in order, of the groups whose flag in that column is set."""
        with self._stepper.editing("flagged") as table:
            return table.flagged(column)

    @locked_for_reading
    def totals(
        self,
        column: str = "size",
        by: str | Iterable[str] | None = "place",
        per_person: bool = False,
    ) -> Any:
        """Sums a column, each value times its group's size if `per_person`.

        By "place" or "market" it is an array; by a key or a list of them, a dictionary; by None,
        one number.
        """
        self._stepper.refuse_in_systems("world.totals")
        return totals(self._state, column, by, per_person)

    @locked_for_reading
    def market(self, good: str) -> Market:
        """A good's price, supply and demand in each market, as they last cleared."""
        return self._state.markets.market(good)

    # Saves and tables

    @locked_for_reading
    def digest(self) -> str:
        """A hash that is equal for two worlds that will go on alike, given the same code."""
        self._stepper.refuse_in_systems("world.digest")
        return saving.to_state(self._state).digest()

    @locked_for_reading
    def snapshot(self) -> State:
        """The present moment, for `restore`.

        It works between steps, after `step_to`, and in a hook, which a restored world then runs
        again. In a system, command or timer it raises `TickwrightError`.
        """
        self._stepper.refuse_in_systems("world.snapshot")
        if self._stepper.running and self._state.stop % STOPS_PER_PHASE == WORK:
            raise TickwrightError("save between steps or in a hook, not in the middle of a phase")
        return saving.with_history(self._state, self._stepper.rules.names())

    @locked
    def restore(self, snapshot: State) -> None:
        """Goes back, or forward, to a snapshot. Systems, hooks and commands stay as they are."""
        self._stepper.refuse_in_step("restore")
        if not isinstance(snapshot, State) or "column/id" not in snapshot.arrays:
            raise TickwrightError("restore takes a snapshot of a Population")
        self._stepper.replace_state(saving.from_state(snapshot, copy=True))

    def save(self, path: PathLike) -> None:
        """Writes all the world's data, but not its code, as `snapshot` sees it.

        Raises `FileError` if the file cannot be written.
        """
        refuse_input(path, [read for read in self.inputs if not is_save(read)])
        write_save(path, saving.KIT, self.snapshot())

    @classmethod
    def load(
        cls, source: Any, *, ignore: Iterable[str] = (), decimal: str | None = None, **options: Any
    ) -> Population:
        """Opens a save, or makes a world from a CSV, Parquet or Arrow file or a dataframe.

        `options` are the constructor's. A table's own contents stand in for `places` and `columns`.
        A save takes only `threads`, `on_failure` and `track_flows`, and needs its systems again.
        `ignore` names columns to leave out, and `decimal` is a CSV's decimal mark. Raises
        `FileError`, naming the row where there is one, if the file is missing or wrong.
        """
        if importing.is_path(source) and is_save(source):
            if fixed := sorted(options.keys() - {"threads", "on_failure", "track_flows"}):
                raise TickwrightError(f"{fixed[0]} cannot be set when opening a save")
            world = cls(1, **options)
            world.resume(source)
            return world
        places, declared = options.pop("places", None), options.pop("columns", None)
        # What the caller declared is checked first, so that the file is blamed only for its own.
        known = Schema(1 if places is None else places, by_name(declared, "columns"), ())
        given = {n: c for n, c in known.columns.items() if n != "place" or places is not None}
        table = importing.read_table(source, given, ignore, decimal)
        with importing.reading(source):
            if places is None:
                places = importing.infer_places(table)
            else:
                places = known.columns["place"].labels or places
            if declared is None:
                declared = importing.infer_columns(table)
                Schema(places, declared, ())
        world = cls(places, declared, **options)
        world._add_table(table, source)
        return world

    @locked
    def resume(self, path: PathLike) -> None:
        """Takes on the data of a save, keeping this world's code. May raise `FileError`."""
        self._stepper.refuse_in_step("resume")
        with reading_save(path, saving.KIT, saving.MIGRATIONS) as saved:
            state = saving.from_state(saved, copy=False)
            expected = list(map(str, saved.data["rules"]))
        self._stepper.replace_state(state)
        self._stepper.rules.expected = expected
        self.inputs.append(Path(path).resolve())

    @locked
    def add_from(
        self, source: Any, *, ignore: Iterable[str] = (), decimal: str | None = None
    ) -> Values:
        """Adds the rows of a CSV, Parquet or Arrow file or a dataframe, and returns their ids.

        `ignore`, `decimal` and the errors are as for `load`.
        """
        return self._add_table(importing.read_table(source, self.columns, ignore, decimal), source)

    @locked_for_reading
    def to_arrow(self) -> Any:
        """The groups as a `pyarrow.Table`, which shares the world's memory until the next write."""
        columns = {name: self.column(name) for name in self._state.store.buffers}
        return exporting.arrow_table(columns, {n: c.labels for n, c in self.columns.items()})

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Lets Polars, pandas and DuckDB take the world as a table."""
        return self.to_arrow().__arrow_c_stream__(requested_schema)

    def export(self, path: PathLike) -> None:
        """Writes the groups to a .parquet, .arrow or .csv file. Raises `FileError` if it cannot."""
        refuse_input(path, self.inputs)
        exporting.write_table(self.to_arrow(), path)

    @locked
    def _add_table(self, table: Mapping[str, Any], source: Any) -> Values:
        with importing.reading(source):
            columns = importing.checked_columns(table, self._state.schema)
        ids = self._append(columns)
        if importing.is_path(source):
            self.inputs.append(Path(source).resolve())
        return ids
