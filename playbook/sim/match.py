"""Two teams on the simulator."""

from collections.abc import Callable

import attrs

from playbook.decision.bench import NewGoalie
from playbook.decision.team import Team
from playbook.modes import LEFT, RIGHT, SIDE_LETTERS, Mode
from playbook.params import Params
from playbook.runtime.coach import Coach
from playbook.runtime.player import Player
from playbook.senses import Advice, Call, Notice
from playbook.sim.coaching import Touchline
from playbook.sim.field import INDICES, number_of, side_of
from playbook.sim.game import STANDING
from playbook.sim.simulator import Simulator, type_change
from playbook.snapshot import PLAYERS, Flag

KICK_OFF_WAIT = 20  # steps before each half, in which the teams line up


def match_params(cup: bool = False) -> Params:
    """Two halves. In a `cup` match a draw goes to extra time and then to a shoot-out."""
    return Params() if cup else Params(nr_extra_halfs=0, penalty_shoot_outs=False)


@attrs.frozen
class Result:
    teams: tuple[str, str]
    score: tuple[int, int]
    cycles: int
    penalties: tuple[int, int] | None  # of a shoot-out
    faults: tuple[int, int]  # exceptions in each team's code

    def __str__(self) -> str:
        text = f"{self.teams[0]} {self.score[0]} - {self.score[1]} {self.teams[1]} after {self.cycles} cycles"
        if self.penalties:
            text += f", {self.penalties[0]} - {self.penalties[1]} on penalties"
        return text + f", with {sum(self.faults)} faults in the teams' code" * any(self.faults)


class Match:
    """After each `step` everything tells of one moment: `sim.state`, `sim.senses`, the `notices` that came before
    those senses, the answers in `sim.commands`, and each player's `trace`. The next step carries out those commands.
    """

    def __init__(
        self,
        left: Team,
        right: Team,
        seed: int = 0,
        params: Params | None = None,
        perfect: bool = False,
        strict: bool = False,
        tracing: bool = False,
    ) -> None:
        self.teams, self.seed = {LEFT: left, RIGHT: right}, seed
        self.sim = sim = Simulator(match_params() if params is None else params, seed, perfect)
        self.players = [
            Player(self.teams[side], side, number_of(index), sim.params, seed=seed, strict=strict, tracing=tracing)
            for index, side in enumerate(map(side_of, range(PLAYERS)))
        ]
        self.coaches = [
            Coach(team, side, sim.params, seed=seed, strict=strict) for side, team in self.teams.items() if team.coach
        ]
        self.notices: dict[int, list[Notice]] = {LEFT: [], RIGHT: []}  # by side
        self.touchline = Touchline(sim.state)
        self.steps = 0
        self._lining_up = 0

    @property
    def names(self) -> tuple[str, str]:
        """The teams' names, made to differ."""
        left, right = self.teams[LEFT].name, self.teams[RIGHT].name
        return left, right if right != left else f"{right[:13]}_2"

    @property
    def over(self) -> bool:
        return self.sim.state.mode == Mode.TIME_OVER

    @property
    def result(self) -> Result:
        state = self.sim.state
        penalties = state.penalty_score[0], state.penalty_score[1]
        agents: list[Player | Coach] = [*self.players, *self.coaches]
        left, right = (sum(p.faults.count for p in agents if p.side == side) for side in (LEFT, RIGHT))
        shot = any(penalties) or any(state.penalty_miss)
        return Result(
            self.names, (state.score[0], state.score[1]), state.time, penalties if shot else None, (left, right)
        )

    def step(self) -> None:
        if self.steps:
            self.advance()
        else:
            self.sim.sense()
        self.decide()

    def advance(self) -> None:
        """The first part of a step: the world moves."""
        sim = self.sim
        self.notices = {LEFT: [], RIGHT: []}
        for coach in self.coaches:
            self._obey(coach)
        for side, text in self.touchline.due():
            self.notices[side].append(Advice(text))
        self._lining_up = self._lining_up + 1 if sim.state.mode == Mode.BEFORE_KICK_OFF else 0
        if self._lining_up >= KICK_OFF_WAIT:
            if sim.state.time == 0:
                for index, kind in sim.bench.fill(LEFT) + sim.bench.fill(RIGHT):
                    self._tell_of_change(index, kind)
            sim.kick_off()
        if calls := sim.step():
            for notices in self.notices.values():
                notices.extend(calls)

    def decide(self) -> None:
        """The second part of a step: the players hear, sense and answer."""
        sim, commands = self.sim, self.sim.commands
        for index, (player, body) in enumerate(zip(self.players, sim.field.players, strict=True)):
            if body.flags & STANDING:
                for notice in self.notices[player.side]:
                    player.notify(notice)
                commands[index] = player.step(sim.senses[index])
            else:
                player.trace = None
        for coach in self.coaches:
            for notice in self.notices[coach.side]:
                coach.notify(notice)
            coach.step(sim.state)
        self.steps += 1

    def play(self, cycles: int | None = None, on_step: Callable[["Match"], None] | None = None) -> Result:
        """Play to the end, or until the clock shows `cycles`. `on_step` is given the match after each step."""
        state = self.sim.state
        while not self.over and (cycles is None or state.time < cycles):
            self.step()
            if on_step is not None:
                on_step(self)
        return self.result

    def _obey(self, coach: Coach) -> None:
        for order in coach.bench.orders:
            if isinstance(order, Advice):
                self.touchline.say(coach.side, order.text)
            elif isinstance(order, NewGoalie):
                self.sim.state.players[INDICES[coach.side][order.number - 1]].flags |= Flag.GOALIE
                for notices in self.notices.values():
                    notices.append(Call(f"new_goalie_{SIDE_LETTERS[coach.side]}_{order.number}"))
            elif not self.sim.bench.objection(index := INDICES[coach.side][order.number - 1], order.type):
                self.sim.change_type(index, order.type)
                self._tell_of_change(index, order.type)

    def _tell_of_change(self, index: int, kind: int) -> None:
        for side, notices in self.notices.items():
            notices.append(type_change(index, kind, side))
