"""Lists the lines of compiled C functions that still go through Python objects."""

from __future__ import annotations

import re
import sys

from buildtools.commands import build_cache, stager
from buildtools.listing import Position
from buildtools.runtime import error_positions
from buildtools.stage import Stager
from buildtools.translate import Translator

C_FUNCTION = re.compile(r"^static [^\n;]*__pyx_f_\w+\([^\n;]*\{\n.*?^\}", re.DOTALL | re.MULTILINE)
BOXING = re.compile(
    r"PyLong_From|PyFloat_FromDouble|PyNumber_|PyObject_(Rich)?Compare|tw_load_global"
    r"|PyObject_GetAttrStr|PyObject_FastCall|PyObject_GetIter|__Pyx_PyLong_As|__Pyx_TypeTest"
)


def slow_lines(build: Stager, wanted: str = "") -> list[str]:
    """Those in the files whose paths contain `wanted`, but for `raise` statements."""
    found: set[Position] = set()
    for unit in build.units.values():
        if any(wanted in module.path.as_posix() for module in unit.modules):
            translator = Translator(build, unit.name)
            c_source = translator.translate(build_cache())
            source_map = translator.source_map(c_source)
            lines = (line for body in C_FUNCTION.findall(c_source) for line in body.split("\n"))
            positions = error_positions("\n".join(filter(BOXING.search, lines)))
            found |= {source_map[position] for position in positions & source_map.keys()}
    texts = {module.path: module.text.split("\n") for module in build.tree.compiled}
    return [
        f"{path.as_posix()}:{line}: {text}"
        for path, line in sorted(found)
        if wanted in path.as_posix()
        and not (text := texts[path][line - 1].strip()).startswith(("raise", "def "))
    ]


if __name__ == "__main__":
    for slow_line in slow_lines(stager(), *sys.argv[1:]):
        print(slow_line)
