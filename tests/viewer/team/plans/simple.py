import attrs

from playbook import AgentPlan, Skill, Status, Vec, sequence, wrap


class Run(Skill):
    def __init__(self, target, name):
        super().__init__(name)
        self.target = target

    def act(self, ctx):
        target = self.target(ctx)
        ctx.draw.target(target)
        gap = target - ctx.me.pos
        self.feedback_message = f"{gap.length:.1f} m to go"
        turn = wrap(gap.angle - ctx.me.body)
        if abs(turn) > 20:
            ctx.act.turn(turn)
        else:
            ctx.act.dash(min(100, 20 * gap.length))
        return Status.RUNNING


class Kick(Skill):
    def act(self, ctx):
        if self.ticks:
            return Status.SUCCESS
        ctx.draw.option("shot", (52.5, 0), 0.9, 0.6)
        ctx.draw.option("pass", ctx.ours[10].pos, 0.3, 0.9)
        ctx.act.kick(70, (Vec(52.5, 0) - ctx.me.pos).angle - ctx.me.body)
        return Status.RUNNING


@attrs.define
class Boot(AgentPlan):
    keenness: float = 0.9

    def evaluate_initiation(self, ctx):
        return ctx.because(self.keenness, "<b>at my feet</b>") if ctx.me.can_kick else -1.0

    def initiate(self, ctx):
        return sequence(Kick())


class Chase(AgentPlan):
    def evaluate_initiation(self, ctx):
        return ctx.because(0.7, "nearest") if ctx.ours.nearest(ctx.ball.pos) is ctx.me else -1.0

    def initiate(self, ctx):
        return sequence(Run(lambda ctx: ctx.ball.pos, "To the ball"), Kick())


class Stumble(AgentPlan):
    def evaluate_initiation(self, ctx):
        if ctx.me.number == 3 and ctx.cycle == 20:
            raise ValueError("<i>tripped</i>")
        return -1.0


class Wait(AgentPlan):
    def evaluate_initiation(self, ctx):
        ctx.role = "keeper" if ctx.me.is_goalie else "runner"
        return 0.1 + 0.01 * ctx.rng.random()

    def initiate(self, ctx):
        return Run(lambda ctx: Vec(ctx.ball.pos.x / 2 - 15, 5 * ctx.me.number - 30), "Home")
