"""Weighing one kick: p * value(we have it there) - (1 - p) * value(they have it where it is cut)."""

import math
from typing import Annotated

from agent.evaluators import Circles, circle_cost
from agent.keeping import Risks, keeping_worth
from agent.value import Places, ball_value, place_danger, place_value
from playbook import Record, routine
from playbook.core import (
    TEAM_SIZE,
    Belief,
    Race,
    fastest_after_touch,
    fastest_along,
    lane,
    length,
    logistic,
    polar,
    race,
    wrap,
)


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
    circles: Circles
    keeping: Risks
    places: Places
    push: float
    after_touch: float  # the top speed with one preparing kick, in the direction at hand
    raced: float  # the chance of the kick at hand, before its fit
    contested: float  # the two chances of `challenge`
    tackled: float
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
def fitted(s: Search, fit: Fit, chance: float) -> float:
    """Hopeless kicks are never played, so no fit knows of them; it may not lift them."""
    s.raced = chance = min(chance, 0.9999)
    return min(fit.top * logistic(fit.slope * math.log(chance / (1.0 - chance) + 1e-12) + fit.bias), 2.5 * chance)


@routine
def keep_better(
    kick: Kick, s: Search, value: float, success: float, direction: float, speed: float, steps: int
) -> None:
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
def worth(b: Belief, s: Search, safety: float, holder: int, to_beat: float) -> float:
    """The value of the kick that was just raced. It skips the costly part when that cannot reach `to_beat`."""
    r = s.race
    if s.keeping.on:
        return safety * keeping_worth(b, s.keeping, r, to_beat)
    loss = s.caution * max(0.0, 1.0 - r.kept - r.goal) * place_danger(s.places, r.lost_x, r.lost_y) + r.own_goal
    value = r.goal - loss
    if r.kept > 0.02 and value + r.kept * _ceiling(b, s, r.x, r.y) > to_beat:
        value += r.kept * s.patience**r.cycles * _with_follow_up(b, s, r.x, r.y, r.cycles, holder)
        if s.circles.on:
            value -= r.kept * circle_cost(b, s.circles, r.x, r.y)
    return safety * value - (1.0 - safety) * s.caution * place_danger(s.places, b.ball.x, b.ball.y)


@routine
def hits_me(b: Belief, vx: float, vy: float) -> bool:
    me = b.players[b.me]
    return length(b.ball.x + vx - me.x - me.vx, b.ball.y + vy - me.y - me.vy) < 0.47


@routine
def kicks_needed(b: Belief, s: Search, direction: float, speed: float, at_once: float) -> int:
    """How many kicks it takes to reach the speed, or 0 if that cannot be done."""
    vx, vy = polar(speed, direction)
    steps = 1 if speed <= at_once + 0.01 and length(vx - b.ball.vx, vy - b.ball.vy) <= s.push + 0.02 else 2
    steps += steps == 2 and speed > s.after_touch + 0.05
    too_fast = speed > 3.0 - abs(wrap(direction - b.players[b.me].body)) / 450.0 + 0.1
    return 0 if (steps == 3 and too_fast) or (steps == 1 and hits_me(b, vx, vy)) else steps


@routine
def race_kick(b: Belief, s: Search, direction: float, speed: float, at_once: float) -> int:
    """Race a kick if it can be made, and return its `kicks_needed`."""
    steps = kicks_needed(b, s, direction, speed, at_once)
    if steps:
        vx, vy = polar(speed, direction)
        race(b, s.race, vx, vy, 0.6 * (steps - 1), 40, False)
    return steps


@routine
def fastest_at_once(b: Belief, s: Search, direction: float) -> float:
    ux, uy = polar(1.0, direction)
    s.after_touch = fastest_after_touch(b, direction)
    return fastest_along(b, b.ball.vx, b.ball.vy, s.push, ux, uy)
