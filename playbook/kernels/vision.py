"""How the server blurs a distance, for the simulator to apply and for a player to undo."""

import math

import numpy as np

from playbook.kernels.jit import routine
from playbook.kernels.maths import quantise
from playbook.landmarks import LANDMARKS

LANDMARK_XY = np.array(list(LANDMARKS.values()))  # by landmark id, in the server's frame
MAX_FOCUS = 40.0


@routine
def log_rounded(distance: float, step: float) -> float:
    """L(d) = exp(Q(ln d, step))."""
    return math.exp(quantise(math.log(distance + 1e-10), step))


@routine
def reported_distance(distance: float, from_focus: float, step: float) -> float:
    """Q(d - (d - L(d))/2 - (f - L(f))/2, 0.1), for an object d from the observer and f from his focus point."""
    error = distance - log_rounded(distance, step) + from_focus - log_rounded(from_focus, step)
    return quantise(max(0.0, distance - 0.5 * error), 0.1)
