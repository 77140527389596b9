import attrs

from agent.shape import ball_position, cruising_power, home_position
from playbook import AgentPlan, Behaviour, Context, RunTo


@attrs.define
class KeepShape(AgentPlan):
    """With nothing better to do, take my place in the formation and watch the ball."""

    tolerance: float = 1.5

    def evaluate_initiation(self, ctx: Context) -> float:
        return 0.1

    def initiate(self, ctx: Context) -> Behaviour:
        return RunTo(home_position, cruising_power, self.tolerance, facing=ball_position)
