from agent.options import going_in
from playbook import AgentPlan, Behaviour, Context, Turn


class LetItIn(AgentPlan):
    """Keep my feet off a team-mate's shot that is going in. A touch could only spoil it, or make me offside."""

    def evaluate_initiation(self, ctx: Context) -> float:
        return 1.0 if going_in(ctx) else -1.0

    def initiate(self, ctx: Context) -> Behaviour:
        return Turn()
