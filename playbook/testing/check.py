"""Trying a whole team in generated situations. Each trial is a call on a scenario, so each finding is a test."""

import collections
import itertools
import os
from collections.abc import Iterator

import attrs

from playbook.commands import Command
from playbook.decision.faults import CAUGHT
from playbook.decision.listing import stray_plans
from playbook.decision.machine import states_for
from playbook.decision.mind import score_of
from playbook.decision.plan import AgentPlan, TreeError
from playbook.decision.settings import classes_by_name, classes_of, settings_of
from playbook.decision.sources import Line, class_source
from playbook.decision.team import Team
from playbook.errors import Overrun, PlanError
from playbook.kernels.warm import warm_up
from playbook.modes import RESTARTS, Mode
from playbook.testing.blame import culprit, guilty_line, line_of
from playbook.testing.clock import Timed, stopwatch
from playbook.testing.run import Run
from playbook.testing.scenario import Scenario
from playbook.testing.situations import situations
from playbook.testing.stage import Stage
from playbook.testing.trials import PLAN_CYCLES, Trial, shrunk
from playbook.world.context import Context

PLAYS = 2  # of one plan, in each mode and with each oddity; in open play, five times as many
PATIENCE = 4  # failures after which a plan is left alone
Kind = type[AgentPlan]


@attrs.frozen
class Finding:
    culprit: str  # a plan, a state or a habit
    problem: str
    line: Line
    situation: str = ""
    test: str = ""  # the source of a pytest test that fails because of it

    def __str__(self) -> str:
        lines = [f"{os.path.relpath(self.line.file)}:{self.line.number}: {self.culprit}: {self.problem}"]
        lines += [f"    {self.line.text}"] if self.line.text else []
        lines += [f"  Seen in {self.situation}. To reproduce it:\n\n{self.test.rstrip()}"] if self.test else []
        return "\n".join(lines)


def _signature(error: BaseException | None) -> tuple[object, ...]:
    line = None if error is None or isinstance(error, Overrun) else guilty_line(error, lambda: None)
    return type(error), line, error and culprit(error) if line is None else None


def _idles(trial: Trial) -> bool:
    assert trial.plan is not None
    run = None if trial.error() else trial.scenario.play(trial.plan, cycles=PLAN_CYCLES)
    return run is not None and run.start.trace.scores[0].value > 0.0 and not run.first(lambda w: w.command.body)


class Check:
    """`Check(team).run()`, then read `findings` and `notes`."""

    def __init__(self, team: Team, time_limit: float = 20.0) -> None:
        self.team, self.time_limit = team, time_limit
        self.findings: list[Finding] = []
        self.plays = 0
        self._known: set[tuple[object, ...]] = set()
        self._failures: collections.Counter[Kind | None] = collections.Counter()
        self._tried: collections.Counter[tuple[Kind, str]] = collections.Counter()
        self._started: dict[Kind, tuple[str, Trial]] = {}
        self._acted: set[type] = set()
        self._reached: set[type] = set()
        self._ran: set[Kind] = set()  # the plans that were chosen when the whole team played
        self._alone: tuple[Kind, ...] = ()  # the plan that is being tried by itself

    def run(self, count: int = 400, seed: int = 0) -> "Check":
        warm_up()
        self.findings += self._inspect()
        watched = attrs.evolve(self.team, habits=[self._note_action, *self.team.habits])
        for name, scenario in itertools.islice(situations(watched, seed), count):
            self._try_situation(name, scenario.but(time_limit=self.time_limit))
        for plan, (name, trial) in self._started.items():
            if plan not in self._acted and not self._failures[plan]:
                trial = shrunk(trial, _idles)
                test = trial.source(plan.__name__, then=".eventually(lambda w: w.command.body)")
                problem = "its tree never acts: it started, but gave no command in any situation"
                self.findings.append(Finding(plan.__name__, problem, line_of(plan.initiate), name, test))
        return self

    @property
    def notes(self) -> list[str]:
        """What could not be tried, and gaps that may be meant."""
        team = self.team
        modes = [
            mode.name.lower()
            for mode in sorted({Mode.BEFORE_KICK_OFF, Mode.PLAY_ON, *RESTARTS})
            if not all(states_for(team.states, mode, ours) for ours in (True, False))
        ]
        names = {
            "no situation reached": [state.__name__ for state in team.states if state not in self._reached],
            "no situation started": [
                p.__name__ for p in team.plans if not (p in self._started or p in self._ran or self._failures[p])
            ],
            "players have no state in": modes,
        }
        return [f"{what} {', '.join(which)}" for what, which in names.items() if which]

    def _inspect(self) -> Iterator[Finding]:
        team = self.team
        for plan in stray_plans(team):
            yield Finding(plan.__name__, "it is in no state, so it never runs", class_source(team, plan)[0])
        for first, *others in classes_by_name(team).values():
            for second in (other for other in others if settings_of(first) or settings_of(other)):
                problem = f"{first.__module__} has a class of the same name, so their settings are ambiguous"
                yield Finding(second.__name__, problem, class_source(team, second)[0])

    def _note_action(self, ctx: Context) -> None:
        if ctx.draw.on and ctx.act != Command():  # only `me` is traced
            self._acted.update(self._alone)

    def _try_situation(self, name: str, scenario: Scenario) -> None:
        together = scenario.but(mates="play")
        with stopwatch(self.time_limit) as timed:
            offers = list(self._offers(together, timed))
        for number, plan, suspect in offers:
            features = [(plan, feature) for feature in name.split(", ")]
            if suspect or any(self._tried[key] < PLAYS * (5 if key[1] == "play_on" else 1) for key in features):
                self._tried.update(features)
                trial = Trial(scenario.but(me=number), plan)
                self._alone = (plan,)
                if self._attempt(name, trial) and not suspect:
                    self._started.setdefault(plan, (name, trial))
        self._alone = ()
        runs: list[Run] = []
        self._attempt(name, Trial(together.but(witness=runs.append)))
        self._ran.update(plan for run in runs for moment in run for plan in moment.plans.values())

    def _offers(self, scenario: Scenario, timed: Timed) -> Iterator[tuple[int, Kind, bool]]:
        """Each player and plan that is worth a trial, and whether that is because scoring it went wrong."""
        stage = Stage(scenario)
        for index in sorted(stage.players, key=lambda index: stage.truth.players[index].ball_distance):
            try:
                with timed:
                    player = stage.perceive(index)
                    state = player.mind.machine.update(None)
                    plans = list(state.plans(player.ctx))
            except CAUGHT:
                return  # the trial of the whole team meets it too
            self._reached.add(type(state))
            for plan in plans:
                if self._failures[plan] < PATIENCE:
                    player.ctx.act.reset()
                    try:
                        with timed:
                            score = score_of(player.ctx[plan], player.ctx, False)
                        suspect = player.ctx.act != Command()
                    except CAUGHT:
                        score, suspect = 0.0, True
                    if suspect or score > 0.0:
                        yield index + 1, plan, suspect

    def _attempt(self, name: str, trial: Trial) -> bool:
        """Whether the trial ran and passed. A failure counts only if it repeats, which a slow first call does not."""
        if self._failures[trial.plan] >= PATIENCE:
            return False
        self.plays += 1
        if trial.error() is None or (error := trial.error()) is None:
            return True
        slow = isinstance(error, Overrun)
        self._failures[trial.plan] += PATIENCE if slow else 1
        if (signature := _signature(error)) not in self._known:
            self._known.add(signature)
            trial = shrunk(trial, lambda simpler: _signature(simpler.error()) == signature)
            self.findings.append(self._finding(name, trial, error))
        return False

    def _finding(self, situation: str, trial: Trial, error: BaseException) -> Finding:
        who = trial.plan.__name__ if trial.plan else culprit(error) or self.team.name
        kind = next((kind for kind in classes_of(self.team) if kind.__name__ == who), None)
        line = guilty_line(error, trial.on(time_limit=None).run)
        if line is None and isinstance(error, TreeError) and kind and issubclass(kind, AgentPlan):
            line = line_of(kind.initiate)
        line = line or (class_source(self.team, kind)[0] if kind else Line(str(self.team.folder), 0))
        problem = str(error) if isinstance(error, PlanError | Overrun) else f"{type(error).__name__}: {error}"
        reused = isinstance(error, TreeError) or "already has parent" in problem
        test = trial.source(who, timed=isinstance(error, Overrun), repeat=1 + reused)
        return Finding(who, problem, line, situation, test)
