"""The caches and shortcuts change nothing but the speed."""

import signal

import pytest
from blocks.helpers import built, prop
from blocks.random_buses import compare_build, compare_dense, compare_fanned
from blocks.random_circuits import compare

from tickwright.blocks import World
from tickwright.blocks.controls import level_of
from tickwright.blocks.speed.circuits.report import compiled_share

LINE = {
    (0, 0, 0): "lever[face=floor]",
    (1, 0, 0): "redstone_wire",
    (2, 0, 0): "repeater[facing=west]",
    (3, 0, 0): "redstone_wire",
    (4, 0, 0): "redstone_lamp",
}


def compiled(blocks):
    world = built(blocks)
    level_of(world).circuits.compile(level_of(world))
    assert level_of(world).circuits.active
    return world


def test_random_circuits_give_the_same_blocks_with_shortcuts_on_and_off():
    assert sum(compare(seed) for seed in range(60)) > 1000  # steps in which logic was compiled


def test_a_blocked_hopper_tells_a_comparator_that_its_item_frame_has_gone():
    compare(256, steps=100)


@pytest.mark.parametrize("seed", [*range(40), 494, 571])
def test_dense_logic_queues_its_ticks_in_the_same_order_with_shortcuts_on_and_off(seed):
    compare_dense(seed)


@pytest.mark.parametrize("seed", range(30))
def test_nodes_that_merge_queue_their_ticks_in_the_same_order_as_without_shortcuts(seed):
    compare_fanned(seed)


def test_real_builds_end_the_same_with_shortcuts_on_and_off(shared):
    files = (shared / "builds" / "files").iterdir()
    for path in sorted(path for path in files if path.stat().st_size < 4000)[::8]:
        compare_build(path)


@pytest.mark.parametrize("shortcuts", [True, False])
def test_logic_is_compiled_once_it_has_run_for_a_while_unless_shortcuts_are_off(shortcuts):
    world = built(LINE, shortcuts=shortcuts)
    for _ in range(300):
        world.use((0, 0, 0))
        world.step(8)
    assert level_of(world).circuits.active == shortcuts


def test_compiled_dust_shows_its_power_when_asked():
    world = compiled(LINE)
    world.use((0, 0, 0))
    world.step(2)
    assert prop(world, (3, 0, 0), "power") == 15
    assert level_of(world).circuits.active


def test_a_piston_put_beside_compiled_dust_feels_its_power():
    world = compiled(LINE)
    world.use((0, 0, 0))
    world.step(2)
    world.set((4, 0, 0), "piston[facing=east]")
    world.step(3)
    assert prop(world, (4, 0, 0), "extended")


def test_logic_stays_compiled_under_tickets_and_stalls_with_its_chunk():
    worlds = [built(LINE, loading="tickets", shortcuts=on) for on in (True, False)]
    for world in worlds:
        world.command("forceload add 0 0\nforceload add 900 900")
        for _ in range(2):  # which gives the dust its true shape
            world.use((0, 0, 0))
            world.step(8)
        level_of(world).circuits.compile(level_of(world))
        world.command("forceload remove 900 900")
        world.use((0, 0, 0))
    assert compiled_share(level_of(worlds[0])) == {"compiled": len(LINE)}
    for world in worlds:
        world.command("forceload remove 0 0")
        world.step(9)
        assert prop(world, (4, 0, 0), "lit") is False
        world.command("forceload add 0 0")
        world.step(3)
        assert prop(world, (4, 0, 0), "lit")
    assert worlds[0].digest() == worlds[1].digest()


def test_a_command_far_from_compiled_logic_leaves_it_compiled():
    world = compiled(LINE)
    before = compiled_share(level_of(world))
    world.command("fill 500 0 0 509 9 9 stone")
    assert compiled_share(level_of(world)) == before
    assert before["compiled"]


def test_an_edit_far_from_compiled_logic_leaves_it_compiled():
    world = compiled(LINE)
    world.set((40, 0, 0), "piston")
    assert level_of(world).circuits.active


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs POSIX timers")
@pytest.mark.parametrize("is_compiled", [False, True])
def test_an_interrupt_stops_a_long_step_between_ticks(is_compiled):
    ring = {(0, 0, 0): "repeater[facing=west,delay=4]", (1, 0, 0): "stone"}
    ring |= {(x, 0, 2): "redstone_wire" for x in range(-1, 4)}
    ring |= {(x, 0, z): "redstone_wire" for x in (-1, 3) for z in (0, 1)}
    world = built(ring | {(2, 0, 0): "redstone_wall_torch[facing=east]"}, shortcuts=is_compiled)
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    # It repeats, since Python drops an interrupt that lands in a callback of the collector.
    signal.setitimer(signal.ITIMER_REAL, 0.1, 5)
    try:
        with pytest.raises(KeyboardInterrupt):
            world.step(10**15)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    reached = world.tick
    world.step(5)
    assert world.tick == reached + 5 > 25


def test_setting_a_lever_by_its_state_drives_compiled_logic():
    world = compiled(LINE)
    world.set((0, 0, 0), "lever[face=floor,powered=true]")
    world.step(2)
    assert prop(world, (4, 0, 0), "lit")


def test_a_lamp_goes_out_after_a_restore_to_the_first_tick():
    built = World()
    built.fill((0, -1, 0), (4, -1, 0), "stone")
    row = ["lever[face=floor]", "redstone_lamp", "redstone_wire", "repeater[facing=west]"]
    for x, state in enumerate(row):
        built.set((x, 0, 0), state)
    world = World.from_build(built.to_build())
    world.restore(world.snapshot())
    world.use((0, 0, 0))
    world.use((0, 0, 0))
    world.step(4)
    assert not prop(world, (1, 0, 0), "lit")


def test_compiled_logic_puts_off_the_same_ticks_past_the_cap():
    rows = range(40_000)  # two lamps each, which wait to go out
    worlds = fast, plain = World(), World(shortcuts=False)
    for world in worlds:
        world.fill((0, -1, 0), (0, -1, rows[-1]), "glass")
        for x, state in enumerate(["redstone_lamp", "lever[face=floor]", "redstone_lamp"], -1):
            world.fill((x, 0, 0), (x, 0, rows[-1]), state)
    level_of(fast).circuits.compile(level_of(fast))
    for ticks in (4, 1, 3):
        for world in worlds:
            for z in rows:
                for _ in range(2):
                    world.use((0, 0, z))
            world.step(ticks)
        assert level_of(fast).circuits.active
        assert fast.digest() == plain.digest()


METER = {
    (1, 0, 0): "stone",
    (2, 0, 0): "comparator[facing=west,mode=subtract]",
    (2, 0, 1): "redstone_wire",
    (2, 0, 2): "lever[face=floor]",
}


def hang_frame(world):
    frame = {"Facing": 4, "Item": {"id": "stone"}, "ItemRotation": 4}
    world.summon("item_frame", (0.5, 0.5, 0.5), frame)


def park_cart(world):
    world.set((0, -1, 0), "stone")
    world.set((0, 0, 0), "detector_rail")
    world.set((0, 1, 0), "barrel")
    world.summon("hopper_minecart", (0.5, 0.0625, 0.5))


def block_hopper(world):
    world.set((0, 0, 0), "barrel")
    world.set_items((0, 0, 0), {0: ("stone", 1)})
    world.set((0, -1, 0), "hopper")
    world.set((-1, -1, 0), "redstone_block")
    world.set_items((0, -1, 0), dict.fromkeys(range(5), ("dirt", 1)))


@pytest.mark.parametrize(
    ("prepare", "change", "reads"),
    [
        (World.step, hang_frame, True),
        (hang_frame, lambda world: world.command("kill @e"), False),
        (hang_frame, lambda world: world.command("tp @e 9 9 9"), False),
        (park_cart, lambda world: world.set_items((0, 1, 0), {0: ("stone", 1)}), True),
    ],
)
def test_compiled_comparator_reads_what_changed_with_no_update(prepare, change, reads):
    world = built(METER)
    prepare(world)
    world.use((2, 0, 2))
    world.step(3)
    level_of(world).circuits.compile(level_of(world))
    change(world)
    world.step()
    world.use((2, 0, 2))
    world.step(2)
    assert prop(world, (2, 0, 0), "powered") == reads


def test_compiled_comparator_is_not_fooled_by_a_blocked_hoppers_attempts():
    world = built({pos: METER[pos] for pos in ((1, 0, 0), (2, 0, 0))})
    block_hopper(world)
    world.step(20)
    level_of(world).circuits.compile(level_of(world))
    assert level_of(world).circuits.active
    world.set((-1, -1, 0), "air")
    for _ in range(1000):  # long enough to be compiled again
        world.step()
        assert prop(world, (2, 0, 0), "powered")


def test_torches_that_run_as_one_burn_out_as_they_do_without_shortcuts():
    world = World()
    world.fill((-1, -1, 0), (8, -1, 1), "stone")
    world.set((-1, 0, 0), "lever[face=floor]")
    world.fill((0, 0, 0), (8, 0, 0), "redstone_wire[east=side,west=side]")
    for x in range(0, 9, 2):
        world.set((x, -1, 1), "redstone_wall_torch[facing=south]")
        world.set((x + 1, -1, 1), "air")
    fast, plain = (World.from_build(world.to_build(), shortcuts=on) for on in (True, False))
    assert level_of(fast).circuits.net.memory["leaders"].any()
    lever = next(pos for pos, state in fast.blocks().items() if "lever" in state)
    for _ in range(30):
        for each in fast, plain:
            each.use(lever)
            each.step(2)
        assert fast.pending_ticks() == plain.pending_ticks()
        assert fast.digest() == plain.digest()
    assert "lit=true" not in str(fast.blocks())
