"""Making up for a referee's call that never arrived, where that takes more than one step's evidence.

Perception itself ends a stoppage when the clock runs, and a restart when the ball is seen to roll or its time is up.
"""

import math
from typing import NamedTuple

from playbook.geometry import Vec
from playbook.kernels.belief import Belief
from playbook.modes import RESTARTS, SIDE_LETTERS, Mode, mode_name
from playbook.pitch import (
    CENTRE_CIRCLE,
    GOAL_AREA_X,
    GOAL_AREA_Y,
    HALF_LENGTH,
    HALF_WIDTH,
    PENALTY_AREA_X,
    PENALTY_AREA_Y,
)
from playbook.senses import OURS, THEIRS, Call, Senses
from playbook.snapshot import TEAM_SIZE

_PLAY_ON = int(Mode.PLAY_ON)
_FROM_THE_AREA = (Mode.GOAL_KICK, Mode.GOALIE_CATCH_BALL)  # the ball may move, inside the penalty area
SETTLE = 3  # steps that a late call is given
SLACK, BLUR = 1.5, 0.12  # a sighting of the ball is right within so many metres, plus this share of its distance
SHARP = 0.4  # the share of that within which a ball counts as lying on a spot
NEAR = 20.0  # metres beyond which a sighting cannot tell that
STILL = 6  # cycles for which the ball must have lain there
CLEARED = CENTRE_CIRCLE - 2.0  # metres from a restart's ball within which nobody of the other team can seem to be


class _Sighting(NamedTuple):
    at: Vec
    error: float
    cycle: int


class LostCalls:
    def __init__(self, belief: Belief) -> None:
        self.belief = belief
        self._lag = -math.inf  # steps less cycles: it rises while the clock stands, and falls when a step is lost
        self._stood = 0  # steps for which the clock has stood
        self._lossy = False
        self._spot: _Sighting | None = None  # where the ball lies
        self._doubts = 0

    def check(self, senses: Senses) -> Call | None:
        """The call that must have been made, if the senses contradict the mode. Ask after every step."""
        belief = self.belief
        lag, mode = belief.step - belief.cycle, belief.mode
        if lag == self._lag and mode == _PLAY_ON and not self._lossy:
            self._stood = 0
            return None
        self._lossy |= lag < self._lag
        self._stood, self._lag = self._stood + 1 if lag > self._lag else 0, lag
        if belief.mode_age < SETTLE:
            self._spot, self._doubts, self._stood = None, 0, 0
        elif senses.ball_count and belief.players[belief.me].known:
            ball = self._sighting(senses)
            if mode in RESTARTS and self._has_gone(ball):
                return Call("play_on")
            if mode == _PLAY_ON and self._stood >= SETTLE:
                return self._stoppage(ball)
            # A ball may come to rest on a line by chance, so this needs a sign that datagrams get lost.
            if mode == _PLAY_ON and self._lossy and senses.ball.distance < NEAR and self._lies_still(ball):
                return self._restart(ball)
        return None

    def _sighting(self, senses: Senses) -> _Sighting:
        """The belief will not do: it takes a restart's ball to be at rest, and doubts a ball that has jumped."""
        belief, seen = self.belief, senses.ball
        me = belief.players[belief.me]
        angle, distance = math.radians(me.body + belief.neck + seen.direction), seen.distance
        at = Vec(me.x + distance * math.cos(angle), me.y + distance * math.sin(angle))
        return _Sighting(at, SLACK + BLUR * distance + 3.0 * me.error, belief.cycle)

    def _has_gone(self, ball: _Sighting) -> bool:
        spot = self._spot
        if self.belief.mode in _FROM_THE_AREA:
            gone = abs(ball.at.x) < PENALTY_AREA_X - ball.error or abs(ball.at.y) > PENALTY_AREA_Y + ball.error
        else:
            gone = spot is not None and ball.at.distance(spot.at) > ball.error + spot.error
            if not gone and (spot is None or ball.error < spot.error):
                self._spot = ball
        self._doubts = self._doubts + 1 if gone else 0
        return self._doubts >= 2

    def _lies_still(self, ball: _Sighting) -> bool:
        if self._spot is None or ball.at.distance(self._spot.at) > SHARP * ball.error:
            self._spot = ball
        return ball.cycle - self._spot.cycle >= STILL

    def _stoppage(self, ball: _Sighting) -> Call:
        """An offence is taken to be ours, which keeps him from the ball until the free kick is called."""
        belief, params = self.belief, self.belief.params
        if params.half_time > 0 and belief.cycle * params.simulator_step % (1000 * params.half_time) == 0:
            return Call("half_time")
        if abs(ball.at.x) > (GOAL_AREA_X + HALF_LENGTH) / 2 and abs(ball.at.y) < params.goal_width / 2 + ball.error:
            scorer = OURS if ball.at.x > 0.0 else THEIRS
            return Call(f"goal_{SIDE_LETTERS[scorer * belief.side]}")
        return Call(mode_name(Mode.FOUL_CHARGE, belief.side))

    def _restart(self, ball: _Sighting) -> Call | None:
        """The ball lies where the referee would put it, and only the team that would take the kick is near it."""
        belief, margin, within = self.belief, self.belief.params.ckick_margin, SHARP * ball.error
        near = {
            OURS if index < TEAM_SIZE else THEIRS
            for index, track in enumerate(belief.players)
            if track.known and track.age < STILL and ball.at.distance(Vec(track.x, track.y)) < CLEARED
        }
        folded, end = Vec(abs(ball.at.x), abs(ball.at.y)), OURS if ball.at.x > 0.0 else THEIRS
        if folded.distance(Vec(HALF_LENGTH - margin, HALF_WIDTH - margin)) < within:
            mode, taker = Mode.CORNER_KICK, end
        elif folded.distance(Vec(GOAL_AREA_X, GOAL_AREA_Y)) < within:
            mode, taker = Mode.GOAL_KICK, -end
        elif abs(folded.y - HALF_WIDTH) < within and near:
            mode, taker = Mode.KICK_IN, min(near)
        else:
            return None
        return None if -taker in near else Call(mode_name(mode, taker * belief.side))
