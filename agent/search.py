"""The search over kicks. Each is worth p * value(we have it there) - (1 - p) * value(they have it where it is cut)."""

import math
from typing import Annotated

from agent.evaluators import Tastes, circle_cost, keeping_value, keeping_worth
from agent.value import SHOT_RANGE, Places, ball_value, place_danger, place_value
from playbook import Mode, Record, kernel, routine
from playbook.core import (
    TEAM_SIZE,
    Belief,
    Race,
    bearing,
    coast,
    exposure,
    fastest_after_touch,
    fastest_along,
    lane,
    length,
    logistic,
    polar,
    race,
    safest_spot,
    strongest_push,
    tackle_velocity,
    wrap,
)
from playbook.pitch import HALF_LENGTH, HALF_WIDTH, PENALTY_AREA_X, PENALTY_AREA_Y

DIRECTIONS = 90
STRAY = 2.3  # degrees


class Kick(Record):
    found: bool
    value: float
    success: float
    raced: float  # of a pass or shot: its chance by the race alone, which `Fit` turned into `success`
    direction: float
    speed: float
    steps: int  # kicks needed to reach the speed
    receiver: int  # shirt number
    cycles: float
    x: float
    y: float


class Fit(Record):
    """From a race's chance p to what happens in matches: top * logistic(slope * logit(p) + bias)."""

    slope: float
    bias: float
    top: float


class Search(Record):
    """The settings of a search, its scratch space, and the best kick of each kind."""

    caution: float
    patience: float  # what a cycle's wait leaves of a value
    chain: float  # how much of a follow-up pass's gain counts
    pass_fit: Fit
    shot_fit: Fit
    tastes: Tastes
    places: Places
    push: float
    after_touch: float  # the top speed with one preparing kick, in the direction at hand
    raced: float  # the chance of the kick at hand, before its fit
    pressed: float  # 1 when an opponent is near enough to kick or tackle in this very cycle, falling to 0
    stage_safety: float  # the chance of keeping the ball through a preparing kick
    mate_value: Annotated[list[float], TEAM_SIZE]
    race: Race
    shot: Kick
    best_pass: Kick
    dribble: Kick
    clearance: Kick
    hold: Kick
    tackle: Kick
    passes: Annotated[list[Kick], TEAM_SIZE]  # the best to each team-mate


@routine
def _fitted(s: Search, fit: Fit, chance: float) -> float:
    """Hopeless kicks are never played, so no fit knows of them; it may not lift them."""
    s.raced = chance = min(chance, 0.9999)
    return min(fit.top * logistic(fit.slope * math.log(chance / (1.0 - chance) + 1e-12) + fit.bias), 2.5 * chance)


@routine
def _keep(kick: Kick, s: Search, value: float, success: float, direction: float, speed: float, steps: int) -> None:
    if not kick.found or value > kick.value:
        r = s.race
        kick.found, kick.value, kick.success, kick.raced = True, value, success, s.raced
        kick.direction, kick.speed, kick.steps = direction, speed, steps
        kick.receiver, kick.cycles, kick.x, kick.y = r.receiver + 1, r.cycles, r.x, r.y


@routine
def _with_follow_up(b: Belief, s: Search, x: float, y: float, cycles: float, holder: int) -> float:
    """The ball's value there, or more if a second pass leads to a team-mate who is better placed."""
    value = best = ball_value(b, s.places, x, y, cycles)
    for index in range(1, TEAM_SIZE):
        gain, mate = s.chain * (s.mate_value[index] - value), b.runners[index]
        distance = length(mate.x - x, mate.y - y)
        if index != holder and value + gain > best and 4.0 < distance < 28.0 and mate.x < max(x, b.offside_line):
            head_start = min(0.5 + 0.15 * cycles, 2.5)
            best = max(best, value + gain * lane(b, x, y, mate.x, mate.y, min(2.6, 1.2 + 0.1 * distance), head_start))
    return best


@routine
def _ceiling(b: Belief, s: Search, x: float, y: float) -> float:
    """About the most that the ball can be worth there. Behind their line it may be a free run at goal."""
    return min(1.0, max(3.0 * place_value(s.places, x, y) + 0.02, 0.45 if x > b.offside_line else 0.0))


@routine
def _worth(b: Belief, s: Search, safety: float, holder: int, to_beat: float) -> float:
    """The value of the kick that was just raced. It skips the costly part when that cannot reach `to_beat`."""
    r = s.race
    if s.tastes.keepaway:
        return safety * keeping_worth(b, s.tastes, r, to_beat)
    loss = s.caution * max(0.0, 1.0 - r.kept - r.goal) * place_danger(s.places, r.lost_x, r.lost_y) + r.own_goal
    value = r.goal - loss
    if r.kept > 0.02 and value + r.kept * _ceiling(b, s, r.x, r.y) > to_beat:
        value += r.kept * s.patience**r.cycles * _with_follow_up(b, s, r.x, r.y, r.cycles, holder)
        if s.tastes.circles:
            value -= r.kept * circle_cost(b, s.tastes, r.x, r.y)
    return safety * value - (1.0 - safety) * s.caution * place_danger(s.places, b.ball.x, b.ball.y)


@routine
def _hits_me(b: Belief, vx: float, vy: float) -> bool:
    me = b.players[b.me]
    return length(b.ball.x + vx - me.x - me.vx, b.ball.y + vy - me.y - me.vy) < 0.47


@routine
def _steps(b: Belief, s: Search, direction: float, speed: float, at_once: float) -> int:
    """How many kicks it takes to reach the speed, or 0 if that cannot be done."""
    vx, vy = polar(speed, direction)
    steps = 1 if speed <= at_once + 0.01 and length(vx - b.ball.vx, vy - b.ball.vy) <= s.push + 0.02 else 2
    steps += steps == 2 and speed > s.after_touch + 0.05
    too_fast = speed > 3.0 - abs(wrap(direction - b.players[b.me].body)) / 450.0 + 0.1
    return 0 if (steps == 3 and too_fast) or (steps == 1 and _hits_me(b, vx, vy)) else steps


@routine
def _race_kick(b: Belief, s: Search, direction: float, speed: float, at_once: float) -> int:
    """Race a kick if it can be made, and return its `_steps`."""
    steps = _steps(b, s, direction, speed, at_once)
    if steps:
        vx, vy = polar(speed, direction)
        race(b, s.race, vx, vy, 0.6 * (steps - 1), 40, False)
    return steps


@routine
def _at_once(b: Belief, s: Search, direction: float) -> float:
    ux, uy = polar(1.0, direction)
    s.after_touch = fastest_after_touch(b, direction)
    return fastest_along(b, b.ball.vx, b.ball.vy, s.push, ux, uy)


@routine
def goal_chance(b: Belief, s: Search, direction: float, speed: float, head_start: float) -> float:
    """A shot strays, and then misses on one side or meets the goalie on the other. So three headings are raced."""
    r, chance = s.race, 0.0
    scatter, r.scatter = r.scatter, 0.55 * r.scatter
    for stray in (0.0, -STRAY, STRAY):
        vx, vy = polar(speed, direction + stray)
        race(b, r, vx, vy, head_start, 40, False)
        chance += r.goal * (0.3 if stray else 0.4)
        if chance < 0.01:
            break
    r.scatter = scatter
    return chance


@routine
def _shots(b: Belief, s: Search) -> None:
    if length(HALF_LENGTH - b.ball.x, b.ball.y) > SHOT_RANGE + 6.0 or b.mode == Mode.INDIRECT_FREE_KICK:
        return
    for aim in range(-12, 13):
        y = aim / 12.0 * (0.5 * b.params.goal_width - 0.4)
        direction = bearing(HALF_LENGTH - b.ball.x, y - b.ball.y)
        at_once = _at_once(b, s, direction)
        for speed in (at_once, 2.65, 2.95):
            steps = _steps(b, s, direction, speed, at_once) if speed >= max(at_once, 0.8) else 0
            if steps:
                chance = _fitted(s, s.shot_fit, goal_chance(b, s, direction, speed, 0.6 * (steps - 1)))
                chance *= s.stage_safety ** (steps - 1)
                s.race.x, s.race.y = HALF_LENGTH, y
                _keep(s.shot, s, chance + 0.03 * (1.0 - chance) + 0.002 * speed, chance, direction, speed, steps)


@routine
def _passes_along(b: Belief, s: Search, direction: float) -> None:
    r, at_once = s.race, _at_once(b, s, direction)
    speed = b.params.ball_speed_max
    while speed > 0.75:
        tried = at_once if speed - 0.2 < at_once < speed else speed
        speed -= 0.2
        steps = _race_kick(b, s, direction, tried, at_once)
        if steps == 0:
            continue
        safety = s.stage_safety ** (steps - 1)
        way = length(r.x - b.ball.x, r.y - b.ball.y)
        inside = b.mode == Mode.GOAL_KICK and r.x < 1.0 - PENALTY_AREA_X and abs(r.y) < PENALTY_AREA_Y + 1.0
        if r.kept > 0.3 and r.receiver >= 0 and way > 3.5 and not inside:
            best, r.kept, r.goal = s.passes[r.receiver], _fitted(s, s.pass_fit, r.kept), 0.0
            value = _worth(b, s, safety, r.receiver, best.value if best.found else -1.0)
            _keep(best, s, value, r.kept * safety, direction, tried, steps)
        elif steps == 1 and tried >= at_once and b.ball.x < 0.0 and abs(direction) < 110.0:
            _keep(s.clearance, s, _worth(b, s, 1.0, r.receiver, -1.0), r.kept, direction, tried, 1)
        if r.kept < 0.02 and length(r.lost_x - b.ball.x, r.lost_y - b.ball.y) < 3.0 * tried and steps == 1:
            break  # cut at once, and a slower ball would be too
        if r.kept < 0.04 and not speed - 0.2 < at_once < tried:
            speed -= 0.2  # so hopeless that the next speed cannot be good either


@routine
def _passes(b: Belief, s: Search) -> None:
    for step in range(DIRECTIONS):
        direction = wrap(step * 360.0 / DIRECTIONS)
        if abs(direction) < 100.0 or step % 2 == 0:
            _passes_along(b, s, direction)
    for index in range(TEAM_SIZE):
        if s.race.receivers[index]:
            _passes_along(b, s, bearing(b.runners[index].x - b.ball.x, b.runners[index].y - b.ball.y))
    for index in range(TEAM_SIZE):
        if s.passes[index].found and (not s.best_pass.found or s.passes[index].value > s.best_pass.value):
            s.best_pass = s.passes[index]


@routine
def _carry_value(b: Belief, s: Search, vx: float, vy: float, cycles: int, to_beat: float) -> float:
    race(b, s.race, vx, vy, 0.6, cycles, True)
    s.race.goal = 0.0
    s.race.kept *= 0.995
    breaking = s.race.kept > 0.9 and s.race.x > b.ball.x + 1.5  # a free run may be worth far more than its place
    return _worth(b, s, 1.0, b.me, -1.0 if breaking else to_beat)


@routine
def _dribbles(b: Belief, s: Search) -> None:
    """A kick, a turn if need be, then dashes, with the ball ending up just ahead of him and a little to one side."""
    me, runner, ball = b.players[b.me], b.runners[b.me], b.ball
    decay = b.params.types[me.type].player_decay
    spare_stamina = me.stamina - b.params.recover_dec_thr * b.params.stamina_max - 100.0
    for step in range(25):
        direction = me.body if step == 24 else wrap(15.0 * step)
        ux, uy = polar(1.0, direction)
        turn = abs(wrap(direction - me.body))
        turning = turn / 100.0 if turn < 57.0 else 1.0 if turn < 100.0 else 1.4
        for cycles in (2, 3, 4, 6, 9, 13, 17):
            dashes = cycles - 1 - turning
            if dashes < 0.9 or 55.0 * dashes > spare_stamina or abs(direction) > 330.0 - 16.0 * cycles:
                continue
            ahead = 0.98 * runner.speed * (dashes - runner.lag * (1.0 - math.pow(decay, dashes))) + 0.62 - 0.01 * cycles
            for aside in (-0.35, 0.35):
                x, y = runner.x + ahead * ux - aside * uy, runner.y + ahead * uy + aside * ux
                travel = coast(b.params.ball_decay, cycles)
                vx, vy = (x - ball.x) / travel, (y - ball.y) / travel
                off_pitch = abs(x) > HALF_LENGTH - 1.0 or abs(y) > HALF_WIDTH - 1.0
                if off_pitch or length(vx - ball.vx, vy - ball.vy) > s.push or _hits_me(b, vx, vy):
                    continue
                value = _carry_value(b, s, vx, vy, cycles, s.dribble.value if s.dribble.found else -1.0)
                s.race.x, s.race.y, s.race.cycles = x, y, cycles
                _keep(s.dribble, s, value, s.race.kept, direction, length(vx, vy), 1)


@routine
def _prepare(b: Belief, s: Search) -> None:
    no_offside = b.mode == Mode.KICK_IN or b.mode == Mode.CORNER_KICK or b.mode == Mode.GOAL_KICK
    s.shot.found = s.best_pass.found = s.dribble.found = s.clearance.found = s.hold.found = s.tackle.found = False
    for index in range(TEAM_SIZE):
        mate = b.players[index]
        usable = mate.known and index != b.me and not mate.goalie and mate.age < 25 and b.shoot_out_end == 0
        s.race.receivers[index] = usable and (no_offside or mate.x + 0.5 * mate.error < b.offside_line)
        s.mate_value[index] = (
            ball_value(b, s.places, mate.x, mate.y, 5.0) if usable and mate.ball_distance < 45.0 else 0.0
        )
        s.passes[index].found = False


@kernel
def search_kicks(b: Belief, s: Search, held: int) -> None:
    """Fill in the best shot, pass, dribble, clearance and hold, for a ball that he has had for `held` cycles."""
    _prepare(b, s)
    s.push = strongest_push(b)
    live = b.mode == Mode.PLAY_ON or b.shoot_out_end != 0
    x, y, risk = safest_spot(b, 0.0)
    s.stage_safety = max(0.3, 0.985 - 0.9 * risk - 0.004 * held) if live else 1.0
    nearest = 99.0
    for index in range(TEAM_SIZE, 2 * TEAM_SIZE):
        nearest = min(nearest, b.players[index].ball_distance + b.players[index].frozen)
    s.pressed = logistic((1.9 - nearest) / 0.1)
    here, danger = place_value(s.places, x, y), s.caution * place_danger(s.places, x, y)
    s.race.x, s.race.y = x, y
    _keep(s.hold, s, (1.0 - risk) * here * (0.72 - 0.02 * held) - risk * danger, 1.0 - risk, 0.0, 0.0, 1)
    if s.tastes.keepaway:
        s.hold.value = (1.0 - risk) * keeping_value(b, s.tastes, x, y, s.tastes.foresight)
        s.stage_safety = max(0.3, 0.998 - risk - 0.2 * logistic((2.8 - nearest) / 0.4))
    elif s.tastes.circles:
        s.hold.value -= (1.0 - risk) * circle_cost(b, s.tastes, x, y)
    _shots(b, s)
    _passes(b, s)
    if b.shoot_out_end or (live and not b.took_restart):
        _dribbles(b, s)


@kernel
def judge_kick(b: Belief, s: Search, direction: float, speed: float, kick: Kick) -> None:
    """After `search_kicks`: put one given kick for a team-mate on the same scale."""
    r, steps = s.race, _race_kick(b, s, direction, speed, _at_once(b, s, direction))
    kick.found = False
    if steps and r.receiver >= 0:
        safety, r.kept, r.goal = s.stage_safety ** (steps - 1), _fitted(s, s.pass_fit, r.kept), 0.0
        _keep(kick, s, _worth(b, s, safety, r.receiver, -1.0), r.kept * safety, direction, speed, steps)


@kernel
def value_of_carrying_on(b: Belief, s: Search, cycles: int) -> float:
    """What it is worth to leave the ball alone and meet it in `cycles`. The chance is left in `race.kept`."""
    value = _carry_value(b, s, b.ball.vx, b.ball.vy, cycles, -1.0)
    s.race.kept *= 1.0 - (0.5 * exposure(b, b.path_x[1], b.path_y[1]) if cycles > 1 else 0.0)
    return value


@kernel
def rolling_goal_chance(b: Belief, s: Search) -> float:
    """The chance that the ball goes into their goal if none of us touches it."""
    race(b, s.race, b.ball.vx, b.ball.vy, 1.0, 40, True)
    return s.race.goal


@kernel
def search_tackles(b: Belief, s: Search) -> None:
    """Fill in the best direction for a tackle that reaches the ball."""
    _prepare(b, s)
    for step in range(-12, 13):
        vx, vy = tackle_velocity(b, 10.0 * step)
        race(b, s.race, vx, vy, 0.0, 30, False)
        s.race.goal *= 0.8
        value = _worth(b, s, 1.0, s.race.receiver, -1.0)
        if vx < 0.0 and b.ball.x < -30.0:  # tackles scatter: keep well wide of our goal
            value -= 0.5 * max(0.0, 1.0 - abs(b.ball.y - vy * (b.ball.x + HALF_LENGTH) / vx) / 14.0)
        _keep(s.tackle, s, value, s.race.kept, 10.0 * step, length(vx, vy), 1)
