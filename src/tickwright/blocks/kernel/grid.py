"""A sparse world with no sides, stored as bricks of 4 x 4 x 4 cells.

A cell is a number that stays valid as the world grows, for as long as anything is in its brick or
waits for it (see brick_collector.py). Every brick that holds a block has all 26 bricks around it,
so any walk of up to five steps from a block reads true. Beyond them lies brick 0, which is air for
ever.
"""

from __future__ import annotations

from typing import Final

from tickwright.blocks.kernel.access_log import LOG_WORDS, Access
from tickwright.blocks.kernel.cell_bits import (
    CHARGED,
    IS_DUST,
    LEVEL_ONLY,
    NOTICED,
    POWERS_STRONGLY,
    READY,
    SIDE_BITS,
    SIDE_MASKS,
    STATE,
    TRUE_SHAPE,
)
from tickwright.blocks.kernel.directions import (
    ALL_SIDES,
    DOWN,
    EAST,
    NORTH,
    SOUTH,
    STEP_X,
    STEP_Y,
    STEP_Z,
    UP,
    WEST,
    opposite,
)
from tickwright.blocks.kernel.properties import Role
from tickwright.blocks.kernel.random_ticks import RandomTicks
from tickwright.blocks.kernel.states import States
from tickwright.blocks.registry.traits import Trait
from tickwright.engine.int_list import IntList
from tickwright.engine.int_map import IntMap
from tickwright.engine.memory import Memory
from tickwright.engine.native import (
    Int32s,
    Int64s,
    exposed,
    inline,
    leaf,
    lowest_bit,
    native,
    unlikely,
)
from tickwright.errors import TickwrightError

BRICK: Final = 64
FIRST_BRICKS: Final = 7000  # room costs nothing until it is written, and growing copies
MAX_BRICKS: Final = 1 << 25
REACH: Final = 30_000_000  # of the game's world, along x and z
HEIGHT_REACH: Final = 30_000
FLOOR: Final = -64
CEILING: Final = 319

# What is known of a brick.
SURROUNDED: Final = 1  # its 26 neighbours exist, so it may hold blocks
HOLDS_CIRCUIT: Final = 2
GUARDED: Final = 4  # it holds a compiled circuit, or touches a brick that does
VOLATILE: Final = 8  # too near to moving or often edited blocks for its logic to be compiled
NEAR_DORMANT: Final = 16  # a block in it or beside it skips random ticks until something changes
PINNED: Final = 32  # code outside the level holds the number of a cell in it
FREE: Final = 64  # it is nowhere, and waits to be used again
DECOMPILES: Final = (
    128  # from here up, a count of the times that a write in it has undone a circuit
)

STRIDE: Final = tuple(STEP_X[d] + 4 * STEP_Z[d] + 16 * STEP_Y[d] for d in range(6))
# For each cell of a brick, a bit for each direction in which a step stays inside it.
STAYS: Final = tuple(
    sum((cell // abs(STRIDE[d]) % 4 != 3 * (STRIDE[d] > 0)) << d for d in range(6))
    for cell in range(BRICK)
)


@leaf
def brick_key(x: int, y: int, z: int) -> int:
    return ((y >> 2) + (1 << 13) << 48) | ((z >> 2) + (1 << 23) << 24) | (x >> 2) + (1 << 23)


@leaf
def place_in_cube(x: int, y: int, z: int) -> int:
    return (y & 3) * 16 + (z & 3) * 4 + (x & 3)


@leaf
def within_reach(x: int, y: int, z: int) -> bool:
    return -REACH <= x < REACH and -REACH <= z < REACH and -HEIGHT_REACH <= y < HEIGHT_REACH


@native
class Grid:
    """Positions here are the game's own coordinates."""

    words: Int64s  # see cell_bits.py
    hops: Int32s  # by brick and direction: what a step adds out of the brick, and inside it
    states: States
    data: Int64s  # a number that the block in the cell keeps, such as a comparator's output
    timestamps: Int64s  # the game time that a torch's data counts from
    corners: Int32s  # by brick: x, y, z, and what is known of it
    changes: int  # grows whenever anything happens that a rule could see
    bricks: int  # how many numbers have been given out
    bricks_made: int  # the same, with each reuse counted
    free_bricks: IntList  # as the last collection left them
    reused: int  # how many of those are in use again
    collections: int
    floor: int
    ceiling: int
    growth: RandomTicks
    memory: Memory
    logging: bool  # see access_log.py
    log: Int64s  # set only once the memo needs it
    logged: int  # how many words
    _capacity: int
    _sections: IntMap  # for each cube of 4 x 4 x 4 bricks, where its rows of `_directory` start
    _free_sections: IntList
    _directory: Int32s  # of bricks; the first rows are for a section that has none

    def __init__(self) -> None:
        self.states = States()
        self.growth = RandomTicks()
        self.memory = Memory(sparse=True)
        self._sections = IntMap()
        self._directory = self.memory.int32s("directory", BRICK * BRICK)
        self.floor, self.ceiling = FLOOR, CEILING
        self.bricks, self.logging, self.logged = 1, False, 0
        self.free_bricks, self._free_sections = IntList(), IntList()
        self._capacity = self.changes = self.bricks_made = self.reused = self.collections = 0
        self.reserve(FIRST_BRICKS)
        for direction in range(6):
            self._link(0, direction, 0)

    @leaf
    def state(self, cell: int) -> int:
        return self.words[cell] & STATE

    @leaf
    def beside(self, cell: int, direction: int) -> int:
        near = self.step(cell, direction)
        if unlikely(self.logging):
            self.note(Access.REACH + near, self.words[near])
        return near

    @leaf
    def note(self, entry: int, value: int) -> None:
        """Adds to the log. One that is too long wraps round, and is never read."""
        at = self.logged & (LOG_WORDS - 1)
        self.log[at], self.log[at + 1] = entry, value
        self.logged += 2

    @leaf
    def abandon_log(self) -> None:
        """The action in hand does something that a log cannot hold."""
        self.logging = False
        self.logged += 2 * LOG_WORDS

    @leaf
    def step(self, cell: int, direction: int) -> int:
        """`beside`, for a cell that will not be read."""
        stays: int = STAYS[cell & 63] >> direction & 1
        return cell + self.hops[(cell >> 2 & -16) + 2 * direction + stays]

    @leaf
    def state_beside(self, cell: int, direction: int) -> int:
        return self.words[self.beside(cell, direction)] & STATE

    @leaf
    def sides(self, cell: int, mask: int) -> int:
        """The sides on which a neighbour is of some kind, such as `POWERS` or `IS_DUST`."""
        return self.words[cell] >> mask & 63

    @leaf
    def x(self, cell: int) -> int:
        return self.corners[(cell >> 6) * 4] + (cell & 3)

    @leaf
    def y(self, cell: int) -> int:
        return self.corners[(cell >> 6) * 4 + 1] + (cell >> 4 & 3)

    @leaf
    def z(self, cell: int) -> int:
        return self.corners[(cell >> 6) * 4 + 2] + (cell >> 2 & 3)

    @leaf
    def brick_is(self, brick: int, flags: int) -> bool:
        return self.corners[brick * 4 + 3] & flags != 0

    @leaf
    def flag_brick(self, brick: int, flags: int) -> None:
        self.corners[brick * 4 + 3] |= flags

    @leaf
    def unflag_brick(self, brick: int, flags: int) -> None:
        self.corners[brick * 4 + 3] &= ~flags

    def pin_every_brick(self) -> None:
        for brick in range(self.bricks):
            self.flag_brick(brick, PINNED)

    def count_decompiles(self, brick: int, times: int) -> int:
        """Adds to a brick's count, and returns it."""
        self.corners[brick * 4 + 3] = self.corners[brick * 4 + 3] + times * DECOMPILES & 0xFFFFFF
        return self.corners[brick * 4 + 3] // DECOMPILES

    @inline
    def in_bounds(self, cell: int) -> bool:
        return self.words[cell] & READY != 0 or self._in_bounds(cell)

    @inline
    def store(self, cell: int, old: int, state: int) -> None:
        """Puts a state in a cell of a `SURROUNDED` brick, and keeps the side masks true."""
        if unlikely(self.logging):
            if self.states.is_a(old, Role.MOVING):
                self.note(Access.DATA + cell, self.data[cell])
            self.note(Access.STORE + cell, old << 16 | state)
        self.changes += 1
        word = self.words[cell] + state - old
        self.words[cell] = word
        change = self.states.neighbour_bits[old] ^ self.states.neighbour_bits[state]
        if change:
            if change & (ALL_SIDES << POWERS_STRONGLY | ALL_SIDES << IS_DUST | -1 << NOTICED):
                self._spread(cell, old, change)
            else:
                self.flip_around(cell, change)
        if word & (ALL_SIDES << POWERS_STRONGLY | ALL_SIDES << IS_DUST | TRUE_SHAPE):
            if self.states.unpowered[old] != self.states.unpowered[state]:
                self._on_new_form(cell, old, state)

    @exposed
    def find(self, x: int, y: int, z: int) -> int:
        """The cell at a position, for reading: far from any block it is a cell of brick 0."""
        return self.cell_at(x, y, z)

    @leaf
    def cell_at(self, x: int, y: int, z: int) -> int:
        """`find`, copied into its caller."""
        brick = self.brick_at(x, y, z) if within_reach(x, y, z) else 0
        return brick * BRICK + place_in_cube(x, y, z)

    @leaf
    def brick_at(self, x: int, y: int, z: int) -> int:
        section = self._sections.get(brick_key(x >> 2, y >> 2, z >> 2))
        return self._directory[section + place_in_cube(x >> 2, y >> 2, z >> 2)]

    @exposed
    def claim(self, x: int, y: int, z: int) -> int:
        """The cell at a position, for writing or for walking from."""
        cell = self.open_brick(x, y, z)
        self.make_ready(cell)
        return cell

    def make_ready(self, cell: int) -> bool:
        """Returns whether a block may be written in the cell."""
        if not self.in_bounds(cell):
            return False
        if not self.brick_is(cell >> 6, SURROUNDED):
            self.flag_bricks_around(cell >> 6, 0)
            self.flag_brick(cell >> 6, SURROUNDED)
        return True

    def flag_bricks_around(self, brick: int, flags: int) -> None:
        """Flags a brick and its 26 neighbours, which it makes if need be."""
        for layer in range(3):
            level = brick if layer == 2 else self._brick_beside(brick, DOWN + layer)
            for row in range(3):
                middle = level if row == 2 else self._brick_beside(level, NORTH + row)
                self.flag_brick(middle, flags)
                self.flag_brick(self._brick_beside(middle, WEST), flags)
                self.flag_brick(self._brick_beside(middle, EAST), flags)

    @inline
    def _brick_beside(self, brick: int, d: int) -> int:
        near: int = brick + (self.hops[brick * 16 + 2 * d] + 3 * STRIDE[d] >> 6)
        if near:
            return near
        x, y, z = self.x(brick * BRICK), self.y(brick * BRICK), self.z(brick * BRICK)
        return self._add_brick(x + 4 * STEP_X[d], y + 4 * STEP_Y[d], z + 4 * STEP_Z[d])

    def open_brick(self, x: int, y: int, z: int) -> int:
        """The cell at a position, in a brick that may still lack its neighbours."""
        cell = self.find(x, y, z)
        if cell < BRICK and within_reach(x, y, z):
            cell += self._add_brick(x & ~3, y & ~3, z & ~3) * BRICK
        return cell

    def open_bricks_beside(self, cell: int) -> None:
        """Makes the bricks that a block in this cell would write its side masks in."""
        for direction in range(6):
            if self.beside(cell, direction) < BRICK:
                self._brick_beside(cell >> 6, direction)

    @exposed
    def reserve(self, bricks: int) -> None:
        if bricks <= self._capacity:
            return
        if self._capacity == MAX_BRICKS:
            raise TickwrightError(
                f"the world has outgrown its limit of {MAX_BRICKS * BRICK:,} cells"
            )
        capacity = min(bricks, MAX_BRICKS)
        self.words = self.memory.int64s("words", capacity * BRICK)
        self.data = self.memory.int64s("data", capacity * BRICK)
        self.timestamps = self.memory.int64s("timestamps", capacity * BRICK)
        self.hops = self.memory.int32s("hops", capacity * 16)
        self.corners = self.memory.int32s("corners", capacity * 4)
        self._capacity = capacity

    def free_brick(self, brick: int) -> None:
        """Takes away a brick of air that no block is near."""
        x, y, z = self.x(brick * BRICK), self.y(brick * BRICK), self.z(brick * BRICK)
        for d in range(6):
            other = self.brick_at(x + 4 * STEP_X[d], y + 4 * STEP_Y[d], z + 4 * STEP_Z[d])
            if other:
                self._link(other, opposite(d), 0)
            self._link(brick, d, 0)
        for cell in range(brick * BRICK, (brick + 1) * BRICK):
            if self.words[cell] | self.data[cell]:  # untouched pages take no memory
                self.words[cell] = self.data[cell] = 0
        self.corners[brick * 4 + 3] = FREE
        key = brick_key(x >> 2, y >> 2, z >> 2)
        section = self._sections.get(key)
        self._directory[section + place_in_cube(x >> 2, y >> 2, z >> 2)] = 0
        for at in range(section, section + BRICK):
            if self._directory[at]:
                return
        self._free_sections.append(section)
        self._sections.remove(key)

    def _in_bounds(self, cell: int) -> bool:
        y = self.y(cell)
        inside: bool = self.floor <= y <= self.ceiling
        return cell >= BRICK and inside and within_reach(self.x(cell), y, self.z(cell))

    def _spread(self, cell: int, old: int, change: int) -> None:
        """Flips side masks that have consequences further out."""
        if change & SIDE_MASKS:
            self.flip_around(cell, change & SIDE_MASKS)
        sides = change >> POWERS_STRONGLY & ALL_SIDES
        while sides:
            side = lowest_bit(sides)
            sides &= sides - 1
            near = self.beside(cell, opposite(side))
            alone: bool = not self.sides(near, POWERS_STRONGLY) & ~(1 << side)
            if alone and self.states.is_a(self.state(near), Trait.CONDUCTOR):
                self.flip_around(near, ALL_SIDES << CHARGED)
        if change >> IS_DUST & 1:
            for side in range(6):
                self.recheck_dust_around(self.beside(cell, side))
        if change >> NOTICED:
            self.growth.notice(cell, old)

    @inline
    def flip_around(self, cell: int, change: int) -> None:
        """`step` is written out, since each direction then has its constants."""
        if unlikely(self.logging):
            self._note_flips(cell, change)
            return
        words, hops, first, stays = self.words, self.hops, cell >> 2 & -16, STAYS[cell & 63]
        words[cell + hops[first + 2 * DOWN + (stays >> DOWN & 1)]] ^= change & SIDE_BITS[UP]
        words[cell + hops[first + 2 * UP + (stays >> UP & 1)]] ^= change & SIDE_BITS[DOWN]
        words[cell + hops[first + 2 * NORTH + (stays >> NORTH & 1)]] ^= change & SIDE_BITS[SOUTH]
        words[cell + hops[first + 2 * SOUTH + (stays >> SOUTH & 1)]] ^= change & SIDE_BITS[NORTH]
        words[cell + hops[first + 2 * WEST + (stays >> WEST & 1)]] ^= change & SIDE_BITS[EAST]
        words[cell + hops[first + 2 * EAST + (stays >> EAST & 1)]] ^= change & SIDE_BITS[WEST]

    def _note_flips(self, cell: int, change: int) -> None:
        for side in range(6):
            if flipped := change & SIDE_BITS[opposite(side)]:
                near = self.step(cell, side)
                self.note(Access.FLIP + near, self.words[near])
                self.words[near] ^= flipped

    def _on_new_form(self, cell: int, old: int, state: int) -> None:
        self.words[cell] &= ~(TRUE_SHAPE | LEVEL_ONLY)
        self.recheck_dust_around(cell)
        conducts = (self.states.traits[old] ^ self.states.traits[state]) & Trait.CONDUCTOR
        if conducts and self.sides(cell, POWERS_STRONGLY):
            self.flip_around(cell, ALL_SIDES << CHARGED)

    @leaf
    def recheck_dust_around(self, cell: int) -> None:
        dust = self.sides(cell, IS_DUST)
        while dust:
            self.words[self.beside(cell, lowest_bit(dust))] &= ~(TRUE_SHAPE | LEVEL_ONLY)
            dust &= dust - 1

    def _add_brick(self, x: int, y: int, z: int) -> int:
        if self.bricks == self._capacity and self.reused == self.free_bricks.size:
            self.reserve(3 * self.bricks)
        section = self._sections.get(brick_key(x >> 2, y >> 2, z >> 2))
        if not section:
            section = self._add_section(brick_key(x >> 2, y >> 2, z >> 2))
        self.bricks_made += 1
        if self.reused < self.free_bricks.size:
            brick = self.free_bricks.items[self.reused]
            self.reused += 1
            self.unflag_brick(brick, FREE)
        else:
            brick = self.bricks
            self.bricks += 1
        if brick < FIRST_BRICKS:  # a page that is read before it is written faults twice
            self.words[brick * BRICK] = 0
        self._directory[section + place_in_cube(x >> 2, y >> 2, z >> 2)] = brick
        self.corners[brick * 4] = x
        self.corners[brick * 4 + 1] = y
        self.corners[brick * 4 + 2] = z
        for d in range(6):
            other = self.brick_at(x + 4 * STEP_X[d], y + 4 * STEP_Y[d], z + 4 * STEP_Z[d])
            self._link(brick, d, other)
            if other:
                self._link(other, opposite(d), brick)
        return brick

    def _add_section(self, key: int) -> int:
        start = BRICK * (self._sections.count + 1)
        if self._free_sections.size:
            start = self._free_sections.pop()
        elif not start & start - 1:
            self._directory = self.memory.int32s("directory", 2 * start)
        self._sections.put(key, start)
        return start

    @leaf
    def _link(self, brick: int, direction: int, other: int) -> None:
        self.hops[brick * 16 + 2 * direction] = (other - brick) * BRICK - 3 * STRIDE[direction]
        self.hops[brick * 16 + 2 * direction + 1] = STRIDE[direction]
