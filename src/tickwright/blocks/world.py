"""`World`: a Minecraft Java world that runs tick for tick as the game does.

What a call needs beyond the core is imported by that call, since most runs need little of it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Self, cast

import numpy as np

from tickwright.blocks.assembly import Custom, adopt_saved_world, new_level, set_world_type
from tickwright.blocks.build import (
    Box,
    Build,
    Metadata,
    Nbt,
    PendingEvent,
    PendingTick,
    Pos,
    Source,
    Vec,
    run_order,
)
from tickwright.blocks.controls import Controls
from tickwright.blocks.formats import Written, check_save_name, read_build
from tickwright.blocks.formats.boxes import box_of, size_of
from tickwright.blocks.formats.report import warn_of_losses
from tickwright.blocks.gathering import Gathering, named_event, queued_ticks
from tickwright.blocks.inert import inert_names
from tickwright.blocks.item_stack import ItemStack
from tickwright.blocks.kernel.access import cell_of, checked_position, writable_cell
from tickwright.blocks.kernel.entities import EntityView
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.phases import PHASE_NAMES, Phase
from tickwright.blocks.physics.environment import environment_of
from tickwright.blocks.physics.inventory.editing import fill_to_signal, items_at, set_items_at
from tickwright.blocks.physics.light.light import LAMPS, NO_LAMPS, NO_SKY
from tickwright.blocks.physics.sky.sky import Sky
from tickwright.blocks.placing import STARTS, Placement, check_reach
from tickwright.blocks.provenance import provenance, read_provenance
from tickwright.blocks.rules.mobs.breeding import feed
from tickwright.blocks.rules.plants.bone_meal import apply_bone_meal
from tickwright.blocks.saving import KIT, resume, state_of
from tickwright.blocks.server.summoning import summon
from tickwright.blocks.transform import transformed
from tickwright.engine.arguments import as_seed, one_of
from tickwright.engine.files import PathLike
from tickwright.engine.locked import locked, locked_for_reading
from tickwright.engine.phases import Hook
from tickwright.engine.state import State, is_save, reading_save, write_save
from tickwright.errors import TickwrightError

if TYPE_CHECKING:
    from tickwright.blocks.analysis.breakpoints import Breakpoint, Stop
    from tickwright.blocks.analysis.trace import Trace
    from tickwright.blocks.analysis.why import Explanation, Precedence
    from tickwright.blocks.kernel.snapshots import Snapshot
    from tickwright.blocks.server.border import Border
    from tickwright.blocks.server.catch_up import CatchUp, Skipped
    from tickwright.blocks.server.chunks.chunks import Chunks
    from tickwright.blocks.server.commands.functions import Functions
    from tickwright.blocks.server.game_rules import GameRules
    from tickwright.blocks.server.players.client import Client
    from tickwright.blocks.server.players.player import Players
    from tickwright.blocks.server.rigs.rigs import Rigs
    from tickwright.blocks.server.spawning import Spawning
    from tickwright.blocks.viewer.film import Film
    from tickwright.blocks.viewer.live.server import LivePage


class Forecast(NamedTuple):
    """The weather at one moment."""

    raining: bool
    thundering: bool
    rain: float  # the strengths, from 0 to 1
    thunder: float
    darkness: int  # what night and weather take from sky light, from 0 to 11


class Brightness(NamedTuple):
    """The light in one block, from 0 to 15."""

    sky: int
    block: int


class World(Controls):
    """A Minecraft Java world. `World()` is empty, and `World.load` opens a file.

    Positions count from the build's minimum corner, which stands at `origin` in the game.
    `inert` names blocks and entities whose missing behaviour is to be ignored. With
    `shortcuts=False` every rule runs in full on every tick, which is slower and gives the same.
    With `loading="tickets"` only the chunks that tickets reach run. `custom` adds crops and
    blocks of your own.

    Every call raises `TickwrightError` for a bad argument, and one that changes the world raises
    `NotSimulatedError` if something then had to act that is not simulated. Threads take turns:
    a call waits until another thread's has ended.
    """

    def __init__(
        self,
        seed: int = 0,
        *,
        origin: Pos = (0, 0, 0),
        inert: Iterable[str] = (),
        shortcuts: bool = True,
        version: str | None = None,
        loading: str = "all",
        dimension: str | None = None,
        biome: str | None = None,
        custom: Custom = (),
    ) -> None:
        self._custom = custom = list(custom) if isinstance(custom, Iterator) else custom
        level = new_level(as_seed(seed), shortcuts, custom, _OtherSides())
        super().__init__(level)
        self._level = level  # the compiled base keeps its own where Python cannot see it
        check_reach(checked_position(origin))
        level.move_origin(checked_position(origin))
        level.inert = inert_names(inert)
        self.box: Box | None = None  # the one that the file declared
        self.data_version: int | None = None  # the file's, which an export declares again
        self.metadata = Metadata()  # the file's name, author and paste offset, likewise
        self._source: Source | None = None
        self._version = version
        one_of(loading, "loading", ("all", "tickets"))
        if loading != "all" or any(choice is not None for choice in (version, dimension, biome)):
            set_world_type(level, version, loading, dimension, biome)

    @classmethod
    def load(
        cls,
        path: PathLike,
        origin: Pos = (0, 0, 0),
        start: str = "saved",
        seed: int = 0,
        *,
        rotate: int = 0,
        mirror: str | None = None,
        box: Box | None = None,
        inert: Iterable[str] = (),
        shortcuts: bool = True,
        version: str | None = None,
        loading: str = "all",
        dimension: str | None = None,
        biome: str | None = None,
        custom: Custom = (),
    ) -> Self:
        """Opens a schematic, a structure, a saved game world or a save of our own.

        Raises `FileError` if the file is missing, damaged or past a limit.
        """
        place = {"version": version, "loading": loading, "dimension": dimension, "biome": biome}
        if not is_save(path):
            build = transformed(read_build(path, box), rotate, mirror)
            return cls.from_build(
                build, origin, start, seed, inert=inert, shortcuts=shortcuts, custom=custom, **place
            )
        given: Any = (origin, start, seed, rotate, mirror, box, *place.values())
        usual: Any = ((0, 0, 0), "saved", 0, 0, None, None, None, "all", None, None)
        if not all(map(np.array_equal, given, usual)):
            raise TickwrightError(
                f"{path} is a save, which goes on as it was: origin, start, seed, rotate, "
                "mirror, box, version, loading, dimension and biome do not apply"
            )
        from tickwright.blocks.migrations import MIGRATIONS

        with reading_save(path, KIT, MIGRATIONS) as state:
            world = cls._from_state(state, inert, shortcuts, custom)
            world.metadata, world._source = read_provenance(state.data, path)
        return world

    @classmethod
    def _from_state(
        cls, state: State, inert: Iterable[str], shortcuts: bool, custom: Custom
    ) -> Self:
        inert = inert_names(inert, state.data["palette"], state.data["entities"])
        world = cls(origin=state.data["origin"], inert=inert, shortcuts=shortcuts, custom=custom)
        world._level.inert |= frozenset(state.data["inert"])
        if state.data["box"]:
            low, high = state.data["box"]
            world.box = tuple(low), tuple(high)
        world.data_version = state.data["data_version"]
        resume(world._level.clock, state)
        return world

    @classmethod
    def from_build(
        cls,
        build: Build,
        origin: Pos = (0, 0, 0),
        start: str = "saved",
        seed: int = 0,
        **options: Any,
    ) -> Self:
        """Makes a world from a `Build`, as `load` does once it has read the file."""
        if not isinstance(build, Build):
            raise TickwrightError(f"from_build takes a Build, not {build!r:.80}; load takes a file")
        one_of(start, "start", STARTS)
        options["inert"] = inert_names(options.get("inert", ()), build.palette, build.entities)
        if build.surroundings and not options.get("dimension") and not options.get("biome"):
            from tickwright.blocks.server.saved_world import place_of

            options |= place_of(build.surroundings)
        world = cls(seed, origin=origin, **options)
        world.box, world.data_version = box_of(build), build.data_version
        world.metadata, world._source = build.metadata, build.source
        adopt_saved_world(world._level, build)
        Placement(world._level, build, world._level.origin).put(start, from_file=True)
        world._level.finish()
        return world

    # Looking.

    @locked
    def blocks(self) -> dict[Pos, str]:
        """Every block but air."""
        return Gathering(self._level).blocks()

    def items(self, pos: Pos) -> dict[int, ItemStack]:
        """A container's slots that are not empty: `{0: ("minecraft:stone", 12)}`."""
        return items_at(self._level, pos)

    @locked
    def entities(self) -> list[EntityView]:
        """Every entity as it is now, oldest first."""
        return self._level.entities.views(self._level)

    @locked
    def to_build(self) -> Build:
        """Everything as it is now, with the box that the file declared. Blocks may have left it."""
        build = Gathering(self._level).build()
        build.data_version = self.data_version
        build.metadata, build.source = self.metadata, self._source
        if self._level.limited:
            build.block_ticks, build.fluid_ticks = self.pending_ticks(), self.pending_ticks(True)
        if self.box is not None:
            build.corner, build.size = self.box[0], size_of(*self.box)
        return build

    @locked
    def digest(self) -> str:
        """Equal for two worlds that will go on alike. Comparable within one release."""
        return state_of(self._level.clock).digest()

    # Changing.

    @locked
    def summon(self, kind: str, pos: Vec, nbt: Nbt | None = None) -> EntityView:
        """Adds an entity, with the middle of its feet at `pos`, and returns it as it is then."""
        number = self._level.entities.numbered + 1
        summon(self._level, kind, pos, nbt)
        self._level.finish()
        return self._level.entities.newest(self._level, number)

    def set_items(self, pos: Pos, slots: Mapping[int, tuple[Any, ...]]) -> None:
        """Replaces a container's slots. A stack is an `ItemStack`, or the arguments of one."""
        set_items_at(self._level, pos, slots)

    @locked
    def fill_to_signal(self, pos: Pos, strength: int, item: str | None = None) -> None:
        """Leaves in a container the fewest items that make a comparator read `strength`."""
        fill_to_signal(self._level, cell_of(self._level, pos), strength, item)
        self._level.finish()

    @locked
    def paste(
        self,
        path: PathLike,
        at: Pos = (0, 0, 0),
        *,
        rotate: int = 0,
        mirror: str | None = None,
        box: Box | None = None,
        start: str | None = None,
    ) -> None:
        """Adds another file's blocks and entities, with its corner at `at`. Its air is skipped.

        Every block is written before any is updated, so none is lost for want of its support.
        `start` asks for one of the modes of `load` instead.
        """
        build = transformed(read_build(path, box), rotate, mirror)
        checked_position(at)
        one_of(start, "start", (*STARTS, None))
        x, y, z = (
            int(a + o - c) for a, o, c in zip(at, self._level.origin, build.corner, strict=True)
        )
        Placement(self._level, build, (x, y, z)).put(start, from_file=True)
        self._level.finish()

    @locked
    def hook(
        self, *, before: str | None = None, after: str | None = None
    ) -> Callable[[Hook], Hook]:
        """A decorator: the function is called with the world, at that phase of every tick."""
        return self._level.clock.phases.hook(before, after)

    @locked
    def unhook(self, function: Callable[..., Any]) -> None:
        """Stops calling a function that `hook` added."""
        self._level.clock.phases.unhook(function)

    @property
    def rigs(self) -> Rigs:
        """`world.rigs.feed(pos, "stone")` keeps a container stocked; `drain` keeps one empty."""
        from tickwright.blocks.server.rigs.rigs import Rigs

        return Rigs(self._level)

    # Phases.

    @property
    @locked
    def phase(self) -> str:
        """The phase that is running, or that the world has stopped at. Between ticks: "input"."""
        return PHASE_NAMES[self._level.phase]

    @locked
    def run_to(self, *, before: str | None = None, after: str | None = None) -> None:
        """Runs up to the next time that a phase begins or ends. `step` finishes the tick."""
        self._level.clock.run_to(self._level.clock.phases.point(before, after), self)
        self._level.finish()

    @locked
    def pending_ticks(self, fluids: bool = False) -> list[PendingTick]:
        """The tile ticks of blocks or of fluids, soonest first. A delay counts from `game_time`."""
        ticks = queued_ticks(self._level, fluids)
        if self._level.limited:
            from tickwright.blocks.server.chunks.deferred_work import DeferredWork

            ticks = DeferredWork.of(self._level).ticks(fluids) + ticks
        return sorted(ticks, key=run_order)

    @locked
    def pending_events(self) -> list[PendingEvent]:
        """The block events that wait, for their phase or for their chunks."""
        held = list(self._level.area.held_events) if self._level.limited else []
        keys = dict.fromkeys(held + [key for key, _ in self._level.events.entries()])
        return [named_event(self._level, key) for key in keys]

    # Commands and players.

    @locked
    def command(self, text: str, *, at: int | None = None) -> int:
        """Runs commands, one on each line, and returns the last one's result.

        With `at`, they wait for the `console` phase of the tick that makes `tick` that number.
        """
        from tickwright.blocks.server.commands.functions import FunctionManager

        result = FunctionManager.of(self._level).command(text, at)
        self._level.finish()
        return result

    @property
    @locked
    def functions(self) -> Functions:
        """`world.functions.add(path)` reads a data pack or an `.mcfunction` file."""
        from tickwright.blocks.server.commands.functions import Functions

        return Functions(self._level)

    @property
    @locked
    def players(self) -> Players:
        """`world.players.add("alex", pos)` returns a player to script."""
        from tickwright.blocks.server.players.player import Players

        return Players(self._level)

    @property
    @locked
    def spawning(self) -> Spawning:
        """The difficulty, structures and slime chunks, and which mobs can spawn where."""
        from tickwright.blocks.server.spawning import Spawning

        return Spawning(self._level)

    @locked
    def watch(self, box: Box | None = None) -> Client:
        """From now on, keeps what a client would be sent, and what it would never see.

        With a `box` it sees only that, and the rest keeps its shortcuts. Raises
        `TickwrightError` if a client is already watching something else.
        """
        from tickwright.blocks.server.players.client import Client

        return Client(self._level, box)

    # Where it runs.

    @property
    @locked
    def chunks(self) -> Chunks:
        """The tickets, and the levels that they give."""
        from tickwright.blocks.server.chunks.chunks import Chunks

        return Chunks(self._level)

    @property
    @locked
    def border(self) -> Border:
        """The world border, which the `worldborder` command also moves."""
        from tickwright.blocks.server.border import Border

        return Border(self._level)

    @locked
    def link(self, other: World, *, keep: bool = False) -> None:
        """Joins two dimensions: stepping either steps both, and portals lead across.

        With `keep`, the other goes into this one's saves and digests. Raises `TickwrightError` if
        that would make two worlds of one dimension.
        """
        from tickwright.blocks.server.portals.link import Link

        if not isinstance(other, World):
            raise TickwrightError(f"link takes another World, not {other!r}")
        Link.of(self._level).join(Link.of(other._level), keep)

    @locked
    def other_side(self, dimension: str) -> World:
        """The world that portals lead to: "overworld", "the_nether" or "the_end".

        If none is linked, it is an empty one that this world keeps in its saves.
        """
        from tickwright.blocks.server.dimension import DIMENSIONS
        from tickwright.blocks.server.portals.link import Link

        one_of(dimension, "dimension", tuple(DIMENSIONS))
        return cast(World, Link.of(self._level).other_side(DIMENSIONS[dimension]).level.clock.owner)

    # Growth and catching up.

    @locked
    def skip(
        self,
        n: int,
        box: Box | None = None,
        *,
        blacklist: Iterable[str] = (),
        machines: bool = True,
        budget: int = 20_000_000,
    ) -> Skipped:
        """Ends as `step(n)` would, without running every tick. The result lists what was left.

        Only a `box` is caught up if one is given, and nothing on the `blacklist`. With
        `machines=False`, whatever has no closed form stays as it is.

        Raises `TickwrightError` for a machine that neither rests nor repeats within `budget`
        ticks of work. After that or any other error, or Ctrl-C, the world is as it was.
        """
        from tickwright.blocks.server.catch_up import MissedTime

        missed = MissedTime.of(self._level)
        return missed.skip(n, machines, missed.request(box, blacklist, budget, self._empty_level))

    def _empty_level(self) -> Level:
        return World(custom=self._custom)._level

    @property
    @locked
    def catch_up(self) -> CatchUp:
        """Its `after_gap`, `after_sleep` and `blacklist` can be set."""
        from tickwright.blocks.server.catch_up import CatchUp

        return CatchUp(self._level)

    @locked
    def bone_meal(self, pos: Pos) -> bool:
        """Uses one on a block. Returns whether the block took it."""
        taken = apply_bone_meal(self._level, writable_cell(self._level, pos))
        self._level.finish()
        return taken

    @locked
    def feed(self, number: int) -> bool:
        """Gives its food to the animal with that number. Returns whether it ate."""
        eaten = feed(self._level, number)
        self._level.finish()
        return eaten

    @locked
    def light(self, pos: Pos) -> Brightness:
        """The sky's is as by day: `weather.darkness` says what night takes from it."""
        x, y, z = (a + b for a, b in zip(checked_position(pos), self._level.origin, strict=True))
        light = environment_of(self._level).light
        return Brightness(light.at(x, y, z, 0, 0, NO_LAMPS), light.at(x, y, z, 0, NO_SKY, LAMPS))

    # Time, weather and rules.

    @property
    @locked
    def game_time(self) -> int:
        """It goes up in the `time` phase. A saved game world starts with its own."""
        return self._level.time

    @property
    @locked
    def day_time(self) -> int:
        """24,000 to a day, with noon at 6,000. It counts on through the days."""
        return Sky.of(self._level).day_time(self._level.time)

    @property
    @locked
    def weather(self) -> Forecast:
        """Whether it rains or thunders now, and how dark the sky is."""
        ahead = self._level.clock.has_run(Phase.WEATHER) and not self._level.clock.has_run(
            Phase.TIME
        )
        sky, time = Sky.of(self._level), self._level.time + ahead
        now = sky.weather(time)
        strengths = now.rain, now.rain * now.thunder
        return Forecast(now.is_raining(), now.is_thundering(), *strengths, sky.darkness(time))

    @property
    @locked
    def rules(self) -> GameRules:
        """The game rules, by either spelling: `world.rules["randomTickSpeed"] = 30`."""
        from tickwright.blocks.server.game_rules import GameRules

        return GameRules(self._level)

    # Asking why.

    @locked
    def trace(self, *, paths: bool = False, **keep: Any) -> Trace:
        """Starts to record. `box`, `blocks`, `ticks` and `kinds` limit what is kept.

        With `paths`, it also has each entity's position after every tick in which it moved.
        """
        from tickwright.blocks.analysis.trace import Filter, Trace

        return Trace(self, Filter(**keep), paths=paths)

    @locked_for_reading
    def why(
        self,
        pos: Pos,
        tick: int | None = None,
        *,
        since: Snapshot | None = None,
        replay: Callable[[World], None] | None = None,
    ) -> Explanation:
        """Why a block changed, or did not: from the running trace, or by replaying `since`."""
        from tickwright.blocks.analysis.why import recorded, why

        with recorded(self, tick, since, replay) as trace:
            return why(trace, pos, tick)

    @locked_for_reading
    def why_first(
        self,
        one: Pos,
        other: Pos,
        tick: int | None = None,
        *,
        since: Snapshot | None = None,
        replay: Callable[[World], None] | None = None,
    ) -> Precedence:
        """Which of two blocks acted first, and why."""
        from tickwright.blocks.analysis.why import recorded, why_first

        with recorded(self, tick, since, replay) as trace:
            return why_first(trace, one, other, tick)

    @locked_for_reading
    def run_until(self, *breakpoints: Breakpoint, limit: int = 72_000) -> Stop | None:
        """Runs until one of them is met. Returns None after `limit` ticks, or once idle."""
        from tickwright.blocks.analysis.breakpoints import run_until

        return run_until(self, breakpoints, limit)

    @locked
    def film(self, title: str = "tickwright", watch: Iterable[Pos] = ()) -> Film:
        """Starts to record for the replay page."""
        from tickwright.blocks.viewer.film import Film

        return Film(self, title, watch)

    def open(self, title: str = "tickwright", *, port: int = 0, browser: bool = True) -> LivePage:
        """Serves the live page of this very world, until `close`, and returns at once.

        Raises `TickwrightError` if the port is taken.
        """
        from tickwright.blocks.viewer.live.opening import open_world

        return open_world(self, title, port, browser)

    @locked_for_reading
    def _repr_html_(self) -> str:
        with self.film() as film:
            return film._repr_html_()

    # Keeping.

    def copy(self, *, shortcuts: bool | None = None) -> Self:
        """Another world that goes on exactly as this one would, and that has the same hooks.

        Traces, films and the autosave stay with this one. `copy.copy` and `pickle` work alike.
        Raises `TickwrightError` if it is linked to a world that it does not keep.
        """
        return self._from_pickle(*self._to_pickle(shortcuts))

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: Any) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return self._from_pickle, self._to_pickle(None)

    @locked
    def _to_pickle(self, shortcuts: bool | None) -> tuple[Any, ...]:
        from tickwright.blocks.copying import portable

        shortcuts = self._level.shortcuts if shortcuts is None else shortcuts
        about = {name: getattr(self, name) for name in ("metadata", "_source", "_version")}
        return *portable(self._level, self._state()), shortcuts, self._custom, about

    @classmethod
    def _from_pickle(
        cls,
        state: State,
        hooks: list[tuple[dict[str, str], Any]],
        shortcuts: bool,
        custom: Custom,
        about: dict[str, Any],
    ) -> Self:
        world = cls._from_state(state, (), shortcuts, custom)
        vars(world).update(about)
        for point, hook in hooks:
            world.hook(**point)(hook)
        return world

    @locked
    def save(self, path: PathLike) -> None:
        """Writes a `.tickwright` file, from which `load` goes on exactly. Raises `FileError`."""
        check_save_name(path)
        state = self._state()
        state.data.update(provenance(self.metadata, self._source, path))
        write_save(path, KIT, state)

    def _state(self) -> State:
        state = state_of(self._level.clock)
        state.data.update(
            box=self.box, data_version=self.data_version, inert=sorted(self._level.inert)
        )
        return state

    @locked
    def autosave(self, path: PathLike | None, every: int = 6000) -> None:
        """Saves whenever `tick` reaches a multiple of `every`. `None` turns that off."""
        from tickwright.blocks.server.autosave import Autosave

        Autosave.of(self._level).set(path, every, self.save)

    @locked
    def export(
        self, path: PathLike, *, version: str | None = None, allow_loss: bool = False
    ) -> Written:
        """Writes a `.litematic`, `.schem`, `.nbt` or `.snbt` file for the game, or a saved world.

        A new folder or `.zip` becomes a copy of the saved world that this one came from, with the
        changes; or else a void world. The file is for `version`, or the world's, or its file's.
        What the format has no place for is in the result, and in an `ExportWarning`.

        Raises `FileError` if the version cannot hold something, unless `allow_loss` is set.
        """
        from tickwright.blocks.exporting import export_level

        level = self._level

        def reload(build: Build) -> tuple[Level, Build]:
            other = World.from_build(build, level.origin, inert=level.inert)
            return other._level, other.to_build()

        build = self.to_build()
        written = export_level(level, build, path, version, self._version, allow_loss, reload)
        warn_of_losses(written, 3)
        return written


class _OtherSides:
    """Makes, saves and loads the worlds that portals lead to."""

    def empty(self, time: int, tickets: bool, **options: Any) -> Level:
        from tickwright.blocks.server.chunks.manager import ChunkManager

        level = World(**options)._level
        level.clock.tick = time
        level.clock.set_time(time)
        if tickets:
            ChunkManager.of(level).follow_tickets()
        return level

    def save(self, level: Level) -> Any:
        state = cast(World, level.clock.owner)._state()
        return {"data": state.data} | {name: each.tolist() for name, each in state.arrays.items()}

    def load(self, saved: Any, shortcuts: bool) -> Level:
        arrays = {
            "positions": np.array(saved["positions"], np.int64).reshape(-1, 3),
            "states": np.array(saved["states"], np.int64),
        }
        return World._from_state(State(saved["data"], arrays), (), shortcuts, ())._level
