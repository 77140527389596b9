"""One step of a played scenario, as a test's conditions see it."""

from typing import TYPE_CHECKING, Any

from playbook.commands import Command
from playbook.decision.plan import AgentPlan
from playbook.decision.state import TeamState
from playbook.decision.trace import Trace
from playbook.errors import PlaybookError
from playbook.snapshot import TEAM_SIZE
from playbook.testing.placing import Lineup
from playbook.testing.report import describe
from playbook.testing.stage import Stage
from playbook.world.world import PlayerView, Squad, World


class _Placed(Squad):
    """Refuses a player who was never on the pitch, since any `never` about him would hold."""

    def __init__(self, players: list[PlayerView], placed: Lineup) -> None:
        super().__init__(players)
        self._placed = placed

    def __getitem__(self, number: int) -> PlayerView:
        if number not in self._placed:
            others = ", ".join(map(str, self._placed)) or "nobody"
            raise PlaybookError(f"player {number!r} is not in the scenario; of his team it places {others}")
        return super().__getitem__(number)


class Moment(World):
    """The true world at one step of a run, and what `me` decided then. `print` it for a picture."""

    def __init__(self, stage: Stage) -> None:
        self.belief = stage.truth.copy()
        self._scenario, self._team, self._state = stage.scenario, stage.me.team, type(stage.me.mind.machine.state)
        self.command: Command = stage.me.ctx.act.copy()
        self.trace: Trace = stage.me.trace or Trace(self.cycle, self.step)
        self.plans: dict[int, type[AgentPlan]] = {  # by shirt number, what those of ours who play are running
            player.number: type(player.mind.running)
            for player in stage.players.values()
            if player.side == stage.me.side and player.mind.running is not None
        }

    def _lay_out(self) -> None:
        World.__init__(self, self.belief)
        self.ours = _Placed(self.players[:TEAM_SIZE], self._scenario.ours)
        self.theirs = _Placed(self.players[TEAM_SIZE:], self._scenario.theirs)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            """The views of the ball and the players are made at first need: most moments are never looked at."""
            if "_scenario" in vars(self) and "players" not in vars(self):
                self._lay_out()
            return object.__getattribute__(self, name)

    @property
    def plan(self) -> type[AgentPlan] | None:
        """The class of the plan that acted for `me`, if one did."""
        known = [*self._state.all_plans(), *self._team.defined_plans]
        return next((kind for kind in known if kind.__name__ == self.trace.plan), None)

    @property
    def state(self) -> type[TeamState]:
        """The class of the team state that `me` was in."""
        states = self._scenario.team.states  # given plans are offered by stand-ins of the same names
        return next((kind for kind in states if kind.__name__ == self._state.__name__), self._state)

    def __str__(self) -> str:
        return describe(self, self.trace, self.command)

    def __repr__(self) -> str:
        return f"<step {self.step}>"
