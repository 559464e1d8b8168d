"""The behaviours that take a rule's place when a world has its shortcuts."""

from __future__ import annotations

from collections.abc import Callable

from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.physics.inventory.container_block import ContainerBlock
from tickwright.blocks.physics.inventory.inventory import Inventory
from tickwright.blocks.registry import BlockType
from tickwright.blocks.rules.containers.brewing_stand import BrewingStandBlockEntity
from tickwright.blocks.rules.containers.campfire import CampfireBlockEntity
from tickwright.blocks.rules.containers.chest import ChestBlockEntity
from tickwright.blocks.rules.containers.furnace import FurnaceBlockEntity
from tickwright.blocks.rules.containers.hopper import HopperBlockEntity
from tickwright.blocks.rules.redstone.dust import Dust
from tickwright.blocks.rules.redstone.rail import PoweredRail
from tickwright.blocks.speed.containers.brewing_stand import SleepingBrewingStand
from tickwright.blocks.speed.containers.campfire import SleepingCampfire
from tickwright.blocks.speed.containers.chest import WatchedChest
from tickwright.blocks.speed.containers.furnace import SleepingFurnace
from tickwright.blocks.speed.containers.hopper import SleepingHopper
from tickwright.blocks.speed.dust import FastDust
from tickwright.blocks.speed.rails import FastPoweredRail

Chooser = Callable[[BlockType], Behaviour]
FASTER: dict[type[Behaviour], Callable[[], Behaviour]] = {
    Dust: FastDust,
    PoweredRail: FastPoweredRail,
}
SLEEPING: dict[object, Callable[..., Inventory]] = {
    BrewingStandBlockEntity: SleepingBrewingStand,
    CampfireBlockEntity: SleepingCampfire,
    ChestBlockEntity: WatchedChest,
    FurnaceBlockEntity: SleepingFurnace,
    HopperBlockEntity: SleepingHopper,
}


def with_sleep(behaviour: Behaviour) -> Behaviour:
    """Gives a container the block entity that sleeps, if it has one."""
    sleeping = SLEEPING.get(getattr(behaviour, "inventory_class", None))
    if sleeping is not None and isinstance(behaviour, ContainerBlock):
        behaviour.inventory_class = sleeping
    return behaviour


def with_shortcuts(choose: Chooser, shortcuts: bool) -> Chooser:
    def faster(kind: BlockType) -> Behaviour:
        behaviour = with_sleep(choose(kind))
        make = FASTER.get(type(behaviour))
        return behaviour if make is None else make()

    return faster if shortcuts else choose
