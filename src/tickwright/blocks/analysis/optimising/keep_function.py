"""Keeps the answer of a function of the user's."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from tickwright.blocks.analysis.optimising.checks import FAILED, Check, Keep, Plan, Verdict
from tickwright.blocks.analysis.play import REST_LIMIT, Play
from tickwright.blocks.analysis.scenario import Scenario
from tickwright.blocks.world import World
from tickwright.errors import TickwrightError


@dataclass(frozen=True)
class KeepFunction(Keep):
    function: Callable[[Play], Any]

    def _plan(self, scenario: Scenario) -> Plan:
        play, name = scenario.play(), getattr(self.function, "__name__", "the function")
        answer = self.function(play)
        if answer is False:
            raise TickwrightError(f"{name} is false of the build as it is")
        check = FunctionCheck(self.function, answer, 2 * play.world.tick + REST_LIMIT)
        return Plan(f"the answer of {name}", scenario, check)


@dataclass(frozen=True)
class FunctionCheck(Check):
    function: Callable[[Play], Any]
    answer: Any
    last_tick: int

    def run(self, scenario: Scenario) -> Verdict:
        play = scenario.play()
        play.world.hook(after="time")(self._stop_waiting)
        try:
            answer = self.function(play)
        except Exception:  # the function was written for a build that works
            return FAILED
        is_array = isinstance(answer, np.ndarray) or isinstance(self.answer, np.ndarray)
        is_same = np.array_equal(answer, self.answer) if is_array else answer == self.answer
        return Verdict({"Ticks run": play.world.tick}) if is_same else FAILED

    def _stop_waiting(self, world: World) -> None:
        """A function may loop until something happens, which in a broken build it never does."""
        if world.tick > self.last_tick:
            raise TickwrightError("it takes far longer than the original")
