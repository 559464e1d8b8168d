"""Runs random scripts (see soups.py) in every way that must give the same result.

    python tests/blocks/soup_runs.py 5000          seeds 0 to 4999
    python tests/blocks/soup_runs.py 100 --from 7  seeds 7 to 106

A script that ends otherwise than its plain run is shrunk and printed, with what differs.
It writes many small files, so it is quicker with `TMPDIR` in memory, as `/dev/shm` is on Linux.
"""

import argparse
import faulthandler
import gc
import json
import random
import signal
import sys
import time
import traceback
import warnings
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[1])

from blocks.soups import Soup, everything

from tickwright import TickwrightError
from tickwright.blocks import World
from tickwright.blocks.controls import level_of
from tickwright.blocks.kernel.phases import PHASE_NAMES
from tickwright.blocks.registry import entity_type
from tickwright.blocks.saving import state_of
from tickwright.engine import lock

SLOW = 3  # seconds for one seed
CROWD = 400  # so many entities make a run slow, and end it


@lru_cache(4096)
def compiled(line):
    return compile(line, "<script>", "eval")


@cache
def inert_names(how_many):
    """With "some", the mobs, hives and spawners act, which `inert` would switch off."""
    names = frozenset(everything()[0] + everything()[1])
    acting = {name for name in names if name.endswith(("spawner", "hive", "_nest", "_heart"))}
    acting |= {name for name in everything()[1] if entity_type(name).living}
    return {"none": frozenset(), "some": names - acting, "all": names}[how_many]


class Run:
    """The plain run. Each subclass does the same to its world in another way."""

    shortcuts = True

    def __init__(self, script, folder, seed):
        self.script, self.folder, self.seed = script, Path(folder), seed
        options = eval(script[0])
        self.inert = inert_names(options.pop("ignored", "all"))
        self.world = self.adopt(World(shortcuts=self.shortcuts, **options))
        self.rng = random.Random(seed)

    def adopt(self, world):
        level_of(world).inert = self.inert  # directly, since checking 1,300 names takes a while
        return world

    def results(self):
        """What each line returned or raised, and then the state at the end."""
        results = []
        for number, line in enumerate(self.script[1:]):
            self.line_number = number
            self.rng.seed(f"{self.seed} {line}")  # so that shrinking leaves the other lines alone
            if line.startswith(("go", "skip")) or self.rng.random() < 0.04:
                self.meddle()
            results.append(self.do(line))
            if line.startswith("go") and len(self.world.entities()) > CROWD:
                break
        state = state_of(level_of(self.world).clock)
        data = json.loads(json.dumps(state.data | {"palette": None}))
        return [*results, data | {"blocks": self.world.blocks(), "digest": state.digest()}]

    def do(self, line):
        names = {"w": self.world, "go": self.go, "skip": self.skip}
        names |= {"paste": self.paste, "define": self.define}
        try:
            return repr(eval(compiled(line), names))
        except TickwrightError as error:
            return str(error)

    def meddle(self):
        """Does something that must make no difference."""

    def go(self, ticks):
        """Steps on through errors, and returns the first."""
        end, errors = self.world.tick + ticks, []
        while self.world.tick < end:
            try:
                self.advance(end - self.world.tick)
            except TickwrightError as error:
                errors.append(str(error))
        return errors[:1]

    def advance(self, most):
        self.world.step(most)

    def stop_in_a_tick(self, most):
        """Runs some of the ticks, and perhaps a part of the next."""
        self.world.step(self.rng.randrange(most))
        if not level_of(self.world).clock.stop and self.rng.random() < 0.7:
            side = self.rng.choice(["before", "after"])
            self.world.run_to(**{side: self.rng.choice(PHASE_NAMES[:-1])})

    def skip(self, ticks, *box, **options):
        return self.world.skip(ticks, *box, **options)

    def paste(self, at, suffix, rotate, start):
        """Pastes a part of the plain run's world, which that run exports for all the others."""
        path = self.folder / f"{self.line_number}{suffix}"
        if type(self) is Run:
            path.unlink(missing_ok=True)
            with warnings.catch_warnings(action="ignore"):  # of what the format leaves out
                self.world.export(path, allow_loss=True)
        self.world.paste(path, at, rotate=rotate, start=start, box=((0, 0, 0), (2, 3, 2)))

    def define(self, commands):
        path = self.folder / "f.mcfunction"
        path.write_text("\n".join(commands))
        self.world.functions.add(path)


class NoShortcuts(Run):
    shortcuts = False


class SaveAndLoad(Run):
    def meddle(self):
        if self.rng.random() < 0.15:
            self.reload()

    def reload(self):
        path, digest = self.folder / "world.tickwright", self.world.digest()
        level_of(self.world).inert = frozenset()
        if self.rng.random() < 0.3:
            self.world = self.adopt(self.world.copy())
        else:
            self.world.save(path)
            self.world = self.adopt(World.load(path))
        assert self.world.digest() == digest, "loading changed the digest"

    def advance(self, most):
        end = self.world.tick + most
        if self.rng.random() < 0.2:
            self.stop_in_a_tick(most)
            self.reload()
        self.world.step(end - self.world.tick)


class Snapshots(Run):
    """Wanders among old snapshots, does other things there, and comes back."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.kept, self.is_away = [], False

    def meddle(self):
        rng, world = self.rng, self.world
        if rng.random() < 0.5:
            return
        home = world.snapshot()
        digest = world.digest() if rng.random() < 0.3 else None
        self.kept.append(home)
        self.is_away = True
        for _ in range(rng.randrange(4)):
            if rng.random() < 0.6:
                world.restore(rng.choice(self.kept))
            for line in rng.choices(self.script[1:][-25:], k=rng.randrange(3)):
                if not line.startswith("paste"):
                    self.do("go(3)" if line.startswith(("go(130", "skip(600")) else line)
            if rng.random() < 0.4:
                self.kept.append(world.snapshot())
        self.is_away = False
        world.restore(home)
        assert digest is None or world.digest() == digest, "restoring changed the digest"

    def advance(self, most):
        end = self.world.tick + most
        if not self.is_away and self.rng.random() < 0.3:
            self.stop_in_a_tick(most)
            self.meddle()
        self.world.step(end - self.world.tick)


class SingleSteps(Run):
    """Goes a tick or a phase at a time, and looks at the world in between."""

    def advance(self, most):
        if self.rng.random() < 0.1:
            self.stop_in_a_tick(1)
            self.meddle()
        self.world.step()

    def meddle(self):
        looks = ["w.blocks()", "w.entities()", "w.pending_ticks()", "w.light((1, 1, 1))"]
        self.do(self.rng.choice([*looks, "w.at_rest", "w.weather", "w.players", "w.chunks.idle"]))


class Traced(Run):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.watchers = self.rng.choice(["t", "t", "c", "h", "tch"])
        box = self.rng.choice([None, None, ((-4, 0, -4), (-3, 2, -3)), ((50, 0, 0), (52, 2, 2))])
        if "t" in self.watchers:
            self.trace = self.world.trace(box=box)
        if "c" in self.watchers:
            self.world.watch(box)
        if "h" in self.watchers:
            self.world.hook(after=self.rng.choice(PHASE_NAMES))(lambda world: None)


class Interrupted(Run):
    """A timer's signal raises `KeyboardInterrupt` at some moment in each step and skip."""

    def results(self):
        self.is_armed = False
        handler = signal.signal(signal.SIGALRM, self.interrupt)
        timer = signal.setitimer(signal.ITIMER_REAL, 0)
        try:
            return super().results()
        finally:
            signal.signal(signal.SIGALRM, handler)
            signal.setitimer(signal.ITIMER_REAL, *timer)

    def interrupt(self, number, frame):
        if self.is_armed:
            raise KeyboardInterrupt

    def interrupting(self, call):
        with suppress(KeyboardInterrupt):
            try:
                self.is_armed = True
                signal.setitimer(signal.ITIMER_REAL, 10 ** self.rng.uniform(-5, -2.5))
                call()
            finally:
                self.is_armed = False
                signal.setitimer(signal.ITIMER_REAL, 0)

    def advance(self, most):
        self.interrupting(lambda: self.world.step(most))

    def skip(self, ticks, *box, **options):
        start = self.world.tick
        self.interrupting(lambda: self.world.skip(ticks, *box, **options))
        if self.world.tick == start:
            self.world.skip(ticks, *box, **options)
        return self.world.catch_up.last

    def do(self, line):
        """An interrupt may take the place of an error."""
        result = super().do(line)
        return None if line.startswith(("go", "skip")) else result


class SkipsCheckedByStepping(Run):
    """Before each skip, tries both it and `step`, with random ticks off."""

    def skip(self, ticks, *box, **options):
        world, level = self.world, level_of(self.world)
        if not level.clock.stop:
            home = world.snapshot()
            world.rules["randomTickSpeed"] = 0
            start, drawn = world.snapshot(), level.random.drawn
            with suppress(TickwrightError):
                world.step(ticks)
                stepped, is_certain = self.view(), level.random.drawn == drawn
                world.restore(start)
                if is_certain:
                    world.skip(ticks)
                    skipped = self.view()
                    assert stepped == skipped, (
                        f"step: {_only(stepped, skipped):.900} skip: {_only(skipped, stepped):.900}"
                    )
            world.restore(home)
        return super().skip(ticks, *box, **options)

    def view(self):
        """All but the order among things that cannot affect each other."""
        world, data = self.world, self.world.to_build().block_entities
        entities = sorted(repr(each[:5]).replace("-0.0", "0.0") for each in world.entities())
        ticks = sorted(world.pending_ticks() + world.pending_ticks(fluids=True))
        return [*world.blocks().items(), *sorted(data.items()), *entities, *ticks, world.tick]


WAYS = [NoShortcuts, SaveAndLoad, Snapshots, SingleSteps, Traced, SkipsCheckedByStepping]
# Uncompiled, a signal can land inside the very code that holds signals.
WAYS += [Interrupted] if hasattr(signal, "setitimer") and lock.__file__[-3:] != ".py" else []


def outcome(way, script, folder, seed):
    try:
        return way(script, folder, seed).results()
    except Exception:
        return traceback.format_exc(-4)


def difference(script, plain, other):
    """In words, or nothing if the two outcomes agree."""
    for each in (plain, other):
        if isinstance(each, str):
            return each
    notes = [
        f"{line} gave {one:.300} and {two:.300}"
        for line, one, two in zip(script[1:], plain[:-1], other[:-1], strict=False)
        if two is not None and one != two
    ][:1]
    for key, one in plain[-1].items():
        if one != (two := other[-1][key]):
            notes.append(f"{key}:\n  plain {_only(one, two):.900}\n  other {_only(two, one):.900}")
    return "\n".join(notes)


def _only(these, those):
    if isinstance(these, dict):
        these, those = list(these.items()), list(those.items())
    if isinstance(these, list):
        return str([each for each in these if each not in those] or these)
    return str(these)


def failure(seed, folder):
    """The first way that disagrees with the plain run, and how."""
    script = Soup(seed).script()
    plain = outcome(Run, script, folder, seed)
    for way in WAYS:
        if way is SkipsCheckedByStepping and not any(line.startswith("skip") for line in script):
            continue
        if found := difference(script, plain, outcome(way, script, folder, seed)):
            return way, found
    return None


def shrunk(seed, way, found, folder):
    """Leaves out ever shorter runs of lines, for as long as the script still fails."""
    script = Soup(seed).script()
    length = len(script) // 2
    while length:
        before = len(script)
        for end in range(len(script), 1, -length):
            shorter = script[: max(1, end - length)] + script[end:]
            both = (outcome(each, shorter, folder, seed) for each in (Run, way))
            if still := difference(shorter, *both):
                script, found = shorter, still
        length = length // 2 or int(len(script) < before)
    return "\n".join([*(f"    {line}" for line in script), found])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("count", type=int)
    parser.add_argument("--from", dest="first", type=int, default=0)
    parser.add_argument("--shrink", type=int, default=3, help="how many failures to shrink")
    options, failed = parser.parse_args(), []
    faulthandler.enable()
    with TemporaryDirectory() as folder:
        for seed in range(options.first, options.first + options.count):
            if sys.stderr.isatty():
                print(seed, end="\r", file=sys.stderr)
            if seed % 50 == 0:  # or the collector keeps walking the game's tables
                gc.collect()
                gc.freeze()
            started, found = time.process_time(), failure(seed, folder)
            if (seconds := time.process_time() - started) > SLOW:
                print(f"Seed {seed} took {seconds:.0f} s", flush=True)
            if found:
                failed.append(seed)
                print(f"Seed {seed} differs under {found[0].__name__}", flush=True)
                if len(failed) <= options.shrink:
                    print(shrunk(seed, *found, folder), flush=True)
    print(f"{options.count - len(failed)} of {options.count} seeds agree")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
