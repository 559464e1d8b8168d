"""Farm animals, armadillos and bats."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import Entity
from tickwright.blocks.nbt import Byte, Int
from tickwright.blocks.physics.collision.living_index import UNDEAD, Family
from tickwright.blocks.physics.maths import sign_of
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import has_tag
from tickwright.blocks.rules.entities.nbt_fields import whole
from tickwright.blocks.rules.mobs.ai.ai_mob import AiMob
from tickwright.blocks.rules.mobs.ai.move_control import turn_toward
from tickwright.blocks.rules.mobs.death import leave_gift
from tickwright.blocks.rules.mobs.saved_fields import SavedFields
from tickwright.engine.native import native, plain

SHORTEST_WAIT: Final = 6000  # for an egg or a scute; the longest is twice that
ENTITY_PLACE: Final = 14  # a vibration
SCARED_TICKS: Final = 80  # ticks


@native
class Animal(AiMob):
    def walk_target_value(self, x: int, y: int, z: int) -> float:
        """Grass above all, and then light."""
        ground = self.context.level.states.type_of(self.context.blocks.at(x, y - 1, z))
        return 10.0 if ground.name == self.favourite_ground() else self.brightness(x, y, z)

    def favourite_ground(self) -> str:
        return (
            "minecraft:mycelium" if self.kind == "minecraft:mooshroom" else "minecraft:grass_block"
        )


@native
class GivingAnimal(Animal):
    """A grown one leaves an item every five to ten minutes."""

    wait: int  # 0 until it is first drawn
    wait_key: str
    table: str

    def may_sleep(self) -> bool:
        return self.is_inert() and AiMob.may_sleep(self)

    def ai_step(self) -> None:
        AiMob.ai_step(self)
        if self.age < 0 or not self.table:
            return
        if self.wait == 1:
            leave_gift(self, self.table)
            self.vibrate(ENTITY_PLACE)
        if self.wait <= 1:
            self.wait = SHORTEST_WAIT + 1 + self.context.level.random.below(SHORTEST_WAIT)
        self.wait -= 1

    def load(self, nbt: Nbt, own: Nbt) -> None:
        AiMob.load(self, nbt, own)
        self.wait = max(whole(nbt, self.wait_key), 1) if self.wait_key in nbt else 0
        if whole(nbt, "IsChickenJockey"):
            self.table = ""

    def save(self, nbt: Nbt, own: Nbt) -> None:
        AiMob.save(self, nbt, own)
        if self.wait:
            nbt[self.wait_key] = Int(self.wait)


@native
@final
class Chicken(GivingAnimal):
    def set_up(self) -> None:
        AiMob.set_up(self)
        self.wait, self.wait_key, self.table = 0, "EggLayTime", "gameplay/chicken_lay"


@native
@final
class Armadillo(GivingAnimal):
    """It rolls up near the undead and after an attack, and its shell then takes most of a blow."""

    fright: int

    def set_up(self) -> None:
        AiMob.set_up(self)
        self.wait, self.wait_key, self.table = 0, "scute_time", "gameplay/armadillo_shed"
        self.fright = 0

    def is_busy(self) -> bool:
        return self.fright > 0

    def server_ai_step(self) -> None:
        self.fright -= self.fright > 0
        if self.water > 0 or self.lava > 0 or self.vehicle is not None or self.panic_ticks:
            self.fright = 0
        elif (self.context.level.time + self.number) % 5 == 0 and self._is_near_undead():
            self.fright = SCARED_TICKS

    def _is_near_undead(self) -> bool:
        families = self.context.living.present & UNDEAD
        while families:
            for each in self.context.living.members(families):
                other: Entity = each
                x0, z0 = self.x0 - 7, self.z0 - 7
                if other.overlaps(x0, self.y0 - 2, z0, self.x1 + 7, self.y1 + 2, self.z1 + 7):
                    return True
            families &= families - 1
        return False

    def take_damage(self, amount: float, cause: int, source: Body | None) -> bool:
        return AiMob.take_damage(
            self, max(amount - 1, 0.0) / 2 if self.fright else amount, cause, source
        )

    def after_hurt(self, cause: int, attacker: Body | None) -> None:
        AiMob.after_hurt(self, cause, attacker)
        if not has_tag(cause, "panic_environmental_causes"):
            self.panic_ticks = 0
        if attacker is not None and not self.no_ai:
            self.fright = SCARED_TICKS

    @plain
    def keep(self, fields: SavedFields) -> None:
        AiMob.keep(self, fields)
        fields.attributes(self, "fright")


@native
@final
class Bat(AiMob):
    """It flits toward places at random, and hangs under a solid block until a player comes near."""

    is_resting: bool
    to_x: float  # how far it has still to go
    to_y: float
    to_z: float

    def set_up(self) -> None:
        AiMob.set_up(self)
        self.is_resting, self.to_x, self.to_y, self.to_z = False, 0.0, 0.0, 0.0

    def may_sleep(self) -> bool:
        return (self.no_ai or self.is_inert()) and AiMob.may_sleep(self)

    def ai_step(self) -> None:
        self.vy *= 0.6

    def server_ai_step(self) -> None:
        random = self.context.level.random
        has_perch = self.context.blocks.conducts(self.cell_x, self.cell_y + 1, self.cell_z)
        if self.is_resting:
            self.is_resting = has_perch and self.nearest(Family.PLAYER, 4.0, 4.0, False) is None
            self.vx = self.vy = self.vz = 0.0
            self.place(self.x, self.cell_y + 1 - self.height, self.z)
            return
        x, y, z = self.to_x - self.vx, self.to_y - self.vy, self.to_z - self.vz
        if x * x + y * y + z * z < 4 or self.chance(30):
            x, z = random.below(7) - random.below(7), random.below(7) - random.below(7)
            y = random.below(6) - 2
        self.to_x, self.to_y, self.to_z = float(x), float(y), float(z)
        self.vx += (sign_of(x) * 0.5 - self.vx) * 0.1
        self.vy += (sign_of(y) * 0.7 - self.vy) * 0.1
        self.vz += (sign_of(z) * 0.5 - self.vz) * 0.1
        turn_toward(self, self.vx, self.vz, 180.0)
        self.control.strafe(0.5, 0.0)
        self.is_resting = has_perch and self.chance(100)

    @plain
    def keep(self, fields: SavedFields) -> None:
        AiMob.keep(self, fields)
        fields.attributes(self, "to_x to_y to_z")

    def load(self, nbt: Nbt, own: Nbt) -> None:
        AiMob.load(self, nbt, own)
        self.is_resting = whole(nbt, "BatFlags") & 1 != 0

    def save(self, nbt: Nbt, own: Nbt) -> None:
        AiMob.save(self, nbt, own)
        nbt["BatFlags"] = Byte(self.is_resting)
