"""Command blocks: impulse, repeating and chain. A comparator reads their successes."""

from __future__ import annotations

from functools import partial
from typing import Any, Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.directions import opposite
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.power import is_powered
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.kernel.states import States
from tickwright.blocks.kernel.tile_ticks import ORDINARY
from tickwright.blocks.nbt import Byte, Int, Long
from tickwright.blocks.physics.inventory.nbt_fields import without
from tickwright.engine.native import exposed, native

IMPULSE: Final = 0
REPEATING: Final = 1
CHAIN: Final = 2
NEVER_RAN: Final = -1
LONGEST_CHAIN: Final = 1 << 22  # whatever the game rule says, a loop of empty ones must end
YAWS: Final = (270, 270, 180, 0, 90, 270)  # of its commands' source, by the way that it faces
OWN_KEYS = ("Command", "auto", "powered", "conditionMet", "SuccessCount", "LastExecution")


@native
@final
class CommandBlockEntity(BlockEntity):
    mode: int
    command: str
    always_active: bool
    powered: bool
    condition_met: bool
    successes: int
    once_a_tick: bool
    last_run: int  # game time

    def __init__(self, mode: int) -> None:
        BlockEntity.__init__(self)
        self.mode, self.command, self.successes, self.last_run = mode, "", 0, NEVER_RAN
        self.always_active, self.once_a_tick = mode == CHAIN, True
        self.powered = self.condition_met = False

    def load(self, level: Level, nbt: Nbt) -> None:
        self.rest, self.command = without(nbt, OWN_KEYS), str(nbt.get("Command", ""))
        self.always_active = bool(nbt.get("auto", self.always_active))
        self.powered, self.condition_met = bool(nbt.get("powered")), bool(nbt.get("conditionMet"))
        self.successes = min(max(int(nbt.get("SuccessCount", 0)), 0), 2**31 - 1)
        self.once_a_tick = bool(nbt.get("UpdateLastExecution", True))
        # A file's game time is not this world's, so a later one can only be stale.
        last_run = int(nbt.get("LastExecution", NEVER_RAN))
        self.last_run = last_run if 0 <= last_run <= level.time else NEVER_RAN

    def save(self, level: Level) -> Nbt:
        nbt = self.rest | {
            "Command": self.command,
            "auto": Byte(self.always_active),
            "powered": Byte(self.powered),
            "conditionMet": Byte(self.condition_met),
            "SuccessCount": Int(self.successes),
        }
        if self.once_a_tick and self.last_run == level.time:  # an earlier one makes no difference
            nbt["LastExecution"] = Long(self.last_run)
        return nbt

    def capture(self) -> Any:
        flags = self.always_active, self.powered, self.condition_met, self.once_a_tick
        return self.rest, self.command, self.successes, self.last_run, flags

    def revert(self, level: Level, captured: Any) -> None:
        self.rest, self.command, self.successes, self.last_run, flags = captured
        self.always_active, self.powered, self.condition_met, self.once_a_tick = flags

    def check_condition(self, level: Level) -> bool:
        """A conditional one needs the command block behind it to have succeeded."""
        state, met = level.state(self.cell), True
        if level.states.is_set(state, Prop.CONDITIONAL):
            back = opposite(level.states.get(state, Prop.FACING))
            behind = command_block_at(level, level.beside(self.cell, back))
            met = behind is not None and behind.successes > 0
        level.touch(self.cell)
        self.condition_met = met
        return met

    def set_successes(self, level: Level, successes: int) -> None:
        if successes != self.successes:
            level.note_silent_change(self.cell)
            level.touch(self.cell)
            self.successes = successes

    def run(self, level: Level) -> bool:
        """Returns false if it has already run in this tick."""
        if self.last_run == level.time:
            return False
        cell, state = self.cell, level.state(self.cell)
        successes: int = 0
        output = ""
        if self.command and level.settings.command_blocks_work:
            pos = level.x(cell) + 0.5, level.y(cell) + 0.5, level.z(cell) + 0.5
            rotation = float(YAWS[level.states.get(state, Prop.FACING)]), 0.0
            name = level.states.type_of(state).name
            successes, output = level.server.run_command(self.command, name, pos, rotation, None)
        if level.block_entities.at(level, cell) is self:  # its command may have removed it
            self.set_successes(level, successes)
            level.touch(cell)
            self.last_run = level.time if self.once_a_tick else NEVER_RAN
            if output != self.rest.get("LastOutput", "") and self.rest.get("TrackOutput", True):
                self.rest = self.rest | {"LastOutput": output}
        return True


@native
def command_block_at(level: Level, cell: int) -> CommandBlockEntity | None:
    found = level.block_entities.at(level, cell)
    return cast(CommandBlockEntity, found) if isinstance(found, CommandBlockEntity) else None


@native
@final
class CommandBlock(Behaviour):
    mode: int

    def __init__(self, mode: int) -> None:
        self.mode = mode

    def roles(self, states: States, state: int) -> int:
        return Role.ANALOG | Role.PASSIVE

    def hears_updates(self, states: States, state: int) -> bool:
        return True

    def new_block_entity(self, level: Level, cell: int, state: int) -> BlockEntity | None:
        return CommandBlockEntity(self.mode)

    def analog_output(self, level: Level, cell: int, state: int) -> int:
        block = command_block_at(level, cell)
        return 0 if block is None else block.successes

    def use(self, level: Level, cell: int, state: int) -> bool:
        return True  # it opens a screen

    def neighbour_changed(self, level: Level, cell: int, state: int, source: int) -> None:
        block, powered = command_block_at(level, cell), is_powered(level, cell)
        if block is None or block.powered == powered:
            return
        level.touch(cell)
        block.powered = powered
        if powered and not block.always_active and self.mode != CHAIN:
            block.check_condition(level)
            level.schedule(cell, state, 1, ORDINARY)

    def tick(self, level: Level, cell: int, state: int) -> None:
        block = command_block_at(level, cell)
        if block is None:
            return
        was_met: bool = block.condition_met  # as it was a tick ago
        if self.mode == REPEATING:
            block.check_condition(level)
        if was_met and self.mode != CHAIN:
            block.run(level)
            self._run_chain(level, cell, level.states.get(state, Prop.FACING))
        elif self.mode != CHAIN and level.states.is_set(state, Prop.CONDITIONAL):
            block.set_successes(level, 0)
        if self.mode == REPEATING and (block.powered or block.always_active):
            level.schedule(cell, state, 1, ORDINARY)
        level.update_comparators(cell, state)

    def _run_chain(self, level: Level, cell: int, facing: int) -> None:
        for _ in range(min(level.settings.max_command_sequence_length, LONGEST_CHAIN)):
            cell = level.beside(cell, facing)
            block, state = command_block_at(level, cell), level.state(cell)
            if block is None or block.mode != CHAIN:
                return
            if block.powered or block.always_active:
                if not block.check_condition(level):
                    block.set_successes(level, 0)
                elif not block.run(level) or level.refusal is not None:
                    return
                else:
                    level.update_comparators(cell, state)
            facing = level.states.get(state, Prop.FACING)

    @exposed
    def load(self, level: Level, cell: int, state: int, nbt: Nbt) -> None:
        block = cast(CommandBlockEntity, command_block_at(level, cell))
        was_active: bool = block.always_active
        Behaviour.load(self, level, cell, state, nbt)
        if level.restoring and "conditionMet" in nbt:
            # It goes on as it was, even from a format that has lost its pending tick.
            if self.mode == REPEATING and (block.powered or block.always_active):
                level.schedule(cell, state, 1, ORDINARY)
        elif block.always_active and not (was_active or block.powered) and self.mode != CHAIN:
            block.check_condition(level)
            level.schedule(cell, state, 1, ORDINARY)

    @exposed
    def save(self, level: Level, cell: int, state: int) -> Nbt | None:
        block = command_block_at(level, cell)
        return None if block is None else block.save(level) | {"id": "minecraft:command_block"}


BLOCKS = {
    "command_block": partial(CommandBlock, IMPULSE),
    "repeating_command_block": partial(CommandBlock, REPEATING),
    "chain_command_block": partial(CommandBlock, CHAIN),
}
