"""End crystals."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.entities import EntityGroup, ExplosionFlag
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.settings import Dimension
from tickwright.blocks.kernel.states import AIR
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import has_tag
from tickwright.blocks.rules.entities.explosion import fire_state
from tickwright.blocks.rules.entities.movement.block_effects import (
    touch_blocks,
)
from tickwright.engine.native import native

CRYSTAL_POWER: Final = 6.0


@native
@final
class EndCrystal(Body):
    """It hangs in the air and explodes at any blow. A blast only destroys it."""

    def set_up(self) -> None:
        self.groups, self.affected_by, self.knockback_resistance = (
            self.groups | EntityGroup.TARGET,
            0,
            1.0,
        )

    def tick(self) -> None:
        touch_blocks(self)
        level = self.context.level
        if level.settings.dimension == Dimension.THE_END and self.block(0) == AIR:
            cell = self.context.cell_at(self.x, self.y, self.z)
            level.set(cell, fire_state(level, cell), NORMAL)

    def take_damage(self, amount: float, cause: int, source: Body | None) -> bool:
        self.discard()
        if not has_tag(cause, "is_explosion"):
            level = self.context.level
            level.entities.explode(
                level, self.x, self.y, self.z, CRYSTAL_POWER, ExplosionFlag.BLOCK
            )
        return True
