import attrs

from playbook import AgentPlan, Behaviour, Context, Intercept


@attrs.define
class Hunt(AgentPlan):
    """While the ball is theirs, the quickest few of us go straight for it, wherever it is."""

    pack: int = 2  # how many go

    def evaluate_initiation(self, ctx: Context) -> float:
        if ctx.we_have_ball or not ctx.ball.known or ctx.me.can_kick:
            return -1.0
        quicker = sum(mate.intercept < ctx.me.intercept for mate in ctx.ours if not mate.is_goalie)
        return 0.85 if quicker < self.pack else -1.0

    def initiate(self, ctx: Context) -> Behaviour:
        return Intercept()
