"""Writes the `.pxd` declarations of native definitions from their annotations."""

from __future__ import annotations

import ast
from typing import Any

from buildtools.fields import Field, member_name
from buildtools.listing import Listing, statements
from buildtools.primitives import ARRAYS, SCALARS
from buildtools.sources import MARKERS, Definition, Module, SourceTree, Symbol, is_c_method, markers

# Each function reports an exception through its result, which is cheaper than asking Python.
FAILURES = {"int64_t": "except? -2147483647", "uint64_t": "except? 2147483647",
            "double": "except? -1e300", "bint": "except -1", "int": "except -1"}  # fmt: skip
INDENT = "    "


def returns_status(function: ast.FunctionDef) -> bool:
    """Whether `-> None` becomes a C int that is 0 unless the function raised."""
    returns_none = function.returns is not None and ast.unparse(function.returns) == "None"
    return returns_none and "exposed" not in markers(function)


def is_field(node: ast.stmt) -> bool:
    return isinstance(node, ast.AnnAssign) and node.value is None


class Declarer:
    """Adds declarations to `pxd`, and takes out of each definition what they now say."""

    def __init__(self, tree: SourceTree, module: Module, pxd: Listing, checked: bool) -> None:
        self.tree, self.module, self.pxd, self.checked = tree, module, pxd, checked
        self.symbols = tree.symbols(module)
        self.public_fields: list[Field] = []

    def declare(self, symbol: Symbol, node: Definition) -> bool:
        """Returns whether anything is left of the definition."""
        if isinstance(node, ast.FunctionDef):
            return self._function(node, symbol.mangled, "")
        if self.tree.is_final(symbol):
            self.pxd.add("@cython.final")
        base = next((base.mangled for base in self.tree.ancestors(symbol)), "object")
        self._add(f"cdef class {symbol.mangled}({base}):\n{INDENT}pass", node)
        kept: list[ast.stmt] = []
        for member in node.body:
            if isinstance(member, ast.AnnAssign) and is_field(member):
                name, c_type = ast.unparse(member.target), self.c_type(member.annotation)
                self._add(f'{INDENT}cdef {c_type} {name} "{member_name(name)}"', member)
                if c_type not in ARRAYS and not name.startswith("_"):
                    self.public_fields.append(Field(symbol.mangled, name, c_type))
        for member in node.body:
            if isinstance(member, ast.FunctionDef) and is_c_method(member):
                is_virtual = (symbol, member.name) in self.tree.virtual_methods
                if not is_virtual and not markers(member) & {"exposed", "inline"}:
                    self.pxd.add(f"{INDENT}@cython.final")
                kept += [member] * self._function(member, member.name, INDENT)
            elif not is_field(member):
                kept.append(member)
        node.body = kept or [ast.copy_location(ast.Pass(), node)]
        return True

    def c_type(self, annotation: ast.expr | None) -> str:
        written = ast.unparse(annotation) if annotation else ""
        text = written.removesuffix(" | None")
        if text in self.symbols and isinstance(self.symbols[text].node, ast.ClassDef):
            return self.symbols[text].mangled
        if text in ARRAYS:
            return text
        if text.startswith(("list[", "dict[")) and text.endswith("]"):
            return text[:4]
        return SCALARS.get(written, "object")

    def _add(self, text: str, node: ast.stmt) -> None:
        self.pxd.add(text, (self.module.path, node.lineno))

    def _signature(self, function: ast.FunctionDef, name: str) -> str:
        arguments = function.args.args
        required = len(arguments) - len(function.args.defaults)
        listed = ", ".join(
            "self"
            if a.arg == "self"
            else f"{self.c_type(a.annotation)} {a.arg}{'=*' * (i >= required)}"
            for i, a in enumerate(arguments)
        )
        result = "int" if returns_status(function) else self.c_type(function.returns)
        failure = FAILURES.get(result, "except? NULL" * (result in ARRAYS and not self.checked))
        found = markers(function)
        if "leaf" in found and not self.checked:
            failure = "noexcept"
        kind = "cpdef" if "exposed" in found else "cdef inline" if "inline" in found else "cdef"
        gil = " nogil" * ("without_gil" in found)
        return f"{kind} {result} {name}({listed}) {failure}{gil}"

    def _function(self, function: ast.FunctionDef, name: str, indent: str) -> bool:
        typed = {}
        for node in statements(function):
            if isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name):
                typed[node.target.id] = self.c_type(node.annotation)
            elif isinstance(node, ast.Return) and node.value is None and returns_status(function):
                node.value = ast.Constant(0)
        signature = indent + self._signature(function, name)
        if "inline" not in markers(function) or function.name.startswith("_"):
            if typed:
                listed = ", ".join(f"{local}={c_type}" for local, c_type in typed.items())
                self._add(f"{indent}@cython.locals({listed})", function)
            self._add(signature, function)
            return True
        # Its body goes in the `.pxd`, for other units to copy.
        self._add(f"{signature}:", function)
        for local, c_type in typed.items():
            self._add(f"{indent}{INDENT}cdef {c_type} {local}", function)
        for statement in erase_types(function).body:
            self.pxd.add_statement(statement, self.module.path, indent + INDENT)
        return False


class _TypeEraser(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> Any:
        return node if isinstance(node, ast.expr) else super().visit(node)  # none holds a type

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt:
        new = ast.Assign([node.target], node.value) if node.value else ast.Pass()
        return ast.copy_location(new, node)

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: Any) -> ast.AST:
        node.returns = None
        return self.visit_ClassDef(node)

    def visit_ClassDef(self, node: Any) -> ast.AST:
        node.decorator_list = [d for d in node.decorator_list if ast.unparse(d) not in MARKERS]
        return self.generic_visit(node)


def erase_types(node: Definition) -> Definition:
    """Removes annotations and markers, in place."""
    _TypeEraser().visit(node)
    return node
