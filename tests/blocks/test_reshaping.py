"""Blocks that take their state from their neighbours."""

import pytest
from blocks.helpers import built, history, name, prop

from tickwright.blocks import World

HERE, EAST, WEST, ABOVE = (0, 0, 0), (1, 0, 0), (-1, 0, 0), (0, 1, 0)


def test_distance_passes_through_leaves_one_block_a_tick():
    world = built({(x, 0, 0): "oak_leaves" for x in range(8)})
    world.set(WEST, "birch_log")
    assert history(world, (2, 0, 0), "distance", 4) == [7, 7, 3, 3]
    world.step(10)
    assert [prop(world, (x, 0, 0), "distance") for x in range(8)] == [1, 2, 3, 4, 5, 6, 7, 7]


def test_leaves_count_up_by_turns_when_the_log_goes():
    world = built({HERE: "oak_leaves", EAST: "oak_leaves", WEST: "oak_log"})
    world.set(WEST, "air")
    assert history(world, HERE, "distance", 6) == [3, 3, 5, 5, 7, 7]


def test_scaffolding_counts_only_steps_sideways_and_breaks_at_seven():
    places = [HERE, ABOVE, (1, 1, 0), (1, 2, 0), (2, 2, 0)]
    world = built(dict.fromkeys(places, "scaffolding[distance=0]"))
    assert [prop(world, pos, "distance") for pos in places] == [0, 0, 1, 1, 2]
    assert [prop(world, pos, "bottom") for pos in places] == [False, False, True, False, True]
    world.set(HERE, "air")
    world.step(30)
    assert {name(world, pos) for pos in places} == {"air"}


@pytest.mark.parametrize(
    ("block", "neighbour", "joins"),
    [
        ("oak_fence", "birch_fence", True),
        ("oak_fence", "nether_brick_fence", False),
        ("oak_fence", "glass", True),
        ("oak_fence", "pumpkin", False),
        ("oak_fence", "stone_slab", False),
        ("oak_fence", "oak_fence_gate[facing=north]", True),
        ("oak_fence", "oak_fence_gate[facing=east]", False),
        ("oak_fence", "cobblestone_wall", False),
        ("glass_pane", "iron_bars", True),
        ("glass_pane", "cobblestone_wall", True),
        ("glass_pane", "oak_fence_gate[facing=north]", False),
        ("tripwire", "tripwire", True),
        ("tripwire", "stone", False),
    ],
)
def test_what_joins_what(block, neighbour, joins):
    assert prop(built({HERE: block, EAST: neighbour}), HERE, "east") == joins


@pytest.mark.parametrize(
    ("above", "arm", "post"),
    [
        ("air", "low", False),
        ("stone", "tall", False),
        ("stone_slab[type=top]", "low", False),
        ("torch", "low", True),
        ("oak_fence", "low", True),
        ("cobblestone_wall", "low", True),
        ("glass_pane[east=true,west=true]", "tall", False),
    ],
)
def test_straight_wall_answers_to_the_block_above(above, arm, post):
    world = built({HERE: "brick_wall", EAST: "stone", WEST: "stone", ABOVE: above})
    assert (prop(world, HERE, "east"), prop(world, HERE, "up")) == (arm, post)


def test_post_runs_down_a_stack_of_walls_at_once():
    world = built({(0, y, 0): "brick_wall" for y in range(5)})
    world.fill((-1, 0, 0), (-1, 4, 0), "stone")
    world.fill((1, 0, 0), (1, 4, 0), "stone")
    assert not prop(world, HERE, "up")
    world.set((0, 4, 1), "stone")
    assert prop(world, HERE, "up")


@pytest.mark.parametrize(
    ("others", "shape"),
    [
        ({(0, 0, -1): "facing=west"}, "outer_left"),
        ({(0, 0, -1): "facing=east"}, "outer_right"),
        ({(0, 0, 1): "facing=west"}, "inner_left"),
        ({(0, 0, 1): "facing=east"}, "inner_right"),
        ({(0, 0, 1): "facing=east,half=top"}, "straight"),
        ({(0, 0, 1): "facing=east", EAST: "facing=north"}, "straight"),
    ],
)
def test_stairs_turn_corners(others, shape):
    stairs = {pos: f"brick_stairs[{given}]" for pos, given in others.items()}
    assert prop(built({HERE: "oak_stairs[facing=north]", **stairs}), HERE, "shape") == shape


def test_grass_is_snowy_under_snow():
    world = built({HERE: "grass_block", ABOVE: "snow"})
    assert prop(world, HERE, "snowy")
    world.set(ABOVE, "air")
    assert not prop(world, HERE, "snowy")


@pytest.mark.parametrize("ground", ["farmland", "dirt_path"])
def test_ground_turns_to_dirt_a_tick_after_a_solid_block_covers_it(ground):
    world = built({HERE: ground, ABOVE: "oak_fence_gate"})
    world.set(ABOVE, "stone")
    assert name(world, HERE) == ground
    world.step()
    assert name(world, HERE) == "dirt"


def test_mushroom_block_never_regrows_its_skin():
    world = built({HERE: "mushroom_stem", EAST: "mushroom_stem"})
    world.set(EAST, "air")
    assert (prop(world, HERE, "east"), prop(world, HERE, "west")) == (False, True)


def test_dripstone_tapers():
    world = built({(0, y, 0): "pointed_dripstone" for y in range(4)})
    thickness = [prop(world, (0, y, 0), "thickness") for y in range(4)]
    assert thickness == ["base", "middle", "frustum", "tip"]


def test_bell_between_walls_keeps_to_the_one_that_is_left():
    world = built({EAST: "stone", HERE: "bell[attachment=single_wall,facing=east]", WEST: "stone"})
    assert prop(world, HERE, "attachment") == "double_wall"
    world.set(EAST, "air")
    assert (prop(world, HERE, "attachment"), prop(world, HERE, "facing")) == ("single_wall", "west")


def test_stem_straightens_when_its_fruit_goes():
    stem = "attached_melon_stem[facing=east]"
    world = built({HERE: "farmland", (1, 1, 0): "melon", ABOVE: stem})
    world.set((1, 1, 0), "air")
    assert world.get(ABOVE) == "minecraft:melon_stem[age=7]"


def test_last_block_of_a_vine_is_its_tip():
    world = built({(0, y, 0): "twisting_vines" for y in range(3)})
    assert name(world, ABOVE) == "twisting_vines_plant"
    world.set((0, 2, 0), "air")
    assert [name(world, HERE), name(world, ABOVE)] == ["twisting_vines_plant", "twisting_vines"]


@pytest.mark.parametrize("block", ["dragon_head", "piglin_wall_head", "bell"])
def test_block_shows_a_signal(block):
    world = built({HERE: block, EAST: "redstone_block"})
    assert prop(world, HERE, "powered")
    world.set(EAST, "air")
    assert not prop(world, HERE, "powered")


def test_lightning_rod_placed_powered_pulses_for_eight_ticks():
    world = built({EAST: "redstone_wire", HERE: "lightning_rod[powered=true]"}, settle=0)
    assert history(world, EAST, "power", 8) == [15] * 7 + [0]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("candle[lit=true]", "candle[candles=1,lit=false,waterlogged=false]"),
        ("potted_poppy", "flower_pot"),
        ("redstone_ore", "redstone_ore[lit=true]"),
        ("sweet_berry_bush[age=3]", "sweet_berry_bush[age=1]"),
        ("cave_vines_plant[berries=true]", "cave_vines_plant[berries=false]"),
    ],
)
def test_click_changes_a_block(before, after):
    world = built({HERE: before})
    world.use(HERE)
    assert world.get(HERE) == f"minecraft:{after}"


def test_bone_meal_on_a_stem_that_its_own_updates_break():
    world = World()
    world.command("setblock 1 1 0 fire strict\nsetblock 2 1 0 pumpkin_stem strict")
    world.bone_meal((2, 1, 0))
    assert world.blocks() == {}
