"""How far players' beliefs are from the truth, as means over the play_on cycles."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.lib import recfunctions

from playbook.modes import Mode
from playbook.runtime.recording.reader import Recording
from playbook.snapshot import PLAYERS, TEAM_SIZE, Snapshot

Array: TypeAlias = np.ndarray[Any, Any]
KEYS = ("self", "ball", "ball_velocity", "opponents")
NEAR = 20.0  # the ball and the opponents count within this many metres
HOLDING = 1.085  # the opponents count for a player who is this near to the ball
WORST = 10.0  # an opponent's error is capped at this
_BODY = [("x", float), ("y", float), ("flags", int)]
_NEEDED = np.dtype([("time", int), ("mode", int), ("ball", Snapshot.dtype["ball"]), ("players", _BODY, PLAYERS)])


def _points(rows: Array, x: str = "x", y: str = "y") -> Array:
    points: Array = rows[x].astype(float) + 1j * rows[y]
    return points


def belief_errors(truth: Array, beliefs: Array, side: int, number: int) -> dict[str, Array]:
    """One player's errors, from `Snapshot` rows and his belief at each of them.

    An opponent's error is the distance to the nearest believed opponent. A lost ball counts at its last believed place.
    """
    playing = truth["mode"] == Mode.PLAY_ON
    truth, beliefs = truth.compress(playing), beliefs.compress(playing)  # indexing would copy field by field
    players = side * _points(truth["players"])
    ours, theirs = (slice(TEAM_SIZE), slice(TEAM_SIZE, None))[::side]
    me, ball = players[:, ours][:, number - 1], side * _points(truth["ball"])
    near, holding = abs(ball - me) < NEAR, abs(ball - me) < HOLDING
    velocity = side * _points(truth["ball"], "vx", "vy")
    opponents, tracks = players[holding, theirs], beliefs["players"][holding, TEAM_SIZE:]
    gaps = np.where(tracks["known"][:, None, :], abs(opponents[:, :, None] - _points(tracks)[:, None, :]), WORST)
    counted = (abs(opponents - me[holding, None]) < NEAR) & (truth["players"]["flags"][holding, theirs] != 0)
    return {
        "self": abs(_points(beliefs["players"][:, number - 1]) - me),
        "ball": abs(_points(beliefs["ball"]) - ball)[near],
        "ball_velocity": abs(_points(beliefs["ball"], "vx", "vy") - velocity)[near],
        "opponents": gaps.min(axis=2, initial=WORST)[counted],
    }


def mean_errors(players: Iterable[dict[str, Array]]) -> dict[str, float | None]:
    """The means over several players' `belief_errors`; None where there was nothing to measure."""
    errors = list(players)
    pooled = {key: np.concatenate([np.zeros(0), *(player[key] for player in errors)]) for key in KEYS}
    return {key: float(values.mean()) if len(values) else None for key, values in pooled.items()}


def recorded_error(
    recording: Recording, side: int | None = None, truth: Array | None = None
) -> dict[str, float | None]:
    """The mean errors of one side's recorded players, or of all. `truth` holds a game log's frames, for a recording
    that has none of its own."""
    truth = recording.truth if truth is None else truth
    playing = np.flatnonzero((truth["mode"] == Mode.PLAY_ON) & (truth["stoppage"] == 0))
    truth, errors = recfunctions.require_fields(truth, _NEEDED).take(playing), []
    for player in recording.players.values():
        if side in (None, player.side):
            times = [step.time for step in player.steps]
            _, frames, steps = np.intersect1d(truth["time"], times, return_indices=True)
            errors.append(belief_errors(truth.take(frames), player.beliefs().take(steps), player.side, player.number))
    return mean_errors(errors)
