"""A belief from the truth: fullstate, perfect sensing, and the true world of a test."""

from playbook.kernels.belief import Belief
from playbook.kernels.jit import kernel
from playbook.kernels.maths import wrap
from playbook.snapshot import PLAYERS, TEAM_SIZE, Flag, Snapshot


@kernel
def believe_truth(b: Belief, truth: Snapshot) -> None:
    """Copy the ball and the players, turned by 180 degrees for the right side."""
    side, ball = b.side, b.ball
    ball.x, ball.y = side * truth.ball.x, side * truth.ball.y
    ball.vx, ball.vy = side * truth.ball.vx, side * truth.ball.vy
    ball.known, ball.age, ball.velocity_age, ball.error, ball.velocity_error = True, 0, 0, 0.0, 0.0
    for index in range(PLAYERS):
        track = b.players[index]
        true = truth.players[index if side > 0 else (index + TEAM_SIZE) % PLAYERS]
        track.known = true.flags != 0 and true.flags & (Flag.RED_CARD.value | Flag.DISCARDED.value) == 0
        track.goalie = true.flags & Flag.GOALIE.value != 0
        track.x, track.y, track.vx, track.vy = side * true.x, side * true.y, side * true.vx, side * true.vy
        track.body = true.body if side > 0 else wrap(true.body + 180.0)
        track.age, track.body_age, track.error = 0, 0, 0.0
        track.type, track.stamina, track.effort = true.type, true.stamina, true.effort
        if true.flags & (Flag.TACKLE.value | Flag.TACKLE_MISSED.value | Flag.FOULED.value) == 0:
            track.frozen = 0
        else:
            track.frozen = max(1, track.frozen - 1) if track.frozen else b.params.tackle_cycles - 1
        if true.flags & Flag.KICK.value and not true.flags & Flag.KICK_MISSED.value:
            b.last_touch, b.last_touch_age = index, 0
        if index == b.me:
            b.neck, b.capacity, b.recovery = true.neck, true.capacity, true.recovery
