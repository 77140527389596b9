import attrs

from agent.helping import onside
from agent.prediction import next_kick
from agent.shape import ball_position
from playbook import AgentPlan, Behaviour, Context, RunTo, Vec


@attrs.define
class Anticipate(AgentPlan):
    """Start for the pass that I would play to me if I were the man with the ball, before he calls or kicks."""

    def evaluate_initiation(self, ctx: Context) -> float:
        kick = next_kick(ctx) if ctx.we_have_ball else None
        return 0.75 if kick is not None and kick.receiver == ctx.me.number else -1.0

    def initiate(self, ctx: Context) -> Behaviour:
        return RunTo(self.spot, tolerance=1.0, facing=ball_position)

    def spot(self, ctx: Context) -> Vec:
        kick = next_kick(ctx)
        return onside(ctx, ctx.me.pos if kick is None else kick.target)
