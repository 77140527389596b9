"""A Gaussian over four numbers, updated by readings that are known to lie in an interval."""

import math
from typing import Annotated

from playbook.kernels.jit import routine
from playbook.records import Record

POSITION, VELOCITY = 0, 2  # where each pair starts in an estimate


class Estimate(Record):
    """(x, y, vx, vy) of a moving thing, or (x, y, face, unused) of oneself."""

    mean: Annotated[list[float], 4]
    cov: Annotated[list[float], 16]  # row by row


@routine
def restart(e: Estimate, x: float, y: float, vx: float, vy: float, error: float, velocity_error: float) -> None:
    e.mean[0], e.mean[1], e.mean[2], e.mean[3] = x, y, vx, vy
    for i in range(16):
        e.cov[i] = 0.0
    e.cov[0] = e.cov[5] = error * error
    e.cov[10] = e.cov[15] = velocity_error * velocity_error


@routine
def assign(e: Estimate, source: Estimate) -> None:
    for i in range(4):
        e.mean[i] = source.mean[i]
    for i in range(16):
        e.cov[i] = source.cov[i]


@routine
def spread(e: Estimate, pair: int) -> float:
    """One standard deviation along an axis, of the POSITION or the VELOCITY."""
    return math.sqrt(max(0.0, 0.5 * (e.cov[5 * pair] + e.cov[5 * pair + 5])))


@routine
def advance(e: Estimate, travel: float, decay: float) -> None:
    """x += travel * v, then v *= decay."""
    mean, cov = e.mean, e.cov
    for i in range(2):
        mean[i] += travel * mean[i + 2]
        mean[i + 2] *= decay
    for i in range(8):
        cov[i] += travel * cov[i + 8]
        cov[i + 8] *= decay
    for row in range(4):
        for i in range(4 * row, 4 * row + 2):
            cov[i] += travel * cov[i + 2]
            cov[i + 2] *= decay


@routine
def shake(e: Estimate, variance: float, travel: float, decay: float) -> None:
    """Allow for a random push w, of that variance per axis, which added travel * w to x and decay * w to v."""
    for i in range(2):
        e.cov[5 * i] += variance * travel * travel
        e.cov[5 * i + 2] += variance * travel * decay
        e.cov[5 * i + 8] += variance * travel * decay
        e.cov[5 * i + 10] += variance * decay * decay


@routine
def observe(e: Estimate, h0: float, h1: float, h2: float, h3: float, miss: float, half: float, noise: float) -> float:
    """Learn that h . (state - mean), plus Gaussian noise of that variance, lies within `half` of `miss`.

    The server rounds rather than scatters, so a reading that the estimate already satisfies teaches nothing. The
    estimate takes the moments of the truncated Gaussian. The result is the surprise, -2 ln(probability).
    """
    cov = e.cov
    gain = (
        cov[0] * h0 + cov[1] * h1 + cov[2] * h2 + cov[3] * h3,
        cov[4] * h0 + cov[5] * h1 + cov[6] * h2 + cov[7] * h3,
        cov[8] * h0 + cov[9] * h1 + cov[10] * h2 + cov[11] * h3,
        cov[12] * h0 + cov[13] * h1 + cov[14] * h2 + cov[15] * h3,
    )
    variance = max(gain[0] * h0 + gain[1] * h1 + gain[2] * h2 + gain[3] * h3, 0.0) + noise + 1e-12
    sigma = math.sqrt(variance)
    low, high = (abs(miss) - half) / sigma, (abs(miss) + half) / sigma
    if low < -2.5:
        return 0.0
    if half < sigma:  # so narrow that it may as well be a Gaussian
        variance += half * half / 3.0
        pull, shrink = miss / variance, 1.0 / variance
        surprise = miss * pull + math.log(0.5 * math.pi * variance / (half * half))
    elif low > 4.0:  # far outside: the nearer edge is all that counts
        pull, shrink = math.copysign(low + 1.0 / low, miss) / sigma, 0.95 / variance
        surprise = low * low + 4.7
    else:
        mass = 0.5 * (math.erfc(low * math.sqrt(0.5)) - math.erfc(high * math.sqrt(0.5)))
        scale = 1.0 / (math.sqrt(2.0 * math.pi) * mass)
        at_low, at_high = scale * math.exp(-0.5 * low * low), scale * math.exp(-0.5 * high * high)
        shift = at_low - at_high
        pull = math.copysign(shift, miss) / sigma
        shrink = (shift * shift + high * at_high - low * at_low) / variance
        surprise = -2.0 * math.log(mass)
    for i in range(4):
        e.mean[i] += gain[i] * pull
        for j in range(4):
            cov[4 * i + j] -= gain[i] * gain[j] * shrink
    return surprise


@routine
def observe_along(e: Estimate, pair: int, ux: float, uy: float, value: float, half: float, noise: float) -> float:
    """`observe` the component of the POSITION or the VELOCITY along the unit vector u."""
    miss = value - ux * e.mean[pair] - uy * e.mean[pair + 1]
    on = 1.0 if pair == POSITION else 0.0
    return observe(e, on * ux, on * uy, (1.0 - on) * ux, (1.0 - on) * uy, miss, half, noise)


@routine
def blend(e: Estimate, other: Estimate, share: float) -> None:
    """Take the mean and covariance of the mixture in which `other` has that share."""
    for i in range(4):
        for j in range(4):
            apart = (other.mean[i] - e.mean[i]) * (other.mean[j] - e.mean[j])
            e.cov[4 * i + j] += share * (other.cov[4 * i + j] - e.cov[4 * i + j] + (1.0 - share) * apart)
    for i in range(4):
        e.mean[i] += share * (other.mean[i] - e.mean[i])
