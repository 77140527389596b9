"""One step of perception: the senses and our last command turn the old belief into the new one."""

from playbook.commands import Body, Command
from playbook.kernels.ball_filter import ball_is_live, bounce, place, publish_ball, roll, see_ball
from playbook.kernels.belief import NEVER, Belief
from playbook.kernels.estimate import advance, restart, shake
from playbook.kernels.jit import kernel, routine
from playbook.kernels.maths import length
from playbook.kernels.motion import coast
from playbook.kernels.pose import feel_body, localise, publish_pose, reckon
from playbook.kernels.sight import note_view
from playbook.kernels.tracking import drift, obey_referee, publish_player, see_players
from playbook.kernels.truth import believe_truth
from playbook.modes import Mode
from playbook.pitch import PENALTY_AREA_X, PENALTY_AREA_Y
from playbook.senses import OURS, Senses
from playbook.snapshot import PLAYERS


@routine
def _is_restart(mode: int) -> bool:
    return Mode.KICK_OFF.value <= mode <= Mode.GOALIE_CATCH_BALL.value


@routine
def _follow_clock(b: Belief, time: int, kicked: bool) -> None:
    """Make up for a lost call: a stoppage is over when the clock runs, a restart when we kick or its time is up."""
    mode, side = b.mode, -b.mode_side
    taken = kicked and b.mode_age > 0 and mode != Mode.GOAL_KICK.value
    if _is_restart(mode) and (taken or 0 < b.params.drop_ball_time < b.mode_age - 5):
        mode, side = Mode.PLAY_ON.value, 0
    elif time <= b.cycle or b.mode_age < 3:
        return
    elif mode == Mode.GOAL.value:
        mode = Mode.KICK_OFF.value
    elif mode == Mode.BEFORE_KICK_OFF.value:
        first_half = time // max(1, b.params.half_time * 1000 // b.params.simulator_step) % 2 == 0
        mode, side = Mode.KICK_OFF.value, b.side if first_half else -b.side
    elif Mode.OFFSIDE.value <= mode <= Mode.ILLEGAL_DEFENSE.value:
        mode = Mode.INDIRECT_FREE_KICK.value if mode == Mode.BACK_PASS.value else Mode.FREE_KICK.value
    else:
        return
    b.mode, b.mode_side, b.mode_age = mode, side, 0


@routine
def _follow_ball(b: Belief, s: Senses) -> None:
    """Make up for a lost `play_on`: the ball of a restart is seen to roll."""
    r = b.memory.reading
    if not (_is_restart(b.mode) and b.mode_age > 2 and s.ball_count and r.moving):
        return
    along, across = abs(r.vx * r.ux + r.vy * r.uy), abs(r.vy * r.ux - r.vx * r.uy)
    in_area = abs(r.x) > PENALTY_AREA_X - 2.0 and abs(r.y) < PENALTY_AREA_Y + 2.0
    if in_area and b.mode >= Mode.GOAL_KICK.value:
        return
    if max(along - r.speed_along_half, across - r.speed_across_half) > 0.2:
        b.mode, b.mode_side, b.mode_age = Mode.PLAY_ON.value, 0, 0
        restart(b.memory.ball.estimate, r.x, r.y, r.vx, r.vy, r.along_half, r.speed_along_half)


@routine
def _skip(b: Belief, steps: float) -> None:
    """The senses of some cycles never came."""
    pose, ball, decay = b.memory.pose, b.memory.ball, b.params.ball_decay
    shake(pose, 0.25 * steps * steps, 1.0, 0.0)
    pose.cov[10] += 100.0
    if ball_is_live(b):
        advance(ball.estimate, coast(decay, steps), decay**steps)
        shake(ball.estimate, 0.01 * steps, 1.0, 0.3)
        ball.untouched *= 0.8
        b.ball.age += int(steps)


@routine
def _sense(b: Belief, s: Senses, sent: Command) -> None:
    m, me = b.memory, b.players[b.me]
    roll(b, s.body, sent)
    drift(b)
    reckon(b, s.body, sent)
    b.view, b.focus_distance, b.focus_direction = s.body.view, s.body.focus_distance, s.body.focus_direction
    if s.saw:
        x, y = m.pose.mean[0], m.pose.mean[1]
        localise(b, s)
        x, y = m.pose.mean[0] - x, m.pose.mean[1] - y
        if length(x, y) < 0.1 and b.ball.age < 4:  # the ball was placed from where we thought we were
            m.ball.estimate.mean[0] += x
            m.ball.estimate.mean[1] += y
    publish_pose(b, s.body)
    if b.mode != m.mode or (b.mode_age == 0 and _is_restart(b.mode)):
        place(b)
    if s.body.hit_ball and ball_is_live(b):
        bounce(b)
    if s.saw and me.known:
        note_view(b)
        see_players(b, s)
        see_ball(b, s)
        _follow_ball(b, s)
    publish_ball(b)
    if b.mode != Mode.PLAY_ON.value:
        obey_referee(b)
    for index in range(PLAYERS):
        if index != b.me and b.players[index].known:
            publish_player(b, index)


@routine
def _know(b: Belief, s: Senses) -> None:
    """Take the truth, and leave the filters ready for a step without it."""
    m, me, ball = b.memory, b.players[b.me], b.ball
    believe_truth(b, s.truth)
    restart(m.pose, me.x, me.y, me.body + b.neck, 0.0, 0.01, 0.01)
    restart(m.ball.estimate, ball.x, ball.y, ball.vx, ball.vy, 0.01, 0.01)
    m.located, m.ball.held, m.ball.untouched, m.ball.misses = True, False, 1.0, 0
    for index in range(PLAYERS):
        track = b.players[index]
        restart(m.players[index].estimate, track.x, track.y, track.vx, track.vy, 0.01, 0.2)


@kernel
def perceive(b: Belief, s: Senses, sent: Command) -> None:
    m, counts = b.memory, s.body.counts
    if b.step == 0:  # we may have taken over a player whose counters are not at zero
        m.counts, b.cycle = counts, s.body.time
        m.pose.cov[0] = m.pose.cov[5] = 1.0
    kicked = counts.kick != m.counts.kick
    b.step, b.mode_age, b.last_touch_age = b.step + 1, b.mode_age + 1, min(NEVER, b.last_touch_age + 1)
    _follow_clock(b, s.body.time, kicked)
    if s.body.time > b.cycle + 1:
        _skip(b, float(min(s.body.time - b.cycle - 1, 20)))
    b.cycle, m.perfect = s.body.time, s.has_truth
    if s.has_truth:
        feel_body(b, s.body)
        frozen = b.players[b.me].frozen
        _know(b, s)
        b.players[b.me].frozen = frozen
    else:
        _sense(b, s, sent)
        feel_body(b, s.body)
    if sent.body == Body.CATCH.value and b.catch_ban == 0:  # the counter misses attempts that were far off
        b.catch_ban = b.params.catch_ban_cycle - 1
    if kicked and _is_restart(m.mode) and m.mode_side == OURS:
        b.took_restart, b.last_touch, b.last_touch_age = True, b.me, 0
    elif b.last_touch != b.me or b.last_touch_age > 100 or not ball_is_live(b):
        b.took_restart = False
    b.sight_age = 0 if s.saw else b.sight_age + 1
    m.view_wait = 0 if s.saw or m.view_wait + 1 >= b.view else m.view_wait + 1
    m.mode, m.mode_side = b.mode, b.mode_side
    m.counts = counts
