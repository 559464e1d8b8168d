"""A display entity's `transformation`, which the game takes as a matrix and gives back in parts.

Data packs lean on this to find a vector's length, and to divide one float by another.
"""

from __future__ import annotations

from math import atan, atan2, cos, pi, sin, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwright.blocks.build import Nbt
from tickwright.blocks.nbt import Float
from tickwright.engine.native import single

DISPLAYS = ("minecraft:block_display", "minecraft:item_display", "minecraft:text_display")
SWEEPS = 5
Matrix = NDArray[np.float64]


def in_parts(given: Any) -> Nbt:
    """Its translation, two rotations and scale. What cannot be read means no change."""
    with np.errstate(all="ignore"):
        try:
            parts = _decomposed(given) if isinstance(given, list) else _as_given(given)
        except (ArithmeticError, LookupError, TypeError, ValueError):
            parts = (0, 0, 0), (0, 0, 0, 1), (1, 1, 1), (0, 0, 0, 1)
    keys = "translation", "left_rotation", "scale", "right_rotation"
    return {
        key: [Float(single(float(each))) for each in part]
        for key, part in zip(keys, parts, strict=True)
    }


def _numbers(values: Any, count: int) -> Matrix:
    return np.array(values, dtype=np.float64).reshape(count)


def _as_given(given: Any) -> tuple[Any, ...]:
    left, right = (_rotation(given[f"{side}_rotation"]) for side in ("left", "right"))
    return _numbers(given["translation"], 3), left, _numbers(given["scale"], 3), right


def _rotation(given: Any) -> Any:
    """From a quaternion, or from an angle and an axis."""
    if not isinstance(given, dict):
        return _numbers(given, 4)
    half = given["angle"] / 2
    return *_numbers(given["axis"], 3) * sin(half), cos(half)


def _decomposed(given: list[Any]) -> tuple[Any, ...]:
    """A singular value decomposition by Jacobi's method, which leaves each scale on its own axis.

    NumPy's would sort them.
    """
    whole = _numbers(given, 16).reshape(4, 4)
    whole = whole / whole[3, 3]
    matrix, left, right = whole[:3, :3], np.eye(3), np.eye(3)
    pairs = (0, 1), (0, 2), (1, 2)
    for i, j in pairs * SWEEPS:  # turns the columns until they are at right angles
        a, b = matrix[:, i], matrix[:, j]
        if overlap := a @ b:
            difference = a @ a - b @ b
            turn = _plane_rotation(
                i, j, atan(2 * overlap / difference) / 2 if difference else pi / 4
            )
            matrix, right = matrix @ turn, turn.T @ right
    for i, j in pairs:  # and then on to the axes
        turn = _plane_rotation(i, j, atan2(matrix[j, i], matrix[i, i]))
        matrix, left = turn.T @ matrix, left @ turn
    return whole[:3, 3], _quaternion(left), matrix.diagonal(), _quaternion(right)


def _plane_rotation(i: int, j: int, angle: float) -> Matrix:
    """From axis `i` toward axis `j`."""
    turn = np.eye(3)
    turn[i, i] = turn[j, j] = cos(angle)
    turn[j, i], turn[i, j] = sin(angle), -sin(angle)
    return turn


def _quaternion(turn: Matrix) -> Any:
    """Each row here is the quaternion times one of its own parts; the largest is the most exact."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = turn
    rows = np.array(
        [
            [1 + xx - yy - zz, xy + yx, xz + zx, zy - yz],
            [xy + yx, 1 - xx + yy - zz, yz + zy, xz - zx],
            [xz + zx, yz + zy, 1 - xx - yy + zz, yx - xy],
            [zy - yz, xz - zx, yx - xy, 1 + xx + yy + zz],
        ]
    )
    row = rows[rows.diagonal().argmax()]
    return row / sqrt(row @ row)
