"""`Crop`: growth by stages, as data. Ticking, catching up and bone meal all read the same one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Crop:
    """A block whose property counts up by one on some random ticks.

    Give it to `World(custom=[...])`, which raises `TickwrightError` if a field is out of range.

    Attributes:
        name: With a namespace of your own. A name of the game's replaces that block's growth.
        steps: How many it takes from age 0 to ripe, up to 99.
        chance: Of a step on a random tick: one number, or one for each step.
        farmland: Whether the chance is also scaled by the farmland and by crowding, as for wheat.
        light: The least that it grows in, whatever the time of day.
        light_above: Whether that is measured in the block above it.
        bone_meal: The steps that one bone meal gives: any of these, with equal odds.
        becomes: The block that the last step turns it into, if any.
        property: The property that counts the steps.
        soil: For a new block, the blocks and `#tags` that it stands on, separated by spaces.
        drops: For a new block, the `(item, count)` pairs that it drops when ripe.
        seed: For a new block, the item that it drops before then.
    """

    name: str
    steps: int
    chance: float | Sequence[float] = 1.0
    farmland: bool = False
    light: int = 0
    light_above: bool = False
    bone_meal: Sequence[int] = ()
    becomes: str | None = None
    property: str = "age"
    soil: str | None = None
    drops: Sequence[tuple[str, int]] = ()
    seed: str | None = None

    def chances(self) -> list[float]:
        """The chance of each step in turn."""
        if isinstance(self.chance, Sequence):
            return [float(chance) for chance in self.chance]
        return [float(self.chance)] * self.steps
