"""Runs Cython on a staged unit."""

from __future__ import annotations

import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from buildtools import fields, intrinsics, primitives, runtime
from buildtools.cache import Cache
from buildtools.effort import mark_effort
from buildtools.listing import Position
from buildtools.sources import MANGLED, BuildError
from buildtools.stage import Stager
from buildtools.units import loops_over_columns

# Cython frees almost nothing, so looking for garbage and tidying up at exit are time lost.
# The level hides a note on inline functions that are declared apart from their bodies.
CYTHON = """
import gc, os
gc.disable()
from Cython.Compiler import Errors, Main
Errors.LEVEL = 2
Main.main(command_line=1)
os._exit(0)
"""


def file_of(module: str, suffix: str) -> str:
    return module.replace(".", "/") + suffix


class Translator:
    """Translates one unit. Making it stages the unit, and the rest can run on any thread."""

    def __init__(self, stager: Stager, name: str) -> None:
        self.stager, self.unit = stager, stager.stage(name)
        self.listings = {file_of(name, ".py"): self.unit.py}
        for other, listing in stager.declarations(self.unit).items():
            self.listings[file_of(other, ".pxd")] = listing

    def translate(self, cache: Cache) -> str:
        """Returns its C. Raises `BuildError` with Cython's errors, at their lines in the source."""
        unit, checked = self.unit, self.stager.checked
        directives = {
            "language_level": 3,
            "annotation_typing": False,
            "infer_types": True,
            "boundscheck": checked,
            "initializedcheck": checked,
            "nonecheck": checked,
            "wraparound": False,
            "auto_pickle": False,
            "autotestdict": False,
            "binding": False,
            "emit_code_comments": False,
        }
        options = [f"-X{name}={value}" for name, value in directives.items()]
        options += ["-I.", "-ounit.c", file_of(unit.name, ".py")]
        files = {file_of(primitives.MODULE, ".pxd"): primitives.declarations(checked)}
        files |= {name: listing.text for name, listing in self.listings.items()}
        if any(intrinsics.MODULE in text for text in files.values()):
            files[file_of(intrinsics.MODULE, ".pxd")] = intrinsics.DECLARATIONS

        def run(folder: Path) -> Path:
            for name, text in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                for package in Path(name).parents[:-1]:
                    (folder / package / "__init__.py").touch()
                (folder / name).write_text(text, encoding="utf-8")
            command = [sys.executable, "-P", "-c", CYTHON, *options]
            result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
            if result.returncode:
                raise BuildError(self._errors(result.stderr))
            return folder / "unit.c"

        output = cache.get((version("Cython"), options, files), ".c", run)
        suffixes = {module.mangle(""): module.name for module in self.stager.tree.compiled}
        c_source = runtime.patch(output.read_text(encoding="utf-8"), unit.name, suffixes)
        public = [field for piece in unit.pieces for field in piece.fields]
        c_source = mark_effort(c_source, has_cold_code=not loops_over_columns(unit.name))
        return c_source + fields.table(public, self.stager.unit_of_name)

    def source_map(self, c_source: str) -> dict[int, Position]:
        """Where in the source each position is that the C can report an error at."""
        files, found = runtime.staged_files(c_source), {}
        for staged in runtime.error_positions(c_source):
            file, line = divmod(staged, runtime.FILE_STRIDE)
            if position := self._position(files[file], line):
                found[staged] = position
        return found

    def _position(self, file: str, line: int) -> Position | None:
        listing = self.listings.get("/".join(re.split(r"[\\/]+", file)[-2:]))
        return listing.source_map.get(line) if listing else None

    def _errors(self, output: str) -> str:
        errors = []
        for file, line, message in re.findall(r"^(\S+\.(?:py|pxd)):(\d+):\d+: (.*)", output, re.M):
            position = self._position(file, int(line))
            where = f"{self.stager.tree.root / position[0]}:{position[1]}" if position else file
            errors.append(f"{where}: {re.sub(f'{MANGLED}|__in_c', '', message)}")
        is_crash = not errors or "Compiler crash" in output
        return "\n".join([output[-3000:]] * is_crash + list(dict.fromkeys(errors)))
