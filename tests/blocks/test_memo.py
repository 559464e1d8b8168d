"""An action is replayed only while all that it read is as it was."""

import random

import pytest
from blocks.helpers import built, name, prop
from blocks.random_machines import compare

from tickwright.blocks import World
from tickwright.blocks.controls import level_of

LEVER = (0, 0, 0)
# The observer's pulse powers the stone at x=2.
PULSER = {LEVER: "lever[face=floor]", (1, 0, 0): "observer[facing=west]", (2, 0, 0): "stone"}


def pulse(world, times=1, ticks=20):
    for _ in range(times):
        world.use(LEVER)
        world.step(ticks)


@pytest.mark.parametrize("seed", range(60))
def test_random_machines_end_the_same_with_shortcuts_on_and_off(seed):
    compare(seed)


def test_a_repeated_action_calls_no_rule():
    rails = {(x, 0, 0): "powered_rail[shape=east_west]" for x in range(3, 11)}
    world = built(PULSER | rails)

    def changes():  # which the level counts for each write, and once for a replay
        before = level_of(world).changes
        pulse(world)
        return level_of(world).changes - before

    first = changes()
    pulse(world, 3)
    assert changes() <= first - 2 * len(rails)


def test_a_block_put_beside_a_repeated_action_feels_it():
    world = built(PULSER)
    pulse(world, 6)
    world.set((3, 0, 0), "copper_bulb")
    pulse(world)
    assert prop(world, (3, 0, 0), "lit")


def test_a_comparator_reads_its_container_afresh():
    chest, comparator = (3, 0, -1), (3, 0, 0)
    world = built(PULSER | {chest: "barrel", comparator: "comparator[facing=north]"})
    pulse(world, 6)
    world.command("setblock 3 0 -1 barrel{Items:[{Slot:0b,id:stone,count:1}]} strict")
    assert not prop(world, comparator, "powered")
    pulse(world)
    assert prop(world, comparator, "powered")


def test_a_hopper_that_a_replay_unlocks_goes_on_moving_items():
    hopper, barrel = (3, 0, 0), (4, 0, 0)
    blocks = PULSER | {barrel: "barrel", hopper: "hopper[facing=east]"}
    worlds = fast, plain = [built(blocks, shortcuts=on) for on in (True, False)]
    for world in worlds:
        world.set_items(hopper, {0: ("stone", 64)})
        for number in range(40):
            pulse(world, ticks=6 + number % 3)
    assert fast.items(barrel) == plain.items(barrel)
    assert fast.items(barrel)[0][1] > 25


def test_a_sensor_placed_later_hears_a_repeated_action():
    far = {(x, 0, 0): "powered_rail[shape=east_west]" for x in range(3, 11)}
    trapdoor = {(11, 0, 0): "observer[facing=west]", (12, 0, 0): "iron_trapdoor"}
    world = built(PULSER | far | trapdoor)
    pulse(world, 6)
    world.set((16, 0, 0), "sculk_sensor")
    world.step(60)
    pulse(world, ticks=10)
    assert prop(world, (16, 0, 0), "sculk_sensor_phase") == "active"


def test_a_border_set_later_stops_a_piston_that_has_pushed_before():
    world = built({LEVER: "lever[face=floor]", (1, 0, 0): "sticky_piston[facing=east]"})
    world.set((2, 0, 0), "stone")
    pulse(world, 6)
    world.command("worldborder set 4")
    pulse(world)
    assert name(world, (2, 0, 0)) == "stone"


def test_a_piston_that_breaks_a_block_drops_it_every_time():
    world = built({LEVER: "lever[face=floor]", (1, 0, 0): "piston[facing=east]"})
    world.fill((-9, -1, -9), (19, -1, 9), "stone")
    for _ in range(5):
        world.set((2, 0, 0), "pumpkin")
        pulse(world, 2)
    assert sum(entity.item[1] for entity in world.entities()) == 5


def test_an_action_with_more_outcomes_than_are_kept_still_acts_on_each():
    def run(shortcuts):
        world, draw = World(shortcuts=shortcuts), random.Random(0)
        world.fill((0, 0, 0), (3, 0, 0), "stone")
        world.set((1, 1, 0), "observer[facing=west]")
        seen = []
        for turn in range(2000):
            world.set((2, 1, 0), f"note_block[note={draw.randrange(25) * (turn % 2)}]")
            world.set((0, 1, 0), "stone" if turn % 2 else "air")
            world.step(3)
            seen.append(world.get((2, 1, 0)))
            world.step(3)
        return seen

    assert run(True) == run(False)


@pytest.mark.parametrize("watch", [World.watch, lambda world, box: world.trace(box=box)])
def test_actions_are_repeated_far_from_a_watched_box_and_not_in_it(watch):
    rails = {(x, 0, 0): "powered_rail[shape=east_west]" for x in range(3, 11)}

    def changes(box):
        world = built(PULSER | rails)
        pulse(world, 3)
        watch(world, box)
        pulse(world, 3)
        before = level_of(world).changes
        pulse(world)
        return level_of(world).changes - before

    far, near = ((500, 0, 0), (505, 5, 5)), ((9, 0, 0), (9, 0, 0))
    assert changes(far) <= changes(near) - 2 * len(rails)
