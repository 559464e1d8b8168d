"""Thrown potions, and the clouds that lingering ones leave."""

from __future__ import annotations

from math import sqrt
from typing import Any, Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.directions import HORIZONTAL
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.flags import NO_DROPS, NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Vibration
from tickwright.blocks.nbt import Float, Int
from tickwright.blocks.physics.maths import clamp
from tickwright.blocks.registry import tagged
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import Damage
from tickwright.blocks.rules.entities.nbt_fields import LARGEST, compound, real, whole
from tickwright.blocks.rules.entities.projectiles.projectile import Projectile
from tickwright.blocks.rules.entities.projectiles.thrown import Thrown
from tickwright.blocks.rules.mobs.effects import (
    INFINITE,
    INSTANT,
    Effect,
    is_water,
    potion_effects,
    scaled,
)
from tickwright.blocks.rules.mobs.mob import Mob
from tickwright.engine.native import native, single

CONTENTS = "minecraft:potion_contents"
DURATION_SCALE = "minecraft:potion_duration_scale"
SPLASH_RANGE: Final = 4.0
SHORTEST_EFFECT: Final = 20  # a splash gives none that would last only so long
CLOUD_PULSE: Final = 5


@native
def duration_scale(value: Any, default: float) -> float:
    return default if value is None else clamp(real({"scale": value}, "scale"), 0.0, 1.0e6)


@native
def _is_affected(body: Body) -> bool:
    """It is a mob, an armour stand or a scripted player."""
    return not isinstance(body, Mob) or cast(Mob, body).is_affected_by_potions()


@native
def _apply_instant(body: Body, effect: Effect, share: float, source: Body) -> None:
    """A scripted player has no health to change."""
    if isinstance(body, Mob):
        cast(Mob, body).apply_instant(effect, share, source)


@native
@final
class ThrownPotion(Thrown):
    def set_up(self) -> None:
        Projectile.set_up(self)
        self.gravity = 0.05

    def hit_entity(self, victim: Body) -> None:
        pass

    def hit_block(self, cell: int, state: int, face: int) -> None:
        """Water puts out the block that it hits, the one in front, and the four around that."""
        Projectile.hit_block(self, cell, state, face)
        if is_water(self.component(CONTENTS)):
            level = self.context.level
            front = level.beside(cell, face)
            _put_out(level, front)
            _put_out(level, cell)
            for side in HORIZONTAL:
                _put_out(level, level.beside(front, side))

    def after_hit(self) -> None:
        contents, index = self.component(CONTENTS), self.context.index
        effects = potion_effects(contents)
        self.discard()
        if effects and self.kind == "minecraft:lingering_potion":
            self._leave_cloud(contents)
            return
        start = index.around(self, SPLASH_RANGE, SPLASH_RANGE / 2, EntityGroup.LIVING)
        for at in range(start, index.hits.size):
            if not is_water(contents):
                self._splash(cast(Body, index.hit(at)), effects)
            elif isinstance(index.hit(at), Mob):
                self._wet(cast(Mob, index.hit(at)))
        index.release(start)

    def _wet(self, mob: Mob) -> None:
        if self.distance_squared(mob) < SPLASH_RANGE * SPLASH_RANGE:
            if mob.hurt_by_water:
                mob.hurt_by(1.0, Damage.INDIRECT_MAGIC, self)
            mob.burning = 0

    def _splash(self, mob: Body, effects: list[Effect]) -> None:
        """The effects fade with the gap between the two boxes."""
        rim = self.margin()
        dx = max(self.x0 - (mob.x1 + rim), mob.x0 - rim - self.x1, 0.0)
        dy = max(self.y0 - (mob.y1 + rim), mob.y0 - rim - self.y1, 0.0)
        dz = max(self.z0 - (mob.z1 + rim), mob.z0 - rim - self.z1, 0.0)
        share = 1.0 - sqrt(dx * dx + dy * dy + dz * dz) / SPLASH_RANGE
        if share <= 0 or not _is_affected(mob):
            return
        for effect in effects:
            ticks: int = scaled(effect, share * duration_scale(self.component(DURATION_SCALE), 1.0))
            if effect.name in INSTANT:
                _apply_instant(mob, effect, share, self)
            elif ticks == INFINITE or ticks > SHORTEST_EFFECT:
                mob.add_effect(effect.name, effect.amplifier, ticks)

    def _leave_cloud(self, contents: Any) -> None:
        cloud = {"Radius": Float(3), "RadiusOnUse": Float(-0.5), "RadiusPerTick": Float(-3 / 600)}
        scale = Float(duration_scale(self.component(DURATION_SCALE), 0.25))
        potion = {"potion_contents": contents, "potion_duration_scale": scale, "WaitTime": Int(10)}
        leave_cloud(self, cloud | potion)


@native
def leave_cloud(source: Body, nbt: Nbt) -> None:
    level, place = source.context.level, [source.x, source.y, source.z]
    level.entities.summon(
        level, {"id": "area_effect_cloud", "Pos": place, "Duration": Int(600)} | nbt
    )


@native
def _put_out(level: Level, cell: int) -> None:
    state = level.state(cell)
    name = level.states.type_of(state).name
    if name in tagged("fire"):
        level.destroy(cell, NO_DROPS)
    elif name in tagged("candles") | tagged("candle_cakes") | tagged("campfires"):
        if level.set(cell, level.states.put(state, Prop.LIT, 0), NORMAL):
            level.vibrate(cell, Vibration.CHANGE)


@native
@final
class AreaEffectCloud(Body):
    """Every five ticks it gives its effects to the mobs and players in it, and shrinks for each."""

    age: int
    radius: float
    duration: int
    victims: dict[int, int]  # by entity number, the age from which it can affect that one again

    def set_up(self) -> None:
        Body.set_up(self)
        self.age, self.radius, self.duration, self.victims = 0, 3.0, -1, {}

    def may_sleep(self) -> bool:
        return False

    def tick(self) -> None:
        self.age += 1
        wait: int = whole(self.rest, "WaitTime", 20)
        if self.duration != -1 and self.age - wait >= self.duration:
            self.discard()
        elif self.age >= wait:
            self._grow(real(self.rest, "RadiusPerTick"))
            if self.age % CLOUD_PULSE == 0 and not self.removed:
                self._affect_mobs()

    def _grow(self, change: float) -> None:
        self.radius = min(single(self.radius + single(change)), 32.0)
        if change != 0 and self.radius < 0.5:
            self.discard()

    def _affect_mobs(self) -> None:
        index, reach = self.context.index, self.radius
        self.victims = {number: age for number, age in self.victims.items() if age > self.age}
        effects = potion_effects(self.rest.get("potion_contents"))
        x0, z0, x1, z1 = self.x - reach, self.z - reach, self.x + reach, self.z + reach
        start = index.search(
            x0, self.y, z0, x1, self.y + 0.5, z1, EntityGroup.LIVING if effects else 0
        )
        for at in range(start, index.hits.size):
            other = cast(Body, index.hit(at))
            dx, dz = other.x - self.x, other.z - self.z
            if dx * dx + dz * dz <= self.radius * self.radius:
                if not self.removed and other.number not in self.victims:
                    self._affect(other, effects)
        index.release(start)

    def _affect(self, mob: Body, effects: list[Effect]) -> None:
        if not _is_affected(mob):
            return
        self.victims[mob.number] = self.age + whole(self.rest, "ReapplicationDelay", 20)
        scale = duration_scale(self.rest.get("potion_duration_scale"), 1.0)
        for effect in effects:
            if effect.name in INSTANT:
                _apply_instant(mob, effect, 0.5, self)
            else:
                mob.add_effect(effect.name, effect.amplifier, scaled(effect, scale))
        self._grow(real(self.rest, "RadiusOnUse"))
        if self.duration != -1:
            self.duration = max(0, self.duration + whole(self.rest, "DurationOnUse"))

    def load(self, nbt: Nbt, own: Nbt) -> None:
        Body.load(self, nbt, own)
        self.width = 0.0  # its own search uses the radius, and a wide box would slow all others
        self.age, self.duration = whole(nbt, "Age"), whole(nbt, "Duration", -1)
        self.radius = clamp(single(real(nbt, "Radius", 3.0)), 0.0, 32.0)
        ages = compound(own, "victims")
        self.victims = {int(key): whole(ages, key) for key in ages if key.isdecimal()}

    def save(self, nbt: Nbt, own: Nbt) -> None:
        Body.save(self, nbt, own)
        nbt["Age"], nbt["Duration"] = Int(min(self.age, LARGEST)), Int(min(self.duration, LARGEST))
        nbt["Radius"] = Float(self.radius)
        own["victims"] = {str(key): Int(min(age, LARGEST)) for key, age in self.victims.items()}
