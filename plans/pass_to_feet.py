import attrs

from agent.attention import Attention
from agent.passing import speed_to
from agent.talk import Talk
from playbook import AgentPlan, Behaviour, Context, KickTo, PlayerView, Shield, Skill, Status, soft_greater
from playbook.core import lane


@attrs.define
class PassToFeet(AgentPlan):
    """Keepaway by rule of thumb, with no search: hold the ball until pressed, then pass to the most open man's feet."""

    pressure: float = 5.0  # metres to the nearest opponent at which he passes
    least_chance: float = 0.5  # of the line to the receiver; with no such line he goes on holding
    space: float = 5.0  # metres to his nearest opponent at which a receiver counts as half free
    arrival: float = 1.3  # metres a cycle as the ball reaches him

    def evaluate_initiation(self, ctx: Context) -> float:
        return 1.0 if ctx.me.can_kick else -1.0

    def initiate(self, ctx: Context) -> Behaviour:
        return HoldThenPass(self)

    def openness(self, ctx: Context, mate: PlayerView) -> float:
        """A clear line to him, space round him, and being sure where he is. 0 if he is no receiver."""
        at = mate.pos
        if mate.is_goalie or mate.ball_distance < 3.5 or at.x + mate.error > ctx.offside_line:
            return 0.0
        clear = lane(ctx.belief, *ctx.ball.pos, *at, speed_to(ctx, at, self.arrival), 0.5)
        gap = min((them.pos.distance(at) for them in ctx.theirs), default=99.0)
        free = soft_greater(gap, self.space, self.space)
        return clear * (1.0 + free) * 0.9**mate.error if clear > self.least_chance else 0.0


class HoldThenPass(Skill):
    def __init__(self, plan: PassToFeet) -> None:
        super().__init__()
        self.plan, self.touches = plan, 0

    def act(self, ctx: Context) -> Status:
        openness = {mate.number: self.plan.openness(ctx, mate) for mate in ctx.ours}
        number = max(openness, key=openness.__getitem__)
        target = ctx.ours[number].pos
        if openness[number]:
            ctx[Attention].watch(target)
        if not openness[number] or (ctx.opponent_distance > self.plan.pressure and not self.touches):
            self.touches = 0
            return Shield().act(ctx)
        ctx[Talk].announce_pass(number, target)
        self.touches += 1
        return KickTo(target, speed_to(ctx, target, self.plan.arrival), steps=3 - self.touches).act(ctx)
