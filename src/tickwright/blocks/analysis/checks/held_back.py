"""Whether a wrong state in a file is why a run did next to nothing."""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import replace

from tickwright.blocks.analysis.checks.inspection import update_each
from tickwright.blocks.analysis.checks.warnings import BuildWarning, flaws
from tickwright.blocks.analysis.diff import Differences, differences
from tickwright.blocks.analysis.naming.notation import block_name
from tickwright.blocks.analysis.play import Play
from tickwright.blocks.build import Pos
from tickwright.blocks.controls import level_of
from tickwright.blocks.formats.boxes import size_of
from tickwright.blocks.kernel.access import cell_of
from tickwright.errors import TickwrightError

WIRING = ("lever", "button", "note_block", "redstone_wire", "repeater", "comparator", "torch")
OUT_OF_DATE = ("stale_shape", "out_of_step", "waiting_piston")  # what an update puts right
TRIAL_TICKS = 100
MOST_BLOCKS = 250_000  # in the build's box: a larger one is not run a second time


def held_back_by(play: Play, changes: Differences) -> BuildWarning | None:
    """If only wiring changed, but more does without its flaws: the one nearest the action."""
    scenario, box = play.scenario, play.world.box
    if _acted(changes) or scenario.start != "saved" or scenario.has_begun or box is None:
        return None
    if math.prod(size_of(*box)) > MOST_BLOCKS:
        return None
    with suppress(TickwrightError):  # the run that was asked for has succeeded
        found = [each for each in flaws(scenario.load()) if each.kind in OUT_OF_DATE]
        pistons = [each for each in found if each.kind == "waiting_piston"]
        others = [each for each in found if each.kind != "waiting_piston"]
        for suspects, nudged in ((others, []), (pistons, pistons)):
            if suspects and _does_more(play, [each.pos for each in nudged]):
                reached = [each.pos for each in changes.blocks[:64]] or [box[0]]
                found = [each._replace(pos=play.unplace(each.pos)) for each in suspects]
                return min(found, key=lambda each: min(math.dist(each.pos, at) for at in reached))
    return None


def _does_more(play: Play, pistons: list[Pos]) -> bool:
    """With `start="built"`, and an update for those pistons."""
    trial = replace(play.scenario, start="built", ticks=play.world.tick + TRIAL_TICKS).play()
    level = level_of(trial.world)
    update_each(level, [cell_of(level, pos) for pos in pistons])
    trial.finish()
    return _acted(differences(play.build(), trial.build()))


def _acted(changes: Differences) -> bool:
    moved_items = any(each.what.startswith("slot") for each in changes.contents)
    return moved_items or not all(
        block_name(each.after).endswith(WIRING) for each in changes.blocks
    )
