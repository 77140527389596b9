"""Kicks of one to three steps, shielding, and tackles."""

import math

from playbook.commands import Body, Command
from playbook.kernels.belief import Belief
from playbook.kernels.jit import kernel, routine
from playbook.kernels.maths import bearing, length, logistic, polar, rotate, wrap
from playbook.kernels.motion import catch_chance, catch_lengths, kick_rate, tackle_accel, tackle_chance
from playbook.kernels.reach import control_radius
from playbook.kernels.running import turn_to
from playbook.pitch import HALF_LENGTH, HALF_WIDTH
from playbook.snapshot import PLAYERS, TEAM_SIZE

SPOTS = 48  # places round the body at which the ball may be put: 16 bearings by 3 distances


@routine
def _rate_at(b: Belief, dx: float, dy: float) -> float:
    me = b.players[b.me]
    return kick_rate(b.params, b.params.types[me.type], length(dx, dy), wrap(bearing(dx, dy) - me.body))


@routine
def strongest_push(b: Belief) -> float:
    """The most acceleration that a kick can give the ball now."""
    me = b.players[b.me]
    return min(b.params.ball_accel_max, b.params.maxpower * _rate_at(b, b.ball.x - me.x, b.ball.y - me.y))


@routine
def fastest_along(b: Belief, vx: float, vy: float, push: float, ux: float, uy: float) -> float:
    """The top speed along the unit vector u for a ball at velocity v: v.u + sqrt(push^2 - (v x u)^2), or 0."""
    spare = push * push - (vx * uy - vy * ux) ** 2
    return max(0.0, min(b.params.ball_speed_max, vx * ux + vy * uy + math.sqrt(spare))) if spare > 0.0 else 0.0


@kernel
def kick_velocity(b: Belief, command: Command, vx: float, vy: float) -> None:
    """Command the kick that comes nearest to giving the ball this velocity."""
    me = b.players[b.me]
    ax, ay = vx - b.ball.vx, vy - b.ball.vy
    command.body, command.direction = Body.KICK, wrap(bearing(ax, ay) - me.body)
    command.power = min(b.params.maxpower, length(ax, ay) / _rate_at(b, b.ball.x - me.x, b.ball.y - me.y))


@routine
def exposure(b: Belief, x: float, y: float) -> float:
    """The chance that an opponent, after one more dash or turn, takes or tackles a ball at (x, y) next cycle."""
    safe = 1.0 if abs(x) < HALF_LENGTH - 0.15 and abs(y) < HALF_WIDTH - 0.15 else 0.3
    for index in range(TEAM_SIZE, PLAYERS):
        track, runner = b.players[index], b.runners[index]
        if track.ball_distance > 5.5 or track.frozen > 1:
            continue
        dx, dy = x - track.x - track.vx, y - track.y - track.vy
        ahead, aside = dx * runner.facing_x + dy * runner.facing_y, dx * runner.facing_y - dy * runner.facing_x
        distance = length(dx, dy)
        facing = runner.facing_known * max(0.0, ahead / (distance + 1e-6)) ** 2 + 0.7 * (1.0 - runner.facing_known)
        lunge = 0.25 + 0.35 * facing
        taken = logistic((control_radius(runner, x, y) + lunge - distance) / (0.1 + 0.5 * track.error))
        exponent = b.params.foul_exponent
        dashed = tackle_chance(b.params, max(0.1, ahead - 0.55), aside, exponent) if ahead > 0.0 else 0.0
        turned = tackle_chance(b.params, distance, 0.0, exponent)
        safe *= 1.0 - max(0.75 * taken, 0.45 * dashed, 0.3 * turned) - 0.02 * max(0.0, 3.0 - distance)
    return 1.0 - safe


@routine
def _spot(b: Belief, index: int, direction: float) -> tuple[float, float, float]:
    """Spot `index` round where the body will be, and the chance that noise makes the ball hit him or get away."""
    me = b.players[b.me]
    inner, outer = b.params.types[me.type].player_size + b.params.ball_size, b.runners[b.me].radius
    radius = inner + (outer - inner) * (0.28, 0.52, 0.76)[index // 16]
    dx, dy = polar(radius, direction + 22.5 * (index % 16))
    x, y = me.x + me.vx + dx, me.y + me.vy + dy
    vx, vy = x - b.ball.x, y - b.ball.y
    noise = (
        0.012 + 0.012 * length(vx, vy) + 0.012 * length(vx - b.ball.vx, vy - b.ball.vy) + 0.03 * length(me.vx, me.vy)
    )
    return x, y, logistic((radius - outer) / noise) + 0.3 * logistic((inner - radius) / noise)


@routine
def _stage(b: Belief, command: Command, x: float, y: float, speed: float) -> None:
    """Kick the ball to the safe spot from which the next kick towards (x, y) is fast enough, or fastest."""
    me, ball, push = b.players[b.me], b.ball, strongest_push(b)
    direction = bearing(x - me.x, y - me.y)
    best, best_vx, best_vy = -math.inf, 0.0, 0.0
    for index in range(SPOTS):
        sx, sy, slip = _spot(b, index, direction)
        vx, vy, decay = sx - ball.x, sy - ball.y, b.params.ball_decay
        if length(vx - ball.vx, vy - ball.vy) > push:
            continue
        distance = length(x - sx, y - sy) + 1e-9
        later = b.params.maxpower * _rate_at(b, sx - me.x - me.vx, sy - me.y - me.vy)
        reached = fastest_along(b, vx * decay, vy * decay, later, (x - sx) / distance, (y - sy) / distance)
        score = min(reached, speed) + 0.05 * reached + 0.1 * min(later, 2.3) - 2.0 * slip - 1.5 * exposure(b, sx, sy)
        if score > best:
            best, best_vx, best_vy = score, vx, vy
    kick_velocity(b, command, best_vx, best_vy)


@kernel
def kick_towards(b: Belief, command: Command, x: float, y: float, speed: float, steps: int) -> bool:
    """Command one kick of at most `steps` that send the ball towards (x, y). True if this one releases it."""
    ball = b.ball
    ux, uy = polar(1.0, bearing(x - ball.x, y - ball.y))
    speed = min(speed, b.params.ball_speed_max)
    fastest = fastest_along(b, ball.vx, ball.vy, strongest_push(b), ux, uy)
    if fastest < speed - 0.02 and (steps > 1 or fastest < 0.3 * speed):
        _stage(b, command, x, y, speed)
        return False
    kick_velocity(b, command, ux * min(speed, fastest), uy * min(speed, fastest))
    return True


@routine
def safest_spot(b: Belief, facing: float) -> tuple[float, float, float]:
    """(x, y, chance of losing the ball there). Among equally safe spots, one close by and towards `facing`."""
    ball, push = b.ball, strongest_push(b)
    best, best_x, best_y, best_risk = math.inf, ball.x, ball.y, 1.0
    for index in range(SPOTS):
        x, y, slip = _spot(b, index, facing)
        if length(x - ball.x - ball.vx, y - ball.y - ball.vy) <= push:
            risk = min(1.0, 0.5 * slip + exposure(b, x, y))
            cost = risk + 0.002 * min(index % 16, 16 - index % 16) + 0.003 * (index // 16)
            if cost < best:
                best, best_x, best_y, best_risk = cost, x, y, risk
    return best_x, best_y, best_risk


@kernel
def shield(b: Belief, command: Command, facing: float) -> None:
    """Keep the ball for a cycle: turn to `facing` if it is safe where it is, else move it away from opponents."""
    me, ball = b.players[b.me], b.ball
    x, y, risk = safest_spot(b, facing)
    gap = length(ball.x + ball.vx - me.x - me.vx, ball.y + ball.vy - me.y - me.vy)
    stays = 0.45 < gap < b.runners[b.me].radius - 0.2 and exposure(b, ball.x + ball.vx, ball.y + ball.vy) < risk + 0.02
    if stays and abs(wrap(facing - me.body)) > 10.0:
        turn_to(b, command, facing)
    else:
        kick_velocity(b, command, x - ball.x, y - ball.y)


@kernel
def tackle_odds(b: Belief, foul: bool) -> float:
    """The chance that a tackle now reaches the ball."""
    me, p = b.players[b.me], b.params
    ahead, aside = rotate(b.ball.x - me.x, b.ball.y - me.y, -me.body)
    odds = tackle_chance(p, ahead, aside, p.foul_exponent if foul else p.tackle_exponent)
    return odds if b.ball.known and me.frozen == 0 and ahead > b.ball.error else 0.0


@routine
def tackle_velocity(b: Belief, direction: float) -> tuple[float, float]:
    """The ball's velocity after a tackle in `direction` from the body."""
    me, ball = b.players[b.me], b.ball
    push = tackle_accel(b.params, direction, wrap(bearing(ball.x - me.x, ball.y - me.y) - me.body))
    ax, ay = polar(push, me.body + direction)
    scale = min(1.0, b.params.ball_speed_max / (length(ball.vx + ax, ball.vy + ay) + 1e-9))
    return (ball.vx + ax) * scale, (ball.vy + ay) * scale


@kernel
def best_catch(b: Belief) -> tuple[float, float]:
    """(chance, direction) of the best catch now. A far ball is taken with a corner of the rectangle."""
    me, p = b.players[b.me], b.params
    t = p.types[me.type]
    dx, dy = rotate(b.ball.x - me.x, b.ball.y - me.y, -me.body)
    corner = bearing(catch_lengths(p, t)[0], 0.5 * p.catchable_area_w)
    best, best_direction = 0.0, 0.0
    for offset in (0.0, 0.5 * corner, -0.5 * corner, 0.92 * corner, -0.92 * corner, 60.0, -60.0):
        direction = min(max(bearing(dx, dy) + offset, p.min_catch_angle), p.max_catch_angle)
        ahead, aside = rotate(dx, dy, -direction)
        chance = catch_chance(p, t, ahead, aside)
        if chance > best:
            best, best_direction = chance, direction
    return (best if b.ball.known and b.catch_ban == 0 and me.frozen == 0 else 0.0), best_direction
