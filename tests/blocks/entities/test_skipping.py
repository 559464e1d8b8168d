"""What bodies remember of their surroundings, and the ticks that they skip, change nothing."""

import ast
import random
from contextlib import suppress
from pathlib import Path

import pytest
from blocks.entities.arena import arena, lying, only, throw, track

from tickwright import TickwrightError
from tickwright.blocks import rules
from tickwright.blocks.physics.collision.block_physics import BlockEffect, effect_by_name
from tickwright.blocks.rules.catalogue import catalogue

GROUND = """stone stone stone ice blue_ice soul_sand oak_slab hopper slime_block honey_block air
    magma_block oak_fence piston[facing=up] redstone_block water""".split()  # noqa: SIM905
CLUTTER = """air air air air water glass cobweb oak_fence white_carpet oak_trapdoor sand lava
    light_weighted_pressure_plate piston[facing=east] redstone_block chest""".split()  # noqa: SIM905
RAILS = ["rail"] * 4 + ["powered_rail"] * 4 + ["detector_rail", "activator_rail"]
CARTS = ["minecart", "minecart", "hopper_minecart", "chest_minecart", "furnace_minecart"]
FIXTURES = """tripwire big_dripleaf sculk_sensor shulker_box scaffolding ladder powder_snow fire
    redstone_ore farmland turtle_egg red_bed campfire water_cauldron[level=3] sweet_berry_bush
    bubble_column lily_pad stone_pressure_plate oak_button[face=floor] oak_fence_gate composter
    rail detector_rail powered_rail activator_rail pointed_dripstone cactus snow tnt anvil
    sticky_piston[facing=up] oak_stairs[waterlogged=true] bamboo""".split()  # noqa: SIM905
IDLERS = """armor_stand pig zombie iron_golem shulker slime bat cod oak_boat oak_chest_boat minecart
    chest_minecart hopper_minecart tnt_minecart item item item_frame arrow trident fireball
    end_crystal experience_orb painting""".split()  # noqa: SIM905


def litter(world, draw):
    """Items come to rest on mixed ground, which now and then changes under or beside them."""
    for _ in range(2):
        x, z = draw.randint(-3, 3), draw.randint(-3, 3)
        world.set((x, -1, z), draw.choice(GROUND))
        world.set((z, 0, x), draw.choice(CLUTTER))
    for _ in range(3):
        pos = draw.uniform(-3, 4), draw.uniform(0, 1), draw.uniform(-3, 4)
        speed = draw.choice([0, 0.002, 0.1]), 0, draw.choice([0, -0.05])
        age = draw.choice([0, 0, 5800, -32768])
        throw(world, pos, draw.choice(["stone", "dirt"]), draw.choice([1, 40]), speed, Age=age)
    if draw.random() < 0.2:
        world.summon(draw.choice(["oak_boat", "pig", "hopper_minecart"]), pos)
    world.step(draw.choice([1, 7, 50, 130]))


def lay_loop(world, draw):
    sides = [(x, z) for z in (-5, 5) for x in range(-5, 6)]
    sides += [(x, z) for x in (-5, 5) for z in range(-4, 5)]
    for x, z in sorted(sides, key=lambda pos: abs(pos[0]) == abs(pos[1])):
        world.set((x, -1, z), draw.choice(["redstone_block"] * 6 + ["stone", "hopper"]))
        shape = "east_west" if abs(z) == 5 else "north_south"
        world.set((x, 0, z), f"{'rail' if abs(x) == abs(z) else draw.choice(RAILS)}[shape={shape}]")


def traffic(world, draw):
    """Carts go round a loop, past clutter, and into each other."""
    along = draw.randint(-4, 4)
    world.set((along, draw.randint(0, 1), draw.choice([-6, -4, 4, 6])), draw.choice(CLUTTER))
    if len(world.entities()) < 4:
        nbt = {"Motion": [draw.uniform(-0.5, 0.5), 0, 0], "Fuel": 90, "PushX": 0.1}
        nbt["Items"] = [{"Slot": 0, "id": "minecraft:stone", "count": 9}]
        world.summon(draw.choice(CARTS), (along + 0.5, 0.0625, draw.choice([-4.5, 5.5])), nbt)
    elif draw.random() < 0.5:
        nbt = {"Item": {"id": "minecraft:stone"}}
        world.summon(draw.choice(["item", "pig", "armor_stand"]), (5.5, 0.5, along), nbt)
    world.step(draw.choice([3, 20, 60]))


def lull(world, draw):
    """A few bodies of any kind are heaped together, and have time to rest after each change."""
    x, y, z = cell = draw.randint(0, 1), draw.choice([-1, -1, 0, 0, 1, 2]), draw.randint(0, 1)
    block, count = draw.choice(GROUND + CLUTTER + FIXTURES), len(world.entities())
    luck = draw.random()
    if count < 2 or luck < 0.2:
        nbt = {"Item": {"id": "minecraft:stone"}, "NoAI": draw.random() < 0.3, "Facing": 1}
        nbt["Health"] = draw.choice([1, 20])
        if draw.random() < 0.15:
            nbt["Passengers"] = [{"id": draw.choice(IDLERS), "Item": nbt["Item"]}]
        world.set((x, 0, z), block)
        world.summon(draw.choice(IDLERS), (x + 0.5, draw.choice([0, 1, 3]), z + 0.5), nbt)
    elif luck < 0.7:
        world.set(cell, block)
    elif luck < 0.8:
        with suppress(TickwrightError):
            world.use((x, 0, z))
    else:
        target = f"@e[limit=1,sort=nearest,x={x},y={y},z={z}]"
        world.command(draw.choice([f"kill {target}", f"tp {target} {z} {y + 1} {x}"]))
    world.step(draw.choice([1, 5, 60, 110]))


def play(scene, seed, **options):
    world, draw = arena(reach=7, **options), random.Random(seed)
    if scene in (traffic, loading_bay):
        lay_loop(world, draw)
    seen = []
    for turn in range(12):
        scene(world, draw)
        if turn == 5:
            snapshot = world.snapshot()
        if turn == 8:
            world.restore(snapshot)
        if turn % 3 == 2:
            seen.append((world.entities(), world.digest()))
    return seen


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("scene", [litter, traffic, lull])
def test_random_scene_is_the_same_without_shortcuts(scene, seed):
    assert play(scene, seed) == play(scene, seed, shortcuts=False)


def test_item_that_lies_still_despawns_on_time():
    world = arena()
    throw(world, (0.5, 0, 0.5), Age=5700)
    world.step(299)
    assert lying(world) == {"stone": 1}
    world.step()
    assert not lying(world)


def test_item_that_lies_still_falls_when_its_floor_goes():
    world = arena()
    throw(world, (0.5, 0, 0.5))
    world.step(200)
    world.set((0, -1, 0), "air")
    world.step(8)
    assert only(world).pos[1] < -0.5


def test_cart_stops_at_a_block_put_on_a_track_that_it_knows():
    world = arena()
    track(world, -5, 5)
    world.summon("minecart", (-4.5, 0.0625, 0.5), {"Motion": [0.4, 0, 0]})
    start = world.snapshot()
    world.step(30)
    world.restore(start)
    world.set((0, 0, 0), "stone")
    world.step(30)
    assert only(world).pos[0] == pytest.approx(-0.49)


def test_every_block_that_hears_of_entities_is_known_to_them():
    hearing = {
        (file.stem, owner.name)
        for file in Path(rules.__file__).parent.rglob("*.py")
        for owner in ast.parse(file.read_text("utf-8")).body
        if isinstance(owner, ast.ClassDef)
        and {"entity_inside", "step_on"} & {getattr(member, "name", "") for member in owner.body}
    }
    names = [
        name
        for name, make in catalogue().items()
        if hearing
        & {(kind.__module__.split(".")[-1], kind.__name__) for kind in type(make()).__mro__}
    ]
    assert "minecraft:hopper" in names
    assert not [name for name in names if effect_by_name().get(name, 0) < BlockEffect.SENSITIVE]


def test_body_that_cannot_sleep_still_falls_after_a_long_wait():
    world = arena({(0, 0, 0): "tripwire"})
    world.summon("armor_stand", (0.5, 0, 0.5))
    world.step(100)
    world.set((0, -1, 0), "air")
    world.step(10)
    assert only(world).pos[1] < -1


def test_entity_that_is_not_simulated_stops_every_run():
    world = arena()
    world.summon("fishing_bobber", (0.5, 0, 0.5))
    for _ in range(5):
        with pytest.raises(TickwrightError, match="not simulated"):
            world.step()


@pytest.mark.parametrize("block", ["fire", "scaffolding"])
def test_cart_falls_through_a_mob_that_dies_or_starts_to_climb(block):
    world = arena()
    world.summon("iron_golem", (0.5, 0, 0.5), {"NoAI": 1, "Health": 1})
    world.summon("minecart", (0.5, 3, 0.5))
    world.step(60)
    assert only(world, "minecart").pos[1] == pytest.approx(2.7)
    world.set((0, 0, 0), block)
    world.step(8)
    assert only(world, "minecart").pos[1] < 2


def test_mob_that_cannot_be_pushed_goes_on_pushing():
    def pushed(shortcuts):
        world = arena(shortcuts=shortcuts)
        world.summon("pig", (0.5, 0, 0.5), {"NoAI": 1, "Passengers": [{"id": "bat"}]})
        world.summon("cow", (0.9, 0, 0.5), {"NoAI": 1})
        world.step(10)
        return only(world, "cow").velocity

    assert pushed(True) == pushed(False) != (0, 0, 0)


def test_open_shulker_box_is_one_box_with_no_seam_under_its_lid():
    world = arena({(0, 0, 0): "shulker_box"})
    world.use((0, 0, 0))
    world.step(15)
    world.summon("armor_stand", (0.5, 1.25, 0.5))
    world.step(20)
    assert only(world).pos[1] == 0


def test_item_on_a_bed_does_not_lie_still_between_bounces():
    def heights(shortcuts):
        world = arena({(0, 0, 0): "red_bed"}, shortcuts=shortcuts)
        seen = []
        for drop in range(8):
            throw(world, (0.5, 1 + drop / 3, 0.5), "iron_sword")
            world.step(50)
            seen.append(world.entities())
        return seen

    assert heights(True) == heights(False)


def test_world_border_is_no_floor_for_a_boat_that_lies_across_it():
    def slide(border):
        world = arena(floor="blue_ice")
        world.command(f"worldborder set {border}")
        world.summon("oak_boat", (3.9, 0, -2.5), {"Motion": [0, 0, 0.1]})
        world.step(20)
        return only(world).pos

    assert slide(8) == slide(100)


@pytest.mark.parametrize("block", ["barrel", "chest[type=left]", "hopper[facing=north]", "furnace"])
def test_hopper_cart_under_an_empty_container_wakes_for_an_item(block):
    world = arena({(0, 1, 0): block, (0, 0, 0): "rail"})
    filled = (0, 1, 0)
    if "chest" in block:
        world.command("setblock 1 1 0 chest[type=right] strict")
        world.command(f"setblock 0 1 0 {block} strict")
        filled = (1, 1, 0)
    world.summon("hopper_minecart", (0.5, 0.0625, 0.5))
    world.step(20)
    assert world.at_rest
    world.set_items(filled, {2: ("stone", 3)})
    world.step(3)
    assert only(world).contents == {0: ("minecraft:stone", 3)}


def loading_bay(world, draw):
    """Carts and items pass between hoppers that fill and empty them."""
    for _ in range(3):
        pos = draw.randint(-4, 4), draw.choice([0, 1]), draw.choice([-5, -4, 4, 5, 6])
        if pos[1] or abs(pos[2]) != 5:
            way = draw.choice(["down", "north", "south"])
            world.set(pos, draw.choice([f"hopper[facing={way}]"] * 3 + ["barrel"]))
            world.set_items(pos, {0: ("dirt", draw.choice([1, 9]))})
    traffic(world, draw)


@pytest.mark.parametrize("seed", range(12))
def test_hoppers_beside_a_track_work_the_same_without_shortcuts(seed):
    assert play(loading_bay, seed) == play(loading_bay, seed, shortcuts=False)
