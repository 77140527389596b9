import attrs

from agent.options import going_in
from agent.shape import reading
from playbook import AgentPlan, Behaviour, Context, Intercept


@attrs.define
class Chase(AgentPlan):
    """Go for the ball when I am our quickest to it and they are not clearly quicker."""

    deficit: float = 1.0  # cycles by which he may be behind their first man
    duel: float = 2.2  # metres within which he goes for it whoever has it

    def evaluate_initiation(self, ctx: Context) -> float:
        play = reading(ctx)
        if not play.first or ctx.belief.took_restart or ctx.me.can_kick or going_in(ctx):
            return -1.0
        return 0.9 if play.lead > -self.deficit or ctx.me.ball_distance < self.duel else -1.0

    def initiate(self, ctx: Context) -> Behaviour:
        return Intercept()
