"""`AiMob`: a mob that follows its species' goals, burns by day and picks things up."""

from __future__ import annotations

from typing import Final, cast

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.items import count_of, kind_of, less, stack_of
from tickwright.blocks.nbt import Int
from tickwright.blocks.physics.collision.living_index import Family
from tickwright.blocks.physics.maths import clamp, floor_of
from tickwright.blocks.registry import attributes
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import has_tag
from tickwright.blocks.rules.entities.items.item_entity import ItemEntity
from tickwright.blocks.rules.entities.nbt_fields import compound, whole
from tickwright.blocks.rules.mobs import equipment, species
from tickwright.blocks.rules.mobs.ai.goal import GoalSelector
from tickwright.blocks.rules.mobs.ai.move_control import MoveControl
from tickwright.blocks.rules.mobs.ai.navigation import Navigation
from tickwright.blocks.rules.mobs.ai.pathfinder_mob import BRIGHT, PathfinderMob, distance_squared
from tickwright.blocks.rules.mobs.ai.sensing import Sensing
from tickwright.blocks.rules.mobs.ai.species_goals import maluses_of, new_goals, species_of
from tickwright.blocks.rules.mobs.mob import LONG_IDLE, Mob
from tickwright.blocks.rules.mobs.saved_fields import SavedFields
from tickwright.engine.native import native, plain

NO_DESPAWN_DISTANCE: Final = 32  # within so many blocks of a player, it is never idle
PANIC_TICKS: Final = 40
SUNBURN_TICKS: Final = 160
MOST_RANGE: Final = 128.0


@native
class AiMob(PathfinderMob):
    goals: GoalSelector
    targets: GoalSelector
    burns_by_day: bool
    picks_up_loot: bool

    def set_up(self) -> None:
        Mob.set_up(self)
        own = species_of(self.kind)
        self.control, self.sensing = self.new_control(), cast(Sensing, self.context.shared(Sensing))
        self.navigation = Navigation(self, self.control, maluses_of(self.kind))
        self.navigation.opens_doors = own.opens_doors
        self.set_follow_range(attributes(self.kind).get("follow_range", 16.0))
        self.goals = GoalSelector(new_goals(self, own.goals))
        self.targets = GoalSelector(new_goals(self, own.targets))
        self.burns_by_day = species.is_tagged(self.kind, "burn_in_daylight")
        self.target_number = self.panic_ticks = 0
        self.is_provoked = self.picks_up_loot = False

    def set_follow_range(self, blocks: float) -> None:
        self.follow_range = clamp(blocks, 0.0, MOST_RANGE)
        self.navigation.longest = max(self.follow_range, 16.0)

    # What each kind defines.

    def new_control(self) -> MoveControl:
        return MoveControl(self)

    def is_busy(self) -> bool:
        """Whether something has taken the place of its goals for now."""
        return False

    def server_ai_step(self) -> None:
        """What it does after its goals on each tick, unless it has `NoAI`."""

    def pick_up(self, item: Nbt, count: int) -> int:
        """Returns how many it takes."""
        slot = equipment.slot_to_fill(self.kind, self.rest, item)
        if not slot:
            return 0
        level, old = self.context.level, equipment.item_in(self.rest, slot)
        if old and max(level.random.uniform() - 0.1, 0) < equipment.drop_chance(self.rest, slot):
            self.leave_stack(level.items.from_nbt(old), self.x, self.y, self.z)
        count = count if slot == "mainhand" else 1
        self.rest = equipment.given(self.rest, slot, item | {"count": Int(count)})
        self.is_persistent = True
        return count

    def may_sleep(self) -> bool:
        if not self.is_inert():
            if self.burns_by_day or self.picks_up_loot:
                return False
            if not self.no_ai and not self._is_at_rest():
                return False
        return Mob.may_sleep(self)

    def _is_at_rest(self) -> bool:
        if self.context.living.present & Family.PLAYER or self.panic_ticks or self.is_provoked:
            return False
        if self.idle_ticks != (0 if self.is_persistent else LONG_IDLE):
            return False
        is_still: bool = self.navigation.is_done() and self.forward == 0 and self.sideways == 0
        return is_still and self.goals.is_at_rest() and self.targets.is_at_rest()

    def ai_step(self) -> None:
        if self.burns_by_day and not self.fireproof:
            self._burn_in_sun()
        if self.picks_up_loot and self.context.index.has_any(EntityGroup.ITEM):
            if self.context.level.settings.mob_griefing:
                self._pick_up_nearby()

    def think(self) -> None:
        self._count_idle_time()
        self.panic_ticks -= self.panic_ticks > 0
        is_full: bool = (self.context.level.time + self.number) & 1 == 0
        self.targets.tick(is_full)
        if self.is_busy() or self.is_steered():
            self.goals.stop()
        elif self.vehicle is not None:
            self._ride(is_full)
        else:
            self.goals.tick(is_full)
        self.is_provoked = self.is_provoked and not is_full
        if not self.removed:
            self.navigation.tick()
            self.server_ai_step()
            self.control.tick()

    def _ride(self, is_full: bool) -> None:
        """A jockey's goals work its steed's legs."""
        steed, navigation, control = self.steed(), self.navigation, self.control
        if steed is not None:
            self.navigation, self.control = steed.navigation, steed.control
        self.goals.tick(is_full)
        self.navigation, self.control = navigation, control

    def _count_idle_time(self) -> None:
        """An enemy's runs three times as fast in bright light."""
        if self.is_persistent:
            self.idle_ticks = 0
            return
        if self.context.living.present & Family.PLAYER:
            for player in self.context.living.members(Family.PLAYER):
                if (
                    distance_squared(self, cast(Body, player))
                    < NO_DESPAWN_DISTANCE * NO_DESPAWN_DISTANCE
                ):
                    self.idle_ticks = 0
                    return
        if self.idle_ticks < LONG_IDLE:
            self.idle_ticks += 1
            if self.idle_ticks % 20 == 0 and self.is_enemy and self.is_in_bright_light():
                self.idle_ticks = min(self.idle_ticks + 40, LONG_IDLE)

    def after_hurt(self, cause: int, attacker: Body | None) -> None:
        Mob.after_hurt(self, cause, attacker)
        if not self.no_ai:
            self.idle_ticks, self.is_provoked = 0, self.is_provoked or attacker is not None
            self.panic_ticks = PANIC_TICKS if has_tag(cause, "panic_causes") else 0

    def _burn_in_sun(self) -> None:
        """At noon it catches fire on one tick in 25. A hat takes the wear instead."""
        level, eyes = self.context.level, floor_of(self.y + self.eyes)
        draw = level.random.uniform() * 30
        if draw >= 1.2 or 15 - self.sky_darkness() < BRIGHT or self.ticks_frozen:
            return
        if not self.sees_sky(self.cell_x, eyes, self.cell_z) or self.is_wet():
            return
        if draw >= (self.brightness(self.cell_x, eyes, self.cell_z) - 0.4) * 2:
            return
        hat = equipment.item_in(self.rest, "head")
        if not hat:
            self.ignite(SUNBURN_TICKS)
        elif equipment.component(hat, "max_damage") and self.chance(2):
            self.rest = equipment.with_item(self.rest, "head", _worn_once(hat))

    def _pick_up_nearby(self) -> None:
        index, level = self.context.index, self.context.level
        start = index.around(self, 1.0, 0.0, EntityGroup.ITEM)
        for at in range(start, index.hits.size):
            item = cast(ItemEntity, index.hit(at))
            item.catch_up()
            if item.pickup_delay or item.removed or not item.stack:
                continue
            nbt = level.items.to_nbt(stack_of(kind_of(item.stack), 1))
            taken = self.pick_up(nbt, count_of(item.stack))
            if taken == count_of(item.stack):
                item.discard()
            elif taken:
                item.wake()
                item.stack = less(item.stack, taken)
        index.release(start)

    @plain
    def keep(self, fields: SavedFields) -> None:
        Mob.keep(self, fields)
        fields.attributes(self, "target_number is_provoked panic_ticks")
        self.navigation.keep(fields.part("navigation"))
        self.goals.keep(fields.part("goals"))
        self.targets.keep(fields.part("targets"))

    def load(self, nbt: Nbt, own: Nbt) -> None:
        Mob.load(self, nbt, own)
        self.picks_up_loot = whole(nbt, "CanPickUpLoot", self.picks_up_loot) != 0
        if "attributes" in nbt:
            self.set_follow_range(equipment.attribute(self.kind, nbt, "follow_range", 16.0))


def _worn_once(item: Nbt) -> Nbt:
    """Nothing, if that breaks it."""
    components = compound(item, "components")
    wear = whole(components, "minecraft:damage") + 1
    if wear >= equipment.component(item, "max_damage"):
        return {}
    return item | {"components": components | {"minecraft:damage": Int(wear)}}
