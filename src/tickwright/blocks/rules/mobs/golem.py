"""A carved pumpkin wakes the body that it is put on, whichever way up that lies."""

from __future__ import annotations

from typing import final

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.directions import CLOCKWISE, opposite
from tickwright.blocks.kernel.flags import CLIENTS
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Prop
from tickwright.blocks.kernel.states import AIR, States
from tickwright.blocks.nbt import Byte
from tickwright.blocks.physics.block_pattern import BlockPattern
from tickwright.blocks.rules.building.copper import copper_ages
from tickwright.blocks.rules.containers.chest import LEFT, RIGHT, SINGLE, CopperChest
from tickwright.engine.native import native

WEATHERING = ("unaffected", "exposed", "weathered", "oxidized")
HEADS = "carved_pumpkin jack_o_lantern"
# Each golem's figure from the top, and what its body is made of. "^" is the head, and "~" air.
GOLEMS = {
    "minecraft:snow_golem": (("^", "#", "#"), "snow_block"),
    "minecraft:iron_golem": (("~^~", "###", "~#~"), "iron_block"),
    "minecraft:copper_golem": (("^", "#"), "#copper"),
}


@native
@final
class GolemHead(Behaviour):
    _golems: dict[str, BlockPattern]
    _bodies: list[BlockPattern]  # the same figures, with anything for a head

    def __init__(self) -> None:
        self._golems, self._bodies = {}, []
        for name, (rows, body) in GOLEMS.items():
            self._golems[name] = BlockPattern(rows, {"^": HEADS, "#": body, "~": "air"})
            self._bodies.append(BlockPattern(rows, {"#": body, "~": "air"}))

    def has_body_near(self, level: Level, cell: int) -> bool:
        for each in self._bodies:
            body: BlockPattern = each
            if body.find(level, cell):
                return True
        return False

    def on_place(self, level: Level, cell: int, state: int, old: int, moved: bool) -> None:
        if level.states.same_block(old, state):
            return
        for name in self._golems:
            golem: BlockPattern = self._golems[name]
            cells = golem.find(level, cell)
            if not cells:
                continue
            if name == "minecraft:copper_golem":
                self._spawn_copper_golem(level, cells)
            else:
                made: Nbt = {"PlayerCreated": Byte(1)} if name == "minecraft:iron_golem" else {}
                feet = cells[(golem.width // 2 + 1) * golem.height - 1]
                self._spawn(level, made | {"id": name}, cells, feet)
            return

    def _spawn(self, level: Level, golem: Nbt, cells: list[int], feet: int) -> None:
        for part in cells:
            level.set(part, AIR, CLIENTS)
        place = [level.x(feet) + 0.5, level.y(feet) + 0.05, level.z(feet) + 0.5]
        level.entities.summon(level, golem | {"Pos": place})
        for part in cells:
            level.update_around(part, AIR)

    def _spawn_copper_golem(self, level: Level, cells: list[int]) -> None:
        """It stands where the pumpkin was. The copper becomes a chest, as weathered as itself."""
        head, body, states = cells[0], cells[1], level.states
        facing: int = states.get(level.state(head), Prop.FACING)
        age = _weathering(states, level.state(body))
        golem: Nbt = {"id": "minecraft:copper_golem", "weather_state": WEATHERING[age]}
        self._spawn(level, golem, cells, head)
        half: int = SINGLE
        for joined in (LEFT, RIGHT):
            side = CLOCKWISE[facing] if joined == LEFT else opposite(CLOCKWISE[facing])
            other = level.state_beside(body, side)
            is_free: bool = states.get(other, Prop.TYPE) == SINGLE == half
            is_free = is_free and states.get(other, Prop.FACING) == facing
            if is_free and isinstance(level.behaviour(other), CopperChest):
                half, age = joined, min(age, _weathering(states, other))
        chest = level.named(f"minecraft:{WEATHERING[age] + '_' if age else ''}copper_chest")
        chest = states.put(states.put(chest, Prop.FACING, facing), Prop.TYPE, half)
        level.set(body, chest, CLIENTS)


@native
def _weathering(states: States, state: int) -> int:
    return copper_ages()[states.type_of(state).name.replace("waxed_", "")][0]


BLOCKS = {HEADS: GolemHead}
