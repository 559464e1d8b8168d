"""What a skip is asked for, and what it reports."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from tickwright.blocks.build import Box
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.ticking_area import Work
from tickwright.blocks.speed.catch_up.area import CatchUpArea, NotSkipped
from tickwright.errors import TickwrightError


class Skipped(NamedTuple):
    """The result of a skip."""

    ticks: int
    left: list[NotSkipped]  # what stayed as it was, by position


class Excerpt(NamedTuple):
    """Says that a level holds only some chunks of a saved world, to be written back to it.

    A machine that cannot be caught up is then left, and is no error. Mobs only grow older: not
    every kind is simulated, and a week of wandering is nothing that a server's owner wants.
    """

    ticking: frozenset[tuple[int, int]]
    loaded: frozenset[tuple[int, int]]
    floor: int | None  # the lowest y that was read, if there is more below

    def holds(self, box: Box) -> bool:
        (x0, y0, z0), (x1, _, z1) = box
        chunks = product(range(x0 >> 4, (x1 >> 4) + 1), range(z0 >> 4, (z1 >> 4) + 1))
        return (self.floor is None or y0 > self.floor) and all(c in self.loaded for c in chunks)

    def ticks_at(self, pos: Sequence[float]) -> bool:
        return (int(pos[0] // 16), int(pos[2] // 16)) in self.ticking


class Request(NamedTuple):
    level: Level
    box: Box | None  # in the game's coordinates
    blacklist: frozenset[str]
    budget: int
    empty_level: Callable[[], Level]  # makes one that knows the same custom blocks
    excerpt: Excerpt | None = None

    def area(self) -> CatchUpArea:
        chunks = self.excerpt and dict.fromkeys(self.excerpt.ticking, sum(Work))
        area = CatchUpArea(self.level, self.box, chunks, self.blacklist)
        area.moves_mobs = self.excerpt is None
        area.may_interrupt = True
        return area

    def over_budget(self, what: str) -> TickwrightError:
        return TickwrightError(
            f"{what} neither rests nor repeats within the budget of {self.budget:,} ticks; skip "
            "less, pass a larger budget, or leave it as it is with machines=False"
        )


def left_in(area: CatchUpArea) -> list[NotSkipped]:
    return sorted(NotSkipped(*key, reason) for key, reason in area.left.items())
