"""The block properties that rules read, and the roles that a behaviour can give its states."""

from __future__ import annotations

from enum import IntEnum, auto
from typing import Final

MAX_PROPERTIES: Final = 128


class Prop(IntEnum):
    """A value reads as 0 or 1, as its number, as its direction, or as its place in the game's list.

    The first six are numbered as the directions are, so a direction names its own property.
    """

    DOWN = 0
    UP = auto()
    NORTH = auto()
    SOUTH = auto()
    WEST = auto()
    EAST = auto()
    FACING = auto()
    POWERED = auto()
    POWER = auto()
    LIT = auto()
    DELAY = auto()
    LOCKED = auto()
    MODE = auto()
    EXTENDED = auto()
    TYPE = auto()
    SHORT = auto()
    FACE = auto()
    HALF = auto()
    HINGE = auto()
    OPEN = auto()
    IN_WALL = auto()
    SHAPE = auto()
    WATERLOGGED = auto()
    DISTANCE = auto()
    PERSISTENT = auto()
    BOTTOM = auto()
    LEVEL = auto()
    NOTE = auto()
    INSTRUMENT = auto()
    ENABLED = auto()
    TRIGGERED = auto()
    ATTACHED = auto()
    DISARMED = auto()
    AGE = auto()
    STAGE = auto()
    LAYERS = auto()
    SNOWY = auto()
    DRAG = auto()
    PART = auto()
    OCCUPIED = auto()
    BITES = auto()
    CANDLES = auto()
    CHARGES = auto()
    EYE = auto()
    HAS_BOOK = auto()
    HAS_RECORD = auto()
    HONEY_LEVEL = auto()
    MOISTURE = auto()
    HANGING = auto()
    ATTACHMENT = auto()
    TILT = auto()
    ORIENTATION = auto()
    CRAFTING = auto()
    AXIS = auto()
    INVERTED = auto()
    UNSTABLE = auto()
    LEAVES = auto()
    BERRIES = auto()
    SIGNAL_FIRE = auto()
    SCULK_SENSOR_PHASE = auto()
    VERTICAL_DIRECTION = auto()
    THICKNESS = auto()
    PICKLES = auto()
    HAS_BOTTLE_0 = auto()
    HAS_BOTTLE_1 = auto()
    HAS_BOTTLE_2 = auto()
    SLOT_0_OCCUPIED = auto()
    SLOT_1_OCCUPIED = auto()
    SLOT_2_OCCUPIED = auto()
    SLOT_3_OCCUPIED = auto()
    SLOT_4_OCCUPIED = auto()
    SLOT_5_OCCUPIED = auto()
    EGGS = auto()
    HATCH = auto()
    ROTATION = auto()
    CRACKED = auto()
    TIP = auto()
    SIDE_CHAIN = auto()
    COPPER_GOLEM_POSE = auto()
    CONDITIONAL = auto()


class Role(IntEnum):
    """Bits of `States.traits`, above those of the registry's `Trait`."""

    STORAGE = 1 << 15  # hoppers reach into it; its behaviour is a `ContainerBlock`
    SOURCE = 1 << 16  # dust turns toward it, whether it is on or off
    ANALOG = 1 << 17  # a comparator can read it
    DUST = 1 << 18
    DIODE = 1 << 19
    COMPARATOR = 1 << 20
    OBSERVER = 1 << 21
    RAIL = 1 << 22
    PISTON = 1 << 23
    MOVING = 1 << 24
    SLIME = 1 << 25
    HONEY = 1 << 26
    TRAPDOOR = 1 << 27
    HOPPER = 1 << 28
    FULL_SIDE_INPUT = 1 << 29  # powers a comparator's side without powering strongly
    STICKY_PISTON = 1 << 31
    TORCH = 1 << 40
    LAMP = 1 << 41
    SWITCH = 1 << 42
    STEADY = 1 << 43  # a source whose signal changes only when its state does, and seldom
    FOLLOWS_POWER = 1 << 47  # an update only calls `set_powered`, which updates no neighbour

    # Hints, which let the level skip a call. The rule must be right without them, and
    # `shortcuts=False` clears them all.
    PASSIVE = 1 << 30  # `on_place` and `on_remove` do nothing
    LEAVES_QUIETLY = 1 << 44  # `on_remove` does nothing, and it has no block entity
    CHANGES_QUIETLY = 1 << 45  # `on_place` does nothing after a change of its own properties
    BARE = 1 << 39  # `PASSIVE`, with no block entity but a moving block's; the palette sets it
    MEMORYLESS = 1 << 38  # an update does nothing if nothing has changed since its last
    ALL_OR_NOTHING = 1 << 46  # and a signal that only gets weaker or stronger is no change
    PURE = 1 << 48  # see speed/memo/pure_blocks.py for these two
    MEMOISED = 1 << 49


PLACING_HINTS: Final = Role.PASSIVE | Role.LEAVES_QUIETLY | Role.CHANGES_QUIETLY | Role.BARE
MEMO_HINTS: Final = Role.PURE | Role.MEMOISED
HINTS: Final = PLACING_HINTS | MEMO_HINTS | Role.MEMORYLESS | Role.ALL_OR_NOTHING


class Fluid(IntEnum):
    NONE = 0
    WATER = 1
    FLOWING_WATER = 2
    LAVA = 3
    FLOWING_LAVA = 4


class Vibration(IntEnum):
    """The frequencies that sculk sensors report for what blocks and entities do."""

    STEP = 1
    LANDING = 2
    SHOOT = 3
    DISMOUNT = 5
    MOUNT = 6
    HURT = 7
    EAT = 8
    DEACTIVATE = 9
    ACTIVATE = 10
    CHANGE = 11
    DESTROY = 12
    PLACE = 13
    BLAST = 15  # and a death


# The values of the `half` property, of doors and tall plants as of stairs and trapdoors.
UPPER: Final = 0
LOWER: Final = 1
