import attrs

from agent.kicks import Play
from agent.options import best_pass
from playbook import AgentPlan, Behaviour, Context


@attrs.define
class Pass(AgentPlan):
    """Play the most valuable pass: to feet, ahead of a runner, or through their line."""

    def evaluate_initiation(self, ctx: Context) -> float:
        best = best_pass(ctx)
        return -1.0 if best is None else ctx.because(best.score, f"to {best.receiver}, {best.success:.0%}")

    def initiate(self, ctx: Context) -> Behaviour:
        return Play(best_pass)
