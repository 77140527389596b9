import pytest

from playbook import Vec, load_team
from playbook.modes import LEFT, Mode
from playbook.runtime.player import Player
from playbook.sim.simulator import Simulator
from playbook.snapshot import TEAM_SIZE


class Rig:
    """Players with real senses and the default team's habits, whose bodies the test moves. All in `side`'s frame."""

    def __init__(self, ours, theirs=None, ball=(0, 30), side=LEFT, perfect=False, mode=Mode.PLAY_ON, mode_side=0):
        self.sim, self.side, self.team = Simulator(seed=1, perfect=perfect), side, load_team()
        for body in self.sim.state.players:
            body.flags = 0
        self.players = {n: Player(self.team, side, n, self.sim.params, strict=True) for n in ours}
        for squad, places in ((True, ours), (False, theirs or {})):
            for number, place in places.items():
                self.put(number, place, squad)
        self.put_ball(ball)
        self.calls, self.deaf = self.sim.set_mode(mode, mode_side * side), False
        self.sim.sense()
        self._perceive()

    def index(self, number, ours=True):
        return number - 1 + (0 if ours == (self.side == LEFT) else TEAM_SIZE)

    def body(self, number, ours=True):
        return self.sim.state.players[self.index(number, ours)]

    def put(self, number, place, ours=True):
        body, (x, y, *facing) = self.body(number, ours), place
        body.flags |= 1
        body.x, body.y, body.body = self.side * x, self.side * y, sum(facing) - (0 if self.side == LEFT else 180)

    def put_ball(self, place, velocity=(0, 0)):
        ball = self.sim.state.ball
        ball.x, ball.y, ball.vx, ball.vy = (self.side * value for value in (*place, *velocity))

    def pos(self, number, ours=True):
        body = self.body(number, ours)
        return Vec(body.x, body.y) * self.side

    @property
    def ball(self):
        return Vec(self.sim.state.ball.x, self.sim.state.ball.y) * self.side

    @property
    def ball_velocity(self):
        return Vec(self.sim.state.ball.vx, self.sim.state.ball.vy) * self.side

    def opponent(self, number):
        """His command for the next step."""
        return self.sim.commands[self.index(number, False)]

    def __getitem__(self, number):
        return self.players[number].ctx

    def step(self, steps=1, lost=False):
        """With `lost`, our commands never reach the server."""
        for _ in range(steps):
            for number, player in self.players.items():
                for habit in self.team.habits:
                    habit(player.ctx)
                if not lost:
                    self.sim.commands[self.index(number)] = player.ctx.act
            self.calls = self.sim.step()
            self._perceive()

    def _perceive(self):
        for number, player in self.players.items():
            for call in () if self.deaf else self.calls:
                player.notify(call)
            player.perceive(self.sim.senses[self.index(number)])


@pytest.fixture
def rig():
    return Rig
