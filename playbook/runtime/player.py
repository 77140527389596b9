"""A player: senses in, a command out. UDP, the simulator, tests and replay all drive this one object."""

from collections.abc import Callable
from typing import Any

from playbook.commands import Command
from playbook.decision.faults import CAUGHT, Faults
from playbook.decision.mind import Mind
from playbook.decision.team import Team
from playbook.decision.trace import Trace
from playbook.kernels.analysis import analyse, turn_round
from playbook.kernels.belief import Belief
from playbook.params import Params
from playbook.senses import Advice, Notice, Senses
from playbook.snapshot import TEAM_SIZE
from playbook.world.context import Context, current_context
from playbook.world.perception import Perception

GOALIE = 1


class Player:
    """The same notices and senses always give the same commands. `strict` lets a fault in the team's code raise."""

    def __init__(
        self,
        team: Team,
        side: int,
        number: int,
        params: Params,
        *,
        seed: int = 0,
        strict: bool = False,
        tracing: bool = False,
    ) -> None:
        self.team, self.side, self.number, self.seed = team, side, number, seed
        self.belief = Belief(me=number - 1, side=side, params=params)
        for track in self.belief.players[:TEAM_SIZE]:
            track.type = 0
        self.belief.players[GOALIE - 1].goalie = True
        self.perception = Perception(self.belief)
        self.ctx = Context(self.belief, team.settings, f"{seed} {side} {number}", tracing)
        self.faults = Faults(f"{team.name} {number}", strict)
        self.mind = Mind(team, self.ctx, self.faults)
        self.trace: Trace | None = None  # of the latest step, when tracing
        self._turned = False
        self.senses: Senses | None = None  # likewise, with the notices that came before them
        self.notices: list[Notice] = []
        self._notices: list[Notice] = []

    def notify(self, notice: Notice) -> None:
        if self.ctx.draw.on:
            self._notices.append(notice)
        self.perception.notify(notice)
        if isinstance(notice, Advice) and self.team.heed is not None:
            self._guarded(self.team.heed, notice.text)

    def step(self, senses: Senses) -> Command:
        """The command for this step. It is the same object every time."""
        self.perceive(senses)
        return self.decide()

    def perceive(self, senses: Senses) -> None:
        ctx = self.ctx
        current_context.set(ctx)
        if self._turned:  # the last step was only perceived, or was interrupted
            turn_round(self.belief)
        self.perception.update(senses, ctx.act)
        ctx.begin_cycle()
        if ctx.draw.on:
            self.trace, self.senses = Trace(ctx.cycle, ctx.step), senses
            self.notices, self._notices = self._notices, []
        if self.faults.aside:
            self.faults.release(ctx.step)
        self._turned = self.belief.shoot_out_end * self.belief.mode_side < 0
        if self._turned:  # both teams use one goal in a shoot-out, yet plans always attack +x and defend -x
            turn_round(self.belief)
        if senses.speaker and self.team.listen is not None:
            self._guarded(self.team.listen, senses)
        analyse(self.belief)

    def decide(self) -> Command:
        ctx, trace = self.ctx, self.trace
        self.mind.decide(trace)
        for habit in self.team.habits:
            self._guarded(habit)
        if self._turned:
            self._turned = False
            turn_round(self.belief)
            ctx.draw.turn_round()
        if trace is not None:
            trace.role, trace.drawings, trace.options = ctx.role, ctx.draw.drawings, ctx.draw.options
        return ctx.act

    def _guarded(self, function: Callable[..., None], *args: Any) -> None:
        if function not in self.faults.aside:
            try:
                function(self.ctx, *args)
            except CAUGHT as error:
                self.faults.report(function, error, self.ctx.step, self.trace)
