"""`IndexedEntity`: what an `EntityIndex` keeps in each entity."""

from __future__ import annotations

from typing import Final

from tickwright.blocks.kernel.entities import Entity
from tickwright.engine.native import native

NO_BIT: Final = -1
ITEM_SIZE: Final = 0.25
MARGIN: Final = 0.001
SHIFT: Final = 2.0**27  # makes any position positive, and is a whole number of each table's period


@native
class IndexedEntity(Entity):
    is_listed: bool  # whether a search can find it
    slot: int
    section: int  # the game searches by 16-block sections, then by order of arrival in each
    arrival: int
    bit: int  # its own in the bitsets, or `NO_BIT` if it is in a bucket
    bucket: int
    tally: int
    before: int  # the slots of its neighbours in the bucket
    after: int
