"""What blocks are to entities: their shapes, their surfaces, and what touching them does."""

from __future__ import annotations

from enum import IntEnum, auto
from functools import cache
from typing import Final, final

import numpy as np

from tickwright.blocks.kernel.grid import BRICK
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Fluid, Prop, Role
from tickwright.blocks.registry import BlockType, shape_boxes, tagged
from tickwright.blocks.registry.traits import Trait
from tickwright.engine.int_map import IntMap
from tickwright.engine.memory import Memory
from tickwright.engine.native import Float64s, Int32s, Int64s, UInt8s, inline, native, plain

FLUID_RESISTANCE: Final = 100.0
NO_PLACE: Final = 1 << 30
OVERHANGING: Final = Trait.LARGE_SHAPE | Trait.DYNAMIC_SHAPE | Role.MOVING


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
    CACTUS = auto()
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
    BlockEffect.CACTUS: "cactus",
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
        frogspawn""",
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
    overhang: int  # 1 once the world knows a block whose shape can leave its cell
    has_hoppers: bool
    has_beds: bool
    has_turtle_eggs: bool
    conduit: int  # its first state, once the world has met one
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
    _shapes: IntMap  # one more than where each shape starts
    _memory: Memory

    def __init__(self, level: Level) -> None:
        self.level = level
        self.cell = self.overhang = self.known = self._blocks = self._edge_count = 0
        self.has_hoppers = self.has_beds = self.has_turtle_eggs = False
        self.conduit = 0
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

    def is_cube(self, state: int) -> bool:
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
        self.effect = memory.uint8s("effect", room)
        self.friction = memory.float64s("friction", room)
        self.speed = memory.float64s("speed", room)
        self.blast_cost = memory.float64s("blast_cost", room)
        self.first_box = memory.int32s("first_box", room)
        self.last_box = memory.int32s("last_box", room)
        for block in range(self._blocks, len(states.types)):
            self.learn_block(states.types[block], states.first[block])
        for state in range(self.known, states.count):
            self._learn_shape(state, states.shape[state])
            self.overhang |= states.is_a(state, OVERHANGING)
            self.has_hoppers |= states.is_a(state, Role.HOPPER)
            self.has_beds |= self.effect[state] == BlockEffect.BED
            self.has_turtle_eggs |= self.effect[state] == BlockEffect.EGGS
        self.known, self._blocks = states.count, len(states.types)

    @plain
    def learn_block(self, kind: BlockType, first: int) -> None:
        rows, memory, single = slice(first, first + kind.count), self._memory, np.float32
        if kind.name == "minecraft:conduit":
            self.conduit = first
        memory["effect"][rows] = effect_by_name().get(kind.like, BlockEffect.PLAIN)
        memory["friction"][rows] = single(kind.friction)
        memory["speed"][rows] = single(kind.speed_factor)
        wet = self.level.states.memory["fluid"][rows] != 0
        resistance = np.maximum(wet * FLUID_RESISTANCE, kind.resistance).astype(single)
        memory["blast_cost"][rows] = (resistance + single(0.3)) * single(0.3) * (first != 0)

    def _learn_shape(self, state: int, shape: int) -> None:
        boxes = shape_boxes(shape)
        if not self._shapes.get(shape + 1):
            self._shapes.put(shape + 1, self._edge_count + 1)
            self.edges = self._memory.float64s(
                "edges", ((self._edge_count + 6 * len(boxes)) | 1023) + 1
            )
            for box in boxes:
                for edge in box:
                    self.edges[self._edge_count] = edge
                    self._edge_count += 1
        self.first_box[state] = self._shapes.get(shape + 1) - 1
        self.last_box[state] = self.first_box[state] + 6 * len(boxes)
