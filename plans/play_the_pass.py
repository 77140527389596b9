from typing import NamedTuple

import attrs

from agent.attention import Attention
from agent.set_plays import GO, OFF, READY, Move, SetPlays, current_move
from agent.talk import Talk
from plans.take_restart import behind_ball
from playbook import (
    AgentPlan,
    Behaviour,
    Context,
    Face,
    KickTo,
    Mode,
    RunTo,
    Shield,
    Skill,
    Status,
    per_cycle,
    sequence,
)
from playbook.core import lane

NO_OFFSIDE = (Mode.KICK_IN, Mode.CORNER_KICK, Mode.GOAL_KICK)


class Outlook(NamedTuple):
    speed: float = 0.0
    chance: float = 0.0  # that no opponent cuts the pass
    early: float = 0.0  # cycles by which the ball would be there before the receiver


@per_cycle
def outlook(ctx: Context) -> Outlook:
    """Of the pass that is due, kicked now. A ball for a runner arrives more slowly than one to feet."""
    move = current_move(ctx)
    if move is None or not (receiver := ctx.ours[move.receiver]).known:
        return Outlook()
    if receiver.pos.x > ctx.offside_line and ctx.mode not in NO_OFFSIDE:
        return Outlook()
    ball, target, decay = ctx.ball.pos, move.target, ctx.params.ball_decay
    distance, run = ball.distance(target), max(0.0, receiver.pos.distance(target) - 0.8)
    speed = min((1.1 if run > 2.0 else 1.6) + (1.0 - decay) * distance, 2.7)
    cycles = next((n for n in range(1, 30) if speed * (1.0 - decay**n) / (1.0 - decay) >= distance), 30)
    chance = lane(ctx.belief, *ball, *target, speed, 0.3) if cycles < 30 else 0.0
    return Outlook(speed, chance, run / (0.85 * ctx.belief.runners[receiver.index].speed) - cycles)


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
        if move.stage:
            return Shield(move.target).act(ctx)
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
    """Take the set play's restart, or play its next pass, as the receiver comes free."""

    settle: int = 12  # cycles before the runs are called, at the least
    wait: int = 14  # cycles after that within which the pass must be on
    room: float = 4.0  # metres to the nearest opponent that he needs to wait for a runner in open play

    def evaluate_initiation(self, ctx: Context) -> float:
        move = current_move(ctx)
        if move is None or move.passer != ctx.me.number or ctx.belief.took_restart:
            return -1.0
        if ctx.mode is not Mode.PLAY_ON:
            return ctx.because(1.0, move.play.name)
        if not ctx.me.can_kick or move.stage == 0 or (ahead := outlook(ctx)).chance < ctx[SetPlays].least_chance:
            return -1.0
        return ctx.because(0.68, move.play.name) if ahead.early <= 0.0 or ctx.opponent_distance > self.room else -1.0

    def evaluate_continuation(self, ctx: Context) -> float:
        kicking = self.tree is not None and isinstance(self.tree.tip(), Deliver)
        return 1.0 if kicking and ctx.me.can_kick and current_move(ctx) else self.evaluate_initiation(ctx)

    def initiate(self, ctx: Context) -> Behaviour:
        move = current_move(ctx)
        assert move is not None
        wait = Await(move, 0 if ctx.mode is Mode.KICK_OFF else self.settle, self.wait)
        walk = [] if ctx.mode is Mode.PLAY_ON else [RunTo(behind_ball, tolerance=0.2)]
        return sequence(*walk, wait, Deliver(move))

    def update(self, ctx: Context) -> Status:
        status, move = super().update(ctx), current_move(ctx)
        if move is not None and move.call == READY and ctx.mode_age % 5 == 1:
            ctx[SetPlays].say(ctx, move, READY)
        return status
