"""`Terrain`: the path type of each place, as any mob sees it and as one mob's whole box does."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.level import Level
from tickwright.blocks.physics.collision.block_cache import place_key
from tickwright.blocks.physics.collision.block_physics import BlockPhysics
from tickwright.blocks.physics.maths import floor_of
from tickwright.blocks.rules.mobs.ai.nodes import UNSEEN
from tickwright.blocks.rules.mobs.ai.path_types import PathType, path_type_of
from tickwright.blocks.rules.mobs.mob import Mob
from tickwright.engine.int_list import IntList
from tickwright.engine.memory import Memory
from tickwright.engine.native import Int64s, inline, lowest_bit, native

ONE: Final = 1
CACHED: Final = 16 * 16 * 16  # places
NO_FLOOR: Final = 1 << PathType.OPEN | 1 << PathType.WATER | 1 << PathType.LAVA
FELT_FROM_ABOVE: Final = (
    1 << PathType.DAMAGE_FIRE
    | 1 << PathType.DAMAGE_OTHER
    | 1 << PathType.STICKY_HONEY
    | 1 << PathType.DAMAGE_CAUTIOUS
)
FELT_FROM_BESIDE: Final = (NO_FLOOR | FELT_FROM_ABOVE) & ~(
    1 << PathType.OPEN | 1 << PathType.STICKY_HONEY
)


@native
@final
class Terrain:
    level: Level
    blocks: BlockPhysics
    maluses: IntList  # by path type, for the mob that was last given to `prepare`
    _types: IntList  # by state, or `UNSEEN`
    across: int  # the cells that its box takes up
    tall: int
    opens_doors: bool
    is_on_rails: bool
    # The game's `PathTypeCache`: a place's key, then the number of the search and the type found.
    _cache: Int64s
    _searches: int
    _memory: Memory

    def __init__(self, level: Level, blocks: BlockPhysics) -> None:
        self.level, self.blocks, self._types, self.maluses = level, blocks, IntList(), IntList()
        self.across = self.tall = 1
        self.opens_doors = self.is_on_rails = False
        self._memory, self._searches = Memory(), 0
        self._cache = self._memory.int64s("cache", 2 * CACHED)

    def prepare(self, mob: Mob, maluses: IntList, opens_doors: bool) -> None:
        """Begins a search, during which no block may change."""
        self._searches += 1
        self.maluses, self.opens_doors = maluses, opens_doors
        self.across, self.tall = floor_of(mob.width + 1), floor_of(mob.height + 1)
        x, y, z = mob.cell_x, mob.cell_y, mob.cell_z
        self.is_on_rails = self.blocks.is_rail(x, y, z) or self.blocks.is_rail(x, y - 1, z)

    @inline
    def of_block(self, x: int, y: int, z: int) -> int:
        return self.of_state(self.level.state(self.blocks.find(x, y, z)))

    @inline
    def of_state(self, state: int) -> int:
        if state >= self._types.size or self._types.items[state] == UNSEEN:
            self.learn(state)
        return self._types.items[state]

    def learn(self, state: int) -> None:
        states = self.level.states
        while self._types.size < states.count:
            self._types.append(UNSEEN)
        index: int = state - states.first[states.block[state]]
        self._types.items[state] = path_type_of(states.type_of(state), index)

    def of_place(self, x: int, y: int, z: int) -> int:
        """An open cell takes its type from what is under it and around it."""
        kind = self.of_block(x, y, z)
        if kind != PathType.OPEN:
            return kind
        below = self.of_block(x, y - 1, z)
        if NO_FLOOR >> below & 1:
            return PathType.OPEN
        if FELT_FROM_ABOVE >> below & 1:
            return below
        if below == PathType.POWDER_SNOW:
            return PathType.DANGER_POWDER_SNOW
        if below == PathType.TRAPDOOR:
            return PathType.DANGER_TRAPDOOR
        return self._beside_danger(x, y, z) if self._is_near_danger(x, y, z) else PathType.WALKABLE

    @inline
    def _cached(self, x: int, y: int, z: int) -> int:
        at: int = 2 * ((x & 15) << 8 | (y & 15) << 4 | z & 15)
        key = place_key(x, y & 1023, z)
        if self._cache[at] != key or self._cache[at + 1] >> 8 != self._searches:
            self._cache[at + 1] = self._searches << 8 | self.of_place(x, y, z)
            self._cache[at] = key
        return self._cache[at + 1] & 255

    def _is_near_danger(self, x: int, y: int, z: int) -> bool:
        found: int = 0
        one: int = 1
        for at in range(self.blocks.list_cells(x - 1, y - 1, z - 1, x + 1, y + 1, z + 1)):
            found |= one << self.of_state(self.level.state(self.blocks.cells.items[at]))
        return found & FELT_FROM_BESIDE != 0

    def _beside_danger(self, x: int, y: int, z: int) -> int:
        for dx in range(-1, 2):
            for dy in range(-1, 2):
                for dz in range(-1, 2):
                    near = self.of_block(x + dx, y + dy, z + dz)
                    if FELT_FROM_BESIDE >> near & 1 and (dx or dz):
                        if near == PathType.WATER:
                            return PathType.WATER_BORDER
                        if near == PathType.DAMAGE_OTHER:
                            return PathType.DANGER_OTHER
                        return near if near == PathType.DAMAGE_CAUTIOUS else PathType.DANGER_FIRE
        return PathType.WALKABLE

    def for_mob(self, x: int, y: int, z: int) -> int:
        """The costliest type in its box, if that had its low corner here."""
        found: int = 0
        for dx in range(self.across):
            for dy in range(self.tall):
                for dz in range(self.across):
                    found |= ONE << self._as_it_sees(self._cached(x + dx, y + dy, z + dz))
        if found >> PathType.FENCE & 1:
            return PathType.FENCE
        if found >> PathType.UNPASSABLE_RAIL & 1:
            return PathType.UNPASSABLE_RAIL
        maluses = self.maluses.items
        worst: int = PathType.BLOCKED
        while found:
            kind: int = lowest_bit(found)
            found &= found - 1
            if maluses[kind] < 0:
                return kind
            if maluses[kind] >= maluses[worst]:
                worst = kind
        if self.across == 1 and worst > PathType.WALKABLE and maluses[worst] == 0:
            if self.of_place(x, y, z) == PathType.OPEN:
                return PathType.OPEN
        return worst

    @inline
    def _as_it_sees(self, kind: int) -> int:
        if kind == PathType.DOOR_WOOD_CLOSED and self.opens_doors:
            return PathType.WALKABLE_DOOR
        if kind == PathType.RAIL and not self.is_on_rails:
            return PathType.UNPASSABLE_RAIL
        return kind
