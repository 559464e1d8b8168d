"""A conduit with a whole frame strikes hostile mobs in the water. That is not simulated."""

from __future__ import annotations

from itertools import product
from typing import Final

from tickwright.blocks.physics.collision.context import EntityContext
from tickwright.blocks.rules.entities.body import Body
from tickwright.engine.native import native

PULSE: Final = 40  # ticks
RANGE: Final = 8
LEAST_FRAME: Final = 16  # blocks, for it to work at all
PRISMARINE = ("prismarine", "prismarine_bricks", "dark_prismarine", "sea_lantern")
POOL = list(product(range(-1, 2), repeat=3))
FRAME = [step for step in product(range(-2, 3), repeat=3) if 0 in step and {-2, 2} & set(step)]


@native
def check_conduits(enemy: Body) -> None:
    blocks, level = enemy.context.blocks, enemy.context.level
    blocks.refresh()
    if not blocks.conduit or level.time % PULSE:
        return
    for dx in range(1 - RANGE, RANGE):
        for dy in range(1 - RANGE, RANGE):
            for dz in range(1 - RANGE, RANGE):
                x, y, z = enemy.cell_x + dx, enemy.cell_y + dy, enemy.cell_z + dz
                if level.states.same_block(blocks.at(x, y, z), blocks.conduit):
                    is_near: bool = dx * dx + dy * dy + dz * dz < RANGE * RANGE
                    if is_near and frame_size(enemy.context, x, y, z) == len(FRAME):
                        level.refuse("minecraft:conduit", level.find(x, y, z), "attack a mob")


@native
def frame_size(context: EntityContext, x: int, y: int, z: int) -> int:
    """How many blocks its frame has, or 0 if it is not in water."""
    for dx, dy, dz in POOL:
        if not context.blocks.is_water(context.blocks.at(x + dx, y + dy, z + dz)):
            return 0
    size: int = 0
    for dx, dy, dz in FRAME:
        block = context.level.states.type_of(context.blocks.at(x + dx, y + dy, z + dz))
        if block.name.removeprefix("minecraft:") in PRISMARINE:
            size += 1
    return size
