"""What both kinds of formation file share: values and samples, checked as they are read."""

import re
from collections.abc import Sequence

from playbook.errors import PlaybookError
from playbook.files import Flaw
from playbook.geometry import Vec
from playbook.snapshot import TEAM_SIZE
from playbook.tactics.formation import MOST_SAMPLES, Formation, Role, Sample, spot

STATIC, DELAUNAY = "Static", "DelaunayTriangulation"
SHIRTS = range(1, TEAM_SIZE + 1)
_NUMBER = re.compile(r"[-+]?([0-9]{1,20}(\.[0-9]{0,40})?|\.[0-9]{1,40})([eE][-+]?[0-9]{1,3})?")


def shown(value: object) -> str:
    return repr(value)[:60]


def _number(line: int, value: object) -> float:
    if not _NUMBER.fullmatch(text := str(value).strip()):
        raise Flaw(line, f"expected a number such as -12.5, not {shown(value)}")
    return float(text)


def whole(line: int, value: object, what: str, low: int, high: int) -> int:
    if not (low <= (number := _number(line, value)) <= high and number.is_integer()):
        raise Flaw(line, f"{what} must be a whole number from {low} to {high}, not {value}")
    return int(number)


def point(line: int, x: object, y: object) -> Vec:
    place = _number(line, x), _number(line, y)
    try:
        return spot(place)
    except PlaybookError as error:
        raise Flaw(line, str(error)) from None


class Draft:
    """What has been read so far, checked as it comes so that a flaw has its line."""

    def __init__(self) -> None:
        self.roles: dict[int, Role] = {}
        self.samples: list[Sample] = []
        self._lines: dict[Vec, int] = {}

    def role(self, line: int, number: object, name: str, pair: object = 0, kind: str = "", side: str = "") -> int:
        if (shirt := whole(line, number, "a shirt number", 1, TEAM_SIZE)) in self.roles:
            raise Flaw(line, f"player {shirt} is listed twice")
        self.roles[shirt] = Role(name, kind, side, whole(line, pair, "a player's pair", -1, TEAM_SIZE))
        return shirt

    def sample(self, line: int, ball: Vec, players: Sequence[Vec]) -> None:
        if ball in self._lines:
            raise Flaw(line, f"the sample of line {self._lines[ball]} already has the ball at {tuple(ball)}")
        if len(self.samples) == MOST_SAMPLES:
            raise Flaw(line, f"a formation has at most {MOST_SAMPLES} samples")
        self._lines[ball] = line
        self.samples.append(Sample(ball, tuple(players)))

    def finish(self, line: int) -> Formation:
        if missing := [shirt for shirt in SHIRTS if shirt not in self.roles]:
            raise Flaw(line, f"player {missing[0]} has no role")
        if not self.samples:
            raise Flaw(line, "there is no sample")
        return Formation([self.roles[shirt] for shirt in SHIRTS], self.samples)


def is_static(line: int, method: str) -> bool:
    if method.lower() not in (STATIC.lower(), DELAUNAY.lower()):
        raise Flaw(line, f"the method must be {STATIC} or {DELAUNAY}, not {shown(method)}")
    return method.lower() == STATIC.lower()
