import attrs

from agent.formation import BACKS, MIDFIELD
from agent.shape import reading
from agent.support import open_spot
from playbook import AgentPlan, Behaviour, Context, RunTo, Vec, clamp


def ready_to_run(ctx: Context) -> Vec:
    """As nearly upfield as he can face while keeping the ball in sight."""
    me = ctx.me.pos
    to_ball = me.angle_to(ctx.ball.pos)
    return me + Vec.polar(10.0, to_ball + clamp(-to_ball, -100.0, 100.0))


@attrs.define
class GetOpen(AgentPlan):
    """In midfield and attack, move to where a pass can reach me and do harm."""

    backs: bool = False  # the back four do so too
    ball_range: float = 38.0
    sprint_stamina: float = 3800.0  # near their goal he sprints while he has this much

    def evaluate_initiation(self, ctx: Context) -> float:
        return 0.5 if (ctx.me.index >= BACKS or self.backs) and ctx.me.ball_distance < self.ball_range else -1.0

    def initiate(self, ctx: Context) -> Behaviour:
        return RunTo(open_spot, self.power, tolerance=0.8, facing=ready_to_run)

    def power(self, ctx: Context) -> float:
        play, me = reading(ctx), ctx.me
        urgent = play.x > (10.0 if me.index >= MIDFIELD else 28.0) or me.pos.x > ctx.offside_line
        return 100.0 if urgent and me.stamina > self.sprint_stamina and not play.spent else play.power
