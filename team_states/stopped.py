"""The states in which the ball is dead."""

from plans.find_ball import FindBall
from plans.keep_goal import KeepGoal
from plans.keep_shape import KeepShape
from plans.line_up import LineUp
from plans.stand_by import StandBy
from playbook import Mode, TeamState


class BeforeKickOff(TeamState):
    modes = (Mode.BEFORE_KICK_OFF, Mode.GOAL, Mode.FIRST_HALF_OVER)
    others = [LineUp]


class GameOver(TeamState):
    modes = (Mode.TIME_OVER,)
    others = [StandBy]


class Stoppage(TeamState):
    """After an offence, and in any mode that no other state claims."""

    modes = tuple(Mode)
    goalie = [FindBall, KeepGoal]
    others = [FindBall, KeepShape]
