"""Following the ball: free flight, our own kicks, and the touches of others, which are weighed as hypotheses."""

import math

from playbook.commands import Body, Command
from playbook.kernels.belief import NEVER, Belief
from playbook.kernels.estimate import POSITION, VELOCITY, Estimate, advance, assign, blend, restart, shake, spread
from playbook.kernels.jit import routine
from playbook.kernels.maths import bearing, cap, clamp, length, polar, rotate, wrap
from playbook.kernels.memory import KICK_MEMORY
from playbook.kernels.motion import accelerate, coast, kick_noise, kick_rate, tackle_accel, tackle_chance
from playbook.kernels.sight import depth_in_view, fuse, hiding_place, read
from playbook.modes import Mode
from playbook.pitch import GOAL_AREA_X, GOAL_AREA_Y, HALF_LENGTH, HALF_WIDTH, MARGIN
from playbook.senses import BodySense, Senses
from playbook.snapshot import PLAYERS, TEAM_SIZE

KICK_SPREAD = 1.3  # of the change in velocity, per axis, when somebody plays the ball
PLAYS = 0.6  # the chance that a player who can reach the ball plays it in a given cycle
LOST_AFTER_MISSES = 3
LOST_AFTER_STEPS = 30


@routine
def ball_is_live(b: Belief) -> bool:
    """Whether it can roll in this mode."""
    return b.mode == Mode.PLAY_ON.value or b.mode == Mode.GOAL_KICK.value or b.mode == Mode.PENALTY_TAKEN.value


@routine
def own_push(b: Belief, act: Command) -> tuple[float, float, float]:
    """(the ball's next displacement, the variance per axis that the server's noise adds) after our kick or tackle."""
    me, p, ball = b.players[b.me], b.params, b.ball
    kind = p.types[me.type]
    ahead, aside = rotate(ball.x - me.x, ball.y - me.y, -me.body)
    direction, push, variance = bearing(ahead, aside), 0.0, 0.0
    if act.body == Body.KICK.value:
        power = clamp(act.power, p.minpower, p.maxpower)
        distance = min(length(ahead, aside), kind.player_size + p.ball_size + kind.kickable_margin)
        push = power * kick_rate(p, kind, distance, direction)
        variance = kick_noise(p, kind, distance, direction, length(ball.vx, ball.vy), abs(power)) ** 2 / 6.0
        variance += push * push * (2e-4 + 0.1 * min(ball.error, 0.3) ** 2 + 3e-4 * b.memory.pose.cov[10])
    elif act.body == Body.TACKLE.value and tackle_chance(p, ahead, aside, p.tackle_exponent) > 0.5:
        push, variance = tackle_accel(p, act.direction, direction), 0.04
    ax, ay = polar(push, me.body + act.direction)
    vx, vy = accelerate(ball.vx, ball.vy, ax, ay, p.ball_accel_max, p.ball_speed_max)
    return vx, vy, variance


@routine
def reachable(b: Belief) -> tuple[float, float, int]:
    """The chance that another player has the ball in reach, that one has who would not tell us of a kick, and who."""
    e, me = b.memory.ball.estimate, b.players[b.me]
    best, silent, who, blur = 0.0, 0.0, -1, min(spread(e, POSITION), 1.0) + 0.15
    heard = b.memory.ball.mates_tell and length(e.mean[0] - me.x, e.mean[1] - me.y) < b.params.audio_cut_dist - 2.0
    for index in range(PLAYERS):
        track = b.players[index]
        if track.known and index != b.me and track.frozen == 0:
            doubt = blur + track.error
            gap = length(track.x - e.mean[0], track.y - e.mean[1]) - 1.1
            if gap < 1.0 + 2.0 * doubt:
                chance = max(0.05, clamp(0.5 - 0.4 * gap / doubt, 0.0, 1.0) * min(1.0, 1.0 / doubt))
                silent = max(silent, 0.1 * chance if heard and index < TEAM_SIZE else chance)
                if chance > best:
                    best, who = chance, index
    return best, silent, who


@routine
def roll(b: Belief, body: BodySense, sent: Command) -> None:
    """Move the ball on by one step. Call it while the players still stand where they stood in the step before."""
    m, p, ball = b.memory.ball, b.params, b.ball
    e = m.estimate
    ball.age, ball.velocity_age, m.news = min(NEVER, ball.age + 1), min(NEVER, ball.velocity_age + 1), 0.0
    if not ball_is_live(b):
        return
    chance, silent, who = reachable(b)
    kicked, tackled = body.counts.kick != b.memory.counts.kick, body.counts.tackle != b.memory.counts.tackle
    if chance > 0.5 * m.touch[0] or m.untouched > 0.9:
        m.toucher = who
    if (kicked and sent.body == Body.KICK.value) or (tackled and sent.body == Body.TACKLE.value):
        e.mean[2], e.mean[3], variance = own_push(b, sent)
        shake(e, variance, 0.0, 1.0)
        if tackled:
            chance = silent = max(chance, 0.4)
        if variance > 0.0:
            b.last_touch, b.last_touch_age, m.held, m.misses = b.me, 0, False, 0
    elif kicked:  # a command that came late
        chance, silent, m.toucher = 1.0, 1.0, b.me
    elif sent.body == Body.KICK.value:  # it was out of reach, or the command was lost
        shake(e, 0.01, 1.0, 0.0)
    elif silent > 0.6 and not m.held:
        m.held, m.held_x, m.held_y = True, e.mean[0], e.mean[1]
    for k in range(KICK_MEMORY - 1, 0, -1):
        m.touch[k] = m.touch[k - 1]
    m.touch[0], m.silent_touch = chance, silent
    m.untouched *= 1.0 - PLAYS * silent
    shake(e, (p.ball_rand * length(e.mean[2], e.mean[3])) ** 2 / 6.0 + 1e-6, 0.0, 1.0)
    advance(e, 1.0, p.ball_decay)


@routine
def bounce(b: Belief) -> None:
    """We collided with the ball: it touches us, and has a tenth of its velocity, reversed."""
    m, me = b.memory.ball, b.players[b.me]
    e = m.estimate
    x, y = polar(b.params.types[me.type].player_size + b.params.ball_size, bearing(e.mean[0] - me.x, e.mean[1] - me.y))
    restart(e, me.x + x, me.y + y, -0.1 * e.mean[2], -0.1 * e.mean[3], 0.2, 0.01 + 0.15 * (1.0 - m.untouched))
    b.ball.known, b.ball.age, b.ball.velocity_age, m.held, m.misses = True, 0, 0, False, 0
    b.last_touch, b.last_touch_age = b.me, 0


@routine
def place(b: Belief) -> None:
    """Put the ball where the referee puts it at the start of this mode."""
    m, mode = b.memory.ball, b.mode
    x, y, error = b.ball.x, b.ball.y, b.ball.error + 1.0
    flank, margin = math.copysign(1.0, y), b.params.ckick_margin
    if mode == Mode.BEFORE_KICK_OFF.value or mode == Mode.KICK_OFF.value:
        x, y, error = 0.0, 0.0, 0.01
    elif mode == Mode.CORNER_KICK.value:
        x, y, error = b.mode_side * (HALF_LENGTH - margin), flank * (HALF_WIDTH - margin), 0.01
    elif mode == Mode.GOAL_KICK.value:
        x, y, error = -b.mode_side * GOAL_AREA_X, flank * GOAL_AREA_Y, 0.01
    elif mode == Mode.PENALTY_SETUP.value:
        x, y, error = b.shoot_out_end * (HALF_LENGTH - b.params.pen_dist_x), 0.0, 0.01
    elif mode == Mode.KICK_IN.value:
        x, y = clamp(x + b.ball.vx, -HALF_LENGTH, HALF_LENGTH), flank * HALF_WIDTH
    elif ball_is_live(b):
        if b.memory.mode != Mode.GOAL_KICK.value and b.last_touch_age > 0:  # somebody else has kicked or dropped it
            m.untouched = 0.3
        return
    restart(m.estimate, x, y, 0.0, 0.0, error, 0.0)
    if mode == Mode.KICK_IN.value:
        m.estimate.cov[5] = 1e-4
    m.held, m.untouched, m.misses, m.toucher = False, 1.0, 0, -1
    for k in range(KICK_MEMORY):
        m.touch[k] = 0.0
    if error < 0.1:
        b.ball.known, b.ball.age = True, min(b.ball.age, 3)


@routine
def _suppose(b: Belief, trial: Estimate, steps_ago: int, unseen: int) -> float:
    """Start `trial` from a story and return its prior weight: untouched (0), played so many steps ago, or anything."""
    m, decay = b.memory.ball, b.params.ball_decay
    e, live = m.estimate, ball_is_live(b)
    assign(trial, e)
    if steps_ago == 0:
        return max(m.untouched, 0.02) if b.ball.known else 0.0
    if steps_ago > KICK_MEMORY:
        x, y = (m.held_x, m.held_y) if m.held else (e.mean[0], e.mean[1])
        error = min(1.0 + 0.8 * unseen, 30.0) if b.ball.known else 50.0
        if length(b.memory.reading.x - x, b.memory.reading.y - y) > 3.0 * error:
            error = 50.0
        restart(trial, x, y, 0.0, 0.0, error, 0.9 if live else 0.0)
        return 1e-4 + (0.3 * (1.0 - m.untouched) + 0.002 * unseen if unseen > 1 else 0.0)
    if steps_ago > unseen or not live or not b.ball.known:
        return 0.0
    shake(trial, KICK_SPREAD**2, coast(decay, float(steps_ago)), decay**steps_ago)
    shake(trial, 0.02 * (unseen - 1), 1.0, 0.0)
    return 0.002 + PLAYS * m.touch[steps_ago - 1]


@routine
def learn(b: Belief) -> float:
    """Learn `b.memory.reading` under each story, keep their mixture, and return the chance that it was played."""
    memory, m, ball = b.memory, b.memory.ball, b.ball
    total = untouched = 0.0
    for story in range(KICK_MEMORY + 2):
        weight = _suppose(b, memory.trial, story, max(1, ball.age))
        if weight > 0.0:
            weight *= math.exp(-0.5 * min(fuse(memory.trial, memory.reading, 1.0, 0.0), 600.0))
            if weight > 1e-3 * total:
                total += weight
                if weight == total:
                    assign(memory.mixture, memory.trial)
                else:
                    blend(memory.mixture, memory.trial, weight / total)
            if story == 0:
                untouched = weight
                if weight > 0.002 and m.untouched > 0.95 and m.touch[0] < 0.1:
                    break
    e = m.estimate
    m.news = length(memory.mixture.mean[2] - e.mean[2], memory.mixture.mean[3] - e.mean[3])
    assign(e, memory.mixture)
    e.mean[2], e.mean[3] = cap(e.mean[2], e.mean[3], b.params.ball_speed_max * b.params.ball_decay * 1.02)
    if memory.reading.moving or spread(e, VELOCITY) < 0.3:
        ball.velocity_age = 0
    ball.known, ball.age, m.held, m.untouched, m.misses = True, 0, False, 1.0, 0
    return 1.0 - untouched / total


@routine
def see_ball(b: Belief, s: Senses) -> None:
    m, me = b.memory.ball, b.players[b.me]
    e = m.estimate
    if s.ball_count:
        doubt = 0.15 + 3.0 * spread(e, POSITION) + 3.0 * (1.0 - m.untouched) if b.ball.known else 100.0
        guess = length(e.mean[0] - me.x, e.mean[1] - me.y)
        read(b, s.ball.distance, s.ball.direction, s.ball.distance_change, s.ball.direction_change, guess, doubt)
        unseen = b.ball.age
        if learn(b) > 0.9 and m.toucher >= 0 and m.news > 0.15 and ball_is_live(b):
            b.last_touch, b.last_touch_age = m.toucher, min(unseen - 1, b.last_touch_age)
        return
    if not b.ball.known:
        return
    rolling = depth_in_view(b, e.mean[0], e.mean[1]) < 0.1 + 1.5 * spread(e, POSITION)
    if m.held and depth_in_view(b, m.held_x, m.held_y) > 0.5:
        m.held = False
    if rolling or m.held:
        return
    m.misses += 1
    x, y = hiding_place(b, e.mean[0], e.mean[1], 3 * m.misses)
    if b.mode == Mode.GOAL_KICK.value or b.mode == Mode.CORNER_KICK.value:
        x, y = (e.mean[0], -e.mean[1]) if m.misses == 1 and b.ball.age > b.mode_age else (x, y)
    restart(e, x, y, 0.0, 0.0, 1.0 + 0.5 * length(x - e.mean[0], y - e.mean[1]), 1.0 if ball_is_live(b) else 0.0)
    m.untouched, b.ball.velocity_age = 0.1, NEVER


@routine
def publish_ball(b: Belief) -> None:
    m, ball, me = b.memory.ball, b.ball, b.players[b.me]
    e = m.estimate
    x, y, ball.vx, ball.vy = e.mean[0], e.mean[1], e.mean[2], e.mean[3]
    if m.held and m.untouched < 0.5:
        x, y, ball.vx, ball.vy = m.held_x + 0.5 * ball.vx, m.held_y + 0.5 * ball.vy, 0.0, 0.0
    if b.mode == Mode.GOALIE_CATCH_BALL.value and b.mode_side > 0 and me.goalie:
        x, y = polar(b.params.types[me.type].player_size + b.params.ball_size, wrap(me.body))
        x, y, ball.known, ball.age, m.misses = me.x + x, me.y + y, True, 0, 0
        restart(e, x, y, 0.0, 0.0, 0.03, 0.0)
    ball.x = clamp(x, -HALF_LENGTH - MARGIN, HALF_LENGTH + MARGIN)
    ball.y = clamp(y, -HALF_WIDTH - MARGIN, HALF_WIDTH + MARGIN)
    played = 1.0 - m.untouched
    ball.error = spread(e, POSITION) + 0.7 * played * min(ball.age, 15)
    ball.velocity_error = spread(e, VELOCITY) + 0.8 * played
    if m.misses >= LOST_AFTER_MISSES or (ball.age > LOST_AFTER_STEPS and b.mode == Mode.PLAY_ON.value):
        ball.known = False
