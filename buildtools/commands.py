"""The two steps of setuptools' build that differ from its own."""

from __future__ import annotations

import marshal
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from setuptools import Extension
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CompileError

from buildtools import runtime
from buildtools.cache import Cache
from buildtools.flags import flags, profile
from buildtools.sources import BuildError, SourceTree
from buildtools.stage import Stager
from buildtools.translate import Translator
from buildtools.units import HOT_UNITS, partition

SOURCE = Path("src")
STUB_SUFFIX = ".native"  # `tickwright._loader` looks for it
PYC_HEADER = MAGIC_NUMBER + bytes(12)


@cache
def source_tree() -> SourceTree:
    return SourceTree(SOURCE)


def extensions() -> list[Extension]:
    return [Extension(unit.name, []) for unit in partition(source_tree())]


def stager() -> Stager:
    return Stager(source_tree(), checked=profile() == "checked")


def build_cache() -> Cache:
    return Cache(Path(os.environ.get("TICKWRIGHT_BUILD_CACHE", "build/cache")))


class BuildPy(build_py):  # type: ignore[misc]
    """Also removes what an earlier build left of files that have since moved or gone."""

    def run(self) -> None:
        for package in {name.partition(".")[0] for name in self.packages}:
            for path in sorted(Path(self.build_lib, package).rglob("*"), reverse=True):
                relative = path.relative_to(self.build_lib)
                if "__pycache__" in relative.parts:
                    relative = Path(*relative.parts[: relative.parts.index("__pycache__")])
                if not (SOURCE / relative).exists():
                    path.rmdir() if path.is_dir() else path.unlink()
        self.force = True  # an older file, as from another branch, is a change too
        super().run()


class BuildUnits(build_ext):  # type: ignore[misc]
    """Makes an extension module of each unit, and a stub for each module in it."""

    def run(self) -> None:
        self.stager, self.cache = stager(), build_cache()
        try:
            super().run()
        except BuildError as error:
            raise CompileError(f"cannot compile\n{error}") from None
        for name in self.stager.units:
            root = Path(self.get_ext_fullpath(name)).parents[1]
            for module, code in self.stager.stage(name).stubs.items():
                path = root / module.path.with_suffix(STUB_SUFFIX)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(PYC_HEADER + marshal.dumps(code))
        self.cache.evict_unused()

    def build_extensions(self) -> None:
        # The slowest go first, so that no core is left waiting for another at the end.
        units = sorted(
            self.stager.units.values(), key=lambda u: (u.name not in HOT_UNITS, -u.lines)
        )
        if sys.platform == "win32":
            self.compiler.initialize()  # or each thread would
        with ThreadPoolExecutor(int(self.parallel or os.cpu_count() or 1)) as pool:
            jobs = [pool.submit(self._build, Translator(self.stager, u.name)) for u in units]
        # An error in declarations is met by each unit that reads them.
        errors = [str(error) for job in jobs if (error := job.exception())]
        if errors:
            raise BuildError("\n".join(dict.fromkeys("\n".join(errors).split("\n"))))

    def _build(self, translator: Translator) -> None:
        unit, c_source = translator.unit, translator.translate(self.cache)
        support = runtime.support_source(unit.modules, translator.source_map(c_source))
        options = flags(unit.name, profile())
        extension = Extension(unit.name, [])
        self.compiler.link_shared_object(
            [self._compile(c_source, options), self._compile(support, options)],
            self._fresh_output(unit.name),
            libraries=self.get_libraries(extension),
            export_symbols=self.get_export_symbols(extension),
            build_temp=self.build_temp,
        )

    def _fresh_output(self, name: str) -> str:
        """The linker's step would keep a newer file, whatever it was made from."""
        path = Path(self.get_ext_fullpath(name))
        path.unlink(missing_ok=True)
        return str(path)

    def _compile(self, text: str, options: list[str]) -> str:
        def run(folder: Path) -> Path:
            (folder / "unit.c").write_text(text, encoding="utf-8")
            sources = [str(folder / "unit.c")]
            return Path(self.compiler.compile(sources, str(folder), extra_postargs=options)[0])

        compiler = getattr(self.compiler, "compiler_so", None)
        inputs = (sys.version, self.plat_name, self.get_ext_filename(""), compiler, options, text)
        return str(self.cache.get(inputs, self.compiler.obj_extension, run))
