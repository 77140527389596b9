"""Roles, given out by priority, and the marker role (magmaOffenburg). A role has the index of its usual holder."""

from collections.abc import Sequence

from agent.men import attended, goal_side, receivers
from playbook import Context, Vec
from playbook.pitch import OUR_GOAL

PRIORITY = (1, 2, 5, 3, 4, 6, 7, 10, 8, 9)  # centre backs, holding midfielder, full backs, midfield, striker, wingers
MARKERS = (5, 6, 7, 3, 4)  # the roles that marker roles are laid over, in this order


def _centre(points: Sequence[Vec]) -> Vec:
    return sum(points, Vec(0.0, 0.0)) * (1.0 / max(len(points), 1))


class Role:
    """A place in the formation."""

    man = 0  # the shirt number of the opponent whom it marks

    def __init__(self, index: int) -> None:
        self.index = index

    def target(self, ctx: Context, places: Sequence[Vec], free: dict[int, Vec]) -> Vec:
        """`free` holds the opponents whom no role before this one marks."""
        return places[self.index]


class Marker(Role):
    """Goal-side of the unattended opponent who is nearest to our goal. With nobody to mark, it is its other role."""

    critical = 38.0  # metres from our goal
    reach = 18.0  # from the other role's target
    beside = 2.5  # from another of us
    gap = 1.2

    def __init__(self, other: Role, holders: list[int]) -> None:
        super().__init__(other.index)
        self.other, self.holders = other, holders

    def target(self, ctx: Context, places: Sequence[Vec], free: dict[int, Vec]) -> Vec:
        usual = self.other.target(ctx, places, free)
        dangers = {}
        for number, man in free.items():
            slack = 4.0 if number == self.man else 0.0
            danger = man.distance(OUR_GOAL) - slack
            if danger < self.critical and man.distance(usual) - slack < self.reach and not self._attended(ctx, number):
                dangers[number] = danger
        self.man = min(dangers, key=dangers.__getitem__, default=0)
        return goal_side(ctx, free.pop(self.man), self.gap) if self.man else usual

    def _attended(self, ctx: Context, number: int) -> bool:
        """It takes a closer team-mate to relieve a marker than to keep one from coming."""
        return attended(ctx, number, self.beside * (0.6 if number == self.man else 1.0), self.holders[self.index])


class Casting:
    """Who plays which role, as one player sees it. All run the same rule, so they mostly agree."""

    def __init__(self, markers: int, tenure: int, loyalty: float, habit: float) -> None:
        self.tenure, self.loyalty, self.habit = tenure, loyalty, habit
        self.holders = list(range(11))  # each role's player, by index
        self.roles = [Role(index) for index in range(11)]
        for index in MARKERS[:markers]:
            self.roles[index] = Marker(self.roles[index], self.holders)
        self._since = [-tenure] * 11  # the step in which each player was last recast
        self._on_ball, self._step = 0, 0

    def targets(self, ctx: Context, places: Sequence[Vec], marking: bool) -> list[Vec]:
        """Each role's."""
        free, targets = dict(receivers(ctx)) if marking else {}, list(places)
        for index in PRIORITY:
            targets[index] = self.roles[index].target(ctx, places, free)
        return targets

    def recast(self, ctx: Context, targets: Sequence[Vec]) -> None:
        """Each role in turn goes to the nearest player left. The one nearest the ball gets what remains.

        Targets move with the ball faster than players do. The lag that all share is no reason to change roles.
        """
        if ctx.step - self._step > 2 * self.tenure:  # a kick-off has put everybody back
            self.holders[:] = range(11)
        self._step, tracks = ctx.step, ctx.belief.players
        held = {player: role for role, player in enumerate(self.holders)}
        playing = [index for index in range(1, 11) if not tracks[index].sent_off and not tracks[index].goalie]
        seen = {i: tracks[i].ball_distance - (2.0 if i == self._on_ball else 0.0) for i in playing if tracks[i].known}
        self._on_ball = min(seen, key=seen.__getitem__, default=0)
        available = [index for index in playing if index != self._on_ball]
        cast = {held[index]: index for index in available if ctx.step - self._since[index] < self.tenure}
        where = {  # a team-mate of whom nothing is known is taken to be at his post
            index: Vec(tracks[index].x, tracks[index].y) if tracks[index].known else targets[held[index]]
            for index in available
            if index not in cast.values()
        }
        lag = _centre([at - targets[held[index]] for index, at in where.items()])
        for role in PRIORITY:
            if role not in cast and where:
                costs = {
                    index: at.distance(targets[role] + lag)
                    - self.loyalty * (held[index] == role)
                    - self.habit * (index == role)
                    for index, at in where.items()
                }
                cast[role] = chosen = min(costs, key=costs.__getitem__)
                del where[chosen]
                if held[chosen] != role:
                    self._since[chosen] = ctx.step
        rest = sorted((index for index in range(1, 11) if index not in cast.values()), key=lambda i: i not in playing)
        for role in PRIORITY:
            self.holders[role] = cast[role] if role in cast else rest.pop(0)
