import attrs

from agent.kicks import Play
from agent.options import Option, best_clearance, best_pass, best_shot
from agent.restarts import taker
from playbook import AgentPlan, Behaviour, Context, Face, Mode, MoveTo, RunTo, Skill, Status, Vec, sequence
from playbook.pitch import THEIR_GOAL


def best_restart(ctx: Context) -> Option | None:
    options = [option for option in (best_pass(ctx), best_shot(ctx), best_clearance(ctx)) if option is not None]
    fallback = Option("clearance", 0.0, 0.0, THEIR_GOAL, Vec(45.0, 0.0), 2.0, 1, 0, 0)
    return max(options, key=lambda option: option.value, default=fallback)


def behind_ball(ctx: Context) -> Vec:
    ball = ctx.ball.pos
    return ball.towards((0.6 * ball.x + 10.0, 0.0), -0.7)


class LookRound(Skill):
    """Turns beside the ball until the team has had time to settle and a safe kick is on, or time runs short."""

    def __init__(self, settle: int, safe: float) -> None:
        super().__init__()
        self.settle, self.safe = settle, safe

    def act(self, ctx: Context) -> Status:
        if not ctx.me.can_kick:
            return Status.FAILURE
        left = ctx.params.drop_ball_time - ctx.mode_age
        if left < (25 if ctx.mode is Mode.GOAL_KICK else 12):
            return Status.SUCCESS
        if self.ticks >= 6 and ctx.mode_age >= self.settle and self.ticks % 2 == 0:
            best = best_restart(ctx)
            if best is not None and (best.success > self.safe or best.value > 0.3):
                return Status.SUCCESS
        infield = ctx.me.pos.angle_to((0.6 * ctx.ball.pos.x + 10.0, 0.0))
        ctx.act.turn(infield + (60.0, 60.0, 0.0, -60.0, -60.0, 0.0)[self.ticks % 6] - ctx.me.body)
        return Status.RUNNING


@attrs.define
class TakeRestart(AgentPlan):
    """Walk to the ball, look round, and play it. A goalie who holds it first carries it to the edge of his box."""

    settle: int = 15  # cycles given to the team to take up its places
    safe: float = 0.88  # the chance that he waits for

    def evaluate_initiation(self, ctx: Context) -> float:
        return 1.0 if taker(ctx) is ctx.me and not ctx.belief.took_restart else -1.0

    def evaluate_continuation(self, ctx: Context) -> float:
        return 1.0 if ctx.me.can_kick else self.evaluate_initiation(ctx)

    def initiate(self, ctx: Context) -> Behaviour:
        if ctx.mode is Mode.GOALIE_CATCH_BALL:
            spot = (-39.0, 0.4 * ctx.me.pos.y)
            return sequence(MoveTo(spot), Face((0, 0)), LookRound(2 * self.settle, self.safe), Play(best_restart))
        settle = 0 if ctx.mode is Mode.KICK_OFF else 2 * self.settle if ctx.mode is Mode.GOAL_KICK else self.settle
        return sequence(RunTo(behind_ball, tolerance=0.2), LookRound(settle, self.safe), Play(best_restart))
