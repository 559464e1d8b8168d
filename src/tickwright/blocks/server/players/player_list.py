"""`PlayerList`: the scripted players. Whatever they do, they do in the `input` phase."""

from __future__ import annotations

import re
from bisect import insort
from math import floor
from typing import Any, Literal, NamedTuple

from tickwright.blocks.build import Pos, Vec, spell_position
from tickwright.blocks.kernel.access import (
    get_block,
    state_number,
    use_block,
    writable_cell,
)
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.phases import Phase
from tickwright.blocks.kernel.subsystems import Subsystem
from tickwright.blocks.nbt import Long, parse_snbt
from tickwright.blocks.registry import parse_state
from tickwright.blocks.registry.states import quoted
from tickwright.blocks.rules.entities import editing, teleport_and_kill
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.player import ATTACK_INTERVAL, NAME, PLAYER, RESTED_AT
from tickwright.blocks.rules.mobs.player_detection import wake_player_detectors
from tickwright.blocks.server.border import WorldBorder
from tickwright.blocks.server.chunks.manager import ChunkManager
from tickwright.blocks.server.coordinates import game_point, game_time_of, user_point
from tickwright.blocks.server.players import place_and_break
from tickwright.blocks.server.players.sleep import MATTRESS, Sleep, is_bed
from tickwright.engine.schedule import NEVER
from tickwright.errors import TickwrightError

Verb = Literal["move", "click", "place", "destroy", "wake", "leave", "attack"]


class PlayerAction(NamedTuple):
    due: int  # game time
    name: str
    verb: Verb
    pos: Any = None
    detail: Any = None


class PlayerList(Subsystem):
    """Each player is an entity, which keeps its name and its place."""

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self._script: list[PlayerAction] = []

    def add(self, name: str, pos: Vec) -> None:
        if not isinstance(name, str) or not re.fullmatch(r"\w{1,16}", name):
            raise TickwrightError(f"a player's name is up to 16 letters, digits and _: {name!r}")
        if name in self.names():
            raise TickwrightError(f"{name} is here already")
        place = list(game_point(self.level, pos))
        nbt = {"id": PLAYER, "Pos": place, NAME: name, RESTED_AT: Long(self.level.time)}
        self.level.entities.load(self.level, nbt)
        self.moved(name)
        self.level.growth.reconsider()  # a portal gets random ticks only while there are players

    def names(self) -> list[str]:
        bodies = teleport_and_kill.bodies_of(self.level)
        return [body.rest[NAME] for body in bodies if NAME in body.rest]

    def position(self, name: str) -> Vec:
        body = self.body(name)
        return user_point(self.level, body.x, body.y, body.z)

    def body(self, name: str) -> Body:
        for body in teleport_and_kill.bodies_of(self.level):
            if body.rest.get(NAME) == name:
                return body
        raise TickwrightError(f"there is no player called {quoted(str(name))}")

    def moved(self, name: str) -> None:
        """Its ticket follows it, it is out of bed, and spawners notice it at once."""
        wake_player_detectors(self.level)
        Sleep.of(self.level).wake(name)
        ChunkManager.of(self.level).track(name, self.position(name))

    # Doing.

    def plan(self, at: int | None, name: str, verb: Verb, *details: Any) -> None:
        self.body(name)
        due = game_time_of(self.level, self.level.clock.tick if at is None else at, 0)
        if self.level.phase == Phase.INPUT and due <= self.level.time:
            self._do(PlayerAction(due, name, verb, *details))
            self.level.finish()
        else:
            insort(
                self._script, PlayerAction(due, name, verb, *details), key=lambda action: action.due
            )
            self.work_in(Phase.INPUT)

    def next_work(self) -> int:
        return max(self._script[0].due, self.level.time + 1) if self._script else NEVER

    def run(self, phase: int) -> None:
        while self._script and self._script[0].due <= self.level.time:
            self._do(self._script.pop(0))

    def _do(self, action: PlayerAction) -> None:
        level, name, body = self.level, action.name, self.body(action.name)
        if action.verb == "move":
            teleport_and_kill.walk(body, *game_point(level, action.pos))
            self.moved(name)
        elif action.verb == "attack":
            held = {"mainhand": parse_snbt(action.detail)} if action.detail else None
            editing.set_unread(body, {ATTACK_INTERVAL: action.pos or None, "equipment": held})
            editing.wake(body)
        elif action.verb == "wake":
            Sleep.of(level).wake(name)
        elif action.verb == "leave":
            Sleep.of(level).wake(name)
            teleport_and_kill.kill(body)
            ChunkManager.of(level).track(name, None)
            self._script = [later for later in self._script if later.name != name]
        elif reason := self._handle(action):
            verb = "sleep" if action.detail == "bed" else action.verb
            raise TickwrightError(f"{name} cannot {verb} at {spell_position(action.pos)}: {reason}")

    def _handle(self, action: PlayerAction) -> str:
        """Returns why it cannot, or nothing."""
        level = self.level
        cell = writable_cell(level, action.pos)
        if not WorldBorder.of(level).contains(tuple(map(floor, action.pos))):
            return "it is beyond the world border"
        if (
            action.verb == "click"
            and action.detail != "bed"
            and not is_bed(get_block(level, action.pos))
        ):
            use_block(level, action.pos)
            return ""
        x, y, z = map(floor, game_point(level, action.pos))
        level.prepare_to_edit((x - 1, y - 1, z - 1), (x + 1, y + 1, z + 1))
        if action.verb == "place":
            state, given = state_number(level, action.detail), parse_state(action.detail)[1]
            return place_and_break.place(level, cell, state, given)
        if action.verb == "destroy":
            return place_and_break.dig(level, cell, action.detail)
        return self._lie_down(action.name, action.pos)

    def _lie_down(self, name: str, pos: Pos) -> str:
        sleep = Sleep.of(self.level)
        head = sleep.head_of(pos)
        if reason := sleep.obstacle(pos, head):
            return reason
        x, y, z = head
        teleport_and_kill.teleport(
            self.body(name), *game_point(self.level, (x + 0.5, y + MATTRESS, z + 0.5))
        )
        self.moved(name)
        self.body(name).rest = self.body(name).rest | {RESTED_AT: Long(self.level.time)}
        sleep.lie_down(name, head)
        return ""

    # Keeping.

    def capture(self) -> Any:
        return tuple(self._script)

    def revert(self, captured: Any) -> None:
        self._script = list(captured)

    def save(self) -> Any:
        return self._script or None

    def load(self, saved: Any) -> None:
        self._script = [PlayerAction(*action) for action in saved]
        self.work_in(Phase.INPUT)
