"""What mobs do to the farmland and turtle eggs under their feet."""

from __future__ import annotations

from typing import Final

from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.flags import CLIENTS, NO_DROPS
from tickwright.blocks.kernel.properties import Vibration
from tickwright.blocks.physics.collision.block_physics import BlockEffect
from tickwright.blocks.registry import format_state, parse_state
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.mobs.species import ZOMBIES
from tickwright.blocks.rules.terrain.farmland import turn_to_dirt
from tickwright.engine.native import native

MIN_TRAMPLING_VOLUME: Final = 0.512  # the volume of a box


@native
def trample(body: Body, cell: int, effect: int, lands: bool) -> None:
    level, name = body.context.level, body.kind.removeprefix("minecraft:")
    if not body.is_a(EntityGroup.LIVING):
        return
    if name != "player" and not level.settings.mob_griefing:
        return
    if effect == BlockEffect.FARMLAND:
        heavy: bool = body.width * body.width * body.height > MIN_TRAMPLING_VOLUME
        if heavy and level.random.uniform() < body.fall_distance - 0.5:
            turn_to_dirt(level, cell)
            body.place(body.x, max(body.y, level.y(cell) + 1.0), body.z)
    elif name not in ("turtle", "bat") and not (lands and name in ZOMBIES):
        if level.random.below(3 if lands else 100) == 0:
            _crush_egg(body, cell)


@native
def _crush_egg(body: Body, cell: int) -> None:
    level = body.context.level
    name, properties = parse_state(level.states.name(level.state(cell)))
    left = int(properties["eggs"]) - 1
    if left:
        level.set(cell, level.named(format_state(name, properties | {"eggs": str(left)})), CLIENTS)
        level.vibrate(cell, Vibration.DESTROY)
    else:
        level.destroy(cell, NO_DROPS)
