import pytest

from playbook import Team, TeamState
from playbook.modes import LEFT
from playbook.params import Params
from playbook.runtime.player import Player
from playbook.senses import Call, Senses
from playbook.snapshot import Flag


class Bench:
    """One player on a pitch where nothing moves, ten metres from the ball."""

    def __init__(self, *plans, team=None, side=LEFT, strict=True, tracing=True, **assembly):
        assembly.setdefault("states", [type("Playing", (TeamState,), {"others": plans})])
        team = team or Team(name="Bench", **assembly)
        self.player = Player(team, side, 7, Params(), strict=strict, tracing=tracing)
        self.senses = Senses(has_truth=True)
        self.me = self.senses.truth.players[6 if side == LEFT else 17]
        self.me.flags, self.me.x = Flag.STANDING, -10.0
        self.call("play_on")

    def call(self, word):
        self.player.notify(Call(word))

    def step(self):
        self.senses.body.time += 1
        self.command = self.player.step(self.senses).copy()
        return self.player.trace

    def plans(self, steps):
        return [self.step().plan for _ in range(steps)]

    def directions(self, steps):
        """The direction of each step's body command, or None for a step without one."""
        commands = [(self.step(), self.command)[1] for _ in range(steps)]
        return [command.direction if command.body else None for command in commands]


@pytest.fixture
def bench():
    return Bench
