"""What those near the man with the ball can do for him. All work it out alike, so one of them goes."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from agent.formation import BACKS, MIDFIELD
from agent.shape import legal, reading
from playbook import Context, PlayerView, Point, Vec, clamp, per_cycle


def onside(ctx: Context, spot: Point) -> Vec:
    return Vec(*legal(ctx.belief, reading(ctx), *spot))


@per_cycle
def handler(ctx: Context) -> PlayerView | None:
    """Our field player who has the ball, or is between two touches. It may be me."""
    first = ctx.first_ours
    return first if first and ctx.we_have_ball and first.intercept <= 3.0 and not first.is_goalie else None


def helpers(ctx: Context, first: int = 1) -> list[PlayerView]:
    """The field players from this index on, but for the handler."""
    return [mate for mate in ctx.ours if mate.index >= first and not mate.is_goalie and mate is not handler(ctx)]


def nearest(players: Iterable[PlayerView], spot: Point, within: float) -> PlayerView | None:
    best = min(players, key=lambda player: player.pos.distance(spot), default=None)
    return best if best is not None and best.pos.distance(spot) < within else None


def pressers(ctx: Context, within: float) -> list[PlayerView]:
    """Opponents near the ball, the nearest first."""
    return sorted((them for them in ctx.theirs if them.ball_distance < within), key=lambda them: them.ball_distance)


class Pattern(NamedTuple):
    name: str
    runner: PlayerView
    target: Vec


@per_cycle
def pattern(ctx: Context) -> Pattern | None:
    """The rehearsed move for where the ball is: an overlap on the wing, or a forward's diagonal run in the middle."""
    holder, ball = handler(ctx), ctx.ball.pos
    if holder is None or not -15.0 < ball.x < 36.0:
        return None
    if 12.0 < abs(ball.y) < 28.0:
        outside = ball.y + clamp(ball.y, -5.0, 5.0)
        behind = (mate for mate in helpers(ctx, 3) if mate.index < MIDFIELD and mate.pos.x < ball.x + 9.0)
        runner = nearest(behind, (ball.x, outside), 16.0)
        return None if runner is None else Pattern("overlap", runner, Vec(ball.x + 9.0, outside))
    line = ctx.offside_line
    if abs(ball.y) <= 12.0 and 6.0 < line - ball.x < 25.0:
        last = (clamp(them.pos.y, -20.0, 20.0) for them in ctx.theirs if line - 5.0 < them.pos.x < line + 1.0)
        backs = sorted([-20.0, *last, 20.0])
        _, gap = max((right - left, 0.5 * (left + right)) for left, right in pairwise(backs))
        runner = nearest(helpers(ctx, BACKS), (line, gap), 14.0)
        return None if runner is None else Pattern("diagonal", runner, Vec(line, gap))
    return None
