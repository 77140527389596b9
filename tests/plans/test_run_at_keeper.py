import pytest

from plans.run_at_keeper import RunAtKeeper
from playbook import Mode


@pytest.fixture
def penalty(scenario):
    return scenario(me=11, ball=(36, 0), ours={11: (31, 0)}, theirs={1: (48, 2)}, mode=Mode.PENALTY_TAKEN)


def test_the_taker_follows_the_ball(penalty):
    penalty.play(RunAtKeeper, cycles=8).eventually(lambda w: w.me.can_kick)


def test_he_shoots_when_time_runs_out_and_not_before(penalty):
    at_ball = penalty.but(ours={11: (35.5, 0)})
    assert at_ball.initiation(RunAtKeeper) <= 0
    at_ball.but(mode_age=138).play(RunAtKeeper, cycles=12).eventually(lambda w: w.mode is Mode.PENALTY_SCORE)


def test_nobody_else_goes_for_it(penalty):
    assert penalty.but(me=5, ours={5: (35, 0), 11: (31, 0)}).initiation(RunAtKeeper) <= 0
