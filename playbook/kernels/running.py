"""Running to a point or to the ball, steering with the two-leg dash."""

import math

from playbook.commands import Body, Command
from playbook.kernels.belief import HORIZON, Belief
from playbook.kernels.jit import kernel, routine
from playbook.kernels.maths import RADIANS, bearing, clamp, length, wrap
from playbook.kernels.motion import accelerate, coast, dash, dash_rate, turn_rate
from playbook.kernels.reach import control_radius
from playbook.params import Params, PlayerType

STEER, SHUFFLE, BACK = 0, 1, 2  # gaits: face the way; keep the body as it is; run backwards
STAMINA_MARGIN = 30.0  # kept above the level at which recovery is lost


@routine
def stride(
    p: Params, t: PlayerType, effort: float, speed: float, error: float, power: float, gait: int
) -> tuple[float, float, float, float, float]:
    """One cycle towards a bearing of `error` from the body: (moment, left power, direction, right power, direction).

    One leg alone turns the body by `swing` = power * rate / (2 * size), at any speed, and still gives half the push.
    In a hurry the inner leg does not ease off but pushes towards the new heading, which turns him just as much.
    """
    if gait == SHUFFLE:
        return 0.0, power, error, power, error
    back = 180.0 if gait == BACK else 0.0
    swing = power * effort * t.dash_power_rate * dash_rate(p, back) / (2.0 * t.player_size) / RADIANS
    error = wrap(error - back)
    rate, hurry = turn_rate(t, speed), gait == STEER and power > 0.9 * p.max_dash_power
    forward = 1.0 - abs(error) / max(swing, 1e-6)  # the share of its push that the inner leg must give
    if forward < (-0.6 if hurry else -0.25) and p.maxmoment * rate >= min(abs(error), 1.5 * swing):
        return clamp(error / rate, p.minmoment, p.maxmoment), 0.0, 0.0, 0.0, 0.0
    inner, inner_direction = power * max(forward, 0.0), back
    if hurry:
        tilt = 1.0 - forward if forward > 0.0 else min(2.0, 1.0 - forward / p.back_dash_rate)
        inner, inner_direction = power, math.copysign(90.0 * tilt, error)
    elif forward < -0.25:
        inner, inner_direction = power * min(1.0, -forward / p.back_dash_rate), 180.0 - back
    if (error > 0.0) == (gait == STEER):
        return 0.0, power, back, inner, inner_direction
    return 0.0, inner, inner_direction, power, back


@routine
def affordable(b: Belief, stamina: float, power: float) -> float:
    """The most of `power` that does not cost recovery, which is lost for the rest of the half."""
    p = b.params
    half = p.half_time * 1000 // p.simulator_step
    if half > 0 and half - b.cycle % half < (280 if b.capacity <= 0.0 <= p.stamina_capacity else 60):
        return min(power, p.max_dash_power)
    return clamp(stamina - p.recover_dec_thr * p.stamina_max - STAMINA_MARGIN, 0.0, min(power, p.max_dash_power))


@routine
def turn_to(b: Belief, command: Command, direction: float) -> None:
    me = b.players[b.me]
    moment = wrap(direction - me.body) / turn_rate(b.params.types[me.type], length(me.vx, me.vy))
    command.body, command.direction = Body.TURN, clamp(moment, b.params.minmoment, b.params.maxmoment)


@routine
def _send(command: Command, legs: tuple[float, float, float, float, float]) -> None:
    moment, command.power, direction, command.right_power, command.right_direction = legs
    turning = command.power == 0.0 and command.right_power == 0.0
    command.body, command.direction = (Body.TURN, moment) if turning else (Body.DASH, direction)


@routine
def _step_towards(
    b: Belief, dx: float, dy: float, body: float, speed: float, gain: float, slack: float, power: float, gait: int
) -> tuple[float, float, float, float, float]:
    """The stride that brings a miss of (dx, dy) down to `slack`, where a push of 1 moves the end point by `gain`."""
    p, me = b.params, b.players[b.me]
    t = p.types[me.type]
    distance, error = length(dx, dy), wrap(bearing(dx, dy) - body)
    if gait == STEER and abs(error) * RADIANS * distance < 0.5 * slack:
        error = 0.0
    rate = dash_rate(p, error) if gait == SHUFFLE else p.back_dash_rate if gait == BACK else 1.0
    needed = max(0.0, distance - slack) / (gain * me.effort * t.dash_power_rate * rate)
    if gait != SHUFFLE:
        needed *= 1.0 + min(1.0, abs(error) / 57.0)
    return stride(p, t, me.effort, speed, error, min(power, needed), gait)


@kernel
def run_to(b: Belief, command: Command, x: float, y: float, power: float, tolerance: float, shuffle: float) -> bool:
    """Command one cycle of the way, without turning if it is under `shuffle` metres. False if he is already there."""
    me = b.players[b.me]
    drift = 1.0 / (1.0 - b.params.types[me.type].player_decay)
    dx, dy = x - me.x - me.vx * drift, y - me.y - me.vy * drift
    distance = length(dx, dy)
    if distance <= (tolerance if length(x - me.x - me.vx, y - me.y - me.vy) <= tolerance else 0.6 * tolerance):
        return False
    gait = SHUFFLE if distance < shuffle else STEER
    power = affordable(b, me.stamina, power)
    _send(command, _step_towards(b, dx, dy, me.body, length(me.vx, me.vy), drift, 0.5 * tolerance, power, gait))
    return True


@kernel
def face(b: Belief, command: Command, x: float, y: float) -> float:
    """Command a turn towards a point. Returns how many degrees off the body is now."""
    me = b.players[b.me]
    direction = bearing(x - me.x - me.vx, y - me.y - me.vy)
    turn_to(b, command, direction)
    return abs(wrap(direction - me.body))


@routine
def _rehearse(b: Belief, command: Command, cycles: int, gait: int, slack: float, send: bool) -> float:
    """How far from the ball he ends up after running at it for `cycles`. With `send`, command the first stride."""
    p, me = b.params, b.players[b.me]
    t = p.types[me.type]
    x, y, vx, vy, body, stamina = me.x, me.y, me.vx, me.vy, me.body, me.stamina
    for left in range(cycles, 0, -1):
        gain = coast(t.player_decay, left)
        dx, dy = b.path_x[cycles] - x - vx * gain, b.path_y[cycles] - y - vy * gain
        speed, power = length(vx, vy), affordable(b, stamina, p.max_dash_power)
        legs = _step_towards(b, dx, dy, body, speed, gain, slack, power, SHUFFLE if left == 1 else gait)
        if send:
            _send(command, legs)
            return length(dx, dy)
        if length(dx, dy) <= slack + 0.02:
            return length(dx, dy)
        ax, ay, swing, paid = dash(p, t, stamina, me.effort, body, legs[1], legs[2], legs[3], legs[4])
        vx, vy = accelerate(vx, vy, ax, ay, p.player_accel_max, t.player_speed_max)
        x, y, vx, vy = x + vx, y + vy, vx * t.player_decay, vy * t.player_decay
        body += swing + legs[0] * turn_rate(t, speed)
        stamina += t.stamina_inc_max * b.recovery - paid
    dx, dy, runner = b.path_x[cycles] - x, b.path_y[cycles] - y, b.runners[b.me]
    if me.goalie and abs(wrap(bearing(dx, dy) - body)) > p.max_catch_angle + 18.0:  # behind him he can only kick
        return length(dx, dy) + control_radius(runner, b.path_x[cycles], b.path_y[cycles]) - runner.radius
    return length(dx, dy)


@routine
def _slack(cycles: int) -> float:
    """How near to aim: near the middle while the ball may still stray, and clear of a collision at the end."""
    return 0.55 if cycles <= 1 else 0.45 if cycles <= 3 else 0.35


@routine
def _best_gait(b: Belief, command: Command, cycles: int) -> tuple[int, float]:
    best, least = STEER, math.inf
    for gait in range(1 if cycles == 1 or cycles > 8 else 3):
        gap = _rehearse(b, command, cycles, gait, _slack(cycles), False)
        if gap < least - 0.05:
            best, least = gait, gap
        if least < _slack(cycles) + 0.1:
            break
    return best, least


@routine
def _ease_off(b: Belief, command: Command) -> None:
    """Weaken a dash that would run into the ball."""
    p, me, c = b.params, b.players[b.me], command
    t = p.types[me.type]
    ax, ay, _, _ = dash(p, t, me.stamina, me.effort, me.body, c.power, c.direction, c.right_power, c.right_direction)
    dx, dy = b.path_x[1] - me.x - me.vx, b.path_y[1] - me.y - me.vy
    for tenths in range(10, -1, -1):
        share = 0.1 * tenths
        if length(dx - share * ax, dy - share * ay) > t.player_size + p.ball_size + 0.13:
            c.power, c.right_power = share * c.power, share * c.right_power
            return


@kernel
def meet_ball(b: Belief, command: Command, cycles: int, facing: float) -> float:
    """Command a stride towards where the ball will be in `cycles`, or turn to `facing` if no stride is needed.

    Returns the distance from the ball with which he will arrive.
    """
    cycles = min(max(cycles, 1), HORIZON - 1)
    gait, gap = _best_gait(b, command, cycles)
    miss = _rehearse(b, command, cycles, gait, _slack(cycles), True)
    if miss < (0.68 * b.runners[b.me].radius if cycles <= 2 else 0.5):
        turn_to(b, command, facing)
    elif cycles > 1 and command.body == Body.DASH:
        _ease_off(b, command)
    return gap


@kernel
def earliest_meeting(b: Belief, command: Command) -> int:
    """The cycle at which to take the ball: the first that is safe, or the first possible one if the race is close."""
    me, runner = b.players[b.me], b.runners[b.me]
    rival = b.players[b.first_theirs].intercept if b.first_theirs >= 0 else math.inf
    last = max(1, b.path_length - 1)
    possible, nearest, least = 0, last, math.inf
    for cycles in range(max(1, min(int(me.intercept) - 3, last - 8)) if me.intercept > 12 else 1, last + 1):
        x, y = b.path_x[cycles], b.path_y[cycles]
        radius = control_radius(runner, x, y)
        beyond = length(x - me.x, y - me.y) - radius - cycles * b.params.types[me.type].player_speed_max
        if beyond < 0.5:
            beyond = _best_gait(b, command, cycles)[1] - radius
        if beyond < -min(0.35, 0.12 + 0.04 * cycles + b.ball.error):
            return cycles
        if beyond < -0.02 and possible == 0:
            possible = cycles
        if possible and (cycles + 1 >= rival or cycles >= possible + 2):
            return possible
        if beyond < least:
            nearest, least = cycles, beyond
    return possible if possible else nearest
