"""`Play`: one run of a `Scenario`, which does each action on its tick."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tickwright.blocks.analysis.naming.file_coordinates import FileCoordinates
from tickwright.blocks.analysis.naming.find_blocks import locate
from tickwright.blocks.analysis.naming.notation import (
    Target,
    parse_feed,
    parse_position,
)
from tickwright.blocks.analysis.spawning_options import set_up_spawning
from tickwright.blocks.build import Build, Pos
from tickwright.blocks.controls import level_of
from tickwright.blocks.formats import read_build
from tickwright.blocks.formats.boxes import each, plus, size_of
from tickwright.blocks.registry import complete_state
from tickwright.blocks.transform import Turn, transformed
from tickwright.blocks.world import World
from tickwright.errors import TickwrightError

if TYPE_CHECKING:
    from tickwright.blocks.analysis.scenario import Action, Scenario

REST_LIMIT = 12_000  # ticks to wait for rest after the last action: ten minutes of the game
PROGRESS_STEPS = 200
_PLACE = re.compile(r"(?:^|(?<= at ))-?[0-9]{1,10},-?[0-9]{1,10},-?[0-9]{1,10}")


class Play:
    """A scenario's world, and the actions still to come.

    `world` has the turned build's positions: `place` leads there from the file's, `unplace` back.
    """

    def __init__(self, scenario: Scenario, world: World) -> None:
        self.scenario, self.world = scenario, world
        self.first_tick = world.tick  # not zero in a save
        corner = world.box[0] if world.box else (0, 0, 0)
        size = size_of(*world.box) if world.box else (1, 1, 1)
        rotate, mirror = scenario.rotate, scenario.mirror
        self.turn = Turn(rotate, mirror, size[::-1] if rotate % 180 else size, corner)
        # A mirror image undoes itself.
        self.coords = FileCoordinates(
            level_of(world), Turn(rotate if mirror else -rotate % 360, mirror, size, corner)
        )
        self._named: dict[str, Pos] = {}
        # Every action with its tick, and with the world's own position and state.
        self.actions = sorted(map(self._resolved, scenario.actions), key=_tick)
        self.pending = deque(self.actions)
        set_up_spawning(scenario, world, self.turn)

    @property
    def last_tick(self) -> int:
        """Where `finish` stops if the world does not rest first."""
        if self.scenario.ticks is not None:
            return self.first_tick + self.scenario.ticks
        return max([self.first_tick, *map(_tick, self.actions)]) + REST_LIMIT

    @property
    def next_action_tick(self) -> int | None:
        """None once every action is done."""
        return _tick(self.pending[0]) if self.pending else None

    def place(self, target: Target) -> Pos:
        """The world's position for one of the file's, or for a name."""
        if isinstance(target, str):
            if target not in self._named:
                self._named[target] = locate(self.world.to_build(), target, self.unplace)
            return self._named[target]
        return self.turn.block(target)

    def unplace(self, pos: Pos) -> Pos:
        """The file's position for one of the world's."""
        return self.coords.pos(pos)

    def build(self) -> Build:
        """The world as it is now, turned back to lie as the file does."""
        return transformed(self.world.to_build(), self.coords.back.rotate, self.coords.back.mirror)

    def act(self) -> None:
        """Does the actions that are due."""
        while self.pending and _tick(self.pending[0]) <= self.world.tick:
            verb, target, _, state, turn, far, progress = self.pending.popleft()
            assert not isinstance(target, str)
            with self.reporting():
                if verb == "set":
                    self.world.set(target, state)
                elif progress is not None:
                    items, options = parse_feed(state)
                    self.world.rigs._resume(target, items, options.get("rate", 0), progress)
                elif verb == "feed":
                    items, options = parse_feed(state)
                    self.world.rigs.feed((target, far) if far else target, *items, **options)
                elif verb == "drain":
                    self.world.rigs.drain((target, far) if far else target)
                elif verb == "paste":
                    self.world.paste(state, target, rotate=turn.rotate, mirror=turn.mirror)
                else:
                    (self.world.use if verb == "use" else self.world.destroy)(target)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Gives the file's position in an error that the world raises. Not to be nested."""
        try:
            yield
        except TickwrightError as error:
            error.args = (
                _PLACE.sub(lambda at: self.coords.spell(parse_position(at[0])), str(error), 1),
            )
            raise

    def settle(self, limit: int) -> None:
        """Runs until rest, for at most `limit` ticks."""
        with self.reporting():
            self.world.settle(limit)

    def advance(self, tick: int) -> None:
        """Runs until the world's tick is `tick`, and does every action up to and on that tick."""
        self.act()
        while self.world.tick < tick:
            with self.reporting():
                self.world.step(min(tick, self.next_action_tick or tick) - self.world.tick)
            self.act()

    def finish(self, progress: Callable[[int], None] | None = None) -> int | None:
        """Runs to the end. Returns the tick on which the world came to rest, or None.

        `progress` is called with the ticks done, of at most `last_tick - first_tick`.
        """
        world, last = self.world, self.last_tick
        stride = (last - self.first_tick) // PROGRESS_STEPS + 1
        self.act()
        while world.tick < last and (self.pending or not world.at_rest):
            goal = min(last, world.tick + stride, self.next_action_tick or last)
            if self.pending:
                self.advance(goal)
            else:
                self.settle(goal - world.tick)
            if progress:
                progress(world.tick - self.first_tick)
        rested = world.tick if world.at_rest else None
        if self.scenario.ticks is not None:
            self.advance(last)
        return rested

    def _resolved(self, action: Action) -> Action:
        tick = self.first_tick if action.tick is None else action.tick
        if tick < self.first_tick:
            raise TickwrightError(
                f"--{action.verb} {action} is in the past: the save is at tick {self.first_tick}"
            )
        if self.scenario.ticks is not None and tick > self.last_tick:
            raise TickwrightError(
                f"--{action.verb} {action} comes after the run, which ends at tick {self.last_tick}"
            )
        if action.verb == "paste":
            assert not isinstance(action.target, str)
            width, height, length = read_build(action.state).size
            size = (length, height, width) if action.turn.rotate % 180 else (width, height, length)
            far = plus(action.target, plus(size, (-1, -1, -1)))
            corner = each(min, self.place(action.target), self.place(far))
            return action._replace(target=corner, tick=tick, turn=action.turn.then(self.turn))
        if action.is_rig:
            end = action.far and self.place(action.far)
            return action._replace(target=self.place(action.target), tick=tick, far=end)
        state = action.state and self.turn.state(complete_state(action.state))
        return action._replace(target=self.place(action.target), tick=tick, state=state)


def _tick(action: Action) -> int:
    return action.tick or 0
