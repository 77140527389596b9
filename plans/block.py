import attrs

from agent.defence import duties, duty_position, duty_power
from agent.shape import ball_position
from playbook import AgentPlan, Behaviour, Context, RunTo


@attrs.define
class Block(AgentPlan):
    """Get between the man with the ball and our goal, then close him down."""

    def evaluate_initiation(self, ctx: Context) -> float:
        return 0.8 if duties(ctx).blocking else -1.0

    def initiate(self, ctx: Context) -> Behaviour:
        return RunTo(duty_position, duty_power, tolerance=0.3, facing=ball_position)
