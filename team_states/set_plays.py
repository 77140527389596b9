"""The states of a set play. When it breaks down they no longer apply, and the ordinary ones take over."""

from agent.set_plays import RESTARTS, SetPlays, current_move
from plans.find_ball import FindBall
from plans.get_open import GetOpen
from plans.keep_goal import KeepGoal
from plans.keep_shape import KeepShape
from plans.line_up import LineUp
from plans.mark import Mark
from plans.pass_on import PassOn
from plans.play_the_pass import PlayThePass
from plans.receive import Receive
from plans.run_the_play import RunThePlay
from playbook import Context, Mode, TeamState
from team_states.open_play import Attack


class InSetPlay(TeamState):
    def applies(self, ctx: Context) -> bool:
        return bool(ctx[SetPlays].book) and current_move(ctx) is not None


class OurKickOffPlay(InSetPlay):
    modes = (Mode.KICK_OFF,)
    ours = True
    others = [PlayThePass, RunThePlay, LineUp]


class OurSetPlay(InSetPlay):
    modes = tuple(RESTARTS.keys() - {Mode.KICK_OFF})
    ours = True
    goalie = [FindBall, PlayThePass, KeepGoal]
    others = [FindBall, PlayThePass, Receive, RunThePlay, GetOpen, KeepShape]


class TheirSetPlay(InSetPlay):
    """Those without a place in the play mark as usual."""

    modes = OurSetPlay.modes
    ours = False
    goalie = [FindBall, KeepGoal]
    others = [FindBall, RunThePlay, Mark]


class PlayUnderWay(InSetPlay):
    """The restart has been taken, and passes of the play remain."""

    ball_handler = [*Attack.ball_handler, PlayThePass, PassOn]
    goalie = Attack.goalie
    others = [*Attack.others, RunThePlay]
