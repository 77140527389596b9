import attrs

from agent.options import holding
from playbook import AgentPlan, Behaviour, Context, Shield


@attrs.define
class Hold(AgentPlan):
    """Shield the ball until something better opens. The longer he has held it, the less this is worth."""

    def evaluate_initiation(self, ctx: Context) -> float:
        hold = holding(ctx)
        return -1.0 if hold is None else ctx.because(hold.score, f"{hold.success:.0%} safe")

    def initiate(self, ctx: Context) -> Behaviour:
        return Shield()
