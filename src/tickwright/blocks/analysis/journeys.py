"""Where an item went: by which hoppers, where it is now, and where it was lost.

Items of one kind cannot be told apart, so the last to enter a container is taken to be the first to
leave it. An item then passes through a filter, and the filter's own stock stays. What is in a
shulker box or a bundle goes wherever that does.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import floor
from typing import Any, NamedTuple

import numpy as np

from tickwright.blocks.analysis.causes.narration import called
from tickwright.blocks.analysis.naming.notation import short, spell
from tickwright.blocks.analysis.scenario import Source, as_scenario
from tickwright.blocks.analysis.trace import Filter, Trace
from tickwright.blocks.analysis.tracing.entity_log import (
    EntityRecord,
    entity_record,
    manner_of_death,
)
from tickwright.blocks.analysis.tracing.entries import Row
from tickwright.blocks.analysis.tracing.scenario_trace import trace_of
from tickwright.blocks.build import Pos
from tickwright.blocks.item_stack import ItemStack, as_stack
from tickwright.blocks.kernel.entities import EntityView
from tickwright.blocks.kernel.recorder import Happening
from tickwright.blocks.physics.inventory.editing import kind_and_count, shown_stack
from tickwright.errors import TickwrightError

SHOWN_JOURNEYS, SHOWN_PLACES = 12, 8
ITEM = "minecraft:item"
MOVES = ("slot", "cargo", "spawn", "pick_up", "merge", "death")


class Waypoint(NamedTuple):
    """A container, a minecart, or the spot where a loose item appeared."""

    name: str
    pos: Pos

    def __str__(self) -> str:
        return f"{self.name} {spell(self.pos)}"


class Journey(NamedTuple):
    """Items that took the same way, to the same end."""

    amount: int
    route: tuple[Waypoint, ...]
    ending: str  # such as "still there", "drained" or "destroyed by lava at 3,0,1"
    is_lost: bool
    tick: int  # on which the last of them got there


@dataclass(frozen=True)
class Journeys:
    """The journeys of one item, the lost first, and then the most plentiful."""

    item: str
    journeys: list[Journey]

    @property
    def lost(self) -> int:
        """How many despawned, were destroyed or fell out of the world."""
        return sum(each.amount for each in self.journeys if each.is_lost)

    def lines(self, everything: bool = False) -> Iterator[str]:
        """The report, as the command prints it."""
        total = sum(each.amount for each in self.journeys)
        yield f"{short(self.item)}: {total:,} moved, {self.lost:,} lost"
        for each in self.journeys[: None if everything else SHOWN_JOURNEYS]:
            places = list(map(str, each.route))
            if len(places) > SHOWN_PLACES + 1 and not everything:
                places[2 : 2 - SHOWN_PLACES] = [f"{len(places) - SHOWN_PLACES} more"]
            yield f"  {each.amount:,} {'LOST, ' * each.is_lost}{each.ending}, by tick {each.tick:,}"
            yield f"    {' > '.join(places)}"
        if len(self.journeys) > SHOWN_JOURNEYS and not everything:
            yield f"  and {len(self.journeys) - SHOWN_JOURNEYS:,} more"

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def as_json(self) -> dict[str, Any]:
        """The same, as data."""
        listed = [
            each._asdict() | {"route": [place._asdict() for place in each.route]}
            for each in self.journeys
        ]
        return {"item": self.item, "lost": self.lost, "journeys": listed}


def follow_item(
    source: Trace | Source, item: str | ItemStack, progress: Callable[[int], None] | None = None
) -> Journeys:
    """Follows an item, boxed or not, through a trace or through a run of a scenario.

    A name stands for every item of that name, and a stack such as `potion(water)` for those with
    its components. Raises `TickwrightError` for an unknown item, and for a trace that has a filter.
    """
    wanted = as_stack(item)
    if not isinstance(source, Trace):
        play = as_scenario(source, "follow_item").play()
        source = trace_of(play, Filter(), progress or (lambda done: None))
    if not source.is_whole:
        raise TickwrightError("following an item needs a trace with no filter")
    follower = _Follower(source, wanted)
    name = wanted.item + wanted.label.removeprefix(short(wanted.item))
    return Journeys(name, source.world._lock.read(follower.journeys, (), {}))


Route = tuple[Waypoint, ...]
Lot = tuple[Route, int, int]  # some items with one history: their route, how many, and since when


class _Transfer(NamedTuple):
    """Items leave a holder, or enter it. A holder is a cell, or an entity's number negated."""

    holder: int
    place: Waypoint
    amount: int  # below zero if they leave
    ending: str = ""  # if they leave and enter nothing else
    is_lost: bool = False


class _Follower:
    def __init__(self, trace: Trace, item: ItemStack) -> None:
        self.trace, self.item, self.coords = trace, item, trace.coords
        self.held: dict[int, list[Lot]] = {}
        self.ended: list[tuple[Lot, str, bool]] = []
        self.places: dict[int, Waypoint] = {}  # of the entities, where each was first met
        self.per_item: dict[int, int] = {}  # by kind of item: how many of ours it is or holds
        self.boxes: dict[int, Row] = {}  # for the row of a box's drop, that of its breaking
        self.dropped: set[int] = set()  # the numbers of the latter

    def journeys(self) -> list[Journey]:
        rows = self.trace.rows
        first = int(rows["number"][0]) if len(rows) else 0
        kinds = [Happening[name.upper()] for name in MOVES]
        wanted = np.isin(rows["kind"], kinds) | self._breaks_container(rows)
        listed = list(map(Row._make, rows[wanted].tolist()))
        self._pair_boxes(listed)
        # What leaves one holder and enters another does so in one turn, which causes both.
        for turn, group in groupby(listed, _cause_of):
            rows_of_turn = list(group)
            is_rig = turn >= first and rows["kind"][turn - first] == Happening.RIG
            transfers = [each for row in rows_of_turn for each in self._transfers(row, is_rig)]
            for move in _moves(transfers):
                self._move(move, rows_of_turn[0].tick)
        for holder, lots in self.held.items():
            ending = "still there" if holder > 0 else self._whereabouts(-holder)
            self.ended += [(lot, ending, False) for lot in lots if len(lot[0]) > 1 or holder < 0]
        amounts: Counter[tuple[Route, str, bool]] = Counter()
        ticks: dict[tuple[Route, str, bool], int] = {}
        for (route, amount, tick), ending, is_lost in self.ended:
            key = route, ending, is_lost
            amounts[key] += amount
            ticks[key] = max(tick, ticks.get(key, 0))
        found = [Journey(amount, *key, ticks[key]) for key, amount in amounts.items()]
        return sorted(found, key=lambda each: (not each.is_lost, -each.amount, each.tick))

    def _breaks_container(self, rows: Any) -> Any:
        block, changes = self.coords.level.states.memory["block"], rows["kind"] == Happening.CHANGE
        replaced = block[np.where(changes, rows["first"], 0)] != block[rows["state"]]
        containers = np.unique(rows["cell"][rows["kind"] == Happening.SLOT])
        return changes & replaced & np.isin(rows["cell"], containers)

    def _pair_boxes(self, rows: list[Row]) -> None:
        """A shulker box drops on the tick, and in the place, in which it is broken."""
        broken = {
            (row.tick, self.coords.position(row.cell)): row
            for row in rows
            if row.kind == Happening.CHANGE and "shulker_box" in self.coords.name(row.first)
        }
        for row in rows if broken else ():
            if row.kind == Happening.SPAWN:
                entity = entity_record(self.coords, row.first)
                stack = entity.shown(self.coords.level)
                if stack and stack.item.endswith("shulker_box"):
                    if breaking := broken.pop((row.tick, entity.pos), None):
                        self.boxes[row.number] = breaking
                        self.dropped.add(breaking.number)

    def _count(self, kind: int, count: int) -> int:
        if count and kind not in self.per_item:
            self.per_item[kind] = shown_stack(self.coords.level, kind, 1).amount_of(self.item)
        return count and count * self.per_item[kind]

    def _inside(self, entity: EntityRecord) -> int:
        """How many of ours are within a loose box, as against being the loose item itself."""
        stack = entity.shown(self.coords.level)
        if stack is None or stack.item == self.item.item:
            return 0
        return self._count(*kind_and_count(entity.stack))

    def _broken(self, row: Row) -> Waypoint:
        return Waypoint(called(self.coords.name(row.first)), self.coords.position(row.cell))

    def _transfers(self, row: Row, is_rig: bool) -> Iterator[_Transfer]:
        if row.kind == Happening.CHANGE:
            if row.number not in self.dropped:
                amount = sum(lot[1] for lot in self.held.get(row.cell, ()))
                ending = "removed with its container"
                yield _Transfer(row.cell, self._broken(row), -amount, ending, True)
        elif row.kind == Happening.SLOT:
            change = self._count(row.first, row.second >> 8) - self._count(
                row.other, row.other_state
            )
            if change:
                place = Waypoint(
                    called(self.coords.name(row.state)), self.coords.position(row.cell)
                )
                ending = "drained" if is_rig else "used up there" if row.cause else "taken out"
                yield _Transfer(row.cell, place, change, ending)
        else:
            yield from self._entity_transfers(row)

    def _entity_transfers(self, row: Row) -> Iterator[_Transfer]:
        entity = entity_record(self.coords, row.first)
        holder, amount = -entity.number, self._count(*kind_and_count(entity.stack))
        name = "loose at" if entity.kind == ITEM else short(entity.kind).replace("_", " ")
        place = self.places.setdefault(holder, Waypoint(name, entity.pos))
        if row.kind == Happening.CARGO:
            amount -= self._count(*kind_and_count(entity.detail))
            yield _Transfer(holder, place, amount, "used up there")
        elif entity.kind != ITEM:
            if row.kind == Happening.DEATH:
                amount = sum(lot[1] for lot in self.held.get(holder, ()))
                yield _Transfer(holder, place, -amount, "spilt when that was destroyed")
        elif row.kind == Happening.SPAWN:
            if breaking := self.boxes.get(row.number):
                yield _Transfer(breaking.cell, self._broken(breaking), -self._inside(entity))
            yield _Transfer(holder, place, amount)
        elif row.kind == Happening.PICK_UP:
            yield _Transfer(holder, place, -amount, "picked up")
        elif row.kind == Happening.MERGE:  # which is no step of a route
            lots = self._take(holder, place, amount, row.tick)
            self.held.setdefault(-entity.detail, []).extend(lots)
        elif entity.detail[0] not in (Happening.PICK_UP, Happening.MERGE):
            if entity.detail[0] == Happening.HIT:  # a box has just spilt what it held
                yield _Transfer(holder, place, -self._inside(entity))
                amount -= self._inside(entity)
            manner = manner_of_death(entity.detail)
            where = "" if "world" in manner else f" at {spell(entity.pos)}"
            lots = self._take(holder, place, amount, row.tick)
            self.ended += [((*lot[:2], row.tick), manner + where, True) for lot in lots]

    def _move(self, transfers: list[_Transfer], tick: int) -> None:
        moving: list[tuple[Lot, _Transfer]] = []
        for each in transfers:
            if each.amount < 0:
                lots = self._take(each.holder, each.place, -each.amount, tick)
                moving += [(lot, each) for lot in lots]
        for each in transfers:
            wanted = each.amount
            while wanted > 0:
                (route, amount, _), source = moving.pop() if moving else (((), wanted, 0), each)
                if amount > wanted:
                    moving.append(((route, amount - wanted, tick), source))
                # An item that goes round a loop has the way to its first visit as its route.
                way = route[: route.index(each.place)] if each.place in route else route
                self._add(each.holder, ((*way, each.place), min(amount, wanted), tick))
                wanted -= amount
        self.ended += [((*lot[:2], tick), each.ending, each.is_lost) for lot, each in moving]

    def _add(self, holder: int, lot: Lot) -> None:
        lots = self.held.setdefault(holder, [])
        earlier = lots.pop()[1] if lots and lots[-1][0] == lot[0] else 0
        lots.append((lot[0], lot[1] + earlier, lot[2]))

    def _take(self, holder: int, place: Waypoint, wanted: int, tick: int) -> list[Lot]:
        """Those that it held before the trace began start their route here."""
        lots, taken = self.held.get(holder, []), []
        while wanted > 0:
            route, amount, since = lots.pop() if lots else ((place,), wanted, tick)
            if amount > wanted:
                lots.append((route, amount - wanted, since))
            taken.append((route, min(amount, wanted), since))
            wanted -= amount
        return taken

    def _whereabouts(self, number: int) -> str:
        entity = self._living.get(number)
        if entity is None or entity.kind != ITEM:
            return "still there"
        x, y, z = (floor(each) for each in self.coords.back.point(*entity.pos, 0))
        return f"lying at {spell((x, y, z))}"

    @cached_property
    def _living(self) -> dict[int, EntityView]:
        return {each.number: each for each in self.trace.world.entities()}


def _moves(transfers: list[_Transfer]) -> Iterator[list[_Transfer]]:
    """A hopper gives and takes in one turn. Each move is over once as many have come as gone."""
    start = balance = 0
    for end, each in enumerate(transfers, 1):
        balance += each.amount
        if not balance or end == len(transfers):
            yield transfers[start:end]
            start = end


def _cause_of(row: Row) -> int:
    """A container's breaking is the cause of its spilling. With no cause, a row stands alone."""
    return row.number if row.kind == Happening.CHANGE else row.cause or -row.number
