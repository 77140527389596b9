"""Soft booleans (Stone and McAllester): truths between 0 and 1, so that a score has no cliffs."""

import math


def soft_less(x: float, y: float, width: float = 1.0) -> float:
    """0.5 when x equals y, 0.88 when x is `width` below it, 0.12 when `width` above."""
    return 0.5 + 0.5 * math.tanh((y - x) / width)


def soft_greater(x: float, y: float, width: float = 1.0) -> float:
    """`soft_less(y, x, width)`."""
    return soft_less(y, x, width)


def soft_if(truth: float, then: float, otherwise: float) -> float:
    """A blend of `then` and `otherwise`."""
    return truth * then + (1.0 - truth) * otherwise


def soft_not(truth: float) -> float:
    """1 - truth."""
    return 1.0 - truth


def soft_and(*truths: float) -> float:
    """The product."""
    return math.prod(truths, start=1.0)


def soft_or(*truths: float) -> float:
    """1 - the product of their opposites."""
    return 1.0 - math.prod((1.0 - truth for truth in truths), start=1.0)
