"""`Scenario`: a file or a world, and what is done to it when. A `Play` is one run of it.

    scenario = Scenario("door.snbt", (Action.use("lever"), Action.use("lever@20")), rotate=90)
    play = scenario.play()      # loaded, with nothing done yet
    play.advance(20)            # tick 20 is complete, and its click is made
    play.finish()               # on to rest, or to the end of `ticks`

A scenario's positions and states are the file's own. They turn with the build, so the same
actions do for every rotation and mirror image.
"""

from __future__ import annotations

import os
import re
import shlex
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from tickwright.blocks.analysis.naming.arguments import expect
from tickwright.blocks.analysis.naming.notation import (
    Target,
    parse_box,
    parse_feed,
    parse_position,
    parse_target,
    spell,
    split_tick,
)
from tickwright.blocks.analysis.play import Play
from tickwright.blocks.build import Box, Build, Pos
from tickwright.blocks.controls import level_of
from tickwright.blocks.formats import read_build
from tickwright.blocks.formats.boxes import cropped, ordered
from tickwright.blocks.gathering import for_the_game
from tickwright.blocks.inert import inert_names
from tickwright.blocks.item_stack import ItemStack
from tickwright.blocks.kernel.settings import Dimension
from tickwright.blocks.nbt import parse_snbt
from tickwright.blocks.registry import complete_state
from tickwright.blocks.registry.states import quoted
from tickwright.blocks.server.rigs.rigs import Progress
from tickwright.blocks.server.rigs.service import Duty
from tickwright.blocks.transform import Turn, transformed
from tickwright.blocks.world import World
from tickwright.engine.files import PathLike
from tickwright.engine.state import is_save
from tickwright.errors import TickwrightError

_SETTINGS = ("origin", "start", "seed", "version", "loading", "dimension", "biome")


class Action(NamedTuple):
    """Done once `tick` ticks are complete, as a player's input is. With no tick, at the start.

    Each method reads the text of the option of its name, or raises `TickwrightError`.
    """

    verb: Literal["use", "set", "break", "paste", "feed", "drain"]
    target: Target
    tick: int | None = None
    state: str = ""  # or the file to paste, or the items to feed
    turn: Turn = Turn()  # of the file to paste
    far: Pos | None = None  # the other corner, if a rig takes a box
    progress: Progress | None = None  # of a feed that was already at work in a world

    @classmethod
    def use(cls, text: str) -> Action:
        """A click, from `X,Y,Z[@TICK]`, where a name can stand for the position."""
        where, tick = split_tick(text)
        return cls("use", parse_target(where), tick)

    @classmethod
    def destroy(cls, text: str) -> Action:
        """Breaks a block, from `X,Y,Z[@TICK]`."""
        return cls.use(text)._replace(verb="break")

    @classmethod
    def set(cls, text: str) -> Action:
        """From `X,Y,Z=STATE[@TICK]` or `X,Y,Z@TICK=STATE`."""
        where, equals, state = text.partition("=")
        if not equals or "[" in where:
            raise TickwrightError(f"--set takes X,Y,Z=STATE[@TICK], not {quoted(text)}")
        where, tick = split_tick(where)
        if tick is None:
            state, tick = split_tick(state)
        complete_state(state)  # a mistake is reported now, and not after a long run
        return cls("set", parse_target(where), tick, state)

    @classmethod
    def paste(cls, text: str) -> Action:
        """From `X,Y,Z=FILE[,rotate=90][,mirror=x][@TICK]`. The position is of its lowest corner."""
        pattern = r"([^=]*)=(.+?)((?:,\s*(?:rotate|mirror)=\w*)*)(@[0-9]+)?"
        match = re.fullmatch(pattern, text, re.DOTALL)
        if match is None:
            raise TickwrightError(f"--paste takes X,Y,Z=FILE[@TICK], not {quoted(text)}")
        where, tick = split_tick(match[1] + (match[4] or ""))
        options = dict(re.findall(r"(\w+)=(\w*)", match[3]))
        degrees = options.get("rotate", "0")
        turn = Turn(int(degrees) if degrees.isdecimal() else degrees, options.get("mirror"))
        return cls("paste", parse_position(where), tick, match[2], turn)

    @classmethod
    def feed(cls, text: str) -> Action:
        """From `WHERE[=ITEM+ITEM...][,rate=N][,times=N][@TICK]`. `WHERE` may be a box."""
        text, tick = split_tick(text) if re.search(r"@[^\"'\])]*$", text) else (text, None)
        where, _, items = text.partition("=")
        parse_feed(items)  # a mistake is reported now, and not after a long run
        action = cls.drain(where)
        return action._replace(verb="feed", tick=action.tick if tick is None else tick, state=items)

    @classmethod
    def drain(cls, text: str) -> Action:
        """From `X,Y,Z[@TICK]` or `X,Y,Z:X,Y,Z[@TICK]`."""
        where, tick = split_tick(text)
        if ":" not in where or any(map(str.isalpha, where)):
            return cls("drain", parse_target(where), tick)
        near, far = parse_box(where)
        return cls("drain", near, tick, far=far)

    @property
    def is_rig(self) -> bool:
        """Whether it is a feed or a drain."""
        return self.verb in ("feed", "drain")

    def __str__(self) -> str:
        state = f"={self.state}" if self.state else ""
        state += f",rotate={self.turn.rotate}" * bool(self.turn.rotate)
        state += f",mirror={self.turn.mirror}" * bool(self.turn.mirror)
        where = ":".join(map(spell, filter(None, (self.target, self.far))))
        return f"{where}{state}{'' if self.tick is None else f'@{self.tick}'}"


@dataclass(frozen=True)
class Scenario:
    """A build, how to load it, and what is done to it: the options that commands share.

    `path` is a file, a `Build` or a `World`. A world is copied, and so is never changed. The other
    fields are `World.load`'s keywords. Raises `TickwrightError` for any other source, and for
    actions that are not `Action`s.
    """

    path: PathLike | Build | World
    actions: tuple[Action, ...] = ()  # those of one tick are done in this order
    ticks: int | None = None  # how long to run; by default, until rest
    origin: Pos = (0, 0, 0)
    rotate: int = 0
    mirror: str | None = None
    start: str = "saved"
    inert: tuple[str, ...] = ()
    seed: int = 0
    box: Box | None = None
    version: str | None = None
    loading: str = "all"
    dimension: str | None = None
    biome: str | None = None
    link: PathLike | None = None  # the build in another dimension; by default, this same file
    link_box: Box | None = None
    link_origin: Pos = (0, 0, 0)
    link_dimension: str | None = None  # by default the Nether, or for the Nether the Overworld
    players: tuple[Pos, ...] = ()  # the block that each stands in
    structures: tuple[str, ...] = ()  # each a name, or `NAME=X,Y,Z:X,Y,Z`
    slime_chunks: tuple[str, ...] = ()  # each `X,Y,Z`, or `all`
    difficulty: str | None = None
    weapon: str | None = None  # an item with which the players strike
    looting: int = 0
    attack_every: int | None = None  # ticks

    def __post_init__(self) -> None:
        expect(
            self.path,
            (str, os.PathLike, Build, World),
            "a Scenario",
            "a file's name, a World or a Build",
        )
        expect(self.actions, tuple | list, "a Scenario", "a list of actions")
        for action in self.actions:
            expect(action, Action, "a Scenario", "actions such as Action.use('lever')")

    @property
    def name(self) -> str:
        """The file's path, or `BUILD` if there is no file."""
        return "BUILD" if isinstance(self.path, Build | World) else os.fspath(self.path)

    @property
    def has_begun(self) -> bool:
        """Whether it is a world or a save, which goes on as it was, and is not placed afresh."""
        return isinstance(self.path, World) or (
            not isinstance(self.path, Build) and is_save(self.path)
        )

    @property
    def settings(self) -> dict[str, Any]:
        """The keywords for `World.from_build`."""
        return {name: getattr(self, name) for name in (*_SETTINGS, "inert")}

    @property
    def files(self) -> list[PathLike]:
        """Every file that it reads."""
        pasted = [action.state for action in self.actions if action.verb == "paste"]
        return [self.name, *pasted, *([self.link] if self.link else [])]

    def load(self, shortcuts: bool = True, **options: Any) -> World:
        """A new world, with no action done. Raises `FileError` if the file cannot be read."""
        if isinstance(self.path, World):
            self._check_as_it_is()
            world = self.path.copy(shortcuts=shortcuts)
            level_of(world).inert |= inert_names(self.inert)
            return self.linked(world)
        if isinstance(self.path, Build):
            build = self.path if self.box is None else cropped(self.path, ordered(self.box))
            build = transformed(build, self.rotate, self.mirror)
            world = World.from_build(build, shortcuts=shortcuts, **self.settings | options)
            return self.linked(world)
        world = World.load(
            self.path,
            rotate=self.rotate,
            mirror=self.mirror,
            box=self.box,
            shortcuts=shortcuts,
            **self.settings | options,
        )
        return self.linked(world)

    def linked(self, world: World) -> World:
        """Links the other dimension's build to a world, if there is one."""
        if self.link is None and self.link_box is None:
            if self.link_dimension is not None or self.link_origin != Scenario.link_origin:
                raise TickwrightError(
                    "--link-origin and --link-dimension need --link or --link-box"
                )
            return world
        level = level_of(world)
        usual = "the_nether" if level.settings.dimension == Dimension.OVERWORLD else "overworld"
        place = {
            "origin": self.link_origin,
            "dimension": self.link_dimension or usual,
            "biome": None,
        }
        path = self.link or self.path
        if isinstance(path, Build | World):
            raise TickwrightError("link_box is a part of a file: give that file as link")
        settings = {"inert": self.inert} if is_save(path) else self.settings | place
        world.link(
            World.load(path, box=self.link_box, shortcuts=level.shortcuts, **settings), keep=True
        )
        return world

    def in_memory(self) -> Scenario:
        """The same with its build read, so that it can be placed again and again, anywhere.

        Raises `TickwrightError` for a save, and for a world that is more than its blocks.
        """
        if isinstance(self.path, World):
            self._check_as_it_is()
            return _placed_afresh(self, self.path)
        if self.has_begun:
            raise TickwrightError(f"{self.path} is a save, which cannot be moved: export it first")
        if isinstance(self.path, Build):
            return self
        link = self.link or (self.link_box and self.path)
        return replace(self, path=read_build(self.path, self.box), box=None, link=link)

    def _check_as_it_is(self) -> None:
        for name in ("rotate", "mirror", "box", *_SETTINGS):
            if getattr(self, name) != getattr(Scenario, name):
                raise TickwrightError(f"a World goes on as it is, so {name} does not apply")

    def play(self, shortcuts: bool = True) -> Play:
        """Loads it, with no action done yet. Raises what `load` does."""
        return Play(self, self.load(shortcuts))

    def arguments(self) -> list[str]:
        """What follows a command's name to give it this scenario."""
        words = [self.name]
        for action in self.actions:
            words += [f"--{action.verb}", str(action)]
        for name in ("ticks", "rotate", "mirror", *_SETTINGS):
            value = getattr(self, name)
            if value != getattr(Scenario, name):
                words += [f"--{name}", spell(value) if name == "origin" else str(value)]
        for name in self.inert:
            words += ["--inert", name]
        if self.box is not None:
            words += ["--box", ":".join(map(spell, self.box))]
        if self.link is not None:
            words += ["--link", os.fspath(self.link)]
        if self.link_box is not None:
            words += ["--link-box", ":".join(map(spell, self.link_box))]
        if self.link_origin != Scenario.link_origin:
            words += ["--link-origin", spell(self.link_origin)]
        if self.link_dimension is not None:
            words += ["--link-dimension", self.link_dimension]
        for option, values in (
            ("--player", map(spell, self.players)),
            ("--structure", self.structures),
            ("--slime-chunk", self.slime_chunks),
            ("--difficulty", filter(None, [self.difficulty])),
            ("--weapon", filter(None, [self.weapon])),
            ("--looting", map(str, filter(None, [self.looting]))),
            ("--attack-every", map(str, filter(None, [self.attack_every]))),
        ):
            words += [word for value in values for word in (option, value)]
        return words

    def options(self) -> str:
        """`arguments`, quoted for a shell."""
        return shlex.join(self.arguments())


def _placed_afresh(scenario: Scenario, world: World) -> Scenario:
    """With the world's blocks as its build, standing where they now do."""
    state, hooks, _, custom, _ = world._to_pickle(None)
    subsystems = dict(state.data["parts"])
    version, dimension, biome = subsystems.pop("Place", (None, None, None))
    now = level_of(world).time
    rigs = [_rig_action(each[0], each[1], now) for each in subsystems.pop("Rigs", ())]
    if hooks or custom or subsystems or world.pending_events():
        raise TickwrightError(
            "this world is more than its blocks (hooks, rules, players or block events), "
            "so it cannot be moved: give those as actions, or pass world.to_build()"
        )
    actions = [*rigs, *scenario.actions]
    return replace(
        scenario,
        path=for_the_game(world.to_build()),
        actions=tuple(
            each if each.tick is None else each._replace(tick=each.tick - world.tick)
            for each in actions
        ),
        origin=level_of(world).origin,
        inert=(*scenario.inert, *state.data["inert"]),
        version=version,
        dimension=dimension,
        biome=biome,
    )


def _rig_action(setting: Any, saved: Any, now: int) -> Action:
    """What sets a saved rig up again, as far on as it was."""
    _, (x, y, z), duty, texts, per_hour = setting
    if duty in (Duty.DRAIN, Duty.RESTORE):
        return Action("drain" if duty == Duty.DRAIN else "feed", (x, y, z))
    stacks = filter(None, (ItemStack.from_nbt(parse_snbt(text)) for text in texts))
    items = "+".join(stack.spelling for stack in stacks) + f",rate={per_hour}" * bool(per_hour)
    progress = Progress(*saved)
    progress = progress._replace(started=progress.started - now)
    return Action("feed", (x, y, z), None, items, progress=progress)


Source = Scenario | World | Build | PathLike


def as_scenario(source: Source, call: str) -> Scenario:
    """What a question was given, as a scenario."""
    if isinstance(source, Scenario):
        return source
    expect(source, (str, os.PathLike, Build, World), call, "a Scenario, a World or a file's name")
    return Scenario(source)
