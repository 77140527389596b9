import attrs

from agent.defence import duties, duty_position, duty_power
from agent.shape import ball_position
from playbook import AgentPlan, Behaviour, Context, RunTo


@attrs.define
class Mark(AgentPlan):
    """Stay with my man, so that no pass reaches him; with nobody to mark, guard my zone."""

    tolerance: float = 0.7

    def evaluate_initiation(self, ctx: Context) -> float:
        duty = duties(ctx)
        return -1.0 if duty.blocking else 0.6 if duty.marking else 0.3

    def initiate(self, ctx: Context) -> Behaviour:
        return RunTo(duty_position, duty_power, self.tolerance, facing=ball_position, shuffle=1.3)
