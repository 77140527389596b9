import attrs

from agent.set_plays import GO, current_move
from agent.shape import ball_position, legal, reading
from playbook import AgentPlan, Behaviour, Context, Mode, RunTo, Vec


def my_part(ctx: Context) -> Vec | None:
    """The runs for the first pass begin at the taker's call, and those for the next as each pass is kicked."""
    move = current_move(ctx)
    if move is None or move.passer == ctx.me.number:
        return None
    kicked = ctx.mode is Mode.PLAY_ON and not ctx.ours[move.passer].can_kick
    return move.place(ctx.me.number, move.stage + 1 + kicked if move.call == GO else 0)


@attrs.define
class RunThePlay(AgentPlan):
    """Take my place in the set play, and make my run when its time comes."""

    def evaluate_initiation(self, ctx: Context) -> float:
        return -1.0 if my_part(ctx) is None else 0.7

    def initiate(self, ctx: Context) -> Behaviour:
        return RunTo(self.spot, self.power, tolerance=0.7, facing=ball_position)

    def spot(self, ctx: Context) -> Vec:
        x, y = my_part(ctx) or ctx.me.pos
        return Vec(*legal(ctx.belief, reading(ctx), min(x, -0.7) if ctx.mode is Mode.KICK_OFF else x, y))

    def power(self, ctx: Context) -> float:
        move, play = current_move(ctx), reading(ctx)
        urgent = move is not None and (move.call == GO or (move.play.ours and move.receiver == ctx.me.number))
        return 100.0 if urgent else play.power if play.spent else max(play.power, 70.0)
