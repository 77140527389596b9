import numpy as np
import pytest

from playbook import Mode, load_team
from playbook.experiments.belief_error import belief_errors, mean_errors
from playbook.kernels.belief import Belief
from playbook.modes import LEFT, RIGHT
from playbook.sim.match import Match
from playbook.snapshot import Snapshot


def test_the_definition():
    truth, belief = Snapshot(mode=Mode.PLAY_ON), Belief()
    truth.players[12].x, truth.ball.x, truth.ball.vx = 10, 10.5, 1
    for index, x in ((3, 15), (4, 28), (5, 40)):
        truth.players[index].flags, truth.players[index].x = 1, x
    belief.players[1].x, belief.ball.x, belief.ball.vx = -10.1, -10.7, -0.7
    belief.players[20].known, belief.players[20].x = True, -16
    errors = belief_errors(np.frombuffer(truth, Snapshot.dtype), np.frombuffer(belief, Belief.dtype), RIGHT, 2)
    assert mean_errors([errors]) == pytest.approx({"self": 0.1, "ball": 0.2, "ball_velocity": 0.3, "opponents": 5.5})
    assert set(mean_errors([]).values()) == {None}


def test_beliefs_in_a_match_are_sharp():
    team, truth, beliefs = load_team(), bytearray(), bytearray()

    def note(match):
        truth.extend(bytes(match.sim.state))
        for player in match.players:
            beliefs.extend(bytes(player.belief))

    Match(team, team, seed=1, strict=True).play(200, note)
    truth, beliefs = np.frombuffer(truth, Snapshot.dtype), np.frombuffer(beliefs, Belief.dtype).reshape(-1, 2, 11)
    errors = mean_errors(
        belief_errors(truth, beliefs[:, half, n], side, n + 1)
        for half, side in enumerate((LEFT, RIGHT))
        for n in range(11)
    )
    limits = {"self": 0.03, "ball": 0.25, "ball_velocity": 0.14, "opponents": 0.7}  # loose, for so short a match
    assert all(errors[key] < limit for key, limit in limits.items()), errors
