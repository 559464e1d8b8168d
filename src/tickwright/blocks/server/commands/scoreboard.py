"""`Scoreboard`: each objective's scores, by holder."""

from __future__ import annotations

import re
from math import floor
from typing import Any

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.subsystems import Subsystem
from tickwright.blocks.registry.states import quoted
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.player import NAME, PLAYER
from tickwright.blocks.rules.entities.teleport_and_kill import bodies_of
from tickwright.blocks.server.commands.dimensions import all_levels
from tickwright.blocks.server.commands.entity_data import made_up_uuid, uuid_of, uuid_text
from tickwright.blocks.server.commands.reader import to_int32
from tickwright.errors import TickwrightError

# The criteria that only commands change, or that count what a scripted player never does.
_NEVER_COUNTED = re.compile(
    r"dummy|trigger|deathCount|playerKillCount|killedByTeam\.\w+"
    r"|(?:killed_by|picked_up|dropped|crafted|broken):.+|used:\w+_on_a_stick"
    r"|custom:(?:deaths|jump|sneak_time|drop|damage_taken|\w+_one_cm)"
)


def holder_of(body: Body) -> str:
    """A player's name, or another entity's UUID."""
    return str(body.rest.get(NAME)) if body.kind == PLAYER else uuid_of(body)


class Objectives(dict[str, dict[str, int]]):
    def __missing__(self, name: str) -> dict[str, int]:
        raise TickwrightError(f"there is no objective {quoted(name)}")


class Scoreboard(Subsystem):
    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.objectives = Objectives()
        self.criteria: dict[str, str] = {}  # of those in which the game would score for a player
        self.teams: frozenset[str] = frozenset()
        self._teams: dict[str, str] = {}  # by holder; replaced, never changed

    def add_objective(self, name: str, criterion: str) -> None:
        self.objectives[name] = {}
        if not _NEVER_COUNTED.fullmatch(criterion.replace("minecraft.", "")):
            self.criteria[name] = criterion

    def remove_objective(self, name: str) -> None:
        del self.objectives[name]
        self.criteria.pop(name, None)

    def check_read(self, holders: list[str], objective: str) -> None:
        """Stops the run if one of these is a player whose statistics the score should follow."""
        for level in all_levels(self.level) if objective in self.criteria else ():
            for body in bodies_of(level):
                if body.kind == PLAYER and holder_of(body) in holders:
                    action = f"be counted by the criterion {self.criteria[objective]}"
                    cell = level.claim(floor(body.x), floor(body.y), floor(body.z))
                    level.refuse("player:statistics", cell, action)

    def score(self, holder: Body | str | Nbt, objective: str) -> int | None:
        if isinstance(holder, Body):
            holder = holder_of(holder)
        elif not isinstance(holder, str):
            holder = str(
                holder.get(NAME) or ("UUID" in holder and uuid_text(tuple(holder["UUID"])))
            )
        if objective in self.criteria:
            self.check_read([holder], objective)
        return self.objectives.get(objective, {}).get(holder)

    def team(self, body: Body) -> str:
        return str(self._teams.get(holder_of(body), body.rest.get("Team", "")))

    @property
    def team_members(self) -> int:
        return len(self._teams)

    def members(self, team: str) -> list[str]:
        return [holder for holder, its in self._teams.items() if its == team]

    def join(self, holders: list[str], team: str) -> None:
        """With no team, they leave theirs."""
        joined = self._teams | dict.fromkeys(holders, team)
        self._teams = {holder: its for holder, its in joined.items() if its}

    def holders(self, forget: bool = True) -> list[str]:
        """All that have a score. With `forget`, those of entities that have gone are dropped."""
        living = {holder_of(b) for level in all_levels(self.level) for b in bodies_of(level)}
        made_up = uuid_text(made_up_uuid(self.level, 0))[:-12]
        found = dict.fromkeys(holder for scores in self.objectives.values() for holder in scores)
        for holder in list(found):
            if holder.startswith(made_up) and holder not in living:
                del found[holder]
                if forget:
                    self.reset(holder)
        return list(found)

    def reset(self, holder: str) -> None:
        for scores in self.objectives.values():
            scores.pop(holder, None)

    def adopt(self, saved: Nbt) -> None:
        """Takes a saved game world's `scoreboard.dat`."""
        for objective in saved.get("Objectives", ()):
            self.add_objective(str(objective["Name"]), str(objective.get("CriteriaName", "dummy")))
        for entry in saved.get("PlayerScores", ()):
            if entry["Objective"] in self.objectives:
                score = to_int32(int(entry.get("Score", 0)))
                self.objectives[entry["Objective"]][str(entry["Name"])] = score
        teams = saved.get("Teams", ())
        self.teams = frozenset(str(team["Name"]) for team in teams)
        self._teams = {
            str(name): str(team["Name"]) for team in teams for name in team.get("Players", ())
        }

    def capture(self) -> Any:
        objectives = {name: dict(scores) for name, scores in self.objectives.items()}
        return objectives, self._teams, sorted(self.teams), dict(self.criteria)

    def revert(self, captured: Any) -> None:
        objectives, self._teams, teams, criteria = captured
        self.teams, self.criteria = frozenset(teams), dict(criteria)
        self.objectives = Objectives({name: dict(scores) for name, scores in objectives.items()})

    def save(self) -> Any:
        return self.capture() if self.objectives or self.teams else None

    def load(self, saved: Any) -> None:
        objectives, members, teams, criteria = saved
        self.criteria = {name: str(criterion) for name, criterion in criteria.items()}
        self.teams = frozenset(map(str, teams))
        self._teams = {holder: str(team) for holder, team in members.items()}
        for name, scores in objectives.items():
            self.objectives[name] = {holder: to_int32(int(n)) for holder, n in scores.items()}
