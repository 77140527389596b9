import attrs

from agent.keeper import cycles_to_goal, in_own_box
from agent.options import best_tackle, going_in
from playbook import AgentPlan, Behaviour, Context, Tackle
from playbook.core import tackle_odds


@attrs.define
class WinBall(AgentPlan):
    """Tackle a ball that they have or are about to get, or that is going into our goal."""

    least_chance: float = 0.8  # a miss freezes him for ten cycles
    forward_chance: float = 0.6  # in their half a miss costs less
    hard: bool = True  # go in hard, risking a free kick, unless he is booked or in our box

    def evaluate_initiation(self, ctx: Context) -> float:
        me = ctx.me
        if me.ball_distance > 2.1 or me.can_kick or ctx.belief.took_restart or going_in(ctx):
            return -1.0
        chance = tackle_odds(ctx.belief, self.goes_in_hard(ctx))
        goal_in = cycles_to_goal(ctx)
        if goal_in is not None and me.intercept >= goal_in and chance > (0.0 if goal_in <= 2 else 0.3):
            return ctx.because(1.1, "last chance")
        rival, mate = ctx.first_theirs, ctx.first_mate
        if rival is None or rival.intercept > me.intercept or (mate is not None and mate.intercept < rival.intercept):
            return -1.0
        needed = self.forward_chance if me.pos.x > 10.0 else self.least_chance
        return ctx.because(0.97, f"{chance:.0%}") if chance > needed else -1.0

    def evaluate_continuation(self, ctx: Context) -> float:
        return -1.0

    def goes_in_hard(self, ctx: Context) -> bool:
        rival = ctx.first_theirs
        if not self.hard or rival is None or not rival.can_kick or ctx.belief.shoot_out_end:
            return False
        return not ctx.belief.players[ctx.me.index].booked and not in_own_box(ctx.me.pos, -2.0)

    def initiate(self, ctx: Context) -> Behaviour:
        return Tackle(best_tackle(ctx)[0], foul=self.goes_in_hard(ctx) and tackle_odds(ctx.belief, False) < 0.9)
