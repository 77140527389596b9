import attrs

from agent.kicks import Play
from agent.long_balls import best_cross
from playbook import AgentPlan, Behaviour, Context


@attrs.define
class Cross(AgentPlan):
    """From the wing, drive the ball to the posts or the penalty spot."""

    def evaluate_initiation(self, ctx: Context) -> float:
        best = best_cross(ctx)
        return -1.0 if best is None else ctx.because(best.score, f"for {best.receiver}, {best.success:.0%}")

    def initiate(self, ctx: Context) -> Behaviour:
        return Play(best_cross)
