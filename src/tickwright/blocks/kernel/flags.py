"""What a write of a block sets off. The values are the game's."""

from typing import Final

SHAPES_ONLY: Final = 0  # shape updates are sent unless a flag says not to
NEIGHBOURS: Final = 1  # send neighbour updates, and run the old block's removal hook
CLIENTS: Final = 2  # show it to players
KNOWN_SHAPE: Final = 16  # send no shape updates
NO_DROPS: Final = 32  # a block that its shape update breaks leaves nothing
MOVED: Final = 64  # a piston is doing it
NOT_TO_DUST: Final = 128  # send no shape updates to dust
KEEP_CONTENTS: Final = 256  # a container that it replaces does not spill
NO_PLACING: Final = 512  # skip the new block's placement hook
NORMAL: Final = NEIGHBOURS | CLIENTS

# The flags also count how many shape updates led here; the game stops at 512.
ONE_DEEPER: Final = 1 << 10
TOO_DEEP: Final = 512 * ONE_DEEPER
