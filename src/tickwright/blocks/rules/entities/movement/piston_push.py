"""A moving block pushes what is in its way. Slime launches it; honey drags what is on top."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.kernel.directions import (
    NOWHERE,
    STEP_X,
    STEP_Y,
    STEP_Z,
    is_horizontal,
    opposite,
)
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.moving import EXTENDING, IS_PISTON, carried, halves
from tickwright.blocks.kernel.properties import Prop
from tickwright.blocks.physics.collision.block_physics import BlockEffect
from tickwright.blocks.physics.collision.collider import HIGH, ROW, displacement, travel_direction
from tickwright.blocks.physics.collision.context import EntityContext
from tickwright.blocks.physics.maths import FLOAT_EPSILON, clamp
from tickwright.blocks.rules.entities.body import Body, StandingOn
from tickwright.blocks.rules.entities.decorations.hanging import HangingEntity
from tickwright.blocks.rules.entities.movement.block_effects import touch_blocks_from
from tickwright.blocks.rules.entities.movement.move import clear_stuck, move
from tickwright.engine.memory import Memory
from tickwright.engine.native import Float64s, native

AXIS: Final = (1, 1, 2, 2, 0, 0)  # by direction
PROGRESS_STEP: Final = 0.5
PUSH_OFFSET: Final = 0.01
MOST_IN_A_TICK: Final = 0.51
HONEY_TOP: Final = 0.9375
HONEY_REACH: Final = 1.5000010000000001


@native
@final
class PistonPush:
    context: EntityContext
    _box: Float64s
    _own: Float64s  # an entity's box
    _memory: Memory

    def __init__(self, context: EntityContext) -> None:
        self.context = context
        self._memory = Memory()
        self._box = self._memory.float64s("box", 6)
        self._own = self.context.collider.probe

    def push(self, cell: int) -> None:
        level, blocks, index = self.context.level, self.context.blocks, self.context.index
        x, y, z = level.x(cell), level.y(cell), level.z(cell)
        record, facing = level.data[cell], level.states.get(level.state(cell), Prop.FACING)
        state, way = blocks.of(carried(record)), travel_direction(facing, record)
        retracts: bool = record & IS_PISTON != 0 and not record & EXTENDING
        shape = blocks.piston_head(facing, halves(record) > 0) if retracts else state
        if blocks.first_box[shape] == blocks.last_box[shape]:
            return
        self._outline(shape, cell, facing, record)
        self._bound(way)
        box = self._box
        start = index.search(box[0], box[1], box[2], box[3], box[4], box[5], EntityGroup.ANY)
        for at in range(start, index.hits.size):
            body = cast(Body, index.hit(at))
            if body.ignores_pistons or body.removed:
                continue
            if blocks.effect[state] == BlockEffect.SLIME:
                self._launch(body, way)
            self._outline(shape, cell, facing, record)
            depth = self._depth(body, way)
            if depth > 0:
                self._carry(body, way, min(depth, PROGRESS_STEP) + PUSH_OFFSET, way)
                if retracts:
                    self._clear_base(body, x, y, z, way)
        index.release(start)
        if blocks.effect[state] == BlockEffect.HONEY and is_horizontal(way):
            shift = displacement(record)
            self._drag(cell, x + shift * STEP_X[facing], y, z + shift * STEP_Z[facing], way)

    def _outline(self, shape: int, cell: int, facing: int, record: int) -> None:
        self.context.collider.begin_anywhere()
        self.context.collider.add_displaced(shape, cell, facing, displacement(record))

    def _bound(self, way: int) -> None:
        """Finds the box around the outline and its next stroke."""
        collider, box = self.context.collider, self._box
        for edge in range(6):
            box[edge] = collider.boxes[edge]
        for at in range(ROW, collider.size, ROW):
            for axis in range(3):
                box[axis] = min(box[axis], collider.boxes[at + axis])
                box[HIGH + axis] = max(box[HIGH + axis], collider.boxes[at + HIGH + axis])
        box[AXIS[way] + HIGH * (way & 1)] += PROGRESS_STEP if way & 1 else -PROGRESS_STEP

    def _depth(self, body: Body, way: int) -> float:
        """How far it must go to be clear of the space that the outline's leading faces sweep."""
        collider, box, own, axis = self.context.collider, self._box, self._own, AXIS[way]
        collider.hold(body)
        depth: float = 0.0
        for at in range(0, collider.size, ROW):
            for edge in range(6):
                box[edge] = collider.boxes[at + edge]
            if way & 1:
                box[axis], box[HIGH + axis] = box[HIGH + axis], box[HIGH + axis] + PROGRESS_STEP
            else:
                box[axis], box[HIGH + axis] = box[axis] - PROGRESS_STEP, box[axis]
            if body.overlaps(box[0], box[1], box[2], box[3], box[4], box[5]):
                inside = box[HIGH + axis] - own[axis] if way & 1 else own[HIGH + axis] - box[axis]
                depth = max(depth, inside)
        return depth

    def _launch(self, body: Body, way: int) -> None:
        body.wake()
        body.vx = STEP_X[way] if STEP_X[way] else body.vx
        body.vy = STEP_Y[way] if STEP_Y[way] else body.vy
        body.vz = STEP_Z[way] if STEP_Z[way] else body.vz

    def _clear_base(self, body: Body, x: int, y: int, z: int, way: int) -> None:
        """What a head has pulled into its own piston is put back out of the front."""
        if not body.overlaps(x, y, z, x + 1, y + 1, z + 1):
            return
        self.context.collider.hold(body)
        out, axis = opposite(way), AXIS[way]
        low = x if axis == 0 else y if axis == 1 else z
        depth = low + 1 - self._own[axis] if out & 1 else self._own[HIGH + axis] - low
        if depth - 1.0 < PUSH_OFFSET:
            self._carry(body, out, min(depth + PUSH_OFFSET, PROGRESS_STEP) + PUSH_OFFSET, way)

    def _drag(self, cell: int, x: float, y: int, z: float, way: int) -> None:
        level, index = self.context.level, self.context.index
        start = index.search(x, y + HONEY_TOP, z, x + 1, y + HONEY_REACH, z + 1, EntityGroup.ANY)
        for at in range(start, index.hits.size):
            body = cast(Body, index.hit(at))
            held: bool = body.support == StandingOn.BLOCK
            held = held and level.find(body.floor_x, body.floor_y, body.floor_z) == cell
            over: bool = x <= body.x <= x + 1 and z <= body.z <= z + 1
            if body.on_ground and not body.ignores_pistons and (held or over):
                self._carry(body, way, PROGRESS_STEP, way)
        index.release(start)

    def _carry(self, body: Body, way: int, distance: float, passing: int) -> None:
        if body.is_a(EntityGroup.HANGING):
            cast(HangingEntity, body).fall_off()
            return
        x, y, z, collider = body.x, body.y, body.z, self.context.collider
        body.wake()
        signed = distance if way & 1 else -distance
        if not body.no_physics:
            signed = self._limit_movement(body, AXIS[way], signed)
        collider.passing = passing
        if abs(signed) > FLOAT_EPSILON:
            if body.stuck_factor != 0 and not body.no_physics:
                clear_stuck(body)
            size = signed if way & 1 else -signed
            move(body, size * STEP_X[way], size * STEP_Y[way], size * STEP_Z[way])
        touch_blocks_from(body, x, y, z)
        collider.passing = NOWHERE
        body.wake_nearby(body.x - x, body.y - y, body.z - z)

    def _limit_movement(self, body: Body, axis: int, wanted: float) -> float:
        """However many pistons push it, it goes only so far along each axis in a tick."""
        if body.piston_time != self.context.level.time:
            body.piston_time = self.context.level.time
            body.piston_dx = body.piston_dy = body.piston_dz = 0.0
        before = body.piston_dx if axis == 0 else body.piston_dy if axis == 1 else body.piston_dz
        after = clamp(wanted + before, -MOST_IN_A_TICK, MOST_IN_A_TICK)
        if axis == 0:
            body.piston_dx = after
        elif axis == 1:
            body.piston_dy = after
        else:
            body.piston_dz = after
        return after - before
