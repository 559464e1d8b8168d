"""What blocks are to entities: their shapes, their surfaces, and what touching them does."""

from __future__ import annotations

from enum import IntEnum, auto
from functools import cache
from typing import Final, final

from tickwright.blocks.kernel.directions import EAST, SOUTH, UP
from tickwright.blocks.kernel.grid import BRICK, STRIDE
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Fluid, Prop, Role
from tickwright.blocks.registry import BlockType, shape_boxes, tagged
from tickwright.blocks.registry.traits import Trait
from tickwright.engine.int_list import IntList
from tickwright.engine.int_map import IntMap
from tickwright.engine.memory import Memory
from tickwright.engine.native import Float64s, Int32s, Int64s, UInt8s, inline, native, single

FLUID_RESISTANCE: Final = 100.0
NO_PLACE: Final = 1 << 30
SUFFOCATING: Final = Trait.SOLID_RENDER | Trait.CONDUCTOR


class BlockFlag(IntEnum):
    """Bits that say how a state can matter to an entity."""

    SHAPE = 1  # it may stop one, or smother it
    CUBE = 2
    DYNAMIC = 4  # its shape does not follow from its state alone
    OVERHANGS = 8  # its shape may leave its cell
    MOVING = 16
    WATER = 32
    LAVA = 64
    REACTS = 128  # something comes of touching it or standing on it
    HOPPER = 256  # the same, for items only


class BlockEffect(IntEnum):
    """The blocks that entities tell apart."""

    PLAIN = 0
    BAMBOO = auto()
    DRIPSTONE = auto()
    BED = auto()
    FARMLAND = auto()
    FENCE = auto()
    HAY = auto()
    LADDER = auto()
    SCAFFOLDING = auto()
    SHULKER_BOX = auto()
    WALL = auto()
    ACTIVATOR_RAIL = auto()
    POWERED_RAIL = auto()
    # From here on, something comes of touching it or standing on it.
    BERRY_BUSH = auto()
    BUBBLES = auto()
    CAMPFIRE = auto()
    COBWEB = auto()
    FIRE = auto()
    HONEY = auto()
    LAVA_CAULDRON = auto()
    LILY_PAD = auto()
    MAGMA = auto()
    POWDER_SNOW = auto()
    SLIME = auto()
    SOUL_FIRE = auto()
    WITHER_ROSE = auto()
    SENSITIVE = auto()  # its behaviour has `entity_inside` or `step_on`
    SENSITIVE_TO_MORE = auto()  # and those depend on more than the blocks beside it
    EGGS = auto()  # trampled at random, so nothing sleeps on them


BLOCK_EFFECTS = {
    BlockEffect.LADDER: "#climbable",
    BlockEffect.BED: "#beds",
    BlockEffect.BERRY_BUSH: "sweet_berry_bush",
    BlockEffect.BUBBLES: "bubble_column",
    BlockEffect.CAMPFIRE: "#campfires",
    BlockEffect.COBWEB: "cobweb",
    BlockEffect.FARMLAND: "farmland",
    BlockEffect.FENCE: "#fences",
    BlockEffect.FIRE: "fire",
    BlockEffect.HAY: "hay_block",
    BlockEffect.HONEY: "honey_block",
    BlockEffect.LAVA_CAULDRON: "lava_cauldron",
    BlockEffect.LILY_PAD: "lily_pad",
    BlockEffect.MAGMA: "magma_block",
    BlockEffect.POWDER_SNOW: "powder_snow",
    BlockEffect.SCAFFOLDING: "scaffolding",
    BlockEffect.SHULKER_BOX: "#shulker_boxes",
    BlockEffect.SLIME: "slime_block",
    BlockEffect.SOUL_FIRE: "soul_fire",
    BlockEffect.WALL: "#walls #fence_gates",
    BlockEffect.WITHER_ROSE: "wither_rose",
    BlockEffect.EGGS: "turtle_egg",
    BlockEffect.BAMBOO: "bamboo",
    BlockEffect.DRIPSTONE: "pointed_dripstone sulfur_spike",
    BlockEffect.ACTIVATOR_RAIL: "activator_rail",
    BlockEffect.POWERED_RAIL: "powered_rail",
    BlockEffect.SENSITIVE: """#pressure_plates #buttons detector_rail hopper cauldron water_cauldron
        powder_snow_cauldron end_portal end_gateway redstone_ore deepslate_redstone_ore
        frogspawn cactus""",
    BlockEffect.SENSITIVE_TO_MORE: """big_dripleaf nether_portal tripwire sculk_sensor
        calibrated_sculk_sensor""",
}


@cache
def effect_by_name() -> dict[str, int]:
    return {
        name: effect
        for effect, words in BLOCK_EFFECTS.items()
        for word in words.split()
        for name in (tagged(word[1:]) if word[0] == "#" else [f"minecraft:{word}"])
    }


@native
@final
class BlockPhysics:
    """Its tables are by state, and hold every state that `at` or `of` has returned."""

    level: Level
    cell: int  # where `at` last looked
    cells: IntList  # what `list_cells` last found
    met: int  # the flags of every state that the world knows
    has_turtle_eggs: bool
    conduit: int  # its first state, once the world has met one
    flags: Int32s
    effect: UInt8s
    friction: Float64s
    speed: Float64s
    blast_cost: Float64s  # what each step through it takes from a ray of an explosion
    first_box: Int32s  # where its boxes start and end in `edges`, six numbers to a box
    last_box: Int32s
    edges: Float64s
    known: int
    recent: Int64s  # rows of x, y, z and the first cell of their brick
    bricks: int
    _head: int
    _blocks: int
    _edge_count: int
    _shapes: IntMap  # one more than where each shape starts and ends in `edges`, as one number
    _memory: Memory

    def __init__(self, level: Level) -> None:
        self.level = level
        self.cell = self.met = self.known = self._blocks = self._edge_count = 0
        self.has_turtle_eggs, self.conduit, self.cells = False, 0, IntList()
        self._head, self._shapes = 0, IntMap()
        self._memory = Memory()
        self.recent, self.bricks = self._memory.int64s("recent", 32), 0
        self.catch_up()

    @inline
    def of(self, state: int) -> int:
        if state >= self.known:
            self.catch_up()
        return state

    @inline
    def refresh(self) -> None:
        self.of(self.level.states.count - 1)

    @inline
    def find(self, x: int, y: int, z: int) -> int:
        """`Level.find`, remembering the last eight bricks, since a body looks at few."""
        row: int = (x >> 2 & 1 | y >> 1 & 2 | z & 4) * 4
        near: int = (
            self.recent[row] ^ x | self.recent[row + 1] ^ y | self.recent[row + 2] ^ z
        ) >> 2
        if near or self.bricks != self.level.bricks:
            self.remember(row, x, y, z)
        return self.recent[row + 3] + (y & 3) * 16 + (z & 3) * 4 + (x & 3)

    def remember(self, row: int, x: int, y: int, z: int) -> None:
        if self.bricks != self.level.bricks:  # what was the void may now be a brick
            self.bricks = self.level.bricks
            for other in range(0, 32, 4):
                self.recent[other] = NO_PLACE
        self.recent[row], self.recent[row + 1], self.recent[row + 2] = x, y, z
        self.recent[row + 3] = self.level.find(x, y, z) & -BRICK

    @inline
    def at(self, x: int, y: int, z: int) -> int:
        self.cell = self.find(x, y, z)
        return self.of(self.level.state(self.cell))

    @inline
    def effect_at(self, x: int, y: int, z: int) -> int:
        state: int = self.at(x, y, z)
        return self.effect[state]

    def has_any(self, x0: int, y0: int, z0: int, x1: int, y1: int, z1: int, traits: int) -> bool:
        """Whether a block between two corners has one of the traits, or with 0 is there at all."""
        for y in range(y0 & -4, y1 + 1, 4):
            for z in range(z0 & -4, z1 + 1, 4):
                for x in range(x0 & -4, x1 + 1, 4):
                    first = self.find(x, y, z)
                    if not first:
                        continue
                    west, east = max(x0 - x, 0), min(x1 - x, 3)
                    for layer in range(max(y0 - y, 0), min(y1 - y, 3) + 1):
                        for row in range(max(z0 - z, 0), min(z1 - z, 3) + 1):
                            start = first + 16 * layer + 4 * row
                            for cell in range(start + west, start + east + 1):
                                state = self.level.state(cell)
                                if state and (not traits or self.level.states.is_a(state, traits)):
                                    return True
        return False

    def list_cells(self, x0: int, y0: int, z0: int, x1: int, y1: int, z1: int) -> int:
        """Puts those between two corners in `cells`, by z, then y, then x. Returns how many.

        It may list none if they are all air.
        """
        self.refresh()
        wide, tall, deep = x1 - x0 + 1, y1 - y0 + 1, z1 - z0 + 1
        if min(wide, tall, deep) <= 0:
            return 0
        if (
            max(wide, tall, deep) <= 9
            and self.find(x0 + x1 >> 1, y0 + y1 >> 1, z0 + z1 >> 1) < BRICK
        ):
            return 0  # every block has bricks all around it, so these are all air
        self.cells.make_room(wide * tall * deep)
        self.cells.items[0] = self.find(x0, y0, z0)
        is_true: bool = self._repeat(1, x0, wide, EAST) and self._repeat(wide, y0, tall, UP)
        if not (is_true and self._repeat(wide * tall, z0, deep, SOUTH)):
            for z in range(z0, z1 + 1):
                for y in range(y0, y1 + 1):
                    for x in range(x0, x1 + 1):
                        self.cells.push(self.find(x, y, z))
            self.cells.size = 0
        return wide * tall * deep

    @inline
    def _repeat(self, size: int, coordinate: int, times: int, direction: int) -> bool:
        """Lists the first cells again and again, each time a step further along.

        It fails if it has to step out of the void, which has no links to what is beside it.
        """
        cells, start = self.cells.items, size
        for reached in range(coordinate + 1, coordinate + times):
            if reached & 3:
                for at in range(start, start + size):
                    cells[at] = cells[at - size] + STRIDE[direction]
            else:
                for at in range(start, start + size):
                    if cells[at - size] < BRICK:
                        return False
                    cells[at] = self.level.beside(cells[at - size], direction)
            start += size
        return True

    def flags_in(self, x0: int, y0: int, z0: int, x1: int, y1: int, z1: int) -> int:
        """Those of all the blocks between two corners."""
        found: int = 0
        for at in range(self.list_cells(x0, y0, z0, x1, y1, z1)):
            found |= self.flags[self.level.state(self.cells.items[at])]
        return found

    def _is_cube(self, state: int) -> bool:
        at: int = self.first_box[state]
        if self.last_box[state] != at + 6:
            return False
        low: bool = self.edges[at] == 0 and self.edges[at + 1] == 0 and self.edges[at + 2] == 0
        return low and self.edges[at + 3] == self.edges[at + 4] == self.edges[at + 5] == 1

    def is_rail(self, x: int, y: int, z: int) -> bool:
        return self.level.states.is_a(self.at(x, y, z), Role.RAIL)

    def conducts(self, x: int, y: int, z: int) -> bool:
        return self.level.states.is_a(self.at(x, y, z), Trait.CONDUCTOR)

    def is_water(self, state: int) -> bool:
        return Fluid.WATER <= self.level.states.fluid[state] <= Fluid.FLOWING_WATER

    def top(self, x: int, y: int, z: int) -> float:
        """How high the block's shape reaches in its cell."""
        state = self.at(x, y, z)
        height: float = 0.0
        for at in range(self.first_box[state], self.last_box[state], 6):
            height = max(height, self.edges[at + 4])
        return height

    def piston_head(self, facing: int, short: bool) -> int:
        states = self.level.states
        if not self._head:
            self._head = self.level.named("minecraft:piston_head")
        return self.of(states.put(states.put(self._head, Prop.FACING, facing), Prop.SHORT, short))

    def catch_up(self) -> None:
        """Learns the states that the world has met since the last time."""
        states, memory = self.level.states, self._memory
        room = (states.count | 1023) + 1
        self.flags = memory.int32s("flags", room)
        self.effect = memory.uint8s("effect", room)
        self.friction = memory.float64s("friction", room)
        self.speed = memory.float64s("speed", room)
        self.blast_cost = memory.float64s("blast_cost", room)
        self.first_box = memory.int32s("first_box", room)
        self.last_box = memory.int32s("last_box", room)
        for block in range(self._blocks, len(states.types)):
            self._learn_block(states.types[block], states.first[block])
        self.known, self._blocks = states.count, len(states.types)

    def _learn_block(self, kind: BlockType, first: int) -> None:
        states = self.level.states
        effect: int = effect_by_name().get(kind.like, 0)
        friction, speed = single(kind.friction), single(kind.speed_factor)
        resistance: float = kind.resistance
        end: int = first + kind.count
        if kind.name == "minecraft:conduit":
            self.conduit = first
        self.has_turtle_eggs |= effect == BlockEffect.EGGS
        for state in range(first, end):
            self.effect[state], self.friction[state], self.speed[state] = effect, friction, speed
            most = single(max(FLUID_RESISTANCE if states.fluid[state] else 0.0, resistance))
            self.blast_cost[state] = single(single(most + single(0.3)) * single(0.3)) * (first != 0)
            if not self._shapes.get(states.shape[state] + 1):
                self._learn_shape(states.shape[state])
            edges = self._shapes.get(states.shape[state] + 1) - 1
            self.first_box[state], self.last_box[state] = edges >> 24, edges & 0xFFFFFF
            self.flags[state] = self._flags_of(state, effect) if state else 0
            self.met |= self.flags[state]

    def _learn_shape(self, shape: int) -> None:
        boxes, start = shape_boxes(shape), self._edge_count
        end: int = start + 6 * len(boxes)
        self.edges = self._memory.float64s("edges", (end | 1023) + 1)
        for box in boxes:
            for edge in box:
                self.edges[self._edge_count] = edge
                self._edge_count += 1
        self._shapes.put(shape + 1, (start << 24 | end) + 1)

    def _flags_of(self, state: int, effect: int) -> int:
        states = self.level.states
        flags: int = 0
        if states.is_a(state, Role.MOVING):
            flags = BlockFlag.MOVING | BlockFlag.OVERHANGS
        elif states.is_a(state, Trait.LARGE_SHAPE) or effect == BlockEffect.SHULKER_BOX:
            flags = BlockFlag.OVERHANGS
        if states.is_a(state, Trait.DYNAMIC_SHAPE | Role.MOVING):
            flags |= BlockFlag.DYNAMIC | BlockFlag.SHAPE
        elif self._is_cube(state):
            flags |= BlockFlag.CUBE
        if self.first_box[state] != self.last_box[state] or states.is_a(state, SUFFOCATING):
            flags |= BlockFlag.SHAPE
        if states.fluid[state] >= Fluid.LAVA:
            flags |= BlockFlag.LAVA | BlockFlag.REACTS
        elif states.fluid[state]:
            flags |= BlockFlag.WATER
        if states.is_a(state, Role.HOPPER):
            flags |= BlockFlag.HOPPER
        elif effect >= BlockEffect.BERRY_BUSH:
            flags |= BlockFlag.REACTS
        # It is only a hint that a block does not react, so a world with no shortcuts asks them all.
        return flags if self.level.shortcuts else flags | BlockFlag.REACTS
