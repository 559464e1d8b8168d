"""What differs between two builds: blocks, what they hold, and entities."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from tickwright.blocks.analysis.contents.materials import SINGLE_SLOTS, slots, with_riders
from tickwright.blocks.analysis.naming.notation import block_name, counted, short, spell
from tickwright.blocks.analysis.opening import open_build
from tickwright.blocks.build import Build, Nbt, Pos
from tickwright.blocks.formats.boxes import changed_blocks
from tickwright.blocks.formats.text import FACES, sign_lines
from tickwright.blocks.nbt import to_snbt
from tickwright.blocks.registry import parse_state
from tickwright.blocks.world import World
from tickwright.engine.files import PathLike

AIR = "minecraft:air"
SHOWN = 40  # lines, unless all are asked for
# Compared in another form, or else bookkeeping that tools and versions write as they please.
_NOT_DATA = {"id", "Items", *SINGLE_SLOTS, *FACES, "Text1", "Text2", "Text3", "Text4", "Color"}
_NOT_DATA |= {"GlowingText", "TransferCooldown", "keepPacked"}


class BlockChange(NamedTuple):
    pos: Pos
    before: str
    after: str

    @property
    def replaced(self) -> bool:
        return block_name(self.before) != block_name(self.after)

    def __str__(self) -> str:
        if self.replaced:
            return f"{spell(self.pos):<11} {short(self.before)} -> {short(self.after)}"
        old, new = parse_state(self.before)[1], parse_state(self.after)[1]
        keys = [key for key in old | new if old.get(key) != new.get(key)]
        changes = ", ".join(f"{key} {old.get(key)} -> {new.get(key)}" for key in keys)
        return f"{spell(self.pos):<11} {block_name(self.after)}: {changes}"


class ContentChange(NamedTuple):
    pos: Pos
    what: str  # "slot 3", "text" or a key of the block's NBT
    before: str | None
    after: str | None

    def __str__(self) -> str:
        before, after = self.before or "nothing", self.after or "nothing"
        return f"{spell(self.pos):<11} {self.what}: {before} -> {after}"


class EntitySummary(NamedTuple):
    """An entity, by what a player would see of it."""

    kind: str
    pos: tuple[float | None, ...]
    holding: tuple[str, ...]

    def __str__(self) -> str:
        holding = f" with {', '.join(self.holding)}" if self.holding else ""
        return f"{short(self.kind)} at {','.join(map(str, self.pos))}{holding}"


@dataclass(frozen=True)
class Differences:
    """What differs between two builds. It is false if nothing does."""

    blocks: list[BlockChange]
    contents: list[ContentChange]
    entities_before: list[EntitySummary]  # those that are not there, or not so, afterwards
    entities_after: list[EntitySummary]

    def __len__(self) -> int:
        return sum(map(len, vars(self).values()))

    def as_json(self) -> dict[str, Any]:
        """The result as plain data, as `--json` prints it."""
        return {key: [each._asdict() for each in found] for key, found in vars(self).items()}

    def summary(self) -> str:
        """Such as `3 blocks, the contents of 1 block`."""
        holders = len({change.pos for change in self.contents})
        entities = max(len(self.entities_before), len(self.entities_after))
        parts = {
            counted(len(self.blocks), "block"): len(self.blocks),
            f"the contents of {counted(holders, 'block')}": holders,
            "1 entity" if entities == 1 else f"{entities:,} entities": entities,
        }
        return ", ".join(words for words, count in parts.items() if count) or "nothing"

    def lines(self, limit: int | None = SHOWN) -> Iterator[str]:
        """What moved comes before what only changed its state."""
        every = chain(
            (change for change in self.blocks if change.replaced),
            self.contents,
            (f"- {entity}" for entity in self.entities_before),
            (f"+ {entity}" for entity in self.entities_after),
            (change for change in self.blocks if not change.replaced),
        )
        yield from (f"  {each}" for each in islice(every, limit))
        if limit is not None and len(self) > limit:
            yield f"  and {len(self) - limit:,} more"


def differences(before: Build | World | PathLike, after: Build | World | PathLike) -> Differences:
    """Compares two builds, worlds or files. Raises `FileError` if a file cannot be read."""
    before, after = open_build(before), open_build(after)
    old, new = _entity_summaries(before), _entity_summaries(after)
    return Differences(
        block_changes(before, after),
        content_changes(before, after),
        list((old - new).elements()),
        list((new - old).elements()),
    )


def block_changes(before: Build, after: Build) -> list[BlockChange]:
    """In order of x, y and z."""
    positions, old, new, names = changed_blocks(before, after)
    order = np.lexsort(positions.T[::-1])
    places = zip(*positions[order].T.tolist(), strict=True)
    states = (np.array(names, object)[column[order]].tolist() for column in (old, new))
    return list(map(BlockChange, places, *states))


def content_changes(before: Build, after: Build) -> list[ContentChange]:
    changes = []
    for pos in sorted(before.block_entities | after.block_entities):
        one, other = before.block_entities.get(pos, {}), after.block_entities.get(pos, {})
        if one != other:
            # Where a block came or went, its items are news and the rest of its data is not.
            old, new = (_contents(nbt, bool(one and other)) for nbt in (one, other))
            keys = [key for key in old | new if old.get(key) != new.get(key)]
            for key in keys:
                absent = "0" if isinstance(one.get(key, other.get(key)), int) else None
                texts = _told_apart(old.get(key, absent), new.get(key, absent))
                changes.append(ContentChange(pos, key, *texts))
    return changes


def _told_apart(before: Any, after: Any) -> list[str | None]:
    """Two boxes may hold the same items in other slots, and are then spelt in full."""
    texts = [each and str(each) for each in (before, after)]
    if texts[0] == texts[1]:
        return [to_snbt(each.as_nbt(), sort=True) for each in (before, after)]
    return texts


def _contents(nbt: Nbt, with_data: bool) -> dict[str, Any]:
    # A missing key means zero or empty, as it does to the game.
    data = {
        key: str(int(value)) if isinstance(value, int) else to_snbt(value, sort=True)
        for key, value in nbt.items()
        if with_data and value and key not in _NOT_DATA and not key.startswith("tickwright:")
    }
    text = " / ".join(sign_lines(nbt))
    stacks = {f"slot {slot}": stack for slot, stack in sorted(slots(nbt).items())}
    return stacks | ({"text": text} if text else {}) | data


def _entity_summaries(build: Build) -> Counter[EntitySummary]:
    return Counter(
        EntitySummary(
            nbt["id"],
            tuple(round(v, 4) + 0.0 if math.isfinite(v) else None for v in nbt.get("Pos", ())),
            tuple(str(stack) for _, stack in sorted(slots(nbt).items())),
        )
        for nbt in with_riders(build.entities)
    )
