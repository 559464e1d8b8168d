"""Dried ghast: in water it soaks by stages and becomes a ghastling; out of water it dries again."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.flags import CLIENTS, NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role, Vibration
from tickwright.blocks.kernel.states import States
from tickwright.blocks.kernel.tile_ticks import ORDINARY
from tickwright.blocks.rules.mobs.mob import BABY_TICKS
from tickwright.engine.native import native
from tickwright.engine.rng import Stream

HYDRATION_TICKS: Final = 5000  # ticks to a stage
MAX_HYDRATION: Final = 3
HYDRATION: Final = 2  # the step between its values, among the block's states


@native
def hydration_of(states: States, state: int) -> int:
    first: int = states.first[states.block[state]]
    return (state - first) // HYDRATION % (MAX_HYDRATION + 1)


@native
@final
class DriedGhast(Behaviour):
    def roles(self, states: States, state: int) -> int:
        return Role.PASSIVE

    def is_randomly_ticking(self, states: States, state: int) -> bool:
        return states.is_set(state, Prop.WATERLOGGED) or hydration_of(states, state) > 0

    def random_tick(self, level: Level, cell: int, state: int, random: Stream) -> None:
        """It starts the wait for its next stage."""
        if not level.is_waiting(cell, state):
            level.schedule(cell, state, HYDRATION_TICKS, ORDINARY)

    def tick(self, level: Level, cell: int, state: int) -> None:
        is_wet = level.states.is_set(state, Prop.WATERLOGGED)
        if hydration_of(level.states, state) != (MAX_HYDRATION if is_wet else 0):
            level.set(cell, state + (HYDRATION if is_wet else -HYDRATION), CLIENTS)
            level.vibrate(cell, Vibration.CHANGE)
        elif is_wet:
            level.remove(cell, NORMAL)
            place = [level.x(cell) + 0.5, float(level.y(cell)), level.z(cell) + 0.5]
            ghastling = {"id": "minecraft:happy_ghast", "Pos": place, "Age": -BABY_TICKS}
            level.entities.summon(level, ghastling)


BLOCKS = {"dried_ghast": DriedGhast}
