"""Striders, which walk on lava, and squid."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.properties import Fluid
from tickwright.blocks.physics.maths import cosine, sine
from tickwright.blocks.rules.mobs.ai.ai_mob import AiMob
from tickwright.blocks.rules.mobs.ai.movement_goals import MAX_IDLE_TICKS
from tickwright.blocks.rules.mobs.saved_fields import SavedFields
from tickwright.engine.native import native, plain

WADING_HEIGHT: Final = 0.5  # at which a strider stands in a source of lava
LAVA_RANGE: Final = 8
SQUID_SPEED: Final = 0.2  # a squid's speed at the start of each


@native
@final
class Strider(AiMob):
    def _is_lava(self, x: int, y: int, z: int) -> bool:
        return self.context.level.states.fluid[self.context.blocks.at(x, y, z)] >= Fluid.LAVA

    def _is_at_surface(self) -> bool:
        is_source: bool = self.context.level.states.fluid[self.block(0)] == Fluid.LAVA
        return is_source and not self._is_lava(self.cell_x, self.cell_y + 1, self.cell_z)

    def may_sleep(self) -> bool:
        is_settled: bool = self.no_ai or self.is_inert() or self.vehicle is not None
        return (is_settled or self._is_at_surface()) and AiMob.may_sleep(self)

    def ai_step(self) -> None:
        """Under the surface it rises. On it, it moves as on land."""
        if self._is_at_surface():
            self.lava = 0.0
        elif self.lava > 0:
            self.scale(0.5, 0.5)
            self.vy += 0.05

    def after_move(self) -> None:
        if self._is_at_surface() and self.y <= self.cell_y + WADING_HEIGHT:
            self.place(self.x, self.cell_y + WADING_HEIGHT, self.z)
            self.vy, self.on_ground, self.fall_distance = 0.0, True, 0.0

    def walk_target_value(self, x: int, y: int, z: int) -> float:
        return 10.0 if self._is_lava(x, y, z) else 0.0

    def server_ai_step(self) -> None:
        """On land it makes for the nearest lava."""
        if (self.context.level.time + self.number) % 300 or self._is_at_surface():
            return
        side: int = 2 * LAVA_RANGE + 1
        least: int = side * side
        for at in range(side * side * 5):
            dx, dz = at % side - LAVA_RANGE, at // side % side - LAVA_RANGE
            x, y, z = self.cell_x + dx, self.cell_y + at // (side * side) - 3, self.cell_z + dz
            if dx * dx + dz * dz < least and self._is_lava(x, y, z):
                if not self.context.blocks.at(x, y + 1, z):
                    least = dx * dx + dz * dz
                    self.navigation.move_near(x, y, z, 0, 1.0)


@native
@final
class Squid(AiMob):
    """It swims in strokes, and changes its heading every few seconds until it is idle."""

    heading: float
    rise: float

    def set_up(self) -> None:
        AiMob.set_up(self)
        self.heading = self.rise = 0.0

    def server_ai_step(self) -> None:
        level = self.context.level
        if self.water == 0 or self.idle_ticks > MAX_IDLE_TICKS:
            return
        if self.chance(50) or self.rise == 0:
            self.heading, self.rise = level.random.uniform() * 360, level.random.uniform() - 0.5
        if (level.time + self.number) % 48 < 6:
            self.vx, self.vz = cosine(self.heading) * SQUID_SPEED, sine(self.heading) * SQUID_SPEED
            self.vy = self.rise * SQUID_SPEED

    def may_sleep(self) -> bool:
        return self.idle_ticks > MAX_IDLE_TICKS and AiMob.may_sleep(self)

    @plain
    def keep(self, fields: SavedFields) -> None:
        AiMob.keep(self, fields)
        fields.attributes(self, "heading rise")
