"""Where a player looks when his plan leaves that to habit."""

import attrs

from playbook import AgentPart, Context, Point
from playbook.core import Gaze, attend


@attrs.define
class Attention(AgentPart):
    """A weight of 1 is that of a near opponent whose place is in doubt by a metre."""

    ball_range: float = 22.0  # within this many metres, no kick may go unseen for a cycle
    ball: float = 20.0  # the weight of a ball that may have been played
    mates: float = 0.4  # of a team-mate, against an opponent
    goalie: float = 3.0  # of their goalie, when we may shoot
    offside: float = 1.5  # of their last defenders, when we are near their line
    unexplored: float = 0.01  # of 15 degrees of the horizon, per cycle for which they were not in view
    scan_cycles: float = 4.0  # how long before we get the ball we begin to look for what to do with it
    gaze: Gaze = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        self.gaze = Gaze(**{field.name: getattr(self, field.name) for field in attrs.fields(Attention) if field.init})

    def watch(self, spot: Point, weight: float = 1.0) -> None:
        """For this cycle, care about a place and the players near the way to it."""
        gaze = self.gaze
        gaze.spot_weight, (gaze.spot_x, gaze.spot_y) = weight, spot


def look_around(ctx: Context) -> None:
    """The habit that fills the neck, view and focus channels."""
    attend(ctx.belief, ctx.act, ctx[Attention].gaze)
