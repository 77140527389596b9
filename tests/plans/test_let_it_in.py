from plans.let_it_in import LetItIn
from playbook.testing import At


def test_he_leaves_a_shot_that_is_going_in(scenario):
    s = scenario(me=9, ball=At(45, 0.6, vel=(2.5, 0)), ours={9: (45, 0)}, theirs={1: (50, 6.5)})
    assert s.choice() is LetItIn
    s.play(cycles=8).eventually(lambda w: w.score == (1, 0))


def test_he_takes_one_that_is_going_wide_or_to_the_goalie(scenario):
    for velocity in (1.5, 1.8), (1.8, 1.1):
        s = scenario(me=9, ball=At(45, 0.6, vel=velocity), ours={9: (45, 0)}, theirs={1: (50, 3.6)})
        assert s.initiation(LetItIn) <= 0
