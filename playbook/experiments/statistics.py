"""What a set of scores does and does not show."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

import attrs
import numpy as np
from scipy import special

CONFIDENCE = 0.95


@attrs.frozen
class Comparison:
    """Student's t-test of paired differences against zero. One difference has neither an interval nor a p."""

    mean: float
    interval: tuple[float, float] | None
    p: float | None  # two-sided

    @property
    def significant(self) -> bool:
        return self.p is not None and self.p < 1.0 - CONFIDENCE

    def __str__(self) -> str:
        if self.p is None:
            return f"{self.mean:+.2f}"
        spread = ", 95% interval {:+.2f} to {:+.2f}".format(*self.interval) if self.interval else " every time"
        p = "p < 0.001" if self.p < 0.001 else f"p = {self.p:.3f}"
        return f"{self.mean:+.2f}{spread}, two-sided {p}"


def compare(differences: Sequence[float]) -> Comparison:
    """Equal differences have no spread for a t-test, so they have no interval, and their p is the sign test's."""
    count, mean = len(differences), float(np.mean(differences))
    if count < 2:
        return Comparison(mean, None, None)
    if min(differences) == max(differences):
        return Comparison(mean, None, 2.0 ** (1 - count) if mean else 1.0)
    error = float(np.std(differences, ddof=1)) / math.sqrt(count)
    half = float(special.stdtrit(count - 1, 0.5 + CONFIDENCE / 2)) * error
    return Comparison(mean, (mean - half, mean + half), 2.0 * float(special.stdtr(count - 1, -abs(mean) / error)))


def wilson_interval(successes: int, count: int) -> tuple[float, float]:
    z = float(special.ndtri(0.5 + CONFIDENCE / 2))
    middle, half = successes + z * z / 2, z * math.sqrt(successes * (count - successes) / count + z * z / 4)
    return max(0.0, (middle - half) / (count + z * z)), min(1.0, (middle + half) / (count + z * z))


def summarise(names: Sequence[str], scores: Sequence[Sequence[int]], seconds: float) -> dict[str, Any]:
    """The first six fields are magmaOffenburg's, whose `scorePValue` is one-sided, towards whoever is ahead."""
    differences = [left - right for left, right in scores]
    count, test = len(scores), compare(differences)
    wins, losses = sum(each > 0 for each in differences), sum(each < 0 for each in differences)
    left, right = np.mean(scores, axis=0).tolist()
    minutes, rest = divmod(round(seconds), 60)
    better = f"{names[test.mean < 0]} is better" if test.significant else "no difference is shown"
    return {
        "summary": f"({names[0]}) {left:.3f} - {right:.3f} ({names[1]})",
        "games": count,
        "scorePValue": None if test.p is None else round(test.p / 2, 3),
        "totalDuration": f"{minutes // 60:02}:{minutes % 60:02}:{rest:02}",
        "results": {"winsLeft": wins, "winsRight": losses, "ties": count - wins - losses},
        "scoreDistribution": {f"{a}-{b}": n for (a, b), n in sorted(Counter(map(tuple, scores)).items())},
        "twoSidedPValue": test.p,
        "tests": {
            "scorePValue": "one-sided paired t-test of the goals, towards the side that is ahead",
            "twoSidedPValue": "two-sided paired t-test of the goals; the verdict rests on it",
        },
        "goalDifference": {"mean": test.mean, "interval95": test.interval},
        "winRate": {"left": wins / count, "interval95": wilson_interval(wins, count)},
        "verdict": better,
    }
