"""Playing an option."""

from collections.abc import Callable

from agent.options import Option
from agent.talk import Talk
from playbook import Context, KickTo, Status


class Play(KickTo):
    """Kicks the best option of one kind, looking again after each preparing touch, and tells the receiver."""

    def __init__(self, choose: Callable[[Context], Option | None]) -> None:
        super().__init__((0.0, 0.0))
        self.choose = choose

    def act(self, ctx: Context) -> Status:
        if not self.released:
            option = self.choose(ctx)
            if option is None:
                return Status.FAILURE
            self.target, self.speed = option.aim, option.speed
            self.steps = min(self.ticks + option.steps, 3)
            if option.receiver:
                ctx[Talk].announce_pass(option.receiver, option.target)
        return super().act(ctx)
