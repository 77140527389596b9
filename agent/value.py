"""What having the ball is worth, roughly in goals: the one scale for passing, shooting, running and tackling."""

import functools
import math
from typing import Annotated

import attrs
import numpy as np

from playbook import AgentPart, Record, routine
from playbook.core import PLAYERS, TEAM_SIZE, Belief, clamp, cycles_to, lane, length, logistic
from playbook.pitch import HALF_LENGTH, HALF_WIDTH

CARRY_SPEED = 0.75  # metres a cycle with the ball
SHOT_RANGE = 24.0
ALONG, ACROSS = 43, 15  # points of the map from our goal line to theirs, and from the middle to a touch line


class Places(Record):
    worth: Annotated[list[list[float]], ALONG, ACROSS]


@attrs.define
class Value(AgentPart):
    """What each place on the pitch is worth."""

    # Rows from our goal line to theirs, each from the middle to a touch line, as `playbook calibrate --places` learns
    # them. With none: a slope up the pitch and a hill before their goal.
    place_values: tuple[tuple[float, ...], ...] = ()
    places: Places = attrs.field(init=False, factory=Places)

    def __attrs_post_init__(self) -> None:
        worth = _stretched(self.place_values) if self.place_values else _slope_and_hill()
        np.frombuffer(memoryview(self.places), float)[:] = worth.ravel()


@functools.cache
def _slope_and_hill() -> np.ndarray:
    depth, y = np.linspace(2.0 * HALF_LENGTH, 0.0, ALONG)[:, None], np.linspace(0.0, HALF_WIDTH, ACROSS)
    hill = np.exp(-((depth - 6.0) ** 2 + 1.2 * y * y) / 260.0)
    return np.asarray(0.012 + 0.15 * np.exp(-np.hypot(depth, 0.55 * y) / 38.0) + 0.22 * hill)


def _stretched(rows: tuple[tuple[float, ...], ...]) -> np.ndarray:
    if len({len(row) for row in rows}) > 1 or not all(row and 0.0 < min(row) <= max(row) <= 1.0 for row in rows):
        raise ValueError("place_values takes rows of equal length, with values above 0 and up to 1")
    grid = np.array(rows)
    for points in ACROSS, ALONG:
        grid = np.array([np.interp(np.linspace(0, len(row) - 1, points), range(len(row)), row) for row in grid]).T
    return grid


@routine
def place_value(v: Places, x: float, y: float) -> float:
    """The ball at our feet here, with nothing else known."""
    along = clamp((x + HALF_LENGTH) * ((ALONG - 1) / (2.0 * HALF_LENGTH)), 0.0, ALONG - 1.001)
    across = min(abs(y) * ((ACROSS - 1) / HALF_WIDTH), ACROSS - 1.001)
    row, column = int(along), int(across)
    behind = v.worth[row][column] + (across - column) * (v.worth[row][column + 1] - v.worth[row][column])
    ahead = v.worth[row + 1][column] + (across - column) * (v.worth[row + 1][column + 1] - v.worth[row + 1][column])
    return behind + (along - row) * (ahead - behind)


@routine
def place_danger(v: Places, x: float, y: float) -> float:
    """The ball at their feet here."""
    return place_value(v, -x, y)


@routine
def shot_chance(b: Belief, x: float, y: float, cycles: float) -> float:
    """The chance of scoring from (x, y) with a ball that gets there in `cycles`, during which they close in."""
    depth = HALF_LENGTH - x
    distance = length(depth, y)
    if distance > SHOT_RANGE or depth < 0.3:
        return 0.0
    best = 0.0
    for corner in (-1.0, 0.0, 1.0):
        aim = corner * (0.5 * b.params.goal_width - 0.6 - 0.04 * distance)
        best = max(best, lane(b, x, y, HALF_LENGTH, aim, 2.6, min(0.6 + 0.35 * cycles, 3.5)))
    return best * best * clamp(depth / (0.45 * abs(y) + 0.1), 0.0, 1.0)


@routine
def room(b: Belief, x: float, y: float) -> float:
    """Cycles until the first opponent can be at a ball here. Their goalie is slow to leave his line."""
    least = 99.0
    for index in range(TEAM_SIZE, PLAYERS):
        track, runner = b.players[index], b.runners[index]
        if track.known and abs(runner.x - x) < least + 2.0 and abs(runner.y - y) < least + 2.0:
            cycles = cycles_to(runner, x, y, runner.radius + 0.2) - 0.4 * runner.error
            least = min(least, cycles * 1.3 if track.goalie else cycles)
    return least


@routine
def ball_value(b: Belief, v: Places, x: float, y: float, cycles: float) -> float:
    """The ball at our feet at (x, y) in `cycles`: the place, the pressure on it, the run from it and the shot."""
    here = place_value(v, x, y)
    free = room(b, x, y) - 0.85 * cycles
    pressure = 0.3 * logistic(1.0 - 1.1 * free) + 0.06 * logistic(1.5 - 0.3 * free)
    value = here - pressure * (here + place_danger(v, x, y))
    to_x, to_y = 48.0 - x, clamp(0.3 * y, -6.0, 6.0) - y
    way = length(to_x, to_y) + 1e-6
    run = 3.0
    while run < 1.8 * way and free > -1.0:
        run = min(run, way)
        ahead_x, ahead_y = x + to_x * run / way, y + to_y * run / way
        chance = logistic(0.7 * (room(b, ahead_x, ahead_y) - 0.85 * cycles - run / CARRY_SPEED))
        if chance < 0.1:
            break
        there = place_value(v, ahead_x, ahead_y) * math.exp(-0.004 * run)  # it takes time, so dawdling never pays
        value = max(value, value + 0.75 * chance * (there - value))
        run *= 1.8
    return value + (1.0 - value) * 0.8 * shot_chance(b, x, y, cycles) * logistic(1.0 + free)
