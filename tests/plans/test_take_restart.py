import pytest

from plans.take_restart import TakeRestart
from playbook import Mode


@pytest.fixture
def kick_in(scenario):
    return scenario(me=10, ball=(0, 34), ours={10: (-3, 29), 8: (-5, 20)}, theirs={4: (15, 20)}, mode=Mode.KICK_IN)


def test_only_the_nearest_takes_it(kick_in):
    assert kick_in.choice() is TakeRestart
    assert kick_in.but(me=8).initiation(TakeRestart) <= 0


def test_he_plays_it_to_a_team_mate(kick_in):
    run = kick_in.play(cycles=120, until=lambda w: w.ours[8].can_kick)
    run.in_order(lambda w: w.mode is Mode.PLAY_ON, lambda w: w.ours[8].can_kick)


def test_alone_he_still_kicks_in_time_and_only_once(scenario):
    run = scenario(ball=(0, 10), ours={7: (-3, 10)}, mode=Mode.FREE_KICK, mode_age=60).play(cycles=70)
    run.eventually(lambda w: w.ball.vel.length > 0.5, within=39).never(lambda w: w.mode is Mode.FREE_KICK_FAULT)
