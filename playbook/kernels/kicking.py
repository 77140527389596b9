"""Kicks of one to three steps, shielding, and tackles."""

import math

import numpy as np

from playbook.commands import Body, Command
from playbook.kernels.belief import Belief
from playbook.kernels.jit import Table, kernel, routine
from playbook.kernels.maths import bearing, clamp, length, logistic, polar, rotate, wrap
from playbook.kernels.motion import catch_chance, catch_lengths, kick_rate, tackle_accel, tackle_chance
from playbook.kernels.reach import control_radius
from playbook.kernels.running import turn_to
from playbook.pitch import HALF_LENGTH, HALF_WIDTH
from playbook.snapshot import PLAYERS, TEAM_SIZE

BEARINGS, RINGS = 20, 4  # the spots round the body at which the ball may be put
SPOTS = BEARINGS * RINGS
X, Y, PUSH, RISK = 0, 1, 2, 3  # the columns of a table of spots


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
def _threat(b: Belief, dx: float, dy: float, fx: float, fy: float, reach: float, blur: float) -> float:
    """The chance that a player who faces along f plays a ball at (dx, dy) from him. He tackles only at good odds."""
    ahead, aside = (dx * fx + dy * fy) / b.params.tackle_dist, (dx * fy - dy * fx) / b.params.tackle_width
    stretch = (ahead**6 + aside**6) ** (1.0 / 6.0)  # the odds are 80% at 0.76
    tackles = logistic((0.78 - stretch) / (0.7 * blur)) * clamp(0.5 + 4.0 * ahead, 0.0, 1.0)
    return max(logistic((reach - length(dx, dy)) / blur), 0.9 * tackles)


@routine
def exposure(b: Belief, x: float, y: float) -> float:
    """The chance that an opponent takes or tackles a ball at (x, y) next cycle.

    He has one command before that, and gives it without knowing of our kick. He may step towards the ball with his
    body as it is, steer at it with two legs, turn to it, or dash straight on.
    """
    safe = 1.0 if abs(x) < HALF_LENGTH - 0.15 and abs(y) < HALF_WIDTH - 0.15 else 0.3
    for index in range(TEAM_SIZE, PLAYERS):
        track, runner = b.players[index], b.runners[index]
        if track.ball_distance > 5.5 or track.frozen > 1:
            continue
        from_x, from_y = track.x + track.vx, track.y + track.vy
        dx, dy = x - from_x, y - from_y
        distance, reach, blur = length(dx, dy), control_radius(runner, x, y), 0.06 + 0.5 * track.error
        if distance > 3.2:
            continue
        way = length(b.path_x[1] - from_x, b.path_y[1] - from_y)
        near = way < reach + 0.35
        ux, uy = b.path_x[1 if near else 2] - from_x, b.path_y[1 if near else 2] - from_y
        ux, uy = ux / (length(ux, uy) + 1e-6), uy / (length(ux, uy) + 1e-6)
        fx, fy = (runner.facing_x, runner.facing_y) if runner.facing_known > 0.6 else (ux, uy)
        ahead = ux * fx + uy * fy
        step = min(0.25 + 0.33 * max(ahead, -0.7 * ahead) ** 4, max(0.0, way - 0.55))
        stepped = _threat(b, dx - step * ux, dy - step * uy, fx, fy, reach, blur)
        on, across = (0.58 * ahead, 0.15 * (1.0 - ahead)) if ahead > 0.0 else (0.0, 0.0)
        steered = _threat(b, dx - on * fx - across * ux, dy - on * fy - across * uy, ux, uy, reach, blur)
        turned = _threat(b, dx, dy, ux, uy, reach, blur)
        dashed = _threat(b, dx - 0.58 * fx, dy - 0.58 * fy, fx, fy, reach, blur)
        lost = 0.55 * stepped + 0.15 * steered if near else 0.15 * stepped + 0.55 * steered
        safe *= 1.0 - 0.88 * (lost + 0.2 * turned + 0.1 * dashed) - 0.03 * (3.2 - distance)
    return 1.0 - safe


@routine
def _spot(b: Belief, index: int, direction: float) -> tuple[float, float]:
    """Spot `index`, from the middle of the body. Spot 0 is the nearest in `direction`."""
    t = b.params.types[b.players[b.me].type]
    radius = t.player_size + b.params.ball_size + t.kickable_margin * (0.16, 0.32, 0.62, 0.82)[index // BEARINGS]
    return polar(radius, direction + 360.0 / BEARINGS * (index % BEARINGS))


@routine
def _slip(b: Belief, radius: float, speed: float, push: float) -> float:
    """The chance that a ball sent to `radius` from him gets away, plus a share of the chance that it hits him."""
    me = b.players[b.me]
    t = b.params.types[me.type]
    variance = 0.001 + (0.24 * t.kick_rand * push) ** 2 + (0.02 * speed) ** 2 + 0.002 * (me.vx**2 + me.vy**2)
    blur = 0.58 * math.sqrt(variance + min(b.ball.velocity_error, 0.1) ** 2)
    hits = logistic((t.player_size + b.params.ball_size - radius) / blur)
    return logistic((radius - b.runners[b.me].radius) / blur) + 0.3 * hits


@routine
def _lay_spots(b: Belief, direction: float) -> Table:
    """For each spot: where it is next cycle, the strongest push from it, and the chance of losing the ball there."""
    me, ball, spots = b.players[b.me], b.ball, np.empty((SPOTS, 4))
    for index in range(SPOTS):
        dx, dy = _spot(b, index, direction)
        x, y = me.x + me.vx + dx, me.y + me.vy + dy
        vx, vy = x - ball.x, y - ball.y
        slip = _slip(b, length(dx, dy), length(vx, vy), length(vx - ball.vx, vy - ball.vy))
        spots[index, X], spots[index, Y], spots[index, RISK] = x, y, slip + exposure(b, x, y)
        spots[index, PUSH] = min(b.params.ball_accel_max, b.params.maxpower * _rate_at(b, dx, dy))
    return spots


@routine
def fastest_after_touch(b: Belief, direction: float) -> float:
    """The top speed in `direction` with one preparing kick, whoever is near."""
    me, ball, p, push, best = b.players[b.me], b.ball, b.params, strongest_push(b), 0.0
    ux, uy = polar(1.0, direction)
    for choice in range(10):
        dx, dy = _spot(b, 2 * BEARINGS * (choice // 5) + (2 * (choice % 5) - 4) % BEARINGS, direction)
        vx, vy = me.x + me.vx + dx - ball.x, me.y + me.vy + dy - ball.y
        if length(vx - ball.vx, vy - ball.vy) <= push:
            later = p.maxpower * _rate_at(b, dx, dy)
            best = max(best, fastest_along(b, vx * p.ball_decay, vy * p.ball_decay, later, ux, uy))
    return best


@routine
def _stage(b: Belief, command: Command, direction: float, speed: float, steps: int) -> None:
    """The preparing kick after which `speed` is reached soonest and most safely, or else is missed by least."""
    me, ball, push, decay = b.players[b.me], b.ball, strongest_push(b), b.params.ball_decay
    spots, (ux, uy), glide = _lay_spots(b, direction), polar(1.0, direction), b.params.types[me.type].player_decay
    best, best_vx, best_vy, wanted = -math.inf, 0.0, 0.0, min(speed + 0.06, b.params.ball_speed_max)
    for later_steps in range(1, min(max(steps, 2), 3)):
        for first in range(SPOTS):
            vx, vy = spots[first, X] - ball.x, spots[first, Y] - ball.y
            most = wanted - 2.0 * spots[first, RISK] - 0.12 * (later_steps - 1)
            if length(vx - ball.vx, vy - ball.vy) > push or most + 0.06 < best:
                continue
            for last in range(first, first + 1) if later_steps == 1 else range(SPOTS):
                wx, wy, score = vx, vy, most
                if later_steps == 2:
                    wx = spots[last, X] + me.vx * glide - spots[first, X]
                    wy = spots[last, Y] + me.vy * glide - spots[first, Y]
                    score -= 2.0 * spots[last, RISK] + 0.03 * length(wx, wy)
                    if length(wx - vx * decay, wy - vy * decay) > spots[first, PUSH] - 0.1:
                        continue
                reached = fastest_along(b, wx * decay, wy * decay, spots[last, PUSH], ux, uy)
                score += 2.0 * min(0.0, reached - wanted) + 0.02 * reached
                if score > best:
                    best, best_vx, best_vy = score, vx, vy
    kick_velocity(b, command, best_vx, best_vy)


@kernel
def kick_towards(b: Belief, command: Command, x: float, y: float, speed: float, steps: int) -> bool:
    """Command one kick of at most `steps` that send the ball towards (x, y). True if this one releases it."""
    ball = b.ball
    direction = bearing(x - ball.x, y - ball.y)
    ux, uy = polar(1.0, direction)
    speed = min(speed, b.params.ball_speed_max)
    fastest = fastest_along(b, ball.vx, ball.vy, strongest_push(b), ux, uy)
    if fastest < speed - 0.03 and (steps > 1 or fastest < 0.3 * speed):
        _stage(b, command, direction, speed, steps)
        return False
    kick_velocity(b, command, ux * min(speed, fastest), uy * min(speed, fastest))
    return True


@routine
def safest_spot(b: Belief, facing: float) -> tuple[float, float, float]:
    """(x, y) to shield the ball at, and the least chance of losing it.

    Among safe spots, one close by and towards `facing`. Under pressure a long touch is better: it sends the presser
    after a ball that will not be there.
    """
    ball, push, spots = b.ball, strongest_push(b), _lay_spots(b, facing)
    best, best_x, best_y, least = math.inf, ball.x, ball.y, 1.0
    per_metre = -0.15 if b.opponent_distance < 3.0 else 0.01
    for index in range(SPOTS):
        x, y, risk, turn = spots[index, X], spots[index, Y], min(1.0, spots[index, RISK]), index % BEARINGS
        if length(x - ball.x - ball.vx, y - ball.y - ball.vy) <= push:
            cost = risk + 0.001 * min(turn, BEARINGS - turn) + 0.003 * (index // BEARINGS)
            cost += per_metre * length(x - ball.x, y - ball.y)
            least = min(least, risk)
            if cost < best:
                best, best_x, best_y = cost, x, y
    return best_x, best_y, least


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
def challenge(b: Belief) -> tuple[float, float]:
    """The chances that an opponent can kick or catch the ball in this very cycle, and that else one tackles it.

    He goes in about as often as it would work, so its odds count twice. An unseen body is taken to face the ball.
    """
    p, contested, odds = b.params, 0.0, 0.0
    for index in range(TEAM_SIZE, PLAYERS):
        track, runner = b.players[index], b.runners[index]
        if track.known and track.ball_distance < 3.0 and runner.delay == 0.0:
            spare = control_radius(runner, b.ball.x, b.ball.y) - track.ball_distance
            ahead, aside = rotate(b.ball.x - track.x, b.ball.y - track.y, -track.body)
            as_seen = tackle_chance(p, ahead, aside, p.foul_exponent)
            facing = tackle_chance(p, track.ball_distance, 0.0, p.foul_exponent)
            contested = max(contested, logistic(spare / 0.05))
            odds = max(odds, facing + runner.facing_known * (as_seen - facing))
    return contested, (1.0 - contested) * odds * odds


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
