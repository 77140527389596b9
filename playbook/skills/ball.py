"""Skills with the ball, and against it."""

from playbook.commands import Body
from playbook.geometry import Point
from playbook.kernels.kicking import best_catch, kick_towards, kick_velocity, shield
from playbook.kernels.running import meet_ball
from playbook.kernels.shielding import outwit
from playbook.pitch import THEIR_GOAL
from playbook.skills.base import Skill, Status, Target, resolve
from playbook.world.context import Context


class KickTo(Skill):
    """Sends the ball towards a point at a first `speed`, in at most `steps` kicks that keep it from opponents.

    It succeeds in the cycle after the ball has left, and fails if the ball is out of reach before that.
    """

    def __init__(self, target: Target, speed: float = 3.0, steps: int = 3) -> None:
        super().__init__()
        self.target, self.speed, self.steps = target, speed, steps
        self.released = False

    def initialise(self) -> None:
        self.released = False

    def act(self, ctx: Context) -> Status:
        if self.released:
            return Status.SUCCESS
        if not ctx.me.can_kick:
            return Status.FAILURE
        target = resolve(self.target, ctx)
        self.released = kick_towards(ctx.belief, ctx.act, *target, self.speed, self.steps - self.ticks)
        ctx.draw.line(ctx.ball.pos, target, "gold")
        self.feedback_message = f"kicked at {self.speed:.1f}" if self.released else "preparing"
        return Status.RUNNING


def _at_speed(ctx: Context) -> bool:
    return ctx.act.body == Body.DASH and ctx.act.power > 0.6 * ctx.params.max_dash_power


class Carry(Skill):
    """One touch of a dribble: kicks the ball so that it is at `target` in `cycles`, and runs to meet it there.

    It succeeds sooner if he has caught up with the ball, and fails once he cannot be there in time.
    """

    def __init__(self, target: Point, cycles: int) -> None:
        super().__init__()
        self.target, self.cycles = target, cycles

    def act(self, ctx: Context) -> Status:
        if self.ticks >= self.cycles:
            return Status.SUCCESS
        ctx.draw.target(self.target)
        self.feedback_message = f"next touch in {self.cycles - self.ticks}"
        if self.ticks:
            gap = meet_ball(ctx.belief, ctx.act, self.cycles - self.ticks, ctx.me.body)
            if gap < ctx.belief.runners[ctx.me.index].radius - 0.05:
                early = ctx.me.can_kick and 2 * self.ticks > self.cycles and not _at_speed(ctx)
                if not early:
                    return Status.RUNNING
                ctx.act.body = Body.NONE
                return Status.SUCCESS
            ctx.act.body = Body.NONE
        elif ctx.me.can_kick:
            decay = ctx.params.ball_decay
            velocity = (self.target - ctx.ball.pos) * ((1.0 - decay) / (1.0 - decay**self.cycles))
            kick_velocity(ctx.belief, ctx.act, *velocity)
            return Status.RUNNING
        return Status.FAILURE


class Shield(Skill):
    """Keeps the ball by feints and steps, turning to `facing` when that is safe. Fails when the ball is gone."""

    def __init__(self, facing: Target = THEIR_GOAL) -> None:
        super().__init__()
        self.facing = facing

    def act(self, ctx: Context) -> Status:
        if not ctx.me.can_kick:
            return Status.FAILURE
        facing = ctx.me.pos.angle_to(resolve(self.facing, ctx))
        if not outwit(ctx.belief, ctx.act, facing):
            shield(ctx.belief, ctx.act, facing)
        return Status.RUNNING


class Tackle(Skill):
    """One tackle, pushing the ball in `direction` from the body. Hit or miss, he is then frozen for ten cycles."""

    def __init__(self, direction: float, foul: bool = False) -> None:
        super().__init__()
        self.direction, self.foul = direction, foul

    def act(self, ctx: Context) -> Status:
        if self.ticks:
            return Status.SUCCESS
        ctx.act.tackle(self.direction, self.foul)
        return Status.RUNNING


class Catch(Skill):
    """One catch by the goalie. Fails at once if the ball is out of his reach."""

    def act(self, ctx: Context) -> Status:
        if self.ticks:
            return Status.SUCCESS
        chance, direction = best_catch(ctx.belief)
        if chance <= 0.0:
            return Status.FAILURE
        ctx.act.catch(direction)
        return Status.RUNNING
