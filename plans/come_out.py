import attrs

from agent.keeper import cycles_to_goal, in_own_box
from agent.shape import ball_position, reading
from playbook import AgentPlan, Behaviour, Context, Intercept


@attrs.define
class ComeOut(AgentPlan):
    """The goalie goes for a shot, for a ball that he wins with time to spare, and for the feet of a close attacker."""

    lead: float = 0.5  # cycles to spare in the box
    sweep_lead: float = 4.0  # and outside it
    smother: float = 4.5  # metres

    def evaluate_initiation(self, ctx: Context) -> float:
        me, play = ctx.me, reading(ctx)
        if me.ball_distance > 35.0 or me.can_kick or ctx.belief.took_restart:
            return -1.0
        goal_in = cycles_to_goal(ctx)
        if goal_in is not None and play.cycles > 0.0 and (play.lead > -1.0 or play.cycles >= goal_in - 1):
            return ctx.because(0.95, "a shot")
        mate = None if ctx.belief.shoot_out_end else ctx.first_mate
        spare = 99.0 if mate is None else mate.intercept - me.intercept
        if not in_own_box(ctx.ball.after(me.intercept), 0.5):
            return ctx.because(0.7, "sweeping") if play.lead > self.sweep_lead and spare > 2.0 else -1.0
        if play.lead > self.lead and spare > (0.0 if play.lead > 6.0 else -2.0) and not (mate and mate.can_kick):
            return 0.9
        close = me.pos.distance((play.x, play.y)) < self.smother
        return ctx.because(0.8, "smothering") if close and not play.ours else -1.0

    def initiate(self, ctx: Context) -> Behaviour:
        return Intercept(facing=ball_position)
