import attrs

from agent.keeper import guard_position, side_on
from playbook import AgentPlan, Behaviour, Context, RunTo, Vec


@attrs.define
class KeepGoal(AgentPlan):
    """Stand side-on where the angle of a shot is halved, further out when the ball is far."""

    depth: float = 2.8  # metres from the goal line
    advance: float = 0.12  # and further for each metre that the ball is beyond our third

    def evaluate_initiation(self, ctx: Context) -> float:
        return 0.2

    def initiate(self, ctx: Context) -> Behaviour:
        return RunTo(self.spot, tolerance=0.35, facing=side_on, shuffle=3.0)

    def spot(self, ctx: Context) -> Vec:
        return guard_position(ctx, self.depth + self.advance * max(0.0, ctx.belief.ball.x + 24.0))
