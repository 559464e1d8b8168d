"""Finds the entities in a box, in the game's order, without looking at the others."""

from __future__ import annotations

from math import fabs
from typing import Final, cast, final

from tickwright.blocks.kernel.entities import GROUP_BITS, EntityGroup
from tickwright.blocks.physics.collision.entity_bitsets import EntityBitsets
from tickwright.blocks.physics.collision.entity_buckets import EntityBuckets
from tickwright.blocks.physics.collision.indexed_entity import MARGIN, NO_BIT, SHIFT, IndexedEntity
from tickwright.blocks.physics.maths import floor_of
from tickwright.engine.int_list import IntList
from tickwright.engine.memory import Memory
from tickwright.engine.native import Int32s, inline, leaf, lowest_bit, native, truncate

NEIGHBOURS: Final = EntityGroup.LIVING | EntityGroup.OBSTACLE | EntityGroup.SOLID
LONGEST_SEARCH: Final = 56.0  # the tables repeat, so a longer box is checked against every entity
PISTON_REACH: Final = 1.6  # how far out of its cell a moving block can touch an entity
TALLIED_SIZE: Final = 4.0 - PISTON_REACH


@native
@final
class EntityIndex:
    """Searches nest: each adds its results to `hits`, and its caller then calls `release`."""

    table: list[IndexedEntity | None]  # by slot, from 1
    hits: IntList
    present: int  # the groups that have a member
    arrivals: int
    # How far a box can be from its entity's position: across, above and below.
    widest: float
    tallest: float
    lowest: float
    longest: float  # `LONGEST_SEARCH`, less those
    _counts: Int32s  # by group
    bitsets: EntityBitsets
    buckets: EntityBuckets | None  # made when the bitsets are first full
    _free: IntList
    _memory: Memory

    def __init__(self) -> None:
        self.table, self.bitsets, self.buckets = [None], EntityBitsets(), None
        self.hits, self._free, self._memory = IntList(), IntList(), Memory()
        self._counts = self._memory.int32s("counts", GROUP_BITS)
        self.clear()

    def clear(self) -> None:
        for slot in range(1, len(self.table)):
            if self.table[slot] is not None:
                self.hide(self.in_slot(slot))
        del self.table[1:]
        self.present = self.arrivals = self.hits.size = self._free.size = 0
        self.widest = self.tallest = self.lowest = 0.0
        self.longest = LONGEST_SEARCH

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
        return groups & self.present != 0

    def count(self, group: int) -> int:
        return self._counts[lowest_bit(group)]

    # Adding, moving and removing.

    def add(self, entity: IndexedEntity) -> None:
        if not self._free.size:
            self._free.append(len(self.table))
            self.table.append(None)
        entity.slot = self._free.pop()
        self.table[entity.slot] = entity
        entity.is_listed, entity.bucket, entity.tally, entity.section = True, 0, 0, -1 << 62
        # A storage hall has hundreds of item frames, which most searches can then pass over.
        is_hanging: int = entity.is_a(EntityGroup.HANGING)
        entity.bit = self.bitsets.add(entity.slot, entity.groups, is_hanging)
        if entity.bit == NO_BIT:
            if self.buckets is None:
                self.buckets = EntityBuckets(self.table)
            self.buckets.add(entity)
        self._count(entity.groups, 1)
        self.measure(entity)
        self.update(entity, floor_of(entity.x), floor_of(entity.y), floor_of(entity.z))

    def _count(self, groups: int, change: int) -> None:
        self.present |= groups
        while groups:
            self._counts[lowest_bit(groups)] += change
            if not self._counts[lowest_bit(groups)]:
                self.present ^= groups & -groups
            groups &= groups - 1

    def measure(self, entity: IndexedEntity) -> None:
        """Call it again if the entity grows."""
        across = max(entity.x1 - entity.x, entity.z1 - entity.z)
        self.widest = max(self.widest, across + MARGIN)
        self.tallest = max(self.tallest, entity.y1 - entity.y0 + MARGIN)
        self.lowest = max(self.lowest, entity.y - entity.y0 + MARGIN)
        self.longest = LONGEST_SEARCH - max(2 * self.widest, self.tallest + self.lowest)

    def update(self, entity: IndexedEntity, x: int, y: int, z: int) -> None:
        """Its position is now in this cell."""
        if entity.bit != NO_BIT:
            self.bitsets.move(entity.bit, x, y, z)
        else:
            cast(EntityBuckets, self.buckets).move(entity, x, y, z)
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
        if entity.is_listed:
            entity.is_listed = False
            self._count(entity.groups, -1)
            if entity.bit != NO_BIT:
                self.bitsets.flip(entity.bit, entity.groups)
            else:
                cast(EntityBuckets, self.buckets).remove(entity)

    def forget(self, entity: IndexedEntity) -> None:
        self.table[entity.slot] = None
        self._free.append(entity.slot)

    # Searching.

    @inline
    def around(self, entity: IndexedEntity, wider: float, taller: float, groups: int) -> int:
        """Searches an entity's box, grown on every side, for others."""
        x0, y0, z0 = entity.x0 - wider, entity.y0 - taller, entity.z0 - wider
        x1, y1, z1 = entity.x1 + wider, entity.y1 + taller, entity.z1 + wider
        return self.in_order(self.gather(x0, y0, z0, x1, y1, z1, groups, entity.slot))

    @inline
    def search(
        self, x0: float, y0: float, z0: float, x1: float, y1: float, z1: float, groups: int
    ) -> int:
        """Returns where its results start in `hits`."""
        return self.in_order(self.gather(x0, y0, z0, x1, y1, z1, groups, 0))

    @inline
    def in_order(self, start: int) -> int:
        if self.hits.size - start > 1:
            self.sort(start)
        return start

    @inline
    def gather(
        self,
        x0: float,
        y0: float,
        z0: float,
        x1: float,
        y1: float,
        z1: float,
        groups: int,
        skipped: int,
    ) -> int:
        """`search`, in no particular order, and without the entity in the slot `skipped`."""
        start = self.hits.size
        if groups & self.present:
            self.collect(x0, y0, z0, x1, y1, z1, groups & self.present, skipped)
        return start

    def collect(
        self,
        x0: float,
        y0: float,
        z0: float,
        x1: float,
        y1: float,
        z1: float,
        groups: int,
        skipped: int,
    ) -> None:
        start = self.hits.size
        self.list_near(x0, y0, z0, x1, y1, z1, groups, skipped)
        end, self.hits.size = self.hits.size, start
        for at in range(start, end):
            entity = self.hit(at)
            if entity.overlaps(x0, y0, z0, x1, y1, z1):
                self.hits.push(entity.slot)

    @inline
    def list_near(
        self,
        x0: float,
        y0: float,
        z0: float,
        x1: float,
        y1: float,
        z1: float,
        groups: int,
        skipped: int,
    ) -> None:
        """Adds to `hits` all that `gather` would, and perhaps others of the groups."""
        is_short: bool = x1 - x0 < self.longest and z1 - z0 < self.longest
        if not (is_short and y1 - y0 < self.longest and fabs(x0) + fabs(y0) + fabs(z0) < 1.0e8):
            self.list_all(groups, skipped)
            return
        west, east = truncate(x0 - self.widest + SHIFT), truncate(x1 + self.widest + SHIFT)
        north, south = truncate(z0 - self.widest + SHIFT), truncate(z1 + self.widest + SHIFT)
        bottom, top = truncate(y0 - self.tallest + SHIFT), truncate(y1 + self.lowest + SHIFT)
        for word in range(self.bitsets.words):
            if not self.bitsets.held[word] & groups:
                continue
            found: int = self.bitsets.between(word, 0, west - 1, east)
            found &= self.bitsets.between(word, 2, north - 1, south)
            if found:
                found &= self.bitsets.between(word, 1, bottom - 1, top)
                found &= self.bitsets.in_groups(word, groups)
            while found:
                slot: int = self.bitsets.slots[64 * word + lowest_bit(found)]
                found &= found - 1
                if slot != skipped:
                    self.hits.append(slot)
        if self.buckets is not None:
            self.buckets.list_slots(
                west, bottom, north, east, top, south, groups, skipped, self.hits
            )

    def list_all(self, groups: int, skipped: int) -> None:
        for slot in range(1, len(self.table)):
            if self.table[slot] is not None and slot != skipped:
                if self.in_slot(slot).is_listed and self.in_slot(slot).is_a(groups):
                    self.hits.append(slot)

    def is_out_of_reach(self, x: int, y: int, z: int) -> bool:
        """If so, a moving block in the cell can touch no entity."""
        size = max(self.widest, self.tallest)
        if self.buckets is not None:
            if size > TALLIED_SIZE or not self.buckets.is_empty_near(x, y, z):
                return False
        across: int = truncate(self.widest + PISTON_REACH) + 1
        below: int = truncate(self.tallest + PISTON_REACH) + 1
        above: int = truncate(self.lowest + PISTON_REACH) + 1
        for word in range(self.bitsets.words):
            found = self.bitsets.members[word]
            if not found:
                continue
            found &= self.bitsets.between(word, 0, x - across - 1, x + across)
            found &= self.bitsets.between(word, 2, z - across - 1, z + across)
            if found & self.bitsets.between(word, 1, y - below - 1, y + above):
                return False
        return self.longest > 2 * PISTON_REACH

    def sort(self, start: int) -> None:
        """Shell sort, in place."""
        hits, end = self.hits.items, self.hits.size
        gap: int = 1
        for at in range(start + 1, end):  # they mostly come in order already
            if self._precedes(hits[at], hits[at - 1]):
                gap = end - start
                break
        while gap > 1:
            gap = 1 if gap < 5 else (5 * gap - 1) // 11
            for at in range(start + gap, end):
                slot, hole = hits[at], at
                while hole - gap >= start and self._precedes(slot, hits[hole - gap]):
                    hits[hole] = hits[hole - gap]
                    hole -= gap
                hits[hole] = slot

    @inline
    def _precedes(self, slot: int, other_slot: int) -> bool:
        entity, other = self.in_slot(slot), self.in_slot(other_slot)
        if entity.section != other.section:
            return entity.section < other.section
        return entity.arrival < other.arrival
