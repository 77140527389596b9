import attrs

from agent.options import going_in
from playbook import AgentPlan, Behaviour, Context, Turn


@attrs.define
class LetItIn(AgentPlan):
    """Keep my feet off a team-mate's shot that is going in. A touch could only spoil it, or make me offside."""

    least_chance: float = 0.75

    def evaluate_initiation(self, ctx: Context) -> float:
        chance = going_in(ctx)
        return ctx.because(1.0, f"{chance:.0%} to go in") if chance > self.least_chance else -1.0

    def initiate(self, ctx: Context) -> Behaviour:
        return Turn()
