import attrs

from agent.kicks import Play
from agent.options import best_shot
from agent.shoot_out import is_my_turn
from playbook import AgentPlan, Behaviour, Context, Intercept, KickTo, Mode
from playbook.pitch import HALF_LENGTH


@attrs.define
class RunAtKeeper(AgentPlan):
    """The taker reaches the ball, leaves `Dribble` to find an angle, and asks less of a shot as the clock runs down."""

    sure: float = 0.7  # the chance, as the shot's value has it, that he wants while there is time
    hurry: int = 80  # cycles before the time-out from which he wants less
    last_moment: int = 16  # and at which any shot will do

    def evaluate_initiation(self, ctx: Context) -> float:
        if not is_my_turn(ctx):
            return -1.0
        left = ctx.params.pen_taken_wait - (ctx.mode_age if ctx.mode is Mode.PENALTY_TAKEN else 0)
        wanted = self.sure * min(1.0, (left - self.last_moment) / max(1, self.hurry - self.last_moment))
        shot = best_shot(ctx)
        return 0.9 if not ctx.me.can_kick or (shot.value if shot else 0.0) >= wanted else -1.0

    def evaluate_continuation(self, ctx: Context) -> float:
        return 0.9

    def initiate(self, ctx: Context) -> Behaviour:
        if not ctx.me.can_kick:
            return Intercept()
        return Play(best_shot) if best_shot(ctx) else KickTo((HALF_LENGTH, 5.0), steps=2)
