"""`ChangeLog`: notes the changes and block events that the game would tell its players of."""

from __future__ import annotations

from typing import Any, final

from tickwright.blocks.build import Box
from tickwright.blocks.kernel.clock import Clock
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.grid import PINNED
from tickwright.blocks.kernel.recorder import Recorder
from tickwright.engine.native import exposed, native


@native
@final
class ChangeLog(Recorder):
    clock: Clock
    entries: list[Any]  # tick, phase, and then what `record` was given
    box: Box | None  # what the client sees, in the game's coordinates

    def __init__(self, clock: Clock) -> None:
        self.clock, self.entries, self.box = clock, [], None

    def boxes(self) -> list[Box] | None:
        return None if self.box is None else [self.box]

    @exposed
    def sees(self, x: int, y: int, z: int) -> bool:
        if self.box is None:
            return True
        low, high = self.box
        return bool(low[0] <= x <= high[0] and low[1] <= y <= high[1] and low[2] <= z <= high[2])

    def count_entities(self) -> int:
        """Those in or near its box."""
        entities = self.clock.level.entities
        if self.box is None or not entities.population:
            return entities.population
        (x0, y0, z0), (x1, y1, z1) = self.box
        return entities.search(x0 - 1, y0 - 1, z0 - 1, x1 + 2, y1 + 2, z1 + 2, EntityGroup.ANY)

    def record(self, happening: int, cell: int, first: int, second: int, cause: int) -> int:
        """With a change come its flags, in place of a cause."""
        level = self.clock.level
        if self.sees(level.x(cell), level.y(cell), level.z(cell)):
            level.flag_brick(cell >> 6, PINNED)
            tick = self.clock.ticks_complete()
            self.entries.append((tick, level.phase, happening, cell, first, second, cause))
        return 0
