"""What a tuning makes as large as it can: a measure of games, or the result of a scenario."""

import ast
import functools
import math
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

import attrs

from playbook.decision.settings import nearest
from playbook.errors import PlaybookError
from playbook.experiments.series import Series, game_seed
from playbook.experiments.sides import Side, TeamSide, digest
from playbook.experiments.table import MEASURES
from playbook.experiments.venue import Venue
from playbook.experiments.workers import Job, Outcome
from playbook.kernels.warm import warm_up
from playbook.testing.scenario import Scenario

RUNS_PER_JOB = 25


@attrs.frozen
class GamesObjective:
    """The team's `measure` less its opponent's, in each game."""

    opponent: Side
    venue: Venue
    measure: str = attrs.field(default="goals")

    @measure.validator
    def _known(self, _: object, measure: str) -> None:
        if measure not in MEASURES:
            raise PlaybookError(f"there is no measure {measure}{nearest(measure, MEASURES)}")

    def identity(self) -> dict[str, Any]:
        return {"opponent": self.opponent.identity(), **self.venue.identity(), "measure": self.measure}

    def jobs(self, side: TeamSide, seed: int, numbers: range) -> Iterator[tuple[int, Job]]:
        series = Series((side, self.opponent), self.venue, seed)
        return ((number, series.game(number)) for number in numbers)

    def values(self, record: dict[str, Any]) -> list[float]:
        ours, theirs = (amount / (base or 1.0) for amount, base in (each[self.measure] for each in record["measures"]))
        return [ours - theirs]


@attrs.frozen
class ScenarioObjective:
    """A function that is given `scenario`, as a test is, and returns a number or a truth. It is run once per seed."""

    file: str
    source: bytes = attrs.field(repr=False)
    function: str
    timeout: float = 1800.0

    @classmethod
    def at(cls, place: str, timeout: float = 1800.0) -> Self:
        """From `FILE.py:function`."""
        file, _, function = place.rpartition(":")
        if not (file := file.rstrip(":")):
            raise PlaybookError(f"a scenario is given as FILE.py:function, not {place!r}")
        try:
            source = Path(file).read_bytes()
            names = [node.name for node in ast.parse(source, file).body if isinstance(node, ast.FunctionDef)]
        except (OSError, SyntaxError, ValueError) as error:
            raise PlaybookError(f"cannot read the scenario in {file}: {error}") from None
        if function not in names:
            raise PlaybookError(f"{file} defines no function {function}{nearest(function, names)}")
        return cls(file, source, function, timeout)

    def identity(self) -> dict[str, Any]:
        return {"scenario": self.function, "source": digest({"": self.source})}

    def jobs(self, side: TeamSide, seed: int, numbers: range) -> Iterator[tuple[int, Job]]:
        for start in range(0, len(numbers), RUNS_PER_JOB):
            some = numbers[start : start + RUNS_PER_JOB]
            yield some[-1], _Runs(self, side, [game_seed(seed, number) for number in some], self.timeout)

    def values(self, record: dict[str, Any]) -> list[float]:
        return list(record["values"])


@attrs.frozen
class _Runs:
    objective: ScenarioObjective
    side: TeamSide
    seeds: list[int]
    timeout: float

    def run(self) -> Outcome:
        began, objective, team = time.monotonic(), self.objective, self.side.load(importable=True)
        names: dict[str, Any] = {"__name__": "scenario", "__file__": objective.file}
        exec(compile(objective.source, objective.file, "exec"), names)
        warm_up()
        values = []
        for seed in self.seeds:
            value = names[objective.function](functools.partial(Scenario, team=team, seed=seed))
            if not hasattr(value, "__float__") or not math.isfinite(value):
                raise PlaybookError(f"{objective.function} must return a finite number or a truth, not {value!r}")
            values.append(float(value))
        return Outcome({"values": values, "seconds": round(time.monotonic() - began, 2)})


Objective = GamesObjective | ScenarioObjective
