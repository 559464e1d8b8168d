"""Finds the entities in a box, in the game's order, without looking at the others."""

from __future__ import annotations

from math import fabs
from typing import Final, cast, final

from tickwright.blocks.kernel.entities import Entity, EntityGroup
from tickwright.blocks.physics.maths import floor_of
from tickwright.engine.int_list import IntList
from tickwright.engine.memory import Memory
from tickwright.engine.native import Int32s, inline, leaf, native, truncate

FEW: Final = 8  # up to this many, looking at all of them is quicker
NEAR: Final = 2.4  # `is_empty_near` answers for entities up to so tall, and twice so wide
TALLIES: Final = 1 << 13
# A bucket is 2 x 4 x 2 blocks. The grid of them repeats, and items have a grid of their own.
ACROSS: Final = 64
HIGH: Final = 16
BUCKETS: Final = ACROSS * ACROSS * HIGH
COLUMNS: Final = 4 * ACROSS * ACROSS
SHIFT: Final = 2.0**27  # makes any position positive, and keeps it in its bucket
ITEM_SIZE: Final = 0.25
MARGIN: Final = 0.001
NEIGHBOURS: Final = EntityGroup.LIVING | EntityGroup.OBSTACLE | EntityGroup.SOLID
NARROW: Final = 0.75
OF_ITEMS: Final = EntityGroup.ANY | EntityGroup.TRIGGER | EntityGroup.ITEM


@native
class IndexedEntity(Entity):
    slot: int
    bucket: int  # one more than the bucket that its position is in; 0 while it is not listed
    tally: int
    column: int
    section: int  # the game searches by 16-block sections, then by order of arrival in each
    arrival: int
    before: int  # the slots of its neighbours in the bucket
    after: int
    row: int  # its place among the items that are listed, or among the rest


@leaf
def _bucket(x: int, y: int, z: int) -> int:
    return 1 + ((y & HIGH - 1) * ACROSS + (z & ACROSS - 1)) * ACROSS + (x & ACROSS - 1)


@leaf
def column_of(x: int, z: int) -> int:
    """Each tile of the world is shifted, so that a regular layout does not overlap itself."""
    shift: int = (x >> 6) * 2749 + (z >> 6) * 1237 & COLUMNS // 2 - 1
    return shift + (z & ACROSS - 1) * ACROSS + (x & ACROSS - 1)


@leaf
def tally_of(x: int, y: int, z: int) -> int:
    """Far-apart bricks share a tally, which only ever makes a place look busy."""
    return (y >> 2 & 31) << 8 | (z >> 2 & 15) << 4 | x >> 2 & 15


@native
@final
class EntityIndex:
    """Searches nest: each adds its results to `hits`, and its caller then calls `release`."""

    table: list[IndexedEntity | None]  # by slot, from 1
    hits: IntList
    present: int  # every sort that has been listed, items aside
    items: int  # how many are listed
    arrivals: int
    widest: float
    tallest: float
    lowest: float  # the furthest that a box hangs below its entity's position
    tallied: bool  # whether the tallies are kept, which only pistons need
    tallies: Int32s  # of the entities in each brick of space and in the 26 around it
    columns: Int32s  # how many `NEIGHBOURS` are over each square; far-apart squares may share
    _memory: Memory
    _heads: Int32s
    _free: IntList
    _item_slots: IntList  # of those that are listed
    _other_slots: IntList

    def __init__(self) -> None:
        self.table = [None]
        self.hits, self._free, self._memory = IntList(), IntList(), Memory()
        self._item_slots, self._other_slots = IntList(), IntList()
        self._heads = self._memory.int32s("heads", 2 * BUCKETS + 1)
        self.tallies = self._memory.int32s("tallies", TALLIES)
        self.columns = self._memory.int32s("columns", COLUMNS)
        self.tallied, self.items = False, 0
        self.clear()

    def clear(self) -> None:
        for slot in range(1, len(self.table)):
            if self.table[slot] is not None:
                self.hide(self.in_slot(slot))
        self.table = [None]
        self.present = self.arrivals = self.hits.size = self._free.size = 0
        self.widest = self.tallest = self.lowest = 0.0

    @inline
    def in_slot(self, slot: int) -> IndexedEntity:
        return cast(IndexedEntity, self.table[slot])

    @inline
    def hit(self, at: int) -> IndexedEntity:
        return cast(IndexedEntity, self.table[self.hits.items[at]])

    @leaf
    def release(self, start: int) -> None:
        self.hits.size = start

    @leaf
    def has_any(self, groups: int) -> bool:
        """Whether a search for these groups can find anything."""
        return groups & self.present != 0 or (groups & OF_ITEMS != 0 and self.items != 0)

    @inline
    def is_empty_near(self, x: int, y: int, z: int) -> bool:
        """If so, nothing is within a block and a half of the cell."""
        if not self.tallied:
            self.start_tallies()
        return not self.tallies[tally_of(x, y, z)] and max(self.widest, self.tallest) <= NEAR

    @leaf
    def is_alone(self, x: int, z: int, along_x: bool) -> bool:
        """Whether only one of `NEIGHBOURS` is within two squares along an axis, and one across."""
        x, z = x - 1 - along_x, z - 2 + along_x
        count: int = 0
        if x & ACROSS - 1 < ACROSS - 4 and z & ACROSS - 1 < ACROSS - 4:
            at, across = column_of(x, z), ACROSS if along_x else 1
            for _ in range(5):
                count += (
                    self.columns[at] + self.columns[at + across] + self.columns[at + 2 * across]
                )
                at += ACROSS + 1 - across
        else:
            for dz in range(3 if along_x else 5):
                for dx in range(5 if along_x else 3):
                    count += self.columns[column_of(x + dx, z + dz)]
        return count == 1 and self.widest <= NARROW

    def start_tallies(self) -> None:
        self.tallied = True
        for slot in range(1, len(self.table)):
            if self.table[slot] is not None and self.in_slot(slot).bucket:
                self._count(self.in_slot(slot).tally, 1)

    def _count(self, tally: int, change: int) -> None:
        for y in range((tally >> 8) - 1, (tally >> 8) + 2):
            for z in range((tally >> 4) - 1, (tally >> 4) + 2):
                for x in range(tally - 1, tally + 2):
                    self.tallies[(y & 31) << 8 | (z & 15) << 4 | x & 15] += change

    def add(self, entity: IndexedEntity) -> None:
        if not self._free.size:
            self._free.append(len(self.table))
            self.table.append(None)
        entity.slot = self._free.pop()
        self.table[entity.slot] = entity
        entity.bucket, entity.tally, entity.column, entity.section = 0, 0, 0, -1 << 62
        listed = self._listed(entity.is_a(EntityGroup.ITEM))
        entity.row = listed.size
        listed.append(entity.slot)
        if entity.is_a(EntityGroup.ITEM):
            self.items += 1
        else:
            self.present |= entity.groups
            self.measure(entity)
        self.update(entity, floor_of(entity.x), floor_of(entity.y), floor_of(entity.z))

    def measure(self, entity: IndexedEntity) -> None:
        """Call it again if the entity grows."""
        self.widest = max(self.widest, entity.x1 - entity.x, entity.z1 - entity.z)
        self.tallest = max(self.tallest, entity.y1 - entity.y0)
        self.lowest = max(self.lowest, entity.y - entity.y0)

    def update(self, entity: IndexedEntity, x: int, y: int, z: int) -> None:
        """Its position is now in this cell."""
        bucket = _bucket(x >> 1, y >> 2, z >> 1) + (BUCKETS if entity.is_a(EntityGroup.ITEM) else 0)
        if entity.is_a(NEIGHBOURS):
            self.columns[entity.column] -= entity.bucket != 0
            entity.column = column_of(x, z)
            self.columns[entity.column] += 1
        if bucket != entity.bucket:
            if self.tallied and (not entity.bucket or entity.tally != tally_of(x, y, z)):
                self._count(entity.tally, -1 if entity.bucket else 0)
                self._count(tally_of(x, y, z), 1)
            if entity.bucket:
                self._unlink(entity)
            entity.bucket, entity.before, entity.after = bucket, 0, self._heads[bucket]
            if entity.after:
                self.in_slot(entity.after).before = entity.slot
            self._heads[bucket], entity.tally = entity.slot, tally_of(x, y, z)
        section = (x >> 4) * (1 << 20) * (1 << 20) + ((z >> 4 & 0x3FFFFF) << 16 | y >> 4 & 0xFFFF)
        if section != entity.section:
            self.arrivals += 1
            entity.section, entity.arrival = section, self.arrivals

    def arrived(self, entity: IndexedEntity, arrival: int) -> None:
        """Gives a loaded entity the place in the order of arrival that it was saved with."""
        entity.arrival = arrival
        self.arrivals = max(self.arrivals, arrival)

    def hide(self, entity: IndexedEntity) -> None:
        """No search finds it any more, but it keeps its slot for those under way."""
        if entity.bucket:
            self._unlink(entity)
            entity.bucket = 0
            listed = self._listed(entity.is_a(EntityGroup.ITEM))
            last = listed.pop()
            listed.items[entity.row], self.in_slot(last).row = last, entity.row
            self.items -= entity.is_a(EntityGroup.ITEM)
            self.columns[entity.column] -= entity.is_a(NEIGHBOURS)
            if self.tallied:
                self._count(entity.tally, -1)

    @inline
    def _listed(self, items: bool) -> IntList:
        return self._item_slots if items else self._other_slots

    @inline
    def _unlink(self, entity: IndexedEntity) -> None:
        if entity.after:
            self.in_slot(entity.after).before = entity.before
        if entity.before:
            self.in_slot(entity.before).after = entity.after
        else:
            self._heads[entity.bucket] = entity.after

    def forget(self, entity: IndexedEntity) -> None:
        self.table[entity.slot] = None
        self._free.append(entity.slot)

    @inline
    def around(self, entity: Entity, wider: float, taller: float, groups: int) -> int:
        """Searches an entity's box, grown on every side. It may find the entity itself."""
        x0, y0, z0 = entity.x0 - wider, entity.y0 - taller, entity.z0 - wider
        return self.search(
            x0, y0, z0, entity.x1 + wider, entity.y1 + taller, entity.z1 + wider, groups
        )

    @inline
    def search(
        self, x0: float, y0: float, z0: float, x1: float, y1: float, z1: float, groups: int
    ) -> int:
        """Returns where its results start in `hits`."""
        start = self.gather(x0, y0, z0, x1, y1, z1, groups)
        if self.hits.size - start > 1:
            self.sort(start)
        return start

    @inline
    def gather(
        self, x0: float, y0: float, z0: float, x1: float, y1: float, z1: float, groups: int
    ) -> int:
        """The same, in no particular order."""
        start = self.hits.size
        if groups & self.present:
            self.search_buckets(x0, y0, z0, x1, y1, z1, groups, False)
        if groups & OF_ITEMS and self.items:
            self.search_buckets(x0, y0, z0, x1, y1, z1, groups, True)
        return start

    def search_buckets(
        self,
        x0: float,
        y0: float,
        z0: float,
        x1: float,
        y1: float,
        z1: float,
        groups: int,
        items: bool,
    ) -> None:
        """Looks among the items, or among the rest."""
        reach = (ITEM_SIZE / 2 if items else self.widest) + MARGIN
        below = (ITEM_SIZE if items else self.tallest) + MARGIN
        small: bool = (x1 - x0) + (z1 - z0) + 2 * (y1 - y0 + below + reach + self.lowest) < 100
        listed = self._listed(items)
        if listed.size <= FEW or not (small and fabs(x0) + fabs(y0) + fabs(z0) < 1.0e8):
            for row in range(listed.size):
                self._try(listed.items[row], x0, y0, z0, x1, y1, z1, groups)
            return
        west, east = truncate(x0 - reach + SHIFT) >> 1, truncate(x1 + reach + SHIFT) >> 1
        north, south = truncate(z0 - reach + SHIFT) >> 1, truncate(z1 + reach + SHIFT) >> 1
        top = y1 + MARGIN + (0.0 if items else self.lowest)
        for y in range(truncate(y0 - below + SHIFT) >> 2, (truncate(top + SHIFT) >> 2) + 1):
            for z in range(north, south + 1):
                for x in range(west, east + 1):
                    slot = self._heads[_bucket(x, y, z) + items * BUCKETS]
                    while slot:
                        slot = self._try(slot, x0, y0, z0, x1, y1, z1, groups)

    @inline
    def _try(
        self,
        slot: int,
        x0: float,
        y0: float,
        z0: float,
        x1: float,
        y1: float,
        z1: float,
        groups: int,
    ) -> int:
        """Returns the next in its bucket."""
        entity = cast(IndexedEntity, self.table[slot])
        if entity.is_a(groups) and entity.overlaps(x0, y0, z0, x1, y1, z1):
            self.hits.append(slot)
        return entity.after

    def sort(self, start: int) -> None:
        """Shell sort, in place."""
        hits, end = self.hits.items, self.hits.size
        gap = end - start
        while gap > 1:
            gap = 1 if gap < 5 else (5 * gap - 1) // 11
            for at in range(start + gap, end):
                slot, hole = hits[at], at
                while hole - gap >= start and self._precedes(slot, hits[hole - gap]):
                    hits[hole] = hits[hole - gap]
                    hole -= gap
                hits[hole] = slot

    def _precedes(self, slot: int, other_slot: int) -> bool:
        entity, other = self.in_slot(slot), self.in_slot(other_slot)
        if entity.section != other.section:
            return entity.section < other.section
        return entity.arrival < other.arrival
