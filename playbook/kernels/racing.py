"""Who gets a kicked ball: the race behind every pass, shot, dribble and clearance."""

import math
from typing import Annotated

from playbook.kernels.belief import NEVER, Belief
from playbook.kernels.jit import routine
from playbook.kernels.maths import length, logistic
from playbook.kernels.reach import control_radius, cycles_to
from playbook.pitch import HALF_LENGTH, HALF_WIDTH
from playbook.records import Record
from playbook.snapshot import PLAYERS, TEAM_SIZE

SURE = 4.5  # logits beyond which a player is taken not to matter
SCATTER = 0.022  # radians: the logistic scale of a kicked ball's heading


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
    receivers: Annotated[list[bool], TEAM_SIZE]
    next_look: Annotated[list[int], PLAYERS]  # the next cycle in which each player could matter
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
def _on_target(b: Belief, vx: float, vy: float) -> float:
    """The chance that a ball kicked at (vx, vy) passes between the posts, given a scatter of about two degrees."""
    depth, post = max(HALF_LENGTH - math.copysign(1.0, vx) * b.ball.x, 0.01), 0.5 * b.params.goal_width - 0.15
    heading = math.atan2(vy, abs(vx))
    low, high = math.atan2(-post - b.ball.y, depth), math.atan2(post - b.ball.y, depth)
    return logistic((high - heading) / SCATTER) - logistic((low - heading) / SCATTER)


@routine
def race(b: Belief, r: Race, vx: float, vy: float, head_start: float, limit: int, carried: bool) -> None:
    """Follow a ball that leaves now at (vx, vy), while opponents have had `head_start` cycles.

    With `carried` we take it ourselves in cycle `limit`; otherwise the `receivers` race for it until then.
    """
    x, y, speed = b.ball.x, b.ball.y, length(vx, vy)
    for index in range(PLAYERS):
        racing = index >= TEAM_SIZE or (r.receivers[index] and not carried)
        r.next_look[index] = 1 if racing and b.players[index].known else NEVER
    ours = theirs = -SURE
    had = lost = most = 0.0  # the chances, so far, that we and that they have reached it
    r.kept = r.goal = r.own_goal = r.cycles = r.x = r.y = lost_x = lost_y = failed = 0.0
    r.receiver = nearest = -1
    for n in range(1, limit + 1):
        x, y = x + vx, y + vy
        if abs(x) > HALF_LENGTH:
            scored = (1.0 - had) * (1.0 - lost) * _on_target(b, vx, vy)
            r.goal, r.own_goal = (scored, 0.0) if x > 0.0 else (0.0, scored)
        if abs(x) > HALF_LENGTH or abs(y) > HALF_WIDTH:
            break
        were_ours, were_theirs = ours, theirs
        for index in range(PLAYERS):
            if r.next_look[index] > n:
                continue
            runner = b.runners[index]
            blur = r.blur + r.blur_per_cycle * (0.5 * n if carried else n) + r.blur_per_metre * runner.error
            if index < TEAM_SIZE:
                spare = max(0.0, n - r.our_reaction) - cycles_to(runner, x, y, runner.radius - r.our_care)
                if spare > ours * blur:
                    ours, nearest = spare / blur, index
            else:
                ahead = (x - runner.x) * runner.facing_x + (y - runner.y) * runner.facing_y
                tackles = carried and (n > 2 or ahead > 0.5 or runner.facing_known < 0.6)
                radius = control_radius(runner, x, y) + (r.their_tackle if tackles else r.their_lunge)
                spare = max(0.0, n - r.their_reaction + head_start) - cycles_to(runner, x, y, radius)
                theirs = max(theirs, spare / blur)
            r.next_look[index] = n + 1 + int(max(0.0, -spare - SURE * blur) / (1.3 + 1.1 * speed))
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
        vx, vy, speed = vx * b.params.ball_decay, vy * b.params.ball_decay, speed * b.params.ball_decay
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
