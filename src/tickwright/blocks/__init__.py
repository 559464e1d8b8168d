"""Minecraft Java contraptions, run tick for tick as the game would."""

from __future__ import annotations

from tickwright.blocks.custom.block import Block
from tickwright.blocks.item_stack import ItemStack
from tickwright.blocks.kernel.entities import EntityView
from tickwright.blocks.rules.plants.growth_stages import Crop
from tickwright.blocks.world import Brightness, Forecast, World

__all__ = ["Block", "Brightness", "Crop", "EntityView", "Forecast", "ItemStack", "World"]
