"""The world as another player would have it, so that our own decisions can foretell his."""

import math

from playbook.kernels.analysis import analyse, turn_round
from playbook.kernels.belief import Belief
from playbook.snapshot import PLAYERS, TEAM_SIZE
from playbook.world.context import AgentPart, Context
from playbook.world.world import PlayerView

AT_HIS_FEET = 0.6  # metres


class _StandIn(AgentPart):
    ctx: Context | None = None


def imagine(ctx: Context, player: PlayerView) -> Context:
    """A context in which `player` is `me` and has just got the ball, built from what we believe.

    For an opponent the teams change places and the pitch is turned, so his `pos` is our `-pos`. It has our settings and
    parts of its own, commands nothing, and lasts until the next call.
    """
    stand_in = ctx[_StandIn]
    if stand_in.ctx is None:
        stand_in.ctx = Context(ctx.belief.copy(), ctx._settings, "stand-in")
    other, belief = stand_in.ctx, stand_in.ctx.belief
    memoryview(belief).cast("B")[:] = memoryview(ctx.belief).cast("B")
    if not player.can_kick:
        cycles = min(math.ceil(player.intercept), belief.path_length - 1)
        ball, track, meeting = belief.ball, belief.players[player.index], ctx.ball.after(cycles)
        (ball.x, ball.y), (ball.vx, ball.vy) = meeting, ctx.ball.vel * ctx.params.ball_decay**cycles
        (track.x, track.y), track.vx, track.vy, track.frozen = meeting.towards(player.pos, AT_HIS_FEET), 0.0, 0.0, 0
    if not player.is_ours:
        _change_sides(belief, ctx.belief)
    belief.me, belief.took_restart = player.number - 1, False
    analyse(belief)
    other.me = other.players[belief.me]
    other.begin_cycle()
    return other


def _change_sides(belief: Belief, original: Belief) -> None:
    for index in range(TEAM_SIZE):
        ours = belief.players[index].copy()
        belief.players[index], belief.players[index + TEAM_SIZE] = belief.players[index + TEAM_SIZE], ours
    turn_round(belief)
    belief.side, belief.mode_side = -original.side, -original.mode_side
    belief.our_score, belief.their_score = original.their_score, original.our_score
    if original.last_touch >= 0:
        belief.last_touch = (original.last_touch + TEAM_SIZE) % PLAYERS
