from collections import Counter

import pytest
from blocks.helpers import built, name, prop

from tickwright.blocks import World
from tickwright.blocks.controls import level_of

HERE, ABOVE = (0, 0, 0), (0, 1, 0)


def fast(blocks, speed=300, **options):
    world = built(blocks, settle=0, **options)
    world.rules["randomTickSpeed"] = speed
    return world


def names(world):
    return Counter(state.partition("[")[0][10:] for state in world.blocks().values())


def garden(**options):
    world = World(**options)
    world.fill((-1, -1, -1), (12, -1, 8), "stone")
    world.fill((0, 0, 0), (11, 0, 7), "dirt")
    world.fill((0, 0, 0), (6, 0, 3), "farmland")
    world.fill((0, 1, 0), (6, 1, 1), "wheat")
    plants = {
        (1, 0, 4): "water",
        (1, 1, 5): "sugar_cane",
        (3, 1, 3): "melon_stem[age=6]",
        (11, 0, 7): "grass_block",
        (9, 1, 5): "birch_sapling",
        (5, 1, 7): "cauldron",
        (7, 1, 0): "copper_block",
        (9, 1, 0): "exposed_copper",
        (9, 2, 1): "vine[north=true]",
        (9, 2, 0): "stone",
        (3, 1, 7): "bamboo_sapling",
    }
    for pos, state in plants.items():
        world.set(pos, state)
    world.command("gamerule randomTickSpeed 60\nweather rain 500")
    return world


@pytest.mark.parametrize("biome", ["plains", "snowy_taiga"])
def test_resting_blocks_miss_nothing(biome):
    worlds = [garden(shortcuts=shortcuts, biome=biome) for shortcuts in (True, False)]
    for edit, state in [((1, 0, 4), "dirt"), ((1, 2, 5), "air"), ((11, 1, 7), "stone")]:
        for world in worlds:
            world.step(400)
            world.set(edit, state)
    for world in worlds:
        world.step(400)
    assert worlds[0].digest() == worlds[1].digest()


def test_growth_goes_on_alike_after_a_restore_or_a_save(tmp_path):
    world = garden()
    world.step(300)
    moment = world.snapshot()
    world.save(tmp_path / "garden.tickwright")
    world.step(900)
    expected = world.digest()
    world.rules["randomTickSpeed"] = 0
    world.step(5)
    for ticks in (1, 900):
        world.restore(moment)
        world.step(ticks)
    loaded = World.load(tmp_path / "garden.tickwright")
    loaded.step(900)
    assert world.digest() == loaded.digest() == expected


def test_a_growing_world_is_at_rest_and_a_grown_one_skips_idle_ticks():
    world = built({HERE: "soul_sand", ABOVE: "nether_wart", (5, 0, 0): "grass_block"})
    assert world.at_rest
    world.step(10**15)
    assert prop(world, ABOVE, "age") == 3


def test_leaves_that_cannot_decay_bring_no_growth_into_a_world():
    world = built({HERE: "oak_leaves[persistent=true]"})
    assert not level_of(world).subsystems.joined


def test_nothing_grows_at_speed_zero():
    world = fast({HERE: "soul_sand", ABOVE: "nether_wart"}, speed=0)
    world.step(10**9)
    world.skip(10**9)
    assert prop(world, ABOVE, "age") == 0


def test_a_block_can_get_several_random_ticks_in_one_tick():
    world = fast({HERE: "soul_sand", ABOVE: "nether_wart"}, speed=1_000_000)
    world.step()
    assert prop(world, ABOVE, "age") == 3


def cellar():
    world = World()
    world.fill((-8, -1, -8), (8, 3, 8), "stone")
    world.fill((-7, 1, -7), (7, 2, 7), "air")
    return world


def test_light_falls_by_one_for_each_step():
    world = cellar()
    assert world.light(ABOVE) == (0, 0)
    world.set((3, 1, 1), "torch")
    world.set((-2, 3, 0), "glass")
    assert world.light(ABOVE) == (13, 10)
    world.set((-2, 4, 0), "stone_slab")
    assert world.light(ABOVE).sky == 0


def test_a_roof_far_above_casts_shade_and_the_nether_has_no_sky():
    world = built({(0, 200, 0): "stone"})
    assert (world.light(HERE).sky, world.light((1, 0, 0)).sky) == (14, 15)
    assert World(dimension="nether").light(HERE).sky == 0


@pytest.mark.parametrize(("distance", "age"), [(5, 7), (6, 0)])
def test_wheat_needs_a_light_of_nine(distance, age):
    world = cellar()
    world.set((distance, 1, 0), "torch")
    world.set(HERE, "farmland")
    world.set(ABOVE, "wheat")
    world.step(500_000)
    assert prop(world, ABOVE, "age") == age


def test_a_lamp_in_a_running_circuit_melts_snow():
    world = built({(x, 0, 0): "repeater[facing=west]" for x in range(1, 6)})
    for pos, state in {HERE: "lever[face=floor]", (6, 0, 0): "redstone_lamp"}.items():
        world.set(pos, state)
    world.set((6, 1, 0), "snow")
    for _ in range(101):
        world.use(HERE)
        world.step(12)
    world.step(30_000)
    assert name(world, (6, 1, 0)) == "air"


@pytest.mark.parametrize(
    ("water", "ends"),
    [((4, 0, -4), "farmland"), ((-4, 1, 4), "farmland"), ((5, 0, 0), "dirt"), ((1, -1, 0), "dirt")],
)
@pytest.mark.parametrize("origin", [(0, 0, 0), (3, 3, 3), (-2, 1, 1)])
def test_water_keeps_farmland_within_four_blocks(water, ends, origin):
    wet = "oak_leaves[waterlogged=true,persistent=true]"
    world = fast({HERE: "farmland", water: wet}, floor=False, origin=origin)
    world.step(500)
    assert name(world, HERE) == ends


def test_melting_ice_leaves_water_but_not_in_the_nether():
    for dimension, left in (("overworld", "water"), ("nether", "air")):
        world = fast({(0, 1, 0): "ice", (0, 2, 0): "glowstone"}, dimension=dimension, floor=False)
        world.step(200)
        assert name(world, ABOVE) == left


def test_a_copper_door_ages_as_one_and_wax_stops_ageing():
    door = {HERE: "copper_door[half=lower]", ABOVE: "copper_door[half=upper]"}
    world = fast(door | {(2, 0, 0): "waxed_copper_block"})
    world.step(100_000)
    assert name(world, HERE) == name(world, ABOVE) == "oxidized_copper_door"
    assert name(world, (2, 0, 0)) == "waxed_copper_block"


def test_a_cactus_that_grows_beside_a_block_drops():
    world = fast({HERE: "sand", ABOVE: "cactus", (1, 2, 0): "stone"})
    lost = level_of(world).entities.lost = Counter()
    world.step(1000)
    assert lost or world.entities()
    assert name(world, ABOVE) == "cactus"


def test_a_felled_trees_leaves_decay():
    world = fast({HERE: "dirt", ABOVE: "oak_sapling"})
    world.step(2000)
    assert 4 <= names(world)["oak_log"] <= 6
    assert names(world)["oak_leaves"] > 40
    world.fill(ABOVE, (0, 8, 0), "air")
    world.step(300)
    assert not names(world)["oak_leaves"]


def test_sleeping_grass_and_bamboo_wake_for_new_dirt_and_for_a_harvest():
    ends = []
    for shortcuts in (True, False):
        lawn = {(x, 0, z): "grass_block" for x in range(6) for z in range(6)}
        world = fast(lawn | {ABOVE: "bamboo"}, shortcuts=shortcuts)
        for pos in ((6, 0, 2), (6, 1, 3), (-1, -1, 5)):
            world.step(300)
            world.set(pos, "dirt")
            world.set((0, 3, 0), "air")
        world.step(1000)
        assert name(world, (6, 1, 3)) == name(world, (-1, -1, 5)) == "grass_block"
        assert name(world, (0, 8, 0)) == "bamboo"
        ends.append(world.blocks())
    assert ends[0] == ends[1]


def test_a_propagule_grows_a_mangrove():
    world = fast({HERE: "mud", ABOVE: "mangrove_propagule"})
    world.fill((-8, -1, -8), (8, -1, 8), "stone")
    world.step(5000)
    assert names(world)["mangrove_log"] >= 2
    assert names(world)["mangrove_roots"] >= 4


def test_farmland_that_dries_to_dirt_lifts_what_stands_on_it():
    world = built({HERE: "farmland"})
    world.summon("armor_stand", (0.5, 0.9375, 0.5))
    world.step(20_000)
    assert name(world, HERE) == "dirt"
    assert [entity.pos[1] for entity in world.entities()] == [1]


@pytest.mark.parametrize(("between", "fills"), [("ladder", True), ("oak_slab", False)])
def test_a_drop_takes_50_ticks_and_one_for_each_block_that_it_falls(between, fills):
    hanging = "pointed_dripstone[vertical_direction=down]"
    wet = "oak_leaves[waterlogged=true,persistent=true]"
    column = {(0, 4, 0): "stone", (0, 5, 0): wet, (0, 3, 0): hanging, HERE: "cauldron"}
    world = built(column | {(0, 1, 1): "stone", ABOVE: between})
    world.rules["random_tick_speed"] = 400_000
    world.step(53)
    assert name(world, HERE) == "cauldron"
    world.step()
    assert name(world, HERE) == ("water_cauldron" if fills else "cauldron")


def test_a_top_and_a_bottom_slab_together_stop_light():
    for second, light in (("bottom", 12), ("top", 0)):
        world = built({HERE: "stone"})
        world.fill((-1, 0, -1), (4, 2, 1), "stone")
        for x, state in enumerate(("glowstone", "oak_slab", f"oak_slab[type={second}]", "air")):
            world.set((x, 1, 0), state)
        assert world.light((3, 1, 0))[1] == light


def test_the_snow_line_is_ragged():
    """In a taiga it is at y=160, give or take eight."""
    snowy = {}
    for y in (150, 159, 170):
        world = fast({HERE: "stone"}, biome="taiga")
        world.fill((0, y, 0), (23, y, 23), "stone")
        world.command("weather rain 1000d")
        world.step(3000)
        snowy[y] = names(world)["snow"]
    assert snowy[150] == 0 < snowy[159] < snowy[170] == 24 * 24


def test_dripstone_grows_under_water_and_chorus_branches():
    hanging = "pointed_dripstone[vertical_direction=down]"
    wet = "oak_leaves[waterlogged=true,persistent=true]"
    walls = {(x, 8, z): wet for x, z in ((1, 0), (-1, 0), (0, 1), (0, -1))}
    spike = {(0, 7, 0): "dripstone_block", (0, 6, 0): hanging, (0, 8, 0): "water"}
    world = fast(dict.fromkeys(walls, "glass") | spike | {(20, 0, 0): "end_stone"})
    world.set((20, 1, 0), "chorus_flower")
    world.skip(10**9)
    assert names(world)["pointed_dripstone"] == 7
    assert names(world)["chorus_plant"] >= 2
    assert "minecraft:chorus_flower[age=5]" in world.blocks().values()


def test_fed_animals_breed_and_then_wait():
    world = built({(-3, -1, -3): "stone", (3, -1, 3): "stone"})
    for x in (0.5, 2.5):
        world.summon("cow", (x, 0, 0.5), {"NoAI": 1})
    assert world.feed(1)
    assert world.feed(2)
    assert [cow.age for cow in world.entities()] == [6000, 6000, -24_000]
    assert not world.feed(1)
    assert world.feed(3)
    world.step(100)
    assert [cow.age for cow in world.entities()] == [5900, 5900, -21_500]


def test_crops_on_dry_farmland_miss_nothing_once_it_is_wet():
    worlds = [World(shortcuts=shortcuts) for shortcuts in (True, False)]
    for world in worlds:
        world.fill((0, 0, 0), (7, 0, 7), "farmland")
        world.fill((0, 1, 0), (7, 1, 7), "wheat")
        world.step(2000)
        world.fill((0, 0, 0), (7, 0, 7), "farmland[moisture=7]")
        world.step(8000)
    assert worlds[0].digest() == worlds[1].digest()


@pytest.mark.parametrize(("distance", "left"), [(6, "wheat"), (7, "air")])
def test_wheat_breaks_on_a_shape_update_in_less_light_than_eight(distance, left):
    world = cellar()
    world.set((distance, 1, 0), "torch")
    world.set(HERE, "farmland")
    world.set(ABOVE, "wheat")
    world.set((0, 1, 1), "glass")
    assert name(world, ABOVE) == left


PIT = {(x, 0, z): "stone" for x in (-1, 0, 1) for z in (-1, 0, 1)} | {HERE: "lava"}


@pytest.mark.parametrize(("fuel", "burns"), [((3, 2, 0), True), ((4, 2, 0), False), (ABOVE, False)])
def test_lava_lights_fuel_that_its_sparks_can_reach(fuel, burns):
    lid = {(x, 1, z): "glass" for x, _, z in PIT if fuel == ABOVE}
    worlds = [fast(PIT | lid | {fuel: "white_wool"}, shortcuts=each) for each in (True, False)]
    for world in worlds:
        world.step(6000)
    assert (name(worlds[0], fuel) != "white_wool") == burns
    assert worlds[0].digest() == worlds[1].digest()


def test_a_skip_lists_lava_that_may_start_a_fire():
    world = built(PIT | {(0, 2, 0): "white_wool"}, settle=40)
    assert [each.reason for each in world.skip(10**6, machines=False).left] == [
        "it may start a fire"
    ]


def test_lava_starts_no_fire_when_the_rule_is_off():
    world = fast(PIT | {(0, 2, 0): "white_wool"})
    world.rules["doFireTick"] = False
    world.step(10**12)
    assert not names(world)["fire"]


@pytest.mark.parametrize(("ground", "turtles"), [("sand", 3), ("dirt", 0)])
def test_turtle_eggs_hatch_on_sand_before_dawn(ground, turtles):
    world = fast({HERE: ground, ABOVE: "turtle_egg[eggs=3]"}, speed=100, inert=["turtle"])
    world.command("time set 21000")
    world.step(60)
    assert prop(world, ABOVE, "hatch") == 0
    world.step(800)
    assert [each.age < 0 for each in world.entities()] == [True] * turtles


def test_turtles_that_hatch_in_a_skip_grow_up_in_it_and_leave_a_scute():
    world = built({HERE: "sand", ABOVE: "turtle_egg"})
    world.skip(10**15, machines=False)
    turtle, scute = world.entities()
    assert (turtle.kind, turtle.age) == ("minecraft:turtle", 0)
    assert scute.item == ("minecraft:turtle_scute", 1)


@pytest.mark.parametrize("advance", [World.step, World.skip])
def test_a_dried_ghast_soaks_in_four_stages_and_dries_out_of_water(advance):
    wet = PIT | {HERE: "dried_ghast[waterlogged=true]"}
    world = fast(wet | {(5, 0, 0): "dried_ghast[hydration=3]"}, inert=["happy_ghast"])
    advance(world, 12_000)
    assert (prop(world, HERE, "hydration"), prop(world, (5, 0, 0), "hydration")) == (2, 1)
    advance(world, 9000)
    assert (name(world, HERE), prop(world, (5, 0, 0), "hydration")) == ("water", 0)
    assert [each.kind for each in world.entities()] == ["minecraft:happy_ghast"]


def test_skips_that_are_shorter_than_a_waiting_tick_count_toward_it():
    world = fast({HERE: "dried_ghast[hydration=3]"})
    world.step(200)
    (before,) = world.pending_ticks()
    world.skip(1000)
    assert [tick.delay for tick in world.pending_ticks()] == [before.delay - 1000]


def test_eyeblossoms_open_at_night_and_wake_each_other():
    row = {(x, y, 0): ("dirt", "closed_eyeblossom")[y] for x in range(4) for y in (0, 1)}
    world = built(row)
    world.command("time set 12000")
    while not names(world)["open_eyeblossom"]:
        world.step()
    assert 12_600 <= world.day_time < 23_401
    world.step(30)
    assert names(world)["open_eyeblossom"] == 4
    world.skip(10**10 * 24_000 + 35_000 - world.day_time)
    assert names(world)["closed_eyeblossom"] == 4


def test_a_portal_costs_nothing_until_there_is_a_player():
    world = fast({HERE: "nether_portal"}, floor=False)
    world.step(10**12)
    assert world.entities() == []


def test_a_chunk_that_starts_to_tick_grows_the_same_after_a_restore():
    world = fast({HERE: "soul_sand", ABOVE: "nether_wart"}, speed=3, loading="tickets")
    world.step(10**6)
    assert prop(world, ABOVE, "age") == 0
    world.chunks.add_ticket("forced", HERE)
    moment = world.snapshot()
    for _ in range(2):
        world.step(10**6)
        assert prop(world, ABOVE, "age") == 3
        world.chunks.remove_ticket("forced", HERE)
        world.skip(1)
        world.step(1)
        world.restore(moment)
