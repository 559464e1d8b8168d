"""Turns state names into a level's numbers, and meets each new block with its behaviour."""

from __future__ import annotations

from collections.abc import Callable
from typing import final

from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.cell_bits import (
    HEARS_SHAPES,
    HEARS_UPDATES,
    IS_DUST,
    NOTICED,
    POWERS,
    POWERS_STRONGLY,
    SHAPE_BIT,
    SIDE_MASKS,
)
from tickwright.blocks.kernel.directions import ALL_SIDES, opposite
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import HINTS, Prop, Role
from tickwright.blocks.kernel.states import AIR, States
from tickwright.blocks.registry import BlockType, block_type, parse_state, unknown_block_type
from tickwright.blocks.registry.traits import Trait
from tickwright.engine.native import exposed, native, plain

OTHER_AIRS = ("minecraft:cave_air", "minecraft:void_air")


@native
@final
class Palette:
    level: Level
    _custom: dict[str, BlockType]  # the blocks that users have defined
    _choose: Callable[[BlockType], Behaviour]
    _numbers: dict[str, int]
    _firsts: dict[object, int]

    def __init__(
        self, level: Level, choose: Callable[[BlockType], Behaviour], custom: dict[str, BlockType]
    ) -> None:
        self.level, self._choose, self._custom = level, choose, custom
        self._numbers, self._firsts = dict.fromkeys(OTHER_AIRS, AIR), {}
        level.named = self.number
        self.number("minecraft:air")
        level.water = self.number("minecraft:water")

    @exposed
    def number(self, text: str) -> int:
        """Properties that are left out take their defaults. What is not known still loads."""
        number = self._numbers.get(text)
        if number is None:
            number = self._numbers[text] = self.look_up(text)
        return number

    @plain
    def look_up(self, text: str) -> int:
        name, given = parse_state(text)
        kind = self._custom.get(name) or block_type(name)
        if kind is None or any(v not in kind.properties.get(k, (v,)) for k, v in given.items()):
            kind, key = unknown_block_type(name, {}), (name, False, *sorted(given.items()))
            extras = given
        else:
            extras = {k: v for k, v in given.items() if k not in kind.properties}
            key = (name, True, *sorted(extras.items()))
        if key not in self._firsts:
            self._firsts[key] = self.level.states.add(kind, extras)
            self._register(self._firsts[key], self._choose(kind))
        known = {k: given.get(k, default) for k, default in kind.default.items()}
        return self._firsts[key] + kind.index(known)

    def _register(self, first: int, behaviour: Behaviour) -> None:
        states = self.level.states
        hints = self.level.memo.hints(behaviour) | Role.PASSIVE * (type(behaviour) is Behaviour)
        for state in range(first, states.count):
            self.level.behaviours.append(behaviour)
            states.traits[state] |= behaviour.roles(states, state) | hints
            kept = states.is_a(state, Trait.HAS_BLOCK_ENTITY) and not states.is_a(
                state, Role.MOVING
            )
            if states.is_a(state, Role.PASSIVE) and not kept:
                states.traits[state] |= Role.BARE | Role.LEAVES_QUIETLY
            if states.is_a(state, Role.PASSIVE) and not states.is_a(state, Role.RAIL):
                states.traits[state] |= Role.CHANGES_QUIETLY
            if not self.level.shortcuts:
                states.traits[state] &= ~HINTS
            states.strength[state] = behaviour.strength(states, state)
            states.unpowered[state] = states.put(states.put(state, Prop.POWER, 0), Prop.POWERED, 0)
            states.shape_sides[state] = behaviour.hears_shapes(states, state)
            hears_all = state != AIR and not self.level.shortcuts
            if hears_all or states.is_set(state, Prop.WATERLOGGED):
                states.shape_sides[state] = ALL_SIDES
            states.neighbour_bits[state] = bits_for_neighbours(states, state, behaviour, hears_all)
        self.level.growth.register(first)
        behaviour.bind(self.level, first)


@native
def mark_for_growth(level: Level, state: int, mark: int) -> None:
    """`level.growth` is told of each write whose old and new states have different marks."""
    bits: int = level.states.neighbour_bits[state]
    if bits >> NOTICED != mark:
        level.states.neighbour_bits[state] = bits & SIDE_MASKS | mark << NOTICED
        level.memo.forget()


@native
def bits_for_neighbours(states: States, state: int, behaviour: Behaviour, hears_all: bool) -> int:
    """The side-mask bits that a state sets in its neighbours, which see it from the far side."""
    shapes: int = states.shape_sides[state]
    powers = behaviour.powers(states, state) if states.strength[state] else 0
    strongly = behaviour.powers_strongly(states, state) & powers
    updates: int = ALL_SIDES * (hears_all or behaviour.hears_updates(states, state))
    dust: int = ALL_SIDES * states.is_a(state, Role.DUST)
    bits = updates << HEARS_UPDATES | dust << IS_DUST
    for side in range(6):
        bits |= (shapes >> side & 1) << HEARS_SHAPES + SHAPE_BIT[opposite(side)]
        bits |= (powers >> side & 1) << POWERS + opposite(side)
        bits |= (strongly >> side & 1) << POWERS_STRONGLY + opposite(side)
    return bits
