"""The subcommands of `execute` that change the source, or store the result."""

from __future__ import annotations

from collections.abc import Callable
from math import floor
from typing import Any

from tickwright.blocks.build import Vec
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.nbt import Byte, Double, Float, Int, Long, Short
from tickwright.blocks.registry.states import quoted
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.teleport_and_kill import bodies_of, body_numbered
from tickwright.blocks.rules.mobs.mob import Mob
from tickwright.blocks.server.commands import block_access, boss_bars
from tickwright.blocks.server.commands.blocks import COLUMN_STEPS
from tickwright.blocks.server.commands.data import read_path, read_target
from tickwright.blocks.server.commands.dimensions import in_dimension, read_dimension
from tickwright.blocks.server.commands.entities import read_facing, spawn
from tickwright.blocks.server.commands.entity_data import uuid_words
from tickwright.blocks.server.commands.nbt_path import BITS, as_whole_tag
from tickwright.blocks.server.commands.positions import (
    Position,
    read_rotation,
    rotation_toward,
)
from tickwright.blocks.server.commands.reader import StringReader
from tickwright.blocks.server.commands.scores import read_holders
from tickwright.blocks.server.commands.selectors import known_entity, read_entities
from tickwright.blocks.server.commands.source import CommandSource, LimitError, Result
from tickwright.engine.native import single
from tickwright.errors import NotSimulatedError, TickwrightError

Change = Callable[[CommandSource], list[CommandSource]]
Store = Callable[[CommandSource], Callable[[int], None]]

HEIGHTMAPS = ("world_surface", "motion_blocking", "motion_blocking_no_leaves", "ocean_floor")
NUMBER_TAGS = {kind.__name__.lower(): kind for kind in (Byte, Short, Int, Long, Float, Double)}


def _feet(body: Body) -> Vec:
    return body.x, body.y, body.z


def _align(reader: StringReader) -> Change:
    axes = reader.word("axes")
    if len(set(axes) & set("xyz")) != len(axes):
        raise TickwrightError(f"{quoted(axes)} is not some of x, y and z")

    def change(source: CommandSource) -> list[CommandSource]:
        x, y, z = (
            floor(at) if axis in axes else at for axis, at in zip("xyz", source.pos, strict=True)
        )
        return [source._replace(pos=(x, y, z))]

    return change


def _anchored(reader: StringReader) -> Change:
    at_eyes = reader.choice("eyes", "feet") == "eyes"
    return lambda source: [source._replace(at_eyes=at_eyes)]


def _as(reader: StringReader) -> Change:
    targets = read_entities(reader)
    return lambda source: [source._replace(executor=body) for body in targets.find(source)]


def _at(reader: StringReader) -> Change:
    targets = read_entities(reader)
    return lambda source: [
        source._replace(level=body.context.level, pos=_feet(body), rotation=(body.yaw, body.pitch))
        for body in targets.find(source)
    ]


def _facing(reader: StringReader) -> Change:
    points = read_facing(reader, read_entities)
    return lambda source: [
        source._replace(rotation=rotation_toward(source.anchor, point)) for point in points(source)
    ]


def _in(reader: StringReader) -> Change:
    dimension = read_dimension(reader)
    return lambda source: [in_dimension(source, dimension)]


def _on(reader: StringReader) -> Change:
    relation = reader.choice(
        "attacker", "controller", "leasher", "origin", "owner", "passengers", "target", "vehicle"
    )

    def change(source: CommandSource) -> list[CommandSource]:
        related = [] if source.entity is None else _related(source.entity, relation)
        return [source._replace(executor=body) for body in related]

    return change


def _related(body: Body, relation: str) -> list[Body]:
    if relation == "passengers":
        return list(body.riders)
    if relation == "vehicle":
        return [] if body.vehicle is None else [body.vehicle]
    if relation == "controller":
        steers = body.groups & EntityGroup.BOAT or (isinstance(body, Mob) and not body.no_ai)
        return [each for each in body.riders[:1] if steers and each.groups & EntityGroup.LIVING]
    if relation in ("attacker", "target"):
        number = getattr(body, "attacker" if relation == "attacker" else "target_number", 0)
        return list(filter(None, [body_numbered(body.context.level, number)]))
    if relation != "leasher" and isinstance(body, Mob) != (relation == "owner"):
        return []  # a pet has an owner, and what is thrown or shot has an origin
    nbt: Any = body.rest.get("leash") if relation == "leasher" else body.rest
    is_item = body.kind == "minecraft:item"
    key = "UUID" if relation == "leasher" else "Thrower" if is_item else "Owner"
    uuid: Any = nbt.get(key) if isinstance(nbt, dict) else None
    wanted = list(uuid) if hasattr(uuid, "typecode") else None
    return [other for other in bodies_of(body.context.level) if list(uuid_words(other)) == wanted][
        :1
    ]


def _positioned(reader: StringReader) -> Change:
    if reader.option("as"):
        targets = read_entities(reader)
        return lambda source: [source._replace(pos=_feet(body)) for body in targets.find(source)]
    if reader.option("over"):
        heightmap = reader.choice(*HEIGHTMAPS)

        def over(source: CommandSource) -> list[CommandSource]:
            (x, _, z), level = source.pos, source.level
            source.server.spend(COLUMN_STEPS)
            y = block_access.surface_at(level, floor(x), floor(z), level.ceiling, heightmap)
            return [source._replace(pos=(x, y, z))]

        return over
    position = Position(reader)
    return lambda source: [source._replace(pos=position.point(source), at_eyes=False)]


def _rotated(reader: StringReader) -> Change:
    if reader.option("as"):
        targets = read_entities(reader)
        return lambda source: [
            source._replace(rotation=(body.yaw, body.pitch)) for body in targets.find(source)
        ]
    rotation = read_rotation(reader)
    return lambda source: [source._replace(rotation=rotation(source))]


def _summon(reader: StringReader) -> Change:
    kind = known_entity(reader.word("an entity"))
    return lambda source: [source._replace(executor=spawn(source, kind, source.pos, {}))]


def _store(reader: StringReader) -> Change:
    wants_result = reader.choice("result", "success") == "result"
    store = {"score": _store_score, "bossbar": _store_bar, None: _store_data}[
        reader.option("score", "bossbar")
    ](reader)

    def change(source: CommandSource) -> list[CommandSource]:
        write = store(source)

        def tell(result: Result) -> None:
            write(0 if result is None else result if wants_result else 1)

        return [source._replace(stores=(*source.stores, tell))]

    return change


def _store_score(reader: StringReader) -> Store:
    holders, objective = read_holders(reader), reader.word("an objective")

    def store(source: CommandSource) -> Callable[[int], None]:
        scores, names = source.server.scoreboard.objectives[objective], holders(source)
        if not names:
            raise TickwrightError("no entity was found")
        return lambda value: scores.update(dict.fromkeys(names, value))

    return store


def _store_bar(reader: StringReader) -> Store:
    name, key = reader.name("a boss bar"), reader.choice("value", "max")
    return lambda source: boss_bars.setter(source, name, key)


def _store_data(reader: StringReader) -> Store:
    target, path = read_target(reader), read_path(reader)
    kind, scale = NUMBER_TAGS[reader.choice(*NUMBER_TAGS)], reader.number()

    def tag(value: float) -> Any:
        return (
            as_whole_tag(kind, value)
            if kind in BITS
            else kind(single(value) if kind is Float else value)
        )

    def store(source: CommandSource) -> Callable[[int], None]:
        bound, spend = target.bind(source), source.server.spend

        def write(value: int) -> None:
            try:
                bound.edit(source, lambda root: path.set(root, lambda: tag(value * scale), spend))
            except (LimitError, NotSimulatedError):
                raise
            except TickwrightError:  # the game ignores a store that fails
                pass

        return write

    return store


CHANGES: dict[str, Callable[[StringReader], Change]] = {
    "align": _align,
    "anchored": _anchored,
    "as": _as,
    "at": _at,
    "facing": _facing,
    "in": _in,
    "on": _on,
    "positioned": _positioned,
    "rotated": _rotated,
    "store": _store,
    "summon": _summon,
}
