from buildtools.units import partition


def module(name, *imported):
    imports = "".join(f"from tickwright.{m} import {m.rpartition('.')[2]}\n" for m in imported)
    return f"\n{imports}@native\ndef {name}() -> int:\n    return 1\n"


def plan(tree, lines):
    units = partition(tree, lines)
    return [(u.name.partition(".")[2], [m.path.stem for m in u.modules]) for u in units]


def test_a_unit_never_spans_two_kits(tree):
    modules = {"engine/e": module("e"), "x/a": module("a", "engine.e"), "y/b": module("b")}
    assert dict(plan(tree(modules), 1000)) == {"_engine_1": ["e"], "_x_1": ["a"], "_y_1": ["b"]}


def test_the_games_share_the_unit_of_the_arcade(tree):
    modules = {"arcade/a": module("a"), "tetris/t": module("t", "arcade.a")}
    assert plan(tree(modules), 1000) == [("_arcade_1", ["a", "t"])]


def test_a_module_without_native_code_is_not_compiled(tree):
    assert plan(tree({"x/a": module("a"), "x/b": "\nB = 1"}), 1000) == [("_x_1", ["a"])]


def test_units_come_after_those_that_they_import(tree):
    modules = {"x/a": module("a", "x.b"), "x/b": module("b", "x.c"), "x/c": module("c")}
    assert plan(tree(modules), 0) == [("_x_1", ["c"]), ("_x_2", ["b"]), ("_x_3", ["a"])]


def test_modules_in_a_cycle_share_a_unit(tree):
    modules = {"x/a": module("a", "x.b"), "x/b": module("b", "x.a"), "x/c": module("c", "x.a")}
    assert plan(tree(modules), 0) == [("_x_1", ["a", "b"]), ("_x_2", ["c"])]


def test_a_unit_runs_over_to_finish_a_package(tree):
    modules = {f"x/{folder}/{name}": module(name) for folder, name in ("pa", "pb", "pc")}
    modules["x/q/d"] = module("d", "x.p.a", "x.p.b", "x.p.c")
    assert plan(tree(modules), 2) == [("_x_1", ["a", "b", "c"]), ("_x_2", ["d"])]
