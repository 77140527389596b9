import attrs

from agent.kicks import Play
from agent.long_balls import best_send
from playbook import AgentPlan, Behaviour, Context


@attrs.define
class Send(AgentPlan):
    """Send the ball into the space behind their line, for a forward to chase."""

    def evaluate_initiation(self, ctx: Context) -> float:
        best = best_send(ctx)
        return -1.0 if best is None else ctx.because(best.score, f"for {best.receiver}, {best.success:.0%}")

    def initiate(self, ctx: Context) -> Behaviour:
        return Play(best_send)
