"""A set play: where players stand at a restart, and the runs and passes that follow.

It is written for a ball on the left of the pitch (y <= 0).
"""

from collections.abc import Mapping
from typing import NamedTuple

import attrs

from playbook.geometry import Point, Vec

Span = tuple[float, float]


class Coordinate(NamedTuple):
    """`base + share * the ball's`."""

    base: float
    share: float = 0.0

    def at(self, ball: float) -> float:
        return self.base + self.share * ball

    def over(self, balls: Span) -> Span:
        low, high = sorted(map(self.at, balls))
        return low, high

    def between(self, other: "Coordinate", part: float) -> "Coordinate":
        return Coordinate(*(mine + part * (his - mine) for mine, his in zip(self, other, strict=True)))

    def minus(self, other: "Coordinate") -> "Coordinate":
        return Coordinate(self.base - other.base, self.share - other.share)


class Spot(NamedTuple):
    """A place that may move with the ball."""

    x: Coordinate
    y: Coordinate

    def at(self, ball: Point) -> Vec:
        return Vec(self.x.at(ball[0]), self.y.at(ball[1]))


class PlannedPass(NamedTuple):
    receiver: int
    target: Spot
    runs: Mapping[int, Spot]  # where others run meanwhile, by shirt number


@attrs.frozen(kw_only=True)
class SetPlay:
    """One file's play, for a ball on the left (y <= 0). A spot's `at(ball)` gives its place."""

    name: str
    restart: str  # kick_off, goal_kick, kick_in, corner_kick or free_kick
    ours: bool
    weight: float  # how often it is chosen, against the others that fit
    ball_x: Span  # where the ball must lie
    ball_y: Span
    taker: int  # a shirt number; 0 at their restart
    places: Mapping[int, Spot]  # by shirt number
    passes: tuple[PlannedPass, ...]  # each has a `receiver`, a `target` and `runs`

    def fits(self, ball: Point, slack: float = 0.0) -> bool:
        spans = zip(ball, (self.ball_x, self.ball_y), strict=True)
        return all(low - slack <= value <= high + slack for value, (low, high) in spans)
