import json
from array import array

import anvil
import pytest
from blocks.growth.test_skipping_machines import (
    WEEK,
    cane_farm,
    flying_machine,
    frame_reader,
    hopper_clock,
)

from tickwright import TickwrightError
from tickwright.blocks import World
from tickwright.blocks.analysis.catch_up import catch_up_world
from tickwright.blocks.formats.anvil.saved_world import SavedWorld
from tickwright.blocks.formats.anvil.world_copy import WorldCopy
from tickwright.blocks.nbt import Byte, Long
from tickwright.cli import main


def files_in(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def farms():
    """They lie around the corner where four regions meet, and the cane farm is in three."""
    world = cane_farm(World())
    world.fill((30, 0, -4), (38, 0, 4), "farmland")
    world.set((34, -1, 0), "stone")
    world.set((34, 0, 0), "water")
    for x in (30, 31, 32, 33, 35, 36, 37, 38):
        world.fill((x, 1, -4), (x, 1, 4), "wheat")
    for z in range(40, 46, 2):
        for y, block in enumerate(["barrel", "hopper", "furnace", "hopper", "barrel"]):
            world.set((-20, y, z), block)
        world.set_items((-20, 4, z), dict.fromkeys(range(3), ("raw_iron", 64)))
        world.set_items((-20, 2, z), {1: ("coal", 64)})
    world.fill((100, 0, 100), (130, 0, 130), "grass_block")
    world.summon("cow", (105.5, 1, 105.5), {"Age": -20_000})
    world.step(5)
    return world


@pytest.fixture
def home(tmp_path):
    farms().export(tmp_path / "home")
    return tmp_path / "home"


def count(world, pos):
    return sum(count for _, count in world.items(pos).values())


def test_a_week_agrees_with_ticking_and_another_library_reads_it(home, tmp_path):
    old, ticked = files_in(home), World.load(home)
    report = catch_up_world(home, tmp_path / "new", WEEK, workers=1)
    ticked.step(WEEK)
    new = World.load(tmp_path / "new")
    assert (files_in(home), report.left, new.game_time) == (old, [], ticked.game_time)
    assert new.blocks() == ticked.blocks()
    assert new.get((30, 1, 0)) == "minecraft:wheat[age=7]"
    assert new.items((-20, 0, 42)) == ticked.items((-20, 0, 42))
    assert count(new, (1, -2, 0)) == pytest.approx(count(ticked, (1, -2, 0)), rel=0.1)
    assert report.items["minecraft:iron_ingot"] == -report.items["minecraft:raw_iron"] == 576
    assert report.items["minecraft:sugar_cane"] >= count(new, (1, -2, 0)) > 100
    assert report.blocks["minecraft:wheat"] == 72
    assert [each.age for each in new.entities() if "cow" in each.kind] == [0]
    saved = SavedWorld(tmp_path / "new")
    for x, z in saved.regions():
        region = anvil.Region.from_file(
            str(tmp_path / "new" / saved.folders["region"] / f"r.{x}.{z}.mca")
        )
        for chunk in saved.chunks((x, z)):
            assert region.chunk_data(*chunk.pos)["xPos"].value == chunk.pos[0]


def test_each_chunk_makes_up_its_own_time_once(tmp_path):
    world = World()
    for x in (40, 100):
        world.set((x, 0, 40), "furnace")
        world.set_items((x, 0, 40), {0: ("sand", 64), 1: ("coal", 9)})
    world.export(tmp_path / "first")
    saved = SavedWorld(tmp_path / "first")
    with WorldCopy(saved, tmp_path / "second") as copy:
        same = saved.read([(2, 2)])
        copy.write(same, same, time=3000, ticked=[(2, 2)])
        copy.write_level(saved.level(), saved.level() | {"Time": Long(4000)})
    catch_up_world(tmp_path / "second", tmp_path / "third", workers=1)
    new = World.load(tmp_path / "third")
    assert [new.items((x, 0, 40))[2][1] for x in (40, 100)] == [5, 20]
    assert new.game_time == 4000
    assert catch_up_world(tmp_path / "third", None, workers=1).active_chunks == 0


def test_a_machine_across_two_regions_neither_loses_nor_doubles_an_item(tmp_path):
    world = World()
    hopper_clock(world, -1, 7)
    world.export(tmp_path / "old")
    catch_up_world(tmp_path / "old", tmp_path / "new", 1003, workers=1)
    ticked, new = World.load(tmp_path / "old"), World.load(tmp_path / "new")
    ticked.step(1003)
    assert [new.items((x, 0, 0)) for x in (-1, 0)] == [ticked.items((x, 0, 0)) for x in (-1, 0)]


def test_a_sea_at_the_edge_of_the_world_does_not_drain_into_its_caves(tmp_path):
    world = World()
    world.command("""fill 0 0 0 15 9 15 stone strict
        fill 0 5 0 15 9 15 water strict
        fill 0 5 0 0 5 15 kelp[age=22] strict
        fill 0 1 0 15 2 15 air strict""")
    world.export(tmp_path / "old")
    report = catch_up_world(tmp_path / "old", tmp_path / "new", WEEK, workers=1)
    assert (report.blocks, report.left) == ({"minecraft:kelp": 16, "minecraft:kelp_plant": 48}, [])


@pytest.mark.parametrize(
    ("old", "new"), [("cut_copper", "oxidized_cut_copper"), ("cauldron", "water_cauldron")]
)
def test_a_chunk_is_caught_up_for_the_weather_alone(tmp_path, old, new):
    world = World()
    world.set((5, 64, 5), old)
    world.export(tmp_path / "old")
    assert catch_up_world(tmp_path / "old", None, WEEK, workers=1).blocks == {f"minecraft:{new}": 1}


def test_bees_stay_in_their_hive_and_are_listed(tmp_path):
    world = World()
    world.command("setblock 5 0 5 bee_nest{bees:[{min_ticks_in_hive:600,entity_data:{}}]}")
    world.set((12, 0, 12), "copper_block")
    world.export(tmp_path / "old")
    report = catch_up_world(tmp_path / "old", tmp_path / "new", WEEK, workers=1)
    assert [each.name for each in report.left] == ["minecraft:bee_nest"]
    assert "Left as it was:" in report.lines()
    assert len(World.load(tmp_path / "new").to_build().block_entities[5, 0, 5]["bees"]) == 1


def test_a_dask_cluster_gives_the_same(home, tmp_path):
    from distributed import LocalCluster

    here = catch_up_world(home, tmp_path / "here", 50_000, workers=1)
    with LocalCluster(
        n_workers=1, threads_per_worker=3, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        there = catch_up_world(home, tmp_path / "there", 50_000, scheduler=cluster)
    assert there.as_json() == here.as_json()
    assert World.load(tmp_path / "there").digest() == World.load(tmp_path / "here").digest()


def test_a_flying_machine_is_left_and_listed(tmp_path):
    flying_machine(World()).export(tmp_path / "old")
    report = catch_up_world(tmp_path / "old", tmp_path / "new", 9000, workers=1)
    assert any("beyond" in each.reason for each in report.left)
    assert World.load(tmp_path / "new").blocks() == World.load(tmp_path / "old").blocks()


def test_it_goes_on_after_an_interruption_and_gives_the_same_on_two_processes(home, tmp_path):
    def interrupt(done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        catch_up_world(home, tmp_path / "new", 50_000, workers=1, progress=interrupt)
    assert not (tmp_path / "new").exists()
    resumed = catch_up_world(home, tmp_path / "new", 50_000, workers=1)
    whole = catch_up_world(home, tmp_path / "other", 50_000, workers=2)
    assert resumed.as_json() == whole.as_json()
    assert World.load(tmp_path / "new").digest() == World.load(tmp_path / "other").digest()


def test_the_command_takes_a_box_and_a_blacklist_and_has_a_dry_run(home, tmp_path, capsys):
    arguments = ["catch-up", str(home), "--hours", "9", "--workers", "1", "--dry-run"]
    with pytest.raises(SystemExit):
        main([*arguments, "--box", "0,-9,-9:33,9,9", "--blacklist", "sugar_cane", "--json"])
    report = json.loads(capsys.readouterr().out)
    assert (report["blocks"]["minecraft:wheat"], report["items"]) == (36, {})
    with pytest.raises(SystemExit):
        main(arguments)
    assert "576  iron_ingot" in capsys.readouterr().out
    assert [path.name for path in tmp_path.iterdir()] == ["home"]


@pytest.mark.parametrize("options", [{"ticks": -1}, {"blacklist": ["wheet"]}, {"dimension": "end"}])
def test_a_bad_argument_writes_nothing(home, tmp_path, options):
    with pytest.raises(TickwrightError):
        catch_up_world(home, tmp_path / "new", **options)
    assert [path.name for path in tmp_path.iterdir()] == ["home"]


def floored():
    world = World()
    world.fill((0, 0, 0), (15, 0, 15), "stone")
    return world


def caught_up(world, folder):
    world.export(folder / "old")
    report = catch_up_world(folder / "old", folder / "new", 10_000, workers=1)
    return report, World.load(folder / "new")


@pytest.mark.parametrize(
    ("kind", "plate"),
    [("armor_stand", "stone_pressure_plate"), ("cow", "light_weighted_pressure_plate")],
)
def test_a_plate_stays_down_under_a_mob_that_is_held_still(tmp_path, kind, plate):
    world = floored()
    world.set((5, 1, 5), plate)
    world.set((6, 1, 5), "redstone_lamp")
    world.summon(kind, (5.5, 1, 5.5))
    world.step(3)
    report, new = caught_up(world, tmp_path)
    assert new.get((6, 1, 5)) == "minecraft:redstone_lamp[lit=true]"
    assert new.pending_ticks() == world.pending_ticks()
    assert f"set off by the {kind} at 5,1,5" in report.left[0].reason


def test_no_block_is_pushed_into_a_mob_that_is_held_still(tmp_path):
    world = floored()
    world.set((5, 1, 5), "piston[facing=south]")
    world.set((5, 1, 6), "stone")
    world.set((4, 1, 5), "repeater[facing=west,delay=4]")
    world.set((3, 1, 5), "redstone_block")
    world.summon("chicken", (5.5, 1, 7.5))
    report, new = caught_up(world, tmp_path)
    assert new.get((5, 1, 7)) == "minecraft:air"
    assert ["bury the chicken" in each.reason for each in report.left] == [True]


def test_the_young_grow_up_inside_a_machine_and_keep_their_data(tmp_path):
    world = floored()
    world.set((5, 1, 5), "observer[facing=east]")
    world.set((6, 1, 5), "observer[facing=west]")
    world.summon("villager", (5.5, 1, 6.5), {"Age": -9000, "Xp": 7})
    world.summon("turtle", (12.5, 1, 12.5), {"Age": -9000})
    world.summon("fox", (6.5, 1, 4.5), {"Age": -24_000, "Type": "snow"})
    world.summon("tadpole", (1.5, 1, 12.5), {"Age": 500})
    report, new = caught_up(world, tmp_path)
    mobs = {nbt["id"].removeprefix("minecraft:"): nbt for nbt in new.to_build().entities}
    ages = [mobs[kind]["Age"] for kind in ("villager", "turtle", "fox", "tadpole")]
    assert (ages, mobs["villager"]["Xp"], mobs["fox"]["Type"]) == ([0, 0, -14_000, 500], 7, "snow")
    assert (report.mobs, report.left) == (4, [])


def test_a_comparator_reads_a_frame_in_a_chunk_that_is_passed_over(tmp_path):
    _, new = caught_up(frame_reader(World()), tmp_path)
    assert "power=4" in new.get((18, 1, 0))
    assert len(new.entities()) == 1


def test_an_entity_that_despawns_is_reported(tmp_path):
    world = floored()
    world.summon("trident", (5.5, 2, 5.5))
    world.summon("minecart", (9.5, 2, 9.5))
    report, _ = caught_up(world, tmp_path)
    assert report.as_json()["entities"] == {"minecraft:trident": -1}
    assert "Entities that despawned or were destroyed:" in report.lines()


def test_a_chunk_from_before_1_13_in_a_later_world_is_copied_as_it_is(tmp_path):
    world = floored()
    world.set((5, 1, 5), "cut_copper")
    world.export(tmp_path / "old")
    saved = SavedWorld(tmp_path / "old")
    section = {"Y": Byte(0), "Blocks": array("b", [1] * 4096)}
    old = {"DataVersion": 1343, "Level": {"xPos": 1, "zPos": 0, "Sections": [section]}}
    for name, data in saved.region_file("region", (0, 0)).with_chunks({(1, 0): old}).items():
        (tmp_path / "old" / saved.folders["region"] / name).write_bytes(data)
    report = catch_up_world(tmp_path / "old", tmp_path / "new", WEEK, workers=1)
    assert (report.old_chunks, report.blocks) == (1, {"minecraft:oxidized_cut_copper": 1})
    assert SavedWorld(tmp_path / "new").region_file("region", (0, 0)).read((1, 0)) == old
