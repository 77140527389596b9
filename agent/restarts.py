"""Who takes a restart, and where the others line up for a kick-off."""

from agent.formation import KICK_OFF
from agent.layout import Layout
from agent.set_plays import planned_kick_off_place
from playbook import Context, Mode, PlayerView, Vec, per_cycle

STRIKER = 11


@per_cycle
def taker(ctx: Context) -> PlayerView | None:
    """The goalie for his own restarts, else the nearest field player. Centre backs stay back if they can."""
    if not ctx.ball.known:
        return None
    if ctx.mode in (Mode.GOAL_KICK, Mode.GOALIE_CATCH_BALL) and (goalie := ctx.ours.goalie):
        return goalie
    far_up = 8.0 if ctx.ball.pos.x > -25.0 else 0.0
    field = [player for player in ctx.ours if not player.is_goalie]
    return min(field, key=lambda p: p.ball_distance + p.error + (far_up if p.number <= 3 else 0.0), default=None)


def we_kick_off(ctx: Context) -> bool:
    if ctx.mode is not Mode.BEFORE_KICK_OFF:
        return ctx.mode_is_ours == (ctx.mode is Mode.KICK_OFF)
    params = ctx.params
    half, extra = (seconds * 1000 // params.simulator_step for seconds in (params.half_time, params.extra_half_time))
    normal = half * params.nr_normal_halfs
    period = (
        ctx.cycle // max(1, half)
        if ctx.cycle < normal
        else params.nr_normal_halfs + (ctx.cycle - normal) // max(1, extra)
    )
    return (period % 2 == 0) == (ctx.belief.side > 0)


def kick_off_position(ctx: Context) -> Vec:
    ours = we_kick_off(ctx)
    if planned := planned_kick_off_place(ctx, ours) or ctx[Layout].kick_off_place(ctx):
        return planned
    return Vec(-1.5, 0.0) if ctx.me.number == STRIKER and ours else KICK_OFF[ctx.me.index]
