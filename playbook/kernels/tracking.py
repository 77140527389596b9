"""One track per shirt: sightings are matched to tracks in the see's fixed order, and unseen players drift."""

import math

from playbook.kernels.belief import NEVER, Belief
from playbook.kernels.estimate import POSITION, VELOCITY, advance, assign, observe_along, restart, shake, spread
from playbook.kernels.jit import routine
from playbook.kernels.maths import cap, clamp, length, polar, wrap
from playbook.kernels.sight import depth_in_view, fuse, hiding_place, read
from playbook.modes import Mode
from playbook.pitch import CENTRE_CIRCLE, HALF_LENGTH, HALF_WIDTH
from playbook.senses import OURS, UNKNOWN, PlayerSighting, Senses
from playbook.snapshot import PLAYERS, TEAM_SIZE

PERSISTENCE = 0.91  # the share of a stride that is repeated in the next step
STRIDE_NOISE = 0.2  # metres per axis by which a stride differs from that
FOLLOW_X, FOLLOW_Y = 0.6, 0.3  # how far a field player's place moves with the ball
MAX_ERROR = 10.0
FORGET_AFTER_MISSES = 6
_IMPOSSIBLE = 1e6


@routine
def _ball_shift(b: Belief, index: int) -> tuple[float, float]:
    """The part of a player's place that follows the ball."""
    if b.players[index].goalie:
        return 0.03 * b.ball.x, 0.15 * b.ball.y
    return FOLLOW_X * (b.ball.x + 4.0 * b.ball.vx), FOLLOW_Y * (b.ball.y + 4.0 * b.ball.vy)


@routine
def _likely_stride(b: Belief, index: int) -> tuple[float, float]:
    """Where he would run, had we not seen him move: for the ball if he is first to it, else to his place."""
    track, m = b.players[index], b.memory.players[index]
    if track.frozen or not b.ball.known:
        return 0.0, 0.0
    if b.mode == Mode.PLAY_ON.value and (index == b.first_theirs or index == b.first_ours):
        n = min(int(track.intercept) + 1, b.path_length - 1)
        return cap(0.7 * (b.path_x[n] - track.x), 0.7 * (b.path_y[n] - track.y), 0.9)
    x, y = _ball_shift(b, index)
    return cap(0.15 * (m.home_x + x - track.x), 0.15 * (m.home_y + y - track.y), 0.7)


@routine
def drift(b: Belief) -> None:
    """Move every other player on by one step."""
    for index in range(PLAYERS):
        track, e = b.players[index], b.memory.players[index].estimate
        if index == b.me or not track.known:
            continue
        x, y = _likely_stride(b, index)
        keep = 0.4 if track.frozen else PERSISTENCE
        x, y = (1.0 - keep) * x, (1.0 - keep) * y
        advance(e, keep, keep)
        e.mean[0], e.mean[1], e.mean[2], e.mean[3] = e.mean[0] + x, e.mean[1] + y, e.mean[2] + x, e.mean[3] + y
        shake(e, (0.02 if track.frozen else STRIDE_NOISE) ** 2, 1.0, 1.0)
        if track.error > MAX_ERROR:
            restart(e, e.mean[0], e.mean[1], e.mean[2], e.mean[3], MAX_ERROR - 0.5, 0.4)
        track.age, track.body_age = min(NEVER, track.age + 1), min(NEVER, track.body_age + 1)
        track.frozen = max(0, track.frozen - 1)


@routine
def obey_referee(b: Belief) -> None:
    """Keep unseen players where the rules of a restart put them."""
    for index in range(PLAYERS):
        track, e = b.players[index], b.memory.players[index].estimate
        team = OURS if index < TEAM_SIZE else -OURS
        if index == b.me or not track.known or track.age == 0:
            continue
        if b.mode == Mode.KICK_OFF.value or b.mode == Mode.BEFORE_KICK_OFF.value:
            if team * e.mean[0] > 0.5:
                restart(e, -team * 15.0, e.mean[1], 0.0, 0.0, MAX_ERROR, 0.3)
        elif Mode.KICK_IN.value <= b.mode <= Mode.GOALIE_CATCH_BALL.value and team != b.mode_side and b.ball.known:
            x, y = e.mean[0] - b.ball.x, e.mean[1] - b.ball.y
            distance = length(x, y)
            if 0.0 < distance < CENTRE_CIRCLE - 1.0:
                scale = CENTRE_CIRCLE / distance
                restart(e, b.ball.x + x * scale, b.ball.y + y * scale, 0.0, 0.0, track.error + 1.0, 0.3)


@routine
def _misfit(b: Belief, index: int, x: float, y: float, blur: float) -> float:
    """-ln of the density of his track at (x, y), with a heavy tail, since tracks are sometimes mixed up."""
    track, e = b.players[index], b.memory.players[index].estimate
    if not track.known:
        far_from_goal = length(x - (HALF_LENGTH if index >= TEAM_SIZE else -HALF_LENGTH), y) > 12.0
        return 9.0 if far_from_goal == track.goalie else 7.0
    variance = 0.5 * (e.cov[0] + e.cov[5]) + blur * blur
    off = 1.0 + ((x - e.mean[0]) ** 2 + (y - e.mean[1]) ** 2) / (5.0 * variance)
    return min(math.log(variance * off * off * off), 14.0)


@routine
def _match(b: Belief, s: Senses) -> None:
    """Give each sighting a track, by the cheapest alignment that keeps the server's order: left 1-11, right 1-11."""
    m, me, count = b.memory, b.players[b.me], s.player_count
    for i in range(count + 1):
        m.costs[i] = 0.0 if i == 0 else _IMPOSSIBLE * i
    for i in range(count):
        x, y = polar(s.players[i].distance, m.pose.mean[2] + s.players[i].direction)
        m.spots[2 * i], m.spots[2 * i + 1] = me.x + x, me.y + y
    shift = 0 if b.side > 0 else TEAM_SIZE
    for slot in range(PLAYERS):
        index = (slot + shift) % PLAYERS
        m.taken[slot] = 0
        if index == b.me or b.players[index].sent_off:
            continue
        for i in range(min(count - 1, slot), -1, -1):  # costs[i] is that of placing the first i sightings
            seen, cost = s.players[i], m.costs[i]
            if seen.team != UNKNOWN and (seen.team == OURS) != (index < TEAM_SIZE):
                continue
            if seen.number == 0 and cost < m.costs[i + 1] + 3.0:
                cost += _misfit(b, index, m.spots[2 * i], m.spots[2 * i + 1], 0.3 + 0.025 * seen.distance)
            elif seen.number != index % TEAM_SIZE + 1:
                continue
            if cost < m.costs[i + 1]:
                m.costs[i + 1] = cost
                m.taken[slot] |= 1 << i
    slot = PLAYERS - 1
    for i in range(count - 1, -1, -1):
        last = slot
        while slot >= 0 and not m.taken[slot] >> i & 1:
            slot -= 1
        m.match[i] = (slot + shift) % PLAYERS if slot >= 0 else -1
        slot = slot - 1 if slot >= 0 else last


@routine
def _unmask(b: Belief, index: int, x: float, y: float) -> None:
    """His number is read far from his track. A track that was only a guess and lies here was he: swap the two."""
    first = index - index % TEAM_SIZE
    best, best_misfit = index, min(_misfit(b, index, x, y, 0.7) - 3.0, 4.0)
    for other in range(first, first + TEAM_SIZE):
        guess = b.memory.players[other]
        if other != b.me and b.players[other].known and not guess.certain and guess.seen_step < b.step:
            misfit = _misfit(b, other, x, y, 0.7)
            if misfit < best_misfit:
                best, best_misfit = other, misfit
    if best != index:
        his, wrong = b.memory.players[index], b.memory.players[best]
        assign(wrong.estimate, his.estimate)
        shake(wrong.estimate, 9.0, 1.0, 0.0)
        b.players[best].known, b.players[best].age = b.players[index].known, b.players[index].age
        b.players[index].known = False


@routine
def learn_player(b: Belief, index: int, age: int) -> None:
    """Learn `b.memory.reading` as this player's."""
    track, m, r = b.players[index], b.memory.players[index], b.memory.reading
    e = m.estimate
    fresh = not track.known
    room = 4.0 * spread(e, POSITION) + 2.0 * r.along_half + 3.0 * math.sqrt(r.along_noise) + 0.5
    if fresh or length(r.x - e.mean[0], r.y - e.mean[1]) > room:
        restart(e, r.x, r.y, 0.0, 0.0, MAX_ERROR, 0.4)
    fuse(e, r, 1.0 / b.params.types[track.type].player_decay, 0.01)
    e.mean[2], e.mean[3] = cap(e.mean[2], e.mean[3], 1.1)
    x, y = _ball_shift(b, index)
    rate = 1.0 if fresh else min(0.8, 0.05 + 0.06 * track.age)
    m.home_x += rate * (e.mean[0] + 3.0 * e.mean[2] - x - m.home_x)
    m.home_y += rate * (e.mean[1] + 3.0 * e.mean[3] - y - m.home_y)
    track.known, track.age, m.misses = True, min(age, track.age), 0


@routine
def _see_player(b: Belief, index: int, seen: PlayerSighting) -> None:
    track, m, me = b.players[index], b.memory.players[index], b.players[b.me]
    e, r = m.estimate, b.memory.reading
    guess, doubt = length(e.mean[0] - me.x, e.mean[1] - me.y), 0.3 + 3.0 * spread(e, POSITION) if track.known else 100.0
    read(b, seen.distance, seen.direction, seen.distance_change, seen.direction_change, guess, doubt)
    if seen.number:
        if not m.certain or track.age > 5:
            _unmask(b, index, r.x, r.y)
        if seen.goalie and not track.goalie:
            for other in range(index - index % TEAM_SIZE, index - index % TEAM_SIZE + TEAM_SIZE):
                b.players[other].goalie = False
        track.goalie = seen.goalie
    unseen = b.step - m.seen_step
    learn_player(b, index, 0)
    m.seen_step, m.certain = b.step, seen.number > 0
    if math.isfinite(seen.body):
        track.body, track.body_age = wrap(b.memory.pose.mean[2] + seen.body), 0
        x, y = polar(1.0, track.body + 90.0)
        observe_along(e, VELOCITY, x, y, 0.0, 0.01, 0.025)  # players mostly run the way they face
    if seen.team == UNKNOWN:
        return
    began = seen.tackling and track.frozen == 0 and unseen > 0
    if began:
        track.frozen = max(1, b.params.tackle_cycles - 1 - min(unseen - 1, 8) // 2)
    elif not seen.tackling:
        track.frozen = 0
    ball = b.memory.ball
    if (seen.kicked or began) and length(r.x - b.ball.x, r.y - b.ball.y) < 2.5 + b.ball.error + r.along_half:
        ball.touch[0], ball.toucher, ball.untouched = 1.0, index, min(ball.untouched, 0.1)


@routine
def see_players(b: Belief, s: Senses) -> None:
    _match(b, s)
    for i in range(s.player_count):
        if b.memory.match[i] >= 0:
            _see_player(b, b.memory.match[i], s.players[i])
    for index in range(PLAYERS):
        track, m = b.players[index], b.memory.players[index]
        if index == b.me or not track.known or m.seen_step == b.step:
            continue
        e = m.estimate
        depth = depth_in_view(b, e.mean[0], e.mean[1])
        if depth > 0.0:  # a ghost: he is not where we just looked
            error = spread(e, POSITION)
            x, y = hiding_place(b, e.mean[0], e.mean[1], min(track.age, 4))
            moved = length(x - e.mean[0], y - e.mean[1])
            if depth < error:  # just over the edge
                x, y = cap(x - e.mean[0], y - e.mean[1], depth + 0.5 * error)
                e.mean[0], e.mean[1] = e.mean[0] + x, e.mean[1] + y
                continue
            restart(e, x, y, 0.0, 0.0, min(error + 0.5 * moved, MAX_ERROR), 0.4)
            m.misses += 1
            track.known = m.misses < FORGET_AFTER_MISSES


@routine
def publish_player(b: Belief, index: int) -> None:
    track, e = b.players[index], b.memory.players[index].estimate
    decay = b.params.types[track.type].player_decay
    e.mean[0] = track.x = clamp(e.mean[0], -HALF_LENGTH - 5.0, HALF_LENGTH + 5.0)
    e.mean[1] = track.y = clamp(e.mean[1], -HALF_WIDTH - 5.0, HALF_WIDTH + 5.0)
    track.vx, track.vy, track.error = decay * e.mean[2], decay * e.mean[3], spread(e, POSITION)
