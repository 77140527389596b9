"""The server's physics without its dice, for the simulator and for the players' predictions alike."""

import math

from playbook.kernels.jit import routine
from playbook.kernels.maths import RADIANS, cap, clamp, length, polar, quantise, rotate
from playbook.params import Params, PlayerType


@routine
def accelerate(vx: float, vy: float, ax: float, ay: float, accel_max: float, speed_max: float) -> tuple[float, float]:
    """This step's displacement. Both caps apply only when there is an acceleration."""
    if ax == 0.0 and ay == 0.0:
        return vx, vy
    ax, ay = cap(ax, ay, accel_max)
    return cap(vx + ax, vy + ay, speed_max)


@routine
def coast(decay: float, cycles: float) -> float:
    """Metres covered in `cycles` per unit of present speed: (1 - decay^n) / (1 - decay)."""
    return (1.0 - math.pow(decay, cycles)) / (1.0 - decay)


@routine
def dash_rate(p: Params, direction: float) -> float:
    """The share of a dash's power that acts: 1 ahead, `side_dash_rate` sideways, `back_dash_rate` behind."""
    quarter = abs(direction) / 90.0
    if quarter <= 1.0:
        return 1.0 - (1.0 - p.side_dash_rate) * quarter
    return p.side_dash_rate + (p.back_dash_rate - p.side_dash_rate) * (quarter - 1.0)


@routine
def _leg(p: Params, rate: float, power: float, direction: float) -> tuple[float, float]:
    direction = clamp(direction, p.min_dash_angle, p.max_dash_angle)
    if p.dash_angle_step > 0.0:
        direction = quantise(direction, p.dash_angle_step)
    return polar(rate * power * dash_rate(p, direction), direction)


@routine
def dash(
    p: Params,
    t: PlayerType,
    stamina: float,
    effort: float,
    body: float,
    left_power: float,
    left_direction: float,
    right_power: float,
    right_direction: float,
) -> tuple[float, float, float, float]:
    """(ax, ay, rotation in degrees, stamina paid). The body gets the legs' mean push and turns by their difference."""
    left_power = clamp(left_power, p.min_dash_power, p.max_dash_power)
    right_power = clamp(right_power, p.min_dash_power, p.max_dash_power)
    left_cost = -left_power if left_power < 0.0 else 0.5 * left_power
    right_cost = -right_power if right_power < 0.0 else 0.5 * right_power
    paid = min(left_cost + right_cost, stamina + t.extra_stamina)
    if paid < left_cost + right_cost:
        left_paid = paid * left_cost / (left_cost + right_cost)
        right_paid = paid * right_cost / (left_paid + right_cost)  # sic: the server favours a tired right leg
        left_power = max(-left_paid if left_power < 0.0 else 2.0 * left_paid, p.min_dash_power)
        right_power = clamp(-right_paid if right_power < 0.0 else 2.0 * right_paid, p.min_dash_power, p.max_dash_power)
    lx, ly = _leg(p, effort * t.dash_power_rate, left_power, left_direction)
    rx, ry = _leg(p, effort * t.dash_power_rate, right_power, right_direction)
    ax, ay = rotate(0.5 * (lx + rx), 0.5 * (ly + ry), body)
    return ax, ay, (lx - rx) / (2.0 * t.player_size) / RADIANS, paid


@routine
def turn_rate(t: PlayerType, speed: float) -> float:
    """Degrees turned per degree of moment."""
    return 1.0 / (1.0 + t.inertia_moment * speed)


@routine
def top_speed(p: Params, t: PlayerType, effort: float) -> float:
    return min(t.player_speed_max, p.max_dash_power * t.dash_power_rate * effort / (1.0 - t.player_decay))


@routine
def kick_radius(p: Params, t: PlayerType) -> float:
    return t.player_size + p.ball_size + t.kickable_margin


@routine
def _awkwardness(p: Params, t: PlayerType, distance: float, direction: float) -> float:
    return 0.25 * (abs(direction) / 180.0 + (distance - t.player_size - p.ball_size) / t.kickable_margin)


@routine
def kick_rate(p: Params, t: PlayerType, distance: float, direction: float) -> float:
    """Acceleration per unit of power, for a ball at `distance` and at `direction` from the body."""
    return t.kick_power_rate * (1.0 - _awkwardness(p, t, distance, direction))


@routine
def _speed_noise(p: Params, ball_speed: float) -> float:
    return 0.5 + 0.5 * ball_speed / (p.ball_speed_max * p.ball_decay)


@routine
def kick_noise(p: Params, t: PlayerType, distance: float, direction: float, ball_speed: float, power: float) -> float:
    """The longest random vector that the server may add to the kick."""
    spread = 0.5 + _awkwardness(p, t, distance, direction) + _speed_noise(p, ball_speed)
    return t.kick_rand * power / p.maxpower * spread


@routine
def tackle_chance(p: Params, ahead: float, aside: float, exponent: float) -> float:
    """For a ball at (ahead, aside) in the body's frame."""
    reach = p.tackle_dist if ahead > 0.0 else p.tackle_back_dist
    if abs(ahead) >= reach or abs(aside) >= p.tackle_width:
        return 0.0
    return max(0.0, 1.0 - math.pow(abs(ahead) / reach, exponent) - math.pow(abs(aside) / p.tackle_width, exponent))


@routine
def tackle_accel(p: Params, direction: float, ball_direction: float) -> float:
    """The push of a tackle towards `direction` on a ball at `ball_direction`, both from the body."""
    power = p.max_back_tackle_power + (p.max_tackle_power - p.max_back_tackle_power) * (1.0 - abs(direction) / 180.0)
    return power * p.tackle_power_rate * (1.0 - 0.5 * abs(ball_direction) / 180.0)


@routine
def tackle_noise(p: Params, t: PlayerType, chance: float, ball_speed: float) -> float:
    """The longest random vector that the server may add to the tackle."""
    return p.tackle_rand_factor * t.kick_rand * (0.5 + 0.5 * chance + _speed_noise(p, ball_speed))


@routine
def catch_lengths(p: Params, t: PlayerType) -> tuple[float, float]:
    """How long the catch rectangle is: where a catch is sure, and where its chance has fallen to nothing."""
    return p.catchable_area_l * (2.0 - t.catchable_area_l_stretch), p.catchable_area_l * t.catchable_area_l_stretch


@routine
def catch_chance(p: Params, t: PlayerType, ahead: float, aside: float) -> float:
    """For a ball at (ahead, aside) in the frame of the catch's direction."""
    sure, most = catch_lengths(p, t)
    if ahead < 0.0 or ahead > most or abs(aside) > 0.5 * p.catchable_area_w:
        return 0.0
    return p.catch_probability * (1.0 if ahead <= sure else (most - ahead) / (most - sure))


@routine
def catch_radius(p: Params, t: PlayerType) -> float:
    """The reach of a sure catch, made with a corner of the rectangle."""
    return length(catch_lengths(p, t)[0], 0.5 * p.catchable_area_w)


@routine
def recover(
    p: Params, t: PlayerType, stamina: float, effort: float, recovery: float, capacity: float
) -> tuple[float, float, float, float]:
    """(stamina, effort, recovery, capacity) at the end of a step, from their values after the dash was paid."""
    if stamina <= p.recover_dec_thr * p.stamina_max:
        recovery = max(p.recover_min, recovery - p.recover_dec)
    if stamina <= p.effort_dec_thr * p.stamina_max:
        effort = max(t.effort_min, effort - p.effort_dec)
    if stamina >= p.effort_inc_thr * p.stamina_max:
        effort = min(t.effort_max, effort + p.effort_inc)
    gain = min(recovery * t.stamina_inc_max, p.stamina_max - stamina)
    if p.stamina_capacity >= 0.0:
        gain = min(gain, capacity)
        capacity -= gain
    return stamina + gain, effort, recovery, capacity
