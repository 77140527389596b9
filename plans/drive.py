import attrs

from agent.options import best_dribble, best_pass, best_shot
from plans.dribble import Dribble
from playbook import Context, wrap
from playbook.pitch import THEIR_GOAL


@attrs.define
class Drive(Dribble):
    """With a clear path to their goal, take it rather than pass, or shoot at anything but a sure chance."""

    goal_range: float = 40.0  # metres
    cone: float = 40.0  # degrees either side of the goal
    clear: float = 0.85  # the chance of keeping the ball that makes a path clear
    sure: float = 0.6  # the value of a shot or a pass to which he gives way

    def evaluate_initiation(self, ctx: Context) -> float:
        ball = ctx.ball.pos
        run = best_dribble(ctx) if 10.0 < ball.distance(THEIR_GOAL) < self.goal_range else None
        if run is None or run.success < self.clear:
            return -1.0
        if abs(wrap(ball.angle_to(run.target) - ball.angle_to(THEIR_GOAL))) > self.cone:
            return -1.0
        rivals = [option.score for option in (best_shot(ctx), best_pass(ctx)) if option and option.value < self.sure]
        return max([run.score, *rivals]) + 0.005
