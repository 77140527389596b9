import attrs

from agent.helping import nearest
from agent.prediction import next_kick
from agent.shape import ball_position
from playbook import AgentPlan, Behaviour, Context, RunTo, Vec, clamp, per_cycle


@per_cycle
def in_the_lane(ctx: Context) -> Vec | None:
    """My nearest point on the pass that we foresee, leaving out the start, where the ball is too quick."""
    kick = None if ctx.we_have_ball else next_kick(ctx)
    if kick is None or kick.kind != "pass":
        return None
    way = kick.target - kick.origin
    along = (ctx.me.pos - kick.origin).rotated(-way.angle).x
    return kick.origin.towards(kick.target, clamp(along, 0.4 * way.length, 0.95 * way.length))


@attrs.define
class CutOut(AgentPlan):
    """Step into the pass that I would play if I were the opponent with the ball."""

    reach: float = 6.0  # metres that he will go for it

    def evaluate_initiation(self, ctx: Context) -> float:
        spot = in_the_lane(ctx)
        return 0.65 if spot is not None and nearest(ctx.ours, spot, self.reach) is ctx.me else -1.0

    def initiate(self, ctx: Context) -> Behaviour:
        return RunTo(lambda ctx: in_the_lane(ctx) or ctx.me.pos, facing=ball_position, shuffle=1.5)
