"""What the next man on the ball will do, found by running our own decision from his place (CSU_Yunlu)."""

from typing import NamedTuple

import attrs

from agent.options import best_dribble, best_pass, best_shot, holding
from playbook import AgentPart, Context, PlayerView, Vec, imagine, per_cycle


class Forecast(NamedTuple):
    player: PlayerView
    kind: str  # "shot", "pass", "dribble" or "hold"
    origin: Vec  # in our own frame, whoever he plays for
    target: Vec
    receiver: int  # a shirt number in his team, or 0


def foresee(ctx: Context, player: PlayerView) -> Forecast | None:
    """What we would do if we were he and had the ball.

    An opponent is imagined without me, or he would always be foreseen to play where I am not.
    """
    his, turn = imagine(ctx, player), 1.0 if player.is_ours else -1.0
    if not player.is_ours:
        his.belief.players[his.theirs[ctx.me.number].index].known = False
    options = filter(None, (best_shot(his), best_pass(his), best_dribble(his), holding(his)))
    if (best := max(options, key=lambda option: option.value, default=None)) is None:
        return None
    return Forecast(player, best.kind, his.ball.pos * turn, best.target * turn, best.receiver * (best.kind == "pass"))


@attrs.define
class Prediction(AgentPart):
    """Each forecast costs a whole search, so it is made only near the ball, shortly before the kick, and is kept."""

    ball_range: float = 28.0  # metres
    horizon: float = 4.0  # cycles before he has the ball
    rethink: int = 3  # cycles between forecasts
    forecast: Forecast | None = attrs.field(init=False, default=None)
    made: int = attrs.field(init=False, default=-99)


@per_cycle
def next_kick(ctx: Context) -> Forecast | None:
    """Of whoever has the ball or is about to, unless that is me."""
    prediction, player = ctx[Prediction], ctx.first_ours if ctx.we_have_ball else ctx.first_theirs
    if player is None or player is ctx.me or player.intercept > prediction.horizon:
        return None
    if ctx.me.ball_distance > prediction.ball_range:
        return None
    last = prediction.forecast
    if last is None or last.player is not player or ctx.step >= prediction.made + prediction.rethink:
        last = prediction.forecast = foresee(ctx, player)
        prediction.made = ctx.step
    if last is not None:
        ctx.draw.line(last.origin, last.target, "violet")
    return last
