"""A scenario set up on the simulator, to be taken forward a step at a time."""

import copy
import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs

from playbook.decision.plan import AgentPlan
from playbook.decision.state import TeamState
from playbook.decision.team import Team
from playbook.errors import PlaybookError
from playbook.kernels.analysis import analyse
from playbook.kernels.belief import BallTrack, Belief, Track
from playbook.kernels.jit import known_kernels
from playbook.kernels.truth import believe_truth
from playbook.modes import LEFT, RIGHT, SHOOT_OUT, SIDE_LETTERS, Mode
from playbook.runtime.player import Player
from playbook.senses import Call, Notice
from playbook.sim.field import number_of, side_of
from playbook.sim.simulator import Simulator, type_change
from playbook.snapshot import TEAM_SIZE, Flag
from playbook.testing.clock import UNTIMED, Timed
from playbook.testing.extras import SCRIPTS, Extra
from playbook.testing.placing import place
from playbook.world.referee_ear import hear_call

if TYPE_CHECKING:
    from playbook.testing.scenario import Scenario

Plan: TypeAlias = AgentPlan | type[AgentPlan]


def is_plan(value: object) -> bool:
    return issubclass(value if isinstance(value, type) else type(value), AgentPlan)


def class_of(plan: Plan) -> type[AgentPlan]:
    if not is_plan(plan):
        raise PlaybookError(f"expected an AgentPlan or its class, not {plan!r}")
    return plan if isinstance(plan, type) else type(plan)


class AnyState(TeamState):
    """Where a plan is tried when none of the team's states fits."""

    modes = tuple(Mode)


@functools.lru_cache(maxsize=256)
def _offering(states: tuple[type[TeamState], ...], plans: tuple[type[AgentPlan], ...]) -> list[type[TeamState]]:
    """The same states, each of which offers these plans and no others."""
    lists = {"ball_handler": (), "goalie": (), "others": plans}
    rules = {name: vars(TeamState)[name] for name in ("plans", "choose", "all_plans")}
    return [type(state.__name__, (state,), lists | rules) for state in [*states, AnyState]]


class Stage:
    """Call `decide` and `advance` in turn. We are the left side; `players` and `extras` go by simulator index."""

    def __init__(
        self, scenario: "Scenario", plans: Sequence[Plan] = (), *, strict: bool = True, trace_all: bool = False
    ) -> None:
        self.scenario, self.strict = scenario, strict
        self.sim = Simulator(scenario.server_params(), scenario.seed, scenario.sensing == "perfect")
        self.truth = Belief(me=scenario.me - 1, side=LEFT, params=self.sim.params)
        self.places = {number - 1: at for number, at in scenario.ours.items()}
        self.places |= {TEAM_SIZE + number - 1: at for number, at in scenario.theirs.items()}
        self.players: dict[int, Player] = {}
        self.extras: dict[int, Extra] = {}
        self.steps = 0
        self._notices = self._set_up()
        self._unseen = [index for index, at in self.places.items() if not at.seen]
        for index in self.places:
            self._cast(index, plans, trace_all)
        self.me = self.players[scenario.me - 1]
        if scenario.time_limit is not None:  # loading a kernel is not the plan's doing
            for kernel in known_kernels():
                kernel.prepare()
        self._observe()
        self.truth.mode_age = scenario.mode_age

    def _set_up(self) -> list[Notice]:
        scenario, sim = self.scenario, self.sim
        sim.state.time, sim.state.score[:] = scenario.cycle, scenario.score
        calls = [f"goal_{SIDE_LETTERS[side]}_{n}" for side, n in zip((LEFT, RIGHT), scenario.score, strict=True) if n]
        if scenario.mode in SHOOT_OUT:
            calls.append(f"penalty_onfield_{'l' if scenario.ball.x < 0.0 else 'r'}")
        place(sim.state, sim.params, scenario.ball, self.places)
        notices = sim.set_mode(scenario.mode, LEFT if scenario.mode_is_ours else RIGHT)
        place(sim.state, sim.params, scenario.ball, self.places)  # a restart has moved those near the ball
        sim.referee.age = scenario.mode_age
        for index, at in self.places.items():
            if at.kicked and scenario.mode == Mode.PLAY_ON:
                sim.referee.kicked(index, 1.0)
            if at.tackled:
                athlete = sim.field.athletes[index]
                athlete.frozen, athlete.tackle_expires = True, sim.params.tackle_cycles - 1
        sim.sense()
        return [*map(Call, calls), *notices]

    def _cast(self, index: int, plans: Sequence[Plan], trace_all: bool) -> None:
        scenario, side, is_me = self.scenario, side_of(index), index == self.scenario.me - 1
        team = scenario.configured_team if side == LEFT else scenario.team
        does: Any = (
            "play" if is_me else self.places[index].does or (scenario.mates if side == LEFT else scenario.opponents)
        )
        if not is_me:
            plans = [does] if is_plan(does) else []
        if isinstance(does, Team):
            team = does
        elif does != "play" and not plans:
            if does != "still":
                script = SCRIPTS[does] if isinstance(does, str) else does
                self.extras[index] = Extra(script, index, team.settings, scenario.seed)
            return
        options: dict[str, Any] = {"seed": scenario.seed, "strict": self.strict, "tracing": is_me or trace_all}
        if plans:
            classes: Any = tuple(team.states), tuple(map(class_of, plans))
            team = attrs.evolve(team, states=_offering(*classes))
        player = self.players[index] = Player(team, side, number_of(index), self.sim.params, **options)
        for plan in plans:
            if isinstance(plan, AgentPlan):  # a copy, so that one play leaves no memory for the next
                fresh: Callable[[Any], Any] = attrs.evolve if attrs.has(type(plan)) else copy.copy
                player.ctx[type(plan)] = fresh(plan)
        for other, at in self.places.items():
            if at.type:
                player.notify(type_change(other, at.type, side))

    def _observe(self) -> None:
        truth, state = self.truth, self.sim.state
        truth.cycle, truth.step = state.time, self.steps
        truth.mode_age += 1
        truth.last_touch_age += 1
        for notice in self._notices:
            if isinstance(notice, Call):
                hear_call(truth, notice.text)
                truth.mode_age = max(0, truth.mode_age)
        believe_truth(truth, self.sim.truth())
        analyse(truth)

    def perceive(self, index: int) -> Player:
        """The first half of one player's step."""
        scenario, senses = self.scenario, self.sim.senses[index]
        player = self.players[index]
        if scenario.sensing == "real":
            senses.has_truth = not self.steps
            if senses.has_truth:
                senses.truth = self.sim.truth()
        for notice in self._notices:
            player.notify(notice)
        player.perceive(senses)
        belief = player.belief
        if not self.steps:
            belief.mode_age = scenario.mode_age
        if player.side == LEFT and (self._unseen or not scenario.ball.seen):
            if not scenario.ball.seen:
                belief.ball = BallTrack()
            for other in self._unseen:
                if other != index:
                    belief.players[other] = Track()
            analyse(belief)
        return player

    def decide(self, timed: Timed = UNTIMED) -> None:
        sim, bodies = self.sim, self.sim.field.players
        for index in self.players:
            if bodies[index].flags & Flag.STANDING:
                with timed:
                    sim.commands[index] = self.perceive(index).decide()
        for index, extra in self.extras.items():
            if not extra.rests(self.truth):
                sim.commands[index] = extra.step(self.truth)

    def advance(self) -> None:
        self._notices = self.sim.step()
        self.steps += 1
        self._observe()
