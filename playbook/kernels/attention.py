"""Where to look next: neck, view width and focus point, by how stale each thing is and how much it matters."""

from typing import Annotated

from playbook.commands import Body, Command
from playbook.kernels.ball_filter import ball_is_live, own_push, reachable
from playbook.kernels.belief import Belief
from playbook.kernels.jit import kernel, routine
from playbook.kernels.maths import RADIANS, bearing, clamp, length, polar, wrap
from playbook.kernels.memory import SECTOR, SECTORS
from playbook.kernels.motion import turn_rate
from playbook.kernels.pose import own_step
from playbook.kernels.sight import HALF_CONE
from playbook.kernels.vision import MAX_FOCUS
from playbook.modes import Mode
from playbook.records import Record
from playbook.snapshot import PLAYERS, TEAM_SIZE

_BALL, _SPOT, _THINGS = PLAYERS, PLAYERS + 1, PLAYERS + 2
_NECK_CHOICES = 19


class Gaze(Record):
    """What matters to a player's eyes. docs/perception.md explains the settings."""

    ball_range: float
    ball: float
    mates: float
    goalie: float
    offside: float
    unexplored: float
    scan_cycles: float
    # For this cycle only:
    spot_weight: float  # of a place, such as the target of a pass; players near the way to it count more as well
    spot_x: float
    spot_y: float
    # Scratch space, per player, then the ball and the spot:
    angles: Annotated[list[float], _THINGS]  # from the body as it will be
    distances: Annotated[list[float], _THINGS]
    blurs: Annotated[list[float], _THINGS]  # degrees
    weights: Annotated[list[float], _THINGS]


@routine
def _aim(g: Gaze, thing: int, dx: float, dy: float, body: float, blur: float, weight: float) -> None:
    distance = max(length(dx, dy), 0.1)
    g.angles[thing], g.distances[thing], g.weights[thing] = wrap(bearing(dx, dy) - body), distance, weight
    g.blurs[thing] = min(blur / distance / RADIANS, 60.0) + 1.0


@routine
def _relevance(b: Belief, g: Gaze, index: int, receiving: bool) -> float:
    track, me = b.players[index], b.players[b.me]
    dx, dy = track.x - me.x, track.y - me.y
    distance = length(dx, dy)
    weight = 1.0 / (1.0 + (distance / (20.0 if receiving else 14.0)) ** 4) + 0.03
    if index == b.first_theirs or index == b.first_ours:
        weight += 0.3
    if g.spot_weight > 0.0:
        sx, sy = g.spot_x - me.x, g.spot_y - me.y
        share = clamp((dx * sx + dy * sy) / (sx * sx + sy * sy + 1e-6), 0.0, 1.0)
        if length(dx - share * sx, dy - share * sy) < 3.0 + 5.0 * share + track.error:
            weight += 1.0
    if index < TEAM_SIZE:
        return weight * g.mates * (1.5 if receiving and dx > -5.0 else 1.0)
    if track.goalie:
        return weight + (g.goalie if b.we_have_ball and me.x > 28.0 and (receiving or distance < 20.0) else 0.0)
    if b.we_have_ball and me.x > b.offside_line - 8.0 and track.x > b.offside_line - 3.0 - track.error:
        weight += 0.3 * g.offside
    return weight


@kernel
def attend(b: Belief, act: Command, g: Gaze) -> None:
    """Fill those of the neck, view and focus channels that are unclaimed, allowing for the body command."""
    me, ball, m, p = b.players[b.me], b.ball, b.memory, b.params
    dx, dy, rotation = own_step(b, act)
    x, y, body = me.x + dx, me.y + dy, me.body + rotation
    vx, vy = ball.vx, ball.vy
    kicking = me.can_kick and act.body == Body.KICK.value
    if kicking:
        vx, vy, _ = own_push(b, act)
    dx, dy = ball.x + vx - x, ball.y + vy - y
    distance = length(dx, dy)
    live = ball_is_live(b) or (b.mode_side > 0 and distance < 3.0)
    others = min(
        b.players[b.first_mate].intercept if b.first_mate >= 0 else 100.0,
        b.players[b.first_theirs].intercept if b.first_theirs >= 0 else 100.0,
    )
    shot = me.goalie and ball.vx < -0.7 and distance < g.ball_range
    chasing = live and ball.known and (shot or b.first_ours == b.me or me.intercept < min(others + 2.0, 10.0))
    receiving = chasing and me.intercept <= g.scan_cycles

    in_play = Mode.PLAY_ON.value <= b.mode <= Mode.GOALIE_CATCH_BALL.value or b.mode >= Mode.PENALTY_READY.value
    played = 1.0 - m.ball.untouched * (1.0 - 0.7 * reachable(b)[1] if in_play else 1.0)
    near = distance < g.ball_range or (me.goalie and distance < 1.5 * g.ball_range)
    doubt = played + 4.0 * min(ball.velocity_error, 0.25) * (1.0 if chasing else 0.3) + 0.02 * ball.age**2
    if chasing and distance > p.visible_distance - 0.5:
        doubt += 0.1 * ball.age + (0.2 if me.intercept < 3.0 else 0.0)
    weight = g.ball * min(doubt, 2.0) * (1.0 if near else 0.5) if ball.known else 0.0
    if distance < p.visible_distance - 0.5:  # we feel it wherever we look
        weight *= 0.02 + 0.3 * played
    _aim(g, _BALL, dx, dy, body, ball.error + 0.1 + 1.5 * played, weight)
    _aim(g, _SPOT, g.spot_x - x, g.spot_y - y, body, 1.0, g.spot_weight)

    urgent = (
        shot
        or receiving
        or (near and live and played > 0.01 + 0.003 * distance)
        or (chasing and doubt > 0.4)
        or m.ball.misses > 0
    )
    if not act.view:
        view = min(m.view_wait + 1, 3) if urgent and ball.known and not m.perfect else 3
        beyond = abs(g.angles[_BALL]) - p.maxneckang + min(g.blurs[_BALL], 20.0)
        if distance > p.visible_distance:  # a ball behind us needs a wider view, however urgent it is
            view = max(view, min(3, int(beyond / HALF_CONE) + 1))
        if view != b.view:
            act.view = view
    view = act.view if act.view else b.view
    if m.view_wait + 1 < view or m.perfect:  # no see will come
        g.spot_weight = 0.0
        return

    for index in range(PLAYERS):
        track = b.players[index]
        g.weights[index] = 0.0
        if track.known and index != b.me:
            weight = _relevance(b, g, index, receiving) * min(0.15 + track.error, 1.5 + 0.2 * track.error)
            if me.can_kick and index == b.first_theirs and track.ball_distance < 3.0:
                weight += 1.0  # a presser is felt anywhere, but how he stands must be seen
            _aim(g, index, track.x + track.vx - x, track.y + track.vy - y, body, track.error + 0.3, weight)
    half, sway = HALF_CONE * view, 0.06 * abs(rotation)
    neck = clamp(b.neck + act.neck, p.minneckang, p.maxneckang)
    if not act.turns_neck:
        best, dither = -1.0, b.step * 0.618 % 1.0  # rounding errors repeat unless the fraction of a degree changes
        unexplored = g.unexplored * (1.0 if ball.known else 30.0)
        for choice in range(_NECK_CHOICES):
            angle = p.minneckang + (p.maxneckang - p.minneckang - 1.0) * choice / (_NECK_CHOICES - 1) + dither
            value = 0.0
            for thing in range(_THINGS):
                if g.weights[thing] > 0.0:
                    inside = half - abs(wrap(g.angles[thing] - angle))
                    value += g.weights[thing] * clamp(0.5 + 0.3 * inside / (g.blurs[thing] + sway), 0.0, 1.0)
            first = int((body + angle - half + 720.0) / SECTOR) + 1
            for sector in range(first, first + int(2.0 * half / SECTOR)):
                value += unexplored * min(b.step - m.looked[sector % SECTORS], 20)
            if value > best:
                best, neck = value, angle
        act.turns_neck, act.neck = True, neck - b.neck
    g.spot_weight = 0.0
    if act.moves_focus:
        return

    total = reach = direction = 0.0
    for thing in range(_THINGS):
        off = wrap(g.angles[thing] - neck)
        if g.weights[thing] > 0.0 and abs(off) < half + 0.5 * g.blurs[thing] and g.distances[thing] < 50.0:
            weight = g.weights[thing] * min(g.distances[thing], 20.0)
            if thing == _BALL and distance > p.visible_distance:
                weight *= 20.0
            total, reach, direction = total + weight, reach + weight * g.distances[thing], direction + weight * off
    reach, direction = (reach / total + 0.7, direction / total) if total > 0.0 else (b.focus_distance, 0.0)
    if ball.known and distance < p.visible_distance:  # a far focus point would blur the ball at our feet
        reach = min(reach, 7.0)
    act.focus_distance = min(reach, MAX_FOCUS) - b.focus_distance
    act.focus_direction = clamp(direction, -half, half) - b.focus_direction
    act.moves_focus = abs(act.focus_distance) > 0.05 or (reach > 0.0 and abs(act.focus_direction) > 0.5)


@kernel
def look_at(b: Belief, act: Command, x: float, y: float) -> bool:
    """Aim the neck and the focus at a point, and a free body as far as is needed. True if it will be in view."""
    me, p = b.players[b.me], b.params
    dx, dy, rotation = own_step(b, act)
    dx, dy = x - me.x - dx, y - me.y - dy
    angle = wrap(bearing(dx, dy) - me.body - rotation)
    if act.body == Body.NONE.value and me.frozen == 0:
        rate = turn_rate(p.types[me.type], length(me.vx, me.vy))
        act.body = Body.TURN.value
        act.direction = clamp((angle - clamp(angle, p.minneckang, p.maxneckang)) / rate, p.minmoment, p.maxmoment)
        angle -= act.direction * rate
    neck = clamp(angle, p.minneckang, p.maxneckang)
    act.turns_neck, act.neck = True, neck - b.neck
    act.moves_focus, act.focus_direction = True, -b.focus_direction
    act.focus_distance = min(length(dx, dy), MAX_FOCUS) - b.focus_distance
    return abs(angle - neck) < HALF_CONE - 5.0


@kernel
def search_spot(b: Belief) -> tuple[float, float]:
    """A point in the narrow cone that has gone unseen for longest, or as near to the ball's last place as may be."""
    me, best, best_value = b.players[b.me], 0.0, -1e9
    last = bearing(b.ball.x - me.x, b.ball.y - me.y)
    for first in range(SECTORS):
        angle = (first + 1.5) * SECTOR
        value = -abs(wrap(angle - last)) / 90.0 - abs(wrap(angle - me.body)) / 180.0
        for sector in range(first, first + 4):
            value += min(b.step - b.memory.looked[sector % SECTORS], 9)
        if value > best_value:
            best, best_value = angle, value
    x, y = polar(15.0, best)
    return me.x + x, me.y + y
