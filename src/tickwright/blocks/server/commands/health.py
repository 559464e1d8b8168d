"""`damage` and `effect`."""

from __future__ import annotations

from tickwright.blocks.registry import effect_names, tag_members
from tickwright.blocks.registry.states import quoted
from tickwright.blocks.rules.entities import editing, teleport_and_kill
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import damage_named
from tickwright.blocks.rules.entities.player import PLAYER
from tickwright.blocks.rules.mobs.effects import INFINITE, INSTANT
from tickwright.blocks.rules.mobs.living_entity import KNOCKBACK, LivingEntity
from tickwright.blocks.rules.mobs.player_effects import effects_at
from tickwright.blocks.server.commands.positions import Position
from tickwright.blocks.server.commands.reader import StringReader
from tickwright.blocks.server.commands.selectors import Selector, read_entities, read_entity
from tickwright.blocks.server.commands.source import CommandAction, CommandSource, Result
from tickwright.errors import NotSimulatedError, TickwrightError

USUAL_SECONDS = 30


def damage(reader: StringReader) -> CommandAction:
    target, amount = read_entity(reader), reader.number()
    if amount < 0:
        raise TickwrightError("damage cannot be negative")
    cause = reader.name("a damage type") if reader else "minecraft:generic"
    if not cause.startswith("minecraft:"):
        raise NotSimulatedError(f"the damage type {cause} is not simulated")
    damage_named(cause)
    place = Position(reader) if reader.option("at") else None
    attacker = read_entity(reader) if not place and reader.option("by") else None
    if attacker and reader.option("from"):
        read_entity(reader)  # whom a mob would blame

    def run(source: CommandSource) -> Result:
        by = attacker.one(source) if attacker else None
        body = target.one(source)
        was_recovering = isinstance(body, LivingEntity) and body.invulnerable_ticks > 0
        if not teleport_and_kill.damage(body, amount, cause, by):
            return None
        if place and isinstance(body, LivingEntity) and not was_recovering:
            if cause not in tag_members("damage_type", "no_knockback"):
                x, _, z = place.point(source)
                editing.knock_back(body, KNOCKBACK, body.x - x, body.z - z)
        return 1

    return run


def _read_effect(reader: StringReader) -> str:
    name = reader.name("an effect")
    if name not in effect_names():
        raise TickwrightError(f"there is no effect {quoted(name)}")
    return name


def effect(reader: StringReader) -> CommandAction:
    if reader.choice("give", "clear") == "clear":
        targets = read_entities(reader) if reader else Selector("@s")
        only = _read_effect(reader) if reader else None
        return lambda source: sum(_clear(b, only, source) for b in targets.find(source)) or None
    targets, name = read_entities(reader), _read_effect(reader)
    per_unit = 1 if name in (*INSTANT, "minecraft:saturation") else 20
    if reader.option("infinite"):
        ticks = INFINITE
    else:
        ticks = per_unit * (
            reader.integer(1, 1_000_000) if reader else 1 if per_unit == 1 else USUAL_SECONDS
        )
    amplifier = reader.integer(0, 255) if reader else 0
    if reader:
        reader.boolean()  # whether to hide its particles

    def give(body: Body) -> bool:
        return editing.add_effect(body, name, amplifier, ticks)

    return lambda source: sum(map(give, targets.find(source))) or None


def _clear(body: Body, only: str | None, source: CommandSource) -> bool:
    if isinstance(body, LivingEntity):
        names = [name for name in body.effects if only in (None, name)]
        for name in names:
            editing.remove_effect(body, name)
        return bool(names)
    effects = effects_at(body.rest, source.level.time) if body.kind == PLAYER else []
    kept = [each for each in effects if only not in (None, each["id"])]
    if len(kept) < len(effects):
        editing.set_unread(body, {"active_effects": kept or None})
    return len(kept) < len(effects)
