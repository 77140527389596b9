import numpy as np
import pytest

from playbook.experiments.events import Story
from playbook.experiments.measures import measure
from playbook.modes import LEFT, RIGHT, Mode
from playbook.params import Params
from playbook.protocol.game_log import GameLog
from playbook.snapshot import Flag, Snapshot


@pytest.mark.parametrize(
    ("together", "ball", "expected"),
    [(14, (0, 0), (10, 36)), (4, (0, 0), (0, 36)), (14, (-28, 10), (0, 0))],
    ids=["a second marker", "one who passes by", "two who contest the ball"],
)
def test_two_markers_on_one_opponent(together, ball, expected):
    frames = np.zeros(40, Snapshot.dtype)
    frames["mode"], frames["ball"]["x"], frames["ball"]["y"] = Mode.PLAY_ON, *ball
    players = frames["players"]
    for index, place in {1: (-31, 10), 2: (-31, -10), 19: (-30, 10)}.items():
        players["flags"][:, index], players["x"][:, index], players["y"][:, index] = Flag.STANDING, *place
    players["y"][:together, 2] = 11
    log, story = GameLog(("a", "b"), Params(), frames, True), Story([], np.full(40, RIGHT, np.int8))
    assert measure(log, story, LEFT)["double_marking"] == expected
    assert measure(log, story, RIGHT)["marking_cycles"].amount == 0
