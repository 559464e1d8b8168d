"""Replayed moves, sleeping carts, vicinities by pistons and searches in crowds change nothing."""

import random

import pytest
from blocks.entities.arena import arena, only, throw

from tickwright.blocks.controls import level_of

BESIDE_TRACK = """air air stone water oak_fence soul_sand hopper glass_pane shulker_box cactus
    cobweb slime_block redstone_block piston[facing=north]
    oak_trapdoor sculk_sensor""".split()  # noqa: SIM905
BY_PISTONS = """air air stone slime_block oak_fence cobblestone_wall honey_block oak_slab rail
    redstone_lamp shulker_box""".split()  # noqa: SIM905
PENNED = ["oak_boat", "minecart", "iron_golem", "enderman", "pig", "armor_stand"]
SOURCES = """barrel chest hopper[facing=north] dropper furnace shulker_box crafter
    chiseled_bookshelf decorated_pot oak_shelf""".split()  # noqa: SIM905


def alike(scene, *arguments):
    return scene(*arguments, shortcuts=True) == scene(*arguments, shortcuts=False)


def depot(**options):
    """A dispenser's track: over a hump, round a bend, and off its end."""
    world = arena(floor="redstone_block", reach=10, **options)
    world.fill((3, 0, 0), (4, 0, 0), "redstone_block")
    for pos in (0, 0, 0), (1, 0, 0), (2, 0, 0), (3, 1, 0), (4, 1, 0), (5, 0, 0), (6, 0, 0):
        world.set(pos, "powered_rail[shape=east_west]")
    for z in range(4):
        world.set((7, 0, z), "rail")
    world.set((-1, 0, 0), "stone")
    return world


def launch(world, kind="minecart", **nbt):
    world.summon(kind, (0.5, 0.0625, 0.5), nbt)


def replays(world):
    return level_of(world).entities.cart_moves.replays


def test_second_cart_replays_the_moves_of_the_first():
    world, ends = depot(), []
    for _ in range(2):
        launch(world)
        before = replays(world)
        world.step(60)
        ends.append((only(world).pos, only(world).velocity))
        world.command("kill @e")
    assert ends[0] == ends[1] and ends[0][0][2] > 4
    assert replays(world) - before > 10


@pytest.mark.parametrize(
    ("pos", "state"),
    [((5, 1, 0), "stone"), ((7, 0, 0), "rail[shape=east_west]"), ((5, 1, 0), "cobweb")],
)
def test_remembered_move_is_dropped_when_a_block_changes(pos, state):
    def scene(**options):
        world, ends = depot(**options), []
        for _ in range(2):
            launch(world)
            world.step(60)
            ends.append(only(world).pos)
            world.command("kill @e")
            world.command(f"setblock {pos[0]} {pos[1]} {pos[2]} {state} strict")
        assert ends[0] != ends[1]
        return ends

    assert alike(scene)


def busy_depot(seed, **options):
    world, draw, seen = depot(**options), random.Random(seed), []
    kind = draw.choice(["minecart", "hopper_minecart", "chest_minecart", "furnace_minecart"])
    for turn in range(14):
        if draw.random() < 0.5:
            pos = draw.randint(0, 8), draw.randint(0, 2), draw.choice([-1, 1, 1, 2, 0])
            if "rail" not in world.get(pos):
                world.set(pos, draw.choice(BESIDE_TRACK))
        if draw.random() < 0.2:
            throw(world, (draw.uniform(0, 8), 2, 0.5))
        if draw.random() < 0.15:
            world.summon(draw.choice(PENNED), (7.5, 0.1, draw.uniform(0, 4)), {"NoAI": True})
        cargo = [{"Slot": 0, "id": "minecraft:stone", "count": draw.choice([1, 1, 64])}]
        riders = [{"id": "pig", "NoAI": True}] * (draw.random() < 0.2)
        launch(world, kind, Items=cargo, Passengers=riders)
        world.step(draw.choice([9, 30, 45]))
        seen.append((world.entities(), world.digest()))
        if turn % 3:
            world.command("kill @e")
    return seen


@pytest.mark.parametrize("seed", range(8))
def test_busy_depot_is_the_same_without_shortcuts(seed):
    assert alike(busy_depot, seed)


def filter_cart(world):
    """It has room only for dirt."""
    cargo = [{"Slot": slot, "id": "minecraft:dirt", "count": 60} for slot in range(5)]
    world.summon("hopper_minecart", (0.5, 0.0625, 0.5), {"Items": cargo})


@pytest.mark.parametrize("source", ["barrel", "chest", "hopper[facing=north]"])
def test_hopper_cart_sleeps_after_a_failed_pull(source):
    world = arena({(0, 1, 0): source, (0, 0, 0): "rail"})
    world.set_items((0, 1, 0), {0: ("stone", 5)})
    filter_cart(world)
    world.step(20)
    assert world.at_rest
    world.set_items((0, 1, 0), {0: ("stone", 5), 1: ("dirt", 2)})
    world.step(2)
    assert only(world).contents[0] == ("minecraft:dirt", 62)


def failed_pulls(seed, **options):
    """Comparators come and go around a container that a cart keeps failing to pull from."""
    draw, seen = random.Random(seed), []
    world = arena({(0, 1, 0): draw.choice(SOURCES), (0, 0, 0): "rail"}, **options)
    world.fill((1, 0, -1), (3, 0, 1), "stone")
    filter_cart(world)
    for _ in range(16):
        luck, x = draw.random(), draw.randint(1, 3)
        if luck < 0.35:
            item = "book" if "book" in world.get((0, 1, 0)) else draw.choice(["stone", "dirt"])
            world.set_items((0, 1, 0), {0: (item, 1 if item == "book" else draw.choice([1, 23]))})
        else:
            states = ["comparator[facing=west]", "comparator[facing=east]", "stone", "air"]
            states += ["redstone_block", "composter[level=3]"]
            state, how = draw.choice(states), draw.choice(["strict", "replace"])
            world.command(f"setblock {x} 1 {draw.choice([0, 0, 0, 1])} {state} {how}")
        world.step(draw.choice([1, 3, 12]))
        seen.append(world.digest())
    return seen


@pytest.mark.parametrize("seed", range(12))
def test_failed_pulls_are_the_same_without_shortcuts(seed):
    assert alike(failed_pulls, seed)


def beside_pistons(seed, **options):
    """Bodies linger in a pit, while pistons move the blocks around them."""
    draw, seen = random.Random(seed), []
    world = arena(**options)
    pistons = {(-2, 0, 0): "east", (3, -1, 0): "west", (0, -3, 1): "up", (1, 1, -2): "south"}
    for pos, facing in pistons.items():
        world.set(pos, f"sticky_piston[facing={facing}]")
    for _ in range(2):
        nbt = {"NoAI": draw.random() < 0.3}
        world.summon(draw.choice(PENNED), (draw.uniform(0, 2), 0, draw.uniform(0, 2)), nbt)
    world.step(30)
    for _ in range(25):
        pos = draw.choice([(-1, 0, 0), (2, -1, 0), (0, -2, 1), (0, -1, 1), (1, 1, -1), (1, 3, 1)])
        if draw.random() < 0.5:
            world.set(pos, draw.choice(BY_PISTONS))
        x, y, z = draw.choice(list(pistons))
        world.set((x, y - 1, z), draw.choice(["redstone_block", "stone"]))
        world.step(draw.choice([1, 2, 5, 20]))
        seen.append((world.entities(), world.digest()))
    return seen


@pytest.mark.parametrize("seed", range(8))
def test_bodies_beside_pistons_are_the_same_without_shortcuts(seed):
    assert alike(beside_pistons, seed)


def test_sleeper_ignores_a_lamp_but_not_the_loss_of_it():
    world = arena({(0, -1, 0): "redstone_lamp"})
    world.summon("armor_stand", (0.5, 0, 0.5))
    world.step(20)
    world.set((0, -1, 0), "redstone_lamp[lit=true]")
    world.step()
    assert world.at_rest
    world.set((0, -1, 0), "air")
    world.step(5)
    assert only(world).pos[1] < 0


@pytest.mark.parametrize("crowd", [0, 300])
@pytest.mark.parametrize("x", [0, -1, 255, 256, -257])
def test_plate_counts_only_what_is_on_it(crowd, x):
    """The index's tables repeat, and a crowd takes up all of its bitsets."""
    world = arena({(x, -1, 0): "stone", (x, 0, 0): "light_weighted_pressure_plate"}, reach=0)
    for number in range(crowd):
        throw(world, (x + 0.5, 9, 3.5 + number), "shears", NoGravity=True)
    for away in 0, 0, 0, 128, 256, -256, 512:
        throw(world, (x + away + 0.5, 0, 0.5), "shears", NoGravity=True)
    world.step(12)
    assert world.get((x, 0, 0)).endswith("[power=3]")
