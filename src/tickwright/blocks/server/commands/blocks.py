"""`setblock`, `fill` and `clone`, and the blocks and block predicates that they take."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from math import prod

from tickwright.blocks.build import Box, Pos
from tickwright.blocks.formats.boxes import size_of
from tickwright.blocks.kernel.access import check_span
from tickwright.blocks.nbt.matching import matches
from tickwright.blocks.registry import complete_state, parse_state, tag_members
from tickwright.blocks.registry.tables import NAMESPACE
from tickwright.blocks.server.commands import block_access
from tickwright.blocks.server.commands.dimensions import in_dimension, read_dimension
from tickwright.blocks.server.commands.editor import BlockInput, Editor, Filter
from tickwright.blocks.server.commands.nbt_path import copied
from tickwright.blocks.server.commands.positions import Position
from tickwright.blocks.server.commands.reader import StringReader, as_compound
from tickwright.blocks.server.commands.source import CommandAction, CommandSource, Result
from tickwright.errors import TickwrightError

BLOCKS_PER_STEP = 8
STEPS_PER_BRICK = 8
COLUMN_STEPS = 128  # to look down from the top of the world for its surface
_split_state = cache(parse_state)


def read_block(reader: StringReader) -> BlockInput:
    state, brace, data = reader.token("a block").partition("{")
    nbt = as_compound(brace + data) if brace else None
    return BlockInput(complete_state(state), parse_state(state)[1], nbt)


class BlockPredicate:
    """A block or a `#tag`, with any of its properties and any of its data."""

    def __init__(self, reader: StringReader) -> None:
        state, brace, data = reader.token("a block").partition("{")
        self._is_tag = state.startswith("#")
        self._name, self._properties = parse_state(state.removeprefix("#"))
        self._nbt = as_compound(brace + data) if brace else None
        if not self._is_tag:
            complete_state(state)
        elif self._name.startswith(NAMESPACE):
            tag_members("block", self._name)

    def filter(self, source: CommandSource) -> Filter:
        names = source.server.tag("block", self._name) if self._is_tag else (self._name,)

        def test(state: str, pos: Pos) -> bool:
            name, properties = _split_state(state)
            if name not in names or not self._properties.items() <= properties.items():
                return False
            if self._nbt is None:
                return True
            return matches(self._nbt, block_access.data_at(source.level, pos), source.server.spend)

        return test


def _is_not_air(state: str, pos: Pos) -> bool:
    return state not in ("minecraft:air", "minecraft:cave_air", "minecraft:void_air")


def setblock(reader: StringReader) -> CommandAction:
    position, block = Position(reader, whole=True), read_block(reader)
    mode = reader.choice("destroy", "keep", "replace", "strict") if reader else "replace"
    return _filling(position, position, block, mode, None)


def fill(reader: StringReader) -> CommandAction:
    first, last, block = (
        Position(reader, whole=True),
        Position(reader, whole=True),
        read_block(reader),
    )
    only = BlockPredicate(reader) if reader.option("replace") and reader else None
    mode = reader.choice("destroy", "hollow", "keep", "outline", "strict") if reader else "replace"
    return _filling(first, last, block, mode, only)


def _filling(
    first: Position, last: Position, block: BlockInput, mode: str, only: BlockPredicate | None
) -> CommandAction:
    def run(source: CommandSource) -> Result:
        box = _box_to_edit(source, first.block(source), last.block(source))
        own = block
        if block.nbt is not None:  # every block of the box gets all of the data
            times = 1 + prod(size_of(*box)) // BLOCKS_PER_STEP
            nbt = copied(block.nbt, 0, lambda steps: source.server.spend(steps * times))
            own = block._replace(nbt=nbt)
        editor = Editor(source.level, mode == "strict", source.level)
        test = only.filter(source) if only else None
        return _counting_space(source, box, lambda: editor.fill(box, own, mode, test))

    return run


def clone(reader: StringReader) -> CommandAction:
    from_dimension = read_dimension(reader) if reader.option("from") else None
    first, last = Position(reader, whole=True), Position(reader, whole=True)
    to_dimension = read_dimension(reader) if reader.option("to") else None
    to, strict = Position(reader, whole=True), bool(reader.option("strict"))
    mask = reader.choice("replace", "masked", "filtered") if reader else "replace"
    only = BlockPredicate(reader) if mask == "filtered" else None
    mode = reader.choice("normal", "force", "move") if reader else "normal"

    def shift_between(start: Pos, end: Pos, corner: Pos, may_overlap: bool) -> Pos:
        dx, dy, dz = shift = [c - min(a, b) for a, b, c in zip(start, end, corner, strict=True)]
        overlaps = all(abs(d) <= abs(a - b) for d, a, b in zip(shift, start, end, strict=True))
        if overlaps and mode == "normal" and not may_overlap:
            raise TickwrightError("the two boxes overlap; add `replace force` to allow that")
        return dx, dy, dz

    def run(source: CommandSource) -> Result:
        here, there = (
            source if each is None else in_dimension(source, each)._replace(pos=source.pos)
            for each in (from_dimension, to_dimension)
        )
        ends = first.block(here), last.block(here)
        dx, dy, dz = shift = shift_between(*ends, to.block(there), here.level is not there.level)
        box = _box_to_edit(here, *ends)
        _box_to_edit(there, *((x + dx, y + dy, z + dz) for x, y, z in ends))
        test = only.filter(here) if only else _is_not_air if mask == "masked" else None
        editor = Editor(there.level, strict, here.level)
        return _counting_space(there, box, lambda: editor.clone(box, shift, test, mode == "move"))

    if not any(first.relative + last.relative + to.relative):  # so a mistake is found early
        start, end, corner = (
            (int(x), int(y), int(z)) for x, y, z in (first.values, last.values, to.values)
        )
        shift_between(start, end, corner, from_dimension != to_dimension)
    return run


def box_between(source: CommandSource, first: Pos, last: Pos) -> Box:
    """Within the game's limit for one command."""
    (x0, x1), (y0, y1), (z0, z1) = map(sorted, zip(first, last, strict=True))
    box = (x0, y0, z0), (x1, y1, z1)
    if first != last:
        volume, limit = prod(size_of(*box)), source.level.settings.max_block_modifications
        check_span("command", size_of(*box))
        if volume > limit:
            raise TickwrightError(
                f"it covers {volume:,} blocks, and max_block_modifications is {limit:,}"
            )
        source.server.spend(volume // BLOCKS_PER_STEP)
    return box


def _counting_space(source: CommandSource, box: Box, edit: Callable[[], int]) -> Result:
    """New bricks of the grid count as work, since scattered blocks take far more memory.

    The most that the box could need is counted first, and what it did not need is given back.
    """
    (x0, y0, z0), (x1, y1, z1) = box
    most = ((x1 - x0) // 4 + 3) * ((y1 - y0) // 4 + 3) * ((z1 - z0) // 4 + 3)
    before = block_access.bricks_made(source.level)
    source.server.spend(most * STEPS_PER_BRICK)
    changed = edit()
    source.server.spend((block_access.bricks_made(source.level) - before - most) * STEPS_PER_BRICK)
    return changed or None


def _box_to_edit(source: CommandSource, first: Pos, last: Pos) -> Box:
    for corner in dict.fromkeys((first, last)):
        before = block_access.bricks_made(source.level)
        block_access.check_writable(source.level, corner)  # which makes room for it
        source.server.spend((block_access.bricks_made(source.level) - before) * STEPS_PER_BRICK)
    box = box_between(source, first, last)
    source.level.prepare_to_edit(*box)
    return box
