"""`Suspension`: sets aside all that is pending, so that game time can move without it."""

from __future__ import annotations

from typing import Any, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.block_entities import MOVER, BlockEntity
from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.directions import DOWN
from tickwright.blocks.kernel.flags import CLIENTS
from tickwright.blocks.kernel.items import count_of, kind_of
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.recorder import Happening
from tickwright.blocks.kernel.ticking_area import Work
from tickwright.blocks.kernel.tile_ticks import EXTREMELY_HIGH, TileTicks
from tickwright.blocks.physics.inventory.inventory import Inventory
from tickwright.blocks.rules.containers.furnace import FurnaceBlockEntity
from tickwright.blocks.rules.containers.hopper import HopperBlockEntity
from tickwright.blocks.rules.terrain.falling import Falling, is_open
from tickwright.blocks.speed.catch_up.area import CatchUpArea
from tickwright.engine.native import exposed, native
from tickwright.engine.schedule import Entry

# Their tile ticks are part of growing, and soon come to an end.
NATURAL = """#leaves farmland dirt_path sugar_cane cactus bamboo kelp kelp_plant chorus_plant
    chorus_flower pointed_dripstone cave_vines cave_vines_plant twisting_vines twisting_vines_plant
    weeping_vines weeping_vines_plant bubble_column water lava dried_ghast open_eyeblossom
    closed_eyeblossom sulfur_spike cauldron water_cauldron"""


@native
@final
class Suspension:
    """Meanwhile the level has fresh queues, which hold only what growth asks for."""

    level: Level
    area: CatchUpArea
    began: int
    running: list[int]  # the cells of waiting tile ticks, block events and moving blocks
    busy: set[int]  # the cells of containers that have work, and so do not merely cool down
    caught_up: dict[int, Nbt]  # what block entities are to go on from
    holders: list[BlockEntity]  # those that it has paused
    _natural: BlockSet
    _block_ticks: TileTicks
    _fluid_ticks: TileTicks
    _kept: list[Entry]
    _late: list[int]  # the keys of tile ticks that came due meanwhile, and were put off

    def __init__(self, area: CatchUpArea) -> None:
        self.level = area.level
        self.area, self.began, self.caught_up = area, self.level.time, {}
        self._natural, self._kept, self._late, self.holders = BlockSet(NATURAL), [], [], []
        self._begin()

    def _begin(self) -> None:
        level = self.level
        self._block_ticks, self._fluid_ticks = level.block_ticks, level.fluid_ticks
        level.block_ticks, level.fluid_ticks = TileTicks(), TileTicks()
        level.block_ticks.refill(level.time, [])
        level.fluid_ticks.refill(level.time, [])
        self._set_ticks_aside()
        turns = level.block_entities
        self.busy = set()
        turns.alarms.clear(level.time)
        for each in turns.table:
            block_entity = cast(BlockEntity, each)
            if each is not None and block_entity.ticks and not block_entity.paused:
                level.touch(block_entity.cell)
                block_entity.paused = turns.next_turn(block_entity)
                self.holders.append(block_entity)

    def _set_ticks_aside(self) -> None:
        level, area, moving = self.level, self.area, []
        for entry in self._block_ticks.schedule.entries():
            cell: int = entry[2] >> 16
            state = level.state(cell)
            is_ours = area.holds(cell, Work.RANDOM_TICKS) and not area.bars(state)
            if is_ours and self._natural.has(level.states, state):
                self._block_ticks.finish(entry[2])
                moving.append(entry)
            else:
                self._kept.append(entry)
        level.block_ticks.add_all(moving)
        self.running = [entry[2] >> 16 for entry in self._kept]
        self.running += [key >> 32 for key, _ in level.events.entries()]
        self.running += level.block_entities.movers.to_list()[::MOVER]
        flowing = [entry[2] >> 16 for entry in self._fluid_ticks.schedule.entries()]
        for cell in self.running + flowing:
            if area.holds(cell, Work.BLOCKS):
                area.leave(cell, "it has a tick or a move to come")

    def next_due(self) -> int:
        level = self.level
        return min(level.block_ticks.schedule.next_due(), level.fluid_ticks.schedule.next_due())

    def run_tile_ticks(self) -> None:
        """Anything but nature that growth has set off waits until the end."""
        level, blocks = self.level, self.level.block_ticks
        blocks.take_out()
        while blocks.schedule.has_due():
            key = blocks.schedule.take()
            if self._natural.has(level.states, level.state(key >> 16)) or self._stands(key >> 16):
                level.run_tile_tick(key)
            else:
                blocks.finish(key)
                self._late.append(key)
                self.area.leave(key >> 16, "growth set it off, and it acts only afterwards")
        level.clock.run_fluid_ticks()

    def _stands(self, cell: int) -> bool:
        """Whether it is a block like the sand under a cane, whose tick will find it supported."""
        level = self.level
        may_fall: bool = isinstance(level.behaviour(level.state(cell)), Falling)
        return may_fall and not is_open(level.states, level.state_beside(cell, DOWN))

    @exposed
    def put(self, cell: int, state: int) -> None:
        if state != self.level.state(cell):
            self.level.begin(Happening.CATCH_UP, cell, self.level.state(cell), 0, 0)
            self.level.set(cell, state, CLIENTS)

    @exposed
    def end(self, time: int, ticks: int) -> None:
        """Goes to a game time, and puts everything back with the delay that it had left."""
        level, turns = self.level, self.level.block_entities
        late = [(time + 1, -EXTREMELY_HIGH, key, 0) for key in self._late]
        self._put_back(self._block_ticks, self._kept, level.block_ticks, time, ticks)
        self._block_ticks.add_all(late)
        waiting = self._fluid_ticks.schedule.entries()
        self._put_back(self._fluid_ticks, waiting, level.fluid_ticks, time, ticks)
        level.block_ticks, level.fluid_ticks = self._block_ticks, self._fluid_ticks
        level.time = time
        captured: Any = turns.capture()
        turns.revert((time, [], captured[2], (turns.added, turns.serial, time)))
        for each in self.holders:
            block_entity = cast(BlockEntity, each)
            is_there = turns.at(level, block_entity.cell) is block_entity
            if is_there and block_entity.cell not in self.caught_up:
                block_entity.paused += ticks * self._runs_down(block_entity)
                self.caught_up[block_entity.cell] = block_entity.save(level)
            block_entity.paused = 0
        for cell, nbt in self.caught_up.items():
            if turns.at(level, cell) is not None:
                self._load(cell, nbt)
        level.cause = 0

    def _runs_down(self, block_entity: BlockEntity) -> bool:
        """An idle furnace cools, and a locked hopper's cooldown ends, without a turn of its own."""
        cell = block_entity.cell
        if cell in self.busy or not isinstance(
            block_entity, FurnaceBlockEntity | HopperBlockEntity
        ):
            return False
        return self.area.holds(cell, Work.BLOCKS) and not self.area.bars(self.level.state(cell))

    def _load(self, cell: int, nbt: Nbt) -> None:
        level, block_entity = self.level, self.level.block_entities.at(self.level, cell)
        before = (
            cast(Inventory, block_entity).stacks() if isinstance(block_entity, Inventory) else []
        )
        level.block_entities.load(level, cell, nbt)
        report_slots(level, cell, before)

    def _put_back(
        self, queue: TileTicks, kept: list[Entry], fresh: TileTicks, time: int, ticks: int
    ) -> None:
        """No time has passed for the entries that were kept, and all of it for the fresh ones."""
        queue.schedule.clear(time)
        queue.taken = time
        for due, priority, key, cause in kept:
            queue.release((due + time - self.began, priority, key, cause))
        shift = time - self.began - ticks
        queue.add_all([(e[0] + shift, e[1], e[2], e[3]) for e in fresh.schedule.entries()])


@native
def report_slots(level: Level, cell: int, before: list[int]) -> None:
    """Tells a trace of the slots that the skip has changed."""
    block_entity = level.block_entities.at(level, cell)
    if level.recorder is not None and isinstance(block_entity, Inventory):
        for slot, stack in enumerate(cast(Inventory, block_entity).stacks()):
            if stack != (before[slot] if slot < len(before) else 0):
                level.begin(Happening.CATCH_UP, cell, level.state(cell), 0, 0)
                level.report(Happening.SLOT, cell, kind_of(stack), count_of(stack) << 8 | slot)
