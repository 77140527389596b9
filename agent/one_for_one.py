"""One-for-one marking (Ri-one): the nearest of us takes a dangerous man, and says so."""

import attrs

from agent.men import Duty, Scheme, goal_side, pair_off, receivers
from agent.shape import home_position
from agent.talk import Talk
from playbook import Context, Vec
from playbook.pitch import OUR_GOAL


@attrs.define
class OneForOne(Scheme):
    """Players see different worlds, so two may think themselves nearest. Their claims settle it."""

    danger: float = 45.0  # metres from our goal within which a man is marked
    reach: float = 14.0  # metres that a marker may stray from his place
    gap: float = 1.1  # metres from his man
    speech: bool = True  # without it each trusts his own eyes
    man: int = attrs.field(init=False, default=0)

    def duty(self, ctx: Context, block: Vec | None) -> Duty:
        self.man = self._choose(ctx) if block is None else 0
        if self.speech:
            ctx[Talk].claim(self.man)
        if block is not None:
            return Duty(block, blocking=True)
        return (
            Duty(goal_side(ctx, receivers(ctx)[self.man], self.gap), self.man) if self.man else Duty(home_position(ctx))
        )

    def _choose(self, ctx: Context) -> int:
        home, claims = home_position(ctx), ctx[Talk].claims
        men = {
            number: man
            for number, man in receivers(ctx).items()
            if man.distance(OUR_GOAL) < self.danger + (3.0 if number == self.man else 0.0)
        }
        if self.man in men and men[self.man].distance(home) < self.reach + 3.0:
            rivals = [mate for mate, man in claims.items() if man == self.man]
            if not any(self._gives_way(ctx, mate, men[self.man]) for mate in rivals):
                return self.man
        free = {number: man for number, man in men.items() if number not in claims.values()}
        spare = {mate.number: mate.pos for mate in ctx.ours if not mate.is_goalie and mate.number not in claims}
        man = pair_off(spare, free, self.reach).get(ctx.me.number, 0)
        return man if man and free[man].distance(home) < self.reach else 0

    def _gives_way(self, ctx: Context, mate: int, man: Vec) -> bool:
        """To one who is clearly nearer. Where the two might judge that differently, the lower number stays."""
        lead = ctx.me.pos.distance(man) - ctx.ours[mate].pos.distance(man) if mate in ctx.ours else 0.0
        return lead > 3.0 if mate > ctx.me.number else lead > -3.0
