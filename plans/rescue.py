import attrs

from agent.helping import handler, helpers, nearest, onside, pressers
from agent.shape import ball_position
from playbook import AgentPlan, Behaviour, Context, RunTo, Vec, wrap
from playbook.pitch import HALF_LENGTH, HALF_WIDTH


@attrs.define
class Rescue(AgentPlan):
    """Come short, in the widest gap, for our man who is trapped by two opponents, or by one and a line."""

    trap: float = 5.0  # metres from the ball within which an opponent or a line shuts him in
    distance: float = 7.0  # metres from the ball at which he offers himself
    reach: float = 22.0  # metres from which he comes

    def evaluate_initiation(self, ctx: Context) -> float:
        if ctx.me.ball_distance > self.reach or handler(ctx) in (None, ctx.me):
            return -1.0
        ball, opponents = ctx.ball.pos, len(pressers(ctx, self.trap))
        lines = (HALF_LENGTH - abs(ball.x) < self.trap) + (HALF_WIDTH - abs(ball.y) < self.trap)
        trapped = opponents > 0 and opponents + lines > 1
        return 0.7 if trapped and nearest(helpers(ctx), ball, self.reach) is ctx.me else -1.0

    def initiate(self, ctx: Context) -> Behaviour:
        return RunTo(self.spot, tolerance=0.8, facing=ball_position)

    def spot(self, ctx: Context) -> Vec:
        ball, me = ctx.ball.pos, ctx.me.pos
        shut = [ball.angle_to(them.pos) for them in pressers(ctx, self.distance + 3.0)]

        def openness(spot: Vec) -> float:
            gap = min((abs(wrap(ball.angle_to(spot) - angle)) for angle in shut), default=180.0)
            return min(gap, 70.0) - 3.0 * me.distance(spot) - 15.0 * (self.distance - ball.distance(spot))

        return max((onside(ctx, ball + Vec.polar(self.distance, angle)) for angle in range(0, 360, 20)), key=openness)
