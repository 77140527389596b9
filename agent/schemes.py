"""The ways to defend that `Defence.scheme` chooses among, beside the matching of `agent/defence.py`."""

from typing import Literal

import attrs

from agent.formation import MIDFIELD
from agent.layout import Layout
from agent.men import Duty, Scheme, attended, receivers
from agent.one_for_one import OneForOne
from agent.shape import home_position, legal, reading
from agent.talk import Talk
from agent.zones import Zones
from playbook import Context, Mode, Vec


@attrs.define
class ByRole(Scheme):
    """Each keeps to his role's target, so only marker roles mark."""

    def duty(self, ctx: Context, block: Vec | None) -> Duty:
        if block is not None:
            return Duty(block, blocking=True)
        casting = ctx[Layout].casting
        return Duty(home_position(ctx), casting.roles[casting.holders.index(ctx.me.index)].man)


BESIDE = 3.0  # metres from an opponent within which a team-mate is taken to mark him
LEEWAY = 4.0  # metres that a free player keeps from a team-mate's man
SchemeName = Literal["matching", "one_for_one", "zones", "roles"]
SCHEMES: dict[str, type[Scheme]] = {"one_for_one": OneForOne, "zones": Zones, "roles": ByRole}


def _taken(ctx: Context, number: int) -> bool:
    """A team-mate has claimed him, or is seen beside him and nearer than I am."""
    close = min(BESIDE, ctx.me.pos.distance(ctx.theirs[number].pos))
    return number in ctx[Talk].claims.values() or attended(ctx, number, close, ctx.me.index)


def unless_taken(ctx: Context, marking: int, position: Vec) -> tuple[int, float, float]:
    """(marking, x, y) under dynamic roles, where players who differ on the roles also differ on the matching."""
    if marking and not _taken(ctx, marking):
        ctx[Talk].claim(ctx, marking)
        return marking, *position
    place = home_position(ctx)
    for number, man in receivers(ctx).items():
        if man.distance(place) < LEEWAY and _taken(ctx, number):
            place = man + Vec.polar(LEEWAY, man.angle_to(place))
    return 0, *legal(ctx.belief, reading(ctx), *place)


def scheme_duty(ctx: Context, name: SchemeName, block: Vec | None) -> tuple[bool, int, float, float, float]:
    """(blocking, marking, x, y, power). He sprints to block, to get back, and near our goal."""
    play, me = reading(ctx), ctx.me
    position, marking, blocking = ctx[SCHEMES[name]].duty(ctx, block)
    x, y = position if blocking else legal(ctx.belief, play, *position)
    needed = me.index < MIDFIELD and (play.x < -25.0 or (x < me.pos.x - 1.5 and play.x < me.pos.x + 15.0))
    able = me.stamina > 3200.0 and (play.x < -10.0 or not play.spent)
    return blocking, marking, x, y, 100.0 if ctx.mode is Mode.PLAY_ON and able and (blocking or needed) else play.power
