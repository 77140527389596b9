import pytest

from plans.run_at_keeper import RunAtKeeper
from playbook import Mode


@pytest.fixture
def penalty(scenario):
    return scenario(me=11, ball=(36, 0), ours={11: (31, 0)}, theirs={1: (48, 2)}, mode=Mode.PENALTY_TAKEN)


def test_the_taker_follows_the_ball(penalty):
    penalty.play(RunAtKeeper, cycles=8).eventually(lambda w: w.me.can_kick)


def test_he_takes_a_sure_chance(penalty):
    at_ball = penalty.but(ours={11: (35.5, 0)}, theirs={1: (48, 5)})
    assert at_ball.choice() is RunAtKeeper
    at_ball.play(RunAtKeeper, cycles=12).eventually(lambda w: w.mode is Mode.PENALTY_SCORE)


def test_he_takes_a_poor_one_only_when_time_runs_out(penalty):
    far_out = penalty.but(ball=(24, 0), ours={11: (23.5, 0)}, theirs={1: (48, 0)})
    assert far_out.initiation(RunAtKeeper) <= 0
    assert far_out.but(mode_age=138).choice() is RunAtKeeper


def test_nobody_else_goes_for_it(penalty):
    assert penalty.but(me=5, ours={5: (35, 0), 11: (31, 0)}).initiation(RunAtKeeper) <= 0
