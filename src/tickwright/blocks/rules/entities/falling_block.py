"""A falling block: it lands as a block where one can stand, and otherwise breaks."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.formats.palette import state_nbt
from tickwright.blocks.kernel.directions import DOWN
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.items import stack_of
from tickwright.blocks.kernel.properties import Fluid, Prop, Role, Vibration
from tickwright.blocks.kernel.states import AIR
from tickwright.blocks.nbt import Byte, Float, Int
from tickwright.blocks.physics.maths import ceil_of, floor_of
from tickwright.blocks.registry.traits import Trait
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import Damage
from tickwright.blocks.rules.entities.movement.block_effects import move_and_touch_blocks
from tickwright.blocks.rules.entities.nbt_fields import (
    block_state,
    compound,
    real,
    whole,
)
from tickwright.blocks.rules.terrain.falling import Powder, is_open
from tickwright.engine.native import native, single

LONGEST_FALL: Final = 600  # ticks
LONGEST_OUTSIDE: Final = 100
ANVIL_DAMAGE: Final = 2.0  # for each block of its fall
LEAST_STALACTITE_DAMAGE: Final = 6
MOST_DAMAGE: Final = 40
WORN = {
    "minecraft:anvil": "minecraft:chipped_anvil",
    "minecraft:chipped_anvil": "minecraft:damaged_anvil",
    "minecraft:damaged_anvil": None,
}
BRITTLE = ("minecraft:suspicious_sand", "minecraft:suspicious_gravel")


@native
@final
class FallingBlock(Body):
    state: int
    time: int
    shatters: bool  # it leaves nothing at all
    hurts: bool
    damage_per_block: float

    def set_up(self) -> None:
        self.groups |= EntityGroup.FALLING_BLOCK | EntityGroup.TARGET
        self.gravity, self.invulnerable, self.walks_on_snow = 0.04, True, True
        self.state, self.time, self.shatters = AIR, 0, False
        self.hurts, self.damage_per_block = False, 0.0

    def _name(self) -> str:
        return self.context.level.states.type_of(self.state).name

    def arm(self) -> None:
        """For a block that has just come loose: an anvil hurts, and so does a stalactite's tip."""
        self.shatters = self._name() in BRITTLE
        if self._name() in WORN:
            self.hurts, self.damage_per_block = True, ANVIL_DAMAGE
        elif "[thickness=tip" in self.context.level.states.name(self.state):
            index = self.context.index
            length: int = 1
            while True:  # the rest of it has just come loose above
                y = self.y + length + 0.5
                start = index.search(
                    self.x0, y, self.z0, self.x1, y, self.z1, EntityGroup.FALLING_BLOCK
                )
                if start == index.hits.size:
                    break
                index.release(start)
                length += 1
            self.hurts, self.damage_per_block = True, max(length, LEAST_STALACTITE_DAMAGE)

    def may_sleep(self) -> bool:
        return False

    def ignite(self, ticks: int) -> None:
        pass

    def tick(self) -> None:
        if self.state == AIR:
            self.discard()
            return
        level, above = self.context.level, floor_of(self.y)
        self.time += 1
        self.vy -= self.gravity
        move_and_touch_blocks(self)
        if self.in_portal:
            # After an end portal it finishes its tick here too, which is how sand is duplicated.
            self.in_portal = False
            if not level.server.use_portal(self) and self.removed:
                return
        y = floor_of(self.y)
        wet = isinstance(level.behaviour(self.state), Powder)
        if wet:
            y = self._first_water(above, y)
            wet = self.context.blocks.is_water(self.context.state_at(self.x, y, self.z))
        if self.on_ground or wet:
            self.scale(0.7, -0.5)
            self._settle(self.context.cell_at(self.x, y, self.z), wet)
        elif self.time > (LONGEST_FALL if level.floor < y <= level.ceiling else LONGEST_OUTSIDE):
            self._break()
        self.scale(self.air_drag, self.air_drag)

    def _first_water(self, start: int, end: int) -> int:
        """Fast powder stops at a source of water that it would have passed through."""
        if self.speed_squared() > 1:
            for y in range(start, end, -1):
                state = self.context.state_at(self.x, y, self.z)
                if self.context.level.states.fluid[state] == Fluid.WATER:
                    return y
        return end

    def _settle(self, cell: int, wet: bool) -> None:
        level, states, state = self.context.level, self.context.level.states, self.state
        there, behaviour = level.state(cell), level.behaviour(state)
        if states.is_a(there, Role.MOVING):
            return
        if self.shatters:
            self.discard()
            if self._name() in BRITTLE and level.listening:
                level.vibrate_at(Vibration.DESTROY, self.x, (self.y0 + self.y1) / 2, self.z, AIR)
            return
        deep_snow: bool = states.get(there, Prop.LAYERS) > 1
        fits = states.is_a(there, Trait.REPLACEABLE) and not deep_snow
        held = wet or not is_open(states, level.state_beside(cell, DOWN))
        if states.fluid[there] == Fluid.WATER:
            state = states.put(state, Prop.WATERLOGGED, 1)
        if not (fits and held and behaviour.can_survive(level, cell, state)):
            self._break()
        elif level.set(cell, state, NORMAL):
            self.discard()
            if "TileEntityData" in self.rest and states.is_a(state, Trait.HAS_BLOCK_ENTITY):
                behaviour.load(level, cell, state, compound(self.rest, "TileEntityData"))
            if isinstance(behaviour, Powder):
                cast(Powder, behaviour).land(level, cell, there)
        else:
            self._break()

    def _break(self) -> None:
        item = self.context.level.states.type_of(self.state).item
        self.discard()
        level = self.context.level
        if item is not None and whole(self.rest, "DropItem", 1) and level.settings.entity_drops:
            self.leave_stack(stack_of(level.items.kind(item), 1), self.x, self.y, self.z)

    def on_land(self, distance: float, multiplier: float, cause: int) -> None:
        """It hurts what it lands on, and an anvil may wear."""
        level, index, blocks = self.context.level, self.context.index, ceil_of(distance - 1.0)
        if not self.hurts or blocks < 0:
            return
        name, most = self._name(), whole(self.rest, "FallHurtMax", MOST_DAMAGE)
        amount: int = min(floor_of(single(blocks * self.damage_per_block)), most)
        cause = Damage.FALLING_ANVIL if name in WORN else Damage.FALLING_BLOCK
        if level.states.has(self.state, Prop.THICKNESS):
            cause = Damage.FALLING_STALACTITE
        start = index.around(self, 0.0, 0.0, EntityGroup.LIVING)
        for at in range(start, index.hits.size):
            cast(Body, index.hit(at)).hurt_by(amount, cause, self)
        index.release(start)
        if name in WORN and amount > 0 and level.random.uniform() < 0.05 + 0.05 * blocks:
            worn, facing = WORN[name], level.states.get(self.state, Prop.FACING)
            self.shatters = worn is None
            self.state = level.states.put(level.named(worn or name), Prop.FACING, facing)

    def load(self, nbt: Nbt, own: Nbt) -> None:
        Body.load(self, nbt, own)
        self.state = self.context.level.named(block_state(nbt, "BlockState", "minecraft:sand"))
        self.time = whole(nbt, "Time")
        self.hurts = whole(nbt, "HurtEntities", self._name() in WORN) != 0
        self.damage_per_block = single(real(nbt, "FallHurtAmount", ANVIL_DAMAGE if own else 0.0))
        self.shatters = whole(nbt, "CancelDrop") != 0

    def save(self, nbt: Nbt, own: Nbt) -> None:
        Body.save(self, nbt, own)
        nbt["BlockState"] = state_nbt(self.context.level.states.name(self.state))
        nbt["HurtEntities"], nbt["FallHurtAmount"] = Byte(self.hurts), Float(self.damage_per_block)
        nbt["Time"], nbt["CancelDrop"] = Int(self.time), Byte(self.shatters)
