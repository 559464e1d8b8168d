"""Lightning: it flashes a few times, lights fires, and hurts or changes what is near."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.settings import Difficulty
from tickwright.blocks.kernel.states import AIR
from tickwright.blocks.nbt import Byte, Int
from tickwright.blocks.physics.support import behind
from tickwright.blocks.rules.building.copper import clean_by_lightning
from tickwright.blocks.rules.building.lightning_rod import LightningRod
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import Damage
from tickwright.blocks.rules.entities.explosion import fire_state
from tickwright.blocks.rules.entities.nbt_fields import whole
from tickwright.blocks.rules.mobs.conversion import convert
from tickwright.blocks.rules.mobs.mob import Mob
from tickwright.blocks.rules.terrain.fire import may_fire_spread
from tickwright.engine.native import native

NEW: Final = 2  # its `life` before its first tick
STRIKE_FREQUENCY: Final = 14
REACH: Final = 3.0
BURN_TICKS: Final = 160
BECOMES = {"minecraft:pig": "minecraft:zombified_piglin", "minecraft:villager": "minecraft:witch"}
VISUAL_ONLY = "tickwright:visual_only"  # in the data of a skeleton trap's bolt, which harms nothing
RODS_OXIDISE: Final = 1_21_09
UNHARMED = ("armor_stand", "item_frame", "painting", "leash_knot", "lightning_bolt")


@native
@final
class LightningBolt(Body):
    life: int  # it strikes while this is not negative
    flashes: int  # still to come

    def set_up(self) -> None:
        Body.set_up(self)
        self.life, self.flashes = NEW, 0

    def may_sleep(self) -> bool:
        return False

    def tick(self) -> None:
        level, is_new = self.context.level, self.life == NEW
        if is_new:
            self.flashes = 1 + level.random.below(3)
            if level.settings.difficulty >= Difficulty.NORMAL:
                self._light_fires(4)
            self._strike_block(self.context.cell_at(self.x, self.y - 1.0e-6, self.z))
            self.vibrate(STRIKE_FREQUENCY)
        self.life -= 1
        if self.life < 0 and not self.flashes:
            self.discard()
        elif self.life < 0 and self.life < -level.random.below(10):
            self.life, self.flashes = 1, self.flashes - 1
            self._light_fires(0)
        if self.life >= 0 and VISUAL_ONLY not in self.rest:
            index, x, y, z = self.context.index, self.x, self.y, self.z
            start = index.search(
                x - REACH,
                y - REACH,
                z - REACH,
                x + REACH,
                y + 6 + REACH,
                z + REACH,
                EntityGroup.ANY,
            )
            near = [index.hit(at) for at in range(start, index.hits.size)]
            index.release(start)
            for body in near:
                self._strike(cast(Body, body), is_new)

    def _strike_block(self, cell: int) -> None:
        level = self.context.level
        state = level.state_to_edit(cell)
        if isinstance(level.behaviour(state), LightningRod):
            cast(LightningRod, level.behaviour(state)).strike(level, cell, state)
            if level.settings.version < RODS_OXIDISE:  # until then it passed the bolt on
                cell = level.beside(cell, behind(level.states, state))
        clean_by_lightning(level, cell)

    def _light_fires(self, extra: int) -> None:
        level, random = self.context.level, self.context.level.random
        if VISUAL_ONLY in self.rest:
            return
        lights = may_fire_spread(level, self.context.cell_at(self.x, self.y, self.z))
        for attempt in range(1 + extra if lights else 0):
            x, y, z = self.x, self.y, self.z
            if attempt:
                x, y, z = x + random.below(3) - 1, y + random.below(3) - 1, z + random.below(3) - 1
            cell = self.context.cell_at(x, y, z)
            if level.state(cell) == AIR and level.in_bounds(cell):
                fire = fire_state(level, cell)
                if level.behaviour(fire).can_survive(level, cell, fire):
                    level.set(cell, fire, NORMAL)

    def _strike(self, body: Body, is_first: bool) -> None:
        kind, level = body.kind, self.context.level
        if body.removed or kind.endswith(UNHARMED):
            return
        if kind in BECOMES and level.settings.difficulty != Difficulty.PEACEFUL:
            mob = cast(Mob, body)
            mob.is_persistent, mob.rest = True, mob.rest | {"PersistenceRequired": Byte(1)}
            if kind == "minecraft:pig":
                sword = {"id": "minecraft:golden_sword", "count": Int(1)}
                mob.rest = mob.rest | {"equipment": {"mainhand": sword}}
            convert(mob, BECOMES[kind])
        elif kind == "minecraft:mooshroom":
            if is_first:
                body.wake()
                was_brown: bool = body.rest.get("Type") == "brown"
                body.rest = body.rest | {"Type": "red" if was_brown else "brown"}
        else:
            if kind == "minecraft:creeper":
                body.rest = body.rest | {"powered": Byte(1)}
            body.ignite(BURN_TICKS if not body.invulnerable else 0)
            body.hurt(1.0e9 if kind == "minecraft:turtle" else 5.0, Damage.LIGHTNING_BOLT)

    def load(self, nbt: Nbt, own: Nbt) -> None:
        Body.load(self, nbt, own)
        self.life, self.flashes = min(whole(own, "life", NEW), NEW), whole(own, "flashes") & 3

    def save(self, nbt: Nbt, own: Nbt) -> None:
        Body.save(self, nbt, own)
        own["life"], own["flashes"] = Int(self.life), Int(self.flashes)
