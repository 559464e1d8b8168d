"""What is not simulated stands until it would have to act, and then stops the run."""

import pytest
from blocks.helpers import built, prop

from tickwright import TickwrightError
from tickwright.blocks import World
from tickwright.blocks.analysis.info import describe
from tickwright.errors import NotSimulatedError

HERE = (0, 0, 0)
WAITING = [
    "trial_spawner",
    "vault",
    "sculk_shrieker",
]


def loaded(tmp_path, *blocks):
    """A row of blocks along x, each a state and perhaps its data, as a file would give them."""
    states = [block.partition(" ") for block in blocks]
    data = [
        f'{{pos: [{x}, 0, 0], state: "{state}"{nbt and ", nbt: "}{nbt}}}'
        for x, (state, _, nbt) in enumerate(states)
    ]
    file = tmp_path / "row.snbt"
    file.write_text(f"{{size: [{len(blocks)}, 1, 1], data: [{', '.join(data)}], palette: []}}")
    return World.load(file)


@pytest.mark.parametrize("block", WAITING)
def test_with_nobody_near_it_stands_even_when_powered_and_info_lists_it(block):
    world = built({HERE: block, (1, 0, 0): "redstone_block"})
    assert world.at_rest
    assert [gap.name for gap in describe(world.to_build()).not_simulated] == [f"minecraft:{block}"]


@pytest.mark.parametrize("shortcuts", [True, False])
@pytest.mark.parametrize(
    ("block", "reach"),
    [("trial_spawner", 14), ("vault", 4), ("sculk_shrieker", 1)],
)
def test_a_player_coming_near_stops_the_run(block, reach, shortcuts):
    world = built({HERE: block}, shortcuts=shortcuts)
    player = world.players.add("Alex", (reach + 1, 0.5, 0.5))
    world.step(5)
    player.move((reach, 0.5, 0.5))
    with pytest.raises(NotSimulatedError, match=f"{block} at 0,0,0"):
        world.step()


def test_a_trial_spawner_put_beside_a_player_stops_the_run_unless_it_is_inert():
    worlds = [World(), World(inert=["trial_spawner"])]
    for world in worlds:
        world.players.add("Alex", (9, 0, 0))
        world.step(5)
        world.set(HERE, "trial_spawner")
    assert worlds[1].settle(5)
    with pytest.raises(NotSimulatedError, match="spawner at"):
        worlds[0].step()


def test_a_trial_spawner_keeps_the_range_in_its_data(tmp_path):
    world = loaded(tmp_path, "minecraft:trial_spawner {required_player_range: 40}")
    world.players.add("Alex", (30, 0, 0))
    with pytest.raises(NotSimulatedError, match="spawner at"):
        world.step()


def test_a_shrieker_hears_of_a_player_through_a_sensor():
    world = built({HERE: "sculk_shrieker", (6, 0, 0): "sculk_sensor"})
    world.players.add("Alex", (11, 0, 0))
    with pytest.raises(NotSimulatedError, match="shriek"):
        world.step()


def test_a_shrieker_hears_through_a_sensor_that_is_placed_later():
    world = built({HERE: "sculk_shrieker"})
    world.players.add("Alex", (11, 0, 0))
    world.step(3)
    world.set((6, 0, 0), "sculk_sensor")
    with pytest.raises(NotSimulatedError, match="shriek"):
        world.step()


def test_a_trial_under_way_needs_no_player():
    with pytest.raises(NotSimulatedError, match="run a trial"):
        built({HERE: "trial_spawner[trial_spawner_state=ejecting_reward]"})


@pytest.mark.parametrize("block", ["mod:marble", "minecraft:cinnabar"])
def test_an_unknown_block_with_no_properties_or_data_is_a_building_block(tmp_path, block):
    world = loaded(tmp_path, "minecraft:redstone_lamp", block)
    world.set((2, 0, 0), "lever[face=wall,facing=east]")
    world.use((2, 0, 0))
    assert prop(world, HERE, "lit")
    with pytest.raises(TickwrightError, match="a click does nothing"):
        world.use((1, 0, 0))


@pytest.mark.parametrize("block", ["mod:gear{axis:x}", 'mod:gear {id: "mod:gear", speed: 3}'])
def test_any_other_unknown_block_stops_the_run_when_powered(tmp_path, block):
    with pytest.raises(NotSimulatedError, match="mod:gear"):
        loaded(tmp_path, block).set((1, 0, 0), "redstone_block")


def test_a_newer_wall_or_slab_follows_its_family(tmp_path):
    world = loaded(tmp_path, "minecraft:cinnabar_wall", "minecraft:cinnabar_slab{type:top}")
    world.set((-1, 0, 0), "brick_wall")
    assert prop(world, HERE, "west") == "low"
    world.set((1, 1, 0), "redstone_wire")
    world.set((2, 1, 0), "redstone_block")
    world.set((1, -1, 0), "redstone_lamp")
    assert prop(world, (1, 1, 0), "power") == 15
    assert not prop(world, (1, -1, 0), "lit")  # a slab does not conduct
    world.save(tmp_path / "newer.tickwright")
    assert World.load(tmp_path / "newer.tickwright").blocks() == world.blocks()


def test_a_newer_block_keeps_its_name_beside_the_one_that_it_follows(tmp_path):
    world = loaded(tmp_path, "minecraft:ruby_fence")
    world.set((0, 0, 5), "oak_fence")
    names = {state.partition("[")[0] for state in world.blocks().values()}
    assert names == {"minecraft:ruby_fence", "minecraft:oak_fence"}


def test_a_mistyped_slab_is_not_taken_for_a_newer_one():
    with pytest.raises(TickwrightError, match="did you mean stone_slab"):
        World().set(HERE, "stoen_slab")
