"""A tiny package, built by the real `setup.py`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MODULES = {
    "engine/base": """
        @native
        class Base:
            def value(self) -> int:
                return 0
            @inline
            def share(self, parts: int) -> int:
                return self.value() // parts
    """,
    "kit/one": """
        from tickwright.engine.base import Base
        WORD = "one"
        LIMIT: Final = 5
        calls = 0
        @native
        def helper() -> int:
            return 10
        @native
        class Thing(Base):
            '''A thing.'''
            label = WORD.upper()
            def __init__(self, name: str = "x") -> None: ...
            def value(self) -> int:
                return helper()
            @exposed
            def split(self, parts: int = LIMIT) -> int:
                '''Splits it.'''
                return self.share(parts)
        def word(*, times=1):
            global calls
            calls += 1
            return WORD * times
    """,
    "kit/two": """
        from tickwright.kit.one import helper as other
        WORD = "two"
        @native
        def helper() -> int:
            return other() + 1
        @native
        class Thing:
            @plain
            def word(self):
                return WORD, helper()
        TOTAL = helper() + 1
        class Caller:
            def call(self):
                return helper()
    """,
    "kit/record": """
        from tickwright.engine.base import Base
        from tickwright.engine.native import UInt64
        @native
        class Record:
            signed: int
            unsigned: UInt64
            double: float
            flag: bool
            base: Base | None
            items: list[int]
            table: dict[int, int]
            anything: object
            @exposed
            def total(self) -> float:
                return self.signed + self.double + self.flag + len(self.items)
    """,
}


class Project:
    def __init__(self, root):
        self.root = root

    def python(self, *arguments, **variables):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("TICKWRIGHT_")}
        return subprocess.run(
            [sys.executable, *arguments],
            cwd=self.root,
            env=inherited | {"PYTHONPATH": ""} | variables,
            capture_output=True,
            text=True,
        )

    def build(self):
        return self.python("setup.py", "build", "--build-lib", "lib", TICKWRIGHT_UNOPTIMIZED="1")

    def run(self, code):
        imports = "import inspect, pickle; from tickwright.kit import one, two\n"
        result = self.python("-c", imports + code, PYTHONPATH="lib")
        return result.stdout.strip() or result.stderr

    def edit(self, old, new):
        path = self.root / "src/tickwright/kit/one.py"
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")

    def cached(self):
        return {path.name for path in (self.root / "build/cache").iterdir()}


@pytest.fixture(scope="module")
def built(tmp_path_factory, write_tree):
    root = tmp_path_factory.mktemp("project")
    write_tree(root / "src", MODULES)
    shutil.copytree(ROOT / "buildtools", root / "buildtools")
    for name in ("setup.py", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, root)
    for name in ("__init__.py", "_loader.py", "errors.py", "engine/native.py"):
        shutil.copy(ROOT / "src/tickwright" / name, root / "src/tickwright" / name)
    result = Project(root).build()
    assert result.returncode == 0, result.stderr
    return Project(root)


@pytest.fixture
def copy(built, tmp_path):
    return Project(shutil.copytree(built.root, tmp_path / "project"))


def test_merged_modules_keep_their_own_names_and_globals(built):
    code = "print(one.Thing().split(2), one.word(), one.calls, one.Thing.label, two.Thing().word())"
    assert built.run(code) == "5 one 1 ONE ('two', 11)"
    code = "one.word(); one.WORD = 'new'; print(one.word(), hasattr(one, 'helper'))"
    assert built.run(code) == "new False"


def test_python_and_c_see_the_same_fields(built):
    assert built.run(
        "from tickwright.kit.record import Record; r = Record(); print(r.signed, r.base)\n"
        "r.signed, r.unsigned, r.double, r.flag = -1, 2**64 - 1, 0.5, 'yes'\n"
        "r.base, r.items, r.table, r.anything = one.Thing(), [7, 7], None, 'x'\n"
        "print(r.signed, r.unsigned, r.double, r.flag, r.items, r.table, r.anything, r.total())"
    ).splitlines() == ["0 None", f"-1 {2**64 - 1} 0.5 True [7, 7] None x 2.5"]


@pytest.mark.parametrize(
    ("statement", "error"),
    [
        ("r.signed = 2**63", "OverflowError"),
        ("r.unsigned = -1", "OverflowError"),
        ("r.signed = '1'", "TypeError"),
        ("r.double = None", "TypeError"),
        ("r.base = r", "TypeError: expected tickwright.engine.base.Base"),
        ("r.items = ()", "TypeError: expected list"),
        ("r.table = __import__('collections').Counter()", "TypeError: expected dict"),
        ("del r.anything", "AttributeError"),
    ],
)
def test_a_field_refuses_what_does_not_fit_it(built, statement, error):
    code = f"from tickwright.kit.record import Record; r = Record(); {statement}"
    assert built.run(code).splitlines()[-1].startswith(error)


def test_python_code_in_a_native_module_can_call_c(built):
    assert built.run("print(two.TOTAL, two.Caller().call())") == "12 11"


def test_classes_and_functions_belong_to_their_module_and_pickle(built):
    assert built.run(
        "for x in one.Thing, two.Thing, one.word, two.Caller:\n"
        "    print(x.__module__, x.__qualname__, pickle.loads(pickle.dumps(x)) is x)"
    ).splitlines() == [
        "tickwright.kit.one Thing True",
        "tickwright.kit.two Thing True",
        "tickwright.kit.one word True",
        "tickwright.kit.two Caller True",
    ]


def test_a_module_runs_only_when_it_is_imported(built):
    code = "import sys, tickwright.kit.one; print('tickwright.kit.two' in sys.modules)"
    assert built.python("-c", code, PYTHONPATH="lib").stdout == "False\n"


def test_compiled_functions_have_signatures_and_docstrings(built):
    assert built.run(
        "for x in one.Thing, one.Thing().split, one.word: print(inspect.signature(x), x.__doc__)"
    ).splitlines() == ["(name='x') A thing.", "(parts=5) Splits it.", "(*, times=1) None"]


def test_a_traceback_shows_the_source_of_each_module(built):
    error = built.run("one.Thing().split(0)")
    assert 'one.py", line 19, in tickwright.kit.one.Thing.split\n' in error
    assert 'base.py", line 8, in tickwright.engine.base.Base.share\n' in error
    assert "return self.value() // parts" in error


def test_a_second_build_compiles_nothing_and_drops_files_that_have_gone(built, copy):
    (copy.root / "src/tickwright/kit/two.py").touch()
    (copy.root / "lib/tickwright/kit/gone.py").touch()
    assert copy.build().returncode == 0
    assert copy.cached() == built.cached()
    assert not (copy.root / "lib/tickwright/kit/gone.py").exists()


def test_an_edit_is_compiled(copy):
    copy.edit("return 10", "return 20")
    assert copy.build().returncode == 0
    assert copy.run("print(two.TOTAL)") == "22"


def test_a_compile_error_names_the_line_of_the_source(copy):
    copy.edit("return helper()", "return helper(1)")
    result = copy.build()
    assert result.returncode == 1
    assert f"{Path('src/tickwright/kit/one.py')}:15: Call with wrong number" in result.stderr


def test_slow_lines_lists_c_functions_that_use_python(copy):
    copy.edit("return 10", "return len(WORD)")
    listed = copy.python("-m", "buildtools.slow_lines", "kit/one").stdout
    assert listed == "tickwright/kit/one.py:8: return len(WORD)\n"
