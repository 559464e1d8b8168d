"""Piglins: they barter for gold, and turn into zombies outside the Nether."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.items import kind_of
from tickwright.blocks.physics.collision.living_index import Family
from tickwright.blocks.physics.maths import cosine, length_of, sine
from tickwright.blocks.registry import tag_members
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.nbt_fields import whole
from tickwright.blocks.rules.mobs import equipment, loot
from tickwright.blocks.rules.mobs.ai.ai_mob import AiMob
from tickwright.blocks.rules.mobs.ai.pathfinder_mob import distance_squared
from tickwright.blocks.rules.mobs.conversion import is_zombifying, zombify
from tickwright.blocks.rules.mobs.death import nbt_of
from tickwright.blocks.rules.mobs.kinds.undead import inaccuracy
from tickwright.blocks.rules.mobs.saved_fields import SavedFields
from tickwright.engine.native import native, plain

ADMIRE_TICKS: Final = 120  # ticks
PICKUP_RANGE: Final = 9.0  # how far it goes for gold
CURRENCY = "gold_ingot"


@native
@final
class Piglin(AiMob):
    admiring: int  # ticks left
    is_young: bool
    has_crossbow: bool

    def set_up(self) -> None:
        AiMob.set_up(self)
        self.admiring = 0
        self.picks_up_loot = True
        self.is_young = self.has_crossbow = False

    def is_busy(self) -> bool:
        return self.admiring > 0

    def will_attack(self, other: Body) -> bool:
        if other.family == Family.PLAYER:
            for slot in equipment.WORN:
                if equipment.item_in(other.rest, slot).get("id") in tag_members(
                    "item", "piglin_safe_armor"
                ):
                    return False
        return not self.is_young

    def has_ranged_weapon(self) -> bool:
        return self.has_crossbow

    def shoot_at(self, target: Body, share_of_range: float) -> None:
        self.lob("arrow", target, target.height / 3, 1.6, inaccuracy(self))

    def pick_up(self, item: Nbt, count: int) -> int:
        if self.admiring or self.no_ai or item["id"] not in tag_members("item", "piglin_loved"):
            return 0
        self.rest, self.admiring = equipment.given(self.rest, "offhand", item), ADMIRE_TICKS
        self.is_persistent = True
        self.navigation.stop()
        return 1

    def server_ai_step(self) -> None:
        level = self.context.level
        if self.admiring:
            self.admiring -= 1
            if not self.admiring:
                self._finish_admiring()
        elif (level.time + self.number) % 20 == 0 and self.context.index.has_any(EntityGroup.ITEM):
            self._go_to_gold()
        if is_zombifying(self):
            zombify(self)

    def _go_to_gold(self) -> None:
        index, items = self.context.index, self.context.level.items
        start = index.around(self, PICKUP_RANGE, PICKUP_RANGE, EntityGroup.ITEM)
        for at in range(start, index.hits.size):
            item = cast(Body, index.hit(at))
            if items.name(kind_of(item.stack)) in tag_members("item", "piglin_loved"):
                if distance_squared(self, item) < PICKUP_RANGE * PICKUP_RANGE and self.can_see(
                    item
                ):
                    self.head_for(item, 1.0)
                    break
        index.release(start)

    def _finish_admiring(self) -> None:
        """It tosses its payment toward a player, or any way. Other gold it keeps."""
        level, pays = self.context.level, equipment.name_in(self.rest, "offhand") == CURRENCY
        self.rest = equipment.with_item(self.rest, "offhand", {})
        if self.is_young or not pays:
            return
        yaw, player = level.random.uniform() * 360, self.nearest(Family.PLAYER, 16.0, 16.0, False)
        dx, dz = sine(yaw), cosine(yaw)
        if player is not None:
            dx, dz = player.x - self.x, player.z - self.z
        speed, y = 0.3 / max(length_of(dx, dz), 0.001), self.y + self.eyes - 0.3
        for stack in loot.gift(level, "gameplay/piglin_bartering", nbt_of(self)):
            level.entities.spawn_item(level, stack, self.x, y, self.z, dx * speed, 0.05, dz * speed)

    def after_hurt(self, cause: int, attacker: Body | None) -> None:
        """A blow makes it keep the gold."""
        AiMob.after_hurt(self, cause, attacker)
        if attacker is not None and self.admiring:
            self.rest, self.admiring = equipment.with_item(self.rest, "offhand", {}), 0

    @plain
    def keep(self, fields: SavedFields) -> None:
        AiMob.keep(self, fields)
        fields.attributes(self, "admiring")

    def load(self, nbt: Nbt, own: Nbt) -> None:
        AiMob.load(self, nbt, own)
        self.is_young = whole(nbt, "IsBaby") != 0
        self.has_crossbow = equipment.name_in(nbt, "mainhand") == "crossbow"
