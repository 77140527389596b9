"""The search over passes, clearances and tackles, and for the best kick of each kind."""

from agent.dribbles import search_dribbles
from agent.evaluators import circle_cost
from agent.keeping import keeping_value
from agent.shots import search_shots
from agent.value import ball_value, place_danger, place_value
from agent.weighing import Kick, Search, fastest_at_once, fitted, keep_better, race_kick, worth
from playbook import Mode, kernel, routine
from playbook.core import (
    TEAM_SIZE,
    Belief,
    bearing,
    challenge,
    length,
    logistic,
    race,
    safest_spot,
    strongest_push,
    tackle_velocity,
    wrap,
)
from playbook.pitch import HALF_LENGTH, PENALTY_AREA_X, PENALTY_AREA_Y

DIRECTIONS = 90


@routine
def _passes_along(b: Belief, s: Search, direction: float) -> None:
    r, at_once = s.race, fastest_at_once(b, s, direction)
    speed = b.params.ball_speed_max
    while speed > 0.75:
        tried = at_once if speed - 0.2 < at_once < speed else speed
        speed -= 0.2
        steps = race_kick(b, s, direction, tried, at_once)
        if steps == 0:
            continue
        safety = s.stage_safety ** (steps - 1)
        way = length(r.x - b.ball.x, r.y - b.ball.y)
        inside = b.mode == Mode.GOAL_KICK and r.x < 1.0 - PENALTY_AREA_X and abs(r.y) < PENALTY_AREA_Y + 1.0
        if r.kept > 0.3 and r.receiver >= 0 and way > 3.5 and not inside:
            best, r.kept, r.goal = s.passes[r.receiver], fitted(s, s.pass_fit, r.kept), 0.0
            value = worth(b, s, safety, r.receiver, best.value if best.found else -1.0)
            keep_better(best, s, value, r.kept * safety, direction, tried, steps)
        elif steps == 1 and tried >= at_once and b.ball.x < 0.0 and abs(direction) < 110.0:
            keep_better(s.clearance, s, worth(b, s, 1.0, r.receiver, -1.0), r.kept, direction, tried, 1)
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
    s.contested, s.tackled = challenge(b)
    here, danger = place_value(s.places, x, y), s.caution * place_danger(s.places, x, y)
    s.race.x, s.race.y = x, y
    keep_better(s.hold, s, (1.0 - risk) * here * (0.72 - 0.02 * held) - risk * danger, 1.0 - risk, 0.0, 0.0, 1)
    if s.keeping.on:
        nearest = 99.0
        for index in range(TEAM_SIZE, 2 * TEAM_SIZE):
            nearest = min(nearest, b.players[index].ball_distance + b.players[index].frozen)
        s.hold.value = (1.0 - risk) * keeping_value(b, s.keeping, x, y, s.keeping.foresight)
        s.stage_safety = max(0.3, 0.998 - risk - 0.2 * logistic((2.8 - nearest) / 0.4))
    elif s.circles.on:
        s.hold.value -= (1.0 - risk) * circle_cost(b, s.circles, x, y)
    search_shots(b, s)
    _passes(b, s)
    if b.shoot_out_end or (live and not b.took_restart):
        search_dribbles(b, s)


@kernel
def judge_kick(b: Belief, s: Search, direction: float, speed: float, kick: Kick) -> None:
    """After `search_kicks`: put one given kick for a team-mate on the same scale."""
    r, steps = s.race, race_kick(b, s, direction, speed, fastest_at_once(b, s, direction))
    kick.found = False
    if steps and r.receiver >= 0:
        safety, r.kept, r.goal = s.stage_safety ** (steps - 1), fitted(s, s.pass_fit, r.kept), 0.0
        keep_better(kick, s, worth(b, s, safety, r.receiver, -1.0), r.kept * safety, direction, speed, steps)


@kernel
def search_tackles(b: Belief, s: Search) -> None:
    """Fill in the best direction for a tackle that reaches the ball."""
    _prepare(b, s)
    for step in range(-12, 13):
        vx, vy = tackle_velocity(b, 10.0 * step)
        race(b, s.race, vx, vy, 0.0, 30, False)
        s.race.goal *= 0.8
        value = worth(b, s, 1.0, s.race.receiver, -1.0)
        if vx < 0.0 and b.ball.x < -30.0:  # tackles scatter: keep well wide of our goal
            value -= 0.5 * max(0.0, 1.0 - abs(b.ball.y - vy * (b.ball.x + HALF_LENGTH) / vx) / 14.0)
        keep_better(s.tackle, s, value, s.race.kept, 10.0 * step, length(vx, vy), 1)
