"""Putting an entity at a position, with its riders and the block that it hangs in.

Files give one position that is right in their own coordinates; the others that they hold are often
still those of the world that the build was copied from.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from math import dist, floor

from tickwright.blocks.build import Nbt, Pos, Vec
from tickwright.blocks.formats.fields import compounds, field, vector
from tickwright.blocks.nbt import Double, Int
from tickwright.blocks.registry.tables import full_name

TILE_KEYS = ("TileX", "TileY", "TileZ")
FRAMES = ("minecraft:item_frame", "minecraft:glow_item_frame")
PAINTING = "minecraft:painting"
# By the numbers that the game gives to the six directions, and to the four level ones.
STEPS = ((0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1), (-1, 0, 0), (1, 0, 0))
LEVEL_STEPS = ((0, 0, 1), (-1, 0, 0), (0, 0, -1), (1, 0, 0))

_FRAME_DEPTH = 15 / 32  # from the middle of the block to the middle of the frame
_FARTHEST_RIDER = 8


def from_corner(places: list[Vec], corner: Pos, size: Pos) -> list[Vec]:
    """WorldEdit once gave entities their place in the world, and other tools never did."""

    def inside(choice: list[Vec]) -> int:
        return sum(all(-1 <= pos[n] <= size[n] + 1 for n in range(3)) for pos in choice)

    moved = [(x - corner[0], y - corner[1], z - corner[2]) for x, y, z in places]
    return max(moved, places, key=inside)


def read_entities(entries: Iterable[tuple[Nbt, Vec]], legacy: bool = False) -> list[Nbt]:
    """Places each entity. The game skips one without an id, and so does this."""
    if legacy:
        from tickwright.blocks.formats.legacy.entities import flattened_entity

        entries = ((flattened_entity(nbt), pos) for nbt, pos in entries if "id" in nbt)
    return [placed(_checked(nbt), pos) for nbt, pos in entries if "id" in nbt]


def _checked(nbt: Nbt) -> Nbt:
    nbt["id"] = full_name(field(nbt, "id", str))
    if "Passengers" in nbt:
        riders = compounds(nbt, "Passengers")
        nbt["Passengers"] = [_checked(rider) for rider in riders if "id" in rider]
    return nbt


def moved_by(nbt: Nbt, offset: Pos) -> Nbt:
    """A copy of an entity, so far from where it is."""
    x, y, z = nbt["Pos"]
    return placed(nbt, (x + offset[0], y + offset[1], z + offset[2]))


def placed(nbt: Nbt, pos: Vec) -> Nbt:
    """A copy of an entity, at `pos`."""
    entity = dict(nbt)
    if "Passengers" in nbt:
        entity["Passengers"] = [
            placed(rider, _seat(rider, nbt, pos)) for rider in nbt["Passengers"]
        ]
    if nbt["id"] in FRAMES and pos == tuple(map(floor, pos)):  # WorldEdit's forks give the block
        step = STEPS[int(nbt.get("Facing", 0)) % 6]
        x, y, z = (pos[axis] + 0.5 - _FRAME_DEPTH * step[axis] for axis in range(3))
        pos = x, y, z
    entity["Pos"] = [Double(value) for value in pos]
    if "TileX" in nbt:
        entity.update(zip(TILE_KEYS, map(Int, _anchor(nbt, pos)), strict=True))
    if "block_pos" in nbt:
        entity["block_pos"] = array("i", _anchor(nbt, pos))
    return entity


def _seat(rider: Nbt, vehicle: Nbt, pos: Vec) -> Vec:
    if "Pos" not in rider or "Pos" not in vehicle:
        return pos
    own, old = vector(rider, "Pos"), vector(vehicle, "Pos")
    if dist(own, old) > _FARTHEST_RIDER:
        return pos
    x, y, z = (own[axis] + (pos[axis] - old[axis]) for axis in range(3))
    return x, y, z


def _anchor(nbt: Nbt, pos: Vec) -> Pos:
    x, y, z = pos
    if nbt["id"] == PAINTING and pos != tuple(map(floor, pos)):
        # A side of even length puts a painting's middle half a block left of or above its anchor.
        facing = nbt["facing"] if "facing" in nbt else nbt.get("Facing", 0)
        left_x, _, left_z = LEVEL_STEPS[(int(facing) - 1) % 4]
        x, y, z = x - left_x / 4, y - 1 / 4, z - left_z / 4
    return floor(x), floor(y), floor(z)
