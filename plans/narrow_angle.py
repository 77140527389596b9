import attrs

from agent.keeper import guard_position, side_on
from playbook import AgentPlan, Behaviour, Context, RunTo, Vec
from playbook.pitch import OUR_GOAL


@attrs.define
class NarrowAngle(AgentPlan):
    """In a shoot-out the keeper meets the taker near the edge of the box, where the goal behind him looks smallest."""

    depth: float = 15.4  # metres from the goal line, at most
    gap: float = 2.5  # metres from the ball

    def evaluate_initiation(self, ctx: Context) -> float:
        return 0.3

    def initiate(self, ctx: Context) -> Behaviour:
        return RunTo(self.spot, tolerance=0.3, facing=side_on, shuffle=3.0)

    def spot(self, ctx: Context) -> Vec:
        return guard_position(ctx, min(self.depth, ctx.ball.pos.distance(OUR_GOAL) - self.gap))
