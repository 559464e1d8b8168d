"""The load levels around a build, as a map."""

from __future__ import annotations

from collections import Counter
from typing import Any

import numpy as np

from tickwright.blocks.analysis.naming.arguments import with_world_locked
from tickwright.blocks.analysis.naming.notation import columns, counted, parse_position
from tickwright.blocks.analysis.play import Play
from tickwright.blocks.analysis.scenario import Scenario
from tickwright.blocks.controls import level_of
from tickwright.blocks.registry.states import quoted
from tickwright.blocks.server.chunks.tickets import (
    BORDER,
    GENERATING,
    STATUSES,
    UNLOADED,
    Chunk,
    status_of,
)
from tickwright.blocks.server.dimension import version_name
from tickwright.blocks.world import World
from tickwright.errors import TickwrightError

WIDEST = 100  # chunks drawn each way
KEY = (
    "Up to 31 everything runs; at 32 blocks do, but no entities or random ticks; from 33 nothing.",
    "[ ] marks the build's chunks, and a dot one above 33. North is up.",
)


def ticketed(scenario: Scenario, tickets: list[str], **options: Any) -> Play:
    """The scenario's world, following tickets such as `portal:8,0,8`. A save keeps its own ways."""
    if not scenario.has_begun:
        options["loading"] = "tickets"
    play = Play(scenario, scenario.load(**options))
    for text in tickets:
        kind, colon, where = text.partition(":")
        if not colon:
            raise TickwrightError(f"a ticket is KIND:X,Y,Z, not {quoted(text)}")
        kind = kind.strip().lower().replace("-", "_")
        play.world.chunks.add_ticket(kind, play.place(parse_position(where)))
    return play


class ChunkMap:
    """The tickets and load levels around a world's blocks, as they are now."""

    @with_world_locked
    def __init__(self, world: World) -> None:
        self.tick, self.version = world.tick, version_name(level_of(world).settings.version)
        self.tickets, self.idle = world.chunks.tickets(), world.chunks.idle
        self._time = world.game_time
        places = (world.to_build().positions + level_of(world).origin)[:, ::2] >> 4
        self.built: set[Chunk] = set(map(tuple, np.unique(places, axis=0).tolist()))
        reached = world.chunks.levels(GENERATING)
        shown = self.built | {chunk for chunk, level in reached.items() if level <= BORDER}
        self.levels = {chunk: reached.get(chunk, UNLOADED) for chunk in sorted(shown)}

    def as_json(self) -> dict[str, Any]:
        """The result as plain data, as `--json` prints it."""
        return {
            "tick": self.tick,
            "version": self.version,
            "idle": self.idle,
            "tickets": [
                {
                    "kind": t.kind,
                    "chunk": t.chunk,
                    "level": t.level,
                    "ticks_left": self._left(t.expires),
                }
                for t in self.tickets
            ],
            "chunks": [
                {
                    "chunk": chunk,
                    "level": level,
                    "status": status_of(level),
                    "built": chunk in self.built,
                }
                for chunk, level in self.levels.items()
            ],
        }

    def lines(self, everything: bool = False) -> list[str]:
        """The report, as the command prints it."""
        counts = Counter(status_of(self.levels[chunk]) for chunk in self.built)
        shares = ", ".join(f"{counts[each]} {each}" for each in STATUSES.values() if counts[each])
        lines = [
            f"Version {self.version}, tick {self.tick:,}: {counted(len(self.tickets), 'ticket')}"
        ]
        lines += columns([self._describe(*ticket[:4]) for ticket in self.tickets])
        if not self.tickets:
            lines.append("  Add one with --ticket, such as --ticket player:0,0,0")
        lines += ["", *self._map(everything), "", *KEY]
        lines.append(
            f"The build has {counted(len(self.built), 'chunk')}{': ' * bool(shares)}{shares}"
        )
        return lines + ["The dimension is idle: no entity or block entity ticks"] * self.idle

    def _left(self, expires: int | None) -> int | None:
        return None if expires is None else expires - self._time

    def _describe(self, kind: str, chunk: Chunk, level: int, expires: int | None) -> list[str]:
        left = self._left(expires)
        life = "" if left is None else f"{counted(left, 'tick')} left"
        return [kind, f"chunk {chunk[0]},{chunk[1]}", f"level {level}", life]

    def _map(self, everything: bool) -> list[str]:
        """Rows and columns with nothing in them are left out."""
        xs, zs = (sorted({chunk[axis] for chunk in self.levels}) for axis in (0, 1))
        if max(len(xs), len(zs)) > WIDEST and not everything:
            return [f"It spans {len(xs):,} by {len(zs):,} chunks, too many to draw: use --all"]
        rows = [["z\\x", *(f"{x} " for x in xs)]]
        rows += [[str(z), *(self._cell((x, z)) for x in xs)] for z in zs]
        width = max(4, *(len(cell) for row in rows for cell in row))
        return ["".join(cell.rjust(width) for cell in row).rstrip() for row in rows]

    def _cell(self, chunk: Chunk) -> str:
        level = self.levels.get(chunk, UNLOADED)
        text = str(level) if level <= BORDER else " ."
        return f"[{text}]" if chunk in self.built else f"{text} "
