"""Who gets a kicked ball: the race behind every pass, shot, dribble and clearance."""

import math
from typing import Annotated

from numba.cpython.unsafe.numbers import trailing_zeros

from playbook.kernels.belief import HORIZON, Belief, Runner
from playbook.kernels.jit import routine
from playbook.kernels.maths import length, logistic
from playbook.kernels.reach import control_radius, cycles_to
from playbook.pitch import HALF_LENGTH, HALF_WIDTH
from playbook.records import Record
from playbook.snapshot import PLAYERS, TEAM_SIZE

SURE = 4.5  # logits beyond which a player is taken not to matter
POST = 0.15  # metres by which the ball's centre must clear a post's


class Race(Record):
    """How players are thought to react, who takes part, and the outcome of the latest `race`.

    A player's chance at the ball in cycle n is logistic((n - reaction - cycles he needs) / blur), where
    blur = blur + blur_per_cycle * n + blur_per_metre * the error of his position.
    """

    our_reaction: float = 1.3
    their_reaction: float = 1.0
    blur: float = 0.16
    blur_per_cycle: float = 0.045
    blur_per_metre: float = 0.4
    their_lunge: float = 0.1  # metres added to an opponent's reach, for tackles
    their_tackle: float = 0.5  # the same for a ball that is carried: they tackle a dribbler whenever they can
    our_care: float = 0.2  # metres taken from a team-mate's reach
    scatter: float = 0.022  # radians: the logistic scale of the ball's heading, as far as hitting the goal goes
    receivers: Annotated[list[bool], TEAM_SIZE]
    due: Annotated[list[int], HORIZON + 1]  # by cycle, a bit for each player who could next matter then
    # The outcome:
    kept: float  # the chance that one of us gets it, or that it is still free at the limit
    goal: float
    own_goal: float
    receiver: int  # index, or -1
    cycles: float  # when and where we get it
    x: float
    y: float
    lost_x: float  # where they get it
    lost_y: float


@routine
def _on_target(b: Belief, vx: float, vy: float, scatter: float) -> float:
    """The chance that a ball kicked at (vx, vy) passes between the posts."""
    depth, post = max(HALF_LENGTH - math.copysign(1.0, vx) * b.ball.x, 0.01), 0.5 * b.params.goal_width
    heading = math.atan2(vy, abs(vx))
    low = math.atan2(-post - b.ball.y, depth) + POST / length(post + b.ball.y, depth)
    high = math.atan2(post - b.ball.y, depth) - POST / length(post - b.ball.y, depth)
    return max(0.0, logistic((high - heading) / scatter) - logistic((low - heading) / scatter))


@routine
def _cycles_to_make_up(runner: Runner, short: float, x: float, y: float, vx: float, vy: float) -> int:
    """Cycles in which he cannot make up for being `short`. A rolling ball never nears him faster than it does now."""
    dx, dy = runner.x - x, runner.y - y
    way = length(dx, dy)
    return int(max(0.0, short) * way / (1.3 * way + 1.1 * max(0.0, dx * vx + dy * vy) + 1e-6))


@routine
def _call_up(b: Belief, r: Race, vx: float, vy: float, head_start: float, carried: bool) -> None:
    """Enter each player for the first cycle in which he could matter, going by his way to the ball's line."""
    for n in range(HORIZON):
        r.due[n] = 0
    speed = length(vx, vy) + 1e-6
    ux, uy = vx / speed, vy / speed
    for index in range(TEAM_SIZE if carried else 0, PLAYERS):
        runner = b.runners[index]
        if b.players[index].known and (index >= TEAM_SIZE or r.receivers[index]):
            dx, dy = runner.x - b.ball.x, runner.y - b.ball.y
            along, aside = dx * ux + dy * uy, abs(dx * uy - dy * ux)
            slack = runner.radius + r.their_tackle + head_start + SURE * (r.blur + r.blur_per_metre * runner.error)
            pace = runner.speed * (1.0 + 0.5 * SURE * r.blur_per_cycle)
            first = max((max(aside, -along) - slack) / pace, (along - slack) / (pace + speed), 0.0)
            r.due[min(1 + int(first), HORIZON)] |= 1 << index


@routine
def race(b: Belief, r: Race, vx: float, vy: float, head_start: float, limit: int, carried: bool) -> None:
    """Follow a ball that leaves now at (vx, vy), while opponents have had `head_start` cycles.

    With `carried` we take it ourselves in cycle `limit`; otherwise the `receivers` race for it until then.
    """
    x, y, limit = b.ball.x, b.ball.y, min(limit, HORIZON - 1)
    _call_up(b, r, vx, vy, head_start, carried)
    ours = theirs = -SURE
    had = lost = most = 0.0  # the chances, so far, that we and that they have reached it
    r.kept = r.goal = r.own_goal = r.cycles = r.x = r.y = lost_x = lost_y = failed = 0.0
    r.receiver = nearest = -1
    for n in range(1, limit + 1):
        x, y = x + vx, y + vy
        if abs(x) > HALF_LENGTH:
            scored = (1.0 - had) * (1.0 - lost) * _on_target(b, vx, vy, r.scatter)
            r.goal, r.own_goal = (scored, 0.0) if x > 0.0 else (0.0, scored)
        if abs(x) > HALF_LENGTH or abs(y) > HALF_WIDTH:
            break
        were_ours, were_theirs = ours, theirs
        due = r.due[n]
        while due:
            index, due = trailing_zeros(due), due & (due - 1)
            runner = b.runners[index]
            blur = r.blur + r.blur_per_cycle * (0.5 * n if carried else n) + r.blur_per_metre * runner.error
            if index < TEAM_SIZE:
                spare = max(0.0, n - r.our_reaction) - cycles_to(runner, x, y, runner.radius - r.our_care)
                if spare > ours * blur:
                    ours, nearest = spare / blur, index
                short = min(ours, 0.0) * blur - spare
            else:
                ahead = (x - runner.x) * runner.facing_x + (y - runner.y) * runner.facing_y
                tackles = carried and (n > 2 or ahead > 0.5 or runner.facing_known < 0.6)
                radius = control_radius(runner, x, y) + (r.their_tackle if tackles else r.their_lunge)
                spare = max(0.0, n - r.their_reaction + head_start) - cycles_to(runner, x, y, radius)
                theirs = max(theirs, spare / blur)
                short = min(theirs, 0.0) * blur - spare
            r.due[min(n + 1 + _cycles_to_make_up(runner, short, x, y, vx, vy), HORIZON)] |= 1 << index
        if theirs > were_theirs:
            share = (logistic(theirs) - lost) * (1.0 - had)
            lost, failed, lost_x, lost_y = logistic(theirs), failed + share, lost_x + share * x, lost_y + share * y
        if ours > were_ours or (carried and n == limit):
            inside = min(HALF_LENGTH - abs(x), HALF_WIDTH - abs(y))
            reached = 1.0 if carried else logistic(ours)
            share = (reached - had) * (1.0 - lost) * (1.0 if inside > 4.0 else logistic(inside / (0.1 + 0.04 * n)))
            had, r.kept = reached, r.kept + share
            r.cycles, r.x, r.y = r.cycles + share * n, r.x + share * x, r.y + share * y
            if share > most:
                most, r.receiver = share, nearest
        if (1.0 - had) * (1.0 - lost) < 0.006:
            break
        vx, vy = vx * b.params.ball_decay, vy * b.params.ball_decay
    r.cycles, r.x, r.y = (r.cycles / r.kept, r.x / r.kept, r.y / r.kept) if r.kept > 1e-6 else (float(limit), x, y)
    rest = max(1e-6, 1.0 - r.kept - failed)
    r.lost_x, r.lost_y = (lost_x + rest * x) / (failed + rest), (lost_y + rest * y) / (failed + rest)


@routine
def lane(b: Belief, x: float, y: float, to_x: float, to_y: float, speed: float, head_start: float) -> float:
    """A quick, closed-form chance that no opponent cuts a ball sent from (x, y) to (to_x, to_y) at `speed`.

    The ball needs about s/v * (1 + u/2 + u^2) cycles for s metres, where u = s * (1 - decay) / v.
    """
    distance = length(to_x - x, to_y - y) + 1e-6
    ux, uy = (to_x - x) / distance, (to_y - y) / distance
    worst = -math.inf
    for index in range(TEAM_SIZE, PLAYERS):
        if not b.players[index].known:
            continue
        runner = b.runners[index]
        along, aside = (runner.x - x) * ux + (runner.y - y) * uy, abs((runner.x - x) * uy - (runner.y - y) * ux)
        s = min(max(along + 0.4 * aside, min(speed, distance)), distance)
        u = s * (1.0 - b.params.ball_decay) / speed
        cycles = s / speed * (1.0 + 0.5 * u + u * u)
        run = (length(s - along, aside) - control_radius(runner, x + ux * s, y + uy * s)) / runner.speed
        needed = run + min(1.2, max(0.0, run)) + runner.delay
        worst = max(worst, (cycles - 1.0 + head_start - needed) / (0.35 + 0.05 * cycles + 0.4 * runner.error))
    return logistic(-max(worst, -20.0))
