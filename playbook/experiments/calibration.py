"""A team's forecasts for its passes and shots, set against what happened."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import attrs
import numpy as np

from playbook.decision.settings import all_settings, with_settings
from playbook.decision.team import Team
from playbook.errors import PlaybookError
from playbook.experiments.events import Kind, find_events
from playbook.experiments.table import aligned
from playbook.modes import LEFT, RIGHT
from playbook.protocol.game_log import read_game_log

EDGES = (0.0, 0.5, 0.7, 0.85, 0.95, 1.0)
FEWEST = 30  # forecasts of a kind below which no fit is made
SETTLED = 12  # frames after a kick at which possession is read, when the kick was no pass or shot in the log's eyes
_FORECAST = re.compile(r"forecast (\d+) ([lr]) (\d+) (pass|shot) ([01]\.\d+)")


def _outcomes(path: Path) -> Iterator[tuple[str, float, bool]]:
    printed = path.with_name(path.name.partition(".")[0] + ".txt")
    if not (forecasts := _FORECAST.findall(printed.read_text(errors="replace") if printed.is_file() else "")):
        return
    log = read_game_log(path)
    story = find_events(log)
    kicks = {(e.time, e.side, e.number): e.outcome for e in story.events if e.kind in (Kind.PASS, Kind.SHOT)}
    kicked = {(int(cycle), letter, number) for cycle, letter, number, *_ in forecasts}
    for cycle, letter, number, kind, chance in forecasts:
        if (int(cycle) + 1, letter, number) in kicked:  # it was still in his reach, and he thought better of it
            continue
        side = LEFT if letter == "l" else RIGHT
        outcome = kicks.get((int(cycle), side, int(number)))
        if kind == "pass" and outcome is None:
            frame = min(int(np.searchsorted(log.frames["time"], int(cycle))) + SETTLED, len(log.frames) - 1)
            outcome = "complete" if story.holder[frame] == side else ""
        yield kind, float(chance), outcome == "goal" or (kind, outcome) == ("pass", "complete")


@attrs.frozen
class Forecasts:
    chances: list[float] = attrs.Factory(list)
    happened: list[bool] = attrs.Factory(list)

    def bins(self) -> list[dict[str, float]]:
        chances, happened = np.array(self.chances), np.array(self.happened)
        which, rows = np.digitize(chances, EDGES[1:-1]), []
        for index in np.unique(which):
            count, rate = int(np.sum(which == index)), float(happened[which == index].mean())
            edges = {"from": EDGES[index], "to": EDGES[index + 1], "count": count}
            interval = 1.96 * math.sqrt((rate * count + 2) * ((1 - rate) * count + 2) / (count + 4) ** 3)
            rows.append(
                edges | {"forecast": float(chances[which == index].mean()), "actual": rate, "plusMinus": interval}
            )
        return rows

    def correction(self) -> tuple[float, float]:
        """The likeliest (slope, bias) on the forecasts' logits, with a weak pull towards no change."""
        from scipy.optimize import minimize
        from scipy.special import log_expit, logit

        logits, signs = logit(np.clip(self.chances, 1e-4, 1.0 - 1e-4)), np.where(self.happened, 1.0, -1.0)

        def surprise(fit: Any) -> float:
            return float((fit[0] - 1.0) ** 2 + 0.25 * fit[1] ** 2 - log_expit(signs * (fit[0] * logits + fit[1])).sum())

        slope, bias = minimize(surprise, [1.0, 0.0]).x
        return float(slope), float(bias)


def read_forecasts(logs: Iterable[Path]) -> dict[str, Forecasts]:
    """By kind. A game's forecasts are in the `.txt` file that a series keeps beside its log."""
    kinds: dict[str, Forecasts] = defaultdict(Forecasts)
    for path in logs:
        for kind, chance, happened in _outcomes(path):
            kinds[kind].chances.append(chance)
            kinds[kind].happened.append(happened)
    if not kinds:
        raise PlaybookError(
            "these games hold no forecasts: play them with `playbook series --set Options.forecasts=true`"
        )
    return dict(sorted(kinds.items()))


def refitted(team: Team, kinds: dict[str, Forecasts]) -> Team:
    """The team that made the forecasts, with the corrections folded into its `pass_fit` and `shot_fit` settings."""
    values = {}
    for name, setting in all_settings(team).items():
        forecasts = kinds.get(setting.field.removesuffix("_fit")) if setting.field.endswith("_fit") else None
        if forecasts is not None and len(forecasts.chances) >= FEWEST:
            (slope, bias), (old_slope, old_bias) = forecasts.correction(), setting.value_in(team)
            values[name] = round(slope * old_slope, 3), round(slope * old_bias + bias, 3)
    if not values:
        raise PlaybookError(
            f"nothing to fit: that takes {FEWEST} forecasts of a kind, and a pass_fit or shot_fit setting"
        )
    return with_settings(team, values)


def describe(kinds: dict[str, Forecasts]) -> str:
    rows = [["kind", "bin", "kicks", "forecast", "actual (95%)"]]
    for kind, forecasts in kinds.items():
        for row in forecasts.bins():
            actual = f"{row['actual']:.1%} ±{row['plusMinus']:.1%}"
            rows.append(
                [kind, f"{row['from']:.0%}-{row['to']:.0%}", str(row["count"]), f"{row['forecast']:.1%}", actual]
            )
    return aligned(rows)
