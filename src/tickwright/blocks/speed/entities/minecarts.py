"""A minecart's tick, by the quickest way that gives what `Minecart.tick` would, and its sleep."""

from __future__ import annotations

from typing import cast

from tickwright.blocks.kernel.directions import DOWN
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.physics.inventory.inventory import MOVED, NOTHING, PUT_BACK, RETRY
from tickwright.blocks.rules.entities.movement.fluids_and_fire import fall_out_of_world
from tickwright.blocks.rules.entities.vehicles.minecart import Minecart
from tickwright.blocks.rules.entities.vehicles.minecart_types import HopperCart
from tickwright.blocks.speed.entities.cart_moves import CartMoves
from tickwright.blocks.speed.entities.sleepers import SleepRecord
from tickwright.blocks.speed.entities.straight_rails import roll_straight
from tickwright.blocks.speed.entities.surroundings import ANYTHING, BLOCKED, COLLECTS, PUSHES
from tickwright.engine.native import inline, native


@inline
def _is_collecting(cart: Minecart) -> bool:
    has_hopper: bool = cart.is_a(EntityGroup.CONTAINER) and isinstance(cart, HopperCart)
    return has_hopper and cast(HopperCart, cart).enabled and not cart.removed


@native
def _travel(moves: CartMoves, record: SleepRecord, cart: Minecart) -> int:
    """Returns what `survey` does."""
    nearby = roll_straight(cart) if record.was_straight else BLOCKED
    if not nearby & BLOCKED:
        return nearby
    nearby = moves.replay(cart)
    may_be_straight: bool = nearby & BLOCKED != 0 and not record.was_straight
    if may_be_straight:
        nearby = roll_straight(cart)
    record.was_straight = may_be_straight and not nearby & BLOCKED
    return moves.travel(cart) if nearby & BLOCKED else nearby


@inline
def tick_cart(moves: CartMoves, record: SleepRecord, cart: Minecart) -> int:
    """For one that rides nothing. Returns the outcome of its hopper's pull."""
    cart.recover()
    nearby: int = ANYTHING
    if not fall_out_of_world(cart):
        nearby = _travel(moves, record, cart)
        if nearby & PUSHES:
            cart.push_or_pick_up()
        cart.check_fluids()
    if not _is_collecting(cart):
        cart.tick_cargo()
        return NOTHING
    source = cast(HopperCart, cart).container_above()
    if source is None and not nearby & COLLECTS:
        return NOTHING
    return cast(HopperCart, cart).collect(source)


@native
def may_cart_sleep(cart: Minecart, pull: int) -> bool:
    """A hopper minecart sleeps as a hopper does, once it can take nothing."""
    if not _is_collecting(cart):
        return cart.may_sleep()
    if pull & (MOVED | RETRY) or not Minecart.may_sleep(cart):
        return False
    level, source = cart.context.level, cast(HopperCart, cart).container_above()
    if source is None:
        return True
    level.entities.carts_wait_for_items = True
    source.watch(level, DOWN)
    if not pull & PUT_BACK:
        return True
    container = level.block_entities.at(level, source.cell)
    return container is not None and source.may_sleep_after_failed_pull(level, container)
