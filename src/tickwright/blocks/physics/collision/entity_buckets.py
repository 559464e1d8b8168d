"""A spatial hash, for the entities of a world that has too many for `EntityBitsets`."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.physics.collision.indexed_entity import IndexedEntity
from tickwright.engine.int_list import IntList
from tickwright.engine.memory import Memory
from tickwright.engine.native import Int32s, inline, leaf, native

# A bucket is 2 x 4 x 2 blocks. The grid of them repeats, and items have a grid of their own.
ACROSS: Final = 64
HIGH: Final = 16
BUCKETS: Final = ACROSS * ACROSS * HIGH
TALLIES: Final = 1 << 13
ITEM_GROUPS: Final = EntityGroup.ANY | EntityGroup.TRIGGER | EntityGroup.ITEM


@leaf
def _bucket(x: int, y: int, z: int) -> int:
    return 1 + ((y & HIGH - 1) * ACROSS + (z & ACROSS - 1)) * ACROSS + (x & ACROSS - 1)


@leaf
def _tally(x: int, y: int, z: int) -> int:
    """Far-apart bricks share a tally, which only ever makes a place look busy."""
    return (y >> 2 & 31) << 8 | (z >> 2 & 15) << 4 | x >> 2 & 15


@native
@final
class EntityBuckets:
    table: list[IndexedEntity | None]  # the index's own
    groups: int  # every group that it has held, items aside
    items: int  # how many it holds
    _heads: Int32s
    _is_tallied: bool  # whether the tallies are kept, which only pistons need
    _tallies: Int32s  # of the entities in each brick of space and in the 26 around it
    _memory: Memory

    def __init__(self, table: list[IndexedEntity | None]) -> None:
        self.table, self._memory = table, Memory()
        self._heads = self._memory.int32s("heads", 2 * BUCKETS + 1)
        self._tallies = self._memory.int32s("tallies", TALLIES)
        self.groups, self.items, self._is_tallied = 0, 0, False

    @inline
    def _in_slot(self, slot: int) -> IndexedEntity:
        return cast(IndexedEntity, self.table[slot])

    def add(self, entity: IndexedEntity) -> None:
        """`move` must follow."""
        if entity.is_a(EntityGroup.ITEM):
            self.items += 1
        else:
            self.groups |= entity.groups

    def move(self, entity: IndexedEntity, x: int, y: int, z: int) -> None:
        bucket = _bucket(x >> 1, y >> 2, z >> 1) + (BUCKETS if entity.is_a(EntityGroup.ITEM) else 0)
        if bucket == entity.bucket:
            return
        if self._is_tallied and (not entity.bucket or entity.tally != _tally(x, y, z)):
            self._count(entity.tally, -1 if entity.bucket else 0)
            self._count(_tally(x, y, z), 1)
        if entity.bucket:
            self._unlink(entity)
        entity.bucket, entity.before, entity.after = bucket, 0, self._heads[bucket]
        if entity.after:
            self._in_slot(entity.after).before = entity.slot
        self._heads[bucket], entity.tally = entity.slot, _tally(x, y, z)

    def remove(self, entity: IndexedEntity) -> None:
        self._unlink(entity)
        entity.bucket = 0
        self.items -= entity.is_a(EntityGroup.ITEM)
        if self._is_tallied:
            self._count(entity.tally, -1)

    def _unlink(self, entity: IndexedEntity) -> None:
        if entity.after:
            self._in_slot(entity.after).before = entity.before
        if entity.before:
            self._in_slot(entity.before).after = entity.after
        else:
            self._heads[entity.bucket] = entity.after

    def list_slots(
        self,
        x0: int,
        y0: int,
        z0: int,
        x1: int,
        y1: int,
        z1: int,
        groups: int,
        skipped: int,
        slots: IntList,
    ) -> None:
        """Appends those of the groups that may have their positions in a box of cells."""
        first: int = 0 if groups & self.groups else 1
        for grid in range(first, 2 if groups & ITEM_GROUPS and self.items else 1):
            for y in range(y0 >> 2, (y1 >> 2) + 1):
                for z in range(z0 >> 1, (z1 >> 1) + 1):
                    for x in range(x0 >> 1, (x1 >> 1) + 1):
                        slot: int = self._heads[_bucket(x, y, z) + grid * BUCKETS]
                        while slot:
                            entity = self._in_slot(slot)
                            if slot != skipped and entity.is_a(groups):
                                slots.append(slot)
                            slot = entity.after

    def is_empty_near(self, x: int, y: int, z: int) -> bool:
        """If so, none has its position within four blocks of the cell."""
        if not self._is_tallied:
            self._is_tallied = True
            for slot in range(1, len(self.table)):
                if self.table[slot] is not None and self._in_slot(slot).bucket:
                    self._count(self._in_slot(slot).tally, 1)
        return not self._tallies[_tally(x, y, z)]

    def _count(self, tally: int, change: int) -> None:
        for y in range((tally >> 8) - 1, (tally >> 8) + 2):
            for z in range((tally >> 4) - 1, (tally >> 4) + 2):
                for x in range(tally - 1, tally + 2):
                    self._tallies[(y & 31) << 8 | (z & 15) << 4 | x & 15] += change
