"""`EntityContext`: what every entity of a world shares."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, final

from tickwright.blocks.kernel.entities import Entity
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.physics.block_search import BlockSearch
from tickwright.blocks.physics.collision.block_cache import BlockCache
from tickwright.blocks.physics.collision.block_physics import BlockPhysics
from tickwright.blocks.physics.collision.collider import ANYWHERE, Collider
from tickwright.blocks.physics.collision.entity_index import EntityIndex
from tickwright.blocks.physics.collision.living_index import LivingIndex
from tickwright.blocks.physics.collision.raycast import Ray
from tickwright.blocks.physics.fluid_flow import Current
from tickwright.blocks.physics.maths import floor_of
from tickwright.engine.int_list import IntList
from tickwright.engine.native import exposed, native


@native
@final
class EntityContext:
    level: Level
    blocks: BlockPhysics
    collider: Collider
    ray: Ray
    index: EntityIndex
    living: LivingIndex
    exploding: Entity | None  # what caused the explosion under way, if that matters
    current: Current
    cache: BlockCache
    visited: IntList  # the cells that a body has touched on its way
    changes: int  # grows whenever any entity may have changed
    removed_count: int  # how many have been removed, but still hold their slots
    searches: dict[str, BlockSearch]  # those that mobs have needed, by their blocks
    subclasses: dict[object, Callable[..., Any]]  # to be used in place of some classes
    _shared: dict[object, object]  # by class

    def __init__(self, level: Level) -> None:
        self.level = level
        self.blocks = BlockPhysics(level)
        self.collider = Collider(self.blocks)
        self.ray = Ray(self.collider)
        self.current, self.visited = Current(), IntList()
        self.cache, self.index = BlockCache(self.blocks), EntityIndex()
        self.living, self.exploding = LivingIndex(self.index), None
        self.changes, self.searches, self.subclasses, self._shared = 0, {}, {}, {}
        self.clear()

    def clear(self) -> None:
        self.index.clear()
        self.living.clear()
        self.removed_count = 0

    def class_for(self, plain: Callable[..., Any]) -> Callable[..., Any]:
        """The class itself, or a subclass that does the same with shortcuts."""
        return self.subclasses.get(plain, plain)

    @exposed
    def shared(self, plain: Callable[..., Any]) -> object:
        """The one of a class that all entities use. It is made when it is first asked for."""
        if plain not in self._shared:
            self._shared[plain] = self.class_for(plain)(self)
        return self._shared[plain]

    def cell_at(self, x: float, y: float, z: float) -> int:
        """For writing."""
        return self.level.claim(floor_of(x), floor_of(y), floor_of(z))

    def state_at(self, x: float, y: float, z: float) -> int:
        return self.blocks.at(floor_of(x), floor_of(y), floor_of(z))

    def is_clear(self, x0: float, y0: float, z0: float, x1: float, y1: float, z1: float) -> bool:
        """Whether no block overlaps a box."""
        self.collider.set_context(ANYWHERE, 0.0, False)
        self.collider.begin(x0, y0, z0, x1, y1, z1)
        self.collider.add_blocks()
        return self.collider.size == 0
