"""The one plan of a team that is quick to play and easy to break."""

import os
import time

import attrs

from playbook import AgentPlan, Skill, Status, Vec, wrap


class Play(Skill):
    def __init__(self, power):
        super().__init__()
        self.power = power

    def act(self, ctx):
        gap = ctx.ball.pos - ctx.me.pos
        if ctx.me.can_kick:
            ctx.act.kick(self.power, (Vec(52.5, 0) - ctx.me.pos).angle - ctx.me.body)
        elif ctx.step == 2:
            ctx.act.move((-0.5 if ctx.me.number == 11 else -20, 11 - ctx.me.number))
        elif abs(turn := wrap(gap.angle - ctx.me.body)) > 20 or ctx.me.number < 9:
            ctx.act.turn(turn)
        else:
            ctx.act.dash(100)
        return Status.RUNNING


@attrs.define
class Chase(AgentPlan):
    power: float = attrs.field(default=30.0, validator=attrs.validators.le(100))
    keen: bool = True
    trouble: str = ""  # "crash", "hang" or "raise", when playing on the right

    def evaluate_initiation(self, ctx):
        if self.trouble and ctx.cycle == 5 and ctx.belief.side < 0:
            if self.trouble == "crash":
                os._exit(3)
            time.sleep(600 * (self.trouble == "hang"))
            raise ValueError("tripped")
        return 0.5

    def initiate(self, ctx):
        return Play(self.power)
