"""The ways to get open that `Support.movement` picks among, beside the search of `agent/support.py`."""

from typing import Literal

import attrs

from agent.formation import BACKS, MIDFIELD
from agent.shape import home_position, reading
from playbook import AgentPart, Context, Vec, clamp, soft_less
from playbook.pitch import HALF_LENGTH, HALF_WIDTH

NONE = Vec(0.0, 0.0)
ByThird = tuple[float, float, float]  # with the ball in our third, the middle one and theirs


class Movement(AgentPart):
    """A way to move without the ball while it is ours."""

    def spot(self, ctx: Context) -> Vec:
        """Where I want to be. The caller keeps it onside and on the pitch."""
        raise NotImplementedError


def _fading(distance: float, reach: float) -> float:
    """1 at no distance, and nothing from `reach` on."""
    return max(0.0, 1.0 - distance / reach)


def _repulsion(at: Vec, others: list[Vec], reach: float, strength: float) -> Vec:
    close = (other for other in others if at.distance(other) < reach)
    return sum((Vec.polar(strength * _fading(at.distance(other), reach), other.angle_to(at)) for other in close), NONE)


@attrs.define
class Forces(Movement):
    """Stone and McAllester's fields: B + O + (T + C near the ball, else S). A force of 1 is that towards the ball."""

    near: float = 20.0  # metres from the ball at which the near and the far forces count alike
    margin: float = attrs.field(default=5.0, validator=attrs.validators.gt(0))  # metres that B and O reach
    spacing: float = attrs.field(default=20.0, validator=attrs.validators.gt(0))  # that S keeps between team-mates
    elbow_room: float = attrs.field(default=8.0, validator=attrs.validators.gt(0))  # that T reaches
    shadow: float = attrs.field(default=35.0, validator=attrs.validators.gt(0))  # degrees behind a defender, for C
    shake: float = 0.0  # the strength with which C also pushes him away from opponents
    marked: float = attrs.field(default=8.0, validator=attrs.validators.gt(0))  # metres within which it does
    to_ball: float = 0.0  # the strength of the variant that adds a pull towards the ball to S
    downfield: float = 0.0  # and of the one that adds a pull towards their goal
    tether: float = 0.15  # the pull of his place in the formation, per metre; the paper has none
    stride: float = 3.0  # metres that he goes for a force of 1

    def bounds(self, at: Vec) -> Vec:
        """B: stay on the pitch."""
        x, y = (
            _fading(half + value, self.margin) - _fading(half - value, self.margin)
            for value, half in zip(at, (HALF_LENGTH, HALF_WIDTH), strict=True)
        )
        return Vec(x, y) * 5.0

    def offside(self, at: Vec, line: float) -> Vec:
        """O: stay onside."""
        return Vec(-5.0 * _fading(line - at.x, self.margin), 0.0)

    def strategic(self, at: Vec, mates: list[Vec]) -> Vec:
        """S: away from team-mates within `spacing`, and towards the two nearest if they are beyond it."""
        force = NONE
        for rank, mate in enumerate(sorted(mates, key=at.distance)):
            strength = 2.0 * (1.0 - at.distance(mate) / self.spacing)
            if strength > 0.0 or rank < 2:
                force += Vec.polar(max(strength, -1.0), mate.angle_to(at))
        return force

    def tactical(self, at: Vec, mates: list[Vec]) -> Vec:
        """T: not too close to a team-mate."""
        return _repulsion(at, mates, self.elbow_room, 4.0)

    def get_clear(self, at: Vec, ball: Vec, opponents: list[Vec]) -> Vec:
        """C: across the line of the pass, away from the key defender, who is the one nearest to it in angle."""
        line, reach = ball.angle_to(at), ball.distance(at) + 3.0
        angles = ((them - ball).rotated(-line).angle for them in opponents if ball.distance(them) < reach)
        key = min(angles, key=abs, default=180.0)
        force = Vec.polar(3.0 * _fading(abs(key), self.shadow), line + (-90.0 if key > 0.0 else 90.0))
        return force + _repulsion(at, opponents, self.marked, self.shake)

    def force(self, ctx: Context) -> Vec:
        at, play = ctx.me.pos, reading(ctx)
        ball, mates = Vec(play.x, play.y), [mate.pos for mate in ctx.ours if mate is not ctx.me and not mate.is_goalie]
        near = self.tactical(at, mates) + self.get_clear(at, ball, [them.pos for them in ctx.theirs])
        far = self.strategic(at, mates) + Vec.polar(self.to_ball, at.angle_to(ball)) + (self.downfield, 0.0)
        is_near = soft_less(at.distance(ball), self.near, 5.0)
        fields = self.bounds(at) + self.offside(at, ctx.offside_line) + near * is_near + far * (1.0 - is_near)
        return fields + (home_position(ctx) - at) * self.tether

    def spot(self, ctx: Context) -> Vec:
        force = self.force(ctx)
        return ctx.me.pos + Vec.polar(min(self.stride * force.length, 10.0), force.angle)


@attrs.define
class MarkerShift(Movement):
    """CSU_Yunlu's: a marked player leaves his place by (place - marker) * attraction, by role and the ball's zone."""

    marked: float = 5.0  # metres from his place within which an opponent marks him
    backs: tuple[ByThird, ByThird] = ((0.3, 0.5, 0.5), (1.0, 1.0, 0.8))  # the attraction along the pitch, and across
    midfield: tuple[ByThird, ByThird] = ((0.8, 1.2, 1.0), (1.5, 1.5, 1.2))
    forwards: tuple[ByThird, ByThird] = ((1.5, 1.0, 0.5), (1.5, 1.8, 1.2))

    def spot(self, ctx: Context) -> Vec:
        home, index = home_position(ctx), ctx.me.index
        marker = ctx.theirs.nearest(home)
        if marker is None or marker.pos.distance(home) > self.marked:
            return home
        along, across = self.backs if index < BACKS else self.midfield if index < MIDFIELD else self.forwards
        third, away = int(clamp(1.5 + 1.5 * reading(ctx).x / HALF_LENGTH, 0.0, 2.0)), home - marker.pos
        return home + (away.x * along[third], away.y * across[third])


MovementName = Literal["search", "forces", "shift"]
MOVEMENTS: dict[str, type[Movement]] = {"forces": Forces, "shift": MarkerShift}
