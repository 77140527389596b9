import attrs

from agent.finishing import planned_shot
from agent.kicks import Play
from playbook import AgentPlan, Behaviour, Context


@attrs.define
class Finish(AgentPlan):
    """Shoot when a player of my type, under this pressure, is likely to score: a tap-in, placed, or with power."""

    least_chance: float = 0.35

    def evaluate_initiation(self, ctx: Context) -> float:
        shot = planned_shot(ctx)
        if shot is None or shot.success < self.least_chance:
            return -1.0
        return ctx.because(shot.score, f"{shot.kind}, {shot.success:.0%} to score")

    def initiate(self, ctx: Context) -> Behaviour:
        return Play(planned_shot)
