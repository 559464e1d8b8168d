"""The players and mobs of a world, by number and by family, for searches over long distances."""

from __future__ import annotations

from enum import IntEnum
from typing import Final, cast, final

from tickwright.blocks.kernel.entities import Entity
from tickwright.blocks.physics.collision.entity_index import EntityIndex
from tickwright.blocks.physics.collision.indexed_entity import IndexedEntity
from tickwright.engine.int_map import IntMap
from tickwright.engine.native import exposed, inline, lowest_bit, native

FAMILIES: Final = 20


class Family(IntEnum):
    """Bits, for the groups that mobs tell apart when they hunt, flee or call for help."""

    PLAYER = 1
    VILLAGER = 1 << 1  # and wandering traders
    IRON_GOLEM = 1 << 2
    CAT = 1 << 3  # and ocelots
    WOLF = 1 << 4
    ARMADILLO = 1 << 5
    PEACEFUL = 1 << 6  # any other living mob that is no enemy
    UNDEAD_MOUNT = 1 << 7
    ZOMBIE = 1 << 8
    ZOMBIFIED_PIGLIN = 1 << 9
    ZOGLIN = 1 << 10
    WITHER_KIN = 1 << 11  # withers and wither skeletons
    OTHER_UNDEAD = 1 << 12
    CREEPER = 1 << 13
    ENDERMITE = 1 << 14
    RAIDER = 1 << 15  # illagers, ravagers and vexes
    PIGLIN = 1 << 16
    GHAST = 1 << 17
    OTHER_ENEMY = 1 << 18


EVERYONE: Final = (1 << FAMILIES) - 1
ENEMIES: Final = EVERYONE & -Family.ZOMBIE
UNDEAD: Final = Family.CREEPER - Family.UNDEAD_MOUNT
WITHERS_PREY: Final = EVERYONE & ~UNDEAD & ~Family.GHAST


@native
@final
class LivingIndex:
    present: int  # the families that have a member
    _members: list[list[Entity]]  # by bit, in no particular order
    _index: EntityIndex
    _slots: IntMap  # by number

    def __init__(self, index: EntityIndex) -> None:
        self._index, self._slots = index, IntMap()
        self.clear()

    def clear(self) -> None:
        self.present, self._members = 0, []
        self._slots.clear()
        for _ in range(FAMILIES):
            self._members.append([])

    def add(self, entity: IndexedEntity, family: int) -> None:
        self.members(family).append(entity)
        self._slots.put(entity.number, entity.slot)
        self.present |= family

    def remove(self, entity: IndexedEntity, family: int) -> None:
        members = self.members(family)
        members.remove(entity)
        if self._slots.get(entity.number) == entity.slot:  # else a new one has taken its number
            self._slots.remove(entity.number)
        if not members:
            self.present &= ~family

    @inline
    def members(self, family: int) -> list[Entity]:
        """Of the lowest family among these bits."""
        return self._members[lowest_bit(family)]

    def numbered(self, number: int) -> Entity | None:
        return cast(Entity, self._index.table[self._slots.get(number) if number > 0 else 0])

    @exposed
    def everyone(self) -> list[Entity]:
        """Oldest first."""
        numbers = {entity.number for members in self._members for entity in members}
        found = [self.numbered(number) for number in sorted(numbers)]
        return [entity for entity in found if entity is not None]
