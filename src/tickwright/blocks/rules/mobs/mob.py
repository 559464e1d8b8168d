"""`Mob`: a body that walks, jumps and swims as it is steered. What steers it is in ai/."""

from __future__ import annotations

from math import sqrt
from typing import Final, cast

from tickwright.blocks.build import Nbt
from tickwright.blocks.kernel.entities import EntityGroup
from tickwright.blocks.kernel.items import stack_of
from tickwright.blocks.nbt import Int, Short
from tickwright.blocks.physics.collision.block_physics import SUFFOCATING, BlockEffect
from tickwright.blocks.physics.collision.obstacles import is_free
from tickwright.blocks.physics.environment import environment_of, is_in_rain
from tickwright.blocks.physics.maths import EPSILON, clamp, cosine, floor_of, sine
from tickwright.blocks.registry import attributes, entity_type
from tickwright.blocks.rules.entities.body import Body
from tickwright.blocks.rules.entities.damage import Damage
from tickwright.blocks.rules.entities.movement.block_effects import touch_blocks, touch_blocks_along
from tickwright.blocks.rules.entities.movement.fluids_and_fire import base_tick
from tickwright.blocks.rules.entities.movement.move import (
    effect_under,
    friction_under,
    move_by_velocity,
)
from tickwright.blocks.rules.entities.nbt_fields import compound, whole
from tickwright.blocks.rules.mobs import species
from tickwright.blocks.rules.mobs.conduit import check_conduits
from tickwright.blocks.rules.mobs.death import after_blow, die
from tickwright.blocks.rules.mobs.equipment import attribute
from tickwright.blocks.rules.mobs.living_entity import LivingEntity
from tickwright.blocks.rules.mobs.saved_fields import SavedFields
from tickwright.engine.native import native, plain, single

BABY_TICKS: Final = 24_000
MIN_SPEED: Final = 0.003
TICKS_TO_FREEZE: Final = 140  # ticks in powder snow, after which it is hurt every two seconds
LOCKED_AGE: Final = -100_000_000  # an age that commands give, to keep a baby so
DEATH_TICKS: Final = 20
MAX_AIR: Final = 300  # ticks
DROWNING_AIR: Final = -20
FLUID_JUMP_THRESHOLD: Final = 0.4  # in anything deeper, it swims
JUMP_DELAY: Final = 10
SAFE_FALL: Final = 3
LONG_IDLE: Final = 601  # nothing tells a longer wait from this
TADPOLE = "minecraft:tadpole"  # its `Age` counts up, and is no time to wait before breeding


@native
class Locomotion:
    """Moves a mob as it is steered, once a tick. Each mob has its own."""

    def travel(self, mob: Mob) -> None:
        x, y, z = mob.x, mob.y, mob.z
        z_first: bool = mob.move_as_steered()
        touch_blocks_along(mob, x, y, z, z_first)


@native
class Mob(LivingEntity):
    locomotion: Locomotion
    dying: int
    age: int  # it counts toward zero: up while it is a baby, down after it has bred
    love: int  # for how many more ticks it would breed
    ageless: bool
    no_ai: bool  # it does not move by itself at all, even to fall
    is_persistent: bool
    idle_ticks: int  # since it was last hurt, or near a player
    air: int
    drowns: bool
    is_enemy: bool
    floats: bool
    swims: bool
    glides: bool
    hurt_by_water: bool
    ticks_frozen: int
    breath: int  # the most air that it holds
    dries_out: bool
    movement_speed: float  # its attribute, before effects
    # How it is being steered.
    speed: float
    forward: float
    sideways: float
    upward: float
    jumping: bool
    jump_delay: int

    def set_up(self) -> None:
        name = self.kind.removeprefix("minecraft:")
        LivingEntity.set_up(self)
        self.locomotion = self.context.class_for(Locomotion)()
        if name == "cat":  # one that sits on a chest changes its reading, and tells no comparator
            self.context.level.entities.has_cats = True
            self.context.level.block_entities.note_silent_change(self.context.level)
        if name == "bat":
            self.groups &= ~EntityGroup.TRIGGER
        elif name == "shulker":
            self.groups |= EntityGroup.SOLID
        elif name != "armor_stand":
            self.groups |= EntityGroup.OBSTACLE
        self.gravity = 0.0 if name in species.FLIERS or name == "shulker" else 0.08
        self.step_height = single(attributes(self.kind).get("step_height", 0.6))
        self.seat_depth = single(species.SEAT_DEPTH.get(name, 0.0))
        self.swims = self.ignores_currents = name in species.SWIMMERS
        self.floats = not self.swims and name not in species.SINKERS and self.gravity != 0
        self.glides, self.hurt_by_water = name in species.GLIDERS, name in species.HURT_BY_WATER
        self.walks_on_snow = species.is_tagged(self.kind, "powder_snow_walkable_mobs")
        self.no_ai = name == "shulker"
        self.ticks_frozen = self.dying = self.age = self.love = 0
        self.ageless, self.dries_out = False, name in species.DRIES_OUT
        self.air = self.breath = species.DRIES_OUT.get(name, MAX_AIR)
        gills = self.swims or name.endswith(("iron_golem", "happy_ghast"))
        self.drowns = not gills and not species.is_tagged(self.kind, "can_breathe_under_water")
        self.is_enemy, self.family = name in species.ENEMIES, species.family_of(name)
        self.movement_speed = attributes(self.kind).get("movement_speed", 0.0)
        self.speed = self.forward = self.sideways = self.upward = 0.0
        self.jumping, self.jump_delay = False, 0
        self.is_persistent, self.idle_ticks = False, 0

    # What each kind defines.

    def ai_step(self) -> None:
        """What it does on each tick of its life, even with `NoAI`."""

    def think(self) -> None:
        """Steers it for this tick."""

    def max_fall(self) -> int:
        """How far it will drop on a path."""
        return SAFE_FALL

    def on_kill(self, victim: Mob) -> None:
        """Comes before the victim drops anything, which it will not do if it is removed."""

    def after_dying(self) -> None:
        """Its body is about to go."""

    @plain
    def keep(self, fields: SavedFields) -> None:
        fields.attributes(self, "attacker attacker_ticks player player_ticks idle_ticks")
        fields.attributes(self, "speed forward sideways upward jump_delay")

    def after_hurt(self, cause: int, attacker: Body | None) -> None:
        after_blow(self)

    def on_death(self, cause: int, source: Body | None) -> None:
        attacker = None if source is None else source.responsible()
        if isinstance(attacker, Mob):
            cast(Mob, attacker).on_kill(self)
        if not self.removed:
            die(self, cause, source)

    def is_inert(self) -> bool:
        """Whether the user has asked for its kind to do nothing."""
        return len(self.context.level.inert) != 0 and self.kind in self.context.level.inert

    def is_wet(self) -> bool:
        level = self.context.level
        if self.water > 0:
            return True
        return environment_of(level).is_precipitating(level.time) and is_in_rain(
            level, level.claim(self.cell_x, floor_of(self.y1), self.cell_z)
        )

    def walk_at(self, pace: float) -> None:
        """`pace` is a share of its own speed."""
        pace *= self.movement_speed
        if self.effects:
            pace *= 1.0 + 0.2 * self.effect_level("minecraft:speed")
            pace *= max(0.0, 1.0 - 0.15 * self.effect_level("minecraft:slowness"))
        self.speed = self.forward = single(pace)

    def may_sleep(self) -> bool:
        treads: bool = (
            self.floats and not self.no_ai and max(self.water, self.lava) > FLUID_JUMP_THRESHOLD
        )
        if self.love or (self.age and not self.ageless):
            return False
        if self.air < self.breath or (self.is_enemy and self.water > 0):
            return False
        if self.jump_delay or (self.hurt_by_water and not self.invulnerable):  # it may yet rain
            return False
        return not self.ticks_frozen and not treads and LivingEntity.may_sleep(self)

    def is_pushable(self) -> bool:
        return self.is_a(EntityGroup.OBSTACLE) and self.health > 0 and not self.is_climbing()

    def is_climbing(self) -> bool:
        state = self.block(0)
        effect = self.context.blocks.effect[state]
        return effect == BlockEffect.LADDER or effect == BlockEffect.SCAFFOLDING

    def tick(self) -> None:
        base_tick(self)
        self._breathe()
        if self.is_enemy and self.water > 0:
            check_conduits(self)
        if self.hurt_by_water and self.is_wet():
            self.hurt(1.0, Damage.DROWN)
        self.invulnerable_ticks -= self.invulnerable_ticks > 0
        if self.attacker_ticks > 0:
            self.forget_attackers()
        if self.effects:
            self.tick_effects()
        if self.age or self.love:
            self.grow_older(1)
        if self.boarding_cooldown > 0:
            self.boarding_cooldown -= 1
            self.wake_nearby(0.0, 0.0, 0.0)
        self.dying += self.health <= 0
        is_active: bool = self.health > 0 and not self.removed and not self.is_inert()
        if is_active:
            self.ai_step()
        elif self.dying >= DEATH_TICKS and not self.removed:
            self.after_dying()
        if self.dying >= DEATH_TICKS or self.removed:
            self.discard()
            return
        self.vx = 0.0 if abs(self.vx) < MIN_SPEED else self.vx
        self.vy = 0.0 if abs(self.vy) < MIN_SPEED else self.vy
        self.vz = 0.0 if abs(self.vz) < MIN_SPEED else self.vz
        if self.glides and not self.on_ground and self.vy < 0:
            self.vy *= 0.6
        if self.no_ai:
            touch_blocks(self)
        else:
            self._steer(is_active)
            if self.removed:
                return
            self.locomotion.travel(self)
        if self.in_powder_snow or self.ticks_frozen:
            self._freeze()
        if not self.removed:
            self.push_nearby()

    def _steer(self, is_active: bool) -> None:
        depth: float = max(self.water, self.lava)
        self.jump_delay -= self.jump_delay > 0
        self.jumping = False
        if (
            self.floats
            and self.health > 0
            and (depth > FLUID_JUMP_THRESHOLD or (is_active and self.lava > 0))
        ):
            self.jumping = self.context.level.random.uniform() < 0.8
        if is_active:
            self.sideways = 0.0 if abs(self.sideways) < MIN_SPEED else self.sideways * single(0.98)
            self.think()
        else:
            self.forward = self.sideways = self.upward = 0.0
        if not self.jumping:
            self.jump_delay = 0
        elif depth > 0 and (depth > FLUID_JUMP_THRESHOLD or not self.on_ground):
            self.vy += single(0.04) if self.floats else 0.3
        elif self.on_ground and not self.jump_delay:
            self.jump()
            self.jump_delay = JUMP_DELAY

    def jump(self) -> None:
        is_sticky: bool = effect_under(self) == BlockEffect.HONEY
        boost: float = 0.1 * self.effect_level("minecraft:jump_boost") if self.effects else 0.0
        self.vy = max(self.vy, single(single(0.42) * (0.5 if is_sticky else 1.0) + boost))

    def move_as_steered(self) -> bool:
        """Returns whether it went along z before x."""
        is_swimming: bool = self.water > 0 or self.lava > 0
        friction: float = 1.0 if is_swimming else friction_under(self)
        if self.forward != 0 or self.sideways != 0 or self.upward != 0:
            grip = single(single(0.21600002) / single(single(friction * friction) * friction))
            has_grip: bool = self.on_ground and not is_swimming
            self._accelerate(single(self.speed * grip) if has_grip else single(0.02))
        z_first: bool = abs(self.vx) < abs(self.vz)
        if is_swimming:
            self._swim()
        else:
            self._walk(friction)
        return z_first

    def _accelerate(self, rate: float) -> None:
        x, y, z = self.sideways, self.upward, self.forward
        length = x * x + y * y + z * z
        if length >= EPSILON:
            rate /= sqrt(max(length, 1.0))
            across, along = sine(self.yaw), cosine(self.yaw)
            self.vx += x * rate * along - z * rate * across
            self.vy += y * rate
            self.vz += z * rate * along + x * rate * across

    def _breathe(self) -> None:
        """It smothers with its eyes in a solid block, and drowns with them under water."""
        if self.invulnerable or self.is_a(EntityGroup.ARMOUR_STAND):
            return
        eyes = self.y + self.eyes
        if self.may_be_in_blocks(eyes, eyes + 0.001):
            self._suffocate(eyes)
        drowns: bool = self.water > self.eyes and self.drowns and not self._is_in_bubbles(eyes)
        drowns = drowns and "minecraft:water_breathing" not in self.effects
        drowns = drowns and "minecraft:conduit_power" not in self.effects
        if drowns or (self.dries_out and self.water == 0):
            self.air -= 1
            if self.air <= DROWNING_AIR:
                self.air = 0
                self.hurt(2.0, Damage.DROWN)
        else:
            self.air = self.breath if self.dries_out else min(self.air + 4, MAX_AIR)

    def _suffocate(self, eyes: float) -> None:
        context, half = self.context, self.width * 0.4
        for x in range(floor_of(self.x - half), floor_of(self.x + half) + 1):
            for z in range(floor_of(self.z - half), floor_of(self.z + half) + 1):
                if context.level.states.is_a(context.blocks.at(x, floor_of(eyes), z), SUFFOCATING):
                    self.hurt(1.0, Damage.IN_WALL)

    def _is_in_bubbles(self, eyes: float) -> bool:
        return (
            self.context.blocks.effect_at(self.cell_x, floor_of(eyes), self.cell_z)
            == BlockEffect.BUBBLES
        )

    def _freeze(self) -> None:
        """Powder snow chills it, unless it wears leather."""
        is_cold, self.in_powder_snow = self.in_powder_snow, False
        if is_cold and not self.is_a(EntityGroup.ARMOUR_STAND):
            is_cold = not species.is_tagged(self.kind, "freeze_immune_entity_types")
            is_cold = is_cold and "minecraft:leather_" not in str(self.rest.get("equipment"))
            self.ticks_frozen = min(self.ticks_frozen + 1, TICKS_TO_FREEZE) if is_cold else 0
        else:
            self.ticks_frozen = max(self.ticks_frozen - 2, 0)
        if self.ticks_frozen == TICKS_TO_FREEZE and self.context.level.time % 40 == 0:
            is_hot: bool = species.is_tagged(self.kind, "freeze_hurts_extra_types")
            self.hurt(5.0 if is_hot else 1.0, Damage.FREEZE)

    def dampens_vibrations(self) -> bool:
        return self.kind == "minecraft:warden"

    def grow_older(self, ticks: int) -> None:
        self.love = max(0, self.love - ticks)
        if self.age > 0:
            self.age = max(0, self.age - ticks)
        elif self.age < 0 and not self.ageless:
            self.age = min(0, self.age + ticks)
            if self.age == 0:
                self._grow_up()

    def _grow_up(self) -> None:
        facts = entity_type(self.kind)
        if facts is not None:
            self.eyes, self.seat_depth = (
                self.eyes / facts.baby_scale,
                self.seat_depth / facts.baby_scale,
            )
            self.width, self.height = single(facts.width), single(facts.height)
            self.place(self.x, self.y, self.z)
            self.context.index.measure(self)
            self.step_out_of_blocks()
            self.wake_nearby(0.0, 0.0, 0.0)
        if self.kind == "minecraft:turtle":
            level = self.context.level
            scute = stack_of(level.items.kind("turtle_scute"), 1)
            level.entities.spawn_item(level, scute, self.x, self.y, self.z, 0.0, 0.2, 0.0)

    def step_out_of_blocks(self) -> None:
        """After it has hatched or grown, it takes the nearest room within half of its own size."""
        x, y, z = self.x, self.y, self.z
        least: float = 0.0 if is_free(self, 0.0, 0.0, 0.0) else 4.0 * (self.width + self.height)
        for at in range(9 * 9 * 5 if least else 0):
            dx, dz = (at % 9 - 4) * self.width / 8, (at // 9 % 9 - 4) * self.width / 8
            dy = (at // 81 - 2) * self.height / 4
            if abs(dx) + abs(dy) + abs(dz) < least and is_free(self, dx, dy, dz):
                least, x, y, z = abs(dx) + abs(dy) + abs(dz), self.x + dx, self.y + dy, self.z + dz
        self.place(x, y, z)

    def _walk(self, friction: float) -> None:
        kept = single(friction * single(0.91))
        if self.is_climbing():
            most = single(0.15)
            self.vx, self.vz = clamp(self.vx, -most, most), clamp(self.vz, -most, most)
            self.vy, self.fall_distance = max(self.vy, -most), 0.0
        move_by_velocity(self)
        if (self.horizontal_collision or self.jumping) and self.is_climbing():
            self.vy = 0.2
        if self.effects and (lift := self.effect_level("minecraft:levitation")):
            self.vy, self.fall_distance = self.vy + (0.05 * lift - self.vy) * 0.2, 0.0
        elif self.effects and "minecraft:slow_falling" in self.effects:
            self.vy -= min(self.gravity, 0.01) if self.vy <= 0 else self.gravity
            self.fall_distance = 0.0
        else:
            self.vy -= self.gravity
        self.scale(kept, self.air_drag)

    def _swim(self) -> None:
        y = self.y
        wet: bool = self.water > 0
        deep: bool = self.lava > FLUID_JUMP_THRESHOLD
        move_by_velocity(self)
        if wet and self.swims:
            self.scale(0.9, 0.9)
            return
        self.scale(single(0.8) if wet else 0.5, 0.5 if deep and not wet else single(0.8))
        if wet or not deep:
            self.vy -= self.gravity / 16
        if not wet:
            self.vy -= self.gravity / 4
        rise = self.vy + single(0.6) - self.y + y
        if self.horizontal_collision and is_free(self, self.vx, rise, self.vz):
            there = self.context.state_at(self.x + self.vx, self.y + rise, self.z + self.vz)
            self.vy = self.vy if self.context.level.states.fluid[there] else single(0.3)

    def push_nearby(self) -> None:
        index = self.context.index
        start = index.around(
            self, 0.0, 0.0, EntityGroup.OBSTACLE if self.groups & EntityGroup.OBSTACLE else 0
        )
        crowd: int = 0
        for at in range(start, index.hits.size):
            other = cast(Body, index.hit(at))
            if other.is_pushable():
                other.push_apart(self)
                crowd += other.vehicle is None
        index.release(start)
        if 0 < self.context.level.settings.max_entity_cramming <= crowd:
            self.wake()
            if self.context.level.random.below(4) == 0:
                self.hurt(6.0, Damage.CRAMMING)

    def load(self, nbt: Nbt, own: Nbt) -> None:
        LivingEntity.load(self, nbt, own)
        self.no_ai |= whole(nbt, "NoAI") != 0
        self.is_persistent = whole(nbt, "PersistenceRequired") != 0
        if "attributes" in nbt:
            self.movement_speed = clamp(attribute(self.kind, nbt, "movement_speed"), 0.0, 1024.0)
        self.dying = whole(nbt, "DeathTime")
        self.ticks_frozen = max(0, min(whole(nbt, "TicksFrozen"), TICKS_TO_FREEZE))
        self.air = max(DROWNING_AIR, min(whole(nbt, "Air", self.breath), self.breath))
        name, facts = self.kind.removeprefix("minecraft:"), entity_type(self.kind)
        self.age = 0 if self.kind == TADPOLE else whole(nbt, "Age")
        self.love = max(0, whole(nbt, "InLove"))
        self.ageless = self.age < 0 and (self.age < LOCKED_AGE or whole(nbt, "AgeLocked") != 0)
        young = self.age < 0 or whole(nbt, "IsBaby") or whole(nbt, "Small")
        if facts is not None and young:
            self.resize(facts.baby_scale)
            if name in species.CHILD_SIZED:
                self.width = single(species.CHILD_SIZE[0])
                self.height = single(species.CHILD_SIZE[1])
        if "mob" in own:
            x, y, z = floor_of(self.x), floor_of(self.y), floor_of(self.z)
            self.keep(SavedFields(compound(own, "mob"), True, (x, y, z)))

    def resize(self, scale: float) -> None:
        self.width, self.height = single(self.width * scale), single(self.height * scale)
        self.eyes, self.seat_depth = self.eyes * scale, self.seat_depth * scale

    def save(self, nbt: Nbt, own: Nbt) -> None:
        LivingEntity.save(self, nbt, own)
        nbt["Air"] = Short(self.air)
        nbt.pop("TicksFrozen", None)
        if self.ticks_frozen:
            nbt["TicksFrozen"] = Int(self.ticks_frozen)
        has_age: bool = "Age" in nbt and self.kind != TADPOLE
        if has_age or self.kind.removeprefix("minecraft:") in species.BREEDERS:
            nbt["Age"], nbt["InLove"] = Int(self.age), Int(self.love)
        nbt["DeathTime"] = Short(max(0, min(self.dying, DEATH_TICKS)))
        if own:
            own["mob"] = {}
            self.keep(SavedFields(own["mob"], False, (self.cell_x, self.cell_y, self.cell_z)))
