"""What is known of the blocks around each cell that a body has been in.

A vicinity is the 3 x 4 x 3 cells from one below, west and north of a cell, with a bit for each in
its masks: which can stop a body, which are wet, and so on. Most of a tick's questions about blocks
then take one `and`. The cells that a vicinity depends on have the `WAKES` mark, and it is mended
or dropped when one of them changes in a way that a body could tell.
"""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.cell_bits import STATE
from tickwright.blocks.kernel.directions import STEP_X, STEP_Y, STEP_Z, UP
from tickwright.blocks.kernel.grid import BRICK, brick_key
from tickwright.blocks.kernel.properties import Fluid, Prop, Role
from tickwright.blocks.physics.collision.block_physics import OVERHANGING, BlockEffect, BlockPhysics
from tickwright.blocks.physics.fluid_flow import Current, fluid_height
from tickwright.engine.int_list import IntList
from tickwright.engine.int_map import IntMap
from tickwright.engine.memory import Memory
from tickwright.engine.native import Float64s, Int32s, Int64s, leaf, lowest_bit, native

# How far apart the bits of neighbours are. Collisions go through cells in this order.
# Currents go by x, then y, then z, so in the mask of water x and z change places.
ALONG_Y: Final = 3
ALONG_Z: Final = 12
CELLS: Final = 36
BIT_X: Final = tuple(bit % ALONG_Y - 1 for bit in range(CELLS))
BIT_Y: Final = tuple(bit % ALONG_Z // ALONG_Y - 1 for bit in range(CELLS))
BIT_Z: Final = tuple(bit // ALONG_Z - 1 for bit in range(CELLS))
UNDER: Final = 1 + ALONG_Z
HERE: Final = UNDER + ALONG_Y
LOWEST_LAYER: Final = 7 | 7 << ALONG_Z | 7 << 2 * ALONG_Z
BEYOND: Final = 1 << CELLS  # stands for every cell outside the vicinity
UNKNOWN: Final = -1  # a mask that rules nothing out

# The words of a vicinity's row.
SOLID: Final = 0  # cells that have a shape
CUBES: Final = 1
IRREGULAR: Final = 2  # cells where a shape is not fixed, or into which a neighbour's may reach
WET: Final = 3  # `UNKNOWN` if there is lava
REACTIVE: Final = 4  # cells whose block does something to a body, or hears of it
BY_HOPPER: Final = 5  # cells that a hopper fills or empties
FLOWS: Final = 6  # where its entries in `flows` start
CHAIN: Final = 7  # the next vicinity whose middle is in the same brick
OVERHANGS: Final = 8  # the cells whose own blocks make any `IRREGULAR`
FROM_OUTSIDE: Final = 9  # the cells that a block outside the vicinity makes so
WORDS: Final = 10

FLOW: Final = 4  # numbers: the height of the surface, or 0 until it is measured; then the current
DIRTY: Final = -2
MOST: Final = 1 << 15  # vicinities, past which all are forgotten
MOST_DIRTY: Final = 1 << 13
HIGHEST: Final = 2000  # a y no further than this from zero fits in a `place_key`
FURTHEST: Final = 1 << 24


@leaf
def place_key(x: int, y: int, z: int) -> int:
    return (y + HIGHEST + 1) << 51 | (z & 0x1FFFFFF) << 26 | x & 0x3FFFFFF


@native
@final
class BlockCache:
    """Vicinity 0 stands for one that is not known."""

    blocks: BlockPhysics
    version: int  # how often vicinities have been dropped, or `DIRTY`
    rows: Int64s
    cells: Int32s  # by vicinity and bit
    flows: Float64s
    dirty: IntList  # cells that have changed, each with the state that it had
    known: IntMap  # by `place_key`
    _drops: int
    _count: int
    _room: int
    _flow_count: int
    _flow_room: int
    _chains: IntMap  # by brick
    _current: Current
    _memory: Memory

    def __init__(self, blocks: BlockPhysics, current: Current) -> None:
        self.blocks, self._current = blocks, current
        self.dirty, self.known, self._chains = IntList(), IntMap(), IntMap()
        self._memory = Memory()
        self._drops = self._room = self._flow_room = 0
        self.forget()
        self._make_room()
        for word in range(WORDS):
            self.rows[word] = 0 if word == CUBES else UNKNOWN

    def invalidate(self, cell: int) -> None:
        """The cell is about to change. What it becomes is seen at the next look."""
        if self.dirty.size > MOST_DIRTY:
            self.forget()
        elif self.known.count:
            self.version = DIRTY
            self.dirty.append(cell)
            self.dirty.append(self.blocks.level.state(cell))

    def vicinity(self, x: int, y: int, z: int, may_add: bool) -> int:
        if not (-HIGHEST <= y <= HIGHEST and -FURTHEST < z < FURTHEST):
            return 0
        found = self.known.get(place_key(x, y, z))
        if found or not may_add or not self.blocks.level.shortcuts:
            return found
        return self._add(x, y, z)

    def measure_flow(self, at: int, x: int, y: int, z: int) -> None:
        level, cell = self.blocks.level, self.blocks.find(x, y, z)
        self._current.measure(level, cell)
        self.flows[at], self.flows[at + 1] = fluid_height(level, cell), self._current.x
        self.flows[at + 2], self.flows[at + 3] = self._current.y, self._current.z

    # Learning.

    def _make_room(self) -> None:
        if self._count >= self._room:
            room = 4 * self._count + 60
            self.rows = self._memory.int64s("rows", room * WORDS)
            self.cells = self._memory.int32s("cells", room * CELLS)
            self._room = room
        if self._flow_count >= self._flow_room:
            room = 4 * self._flow_count + CELLS * FLOW
            self.flows = self._memory.float64s("flows", room)
            self._flow_room = room

    def _add(self, x: int, y: int, z: int) -> int:
        level = self.blocks.level
        if level.block_entities.movers.size:  # marks would only slow the pistons down
            if self.blocks.has_any(x - 2, y - 2, z - 2, x + 2, y + 3, z + 2, Role.MOVING):
                return 0
        if not level.make_ready(level.open_brick(x, y, z)):
            return 0
        if self._count > MOST:
            self.forget()
        self.blocks.refresh()
        self._make_room()
        vicinity = self._count
        row = vicinity * WORDS
        for word in range(WORDS):
            self.rows[row + word] = 0
        self.rows[row + IRREGULAR] = self.rows[row + REACTIVE] = self.rows[row + BY_HOPPER] = BEYOND
        self.rows[row + FROM_OUTSIDE] = BEYOND
        if not self._scan(vicinity, x, y, z):
            return 0
        if self.rows[row + WET] > 0:
            self.rows[row + FLOWS] = self._flow_count
            self._flow_count += CELLS * FLOW
            for at in range(self.rows[row + FLOWS], self._flow_count, FLOW):
                self.flows[at] = 0.0
        self._count += 1
        self.rows[row + CHAIN] = self._chains.get(brick_key(x, y, z))
        self._chains.put(brick_key(x, y, z), vicinity)
        self.known.put(place_key(x, y, z), vicinity)
        return vicinity

    def _scan(self, vicinity: int, x: int, y: int, z: int) -> bool:
        """Marks and notes its cells and those around them, unless one is moving or in the void."""
        blocks, level, row = self.blocks, self.blocks.level, vicinity * WORDS
        words, traits = level.words, level.states.traits
        for dz in range(-2, 3):
            for dy in range(-2, 4):
                middle, cell = _bit(0, dy, dz), 0
                for dx in range(-2, 3):
                    if dx == -2 or (x + dx) & 3 == 0:
                        cell = blocks.find(x + dx, y + dy, z + dz)
                        if cell < BRICK:
                            return False
                    level.wake_on_change(cell)
                    state = words[cell] & STATE
                    if middle and -1 <= dx <= 1:
                        self.cells[vicinity * CELLS + lowest_bit(middle) + dx] = cell
                        if state:
                            self._note(row, state, dx, dy, dz)
                    if traits[state] & (OVERHANGING | Role.HOPPER):
                        if traits[state] & Role.MOVING:
                            return False
                        self._note_reach(row, state, dx, dy, dz)
                    cell += 1
        return True

    def _note(self, row: int, state: int, dx: int, dy: int, dz: int) -> None:
        blocks, states, bit = self.blocks, self.blocks.level.states, _bit(dx, dy, dz)
        if blocks.first_box[state] != blocks.last_box[state]:
            self.rows[row + SOLID] |= bit
        if blocks.is_cube(state):
            self.rows[row + CUBES] |= bit
        if states.fluid[state] >= Fluid.LAVA:
            self.rows[row + WET] = UNKNOWN
        elif states.fluid[state]:
            self.rows[row + WET] |= _bit(dz, dy, dx)
        if blocks.effect[state] >= BlockEffect.BERRY_BUSH or states.fluid[state] >= Fluid.LAVA:
            self.rows[row + REACTIVE] |= bit

    def _note_reach(self, row: int, state: int, dx: int, dy: int, dz: int) -> None:
        states, effect = self.blocks.level.states, self.blocks.effect[state]
        is_hopper = states.is_a(state, Role.HOPPER)
        is_tall: bool = effect == BlockEffect.FENCE or effect == BlockEffect.WALL
        cells = _bit(dx, dy, dz)
        for side in range(6):
            if side == UP or (side == states.get(state, Prop.FACING) if is_hopper else not is_tall):
                cells |= _bit(dx + STEP_X[side], dy + STEP_Y[side], dz + STEP_Z[side])
        self.rows[row + (BY_HOPPER if is_hopper else IRREGULAR)] |= cells
        if not is_hopper:
            self.rows[row + OVERHANGS] |= _bit(dx, dy, dz)
            self.rows[row + FROM_OUTSIDE] |= 0 if _bit(dx, dy, dz) else cells

    # Forgetting.

    def forget(self) -> None:
        self.version = self._drops = self._drops + 1
        self._count, self._flow_count, self.dirty.size = 1, 0, 0
        self.known.clear()
        self._chains.clear()

    def revalidate(self) -> None:
        level = self.blocks.level
        while self.dirty.size:
            old, cell = self.dirty.pop(), self.dirty.pop()
            if self._are_alike(old, level.state(cell)):
                level.wake_on_change(cell)
                continue
            x, y, z = level.x(cell), level.y(cell), level.z(cell)
            is_local: bool = self._is_local(old) and self._is_local(level.state(cell))
            for brick_y in range(y - 3 & -4, y + 3, 4):
                for brick_z in range(z - 2 & -4, z + 3, 4):
                    for brick_x in range(x - 2 & -4, x + 3, 4):
                        self._update_near(brick_key(brick_x, brick_y, brick_z), cell, is_local)
        self.version = self._drops

    def _are_alike(self, old: int, new: int) -> bool:
        states = self.blocks.level.states
        if not states.same_block(old, new) or states.shape[old] != states.shape[new]:
            return False
        return old == new or (not states.fluid[old] and not states.fluid[new])

    @leaf
    def _is_local(self, state: int) -> bool:
        """Whether a block has no part in what is known of other cells, currents aside."""
        states = self.blocks.level.states
        return not states.fluid[state] and not states.is_a(state, OVERHANGING | Role.HOPPER)

    def _update_near(self, brick: int, cell: int, is_local: bool) -> None:
        """Mends the vicinities in a brick that depend on a changed cell, or else drops them."""
        level, vicinity = self.blocks.level, self._chains.get(brick)
        if not vicinity:
            return
        x, y, z = level.x(cell), level.y(cell), level.z(cell)
        kept: int = 0
        while vicinity:
            middle: int = self.cells[vicinity * CELLS + HERE]
            following = self.rows[vicinity * WORDS + CHAIN]
            dx, dy, dz = x - level.x(middle), y - level.y(middle), z - level.z(middle)
            depends: bool = -2 <= dx <= 2 and -2 <= dy <= 3 and -2 <= dz <= 2
            if depends and is_local and not self.rows[vicinity * WORDS + WET]:
                self._mend(vicinity * WORDS, cell, dx, dy, dz)
                depends = False
            if depends:
                self.known.remove(place_key(x - dx, y - dy, z - dz))
                self._drops += 1
            else:
                self.rows[vicinity * WORDS + CHAIN], kept = kept, vicinity
            vicinity = following
        self._chains.put(brick, kept)

    def _mend(self, row: int, cell: int, dx: int, dy: int, dz: int) -> None:
        self.blocks.level.wake_on_change(cell)
        if bit := _bit(dx, dy, dz):
            self.rows[row + SOLID] &= ~bit
            self.rows[row + CUBES] &= ~bit
            self.rows[row + REACTIVE] &= ~bit
            self._note(row, self.blocks.of(self.blocks.level.state(cell)), dx, dy, dz)


@leaf
def _bit(dx: int, dy: int, dz: int) -> int:
    """Of a cell so far from the middle, or 0 if it is outside."""
    inside: int = -1 <= dx <= 1 and -1 <= dy <= 2 and -1 <= dz <= 1
    return inside << (HERE + dx + dy * ALONG_Y + dz * ALONG_Z & 63)
