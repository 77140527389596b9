"""Open play: three states for when the ball is ours or about to be, and their mirrors."""

from agent.shape import reading
from plans.block import Block
from plans.catch_ball import CatchBall
from plans.chase import Chase
from plans.clear import Clear
from plans.come_out import ComeOut
from plans.dribble import Dribble
from plans.find_ball import FindBall
from plans.get_open import GetOpen
from plans.hold import Hold
from plans.keep_goal import KeepGoal
from plans.keep_shape import KeepShape
from plans.let_it_in import LetItIn
from plans.mark import Mark
from plans.pass_ball import Pass
from plans.receive import Receive
from plans.shoot import Shoot
from plans.win_ball import WinBall
from playbook import Context
from team_states.repertoire import Adaptable


class OpenPlay(Adaptable):
    ball_handler = [CatchBall, LetItIn, Shoot, Pass, Dribble, Clear, Hold]
    goalie = [CatchBall, WinBall, FindBall, ComeOut, KeepGoal]


class LooseBall(OpenPlay):
    """We should just win the race for the ball. The backs stay with their men in case we do not."""

    others = [FindBall, WinBall, Receive, Chase, GetOpen, Mark]

    def applies(self, ctx: Context) -> bool:
        play = reading(ctx)
        return play.contested and play.ours


class BuildUp(OpenPlay):
    """Our ball, in our half."""

    others = [FindBall, WinBall, Receive, Chase, GetOpen, KeepShape]

    def applies(self, ctx: Context) -> bool:
        play = reading(ctx)
        return play.ours and play.x < 0.0


class Attack(OpenPlay):
    """Our ball, in their half."""

    others = [FindBall, WinBall, Receive, Chase, GetOpen, KeepShape]

    def applies(self, ctx: Context) -> bool:
        return reading(ctx).ours


class Recover(OpenPlay):
    """They should just win the race for the ball."""

    others = [FindBall, WinBall, Receive, Chase, Block, Mark]

    def applies(self, ctx: Context) -> bool:
        return reading(ctx).contested


class Press(OpenPlay):
    """Their ball, in their half."""

    others = [FindBall, WinBall, Receive, Chase, Block, Mark]

    def applies(self, ctx: Context) -> bool:
        return reading(ctx).x > 0.0


class Defend(OpenPlay):
    """Their ball, in our half."""

    others = [FindBall, WinBall, Receive, Chase, Block, Mark]
