"""Where someone is watching. There, every update must really happen."""

from __future__ import annotations

from typing import Final

from tickwright.blocks.build import Box
from tickwright.blocks.kernel.level import Level
from tickwright.engine.native import native

UPDATE_REACH: Final = 3  # steps from a change to the furthest block that it can update


@native
def watched_boxes(level: Level) -> list[Box] | None:
    """Where a recorder or a client must hear of everything; `None` is everywhere."""
    traced = [] if level.recorder is None else level.recorder.boxes()
    seen = [] if level.client_log is None else level.client_log.boxes()
    return None if traced is None or seen is None else traced + seen


@native
def is_near_any(level: Level, cell: int, boxes: list[Box]) -> bool:
    x, y, z = level.x(cell), level.y(cell), level.z(cell)
    for low, high in boxes:
        if (
            max(low[0] - x, low[1] - y, low[2] - z, x - high[0], y - high[1], z - high[2])
            <= UPDATE_REACH
        ):
            return True
    return False
