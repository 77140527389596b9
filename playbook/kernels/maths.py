"""Angles and vectors for kernels. Angles are in degrees."""

import math

import numpy as np

from playbook.kernels.jit import routine

RADIANS = math.pi / 180.0


@routine
def wrap(angle: float) -> float:
    """The same direction in [-180, 180]."""
    return angle - 360.0 * float(np.rint(angle * (1.0 / 360.0)))


@routine
def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


@routine
def length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


@routine
def bearing(x: float, y: float) -> float:
    return math.atan2(y, x) / RADIANS


@routine
def polar(radius: float, angle: float) -> tuple[float, float]:
    return radius * math.cos(angle * RADIANS), radius * math.sin(angle * RADIANS)


@routine
def rotate(x: float, y: float, angle: float) -> tuple[float, float]:
    cos, sin = polar(1.0, angle)
    return x * cos - y * sin, x * sin + y * cos


@routine
def cap(x: float, y: float, limit: float) -> tuple[float, float]:
    """The vector, shortened to `limit` if it is longer."""
    size = length(x, y)
    return (x, y) if size <= limit else (x * limit / size, y * limit / size)


@routine
def quantise(value: float, step: float) -> float:
    """The nearest multiple of `step`, ties to even."""
    return float(np.rint(value / step)) * step


@routine
def logistic(x: float) -> float:
    return 1.0 / (1.0 + math.exp(-x))
