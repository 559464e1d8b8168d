"""Jukebox: gives a full signal while its disc plays. A comparator reads which disc it holds."""

from __future__ import annotations

from typing import Any, Final, cast, final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.block_entities import BlockEntity
from tickwright.blocks.kernel.directions import ALL_SIDES
from tickwright.blocks.kernel.flags import CLIENTS
from tickwright.blocks.kernel.items import EMPTY, Items, kind_of
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role, Vibration
from tickwright.blocks.kernel.states import VARIES, States
from tickwright.blocks.nbt import Long
from tickwright.blocks.physics.inventory.container_block import ContainerBlock
from tickwright.blocks.physics.inventory.inventory import Inventory
from tickwright.blocks.physics.inventory.nbt_fields import number, without
from tickwright.blocks.physics.inventory.single_slot import SingleSlotInventory
from tickwright.blocks.physics.inventory.throwing import toss_from_top
from tickwright.blocks.registry import jukebox_song
from tickwright.engine.native import native
from tickwright.engine.schedule import NEVER

SONG_END_PADDING: Final = 20  # ticks of silence at the end of a song
PLAYED = "ticks_since_song_started"
OLD_FIELDS = ("IsPlaying", "RecordStartTick", "TickCount")


def _song(items: Items, kind: int) -> tuple[int, int] | None:
    """Its signal and length. Any item can be given a `jukebox_playable` component."""
    name = items.component(kind, "minecraft:jukebox_playable")
    return jukebox_song(name.replace(":", ":music_disc_")) if isinstance(name, str) else None


@native
@final
class JukeboxBlockEntity(SingleSlotInventory):
    playing: bool
    started: int  # the game time of the song's first tick

    def __init__(self) -> None:
        SingleSlotInventory.__init__(self, "RecordItem")
        self.restricted = self.ticks = True
        self.playing = self.reads_fullness = False
        self.max_stack_size, self.reports_removal = 1, False
        self.started = 0

    def can_place(self, level: Level, slot: int, kind: int) -> bool:
        return _song(level.items, kind) is not None

    def can_take(self, level: Level, slot: int, hopper: Inventory) -> bool:
        return hopper.occupied != hopper.all_slots

    def signal(self, level: Level) -> int:
        song = _song(level.items, kind_of(self.slots[0]))
        return song[0] if song else 0

    def slot_changed(self, level: Level, slot: int) -> None:
        SingleSlotInventory.slot_changed(self, level, slot)
        state = level.state(self.cell)
        if self.occupied and not level.states.is_set(state, Prop.HAS_RECORD):
            level.block_entities.added += 1  # it ticks only while it has a disc, so it goes last
            self.order = level.block_entities.added
        level.set(self.cell, level.states.put(state, Prop.HAS_RECORD, self.occupied), CLIENTS)
        level.vibrate(self.cell, Vibration.CHANGE)
        self.started = level.block_entities.next_turn(self)
        self.play(level, self._length(level) > 0)
        level.block_entities.wake(level, self)

    def play(self, level: Level, playing: bool) -> None:
        if playing or self.playing:
            level.touch(self.cell)
            self.playing = playing
            level.update_around(self.cell, level.state(self.cell))
            self.changed(level)

    def tick(self, level: Level) -> None:
        if self.playing and level.time >= self.started + self._length(level):
            self.play(level, False)

    def next_work(self, level: Level) -> int:
        return self.started + self._length(level) if self.playing else NEVER

    def _length(self, level: Level) -> int:
        song = _song(level.items, kind_of(self.slots[0]))
        return song[1] + SONG_END_PADDING if song else 0

    def load(self, level: Level, nbt: Nbt) -> None:
        SingleSlotInventory.load(self, level, without(nbt, (PLAYED, *OLD_FIELDS)))
        old = number(nbt, "TickCount") - number(nbt, "RecordStartTick")
        played: int = number(nbt, PLAYED, default=old if nbt.get("IsPlaying") else -1)
        self.playing = self.occupied != 0 and 0 <= played <= self._length(level)
        self.started = level.block_entities.next_turn(self) - played

    def save(self, level: Level) -> Nbt:
        played = level.block_entities.next_turn(self) - self.started
        return SingleSlotInventory.save(self, level) | (
            {PLAYED: Long(played)} if self.playing else {}
        )

    def capture(self) -> Any:
        return SingleSlotInventory.capture(self), self.playing, self.started, self.order

    def revert(self, level: Level, captured: Any) -> None:
        SingleSlotInventory.revert(self, level, captured[0])
        self.playing, self.started, self.order = captured[1:]


@native
@final
class Jukebox(ContainerBlock):
    def roles(self, states: States, state: int) -> int:
        return Role.ANALOG | Role.STORAGE | Role.SOURCE

    def strength(self, states: States, state: int) -> int:
        return VARIES

    def powers(self, states: States, state: int) -> int:
        return ALL_SIDES

    def new_block_entity(self, level: Level, cell: int, state: int) -> BlockEntity | None:
        return JukeboxBlockEntity()

    def signal(self, level: Level, cell: int, state: int, toward: int) -> int:
        return 15 if cast(JukeboxBlockEntity, self.own(level, cell)).playing else 0

    def use(self, level: Level, cell: int, state: int) -> bool:
        jukebox = self.own(level, cell)
        disc = jukebox.slots[0]
        if disc != EMPTY and level.states.is_set(state, Prop.HAS_RECORD):
            jukebox.put(level, 0, EMPTY)
            toss_from_top(level, cell, disc)
            level.update_around(cell, state)
            jukebox.changed(level)
        return True

    def before_removal(self, level: Level, cell: int, old: int) -> None:
        jukebox = cast(JukeboxBlockEntity, level.block_entities.at(level, cell))
        if jukebox is not None and jukebox.occupied:
            jukebox.play(level, False)
            toss_from_top(level, cell, jukebox.slots[0])


BLOCKS = {"jukebox": Jukebox}
