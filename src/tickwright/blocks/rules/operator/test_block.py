"""Test block: `start` gives a signal as its test begins, and the others note being powered."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.build import Nbt, Pos
from tickwright.blocks.kernel.access import locate
from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.directions import ALL_SIDES
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.power import is_powered
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.kernel.recorder import Happening
from tickwright.blocks.kernel.states import VARIES, States
from tickwright.blocks.nbt import Byte
from tickwright.engine.native import exposed, native

START: Final = 0  # of `mode`
TRIGGERED = "tickwright:triggered"


@native
def _data(level: Level, cell: int) -> Nbt:
    block_entity = level.block_entities.at(level, cell)
    return {} if block_entity is None else block_entity.rest


@native
def _set(level: Level, cell: int, fields: Nbt) -> None:
    block_entity = level.block_entities.at(level, cell)
    if block_entity is not None:
        level.touch(cell)
        block_entity.rest = block_entity.rest | fields


@exposed
def start_test(level: Level, pos: Pos) -> None:
    cell = locate(level, pos, False)
    state = level.state_to_edit(cell)
    level.note_silent_change(cell)
    level.begin(Happening.USE, cell, state, 0, 0)
    _set(level, cell, {"powered": Byte(1)})
    level.update_around(cell, state)


@exposed
def take_trigger(level: Level, pos: Pos) -> str | None:
    """Its message, if it has been powered since this was last asked."""
    cell = locate(level, pos, False)
    if not _data(level, cell).get(TRIGGERED):
        return None
    _set(level, cell, {TRIGGERED: Byte(0)})
    return str(_data(level, cell).get("message", ""))


@native
@final
class TestBlock(Behaviour):
    def roles(self, states: States, state: int) -> int:
        return Role.PASSIVE

    def hears_updates(self, states: States, state: int) -> bool:
        return states.get(state, Prop.MODE) != START

    def strength(self, states: States, state: int) -> int:
        return VARIES if states.get(state, Prop.MODE) == START else 0

    def powers(self, states: States, state: int) -> int:
        return ALL_SIDES if states.get(state, Prop.MODE) == START else 0

    def signal(self, level: Level, cell: int, state: int, toward: int) -> int:
        return 15 if _data(level, cell).get("powered") else 0

    def new_block_entity(self, level: Level, cell: int, state: int) -> BlockEntity | None:
        block_entity = BlockEntity()
        mode = level.states.type_of(state).properties["mode"][level.states.get(state, Prop.MODE)]
        block_entity.rest = {"id": "minecraft:test_block", "mode": mode}
        return block_entity

    def use(self, level: Level, cell: int, state: int) -> bool:
        return True  # it opens a screen

    def neighbour_changed(self, level: Level, cell: int, state: int, source: int) -> None:
        powered = is_powered(level, cell)
        if level.states.get(state, Prop.MODE) == START:
            return
        if powered and not _data(level, cell).get("powered"):
            _set(level, cell, {"powered": Byte(1), TRIGGERED: Byte(1)})
        elif not powered and _data(level, cell).get("powered"):
            _set(level, cell, {"powered": Byte(0)})


BLOCKS = {"test_block": TestBlock}
