"""`Vehicle`: a minecart or a boat. It breaks under a few quick blows, and may carry cargo."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import EntityGroup, ExplosionFlag
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Vibration
from tickwright.blocks.kernel.recorder import Happening
from tickwright.blocks.nbt import Double
from tickwright.blocks.physics.inventory.inventory import Inventory
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.lead import drop_lead
from tickwright.blocks.rules.entities.nbt_fields import real
from tickwright.engine.native import leaf, native

MAX_DAMAGE: Final = 40.0
CHEST_SLOTS: Final = 27


@native
@final
class Cargo(Inventory):
    owner: Body | None

    def report_cargo(self, level: Level, slot: int, stack: int) -> None:
        if self.owner is not None:
            level.report_entity(Happening.CARGO, self.owner, stack, self.slots[slot])


@native
class Vehicle(Body):
    damage: float

    def add_inventory(self, slots: int) -> None:
        cargo = Cargo(slots)
        cargo.owner, self.inventory = self, cargo
        self.groups |= EntityGroup.CONTAINER

    @leaf
    def recover(self) -> None:
        self.damage = max(0.0, self.damage - 1.0)

    def may_sleep(self) -> bool:
        return self.damage == 0 and Body.may_sleep(self)

    def ignite(self, ticks: int) -> None:
        pass

    def ignores_explosion(self, flags: int) -> bool:
        return flags & ExplosionFlag.MOB != 0 and not self.context.level.settings.mob_griefing

    def take_damage(self, amount: float, cause: int, source: Body | None) -> bool:
        self.damage += amount * 10.0
        self.vibrate(Vibration.HURT)
        if self.damage > MAX_DAMAGE:
            self.break_apart()
        return True

    def break_apart(self) -> None:
        level = self.context.level
        drop_lead(self)
        self.discard()
        if self.inventory is not None:
            cast(Inventory, self.inventory).spill(level, self.x, self.y, self.z)
        self.vibrate(Vibration.BLAST)
        plain: bool = self.kind in (
            "minecraft:command_block_minecart",
            "minecraft:spawner_minecart",
        )
        self.leave_item("minecraft:minecart" if plain else self.kind)

    def load(self, nbt: Nbt, own: Nbt) -> None:
        Body.load(self, nbt, own)
        self.damage, self.burning = real(own, "damage"), 0
        if self.inventory is not None:
            kept: Nbt = {key: nbt[key] for key in ("Items", "LootTable") if key in nbt}
            cast(Inventory, self.inventory).load(self.context.level, kept)

    def save(self, nbt: Nbt, own: Nbt) -> None:
        Body.save(self, nbt, own)
        own["damage"] = Double(self.damage)
        if self.inventory is not None:
            nbt.update(cast(Inventory, self.inventory).save(self.context.level))
