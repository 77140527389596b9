"""A team's forecasts for its passes and shots, set against what happened."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from playbook.decision.settings import all_settings
from playbook.decision.team import Team
from playbook.experiments.events import Kind, find_events
from playbook.experiments.table import aligned
from playbook.modes import LEFT, RIGHT
from playbook.protocol.game_log import read_game_log

EDGES = (0.0, 0.5, 0.7, 0.85, 0.95, 1.0)
FEWEST = 30  # forecasts of a kind below which no fit is made
SETTLED = 12  # frames after a kick at which possession is read, when the kick was no pass or shot in the log's eyes
_FORECAST = re.compile(r"forecast (\d+) ([lr]) (\d+) (pass|shot) ([01]\.\d+)(?: ([01]\.\d+) ([01]\.\d+))?")


class Forecast(NamedTuple):
    happened: bool
    chance: float
    raced: float  # the chance before any fit
    pressed: float  # from 0 to 1: an opponent could get at the ball in the cycle of the kick


Forecasts = dict[str, list[Forecast]]  # by kind


def _outcomes(path: Path) -> Iterator[tuple[str, Forecast]]:
    printed = path.with_name(path.name.partition(".")[0] + ".txt")
    if not (forecasts := _FORECAST.findall(printed.read_text(errors="replace") if printed.is_file() else "")):
        return
    log = read_game_log(path)
    story = find_events(log)
    kicks = {(e.time, e.side, e.number): e.outcome for e in story.events if e.kind in (Kind.PASS, Kind.SHOT)}
    kicked = {(int(cycle), letter, number) for cycle, letter, number, *_ in forecasts}
    for cycle, letter, number, kind, chance, raced, pressed in forecasts:
        if (int(cycle) + 1, letter, number) in kicked:  # it was still in his reach, and he thought better of it
            continue
        side = LEFT if letter == "l" else RIGHT
        outcome = kicks.get((int(cycle), side, int(number)))
        if kind == "pass" and outcome is None:
            frame = min(int(np.searchsorted(log.frames["time"], int(cycle))) + SETTLED, len(log.frames) - 1)
            outcome = "complete" if story.holder[frame] == side else ""
        happened = outcome == "goal" or (kind, outcome) == ("pass", "complete")
        yield kind, Forecast(happened, float(chance), float(raced or chance), float(pressed or 0.0))


def bins(forecasts: Sequence[Forecast]) -> list[dict[str, float]]:
    happened, chances = np.array(forecasts, float).T[:2]
    which, rows = np.digitize(chances, EDGES[1:-1]), []
    for index in np.unique(which):
        count, rate = int(np.sum(which == index)), float(happened[which == index].mean())
        edges = {"from": EDGES[index], "to": EDGES[index + 1], "count": count}
        interval = 1.96 * math.sqrt((rate * count + 2) * ((1 - rate) * count + 2) / (count + 4) ** 3)
        rows.append(edges | {"forecast": float(chances[which == index].mean()), "actual": rate, "plusMinus": interval})
    return rows


def fit(forecasts: Sequence[Forecast], present: Sequence[float]) -> tuple[float, ...]:
    """The likeliest (slope, bias, top, loss, close) in the chance

        top * logistic(slope * logit(raced) + bias) * (1 - loss * pressed) * raced ** (close * pressed)

    A weak pull towards the `present` values settles whatever the forecasts leave open.
    """
    from scipy.optimize import minimize
    from scipy.special import expit, logit

    happened, _, raced, pressed = np.array(forecasts, float).T
    logits = logit(np.clip(raced, 1e-4, 1.0 - 1e-4))

    def surprise(values: Any) -> float:
        slope, bias, top, loss, close = values
        unspoilt = (1.0 - loss * pressed) * raced ** (close * pressed)
        chances = np.clip(top * expit(slope * logits + bias) * unspoilt, 1e-9, 1.0 - 1e-9)
        pull = np.dot((values - np.array(present)) ** 2, (1.0, 0.25, 10.0, 10.0, 0.25))
        return float(pull - np.log(np.where(happened, chances, 1.0 - chances)).sum())

    bounds = [(0.1, 5.0), (-5.0, 5.0), (0.5, 1.0), (0.0, 0.9), (0.0, 3.0)]
    best = minimize(surprise, present, method="Powell", bounds=bounds)
    return tuple(round(float(value), 3) for value in best.x)


def read_forecasts(logs: Iterable[Path]) -> Forecasts:
    """A game's forecasts are in the `.txt` file that a series keeps beside its log."""
    kinds: Forecasts = defaultdict(list)
    for path in logs:
        for kind, forecast in _outcomes(path):
            kinds[kind].append(forecast)
    return dict(sorted(kinds.items()))


def refits(team: Team, kinds: Forecasts) -> dict[str, tuple[float, ...]]:
    """The team's `pass_fit` and `shot_fit` settings fitted to the forecasts, where there are enough."""
    fields = {f"{kind}_fit": forecasts for kind, forecasts in kinds.items() if len(forecasts) >= FEWEST}
    settings = (setting for setting in all_settings(team).values() if setting.field in fields)
    return {each.name: fit(fields[each.field], each.value_in(team)) for each in settings}


def describe(kinds: Forecasts) -> str:
    rows = [["kind", "bin", "kicks", "forecast", "actual (95%)"]]
    for kind, forecasts in kinds.items():
        for row in bins(forecasts):
            actual = f"{row['actual']:.1%} ±{row['plusMinus']:.1%}"
            rows.append(
                [kind, f"{row['from']:.0%}-{row['to']:.0%}", str(row["count"]), f"{row['forecast']:.1%}", actual]
            )
    return aligned(rows)
