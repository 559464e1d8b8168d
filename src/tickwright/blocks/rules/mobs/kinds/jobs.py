"""`Job`: a villager's job site. It claims one, takes up its profession, and goes there to work."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.physics.environment import environment_of
from tickwright.blocks.rules.entities.nbt_fields import compound, whole
from tickwright.blocks.rules.mobs.ai.pathfinder_mob import PathfinderMob
from tickwright.blocks.rules.mobs.kinds.beds import nearest_blocks
from tickwright.blocks.rules.mobs.saved_fields import SavedFields
from tickwright.engine.native import native, plain

POI_RANGE: Final = 48  # how far off a villager finds a bed or a job site
PACE: Final = 0.5
WORK_STARTS: Final = 2000  # in day time
WORK_ENDS: Final = 9000
CROP_RANGE: Final = 8  # how far from its composter a farmer sees crops
JOBLESS = "none"
SITES = {
    "armorer": "blast_furnace",
    "butcher": "smoker",
    "cartographer": "cartography_table",
    "cleric": "brewing_stand",
    "farmer": "composter",
    "fisherman": "barrel",
    "fletcher": "fletching_table",
    "leatherworker": "cauldron water_cauldron lava_cauldron powder_snow_cauldron",
    "librarian": "lectern",
    "mason": "stonecutter",
    "shepherd": "loom",
    "toolsmith": "smithing_table",
    "weaponsmith": "grindstone",
}
ALL_SITES = " ".join(SITES.values())
PROFESSIONS = {f"minecraft:{site}": name for name, words in SITES.items() for site in words.split()}


@native
@final
class Job:
    mob: PathfinderMob
    has_site: bool
    is_hired: bool  # it has been to its site
    x: int
    y: int
    z: int
    search_wait: int

    def __init__(self, mob: PathfinderMob) -> None:
        self.mob, self.has_site, self.is_hired = mob, False, False
        self.x = self.y = self.z = self.search_wait = 0

    def profession(self) -> str:
        name = compound(self.mob.rest, "VillagerData").get("profession", JOBLESS)
        return str(name).removeprefix("minecraft:")

    def _take_up(self, profession: str) -> None:
        data = compound(self.mob.rest, "VillagerData") | {"profession": f"minecraft:{profession}"}
        self.mob.rest = self.mob.rest | {"VillagerData": data}

    def _on_offer(self) -> str:
        """The profession of the block at its site."""
        state = self.mob.context.blocks.at(self.x, self.y, self.z)
        offer: str = PROFESSIONS.get(self.mob.context.level.states.type_of(state).name, "")
        return offer

    def update(self) -> str:
        """Comes once a second. Returns the blocks to look for, when it is time to find one."""
        mob = self.mob
        if self.has_site and (not self._on_offer() or self._is_for_another_profession()):
            if self.is_hired and not whole(mob.rest, "Xp"):  # it has never traded
                self._take_up(JOBLESS)
            self.has_site = self.is_hired = False
        self.search_wait -= self.search_wait > 0
        if self.search_wait or mob.age < 0 or not mob.navigation.can_plan():
            return ""
        self.search_wait = 10 + mob.context.level.random.below(10)
        if self.has_site:
            self._check_for_crops()
            return ""
        own = self.profession()
        return ALL_SITES if own == JOBLESS else SITES.get(own, "")

    def _is_for_another_profession(self) -> bool:
        return self.is_hired and self._on_offer() != self.profession()

    def _check_for_crops(self) -> None:
        mob = self.mob
        if self.profession() == "farmer" and mob.context.level.settings.mob_griefing:
            for _, x, y, z in nearest_blocks(mob, "#crops", CROP_RANGE, 5, set()):
                if self.is_calling() and mob.navigation.can_get_to(x, y, z):
                    mob.refuse("harvest crops")

    def is_calling(self) -> bool:
        if not self.has_site or not self.is_hired:
            return self.has_site
        return WORK_STARTS <= environment_of(self.mob.context.level).time_of_day() < WORK_ENDS

    def attend(self) -> None:
        mob = self.mob
        dx, dy, dz = self.x + 0.5 - mob.x, self.y + 0.5 - mob.y, self.z + 0.5 - mob.z
        if dx * dx + dy * dy + dz * dz >= 4:
            if mob.navigation.is_done() and (mob.context.level.time + mob.number) % 40 == 0:
                mob.navigation.move_near(self.x, self.y, self.z, 1, PACE)
        elif not self.is_hired and self._on_offer():
            self.is_hired = True
            if self.profession() == JOBLESS:
                self._take_up(self._on_offer())

    @plain
    def keep(self, fields: SavedFields) -> None:
        fields.attributes(self, "has_site is_hired search_wait")
        if self.has_site:
            self.x, self.y, self.z = fields.block("site", self.x, self.y, self.z)
