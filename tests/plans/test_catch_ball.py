from plans.catch_ball import CatchBall
from playbook import Mode
from playbook.testing import At

SHOOTER = {9: At(-35, 0, kicked=True)}


def test_he_catches_a_shot(scenario):
    s = scenario(me=1, ball=At(-48.2, 0.3, vel=(-2, 0)), ours={1: (-49, 0)}, theirs=SHOOTER)
    assert s.choice() is CatchBall
    s.play(cycles=2).eventually(lambda w: w.mode is Mode.GOALIE_CATCH_BALL and w.mode_is_ours)


def test_not_outside_his_box(scenario):
    assert scenario(me=1, ball=(-35.5, 0), ours={1: (-36.3, 0)}, theirs=SHOOTER).initiation(CatchBall) <= 0


def test_not_a_back_pass(scenario):
    s = scenario(me=1, ball=At(-48.2, 0, vel=(-1, 0)), ours={1: (-49, 0), 2: At(-35, 0, kicked=True)})
    assert s.initiation(CatchBall) <= 0
    s.play(cycles=10).never(lambda w: w.mode is Mode.BACK_PASS)


def test_only_the_goalie(scenario):
    assert scenario(me=2, ball=(-48.2, 0), ours={2: (-49, 0)}, theirs=SHOOTER).initiation(CatchBall) <= 0
