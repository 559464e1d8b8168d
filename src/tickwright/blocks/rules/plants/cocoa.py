"""Cocoa hangs on the jungle log that it faces, and ripens in two steps."""

from __future__ import annotations

from functools import partial
from typing import final

from tickwright.blocks.rules.building.attached import AHEAD
from tickwright.blocks.rules.plants.crops import CropBlock
from tickwright.blocks.rules.plants.growth_stages import Crop
from tickwright.engine.native import native


@native
@final
class Cocoa(CropBlock):
    def __init__(self, crop: Crop) -> None:
        CropBlock.__init__(self, crop)
        self.where, self.checks_all_sides = AHEAD, False


BLOCKS = {"cocoa": partial(Cocoa, Crop("cocoa", 2, 1 / 5, bone_meal=(1,), soil="#supports_cocoa"))}
