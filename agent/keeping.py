"""The value of a kick in keepaway: the chance of going on from it."""

import math

import attrs

from playbook import AgentPart, Record, routine
from playbook.core import PLAYERS, TEAM_SIZE, Belief, Race, coast, cycles_to, lane, length, logistic
from playbook.pitch import HALF_LENGTH, HALF_WIDTH


class Risks(Record):
    on: bool
    foresight: float
    lunge: float
    doubt: float
    pressure: float
    touchline: float
    cut: float
    unseen: float
    run: float
    hard: float
    shut_in: float


@routine
def _margin(b: Belief, t: Risks, x: float, y: float, cycles: float) -> float:
    """Cycles by which a ball that is at (x, y) in `cycles` beats the first opponent, if the unseen ones came for it."""
    least = 25.0
    for index in range(TEAM_SIZE, PLAYERS):
        track, runner = b.players[index], b.runners[index]
        reach = runner.radius + t.lunge + max(t.doubt * min(track.age, 6), min(1.5 * track.error, 6.0))
        if track.known and max(abs(runner.x - x), abs(runner.y - y)) < 1.2 * (least + cycles) + reach:
            least = min(least, cycles_to(runner, x, y, reach) - cycles)
    return least


@routine
def _shut_in(b: Belief, x: float, y: float, head_start: float, holder: int) -> float:
    """The chance that no pass leads on from (x, y)."""
    shut = 1.0
    for index in range(1, TEAM_SIZE):
        mate = b.players[index]
        distance = length(mate.x - x, mate.y - y)
        if index != holder and mate.known and 5.0 < distance < 28.0 and mate.x < max(x, b.offside_line):
            shut *= 1.0 - 0.7 * lane(b, x, y, mate.x, mate.y, 2.5, head_start)
    return shut


@routine
def keeping_value(b: Belief, t: Risks, x: float, y: float, cycles: float) -> float:
    """The chance of going on from a ball that is ours at (x, y) in `cycles`."""
    inside, free = min(HALF_LENGTH - abs(x), HALF_WIDTH - abs(y)), _margin(b, t, x, y, 0.85 * cycles)
    pressed = 0.3 * logistic(-1.2 * free) + t.pressure * math.exp(-max(free, -2.0) / 6.0)
    return 1.0 - pressed - t.touchline * math.exp(-max(inside, 0.0) / 4.0)


@routine
def keeping_worth(b: Belief, t: Risks, r: Race, to_beat: float) -> float:
    """The chance of going on after the kick that was just raced. It stops once below `to_beat`."""
    worth = r.kept * keeping_value(b, t, r.x, r.y, r.cycles)
    if r.receiver < 0 or worth < to_beat:
        return worth
    decay, cycles = b.params.ball_decay, max(1, round(r.cycles))
    travel, least = coast(decay, cycles), 25.0
    dx, dy = (r.x - b.ball.x) / travel, (r.y - b.ball.y) / travel
    for n in range(1, cycles):
        gone = coast(decay, n)
        least = min(least, _margin(b, t, b.ball.x + dx * gone, b.ball.y + dy * gone, n - 1.0))
    receiver = b.players[r.receiver]
    worth -= t.cut * logistic(-least / 0.6) + t.unseen * receiver.error
    worth -= t.run * max(0.0, length(r.x - receiver.x, r.y - receiver.y) - 2.0)
    worth -= t.hard * max(0.0, length(dx, dy) * decay**cycles - 1.7) ** 2
    return worth if worth < to_beat else worth - t.shut_in * _shut_in(b, r.x, r.y, 2.0, r.receiver)


@attrs.define
class Keeping(AgentPart):
    """What the search values in keepaway, in place of `agent/value.py`."""

    on: bool = False  # keeping the ball is all that counts
    foresight: float = 4.0  # holding the ball is judged by the pressure so many cycles later
    lunge: float = 0.4  # metres added to an opponent's reach, for a tackle
    doubt: float = 0.3  # and for each cycle since he was seen, up to six, or more if he has been lost from view
    pressure: float = 0.05  # the rest are chances of losing the ball: with no time on it
    touchline: float = 0.12  # on a line
    cut: float = 0.2  # on a path that an opponent may reach
    unseen: float = 0.015  # for each metre of doubt about the receiver's place
    run: float = 0.002  # for each metre beyond two that he must run
    hard: float = 0.03  # arriving 1 m a cycle faster than he likes
    shut_in: float = 0.08  # with no pass that leads on
    risks: Risks = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        self.risks = Risks(**{field.name: getattr(self, field.name) for field in attrs.fields(Keeping) if field.init})
