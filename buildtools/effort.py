"""Marks Cython's C, so that the C compiler spends its time on the code that gains from it."""

from __future__ import annotations

import re

from buildtools.runtime import FIRST_MACRO

_MACROS = """
#ifdef __GNUC__
#define TW_COLD __attribute__((cold))
#else
#define TW_COLD
#endif
#ifdef __OPTIMIZE__
#define TW_INLINE inline __attribute__((always_inline))
#define TW_NOINLINE __attribute__((noinline))
#else
#define TW_INLINE CYTHON_INLINE
#define TW_NOINLINE
#endif
#if defined(__OPTIMIZE__) && !defined(__clang__)
#define TW_ONCE __attribute__((cold, optimize("O0")))
#else
#define TW_ONCE TW_COLD
#endif
#define TW_RELEASE(object) Py_DecRef((PyObject*)(object))
"""

# The C compiler is told to inline freely, which is wasted on Cython's larger helpers.
_HELPER = re.compile(
    r"\nstatic (?!CYTHON_INLINE|inline)(?=[^(\n=]*\b(?:__Pyx_|__pyx_tp_)\w+\([^\n;]*\{\n)"
)
# Cython asks for these to be inlined. Each is long, and calls into Python anyway.
_BULKY = """PyULong_ PySLong_ PyNumber_Long _PyNumber_ PyObject_Compare PyObject_FastCall
    PyObject_Call PyObject_GetAttrStr CallUnbound ParseKeywords _?Exception Err[FR] IterFinish
    dict_iter set_iter [GS]etItemInt_Fast PyLong_[A-Za-z]+ObjC"""
_BULKY_HELPER = re.compile(
    rf"\nstatic CYTHON_INLINE (?=[^(\n=]*\b__Pyx_(?:{'|'.join(_BULKY.split())})[^\n;]*\{{\n)"
)
_INLINE = re.compile(r"\nstatic CYTHON_INLINE (?=[^(\n]*__pyx_f_)")
_FUNCTION = re.compile(r"^static [^\n;]*\{\n.*?^\}", re.DOTALL | re.MULTILINE)
_SET_UP = re.compile(r"\b(__Pyx_modinit|__Pyx_Init|__pyx_pymod)")
_COLLECTOR = re.compile(r"\b__pyx_tp_(traverse|clear)")
_AFTER_ERROR = re.compile(r"_error:;\n(?: *__Pyx_XDECREF\(.*\n)+")
_RELEASE = re.compile(r"__Pyx_X?DECREF\((?!__pyx_temp\))")
_STATEMENTS_PER_OBJECT = 12  # with fewer, a function's time goes on Python and not on its own code


def mark_effort(c_source: str, has_cold_code: bool) -> str:
    """What only cold functions call is cold too, so a unit whose loops are like that has none."""
    head, macro, body = c_source.partition(FIRST_MACRO)
    for helper in (_HELPER, _BULKY_HELPER):
        body = helper.sub("\nstatic TW_NOINLINE ", body)
    body = _INLINE.sub("\nstatic TW_INLINE ", body)
    body = _AFTER_ERROR.sub(lambda match: _releasing_by_call(match[0]), body)
    return _MACROS + head + macro + _FUNCTION.sub(lambda m: _marked(m[0], has_cold_code), body)


def _releasing_by_call(code: str) -> str:
    """Dropping a reference in line takes two branches, each of which is work to compile."""
    return _RELEASE.sub("TW_RELEASE(", code)


def _marked(function: str, may_be_cold: bool) -> str:
    head = function.partition("(")[0]
    if _SET_UP.search(head):
        return f"TW_ONCE {function}"
    if _COLLECTOR.search(head):
        return f"TW_COLD {function}"
    if (
        may_be_cold
        and "__pyx_" in head
        and "TW_INLINE" not in head
        and _mostly_calls_python(function)
    ):
        return f"TW_COLD TW_NOINLINE {_releasing_by_call(function)}"
    return function


def _mostly_calls_python(function: str) -> bool:
    """Inlining into such a function gains nothing, and is slow to compile."""
    objects = function.count("__Pyx_GOTREF")
    return objects >= 4 and function.count(";") < objects * _STATEMENTS_PER_OBJECT
