"""The behaviours whose rules may be memoised. A subclass does not inherit its place here.

A `PURE` block's answers to updates depend only on the cells that it reaches with `beside`, and on
the questions in `Access`. It may write blocks and ask for ticks and events. It may not read the
time, a game rule, an entity or a block entity, or keep anything in the behaviour. The one exception
is that a hopper tells its block entity of its lock, so a replay calls its `on_place`.

A `MEMOISED` block's tile tick, block event or landing is pure in the same way. Either may still
break a block, draw a random number or add an entity: such an action is then not remembered.
"""

from __future__ import annotations

from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.properties import Role
from tickwright.blocks.rules.building.attached import Attached
from tickwright.blocks.rules.building.fence import Fence, Wall
from tickwright.blocks.rules.building.head import Head
from tickwright.blocks.rules.building.lightning_rod import LightningRod
from tickwright.blocks.rules.building.scaffolding import Scaffolding
from tickwright.blocks.rules.building.stairs import Stairs
from tickwright.blocks.rules.containers.barrel import Barrel
from tickwright.blocks.rules.containers.composter import Composter
from tickwright.blocks.rules.containers.crafter import Crafter
from tickwright.blocks.rules.containers.dispenser.dispenser import Dispenser
from tickwright.blocks.rules.containers.dropper import Dropper
from tickwright.blocks.rules.containers.furnace import Furnace
from tickwright.blocks.rules.containers.hopper import Hopper
from tickwright.blocks.rules.fluids.cauldron import Cauldron
from tickwright.blocks.rules.fluids.water import Water
from tickwright.blocks.rules.pistons.moving_block import MovingBlock
from tickwright.blocks.rules.pistons.piston import Piston, PistonHead
from tickwright.blocks.rules.pistons.push_plan import Sticky
from tickwright.blocks.rules.plants.leaves import Leaves
from tickwright.blocks.rules.redstone.comparator import Comparator
from tickwright.blocks.rules.redstone.comparator_readings import ComparatorReadable
from tickwright.blocks.rules.redstone.doors import Door, FenceGate, Trapdoor
from tickwright.blocks.rules.redstone.lamps import Bulb, Lamp
from tickwright.blocks.rules.redstone.lever_and_buttons import Button, Lever
from tickwright.blocks.rules.redstone.note_block import NoteBlock
from tickwright.blocks.rules.redstone.observer import Observer
from tickwright.blocks.rules.redstone.pressure_plates import PressurePlate
from tickwright.blocks.rules.redstone.rail import PlainRail
from tickwright.blocks.rules.redstone.redstone_block import RedstoneBlock
from tickwright.blocks.rules.redstone.repeater import Repeater
from tickwright.blocks.rules.redstone.target import Target
from tickwright.blocks.rules.redstone.torch import Torch
from tickwright.blocks.rules.terrain.falling import Falling
from tickwright.blocks.rules.terrain.grass_block import GrassBlock
from tickwright.blocks.speed.dust import FastDust
from tickwright.blocks.speed.rails import FastPoweredRail

# fmt: off
MEMOISED = (
    Comparator, Lamp, Leaves, LightningRod, MovingBlock, Observer, Piston, Repeater, Scaffolding,
)
PURE = (
    Attached, Barrel, Behaviour, Bulb, Button, Cauldron, ComparatorReadable, Composter, Crafter,
    Dispenser, Door, Dropper, Falling, FastDust, FastPoweredRail, Fence, FenceGate, Furnace,
    GrassBlock, Head, Hopper, Lever, NoteBlock, PistonHead, PlainRail, PressurePlate,
    RedstoneBlock, Stairs, Sticky, Target, Torch, Trapdoor, Wall, Water,
)
# fmt: on
PURITY: dict[type[Behaviour], int] = {
    **dict.fromkeys(PURE, Role.PURE),
    **dict.fromkeys(MEMOISED, Role.PURE | Role.MEMOISED),
}
