import pytest
from blocks.helpers import built
from blocks.measuring import DOOR, answer, observer_clock, refusal

from tickwright.blocks.analysis.contents.materials import materials
from tickwright.blocks.analysis.diff import differences
from tickwright.blocks.analysis.info import describe
from tickwright.blocks.formats import read_build, write_build


def test_info_gives_size_counts_and_inputs_with_their_signs(cli):
    info = answer(cli, "info", DOOR)
    assert (info["size"], info["blocks"]["minecraft:sticky_piston"]) == ([8, 5, 3], 4)
    assert [(each["pos"], each["sign"]) for each in info["inputs"]] == [([7, 2, 2], "Open")]
    assert info["not_simulated"] == []


def test_a_signs_text_cannot_drive_the_terminal(cli, tmp_path):
    build = read_build(DOOR)
    build.block_entities[7, 3, 2] = {"front_text": {"messages": ["\x1b[2Jhi", "", "", ""]}}
    write_build(build, tmp_path / "door.nbt")
    assert "\\x1b[2Jhi" in cli("info", tmp_path / "door.nbt")[1]


def test_info_lists_what_is_not_simulated():
    build = built({(0, 0, 0): "structure_block", (1, 0, 0): "dirt"}, floor=False).to_build()
    build.palette[build.palette.index("minecraft:dirt")] = "mod:gear"
    build.entities = [{"id": name, "Pos": [2.5, 0, -0.5]} for name in ("mod:bot", "minecraft:tnt")]
    assert {gap.name: gap.first for gap in describe(build).not_simulated} == {
        "minecraft:structure_block": (0, 0, 0),
        "mod:gear": (1, 0, 0),
        "mod:bot": (2, 0, -1),
    }


def test_materials_are_items_and_not_blocks():
    world = built(
        {
            (0, 0, 0): "stone_slab[type=double]",
            (0, 1, 0): "redstone_wire",
            (2, 0, 0): "potted_poppy",
            (4, 0, 0): "redstone_block",
            (5, 0, 0): "piston[facing=up]",
            (7, 0, 0): "candle[candles=3]",
        }
    )
    found = {item[10:]: placed for item, placed, _ in materials(world.to_build())}
    del found["stone"]
    singles = dict.fromkeys(["redstone", "flower_pot", "poppy", "redstone_block", "piston"], 1)
    assert found == {"stone_slab": 2, "candle": 3, **singles}


def test_materials_include_what_is_inside_a_box_in_a_chest():
    world = built({(0, 0, 0): "chest"}, floor=False)
    inside = '{"minecraft:container":[{slot:0,item:{id:"minecraft:chest",count:40}}]}'
    world.set_items((0, 0, 0), {0: ("shulker_box", 1, inside), 1: ("chest", 2)})
    assert materials(world.to_build()) == [
        ("minecraft:chest", 1, 42),
        ("minecraft:shulker_box", 0, 1),
    ]


def test_diff_lists_blocks_contents_and_entities():
    world = built({(0, 0, 0): "barrel", (1, 0, 0): "dirt", (2, 0, 0): "repeater"})
    before = world.to_build()
    world.set_items((0, 0, 0), {3: ("stick", 5)})
    world.set((1, 0, 0), "air")
    world.set((-9, 4, 0), "glass")
    world.use((2, 0, 0))
    world.summon("minecart", (1.5, 0, 0.5))
    assert [" ".join(line.split()) for line in differences(before, world.to_build()).lines()] == [
        "-9,4,0 air -> glass",
        "1,0,0 dirt -> air",
        "0,0,0 slot 3: nothing -> 5 stick",
        "+ minecart at 1.5,0.0,0.5",
        "2,0,0 repeater: delay 1 -> 2",
    ]


def test_a_number_that_is_zero_or_missing_is_shown_as_zero():
    world = built({(0, 0, 0): "comparator"})
    lit, dark, bare = (world.to_build() for _ in range(3))
    for build, data in (lit, {"OutputSignal": 3}), (dark, {"OutputSignal": 0}), (bare, {}):
        build.block_entities[0, 0, 0] = {"id": "minecraft:comparator", **data}
    assert differences(lit, dark).contents == [((0, 0, 0), "OutputSignal", "3", "0")]
    assert differences(bare, lit).contents == [((0, 0, 0), "OutputSignal", "0", "3")]
    assert not differences(dark, bare)


def test_a_renamed_item_is_a_difference():
    world = built({(0, 0, 0): "barrel"})
    world.set_items((0, 0, 0), {0: ("stick", 1)})
    before = world.to_build()
    world.set_items((0, 0, 0), {0: ("stick", 1, '{"minecraft:custom_name":"filter"}')})
    assert "filter" in differences(before, world.to_build()).contents[0].after


@pytest.mark.parametrize("extension", ["litematic", "schem", "nbt", "snbt"])
def test_a_converted_file_does_not_differ(cli, tmp_path, extension):
    answer(cli, "convert", DOOR, tmp_path / f"door.{extension}")
    assert answer(cli, "diff", DOOR, tmp_path / f"door.{extension}", "--exit-code")["same"]


def test_diff_ends_with_status_one_only_if_asked(cli, tmp_path):
    answer(cli, "run", DOOR, "--use", "lever", "--save", tmp_path / "open.tickwright")
    assert not answer(cli, "diff", DOOR, tmp_path / "open.tickwright")["same"]
    answer(cli, "diff", DOOR, tmp_path / "open.tickwright", "--exit-code", status=1)


def test_convert_turns_and_crops(cli, tmp_path):
    options = ["--box", "0,0,0:4,1,2", "--rotate", 90]
    assert answer(cli, "convert", DOOR, tmp_path / "part.schem", *options)["size"] == [3, 2, 5]


def test_convert_says_when_the_format_has_no_place_for_pending_ticks(cli, tmp_path):
    clock = observer_clock(tmp_path)
    assert "pending tick" in cli("convert", clock, tmp_path / "clock.schem")[1]
    assert answer(cli, "convert", clock, tmp_path / "clock.litematic")["lost_ticks"] == 0


def test_convert_refuses_an_unknown_extension(cli, tmp_path):
    assert ".litematic" in refusal(cli, "convert", DOOR, tmp_path / "door.txt")
