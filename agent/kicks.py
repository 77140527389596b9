"""Playing an option."""

import logging
from collections.abc import Callable

from agent.options import Option, Options
from agent.talk import Talk
from playbook import Context, KickTo, Status

log = logging.getLogger(__name__)


class Play(KickTo):
    """Kicks the best option of one kind, looking again after each preparing touch, and tells the receiver."""

    def __init__(self, choose: Callable[[Context], Option | None]) -> None:
        super().__init__((0.0, 0.0))
        self.choose = choose

    def act(self, ctx: Context) -> Status:
        if self.released:
            return Status.SUCCESS
        option = self.choose(ctx)
        if option is None:
            return Status.FAILURE
        self.target, self.speed, self.steps = option.aim, option.speed, min(self.ticks + option.steps, 3)
        if option.receiver:
            ctx[Talk].announce_pass(option.receiver, option.target)
        status = super().act(ctx)
        if self.released and ctx[Options].forecasts:
            side = "l" if ctx.belief.side > 0 else "r"
            chances = " ".join(f"{chance:.4f}" for chance in (option.success, *option.grounds))
            log.warning("forecast %d %s %d %s %s", ctx.cycle, side, ctx.me.number, option.kind, chances)
        return status
