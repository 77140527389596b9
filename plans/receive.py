import attrs

from agent.shape import reading
from agent.talk import Talk
from playbook import AgentPlan, Behaviour, Context, Guard, Intercept, Point, RunTo, selector


def ball_has_left(ctx: Context) -> bool:
    passer = ctx.first_mate
    return passer is None or passer.intercept > 1.0


@attrs.define
class Receive(AgentPlan):
    """Run for a pass that was called for me, starting before it is kicked."""

    def evaluate_initiation(self, ctx: Context) -> float:
        called = ctx[Talk].pass_to(ctx)
        if called is None or called[0] != ctx.me.number or ctx.me.can_kick:
            return -1.0
        return -1.0 if ball_has_left(ctx) and (reading(ctx).offside or reading(ctx).lead < -3.0) else 0.92

    def initiate(self, ctx: Context) -> Behaviour:
        return selector(Guard(ball_has_left, Intercept()), RunTo(self.onside_target, facing=ctx.ball.pos))

    def onside_target(self, ctx: Context) -> Point:
        called = ctx[Talk].pass_to(ctx)
        x, y = called[1] if called else ctx.me.pos
        return min(x, ctx.offside_line - 0.2), y
