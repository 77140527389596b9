"""Getting open: the spot near a player's place from which he is most use to the man with the ball."""

import math

import attrs

from agent.formation import MIDFIELD
from agent.movement import MOVEMENTS, MovementName
from agent.shape import Reading, legal, reading
from agent.value import Places, Value, place_value, room, shot_chance
from playbook import AgentPart, Context, Vec, kernel, per_cycle, routine
from playbook.core import TEAM_SIZE, Belief, lane, length, logistic, polar


@routine
def _spot_value(b: Belief, r: Reading, v: Places, x: float, y: float) -> float:
    """The value of the ball there times the chance that a pass arrives, relative to the value of his place."""
    distance = length(x - r.x, y - r.y)
    reachable = lane(b, r.x, r.y, x, y, min(2.7, 1.3 + 0.09 * distance), 0.5) * logistic(0.5 * (32.0 - distance))
    space = logistic(0.5 * (room(b, x, y) - 3.0))
    worth = place_value(v, x, y) * (0.6 + 0.4 * space) + 0.5 * shot_chance(b, x, y, 4.0)
    value = (0.25 + reachable) * worth / place_value(v, r.home_x[b.me], r.home_y[b.me])
    if b.me >= MIDFIELD and x > b.offside_line - 3.0 and x < 40.0:  # a gap in their line to run through
        value += 0.4 * lane(b, r.x, r.y, min(x + 9.0, 49.0), 0.9 * y, 2.4, 0.0) * logistic(0.3 * (35.0 - distance))
    for index in range(1, TEAM_SIZE):
        mate = b.players[index]
        if index != b.me and mate.known:
            value -= 0.08 * max(0.0, 6.0 - length(mate.x - x, mate.y - y))
    return value - 0.1 * max(0.0, 6.0 - distance)


@kernel
def find_open_spot(b: Belief, r: Reading, v: Places, reach: float, dx: float, dy: float) -> tuple[float, float]:
    """The best offset from his place, within `reach`. The present one, (dx, dy), is favoured."""
    me, home_x, home_y = b.players[b.me], r.home_x[b.me], r.home_y[b.me]
    best, best_dx, best_dy = -math.inf, 0.0, 0.0
    for sample in range(22):
        if sample:
            dx, dy = polar(
                reach * (0.0 if sample == 1 else 0.5 if sample < 10 else 1.0), sample * (45 if sample < 10 else 30)
            )
        x, y = legal(b, r, home_x + dx, home_y + dy)
        value = _spot_value(b, r, v, x, y) - 0.025 * length(x - me.x, y - me.y) - 0.012 * length(dx, dy)
        value += 0.0 if sample else 0.06
        if value > best:
            best, best_dx, best_dy = value, x - home_x, y - home_y
    return best_dx, best_dy


@kernel
def offset_position(b: Belief, r: Reading, dx: float, dy: float) -> tuple[float, float]:
    return legal(b, r, r.home_x[b.me] + dx, r.home_y[b.me] + dy)


@attrs.define
class Support(AgentPart):
    """Getting open."""

    movement: MovementName = "search"  # or one from agent/movement.py
    reach: float = 7.0  # metres that he may stray from his place
    rethink: int = 4  # cycles between searches
    offset: tuple[float, float] = attrs.field(init=False, default=(0.0, 0.0))
    spot: Vec = attrs.field(init=False, default=Vec(0.0, 0.0))  # of another movement
    next_search: int = attrs.field(init=False, default=0)


@per_cycle
def open_spot(ctx: Context) -> Vec:
    support, play = ctx[Support], reading(ctx)
    if support.movement != "search":
        if ctx.step >= support.next_search:
            support.next_search, support.spot = ctx.step + support.rethink, ctx[MOVEMENTS[support.movement]].spot(ctx)
        return Vec(*legal(ctx.belief, play, *support.spot))
    if ctx.step >= support.next_search:
        support.next_search = ctx.step + support.rethink
        support.offset = find_open_spot(ctx.belief, play, ctx[Value].places, support.reach, *support.offset)
    return Vec(*offset_position(ctx.belief, play, *support.offset))
