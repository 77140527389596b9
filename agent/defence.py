"""Who blocks the man with the ball, and who marks whom. Every player solves the whole team's problem."""

import math
from typing import Annotated

import attrs

from agent.formation import BACKS, MIDFIELD
from agent.layout import Layout
from agent.schemes import SchemeName, scheme_duty, unless_taken
from agent.shape import Reading, legal, reading
from playbook import AgentPart, Context, Mode, Record, Vec, kernel, per_cycle, routine
from playbook.core import TEAM_SIZE, Belief, clamp, cycles_to, length

NOBODY = -1


class Duties(Record):
    dribble_speed: float
    mark_range: float
    mark_gap: float
    blocker: int = NOBODY  # indices within each team
    marked: Annotated[list[int], TEAM_SIZE]  # whom each of us marks
    blocking: bool  # the rest is about me
    marking: int  # a shirt number, or 0
    x: float
    y: float
    power: float
    cost: Annotated[list[list[float]], TEAM_SIZE, TEAM_SIZE]


@routine
def _block_point(b: Belief, r: Reading, d: Duties, index: int) -> tuple[float, float, float]:
    """(cycles of dribbling, x, y) of the first point on his way to our goal at which this player can meet him."""
    runner = b.runners[index]
    to_x, to_y = -50.0 - r.x, clamp(0.25 * r.y, -5.0, 5.0) - r.y
    way = length(to_x, to_y) + 1e-6
    along = 0.6
    while True:
        x, y = r.x + to_x * along / way, r.y + to_y * along / way
        late = cycles_to(runner, x, y, 0.7) - r.cycles - (along - 0.6) / d.dribble_speed
        if late <= 0.0 or along >= way:
            return along / d.dribble_speed + 2.0 * max(late, 0.0) + 0.2 * length(runner.x - r.x, runner.y - r.y), x, y
        along = min(way, along + max(0.4, 0.4 * late))


@routine
def _choose_blocker(b: Belief, r: Reading, d: Duties) -> None:
    chosen, least, mine, my_x, my_y = NOBODY, math.inf, math.inf, 0.0, 0.0
    for index in range(1, TEAM_SIZE):
        track = b.players[index]
        if not track.known or track.ball_distance > 35.0:
            continue
        cost, x, y = _block_point(b, r, d, index)
        cost += 0.5 * track.error - (2.0 if index == d.blocker else 0.0)
        if index < BACKS:  # a back leaves the line only when nobody else can get there
            cost += 1.5 * max(0.0, x - r.home_x[index] - 7.0) + 0.5 * max(0.0, abs(y - r.home_y[index]) - 8.0)
        if index == b.me:
            mine, my_x, my_y = cost, x, y
        if cost < least:
            chosen, least = index, cost
    d.blocker, d.blocking = chosen, mine < least + 0.7
    if d.blocking:
        d.x, d.y = my_x, my_y


@routine
def _mark_point(b: Belief, r: Reading, d: Duties, index: int, man: int) -> tuple[float, float]:
    """A back stays level with the line, across from his man. Anyone else, and all near our goal, stand tight."""
    runner, track = b.runners[TEAM_SIZE + man], b.players[TEAM_SIZE + man]
    x, y = runner.x + 2.0 * track.vx, runner.y + 2.0 * track.vy
    line = r.line
    if index < BACKS and line > -41.0:
        return clamp(x - 2.0, line - 3.0, line + 1.0), y + clamp(0.1 * (r.y - y) - 0.05 * y, -1.2, 1.2)
    ball, goal = length(r.x - x, r.y - y) + 1e-6, length(-52.5 - x, y) + 1e-6
    goal_side = 0.75 if x < -33.0 else 0.45
    dx, dy = (r.x - x) / ball + goal_side * (-52.5 - x) / goal, (r.y - y) / ball - goal_side * y / goal
    scale = d.mark_gap / max(length(dx, dy), 0.6)
    return x + dx * scale, y + dy * scale


@routine
def _mark_cost(b: Belief, r: Reading, d: Duties, index: int, man: int) -> float:
    """Anchored to the formation, which all players agree on, and lower for a more dangerous man."""
    track, them = b.players[index], b.players[TEAM_SIZE + man]
    from_home = length(them.x - r.home_x[index], them.y - r.home_y[index])
    if from_home > d.mark_range + 4.0 or (index < BACKS and them.x > r.home_x[index] + 9.0):
        return math.inf
    x, y = _mark_point(b, r, d, index, man)
    from_home = length(x - r.home_x[index], y - r.home_y[index])
    far_from_ball = length(them.x - r.x, them.y - r.y) > (45.0 if index < BACKS else 28.0 if index < MIDFIELD else 20.0)
    if from_home > (d.mark_range if index < MIDFIELD else 0.7 * d.mark_range) or far_from_ball:
        return math.inf
    cost = 0.5 * from_home + 0.5 * length(x - track.x, y - track.y) + 0.45 * length(them.x + 52.5, them.y)
    cost += 3.0 if index >= BACKS and them.x < r.line + 4.0 else 0.0
    return cost - (2.0 if d.marked[index] == man else 0.0)


@kernel
def assign_duties(b: Belief, r: Reading, d: Duties) -> None:
    """The blocker first, then the cheapest pair of marker and man until none is left."""
    live = b.mode == Mode.PLAY_ON
    if live:
        _choose_blocker(b, r, d)
    else:
        d.blocker, d.blocking = NOBODY, False
    d.marking, me = 0, b.players[b.me]
    if d.blocking:
        d.power = 100.0 if r.x < -10.0 or (me.stamina > r.reserve - 1000.0 and not r.spent) else r.power
        return
    for index in range(1, TEAM_SIZE):
        for man in range(TEAM_SIZE):
            them = b.players[TEAM_SIZE + man]
            free = b.players[index].known and index != d.blocker
            wanted = them.known and not them.goalie and them.age < 30 and TEAM_SIZE + man != b.first_theirs
            d.cost[index][man] = _mark_cost(b, r, d, index, man) if free and wanted else math.inf
        d.marked[index] = NOBODY
    taken = 0
    for _ in range(1, TEAM_SIZE):
        least, marker, target = math.inf, NOBODY, NOBODY
        for index in range(1, TEAM_SIZE):
            if d.marked[index] == NOBODY:
                for man in range(TEAM_SIZE):
                    if d.cost[index][man] < least and not taken & (1 << man):
                        least, marker, target = d.cost[index][man], index, man
        if marker == NOBODY:
            break
        d.marked[marker], taken = target, taken | (1 << target)
    x, y = r.home_x[b.me], r.home_y[b.me]
    if b.me > 0 and d.marked[b.me] != NOBODY:
        d.marking = d.marked[b.me] + 1
        x, y = _mark_point(b, r, d, b.me, d.marked[b.me])
    d.x, d.y = legal(b, r, x, y)
    urgent = live and b.me < MIDFIELD and (r.x < -25.0 or (d.x < me.x - 1.5 and (b.me < BACKS or r.x < me.x)))
    d.power = 100.0 if urgent and me.stamina > 3200.0 and (b.me < BACKS or not r.spent) else r.power


@attrs.define
class Defence(AgentPart):
    """Blocking and marking."""

    scheme: SchemeName = "matching"  # the one in this file, or one from agent/schemes.py
    dribble_speed: float = 0.75  # how fast the man with the ball is expected to come
    mark_range: float = 13.0  # metres that a marker may stray from his place; 0 gives a pure zone
    mark_gap: float = 1.1  # metres from his man
    duties: Duties = attrs.field(init=False, factory=Duties)

    def __attrs_post_init__(self) -> None:
        duties = self.duties
        duties.dribble_speed, duties.mark_range, duties.mark_gap = self.dribble_speed, self.mark_range, self.mark_gap
        duties.marked[:] = [NOBODY] * TEAM_SIZE


@per_cycle
def duties(ctx: Context) -> Duties:
    defence = ctx[Defence]
    d = defence.duties
    assign_duties(ctx.belief, reading(ctx), d)
    if defence.scheme != "matching":
        d.blocking, d.marking, d.x, d.y, d.power = scheme_duty(
            ctx, defence.scheme, Vec(d.x, d.y) if d.blocking else None
        )
    elif ctx[Layout].roles == "dynamic" and not d.blocking:
        d.marking, d.x, d.y = unless_taken(ctx, d.marking, Vec(d.x, d.y))
    return d


def duty_position(ctx: Context) -> Vec:
    duty = duties(ctx)
    return Vec(duty.x, duty.y)


def duty_power(ctx: Context) -> float:
    return duties(ctx).power
