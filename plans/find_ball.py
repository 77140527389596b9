import attrs

from playbook import AgentPlan, Behaviour, Context, SearchBall


@attrs.define
class FindBall(AgentPlan):
    """Look round until the ball is seen again."""

    patience: int = 12  # cycles without news of the ball

    def evaluate_initiation(self, ctx: Context) -> float:
        ball = ctx.belief.ball
        return 0.99 if not ball.known or ball.age > self.patience else -1.0

    def initiate(self, ctx: Context) -> Behaviour:
        return SearchBall()
