"""Villagers, as far as iron farms need them: beds, jobs, fright, bells and summoning golems."""

from __future__ import annotations

from typing import Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.physics.collision.living_index import Family
from tickwright.blocks.physics.environment import environment_of
from tickwright.blocks.registry import tag_members
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.nbt_fields import compound
from tickwright.blocks.rules.mobs import species
from tickwright.blocks.rules.mobs.ai.ai_mob import AiMob
from tickwright.blocks.rules.mobs.ai.goal import Goal
from tickwright.blocks.rules.mobs.ai.pathfinder_mob import distance_squared
from tickwright.blocks.rules.mobs.kinds.beds import (
    BEDS,
    is_bed,
    nearest_blocks,
    set_occupied,
    stand_beside,
)
from tickwright.blocks.rules.mobs.kinds.golem_summoning import summon_golem
from tickwright.blocks.rules.mobs.kinds.jobs import PACE, POI_RANGE, Job
from tickwright.blocks.rules.mobs.saved_fields import SavedFields
from tickwright.engine.native import exposed, native, plain, single

DAY: Final = 24_000
BEDTIME: Final = 12_000
DAWN: Final = 10
SLEEP_HEIGHT: Final = 0.6875
SLEEPING_SIZE: Final = 0.2  # the size of its box in bed
SLEEP_COOLDOWN: Final = 100  # ticks after waking, before it lies down again
POI_TRIES: Final = 5
GOLEM_MEMORY: Final = 600
GOSSIP_INTERVAL: Final = 1200
HIDE_TICKS: Final = 320
BELL_RANGE: Final = 32  # of a bell
FRIGHTENING: Final = Family.ZOMBIE | Family.ZOGLIN | Family.RAIDER


@native
@final
class Villager(AiMob):
    has_home: bool
    home_x: int
    home_y: int
    home_z: int
    job: Job
    is_asleep: bool
    threat: int  # an entity's number
    is_panicking: bool
    # Each of these counts ticks down to zero.
    rested: int  # it can summon a golem only within a day of lying down
    restless: int
    golem_seen: int
    gossip_wait: int
    search_wait: int
    hiding: int
    _places: Goal  # only to choose places with
    _standing_width: float
    _standing_height: float
    _standing_eyes: float

    def set_up(self) -> None:
        AiMob.set_up(self)
        self.navigation.longest, self._places = POI_RANGE * 1.0, Goal()
        self._places.mob, self.job = self, Job(self)
        self.has_home = self.is_asleep = self.is_panicking = False
        self.home_x = self.home_y = self.home_z = self.threat = self.rested = self.restless = 0
        self.golem_seen = self.gossip_wait = self.search_wait = self.hiding = 0
        self._standing_width = self._standing_height = self._standing_eyes = 0.0

    def may_sleep(self) -> bool:
        return (self.no_ai or self.is_inert()) and AiMob.may_sleep(self)

    def is_pushable(self) -> bool:
        return not self.is_asleep and AiMob.is_pushable(self)

    def is_busy(self) -> bool:
        is_afraid: bool = self.is_panicking or self.hiding > 0
        return self.is_asleep or is_afraid or self._wants_bed() or self.job.is_calling()

    def _wants_bed(self) -> bool:
        return (
            self.has_home and not DAWN <= environment_of(self.context.level).time_of_day() < BEDTIME
        )

    def server_ai_step(self) -> None:
        time = self.context.level.time
        self._count_down()
        if (time + self.number) % 20 == 0:
            self._run_sensors()
        if (time + 7 * self.number) % 200 == 0 and self._is_near(Family.IRON_GOLEM, 16.0):
            self.golem_seen = GOLEM_MEMORY
        self.is_panicking = self.threat != 0 or self.panic_ticks > 0
        if self.is_asleep:
            self.control.strafe(0.0, 0.0)
            if self.is_panicking or not self._wants_bed():
                self._get_up()
        elif self.is_panicking:
            self._flee()
        elif self.hiding:
            self._hide()
        elif self._wants_bed():
            self._go_home()
        elif self.job.is_calling():
            self.job.attend()
        if self.is_panicking and time % 100 == 0:
            self._summon_if_needed(3)

    def _count_down(self) -> None:
        self.rested -= self.rested > 0
        self.restless -= self.restless > 0
        self.golem_seen -= self.golem_seen > 0
        self.gossip_wait -= self.gossip_wait > 0
        self.search_wait -= self.search_wait > 0
        self.hiding -= self.hiding > 0

    def _run_sensors(self) -> None:
        enemy = self.nearest(FRIGHTENING, 15.0, 15.0, False)
        self.threat = 0
        if enemy is not None:
            reach: float = species.FRIGHTENS.get(enemy.kind.removeprefix("minecraft:"), 0)
            self.threat = enemy.number if distance_squared(self, enemy) <= reach * reach else 0
        if self.has_home and not is_bed(self, self.home_x, self.home_y, self.home_z):
            self.has_home = False
        if not self.has_home and not self.search_wait and self.navigation.can_plan():
            self._find_home()
        self._find_job()
        if self.rested and not self.gossip_wait and not self.is_busy():
            if self.nearest(Family.VILLAGER, 2.3, 2.3, False) is not None and self.chance(5):
                self.gossip_wait = GOSSIP_INTERVAL
                self._summon_if_needed(5)
        if self.has_home and self.context.living.present & Family.PLAYER:
            self._check_for_raid()

    def _check_for_raid(self) -> None:
        for each in self.context.living.members(Family.PLAYER):
            player = cast(Body, each)
            effects = str(player.rest.get("active_effects", ""))
            if "_omen" in effects and distance_squared(self, player) < POI_RANGE * POI_RANGE:
                self.refuse("be raided")

    def _is_near(self, family: int, reach: float) -> bool:
        for each in self.context.living.members(family):
            if self._is_within(cast(Body, each), reach):
                return True
        return False

    def _is_within(self, other: Body, reach: float) -> bool:
        x0, y0, z0 = self.x0 - reach, self.y0 - reach, self.z0 - reach
        return other.overlaps(x0, y0, z0, self.x1 + reach, self.y1 + reach, self.z1 + reach)

    def _neighbours(self, reach: float) -> list[Villager]:
        """It is one of them."""
        found: list[Villager] = []
        for each in self.context.living.members(Family.VILLAGER):
            if isinstance(each, Villager) and self._is_within(cast(Body, each), reach):
                found.append(each)
        return found

    def _find_job(self) -> None:
        """As with beds, it tries the nearest five that are free."""
        names, job = self.job.update(), self.job
        if not names:
            return
        taken = set()
        for each in self._neighbours(4.0 * POI_RANGE):
            other = cast(Villager, each).job
            if other.has_site:
                taken.add((other.x, other.y, other.z))
        for _, x, y, z in nearest_blocks(self, names, POI_RANGE, POI_TRIES, taken):
            if self.navigation.can_get_to(x, y, z):
                job.has_site, job.x, job.y, job.z = True, x, y, z
                return

    # Beds.

    def _find_home(self) -> None:
        """It takes the nearest free bed that it can walk to, of the nearest five."""
        self.search_wait = 200 + self.context.level.random.below(200)
        taken = set()
        for each in self._neighbours(4.0 * POI_RANGE):
            other = cast(Villager, each)
            if other.has_home:
                taken.add((other.home_x, other.home_y, other.home_z))
        for _, x, y, z in nearest_blocks(self, BEDS, POI_RANGE, POI_TRIES, taken):
            if self.navigation.can_get_to(x, y, z):
                self.has_home, self.home_x, self.home_y, self.home_z = True, x, y, z
                return

    def _go_home(self) -> None:
        x, y, z = self.home_x, self.home_y, self.home_z
        dx, dy, dz = x + 0.5 - self.x, y + 0.5 - self.y, z + 0.5 - self.z
        is_near: bool = dx * dx + dy * dy + dz * dz < 4
        if is_near and not self.restless and self.vehicle is None:
            self.rested, self.vx, self.vy, self.vz = DAY, 0.0, 0.0, 0.0
            self.navigation.stop()
            self._lie_down()
            self.teleport_to(x + 0.5, y + SLEEP_HEIGHT, z + 0.5)
            set_occupied(self, x, y, z, True)
        elif self.navigation.is_done() and (self.context.level.time + self.number) % 10 == 0:
            if abs(x - self.cell_x) + abs(y - self.cell_y) + abs(z - self.cell_z) > 1:
                self.navigation.move_near(x, y, z, 1, PACE)

    def _hide(self) -> None:
        """It makes for the nearest bed, whoever's that is."""
        if self.navigation.is_done() and self.hiding % 40 == 39:
            for distance, x, y, z in nearest_blocks(self, BEDS, BELL_RANGE, 1, set()):
                if distance > 2:
                    self.navigation.move_near(x, y, z, 1, PACE * 1.4)

    def _lie_down(self) -> None:
        self._standing_width, self._standing_height = self.width, self.height
        self._standing_eyes, self.is_asleep = self.eyes, True
        self.width = self.height = self.eyes = single(SLEEPING_SIZE)

    def _get_up(self) -> None:
        self.width, self.height = self._standing_width, self._standing_height
        self.eyes, self.is_asleep, self.restless = self._standing_eyes, False, SLEEP_COOLDOWN
        set_occupied(self, self.home_x, self.home_y, self.home_z, False)
        stand_beside(self, self.home_x, self.home_y, self.home_z)
        self.context.index.measure(self)

    def after_hurt(self, cause: int, attacker: Body | None) -> None:
        AiMob.after_hurt(self, cause, attacker)
        if self.is_asleep:
            self._get_up()

    # Fright.

    def _flee(self) -> None:
        enemy, places = self.numbered(self.threat or self.attacker), self._places
        if not self.navigation.is_done() or not self.chance(10):
            return
        if enemy is not None and distance_squared(self, enemy) < 36:
            is_found = places.choose_place_toward(16, 7, True, self.x - enemy.x, self.z - enemy.z)
        else:
            is_found = places.choose_place(2, 2, True)
        if is_found:
            self.navigation.move_near(places.x, places.y, places.z, 0, PACE * 1.5)

    def wants_golem(self) -> bool:
        return self.rested > 0 and not self.golem_seen

    def _summon_if_needed(self, needed: int) -> None:
        if not self.wants_golem():
            return
        neighbours = self._neighbours(10.0)
        for each in neighbours:
            needed -= cast(Villager, each).wants_golem()
        if needed <= 0 and summon_golem(self):
            for each in neighbours:
                other = cast(Villager, each)
                # Those whose turn is yet to come will count this tick too.
                other.golem_seen = GOLEM_MEMORY + (other.number > self.number)

    def pick_up(self, item: Nbt, count: int) -> int:
        if item["id"] in tag_members("item", "villager_picks_up"):
            self.refuse("gather food, to farm or to breed")
        return 0

    @plain
    def keep(self, fields: SavedFields) -> None:
        AiMob.keep(self, fields)
        fields.attributes(self, "has_home is_asleep threat is_panicking rested restless hiding")
        fields.attributes(self, "golem_seen gossip_wait search_wait")
        self.job.keep(fields.part("job"))
        if self.has_home or self.is_asleep:
            home = fields.block("home", self.home_x, self.home_y, self.home_z)
            self.home_x, self.home_y, self.home_z = home

    def load(self, nbt: Nbt, own: Nbt) -> None:
        self.picks_up_loot = True
        AiMob.load(self, nbt, own)
        self.navigation.longest = POI_RANGE
        if "mob" not in own:
            # A file's times and places are another world's. It finds its bed again.
            memories = compound(compound(nbt, "Brain"), "memories")
            self.rested = DAY if "minecraft:last_slept" in memories else 0
            self.golem_seen = GOLEM_MEMORY if "minecraft:golem_detected_recently" in memories else 0
        if self.is_asleep:
            self._lie_down()


@exposed
def ring_bell(level: Level, cell: int) -> None:
    """The villagers who hear it run to a bed, and stay there for a while."""
    x, y, z = level.x(cell) + 0.5, level.y(cell) + 0.5, level.z(cell) + 0.5
    count = level.entities.search(
        x - BELL_RANGE,
        y - BELL_RANGE,
        z - BELL_RANGE,
        x + BELL_RANGE,
        y + BELL_RANGE,
        z + BELL_RANGE,
        EntityGroup.LIVING,
    )
    for index in range(count):
        if isinstance(level.entities.found(index), Villager):
            villager = cast(Villager, level.entities.found(index))
            if not villager.no_ai:
                villager.wake()
                villager.hiding = HIDE_TICKS
                villager.navigation.stop()
