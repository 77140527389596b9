"""One player on the simulator, who is not told the referee's calls."""

import pytest

from playbook import Mode, Team, Vec
from playbook.modes import LEFT, RIGHT
from playbook.runtime.lost_calls import LostCalls
from playbook.runtime.player import Player
from playbook.senses import Call
from playbook.sim.simulator import Simulator
from playbook.testing.placing import At, place


def inferred(mode, side, ball, me, rival=(0, 0), lossy=True, time=100):
    """What the right team's number 2 makes of it. Places are in the server's frame, and he faces the ball."""
    sim = Simulator(seed=1)
    player = Player(Team(name="Us", states=[], habits=[]), RIGHT, 2, sim.params, strict=True)
    lost_calls, senses = LostCalls(player.belief), sim.senses[12]
    sim.set_mode(Mode.PLAY_ON)
    player.notify(Call("play_on"))
    place(sim.state, sim.params, At(*ball), {12: At(*me, body=(Vec(*ball) - me).angle), 1: At(*rival)})
    sim.state.time = time - 5
    for step in range(30):
        if step == 5:
            sim.set_mode(mode, side)
        if mode == Mode.GOAL:
            sim.state.ball.x = ball[0] * (0.9 if step < 5 else 1.0)
        sim.step()
        if not (lossy and step == 2):
            player.step(senses)
            if call := lost_calls.check(senses):
                return call.text
    return None


@pytest.mark.parametrize(
    ("mode", "side", "ball", "me", "rival", "call"),
    [
        (Mode.KICK_IN, RIGHT, (10, 34), (12, 30), (0, 0), "kick_in_r"),
        (Mode.KICK_IN, LEFT, (10, -34), (12, -23), (10, -33), "kick_in_l"),
        (Mode.CORNER_KICK, RIGHT, (-51.5, 33), (-45, 30), (0, 0), "corner_kick_r"),
        (Mode.GOAL_KICK, LEFT, (-47, 9.16), (-33, 9), (0, 0), "goal_kick_l"),
        (Mode.OFFSIDE, LEFT, (20, 5), (30, 5), (0, 0), "foul_charge_r"),
        (Mode.GOAL, RIGHT, (-53.5, 2), (-40, 0), (0, 0), "goal_r"),
        (Mode.PLAY_ON, 0, (10, 34), (12, 28), (10, 33), None),
        (Mode.PLAY_ON, 0, (10, 31), (12, 28), (0, 0), None),
    ],
)
def test_a_lost_call_is_told_from_the_ball_and_the_clock(mode, side, ball, me, rival, call):
    assert inferred(mode, side, ball, me, rival) == call


def test_a_ball_on_the_line_means_nothing_while_no_datagram_is_lost():
    assert inferred(Mode.PLAY_ON, 0, (10, 34), (12, 30), lossy=False) is None


def test_a_clock_that_stands_at_the_end_of_a_half_means_half_time():
    assert inferred(Mode.BEFORE_KICK_OFF, 0, (0, 0), (12, 0), (-20, 0), lossy=False, time=3000) == "half_time"
