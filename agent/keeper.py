"""The goalie's geometry."""

from agent.shape import reading
from playbook import Context, Point, Vec, per_cycle, wrap
from playbook.pitch import HALF_LENGTH, PENALTY_AREA_X, PENALTY_AREA_Y


def in_own_box(point: Point, margin: float = 0.0) -> bool:
    return -point[0] > PENALTY_AREA_X + margin and abs(point[1]) < PENALTY_AREA_Y - margin


@per_cycle
def cycles_to_goal(ctx: Context) -> int | None:
    """In how many cycles the ball will be in his goal or just beside it, if it is going there."""
    belief = ctx.belief
    cycles = belief.path_length
    if cycles >= len(belief.path_x) or belief.path_x[cycles] > -HALF_LENGTH:
        return None
    return cycles if abs(belief.path_y[cycles - 1]) < 0.5 * ctx.params.goal_width + 1.5 else None


def guard_position(ctx: Context, depth: float) -> Vec:
    """`depth` metres out from the goal line, on the bisector of the angle that the next kicker has of the goal."""
    play, post, line = reading(ctx), 0.5 * ctx.params.goal_width, -HALF_LENGTH
    ball = Vec(play.x, play.y)
    top, bottom = ball.distance((line, -post)), ball.distance((line, post))
    foot = Vec(line, post * (top - bottom) / (top + bottom))
    distance = foot.distance(ball)
    spot = foot.towards(ball, min(depth, distance - 0.8))
    return Vec(max(spot.x, 0.6 - HALF_LENGTH), spot.y)


def side_on(ctx: Context) -> Vec:
    """A point to face so that forward and backward dashes cross the line of a shot, the ball staying in sight."""
    me = ctx.me
    to_ball = me.pos.angle_to(ctx.ball.pos)
    return me.pos + Vec.polar(10.0, to_ball + (80.0 if wrap(me.body - to_ball) > 0.0 else -80.0))
