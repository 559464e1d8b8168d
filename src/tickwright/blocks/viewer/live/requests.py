"""`Requests`: everything that a page can ask for. Each method is one request, by its name."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, validate_call

from tickwright.blocks.analysis.breakpoints import parse_breakpoint
from tickwright.blocks.analysis.naming.notation import short
from tickwright.blocks.analysis.play import Play
from tickwright.blocks.analysis.scenario import Scenario
from tickwright.blocks.build import Box, Pos
from tickwright.blocks.controls import level_of
from tickwright.blocks.gathering import Gathering
from tickwright.blocks.kernel.access import checked_position
from tickwright.blocks.registry import complete_state, item_names
from tickwright.blocks.transform import transformed
from tickwright.blocks.viewer.live import clips, palette, questions, reports, writing
from tickwright.blocks.viewer.live.actions import Action
from tickwright.blocks.viewer.live.job import BackgroundJob
from tickwright.blocks.viewer.live.placement import Aim, plan
from tickwright.blocks.viewer.live.session import Session
from tickwright.blocks.viewer.state_table import StateTable
from tickwright.blocks.viewer.timeline import PHASES
from tickwright.engine.files import as_path

Json = dict[str, Any]
Patience = Annotated[float, Field(ge=0, le=60)]  # seconds for which an answer may be taken back
PALETTE_PAGE = 48
SMALL_BUILD = 2000  # blocks: checking so few takes less time than starting a process


class Requests:
    """A request that returns a `BackgroundJob` is answered when that ends."""

    def __init__(self, session: Session, table: StateTable) -> None:
        self._session, self._world, self._table = session, session.world, table
        self._jobs: dict[str, BackgroundJob] = {}

    def hello(self) -> Json:
        return writing.suggested_names(self._session.draft.source) | {
            "phases": PHASES,
            "items": list(map(short, item_names())),
            "folder": str(Path.cwd()),
            "smallBuild": SMALL_BUILD,
        }

    # Running.

    @validate_call
    def play(self, playing: bool) -> None:
        self._session.play(playing)

    @validate_call
    def pace(self, speed: Annotated[float, Field(ge=1)] | None, waits_at_rest: bool) -> None:
        self._session.set_pace(speed, waits_at_rest)

    @validate_call
    def go_to(self, tick: int) -> None:
        self._session.go_to(tick)

    @validate_call
    def step(self, ticks: int) -> None:
        self._session.go_to(self._world.tick + ticks)

    @validate_call
    def run_until(self, text: str) -> None:
        play = Play(Scenario(self._session.title), self._world)
        self._session.play(True, parse_breakpoint(text.strip(), play))

    def go_on(self) -> None:
        self._session.go_on()

    def dismiss(self) -> None:
        self._session.dismiss()

    @validate_call
    def events(self, tick: int, forward: bool) -> Json:
        self._session.play(False)
        history = self._session.history
        tick = min(max(tick, history.first + forward), history.last + 2)
        return questions.nearest_events(history, tick, forward, self._table)

    # Editing.

    @validate_call
    def act(self, action: Action) -> None:
        self._session.act(action)

    def undo(self) -> None:
        self._session.change(self._session.history.undo)

    def redo(self) -> None:
        self._session.change(self._session.history.redo)

    @validate_call
    def preview(self, aim: Aim) -> Json:
        action, fault = plan(self._world, aim)
        state = self._table.number(complete_state(action.state))
        return {"pos": action.pos, "state": state, "text": short(action.state), "fault": fault}

    @validate_call
    def place(self, aim: Aim) -> str:
        action = plan(self._world, aim).action
        self.act(action)
        return action.state

    @validate_call
    def palette(self, text: str, start: int = 0) -> Json:
        found = palette.search_blocks(text)
        return {"blocks": self.blocks(found[start : start + PALETTE_PAGE]), "count": len(found)}

    @validate_call
    def blocks(self, states: list[str]) -> list[Json]:
        """Each as it is held."""
        return list(map(palette.in_hand, states))

    @validate_call
    def copy(self, box: Box) -> Json:
        return self._shown(clips.copy(self._world, box))

    @validate_call
    def read(self, name: str) -> Json:
        return self._shown(clips.read(as_path(name.strip().strip('"')).expanduser()))

    @validate_call
    def turn(self, clip: clips.Clipboard, rotate: int = 0, mirror: str | None = None) -> Json:
        return self._shown(clips.Clipboard.of(transformed(clip.build(), rotate, mirror)))

    @validate_call
    def write(self, order: writing.WriteOrder) -> Json:
        return writing.write(self._session, order)

    # Asking.

    @validate_call
    def details(self, pos: Pos) -> Json:
        return questions.details(self._world, pos)

    @validate_call
    def why(self, about: Pos | int, tick: int | None = None, patience: Patience = 1) -> Json:
        """About a block, or the entity with a number."""
        history, tick = self._session.history, self._known(tick)
        if isinstance(about, int):
            return questions.explain_entity(history, about, tick, patience).as_json()
        return questions.explain(history, about, tick, patience).as_json()

    @validate_call
    def why_first(
        self, one: Pos, other: Pos, tick: int | None = None, patience: Patience = 1
    ) -> list[str]:
        history = self._session.history
        return questions.explain_order(history, one, other, self._known(tick), patience)

    @validate_call
    def watch(self, pos: Pos, on: bool) -> None:
        self._session.waveforms.watch(checked_position(pos), on)
        self._session.revision += 1

    def check(self) -> Json | BackgroundJob:
        if len(Gathering(level_of(self._world)).cells) <= SMALL_BUILD:
            return reports.check(self._world)
        return self._started("check", BackgroundJob(reports.check, self._world))

    @validate_call
    def measure(
        self, what: Literal["timing", "sweep", "journeys"], switch: Pos | None, item: str = ""
    ) -> BackgroundJob:
        return self._started(
            "measure", BackgroundJob(reports.measure, self._world, what, switch, item)
        )

    def cancel(self) -> None:
        while self._jobs:
            self._jobs.popitem()[1].cancel()

    def _started(self, kind: str, job: BackgroundJob) -> BackgroundJob:
        if kind in self._jobs:
            self._jobs[kind].cancel()
        self._jobs[kind] = job
        return job

    def _known(self, tick: int | None) -> int:
        """A page that steps by event can stand within the tick after the last."""
        history = self._session.history
        return self._world.tick if tick is None else min(max(tick, history.first), history.last + 1)

    def _shown(self, clip: clips.Clipboard) -> Json:
        return {"clip": clip.model_dump(), "states": list(map(self._table.number, clip.palette))}
