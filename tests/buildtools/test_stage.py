import re

import pytest

from buildtools.sources import MANGLED, BuildError
from buildtools.stage import Stager


@pytest.fixture
def staged(tree):
    """The `.py` and `.pxd` of one module, with names as the source has them."""

    def run(text, checked=False):
        unit = Stager(tree({"kit/a": text}), checked).stage("tickwright._kit_1")
        return [re.sub(MANGLED, "", listing.text) for listing in (unit.py, unit.pxd())]

    return run


def test_fields_are_public_unless_private_or_pointers(tree):
    text = """
        @native
        class Box:
            size: int
            _open: bool
            cells: Int32s
            next: Box | None
            items: list[str]
            weight: float | None
    """
    unit = Stager(tree({"kit/a": text}), False).stage("tickwright._kit_1")
    declared = re.findall(r"^    cdef (\w+) (\w+)", re.sub(MANGLED, "", unit.pxd().text), re.M)
    assert " ".join(c_type for c_type, _ in declared) == "int64_t bint Int32s Box list object"
    public = [field.name for piece in unit.pieces for field in piece.fields]
    assert public == ["size", "next", "items", "weight"]


def test_a_unit_reads_only_the_declarations_that_it_needs(tree):
    base = """
        @native
        class Part: ...
        @native
        class Whole:
            part: Part
        @native
        class Other: ...
    """
    user = "\nfrom tickwright.engine.base import Whole\n@native\ndef f(whole: Whole) -> None: ..."
    stager = Stager(tree({"engine/base": base, "kit/a": user}), False)
    pxd = stager.declarations(stager.stage("tickwright._kit_1"))["tickwright._engine_1"]
    assert re.findall(r"cdef class (\w+?)__in", pxd.text) == ["Part", "Whole"]


@pytest.mark.parametrize(
    ("marker", "result", "checked", "declaration"),
    [
        ("native", "None", False, "cdef int f(int64_t a, double b=*) except -1"),
        ("exposed", "bool", False, "cpdef bint f(int64_t a, double b=*) except -1"),
        ("leaf", "int", False, "cdef inline int64_t f(int64_t a, double b=*) noexcept:"),
        ("leaf", "bool", True, "cdef inline bint f(int64_t a, double b=*) except -1:"),
    ],
)
def test_functions_are_declared_from_annotations(staged, marker, result, checked, declaration):
    _, pxd = staged(f"\n@{marker}\ndef f(a: int, b: float = 1.0) -> {result}: ...", checked)
    assert declaration in pxd.splitlines()


def test_only_what_takes_no_part_in_overriding_is_final_in_c(staged):
    _, pxd = staged("""
        @native
        class Base:
            def act(self) -> None: ...
        @native
        @final
        class Overrides(Base):
            def act(self) -> None: ...
        @native
        @final
        class Adds(Base):
            def other(self) -> None: ...
    """)
    assert re.findall(r"@cython.final\ncdef class (\w+)", pxd) == ["Adds"]
    assert re.findall(r"@cython.final\n    cdef int (\w+)", pxd) == ["other"]


def test_constants_are_folded_unless_a_local_hides_them(staged):
    py, pxd = staged("""
        from enum import IntEnum
        SIZE: Final = 4 * 4
        STEPS: Final = (1, -1)
        class Side(IntEnum):
            UP = 3
        @native
        def f(i: int) -> int:
            return SIZE + Side.UP + STEPS[i] + (1 << 40)
        @native
        def g(SIZE: int) -> int:
            return SIZE
    """)
    assert "return 16 + 3 + STEPS[i] + WIDE_1099511627776" in py
    assert "static const int64_t STEPS[] = {1, -1};" in pxd
    assert "return SIZE" in py


def test_a_checked_build_indexes_tables_as_tuples(staged):
    text = "\nT: Final = (1, 1 << 40)\n@native\ndef f(i: int) -> int:\n    return T[i]"
    assert "return (1, 1099511627776)[i]" in staged(text, checked=True)[0]


def test_a_python_class_is_compiled_only_if_it_needs_c(staged):
    py, _ = staged("""
        @native
        def f() -> int: ...
        class Plain:
            def g(self): return 1
        class Caller:
            def g(self): return f()
    """)
    assert re.findall(r"class (\w+)", py) == ["Caller"]


def test_comments_and_python_only_code_do_not_change_what_cython_reads(staged):
    code = "\n@native\ndef f() -> int:\n    return len(NAMES)"
    assert staged(f"\nNAMES = ['a']{code}") == staged(f"\n# Why.\n\nNAMES = ['b']{code}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nX = []\n@exposed\ndef f(a: object = X) -> None: ...", r"a\.py:4: .* global 'X'"),
        ("\n@native\nclass A(Exception): ...", r"a\.py:3: .* one base"),
    ],
)
def test_what_cannot_be_merged_is_refused_at_its_line(staged, text, message):
    with pytest.raises(BuildError, match=message):
        staged(text)
