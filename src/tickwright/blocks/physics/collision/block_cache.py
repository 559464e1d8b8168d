"""What is known of the blocks around each cell that a body has been in.

A vicinity is the 3 x 4 x 3 cells from one below, west and north of a cell, or 3 x 6 x 3 for a tall
body. It has a bit for each cell in its masks: which can stop a body, which are wet, and so on. Most
of a tick's questions about blocks then take one `and`. Its cells and those around them have the
`WAKES` mark, and it is mended or dropped when one changes in a way that a body could tell.
"""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.directions import STEP_X, STEP_Y, STEP_Z
from tickwright.blocks.kernel.grid import BRICK, brick_key
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop, Role
from tickwright.blocks.physics.collision.block_physics import BlockEffect, BlockFlag, BlockPhysics
from tickwright.blocks.physics.fluid_flow import FALLING, fluid_level
from tickwright.engine.int_list import IntList
from tickwright.engine.int_map import IntMap
from tickwright.engine.memory import Memory
from tickwright.engine.native import Float64s, Int32s, Int64s, count_bits, inline, leaf, native

# The highest layer of a vicinity, counted from its middle cell.
SHORT: Final = 2
TALL: Final = 4
# How far apart the bits of neighbours are. Collisions go through cells in this order.
# Currents go by x, then y, then z, so in the mask of water x and z change places.
ALONG_Y: Final = 3
ALONG_Z: Final = ALONG_Y * (TALL + 2)
CELLS: Final = 3 * ALONG_Z
BIT_X: Final = tuple(bit % ALONG_Y - 1 for bit in range(CELLS))
BIT_Y: Final = tuple(bit % ALONG_Z // ALONG_Y - 1 for bit in range(CELLS))
BIT_Z: Final = tuple(bit // ALONG_Z - 1 for bit in range(CELLS))
UNDER: Final = 1 + ALONG_Z
HERE: Final = UNDER + ALONG_Y
LOWEST_LAYER: Final = 7 | 7 << ALONG_Z | 7 << 2 * ALONG_Z
BEYOND: Final = 1 << CELLS  # stands for every cell outside the vicinity
UNKNOWN: Final = -1  # a mask that rules nothing out

# The words of a vicinity's row. First come the masks.
SOLID: Final = 0  # cells that have a shape, which stays inside them
CUBES: Final = 1
OVERHUNG: Final = 2  # cells that the shape of an overhanging block may be in
WET: Final = 3  # `UNKNOWN` if there is lava, or a current that can change while no block does
REACTIVE: Final = 4  # cells whose block does something to a body, or hears of it
REACTIVE_TO_ITEMS: Final = 5
BY_HOPPER: Final = 6  # cells that a hopper fills or empties
# Then the rest. Each of the two lists takes two words: where it starts and where it ends.
OVERHANGS: Final = 7
HOPPERS: Final = 9
FLOWS: Final = 11  # where its entries in `flows` start
FLAGS: Final = 12  # `BlockFlag.MOVING` if any of its overhanging blocks is, and `LINGERED_IN`
STAMP: Final = 13  # a number that it keeps until it changes, and that no other ever has
TOP: Final = 14
CHAIN: Final = 15  # the next vicinity whose middle is in the same brick, or the next unused one
WORDS: Final = 16

ENTRY: Final = 3  # words, in `overhangs` and in `hoppers`
FLOW: Final = 4  # numbers: the height of the surface, or 0 until it is measured; then the current
NEVER_MENDED: Final = BlockFlag.HOPPER | BlockFlag.WATER | BlockFlag.LAVA
LINGERED_IN: Final = 1 << 30  # among its `FLAGS`: it is worth mending when blocks move
DIRTY: Final = -2
MOST: Final = 1 << 15  # vicinities, past which all are forgotten
MOST_DIRTY: Final = 1 << 13
HIGHEST: Final = 1000  # a y no further than this from zero fits in a `place_key`, with a spare bit
FURTHEST: Final = 1 << 24


@leaf
def place_key(x: int, y: int, z: int) -> int:
    return (y + HIGHEST + 1) << 51 | (z & 0x1FFFFFF) << 26 | x & 0x3FFFFFF


@leaf
def _key(x: int, y: int, z: int, top: int) -> int:
    return place_key(x, y + 2048 if top == TALL else y, z)


@native
@final
class BlockCache:
    """Vicinity 0 stands for one that is not known."""

    blocks: BlockPhysics
    version: int  # how often vicinities have been dropped, or `DIRTY`
    rows: Int64s
    cells: Int32s  # by vicinity and bit
    flows: Float64s  # for each wet cell
    overhangs: IntList  # a block's cell, the cells that it may reach, and those that come before it
    hoppers: IntList  # a hopper's cell, the cells where it reaches items, and where containers
    dirty: IntList  # cells that have changed, each with the state that it had
    _known: IntMap  # by `_key`
    _chains: IntMap  # by brick
    _drops: int
    _stamps: int
    _count: int
    _unused: int  # the first of the rows that have been dropped
    _room: int
    _flow_count: int
    _flow_room: int
    _highest_top: int
    _memory: Memory

    def __init__(self, blocks: BlockPhysics) -> None:
        self.blocks, self._memory = blocks, Memory()
        self.dirty, self.overhangs, self.hoppers = IntList(), IntList(), IntList()
        self._known, self._chains = IntMap(), IntMap()
        self._drops = self._stamps = self._count = self._room = self._flow_room = 0
        self.forget()
        self._make_room()
        for word in range(WORDS):
            self.rows[word] = 0 if word == CUBES else UNKNOWN

    def invalidate(self, cell: int) -> None:
        """The cell is about to change. What it becomes is seen at the next look."""
        if self.dirty.size > MOST_DIRTY:
            self.forget()
        elif self._known.count:
            self.version = DIRTY
            self.dirty.append(cell)
            self.dirty.append(self.blocks.level.state(cell))

    def find(self, x: int, y: int, z: int, top: int) -> int:
        if not (-HIGHEST <= y <= HIGHEST and -FURTHEST < z < FURTHEST):
            return 0
        return self._known.get(_key(x, y, z, top))

    # Learning.

    def add(self, x: int, y: int, z: int, top: int, lingers: bool) -> int:
        """For a place that has no vicinity. It returns 0 if it cannot have one.

        Among moving blocks, marks only slow the pistons down, unless an entity lingers there.
        """
        level = self.blocks.level
        if not (level.shortcuts and -HIGHEST <= y <= HIGHEST and -FURTHEST < z < FURTHEST):
            return 0
        if level.block_entities.movers.size and not lingers:
            near = self.blocks.flags_in(x - 2, y - 2, z - 2, x + 2, y + top + 1, z + 2)
            if near & BlockFlag.MOVING:
                return 0
        if not level.make_ready(level.open_brick(x, y, z)):
            return 0
        lists: int = self.overhangs.size + self.hoppers.size + self._flow_count
        if self._count > MOST or lists > 32 * MOST:
            self.forget()
        self._make_room()
        vicinity = self._unused or self._count
        row = vicinity * WORDS
        if not self._scan(vicinity, x, y, z, top):
            return 0
        self._count += not self._unused
        self._unused = self.rows[row + CHAIN] if self._unused else 0
        self.rows[row + FLOWS] = self._flow_count
        for _ in range(count_bits(max(self.rows[row + WET], 0))):
            self.flows[self._flow_count] = 0.0
            self._flow_count += FLOW
        self.rows[row + FLAGS] |= LINGERED_IN * lingers
        self._restamp(row)
        self._highest_top = max(self._highest_top, top)
        self.rows[row + CHAIN] = self._chains.get(brick_key(x, y, z))
        self._chains.put(brick_key(x, y, z), vicinity)
        self._known.put(_key(x, y, z, top), vicinity)
        return vicinity

    def _make_room(self) -> None:
        if self._count >= self._room:
            room = 4 * self._count + 60
            self.rows = self._memory.int64s("rows", room * WORDS)
            self.cells = self._memory.int32s("cells", room * CELLS)
            self._room = room
        if self._flow_count + CELLS * FLOW > self._flow_room:
            room = 4 * (self._flow_count + CELLS * FLOW)
            self.flows = self._memory.float64s("flows", room)
            self._flow_room = room

    def _scan(self, vicinity: int, x: int, y: int, z: int, top: int) -> bool:
        """Marks and notes its cells and those around them, unless one is in the void."""
        level, row = self.blocks.level, vicinity * WORDS
        count = self.blocks.list_cells(x - 2, y - 2, z - 2, x + 2, y + top + 1, z + 2)
        cells, table = self.blocks.cells.items, self.blocks.flags
        if not count:
            return False
        for word in range(OVERHANGS):
            self.rows[row + word] = 0
        self.rows[row + REACTIVE] = self.rows[row + REACTIVE_TO_ITEMS] = BEYOND
        self.rows[row + OVERHANGS], self.rows[row + HOPPERS] = (
            self.overhangs.size,
            self.hoppers.size,
        )
        self.rows[row + TOP], self.rows[row + FLAGS] = top, 0
        has_shifting_face: bool = False
        for at in range(count):
            cell: int = cells[at]
            if cell < BRICK:
                return False
            flags: int = table[level.state(cell)]
            level.wake_on_change(cell)
            if flags & (BlockFlag.OVERHANGS | BlockFlag.HOPPER):
                self._note_reach(row, cell, level.x(cell) - x, level.y(cell) - y, level.z(cell) - z)
                has_shifting_face = has_shifting_face or flags & BlockFlag.DYNAMIC != 0
        self.rows[row + OVERHANGS + 1] = self.overhangs.size
        self.rows[row + HOPPERS + 1] = self.hoppers.size
        own = self.cells
        for dz in range(3):
            for layer in range(top + 2):
                first: int = 5 * ((dz + 1) * (top + 4) + layer + 1) + 1
                for dx in range(3):
                    bit: int = dx + layer * ALONG_Y + dz * ALONG_Z
                    cell = own[vicinity * CELLS + bit] = cells[first + dx]
                    if flags := table[level.state(cell)]:
                        self._note(row, flags, bit)
                    if has_shifting_face and flags & BlockFlag.WATER:
                        # Falling water pulls downward only beside a sturdy face.
                        if fluid_level(level.states, level.state(cell)) == FALLING:
                            self.rows[row + WET] = UNKNOWN
        return True

    @inline
    def _note(self, row: int, flags: int, bit: int) -> None:
        one: int = 1
        if flags & (BlockFlag.SHAPE | BlockFlag.OVERHANGS) == BlockFlag.SHAPE:
            self.rows[row + SOLID] |= one << bit
        if flags & BlockFlag.CUBE:
            self.rows[row + CUBES] |= one << bit
        if flags < BlockFlag.WATER:
            return
        if flags & BlockFlag.LAVA:
            self.rows[row + WET] = UNKNOWN
        elif flags & BlockFlag.WATER:
            self.rows[row + WET] |= _bit(BIT_Z[bit], BIT_Y[bit], BIT_X[bit])
        if flags & BlockFlag.REACTS:
            self.rows[row + REACTIVE] |= one << bit
        if flags & (BlockFlag.REACTS | BlockFlag.HOPPER):
            self.rows[row + REACTIVE_TO_ITEMS] |= one << bit

    def _note_reach(self, row: int, cell: int, dx: int, dy: int, dz: int) -> None:
        """For a hopper or an overhanging block, so far from the middle."""
        state = self.blocks.level.state(cell)
        states, effect = self.blocks.level.states, self.blocks.effect[state]
        facing, own, above = states.get(state, Prop.FACING), _bit(dx, dy, dz), _bit(dx, dy + 1, dz)
        if self.blocks.flags[state] & BlockFlag.HOPPER:
            ahead = _bit(dx + STEP_X[facing], dy + STEP_Y[facing], dz + STEP_Z[facing])
            self.rows[row + BY_HOPPER] |= own | above | ahead
            if own | above | ahead:
                _append_entry(self.hoppers, cell, own | above, above | ahead)
            return
        reach: int = own | above
        if effect != BlockEffect.FENCE and effect != BlockEffect.WALL:
            # The rest slide or open along an axis, and a block that is moved may be a fence.
            for way in range(-1, 2, 2):
                x, y = dx + way * STEP_X[facing], dy + way * STEP_Y[facing]
                z = dz + way * STEP_Z[facing]
                reach |= _bit(x, y, z) | _bit(x, y + 1, z)
        if reach:
            self._add_overhang(row, cell, reach, _bits_before(dx, dy, dz))

    def _add_overhang(self, row: int, cell: int, reach: int, before: int) -> None:
        self.rows[row + OVERHUNG] |= reach
        self.rows[row + FLAGS] |= (
            self.blocks.flags[self.blocks.level.state(cell)] & BlockFlag.MOVING
        )
        _append_entry(self.overhangs, cell, reach, before)

    # Forgetting.

    def forget(self) -> None:
        for vicinity in range(1, self._count):
            self.rows[vicinity * WORDS + STAMP] = 0
        self.version = self._drops = self._drops + 1
        self._count, self._highest_top = 1, SHORT
        self._flow_count = self._unused = self.dirty.size = 0
        self.overhangs.size = self.hoppers.size = 0
        self._known.clear()
        self._chains.clear()

    def revalidate(self) -> None:
        level = self.blocks.level
        self.blocks.refresh()
        while self.dirty.size:
            old, cell = self.dirty.pop(), self.dirty.pop()
            if self.are_alike(old, level.state(cell)):
                level.wake_on_change(cell)
                continue
            x, y, z = level.x(cell), level.y(cell), level.z(cell)
            flags: int = self.blocks.flags[old] | self.blocks.flags[level.state(cell)]
            for brick_y in range(y - self._highest_top - 1 & -4, y + 3, 4):
                for brick_z in range(z - 2 & -4, z + 3, 4):
                    for brick_x in range(x - 2 & -4, x + 3, 4):
                        brick = brick_key(brick_x, brick_y, brick_z)
                        if self._chains.get(brick):
                            self._update_near(brick, cell, flags)
        self.version = self._drops

    def are_alike(self, old: int, new: int) -> bool:
        """Whether two states are the same to a vicinity."""
        states = self.blocks.level.states
        if not states.same_block(old, new) or states.shape[old] != states.shape[new]:
            return False
        if self.blocks.flags[old] & BlockFlag.DYNAMIC or states.fluid[old] != states.fluid[new]:
            return False
        if states.is_a(old, Role.RAIL):
            return states.get(old, Prop.SHAPE) == states.get(new, Prop.SHAPE)
        return not states.fluid[old] or states.get(old, Prop.LEVEL) == states.get(new, Prop.LEVEL)

    def _update_near(self, brick: int, cell: int, flags: int) -> None:
        """Mends the vicinities in a brick that depend on a changed cell, or else drops them.

        `flags` are those of its old block and its new one.
        """
        level, vicinity = self.blocks.level, self._chains.get(brick)
        x, y, z = level.x(cell), level.y(cell), level.z(cell)
        kept: int = 0
        while vicinity:
            middle: int = self.cells[vicinity * CELLS + HERE]
            row = vicinity * WORDS
            following, top = self.rows[row + CHAIN], self.rows[row + TOP]
            dx, dy, dz = x - level.x(middle), y - level.y(middle), z - level.z(middle)
            depends: bool = -2 <= dx <= 2 and -2 <= dy <= top + 1 and -2 <= dz <= 2
            if depends and not flags & NEVER_MENDED and not self.rows[row + WET]:
                if flags & BlockFlag.OVERHANGS and self.rows[row + FLAGS] & LINGERED_IN:
                    depends = not self._mend_overhangs(row, cell, dx, dy, dz)
                else:
                    depends = flags & BlockFlag.OVERHANGS != 0
                if not depends:
                    self._mend(row, cell, _bit(dx, dy, dz) if dy <= top else 0)
            if depends:
                self._known.remove(_key(x - dx, y - dy, z - dz, top))
                self._drops += 1
                self.rows[row + STAMP] = 0
                self.rows[row + CHAIN], self._unused = self._unused, vicinity
            else:
                self.rows[row + CHAIN], kept = kept, vicinity
            vicinity = following
        self._chains.put(brick, kept)

    def _mend(self, row: int, cell: int, mask: int) -> None:
        self.blocks.level.wake_on_change(cell)
        self._restamp(row)
        if mask:
            self.rows[row + SOLID] &= ~mask
            self.rows[row + CUBES] &= ~mask
            self.rows[row + REACTIVE] &= ~mask
            self.rows[row + REACTIVE_TO_ITEMS] &= ~mask
            self._note(row, self.blocks.flags[self.blocks.level.state(cell)], count_bits(mask - 1))

    def _mend_overhangs(self, row: int, changed: int, dx: int, dy: int, dz: int) -> bool:
        """Writes its list out again at the end of `overhangs`, unless that has grown too long."""
        level, start, end = (
            self.blocks.level,
            self.rows[row + OVERHANGS],
            self.rows[row + OVERHANGS + 1],
        )
        if self.overhangs.size > 32 * MOST:
            return False
        self.rows[row + OVERHANGS] = self.overhangs.size
        self.rows[row + OVERHUNG], self.rows[row + FLAGS] = 0, LINGERED_IN
        is_noted: bool = False
        for at in range(start, end + 1, ENTRY):
            cell: int = self.overhangs.items[at] if at < end else changed
            if not is_noted and _place_in_order(level, cell) >= _place_in_order(level, changed):
                is_noted = True
                if self.blocks.flags[level.state(changed)] & BlockFlag.OVERHANGS:
                    self._note_reach(row, changed, dx, dy, dz)
            if cell != changed:
                entries = self.overhangs.items
                self._add_overhang(row, cell, entries[at + 1], entries[at + 2])
        self.rows[row + OVERHANGS + 1] = self.overhangs.size
        self._move_back(row, start, end)
        return True

    def _move_back(self, row: int, start: int, end: int) -> None:
        """Puts a rewritten list where the old one was, if there is room."""
        entries, first = self.overhangs.items, self.rows[row + OVERHANGS]
        size: int = self.overhangs.size - first
        if end == first or size <= end - start:
            for at in range(size):
                entries[start + at] = entries[first + at]
            self.rows[row + OVERHANGS], self.rows[row + OVERHANGS + 1] = start, start + size
            self.overhangs.size = start + size if end == first else first

    @leaf
    def _restamp(self, row: int) -> None:
        self._stamps += 1
        self.rows[row + STAMP] = self._stamps


@leaf
def _bit(dx: int, dy: int, dz: int) -> int:
    """Of a cell so far from the middle, or 0 if it is outside even a tall vicinity."""
    inside: int = -1 <= dx <= 1 and -1 <= dy <= TALL and -1 <= dz <= 1
    return inside << (HERE + dx + dy * ALONG_Y + dz * ALONG_Z & 63)


@leaf
def _place_in_order(level: Level, cell: int) -> int:
    return (level.z(cell) * 4096 + level.y(cell)) * (1 << 26) + level.x(cell)


@leaf
def _bits_before(dx: int, dy: int, dz: int) -> int:
    """The cells that a collision comes to before one that is so far from the middle."""
    count: int = min(max(dz + 1, 0), 3) * ALONG_Z
    if -1 <= dz <= 1:
        count += min(max(dy + 1, 0), TALL + 2) * ALONG_Y
        count += min(max(dx + 1, 0), 3) if -1 <= dy <= TALL else 0
    one: int = 1
    return (one << count) - 1


@native
def _append_entry(entries: IntList, cell: int, first: int, second: int) -> None:
    entries.make_room(ENTRY)
    entries.push(cell)
    entries.push(first)
    entries.push(second)
