"""Primed TNT: it hops, falls and slides until its fuse runs out."""

from __future__ import annotations

from math import cos, sin
from typing import Final, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import EntityGroup, ExplosionFlag
from tickwright.blocks.nbt import Short
from tickwright.blocks.physics.maths import PI
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.movement.block_effects import move_and_touch_blocks
from tickwright.blocks.rules.entities.movement.fluids_and_fire import update_in_fluids
from tickwright.blocks.rules.entities.nbt_fields import real, spelling, whole
from tickwright.engine.native import native, single

FUSE: Final = 80
POWER: Final = 4.0
USED_PORTAL = "tickwright:used_portal"  # in its data


@native
@final
class PrimedTnt(Body):
    fuse: int
    power: float

    def set_up(self) -> None:
        self.groups |= EntityGroup.TARGET
        self.gravity, self.invulnerable = 0.04, True
        self.fuse, self.power = FUSE, POWER

    def hop(self) -> None:
        angle = self.context.level.random.uniform() * single(2 * PI)
        self.vx, self.vy, self.vz = -sin(angle) * 0.02, single(0.2), -cos(angle) * 0.02

    def may_sleep(self) -> bool:
        return False

    def tick(self) -> None:
        self.vy -= self.gravity
        move_and_touch_blocks(self)
        self.scale(self.air_drag, self.air_drag)
        if self.on_ground:
            self.scale(0.7, -0.5)
        self.fuse -= 1
        if self.fuse > 0:
            update_in_fluids(self)
            return
        level = self.context.level
        self.discard()
        if level.settings.tnt_explodes:
            flags = ExplosionFlag.IN_WATER if self.water > 0 else 0
            if USED_PORTAL in self.rest:
                flags |= ExplosionFlag.SPARES_PORTALS
            y = self.y + self.height / 16
            level.entities.explode(level, self.x, y, self.z, self.power, flags)

    def load(self, nbt: Nbt, own: Nbt) -> None:
        Body.load(self, nbt, own)
        self.fuse = max(0, min(whole(nbt, spelling(nbt, "fuse", "Fuse"), FUSE), 32767))
        self.power = real(nbt, "explosion_power", POWER)

    def save(self, nbt: Nbt, own: Nbt) -> None:
        Body.save(self, nbt, own)
        nbt.pop("Fuse", None)
        nbt["fuse"] = Short(self.fuse)
