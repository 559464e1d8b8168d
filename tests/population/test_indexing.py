"""The quick loops that pick rows and find ids, beside NumPy."""

import operator
import os
import platform
import subprocess
import sys

import numpy as np
import pytest
from population.helpers import plain_world, step_with

from tickwright import TickwrightError
from tickwright.population import Population, column_store
from tickwright.population.arrays.column_array import ColumnArray

ROWS = 20_003


@pytest.mark.parametrize("share", [0, 0.002, 0.3, 1])
def test_masks_on_a_chunks_arrays_do_what_numpy_does(share):
    world = plain_world(ROWS)
    mask = (np.random.default_rng(0).random(2 * ROWS + 1) < share)[1:]

    def check(chunk):
        for name in ("wealth", "poor", "size"):
            for part in (slice(None), slice(None, None, 2)):
                array = chunk[name][part].view(type(chunk[name]))
                for flags in (mask[: len(array)], mask[::2][: len(array)]):
                    assert np.array_equal(array[flags], np.asarray(array)[flags])
        assert type(chunk["wealth"] + 1) is np.ndarray
        chunk["wealth"][mask[:ROWS]] *= -1

    step_with(world, check, reads=["poor", "size"], writes="wealth")
    assert np.array_equal(world.column("wealth"), np.arange(ROWS) * np.where(mask[:ROWS], -1, 1))


@pytest.mark.parametrize("removed", [[], [0], [77]])
def test_ids_are_picked_by_a_mask_with_gaps_or_without(removed):
    world = plain_world(ROWS, chunk_size=7000)
    world.remove(removed)

    def check(chunk):
        mask = chunk.random.random(len(chunk)) < 0.4
        assert np.array_equal(chunk.ids[mask], np.asarray(chunk.ids)[mask])
        assert np.array_equal(chunk.ids[::-1][mask], np.asarray(chunk.ids)[::-1][mask])

    step_with(world, check)


def test_a_mask_made_of_any_bytes_picks_those_that_are_not_zero():
    mask = (np.arange(ROWS) % 3 * 127).astype("u1").view(bool)
    picked = []
    step_with(plain_world(ROWS), lambda chunk: picked.extend(chunk.ids[mask]))
    assert picked == [row for row in range(ROWS) if row % 3]


@pytest.mark.parametrize("dtype", ["f8", "i8", "f4", "i4", "i2", "?"])
@pytest.mark.parametrize("share", [0.002, 0.05, 0.6])
def test_a_mask_that_changes_between_two_uses_picks_anew(dtype, share):
    world, random = Population(1, {"value": dtype}), np.random.default_rng(0)
    world.add(place=0, value=random.integers(0, 999, ROWS).astype(dtype))
    mask = random.random(ROWS) < share

    def check(chunk):
        for row in (0, 63, 64, ROWS // 2, ROWS - 1, ROWS - 1):
            mask[row] ^= True
            found = chunk["value"][mask]
            assert found.dtype == dtype
            assert np.array_equal(found, np.asarray(chunk["value"])[mask])
            found[:] = chunk.ids[mask][:] = 0  # which are the caller's own
            assert np.array_equal(chunk.ids[mask], np.flatnonzero(mask))

    step_with(world, check, reads="value")


@pytest.mark.parametrize("dtype", ["f8", "i8", "f4", "i2"])
def test_writing_through_a_mask_does_what_numpy_does(dtype):
    mask = np.random.default_rng(0).random(ROWS) < 0.3
    count, expected = mask.sum(), np.arange(ROWS).astype(dtype)
    column = expected.copy().view(ColumnArray)
    for values_for in (
        lambda array: array[mask] + 1,
        lambda array: array[:count],  # which the write overlaps
        lambda array: array.copy()[::-1][:count],
        lambda array: np.arange(count, dtype="u2"),
        lambda array: array[5:6].copy(),
        lambda array: 7,
    ):
        column[mask], expected[np.flatnonzero(mask)] = values_for(column), values_for(expected)
        assert np.array_equal(column, expected)
    with pytest.raises(ValueError):
        column[mask] = np.zeros(count - 1, dtype)
    column.flags.writeable = False
    with pytest.raises(ValueError, match="read-only"):
        column[mask] = np.zeros(count, dtype)


@pytest.mark.parametrize("compare", [operator.lt, operator.le, operator.gt, operator.ge])
def test_comparisons_with_a_number_are_numpys(compare):
    edges = [0.0, -0.0, 5e-324, -5e-324, 1.0, 2.0**53, np.finfo(float).max, np.inf, -np.inf, np.nan]
    random = np.random.default_rng(0)
    floats = np.where(random.random(ROWS) < 0.5, random.choice(edges, ROWS), random.random(ROWS))
    for number in (
        *map(float, edges),
        1,
        2**53 + 1,
        True,
        np.float64(0.3),
        np.float32(0.3),
        floats,
    ):
        found = compare(floats.view(ColumnArray), number)
        assert type(found) is np.ndarray
        assert found.tobytes() == compare(floats, number).tobytes()
        assert np.array_equal(compare(number, floats.view(ColumnArray)), compare(number, floats))


def test_indexes_count_from_the_end_and_are_refused_past_it():
    world = plain_world(ROWS)
    world.by_place["wage"] = np.arange(10) / 2

    def check(chunk):
        wages, indexes = chunk.by_place["wage"], chunk.ids % 10
        assert np.array_equal(wages[indexes], indexes / 2)
        assert np.array_equal(wages[indexes - 10], indexes / 2)
        with pytest.raises(IndexError):
            wages[indexes + 1]

    step_with(world, check)


@pytest.mark.parametrize("kept", [1, 0.9, 0.05])
@pytest.mark.parametrize("count", [5, 900, 9000])
def test_live_ids_are_found_in_any_order_and_the_first_other_is_named(kept, count):
    random, world = np.random.default_rng(count), plain_world(ROWS)
    gone = world.ids[random.random(ROWS) > kept]
    world.remove(gone)
    ids = random.choice(world.ids, count)
    world.move(ids, to=3)
    assert np.array_equal(world.ids[world.column("place") == 3], np.unique(ids))
    for wrong in (*gone[-2:], -1, ROWS, -(1 << 63), (1 << 63) - 1, (1 << 32) + ids[0]):
        ids[[3, -1]] = wrong
        with pytest.raises(TickwrightError, match=f"request 3: group {wrong} "):
            world.move(ids, to=3)


def test_columns_grow_piece_by_piece_and_what_was_lent_stays(monkeypatch):
    monkeypatch.setattr(column_store, "PIECE", 7)
    world = plain_world(50)
    lent = world.column("size")
    world.add(place=0, size=5, wealth=range(50, 500))
    assert world.column("wealth").tolist() == world.ids.tolist() == list(range(500))
    assert world.column("size").tolist() == [*lent, *[5] * 450] == [100] * 50 + [5] * 450


def test_a_report_read_late_counts_the_sizes_that_moved():
    world, reports = Population(3), []
    world.add(place=[0, 1, 0], size=[1, 10, 100])
    world.hook(before="moves")(lambda table: reports.append(table.report))
    step_with(world, lambda chunk: chunk.move([0, 1], to=1))
    world.resize([0, 1], 5)
    assert reports[0].moved == {"migrate": 1}


@pytest.mark.parametrize("spread", [7, 2000, 1 << 40, (1 << 63) - 1])
def test_remainders_and_products_are_numpys_to_the_bit(spread):
    random = np.random.default_rng(0)
    for integers in (random.integers(-spread, spread, ROWS), random.integers(0, spread, ROWS)):
        column, floats = integers.view(ColumnArray), random.normal(size=ROWS)
        for divisor in (1, 7, 1000, -7, (1 << 61) - 1, 1 << 62, 2.5, np.int32(9), integers | 1):
            assert np.array_equal(column % divisor, integers % divisor)
        for product in (column * floats, floats * column, floats.view(ColumnArray) * column):
            assert product.tobytes() == (floats * integers).tobytes()
        assert np.array_equal(column[::2] * floats[::2], integers[::2] * floats[::2])


def test_a_product_that_overflows_obeys_errstate():
    with np.errstate(over="raise"), pytest.raises(FloatingPointError):
        np.full(ROWS, 1e308) * np.full(ROWS, 9).view(ColumnArray)


@pytest.mark.parametrize("markets", [None, 2, [0, 2, 2, 1, 0]])
@pytest.mark.parametrize("count", [3, ROWS])
def test_supply_demand_and_prices_by_market_are_numpys_to_the_bit(markets, count):
    world, random = Population(5, markets=markets), np.random.default_rng(0)
    of_place = np.broadcast_to(markets or 0, 5)
    prices = 1 + np.arange(of_place.max() + 1) / 3
    world.add_good("tea", prices)
    place, amounts = random.integers(0, 5, count), random.random(2 * count)[::2]
    world.add(place=place)

    def trade(chunk):
        assert np.array_equal(chunk.price("tea"), prices[of_place[place]])
        for wrong in (-1e-300, np.inf, np.nan):
            with pytest.raises(TickwrightError, match="is negative or not finite"):
                chunk.supply("tea", np.append(amounts[1:], wrong))
        chunk.supply("tea", amounts)
        chunk.demand("tea", 2)
        chunk.demand("tea", [1, 10], places=3)
        chunk.demand("tea", 7, places=[])

    step_with(world, trade)
    demand = 2 * np.bincount(of_place[place], minlength=len(prices))
    demand[of_place[3]] += 11
    market = world.market("tea")
    assert np.array_equal(market.supply, np.bincount(of_place[place], amounts, len(prices)))
    assert np.array_equal(market.demand, demand)


FAULTS = """
import resource
import numpy as np
from tickwright.population import Population
world, wealth = Population(1, {"wealth": "f8"}, threads=1), np.ones(300_000)
world.add(place=0, wealth=wealth)
world.system(writes="wealth")(lambda chunk: [chunk["wealth"] + n for n in range(5)])
world.step(2)
before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
world.step(10)
print(resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before)
"""


@pytest.mark.skipif(
    platform.libc_ver()[0] != "glibc" or "LD_PRELOAD" in os.environ, reason="needs glibc's malloc"
)
def test_temporary_arrays_are_not_faulted_in_again_at_each_step():
    # A Dask cluster in another test leaves MALLOC_TRIM_THRESHOLD_ set, which overrules the default.
    env = {name: value for name, value in os.environ.items() if not name.startswith("MALLOC_")}
    assert int(subprocess.check_output([sys.executable, "-c", FAULTS], env=env)) < 1000
