import attrs

from agent.shoot_out import is_my_turn
from playbook import AgentPlan, Behaviour, Context, Intercept, KickTo, Mode
from playbook.pitch import HALF_LENGTH


@attrs.define
class RunAtKeeper(AgentPlan):
    """The taker's duties between touches: reach the ball, and shoot before the clock runs out."""

    last_moment: int = 14  # cycles before the time-out

    def evaluate_initiation(self, ctx: Context) -> float:
        if not is_my_turn(ctx):
            return -1.0
        late = ctx.mode is Mode.PENALTY_TAKEN and ctx.mode_age > ctx.params.pen_taken_wait - self.last_moment
        return 0.9 if late or not ctx.me.can_kick else -1.0

    def initiate(self, ctx: Context) -> Behaviour:
        keeper = ctx.theirs.goalie
        corner = -5.5 if keeper is not None and keeper.pos.y > 0.0 else 5.5
        return KickTo((HALF_LENGTH, corner), steps=2) if ctx.me.can_kick else Intercept()
