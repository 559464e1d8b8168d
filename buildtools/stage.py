"""Splits each native module in two: the definitions that its unit compiles, and a stub.

The stub is the rest of the module, as bytecode. It is what `import` runs: it makes the same imports
and sets the same globals as the source, in the same order, but takes each compiled definition from
the unit. So a module keeps its name and its namespace, and runs only when it is imported.
"""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType

from buildtools import primitives, runtime
from buildtools.declarations import Declarer, erase_types, is_field
from buildtools.fields import Field
from buildtools.listing import Listing
from buildtools.lowering import Lowering
from buildtools.scopes import bound_names, defaults, global_names
from buildtools.signatures import embed_signatures
from buildtools.sources import (
    MANGLED,
    MARKERS,
    BuildError,
    Definition,
    Module,
    SourceTree,
    is_c_method,
    is_c_only,
    is_native,
)
from buildtools.units import Unit, partition

UNIT = "__unit__"  # the stub's name for its unit


@dataclass
class Piece:
    """One top-level definition of a unit, or one line that the definitions need."""

    name: str = ""  # mangled; empty if it is needed whatever else is
    depth: int = 0  # how many bases it has, all of which must come before it
    py: Listing = field(default_factory=Listing)
    pxd: Listing = field(default_factory=Listing)
    fields: list[Field] = field(default_factory=list)  # those that Python can reach

    @cached_property
    def uses(self) -> set[str]:
        """The mangled names in its declaration."""
        return mangled_names(self.pxd.text)


@dataclass(eq=False)
class StagedUnit:
    name: str
    modules: list[str]
    py: Listing = field(default_factory=Listing)
    pieces: list[Piece] = field(default_factory=list)
    stubs: dict[Module, CodeType] = field(default_factory=dict)

    def pxd(self, wanted: set[str] | None = None) -> Listing:
        """Its declarations: all, or those of some mangled names."""
        listing = Listing()
        for piece in self.pieces:
            if wanted is None or not piece.name or piece.name in wanted:
                listing.extend(piece.pxd)
        return listing


def mangled_names(text: str) -> set[str]:
    return set(re.findall(rf"\b\w+{MANGLED}", text))


class Stager:
    """Stages each unit when it is first asked for, so that others can be compiling meanwhile."""

    def __init__(self, tree: SourceTree, checked: bool) -> None:
        self.tree, self.checked = tree, checked
        self.units = {unit.name: unit for unit in partition(tree)}
        self.unit_of = {m: unit.name for unit in self.units.values() for m in unit.modules}
        self.unit_of_name = {m.mangle(n): self.unit_of[m] for m in self.unit_of for n in m.natives}
        self._staged: dict[str, StagedUnit] = {}

    def stage(self, name: str) -> StagedUnit:
        """Raises `BuildError` for source that cannot be merged."""
        if name not in self._staged:
            self._staged[name] = self._merge(self.units[name])
        return self._staged[name]

    def declarations(self, unit: StagedUnit) -> dict[str, Listing]:
        """The `.pxd` of a unit, and as much of each other unit's as it needs.

        Cython analyses all that it is given, and copies every inline method into the C.
        """
        own = unit.pxd()
        wanted = frontier = mangled_names(unit.py.text + own.text)
        others: set[str] = set()
        while frontier:
            others |= {self.unit_of_name.get(name, unit.name) for name in frontier} - {unit.name}
            pieces = (piece for other in sorted(others) for piece in self.stage(other).pieces)
            frontier = {name for p in pieces if p.name in frontier for name in p.uses} - wanted
            wanted = wanted | frontier
        return {unit.name: own} | {name: self.stage(name).pxd(wanted) for name in sorted(others)}

    @cached_property
    def c_only_members(self) -> set[str]:
        """The names of the methods and fields, of any class, that Python cannot reach."""
        found = set()
        classes = (n for m in self.tree.compiled for n in m.natives.values())
        for node in (n for owner in classes if isinstance(owner, ast.ClassDef) for n in owner.body):
            if isinstance(node, ast.FunctionDef) and is_c_method(node) and is_c_only(node):
                found.add(node.name)
            elif isinstance(node, ast.AnnAssign) and is_field(node):
                name = ast.unparse(node.target)
                if name.startswith("_") or ast.unparse(node.annotation) in primitives.ARRAYS:
                    found.add(name)
        return found

    def _merge(self, unit: Unit) -> StagedUnit:
        staged = StagedUnit(unit.name, [module.name for module in unit.modules])
        header = [
            "cimport cython",
            primitives.INTEGERS,
            f"from {primitives.MODULE} cimport {', '.join(primitives.ARRAYS)}",
            runtime.DECLARATIONS,
        ]
        pieces: list[Piece] = []
        for index, module in enumerate(unit.modules):
            splitter = Splitter(self, module, Lowering(self.tree, module, index, self.checked))
            staged.stubs[module] = splitter.split()
            pieces += splitter.pieces
            header += splitter.lowering.header
            for symbol in self.tree.symbols(module).values():
                if (source := self.unit_of[symbol.module]) != unit.name:
                    header.append(f"from {source} cimport {symbol.mangled}")
        for text in dict.fromkeys(header):
            staged.pieces.append(Piece(min(mangled_names(text), default="")))
            staged.pieces[-1].pxd.add(text)
        staged.pieces += sorted(pieces, key=lambda piece: piece.depth)
        staged.py.add(runtime.SOURCE)
        for piece in staged.pieces:
            staged.py.extend(piece.py)
        return staged


class Splitter:
    def __init__(self, stager: Stager, module: Module, lowering: Lowering) -> None:
        self.stager, self.module, self.lowering = stager, module, lowering
        self.symbols = lowering.symbols
        self.pieces: list[Piece] = []

    def split(self) -> CodeType:
        """Adds to `pieces`, and returns the stub."""
        module = ast.parse(self.module.text)  # a copy, since the passes work in place
        body: list[ast.stmt] = []
        for node in module.body:
            for new in self._statement(node):
                body += _parsed(new, node) if isinstance(new, str) else [new]
        start = 1 + max((i for i, n in enumerate(body) if _is_future_import(n)), default=-1)
        body[start:start] = _parsed(f"import {self.stager.unit_of[self.module]} as {UNIT}", body[0])
        module.body = body + _parsed(f"del {UNIT}", body[-1])
        ast.fix_missing_locations(module)
        return compile(module, self.module.path.as_posix(), "exec", dont_inherit=True, optimize=0)

    def _statement(self, node: ast.stmt) -> list[ast.stmt | str]:
        """Returns what stands for it in the stub."""
        if isinstance(node, ast.ImportFrom):
            return self._import(node)
        if isinstance(node, Definition) and is_native(node):
            return self._native(node)
        if isinstance(node, ast.FunctionDef) and not node.decorator_list:
            if not any(any(global_names(default)) for default in defaults(node.args)):
                return self._function(node)
        return self._thunk(node) if self._needs_c(node) else [node]

    def _import(self, node: ast.ImportFrom) -> list[ast.stmt | str]:
        c_only = {name for name, symbol in self.symbols.items() if is_c_only(symbol.node)}
        node.names = [alias for alias in node.names if (alias.asname or alias.name) not in c_only]
        return [node] if node.names else [f"__import__({node.module!r})"]

    def _native(self, node: Definition) -> list[ast.stmt | str]:
        tree, symbol = self.stager.tree, self.symbols[node.name]
        stub = [] if is_c_only(node) else self._binding(node)
        if isinstance(node, ast.ClassDef):
            stub += self._late_attributes(node)
        self._check_evaluated_early(node)
        embed_signatures(node, self.lowering.constants)
        self.lowering.lower(node, native=True)
        piece = Piece(symbol.mangled, len(tree.ancestors(symbol)))
        declarer = Declarer(tree, self.module, piece.pxd, self.stager.checked)
        if declarer.declare(symbol, node):
            node.name = symbol.mangled
            piece.py.add_statement(erase_types(node), self.module.path)
        piece.fields = declarer.public_fields
        self.pieces.append(piece)
        return stub

    def _function(self, node: ast.FunctionDef) -> list[ast.stmt | str]:
        """An unmarked function is compiled too, so that it can call C functions."""
        stub = self._binding(node)
        embed_signatures(node, self.lowering.constants)
        self.lowering.lower(node, native=False)
        node.name = self.module.mangle(node.name)
        self._add(erase_types(node))
        return stub

    def _thunk(self, node: ast.stmt) -> list[ast.stmt | str]:
        """Compiles any other statement as a function that the stub calls in its place."""
        name = self.module.mangle(f"statement_{len(self.pieces)}")
        if isinstance(node, ast.ClassDef):
            own_names = f"__module__ = {self.module.name!r}; __qualname__ = {node.name!r}"
            node.body += _parsed(own_names, node)
        self.lowering.lower(node, native=False)
        # Lowering sends assignments to the module. Definitions and imports still bind locals.
        names = ", ".join(sorted(bound_names([node])))
        (thunk,) = _parsed(f"def {name}(): return ({names})", node)
        assert isinstance(thunk, ast.FunctionDef)
        thunk.body.insert(0, node)
        self._add(thunk)
        return [f"({names}) = {UNIT}.{name}()"]

    def _add(self, node: ast.stmt) -> None:
        self.pieces.append(Piece())
        self.pieces[-1].py.add_statement(node, self.module.path)

    def _binding(self, node: Definition) -> list[ast.stmt | str]:
        binding = f"{node.name} = {UNIT}.{self.module.mangle(node.name)}"
        if isinstance(node, ast.ClassDef):
            return [binding]
        return [binding, f"{node.name}.__module__ = __name__"]

    def _needs_c(self, node: ast.stmt) -> bool:
        """Whether it calls a C function, or may reach a C member of a native object."""
        used = [self.symbols[use.id].node for use in global_names(node) if use.id in self.symbols]
        attributes = {n.attr for n in ast.walk(node) if isinstance(n, ast.Attribute)}
        return any(map(is_c_only, used)) or bool(used and attributes & self.stager.c_only_members)

    def _late_attributes(self, owner: ast.ClassDef) -> list[str]:
        """A unit makes its classes before any stub runs, so the stub sets these attributes."""
        late = []
        for node in list(owner.body):
            match node:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                    if value and self.lowering.python_globals(value):
                        owner.body[owner.body.index(node)] = ast.copy_location(ast.Pass(), node)
                        arguments = f"{owner.name}, {name!r}, {ast.unparse(value)}"
                        late.append(f"{UNIT}.set_class_attribute({arguments})")
        return late

    def _check_evaluated_early(self, top: Definition) -> None:
        for node in (top, *(top.body if isinstance(top, ast.ClassDef) else ())):
            early = list(getattr(node, "decorator_list", ()))
            early += defaults(node.args) if isinstance(node, ast.FunctionDef) else []
            for part in early:
                if names := self.lowering.python_globals(part) - MARKERS:
                    if not ast.unparse(part).endswith(".setter"):
                        raise BuildError(
                            f"{self.stager.tree.root / self.module.path}:{part.lineno}: a default"
                            f" or decorator in native code cannot use the global {min(names)!r}"
                        )


def _parsed(text: str, at: ast.stmt) -> list[ast.stmt]:
    body = ast.parse(text).body
    for node in (node for statement in body for node in ast.walk(statement)):
        ast.copy_location(node, at)
    return body


def _is_future_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.module == "__future__"
