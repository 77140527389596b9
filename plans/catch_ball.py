import attrs

from agent.keeper import cycles_to_goal, in_own_box
from playbook import AgentPlan, Behaviour, Catch, Context
from playbook.core import best_catch


@attrs.define
class CatchBall(AgentPlan):
    """The goalie catches whatever he may: inside his box, and not from a team-mate."""

    least_chance: float = 0.7

    def evaluate_initiation(self, ctx: Context) -> float:
        me, ball = ctx.me, ctx.ball
        if me.ball_distance > 1.7 or not me.is_goalie or not in_own_box(ball.pos, 0.15 + ball.error):
            return -1.0
        chance = best_catch(ctx.belief)[0]
        passing = cycles_to_goal(ctx) is not None and ball.after(1).distance(me.pos + me.vel) > 1.3
        if (toucher := ctx.last_touch) is not None and toucher.is_ours and (me.can_kick or not passing):
            return ctx.because(-1.0, "a back pass")
        return 1.2 if chance > (0.05 if passing else self.least_chance) else -1.0

    def evaluate_continuation(self, ctx: Context) -> float:
        return -1.0

    def initiate(self, ctx: Context) -> Behaviour:
        return Catch()
