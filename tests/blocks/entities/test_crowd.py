import math
import random

import pytest
from blocks.entities.arena import arena, only, throw, track

from tickwright import TickwrightError
from tickwright.blocks import World
from tickwright.blocks.build import Build
from tickwright.blocks.controls import level_of
from tickwright.errors import NotSimulatedError

KINDS = """minecart hopper_minecart chest_minecart furnace_minecart pig zombie armor_stand oak_boat
    arrow small_fireball falling_block item item_frame experience_orb""".split()  # noqa: SIM905
BLOCKS = """air air stone oak_slab rail powered_rail detector_rail redstone_block hopper water ice
    cobweb slime_block honey_block piston[facing=east] sticky_piston[facing=up] sand oak_fence
    stone_pressure_plate tripwire""".split()  # noqa: SIM905


def meddle(world, seed, rounds):
    """Sets blocks and summons entities at random, with time between for them to settle."""
    draw = random.Random(seed)
    for _ in range(rounds):
        for _ in range(3):
            pos = draw.randint(-2, 2), draw.randint(0, 1), draw.randint(-2, 2)
            world.set(pos, draw.choice(BLOCKS))
        nbt = {"Motion": [draw.choice([0, 0, 0.2]), 0, 0], "Item": {"id": "minecraft:stone"}}
        world.summon(draw.choice(KINDS), (draw.uniform(-2, 3), 2, draw.uniform(-2, 3)), nbt)
        world.step(draw.choice([1, 5, 25]))


@pytest.mark.parametrize("seed", range(6))
def test_sleeping_changes_nothing(seed):
    quick, plain = arena(), arena(shortcuts=False)
    for world in (quick, plain):
        meddle(world, seed, 14)
    assert quick.entities() == plain.entities()
    assert quick.digest() == plain.digest()


@pytest.mark.parametrize("seed", range(6, 10))
def test_snapshot_and_save_go_on_exactly(seed, tmp_path):
    world = arena()
    meddle(world, seed, 10)
    snapshot = world.snapshot()
    world.save(tmp_path / "world.tickwright")
    meddle(world, -seed, 5)
    expected = world.entities(), world.digest()
    world.restore(snapshot)
    for again in (world, World.load(tmp_path / "world.tickwright")):
        meddle(again, -seed, 5)
        assert (again.entities(), again.digest()) == expected


def test_bodies_at_rest_need_no_ticks():
    world = arena({(-4, 0, 0): "stone"})
    track(world, 0, 1)
    world.summon("minecart", (0.5, 0.0625, 0.5), {"Passengers": [{"id": "minecraft:pig"}]})
    world.summon("cow", (3.5, 0, -3.5))
    world.summon("armor_stand", (3.5, 1, 3.5))
    world.summon("oak_boat", (-2.5, 0, 3.5))
    world.summon("item_frame", (-2.97, 0.5, 0.5), {"Facing": 5})
    world.step(700)  # new mobs take 30 seconds to grow idle
    assert level_of(world).entities.count == 0


def test_each_of_many_hoppers_finds_its_own_item():
    world = World()
    places = [(x, 0, z) for x in range(-9, 9, 3) for z in range(-9, 9, 3)]
    for number, (x, _, z) in enumerate(places, 1):
        world.set((x, 0, z), "hopper")
        throw(world, (x + 0.9, 2.2, z + 0.1), count=number)
    world.step(10)
    assert [world.items(pos)[0][1] for pos in places] == list(range(1, 37))


def test_positions_count_from_the_origin():
    world = arena(origin=(1000, 64, -1000))
    world.summon("pig", (0.5, 1, 0.5))
    world.step(10)
    assert only(world).pos == (0.5, 0, 0.5)


def test_unknown_entity_in_a_file_stops_the_run_and_is_kept():
    robot = {"id": "mod:robot", "Pos": [0.5, 9.0, 0.5], "Charge": 3}
    with pytest.raises(NotSimulatedError, match="mod:robot at 0,9,0 would act"):
        World.from_build(Build(entities=[robot])).step()
    world = World.from_build(Build(entities=[robot]), inert=["mod:robot"])
    world.step(5)
    assert robot.items() <= world.to_build().entities[0].items()


@pytest.mark.parametrize(
    ("kind", "nbt", "cause"),
    [
        ("robot", {}, "no entity called"),
        ("pig", {"Motion": [1, 2]}, "Motion"),
        ("pig", {"Motion": "abc"}, "Motion"),
        ("pig", {"Rotation": [math.inf, 0]}, "Rotation"),
        ("pig", {"Health": "full"}, "Health"),
        ("tnt", {"fuse": math.nan}, "fuse"),
        ("item", {"Item": {"count": 1}}, "needs an id"),
        ("minecart", {"Passengers": ["pig"]}, "Passengers"),
        ("minecart", {"Passengers": [{"id": "robot"}]}, "no entity called"),
    ],
)
def test_bad_summon_names_its_cause_and_adds_nothing(kind, nbt, cause):
    world = World()
    with pytest.raises(TickwrightError, match=cause):
        world.summon(kind, (0, 0, 0), nbt)
    assert not world.entities()


@pytest.mark.parametrize("speed", [math.nan, math.inf, -1e300, 1e9])
@pytest.mark.parametrize("kind", KINDS)
def test_absurd_speed_leaves_a_finite_position(kind, speed):
    world = arena(reach=1, inert=[kind])
    own = {"Motion": [speed, 0, speed], "tickwright:state": {"tick_count": 0}}
    world.summon(kind, (0.5, 0.5, 0.5), {"Item": {"id": "minecraft:stone"}, **own})
    world.step(2)
    assert all(math.isfinite(sum(entity.pos)) for entity in world.entities())


def test_a_move_past_the_limit_stops_the_run():
    world = arena(reach=1)
    world.summon(
        "tnt", (0.5, 0.5, 0.5), {"Motion": [5000, 0, 0], "tickwright:state": {"tick_count": 0}}
    )
    with pytest.raises(TickwrightError, match="tnt at 0,0,0 would move more than 4,096 blocks"):
        world.step()


def test_a_boat_does_not_pick_up_the_mob_at_the_bottom_of_its_own_pile():
    world = World(inert=["silverfish"])
    world.fill((-3, -1, -3), (3, -1, 3), "stone")
    pile = {"id": "minecraft:oak_boat", "Passengers": [{"id": "minecraft:oak_boat"}]}
    world.summon("silverfish", (0.5, 0, 0.5), {"Passengers": [pile]})
    world.step(5)
    assert [each.vehicle for each in world.entities()] == [None, 1, 2]


def test_a_waterfall_pulls_on_a_lingering_item_as_a_piston_beside_it_moves():
    def run(shortcuts):
        world = World(shortcuts=shortcuts)
        world.command("setblock 1 1 0 piston[facing=east]\nsetblock 1 2 0 redstone_block")
        world.set((1, -1, 0), "stone")
        world.summon("item", (0.5, 0.5, 0.5), {"Item": {"id": "stone"}, "NoGravity": True})
        world.step(20)
        world.command("setblock 0 0 0 water[level=8] strict")
        world.set((1, 2, 0), "air")
        return [world.step() or world.entities() for _ in range(6)]

    assert run(True) == run(False)


def after_a_command(summons, command, shortcuts):
    world = World(shortcuts=shortcuts)
    world.fill((-9, 0, -9), (9, 0, 9), "stone")
    for summon in summons:
        world.summon(*summon)
    world.step(60)
    world.command(command)
    world.step(40)
    return world.entities()


@pytest.mark.parametrize(
    ("summons", "command"),
    [
        ([("minecart", (0.5, 1, 0.5)), ("minecart", (1.5, 1, 1.5))], "rotate @n 45 0"),
        (
            [("item", (0.5, 1, 0.5), {"Item": {"id": "apple"}, "Motion": [0.01, 0, 0]})],
            "data merge entity @n {NoGravity:1b}",
        ),
    ],
)
def test_sleepers_feel_a_turn_and_the_loss_of_gravity(summons, command):
    assert after_a_command(summons, command, True) == after_a_command(summons, command, False)


def test_a_cart_held_on_a_slope_at_the_top_of_a_section_is_always_its_latest_arrival():
    def run(shortcuts):
        world = World(origin=(0, 14, 0), shortcuts=shortcuts)
        world.command("setblock 1 1 0 powered_rail[shape=ascending_west] strict")
        world.set((5, 0, 0), "stone")
        world.summon("minecart", (1.4, 1.75, 0.58))
        world.step(30)
        world.summon("item", (5.5, 1, 0.5), {"Item": {"id": "apple"}})
        world.step(5)
        return world.digest()

    assert run(True) == run(False)
