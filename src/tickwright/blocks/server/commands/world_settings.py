"""`time`, `weather`, `difficulty`, `gamerule`, `forceload` and `worldborder`."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import TYPE_CHECKING

from tickwright.blocks.physics.sky.sky import DAY, Sky
from tickwright.blocks.registry.states import quoted
from tickwright.blocks.server.border import WorldBorder
from tickwright.blocks.server.chunks.manager import ChunkManager
from tickwright.blocks.server.commands.dimensions import all_levels
from tickwright.blocks.server.commands.positions import Position
from tickwright.blocks.server.commands.reader import INT_MAX, TICKS_IN, StringReader
from tickwright.blocks.server.commands.source import CommandAction, CommandSource, Result
from tickwright.blocks.server.coordinates import user_point
from tickwright.blocks.server.difficulty import DIFFICULTIES, WorldDifficulty
from tickwright.blocks.server.game_rules import Rules, checked, rule_named
from tickwright.errors import NotSimulatedError, TickwrightError

if TYPE_CHECKING:
    from tickwright.blocks.kernel.level import Level
    from tickwright.blocks.server.chunks.tickets import Chunk

MOMENTS = {"day": 1_000, "noon": 6_000, "night": 13_000, "midnight": 18_000}
MOMENTS |= {f"minecraft:{name}": ticks for name, ticks in MOMENTS.items()}
QUERIES: dict[str, CommandAction] = {
    "daytime": lambda source: _day_time(source.level) % DAY,
    "gametime": lambda source: source.level.time % INT_MAX,
    "time": lambda source: _day_time(source.level) % INT_MAX,
    "day": lambda source: _day_time(source.level) // DAY,
}
QUERIES["minecraft:day"] = QUERIES["daytime"]  # since 26.1, the place in the day's timeline
MOST_FORCED_AT_ONCE = 256
MINECART_SPEED = ("max_minecart_speed", "minecartMaxSpeed")


def _day_time(level: Level) -> int:
    return Sky.of(level).day_time(level.time)


def time(reader: StringReader) -> CommandAction:
    if reader.option("of") and (clock := reader.name("a clock")) != "minecraft:overworld":
        raise NotSimulatedError(f"the clock {clock} is not simulated")
    if word := reader.option("pause", "resume", "rate"):
        raise NotSimulatedError(f"`time {word}` is not simulated")
    verb = reader.choice("set", "add", "query")
    word = reader.peek()
    if verb != "add" and ":" in word and word not in MOMENTS and word not in QUERIES:
        what = "timeline" if verb == "query" else "time marker"
        raise NotSimulatedError(f"the {what} {quoted(word)} is not simulated")
    if verb == "query":
        asked = reader.choice(*QUERIES)
        repeats = asked in ("day", "minecraft:day") and reader.option("repetition")
        return QUERIES["day" if repeats else asked]
    moment = reader.option(*MOMENTS) if verb == "set" else None
    ticks = MOMENTS[moment] if moment else reader.ticks()

    def run(source: CommandSource) -> Result:
        Sky.of(source.level).set_day_time(ticks + _day_time(source.level) * (verb == "add"))
        return _day_time(source.level) % DAY

    return run


def weather(reader: StringReader) -> CommandAction:
    kind = reader.choice("clear", "rain", "thunder")
    ticks = reader.ticks(1) if reader else None
    return _always_one(lambda source: Sky.of(source.level).order_weather(kind, ticks))


def difficulty(reader: StringReader) -> CommandAction:
    name = reader.choice(*DIFFICULTIES) if reader else None

    def run(source: CommandSource) -> Result:
        if name is None:
            return source.level.settings.difficulty
        if name == WorldDifficulty.of(source.level).name:
            return None
        for level in all_levels(source.level):
            WorldDifficulty.of(level).choose(name)
        return 0

    return run


def gamerule(reader: StringReader) -> CommandAction:
    name = reader.word("a game rule")
    if name.removeprefix("minecraft:") in MINECART_SPEED:
        raise NotSimulatedError(f"{name}, of the experimental minecarts, is not simulated")
    rule_named(name)
    change = checked(name, reader.word("a value")) if reader else None

    def run(source: CommandSource) -> Result:
        if change:
            Rules.of(source.level)[change[0]] = change[1]
        return int(Rules.of(source.level)[name])

    return run


def forceload(reader: StringReader) -> CommandAction:
    verb = reader.choice("add", "remove", "query")
    if verb == "remove" and reader.option("all"):
        return lambda source: ChunkManager.of(source.level).force(_forced(source.level), False)
    if verb == "query" and not reader:
        return lambda source: len(_forced(source.level))
    first = Position(reader, whole=True, flat=True)
    if verb == "query":
        return lambda source: int(_chunk(first, source) in _forced(source.level)) or None
    last = Position(reader, whole=True, flat=True) if reader else first

    def run(source: CommandSource) -> Result:
        corners = zip(_chunk(first, source), _chunk(last, source), strict=True)
        xs, zs = (range(min(ends), max(ends) + 1) for ends in corners)
        if len(xs) * len(zs) > MOST_FORCED_AT_ONCE:
            raise TickwrightError(
                f"it covers {len(xs) * len(zs):,} chunks, and the limit is {MOST_FORCED_AT_ONCE}"
            )
        source.server.spend(20 * len(xs) * len(zs))
        return ChunkManager.of(source.level).force(list(product(xs, zs)), verb == "add") or None

    return run


def _chunk(position: Position, source: CommandSource) -> Chunk:
    x, _, z = position.point(source)
    user_x, _, user_z = user_point(source.level, x, 0, z)
    return ChunkManager.of(source.level).chunk_of((user_x, 0, user_z))


def _forced(level: Level) -> list[Chunk]:
    return [ticket.chunk for ticket in ChunkManager.of(level).tickets() if ticket.kind == "forced"]


def worldborder(reader: StringReader) -> CommandAction:
    verb = reader.choice("add", "set", "center", "get", "damage", "warning")
    if verb == "get":
        return lambda source: round(WorldBorder.of(source.level).size)
    if verb == "center":
        centre = Position(reader, flat=True)
        return _always_one(
            lambda source: WorldBorder.of(source.level).move(
                *user_point(source.level, *centre.point(source))[::2]
            )
        )
    if verb in ("damage", "warning"):  # these concern only players' health and screens
        reader.choice(*(("amount", "buffer") if verb == "damage" else ("distance", "time")))
        reader.ticks()
        return lambda source: 1
    size = reader.number()
    has_unit = reader.text[-1] in TICKS_IN
    length = reader.ticks() if reader else 0

    def run(source: CommandSource) -> Result:
        border = WorldBorder.of(source.level)
        in_seconds = not has_unit and source.level.settings.version < 1_21_11
        ticks = length * (TICKS_IN["s"] if in_seconds else 1)
        if verb == "add":
            border.resize(border.size + size, min(border.ticks_left + ticks, INT_MAX))
        else:
            border.resize(size, ticks)
        return round(size)

    return run


def _always_one(act: Callable[[CommandSource], None]) -> CommandAction:
    def run(source: CommandSource) -> Result:
        act(source)
        return 1

    return run
