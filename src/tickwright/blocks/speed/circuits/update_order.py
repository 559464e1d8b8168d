"""`UpdateOrder`: the order in which a source's readers hear of a change, where that can matter.

It matters only between readers whose ticks join the same queue. A source that is on or off, and has
its dust to itself, has one order for each way, and its links are sorted to match. On a bus the
order depends on the source's *rivals*, the others that reach its dust: it is found by a cascade
when it is first needed, and remembered as a *script*. That is looked up by the rivals' outputs or,
if those are new, by what they give the dust, since near rivals hide far ones. A script's step is
three words: a reader << 1 | whether it is updated, and the changes to its two counts.
A `DIGITAL` source's script is only a list of links, unless it has steps for watchers.

A source's *plan* starts with its rivals and goes on with its region. Its watchers come just before
the start, and are read backward. Each of the three lists ends with NONE. A rival is listed as its
node << 32 | the bits of its output that count << 8 | where they go in the key.
"""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.level import Level
from tickwright.blocks.speed.circuits.cascade import GIVEN, Cascade, feeds_both_inputs
from tickwright.blocks.speed.circuits.linker import Linker
from tickwright.blocks.speed.circuits.netlist import NEAR_WATCHER, NONE, ROW, Netlist
from tickwright.blocks.speed.circuits.nodes import (
    AS_SOURCE,
    BUS,
    CHAINED,
    CROWDED,
    DIGITAL,
    FEW_RIVALS,
    FOLLOWS,
    GLITCHES,
    GRID_INPUT,
    KIND,
    LAMPS_WATCH,
    LINKS,
    LOCKING,
    LOCKS,
    NODE,
    OTHERS_WATCH,
    OUT_OF_REACH,
    OUTPUT,
    ROUTE,
    STALE,
    TWO_ORDERS,
    NodeType,
    is_comparator,
    is_follower,
    is_watcher,
    wait_of,
)
from tickwright.engine.int_list import IntList
from tickwright.engine.int_map import IntMap
from tickwright.engine.native import Int64s, inline, leaf, native

KEY_BITS: Final = 34  # of outputs in one look-up; a longer key goes on from the number it finds
MOST_REMEMBERED: Final = 1 << 23  # words of scripts, or keys, past which all are forgotten
FEW_BITS: Final = 4  # of rivals' outputs
STEP: Final = 3
HASH_MASK: Final = (1 << 56) - 1
NEXT_KEY: Final = -2  # among rivals: the key is full
CHANGE_BITS: Final = 9  # of the first key: the old output, the new, and whether watchers count
LINK: Final = ~(255 << GIVEN)


@leaf
def queue_bit(head: int) -> int:
    """A bit for the queue that its next tick would join. A lamp lights with no tick."""
    one: int = head & (KIND | FOLLOWS | 1) != NodeType.LAMP
    return one << wait_of(head)


@native
@final
class UpdateOrder:
    net: Netlist
    linker: Linker
    cascade: Cascade
    plans: IntList
    scripts: IntList  # each ends with NONE
    known: IntMap  # where each key's script starts
    _by_dust: IntMap  # the same, by what the rivals give the dust
    _alike: IntMap  # the same, by a hash of the script: many keys share one
    _last_notes: Int64s  # by node, while a script is written
    _counted: Int64s  # the same, for each of its inputs
    _marks: Int64s  # by node: the last plan that it was put in

    def __init__(self, level: Level, net: Netlist) -> None:
        self.net, self.linker, self.cascade = net, Linker(net), Cascade(level, net)
        self.plans, self.scripts, self.known = IntList(), IntList(), IntMap()
        self._by_dust, self._alike = IntMap(), IntMap()
        self.plans.append(NONE)
        self.scripts.append(NONE)
        self._last_notes = self.net.memory.int64s("last_notes", self.net.node_count)
        self._counted = self.net.memory.int64s("counted", 2 * self.net.node_count)
        self._marks = self.net.memory.int64s("marks", self.net.node_count)

    def prepare(self, source: int) -> None:
        """Chooses the quickest way in which a linked source can tell its readers."""
        net = self.net
        net.tracks_active = False  # its plan changes too
        first: int = net.first_link[source]
        head: int = net.head(source) & (CROWDED | ~AS_SOURCE) | first << LINKS
        if head & KIND == NodeType.LAMP or head & KIND == NodeType.CONSTANT:
            return
        queues: int = 0
        is_digital: bool = True
        at = first
        while link := net.links.items[at]:
            reader = net.nodes[link >> 32]
            mine = queue_bit(reader | 1) | queue_bit(reader & ~1)
            head |= BUS * (queues & mine != 0)
            queues |= mine
            is_digital = is_digital and not is_comparator(reader) and not is_follower(reader)
            if is_comparator(reader):
                head |= GLITCHES * feeds_both_inputs(link)
            elif link & ROUTE >= LOCKING:
                head |= LOCKS
            at += 1
        net.nodes[source * NODE] = head
        if head & (BUS | GLITCHES) or net.traits[net.groups[source]] & NEAR_WATCHER:
            self._plan(source)
        head = net.head(source)
        if is_digital and not head & LOCKS and (head & BUS or not is_comparator(head)):
            head |= DIGITAL
            if at == first + 1:
                head = head & ~(-1 << LINKS) | CHAINED | net.links.items[first] >> 32 << LINKS
            net.nodes[source * NODE] = head

    def _plan(self, source: int) -> None:
        net, plans, region = self.net, self.plans, self.linker.region
        self.linker.search(source)
        plans.append(NONE)
        plan = plans.size
        self._add_watchers(source, plan)
        for index in range(region.size):
            self._add_watchers(region.items[index] >> 4, plan)
        only_lamps: bool = True
        for at in range(plan, plans.size):
            only_lamps = only_lamps and not net.nodes[plans.items[at]] & (GRID_INPUT | STALE)
        net.flag(source, (LAMPS_WATCH if only_lamps else OTHERS_WATCH) * (plans.size > plan))
        net.plans[source] = plans.size
        bits = self._add_rivals(source)
        net.flag(source, FEW_RIVALS * (bits <= FEW_BITS))
        for index in range(region.size):
            plans.append(region.items[index])
        plans.append(NONE)
        head = net.head(source)
        if not bits and head & (BUS | GLITCHES) == BUS and not is_comparator(head):
            self._sort_links(source)

    def _add_rivals(self, source: int) -> int:
        """Returns how many bits their outputs take."""
        net, plans, region = self.net, self.plans, self.linker.region
        mark = self._marks[source] = -plans.size
        bits: int = 0
        place: int = CHANGE_BITS
        for index in range(region.size):
            row: int = net.first_supplier[region.items[index] >> 4]
            while row:
                rival, row = net.suppliers.items[row] >> 36, net.suppliers.items[row] & ROW
                if self._marks[rival] == mark or net.head(rival) & KIND == NodeType.CONSTANT:
                    continue
                self._marks[rival] = mark
                width: int = 4 if is_comparator(net.head(rival)) else 1
                if place + width > KEY_BITS:
                    plans.append(NEXT_KEY)
                    place = 0
                plans.append(rival * NODE << 32 | (1 << width) - 1 << 8 | place)
                bits, place = bits + width, place + width
        plans.append(NONE)
        return bits

    @inline
    def _add_watchers(self, sender: int, plan: int) -> None:
        at = self.cascade.updates_of(sender)
        while (part := self.cascade.lists.items[at]) != NONE:
            if self.net.is_node(part) and is_watcher(self.net.head(part)):
                if self._marks[part] != plan:
                    self._marks[part] = plan
                    self.plans.append(part * NODE)
            at += 1

    def _sort_links(self, source: int) -> None:
        """It works if each reader has one note: no other is told while its input is changing."""
        net, links, notes = self.net, self.net.links, self.cascade.notes
        count: int = 0
        while links.items[net.first_link[source] + count]:
            count += 1
        start = links.size + 1
        links.append(start + count + 1)
        for turning_off in range(2):
            self._set_up_cascade(source, 15 * turning_off, 15 - 15 * turning_off, False)
            self.cascade.play(15 - 15 * turning_off, False)
            if notes.size != count or not self._are_distinct():
                links.size = start - 1
                return
            for index in range(count):
                links.append(notes.items[index] & LINK)
            links.append(0)
        head: int = net.head(source) & ~(BUS | -1 << LINKS) | start << LINKS
        for index in range(count):
            head |= TWO_ORDERS * (links.items[start + index] != notes.items[index] & LINK)
        net.nodes[source * NODE] = head

    def _are_distinct(self) -> bool:
        notes = self.cascade.notes
        for index in range(notes.size):
            for earlier in range(index):
                if notes.items[index] >> 32 == notes.items[earlier] >> 32:
                    return False
        return True

    @inline
    def _set_up_cascade(self, source: int, old: int, new: int, with_watchers: bool) -> int:
        """Returns a key made of what the rivals give each dust that is to change."""
        at = self._past_list(self.net.plans[source])
        key: int = 2 * at << KEY_BITS | with_watchers << 8 | old << 4 | new
        place: int = CHANGE_BITS
        self.cascade.begin(source, old)
        while (entry := self.plans.items[at]) != NONE and entry & 15 < max(old, new):
            if place + 4 > KEY_BITS:
                key, place = self.number(key) << KEY_BITS, 0
            key |= self.cascade.add_dust(entry >> 4, entry & 15, old, new) << place
            at, place = at + 1, place + 4
        return key

    @leaf
    def _past_list(self, at: int) -> int:
        while self.plans.items[at] != NONE:
            at += 1
        return at + 1

    @inline
    def script_of(self, source: int, old: int, new: int, with_watchers: bool) -> int:
        """Where in `scripts` that of this change starts, as the rivals now stand."""
        nodes, at = self.net.nodes, self.net.plans[source]
        key: int = 2 * at << KEY_BITS | with_watchers << 8 | old << 4 | new
        while (rival := self.plans.items[at]) != NONE:
            if rival == NEXT_KEY:
                key = self.number(key) << KEY_BITS
            else:
                key |= (nodes[rival >> 32] & rival >> 8 & OUTPUT) << (rival & 63)
            at += 1
        start = self.known.get(key)
        return start if start else self.learn(key, source, old, new, with_watchers)

    def learn(self, key: int, source: int, old: int, new: int, with_watchers: bool) -> int:
        scripts = self.scripts
        is_full: bool = scripts.size + self.known.count + self._by_dust.count > MOST_REMEMBERED
        if is_full:
            scripts.size = 1
            self.known.clear()
            self._by_dust.clear()
            self._alike.clear()
        dust_key = self._set_up_cascade(source, old, new, with_watchers)
        start = self._by_dust.get(dust_key)
        if not start:
            start = scripts.size
            self.cascade.play(new, with_watchers)
            self._write_script(source, old, new)
            if self.net.head(source) & DIGITAL and not with_watchers:
                self._make_digital(start)
            start = self._share(start)
            self._by_dust.put(dust_key, start)
        if not is_full:  # or else the key may have a number in it that is forgotten
            self.known.put(key, start)
        return start

    def _make_digital(self, start: int) -> None:
        """Turns the newest script into a list of links. Each of these readers has one step."""
        steps, end = self.scripts.items, start
        for at in range(start, self.scripts.size - 1, STEP):
            if steps[at + 1]:
                steps[end] = steps[at] >> 1 << 32 | 1
                end += 1
        steps[end], self.scripts.size = 0, end + 1

    def _share(self, start: int) -> int:
        """Drops the newest script if there is already one like it. Returns where either starts."""
        scripts = self.scripts
        digest: int = 0
        for at in range(start, scripts.size):
            word = scripts.items[at]
            digest = (digest * 31 + ((word ^ word >> 29) & HASH_MASK)) & HASH_MASK
        earlier = self._alike.get(digest + 1)
        for offset in range(scripts.size - start):
            if not earlier or scripts.items[earlier + offset] != scripts.items[start + offset]:
                self._alike.put(digest + 1, start)
                return start
        scripts.size = start
        return earlier

    def _write_script(self, source: int, old: int, new: int) -> None:
        """While the dust is changing, what it gives a reader stands in for the source's signal."""
        net, notes, units, last = self.net, self.cascade.notes, self.net.units, self._last_notes
        at: int = net.first_link[source]
        while link := net.links.items[at]:
            last[link >> 34] = NONE
            at += 1
        for index in range(notes.size):
            note = notes.items[index]
            last[note >> 34] = index
            self._counted[note >> 33] = units[(note & ROUTE) + old]
            self._counted[(note >> 33) + 1] = units[(note >> 10 & ROUTE) + old]
        at = net.first_link[source]
        while link := net.links.items[at]:
            rear = units[(link & ROUTE) + new] - units[(link & ROUTE) + old]
            side = units[(link >> 10 & ROUTE) + new] - units[(link >> 10 & ROUTE) + old]
            if last[link >> 34] == NONE and rear | side:
                self._add_step(link >> 32 << 1, rear, side)
            at += 1
        for index in range(notes.size):
            note = notes.items[index]
            rear = units[(note & ROUTE & ~OUT_OF_REACH) + (note >> GIVEN & 15)]
            side = units[(note >> 10 & ROUTE & ~OUT_OF_REACH) + (note >> GIVEN + 4 & 15)]
            if last[note >> 34] == index:
                rear, side = units[(note & ROUTE) + new], units[(note >> 10 & ROUTE) + new]
            at = note >> 33
            rear, side = rear - self._counted[at], side - self._counted[at + 1]
            self._add_step(note >> 32 << 1 | 1, rear, side)
            self._counted[at] += rear
            self._counted[at + 1] += side
        self.scripts.append(NONE)

    @inline
    def _add_step(self, reader: int, rear: int, side: int) -> None:
        self.scripts.make_room(STEP)
        self.scripts.push(reader)
        self.scripts.push(rear)
        self.scripts.push(side)

    def number(self, key: int) -> int:
        """An odd number, so that it differs from any plan's."""
        if not self.known.get(key):
            self.known.put(key, 2 * self.known.count + 1)
        return self.known.get(key)
