"""What one sighting says about the world, and what the lack of one says."""

import math

from playbook.kernels.belief import Belief
from playbook.kernels.estimate import POSITION, VELOCITY, Estimate, observe_along
from playbook.kernels.jit import routine
from playbook.kernels.maths import RADIANS, bearing, clamp, length, polar, wrap
from playbook.kernels.memory import SECTOR, SECTORS, Reading
from playbook.kernels.vision import log_rounded

HALF_CONE = 30.0  # degrees per unit of view width
_TINY = 0.4  # metres from the focus point within which its rounding error is too small to matter


@routine
def true_distance(b: Belief, reported: float, direction: float, guess: float, doubt: float) -> tuple[float, float]:
    """The mean and variance of the distances that `vision.reported_distance` turns into this report.

    Candidates are spread over the possible distances and over the degree to which the direction was rounded. Where
    separate distances fit, those within about `doubt` of `guess` count for more.
    """
    step, focus = b.params.quantize_step, b.focus_distance
    cos, sin = polar(1.0, direction - b.focus_direction)
    reach = 0.06 + 0.28 * step * (reported + length(reported - focus * cos, focus * sin))
    count = int(clamp(reach * 40.0, 8.0, 40.0))
    start = max(0.02, reported - reach)
    stride = (reported + reach - start) / count
    ratio, edge = math.exp(step), math.exp(0.5 * step)
    rounded = log_rounded(start, step)
    rounded_focus = log_rounded(max(_TINY, length(start - focus * cos, focus * sin)), step)
    total = first = second = offset = 0.0
    for i in range(count):
        d = start + (i + 0.5) * stride
        offset += 0.618 if offset < -0.118 else -0.382
        f = math.sqrt(max(0.0, d * d + focus * focus - 2.0 * d * focus * (cos - sin * offset * RADIANS)))
        while d > rounded * edge:
            rounded *= ratio
        while f > rounded_focus * edge:
            rounded_focus *= ratio
        while max(f, _TINY) * edge < rounded_focus:
            rounded_focus /= ratio
        report = max(0.0, 0.5 * (d + rounded - (f - rounded_focus if f > _TINY else 0.0)))
        off = (abs(report - reported) - 0.05) / (0.25 * stride + 0.003)
        weight = 1.0 if off <= 0.0 else 1.0 / (1.0 + off * off) ** 3
        weight /= (1.0 + ((d - guess) / doubt) ** 2) ** 2
        total, first, second = total + weight, first + weight * d, second + weight * d * d
    mean = first / total
    return mean, max(0.0, second / total - mean * mean) + stride * stride / 12.0


@routine
def read(
    b: Belief,
    reported: float,
    direction: float,
    distance_change: float,
    direction_change: float,
    guess: float,
    doubt: float,
) -> None:
    """Fill `b.memory.reading` from a sighting of the ball or a player."""
    r, me, pose = b.memory.reading, b.players[b.me], b.memory.pose
    distance, variance = true_distance(b, reported, direction, guess, doubt)
    r.ux, r.uy = polar(1.0, pose.mean[2] + direction)
    r.x, r.y = me.x + distance * r.ux, me.y + distance * r.uy
    r.along_half, r.along_noise = math.sqrt(2.4 * variance), 0.2 * variance + 1e-4
    r.across_half = 0.5 * RADIANS * distance + 1e-3
    r.across_noise = pose.cov[10] * (RADIANS * distance) ** 2 + 5e-5
    r.moving = reported > 0.0 and math.isfinite(distance_change + direction_change)
    if r.moving:
        along, across = distance_change / reported * distance, direction_change * RADIANS * distance
        r.vx, r.vy = me.vx + along * r.ux - across * r.uy, me.vy + along * r.uy + across * r.ux
        r.speed_along_half, r.speed_across_half = 0.01 * distance + 1e-3, 0.05 * RADIANS * distance + 1e-3
        r.speed_noise = (along * along + across * across) * (variance / (distance * distance) + 4e-5) + 2e-5


@routine
def fuse(e: Estimate, r: Reading, scale: float, noise: float) -> float:
    """Learn a reading and return the surprise. The estimate's velocity is `scale` times the reading's, with noise."""
    ux, uy = r.ux, r.uy
    surprise = observe_along(e, POSITION, -uy, ux, ux * r.y - uy * r.x, r.across_half, r.across_noise)
    surprise += observe_along(e, POSITION, ux, uy, ux * r.x + uy * r.y, r.along_half, r.along_noise)
    if r.moving:
        vx, vy, noise = scale * r.vx, scale * r.vy, scale * scale * r.speed_noise + noise
        surprise += observe_along(e, VELOCITY, -uy, ux, ux * vy - uy * vx, scale * r.speed_across_half, noise)
        surprise += observe_along(e, VELOCITY, ux, uy, ux * vx + uy * vy, scale * r.speed_along_half, noise)
    return surprise


@routine
def note_view(b: Belief) -> None:
    """Mark the sectors whose middles this see covered."""
    for sector in range(SECTORS):
        if abs(wrap(sector * SECTOR - b.memory.pose.mean[2])) < HALF_CONE * b.view:
            b.memory.looked[sector] = b.step


@routine
def depth_in_view(b: Belief, x: float, y: float) -> float:
    """How many metres a point lies inside what this see covered; negative outside."""
    me = b.players[b.me]
    distance = length(x - me.x, y - me.y)
    inside = HALF_CONE * b.view - abs(wrap(bearing(x - me.x, y - me.y) - b.memory.pose.mean[2]))
    return max(distance * clamp(inside * RADIANS, -1.0, 1.0), b.params.visible_distance - distance)


@routine
def hiding_place(b: Belief, x: float, y: float, recent: int) -> tuple[float, float]:
    """The nearest place to (x, y) that is too far to feel and in a direction not looked in for `recent` steps."""
    me = b.players[b.me]
    angle = bearing(x - me.x, y - me.y)
    face, best, best_cost = b.memory.pose.mean[2], angle, 1e9
    for sector in range(SECTORS):
        cost = abs(wrap(sector * SECTOR - angle)) + 60.0 * max(0, recent - (b.step - b.memory.looked[sector]))
        if cost < best_cost and abs(wrap(sector * SECTOR - face)) > HALF_CONE * b.view:
            best, best_cost = sector * SECTOR, cost
    distance = length(x - me.x, y - me.y) * max(0.7, math.cos((best - angle) * RADIANS))
    dx, dy = polar(max(distance, b.params.visible_distance + 0.3), best)
    return me.x + dx, me.y + dy
