import attrs

from playbook import AgentPlan, Behaviour, Context, Turn


@attrs.define
class StandBy(AgentPlan):
    """Stand still."""

    def evaluate_initiation(self, ctx: Context) -> float:
        return 0.05

    def initiate(self, ctx: Context) -> Behaviour:
        return Turn()
