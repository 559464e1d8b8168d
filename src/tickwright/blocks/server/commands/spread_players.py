"""`spreadplayers`: puts entities on the ground at random places, some way apart."""

from __future__ import annotations

from math import dist, floor

from tickwright.blocks.build import Vec
from tickwright.blocks.registry import parse_state
from tickwright.blocks.server.commands.block_access import state_at, surface_at
from tickwright.blocks.server.commands.blocks import COLUMN_STEPS
from tickwright.blocks.server.commands.entities import move
from tickwright.blocks.server.commands.positions import Position
from tickwright.blocks.server.commands.reader import StringReader
from tickwright.blocks.server.commands.selectors import read_entities
from tickwright.blocks.server.commands.source import CommandAction, CommandSource, Result
from tickwright.errors import TickwrightError

MOST_TRIES = 10_000  # the game's
UNSAFE = tuple(f"minecraft:{name}" for name in ("water", "lava", "fire", "soul_fire"))


def spreadplayers(reader: StringReader) -> CommandAction:
    centre, apart, reach = Position(reader, flat=True), reader.number(), reader.number()
    if apart < 0 or reach < 1:
        raise TickwrightError("the distance is at least 0, and the range at least 1")
    under = reader.integer() if reader.option("under") else None
    by_team, targets = reader.boolean(), read_entities(reader)

    def run(source: CommandSource) -> Result:
        bodies, (x, _, z) = targets.find(source), centre.point(source)
        top = source.level.ceiling if under is None else under + source.zero[1]
        groups = [source.server.scoreboard.team(b) if by_team else str(b.number) for b in bodies]
        places: list[Vec] = []
        for _ in range(MOST_TRIES):
            if len(places) == len(set(groups)):
                where = dict(zip(dict.fromkeys(groups), places, strict=True))
                for body, group in zip(bodies, groups, strict=True):
                    move(source, body, where[group])
                return len(places) or None
            source.server.spend(10 + len(places) // 4)
            dx, dz = ((2 * source.level.random.uniform() - 1) * reach for _ in range(2))
            place = _ground(source, floor(x + dx), floor(z + dz), top)
            if place and all(dist(place[::2], other[::2]) >= apart for other in places):
                places.append(place)
        raise TickwrightError("there is not enough safe ground to spread them over")

    return run


def _ground(source: CommandSource, x: int, z: int, top: int) -> Vec | None:
    """The highest floor below `top` that has two blocks of air above it, if it is safe."""
    level = source.level
    source.server.spend(COLUMN_STEPS)
    while (y := surface_at(level, x, z, top, "world_surface")) > level.floor:
        room = (state_at(level, (x, at, z)) for at in (y, y + 1) if at <= level.ceiling)
        if y <= top and set(room) <= {"minecraft:air"}:
            is_safe = parse_state(state_at(level, (x, y - 1, z)))[0] not in UNSAFE
            return (x + 0.5, y, z + 0.5) if is_safe else None
        top = y - 2
    return None
