"""`CartMoves`: what `Minecart.travel` made of each state that a cart has lately been in.

The carts of a machine are placed by one dispenser, or stopped by one block, and so go through the
very same positions and speeds again and again. A move is remembered if it did nothing but move the
cart, and holds until a block in its vicinities changes. Other entities are looked for each time.
"""

from __future__ import annotations

from math import fabs
from typing import Final, cast, final

from tickwright.blocks.physics.collision.block_cache import (
    FLAGS,
    REACTIVE,
    SHORT,
    STAMP,
    UNKNOWN,
    WET,
    WORDS,
)
from tickwright.blocks.physics.collision.block_physics import BlockEffect, BlockFlag
from tickwright.blocks.physics.collision.collider import ANYWHERE, X, Z
from tickwright.blocks.physics.collision.immersion import measure_cached_water
from tickwright.blocks.physics.maths import EPSILON, length_of
from tickwright.blocks.rules.entities.body import StandingOn
from tickwright.blocks.rules.entities.movement.move import share_of_step
from tickwright.blocks.rules.entities.vehicles.minecart import Minecart
from tickwright.blocks.rules.entities.vehicles.minecart_types import FurnaceCart
from tickwright.blocks.rules.entities.vehicles.rail_path import rail_under
from tickwright.blocks.speed.entities.surroundings import ANYTHING, BLOCKED, survey
from tickwright.engine.int_map import IntMap
from tickwright.engine.native import inline, native, truncate

MOST_MOVES: Final = 1 << 14
FASTEST_FALL: Final = 0.9  # a longer move might depend on blocks outside its vicinities
FASTEST: Final = 8.0
HASH_SCALE: Final = 2.0**40
# Remembering a move costs this much credit. Replaying one earns as much, and failing to earns 1.
PRICE: Final = 16
MOST_CREDIT: Final = 1024 * PRICE

# Whether a step is heard, if the move completes one.
UNTRIED: Final = 0
SILENT: Final = 1
HEARD: Final = 2


@native
class CartState:
    x: float
    y: float
    z: float
    vx: float
    vy: float
    vz: float
    yaw: float
    fall_distance: float
    vicinity: int
    stamp: int

    def copy_from(self, cart: Minecart) -> None:
        self.x, self.y, self.z, self.vx, self.vy, self.vz = (
            cart.x,
            cart.y,
            cart.z,
            cart.vx,
            cart.vy,
            cart.vz,
        )
        self.yaw, self.fall_distance = cart.yaw, cart.fall_distance
        self.stamp = cart.mask(STAMP)
        self.vicinity = cart.vicinity


@native
@final
class CartMove(CartState):
    """Its own state is the one in which the move ends."""

    start: CartState
    setting: int  # these three are the rest of what it depends on
    drag: float
    gravity: float
    x0: float  # the box in which an entity would have been in the way
    y0: float
    z0: float
    x1: float
    y1: float
    z1: float
    cell_x: int
    cell_y: int
    cell_z: int
    on_ground: bool
    horizontal_collision: bool
    flipped: bool
    support: int
    floor_x: int
    floor_y: int
    floor_z: int
    walked: float  # how much of a step it is
    step: int
    is_wet: bool  # if so, the next four are what it measures at the end
    water_depth: float
    flow_x: float
    flow_y: float
    flow_z: float


@native
@final
class CartMoves:
    replays: int
    _moves: list[CartMove]
    _places: IntMap  # by hash, one more than the place in `_moves`
    _credit: int  # it keeps carts that never repeat themselves from filling the table
    # Of the cart that was last looked up.
    _hash: int  # 0 if its move cannot be remembered
    _setting: int
    _drag: float

    def __init__(self) -> None:
        self._moves, self._places, self._credit = [], IntMap(), MOST_CREDIT
        self.replays, self._hash, self._setting, self._drag = 0, 0, 0, 0.0

    @inline
    def _look_up(self, cart: Minecart) -> int:
        self._hash, stamp = 0, cart.mask(STAMP)
        is_slow: bool = fabs(cart.vy) < FASTEST_FALL and fabs(cart.vx) + fabs(cart.vz) < FASTEST
        is_slow = is_slow and fabs(cart.yaw) <= 360
        is_free: bool = cart.stuck_factor == 0 and not cart.no_physics and cart.burning == 0
        if stamp == UNKNOWN or not (is_slow and is_free) or cart.context.collider.has_border():
            return 0
        if cart.has_engine and (cast(FurnaceCart, cart).push_x or cast(FurnaceCart, cart).push_z):
            return 0
        setting: int = 4 * rail_under(cart) + cart.support
        setting = 8 * setting + 4 * cart.on_ground + 2 * cart.flipped + cart.has_engine
        setting = 4 * setting + 2 * (cart.water > 0) + (len(cart.riders) > 0)
        self._setting, self._drag = setting, cart.drag()
        place = 3.1 * (cart.x - cart.corner_x) + 5.7 * (cart.z - cart.corner_z) + cart.y
        speed = 1.3 * cart.vx + 2.9 * cart.vz + 0.7 * cart.vy + 11.3 * self._drag
        mixed: int = truncate((place + speed + 0.0103 * cart.yaw) * HASH_SCALE)
        self._hash = (mixed ^ setting ^ (stamp & 0x3FFFFFFF) << 31) & (1 << 62) - 1 | 1 << 62
        return self._places.get(self._hash)

    @inline
    def _fits(self, move: CartMove, cart: Minecart) -> bool:
        start, rows = move.start, cart.context.cache.rows
        same: bool = start.x == cart.x and start.y == cart.y and start.z == cart.z
        same = same and start.vx == cart.vx and start.vy == cart.vy and start.vz == cart.vz
        same = same and start.yaw == cart.yaw and start.fall_distance == cart.fall_distance
        same = same and move.setting == self._setting and move.drag == self._drag
        same = same and start.stamp == rows[cart.vicinity * WORDS + STAMP]
        return (
            same
            and move.gravity == cart.gravity
            and move.stamp == rows[move.vicinity * WORDS + STAMP]
        )

    def replay(self, cart: Minecart) -> int:
        """Returns what `survey` does. With `BLOCKED`, it has changed nothing."""
        place = self._look_up(cart)
        if not place:
            return BLOCKED
        move = cast(CartMove, self._moves[place - 1])
        if not self._fits(move, cart):
            return BLOCKED
        walked = cart.walked + move.walked
        steps: bool = walked > 1 and move.step != SILENT
        if steps and (move.step == UNTRIED or cart.context.level.listening or walked >= 2):
            return BLOCKED
        swept = cart.context.collider.swept
        swept[0], swept[1], swept[2] = move.x0, move.y0, move.z0
        swept[3], swept[4], swept[5] = move.x1, move.y1, move.z1
        nearby = survey(cart, swept, move.x, move.y, move.z)
        if nearby & BLOCKED:
            self._hash = 0
            return BLOCKED
        cart.x, cart.y, cart.z, cart.vx, cart.vy, cart.vz = (
            move.x,
            move.y,
            move.z,
            move.vx,
            move.vy,
            move.vz,
        )
        cart.fit_box()
        cart.enter_cell(move.cell_x, move.cell_y, move.cell_z)
        cart.adopt_vicinity(move.vicinity, SHORT)
        cart.yaw, cart.pitch, cart.flipped = move.yaw, 0.0, move.flipped
        cart.on_ground, cart.horizontal_collision = move.on_ground, move.horizontal_collision
        cart.support, cart.fall_distance, cart.walked = (
            move.support,
            move.fall_distance,
            walked - steps,
        )
        if move.support == StandingOn.BLOCK:
            cart.floor_x, cart.floor_y, cart.floor_z = move.floor_x, move.floor_y, move.floor_z
        if move.is_wet:
            cart.water_depth, cart.water_version = move.water_depth, cart.version
            cart.flow_x, cart.flow_y, cart.flow_z = move.flow_x, move.flow_y, move.flow_z
        if steps:
            cart.wake()
        self.replays += 1
        self._credit = min(self._credit + PRICE, MOST_CREDIT)
        return nearby

    def travel(self, cart: Minecart) -> int:
        """Runs the rule for a cart that `replay` has just turned down. Returns what may be near."""
        self._credit += 1
        if not self._hash or self._credit < PRICE or not _is_among_plain_blocks(cart):
            cart.travel()
            return ANYTHING
        self._credit -= PRICE
        context, start, key = cart.context, CartState(), self._hash
        start.copy_from(cart)
        walked, section, arrivals = cart.walked, cart.section, context.index.arrivals
        changes, block_changes = context.changes, context.level.changes
        for axis in range(3):  # a cart that stands still looks for no entities
            context.collider.swept[axis], context.collider.swept[3 + axis] = ANYWHERE, -ANYWHERE
        cart.travel()
        share = share_of_step(length_of(context.collider.moved[X], context.collider.moved[Z]))
        has_stepped: bool = cart.walked < walked + share
        is_quiet: bool = context.changes == changes + has_stepped
        is_quiet = is_quiet and context.level.changes == block_changes
        # One that leaves its section and comes back is found last by searches from then on.
        is_quiet = is_quiet and (section != cart.section or arrivals == context.index.arrivals)
        if not is_quiet or not _is_among_plain_blocks(cart):
            return ANYTHING
        nearby = survey(cart, context.collider.swept, cart.x, cart.y, cart.z)
        if not nearby & BLOCKED:
            move = self._note(key, cart, start)
            move.walked = share
            move.step = HEARD if has_stepped else SILENT if walked + share > 1 else UNTRIED
        return nearby

    def _note(self, key: int, cart: Minecart, start: CartState) -> CartMove:
        if len(self._moves) == MOST_MOVES:
            self._moves = []
            self._places.clear()
        if not self._places.get(key):
            self._moves.append(CartMove())
            self._places.put(key, len(self._moves))
        move, swept = (
            cast(CartMove, self._moves[self._places.get(key) - 1]),
            cart.context.collider.swept,
        )
        move.copy_from(cart)
        move.start, move.setting, move.drag, move.gravity = (
            start,
            self._setting,
            self._drag,
            cart.gravity,
        )
        move.x0, move.y0, move.z0 = swept[0], swept[1], swept[2]
        move.x1, move.y1, move.z1 = swept[3], swept[4], swept[5]
        move.cell_x, move.cell_y, move.cell_z = cart.cell_x, cart.cell_y, cart.cell_z
        move.on_ground, move.horizontal_collision = cart.on_ground, cart.horizontal_collision
        move.flipped, move.support = cart.flipped, cart.support
        move.floor_x, move.floor_y, move.floor_z = cart.floor_x, cart.floor_y, cart.floor_z
        move.is_wet = cart.mask(WET) > 0
        if move.is_wet:
            measure_cached_water(cart)
            move.water_depth = cart.water_depth
            move.flow_x, move.flow_y, move.flow_z = cart.flow_x, cart.flow_y, cart.flow_z
        return move


@native
def _is_among_plain_blocks(cart: Minecart) -> bool:
    """Whether none near it is moving, and none over or under it can do anything to it."""
    if cart.mask(FLAGS) & BlockFlag.MOVING:
        return False
    x0, z0, x1, z1 = cart.x0 - EPSILON, cart.z0 - EPSILON, cart.x1 + EPSILON, cart.z1 + EPSILON
    column = cart.span(x0, cart.corner_y - 0.5, z0, x1, cart.corner_y + 1.5, z1)
    rail = rail_under(cart)
    is_activated: bool = cart.context.blocks.effect[rail] == BlockEffect.ACTIVATOR_RAIL
    return not column & cart.mask(REACTIVE) and not is_activated
