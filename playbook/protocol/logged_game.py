"""A game as its frames. It stands apart from the log's reader, which needs numba."""

import attrs
import numpy as np

from playbook.params import Params
from playbook.snapshot import Snapshot


@attrs.frozen(eq=False)
class GameLog:
    teams: tuple[str, str]  # left, right; empty for a team that never came
    params: Params
    frames: np.ndarray[tuple[int], np.dtype[np.void]]  # of `Snapshot.dtype`, one for each step; never empty
    finished: bool  # the referee ended the match

    @property
    def score(self) -> tuple[int, int]:
        left, right = self.frames["score"][-1].tolist()
        return left, right

    def snapshot(self, index: int) -> Snapshot:
        return Snapshot.from_buffer_copy(self.frames[index].tobytes())
