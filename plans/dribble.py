import attrs

from agent.options import best_dribble, carrying_on, score_for
from playbook import AgentPlan, Behaviour, Carry, Context


@attrs.define
class Dribble(AgentPlan):
    """Push the ball into space and run on to it: a short touch in a crowd, a long one in the open."""

    least_chance: float = 0.7  # below this he gives up the planned run and takes the ball as soon as he can
    arrival: int = attrs.field(init=False, default=0)

    def evaluate_initiation(self, ctx: Context) -> float:
        best = best_dribble(ctx)
        return -1.0 if best is None else ctx.because(best.score, f"{best.cycles} cycles, {best.success:.0%}")

    def evaluate_continuation(self, ctx: Context) -> float:
        if ctx.step >= self.arrival:
            return 1.0  # the tree succeeds now, and the next touch is ranked afresh
        value, chance = carrying_on(ctx, self.arrival - ctx.step)
        if not ctx.me.can_kick:
            return 0.95 if chance > self.least_chance else -1.0
        return score_for(1.05 * value) if chance > self.least_chance else 0.005

    def initiate(self, ctx: Context) -> Behaviour:
        best = best_dribble(ctx)
        assert best is not None
        self.arrival = ctx.step + best.cycles
        return Carry(best.target, best.cycles)
