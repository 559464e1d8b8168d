"""A vault is not simulated. It stops the run when a player comes near."""

from functools import partial

from tickwright.blocks.rules.mobs.player_activated import PlayerActivated

BLOCKS = {"vault": partial(PlayerActivated, "open or close for a player", reach=4)}
