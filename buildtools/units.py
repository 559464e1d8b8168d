"""Partitions the native modules into build units, each of which becomes one extension module.

Every extension module pays for Cython's runtime, `Python.h` and the declarations that it imports,
so there are few. There are several so that they compile in parallel, and so that an edit
recompiles only some. A unit never spans two kits, and units never import each other in a cycle.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from buildtools.sources import Module, SourceTree

UNIT_LINES = 4000
GAMES = ("shooter", "tetris")  # which are small, and count as one kit with the arcade they share
# Nearly every tick of a contraption is spent in these modules of the blocks kit, and in what they
# import. Each list makes one unit, so that its calls are direct, and is optimised in full.
HOT_UNITS = {
    "tickwright._blocks_redstone": """controls kernel speed.circuits speed.memo speed.dust
        speed.rails rules.pistons rules.redstone.observer rules.redstone.note_block
        rules.redstone.doors rules.redstone.lamps speed.containers.hopper
        rules.containers.dropper""",
    "tickwright._blocks_entities": """rules.entities.movement rules.entities.items.item_entity
        rules.entities.vehicles.minecart_types speed.entities.waking speed.entities.minecarts
        speed.entities.resting_items""",
}


@dataclass(eq=False)
class Unit:
    name: str  # such as `tickwright._blocks_2`
    modules: list[Module] = field(default_factory=list)

    @property
    def lines(self) -> int:
        nodes = (node for module in self.modules for node in module.natives.values())
        return sum((node.end_lineno or 0) - node.lineno for node in nodes)


def loops_over_columns(unit: str) -> bool:
    """Such a unit's time goes on long loops, each called from code that is mostly Python."""
    return "._population_" in unit


def package_of(module: Module) -> str:
    return module.name.rpartition(".")[0]


def kit_of(module: Module) -> str:
    kit = module.name.split(".")[1]
    return "arcade" if kit in GAMES else kit


def components(tree: SourceTree) -> list[list[Module]]:
    """The strongly connected components of native imports, each after those that it imports."""
    imported = {m: {s.module for s in tree.symbols(m).values()} for m in tree.compiled}
    reach: dict[Module, set[Module]] = {}
    package_reach: dict[str, set[Module]] = defaultdict(set)
    for module in tree.compiled:
        reach[module], frontier = {module}, {module}
        while frontier := {far for near in frontier for far in imported[near]} - reach[module]:
            reach[module] |= frontier
        package_reach[package_of(module)] |= reach[module]

    # Lower layers reach fewer modules, so they come first, and each package stays together.
    ordered: list[list[Module]] = []
    placed: set[Module] = set()
    for root in sorted(tree.compiled, key=lambda m: (len(package_reach[package_of(m)]), m.name)):
        for module in sorted(reach[root] - placed, key=lambda m: (len(reach[m]), m.name)):
            if module not in placed:
                ordered.append([m for m in tree.compiled if reach[m] == reach[module]])
                placed.update(ordered[-1])
    return ordered


def hot_units(tree: SourceTree) -> list[Unit]:
    units: list[Unit] = []
    left = [m for component in components(tree) for m in component if kit_of(m) == "blocks"]
    for name, listed in HOT_UNITS.items():
        prefixes = tuple(f"tickwright.blocks.{each}" for each in listed.split())
        hot = frontier = {module for module in left if module.name.startswith(prefixes)}
        while frontier := {s.module for m in frontier for s in tree.symbols(m).values()} - hot:
            hot = hot | frontier
        units.append(Unit(name, [module for module in left if module in hot]))
        left = [module for module in left if module not in hot]
    return [unit for unit in units if unit.modules]


def partition(tree: SourceTree, lines: int = UNIT_LINES) -> list[Unit]:
    """Cuts between packages where it can, so that the cuts stay put as modules grow."""
    units: list[Unit] = []
    latest: dict[str, Unit] = {}
    count: Counter[str] = Counter()
    hot = hot_units(tree)
    taken = {module for unit in hot for module in unit.modules}
    for component in components(tree):
        first = component[0]
        if first in taken:
            continue
        kit, unit = kit_of(first), latest.get(kit_of(first))
        within_package = unit is not None and package_of(unit.modules[-1]) == package_of(first)
        if unit is None or unit.lines >= lines * (1.5 if within_package else 1):
            count[kit] += 1
            unit = latest[kit] = Unit(f"{first.path.parts[0]}._{kit}_{count[kit]}")
            units.append(unit)
        unit.modules += component
    # Each unit comes after those that it imports.
    return sorted(hot + units, key=lambda unit: kit_of(unit.modules[0]) != "engine")
