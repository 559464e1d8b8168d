"""Dense machinery that does the same things again and again, with the shortcuts on and off.

Between repeats something changes that the memo must notice. `python random_machines.py N` runs N
seeds.
"""

import random
import sys
from contextlib import suppress

from tickwright import TickwrightError
from tickwright.blocks import World

LEVEL = ["north", "south", "west", "east"]
SIDES = [*LEVEL, "up", "down"]
CONTAINERS = ("hopper", "dropper", "barrel", "chest", "furnace", "crafter")
RARE = """sculk_sensor sand water grass_block copper_trapdoor copper_bulb oak_leaves cauldron cake
    chest shulker_box detector_rail lightning_rod oak_door oak_fence_gate tnt ice player_head
    oak_slab[waterlogged=true] oak_stairs target rail composter[level=7] white_carpet""".split()  # noqa: SIM905


def part(rng, pistons):
    facing, level = rng.choice(SIDES), rng.choice(LEVEL)
    weights = {
        f"observer[facing={facing}]": 22,
        f"{rng.choice(['piston', 'sticky_piston'])}[facing={facing}]": pistons,
        rng.choice(["slime_block", "honey_block", "redstone_block"]): pistons / 3,
        "redstone_wire": 14,
        f"repeater[facing={level},delay={rng.choice([1, 1, 2])}]": 5,
        f"comparator[facing={level},mode={rng.choice(['compare', 'subtract'])}]": 7,
        "redstone_torch": 2,
        rng.choice(["powered_rail", "activator_rail"]): 6,
        rng.choice(["note_block", "iron_trapdoor", "redstone_lamp"]): 7,
        rng.choice(["cobblestone_wall", "glass_pane", "scaffolding"]): 3,
        f"hopper[facing={rng.choice([*LEVEL, 'down'])}]": 4,
        rng.choice([f"dropper[facing={facing}]", "barrel", "chest", "furnace", "crafter"]): 6,
        "lever[face=floor]": 4,
        rng.choice(RARE): 3,
        "stone": 16,
        "air": 8,
    }
    return rng.choices(list(weights), list(weights.values()))[0]


def disturbance(rng, cells, blocks, pistons):
    x, y, z = pos = rng.choice(cells)
    holders = [p for p, state in blocks.items() if state[10:].startswith(CONTAINERS)] or cells
    holder, state, count = rng.choice(holders), part(rng, pistons), rng.choice([1, 30, 64])
    frame = {"Facing": rng.randrange(2, 6), "Item": {"id": "stone"}, "ItemRotation": count % 8}
    loot = '{LootTable:"minecraft:chests/simple_dungeon"}'
    return rng.choice(
        [
            lambda w: w.set(pos, state),
            lambda w: w.set_items(holder, {0: ("stone", count)}),
            lambda w: w.set_items(holder, {0: ("ender_pearl", 16)}),
            lambda w: w.set_items(holder, {}),
            lambda w: w.command("data merge block {} {} {} ".format(*holder) + loot),
            lambda w: w.summon("item_frame", (x + 0.5, y + 0.5, z + 0.5), frame),
            lambda w: w.summon("item", (x + 0.5, y + 1, z + 0.5), {"Item": {"id": "dirt"}}),
            lambda w: w.command("kill @e"),
            lambda w: w.command(f"gamerule randomTickSpeed {count * 5}"),
            lambda w: w.command(f"worldborder set {count % 9 + 6}"),
            lambda w: w.set((0, 9, 0), "sculk_sensor"),
            lambda w: w.use(pos),
        ]
    )


def changes(trace):
    return [(entry.tick, entry.pos, entry.block) for entry in trace if entry.kind == "change"]


def compare(seed, rounds=24):
    rng = random.Random(seed)
    version = rng.choice([None] * 5 + ["1.18.2"])
    worlds = fast, plain = [World(version=version, shortcuts=on) for on in (True, False)]

    def both(action):
        for world in worlds:
            with suppress(TickwrightError):
                action(world)

    width, height, depth = rng.choice([(6, 2, 5), (9, 1, 8), (4, 4, 4)])
    cells = [(x, y, z) for y in range(height) for x in range(width) for z in range(depth)]
    pistons = rng.choice([0, 4, 14])
    both(lambda w: w.fill((-1, -1, -1), (width, -1, depth), "stone"))
    for cell, state in [(cell, part(rng, pistons)) for cell in cells]:
        both(lambda w, cell=cell, state=state: w.set(cell, state))
    both(lambda w: w.step(10))
    blocks = plain.blocks()
    inputs = [p for p, state in blocks.items() if "lever" in state or "note" in state] or cells
    inputs = rng.sample(inputs, min(len(inputs), 3))
    corner = rng.choice(cells)
    box, clients, traces = (corner, (corner[0] + 1, corner[1] + 1, corner[2] + 1)), [], []
    start = [world.snapshot() for world in worlds] if rng.random() < 0.6 else None
    for number in range(rounds):
        if start and rng.random() < 0.5:
            for world, snapshot in zip(worlds, start, strict=True):
                world.restore(snapshot)
        if rng.random() < 0.4:
            both(disturbance(rng, cells, blocks, pistons))
        if number == rounds // 3 and seed % 4 == 0:
            clients = [world.watch(box) for world in worlds]
        if number == rounds // 3 and seed % 4 == 1:
            traces = [world.trace(box=box) for world in worlds]
        for pos in inputs:
            ticks = rng.choice([6, 6, 6, 1])
            both(lambda w, pos=pos: w.use(pos))
            both(lambda w, ticks=ticks: w.step(ticks))
        assert fast.pending_ticks() == plain.pending_ticks(), (seed, number)
    assert not clients or clients[0].packets == clients[1].packets, seed
    assert not traces or changes(traces[0]) == changes(traces[1]), seed
    assert fast.blocks() == plain.blocks(), seed
    assert fast.digest() == plain.digest(), seed


if __name__ == "__main__":
    count, failed = int(sys.argv[1]), 0
    for seed in range(count):
        try:
            compare(seed)
        except AssertionError as error:
            failed += 1
            print("differs:", error)
    print(f"{count - failed} passed, {failed} failed")
    sys.exit(bool(failed))
