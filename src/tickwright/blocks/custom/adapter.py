"""The behaviours through which a user's `Block` and `Crop` act."""

from __future__ import annotations

from typing import Any, Final, cast, final

from tickwright.blocks.build import spell_position
from tickwright.blocks.custom.block import Block, Properties
from tickwright.blocks.custom.site import Site, value_of
from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.directions import ALL_SIDES
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Role
from tickwright.blocks.kernel.states import States
from tickwright.blocks.rules.plants.crops import CropBlock
from tickwright.blocks.rules.random_ticks.rate import SECTION_CELLS
from tickwright.blocks.speed.growth.hint_table import HINT_CLASSES
from tickwright.blocks.speed.growth.hints.hint import GrowthHint
from tickwright.engine.arguments import whole_number
from tickwright.engine.catch_up import generator, successes
from tickwright.engine.native import native
from tickwright.engine.rng import Stream
from tickwright.errors import TickwrightError

MOST_TRIES: Final = 1 << 62


def overrides(block: Block, method: str) -> bool:
    return getattr(type(block), method) is not getattr(Block, method)


@native
def properties_of(states: States, state: int) -> Properties:
    values = states.type_of(state).values(state - states.first[states.block[state]])
    return {key: value_of(text) for key, text in values.items()}


@native
def call(level: Level, cell: int, method: Any, arguments: tuple[Any, ...]) -> Any:
    """An exception waits for the end of the tick, so that it leaves the world whole."""
    try:
        return level.lock.call_user(method, arguments)
    except Exception as error:
        where = spell_position(level.position(cell))
        failure = TickwrightError(f"{method.__qualname__} at {where} raised {error!r}")
        failure.__cause__ = error
        level.refusal = level.refusal or failure
        return None


@native
@final
class CustomBlock(Behaviour):
    block: Block

    def __init__(self, block: Block) -> None:
        self.block = block

    def roles(self, states: States, state: int) -> int:
        signals, reads = overrides(self.block, "signal"), overrides(self.block, "analog")
        return Role.SOURCE * signals | Role.ANALOG * reads

    def hears_updates(self, states: States, state: int) -> bool:
        return overrides(self.block, "updated")

    def hears_shapes(self, states: States, state: int) -> int:
        return ALL_SIDES * overrides(self.block, "survives")

    def strength(self, states: States, state: int) -> int:
        return whole_number(self.block.signal(properties_of(states, state)), "a signal", 0, 15)

    def powers(self, states: States, state: int) -> int:
        return ALL_SIDES

    def analog_output(self, level: Level, cell: int, state: int) -> int:
        reading = call(level, cell, self.block.analog, (properties_of(level.states, state),))
        return min(max(int(reading or 0), 0), 15)

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        if not level.states.same_block(old, state):
            call(level, cell, self.block.placed, (Site(level, cell),))

    def on_remove(self, level: Level, cell: int, old: int, moved: bool) -> None:
        call(level, cell, self.block.removed, (Site(level, cell),))
        if level.states.is_a(old, Role.ANALOG):
            level.update_comparators(cell, old)

    def neighbour_changed(self, level: Level, cell: int, state: int, source: int) -> None:
        call(level, cell, self.block.updated, (Site(level, cell),))

    def can_survive(self, level: Level, cell: int, state: int) -> bool:
        verdict = call(level, cell, self.block.survives, (Site(level, cell),))
        return verdict is None or bool(verdict)

    def tick(self, level: Level, cell: int, state: int) -> None:
        call(level, cell, self.block.tick, (Site(level, cell),))

    def use(self, level: Level, cell: int, state: int) -> bool:
        call(level, cell, self.block.use, (Site(level, cell),))
        return overrides(self.block, "use")

    def drop(self, level: Level, cell: int, state: int) -> None:
        site: Any = Site(level, cell)
        for stack in (
            call(level, cell, self.block.drops, (properties_of(level.states, state),)) or ()
        ):
            call(level, cell, site.drop, tuple(stack))

    def is_randomly_ticking(self, states: States, state: int) -> bool:
        return overrides(self.block, "random_tick")

    def random_tick(self, level: Level, cell: int, state: int, random: Stream) -> None:
        call(level, cell, self.block.random_tick, (Site(level, cell),))


@native
@final
class CustomBlockHint(GrowthHint):
    def obstacle(self, cell: int, state: int) -> str:
        if not overrides(cast(CustomBlock, self.block).block, "catch_up"):
            return "its class has no catch_up"
        return GrowthHint.obstacle(self, cell, state)

    def has_closed_form(self) -> bool:
        return overrides(cast(CustomBlock, self.block).block, "random_tick")

    def catch_up(self, cell: int, ticks: int, random: Stream) -> None:
        level, block = self.level, cast(CustomBlock, self.block).block
        speed: int = level.settings.random_tick_speed
        tries = min(ticks, MOST_TRIES // speed) * speed
        count = successes(generator(random.below(1 << 30)), tries, 1 / SECTION_CELLS)
        call(level, cell, block.catch_up, (Site(level, cell), int(count)))


HINT_CLASSES[CustomBlock] = CustomBlockHint


@native
@final
class CustomCrop(CropBlock):
    def drop(self, level: Level, cell: int, state: int) -> None:
        site: Any = Site(level, cell)
        is_ripe = properties_of(level.states, state)[self.crop.property] == self.crop.steps
        for item, count in self.crop.drops if is_ripe else [(self.crop.seed, 1)]:
            if item is not None:
                site.drop(item, count)
