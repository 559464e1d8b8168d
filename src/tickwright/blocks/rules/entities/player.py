"""A scripted player's body. It stays where it is put, may strike, and is never hurt."""

from __future__ import annotations

from typing import Any, cast, final

import numpy as np

from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.nbt import Int
from tickwright.blocks.physics.collision.context import EntityContext
from tickwright.blocks.physics.collision.living_index import Family
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.movement.block_effects import touch_blocks
from tickwright.blocks.rules.entities.nbt_fields import LARGEST, whole
from tickwright.blocks.rules.mobs.effects import Effect
from tickwright.blocks.rules.mobs.player_detection import wake_player_detectors
from tickwright.blocks.rules.mobs.player_effects import with_effect
from tickwright.blocks.rules.mobs.striking import strike
from tickwright.engine.native import native

PLAYER = "minecraft:player"
# In its data.
NAME = "tickwright:name"
ATTACK_INTERVAL = "tickwright:attack_interval"
RESTED_AT = "tickwright:rested_at"  # the game time at which it came, or last lay down
EXPERIENCE = "XpTotal"


@native
@final
class PlayerEntity(Body):
    absorbed_at: int  # the game time at which it last took an orb

    def set_up(self) -> None:
        Body.set_up(self)
        self.groups |= EntityGroup.TRIGGER | EntityGroup.LIVING | EntityGroup.TARGET
        self.context.level.server.start_spawning()
        self.fireproof, self.family, self.absorbed_at = True, Family.PLAYER, -1

    def tick(self) -> None:
        touch_blocks(self)
        wake_player_detectors(self.context.level)
        if ATTACK_INTERVAL in self.rest:
            interval: int = max(1, whole(self.rest, ATTACK_INTERVAL))
            if self.context.level.time % interval == 0:
                strike(self, interval)

    def may_sleep(self) -> bool:
        return ATTACK_INTERVAL not in self.rest and Body.may_sleep(self)

    def add_effect(self, name: str, amplifier: int, duration: int) -> None:
        rest = with_effect(self.rest, self.context.level.time, Effect(name, amplifier, duration))
        if rest is not None:
            self.wake()
            self.rest = rest

    def absorb(self, points: int) -> bool:
        """It takes one orb on every other tick. Returns whether it took this one."""
        time = self.context.level.time
        if time & 1 or time == self.absorbed_at:
            return False
        total: int = whole(self.rest, EXPERIENCE) + points
        self.absorbed_at, self.rest = time, self.rest | {EXPERIENCE: Int(min(total, LARGEST))}
        return True


@native
def lead_holder(body: Body) -> Body | None:
    """The entity that holds its lead, if that is not tied to a fence."""
    leash = body.rest.get("leash")
    return find_by_uuid(body.context, leash.get("UUID")) if isinstance(leash, dict) else None


@native
def find_by_uuid(context: EntityContext, uuid: Any) -> Body | None:
    """The entity with a `UUID`, or the scripted player with a name."""
    index, key = context.index, NAME if isinstance(uuid, str) else "UUID"
    for slot in range(1, len(index.table)):
        if index.table[slot] is not None:
            body = cast(Body, index.in_slot(slot))
            if not body.removed and key in body.rest and np.array_equal(body.rest[key], uuid):
                return body
    return None
