"""Compiles the modules that use `@native`. docs/compiling.md explains the scheme."""

import gc
import sys
from pathlib import Path

from setuptools import setup

sys.path.insert(0, str(Path(__file__).parent))
from buildtools.commands import BuildPy, BuildUnits, extensions
from buildtools.flags import profile

gc.disable()  # the syntax trees are large and last to the end, so looking for garbage is time lost
setup(
    ext_modules=extensions(),
    cmdclass={"build_py": BuildPy, "build_ext": BuildUnits},
    options={"build": {"build_base": f"build/{profile()}"}},
)
