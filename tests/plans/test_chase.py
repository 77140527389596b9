from plans.chase import Chase
from playbook.testing import At


def test_our_quickest_goes_and_gets_the_ball(scenario):
    s = scenario(me=7, ball=At(0, 0, vel=(0, 0.6)), ours={7: (-5, 3), 8: (-20, 0)}, theirs={4: (25, 0)})
    assert s.but(me=8).initiation(Chase) <= 0
    s.play(Chase, cycles=10).eventually(lambda w: w.me.can_kick)


def test_not_when_they_are_far_quicker(scenario):
    assert scenario(ball=(0, 0), ours={7: (-20, 0)}, theirs={4: (2, 0)}).initiation(Chase) <= 0


def test_not_when_a_team_mate_has_it(scenario):
    assert scenario(me=7, ball=(0, 0), ours={7: (-2, 0), 8: (0.5, 0)}).initiation(Chase) <= 0


def test_not_after_a_shot_that_is_going_in(scenario):
    s = scenario(me=9, ball=At(38, 0, vel=(2.8, 0)), ours={9: (46, 2)}, theirs={1: (50, -12)})
    assert s.initiation(Chase) <= 0
    assert scenario(me=9, ball=At(38, 10, vel=(2.8, 0)), ours={9: (46, 12)}).initiation(Chase) > 0
