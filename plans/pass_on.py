import attrs

from agent.attention import Attention
from agent.kicks import Play
from agent.options import Option, judged, pass_to
from agent.set_plays import current_move, outlook
from playbook import AgentPlan, Behaviour, Context, Guard, Shield, Status, selector


@attrs.define
class PassOn(AgentPlan):
    """Play the set play's next pass: as written if that is on, or else as best he can to the same man."""

    least_chance: float = 0.8
    room: float = 4.0  # metres to the nearest opponent that he needs to wait for the pass to come on

    def due(self, ctx: Context) -> Option | None:
        if (move := current_move(ctx)) is None or not ctx.me.can_kick:
            return None
        written = judged(ctx, "pass", move.target, outlook(ctx).speed)
        running = outlook(ctx).early > 0.0 and ctx.opponent_distance > self.room
        for option in written, None if running else pass_to(ctx, move.receiver):
            if option is not None and option.receiver == move.receiver and option.success >= self.least_chance:
                return option
        return None

    def evaluate_initiation(self, ctx: Context) -> float:
        move = current_move(ctx)
        if move is None or move.stage == 0 or move.passer != ctx.me.number or not ctx.me.can_kick:
            return -1.0
        return ctx.because(0.68, move.play.name) if ctx.opponent_distance > self.room or self.due(ctx) else -1.0

    def initiate(self, ctx: Context) -> Behaviour:
        move = current_move(ctx)
        assert move is not None
        return selector(Guard(lambda ctx: self.due(ctx) is not None, Play(self.due)), Shield(move.target))

    def update(self, ctx: Context) -> Status:
        if move := current_move(ctx):
            ctx[Attention].watch(ctx.ours[move.receiver].pos if move.receiver in ctx.ours else move.target)
        return super().update(ctx)
