"""What keeps a machine, or an entity in it, from being run apart."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from math import ceil, floor

import numpy as np

from tickwright.blocks.build import Box, Nbt, Pos, spell_position
from tickwright.blocks.formats.entities import FRAMES
from tickwright.blocks.kernel.access import get_block
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.ticking_area import Work
from tickwright.blocks.registry import entity_type
from tickwright.blocks.registry.traits import Trait
from tickwright.blocks.server.skipping.request import Request
from tickwright.blocks.speed.catch_up.area import BLACKLISTED
from tickwright.blocks.speed.machines.boxes import are_inside, inflated, positions_of, union
from tickwright.blocks.speed.machines.contents import Contents, with_riders
from tickwright.blocks.speed.machines.survey import links_chunks, wired_cells

BEYOND = "its machine reaches beyond what was caught up"
NEEDS_SERVER = "its machine runs commands, loads chunks or uses a portal"
NEEDS_PLAYER = "its machine has a spawner, which goes by the players"
SPAWNERS = {"minecraft:spawner", "minecraft:spawner_minecart"}
HAS_BEES = "its machine has bees, which would come out and never go back"
PRESSED = ("pressure_plate", "tripwire", "detector_rail")


def own_contents(request: Request, contents: Contents) -> tuple[Contents, list[Nbt]]:
    """Without the entities that are held still, and then those."""
    ticked, held = list[Nbt](), list[Nbt]()
    for entity in contents.entities:
        (ticked if _is_ticked(request, entity) else held).append(entity)
    return contents._replace(entities=ticked), held


def _is_ticked(request: Request, entity: Nbt) -> bool:
    kinds = [each["id"] for each in with_riders([entity])]
    if entity["id"] in FRAMES:  # time does nothing to one, and a comparator may read it
        return True
    if request.excerpt is not None:
        has_mob = any((facts := entity_type(kind)) and facts.living for kind in kinds)
        if has_mob or not request.excerpt.ticks_at(entity["Pos"]):
            return False
    is_inside = request.box is None or are_inside(np.floor([entity["Pos"]]), request.box)[0]
    return bool(is_inside) and request.blacklist.isdisjoint(kinds)


def obstacle(request: Request, box: Box, contents: Contents) -> str:
    """Why a machine cannot be run apart, if that shows before it is run."""
    level, names = request.level, [name.partition("[")[0] for name in contents.build.palette]
    if any(name.endswith("command_block") for name in names):
        return NEEDS_SERVER
    kinds = {*names, *(each["id"] for each in with_riders(contents.entities))}
    if kinds & SPAWNERS and level.server.player_positions():
        return NEEDS_PLAYER
    if level.limited and not _ticks_throughout(level, box):
        return BEYOND
    if request.excerpt and any("bees" in nbt for nbt in contents.build.block_entities.values()):
        return HAS_BEES
    if not (request.box or request.blacklist or request.excerpt):
        return ""
    cells = np.array(wired_cells(level, box), np.int64)
    wired = positions_of(level, cells)
    barred = request.blacklist.intersection(names) - {"minecraft:farmland"}
    for pos in sorted((wired - level.origin).tolist()) if barred else ():
        if get_block(level, pos).partition("[")[0] in barred:
            return f"at {spell_position(pos)} in its machine, {BLACKLISTED}"
    states = (level.memory["words"][cells].astype(np.uint16)).tolist()
    links = wired[np.array([links_chunks(level, state) for state in states], bool)]
    if request.box is not None and not are_inside(links, request.box).all():
        return BEYOND
    if request.excerpt is not None and not all(map(request.excerpt.ticks_at, links.tolist())):
        return BEYOND
    return ""


def pressed_by(level: Level, held: list[Nbt]) -> str:
    """Run without an entity that stands on one of its plates, a machine would find it gone."""
    for name, pos in _cells_taken(level, held):
        block, _, properties = get_block(level, pos).partition("[")
        is_off = "powered=false" in properties or "power=0" in properties
        if block.endswith(PRESSED) and not is_off:
            where = spell_position(pos)
            return f"its machine is set off by the {name} at {where}, which is held still"
    return ""


def buried_by(level: Level, after: Level, held: list[Nbt]) -> str:
    """Run without an entity, a machine may put a block where it would have pushed that aside."""
    for name, pos in _cells_taken(level, held):
        if _is_solid(after, pos) and not _is_solid(level, pos):
            return (
                f"its machine would bury the {name} at {spell_position(pos)}, which is held still"
            )
    return ""


def _is_solid(level: Level, pos: Pos) -> bool:
    state = level.named(get_block(level, pos))
    return bool(level.states.memory["traits"][state] & Trait.CONDUCTOR)


def _cells_taken(level: Level, entities: list[Nbt]) -> Iterator[tuple[str, Pos]]:
    for entity in with_riders(entities):
        if facts := entity_type(entity["id"]):
            x, y, z = np.subtract(entity["Pos"], level.origin).tolist()
            half = facts.width / 2
            spans = (x - half, x + half), (y, y + facts.height), (z - half, z + half)
            xs, ys, zs = (range(floor(low), ceil(high)) for low, high in spans)
            name = entity["id"].removeprefix("minecraft:")
            yield from ((name, pos) for pos in product(xs, ys, zs))


def is_beyond(request: Request, reached: Box) -> bool:
    """Whether a machine that has acted in this box has gone too far."""
    if request.excerpt is not None and not request.excerpt.holds(reached):
        return True
    return request.box is not None and union(request.box, reached) != request.box


def _ticks_throughout(level: Level, box: Box) -> bool:
    """Whether everything runs in a box, so that a copy needs no tickets and no border."""
    area, ((x0, _, z0), (x1, _, z1)) = level.area, inflated(box, 1)
    if area.idle or not (area.west <= x0 <= x1 < area.east and area.north <= z0 <= z1 < area.south):
        return False
    chunks = product(range(x0 >> 4, (x1 >> 4) + 1), range(z0 >> 4, (z1 >> 4) + 1))
    return area.everywhere or all(area.chunk_runs(x, z, Work.ENTITIES) for x, z in chunks)
