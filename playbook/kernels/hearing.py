"""Telling team-mates what we know, and learning from what they tell us."""

import enum

from playbook.commands import Body, Command
from playbook.kernels.ball_filter import learn, own_push, publish_ball
from playbook.kernels.belief import Belief
from playbook.kernels.estimate import assign
from playbook.kernels.jit import kernel, routine
from playbook.kernels.maths import bearing, length, wrap
from playbook.kernels.memory import Reading
from playbook.kernels.sight import fuse
from playbook.kernels.tracking import learn_player, publish_player
from playbook.modes import Mode
from playbook.snapshot import PLAYERS, TEAM_SIZE


class Topic(enum.IntEnum):
    NONE = 0
    KICK = enum.auto()  # our own, in this cycle
    BALL = enum.auto()  # an opponent's kick that we have just seen
    OPPONENTS = enum.auto()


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
    m.ball.mates_tell |= kicker >= 0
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
        if kicker >= 0:  # an opponent may have struck it in the same cycle
            m.ball.untouched = 1.0 - 0.4 * m.ball.silent_touch
        b.ball.age = b.ball.velocity_age = age
    m.ball.news = 0.0  # what we were told is not ours to pass on
    publish_ball(b)
    if kicker >= 0:
        b.last_touch, b.last_touch_age = kicker, 0
        hear_player(b, kicker, x - vx / b.params.ball_decay, y - vy / b.params.ball_decay, 0.6, 1)


@routine
def _behind(b: Belief, index: int) -> float:
    """0 for a player straight ahead of our first to the ball, 1 for one straight behind him."""
    track, holder = b.players[index], b.players[b.first_ours]
    return abs(wrap(bearing(track.x - holder.x, track.y - holder.y) - holder.body)) / 180.0


@routine
def _news_value(b: Belief, index: int) -> float:
    """What our own fresh sighting of an opponent is worth to the team-mate who is first to the ball."""
    track, holder = b.players[index], b.players[b.first_ours]
    if not track.known or not b.memory.players[index].certain or b.step - b.memory.players[index].seen_step > 1:
        return 0.0
    distance = length(track.x - holder.x, track.y - holder.y)
    if distance < 3.0 or distance > 22.0 or track.error > 0.5:
        return 0.0
    return 0.3 + _behind(b, index) + 0.4 * ((b.step * 7 + index * 5) % 11) / 11.0


@kernel
def worth_telling(b: Belief, but: int) -> tuple[int, float, float, int]:
    """(index or -1, x, y, age) in the next cycle of the opponent whom the ball's holder most needs to hear of."""
    best, best_value = -1, 0.0
    for index in range(TEAM_SIZE, PLAYERS):
        value = _news_value(b, index)
        if index != but and value > best_value:
            best, best_value = index, value
    track, stride = b.players[best], b.memory.players[best].estimate.mean
    return best, track.x + 0.9 * stride[2], track.y + 0.9 * stride[3], track.age + 1


@routine
def _rank(b: Belief) -> int:
    """How many team-mates other than the first to the ball are nearer to it than we are."""
    rank = 0
    for index in range(TEAM_SIZE):
        rank += index != b.first_ours and b.players[index].ball_distance < b.players[b.me].ball_distance
    return rank


@kernel
def choose_topic(b: Belief, act: Command, report_cycles: int) -> int:
    """The `Topic` that is worth a say now, if speech is unclaimed. Also attends to whoever will kick next."""
    me, first = b.players[b.me], b.first_ours
    if (
        not act.attention
        and first >= 0
        and first != b.me
        and b.attention != first + 1
        and b.players[first].intercept < 3
    ):
        act.attention = first + 1
    if act.speech[0]:
        return Topic.NONE.value
    if act.body == Body.KICK.value and me.can_kick:
        return Topic.KICK.value
    if b.memory.perfect or first < 0 or b.mode != Mode.PLAY_ON.value:
        return Topic.NONE.value
    if b.memory.ball.news > 0.6 and b.ball.velocity_error < 0.1 and _rank(b) < 5:
        return Topic.BALL.value
    due = report_cycles > 0 and b.cycle % report_cycles == 0 and first != b.me and b.players[first].intercept < 4.0
    if not (due and b.we_have_ball):
        return Topic.NONE.value
    rank, best = _rank(b), worth_telling(b, -1)[0]
    blind_spot = best >= 0 and b.sight_age == 0 and rank < 5 and _behind(b, best) > 0.62
    our_turn = best >= 0 and rank == b.cycle // report_cycles % 3
    return Topic.OPPONENTS.value if blind_spot or our_turn else Topic.NONE.value
