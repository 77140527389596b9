import attrs

from agent.shoot_out import is_my_turn
from playbook import AgentPlan, Behaviour, Context, Point, RunTo, Vec
from playbook.pitch import HALF_LENGTH


def place(ctx: Context) -> Point:
    if ctx.mode_is_ours and is_my_turn(ctx):
        return HALF_LENGTH - ctx.params.pen_dist_x - 0.75, 0.0
    if not ctx.me.is_goalie:
        return Vec.polar(5.0, 30.0 * ctx.me.number)
    return (
        (HALF_LENGTH + 2.0, 25.0) if ctx.mode_is_ours else (ctx.params.pen_max_goalie_dist_x - HALF_LENGTH - 1.5, 0.0)
    )


@attrs.define
class LineUpForPenalty(AgentPlan):
    """The taker behind the ball, the keeper as far out as he may, and everybody else out of the way."""

    def evaluate_initiation(self, ctx: Context) -> float:
        return 0.15

    def initiate(self, ctx: Context) -> Behaviour:
        return RunTo(place, tolerance=0.15, facing=lambda ctx: (HALF_LENGTH if ctx.mode_is_ours else 0.0, 0.0))
