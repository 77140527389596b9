"""Whether a kick was a shot, and how good a one."""

import math

import numpy as np

from playbook.params import Params
from playbook.pitch import HALF_LENGTH
from playbook.snapshot import TEAM_SIZE, Flag, Snapshot

WIDE_BY = 2.0  # metres beside a post that still make a shot
ARRIVAL_SPEED = 1.0  # a ball that would cross the line more slowly was not shot
EVEN_CHANCE, SOFTNESS = 0.12, 0.54  # metres of clearance; fitted to shots in games on rcssserver


def _crossing(after: Snapshot, side: int, params: Params) -> tuple[float, float, float] | None:
    """(metres to go, y, speed) as the ball would cross the goal line that `side` attacks."""
    ball = after.ball
    if ball.vx * side <= 0.0:
        return None
    share = max(HALF_LENGTH - ball.x * side, 0.0) / abs(ball.vx)
    speed = math.hypot(ball.vx, ball.vy)
    return share * speed, ball.y + share * ball.vy, speed * (1.0 - share * (1.0 - params.ball_decay))


def is_shot(after: Snapshot, side: int, params: Params) -> bool:
    """`after` is the frame that follows the kick."""
    crossing = _crossing(after, side, params)
    return bool(crossing and crossing[2] >= ARRIVAL_SPEED and abs(crossing[1]) <= params.goal_width / 2 + WIDE_BY)


def clearance(after: Snapshot, side: int, params: Params) -> float:
    """Metres by which the best-placed defender misses the ball, if he reacts in a cycle and covers 0.6 m in each."""
    ball, steps = after.ball, np.arange(30.0)
    coast = np.cumsum(params.ball_decay**steps) - params.ball_decay**steps
    x, y = ball.x + ball.vx * coast, ball.y + ball.vy * coast
    in_play = (x * side <= HALF_LENGTH) | (steps == 0)
    least = 10.0
    for defender in after.players[TEAM_SIZE:] if side > 0 else after.players[:TEAM_SIZE]:
        if defender.flags & Flag.STANDING and not defender.flags & (Flag.TACKLE | Flag.FOULED):
            reach = (1.3 if defender.flags & Flag.GOALIE else 1.0) + 0.6 * np.maximum(steps - 1.0, 0.0)
            least = min(least, float((np.hypot(x - defender.x, y - defender.y) - reach)[in_play].min()))
    return least


def shot_quality(after: Snapshot, side: int, params: Params) -> float:
    """The chance of a goal, judged as the ball leaves the foot: that it stays on target, times that nobody stops it."""
    crossing = _crossing(after, side, params)
    if crossing is None or crossing[2] <= 0.0:
        return 0.0
    distance, y, _ = crossing
    on_target = 0.5 + 0.5 * math.erf((params.goal_width / 2 - abs(y)) / (0.05 + 0.04 * distance))
    return on_target / (1.0 + math.exp(min(50.0, (EVEN_CHANCE - clearance(after, side, params)) / SOFTNESS)))
