"""How long a player needs to get somewhere: the one estimate behind intercepts, passes, shots and marking."""

import math

from playbook.kernels.belief import NEVER, Belief, Runner, Track
from playbook.kernels.jit import routine
from playbook.kernels.maths import RADIANS, length, polar
from playbook.kernels.motion import catch_radius, kick_radius, top_speed, turn_rate
from playbook.pitch import PENALTY_AREA_X, PENALTY_AREA_Y
from playbook.snapshot import TEAM_SIZE


@routine
def prepare_runner(b: Belief, track: Track, ours: bool, runner: Runner) -> None:
    kind = b.params.types[track.type]
    drift = 1.0 / (1.0 - kind.player_decay)
    runner.x, runner.y = track.x + track.vx * drift, track.y + track.vy * drift
    runner.facing_x, runner.facing_y = polar(1.0, track.body)
    runner.facing_known = max(0.0, 1.0 - 0.25 * track.body_age)
    runner.speed = top_speed(b.params, kind, min(track.effort, kind.effort_max))
    if track.stamina < b.params.max_dash_power:
        runner.speed *= (track.stamina + kind.stamina_inc_max + kind.extra_stamina) / (2.0 * b.params.max_dash_power)
    runner.lag = kind.player_decay * drift
    runner.quick_turn = math.cos(b.params.maxmoment * turn_rate(kind, length(track.vx, track.vy)) * RADIANS)
    runner.radius = kick_radius(b.params, kind)
    back_pass = ours and 0 <= b.last_touch < TEAM_SIZE
    runner.catch_radius = catch_radius(b.params, kind) if track.goalie and not back_pass else 0.0
    runner.goal_sign = -1.0 if ours else 1.0
    watching = b.shoot_out_end != 0 and not track.goalie and not ours
    runner.delay, runner.error = NEVER / 2 if watching else track.frozen, track.error


@routine
def control_radius(runner: Runner, x: float, y: float) -> float:
    """From how far he can take a ball at (x, y): a goalie catches in his own penalty area."""
    if runner.catch_radius > runner.radius and x * runner.goal_sign > PENALTY_AREA_X and abs(y) < PENALTY_AREA_Y:
        return runner.catch_radius
    return runner.radius


@routine
def cycles_to(runner: Runner, x: float, y: float, radius: float) -> float:
    """Cycles until he is within `radius` of (x, y); negative, in cycles of running, when he is already inside.

    n dashes from rest cover speed * (n - lag * (1 - decay^n)). He turns first, twice if he is too fast for one turn,
    or shuffles sideways when that is quicker.
    """
    dx, dy = x - runner.x, y - runner.y
    distance = math.sqrt(dx * dx + dy * dy)
    run = (distance - radius) / runner.speed
    if run <= 0.0:
        return run + runner.delay
    run += runner.lag * min(1.0, 0.25 + 0.6 * run, 1.6 * run)
    ahead = dx * runner.facing_x + dy * runner.facing_y
    aside = abs(dx * runner.facing_y - dy * runner.facing_x)
    if ahead > 0.0 and aside < radius + 0.1 * distance:
        turns = 0.0
    else:
        turns = 1.0 if ahead > runner.quick_turn * distance else 1.6
    turns = runner.facing_known * turns + (1.0 - runner.facing_known) * 0.7
    return runner.delay + min(run + turns, 2.0 * run)
