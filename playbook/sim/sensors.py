"""What each player senses, with every number as it would read in the server's text."""

import math

import numpy as np

from playbook.kernels.jit import kernel, routine
from playbook.kernels.maths import RADIANS, bearing, clamp, length, polar, quantise, wrap
from playbook.kernels.motion import recover
from playbook.kernels.vision import LANDMARK_XY, log_rounded, reported_distance
from playbook.pitch import HALF_LENGTH, HALF_WIDTH, MARGIN
from playbook.senses import MAX_LANDMARKS, MAX_SAY, OURS, THEIRS, UNKNOWN, PlayerSighting, Sighting
from playbook.sim.game import NOBODY, STANDING, Game, normal, roll
from playbook.snapshot import PLAYERS, TEAM_SIZE, Flag, PlayerState

NAN = math.nan
SHARP, BLURRED = 20.0, 40.0  # between these distances the chance of seeing details falls from 1 to 0
DIAGONAL = math.hypot(2.0 * HALF_LENGTH, 2.0 * HALF_WIDTH)
GAUSSIAN_RATE, GAUSSIAN_LANDMARK_RATE = 0.0125, 0.00125
KICK, GOALIE = Flag.KICK.value, Flag.GOALIE.value
YELLOW_CARD, RED_CARD = Flag.YELLOW_CARD.value, Flag.RED_CARD.value
BALL_COLLISION, PLAYER_COLLISION = Flag.BALL_COLLISION.value, Flag.PLAYER_COLLISION.value
POST_COLLISION = Flag.POST_COLLISION.value


@routine
def printed(value: float) -> float:
    """The number that six significant digits of it read as."""
    size, scale = abs(value), 1.0
    if size < 1e-9:
        return 0.0
    while size * scale < 1e5:
        scale *= 10.0
    return float(np.rint(value * scale)) / scale


@routine
def _rounded(angle: float) -> float:
    return float(np.rint(wrap(angle))) + 0.0


@routine
def _truncated(angle: float) -> float:
    return float(int(wrap(angle)))


@routine
def _distance(g: Game, index: int, distance: float, from_focus: float, landmark: bool) -> float:
    if g.athletes[index].gaussian:
        spread = (GAUSSIAN_LANDMARK_RATE if landmark else GAUSSIAN_RATE) * (distance + from_focus)
        return printed(quantise(max(0.0, distance + spread * normal(g.sensor_dice)), 0.001))
    step = g.params.quantize_step_l if landmark else g.params.quantize_step
    return printed(reported_distance(distance, from_focus, step))


@routine
def _changes(g: Game, index: int, x: float, y: float, vx: float, vy: float, reported: float) -> tuple[float, float]:
    """(distance change, direction change) of an object at (x, y) from the observer, or NaNs if it is too far."""
    if reported > SHARP and (reported >= BLURRED or roll(g.sensor_dice) * (BLURRED - SHARP) < reported - SHARP):
        return NAN, NAN
    me, square = g.state.players[index], x * x + y * y
    if square == 0.0:
        return 0.0, 0.0
    vx, vy = vx - me.vx, vy - me.vy
    away = (vx * x + vy * y) / square
    change = quantise(reported * away, 0.01) if g.athletes[index].gaussian else reported * quantise(away, 0.02)
    return printed(change), printed(quantise((vy * x - vx * y) / square / RADIANS, 0.1))


@routine
def _describe(g: Game, index: int, other: int, seen: PlayerSighting) -> None:
    """What can be made out of a player in the view cone."""
    me, player, athlete = g.state.players[index], g.state.players[other], g.athletes[other]
    face, x, y = me.body + me.neck, player.x - me.x, player.y - me.y
    seen.team = OURS if (index < TEAM_SIZE) == (other < TEAM_SIZE) else THEIRS
    seen.tackling = athlete.tackle_expires > 0
    seen.kicked = player.flags & KICK != 0 and not seen.tackling
    if athlete.arm_expires > 0:
        spread = 1.25 + 178.75 * math.pow(length(x, y) / DIAGONAL, 4.0)
        pointing = bearing(athlete.arm_x - player.x, athlete.arm_y - player.y)
        seen.pointing = _rounded(pointing - face + spread * normal(g.sensor_dice))
    seen.distance_change, seen.direction_change = _changes(g, index, x, y, player.vx, player.vy, seen.distance)
    if not math.isnan(seen.distance_change):
        seen.number, seen.goalie = other % TEAM_SIZE + 1, player.flags & GOALIE != 0
        seen.body, seen.head = _rounded(player.body - face), _rounded(player.body + player.neck - face)


@routine
def _see_line(me: PlayerState, line: int, step: float, seen: Sighting) -> bool:
    """Whether the face points at this line."""
    face = me.body + me.neck
    ahead_x, ahead_y = polar(1.0, face)
    sign = 1.0 if line & 1 else -1.0
    if line < 2:
        gap = sign * HALF_LENGTH - me.x
        distance, square = gap / ahead_x, 0.0 if gap > 0.0 else 180.0
        crossed = abs(me.y + distance * ahead_y) <= HALF_WIDTH
    else:
        gap = sign * HALF_WIDTH - me.y
        distance, square = gap / ahead_y, math.copysign(90.0, gap)
        crossed = abs(me.x + distance * ahead_x) <= HALF_LENGTH
    if not crossed or distance < 0.0:
        return False
    angle = wrap(square - face)
    seen.id, seen.distance_change, seen.direction_change = line, NAN, NAN
    seen.distance = printed(quantise(log_rounded(distance, step), 0.1))
    seen.direction = _rounded(angle - 90.0 if angle > 0.0 else angle + 90.0)
    return True


@routine
def _see(g: Game, index: int) -> None:
    me, senses, ball = g.state.players[index], g.senses[index], g.state.ball
    face = me.body + me.neck
    ahead_x, ahead_y = polar(1.0, face)
    focus_x, focus_y = polar(me.focus_distance, face + me.focus_direction)
    cone = math.cos(0.5 * me.view_width * RADIANS)
    for thing in range(-MAX_LANDMARKS, PLAYERS + 1):  # the landmarks, the players, the ball
        if thing < 0:
            x, y = LANDMARK_XY[thing + MAX_LANDMARKS, 0], LANDMARK_XY[thing + MAX_LANDMARKS, 1]
        elif thing == PLAYERS:
            x, y = ball.x, ball.y
        elif thing != index and g.state.players[thing].flags & STANDING:
            x, y = g.state.players[thing].x, g.state.players[thing].y
        else:
            continue
        x, y = x - me.x, y - me.y
        distance = length(x, y)
        in_view = x * ahead_x + y * ahead_y > distance * cone and distance < DIAGONAL
        if not in_view and (thing < 0 or distance > g.params.visible_distance):
            continue
        reported = _distance(g, index, distance, length(x - focus_x, y - focus_y), thing < 0)
        direction = _rounded(bearing(x, y) - face)
        if 0 <= thing < PLAYERS:
            who = senses.players[senses.player_count]
            senses.player_count += 1
            who.team, who.number, who.distance, who.direction = UNKNOWN, 0, reported, direction
            who.distance_change = who.direction_change = who.body = who.head = who.pointing = NAN
            who.goalie = who.kicked = who.tackling = False
            if in_view:
                _describe(g, index, thing, who)
            continue
        if thing < 0:
            seen, vx, vy = senses.landmarks[senses.landmark_count], 0.0, 0.0
            seen.id = thing + MAX_LANDMARKS
            senses.landmark_count += 1
        else:
            seen, vx, vy = senses.ball, ball.vx, ball.vy
            seen.id, senses.ball_count = 0 if in_view else -1, 1
        seen.distance, seen.direction = reported, direction
        seen.distance_change, seen.direction_change = _changes(g, index, x, y, vx, vy, reported if in_view else BLURRED)
    most = 1 if abs(me.x) < HALF_LENGTH and abs(me.y) < HALF_WIDTH else 2
    for line in range(4):
        if senses.line_count < most and _see_line(me, line, g.params.quantize_step_l, senses.lines[senses.line_count]):
            senses.line_count += 1


@routine
def _period(g: Game, me: PlayerState) -> int:
    return int(1.5 * me.view_width / g.params.visible_angle + 0.5)


@routine
def _feel(g: Game, index: int) -> None:
    me, athlete, body = g.state.players[index], g.athletes[index], g.senses[index].body
    body.time = g.state.time
    body.view = _period(g, me)
    body.stamina, body.effort, body.capacity = printed(me.stamina), printed(me.effort), printed(me.capacity)
    body.speed = printed(quantise(length(me.vx, me.vy), 0.01))
    body.speed_direction = _truncated(bearing(me.vx + 0.0, me.vy + 0.0) - me.body - me.neck)
    body.neck = _truncated(me.neck)
    body.focus_distance, body.focus_direction = printed(me.focus_distance), printed(me.focus_direction)
    mate = athlete.attention - (index - index % TEAM_SIZE)
    body.attention = mate + 1 if 0 <= mate < TEAM_SIZE else 0
    body.arm_movable, body.tackle_expires = athlete.arm_movable, athlete.tackle_expires
    body.foul_charged = athlete.foul_expires
    body.card = 2 if me.flags & RED_CARD else 1 if me.flags & YELLOW_CARD else 0
    body.hit_ball = me.flags & BALL_COLLISION != 0
    body.hit_player = me.flags & PLAYER_COLLISION != 0
    body.hit_post = me.flags & POST_COLLISION != 0
    body.counts = me.counts


@routine
def _heard_from(g: Game, index: int, speaker: int) -> float:
    if speaker == NOBODY:
        return 0.0
    me, other = g.state.players[index], g.state.players[speaker]
    return _truncated(bearing(other.x - me.x, other.y - me.y) - me.body)


@routine
def _hear(g: Game, index: int) -> None:
    senses, ours, theirs = g.senses[index], g.athletes[index].ours, g.athletes[index].theirs
    ours.direction, theirs.direction = _heard_from(g, index, ours.speaker), _heard_from(g, index, theirs.speaker)
    senses.speaker = 0 if ours.speaker == NOBODY else ours.speaker % TEAM_SIZE + 1
    senses.speaker_direction = ours.direction
    for at in range(MAX_SAY):
        senses.heard[at] = ours.text[at]


@kernel
def sense(g: Game, stepped: bool, fenced: bool) -> None:
    """Fill all senses. After a step, stamina recovers first and a see comes when due; otherwise it always comes."""
    p = g.params
    for index in range(PLAYERS):
        me = g.state.players[index]
        if stepped and me.flags & STANDING:
            me.stamina, me.effort, me.recovery, me.capacity = recover(
                p, p.types[me.type], me.stamina, me.effort, me.recovery, me.capacity
            )
            if fenced:
                me.x = clamp(me.x, -HALF_LENGTH - MARGIN, HALF_LENGTH + MARGIN)
                me.y = clamp(me.y, -HALF_WIDTH - MARGIN, HALF_WIDTH + MARGIN)
    for index in range(PLAYERS):
        senses, athlete = g.senses[index], g.athletes[index]
        senses.saw = False
        senses.ball_count = senses.landmark_count = senses.line_count = senses.player_count = 0
        if g.state.players[index].flags & STANDING:
            _feel(g, index)
            _hear(g, index)
            athlete.since_see += 1
            if athlete.since_see >= _period(g, g.state.players[index]) or not stepped:
                senses.saw, athlete.since_see = True, 0
                _see(g, index)
