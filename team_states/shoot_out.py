"""The shoot-out. The framework turns the pitch so that our taker attacks +x and our keeper defends -x."""

from agent.shoot_out import Turns, is_my_turn
from plans.catch_ball import CatchBall
from plans.come_out import ComeOut
from plans.dribble import Dribble
from plans.find_ball import FindBall
from plans.hold import Hold
from plans.line_up_for_penalty import LineUpForPenalty
from plans.narrow_angle import NarrowAngle
from plans.run_at_keeper import RunAtKeeper
from plans.stand_by import StandBy
from playbook import Context, Mode, TeamState


class OurPenaltySetup(TeamState):
    modes = (Mode.PENALTY_SETUP,)
    ours = True
    others = [LineUpForPenalty]

    def enter(self, ctx: Context) -> None:
        ctx[Turns].started += 1


class OurPenalty(TeamState):
    modes = (Mode.PENALTY_READY, Mode.PENALTY_TAKEN)
    ours = True
    ball_handler = [RunAtKeeper, Dribble, Hold]
    others = [FindBall, RunAtKeeper]

    def applies(self, ctx: Context) -> bool:
        return is_my_turn(ctx)


class TheirPenalty(TeamState):
    modes = (Mode.PENALTY_TAKEN,)
    ours = False
    goalie = [CatchBall, FindBall, ComeOut, NarrowAngle]
    others = [StandBy]


class PenaltyPause(TeamState):
    """Between kicks, and for those who take no part in this one."""

    modes = (Mode.PENALTY_SETUP, Mode.PENALTY_READY, Mode.PENALTY_TAKEN, Mode.PENALTY_MISS, Mode.PENALTY_SCORE)
    others = [LineUpForPenalty]
