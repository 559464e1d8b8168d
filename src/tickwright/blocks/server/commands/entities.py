"""`summon`, `kill`, `tp`, `rotate`, `ride` and `tag`."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy, deepcopy

from tickwright.blocks.build import Nbt, Vec
from tickwright.blocks.placing import check_reach
from tickwright.blocks.registry import entity_type
from tickwright.blocks.rules.entities import editing, teleport_and_kill
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.player import NAME, PLAYER
from tickwright.blocks.rules.mobs.finalize_spawn import finalize_spawn
from tickwright.blocks.server.chunks.manager import ChunkManager
from tickwright.blocks.server.commands.dimensions import transfer
from tickwright.blocks.server.commands.entity_data import tags_of
from tickwright.blocks.server.commands.positions import (
    Position,
    Rotation,
    read_rotation,
    rotation_toward,
    wrap_degrees,
)
from tickwright.blocks.server.commands.reader import StringReader
from tickwright.blocks.server.commands.scoreboard import holder_of
from tickwright.blocks.server.commands.selectors import (
    Selector,
    known_entity,
    read_entities,
    read_entity,
)
from tickwright.blocks.server.commands.source import CommandAction, CommandSource, Result
from tickwright.blocks.server.coordinates import user_point
from tickwright.blocks.server.players.player_list import PlayerList
from tickwright.errors import TickwrightError

MOST_TAGS = 1024
HIGHEST = 20_000_000
SUMMONING_STEPS = 40


def spawn(source: CommandSource, kind: str, pos: Vec, nbt: Nbt) -> Body:
    source.server.spend(SUMMONING_STEPS)
    data = deepcopy(nbt) | {"id": kind, "Pos": list(map(float, pos))}
    if not nbt and (facts := entity_type(kind)) and facts.is_mob:  # any NBT stops the draw
        data = finalize_spawn(source.level, data, "command", {})
    return editing.summon(source.level, data)


def summon(reader: StringReader) -> CommandAction:
    kind = known_entity(reader.word("an entity"))
    position = Position(reader) if reader else None
    nbt = reader.compound() if reader else {}

    def run(source: CommandSource) -> int:
        spawn(source, kind, position.point(source) if position else source.pos, nbt)
        return 1

    return run


def kill(reader: StringReader) -> CommandAction:
    targets = read_entities(reader) if reader else Selector("@s")

    def run(source: CommandSource) -> Result:
        victims = [body for body in targets.find(source) if body.kind != PLAYER]
        for body in victims:
            if not body.removed:
                teleport_and_kill.kill(body)
                source.server.scoreboard.reset(holder_of(body))
        return len(victims) or None

    return run


def read_facing(
    reader: StringReader, read_targets: Callable[[StringReader], Selector] = read_entity
) -> Callable[[CommandSource], list[Vec]]:
    """What follows `facing`: a point, or entities' feet or eyes."""
    if not reader.option("entity"):
        position = Position(reader)
        return lambda source: [position.point(source)]
    targets, at_eyes = read_targets(reader), reader.option("eyes", "feet") == "eyes"
    return lambda source: [(b.x, b.y + b.eyes * at_eyes, b.z) for b in targets.find(source)]


def _read_turn(reader: StringReader) -> Callable[[CommandSource, Body], Rotation]:
    if not reader.option("facing"):
        rotation = read_rotation(reader)
        return lambda source, _: rotation(source)
    points = read_facing(reader)

    def turn(source: CommandSource, body: Body) -> Rotation:
        if not (found := points(source)):
            raise TickwrightError("no entity was found")
        return rotation_toward((body.x, body.y + body.eyes * source.at_eyes, body.z), found[0])

    return turn


def _face(body: Body, rotation: Rotation) -> None:
    editing.turn(body, wrap_degrees(rotation[0]), min(max(wrap_degrees(rotation[1]), -90), 90))


def move(source: CommandSource, body: Body, point: Vec) -> Body:
    """To a point in the source's dimension. Returns the entity that is then there."""
    level = source.level
    if not body.removed:
        body = body if body.context.level is level else transfer(source, body, point)
        ChunkManager.of(level).raise_ticket("post_teleport", user_point(level, *point))
        teleport_and_kill.teleport(body, *point)
        if body.kind == PLAYER:
            PlayerList.of(level).moved(body.rest[NAME])
    return body


def _is_coordinate(word: str) -> bool:
    return word[:1] in ("~", "^") or (not word.strip("-.0123456789") and word.count("-") < 2)


def teleport(reader: StringReader) -> CommandAction:
    ahead = copy(reader)
    ahead.token("a target")
    has_targets = ahead and not _is_coordinate(reader.peek())
    targets = read_entities(reader) if has_targets else Selector("@s")
    if not _is_coordinate(reader.peek()):
        return _teleport_to_entity(targets, read_entity(reader))
    position = Position(reader)
    turn = _read_turn(reader) if reader else None

    def run(source: CommandSource) -> Result:
        point = position.point(source)
        check_reach((point[0], 0, point[2]))
        if abs(point[1]) >= HIGHEST:
            raise TickwrightError(f"an entity cannot be {HIGHEST:,} blocks up or down")
        bodies = targets.find(source)
        for each in bodies:
            editing.wake(each)
            vx, vz, body = each.vx, each.vz, move(source, each, point)
            # It keeps its speed along a level axis whose coordinate is relative.
            body.vx, body.vz = vx * position.relative[0], vz * position.relative[2]
            if turn:
                _face(body, turn(source, body))
        return len(bodies) or None

    return run


def _teleport_to_entity(targets: Selector, destination: Selector) -> CommandAction:
    def run(source: CommandSource) -> Result:
        guides = destination.find(source)
        bodies = targets.find(source) if guides else []
        for body in bodies:
            guide = guides[0]
            there = source._replace(level=guide.context.level)
            _face(move(there, body, (guide.x, guide.y, guide.z)), (guide.yaw, guide.pitch))
        return len(bodies) or None

    return run


def rotate(reader: StringReader) -> CommandAction:
    target, turn = read_entity(reader), _read_turn(reader)

    def run(source: CommandSource) -> int:
        body = target.one(source)
        _face(body, turn(source, body))
        return 1

    return run


def ride(reader: StringReader) -> CommandAction:
    target = read_entity(reader)
    vehicle = read_entity(reader) if reader.choice("mount", "dismount") == "mount" else None

    def run(source: CommandSource) -> Result:
        body = target.one(source)
        seat = vehicle.one(source) if vehicle else None
        if seat is not None and seat.context is not body.context:
            raise TickwrightError("the two are in different dimensions")
        done = editing.dismount(body) if seat is None else editing.mount(body, seat)
        return 1 if done else None

    return run


def tag(reader: StringReader) -> CommandAction:
    targets, verb = read_entities(reader), reader.choice("add", "remove", "list")
    if verb == "list":
        return lambda source: len({str(t) for body in targets.find(source) for t in tags_of(body)})
    name = reader.word("a tag")

    def run(source: CommandSource) -> Result:
        changed = 0
        for body in targets.find(source):
            tags = tags_of(body)
            if name in tags if verb == "remove" else name not in tags and len(tags) < MOST_TAGS:
                new = [*tags, name] if verb == "add" else [each for each in tags if each != name]
                editing.set_unread(body, {"Tags": new or None})
                changed += 1
        return changed or None

    return run
