"""CSU_Yunlu's pressure circles, which the search takes up when they are switched on."""

from typing import Annotated

import attrs

from playbook import AgentPart, Record, routine
from playbook.core import PLAYERS, TEAM_SIZE, Belief, length
from playbook.pitch import HALF_LENGTH


class Circles(Record):
    on: bool
    radius: Annotated[list[float], 3]  # by third of the pitch, ours first
    cost: Annotated[list[float], 3]


@routine
def circle_cost(b: Belief, circles: Circles, x: float, y: float) -> float:
    """A place loses value for each opponent's circle that it lies in."""
    total = 0.0
    for index in range(TEAM_SIZE, PLAYERS):
        them = b.players[index]
        third = 0 if them.x < -HALF_LENGTH / 3.0 else 1 if them.x < HALF_LENGTH / 3.0 else 2
        if them.known and length(them.x - x, them.y - y) < circles.radius[third]:
            total += circles.cost[third]
    return total


@attrs.define
class Evaluator(AgentPart):
    """What the search values beyond `agent/value.py`."""

    circles: bool = False  # places near an opponent are worth less
    radius: tuple[float, float, float] = (6.0, 4.5, 2.5)  # of his circle in our third, the middle one and theirs
    cost: tuple[float, float, float] = (0.03, 0.015, 0.01)  # of lying in it, in expected goals
    record: Circles = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        self.record = Circles(on=self.circles, radius=self.radius, cost=self.cost)
