import attrs

from agent.restarts import taker
from agent.shape import ball_position, home_position
from playbook import AgentPlan, Behaviour, Context, RunTo, Vec


@attrs.define
class OfferShort(AgentPlan):
    """At our restart, the nearest spare midfielder or winger comes inside the circle that they must keep out of."""

    distance: float = 6.0

    def evaluate_initiation(self, ctx: Context) -> float:
        if ctx.me.number <= 3 or ctx.me.ball_distance > 30.0:
            return -1.0
        spare = [player for player in ctx.ours if player.number > 3 and player is not taker(ctx)]
        return 0.6 if min(spare, key=lambda player: player.ball_distance, default=None) is ctx.me else -1.0

    def initiate(self, ctx: Context) -> Behaviour:
        return RunTo(self.spot, 70.0, tolerance=1.0, facing=ball_position)

    def spot(self, ctx: Context) -> Vec:
        ball, home = ctx.ball.pos, home_position(ctx)
        return ball.towards((min(home.x, ball.x - 2.0), 0.5 * home.y), self.distance)
