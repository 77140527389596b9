"""What having the ball is worth at each place, learned from games."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from playbook.decision.settings import all_settings
from playbook.decision.team import Team
from playbook.errors import PlaybookError
from playbook.experiments.events import Kind, find_events
from playbook.modes import Mode
from playbook.pitch import HALF_LENGTH, HALF_WIDTH
from playbook.protocol.game_log import read_game_log
from playbook.protocol.logged_game import GameLog

ALONG, ACROSS = 15, 5  # points from our goal line to theirs, and from the middle to a touch line
PATIENCE = 0.99  # what each cycle before a goal leaves of its credit
STIFFNESS = 30.0  # how dear a bend in the map's logits is, against the surprise of the kicks
FEWEST_GOALS = 10
Rows = tuple[tuple[float, ...], ...]


def credited_kicks(log: GameLog) -> tuple[Any, int]:
    """A row (x, y, credit) for each kick in open play, in the kicker's frame, and the goals that gave the credit."""
    frames, story = log.frames, find_events(log)
    credit, goals = np.zeros(len(frames)), story.of(Kind.GOAL)
    for goal in goals:
        lead_up = np.arange(goal.origin, goal.frame)
        credit[lead_up] = PATIENCE ** (goal.frame - lead_up) * (story.holder[lead_up] == goal.side)
    kicked = np.diff(frames["players"]["counts"]["kick"], axis=0).any(axis=1)
    at = np.flatnonzero(kicked & (frames["mode"][:-1] == Mode.PLAY_ON) & (story.holder[:-1] != 0))
    ball = frames["ball"][at]
    return np.column_stack([ball["x"] * story.holder[at], ball["y"], credit[at]]), len(goals)


def _tents(values: Any, low: float, high: float, points: int) -> Any:
    """Each value's weights on evenly spaced points, as linear interpolation gives them."""
    place = np.clip((values - low) / (high - low), 0.0, 1.0) * (points - 1)
    return np.maximum(0.0, 1.0 - np.abs(place[:, None] - np.arange(points)))


def fit_places(kicks: Any) -> Rows:
    """The smooth map that best foretells the credit of the kicks, by logistic regression."""
    from scipy.optimize import minimize
    from scipy.special import expit

    x, y, credit = kicks.T
    along, across = _tents(x, -HALF_LENGTH, HALF_LENGTH, ALONG), _tents(np.abs(y), 0.0, HALF_WIDTH, ACROSS)
    bend_x, bend_y, slope_y = (np.diff(np.eye(n), order, axis=0) for n, order in ((ALONG, 2), (ACROSS, 2), (ACROSS, 1)))
    bends = np.kron(bend_x, np.eye(ACROSS)), np.kron(np.eye(ALONG), bend_y), np.kron(np.diff(np.eye(ALONG)).T, slope_y)
    stiffness = STIFFNESS * sum(bend.T @ bend for bend in bends)

    def surprise(grid: Any) -> tuple[float, Any]:
        logits = np.sum(along @ grid.reshape(ALONG, ACROSS) * across, axis=1)
        slopes = along.T @ (across * (expit(logits) - credit)[:, None])
        loss = np.sum(np.logaddexp(0.0, logits) - credit * logits) + 0.5 * grid @ stiffness @ grid
        return float(loss), slopes.ravel() + stiffness @ grid

    best = minimize(surprise, np.full(ALONG * ACROSS, -3.0), jac=True, method="L-BFGS-B")
    return tuple(map(tuple, np.maximum(expit(best.x).round(4), 0.0001).reshape(ALONG, ACROSS).tolist()))


def learned_places(team: Team, logs: Iterable[Path]) -> dict[str, Rows]:
    """The team's `place_values` setting learned from both sides of these games."""
    names = [name for name, setting in all_settings(team).items() if setting.field == "place_values"]
    if not names:
        raise PlaybookError(f"{team.name} has no place_values setting to learn")
    games = [credited_kicks(read_game_log(path)) for path in logs]
    if (goals := sum(count for _, count in games)) < FEWEST_GOALS:
        raise PlaybookError(f"learning the places takes {FEWEST_GOALS} goals, and these games hold {goals}")
    return dict.fromkeys(names, fit_places(np.concatenate([kicks for kicks, _ in games])))
