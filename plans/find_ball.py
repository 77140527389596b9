import attrs

from playbook import AgentPlan, Behaviour, Context, Turn


@attrs.define
class FindBall(AgentPlan):
    """Turn on the spot until the ball is seen again."""

    patience: int = 12  # cycles without news of the ball

    def evaluate_initiation(self, ctx: Context) -> float:
        ball = ctx.belief.ball
        return 0.99 if not ball.known or ball.age > self.patience else -1.0

    def initiate(self, ctx: Context) -> Behaviour:
        return Turn(60.0)
