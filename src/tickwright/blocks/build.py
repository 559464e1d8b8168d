"""`Build`: what every file format is read into, and written from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

__all__ = ["Build", "Metadata", "PendingEvent", "PendingTick", "Region"]

Pos = tuple[int, int, int]
Vec = tuple[float, float, float]
Box = tuple[Pos, Pos]  # the lowest and the highest corner, both included
Nbt = dict[str, Any]


def spell_position(pos: Sequence[float]) -> str:
    """As the command line takes it: `1,2,3`."""
    return ",".join(map(str, pos))


class PendingTick(NamedTuple):
    """A scheduled tick of a block or a fluid that has not run yet."""

    pos: Pos
    name: str  # of the block, or of the fluid: "minecraft:repeater", "minecraft:flowing_water"
    delay: int  # game ticks from now; zero or less if overdue
    priority: int = 0  # the game's: -3, which is first, to 3


def run_order(tick: PendingTick) -> tuple[int, int]:
    """The key that sorts ticks as they will run."""
    return tick.delay, tick.priority


class PendingEvent(NamedTuple):
    """A block event that has not run yet."""

    pos: Pos
    name: str  # of the block
    action: int  # a piston's: 0 extends, 1 retracts, 2 retracts and drops its block
    detail: int


class Region(NamedTuple):
    """A named part of a `.litematic`: from `position` by `size`, whose sides may be negative."""

    name: str
    position: Pos  # counted from the build's corner
    size: Pos


@dataclass(frozen=True)
class Metadata:
    """What a file says about its build. Writing keeps whatever the new format has a place for."""

    name: str = ""
    author: str = ""
    description: str = ""
    created: int | None = None  # milliseconds since 1970
    offset: Pos | None = None  # from where it is pasted to its corner
    world_corner: Pos | None = None  # where its corner stood in the world that it was copied from
    regions: tuple[Region, ...] = ()


class Surroundings(NamedTuple):
    """What a saved world says of the place that was read."""

    dimension: str
    biome: str | None  # the commonest
    structures: tuple[tuple[str, Box], ...]  # those that have mobs of their own
    awaits_dragon: bool


@dataclass(frozen=True)
class Source:
    """The file that a build was read from, so that what is unchanged can be written as it was."""

    format: str  # an extension, such as ".schem", or "world"
    data: bytes = field(default=b"", repr=False)  # the whole of a schematic or a structure
    legacy: bool = False  # from before 1.13
    moved: bool = False  # turned or cropped since, so that positions are no longer the file's
    # Of a saved world: where it is, the part that was read, and a mark of its files' state.
    path: str = ""
    box: Box | None = None
    fingerprint: str = ""


@dataclass
class Build:
    """Blocks and what goes with them, under today's names.

    Positions count from the minimum corner, unless `absolute`: a saved world keeps its own.
    """

    corner: Pos = (0, 0, 0)  # of the box that the file declares; not zero only if `absolute`
    size: Pos = (0, 0, 0)
    absolute: bool = False
    palette: list[str] = field(default_factory=list)  # "minecraft:name[every=property,sorted=so]"
    # One row for each block that is not air, in file order, with no position twice.
    positions: NDArray[np.int32] = field(default_factory=lambda: np.zeros((0, 3), np.int32))
    states: NDArray[np.int32] = field(default_factory=lambda: np.zeros(0, np.int32))
    # In file order, without x, y and z. Item stacks are spelt `count` and `components`.
    block_entities: dict[Pos, Nbt] = field(default_factory=dict)
    # In file order, each with `id` and with `Pos` in these coordinates; riders are `Passengers`.
    entities: list[Nbt] = field(default_factory=list)
    # In the order they were asked for.
    block_ticks: list[PendingTick] = field(default_factory=list)
    fluid_ticks: list[PendingTick] = field(default_factory=list)
    data_version: int | None = None
    level: Nbt = field(default_factory=dict)  # a saved world's `Data`: time, weather, game rules
    metadata: Metadata = Metadata()
    source: Source | None = field(default=None, compare=False)
    surroundings: Surroundings | None = field(default=None, compare=False)
