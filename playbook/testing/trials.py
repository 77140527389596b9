"""One of `check`'s trials: running it, cutting it down, and writing it as a test."""

import re
from collections.abc import Callable
from typing import Any

import attrs

from playbook.decision.faults import CAUGHT
from playbook.decision.plan import AgentPlan
from playbook.testing.placing import At
from playbook.testing.scenario import Scenario
from playbook.testing.source import file_source

PLAN_CYCLES, TEAM_CYCLES = 20, 3


@attrs.frozen
class Trial:
    """One plan alone, or with no plan the whole team."""

    scenario: Scenario
    plan: type[AgentPlan] | None = None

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
        scenario = self.scenario if timed else self.scenario.but(time_limit=None)
        name = re.sub(r"\W+|(?<=[a-z])(?=[A-Z])", "_", name).lower()
        if self.plan is None:
            return file_source(name, scenario.source(), [f"s.play(cycles={TEAM_CYCLES})"])
        plan = self.plan.__name__
        calls = [f"s.initiation({plan})", *[f"s.play({plan}, cycles={PLAN_CYCLES}){then}"] * repeat]
        return file_source(name, scenario.source(), calls, [self.plan])


def shrunk(trial: Trial, fails: Callable[[Trial], bool]) -> Trial:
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
