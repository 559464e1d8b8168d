"""Entities, as far as blocks need to know them. Positions are in the game's coordinates."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from enum import IntEnum
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from tickwright.blocks.build import Nbt, Vec
from tickwright.blocks.item_stack import ItemStack
from tickwright.engine.native import exposed, leaf, native

if TYPE_CHECKING:
    from tickwright.blocks.kernel.block_entities import BlockEntity
    from tickwright.blocks.kernel.level import Level


class EntityGroup(IntEnum):
    """Bits of `Entity.groups`. A search finds the entities in any of the groups it is given."""

    ANY = 1
    TRIGGER = 2  # presses plates and trips wires, as all do but bats, markers and the like
    LIVING = 4  # mobs and armour stands
    ITEM = 8
    MINECART = 16
    CONTAINER = 32  # it has an `inventory`
    PROJECTILE = 64
    ARROW = 128  # presses wooden buttons
    BOAT = 256
    FRAME = 512  # an item frame
    OBSTACLE = 1024  # stops a minecart or a boat
    SOLID = 2048  # stops everything
    ARMOUR_STAND = 4096
    FALLING_BLOCK = 8192
    RIDEABLE = 16384  # a minecart with a seat
    TARGET = 32768  # a projectile can hit it
    HANGING = 65536  # an item frame, a painting or a leash knot


GROUP_BITS: Final = 17


class ExplosionFlag(IntEnum):
    """Bits that say how an explosion differs from that of TNT."""

    FIERY = 1
    MOB = 2  # it obeys `mob_griefing` and `mob_explosion_drop_decay`
    SPARES_RAILS = 4
    BLOCK = 8  # it obeys `block_explosion_drop_decay`
    IN_WATER = 16  # its source is, so it spares what hangs on walls
    SPARES_PORTALS = 32
    WIND = 64  # it pushes entities and works doors and switches, and harms nothing
    STRONG_WIND = 128  # and pushes 1.22 times as hard
    BLUE_SKULL = 256  # no block that a wither can break resists it more than sandstone


class EntityView(NamedTuple):
    """An entity at one moment, at a position as users count it."""

    kind: str
    pos: Vec
    velocity: Vec
    item: ItemStack | None  # what an item is, or what a frame shows
    contents: dict[int, ItemStack]  # by slot
    number: int  # in order of creation, from 1
    vehicle: int | None  # the number of what it rides
    age: int = 0  # an animal's: below zero until it has grown, above zero until it can breed again
    health: float | None = None  # a mob's
    effects: Mapping[str, tuple[int, int]] = {}  # each one's level, and ticks left or -1
    equipment: Mapping[str, ItemStack] = {}  # by slot: mainhand, head and so on


@native
class Entity:
    """Whoever changes its velocity, stack or inventory then calls `Entities.changed`."""

    kind: str  # "minecraft:item"
    number: int
    groups: int
    x: float  # the middle of the bottom of its box
    y: float
    z: float
    vx: float
    vy: float
    vz: float
    x0: float  # its box
    y0: float
    z0: float
    x1: float
    y1: float
    z1: float
    yaw: float
    pitch: float
    burning: int  # for how many more ticks
    on_ground: bool
    removed: bool
    in_portal: bool  # it has touched one; only a falling block reads and clears this
    stack: int  # an item's, a frame's, or the item that a projectile was
    inventory: BlockEntity | None  # an `Inventory` in no cell, for `EntityGroup.CONTAINER`

    @leaf
    def is_a(self, groups: int) -> bool:
        return self.groups & groups != 0

    @leaf
    def overlaps(self, x0: float, y0: float, z0: float, x1: float, y1: float, z1: float) -> bool:
        across: bool = self.x0 < x1 and self.x1 > x0 and self.z0 < z1 and self.z1 > z0
        return across and self.y0 < y1 and self.y1 > y0

    def may_change_blocks(self) -> bool:
        """For a projectile: false if a mob shot it and `mob_griefing` is off."""
        return True

    def may_break_blocks(self) -> bool:
        """For a projectile: whether it can break a pot, a chorus flower or dripstone."""
        return False


@native
class Entities:
    """What the kernel and the blocks ask of the world's entities."""

    count: int  # how many need ticking; while it is zero, the entity phase is skipped
    population: int  # how many there are; while it is zero, a search can be skipped
    numbered: int  # how many there have ever been; a save keeps it
    carts_wait_for_items: bool  # whether a hopper cart has ever slept under a container
    has_cats: bool  # whether there has ever been one; until then no chest need look for one
    lost: Counter[str] | None  # if it is set, it counts the items that despawn or are destroyed

    def __init__(self) -> None:
        self.count = self.population = self.numbered = 0
        self.lost, self.has_cats, self.carts_wait_for_items = None, False, False

    def run(self, level: Level) -> None:
        """The entity phase."""

    def is_stirring(self, level: Level) -> bool:
        """Whether any that needs ticking is in a chunk that ticks entities."""
        return self.count != 0

    # Finding.

    def search(
        self, x0: float, y0: float, z0: float, x1: float, y1: float, z1: float, groups: int
    ) -> int:
        """Counts the entities of these groups whose boxes overlap this one."""
        return 0

    def found(self, index: int) -> Entity:
        """One result of the latest search, in the game's order. It may have been removed since."""
        raise IndexError(index)

    def frame_signal(self, level: Level, cell: int, facing: int) -> int:
        """What a comparator reads from the one item frame in the cell that faces so, else -1."""
        return -1

    def has_sitting_cat(self, level: Level, cell: int) -> bool:
        """It leaves the latest `search` as it was."""
        return False

    # Adding, changing and removing.

    def spawn(self, level: Level, kind: str, x: float, y: float, z: float) -> Entity:
        """Adds an entity at rest. The caller may then set its velocity, yaw and stack."""
        raise NotImplementedError

    def spawn_item(
        self,
        level: Level,
        stack: int,
        x: float,
        y: float,
        z: float,
        vx: float,
        vy: float,
        vz: float,
    ) -> None:
        """Adds an item."""

    def pop_item(self, level: Level, cell: int, stack: int) -> None:
        """Drops a stack from about the middle of a cell, as a broken block does."""

    def scatter(self, level: Level, stack: int, x: float, y: float, z: float) -> None:
        """Spills a stack in handfuls from the cell at a point, as a broken container does."""

    def award_experience(self, level: Level, x: float, y: float, z: float, amount: int) -> None:
        """Adds orbs worth so many points."""

    def drop_block(self, level: Level, cell: int, state: int) -> None:
        """Spawns what a block leaves when it breaks."""

    def start_falling(self, level: Level, cell: int, state: int) -> None:
        """Turns the block in a cell into a falling block."""

    def changed(self, level: Level, entity: Entity) -> None:
        """Wakes it, and the hoppers that can reach it."""

    def wake_nearby(self, entity: Entity, dx: float, dy: float, dz: float) -> None:
        """It has just come this far, or has changed. Wakes whatever sleeper it could affect."""

    def wake(self, entity: Entity) -> None:
        """Makes one that sleeps tick again."""

    def catch_up(self, entity: Entity) -> None:
        """Works out what the ticks that a sleeper has missed would have done to it."""

    def remove(self, level: Level, entity: Entity) -> None:
        """Takes it out of the world, and leaves nothing."""

    def push(self, level: Level, cell: int) -> None:
        """The moving block in the cell is about to go half a block further."""

    def shove(self, level: Level, entity: Entity, dx: float, dy: float, dz: float) -> None:
        """Moves it as far as it can go, as an opening lid does."""

    def prime(self, level: Level, cell: int, fuse: int) -> None:
        """Adds primed TNT in a cell."""

    def explode(self, level: Level, x: float, y: float, z: float, power: float, flags: int) -> None:
        """`flags` is `ExplosionFlag` bits. TNT's power is 4."""

    def disturb(self, level: Level, cell: int) -> None:
        """A cell with the `WAKES` mark is about to change."""

    def wake_carts_under(self, level: Level, cell: int) -> None:
        """The container in a cell has changed."""

    def forget_cells(self) -> None:
        """Numbers of cells that hold air are about to be reused."""

    # For the world.

    @exposed
    def load(self, level: Level, nbt: Nbt) -> None:
        """Adds an entity, and its passengers. One of an unknown kind is kept as it is."""

    @exposed
    def summon(self, level: Level, nbt: Nbt) -> None:
        """The same, but an unknown kind is an error."""

    @exposed
    def save(self, level: Level) -> list[Nbt]:
        return []

    @exposed
    def views(self, level: Level) -> list[EntityView]:
        """Oldest first."""
        return []

    @exposed
    def newest(self, level: Level, number: int) -> EntityView:
        """The view of the entity that has just been given that number."""
        raise LookupError(number)

    @exposed
    def capture(self) -> Any:
        return None

    @exposed
    def revert(self, level: Level, captured: Any) -> None:
        """Goes back to what `capture` returned."""
