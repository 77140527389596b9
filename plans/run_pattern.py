import attrs

from agent.helping import onside, pattern
from agent.kicks import Play
from agent.options import Option, held, holding, pass_to
from playbook import AgentPlan, Behaviour, Context, Guard, RunTo, Shield, Vec, selector
from playbook.pitch import THEIR_GOAL


def run_end(ctx: Context) -> Vec:
    move = pattern(ctx)
    return onside(ctx, ctx.me.pos if move is None else move.target)


@attrs.define
class RunPattern(AgentPlan):
    """Run the play: the runner overlaps or cuts across, and the man with the ball waits and then releases him."""

    least_chance: float = 0.8  # of the pass
    wait: int = 8  # cycles for which he holds the ball for the runner
    room: float = 4.0  # metres to the nearest opponent that he needs for that
    keenness: float = 0.015  # added to the score of the pass, and twice to that of holding the ball
    stamina: float = 4500.0  # that a runner needs

    def evaluate_initiation(self, ctx: Context) -> float:
        if (move := pattern(ctx)) is None:
            return -1.0
        if move.runner is ctx.me:
            return ctx.because(0.68, move.name) if ctx.me.stamina > self.stamina else -1.0
        if release := self.release(ctx):
            return ctx.because(release.score + self.keenness, f"{move.name}: to {release.receiver}")
        hold = holding(ctx) if self.can_wait(ctx) else None
        return -1.0 if hold is None else ctx.because(hold.score + 2.0 * self.keenness, f"{move.name}: waiting")

    def initiate(self, ctx: Context) -> Behaviour:
        if not ctx.me.can_kick:
            return Guard(lambda ctx: not ctx.me.can_kick, RunTo(run_end, tolerance=1.0, facing=THEIR_GOAL))
        return selector(Play(self.release), Guard(self.can_wait, Shield()))

    def can_wait(self, ctx: Context) -> bool:
        return ctx.opponent_distance > self.room and held(ctx) < self.wait

    def release(self, ctx: Context) -> Option | None:
        """The pass to the runner, once it is safe and would reach him at the end of his run or beyond."""
        move = pattern(ctx)
        if move is None or (best := pass_to(ctx, move.runner.number)) is None:
            return None
        return best if best.success > self.least_chance and best.target.x > move.target.x - 3.0 else None
