"""`CatchUpReport`: what grew, what was made and what was left."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from typing import Any, Self

from tickwright.blocks.analysis.naming.notation import columns, counted, short
from tickwright.blocks.build import Nbt, spell_position
from tickwright.blocks.formats.anvil.changes import ChunkChanges
from tickwright.blocks.speed.catch_up.area import NotSkipped
from tickwright.blocks.speed.machines.contents import with_riders

ROWS = 12
LISTED_PER_REGION = 100


@dataclass
class CatchUpReport:
    """What `catch_up_world` did, or would do. Positions are the game's."""

    regions: int = 0
    chunks: int = 0  # that were looked at
    active_chunks: int = 0  # in which something could happen
    changed_chunks: int = 0
    old_chunks: int = 0  # from before 1.13, which are copied as they are
    mobs: int = 0  # which at most grow older
    blocks: Counter[str] = field(default_factory=Counter)  # that changed, by what they now are
    items: Counter[str] = field(default_factory=Counter)  # gained, or below zero used up
    entities: Counter[str] = field(default_factory=Counter)  # likewise, other than items
    left_count: int = 0
    left: list[NotSkipped] = field(default_factory=list)  # up to 100 of them for each region
    not_written: Counter[str] = field(default_factory=Counter)  # what a chunk cannot hold

    def add_left(self, left: Iterable[NotSkipped]) -> None:
        """Counts what was not caught up, and lists the first of it."""
        for each in left:
            self.left_count += 1
            if len(self.left) < LISTED_PER_REGION:
                self.left.append(each)

    def add_changes(self, change: ChunkChanges) -> None:
        """Counts the blocks and items of one chunk's changes."""
        self.changed_chunks += len(change.blocks.after) > 0 or any(
            getattr(change, each.name) for each in fields(change)[1:]
        )
        for state, count in Counter(change.blocks.after.tolist()).items():
            self.blocks[change.blocks.palette[state].partition("[")[0]] += count
        pairs = change.block_entities.values()
        self.items.update(_items_in([new for _, new in pairs] + [*change.entities_new]))
        self.items.subtract(_items_in([old for old, _ in pairs] + [*change.entities_gone]))
        self.entities.update(_kinds_of(change.entities_new))
        self.entities.subtract(_kinds_of(change.entities_gone))

    def add(self, other: CatchUpReport) -> None:
        """Adds another report's counts and lists to this one's."""
        for name, value in vars(other).items():
            if isinstance(value, Counter):
                getattr(self, name).update(value)
            else:
                setattr(self, name, getattr(self, name) + value)

    def as_json(self) -> dict[str, Any]:
        """As plain data."""
        balances = {
            key: {name: count for name, count in sorted(counts.items()) if count}
            for key, counts in (("items", self.items), ("entities", self.entities))
        }
        return vars(self) | balances | {"left": [each._asdict() for each in self.left]}

    def to_json(self) -> bytes:
        """`as_json`, encoded as UTF-8 text."""
        return json.dumps(self.as_json()).encode()

    @classmethod
    def from_json(cls, text: bytes) -> Self:
        """The report that `to_json` wrote."""
        data = json.loads(text)
        left = [
            NotSkipped(tuple(each["pos"]), each["name"], each["reason"]) for each in data["left"]
        ]
        counts = {key: Counter(value) for key, value in data.items() if isinstance(value, dict)}
        return cls(**data | counts | {"left": left})

    def lines(self, everything: bool = False) -> Iterator[str]:
        """As the command prints it."""
        most = None if everything else ROWS
        yield (
            f"{counted(self.chunks, 'chunk')} in {counted(self.regions, 'region')}: "
            f"{self.active_chunks:,} caught up, {self.changed_chunks:,} changed."
        )
        if self.old_chunks:
            yield f"Passed over, as last saved before 1.13: {counted(self.old_chunks, 'chunk')}."
        if self.mobs:
            yield f"{counted(self.mobs, 'mob')} did not move, breed or lay, and at most grew older."
        tables = {
            "Blocks that grew or changed": self.blocks,
            "Items made": +self.items,
            "Items used up or lost": -self.items,
            "Entities that appeared": +self.entities,
            "Entities that despawned or were destroyed": -self.entities,
            "Not written, since the chunk cannot hold it": self.not_written,
        }
        for title, counts in tables.items():
            if counts:
                yield f"{title}:"
                rows = counts.most_common(most)
                yield from columns([(f"{n:,}", short(name)) for name, n in rows])
                yield from _more(len(counts) - len(rows))
        if self.left_count:
            yield "Left as it was:"
            shown = self.left[:most]
            yield from columns(
                [(spell_position(pos), short(name), why) for pos, name, why in shown]
            )
            yield from _more(self.left_count - len(shown))


def _more(count: int) -> list[str]:
    return [f"  and {count:,} more"] if count else []


def _kinds_of(entities: list[Nbt]) -> list[str]:
    return [each["id"] for each in with_riders(entities) if each["id"] != "minecraft:item"]


def _items_in(holders: Iterable[Nbt | None]) -> Counter[str]:
    """In containers, in carts, and lying about."""
    counts: Counter[str] = Counter()
    for holder in filter(None, holders):
        slots = holder.get("Items")
        for stack in [*(slots if isinstance(slots, list) else ()), holder.get("Item")]:
            if isinstance(stack, dict) and isinstance(count := stack.get("count", 1), int):
                counts[str(stack.get("id"))] += count
    return counts
