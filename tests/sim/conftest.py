import pytest

from playbook.modes import Mode
from playbook.params import Params
from playbook.sim.simulator import Simulator
from playbook.snapshot import Flag


class Pitch(Simulator):
    """A simulator with only the players that a test places, and no noise unless it asks."""

    def __init__(self, ball=(0, 0), players=None, mode=Mode.PLAY_ON, side=0, seed=0, time=1, **values):
        params = Params(**{"ball_rand": 0.0, "player_rand": 0.0} | values)
        params.types[0].kick_rand = 0.0
        super().__init__(params, seed)
        self.state.time = time
        self.ball, self.players = self.state.ball, self.state.players
        self.ball.x, self.ball.y, self.ball.vx, self.ball.vy = (*ball, 0, 0)[:4]
        for index, player in enumerate(self.players):
            if index in (players or {}):
                player.x, player.y, player.body = (*players[index], player.body)[:3]
            else:
                player.flags = 0
        self.set_mode(mode, side)

    def run(self, steps=1):
        return [call.text for _ in range(steps) for call in self.step()]

    def until_call(self, most=300):
        """The next calls, and how many steps they took."""
        for steps in range(1, most + 1):
            if calls := self.run():
                return calls, steps
        return [], most

    def has(self, index, flag: Flag):
        return bool(self.players[index].flags & flag)


@pytest.fixture
def pitch():
    return Pitch
