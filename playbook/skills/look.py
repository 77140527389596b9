"""Skills of the eyes."""

from playbook.commands import View
from playbook.kernels.attention import look_at, search_spot
from playbook.skills.base import Skill, Status, Target, resolve
from playbook.world.context import Context


class Look(Skill):
    """Points the neck and the focus at a place, and succeeds once a see has covered it.

    If the body is still free, it is turned as far as the neck cannot go. To look while running, tick it after the run.
    """

    def __init__(self, target: Target, view: View = View.NARROW) -> None:
        super().__init__()
        self.target, self.view, self._aimed = target, view, False

    def act(self, ctx: Context) -> Status:
        if self.ticks and self._aimed and ctx.belief.sight_age == 0:
            return Status.SUCCESS
        ctx.act.change_view(self.view)
        self._aimed = look_at(ctx.belief, ctx.act, *resolve(self.target, ctx))
        return Status.RUNNING


class SearchBall(Skill):
    """Sweeps the horizon, a narrow view each cycle, and succeeds when the ball is seen or heard of."""

    def act(self, ctx: Context) -> Status:
        if ctx.ball.known and ctx.ball.age <= 1:
            return Status.SUCCESS
        ctx.act.change_view(View.NARROW)
        look_at(ctx.belief, ctx.act, *search_spot(ctx.belief))
        return Status.RUNNING
