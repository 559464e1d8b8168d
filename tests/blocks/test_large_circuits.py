"""What watches, edits or restores a part of a large circuit costs only that part."""

import random
from functools import cache

import pytest
from blocks.helpers import prop
from blocks.random_buses import dense_logic

from tickwright import TickwrightError
from tickwright.blocks import World
from tickwright.blocks.controls import level_of
from tickwright.blocks.speed.circuits.report import compiled_share

ROWS, LENGTH = 70, 64
FIRST_ROW = ((0, 0, 0), (LENGTH + 2, 0, 0))


@cache
def delay_lines():
    """Rows of a lever, repeaters, dust and a lamp."""
    world = World()
    world.fill((0, -1, 0), (LENGTH + 2, -1, 2 * ROWS), "stone")
    for z in range(0, 2 * ROWS, 2):
        world.set((0, 0, z), "lever[face=floor]")
        world.fill((1, 0, z), (LENGTH, 0, z), "repeater[facing=west]")
        world.set((LENGTH + 2, 0, z), "redstone_lamp")
        world.set((LENGTH + 1, 0, z), "redstone_wire[east=side,west=side]")
    return world.to_build()


def pair():
    build = delay_lines()
    return [World.from_build(build, shortcuts=on) for on in (True, False)]


def share(world):
    counts = compiled_share(level_of(world))
    return counts["compiled"] / counts.total()


def play(world):
    for z in 0, 2, 40, 0:
        world.use((0, 0, z))
        world.step(47)
    world.step(100)


def test_a_client_of_a_box_sees_all_of_it_and_leaves_the_rest_compiled():
    fast, plain = pair()
    boxed, whole = fast.watch(FIRST_ROW), plain.watch()
    play(fast), play(plain)
    inside = [packet for packet in whole.packets if packet.pos is None or packet.pos[2] == 0]
    assert boxed.packets == inside
    assert len(inside) > 2 * LENGTH
    assert share(fast) > 0.9
    assert fast.digest() == plain.digest()


def test_a_client_of_a_box_refuses_what_is_outside_it():
    world = World()
    client = world.watch(((0, 0, 0), (3, 3, 3)))
    with pytest.raises(TickwrightError, match="4,0,0 is outside the box"):
        client.get((4, 0, 0))
    with pytest.raises(TickwrightError, match="already watching"):
        world.watch()


def test_a_client_of_a_box_sees_entities_come_and_go():
    world = World()
    client = world.watch(((0, -9, 0), (3, -3, 3)))
    world.summon("item", (1.5, 0, 1.5), {"Item": {"id": "stone"}})
    world.step(40)
    kinds = [packet.kind for packet in client.packets if packet.kind.endswith("entity")]
    assert (kinds[0], kinds[-1]) == ("add_entity", "remove_entity")


def test_a_trace_of_a_box_has_all_of_it_and_leaves_the_rest_compiled():
    fast, plain = pair()
    with fast.trace(box=FIRST_ROW, kinds=["change", "tick"]) as boxed, plain.trace() as whole:
        play(fast), play(plain)
        assert share(fast) > 0.9
    expected = whole.where(box=FIRST_ROW, kinds=["change", "tick"])
    assert [entry[1:6] for entry in boxed] == [entry[1:6] for entry in expected]
    assert len(expected) > 4 * LENGTH


def test_a_whole_trace_beside_one_of_a_box_misses_nothing():
    fast, _ = pair()
    with fast.trace(box=FIRST_ROW), fast.trace() as whole:
        play(fast)
    assert len(whole.where(box=((0, 0, 40), (LENGTH, 0, 40)), kinds="change")) == LENGTH + 1


def test_logic_runs_on_alike_under_a_border():
    worlds = fast, plain = pair()
    for world in worlds:
        world.command("worldborder set 1000")
        world.command("setblock 0 0 4 redstone_block", at=90)
        play(world)
    assert share(fast) > 0.9
    assert fast.digest() == plain.digest()


def test_a_piston_in_a_large_circuit_moves_a_compiled_lamp_as_it_is():
    worlds = fast, plain = pair()
    for world in worlds:
        world.fill((LENGTH + 2, 1, 0), (LENGTH + 2, 10, 0), "stone")
        world.set((LENGTH + 2, -1, 0), "air")
        world.set((LENGTH + 2, 11, 0), "piston[facing=down]")
        level_of(world).prepare_to_edit_all()
        level_of(world).prepare_to_run()
        world.use((0, 0, 0))
        world.step(140)
        world.set((LENGTH + 2, 12, 0), "redstone_block")
        world.step(4)
    assert prop(fast, (LENGTH + 2, -1, 0), "lit")
    assert fast.digest() == plain.digest()


@pytest.mark.parametrize("seed", range(8))
def test_a_restore_puts_back_all_that_changed(seed):
    rng = random.Random(seed)
    small = World.from_build(dense_logic(rng)[0])
    worlds = fast, plain = pair()
    for world in worlds:
        for (x, y, z), state in small.blocks().items():
            world.command(f"setblock {x} {y + 20} {z} {state} strict")
        world.step(30)
        level_of(world).prepare_to_edit_all()
        level_of(world).prepare_to_run()
    levers = [pos for pos, state in plain.blocks().items() if "lever" in state and pos[1] > 9]
    starts = [world.snapshot() for world in worlds]
    for _ in range(8):
        clicks = rng.choices([*levers, (0, 0, 0)], k=3)
        ticks = rng.choice([1, 2, 5, 12])
        for world, start in zip(worlds, starts, strict=True):
            world.restore(start)
            for pos in clicks:
                world.use(pos)
                world.step(ticks)
        assert fast.pending_ticks() == plain.pending_ticks()
        if ticks == 2:
            assert fast.blocks() == plain.blocks()
    assert fast.digest() == plain.digest()
