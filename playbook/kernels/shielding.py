"""Keeping the ball from a presser: a beam search over our next touches, dashes and turns, and his replies.

Points and directions are complex numbers, so that turning is a product and the search needs no trigonometry.
"""

import math
from typing import TypeAlias

import numpy as np

from playbook.commands import Body, Command
from playbook.kernels.belief import Belief
from playbook.kernels.jit import kernel, routine
from playbook.kernels.kicking import kick_velocity
from playbook.kernels.maths import bearing, clamp, polar
from playbook.kernels.motion import dash_rate, kick_rate, turn_rate
from playbook.kernels.reach import control_radius
from playbook.kernels.running import affordable, turn_to
from playbook.pitch import HALF_LENGTH, HALF_WIDTH
from playbook.snapshot import PLAYERS, TEAM_SIZE

Mover: TypeAlias = tuple[complex, complex, complex]  # position, velocity, and the unit vector of the body
Lines: TypeAlias = np.ndarray[tuple[int, int], np.dtype[np.complex128]]

PRESSED = 4.0  # metres from the ball within which an opponent is searched against
DEPTH, WIDTH = 5, 7  # cycles looked ahead, and lines kept after each
STEER, TURN_FIRST, SHUFFLE, AT_THE_BALL = 0, 1, 2, 3  # a presser's ways; the last ignores the ball's velocity
WAYS = 4
ODDS = (0.8, 0.05, 0.1, 0.05)
DARING = (0.0, -0.15, 0.25, 0.0)  # metres by which he overrates his reach in each way
DISCOUNT = 0.7  # per cycle
SLIP = 0.55  # the cost of a ball that gets out of reach, where one that he plays costs 1
AHEAD = 3.0  # the weight of how near he will be after a line's end
BEARINGS, RINGS, DASHES, TURNS = 16, 3, 8, 2
KICKS = BEARINGS * RINGS
MOVES = KICKS + DASHES + TURNS
ROUND = np.exp(2j * np.pi * np.arange(BEARINGS) / BEARINGS)
COMPASS = np.exp(2j * np.pi * np.arange(DASHES) / DASHES)
# The columns of a line of play. Its rank is its cost so far plus a guess at the next cycle's.
ME, HIM, BALL, ROLL, FIRST_MOVE, FIRST_AIM, COST, RANK = 0, 3, 6, 7, 8, 9, 10, 11
EMPTY = 99.0  # the rank of a row without a line


@routine
def _square(z: complex) -> float:
    return z.real * z.real + z.imag * z.imag


@routine
def _size(z: complex) -> float:
    return math.sqrt(_square(z))


@routine
def _unit(z: complex) -> complex:
    return (z + 1e-9) * (1.0 / _size(z + 1e-9))


@routine
def _degrees(cosine: float) -> float:
    """The arc cosine, to within five degrees."""
    chord = math.sqrt(max(0.0, 2.0 - 2.0 * cosine))
    return chord * (57.0 + 1.9 * chord**4)


@routine
def _over(z: float) -> float:
    """Nearly the logistic function."""
    return 1.0 / (1.0 + max(0.0, 1.0 - 0.125 * z) ** 8)


@routine
def _meeting(b: Belief, index: int, him: Mover, ball: complex, roll: complex, reach: float) -> tuple[complex, int]:
    """The way from where he would drift to where he can first meet the ball, and the cycles that takes."""
    t, runner = b.params.types[b.players[index].type], b.runners[index]
    way, drift, speed, run, cycles = ball - him[0], him[1], 0.0, 0.0, 0
    while cycles < 10:
        way, roll, drift = way + roll - drift, roll * b.params.ball_decay, drift * t.player_decay
        speed = speed * t.player_decay + runner.speed * (1.0 - t.player_decay)
        run, cycles, distance = run + speed, cycles + 1, _size(way)
        beyond = distance - reach
        if beyond < run:
            angle = _degrees((way * him[2].conjugate()).real / (distance + 1e-9))
            if beyond < max(run * dash_rate(b.params, angle), run - speed * angle / 90.0 if cycles > 1 else 0.0):
                break
    return way, cycles


@routine
def _reply(b: Belief, index: int, him: Mover, way: complex, cycles: int, style: int) -> Mover:
    """Where he is after one command on that way. He gives it without knowing ours."""
    t, (place, velocity, face) = b.params.types[b.players[index].type], him
    most, towards = b.runners[index].speed * (1.0 - t.player_decay), _unit(way)
    seen, distance = towards * face.conjugate(), _size(way)
    angle, push = _degrees(seen.real), 0j
    if distance < 0.7 and style != SHUFFLE:
        face = towards
    elif style == SHUFFLE or (cycles == 1 and style != TURN_FIRST):
        push = towards * min(most * dash_rate(b.params, angle), max(0.0, distance - 0.55))
    elif style == TURN_FIRST and angle < 20.0:
        push = face * most
    else:
        widest = b.params.maxmoment * turn_rate(t, _size(velocity))
        if style != TURN_FIRST and angle < 90.0:  # the two-leg dash
            push = face * most * complex(1.0 - angle / 110.0, math.copysign(min(0.2, angle / 80.0), seen.imag))
        face = towards if angle < max(widest, 100.0) else face * complex(-0.174, math.copysign(0.985, seen.imag))
    return place + velocity + push, (velocity + push) * t.player_decay, face


@routine
def _threat(b: Belief, offset: complex, face: complex, reach: float) -> float:
    """The chance that he plays a ball at `offset` from him: within reach, or by a tackle at odds of about 80%."""
    seen = offset * face.conjugate()
    fails = (seen.real / b.params.tackle_dist) ** 6 + (seen.imag / b.params.tackle_width) ** 6
    tackles = 0.9 * clamp(0.5 + 2.5 * seen.real, 0.0, 1.0) / (1.0 + (fails / 0.28) ** 3)
    return max(tackles, 1.0 / (1.0 + (_square(offset) / (reach * reach)) ** 9))


@routine
def _read(lines: Lines, row: int, column: int) -> Mover:
    return lines[row, column], lines[row, column + 1], lines[row, column + 2]


@routine
def _write(lines: Lines, row: int, column: int, mover: Mover) -> None:
    lines[row, column], lines[row, column + 1], lines[row, column + 2] = mover


@routine
def _extreme(lines: Lines, first: int, sign: float) -> int:
    """The worst (1) or the best (-1) of the `WIDTH` lines from row `first`."""
    found = first
    for row in range(first + 1, first + WIDTH):
        if sign * lines[row, RANK].real > sign * lines[found, RANK].real:
            found = row
    return found


@routine
def _crowding(apart: float) -> float:
    """The cost of having him so near: from a stride away he can reach either side of us."""
    return 0.2 / (1.0 + apart**4)


@routine
def _extend(b: Belief, lines: Lines, row: int, ply: int, index: int, wish: complex, foes: Lines, count: int) -> None:
    """Try each move after the line in `row`, and keep the best among the lines of the next ply.

    `foes` has the presser after each of his replies, then the other opponents. A line goes on from his likeliest reply.
    """
    p, t = b.params, b.params.types[b.players[b.me].type]
    (me, speed, face), ball, roll = _read(lines, row, ME), lines[row, BALL], lines[row, ROLL]
    reach = control_radius(b.runners[index], ball.real, ball.imag) + 0.3 * b.players[index].error
    radius, touching = b.runners[b.me].radius, t.player_size + p.ball_size
    away = _unit(me + speed - foes[STEER, 0])
    rate = kick_rate(p, t, _size(ball - me), _degrees((_unit(ball - me) * face.conjugate()).real))
    strongest = min(p.ball_accel_max, p.maxpower * rate) - (0.25 if ply else 0.0)  # a reserve for the noise
    stride = affordable(b, b.players[b.me].stamina, p.max_dash_power) * b.players[b.me].effort * t.dash_power_rate
    first, weight = 1 + ply * WIDTH, math.pow(DISCOUNT, float(ply))
    worst = _extreme(lines, first, 1.0)
    for move in range(MOVES - 1, -1, -1):
        step, flight, facing, variance = speed, roll, face, 0.003
        if move < KICKS:
            ring = touching + t.kickable_margin * (0.3, 0.62, 0.82)[move // BEARINGS]
            aim = flight = me + speed + away * ROUND[move % BEARINGS] * ring - ball
            if _square(flight - roll) > strongest * strongest:
                continue
            variance = 0.001 + (0.24 * t.kick_rand) ** 2 * _square(flight - roll)
        elif move < KICKS + DASHES:
            aim = COMPASS[move - KICKS]
            step += face * aim * (stride * dash_rate(p, _degrees(aim.real)))
        else:
            aim = facing = wish if move == KICKS + DASHES else -away
            if _degrees((facing * face.conjugate()).real) > p.maxmoment * turn_rate(t, _size(speed)):
                continue
        there, spot, bar = me + step, ball + flight, (lines[worst, RANK].real - lines[row, COST].real) / weight
        if _threat(b, spot - foes[STEER, 0], foes[STEER, 2], reach) > 0.4 + (ply == 0):
            continue
        sharpness = 1.0 / (0.7 * math.sqrt(variance + 0.0004 * _square(flight) + 0.002 * _square(step)))
        gap = _size(spot - there)
        slip = _over((gap - radius) * sharpness)
        if gap > radius or SLIP * slip > bar:
            continue
        cost = 0.3 * _over((touching - gap) * sharpness)
        cost += _over((max(abs(spot.real) - HALF_LENGTH, abs(spot.imag) - HALF_WIDTH) + 0.1) * sharpness)
        for other in range(WAYS, count):
            cost += _threat(b, spot - foes[other, 0], foes[other, 2], reach)
        for style in range(WAYS - 1, -1, -1):
            rival, mine, glide, slips = _read(foes, style, 0), there, step * t.player_decay, slip
            apart = _size(there - rival[0])
            if apart < 2.0 * t.player_size:  # they collide, and are set down touching about their midpoint
                shove = _unit(there - rival[0]) * (t.player_size - 0.5 * apart)
                mine, glide, rival = there + shove, -0.1 * glide, (rival[0] - shove, -0.1 * rival[1], rival[2])
                slips = _over((_size(spot - mine) - radius) * 0.6 * sharpness)
            risk = _threat(b, spot - rival[0], rival[2], reach) + SLIP * slips
            cost += ODDS[style] * (risk + _crowding(apart))
        cost += 0.001 * (1.0 - (facing * wish.conjugate()).real)
        if cost + AHEAD * _crowding(apart + 0.3) > bar:
            continue
        flight *= p.ball_decay
        way, cycles = _meeting(b, index, rival, spot, flight, reach)
        offset = mine + glide - _reply(b, index, rival, way, cycles, STEER)[0]
        overrun = max(0.0, _size(mine + glide + 0.7 * _unit(offset) - spot - flight) - 1.7)  # too fast to bring back
        rank = cost + AHEAD * _crowding(_size(offset)) + 0.4 * overrun
        if rank < bar:
            _write(lines, worst, ME, (mine, glide, facing))
            _write(lines, worst, HIM, rival)
            lines[worst, BALL], lines[worst, ROLL] = spot, flight
            lines[worst, FIRST_MOVE] = lines[row, FIRST_MOVE] if ply else move
            lines[worst, FIRST_AIM] = lines[row, FIRST_AIM] if ply else aim
            lines[worst, COST], lines[worst, RANK] = lines[row, COST] + weight * cost, lines[row, COST] + weight * rank
            worst = _extreme(lines, first, 1.0)


@routine
def _mover(b: Belief, index: int) -> Mover:
    """An opponent whose body is unseen faces the ball or the way he runs. One who touches us has been stopped."""
    track, runner, me = b.players[index], b.runners[index], b.players[b.me]
    place, velocity = complex(track.x, track.y), complex(track.vx, track.vy)
    face = complex(runner.facing_x, runner.facing_y)
    if track.body_age > 0:
        face = _unit(_unit(complex(b.ball.x, b.ball.y) - place) + 5.0 * velocity)
    if index != b.me and _size(place - complex(me.x, me.y)) < 2.0 * b.params.types[me.type].player_size + 0.08:
        velocity = 0j
    return place, velocity, face


@kernel
def outwit(b: Belief, command: Command, facing: float) -> bool:
    """Command the first move of the best line against the nearest presser. False if there is no presser or no line."""
    presser, nearest = -1, PRESSED
    for index in range(TEAM_SIZE, PLAYERS):
        if b.players[index].ball_distance < nearest and b.players[index].frozen <= 1:
            presser, nearest = index, b.players[index].ball_distance
    if presser < 0:
        return False
    lines, foes = np.empty((1 + DEPTH * WIDTH, RANK + 1), np.complex128), np.empty((WAYS + TEAM_SIZE, 3), np.complex128)
    for row in range(len(lines)):
        lines[row, COST], lines[row, RANK] = 0.0, EMPTY if row else 0.0
    lines[0, BALL], lines[0, ROLL], count = complex(b.ball.x, b.ball.y), complex(b.ball.vx, b.ball.vy), WAYS
    for index in range(PLAYERS):
        mover = _mover(b, index)
        if index == b.me or index == presser:
            _write(lines, 0, ME if index == b.me else HIM, mover)
        elif index >= TEAM_SIZE and b.players[index].ball_distance < PRESSED and b.players[index].frozen <= 1:
            _write(foes, count, 0, _reply(b, index, mover, lines[0, BALL] - mover[0] - mover[1], 2, AT_THE_BALL))
            count += 1
    (x, y), best = polar(1.0, facing), 0
    for ply in range(DEPTH):
        first = 1 + ply * WIDTH
        for row in range(max(0, first - WIDTH), first):
            if lines[row, RANK].real < EMPTY:
                him, ball = _read(lines, row, HIM), lines[row, BALL]
                for style in range(WAYS):
                    reach = b.runners[presser].radius + DARING[style]
                    roll = 0j if style == AT_THE_BALL else lines[row, ROLL]
                    way, cycles = _meeting(b, presser, him, ball, roll, reach)
                    _write(foes, style, 0, _reply(b, presser, him, way, cycles, style))
                _extend(b, lines, row, ply, presser, complex(x, y), foes, count)
        row = _extreme(lines, first, -1.0)
        best = row if lines[row, RANK].real < EMPTY else best
    if best == 0:
        return False
    move, aim = lines[best, FIRST_MOVE].real, lines[best, FIRST_AIM]
    if move < KICKS:
        kick_velocity(b, command, aim.real, aim.imag)
    elif move < KICKS + DASHES:
        command.body = Body.DASH
        command.power = command.right_power = affordable(b, b.players[b.me].stamina, b.params.max_dash_power)
        command.direction = command.right_direction = bearing(aim.real, aim.imag)
    else:
        turn_to(b, command, bearing(aim.real, aim.imag))
    return True
