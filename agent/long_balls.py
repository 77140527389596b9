"""Send and cross: kicks to a place rather than to a man, whose failure is worth something too."""

from collections.abc import Iterable

import attrs

from agent.options import Option, judged
from agent.passing import speed_to
from agent.value import Value, place_value
from playbook import AgentPart, Context, Vec, per_cycle
from playbook.pitch import PENALTY_AREA_X

POSTS_AND_SPOT = tuple(Vec(x, y) for x in (41.5, 44.5, 47.5) for y in (-6.0, -3.0, 0.0, 3.0, 6.0))


@attrs.define
class LongBalls(AgentPart):
    """How a send and a cross are weighed."""

    second_ball: float = 0.35  # the chance that a failed one comes back to us near its target
    least_chance: float = 0.3
    wide: float = 12.0  # metres from the middle beyond which a ball into the box is a cross

    def best(self, ctx: Context, kind: str, kicks: Iterable[tuple[Vec, float]]) -> Option | None:
        """Of kicks given as (target, speed there). The search's own failure is a plain loss; here is the rest."""
        options = (judged(ctx, kind, target, speed_to(ctx, target, arrival)) for target, arrival in kicks)
        likely = [option for option in options if option is not None and option.success >= self.least_chance]
        return max((self._with_second_ball(ctx, each) for each in likely), key=lambda each: each.value, default=None)

    def _with_second_ball(self, ctx: Context, option: Option) -> Option:
        gain = self.second_ball * (1.0 - option.success) * place_value(ctx[Value].places, *option.target)
        return attrs.evolve(option, value=option.value + gain)


@per_cycle
def best_send(ctx: Context) -> Option | None:
    """A ball that slows down in the space behind their line, for a forward to run on to."""
    line = ctx.offside_line
    if not ctx.me.can_kick or not ctx.ball.pos.x + 2.0 < line < PENALTY_AREA_X:
        return None
    spaces = (Vec(min(line + depth, 46.0), y) for depth in (7.0, 13.0) for y in range(-28, 29, 4))
    kicks = [(space, arrival) for space in spaces if ctx.ball.pos.distance(space) < 42.0 for arrival in (0.4, 0.8)]
    best = ctx[LongBalls].best(ctx, "send", kicks)
    return best if best is not None and best.target.x > line else None


@per_cycle
def best_cross(ctx: Context) -> Option | None:
    """A hard ball from the wing to the posts or the penalty spot."""
    ball, long_balls = ctx.ball.pos, ctx[LongBalls]
    if not ctx.me.can_kick or ball.x < PENALTY_AREA_X - 4.0 or abs(ball.y) < long_balls.wide:
        return None
    best = long_balls.best(ctx, "cross", ((spot, arrival) for spot in POSTS_AND_SPOT for arrival in (1.0, 1.6)))
    return (
        best if best is not None and best.target.x > PENALTY_AREA_X and abs(best.target.y) < long_balls.wide else None
    )
