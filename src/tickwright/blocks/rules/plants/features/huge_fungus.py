"""A huge fungus needs no room: it grows round whatever is in its way."""

from __future__ import annotations

from typing import Any, Final

from tickwright.blocks.kernel.directions import DOWN
from tickwright.blocks.kernel.flags import NORMAL, SHAPES_ONLY
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.states import AIR
from tickwright.blocks.physics.nearby import claim_offset
from tickwright.blocks.registry.traits import Trait
from tickwright.blocks.rules.plants.features.choices import is_among
from tickwright.blocks.rules.plants.nether_vines import place_nether_vines
from tickwright.engine.native import native
from tickwright.engine.rng import Stream

FRINGE: Final = 3  # the lowest layers of the hat, which hang in strands
# For a cell inside the hat, on its side or top, and at a corner.
SHROOMLIGHT_CHANCES: Final = (0.1, 0.0005, 0.01)
WART_CHANCES: Final = (0.2, 0.98, 0.7)
VINE_CHANCES: Final = (0.1, 0.07, 0.083)


@native
def grow_huge_fungus(level: Level, cell: int, config: dict[str, Any], random: Stream) -> None:
    height = 4 + random.below(10)
    height *= 2 if random.below(12) == 0 else 1
    level.set(cell, AIR, SHAPES_ONLY)
    for dy in range(height):
        spot = claim_offset(level, cell, 0, dy, 0)
        is_plant = is_among(level.states, level.state(spot), config["replaceable_blocks"])
        if is_plant or _gives_way(level, spot):
            _clear(level, spot)
            level.set(spot, level.named(config["stem_state"]), NORMAL)
    _place_hat(level, cell, height, config, random)


@native
def _gives_way(level: Level, cell: int) -> bool:
    return level.states.is_a(level.state(cell), Trait.AIR | Trait.REPLACEABLE)


@native
def _clear(level: Level, cell: int) -> None:
    """What stands on something breaks, with its drops."""
    if level.state_beside(cell, DOWN) != AIR:
        level.destroy(cell, NORMAL)


@native
def _place_hat(
    level: Level, cell: int, height: int, config: dict[str, Any], random: Stream
) -> None:
    wart: int = level.named(config["hat_state"])
    has_vines: bool = config["hat_state"] == "minecraft:nether_wart_block"
    depth: int = min(random.below(1 + height // 3) + 5, height)
    for layer in range(depth + 1):
        radius: int = 2 if layer < depth - random.below(3) else 1
        radius = 3 if depth > 8 and layer < 4 else radius
        for dx in range(-radius, radius + 1):
            for dz in range(-radius, radius + 1):
                spot = claim_offset(level, cell, dx, height - depth + layer, dz)
                if not _gives_way(level, spot):
                    continue
                _clear(level, spot)
                edges: int = (abs(dx) == radius) + (abs(dz) == radius)
                edges = edges if edges or layer < depth else 1
                vine_chance: float = 0.0
                if layer < FRINGE:
                    if edges and level.state_beside(spot, DOWN) == wart:
                        level.set(spot, wart, NORMAL)
                    elif edges and random.uniform() < 0.15:
                        level.set(spot, wart, NORMAL)
                        vine_chance = 1 / 11
                elif random.uniform() < SHROOMLIGHT_CHANCES[edges]:
                    level.set(spot, level.named(config["decor_state"]), NORMAL)
                elif random.uniform() < WART_CHANCES[edges]:
                    level.set(spot, wart, NORMAL)
                    vine_chance = VINE_CHANCES[edges]
                if has_vines and random.uniform() < vine_chance:
                    _hang_vines(level, level.beside(spot, DOWN), random)


@native
def _hang_vines(level: Level, cell: int, random: Stream) -> None:
    length = 1 + random.below(5)
    length *= 2 if random.below(7) == 0 else 1
    place_nether_vines(level, cell, DOWN, length + 1, 23 + random.below(3))
