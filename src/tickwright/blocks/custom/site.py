"""`Site`: one position of a world, as a user's block sees it."""

from __future__ import annotations

from typing import Any, Final, final

from tickwright.blocks.build import Pos
from tickwright.blocks.custom.block import Value
from tickwright.blocks.kernel.access import state_number
from tickwright.blocks.kernel.cell_bits import HEARS_UPDATES
from tickwright.blocks.kernel.directions import NAMES, STEP_X, STEP_Y, STEP_Z
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.kernel.grid import PINNED
from tickwright.blocks.kernel.items import stack_of
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.power import signal_from
from tickwright.blocks.kernel.tile_ticks import ORDINARY
from tickwright.blocks.physics.environment import environment_of
from tickwright.blocks.physics.light.light import LAMPS
from tickwright.blocks.registry import format_state, parse_state
from tickwright.blocks.registry.states import quoted
from tickwright.engine.arguments import whole_number
from tickwright.engine.native import native, plain
from tickwright.errors import TickwrightError

__all__ = ["Site"]

LONGEST_DELAY: Final = 1 << 31
MOST_DROPPED: Final = 10_000


def text_of(value: Value) -> str:
    return str(value).lower()


def value_of(text: str) -> Value:
    return int(text) if text.isdecimal() else {"true": True, "false": False}.get(text, text)


@native
@final
class Site:
    """One position of a world. Each method of a `Block` is given its own, and may keep it."""

    _level: Level
    _cell: int

    def __init__(self, level: Level, cell: int) -> None:
        self._level, self._cell = level, cell
        self._level.flag_brick(self._cell >> 6, PINNED)  # the user may keep the site

    def __repr__(self) -> str:
        return f"<Site {self.state} at {self.pos}>"

    @property
    def pos(self) -> Pos:
        """Its coordinates."""
        return self._level.position(self._cell)

    @property
    def state(self) -> str:
        """The block that is there now, with its properties."""
        return self._level.states.name(self._level.current_state(self._cell))

    @property
    def name(self) -> str:
        """That block's full name."""
        return parse_state(self.state)[0]

    def __getitem__(self, key: str) -> Any:
        """A property, as a bool or an int where it is one. Raises `TickwrightError` if unknown."""
        name, properties = parse_state(self.state)
        if key not in properties:
            raise TickwrightError(f"{name} has no property {quoted(key)}")
        return value_of(properties[key])

    @property
    def power(self) -> int:
        """The strongest signal that comes in."""
        level = self._level
        if not level.states.neighbour_bits[level.state(self._cell)] >> HEARS_UPDATES & 1:
            level.prepare_to_read()  # only around a block that hears updates is the grid true
        strongest: int = 0
        for side in range(6):
            strongest = max(strongest, signal_from(self._level, self._cell, side))
        return strongest

    @property
    def light(self) -> int:
        """From the sky or from lamps, whatever the time of day."""
        return environment_of(self._level).light.around(self._cell, 0, 0, LAMPS)

    @plain
    def neighbour(self, side: str) -> Site:
        """The site down, up, north, south, west or east. Else raises `TickwrightError`."""
        if side not in NAMES:
            raise TickwrightError(f"a side is one of {', '.join(NAMES)}, not {side!r}")
        level, cell = self._level, self._cell
        way: int = NAMES.index(side)
        x, y, z = (
            level.x(cell) + STEP_X[way],
            level.y(cell) + STEP_Y[way],
            level.z(cell) + STEP_Z[way],
        )
        return Site(level, level.claim(x, y, z))

    @plain
    def random(self) -> float:
        """From 0 up to 1, from the world's seed."""
        return self._level.random.uniform()

    @plain
    def set(self, **properties: Value) -> None:
        """Changes properties, and updates neighbours. Raises `TickwrightError` for a bad one."""
        name, now = parse_state(self.state)
        self.become(format_state(name, now | {key: text_of(v) for key, v in properties.items()}))

    @plain
    def become(self, state: str) -> None:
        """Puts another block there. Raises `TickwrightError` if there is no such state."""
        self._level.set(self._cell, state_number(self._level, state), NORMAL)

    @plain
    def destroy(self) -> None:
        """Breaks the block, which leaves its drops."""
        self._level.destroy(self._cell, 0)

    @plain
    def schedule(self, delay: int) -> None:
        """Asks for a tile tick, unless one is waiting. Raises `TickwrightError` if under 1."""
        ticks: int = whole_number(delay, "a delay", 1, LONGEST_DELAY)
        self._level.schedule(self._cell, self._level.state(self._cell), ticks, ORDINARY)

    @plain
    def drop(self, item: str, count: int = 1) -> None:
        """Drops items there. Raises `TickwrightError` for a count that is not 0 to 10,000."""
        level = self._level
        left: int = whole_number(count, "a count of items", 0, MOST_DROPPED)
        kind = level.items.kind(str(item))
        while left > 0:
            stack = stack_of(kind, min(left, level.items.limit(kind)))
            level.entities.pop_item(level, self._cell, stack)
            left -= level.items.limit(kind)
