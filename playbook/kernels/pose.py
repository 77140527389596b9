"""One's own body: dead reckoning from the body sense, corrected by every flag and line in view."""

import math

from playbook.commands import Body, Command
from playbook.kernels.belief import Belief
from playbook.kernels.estimate import observe, restart, spread
from playbook.kernels.jit import routine
from playbook.kernels.maths import RADIANS, bearing, clamp, length, polar, rotate, wrap
from playbook.kernels.motion import accelerate, dash, recover, turn_rate
from playbook.kernels.vision import LANDMARK_XY
from playbook.modes import Mode
from playbook.senses import BodySense, Senses

_ASTRAY = 20.0  # a surprise from one flag that means we are not where we thought


@routine
def own_step(b: Belief, act: Command) -> tuple[float, float, float]:
    """(dx, dy, rotation of the body) in the step in which we carry out this command, without noise."""
    me, p = b.players[b.me], b.params
    kind = p.types[me.type]
    ax = ay = rotation = 0.0
    if act.body == Body.DASH.value and me.frozen == 0:
        ax, ay, rotation, _ = dash(
            p, kind, me.stamina, me.effort, me.body, act.power, act.direction, act.right_power, act.right_direction
        )
    elif act.body == Body.TURN.value and me.frozen == 0:
        rotation = clamp(act.direction, p.minmoment, p.maxmoment) * turn_rate(kind, length(me.vx, me.vy))
    dx, dy = accelerate(me.vx, me.vy, ax, ay, p.player_accel_max, kind.player_speed_max)
    return dx, dy, rotation


@routine
def _untruncated(angle: float) -> tuple[float, float]:
    """The middle and the half width of the angles that the body sense cuts to this whole number."""
    return (0.0, 1.0) if angle == 0.0 else (angle + math.copysign(0.5, angle), 0.5)


@routine
def _turn_neck(b: Belief, body: BodySense, sent: Command) -> float:
    """Follow the neck exactly by its commands, and return how far it turned."""
    p, neck = b.params, b.neck
    if body.counts.turn_neck != b.memory.counts.turn_neck and sent.turns_neck:
        neck = clamp(neck + clamp(sent.neck, p.minneckmoment, p.maxneckmoment), p.minneckang, p.maxneckang)
    middle, half = _untruncated(body.neck)
    if abs(neck - middle) > half + 0.02:
        neck = clamp(middle, p.minneckang, p.maxneckang)
        b.memory.pose.cov[10] += half * half
    turned, b.neck = neck - b.neck, neck
    return turned


@routine
def reckon(b: Belief, body: BodySense, sent: Command) -> None:
    """Move the pose on by one step. The counters tell whether the server carried out what we sent."""
    me, pose, before, now = b.players[b.me], b.memory.pose, b.memory.counts, body.counts
    mean, cov, decay = pose.mean, pose.cov, b.params.types[me.type].player_decay
    dashed, turned = now.dash != before.dash, now.turn != before.turn
    dx, dy, rotation, expected = me.vx, me.vy, 0.0, not (dashed or turned)
    if (dashed and sent.body == Body.DASH.value) or (turned and sent.body == Body.TURN.value):
        dx, dy, rotation = own_step(b, sent)
        expected = True
    slip = length(dx, dy) * b.params.player_rand / math.sqrt(6.0) + 0.008
    heading_error = math.sqrt(cov[10])
    mean[2] = wrap(mean[2] + rotation + _turn_neck(b, body, sent))
    cov[10] += (rotation * b.params.player_rand) ** 2 / 3.0 + 1e-4
    if not expected or now.catch != before.catch:  # a late command, or a catch, which turns the goalie to the ball
        cov[10] += 900.0
    direction, half = _untruncated(body.speed_direction)
    if body.hit_ball or body.hit_player or body.hit_post:
        error = 0.2
    else:
        stride = body.speed / decay
        if expected and abs(rotation) > 1.0 and min(stride, length(dx, dy)) > 0.05 and heading_error < 3.0:
            miss = wrap(bearing(dx, dy) - direction - mean[2])  # our drift shows how far we really turned
            observe(pose, 0.0, 0.0, 1.0, 0.0, miss, half, (slip / stride / RADIANS) ** 2 + heading_error**2)
        dx, dy = polar(stride, mean[2] + direction)
        error = 0.008 if body.speed > 0.0 else 0.004
    if b.mode != Mode.PLAY_ON.value:  # the referee shifts players
        error += 0.03
    mean[0], mean[1] = mean[0] + dx, mean[1] + dy
    for axis, lever in ((0, -dy * RADIANS), (1, dx * RADIANS)):  # an error in the heading swings the stride
        for i in range(3):
            cov[4 * axis + i] += lever * cov[8 + i]
        for i in range(3):
            cov[4 * i + axis] += lever * cov[4 * i + 2]
        cov[5 * axis] += error * error
    if now.move != before.move and sent.body == Body.MOVE.value:
        restart(pose, sent.x, sent.y, mean[2], 0.0, 0.3, math.sqrt(cov[10]))
        b.memory.located = True


@routine
def _fit(b: Belief, s: Senses) -> float:
    """Learn from each line and flag in turn, and return the greatest surprise."""
    pose, worst = b.memory.pose, 0.0
    mean, step = pose.mean, b.params.quantize_step_l
    for i in range(s.line_count):
        line = s.lines[i]
        miss = 0.5 * wrap(2.0 * ((90.0 if line.id < 2 else 0.0) - line.direction - mean[2]))
        worst = max(worst, observe(pose, 0.0, 0.0, 1.0, 0.0, miss, 0.5, 1e-4))
    fx, fy = polar(b.focus_distance, mean[2] + b.focus_direction)
    for i in range(s.landmark_count):
        flag = s.landmarks[i]
        dx, dy = b.side * LANDMARK_XY[flag.id, 0] - mean[0], b.side * LANDMARK_XY[flag.id, 1] - mean[1]
        d = max(0.1, length(dx, dy))
        half = 0.25 * step * (d + length(dx - fx, dy - fy))
        lever, x, y = 1.0 / (d * d * RADIANS), mean[0], mean[1]
        miss = wrap(flag.direction + mean[2] - bearing(dx, dy))
        worst = max(worst, observe(pose, dy * lever, -dx * lever, -1.0, 0.0, miss, 0.5, 1e-3 + 0.1 * lever / d))
        miss = flag.distance - d + (dx * (mean[0] - x) + dy * (mean[1] - y)) / d
        worst = max(worst, observe(pose, -dx / d, -dy / d, 0.0, 0.0, miss, 0.8 * half + 0.02, 6e-4 + 0.04 * half**2))
    return worst


@routine
def _start_afresh(b: Belief, s: Senses) -> None:
    """The rotation and shift that best lay the flags as seen onto the flags as they stand."""
    total = sx = sy = tx = ty = dot = cross = 0.0
    for i in range(s.landmark_count):
        flag = s.landmarks[i]
        weight = 1.0 / (flag.distance * flag.distance + 25.0)
        x, y = polar(flag.distance, flag.direction)
        true_x, true_y = b.side * LANDMARK_XY[flag.id, 0], b.side * LANDMARK_XY[flag.id, 1]
        total, sx, sy = total + weight, sx + weight * x, sy + weight * y
        tx, ty = tx + weight * true_x, ty + weight * true_y
        dot, cross = dot + weight * (x * true_x + y * true_y), cross + weight * (x * true_y - y * true_x)
    face = b.memory.pose.mean[2]
    if s.landmark_count > 1:
        face = bearing(dot - (sx * tx + sy * ty) / total, cross - (sx * ty - sy * tx) / total)
    x, y = rotate(sx / total, sy / total, face)
    restart(b.memory.pose, tx / total - x, ty / total - y, face, 0.0, 1.0, 3.0)


@routine
def localise(b: Belief, s: Senses) -> None:
    m = b.memory
    for attempt in range(2):
        if attempt == 1 or not m.located or spread(m.pose, 0) > 1.5:
            if s.landmark_count == 0:
                return
            _start_afresh(b, s)
            m.located = m.located or s.landmark_count > 1
        if _fit(b, s) < _ASTRAY:
            return


@routine
def publish_pose(b: Belief, body: BodySense) -> None:
    me, pose = b.players[b.me], b.memory.pose
    me.known, me.x, me.y, me.body = b.memory.located, pose.mean[0], pose.mean[1], wrap(pose.mean[2] - b.neck)
    me.vx, me.vy = polar(body.speed, pose.mean[2] + _untruncated(body.speed_direction)[0])
    me.age, me.body_age, me.error = 0, 0, spread(pose, 0)


@routine
def feel_body(b: Belief, body: BodySense) -> None:
    """Stamina, timers and the senses' own settings. Recovery is not reported, so we follow the server's rule."""
    me, p = b.players[b.me], b.params
    kind = p.types[me.type]
    if body.capacity > b.capacity + 1.0 and body.stamina >= p.stamina_max - p.max_dash_power:  # a new half or player
        b.recovery = p.recover_init
    else:
        paid = body.stamina - min(b.capacity, b.recovery * kind.stamina_inc_max)
        b.recovery = recover(p, kind, paid, body.effort, b.recovery, b.capacity)[2]
    me.stamina, me.effort, b.capacity = body.stamina, body.effort, body.capacity
    me.frozen = max(body.tackle_expires, body.foul_charged)
    me.booked = body.card > 0
    b.catch_ban = max(0, b.catch_ban - 1)
    b.view, b.attention = body.view, body.attention
    b.focus_distance, b.focus_direction = body.focus_distance, body.focus_direction
