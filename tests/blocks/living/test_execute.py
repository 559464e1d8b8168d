"""`execute`, with the scores, data, items and functions that it works on."""

import json

import pytest
from blocks.helpers import name

from tickwright import TickwrightError
from tickwright.blocks import World
from tickwright.blocks.nbt import to_snbt
from tickwright.errors import NotSimulatedError


@pytest.fixture
def world():
    world = World()
    world.command("scoreboard objectives add v dummy")
    return world


@pytest.fixture
def with_pack(world, tmp_path):
    def add(files=(), **functions):
        files = {path: json.dumps(data) for path, data in dict(files).items()}
        files |= {f"function/{key}.mcfunction": text for key, text in functions.items()}
        for path, text in files.items():
            (tmp_path / "data/t" / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "data/t" / path).write_text(text)
        world.functions.add(tmp_path)
        return world

    return add


def outcome(world, command):
    """Its success and its result, or None if it gave neither."""
    world.command("scoreboard players reset s v\nscoreboard players reset r v")
    world.command(f"execute store success score s v store result score r v run {command}")
    scores = world.functions.scores("v")
    return (scores["s"], scores["r"]) if "s" in scores else None


def stored(world):
    return to_snbt(world.functions.storage("t:s"))


def said(world):
    return [text for _, text in world.functions.messages]


@pytest.mark.parametrize(
    ("a", "symbol", "b", "after"),
    [
        (-7, "/=", 2, (-4, 2)),
        (-7, "%=", 2, (1, 2)),
        (7, "%=", -2, (-1, -2)),
        (2**31 - 1, "+=", 1, (-(2**31), 1)),
        (65536, "*=", 65536, (0, 65536)),
        (1, "><", 2, (2, 1)),
        (1, ">", 2, (2, 2)),
        (1, "<", 2, (1, 2)),
    ],
)
def test_scores_are_javas_ints(world, a, symbol, b, after):
    world.command(f"scoreboard players set #a v {a}\nscoreboard players set $b v {b}")
    assert world.command(f"scoreboard players operation #a v {symbol} $b v") == after[0]
    assert tuple(world.functions.scores("v").values()) == after


def test_entities_have_scores_until_they_go(world):
    world.command("summon marker 1 0 0\nsummon marker 2 0 0\nscoreboard players add @e v 2")
    world.command("scoreboard players add @n v 5")
    assert world.command("execute if entity @e[scores={v=3..}]") == 1
    assert world.command("scoreboard players operation sum v += @e v") == 9
    world.command("kill @e")
    assert world.functions.scores("v") == {"sum": 9}


@pytest.mark.parametrize(
    ("stages", "pos"),
    [
        ("positioned 1 2 3", (1.5, 2, 3.5)),
        ("positioned 1.7 2.5 -3.2 align xz", (1, 2.5, -4)),
        ("rotated 90 0 positioned ^1 ^2 ^3", (-3, 2, 1)),
        ("rotated 0 90 positioned ^ ^1 ^2", (0, -2, 1)),
        ("facing 5.0 0 0.0 positioned ^ ^ ^2", (2, 0, 0)),
        ("at @n[type=cow] positioned ^ ^ ^1", (10.5, 0, -0.5)),
        ("positioned as @n[type=cow] positioned ^ ^ ^1", (10.5, 0, 1.5)),
        ("as @n[type=cow] at @s anchored eyes positioned ^ ^ ^", (10.5, 1.3, 0.5)),
        (
            "facing entity @n[type=cow] feet rotated ~180 0 rotated as @n positioned ^ ^ ^1",
            (0, 0, -1),
        ),
        ("positioned 3.0 0 3.0 positioned over world_surface", (3, 8, 3)),
        ("in minecraft:overworld", (0, 0, 0)),
    ],
)
def test_stages_move_the_source(world, stages, pos):
    world.command("summon cow 10 0 0 {Rotation:[180f,0f]}\nsetblock 3 7 3 stone")
    world.command(f"execute {stages} run summon marker")
    assert world.entities()[1].pos == pytest.approx(pos)


def test_each_stage_is_done_for_every_source_before_the_command_runs(world):
    world.command("summon marker\nsummon marker")
    world.command("execute as @e unless score n v matches 1.. run scoreboard players add n v 1")
    assert world.functions.scores("v") == {"n": 2}


@pytest.mark.parametrize(
    ("condition", "count"),
    [
        ("block 0 0 0 #planks", 1),
        ("block 1 0 0 chest[facing=north]{Items:[{Slot:1b}]}", 1),
        ("block 1 0 0 chest{Items:[{Slot:1}]}", 0),
        ("blocks 0 0 0 0 1 0 0 5 0 all", 2),
        ("blocks 0 0 0 1 0 0 0 5 0 masked", 0),
        ("entity @e[type=#skeletons,nbt={NoAI:1b},y_rotation=-10..10]", 1),
        ("entity @e[type=!#skeletons]", 0),
        ("data block 1 0 0 Items[]", 2),
        ("items block 1 0 0 container.* #logs[count~{min:3}|custom_name]", 5),
        ("items block 1 0 0 container.* *[custom_data~{a:1b},!custom_name]", 2),
        ("items block 1 0 0 container.1 *[max_stack_size=64]", 2),
        ("biome 0 0 0 #is_overworld", 1),
        ("dimension the_nether", 0),
        ("loaded 0 0 0", 1),
        ('predicate {condition:"weather_check",raining:false}', 1),
        ("score nobody v matches ..5", 0),
    ],
)
def test_a_condition_gives_its_count(world, condition, count):
    world.command(
        "setblock 0 0 0 oak_planks\nsetblock 0 5 0 oak_planks\nsetblock 1 0 0 chest\n"
        "item replace block 1 0 0 container.0 with oak_log 5\n"
        "item replace block 1 0 0 container.1 with stick[custom_data={a:1b,b:2}] 2\n"
        "summon stray 0 1 0 {NoAI:1b}"
    )
    assert outcome(world, f"execute if {condition}") == (count > 0, count)
    assert outcome(world, f"execute unless {condition}") == (count == 0, count == 0)


@pytest.mark.parametrize(
    ("command", "after"),
    [
        ("modify storage t:s x.y[].z set value 1b", "{l:[{a:1},{a:2}],x:{y:[{z:1b}]}}"),
        ("modify storage t:s l[{a:2}].b set value 'it is'", '{l:[{a:1},{a:2,b:"it is"}]}'),
        ("modify storage t:s l[{a:3}].b set value 1", "{l:[{a:1},{a:2},{a:3,b:1}]}"),
        ("modify storage t:s l append from storage t:s l[]", "{l:[{a:1},{a:2},{a:1},{a:2}]}"),
        ("modify storage t:s l insert -2 value {}", "{l:[{a:1},{},{a:2}]}"),
        ("modify storage t:s l[] merge value {a:1}", "{l:[{a:1},{a:1}]}"),
        ("modify storage t:s {} merge value {l:5L}", "{l:5L}"),
        ('modify storage t:s "a b" set string storage t:s l[-1].a', '{l:[{a:1},{a:2}],"a b":"2"}'),
        ("remove storage t:s l[0]", "{l:[{a:2}]}"),
        ("remove storage t:s l[].a", "{l:[{},{}]}"),
        ("modify storage t:s l[0].a set value 1", None),
        ("merge storage t:s {l:[{a:1},{a:2}]}", None),
        ("remove storage t:s l[2]", None),
    ],
)
def test_data_edits_and_fails_if_nothing_changes(world, command, after):
    world.command("data merge storage t:s {l:[{a:1},{a:2}]}")
    assert outcome(world, f"data {command}")[0] == (after is not None)
    assert stored(world) == (after or "{l:[{a:1},{a:2}]}")


def test_data_get_and_store_convert_as_the_game_does(world):
    world.command('data merge storage t:s {d:-1.25d,s:"abc",a:[I;1,2]}')
    gets = ("d", "d 100", "s", "a", "a[1]", "")
    assert [world.command(f"data get storage t:s {path}") for path in gets] == [
        -2,
        -125,
        3,
        2,
        2,
        1,
    ]
    world.command("execute store result storage t:s d byte 100 run data get storage t:s s")
    world.command("execute store result storage t:s a[0] float -0.5 run data get storage t:s s")
    world.command("data modify storage t:s s set string storage t:s s 1 -1")
    assert stored(world) == '{d:44b,s:"b",a:[I;-1,2]}'


def test_a_snapshot_keeps_the_scores_and_the_storage(world):
    world.command("data merge storage t:s {l:[1]}\nscoreboard players set a v 1")
    snapshot = world.snapshot()
    for _ in range(2):
        world.command("data modify storage t:s l append value 2\nscoreboard players add a v 1")
        assert (stored(world), world.functions.scores("v")) == ("{l:[1,2]}", {"a": 2})
        world.restore(snapshot)


def test_an_entity_whose_data_changes_keeps_its_seat_score_and_identity(with_pack):
    world = with_pack(
        f="data merge entity @s {Health:3f}\ntag @s add a\nscoreboard players add @s v 1"
    )
    world.command(
        "summon minecart 0 0 0 {Passengers:[{id:pig}]}\nscoreboard players set @n[type=pig] v 4"
    )
    world.command("execute as @e[type=minecart] on passengers run function t:f")
    cart, pig = world.entities()
    assert (pig.number, pig.vehicle) == (2, cart.number)
    assert world.command("data get entity @n[tag=a,scores={v=5}] Health") == 3


def test_positions_in_data_count_as_those_in_commands_do():
    world = World(origin=(100, 0, 0))
    world.command("summon marker 2.0 0 0.0\ndata modify entity @n Pos[2] set from entity @n Pos[0]")
    assert world.entities()[0].pos == (2, 0, 2)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("say nothing", None),
        ("return 0\nreturn 1", (1, 0)),
        ("return fail", (0, 0)),
        ("execute if entity @e run return 1\nreturn 2", (1, 2)),
        ("return run execute if entity @e run say no\nreturn 2", (0, 0)),
        ("return run function t:void\nreturn 2", (0, 0)),
        ("function t:seven\nreturn run function t:seven", (1, 7)),
        ("execute if function t:seven unless function t:void run return 3", (1, 3)),
        ("scoreboard players get no such\nsetblock 0 999 0 stone\nreturn 4", (1, 4)),
    ],
)
def test_a_function_gives_what_it_returns(with_pack, body, expected):
    assert outcome(with_pack(f=body, void="say v", seven="return 7"), "function t:f") == expected


def test_macros_take_arguments_as_the_game_writes_them(with_pack):
    world = with_pack(f="say start\n$say $(a) $(b) $(c) $(d)")
    world.command('data merge storage t:s {x:{a:1b,b:0.5d,c:"some text",d:[2.0f]}}')
    world.command("function t:f with storage t:s x")
    with pytest.raises(TickwrightError, match="needs the argument 'b'"):
        world.command("function t:f {a:1}")
    assert said(world) == ["start", "1 .5 some text [2.0f]"]


def test_recursion_is_not_limited_by_pythons_stack(with_pack):
    world = with_pack(
        f="scoreboard players add n v 1\nexecute if score n v matches ..4999 run function t:f"
    )
    world.command("function t:f")
    assert world.functions.scores("v") == {"n": 5000}


@pytest.mark.parametrize(
    "line",
    [
        "data modify storage t:s l append from storage t:s l[]",
        "data modify storage t:s l append from storage t:s l",
        "fill 0 0 0 30 30 30 air",
        "execute as @e run summon marker",
    ],
)
def test_what_grows_without_end_is_stopped(with_pack, monkeypatch, line):
    monkeypatch.setattr("tickwright.blocks.server.commands.functions.MOST_STEPS_IN_A_TICK", 9000)
    world = with_pack(f=f"{line}\nfunction t:f")
    with pytest.raises(TickwrightError, match="9,000 steps"):
        world.command("data merge storage t:s {l:[[1,2]]}\nsummon marker\nfunction t:f")


def test_a_command_that_is_not_simulated_matters_only_if_it_is_reached(with_pack):
    world = with_pack(f="execute as @e run advancement revoke @s everything")
    world.command("function t:f\nsummon marker")
    with pytest.raises(NotSimulatedError, match=r"f\.mcfunction line 1.*command:advancement"):
        world.command("function t:f")


def test_a_packs_tags_predicates_and_loot_tables_are_used(with_pack, tmp_path):
    diamonds = {"pools": [{"rolls": 2, "entries": [{"type": "item", "name": "diamond"}]}]}
    (tmp_path / "data/minecraft/loot_table/blocks").mkdir(parents=True)
    (tmp_path / "data/minecraft/loot_table/blocks/dirt.json").write_text(json.dumps(diamonds))
    world = with_pack(
        {
            "tags/block/soft.json": {"values": ["#minecraft:wool", "dirt"]},
            "predicate/rich.json": {
                "condition": "entity_scores",
                "entity": "this",
                "scores": {"v": 3},
            },
            "item_modifier/more.json": {"function": "set_count", "count": 4, "add": True},
        }
    )
    world.command("setblock 0 0 0 dirt\nfill 0 0 0 1 0 0 air replace #t:soft destroy")
    assert [entity.item for entity in world.entities()] == [("minecraft:diamond", 1)] * 2
    world.command(
        "scoreboard players set @n v 3\nitem modify entity @e[predicate=t:rich] contents t:more"
    )
    assert sorted(entity.item[1] for entity in world.entities()) == [1, 5]


def test_a_player_is_given_items_and_cleared_of_them(world):
    world.players.add("Alex", (0, 0, 0))
    world.command(
        "give Alex ender_pearl 20\ngive @a stone\nitem replace entity Alex armor.head with stone"
    )
    assert world.command("execute if items entity Alex hotbar.1 ender_pearl") == 4
    assert world.command("data get entity Alex SelectedItem.count") == 16
    assert [world.command(f"clear Alex {what}") for what in ("stone 0", "ender_pearl 17", "")] == [
        2,
        17,
        5,
    ]
    world.command("give Alex saddle 38")
    assert [entity.item for entity in world.entities()[1:]] == [("minecraft:saddle", 1)] * 2


def test_loot_goes_into_a_container_or_onto_the_ground(world):
    world.command("setblock 0 0 0 barrel\nsetblock 1 0 0 stone\nsummon sheep 5 0 0 {Color:14b}")
    world.command("loot insert 0 0 0 mine 1 0 0\nloot insert 0 0 0 mine 1 0 0")
    world.command(
        "loot replace block 0 0 0 container.5 mine 1 0 0 shears[enchantments={silk_touch:1}]"
    )
    assert world.items((0, 0, 0)) == {0: ("minecraft:cobblestone", 2), 5: ("minecraft:stone", 1)}
    world.command("loot spawn 9 9 9 kill @n")
    assert {e.item[0] for e in world.entities()[1:]} == {"minecraft:mutton", "minecraft:red_wool"}


def test_damage_and_effects_act_on_a_mob(world):
    world.command("setblock 0 -1 0 stone\nsummon cow 0 0 0\ndamage @n 3")
    assert world.command("data get entity @n Health") == 7
    assert world.command("effect give @e regeneration 10 5") == 1
    world.step(10)
    assert world.command("data get entity @n Health") == 10
    assert [world.command("effect clear @e") for _ in range(2)] == [1, 0]


def test_a_players_effect_runs_out(world):
    world.players.add("Alex", (0, 0, 0))
    world.command("effect give Alex speed 1")
    world.step(15)
    assert world.command("data get entity Alex active_effects[0].duration") == 5
    world.step(5)
    assert world.command("execute if data entity Alex active_effects") == 0


def test_ride_mounts_but_makes_no_loop(world):
    world.command("summon pig 0 0 0\nsummon minecart 5 0 0")
    assert world.command("ride @n[type=pig] mount @n[type=minecart]") == 1
    assert world.command("ride @n[type=minecart] mount @n[type=pig]") == 0
    assert world.entities()[0].vehicle == 2
    assert [world.command("ride @n[type=pig] dismount") for _ in range(2)] == [1, 0]


def test_random_values_fill_their_range_and_a_sequence_repeats(world):
    assert {world.command("random value 1..3") for _ in range(50)} == {1, 2, 3}

    def draws():
        world.command("random reset t:dice 5")
        return [world.command("random value 1..1000 t:dice") for _ in range(3)]

    assert draws() == draws()
    assert len(set(draws())) == 3


def test_spreadplayers_finds_safe_ground(world):
    world.command(
        "fill -9 4 -9 9 4 9 stone\nfill -9 4 -9 -1 4 9 lava strict\n" + "summon marker\n" * 4
    )
    assert world.command("spreadplayers 0 0 3 9 false @e") == 4
    places = [entity.pos for entity in world.entities()]
    assert all(
        y == 5 and name(world, (int(x), 4, int(z // 1))) == "stone" and x > 0 for x, y, z in places
    )
    assert len(set(places)) == 4


def test_what_is_only_shown_is_recorded(world):
    world.command("scoreboard players set a v 4\ndata merge storage t:s {x:[1b]}")
    world.command(
        'tellraw @a ["a is ",{"score":{"name":"a","objective":"v"}},{"nbt":"x","storage":"t:s"}]'
    )
    world.command('title @a actionbar {text:"hi",extra:["!"]}\nparticle flame ~ ~ ~')
    assert said(world) == ["a is 4[1b]", "hi!", "particle flame ~ ~ ~"]


def test_a_scale_may_have_any_number_of_decimals(world):
    world.command("data modify storage t:s x set value 4722366482869645213696.0d")
    tiny = ".000000000000000000000211758236813575084767080625169910490512847900390625"
    assert world.command(f"data get storage t:s x {tiny}") == 1


def test_no_selector_finds_a_dying_mob(world):
    world.command("summon pig\ndamage @n 100")
    assert world.command("execute if entity @e[type=pig]") == 0


def test_a_boat_is_controlled_by_its_first_rider_and_a_cart_by_none(world):
    world.command("summon oak_boat 0 0 0 {Passengers:[{id:pig}]}")
    world.command("summon minecart 9 0 0 {Passengers:[{id:cow}]}")
    world.command("execute as @e on controller run tag @s add pilot")
    assert world.command("execute if entity @e[tag=pilot]") == 1
    assert world.command("execute if entity @e[tag=pilot,type=pig]") == 1


def test_teams_boss_bars_and_the_difficulty_are_kept(world):
    before = world.snapshot()
    world.command("""
        summon marker
        team add red
        team join red @e
        bossbar add t:bar "Left"
        execute store result bossbar t:bar value if entity @e[team=red]
        difficulty hard
    """)
    asked = ("team list red", "bossbar get t:bar value", "bossbar get t:bar max", "difficulty")
    assert list(map(world.copy().command, asked)) == [1, 1, 100, 3]
    assert world.command("team remove red\nexecute if entity @e[team=]") == 1
    world.restore(before)
    assert list(map(world.command, ("team list", "bossbar list", "difficulty"))) == [0, 0, 2]


def test_a_struck_mob_knows_its_attacker_and_turns_on_it(world):
    world.command("fill -3 -1 -3 3 -1 3 stone\nsummon iron_golem 0 0 0\nsummon cow 2 0 0")
    world.command("damage @n[type=iron_golem] 1 mob_attack by @n[type=cow]")
    world.step(4)
    for relation in ("attacker", "target"):
        asked = f"execute as @n[type=iron_golem] on {relation} if entity @s[type=cow]"
        assert world.command(asked) == 1


def test_damage_from_a_point_knocks_a_mob_away_from_it(world):
    world.command("summon cow 0.0 0 0.0\ndamage @n 1 mob_attack at 5.0 0 0.0")
    assert world.entities()[0].velocity[::2] == pytest.approx((-0.4, 0))


READS = [
    "scoreboard players get alex own",
    "scoreboard players add alex own 1",
    "scoreboard players operation sum v += alex own",
    "execute if score alex own matches 1.. run say yes",
    "execute as @a[scores={own=1..}] run say yes",
]


def with_criterion(criterion, **options):
    world = World(**options)
    world.command(f"scoreboard objectives add v dummy\nscoreboard objectives add own {criterion}")
    world.players.add("alex", (0.5, 1, 0.5))
    world.command("scoreboard players set alex own 3")
    return world


@pytest.mark.parametrize("read", READS)
@pytest.mark.parametrize("criterion", ["health", "minecraft.mined:minecraft.stone"])
def test_a_score_that_follows_a_player_stops_the_run_when_it_is_read(criterion, read, tmp_path):
    with_criterion(criterion).save(tmp_path / "w.tickwright")
    with pytest.raises(NotSimulatedError, match=f"criterion {criterion}.*player:statistics"):
        World.load(tmp_path / "w.tickwright").command(read)
    with_criterion(criterion, inert=["player:statistics"]).command(read)


@pytest.mark.parametrize(
    "criterion", ["trigger", "deathCount", "minecraft.used:minecraft.carrot_on_a_stick"]
)
def test_a_score_that_a_scripted_player_never_changes_can_be_read(criterion):
    world = with_criterion(criterion)
    world.command(READS[2])
    assert world.functions.scores("v") == {"sum": 3}


def test_another_holder_has_no_statistics_and_a_removed_objective_has_no_criterion():
    world = with_criterion("health")
    world.command("scoreboard players add total own 2\nscoreboard objectives remove own")
    world.command("scoreboard objectives add own dummy\nscoreboard players add alex own 1")
    assert world.functions.scores("own") == {"alex": 1}
