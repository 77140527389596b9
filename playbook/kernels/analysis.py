"""What follows from a belief each cycle: the ball's path, the intercept table and the offside lines."""

from playbook.kernels.belief import HORIZON, NEVER, Belief, Runner
from playbook.kernels.jit import kernel, routine
from playbook.kernels.maths import length, wrap
from playbook.kernels.reach import control_radius, cycles_to, prepare_runner
from playbook.pitch import HALF_LENGTH, HALF_WIDTH
from playbook.snapshot import PLAYERS, TEAM_SIZE


@routine
def _lay_path(b: Belief) -> None:
    x, y, vx, vy = b.ball.x, b.ball.y, b.ball.vx, b.ball.vy
    b.path_length = HORIZON
    for n in range(HORIZON):
        b.path_x[n], b.path_y[n] = x, y
        if 0 < n < b.path_length and (abs(x) > HALF_LENGTH + 0.5 or abs(y) > HALF_WIDTH + 0.5):
            b.path_length = n
        x, y, vx, vy = x + vx, y + vy, vx * b.params.ball_decay, vy * b.params.ball_decay


@routine
def _intercept(b: Belief, runner: Runner) -> float:
    """The first cycle at which he is at the ball, less the share of a cycle that he has to spare."""
    closing = runner.speed + length(b.ball.vx, b.ball.vy)
    n = max(1, int((length(b.ball.x - runner.x, b.ball.y - runner.y) - 1.5) / closing))
    while n < b.path_length:
        x, y = b.path_x[n], b.path_y[n]
        late = cycles_to(runner, x, y, control_radius(runner, x, y)) - n
        if late <= 0.0:
            return n + max(late, -0.99)
        n += 1
    last = b.path_length - 1
    return max(cycles_to(runner, b.path_x[last], b.path_y[last], runner.radius), last + 1.0)


@routine
def _offside_line(b: Belief, first: int, sign: float) -> float:
    """The line set by the team whose tracks start at `first` and whose goal is at sign * x > 0."""
    if not b.params.use_offside:
        return sign * HALF_LENGTH
    deepest, second, goalie_seen, missing = 0.0, 0.0, False, False
    for index in range(first, first + TEAM_SIZE):
        track = b.players[index]
        if track.known:
            goalie_seen |= track.goalie
            deepest, second = max(deepest, sign * track.x), max(second, min(deepest, sign * track.x))
        else:
            missing |= track.age >= NEVER and not track.sent_off
    if missing and not goalie_seen and deepest < 45.0:  # their goalie is the one we have not seen
        second = deepest
    return sign * max(second, sign * b.ball.x if b.ball.known else 0.0)


@kernel
def analyse(b: Belief) -> None:
    _lay_path(b)
    me = b.players[b.me]
    b.first_ours = b.first_mate = b.first_theirs = -1
    b.opponent_distance = ours = mate = theirs = float(NEVER)
    for index in range(PLAYERS):
        track, runner = b.players[index], b.runners[index]
        track.ball_distance, track.intercept, track.can_kick = NEVER, NEVER, False
        if not track.known:
            continue
        prepare_runner(b, track, index < TEAM_SIZE, runner)
        if index >= TEAM_SIZE:
            b.opponent_distance = min(b.opponent_distance, length(track.x - me.x, track.y - me.y))
        if not b.ball.known:
            continue
        track.ball_distance = length(b.ball.x - track.x, b.ball.y - track.y)
        track.can_kick = track.ball_distance <= runner.radius - (0.01 if index == b.me else 0.0) and track.frozen == 0
        track.intercept = 0.0 if track.can_kick else _intercept(b, runner)
        if index >= TEAM_SIZE:
            if track.intercept < theirs:
                b.first_theirs, theirs = index, track.intercept
            continue
        if index != b.me and track.intercept < mate:
            b.first_mate, mate = index, track.intercept
        if track.intercept < ours:
            b.first_ours, ours = index, track.intercept
    b.we_have_ball = ours < NEVER and ours <= theirs
    b.offside_line = _offside_line(b, TEAM_SIZE, 1.0)
    b.their_offside_line = _offside_line(b, 0, -1.0)


@kernel
def turn_round(b: Belief) -> None:
    """Turn the ball and the players by 180 degrees about the centre spot."""
    ball = b.ball
    ball.x, ball.y, ball.vx, ball.vy = -ball.x, -ball.y, -ball.vx, -ball.vy
    for track in b.players:
        track.x, track.y, track.vx, track.vy = -track.x, -track.y, -track.vx, -track.vy
        track.body = wrap(track.body + 180.0)
