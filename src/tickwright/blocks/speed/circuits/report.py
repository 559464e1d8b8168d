"""How much of a level's logic is compiled, and why the rest is not."""

from __future__ import annotations

from collections import Counter

import numpy as np

from tickwright.blocks.gathering import Gathering
from tickwright.blocks.kernel.level import Level
from tickwright.blocks.kernel.properties import Role
from tickwright.blocks.speed.circuits.compile_policy import CompilePolicy
from tickwright.blocks.speed.circuits.find_nodes import NODES
from tickwright.blocks.speed.circuits.netlist import WHY
from tickwright.blocks.speed.circuits.reasons import Reason


def compiled_share(level: Level) -> Counter[str]:
    """Counts dust and nodes, under "compiled" or the reason that their group is not."""
    circuits = level.circuits
    if not (isinstance(circuits, CompilePolicy) and circuits.active):
        traits = level.states.memory["traits"][Gathering(level).states]
        return +Counter(near_machine=int(np.count_nonzero(traits & (NODES | Role.DUST))))
    arrays = circuits.net.memory
    reasons = arrays["traits"][arrays["groups"][arrays["cells"] != 0]] >> WHY
    return Counter(Reason(each).name.lower() if each else "compiled" for each in reasons.tolist())
