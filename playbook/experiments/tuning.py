"""Searching a team's settings: trials, a run-off between the best, and a check of the winner on fresh seeds."""

import math
import statistics
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import attrs
import optuna
from optuna.distributions import BaseDistribution, distribution_to_json

from playbook.decision.settings import with_settings, write_settings
from playbook.decision.team import Team
from playbook.decision.values import as_text, plain
from playbook.errors import PlaybookError
from playbook.experiments.objectives import Objective
from playbook.experiments.search_space import rounded
from playbook.experiments.series import HOPELESS, game_seed, short_digest
from playbook.experiments.sides import TeamSide, engine_digest
from playbook.experiments.statistics import Comparison, compare
from playbook.experiments.store import Results, claimed, read_json, write_json
from playbook.experiments.table import aligned
from playbook.experiments.workers import Workers

FINALISTS = 3
STAGE = 30_000  # the search, the run-off and the confirmation each number their games from a multiple of this


@attrs.define
class Trial:
    name: str  # also its folder
    choice: dict[str, Any]  # by `Class.field`
    values: dict[int, list[float]] = attrs.Factory(dict)  # by the number of the game or job
    failure: str = ""

    @property
    def mean(self) -> float:
        return statistics.fmean(value for values in self.values.values() for value in values)

    def __str__(self) -> str:
        choice = " ".join(f"{name}={as_text(value)}" for name, value in self.choice.items())
        result = f"failed, {self.failure.splitlines()[-1]}" if self.failure else f"{self.mean:+.3f}"
        return f"{self.name} {choice}: {result}"


@attrs.frozen
class Verdict:
    winner: Trial
    trials: list[Trial]
    gain: Comparison  # of the winner over the present settings on fresh seeds, positive if better
    samples: int
    file: Path

    @property
    def confirmed(self) -> bool:
        return self.gain.significant and self.gain.mean > 0.0

    def as_json(self) -> dict[str, Any]:
        return {
            "winner": self.winner.choice,
            "confirmed": self.confirmed,
            "gain": {"mean": self.gain.mean, "interval95": self.gain.interval, "twoSidedPValue": self.gain.p},
            "samples": self.samples,
            "settings": str(self.file),
            "trials": [
                {"choice": trial.choice, "value": None if trial.failure else trial.mean, "failure": trial.failure}
                for trial in self.trials
            ],
        }

    def __str__(self) -> str:
        verdict = "better than the present settings" if self.confirmed else "NOT shown to be better"
        return aligned(
            [
                *([name, as_text(value)] for name, value in self.winner.choice.items()),
                [f"gain on {self.samples} fresh seeds", str(self.gain)],
                ["verdict", f"{verdict} (two-sided paired t-test, 5% level)"],
                ["settings file", str(self.file)],
            ]
        )


class Tuning:
    """Every trial is given the same `samples` seeds. Optuna's TPE sampler proposes the next from those before."""

    def __init__(
        self,
        team: Team,
        space: dict[str, BaseDistribution],
        objective: Objective,
        samples: int,
        seed: int = 1,
        minimise: bool = False,
    ) -> None:
        self.team, self.space, self.objective, self.samples, self.seed = team, space, objective, samples, seed
        self.sign = -1.0 if minimise else 1.0
        self.side = TeamSide.of(team)

    def identity(self) -> dict[str, Any]:
        return {
            "team": self.side.identity(),
            "space": {name: distribution_to_json(each) for name, each in self.space.items()},
            **self.objective.identity(),
            "samples": self.samples,
            "seed": self.seed,
            "sign": self.sign,
            "framework": engine_digest(),
        }

    def default_folder(self) -> Path:
        return Path("tuning", f"{self.side.name}-{short_digest(self.identity())}")

    def _propose(self, study: optuna.Study, numbers: range, folder: Path) -> list[Trial]:
        """A proposal is stored before it is tried, so a resumed search tries the same."""
        study.sampler = optuna.samplers.TPESampler(seed=game_seed(self.seed, numbers[0] - 1), constant_liar=True)
        proposals, asked = [], []
        for number in numbers:
            path = folder / f"trial-{number:04}" / "trial.json"
            if not path.exists():
                asked.append(study.ask(self.space))
                write_json(path, {"choice": rounded(asked[-1].params, self.space)})
            proposals.append(Trial(path.parent.name, read_json(path)["choice"]))
        for each in asked:  # the sampler is told of the rounded choice instead
            study.tell(each, state=optuna.trial.TrialState.FAIL)
        return proposals

    def _try(self, trials: Iterable[Trial], stage: int, count: int, folder: Path, workers: Workers) -> None:
        def note(trial: Trial, number: int, record: dict[str, Any]) -> None:
            if record["failure"]:
                trial.failure = record["failure"]
            else:
                trial.values[number] = self.objective.values(record)

        numbers, missing = range(stage * STAGE + 1, stage * STAGE + count + 1), {}
        for trial in trials:
            try:
                side = attrs.evolve(self.side, settings=plain(with_settings(self.team, trial.choice).settings))
            except PlaybookError as error:  # a class's validators
                trial.failure = str(error)
                continue
            results = Results(folder / trial.name)
            for number, job in self.objective.jobs(side, self.seed, numbers):
                if (record := results.get(number)) and not record["failure"]:
                    note(trial, number, record)
                else:
                    missing[id(job)] = job, trial, number, results
        for job, outcome in workers.run(entry[0] for entry in missing.values()):
            _, trial, number, results = missing[id(job)]
            note(trial, number, results.put(number, outcome))

    def _search(self, count: int, folder: Path, workers: Workers, on_trial: Callable[[Trial], None]) -> list[Trial]:
        jobs = len(list(self.objective.jobs(self.side, self.seed, range(self.samples))))
        trials: list[Trial] = []
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        study, at_once = optuna.create_study(direction="maximize"), math.ceil(workers.count / jobs)
        while len(trials) < count and (len(trials) < HOPELESS or not all(trial.failure for trial in trials)):
            batch = self._propose(study, range(len(trials) + 1, min(len(trials) + at_once, count) + 1), folder)
            self._try(batch, 0, self.samples, folder, workers)
            trials += batch
            for trial in batch:
                value = -math.inf if trial.failure else self.sign * trial.mean
                study.add_trial(optuna.trial.create_trial(params=trial.choice, distributions=self.space, value=value))
                on_trial(trial)
        return trials

    def _ranked(self, trials: list[Trial]) -> list[Trial]:
        if all(trial.failure for trial in trials):
            raise PlaybookError(f"every trial failed; the last:\n{trials[-1].failure}")
        return sorted((trial for trial in trials if not trial.failure), key=lambda trial: -self.sign * trial.mean)

    def run(
        self,
        trials: int,
        confirmations: int,
        folder: Path,
        workers: Workers,
        on_trial: Callable[[Trial], None] = lambda trial: None,
    ) -> Verdict:
        """The best of many noisy trials is mostly the luckiest, so only seeds that chose nothing judge the winner."""
        with claimed(folder / "tuning.json", self.identity()):
            tried = self._search(trials, folder, workers, on_trial)
            distinct = {repr(trial.choice): trial for trial in self._ranked(tried)[::-1]}
            best = self._ranked(list(distinct.values()))[:FINALISTS]
            finalists = [attrs.evolve(trial, values=dict(trial.values)) for trial in best]
            self._try(finalists, 1, self.samples, folder, workers)
            winner = self._ranked(finalists)[0]
            new, old = Trial(winner.name, winner.choice), Trial("present", {})
            self._try([new, old], 2, confirmations, folder, workers)
            both = sorted(new.values.keys() & old.values.keys())
            gains = [self.sign * (a - b) for n in both for a, b in zip(new.values[n], old.values[n], strict=True)]
            if not gains:
                raise PlaybookError(f"the winner could not be confirmed:\n{new.failure or old.failure}")
            write_settings(folder / "best.toml", with_settings(self.team, winner.choice).settings)
            verdict = Verdict(winner, tried, compare(gains), len(gains), folder / "best.toml")
            write_json(folder / "summary.json", verdict.as_json())
            return verdict
