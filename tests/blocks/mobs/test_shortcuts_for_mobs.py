"""Remembered paths, moves, lines of sight and beds change nothing that a mob does."""

import random

import pytest
from blocks.entities.arena import arena, mobs

from tickwright.blocks.controls import level_of
from tickwright.blocks.rules.mobs.ai.path_finder import PathFinder
from tickwright.blocks.rules.mobs.ai.sensing import Sensing

UNDERFOOT = """stone stone slime_block honey_block magma_block soul_sand blue_ice oak_slab oak_fence
    hopper scaffolding powder_snow redstone_ore air""".split()  # noqa: SIM905
IN_THE_WAY = """air air air air stone glass glass_pane oak_fence oak_slab oak_trapdoor[open=true]
    oak_trapdoor oak_fence_gate oak_fence_gate[open=true] ladder cobweb water scaffolding rail
    shulker_box stone_pressure_plate white_carpet sweet_berry_bush[age=2] oak_stairs
    powder_snow redstone_lamp""".split()  # noqa: SIM905
CAGED = ["zombie", "villager", "iron_golem", "pig", "enderman", "snow_golem", "spider", "wither"]
SITES = ["barrel", "lectern", "smoker", "loom", "cauldron", "air", "air", "stone"]


def alike(scene, *arguments):
    return scene(*arguments, shortcuts=True) == scene(*arguments, shortcuts=False)


def yard(reach, **options):
    """At night, with a wall around it."""
    world = arena(floor="bedrock", reach=reach + 1, **options)
    world.fill((-reach - 1, 0, -reach - 1), (reach + 1, 4, reach + 1), "bedrock")
    world.fill((-reach, 0, -reach), (reach, 4, reach), "air")
    world.command("time set 14000")
    return world


def play(world, draw, edit, turns):
    """Edits and runs it by turns, and sometimes goes back."""
    seen, moments = [], []
    for _ in range(turns):
        edit()
        world.step(draw.choice([1, 3, 25, 60, 130]))
        seen.append(world.digest())
        if draw.random() < 0.1:
            moments.append(world.snapshot())
        elif moments and draw.random() < 0.1:
            world.restore(draw.choice(moments))
    return seen


def shared(world, plain):
    return level_of(world).entities.context.shared(plain)


def cage(seed, **options):
    """Mobs stand in a small room, or press toward each other, while its blocks change."""
    world, draw = yard(2, **options), random.Random(seed)
    world.set((-3, 0, 0), "sticky_piston[facing=east]")
    for _ in range(draw.randint(1, 3)):
        pos = draw.uniform(-1, 2), 0, draw.uniform(-1, 2)
        world.summon(draw.choice(CAGED), pos, {"PersistenceRequired": True, "Invulnerable": True})

    def edit():
        x, y, z, luck = draw.randint(-2, 2), draw.randint(0, 2), draw.randint(-2, 2), draw.random()
        if luck < 0.5:
            world.set((x, y, z), draw.choice(IN_THE_WAY))
        elif luck < 0.8:
            world.set((x, -1, z), draw.choice(UNDERFOOT))
        elif luck < 0.9:
            world.set((-4, 0, 0), draw.choice(["redstone_block", "air"]))
        else:
            world.summon(draw.choice(["oak_boat", "zombie", "villager"]), (x + 0.5, y, z + 0.5))

    return play(world, draw, edit, 40)


@pytest.mark.parametrize("seed", range(12))
def test_caged_mobs_are_the_same_without_shortcuts(seed):
    assert alike(cage, seed)


def test_mob_that_stands_still_replays_its_move_until_the_floor_goes():
    world = yard(0)
    world.summon("villager", (0.5, 0, 0.5))
    world.step(50)
    assert level_of(world).entities.bodies[0].locomotion.replays > 30
    world.set((0, -1, 0), "air")
    world.step(5)
    assert mobs(world)[0].pos[1] < 0


def divided_yard(wall, hunter="zombie", **options):
    world = yard(5, **options)
    world.fill((0, 0, -5), (0, 2, 5), wall)
    world.summon(hunter, (-3.5, 0, 0.5), {"PersistenceRequired": True})
    world.summon("villager", (3.5, 0, 0.5), {"NoAI": True})
    return world


def siege(seed, **options):
    """Gaps come and go in the wall between a hunter and its prey."""
    draw = random.Random(seed)
    wall, hunter = draw.choice(["glass", "stone", "oak_fence"]), draw.choice(["zombie", "wither"])
    world = divided_yard(wall, hunter, **options)
    world.rules["mob_griefing"] = False

    def edit():
        pos = draw.choice([-1, 0, 0, 0, 1]), draw.randint(0, 1), draw.randint(-2, 2)
        world.set(pos, draw.choice(IN_THE_WAY))
        if len(mobs(world)) < 3:
            world.summon("villager", (draw.uniform(2, 5), 0, draw.uniform(-4, 5)))

    return play(world, draw, edit, 40)


@pytest.mark.parametrize("seed", range(12))
def test_sieges_are_the_same_without_shortcuts(seed):
    assert alike(siege, seed)


def test_path_is_replayed_until_a_way_opens():
    world = divided_yard("air")
    world.fill((0, 0, -5), (0, 0, 5), "oak_fence")
    world.step(600)
    assert shared(world, PathFinder).replays > 3 and mobs(world)[0].pos[0] < 0.5
    world.set((0, 0, 4), "air")
    world.step(160)
    assert mobs(world)[1].health < 20


def test_wall_is_tried_first_until_it_goes():
    world = divided_yard("stone")
    world.step(400)
    assert shared(world, Sensing).replays > 3 and mobs(world)[1].health == 20
    world.fill((0, 0, -5), (0, 2, 5), "air")
    world.step(120)
    assert mobs(world)[1].health < 20


def put_bed(world, x, z):
    for part, dx in ("foot", 0), ("head", 1):
        world.command(f"setblock {x + dx} 0 {z} red_bed[facing=east,part={part}] strict")


def village(seed, **options):
    """Beds and job sites come and go, near the villagers and where nothing has been before."""
    world, draw = yard(6, **options), random.Random(seed)
    for _ in range(3):
        world.summon("villager", (draw.uniform(-5, 6), 0, draw.uniform(-5, 6)))

    def edit():
        x, z, luck = draw.randint(-6, 5), draw.choice([-6, -3, 0, 6]), draw.random()
        if luck < 0.25:
            put_bed(world, x, z)
        elif luck < 0.35:
            put_bed(world, draw.randint(-50, 50), draw.randint(10, 50))
        elif luck < 0.65:
            world.set((x, 0, z), draw.choice(SITES))
        elif luck < 0.85:
            world.fill((-6, 0, z), (6, 0, z), draw.choice(["air", "air", "barrel"]))
        else:
            world.command(f"time set {draw.choice([3000, 14000])}")

    return play(world, draw, edit, 60)


@pytest.mark.parametrize("seed", range(8))
def test_villages_are_the_same_without_shortcuts(seed):
    assert alike(village, seed)


def test_villager_finds_a_bed_that_is_placed_after_it_has_looked():
    world = yard(6)
    put_bed(world, 30, 30)
    world.summon("villager", (0.5, 0, 0.5))
    world.step(100)
    put_bed(world, 3, 3)
    world.step(800)
    assert "occupied=true" in world.get((4, 0, 3))


def test_enderman_in_a_boat_goes_on_drawing_its_chances():
    def scene(**options):
        world = yard(2, **options)
        rider = {"id": "enderman", "PersistenceRequired": True, "Invulnerable": True}
        world.summon("oak_boat", (0.5, 0, 0.5), {"Passengers": [rider]})
        world.step(50)
        return world.digest()

    assert alike(scene)


def test_idle_strider_goes_on_looking_for_lava():
    def scene(**options):
        world = yard(6, **options)
        world.summon("strider", (0.5, 0, 0.5), {"Invulnerable": True})
        world.step(1500)
        x, _, z = mobs(world)[0].pos
        pool = round(x) + (4 if x < 0 else -4), -1, round(z)
        world.set((pool[0], -2, pool[2]), "stone")
        world.set(pool, "lava")
        world.step(400)
        return world.digest()

    assert alike(scene)
