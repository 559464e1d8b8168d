"""Silverfish: one that is hurt, and lives for another second, calls others out of the stone."""

from __future__ import annotations

from typing import Final, final

from tickwright.blocks.kernel.block_set import BlockSet
from tickwright.blocks.kernel.flags import NORMAL
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import Damage
from tickwright.blocks.rules.mobs.ai.ai_mob import AiMob
from tickwright.blocks.rules.mobs.saved_fields import SavedFields
from tickwright.engine.native import inline, native, plain

WAKE_FRIENDS_DELAY: Final = 20  # ticks
SIDE: Final = 21  # of the box that hears it
HEIGHT: Final = 11
HOSTS = """stone cobblestone deepslate stone_bricks mossy_stone_bricks cracked_stone_bricks
    chiseled_stone_bricks"""
INFESTED = " ".join(f"infested_{name}" for name in HOSTS.split())


@inline
def _outward(step: int) -> int:
    """0, 1, -1, 2, -2 and so on."""
    return (step + 1) // 2 if step & 1 else -(step // 2)


@native
@final
class Silverfish(AiMob):
    calls_in: int  # ticks, or 0

    def set_up(self) -> None:
        AiMob.set_up(self)
        self.calls_in = 0

    def after_hurt(self, cause: int, attacker: Body | None) -> None:
        AiMob.after_hurt(self, cause, attacker)
        if not self.calls_in and (attacker is not None or cause == Damage.MAGIC):
            self.calls_in = WAKE_FRIENDS_DELAY

    def server_ai_step(self) -> None:
        if self.calls_in:
            self.calls_in -= 1
            if not self.calls_in:
                self._wake_friends()

    def _wake_friends(self) -> None:
        """After each that it wakes, it is as likely to stop as to go on."""
        level = self.context.level
        infested: BlockSet = BlockSet(INFESTED)
        for at in range(HEIGHT * SIDE * SIDE):
            x, z = self.cell_x + _outward(at // SIDE % SIDE), self.cell_z + _outward(at % SIDE)
            y = self.cell_y + _outward(at // (SIDE * SIDE))
            state = self.context.blocks.at(x, y, z)
            if infested.has(level.states, state):
                if level.settings.mob_griefing:
                    level.destroy_by(level.claim(x, y, z), 0, self)
                else:
                    host = level.named(level.states.name(state).replace("infested_", ""))
                    level.set(level.claim(x, y, z), host, NORMAL)
                if self.chance(2):
                    return

    @plain
    def keep(self, fields: SavedFields) -> None:
        AiMob.keep(self, fields)
        fields.attributes(self, "calls_in")
