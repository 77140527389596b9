import attrs

from agent.helping import handler, helpers, nearest, onside, pressers
from agent.shape import ball_position
from playbook import AgentPlan, Behaviour, Context, RunTo, Vec


@attrs.define
class Screen(AgentPlan):
    """Stand in the way of an opponent who comes for our man.

    It is legal: he takes only a place that he reaches first, stays onside, and stops short of the opponent.
    """

    threat: float = 10.0  # metres from the ball within which an opponent is screened
    gap: float = 2.5  # metres from the ball, which leaves our man his room
    reach: float = 5.0  # metres that he will go for it
    contact: float = 1.5  # metres from the opponent within which he stands still

    def evaluate_initiation(self, ctx: Context) -> float:
        if ctx.me.ball_distance > self.gap + self.reach or handler(ctx) in (None, ctx.me):
            return -1.0
        coming = pressers(ctx, self.threat)
        if not coming or coming[0].ball_distance < self.gap:
            return -1.0
        spot = self._between(ctx, coming[0].pos)
        first = ctx.me.pos.distance(spot) < max(coming[0].pos.distance(spot), 0.8)
        return 0.65 if first and nearest(helpers(ctx), spot, self.reach) is ctx.me else -1.0

    def initiate(self, ctx: Context) -> Behaviour:
        return RunTo(self.spot, tolerance=0.3, facing=ball_position)

    def spot(self, ctx: Context) -> Vec:
        coming = pressers(ctx, self.threat)
        return self._between(ctx, coming[0].pos) if coming and ctx.opponent_distance > self.contact else ctx.me.pos

    def _between(self, ctx: Context, opponent: Vec) -> Vec:
        return onside(ctx, ctx.ball.pos.towards(opponent, self.gap))
