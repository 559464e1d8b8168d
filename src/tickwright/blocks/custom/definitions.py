"""`Definitions`: checks what a user has defined, and gives a world its types and rules."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwright.blocks.custom.adapter import CustomBlock, CustomCrop
from tickwright.blocks.custom.block import Block, Value
from tickwright.blocks.custom.site import text_of, value_of
from tickwright.blocks.kernel.behaviour import Behaviour
from tickwright.blocks.kernel.block_set import full_names
from tickwright.blocks.registry import BlockType, Trait, block_type, complete_state, parse_state
from tickwright.blocks.registry.tables import NAMESPACE, full_name
from tickwright.blocks.rules.catalogue import behaviour_of
from tickwright.blocks.rules.plants.crops import CropBlock
from tickwright.blocks.rules.plants.growth_stages import Crop
from tickwright.blocks.rules.random_ticks.table import Overrides
from tickwright.blocks.rules.terrain.farmland import Farmland
from tickwright.engine.arguments import whole_number
from tickwright.errors import TickwrightError

MOST_STATES = 4096
MOST_STEPS = 99
WORD = re.compile(r"[a-z0-9_]+")
NAME = re.compile(r"[a-z0-9_.-]+:[a-z0-9_./-]+")


class CustomType(BlockType):
    """Every state has the physics of one state of a block of the game's."""

    def __init__(self, name: str, properties: Mapping[str, Iterable[Value]], like: str) -> None:
        values = {key: [*map(text_of, islice(v, MOST_STATES + 1))] for key, v in properties.items()}
        words = [*values, *(word for each in values.values() for word in each)]
        if not NAME.fullmatch(name) or name.startswith(NAMESPACE):
            raise TickwrightError(f"a new block needs a namespace, as in 'mod:pulser': {name!r}")
        if not all(map(WORD.fullmatch, words)) or any(len({*v}) != len(v) for v in values.values()):
            raise TickwrightError(f"the properties of {name} must be distinct lower-case words")
        if not 1 <= prod(map(len, values.values())) <= MOST_STATES:
            raise TickwrightError(f"{name} must have from 1 to {MOST_STATES:,} states")
        model_name, model_state = parse_state(complete_state(like))
        model = block_type(model_name)
        if model is None:
            raise TickwrightError(f"{name} must be like one of the game's blocks, not {like}")
        super().__init__(name, values, 0, known=False)
        self.known, self._model, self._index = True, model, model.index(model_state)
        for fact in ("resistance", "hardness", "friction", "speed_factor", "jump_factor"):
            setattr(self, fact, getattr(model, fact))

    def _column(self, which: int, dtype: type) -> NDArray[Any]:
        value = int(self._model._column(which, dtype)[self._index])
        return np.full(self.count, value & ~Trait.HAS_BLOCK_ENTITY if which == 0 else value, dtype)


class Definitions:
    def __init__(self, custom: Iterable[Crop | Block | type[Block]]) -> None:
        self.types: dict[str, BlockType] = {}
        self.overrides: Overrides = {}
        self._farmland_crops: list[str] = []
        self._behaviours: dict[str, Callable[[], Behaviour]] = {}
        for each in custom if isinstance(custom, Iterable) else [custom]:
            made = each() if isinstance(each, type) and issubclass(each, Block) else each
            if not isinstance(made, Crop | Block) or not isinstance(getattr(made, "name", 0), str):
                raise TickwrightError(f"custom takes named Crops and Block classes, not {each!r}")
            name = full_name(made.name)
            if name in self.types or name in self.overrides:
                raise TickwrightError(f"{name} is defined twice")
            if isinstance(made, Crop):
                self._add_crop(name, made)
            else:
                self._add_block(name, made)

    def behaviour_of(self, kind: BlockType) -> Behaviour:
        make = self._behaviours.get(kind.name) if kind.known else None
        return make() if make else behaviour_of(kind)

    def _add_block(self, name: str, block: Block) -> None:
        kind = self.types[name] = CustomType(name, block.properties, block.like)
        self._behaviours[name] = partial(CustomBlock, block)
        for index in range(kind.count):  # now, while an error can leave no world half made
            state = {key: value_of(text) for key, text in kind.values(index).items()}
            whole_number(block.signal(state), f"the signal of {name}", 0, 15)

    def _add_crop(self, name: str, crop: Crop) -> None:
        _check(name, crop)
        if crop.farmland:
            self._farmland_crops.append(name)
            self._behaviours["minecraft:farmland"] = partial(
                Farmland, " ".join(self._farmland_crops)
            )
        stages = crop.steps + (crop.becomes is None)
        kind = block_type(name)
        if kind is None:
            self.types[name] = CustomType(name, {crop.property: range(stages)}, "wheat")
            self._behaviours[name] = partial(CustomCrop, crop)
        elif len(kind.properties.get(crop.property, ())) != stages:
            raise TickwrightError(f"{name} has no property {crop.property} with {stages} values")
        else:
            own = behaviour_of(kind)  # a stem still bears fruit, and a pitcher still needs room
            self.overrides[name] = partial(
                type(own) if isinstance(own, CropBlock) else CropBlock, crop
            )


def _check(name: str, crop: Crop) -> None:
    whole_number(crop.steps, f"the steps of {name}", 1 + (crop.becomes is not None), MOST_STEPS)
    whole_number(crop.light, f"the light of {name}", 0, 15)
    try:
        chances = crop.chances()
        for dose in crop.bone_meal:
            whole_number(dose, f"a dose of bone meal for {name}", 0, MOST_STEPS)
        for _, count in crop.drops:
            whole_number(count, f"a count that {name} drops", 0, 10_000)
        for soil in full_names(crop.soil or ""):
            complete_state(soil)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise TickwrightError(f"the chance, bone_meal, drops or soil of {name} is wrong") from error
    if len(chances) != crop.steps or not all(0 <= chance <= 1 for chance in chances):
        raise TickwrightError(f"{name} needs a chance from 0 to 1, or one for each of its steps")
    if crop.becomes is not None:
        complete_state(crop.becomes)
