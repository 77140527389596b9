"""What every way of marking needs: who is worth it, where to stand, and pairing off."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from playbook import AgentPart, Context, Point, Vec, per_cycle
from playbook.pitch import OUR_GOAL


class Duty(NamedTuple):
    position: Vec
    marking: int = 0  # an opponent's shirt number
    blocking: bool = False


class Scheme(AgentPart):
    """A way to defend. `agent/schemes.py` lists them."""

    def duty(self, ctx: Context, block: Vec | None) -> Duty:
        """What I do now. `block` is where I can meet the man with the ball, if nobody can do so sooner."""
        raise NotImplementedError


@per_cycle
def receivers(ctx: Context) -> dict[int, Vec]:
    """Where their field players without the ball are heading, by shirt number."""
    belief = ctx.belief
    return {
        index - 10: Vec(man.x + 2.0 * man.vx, man.y + 2.0 * man.vy)
        for index, man in enumerate(belief.players[11:], 11)
        if man.known and not man.goalie and man.age < 30 and index != belief.first_theirs
    }


def attended(ctx: Context, number: int, within: float, but: int) -> bool:
    """One of our field players, other than the one with the index `but`, is so near to that opponent."""
    man = ctx.theirs[number].pos
    return any(
        mate.known and index != but and math.dist(man, (mate.x, mate.y)) < within
        for index, mate in enumerate(ctx.belief.players[1:11], 1)
    )


def goal_side(ctx: Context, man: Vec, gap: float) -> Vec:
    """Between him and our goal, and a little towards the ball."""
    return man.towards(OUR_GOAL, gap).towards(ctx.ball.pos, 0.5 * gap)


def pair_off(markers: Mapping[int, Point], men: Mapping[int, Point], reach: float) -> dict[int, int]:
    """Marker to man, the nearest pair first, and none further apart than `reach`."""
    pairs: dict[int, int] = {}
    options = ((math.dist(here, there), mate, man) for mate, here in markers.items() for man, there in men.items())
    for _, mate, man in sorted(option for option in options if option[0] <= reach):
        if mate not in pairs and man not in pairs.values():
            pairs[mate] = man
    return pairs
