"""Telling team-mates what we know, and learning from what they tell us."""

from playbook.commands import Body, Command
from playbook.kernels.ball_filter import learn, own_push, publish_ball
from playbook.kernels.belief import Belief
from playbook.kernels.estimate import assign
from playbook.kernels.jit import kernel, routine
from playbook.kernels.memory import Reading
from playbook.kernels.sight import fuse
from playbook.kernels.tracking import learn_player, publish_player


@kernel
def ball_next(b: Belief, act: Command) -> tuple[float, float, float, float]:
    """(x, y, vx, vy) of the ball in the next cycle, when our words arrive, allowing for our own kick."""
    vx, vy = b.ball.vx, b.ball.vy
    if act.body == Body.KICK.value and b.players[b.me].can_kick:
        vx, vy, _ = own_push(b, act)
    return b.ball.x + vx, b.ball.y + vy, vx * b.params.ball_decay, vy * b.params.ball_decay


@routine
def _told(r: Reading, x: float, y: float, error: float) -> None:
    r.x, r.y, r.ux, r.uy, r.moving = x, y, 1.0, 0.0, False
    r.along_half = r.across_half = 0.01
    r.along_noise = r.across_noise = error * error


@kernel
def hear_player(b: Belief, index: int, x: float, y: float, error: float, age: int) -> None:
    """Learn where a team-mate saw a player `age` cycles ago. Our own view prevails if it is as recent."""
    track = b.players[index]
    if index != b.me and not b.memory.perfect and not track.sent_off and (age < track.age or not track.known):
        _told(b.memory.reading, x, y, error)
        learn_player(b, index, age)
        publish_player(b, index)


@kernel
def hear_ball(b: Belief, x: float, y: float, vx: float, vy: float, error: float, age: int, kicker: int) -> None:
    """Learn the ball's present state from a team-mate who saw it `age` cycles ago, or who kicked it (else -1)."""
    m, r = b.memory, b.memory.reading
    if m.perfect or (kicker < 0 and b.ball.known and age >= max(b.ball.age, b.ball.velocity_age)):
        return
    speed_error = 0.4 * error + 0.025 * (abs(vx) + abs(vy))
    _told(r, x, y, error + speed_error)
    r.moving, r.vx, r.vy, r.speed_noise = True, vx, vy, speed_error * speed_error
    r.speed_along_half = r.speed_across_half = 0.01
    if b.ball.known and b.ball.age == 0:  # we see it too: believe him only where he agrees
        assign(m.trial, m.ball.estimate)
        if fuse(m.trial, r, 1.0, 0.0) > 40.0:
            return
        assign(m.ball.estimate, m.trial)
    else:
        if kicker >= 0:
            m.ball.touch[0], m.ball.untouched = 1.0, 0.0
        learn(b)
        b.ball.age = b.ball.velocity_age = age
    m.ball.news = 0.0  # what we were told is not ours to pass on
    publish_ball(b)
    if kicker >= 0:
        b.last_touch, b.last_touch_age = kicker, 0
        hear_player(b, kicker, x - vx / b.params.ball_decay, y - vy / b.params.ball_decay, 0.6, 1)
