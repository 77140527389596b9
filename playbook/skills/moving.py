"""Skills without the ball."""

from collections.abc import Callable

from playbook.kernels.running import earliest_meeting, face, meet_ball, run_to
from playbook.pitch import THEIR_GOAL
from playbook.skills.base import Skill, Status, Target, resolve
from playbook.world.context import Context


class RunTo(Skill):
    """Runs to a point, and succeeds within `tolerance` of it. It never spends so much that recovery is lost.

    With `facing` he stays there, turned towards that point, and the skill keeps running. A way shorter than `shuffle`
    metres is covered without turning.
    """

    def __init__(
        self,
        target: Target,
        power: float | Callable[[Context], float] = 100.0,
        tolerance: float = 0.5,
        facing: Target | None = None,
        shuffle: float = 1.0,
    ) -> None:
        super().__init__()
        self.target, self.power, self.tolerance, self.facing, self.shuffle = target, power, tolerance, facing, shuffle

    def act(self, ctx: Context) -> Status:
        x, y = target = resolve(self.target, ctx)
        power = self.power(ctx) if callable(self.power) else self.power
        if ctx.draw.on:
            ctx.draw.target(target)
            self.feedback_message = f"{ctx.me.pos.distance(target):.0f} m to go, power {power:.0f}"
        if not run_to(ctx.belief, ctx.act, x, y, power, self.tolerance, self.shuffle):
            if self.facing is None:
                return Status.SUCCESS
            face(ctx.belief, ctx.act, *resolve(self.facing, ctx))
        return Status.RUNNING


class Face(Skill):
    """Turns the body to a point, and succeeds within `tolerance` degrees of it."""

    def __init__(self, target: Target, tolerance: float = 5.0) -> None:
        super().__init__()
        self.target, self.tolerance = target, tolerance

    def act(self, ctx: Context) -> Status:
        if face(ctx.belief, ctx.act, *resolve(self.target, ctx)) > self.tolerance:
            return Status.RUNNING
        ctx.act.body = 0
        return Status.SUCCESS


class Turn(Skill):
    """Turns by `moment` every cycle, for ever or for so many `cycles`. With no moment he stands and waits."""

    def __init__(self, moment: float = 0.0, cycles: int | None = None) -> None:
        super().__init__()
        self.moment, self.cycles = moment, cycles

    def act(self, ctx: Context) -> Status:
        if self.cycles is not None and self.ticks >= self.cycles:
            return Status.SUCCESS
        ctx.act.turn(self.moment)
        return Status.RUNNING


class MoveTo(Skill):
    """The server's `move`: before a kick-off, after a goal, and twice for a goalie who holds the ball."""

    def __init__(self, target: Target) -> None:
        super().__init__()
        self.target = target

    def act(self, ctx: Context) -> Status:
        if self.ticks:
            return Status.SUCCESS
        ctx.act.move(resolve(self.target, ctx))
        return Status.RUNNING


class Intercept(Skill):
    """Gets to the ball as early as is safe, turning to `facing` with any time to spare. Succeeds when he can kick."""

    def __init__(self, facing: Target = THEIR_GOAL) -> None:
        super().__init__()
        self.facing = facing

    def act(self, ctx: Context) -> Status:
        if ctx.me.can_kick:
            return Status.SUCCESS
        if not ctx.ball.known:
            return Status.FAILURE
        cycles = earliest_meeting(ctx.belief, ctx.act)
        meet_ball(ctx.belief, ctx.act, cycles, ctx.me.pos.angle_to(resolve(self.facing, ctx)))
        if ctx.draw.on:
            ctx.draw.target(ctx.ball.after(cycles))
            self.feedback_message = f"in {cycles} cycles"
        return Status.RUNNING
