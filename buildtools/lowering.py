"""Rewrites a module's definitions so that they can share a build unit with other modules'.

Native names are mangled, constants become literals, and every other global is looked up in the
module that it came from. So `LIMIT + helper(TABLE)` might become
`64 + helper__in_1a2b3c4d(load_global(3, "TABLE"))`.

The interpreter runs signal handlers whenever it turns an object into text, so `str`, `repr` and
f-strings are made to count as Python code, for which signals are held (see engine/signals.py).
"""

from __future__ import annotations

import ast
from typing import Any

from buildtools import intrinsics, primitives
from buildtools.scopes import bound_names, global_names
from buildtools.sources import MARKERS, Module, SourceTree, Symbol

ARITHMETIC = ast.BinOp | ast.UnaryOp | ast.Constant
C_FUNCTIONS = {primitives.MODULE: primitives.FUNCTIONS, intrinsics.MODULE: intrinsics.FUNCTIONS}
MODULE_ATTRIBUTES = {"__name__", "__file__", "__doc__", "__package__", "__spec__"}


def expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def c_literal(value: float) -> str:
    if isinstance(value, float):
        return repr(value)
    return f"{int(value)}{'' if abs(value) < 2**31 else 'LL' if value < 2**63 else 'ULL'}"


def _markers_in(node: ast.stmt) -> set[ast.expr]:
    methods = node.body if isinstance(node, ast.ClassDef) else []
    decorators = (d for n in (node, *methods) for d in getattr(n, "decorator_list", ()))
    return {decorator for decorator in decorators if ast.unparse(decorator) in MARKERS}


class Lowering(ast.NodeTransformer):
    def __init__(self, tree: SourceTree, module: Module, index: int, checked: bool) -> None:
        """`index` is the module's place in its unit."""
        self.module, self.index, self.checked = module, index, checked
        self.symbols = tree.symbols(module)
        self.constants = tree.constants(module.name)
        self.module_globals = bound_names(module.tree.body) | MODULE_ATTRIBUTES
        self.c_functions: dict[str, tuple[str, str]] = {}
        for source, name, alias in module.imports():
            if source == "math" and name in primitives.MATHS:
                self.c_functions[alias] = ("libc.math", name)
            elif name in C_FUNCTIONS.get(source, ()):
                self.c_functions[alias] = (source, name)
        self.header: list[str] = []  # what the lowered code needs in the `.pxd`
        self._global_uses: set[ast.Name] = set()
        self._native = self._raising = False

    def lower(self, node: ast.stmt, native: bool) -> None:
        """Constants are folded only in native code, because C's integers wrap."""
        self._global_uses = set(global_names(node)) - _markers_in(node)
        self._native = native
        self.visit(node)

    def python_globals(self, node: ast.AST) -> set[str]:
        """The names in a piece of native code that have a value only once the module has run."""
        names = {use.id for use in global_names(node)} & self.module_globals
        return names - self.symbols.keys() - self.constants.keys() - self.c_functions.keys()

    def c_class(self, node: ast.AST) -> Symbol | None:
        symbol = self.symbols.get(node.id) if isinstance(node, ast.Name) else None
        return symbol if symbol and isinstance(symbol.node, ast.ClassDef) else None

    def visit(self, node: ast.AST) -> Any:
        if self._native and isinstance(node, ARITHMETIC) and (wide := self._wide_value(node)):
            return self._literal(wide)
        match node:
            case ast.Name():
                return self._name(node) if node in self._global_uses else node
            case ast.Subscript(ast.Name() as table) if isinstance(self._constant(table), tuple):
                return ast.Subscript(expression(self._table(table.id)), self.visit(node.slice))
            case ast.For(iter=ast.Name() as table) if isinstance(self._constant(table), tuple):
                self.generic_visit(node)
                node.iter = expression(f"{self._table(table.id)}[:{len(self.constants[table.id])}]")
                return node
            case ast.Attribute(owner, member):
                members = getattr(self._constant(owner), "__members__", ())
                if member in members:
                    return self._literal(self._constant(owner)[member])
            case ast.Call(ast.Name(id="cast"), [kind, _]) if self._native and self.c_class(kind):
                node.func = expression("cython.cast")
            case ast.Global():
                return ast.copy_location(ast.Pass(), node)
        return self._holding_signals(node)

    def _holding_signals(self, node: ast.AST) -> ast.AST:
        """An error's message is left alone: it is about to end the call anyway."""
        was_raising, self._raising = self._raising, self._raising or isinstance(node, ast.Raise)
        self.generic_visit(node)
        self._raising = was_raising
        match None if self._raising else node:
            case ast.Call(ast.Name("str" | "repr"), [_] as arguments) | ast.Call(
                ast.Name("map"), [ast.Name("str" | "repr"), _] as arguments
            ):
                arguments[-1] = ast.Call(self._primitive("before_text"), [arguments[-1]], [])
            case ast.JoinedStr(parts) if any(isinstance(p, ast.FormattedValue) for p in parts):
                call = ast.Call(self._primitive("before_format"), [], [])
                parts.insert(0, ast.FormattedValue(call, -1, None))
        return node

    def _primitive(self, function: str) -> ast.Name:
        self.header.append(f"from {primitives.MODULE} cimport {function} as {function}__in_c")
        return ast.Name(f"{function}__in_c")

    def _constant(self, node: ast.expr) -> Any:
        if self._native and isinstance(node, ast.Name) and node in self._global_uses:
            return self.constants.get(node.id)
        return None

    def _name(self, node: ast.Name) -> ast.expr:
        name, value = node.id, self._constant(node)
        if not isinstance(node.ctx, ast.Load):
            return expression(f"module_globals({self.index})[{name!r}]")
        if value is not None and not isinstance(value, type):
            return self._literal(value)
        if name in self.symbols:
            return ast.Name(self.symbols[name].mangled)
        if name in self.c_functions:
            source, function = self.c_functions[name]
            self.header.append(f"from {source} cimport {function} as {function}__in_c")
            return ast.Name(f"{function}__in_c")
        if name == "gil_released":
            return expression("cython.nogil")
        if name in self.module_globals:
            return expression(f"load_global({self.index}, {name!r})")
        return node

    def _wide_value(self, node: ast.expr) -> int:
        """The value of a constant expression that Cython would make a Python integer, or 0."""
        if isinstance(node, ast.Constant):
            value = node.value
        elif all(self._constant(n) is not None for n in ast.walk(node) if isinstance(n, ast.Name)):
            value = eval(ast.unparse(node), dict(self.constants))
        else:
            return 0
        return value if isinstance(value, int) and 2**31 <= abs(value) < 2**64 else 0

    def _literal(self, value: Any) -> ast.expr:
        if isinstance(value, tuple):
            return expression(repr(tuple(item + 0 for item in value)))
        if isinstance(value, bool | float) or abs(value) < 2**31:
            return expression(repr(value if isinstance(value, bool) else value + 0))
        name = f"WIDE_{int(value)}".replace("-", "MINUS_")
        c_type = "uint64_t" if value >= 2**63 else "int64_t"
        self.header.append(f'cdef extern from *:\n    const {c_type} {name} "({c_literal(value)})"')
        return ast.Name(name)

    def _table(self, name: str) -> str:
        """An indexed tuple of constants becomes a static C array."""
        values = self.constants[name]
        if self.checked:
            return ast.unparse(self._literal(values))
        c_type = "double" if any(isinstance(v, float) for v in values) else "int64_t"
        c_name = self.module.mangle(name)
        definition = f"static const {c_type} {c_name}[] = {{{', '.join(map(c_literal, values))}}};"
        self.header.append(f'cdef extern from *:\n    "{definition}"\n    const {c_type}* {c_name}')
        return c_name
