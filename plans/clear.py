import attrs

from agent.kicks import Play
from agent.options import best_clearance
from playbook import AgentPlan, Behaviour, Context


@attrs.define
class Clear(AgentPlan):
    """In our half, kick the ball far away when keeping it is the greater risk."""

    def evaluate_initiation(self, ctx: Context) -> float:
        best = best_clearance(ctx)
        return -1.0 if best is None else best.score

    def initiate(self, ctx: Context) -> Behaviour:
        return Play(best_clearance)
