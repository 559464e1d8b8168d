"""Endermen: they teleport away from harm and daylight, and move blocks about."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.formats.palette import state_nbt
from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.properties import Vibration
from tickwright.blocks.physics.collision.collider import ANYWHERE
from tickwright.blocks.physics.maths import floor_of
from tickwright.blocks.registry.traits import Trait
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import has_tag
from tickwright.blocks.rules.entities.nbt_fields import block_state
from tickwright.blocks.rules.mobs.ai.ai_mob import AiMob
from tickwright.blocks.rules.mobs.ai.pathfinder_mob import NIGHT
from tickwright.engine.native import native

CARRIED = "carriedBlockState"
TELEPORT_TRIES: Final = 64  # tries to teleport out of a projectile's way
TELEPORT: Final = 14  # a vibration


@native
@final
class Enderman(AiMob):
    _holdable: BlockSet

    def set_up(self) -> None:
        AiMob.set_up(self)
        self._holdable = BlockSet("#enderman_holdable")

    def may_sleep(self) -> bool:
        return (self.no_ai or self.is_inert()) and AiMob.may_sleep(self)

    def walk_target_value(self, x: int, y: int, z: int) -> float:
        return 0.0

    def take_damage(self, amount: float, cause: int, source: Body | None) -> bool:
        if has_tag(cause, "is_projectile"):
            for _ in range(TELEPORT_TRIES):
                if self._teleport():
                    break
            return False
        is_hurt = AiMob.take_damage(self, amount, cause, source)
        if (source is None or source.responsible() is None) and not self.chance(10):
            self._teleport()
        return is_hurt

    def server_ai_step(self) -> None:
        level = self.context.level
        if not self.target_number and self.chance(25) and self.sky_darkness() < NIGHT:
            if self.is_in_bright_light() and self.sees_sky(self.cell_x, self.cell_y, self.cell_z):
                self._teleport()
        if level.settings.mob_griefing and self.chance(20):
            if CARRIED not in self.rest:
                self._take_block()
            elif self.chance(100):
                self._leave_block()

    def _teleport(self) -> bool:
        """To the ground under a place up to 32 blocks off, if that is dry and has room."""
        level, blocks, random = self.context.level, self.context.blocks, self.context.level.random
        x, z = self.x + (random.uniform() - 0.5) * 64, self.z + (random.uniform() - 0.5) * 64
        y, column_x, column_z = self.cell_y + random.below(64) - 32, floor_of(x), floor_of(z)
        while not level.states.is_a(blocks.at(column_x, y, column_z), Trait.BLOCKS_MOTION):
            y -= 1
            if y < level.floor:
                return False
        for dy in range(4):
            if level.states.fluid[blocks.at(column_x, y + dy, column_z)]:
                return False
        half: float = self.width / 2
        has_room = self.context.is_clear(x - half, y + 1, z - half, x + half, y + 3.9, z + half)
        if has_room and self.health > 0:
            self.vibrate(TELEPORT)
            self.teleport_to(x, y + 1, z)
            self.navigation.stop()
        return has_room

    def _take_block(self) -> None:
        context, level, random = self.context, self.context.level, self.context.level.random
        x, z = (
            floor_of(self.x - 2 + random.uniform() * 4),
            floor_of(self.z - 2 + random.uniform() * 4),
        )
        y = floor_of(self.y + random.uniform() * 3)
        state, ray = context.blocks.at(x, y, z), context.ray
        if not self._holdable.has(level.states, state):
            return
        context.collider.set_context(ANYWHERE, 0.0, False)
        ray.aim(self.cell_x + 0.5, y + 0.5, self.cell_z + 0.5, x + 0.5, y + 0.5, z + 0.5)
        if not ray.hits_block() or (ray.cell[0] == x and ray.cell[2] == z):
            self.rest = self.rest | {CARRIED: state_nbt(level.states.type_of(state).name)}
            level.vibrate(level.claim(x, y, z), Vibration.DESTROY)
            level.remove(level.claim(x, y, z), NORMAL)

    def _leave_block(self) -> None:
        context, level, random = self.context, self.context.level, self.context.level.random
        x, z = (
            floor_of(self.x - 1 + random.uniform() * 2),
            floor_of(self.z - 1 + random.uniform() * 2),
        )
        y = floor_of(self.y + random.uniform() * 2)
        ground = context.blocks.at(x, y - 1, z)
        if context.blocks.at(x, y, z) or not level.states.is_a(ground, Trait.FULL_CUBE):
            return
        state: int = level.named(block_state(self.rest, CARRIED, "minecraft:air"))
        cell = level.claim(x, y, z)
        is_bedrock: bool = level.states.type_of(ground).name == "minecraft:bedrock"
        if not is_bedrock and level.behaviour(state).can_survive(level, cell, state):
            self.rest = dict(self.rest)
            del self.rest[CARRIED]
            level.set(cell, level.shape_from_neighbours(cell, state), NORMAL)
            level.vibrate(cell, Vibration.PLACE)
