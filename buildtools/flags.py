"""The C compiler's options, for each kind of build."""

from __future__ import annotations

import os
import platform
import re
import shlex
import subprocess
import sys
import sysconfig
from functools import cache

from buildtools.units import HOT_UNITS, loops_over_columns

# Fused multiply-adds would round differently from the game, and from the uncompiled source.
MSVC = [
    "/fp:precise",
    "/FIimmintrin.h",
    "/D__builtin_clzll=_lzcnt_u64",
    "/D__builtin_ctzll=_tzcnt_u64",
    "/D__builtin_popcountll=_mm_popcnt_u64",
]
# `-w` only hides warnings. Looking for those of Python's own `-Wall` takes a fifth of GCC's time.
GCC = ["-g0", "-ffp-contract=off", "-fvisibility=hidden", "-w", "-Wno-all", "-pipe"]
RELEASE = [
    "-O2",
    "-fno-plt",
    # Wide loads of words that were just stored one by one stall the processor.
    "-fno-tree-vectorize",
]
# Small functions are copied into their callers within a unit, marked `@inline` or not.
MUCH_INLINING = ["--param=max-inline-insns-auto=400", "--param=inline-unit-growth=200"]
SOME_INLINING = ["--param=max-inline-insns-auto=100", "--param=inline-unit-growth=40"]
# GCC's passes that take much of its time, and find little in code without long loops.
SLOW_PASSES = """schedule-insns2 gcse tree-pre tree-vrp tree-pta ipa-icf ipa-cp ipa-modref
    thread-jumps rerun-cse-after-loop cse-follow-jumps crossjumping code-hoisting tree-tail-merge"""


def profile() -> str:
    """`release`, or the kind that a variable such as `TICKWRIGHT_CHECKED=1` asks for."""
    kinds = ("checked", "sanitized", "unoptimized")
    return next((k for k in kinds if os.environ.get(f"TICKWRIGHT_{k.upper()}") == "1"), "release")


@cache
def compiler_macros(*options: str) -> str:
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC"))
    query = [*compiler, *options, "-dM", "-E", "-x", "c", os.devnull]
    return subprocess.run(query, capture_output=True, text=True, check=False).stdout


def native_macros() -> str:
    """What the compiler says of this x86-64 machine; empty if the build is for other machines."""
    if os.environ.get("CIBUILDWHEEL") or platform.machine() != "x86_64":
        return ""
    return compiler_macros("-march=native")


def bit_instructions() -> list[str]:
    """x86's of 2013, if this machine has them."""
    return ["-mbmi", "-mbmi2", "-mlzcnt", "-mpopcnt"] if "__BMI2__" in native_macros() else []


def skipped_passes() -> list[str]:
    """None unless the compiler is GCC 11 or later: others refuse options that they do not know."""
    version = re.search(r"#define __GNUC__ (\d+)", compiler_macros())
    if "__clang__" in compiler_macros() or not version or int(version[1]) < 11:
        return []
    return [f"-fno-{name}" for name in SLOW_PASSES.split()]


def flags(unit: str, profile: str) -> list[str]:
    if sys.platform == "win32":
        return MSVC
    if loops_over_columns(unit) and profile != "unoptimized":
        vectors = ["-mavx2"] if "__AVX2__" in native_macros() else []
        return [*GCC, "-O3", *bit_instructions(), *vectors]
    if profile != "release":
        return [*GCC, "-O0", *["-fsanitize=address"] * (profile == "sanitized")]
    is_hot = unit in HOT_UNITS or "._blocks_" not in unit  # the other kits are small
    effort = MUCH_INLINING if is_hot else [*SOME_INLINING, *skipped_passes()]
    if unit.endswith("_entities"):  # its functions are long, and gain little from being copied
        effort = SOME_INLINING
    return [*GCC, *RELEASE, *effort, *bit_instructions()]
