"""`world.rigs`: feeds and drains."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from tickwright.blocks.build import Box, Pos, spell_position
from tickwright.blocks.formats.boxes import contains, ordered
from tickwright.blocks.item_stack import ItemStack, as_stack
from tickwright.blocks.kernel.access import cell_of, checked_position, get_block, set_block
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.physics.inventory.editing import (
    checked_stack,
    kind_and_count,
    shown_stack,
    stacks_in,
    unpack_loot,
)
from tickwright.blocks.server.rigs.service import ENDLESS, Duty, RigService
from tickwright.blocks.speed.catch_up.hopper_links import containers_of
from tickwright.engine.arguments import whole_number
from tickwright.engine.lock import WorldLock
from tickwright.engine.locked import locked
from tickwright.errors import TickwrightError

__all__ = ["Rig", "Rigs"]

MOST_PER_HOUR = 72_000 * 1728  # a box in every tick


class Progress(NamedTuple):
    """How far a feed has got. The fields are `RiggedContainer`'s, but `started` counts from now."""

    left: int = ENDLESS
    at: int = 0
    sent: int = 0
    started: int = 0
    offered: int = 0


class Rig:
    """A feed or a drain, on one container or many."""

    def __init__(self, level: Level, number: int) -> None:
        self._level, self._number = level, number

    @property
    def _lock(self) -> WorldLock:
        return self._level.lock

    @property
    @locked
    def is_drain(self) -> bool:
        """False for a feed."""
        return any(setting[2] == Duty.DRAIN for setting, *_ in self._containers())

    @property
    @locked
    def positions(self) -> list[Pos]:
        """Of its containers."""
        return [self._level.position(setting[1]) for setting, *_ in self._containers()]

    @property
    def counts(self) -> Counter[str]:
        """By name, what a drain has taken out, or what the build has taken from a feed."""
        counts: Counter[str] = Counter()
        for stack in self.stacks():
            counts[stack.item] += stack.amount
        return counts

    @property
    def contents(self) -> Counter[str]:
        """What was inside the shulker boxes and bundles among `counts`."""
        return sum((stack.contents for stack in self.stacks()), Counter())

    def stacks(self) -> list[ItemStack]:
        """`counts`, with their components."""
        return self._shown(sum(self._tallies().values(), Counter()))

    def by_container(self) -> dict[Pos, list[ItemStack]]:
        """`stacks`, for each container. Each half of a double chest has its own."""
        return {pos: self._shown(tally) for pos, tally in self._tallies().items()}

    @locked
    def _tallies(self) -> dict[Pos, Counter[int]]:
        level, tallies = self._level, {}
        containers = containers_of(level)
        for (_, cell, duty, *_), _, added, taken in self._containers():
            tally = Counter(taken if duty == Duty.DRAIN else added)
            if duty >= Duty.TOP_UP:  # less what is still waiting there
                tally -= _held(level, cell)
            if duty == Duty.METER and cell in containers:  # it fills both halves of a chest
                tally -= _held(level, containers[cell].partner)
            tallies[level.position(cell)] = tally
        return tallies

    @locked
    def _shown(self, tally: Counter[int]) -> list[ItemStack]:
        return [shown_stack(self._level, kind, count) for kind, count in tally.items()]

    @locked
    def surplus(self) -> list[ItemStack]:
        """What a feed with no items has taken out, because the build had put it there."""
        tally = sum((Counter(each[3]) for each in self._containers()), Counter[int]())
        return [] if self.is_drain else self._shown(tally)

    @locked
    def remove(self) -> None:
        """Leaves its containers alone from now on, and forgets its counts."""
        service = RigService.of(self._level)
        service.replace([each for each in service.capture() if each[0][0] != self._number])

    def _containers(self) -> list[Any]:
        service = RigService.of(self._level)
        return [each for each in service.capture() if each[0][0] == self._number]


class Rigs:
    """A world's feeds and drains. They work as each tick ends, and go into saves and copies.

    `where` is a position, or a box for every container within it. A double chest is one container.
    A position that holds air gets a barrel. Both calls raise `TickwrightError` if there is no
    container, and a new rig takes the place of any that it would work against.
    """

    def __init__(self, level: Level) -> None:
        self._level = level

    @property
    def _lock(self) -> WorldLock:
        return self._level.lock

    @locked
    def __iter__(self) -> Iterator[Rig]:
        numbers = dict.fromkeys(each[0][0] for each in RigService.of(self._level).capture())
        return (Rig(self._level, number) for number in numbers)

    @locked
    def feed(
        self,
        where: Pos | Box,
        *items: str | tuple[Any, ...],
        rate: int | None = None,
        times: int | None = None,
    ) -> Rig:
        """Keeps containers stocked: full of one item, with several in turn, or else as they are.

        An item is a stack, or text for `ItemStack.parse`. With `rate`, each container gets that
        many items an hour, one at a time. With `times`, the list is given only so often.
        """
        stacks = self._checked(items)
        if not all(stacks) or (not stacks and (rate, times) != (None, None)):
            raise TickwrightError("say which items to feed, and at least one of each")
        per_hour = 0 if rate is None else whole_number(rate, "a rate", 1, MOST_PER_HOUR)
        left = ENDLESS if times is None else whole_number(times, "times", 1, 10**9) * len(stacks)
        if not stacks:
            return self._add(where, Duty.RESTORE, [], 0, Progress())
        return self._feed(where, stacks, per_hour, Progress(left))

    @locked
    def _resume(self, pos: Pos, items: Sequence[ItemStack], rate: int, progress: Progress) -> Rig:
        """A feed that goes on from where one in another world had got to."""
        return self._feed(pos, self._checked(items), rate, progress)

    def _checked(self, items: Sequence[Any]) -> list[int]:
        return [checked_stack(self._level, as_stack(each)) for each in items]

    def _feed(self, where: Any, stacks: list[int], per_hour: int, progress: Progress) -> Rig:
        is_endless = len(stacks) == 1 and progress.left == ENDLESS
        duty = Duty.METER if per_hour else Duty.TOP_UP if is_endless else Duty.REFILL
        return self._add(where, duty, stacks, per_hour, progress)

    @locked
    def drain(self, where: Pos | Box) -> Rig:
        """Keeps containers empty, and counts what it takes, beginning with what they hold now."""
        return self._add(where, Duty.DRAIN, [], 0, Progress())

    def _add(self, where: Any, duty: int, stacks: list[int], per_hour: int, start: Progress) -> Rig:
        level, service = self._level, RigService.of(self._level)
        progress = start._replace(started=start.started + level.time)
        added: dict[int, Any] = {}
        number = service.new_rig()
        for halves in self._find(where):
            held = {cell: unpack_loot(level, cell) for cell in halves}
            if duty == Duty.RESTORE and not any(map(any, held.values())):
                place = spell_position(level.position(halves[0]))
                raise TickwrightError(f"the container at {place} is empty: say what to feed it")
            for cell in halves[:1] if duty >= Duty.REFILL else halves:
                own = held[cell] if duty == Duty.RESTORE else stacks
                # What is there already counts as fed, so that taking it counts too.
                kinds = _held(level, cell).items() if duty >= Duty.TOP_UP else ()
                there = {kind: n for kind, n in kinds if kind in _kinds(stacks)}
                added[cell] = (number, cell, duty, own, per_hour), progress, there, {}
        kept = [each for each in service.capture() if not _clash(each, added.get(each[0][1]))]
        service.replace([*kept, *added.values()])
        service.run(0)
        level.finish()
        return Rig(level, number)

    def _find(self, where: Any) -> list[list[int]]:
        """The cells of each container."""
        level = self._level
        is_box = isinstance(where, tuple | list) and len(where) == 2
        low, high = map(checked_position, where if is_box else (where, where))
        if not is_box and get_block(level, low) == "minecraft:air":
            set_block(level, low, "barrel")
        containers, box = containers_of(level), ordered((low, high))
        inside = [cell for cell, each in containers.items() if contains(box, each.pos)]
        if not inside and is_box:
            raise TickwrightError(
                f"there is no container in {spell_position(low)}:{spell_position(high)}"
            )
        if not inside:
            block = get_block(level, low).removeprefix("minecraft:").partition("[")[0]
            raise TickwrightError(f"there is no container at {spell_position(low)}, only {block}")
        found: dict[frozenset[int], list[int]] = {}
        for cell in sorted(inside, key=level.position):
            halves = [
                cell_of(level, containers[each].pos)
                for each in (cell, containers[cell].partner)
                if each
            ]
            found.setdefault(frozenset(halves), halves)
        return list(found.values())


def _held(level: Level, cell: int) -> Counter[int]:
    held: Counter[int] = Counter()
    with suppress(TickwrightError):  # the container has gone
        for kind, count in map(kind_and_count, filter(None, stacks_in(level, cell))):
            held[kind] += count
    return held


def _kinds(stacks: list[int]) -> set[int]:
    return {kind_and_count(stack)[0] for stack in stacks}


def _clash(old: Any, new: Any) -> bool:
    """Two rigs share a container only if they feed it different items, as for a furnace."""
    if new is None:
        return False
    (_, _, duty, stacks, _), (_, _, other_duty, others, _) = old[0], new[0]
    if min(duty, other_duty) < Duty.TOP_UP:
        return True
    return not _kinds(stacks).isdisjoint(_kinds(others))
