"""Pistons: when updated they compare their power with their state, and act in a block event."""

from __future__ import annotations

from functools import partial
from typing import Final, final

from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.directions import ALL_SIDES, BELOW, UP, hash_bucket, opposite
from tickwright.blocks.kernel.flags import CLIENTS, KEEP_CONTENTS, KNOWN_SHAPE, MOVED, NORMAL
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.moving import CLOCK, EXTENDING, IS_PISTON, TICKED, earlier_halves
from tickwright.blocks.kernel.phases import Phase
from tickwright.blocks.kernel.power import has_signal
from tickwright.blocks.kernel.properties import Prop, Role, Vibration
from tickwright.blocks.kernel.recorder import Happening
from tickwright.blocks.kernel.states import AIR, States
from tickwright.blocks.rules.pistons.moving_block import land_early
from tickwright.blocks.rules.pistons.push_plan import PushPlan, can_move
from tickwright.engine.int_list import IntList
from tickwright.engine.native import inline, leaf, native

# The block events.
EXTEND: Final = 0
RETRACT: Final = 1
DROP: Final = 2  # retract so soon after pushing that the block is left behind
NO_UPDATES: Final = KEEP_CONTENTS | KNOWN_SHAPE
PISTON_HINTS: Final = Role.MEMORYLESS | Role.ALL_OR_NOTHING


@inline
def piston_is_powered(level: Level, cell: int, facing: int) -> bool:
    """From any side but its face, or through the cell above it: quasi-connectivity."""
    if has_signal(level, cell, ALL_SIDES & ~(1 << facing)):
        return True
    return has_signal(level, level.beside(cell, UP), ALL_SIDES & ~BELOW)


@leaf
def _is_pushed_along(level: Level, cell: int, facing: int) -> bool:
    state = level.state(cell)
    if not level.states.is_a(state, Role.MOVING) or level.states.get(state, Prop.FACING) != facing:
        return False
    return level.data[cell] & EXTENDING != 0


@native
@final
class Piston(Behaviour):
    sticky: bool
    head: int  # a state of each of these blocks
    moving: int
    _trial: PushPlan  # apart from `_plan`, since other pistons try while this one moves
    _plan: PushPlan
    _cargo: IntList  # the states of the moved blocks, then those of the broken ones
    _vacated: IntList

    def __init__(self, sticky: bool) -> None:
        self.sticky = sticky
        self._trial, self._plan = PushPlan(), PushPlan()
        self._cargo, self._vacated = IntList(), IntList()

    def bind(self, level: Level, first: int) -> None:
        self.head = level.states.put(level.named("minecraft:piston_head"), Prop.TYPE, self.sticky)
        self.moving = level.named("minecraft:moving_piston")

    def roles(self, states: States, state: int) -> int:
        quiet = Role.LEAVES_QUIETLY | Role.CHANGES_QUIETLY | PISTON_HINTS
        return Role.PISTON | quiet | (Role.STICKY_PISTON if self.sticky else 0)

    def hears_updates(self, states: States, state: int) -> bool:
        return True

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        if not level.states.same_block(old, state):
            self.neighbour_changed(level, cell, state, old)

    def neighbour_changed(self, level: Level, cell: int, state: int, source: int) -> None:
        facing = level.states.get(state, Prop.FACING)
        powered = piston_is_powered(level, cell, facing)
        if powered == level.states.is_set(state, Prop.EXTENDED):
            return
        if not powered:
            level.raise_event(cell, state, self.retraction(level, cell, facing), facing)
        elif not level.has_raised(cell, state, EXTEND, facing) and self._trial.make(
            level, cell, facing, True
        ):
            level.raise_event(cell, state, EXTEND, facing)

    @leaf
    def retraction(self, level: Level, cell: int, facing: int) -> int:
        ahead = level.beside(level.beside(cell, facing), facing)
        if not _is_pushed_along(level, ahead, facing):
            return RETRACT
        record = level.data[ahead]
        fresh: bool = earlier_halves(record) == 0 or record >> TICKED & CLOCK == level.time & CLOCK
        in_tick: bool = Phase.WORLD_BORDER <= level.phase <= Phase.BLOCK_EVENTS
        return DROP if fresh or in_tick else RETRACT

    def trigger_event(self, level: Level, cell: int, state: int, action: int, detail: int) -> None:
        facing = level.states.get(state, Prop.FACING)
        extended = level.states.put(state, Prop.EXTENDED, 1)
        if piston_is_powered(level, cell, facing):
            if action != EXTEND:
                level.set(cell, extended, CLIENTS)
            elif self.move(level, cell, facing, True):
                level.set(cell, extended, NORMAL | MOVED)
                level.vibrate(cell, Vibration.ACTIVATE)
        elif action != EXTEND:
            base = level.states.put(
                level.states.put(state, Prop.EXTENDED, 0), Prop.FACING, detail % 6
            )
            self.retract(level, cell, facing, base, action)
            level.vibrate(cell, Vibration.DEACTIVATE)

    def retract(self, level: Level, cell: int, facing: int, base: int, action: int) -> None:
        head = level.beside(cell, facing)
        if level.states.is_a(level.state(head), Role.MOVING):
            land_early(level, head)
        moving = self._moving(level, facing, self.sticky)
        self._launch(level, cell, moving, NO_UPDATES, base | IS_PISTON)
        level.update_around(cell, moving)
        level.reshape_around(cell, moving, CLIENTS)
        ahead = level.beside(head, facing)
        if self.sticky and _is_pushed_along(level, ahead, facing):
            land_early(level, ahead)
        elif self.sticky and action == RETRACT and self._can_pull(level, ahead, facing):
            self.move(level, cell, facing, False)
        else:
            level.remove(head, NORMAL)

    @inline
    def _can_pull(self, level: Level, cell: int, facing: int) -> bool:
        return level.state(cell) != AIR and can_move(level, cell, opposite(facing), False)

    @leaf
    def _moving(self, level: Level, facing: int, sticky: bool) -> int:
        return level.states.put(
            level.states.put(self.moving, Prop.FACING, facing), Prop.TYPE, sticky
        )

    @inline
    def _launch(self, level: Level, cell: int, moving: int, flags: int, record: int) -> None:
        level.set_quickly(cell, moving, flags)
        if level.states.is_a(level.state(cell), Role.MOVING):
            cause = level.report(Happening.LAUNCH, cell, record, 0)
            level.block_entities.add_mover(level, cell, record, cause)

    def move(self, level: Level, cell: int, facing: int, extending: bool) -> bool:
        head = level.beside(cell, facing)
        if not extending and level.states.same_block(level.state(head), self.head):
            level.set(head, AIR, NO_UPDATES)
        if not self._plan.make(level, cell, facing, extending):
            if not extending:
                level.report(Happening.STUCK, cell, self._plan.obstacle, 0)
            return False
        moved, broken, cargo = self._plan.moved, self._plan.broken, self._cargo
        cargo.size = 0
        for index in range(moved.size):
            cargo.push(level.current_state(moved.items[index]))
        for index in range(broken.size - 1, -1, -1):
            state = level.state_to_edit(broken.items[index])
            cargo.push(state)
            level.behaviour(state).drop(level, broken.items[index], state)
            level.set(broken.items[index], AIR, CLIENTS | KNOWN_SHAPE)
            level.vibrate_block(broken.items[index], Vibration.DESTROY, state)
        motion = facing if extending else opposite(facing)
        moving = self._moving(level, facing, False)
        for index in range(moved.size - 1, -1, -1):
            # The state noted above is the one that travels, whatever has happened to it since.
            record = cargo.items[index] | EXTENDING * extending
            target = level.beside(moved.items[index], motion)
            self._launch(level, target, moving, KEEP_CONTENTS | MOVED, record)
        if extending:
            record = level.states.put(self.head, Prop.FACING, facing) | EXTENDING | IS_PISTON
            moving = self._moving(level, facing, self.sticky)
            self._launch(level, head, moving, KEEP_CONTENTS | MOVED, record)
        self._vacate(level)
        self._announce(level)
        if extending:
            level.update_around(head, self.head)
        return True

    def _vacate(self, level: Level) -> None:
        """Empties the cells that nothing moved into, in the order of Java's hash map."""
        moved, vacated = self._plan.moved, self._vacated
        vacated.size = 0
        for index in range(moved.size):
            cell = moved.items[index]
            if not level.states.is_a(level.state(cell), Role.MOVING):
                bucket = hash_bucket(level.x(cell) + 31 * level.y(cell) + 961 * level.z(cell))
                vacated.insert_sorted(bucket << 4 | index)
        for at in range(vacated.size):
            level.set_quickly(
                moved.items[vacated.items[at] & 15], AIR, CLIENTS | KNOWN_SHAPE | MOVED
            )
        for at in range(vacated.size):
            level.reshape_around(moved.items[vacated.items[at] & 15], AIR, CLIENTS)

    def _announce(self, level: Level) -> None:
        moved, broken = self._plan.moved, self._plan.broken
        for index in range(broken.size):
            cell, state = (
                broken.items[broken.size - 1 - index],
                self._cargo.items[moved.size + index],
            )
            level.behaviour(state).on_remove(level, cell, state, False)
            level.reshape_diagonals(cell, state, CLIENTS)
            level.update_around(cell, state)
        for index in range(moved.size - 1, -1, -1):
            level.update_around(moved.items[index], self._cargo.items[index])


@leaf
def _fits(states: States, head: int, base: int) -> bool:
    if not states.is_a(base, Role.PISTON) or not states.is_set(base, Prop.EXTENDED):
        return False
    if states.is_a(base, Role.STICKY_PISTON) != states.is_set(head, Prop.TYPE):
        return False
    return states.get(base, Prop.FACING) == states.get(head, Prop.FACING)


@leaf
def _holds(states: States, head: int, base: int) -> bool:
    if states.is_a(base, Role.MOVING):
        return states.get(base, Prop.FACING) == states.get(head, Prop.FACING)
    return _fits(states, head, base)


@native
@final
class PistonHead(Behaviour):
    """It passes updates on to its base, and neither outlives the other."""

    def roles(self, states: States, state: int) -> int:
        return PISTON_HINTS

    def hears_updates(self, states: States, state: int) -> bool:
        return True

    def hears_shapes(self, states: States, state: int) -> int:
        return 1 << opposite(states.get(state, Prop.FACING))

    def can_survive(self, level: Level, cell: int, state: int) -> bool:
        behind = opposite(level.states.get(state, Prop.FACING))
        return _holds(level.states, state, level.state_beside(cell, behind))

    def update_shape(self, level: Level, cell: int, state: int, side: int, neighbour: int) -> int:
        behind: bool = side == opposite(level.states.get(state, Prop.FACING))
        return AIR if behind and not self.can_survive(level, cell, state) else state

    def neighbour_changed(self, level: Level, cell: int, state: int, source: int) -> None:
        base = level.beside(cell, opposite(level.states.get(state, Prop.FACING)))
        if _holds(level.states, state, level.state(base)):
            level.update(base, source)

    def on_remove(self, level: Level, cell: int, old: int, moved: bool) -> None:
        base = level.beside(cell, opposite(level.states.get(old, Prop.FACING)))
        if _fits(level.states, old, level.state(base)):
            level.destroy(base, NORMAL)


BLOCKS = {
    "piston": partial(Piston, False),
    "sticky_piston": partial(Piston, True),
    "piston_head": PistonHead,
}
