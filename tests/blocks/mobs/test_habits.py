"""Doors, silverfish, swimming, jockeys and jobs."""

import pytest
from blocks.entities.arena import arena, mobs, only
from blocks.mobs.test_walking import night

from tickwright.blocks import World
from tickwright.errors import NotSimulatedError

STILL = {"NoAI": True}


def test_new_mobs_stroll_for_five_seconds_even_with_no_player():
    world = night()
    places = [(x + 0.5, 0, z + 0.5) for x in range(-6, 7, 3) for z in range(-6, 7, 3)]
    placed = world.copy()
    for x, y, z in places:
        world.command(f"summon cow {x} {y} {z}")
        placed.summon("cow", (x, y, z))
    placed.step(400)
    assert [cow.pos for cow in mobs(placed)] == places
    world.step(400)
    later = [cow.pos for cow in mobs(world)]
    assert 3 <= len(set(later) - set(places)) < len(places)
    world.step(300)
    assert [cow.pos for cow in mobs(world)] == later
    assert world.at_rest


@pytest.mark.parametrize(("difficulty", "breaks"), [("hard", True), ("normal", False)])
def test_zombie_breaks_a_door_on_hard(difficulty, breaks):
    world = night()
    world.spawning.difficulty = difficulty
    world.fill((3, 0, -1), (6, 2, 1), "glass")
    world.fill((3, 0, 0), (5, 1, 0), "air")
    for y, half in enumerate(("lower", "upper")):
        world.command(f"setblock 3 {y} 0 oak_door[facing=east,half={half}] strict")
    world.summon("villager", (5.5, 0, 0.5), STILL)
    world.summon("zombie", (0.5, 0, 0.5), {"CanBreakDoors": True})
    world.command("damage @e[type=zombie,limit=1] 1 magic by @e[type=villager,limit=1]")
    world.step(240)
    assert "door" in world.get((3, 0, 0))
    world.step(160)
    assert (world.get((3, 0, 0)) == "minecraft:air") == breaks


@pytest.mark.parametrize(("cause", "wakes"), [("magic", True), ("cactus", False)])
def test_hurt_silverfish_wakes_another(cause, wakes):
    world = arena({(4, 0, 0): "infested_cobblestone"}, floor="dirt")
    world.summon("silverfish", (0.5, 0, 0.5))
    world.command(f"damage @e[limit=1] 1 {cause}")
    world.step(21)
    assert (len(mobs(world)), world.get((4, 0, 0)) == "minecraft:air") == (1 + wakes, wakes)


@pytest.mark.parametrize("floor", ["cobblestone", "oak_log", "stone_slab[type=double]"])
def test_silverfish_burrows_only_into_stone_that_can_be_infested(floor):
    world = arena(floor=floor)
    world.summon("silverfish", (0.5, 0, 0.5), {"PersistenceRequired": True})
    world.step(400)
    infested = [state for state in world.blocks().values() if "infested" in state]
    assert infested == ["minecraft:infested_cobblestone"] * (floor == "cobblestone")


def tank(time):
    world = night()
    world.command(f"time set {time}")
    world.fill((-3, 0, -3), (3, 12, 3), "tinted_glass")
    world.fill((-2, 0, -2), (2, 11, 2), "water")
    world.summon("drowned", (0.5, 0, 0.5))
    return world


def highest(world, ticks):
    heights = []
    for _ in range(ticks // 10):
        world.step(10)
        heights.append(only(world, "drowned").pos[1])
    return max(heights)


def test_drowned_leaves_the_bottom_at_night_or_for_a_swimmer():
    assert highest(tank(6000), 300) < 1.5
    assert highest(tank(18_000), 300) > 3
    world = tank(6000)
    world.players.add("alex", (1.5, 9, 1.5))
    assert highest(world, 300) > 7


def test_drowned_makes_for_water_by_day():
    world = arena(reach=10)
    world.command("time set 6000\nfill 3 -3 -6 9 -1 6 stone\nfill 4 -2 -5 8 -1 5 water")
    world.summon("drowned", (0.5, 0, 0.5), {"equipment": {"head": {"id": "carved_pumpkin"}}})
    world.step(400)
    assert only(world).pos[1] < 0


def test_jockey_steers_its_chicken_to_a_villager():
    world = night()
    rider = {"id": "zombie", "IsBaby": True}
    world.summon("chicken", (-8.5, 0, 0.5), {"IsChickenJockey": True, "Passengers": [rider]})
    world.summon("villager", (8.5, 0, 0.5), STILL)
    world.step(260)  # it takes a random while to notice the villager
    assert only(world, "chicken").pos[0] > 5


def profession(world):
    return world.to_build().entities[0].get("VillagerData", {}).get("profession")


def test_villager_walks_to_a_job_and_loses_it_with_the_block():
    world = night({(9, 0, 0): "lectern"})
    world.summon("villager", (0.5, 0, 0.5))
    world.step(300)
    assert profession(world) == "minecraft:librarian"
    world.set((9, 0, 0), "air")
    world.step(20)
    assert profession(world) == "minecraft:none"


def test_one_job_site_hires_one_villager():
    world = night({(3, 0, 0): "barrel"})
    for z in (0.5, 2.5):
        world.summon("villager", (0.5, 0, z))
    world.step(300)
    assert sum("VillagerData" in each for each in world.to_build().entities) == 1


def test_farmer_who_would_harvest_stops_the_run():
    world = arena({(2, 0, 0): "composter", (0, -1, 3): "farmland", (0, 0, 3): "wheat[age=7]"})
    world.command("time set 3000")
    world.summon("villager", (0.5, 0, 0.5))
    with pytest.raises(NotSimulatedError, match=r"villager at .* would harvest crops"):
        world.step(900)


def test_all_go_on_the_same_after_a_save(tmp_path):
    world = tank(18_000)
    world.set((9, 0, 0), "lectern")
    world.summon("villager", (9.5, 0, 9.5))
    world.summon("spider", (-8.5, 0, 0.5), {"Passengers": [{"id": "zombie"}]})
    world.step(70)
    world.save(tmp_path / "habits.tickwright")
    loaded = World.load(tmp_path / "habits.tickwright")
    for each in (world, loaded):
        each.step(100)
    assert world.digest() == loaded.digest()


@pytest.mark.parametrize("is_invisible", [False, True])
def test_zombie_overlooks_an_invisible_player(is_invisible):
    world = night()
    world.players.add("alex", (12.5, 0, 0.5))
    if is_invisible:
        world.command("effect give alex invisibility infinite")
    world.summon("zombie", (-6.5, 0, 0.5))
    world.step(60)
    state = world.to_build().entities[-1]["tickwright:state"]["mob"]
    assert ("target_number" in state) != is_invisible


@pytest.mark.parametrize("kind", ["wolf", "cat", "parrot"])
def test_tame_animal_that_sits_stops_nothing(kind):
    world = night()
    world.summon(kind, (0.5, 0, 0.5), {"Sitting": True, "Owner": "alex"})
    world.step(100)
    assert only(world).pos == (0.5, 0, 0.5)
