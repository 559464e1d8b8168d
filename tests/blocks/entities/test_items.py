import pytest
from blocks.entities.arena import arena, lying, only, throw


def test_item_accelerates_by_gravity_then_drag():
    world = arena()
    throw(world, (0.5, 5, 0.5))
    world.step(2)
    assert only(world).pos[1] == pytest.approx(5 - 0.04 - (0.04 * 0.98 + 0.04))


@pytest.mark.parametrize(
    ("block", "top"),
    [("oak_slab", 0.5), ("oak_fence", 1.5), ("soul_sand", 0.875), ("white_carpet", 0.0625)],
)
def test_item_lands_on_the_real_shape(block, top):
    world = arena({(0, 0, 0): block})
    throw(world, (0.5, 3, 0.5))
    world.step(40)
    assert only(world).pos == (0.5, top, 0.5)


def test_item_slides_further_on_ice_and_less_far_on_honey():
    def slide(floor):
        world = arena(floor=floor, reach=12)
        throw(world, (0.5, 0, 0.5), velocity=(0.2, 0, 0))
        world.step(100)
        return only(world).pos[0] - 0.5

    assert slide("ice") > 3 * slide("stone") > 3 * slide("honey_block")


def test_item_feels_ice_through_a_slab():
    world = arena({(x, 0, 0): "oak_slab" for x in range(7)}, floor="packed_ice")
    throw(world, (0.5, 0.5, 0.5), velocity=(0.1, 0, 0))
    world.step(60)
    assert only(world).pos[0] > 2.5


def test_like_items_merge_unless_they_would_overflow():
    world = arena()
    for name, count in [("stone", 30), ("stone", 20), ("stone", 20), ("dirt", 1)]:
        throw(world, (0.5, 0, 0.5), name, count)
    world.step(40)
    assert [e.item[1] for e in world.entities()] == [50, 20, 1]


def test_items_merge_only_if_they_have_the_same_owner():
    world = arena()
    for owner in ["", ",Owner:[I;1,2,3,4]", ",Owner:[I;1,2,3,4]", ",Owner:[I;5,6,7,8]"]:
        world.command(f"summon item 0.5 0 0.5 {{Item:{{id:stone}}{owner}}}")
    world.step(40)
    assert sorted(e.item[1] for e in world.entities()) == [1, 1, 2]


def test_item_despawns_at_five_minutes():
    world = arena()
    throw(world, (0.5, 0, 0.5), Age=5990)
    world.step(9)
    assert world.entities()
    world.step()
    assert not world.entities()


@pytest.mark.parametrize("hazard", ["lava", "cactus", "fire"])
def test_hazard_destroys_an_item(hazard):
    world = arena({(0, -1, 0): "netherrack" if hazard == "fire" else "sand", (0, -2, 0): "stone"})
    world.set((0, 0, 0), hazard)
    throw(world, (0.5, 1.2, 0.5))
    world.step(25)
    assert not world.entities()


def test_netherite_outlasts_lava():
    world = arena({(0, 0, 0): "lava"})
    throw(world, (0.5, 0.2, 0.5), "netherite_ingot")
    world.step(25)
    assert lying(world) == {"netherite_ingot": 1}


def test_destroyed_shulker_box_spills_what_it_held():
    world = arena()
    held = [{"slot": 0, "item": {"id": "minecraft:netherite_ingot", "count": 3}}]
    box = {"id": "minecraft:shulker_box", "components": {"minecraft:container": held}}
    world.summon("item", (0.5, 0.1, 0.5), {"Item": box})
    world.set((0, 0, 0), "lava")
    world.step(3)
    assert lying(world) == {"netherite_ingot": 3}


@pytest.mark.parametrize(("block", "step"), [("cobweb", 0.002), ("powder_snow", 0.06)])
def test_item_sinks_at_a_steady_pace(block, step):
    world = arena({(0, 2, 0): block})
    throw(world, (0.5, 2.7, 0.5))
    world.step(3)
    before = only(world).pos[1]
    world.step()
    assert before - only(world).pos[1] == pytest.approx(step)


def test_current_carries_an_item_downstream():
    world = arena({(0, 0, 0): "water"}, reach=9)
    world.step(30)
    throw(world, (1.5, 0, 0.5))
    world.step(30)
    x, _, z = only(world).pos
    assert x > 3
    assert z == pytest.approx(0.5)


def test_item_is_squeezed_out_of_a_block():
    world = arena({(0, 0, 0): "stone"})
    throw(world, (0.8, 0.1, 0.5))
    world.step(20)
    assert only(world).pos[0] > 1.1


def test_block_that_loses_its_support_drops():
    world = arena({(0, 0, 0): "stone", (0, 1, 0): "torch"})
    world.set((0, 0, 0), "air")
    assert lying(world) == {"torch": 1}


def test_falling_item_wakes_a_sleeping_hopper():
    world = arena({(0, 0, 0): "hopper"})
    world.step(20)
    throw(world, (0.5, 4, 0.5), count=7)
    world.step(20)
    assert world.items((0, 0, 0)) == {0: ("minecraft:stone", 7)}


def test_item_bounces_on_slime():
    world = arena(floor="slime_block")
    throw(world, (0.5, 4, 0.5))
    heights = []
    for _ in range(30):
        world.step()
        heights.append(only(world).pos[1])
    assert 0.5 < max(heights[heights.index(0) :]) < 4


def test_item_slides_slowly_down_the_side_of_honey():
    world = arena({(0, y, 0): "honey_block" for y in range(9)})
    throw(world, (1.07, 8, 0.5))
    world.step(25)
    assert -0.2 < only(world).velocity[1] < -0.1


def test_item_that_falls_out_of_the_world_is_gone():
    world = arena()
    throw(world, (20, 0, 0))
    world.step(130)
    assert not world.entities()
