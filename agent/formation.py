"""Where each player belongs, given the ball: a 4-3-3 that is stretched with the ball and compact without it."""

import numpy as np

from playbook import Vec, routine
from playbook.core import clamp

ROLES = (
    "goalie", "left centre back", "right centre back", "left back", "right back", "holding midfielder",
    "left midfielder", "right midfielder", "left winger", "right winger", "striker",
)  # fmt: skip
BACKS, MIDFIELD = 5, 8  # the indices from 1 to below these are the back four, and then the midfield
KICK_OFF = (
    Vec(-50, 0), Vec(-20, -6), Vec(-20, 6), Vec(-19, -17), Vec(-19, 17), Vec(-13, 0),
    Vec(-7, -9), Vec(-7, 9), Vec(-1, -22), Vec(-1, 22), Vec(-10, 0.5),
)  # fmt: skip

_LINE = np.array([0, 0, 0, 1, 1, 2, 3, 3, 4, 4, 5])  # each player's row in the tables below
_FLANK = np.array([0.0, -1.0, 1.0, -1.0, 1.0, 0.0, -1.0, 1.0, -1.0, 1.0, 0.0])
# Rows: centre back, full back, holding midfielder, midfielder, winger, striker. Columns: the ball's x, 17.5 m apart
# from one goal line to the other. The first table of each pair is without the ball and the second with it.
_DEPTH = np.array([
    [[-48, -42, -31, -19, -8, -2, -1], [-48, -42, -31, -19, -7, 0, 3], [-44, -37, -24, -10, 4, 16, 22],
     [-42, -34, -21, -6, 10, 25, 33], [-27, -21, -9, 6, 22, 35, 42], [-14, -9, -1, 11, 25, 37, 43]],
    [[-46, -39, -28, -16, -6, -1, 0], [-44, -36, -23, -11, -1, 5, 9], [-41, -32, -19, -6, 8, 22, 29],
     [-36, -26, -11, 6, 22, 35, 41], [-20, -10, 8, 26, 39, 46, 48], [-10, -3, 11, 27, 39, 46, 47]],
], dtype=np.float64)  # fmt: skip
_WIDTH = np.array([
    [[2.5, 3.5, 4.5, 5.5, 6, 6.5, 6.5], [7.5, 10.5, 14, 16, 17, 18, 18], [0, 0, 0, 0, 0, 0, 0],
     [6, 8, 9, 10, 10, 10, 10], [18, 19, 20, 20, 19, 16, 13], [0, 0, 0, 0, 0, 0, 0]],
    [[4, 5, 6, 7, 7, 7, 7], [13, 17, 20, 21, 20, 19, 19], [0, 0, 0, 0, 0, 0, 0],
     [10, 11, 12, 12, 11, 9, 7], [24, 25, 25, 24, 21, 14, 9], [0, 0, 0, 0, 0, 0, 0]],
], dtype=np.float64)  # fmt: skip
_PULL = np.array([  # the share of the ball's y that each follows
    [0.12, 0.18, 0.25, 0.28, 0.28, 0.25, 0.25], [0.17, 0.22, 0.27, 0.28, 0.28, 0.25, 0.25],
    [0.2, 0.3, 0.4, 0.4, 0.4, 0.4, 0.35], [0.3, 0.35, 0.4, 0.4, 0.4, 0.35, 0.28],
    [0.25, 0.25, 0.22, 0.2, 0.2, 0.22, 0.2], [0.35, 0.35, 0.35, 0.3, 0.3, 0.22, 0.12],
])  # fmt: skip


@routine
def home(index: int, ball_x: float, ball_y: float, attack: float) -> tuple[float, float]:
    """The place of the field player with this index. `attack` runs from 0 without the ball to 1 with it."""
    column = clamp((ball_x + 52.5) / 17.5, 0.0, 5.999)
    row, left = _LINE[index], int(column)
    x = y = 0.0
    for side in range(2):
        at, share = left + side, column - left if side else 1.0 - column + left
        x += share * (_DEPTH[0, row, at] * (1.0 - attack) + _DEPTH[1, row, at] * attack)
        width = _WIDTH[0, row, at] * (1.0 - attack) + _WIDTH[1, row, at] * attack
        y += share * (_FLANK[index] * width + _PULL[row, at] * ball_y)
    return x, clamp(y, -31.5, 31.5)
