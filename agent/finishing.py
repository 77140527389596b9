"""Wellmann's shot plan: first the chance, from the player's type and the pressure on him, then the kind of shot."""

import math

import attrs

from agent.options import Option
from agent.value import SHOT_RANGE
from playbook import AgentPart, Context, Mode, Vec, per_cycle, soft_less
from playbook.core import fastest_along, lane, strongest_push
from playbook.pitch import HALF_LENGTH, THEIR_GOAL

BALL_SCATTER, KICK_SCATTER = 1.5, 17.5  # degrees: the ball's own, and per unit of a type's `kick_rand`


@attrs.define
class Finishing(AgentPart):
    """The chance of a shot, and its kinds: a tap-in, a placed shot, and a power shot that takes a preparing touch."""

    pressure: float = 0.35  # the share of the chance that an opponent at his shoulder takes away
    pressure_range: float = 2.0  # metres at which he takes half of that
    tap_in_range: float = 7.0  # metres from the goal line
    clear_path: float = 0.8  # the chance of passing them all that a first-time shot needs

    def accuracy(self, ctx: Context, aim: Vec) -> float:
        """The chance that a player of his type keeps the ball inside the nearer post."""
        ball, kind = ctx.ball.pos, ctx.params.types[ctx.belief.players[ctx.me.index].type]
        post = HALF_LENGTH, math.copysign(0.5 * ctx.params.goal_width, aim.y)
        scatter = math.hypot(BALL_SCATTER, KICK_SCATTER * kind.kick_rand)
        return 0.5 + 0.5 * math.erf(abs(ball.angle_to(post) - ball.angle_to(aim)) / (math.sqrt(2.0) * scatter))

    def composure(self, ctx: Context) -> float:
        return 1.0 - self.pressure * soft_less(ctx.opponent_distance, self.pressure_range)

    def shot(self, ctx: Context) -> Option:
        ball, full = ctx.ball.pos, 0.9 * ctx.params.ball_speed_max
        aims = [Vec(HALF_LENGTH, share * ctx.params.goal_width) for share in (0.0, -0.25, 0.25, -0.41, 0.41)]
        chances = {aim: self.accuracy(ctx, aim) * _path(ctx, aim, full, 0.3) for aim in aims}
        aim = max(aims, key=chances.__getitem__)
        push, towards = strongest_push(ctx.belief), Vec.polar(1.0, ball.angle_to(aim))
        at_once = fastest_along(ctx.belief, *ctx.ball.vel, push, *towards)
        if at_once > 0.5 + 0.08 * ball.distance(aim) and _path(ctx, aim, at_once, 0.0) > self.clear_path:
            kind, speed, steps = "tap-in" if HALF_LENGTH - ball.x < self.tap_in_range else "placed", at_once, 1
            speed = min(speed, 2.0) if kind == "tap-in" and _path(ctx, aim, 2.0, 0.0) > 0.95 else speed
        else:
            kind, speed, steps = "power", full, 2
        success = chances[aim] * self.composure(ctx)
        return Option(kind, success, success, aim, aim, speed, steps, 0, 0)


def _path(ctx: Context, aim: Vec, speed: float, head_start: float) -> float:
    return lane(ctx.belief, *ctx.ball.pos, *aim, speed, head_start)


@per_cycle
def planned_shot(ctx: Context) -> Option | None:
    ball = ctx.ball.pos
    in_range = ball.distance(THEIR_GOAL) < SHOT_RANGE and HALF_LENGTH - ball.x > 0.25 * abs(ball.y)
    return ctx[Finishing].shot(ctx) if ctx.me.can_kick and in_range and ctx.mode is Mode.PLAY_ON else None
