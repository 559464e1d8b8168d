"""Explosions: 1,352 rays choose the blocks to break, and whatever the blast can see is thrown."""

from __future__ import annotations

from math import fabs, sqrt
from typing import Final, cast, final

from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.directions import DOWN
from tickwright.blocks.kernel.entities import EntityGroup, ExplosionFlag
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Role, Vibration
from tickwright.blocks.kernel.states import AIR
from tickwright.blocks.physics.collision.context import EntityContext
from tickwright.blocks.physics.loot.drops import Drops
from tickwright.blocks.physics.maths import FLOAT_EPSILON, ceil_of, floor_of
from tickwright.blocks.registry.traits import Trait
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import Damage
from tickwright.blocks.rules.entities.primed_tnt import PrimedTnt
from tickwright.blocks.rules.terrain.fire import Fire
from tickwright.engine.int_list import IntList
from tickwright.engine.memory import Memory
from tickwright.engine.native import Float64s, UInt8s, UInt16s, native, single, truncate

SIDE: Final = 16  # the rays go through the surface of a cube of so many points a side
RAYS: Final = SIDE**3 - (SIDE - 2) ** 3
STEP: Final = 0.30000001192092896
STEP_COST: Final = 0.22500000894069672  # what a ray loses at each step
MAX_POWER: Final = 128.0
STRONG_WIND_PUSH: Final = 1.2200000286102295
BEDROCK = "minecraft:bedrock"
# What is known of each cell in reach.
UNSEEN: Final = 0
EMPTY: Final = 1
STANDING: Final = 2
BREAKS: Final = 3


@native
@final
class Explosions:
    context: EntityContext
    drops: Drops
    _steps: Float64s  # by ray: x, y, z
    _clear: Float64s  # by octant: see `_clearance`
    _seen: UInt8s  # by cell of the cube that the rays can reach
    _states: UInt16s
    _room: int
    _to_break: IntList  # cells
    _windbreaks: BlockSet
    _wither_proof: BlockSet
    _memory: Memory

    def __init__(self, context: EntityContext, drops: Drops) -> None:
        self.context, self.drops = context, drops
        self._windbreaks = BlockSet("#blocks_wind_charge_explosions")
        self._wither_proof = BlockSet("#wither_immune")
        self._memory, self._to_break, self._room = Memory(), IntList(), 0
        self._steps = self._memory.float64s("steps", 3 * RAYS)
        self._clear = self._memory.float64s("clear", 8)
        at: int = 0
        for i in range(SIDE):
            for j in range(SIDE):
                for k in range(SIDE):
                    if min(i, j, k) == 0 or max(i, j, k) == SIDE - 1:
                        x, y, z = _offset(i), _offset(j), _offset(k)
                        length = sqrt(x * x + y * y + z * z)
                        self._steps[at] = x / length * STEP
                        self._steps[at + 1] = y / length * STEP
                        self._steps[at + 2] = z / length * STEP
                        at += 3

    def explode(self, x: float, y: float, z: float, power: float, flags: int) -> None:
        level, to_break, start = self.context.level, self._to_break, self._to_break.size
        power = min(single(power), MAX_POWER)
        if level.listening:
            level.vibrate_at(Vibration.BLAST, x, y, z, AIR)
        if not power >= FLOAT_EPSILON:
            return
        if not flags & ExplosionFlag.MOB or level.settings.mob_griefing:
            self._cast_rays(x, y, z, power, flags)
        self._hit_entities(x, y, z, 2 * power, flags)
        end = to_break.size
        for at in range(end - 1, start, -1):
            other = start + level.random.below(at - start + 1)
            to_break.items[at], to_break.items[other] = to_break.items[other], to_break.items[at]
        if flags & ExplosionFlag.WIND:
            for at in range(start, end):
                state = level.state_to_edit(to_break.items[at])
                level.behaviour(state).on_wind_charge(level, to_break.items[at], state)
            to_break.size = start
            return
        decays = level.settings.tnt_explosion_drop_decay
        if flags & ExplosionFlag.MOB:
            decays = level.settings.mob_explosion_drop_decay
        elif flags & ExplosionFlag.BLOCK:
            decays = level.settings.block_explosion_drop_decay
        heap = self.drops.begin_heaps(1.0 / power if decays else 1.0)
        for at in range(start, end):
            state = level.state(to_break.items[at])
            if state != AIR:
                self.drops.blasted = to_break.items[at]
                level.behaviour(state).on_explosion_hit(level, to_break.items[at], state)
        self.drops.pop_heaps(heap)
        if flags & ExplosionFlag.FIERY:
            for at in range(start, end):
                self._light_fire(to_break.items[at])
        to_break.size = start

    def _cast_rays(self, x: float, y: float, z: float, power: float, flags: int) -> None:
        reach = ceil_of(power * 1.3 / STEP_COST * STEP) + 1
        side = 2 * reach + 1
        x0, y0, z0 = floor_of(x) - reach, floor_of(y) - reach, floor_of(z) - reach
        x1, y1, z1 = x0 + side - 1, y0 + side - 1, z0 + side - 1
        if not self.context.blocks.has_any(x0, y0 - 1, z0, x1, y1, z1, 0):
            self.context.level.random.drawn += RAYS
            return
        if side * side * side > self._room:
            self._seen = self._memory.uint8s("seen", side * side * side)
            self._states = self._memory.uint16s("states", side * side * side)
            self._room = side * side * side
        seen, steps, blocks = self._seen, self._steps, self.context.blocks
        for at in range(side * side * side):
            seen[at] = UNSEEN
        i, j, k = truncate(x - x0), truncate(y - y0), truncate(z - z0)
        middle: int = (j * side + k) * side + i
        self._look(middle, x0 + i, y0 + j, z0 + k, flags)
        is_smothered: bool = blocks.blast_cost[self._states[middle]] >= power * 1.3  # as in water
        if is_smothered and blocks.level.shortcuts:
            blocks.level.random.drawn += RAYS
            return
        for each in range(8):
            self._clear[each] = self._clearance(x0 + reach, y0 + reach, z0 + reach, each, reach)
        for ray in range(0, 3 * RAYS, 3):
            strength = power * (0.7 + blocks.level.random.uniform() * 0.6)
            u, v, w, du, dv, dw = x - x0, y - y0, z - z0, steps[ray], steps[ray + 1], steps[ray + 2]
            octant: int = (du < 0) + 2 * (dv < 0) + 4 * (dw < 0)
            if strength * max(fabs(du), fabs(dv), fabs(dw)) < STEP_COST * self._clear[octant]:
                continue  # it fades before it meets anything
            while strength > 0:
                at = (truncate(v) * side + truncate(w)) * side + truncate(u)
                if seen[at] != EMPTY:
                    if seen[at] == UNSEEN:
                        self._look(at, x0 + truncate(u), y0 + truncate(v), z0 + truncate(w), flags)
                    strength -= blocks.blast_cost[self._states[at]]
                    if strength > 0 and seen[at] == STANDING:
                        seen[at] = BREAKS
                        self._mark_to_break(x0 + truncate(u), y0 + truncate(v), z0 + truncate(w))
                u, v, w, strength = u + du, v + dv, w + dw, strength - STEP_COST

    def _clearance(self, x: int, y: int, z: int, octant: int, reach: int) -> int:
        """How many cells of air, with air under them, lie along each axis in an eighth of space."""
        low: int = 0
        while low < reach:
            far = (low + reach + 1) >> 1
            u, v, w = x - far * (octant & 1), y - far * (octant >> 1 & 1), z - far * (octant >> 2)
            if self.context.blocks.has_any(u, v - 1, w, u + far, v + far, w + far, 0):
                reach = far - 1
            else:
                low = far
        return low

    def _look(self, at: int, x: int, y: int, z: int, flags: int) -> None:
        """Notes whether the blast can touch a cell, and whose resistance it meets there."""
        blocks, states = self.context.blocks, self.context.level.states
        state = blocks.at(x, y, z)
        spared: bool = False
        if state == AIR:
            spared = not flags & ExplosionFlag.FIERY or blocks.at(x, y - 1, z) == AIR
        elif flags & ExplosionFlag.WIND:
            state = (
                blocks.of(self.context.level.named(BEDROCK))
                if self._windbreaks.has(states, state)
                else AIR
            )
        elif flags & ExplosionFlag.BLUE_SKULL and not self._wither_proof.has(states, state):
            weak = blocks.of(self.context.level.named("minecraft:sandstone"))
            state = weak if blocks.blast_cost[weak] < blocks.blast_cost[state] else state
        elif flags & ExplosionFlag.SPARES_RAILS:
            spared = states.is_a(state, Role.RAIL) or blocks.is_rail(x, y + 1, z)
        elif flags & ExplosionFlag.SPARES_PORTALS:
            spared = states.type_of(state).name == "minecraft:nether_portal"
        self._seen[at] = EMPTY if spared else STANDING
        self._states[at] = AIR if spared else state

    def _mark_to_break(self, x: int, y: int, z: int) -> None:
        self._to_break.append(self.context.level.claim(x, y, z))

    def _light_fire(self, cell: int) -> None:
        level = self.context.level
        ground = level.states.is_a(level.state_beside(cell, DOWN), Trait.SOLID_RENDER)
        if level.random.below(3) == 0 and level.state(cell) == AIR and ground:
            level.set(cell, fire_state(level, cell), NORMAL)

    def _hit_entities(self, x: float, y: float, z: float, radius: float, flags: int) -> None:
        index, far = self.context.index, radius + 1
        start = index.search(x - far, y - far, z - far, x + far, y + far, z + far, EntityGroup.ANY)
        for at in range(start, index.hits.size):
            body = cast(Body, index.hit(at))
            dx, dy, dz = body.x - x, body.y - y, body.z - z
            nearness = 1.0 - sqrt(dx * dx + dy * dy + dz * dz) / radius
            if body.removed or nearness < 0 or body.ignores_explosion(flags):
                continue
            impact = nearness * self._exposure(body, x, y, z)
            if not flags & ExplosionFlag.WIND:
                harm = single((impact * impact + impact) / 2 * 7.0 * radius + 1.0)
                body.hurt_by(harm, Damage.EXPLOSION, cast(Body, self.context.exploding))
            elif flags & ExplosionFlag.STRONG_WIND:
                impact *= STRONG_WIND_PUSH
            if not isinstance(body, PrimedTnt):  # which is pushed by its feet
                dy = body.y + body.eyes - y
            length = sqrt(dx * dx + dy * dy + dz * dz)
            push = impact * (1.0 - body.knockback_resistance)
            if length >= FLOAT_EPSILON and push > 0 and not body.removed:
                body.add_velocity(dx / length * push, dy / length * push, dz / length * push)
        index.release(start)

    def _exposure(self, body: Body, x: float, y: float, z: float) -> float:
        """The share of a lattice of points in its box that has a clear line to the blast."""
        ray = self.context.ray
        self.context.collider.set_context(body.y, body.fall_distance, body.walks_on_snow)
        wide, tall, deep = body.x1 - body.x0, body.y1 - body.y0, body.z1 - body.z0
        du, dv, dw = 1.0 / (wide * 2 + 1), 1.0 / (tall * 2 + 1), 1.0 / (deep * 2 + 1)
        shift_x, shift_z = (1 - floor_of(1 / du) * du) / 2, (1 - floor_of(1 / dw) * dw) / 2
        clear: int = 0
        count: int = 0
        for i in range(floor_of(1 / du) + 1):
            for j in range(floor_of(1 / dv) + 1):
                for k in range(floor_of(1 / dw) + 1):
                    px, py = body.x0 + i * du * wide + shift_x, body.y0 + j * dv * tall
                    pz = body.z0 + k * dw * deep + shift_z
                    ray.aim(px, py, pz, x, y, z)
                    clear += not ray.hits_block()
                    count += 1
        return single(clear / count)


@native
def _offset(point: int) -> float:
    return single(single(point / (SIDE - 1.0)) * 2.0 - 1.0)


@native
def fire_state(level: Level, cell: int) -> int:
    """The fire that suits a cell: soul fire on soul ground, and leaning on walls with no floor."""
    return cast(Fire, level.behaviour(level.named("minecraft:fire"))).shaped(level, cell, 0)
