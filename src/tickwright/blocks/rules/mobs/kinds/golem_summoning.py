"""Where villagers' iron golem appears."""

from __future__ import annotations

from typing import Final

from tickwright.blocks.kernel.block_set import full_names
from tickwright.blocks.kernel.directions import UP
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.properties import Role
from tickwright.blocks.physics.collision.context import EntityContext
from tickwright.blocks.registry.traits import Trait
from tickwright.blocks.rules.entities.body import Body
from tickwright.engine.native import native

TRIES: Final = 10
ACROSS: Final = 8
HEIGHT: Final = 6
HALF_WIDTH: Final = 0.7
NO_FOOTING = "#leaves cobweb cactus conduit ice frosted_ice tnt glowstone beacon sea_lantern"
NO_ROOM = "#prevent_mob_spawning_inside #fire powder_snow wither_rose sweet_berry_bush cactus"


@native
def summon_golem(villager: Body) -> bool:
    """In each of ten columns it takes the highest footing, and gives up if that has no room."""
    context, level = villager.context, villager.context.level
    for _ in range(TRIES):
        x = villager.cell_x + level.random.below(2 * ACROSS + 1) - ACROSS
        z = villager.cell_z + level.random.below(2 * ACROSS + 1) - ACROSS
        y = villager.cell_y + HEIGHT
        while y >= villager.cell_y - HEIGHT and not _is_footing(context, x, y, z):
            y -= 1
        if y >= villager.cell_y - HEIGHT and _has_room(context, x, y, z):
            level.entities.spawn(level, "iron_golem", x + 0.5, y, z + 0.5)
            return True
    return False


@native
def _is_footing(context: EntityContext, x: int, y: int, z: int) -> bool:
    states, here, ground = (
        context.level.states,
        context.blocks.at(x, y, z),
        context.blocks.at(x, y - 1, z),
    )
    if not states.is_a(ground, Trait.SOLID):
        return False
    if here and states.type_of(here).name not in ("minecraft:water", "minecraft:lava"):
        return False
    name = states.type_of(ground).name
    return name not in full_names(NO_FOOTING) and not name.endswith(("glass", "glass_pane"))


@native
def _has_room(context: EntityContext, x: int, y: int, z: int) -> bool:
    """Only its feet may be in water."""
    level, states = context.level, context.level.states
    if not states.has_full_face(context.blocks.at(x, y - 1, z), UP):
        return False
    for dy in range(1, 3):
        state = context.blocks.at(x, y + dy, z)
        if states.fluid[state] or states.is_a(state, Trait.FULL_CUBE | Role.SOURCE):
            return False
        if state and states.type_of(state).name in full_names(NO_ROOM):
            return False
    x0, x1, z0, z1 = (
        x + 0.5 - HALF_WIDTH,
        x + 0.5 + HALF_WIDTH,
        z + 0.5 - HALF_WIDTH,
        z + 0.5 + HALF_WIDTH,
    )
    return not level.entities.search(
        x0, y, z0, x1, y + 2.7, z1, EntityGroup.LIVING | EntityGroup.OBSTACLE
    )
