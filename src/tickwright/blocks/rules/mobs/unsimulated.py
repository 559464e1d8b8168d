"""The mobs whose behaviour is missing. Each stops the run once it has room to act."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.directions import STEP_X, STEP_Y, STEP_Z
from tickwright.blocks.physics.collision.obstacles import is_free
from tickwright.blocks.rules.mobs import species
from tickwright.blocks.rules.mobs.conversion import is_zombifying, zombify
from tickwright.blocks.rules.mobs.mob import Mob
from tickwright.blocks.rules.mobs.saved_fields import SavedFields
from tickwright.engine.native import native, plain

GRACE: Final = 50  # ticks; one that only passes through, or is soon killed, stops nothing
STRIDE: Final = 0.9
JUMP: Final = 1.125


@native
def _is_free_to_act(mob: Mob) -> bool:
    """Whether it could leave its block: by walking or jumping, swimming or flying."""
    context, flies = mob.context, mob.gravity == 0
    if mob.kind == "minecraft:ender_dragon":  # no wall holds it
        return True
    if mob.vehicle is not None or not (flies or mob.on_ground or mob.water > 0):
        return False
    if mob.water == 0 and "Owner" in mob.rest and mob.rest.get("Sitting"):
        return False
    if mob.dries_out and mob.water == 0:
        return False
    for side in range(0 if flies or (mob.swims and mob.water > 0) else 2, 6):
        dx, dy, dz = STRIDE * STEP_X[side], STRIDE * STEP_Y[side], STRIDE * STEP_Z[side]
        if mob.swims and mob.water > 0:
            if not context.blocks.is_water(context.state_at(mob.x + dx, mob.y + dy, mob.z + dz)):
                continue
        elif side >= 2 and is_free(mob, 0.0, JUMP, 0.0) and _can_go(mob, dx, JUMP, dz, 0.0):
            return True
        if _can_go(mob, dx, 0.0, dz, dy):
            return True
    return False


@native
def _can_go(mob: Mob, dx: float, height: float, dz: float, dy: float) -> bool:
    for third in range(1, 4):
        if not is_free(mob, dx * third / 3, height + dy * third / 3, dz * third / 3):
            return False
    return True


@native
@final
class UnsimulatedMob(Mob):
    is_fish: bool
    free_ticks: int  # for which it has had room to act

    def set_up(self) -> None:
        Mob.set_up(self)
        self.is_fish = self.kind.removeprefix("minecraft:") in species.FISH
        self.free_ticks = 0

    def may_sleep(self) -> bool:
        is_changing: bool = not self.no_ai and is_zombifying(self)
        return not self.free_ticks and not is_changing and Mob.may_sleep(self)

    def think(self) -> None:
        if self.is_fish and self.water == 0 and self.on_ground:  # it flops
            random = self.context.level.random
            self.add_velocity(random.uniform() * 0.1 - 0.05, 0.4, random.uniform() * 0.1 - 0.05)
        self.free_ticks = min(self.free_ticks + 1, GRACE) if _is_free_to_act(self) else 0
        if self.free_ticks == GRACE:
            self.refuse("begin a fight" if self.kind == "minecraft:ender_dragon" else "move about")
        if is_zombifying(self):
            zombify(self)

    @plain
    def keep(self, fields: SavedFields) -> None:
        Mob.keep(self, fields)
        fields.attributes(self, "free_ticks")
