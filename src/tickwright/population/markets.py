"""Places belong to markets, systems post supply and demand, and prices clear after the moves."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from tickwright.errors import TickwrightError
from tickwright.population.arrays.market_sums import market_sums
from tickwright.population.arrays.selection import gathered
from tickwright.population.schema import MAX_PLACES, Schema
from tickwright.population.validation import (
    BadValueError,
    Values,
    common_length,
    fitting,
    read_only,
    refuse_first,
    unknown,
    within,
)

PriceRule = Callable[[str, Values, Values, Values], Any]

# The rows of a good's book. The last two gather posts until the next clearing.
PRICE, SUPPLY, DEMAND, POSTED_SUPPLY, POSTED_DEMAND = ROWS = range(5)
ADJUSTMENT = 0.1


class Post(NamedTuple):
    good: str
    side: int
    amounts: Values  # for each market


class Market(NamedTuple):
    """One good as it last cleared. Each field is a read-only array with a value for each market."""

    price: Values
    supply: Values
    demand: Values


def follow_excess_demand(good: str, price: Values, supply: Values, demand: Values) -> Values:
    """The default rule: a price moves by up to a tenth a step, until supply meets demand."""
    volume = supply + demand
    excess = np.divide(demand - supply, volume, out=np.zeros_like(volume), where=volume > 0)
    return np.asarray(price * (1 + ADJUSTMENT * excess))


class Markets:
    def __init__(self, schema: Schema, given: Any = None) -> None:
        """`given` has each place's market: a number or a name. Without it, all share one."""
        if isinstance(given, Mapping):
            given = _in_order_of_places(schema, given)
        self.names = _names_in(given)
        codes = {name: code for code, name in enumerate(self.names)}
        try:
            numbers = fitting(0 if given is None else given, "market", np.int64, codes)
            within(numbers, "market", 0, MAX_PLACES - 1)
        except BadValueError as error:
            raise TickwrightError(f"markets, entry {error.index}: {error}") from None
        if numbers.ndim and len(numbers) != schema.places:
            raise TickwrightError(
                f"markets has {len(numbers)} entries, and there are {schema.places} places"
            )
        self.of_place = np.broadcast_to(numbers.astype(np.int64), schema.places)
        self.count = int(numbers.max()) + 1
        self.books: dict[str, Values] = {}

    def code(self, name: str) -> int:
        if not isinstance(name, str) or name not in self.names:
            raise unknown("market", name, self.names)
        return self.names.index(name)

    def add_good(self, good: str, price: Any) -> None:
        if not isinstance(good, str):
            raise TickwrightError(f"a good is named by text, not by {good!r}")
        book = np.zeros((len(ROWS), self.count))
        book[PRICE] = self._prices(price)
        self.books.setdefault(good, book)

    def book(self, good: str) -> Values:
        if not isinstance(good, str) or good not in self.books:
            raise unknown("good", good, self.books)
        return self.books[good]

    def market(self, good: str) -> Market:
        return Market(*read_only(self.book(good)[:POSTED_SUPPLY].copy()))

    def prices_at(self, good: str, places: Values) -> Any:
        prices = self.book(good)[PRICE]
        if places.ndim == 0 or len(places) < len(self.of_place):
            return prices[self.of_place[places]]
        return gathered(prices[self.of_place], np.asarray(places))  # one look-up a row, not two

    def post(self, good: str, side: int, places: Values, amounts: Any) -> Post:
        self.book(good)
        given = fitting(amounts, "the amount", np.float64)
        count = common_length({"places": places, "amounts": given})
        sums = market_sums(self.of_place, self.count, places, given, count)
        if sums is None:
            wrong = ~(np.isfinite(given) & (given >= 0))
            refuse_first(wrong, given, f"the amount of {good}", "is negative or not finite")
        return Post(good, side, sums)

    def receive(self, post: Post) -> None:
        self.books[post.good][post.side] += post.amounts

    def clear(self, good: str, rule: PriceRule) -> None:
        book = self.books[good]
        book[SUPPLY:POSTED_SUPPLY] = book[POSTED_SUPPLY:]
        book[POSTED_SUPPLY:] = 0
        book[PRICE] = self._prices(rule(good, *book[:POSTED_SUPPLY].copy()))

    def _prices(self, given: Any) -> Values:
        if isinstance(given, Mapping):
            given = _values_for("price", "market", self.names or range(self.count), given)
        prices = fitting(given, "the price", np.float64)
        if prices.ndim and len(prices) != self.count:
            raise TickwrightError(f"there are {len(prices)} prices for {self.count} markets")
        refuse_first(~np.isfinite(prices), prices, "the price", "is not finite")
        return prices


def _names_in(given: Any) -> tuple[str, ...]:
    """The markets' names in the order that they first occur, or none if they are numbers."""
    if given is None or getattr(getattr(given, "dtype", None), "kind", "O") not in "OUT":
        return ()
    entries = list(given) if np.iterable(given) and not isinstance(given, str) else [given]
    names = [str(entry) for entry in entries if isinstance(entry, str)]
    if names and len(names) < len(entries):
        raise TickwrightError("markets must be all names or all numbers")
    return tuple(dict.fromkeys(names))


def _in_order_of_places(schema: Schema, given: Mapping[Any, Any]) -> list[Any]:
    places = schema.columns["place"].labels or range(schema.places)
    return _values_for("market", "place", places, given)


def _values_for(what: str, sort: str, keys: Sequence[Any], given: Mapping[Any, Any]) -> list[Any]:
    for key in keys:
        if key not in given:
            raise TickwrightError(f"no {what} is given for the {sort} {key!r}")
    if len(given) > len(keys):
        extra = next(iter(given.keys() - set(keys)))
        raise TickwrightError(f"a {what} is given for {extra!r}, which is not a {sort}")
    return [given[key] for key in keys]
