"""Making up for a referee's call that never arrived. Without it a player could wait for a restart long since taken."""

import math

from playbook.geometry import Vec
from playbook.kernels.belief import Belief
from playbook.modes import LEFT, OFFENCES, RESTARTS, RIGHT, Mode, mode_name
from playbook.pitch import PENALTY_AREA_X, PENALTY_AREA_Y
from playbook.senses import Call, Senses

_STOPPAGES = OFFENCES | {Mode.GOAL}
_FROM_THE_AREA = (Mode.GOAL_KICK, Mode.GOALIE_CATCH_BALL)  # the ball may move, inside the penalty area
SETTLE = 3  # steps that a late call is given
SLACK, BLUR = 1.5, 0.12  # a sighting of the ball is right within so many metres, plus this share of its distance


class LostCalls:
    def __init__(self, belief: Belief) -> None:
        self.belief = belief
        self._since = 0  # the clock when the mode began
        self._spot: tuple[Vec, float] | None = None  # where the restart's ball was seen best, and the error of that
        self._doubts = 0

    def check(self, senses: Senses) -> Call | None:
        """The call that must have been made, if the senses of this step contradict the mode. Not for open play."""
        belief = self.belief
        mode, age = belief.mode, belief.mode_age
        if age < SETTLE:
            self._since, self._spot, self._doubts = belief.cycle, None, 0
        elif mode in RESTARTS:
            if 0 < belief.params.drop_ball_time < age - SETTLE or (senses.ball_count and self._ball_has_gone(senses)):
                return Call("play_on")
        elif belief.cycle > self._since + 1:
            if mode in _STOPPAGES:
                restart = {Mode.GOAL: Mode.KICK_OFF, Mode.BACK_PASS: Mode.INDIRECT_FREE_KICK}
                return Call(mode_name(restart.get(Mode(mode), Mode.FREE_KICK), -belief.mode_side * belief.side))
            if mode == Mode.BEFORE_KICK_OFF:
                return Call(mode_name(Mode.KICK_OFF, self._kicking_off()))
        return None

    def _kicking_off(self) -> int:
        params = self.belief.params
        seconds, normal = self._since * params.simulator_step / 1000, params.half_time * params.nr_normal_halfs
        half = seconds / (params.half_time or 1) if seconds <= normal else 1
        return RIGHT if round(half) % 2 else LEFT

    def _ball_has_gone(self, senses: Senses) -> bool:
        """It goes by sightings, because the belief itself takes the ball of a restart to be at rest."""
        belief, seen = self.belief, senses.ball
        me = belief.players[belief.me]
        angle, distance = math.radians(me.body + belief.neck + seen.direction), seen.distance
        ball = Vec(me.x + distance * math.cos(angle), me.y + distance * math.sin(angle))
        error = SLACK + BLUR * distance + 3.0 * me.error
        if belief.mode in _FROM_THE_AREA:
            gone = abs(ball.x) < PENALTY_AREA_X - error or abs(ball.y) > PENALTY_AREA_Y + error
        else:
            gone = self._spot is not None and ball.distance(self._spot[0]) > error + self._spot[1]
            if not gone and (self._spot is None or error < self._spot[1]):
                self._spot = ball, error
        self._doubts = self._doubts + 1 if gone and me.known else 0
        return self._doubts >= 2
