"""Restarts, ours and theirs."""

from plans.find_ball import FindBall
from plans.get_open import GetOpen
from plans.keep_goal import KeepGoal
from plans.keep_shape import KeepShape
from plans.line_up import LineUp
from plans.mark import Mark
from plans.offer_short import OfferShort
from plans.receive import Receive
from plans.take_restart import TakeRestart
from playbook import Mode, TeamState

FREE_KICKS = (Mode.FREE_KICK, Mode.INDIRECT_FREE_KICK, Mode.PENALTY_KICK)


class OurRestart(TeamState):
    ours = True
    goalie = [FindBall, TakeRestart, KeepGoal]
    others = [FindBall, TakeRestart, Receive, OfferShort, GetOpen, KeepShape]


class TheirRestart(TeamState):
    ours = False
    goalie = [FindBall, KeepGoal]
    others = [FindBall, Mark]


class OurKickOff(OurRestart):
    modes = (Mode.KICK_OFF,)
    others = [TakeRestart, LineUp]


class TheirKickOff(TeamState):
    modes = (Mode.KICK_OFF,)
    ours = False
    others = [LineUp]


class OurGoalKick(OurRestart):
    modes = (Mode.GOAL_KICK,)
    others = [FindBall, TakeRestart, Receive, GetOpen, KeepShape]


class TheirGoalKick(TheirRestart):
    modes = (Mode.GOAL_KICK,)


class OurKickIn(OurRestart):
    modes = (Mode.KICK_IN,)


class TheirKickIn(TheirRestart):
    modes = (Mode.KICK_IN,)


class OurCorner(OurRestart):
    modes = (Mode.CORNER_KICK,)


class TheirCorner(TheirRestart):
    modes = (Mode.CORNER_KICK,)


class OurFreeKick(OurRestart):
    modes = FREE_KICKS


class TheirFreeKick(TheirRestart):
    modes = FREE_KICKS


class OurGoalieBall(OurRestart):
    modes = (Mode.GOALIE_CATCH_BALL,)
    others = [FindBall, Receive, GetOpen, KeepShape]


class TheirGoalieBall(TheirRestart):
    modes = (Mode.GOALIE_CATCH_BALL,)
