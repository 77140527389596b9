import attrs

from agent.kicks import Play
from agent.options import best_shot
from playbook import AgentPlan, Behaviour, Context


@attrs.define
class Shoot(AgentPlan):
    """Shoot when the chance of scoring is worth more than playing on."""

    least_chance: float = 0.4  # as its value has it: with rebounds, and before a challenge that would spoil any kick

    def evaluate_initiation(self, ctx: Context) -> float:
        shot = best_shot(ctx)
        if shot is None or shot.value < self.least_chance:
            return -1.0
        return ctx.because(shot.score, f"{shot.success:.0%} to score")

    def initiate(self, ctx: Context) -> Behaviour:
        return Play(best_shot)
