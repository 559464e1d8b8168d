"""A trial spawner is not simulated. It stops the run when a player comes near."""

from functools import partial

from tickwright.blocks.rules.mobs.player_activated import PlayerActivated

BLOCKS = {"trial_spawner": partial(PlayerActivated, "run a trial", reach=14)}
