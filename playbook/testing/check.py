"""Trying a whole team in generated situations. Each trial is a call on a scenario, so each finding is a test."""

import collections
import itertools
import os
import re
import textwrap
from collections.abc import Callable, Iterator
from typing import Any

import attrs

from playbook.commands import Command
from playbook.decision.faults import CAUGHT
from playbook.decision.machine import states_for
from playbook.decision.mind import score_of
from playbook.decision.plan import AgentPlan, TreeError
from playbook.decision.settings import classes_of, settings_of
from playbook.decision.team import Team
from playbook.errors import Overrun, PlanError
from playbook.kernels.warm import warm_up
from playbook.modes import RESTARTS, Mode
from playbook.testing.blame import Line, class_source, culprit, guilty_line, line_of
from playbook.testing.listing import stray_plans
from playbook.testing.placing import At
from playbook.testing.run import Run
from playbook.testing.scenario import Scenario
from playbook.testing.situations import situations
from playbook.testing.stage import Stage
from playbook.world.context import Context

PLAN_CYCLES, TEAM_CYCLES = 20, 3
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
        lines += [f"  Seen in {self.situation}. To reproduce it:\n\n{self.test}"] if self.test else []
        return "\n".join(lines)


@attrs.frozen
class Trial:
    """One plan alone, or with no plan the whole team."""

    scenario: Scenario
    plan: Kind | None = None

    def run(self) -> None:
        if self.plan is None:
            self.scenario.play(cycles=TEAM_CYCLES)
        elif self.scenario.initiation(self.plan) > 0.0:
            self.scenario.play(self.plan, cycles=PLAN_CYCLES)

    def error(self) -> BaseException | None:
        try:
            self.run()
        except CAUGHT as error:
            return error
        return None

    def on(self, **changes: Any) -> "Trial":
        return Trial(self.scenario.but(**changes), self.plan)

    def source(self, name: str, *, timed: bool = False, repeat: int = 1, then: str = "") -> str:
        scenario = (self.scenario if timed else self.scenario.but(time_limit=None)).source()
        imports = ["from playbook import Mode"] * ("Mode." in scenario) + ["from playbook.testing import At"] * (
            "At(" in scenario
        )
        if self.plan is None:
            calls = [f"s.play(cycles={TEAM_CYCLES})"]
        else:
            plan = self.plan.__name__
            imports.insert(0, f"from {self.plan.__module__} import {plan}")
            calls = [f"s.initiation({plan})", *[f"s.play({plan}, cycles={PLAN_CYCLES}){then}"] * repeat]
        body = textwrap.indent("\n".join([f"s = {scenario}", *calls]), "    ")
        name = re.sub(r"\W+|(?<=[a-z])(?=[A-Z])", "_", name).lower()
        return "\n".join([*imports, "", f"def test_{name}(scenario):", body]).lstrip()


def _signature(error: BaseException | None) -> tuple[object, ...]:
    line = None if error is None or isinstance(error, Overrun) else guilty_line(error, lambda: None)
    return type(error), line, error and culprit(error) if line is None else None


def _idles(trial: Trial) -> bool:
    assert trial.plan is not None
    run = None if trial.error() else trial.scenario.play(trial.plan, cycles=PLAN_CYCLES)
    return run is not None and run.start.trace.scores[0].value > 0.0 and not run.first(lambda w: w.command.body)


def _shrunk(trial: Trial, fails: Callable[[Trial], bool]) -> Trial:
    """The trial without each player and each detail that it does not need to fail."""

    def simpler(**changes: Any) -> None:
        nonlocal trial
        if fails(candidate := trial.on(**changes)):
            trial = candidate

    me = trial.scenario.me
    simpler(ours={me: trial.scenario.ours[me]}, theirs={})
    for side in ("theirs", "ours"):
        for number, at in getattr(trial.scenario, side).items():
            if (side, number) != ("ours", me):
                simpler(**{side: {n: other for n, other in getattr(trial.scenario, side).items() if n != number}})
            if number in (squad := getattr(trial.scenario, side)):
                simpler(**{side: squad | {number: At(at.x, at.y)}})
    for name in ("mode", "mode_is_ours", "mode_age", "cycle", "score", "sensing", "mates"):
        simpler(**{name: attrs.fields_dict(Scenario)[name].default})
    return trial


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
        self._ran: set[str] = set()  # the plans that were chosen when the whole team played
        self._alone: tuple[Kind, ...] = ()  # the plan that is being tried by itself

    def run(self, count: int = 400, seed: int = 0) -> "Check":
        warm_up()
        self.findings += self._inspect()
        watched = attrs.evolve(self.team, habits=[self._note_action, *self.team.habits])
        for name, scenario in itertools.islice(situations(watched, seed), count):
            self._try_situation(name, scenario.but(time_limit=self.time_limit))
        for plan, (name, trial) in self._started.items():
            if plan not in self._acted and not self._failures[plan]:
                trial = _shrunk(trial, _idles)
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
                p.__name__
                for p in team.plans
                if not (p in self._started or p.__name__ in self._ran or self._failures[p])
            ],
            "players have no state in": modes,
        }
        return [f"{what} {', '.join(which)}" for what, which in names.items() if which]

    def _inspect(self) -> Iterator[Finding]:
        team, classes = self.team, classes_of(self.team)
        for plan in stray_plans(team):
            yield Finding(plan.__name__, "it is in no state, so it never runs", class_source(team, plan)[0])
        for first, second in itertools.combinations(classes, 2):
            if first.__name__ == second.__name__ and (settings_of(first) or settings_of(second)):
                problem = f"{first.__module__} has a class of the same name, so their settings are ambiguous"
                yield Finding(second.__name__, problem, class_source(team, second)[0])

    def _note_action(self, ctx: Context) -> None:
        if ctx.draw.on and ctx.act != Command():  # only `me` is traced
            self._acted.update(self._alone)

    def _try_situation(self, name: str, scenario: Scenario) -> None:
        together = scenario.but(mates="play")
        for number, plan, suspect in self._offers(together):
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
        self._ran.update(name for run in runs for moment in run for name in moment.plans.values())

    def _offers(self, scenario: Scenario) -> Iterator[tuple[int, Kind, bool]]:
        """Each player and plan that is worth a trial, and whether that is because scoring it went wrong."""
        stage = Stage(scenario)
        for index in sorted(stage.players, key=lambda index: stage.truth.players[index].ball_distance):
            try:
                with stage.timed():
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
                        with stage.timed():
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
            trial = _shrunk(trial, lambda simpler: _signature(simpler.error()) == signature)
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
