"""What a system's chunk and a hook's table have in common."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np

from tickwright.engine.catch_up import generator
from tickwright.population.markets import POSTED_DEMAND, POSTED_SUPPLY, Market, Post
from tickwright.population.moves.requests import MoveBatch, checked_batch
from tickwright.population.validation import Values
from tickwright.population.world_state import WorldState


class CallContext:
    """The base of `Chunk` and `Table`."""

    _span: tuple[int, int] | None = None  # the first and last of its rows, if it has not all

    def __init__(self, state: WorldState, name: str, purpose: tuple[int | str, ...]) -> None:
        self._state, self._name, self._purpose = state, name, purpose
        self._batches: list[MoveBatch] = []
        self._posts: list[Post] = []

    @property
    def tick(self) -> int:
        """The number of steps finished before this one."""
        return self._state.tick

    @property
    def places(self) -> int:
        """How many places there are."""
        return self._state.schema.places

    @cached_property
    def random(self) -> np.random.Generator:
        """This call's own stream, which depends on the seed and never on the thread."""
        return generator(self._state.seed, self._name, self._state.tick, *self._purpose)

    def code(self, column: str, label: str) -> int:
        """The number that stands for a label or a market. Raises `TickwrightError` if none does."""
        return self._state.code(column, label)

    def market(self, good: str) -> Market:
        """The price, supply and demand of each market, as they last cleared.

        Like `price`, `supply` and `demand`, it raises `TickwrightError` for an unknown good.
        """
        return self._state.markets.market(good)

    def price(self, good: str, places: Any = None) -> Values:
        """The price that each group here meets, or the price at each of `places`."""
        prices: Values = self._state.markets.prices_at(good, self._at(places))
        return prices

    def supply(self, good: str, amounts: Any, places: Any = None) -> None:
        """Offers an amount from each group here, or at each of `places`, for the next clearing."""
        self._posts.append(self._state.markets.post(good, POSTED_SUPPLY, self._at(places), amounts))

    def demand(self, good: str, amounts: Any, places: Any = None) -> None:
        """Asks for an amount for each group here, or at each of `places`."""
        self._posts.append(self._state.markets.post(good, POSTED_DEMAND, self._at(places), amounts))

    def _own_places(self) -> Values:
        raise NotImplementedError

    def _at(self, places: Any) -> Values:
        return self._own_places() if places is None else self._checked_places(places)

    def _checked_places(self, places: Any) -> Values:
        return self._state.schema.checked("place", places).astype(np.int64)

    def _checked_batch(self, ids: Any, to: Any, people: Any, kind: str) -> MoveBatch:
        state = self._state
        return checked_batch(
            state.schema, state.store, self._name, kind, ids, to, people, self._span
        )

    def _queue(self, batch: MoveBatch) -> None:
        if batch.people is not None and not batch.people.all():
            batch = batch.only(np.flatnonzero(batch.people))  # a draw of movers is often all zeros
        if len(batch.rows):
            self._batches.append(batch)
