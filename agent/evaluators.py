"""Two other ways to value the ball, which the search takes up when they are switched on."""

from typing import Annotated

import attrs

from agent.value import room
from playbook import AgentPart, Record, routine
from playbook.core import PLAYERS, TEAM_SIZE, Belief, length, logistic
from playbook.pitch import HALF_LENGTH, HALF_WIDTH


class Tastes(Record):
    keepaway: bool
    foresight: float
    circles: bool
    radius: Annotated[list[float], 3]  # by third of the pitch, ours first
    cost: Annotated[list[float], 3]


@routine
def circle_cost(b: Belief, t: Tastes, x: float, y: float) -> float:
    """CSU_Yunlu's pressure circles: a place loses value for each opponent's circle that it lies in."""
    total = 0.0
    for index in range(TEAM_SIZE, PLAYERS):
        them = b.players[index]
        third = 0 if them.x < -HALF_LENGTH / 3.0 else 1 if them.x < HALF_LENGTH / 3.0 else 2
        if them.known and length(them.x - x, them.y - y) < t.radius[third]:
            total += t.cost[third]
    return total


@routine
def keeping_value(b: Belief, x: float, y: float, cycles: float) -> float:
    """For keepaway: roughly the chance of going on from a ball that is ours at (x, y) in `cycles`."""
    inside = min(HALF_LENGTH - abs(x), HALF_WIDTH - abs(y), 6.0)
    free = room(b, x, y) - 0.85 * cycles
    return 0.82 + 0.12 * logistic(0.3 * (free - 5.0)) - 0.35 * logistic(1.0 - free) + 0.01 * inside


@attrs.define
class Evaluator(AgentPart):
    """What the search values beyond `agent/value.py`, or in its place."""

    keepaway: bool = False  # keeping the ball is all that counts
    foresight: float = 4.0  # in keepaway, holding the ball is judged by the pressure so many cycles later
    circles: bool = False  # places near an opponent are worth less
    radius: tuple[float, float, float] = (6.0, 4.5, 2.5)  # of his circle in our third, the middle one and theirs
    cost: tuple[float, float, float] = (0.03, 0.015, 0.01)  # of lying in it, in expected goals
    tastes: Tastes = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        self.tastes = Tastes(
            **{field.name: getattr(self, field.name) for field in attrs.fields(Evaluator) if field.init}
        )
