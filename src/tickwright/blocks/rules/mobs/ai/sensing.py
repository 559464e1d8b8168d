"""`Sensing`: whether one mob can see another."""

from __future__ import annotations

from tickwright.blocks.physics.collision.collider import ANYWHERE
from tickwright.blocks.physics.collision.context import EntityContext
from tickwright.blocks.physics.collision.raycast import Ray
from tickwright.blocks.rules.entities.body import Body
from tickwright.engine.native import native


@native
class Sensing:
    """One serves all the mobs of a level."""

    ray: Ray

    def __init__(self, context: EntityContext) -> None:
        self.ray = context.ray

    def has_line_of_sight(self, mob: Body, other: Body) -> bool:
        self.ray.collider.set_context(ANYWHERE, 0.0, False)
        self.ray.aim(mob.x, mob.y + mob.eyes, mob.z, other.x, other.y + other.eyes, other.z)
        return not self.is_blocked(mob, other)

    def is_blocked(self, mob: Body, other: Body) -> bool:
        """The ray has been aimed from the eyes of the one to those of the other."""
        return self.ray.hits_block()
