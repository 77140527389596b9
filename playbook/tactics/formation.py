"""A formation: the places of 11 players for some places of the ball, and interpolation between those."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from playbook.errors import PlaybookError
from playbook.geometry import Point, Vec
from playbook.snapshot import TEAM_SIZE
from playbook.tactics.triangulation import triangulate

MOST_SAMPLES = 1000
LIMIT = Vec(60.0, 45.0)  # no coordinate lies further out
NEAR = 0.5  # metres within which the editor takes a ball for a sample's


class Role(NamedTuple):
    name: str
    line: str = ""  # G, DF, MF or FW, if the file says
    side: str = ""  # L, C or R, likewise
    pair: int = 0  # the shirt number of his mirror image; 0 for a central player, -1 if the other one names him


class Sample(NamedTuple):
    ball: Vec
    players: tuple[Vec, ...]  # by shirt number, from 1


def spot(point: Point) -> Vec:
    """A point as a formation holds it: to the centimetre, and near the pitch."""
    x, y = point
    if not (abs(x) <= LIMIT.x and abs(y) <= LIMIT.y):
        raise PlaybookError(f"({x:g}, {y:g}) is off the pitch: x goes to ±{LIMIT.x:g} and y to ±{LIMIT.y:g}")
    return Vec(round(x, 2) + 0.0, round(y, 2) + 0.0)


class Formation:
    """`Formation(roles, samples)` takes 11 names, and pairs of a ball and 11 places. It never changes.

    `pairs=[(2, 3), ...]` gives the shirt numbers of left and right players who mirror each other.
    """

    def __init__(
        self,
        roles: Sequence[str | Role],
        samples: Iterable[tuple[Point, Sequence[Point]]],
        pairs: Sequence[tuple[int, int]] = (),
    ) -> None:
        paired = {left: -1 for left, _ in pairs} | {right: left for left, right in pairs}
        named = (
            Role(role, pair=paired.get(n, 0)) if isinstance(role, str) else role for n, role in enumerate(roles, 1)
        )
        self.roles = tuple(named)  # each has a `name`
        self.samples = tuple(Sample(spot(ball), tuple(map(spot, players))) for ball, players in samples)
        if {len(self.roles), *(len(sample.players) for sample in self.samples)} != {TEAM_SIZE}:
            raise PlaybookError(f"a formation has {TEAM_SIZE} roles, and {TEAM_SIZE} places in each sample")
        if not 1 <= len(self.samples) <= MOST_SAMPLES:
            raise PlaybookError(f"a formation has 1 to {MOST_SAMPLES} samples, not {len(self.samples)}")
        balls = [sample.ball for sample in self.samples]
        if len(set(balls)) < len(balls):
            raise PlaybookError("two samples of a formation have the same ball")
        self.triangles = triangulate(balls)  # as indices into `samples`
        corners = np.array(self.triangles, int).reshape(-1, 3)
        rows = np.array([(*ball, 1.0) for ball in balls])[corners]
        self._weights = np.linalg.inv(rows).transpose(2, 0, 1).reshape(-1, 3)  # (x, y, 1) to barycentric coordinates
        self._places = np.array([sample.players for sample in self.samples]).reshape(-1, 2 * TEAM_SIZE)[corners]

    def positions(self, ball: Point) -> list[Vec]:
        """The 11 places: linear within the ball's triangle, and the nearest sample's if it lies in none."""
        if self.triangles:
            weights = (self._weights @ (*ball, 1.0)).reshape(3, -1)
            least = weights.min(axis=0)
            if least[inside := least.argmax()] > -1e-7:
                flat = (weights[:, inside] @ self._places[inside]).tolist()
                return list(map(Vec, flat[::2], flat[1::2]))
        return list(min(self.samples, key=lambda sample: math.dist(sample.ball, ball)).players)

    def without_sample(self, ball: Point) -> "Formation":
        """A copy without the sample at that ball."""
        return Formation(self.roles, [sample for sample in self.samples if sample.ball.distance(ball) >= NEAR])

    def with_sample(self, ball: Point, players: Sequence[Point], mirrored: bool = False) -> "Formation":
        """A copy with this sample in the place of any at that ball. `mirrored` sets the other wing's too."""
        new = [(ball, players)]
        if mirrored and abs(ball[1]) >= NEAR / 2:
            images = [players[self._partner(index)] for index in range(TEAM_SIZE)]
            new.append(((ball[0], -ball[1]), [(x, -y) for x, y in images]))
        samples: list[tuple[Point, Sequence[Point]]] = list(self.samples)
        for sample in new:
            old = [at for at, (other, _) in enumerate(samples) if math.dist(other, sample[0]) < NEAR]
            samples = [kept for at, kept in enumerate(samples) if at not in old]
            samples.insert(old[0] if old else len(samples), sample)  # the order settles ties in the triangulation
        return Formation(self.roles, samples)

    def _partner(self, index: int) -> int:
        if self.roles[index].pair > 0:
            return self.roles[index].pair - 1
        return next((other for other, role in enumerate(self.roles) if role.pair == index + 1), index)
