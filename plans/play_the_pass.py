import attrs

from agent.attention import Attention
from agent.set_plays import GO, OFF, READY, Move, SetPlays, current_move, outlook
from agent.talk import Talk
from plans.take_restart import behind_ball
from playbook import AgentPlan, Behaviour, Context, Face, KickTo, Mode, RunTo, Skill, Status, sequence


class Await(Skill):
    """Waits for the receiver. The taker calls the runs once the play is set, and calls it off if the pass is shut."""

    def __init__(self, move: Move, settle: int, wait: int) -> None:
        super().__init__()
        self.move, self.settle, self.wait = move, settle, wait

    def act(self, ctx: Context) -> Status:
        move, plays, ahead = self.move, ctx[SetPlays], outlook(ctx)
        if not ctx.me.can_kick:
            return Status.FAILURE
        ctx[Attention].watch(move.target)
        if move.call == GO and ahead.early <= 0.0 and ahead.chance >= plays.least_chance:
            return Status.SUCCESS
        if move.call == GO:
            plays.say(ctx, move, OFF if ctx.step - move.since > self.wait else GO)
        elif self.ticks >= 3 and ctx.mode_age >= self.settle and self._is_set(ctx):
            plays.say(ctx, move, GO)
        if Face(move.target).act(ctx) is Status.SUCCESS:
            ctx.act.turn(0.0)
        return Status.RUNNING

    def _is_set(self, ctx: Context) -> bool:
        move = self.move
        receivers = [ctx.ours[move.shirt(planned.receiver)] for planned in move.play.passes]
        gaps = [mate.pos.distance(place) - mate.error for mate in receivers if (place := move.place(mate.number))]
        return max(gaps, default=0.0) < 3.0 or ctx.mode_age >= ctx[SetPlays].set_up - 8


class Deliver(KickTo):
    def __init__(self, move: Move) -> None:
        super().__init__(move.target)
        self.move, self.receiver = move, move.receiver

    def act(self, ctx: Context) -> Status:
        if not self.ticks:
            self.target, self.speed = self.move.target, outlook(ctx).speed
        if not self.released:
            ctx[Talk].announce_pass(self.receiver, self.move.target)
        return super().act(ctx)


@attrs.define
class PlayThePass(AgentPlan):
    """Take the set play's restart as the receiver comes free."""

    settle: int = 12  # cycles before the runs are called, at the least
    wait: int = 14  # cycles after that within which the pass must be on

    def evaluate_initiation(self, ctx: Context) -> float:
        move = current_move(ctx)
        if move is None or move.passer != ctx.me.number or ctx.belief.took_restart or ctx.mode is Mode.PLAY_ON:
            return -1.0
        return ctx.because(1.0, move.play.name)

    def evaluate_continuation(self, ctx: Context) -> float:
        kicking = self.tree is not None and isinstance(self.tree.tip(), Deliver)
        return 1.0 if kicking and ctx.me.can_kick and current_move(ctx) else self.evaluate_initiation(ctx)

    def initiate(self, ctx: Context) -> Behaviour:
        move = current_move(ctx)
        assert move is not None
        wait = Await(move, 0 if ctx.mode is Mode.KICK_OFF else self.settle, self.wait)
        return sequence(RunTo(behind_ball, tolerance=0.2), wait, Deliver(move))

    def update(self, ctx: Context) -> Status:
        status, move = super().update(ctx), current_move(ctx)
        if move is not None and move.call == READY and ctx.mode_age % 5 == 1:
            ctx[SetPlays].say(ctx, move, READY)
        return status
