"""Potent sulfur. Under one to four blocks of water it gives off a gas that makes mobs nauseous.

Over magma it is also a geyser that erupts now and then, and over lava one that never stops.
"""

from __future__ import annotations

from typing import Any, Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.directions import ALL_SIDES, DOWN, UP
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Fluid, Vibration
from tickwright.blocks.kernel.states import States
from tickwright.blocks.nbt import Int
from tickwright.blocks.physics.collision.collider import ANYWHERE
from tickwright.blocks.physics.inventory.nbt_fields import number, without
from tickwright.blocks.physics.nearby import block_name, offset
from tickwright.blocks.registry import tag_members
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.manager import EntityManager
from tickwright.engine.native import native, single
from tickwright.engine.schedule import NEVER

# The values of its one property.
DRY: Final = 0
WET: Final = 1
DORMANT: Final = 2
ERUPTING: Final = 3
CONTINUOUS: Final = 4

DEEPEST: Final = 4
PLUME: Final = 6  # blocks of height for each block of water
SECOND: Final = 20
GAS_INTERVAL: Final = 10
GAS_REACH: Final = 3.0
NAUSEA_TICKS: Final = 80
RHYTHM = "tickwright:rhythm"


@native
def _activity(states: States, state: int) -> int:
    return state - states.first[states.block[state]]


@native
def _lets_through(states: States, state: int) -> bool:
    """Whether a block has no shape that something rising from under it would meet."""
    return not states.shape[state] or block_name(states, state) == "scaffolding"


@native
def _water_depth(level: Level, cell: int) -> int:
    """How many sources lie between it and open space; 0 if that is blocked or too far up."""
    for depth in range(DEEPEST + 1):
        state = level.state(offset(level, cell, 0, depth + 1, 0))
        if not _lets_through(level.states, state):
            return 0
        if level.states.fluid[state] != Fluid.WATER:
            return depth
    return 0


@native
@final
class PotentSulfurBlockEntity(BlockEntity):
    countdown: int  # the seconds left of this pause or eruption; 0 or less if yet to be set
    rhythm: int  # from 1 to 32 once it is drawn. It sets the lengths of both, for good

    def __init__(self) -> None:
        BlockEntity.__init__(self)
        self.ticks, self.countdown, self.rhythm = True, -1, 0

    def tick(self, level: Level) -> None:
        state = level.state(self.cell)
        activity, depth = _activity(level.states, state), _water_depth(level, self.cell)
        if not depth or activity == DRY:
            return
        if activity >= ERUPTING:
            self._lift_entities(level, depth)
        if DORMANT <= activity <= ERUPTING and level.time % SECOND == 0:
            self._count_down(level, state, depth)
        if activity <= DORMANT and level.time % GAS_INTERVAL == 0:
            self._give_off_gas(level, depth)

    def _count_down(self, level: Level, state: int, depth: int) -> None:
        """It pauses for 15 to 30 seconds and erupts for 1 or 2, and longer in deeper water."""
        is_dormant: bool = _activity(level.states, state) == DORMANT
        level.touch(self.cell)
        self.rhythm = self.rhythm or 1 + level.random.below(32)
        if self.countdown <= 0 and is_dormant:
            self.countdown = 10 * (depth - 1) + 15 + (self.rhythm - 1) // 2
        elif self.countdown <= 0:
            self.countdown = depth + (self.rhythm & 1)
        self.countdown -= 1
        if not self.countdown:
            level.set(self.cell, state + 1 if is_dormant else state - 1, NORMAL)
            if not is_dormant:
                level.vibrate(self.cell, Vibration.DEACTIVATE)

    def _lift_entities(self, level: Level, depth: int) -> None:
        x, y, z = level.x(self.cell), level.y(self.cell) + 1, level.z(self.cell)
        top: int = y + 1
        while top < y + PLUME * depth and _lets_through(
            level.states, level.state(level.find(x, top, z))
        ):
            top += 1
        for index in range(level.entities.search(x, y, z, x + 1, top, z + 1, EntityGroup.ANY)):
            body = cast(Body, level.entities.found(index))
            if body.ignores_pistons or body.is_a(EntityGroup.HANGING):
                continue
            if body.kind in tag_members("entity_type", "not_affected_by_geysers"):
                continue
            body.wake()
            if body.vy > -0.5:
                body.fall_distance = min(body.fall_distance, 1.0)
            if body.vehicle is None and body.vy < single(0.3) + depth * 0.1:
                body.vy += single(0.2)

    def _give_off_gas(self, level: Level, depth: int) -> None:
        """To those near whose eyes are just above the same water."""
        x, z = level.x(self.cell) + 0.5, level.z(self.cell) + 0.5
        y, reach = level.y(self.cell) + depth + 1.5, GAS_REACH
        count = level.entities.search(
            x - reach, y - 0.5, z - reach, x + reach, y + 0.5, z + reach, EntityGroup.LIVING
        )
        for index in range(count):
            mob = cast(Body, level.entities.found(index))
            context, eyes = mob.context, mob.y + mob.eyes
            dx, dy, dz = mob.x - x, eyes - y, mob.z - z
            is_wading = level.states.fluid[context.state_at(mob.x, eyes - 1, mob.z)] == Fluid.WATER
            is_wading = is_wading and _lets_through(
                level.states, context.state_at(mob.x, eyes, mob.z)
            )
            if is_wading and dx * dx + dy * dy + dz * dz <= reach * reach:
                context.collider.set_context(ANYWHERE, 0.0, False)
                context.ray.aim(x, y - 1, z, mob.x, eyes - 1, mob.z)
                if not context.ray.hits_block():
                    mob.add_effect("minecraft:nausea", 0, NAUSEA_TICKS)

    def next_work(self, level: Level) -> int:
        """With nothing but gas to give, it sleeps until the world's first mob wakes it."""
        activity = _activity(level.states, level.state(self.cell))
        if activity >= ERUPTING:
            return level.time + 1
        context = cast(EntityManager, level.entities).context
        has_mobs: bool = context is not None and context.index.has_any(EntityGroup.LIVING)
        if activity == DORMANT or (activity == WET and has_mobs):
            return level.time + GAS_INTERVAL - level.time % GAS_INTERVAL
        level.block_entities.watch(level, self, self.cell)
        return NEVER

    def load(self, level: Level, nbt: Nbt) -> None:
        self.rest = without(nbt, ("countdown", RHYTHM))
        self.countdown = number(nbt, "countdown", default=-1)
        self.rhythm = max(0, min(number(nbt, RHYTHM), 32))

    def save(self, level: Level) -> Nbt:
        nbt = self.rest | {"id": "minecraft:potent_sulfur", "countdown": Int(self.countdown)}
        return nbt | {RHYTHM: Int(self.rhythm)} if self.rhythm else nbt

    def capture(self) -> Any:
        return self.rest, self.countdown, self.rhythm

    def revert(self, level: Level, captured: Any) -> None:
        self.rest, self.countdown, self.rhythm = captured


@native
@final
class PotentSulfur(Behaviour):
    first: int
    magma: BlockSet
    lava: BlockSet

    def bind(self, level: Level, first: int) -> None:
        self.first, self.magma = first, BlockSet("#causes_periodic_geyser_eruptions")
        self.lava = BlockSet("#causes_continuous_geyser_eruptions")

    def hears_shapes(self, states: States, state: int) -> int:
        return ALL_SIDES

    def new_block_entity(self, level: Level, cell: int, state: int) -> BlockEntity | None:
        return PotentSulfurBlockEntity()

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        if state >= self.first + ERUPTING:
            level.vibrate(cell, Vibration.ACTIVATE)
        geyser = cast(PotentSulfurBlockEntity, level.block_entities.at(level, cell))
        if geyser is not None:
            if state == self.first + DORMANT and old != self.first + ERUPTING:
                geyser.countdown = -1
            level.block_entities.wake(level, geyser)

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        states, below = level.states, level.state_beside(cell, DOWN)
        if states.fluid[level.state_beside(cell, UP)] != Fluid.WATER:
            return self.first + DRY
        if self.lava.has(states, below) and states.fluid[below] != Fluid.FLOWING_LAVA:
            return self.first + CONTINUOUS
        if self.magma.has(states, below):
            return state if state == self.first + ERUPTING else self.first + DORMANT
        return self.first + WET


BLOCKS = {"potent_sulfur": PotentSulfur}
