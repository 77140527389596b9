"""A team's forecasts for its passes and shots, set against what happened."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from playbook.decision.settings import all_settings
from playbook.decision.team import Team
from playbook.experiments.events import Kind, find_events
from playbook.experiments.table import aligned
from playbook.modes import RIGHT, Mode
from playbook.protocol.game_log import read_game_log
from playbook.protocol.logged_game import GameLog
from playbook.snapshot import TEAM_SIZE

EDGES = (0.0, 0.5, 0.7, 0.85, 0.95, 1.0)
FEWEST = 30  # forecasts of a kind below which no fit is made
_FORECAST = re.compile(r"forecast (\d+) ([lr]) (\d+) (pass|shot) ((?:[01]\.\d+ ?){1,4})")


class Forecast(NamedTuple):
    happened: bool
    chance: float
    raced: float  # the chance before any fit
    contested: float = 0.0  # the chances that an opponent can kick or catch the ball in the cycle of the kick,
    tackled: float = 0.0  # and that else one tackles it then


Forecasts = dict[str, list[Forecast]]  # by kind


def _fruitful_kicks(log: GameLog) -> dict[str, set[tuple[int, int]]]:
    """(cycle, player) of the kicks that scored, and for passes also of those that a team-mate touched next.

    A whistle in between spoils a pass, even one that gives us a free kick.
    """
    story, times, modes = find_events(log), log.frames["time"], log.frames["mode"]
    whistles = (np.diff(modes, prepend=-1) != 0) & (modes != Mode.PLAY_ON)
    goals = {
        (shot.time, shot.number - 1 + TEAM_SIZE * (shot.side == RIGHT))
        for shot in story.of(Kind.SHOT)
        if shot.outcome == "goal"
    }
    received = {
        (int(times[kick.frame]), kick.player)
        for (start, kicks), (end, takers) in pairwise(story.touches.items())
        for kick in kicks
        if kick.how == "kick"
        and not whistles[start:end].any()
        and any(taker.side == kick.side and taker.player != kick.player for taker in takers)
    }
    return {"shot": goals, "pass": goals | received}


def _outcomes(path: Path) -> Iterator[tuple[str, Forecast]]:
    printed = path.with_name(path.name.partition(".")[0] + ".txt")
    if not (forecasts := _FORECAST.findall(printed.read_text(errors="replace") if printed.is_file() else "")):
        return
    fruitful = _fruitful_kicks(read_game_log(path))
    for cycle, letter, number, kind, numbers in forecasts:
        happened = (int(cycle), int(number) - 1 + TEAM_SIZE * (letter == "r")) in fruitful[kind]
        chance, *grounds = map(float, numbers.split())
        yield kind, Forecast(happened, chance, *(grounds or [chance]))


def bins(forecasts: Sequence[Forecast]) -> list[dict[str, float]]:
    happened, chances = np.array(forecasts, float).T[:2]
    which, rows = np.digitize(chances, EDGES[1:-1]), []
    for index in np.unique(which):
        count, rate = int(np.sum(which == index)), float(happened[which == index].mean())
        edges = {"from": EDGES[index], "to": EDGES[index + 1], "count": count}
        interval = 1.96 * math.sqrt((rate * count + 2) * ((1 - rate) * count + 2) / (count + 4) ** 3)
        rows.append(edges | {"forecast": float(chances[which == index].mean()), "actual": rate, "plusMinus": interval})
    return rows


def modelled(values: Sequence[float], raced: Any, contested: Any, tackled: Any) -> Any:
    """The chances of kicks under a fit."""
    from scipy.special import expit, logit

    slope, bias, top, kick_loss, tackle_loss = values
    unchallenged = top * expit(slope * logit(np.clip(raced, 1e-4, 1.0 - 1e-4)) + bias)
    return unchallenged * (1.0 - kick_loss * contested - tackle_loss * tackled)


def fit(forecasts: Sequence[Forecast], present: Sequence[float]) -> tuple[float, ...]:
    """The likeliest values for `modelled`. A weak pull towards the `present` ones settles what is left open."""
    from scipy.optimize import minimize

    happened, _, *grounds = np.array(forecasts, float).T

    def surprise(values: Any) -> float:
        chances = np.clip(modelled(values, *grounds), 1e-9, 1.0 - 1e-9)
        pull = np.dot((values - np.array(present)) ** 2, (1.0, 0.25, 10.0, 10.0, 10.0))
        return float(pull - np.log(np.where(happened, chances, 1.0 - chances)).sum())

    bounds = [(0.1, 5.0), (-5.0, 5.0), (0.5, 1.0), (0.0, 0.95), (0.0, 0.95)]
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
