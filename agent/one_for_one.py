"""One-for-one marking (Ri-one): the nearest of us takes a dangerous man, and says so."""

import attrs

from agent.men import Duty, Scheme, goal_side, pair_off, receivers
from agent.shape import home_position
from agent.talk import Talk
from playbook import Context, Vec
from playbook.pitch import OUR_GOAL


@attrs.define
class OneForOne(Scheme):
    """Players see different worlds, so two may think themselves nearest. The distances in their claims settle it."""

    danger: float = 45.0  # metres from our goal within which a man is marked
    reach: float = 14.0  # metres that a marker may stray from his place
    gap: float = 1.1  # metres from his man
    speech: bool = True  # without it each trusts his own eyes
    man: int = attrs.field(init=False, default=0)

    def duty(self, ctx: Context, block: Vec | None) -> Duty:
        self.man = self._choose(ctx) if block is None else 0
        if self.speech and self.man:
            ctx[Talk].claim(ctx, self.man)
        if block is not None:
            return Duty(block, blocking=True)
        return (
            Duty(goal_side(ctx, receivers(ctx)[self.man], self.gap), self.man) if self.man else Duty(home_position(ctx))
        )

    def _choose(self, ctx: Context) -> int:
        home, claims = home_position(ctx), ctx[Talk].claims
        free = {
            number: man
            for number, man in receivers(ctx).items()
            if man.distance(OUR_GOAL) < self.danger + (3.0 if number == self.man else 0.0)
            and number not in claims.values()
        }
        if self.man in free and free[self.man].distance(home) < self.reach + 3.0:
            return self.man
        spare = {mate.number: mate.pos for mate in ctx.ours if not mate.is_goalie and mate.number not in claims}
        man = pair_off(spare, free, self.reach).get(ctx.me.number, 0)
        return man if man and free[man].distance(home) < self.reach else 0
