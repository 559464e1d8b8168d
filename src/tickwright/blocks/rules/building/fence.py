"""Fences, panes, bars and walls join their own kind and any sturdy face beside them."""

from __future__ import annotations

from functools import cache, partial
from typing import Final, final

from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.directions import (
    ABOVE,
    AROUND,
    DOWN,
    EAST,
    HORIZONTAL,
    NORTH,
    SOUTH,
    UP,
    WEST,
    is_horizontal,
    opposite,
    same_axis,
)
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.kernel.states import States
from tickwright.blocks.physics.faces import covers, patches
from tickwright.blocks.physics.support import state_for_face
from tickwright.blocks.rules.redstone.rail_connections import ALONG_X, ALONG_Z
from tickwright.engine.int_map import IntMap
from tickwright.engine.native import native

LOW: Final = 1
TALL: Final = 2
# What the block above must cover to raise a wall's post or an arm: x and z, in sixteenths.
FOOTPRINTS = {
    UP: (7, 9, 7, 9),
    NORTH: (7, 9, 0, 9),
    SOUTH: (7, 9, 7, 16),
    WEST: (0, 9, 7, 9),
    EAST: (7, 16, 7, 9),
}


@native
class Fence(Behaviour):
    kin: BlockSet
    gates: BlockSet
    shunned: BlockSet

    def __init__(self, kin: str, gates: str) -> None:
        self.kin, self.gates, self.shunned = (
            BlockSet(kin),
            BlockSet(gates),
            BlockSet("#no_connection"),
        )

    def roles(self, states: States, state: int) -> int:
        return Role.PASSIVE

    def hears_shapes(self, states: States, state: int) -> int:
        return AROUND

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        if not is_horizontal(side):
            return state
        return level.states.put(state, side, self.joins(level, cell, side, neighbour))

    def joins(self, level: Level, cell: int, side: int, neighbour: int) -> bool:
        states = level.states
        if self.kin.has(states, neighbour):
            return True
        if self.gates.has(states, neighbour):
            return not same_axis(states.get(neighbour, Prop.FACING), side)
        face = state_for_face(level, level.beside(cell, side), neighbour, opposite(side))
        return states.is_sturdy(face, opposite(side)) and not self.shunned.has(states, neighbour)


@native
@final
class Wall(Fence):
    """An arm is tall where the block above covers it. A straight run has no post."""

    walls: BlockSet
    wants_post: BlockSet
    _covers: IntMap  # `covered_parts` by shape, with a bit added so that none is zero

    def __init__(self) -> None:
        Fence.__init__(self, "#walls #panes", "#fence_gates")
        self.walls, self.wants_post = BlockSet("#walls"), BlockSet("#wall_post_override")
        self._covers = IntMap()

    def hears_shapes(self, states: States, state: int) -> int:
        return AROUND | ABOVE

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        if side == DOWN:
            return state
        states, over = level.states, level.beside(cell, UP)
        above = neighbour if side == UP else level.state(over)
        covered = self.covered(states.shape[state_for_face(level, over, above, DOWN)])
        if side != UP:
            state = states.put(state, side, self.joins(level, cell, side, neighbour))
        arms: int = 0
        for arm in HORIZONTAL:
            if states.is_set(state, arm):
                arms |= 1 << arm
                state = states.put(state, arm, TALL if covered >> arm & 1 else LOW)
        return states.put(state, Prop.UP, self.has_post(states, above, arms, covered))

    def has_post(self, states: States, above: int, arms: int, covered: int) -> bool:
        if self.walls.has(states, above) and states.is_set(above, Prop.UP):
            return True
        if arms not in (ALONG_X, ALONG_Z, AROUND):
            return True
        if arms & covered & ALONG_X == ALONG_X or arms & covered & ALONG_Z == ALONG_Z:
            return False
        return covered & ABOVE != 0 or self.wants_post.has(states, above)

    def covered(self, shape: int) -> int:
        if not self._covers.get(shape + 1):
            self._covers.put(shape + 1, covered_parts(shape) | 1 << DOWN)
        return self._covers.get(shape + 1)


@cache
def covered_parts(shape: int) -> int:
    """A bit for each of `FOOTPRINTS` that the underside of a shape covers."""
    underside = patches(shape, DOWN)
    return sum(covers(underside, area) << part for part, area in FOOTPRINTS.items())


BLOCKS = {
    "#wooden_fences": partial(Fence, "#wooden_fences", "#fence_gates"),
    "nether_brick_fence": partial(Fence, "nether_brick_fence", "#fence_gates"),
    "#panes": partial(Fence, "#panes #walls", ""),
    "#walls": Wall,
}
