from plans.win_ball import WinBall
from playbook.testing import At


def test_he_tackles_a_ball_in_front_of_him(scenario):
    s = scenario(ball=(1.25, 0), ours={6: (0, 0)}, theirs={9: (1.9, 0.3)})
    assert s.choice() is WinBall
    assert s.rate(WinBall, of=lambda w: w.ball.vel.length > 1, seeds=6, cycles=1) > 0.6


def test_not_a_ball_behind_him_or_at_full_stretch(scenario):
    assert scenario(ball=(-1.3, 0), ours={6: (0, 0)}, theirs={9: (-1.9, 0)}).initiation(WinBall) <= 0
    assert scenario(ball=(1.97, 0), ours={6: (0, 0)}, theirs={9: (2.5, 0)}).initiation(WinBall) <= 0


def test_not_a_ball_that_he_can_simply_take(scenario):
    assert scenario(ball=(1.3, 0), ours={6: (0, 0)}, theirs={9: (15, 0)}).initiation(WinBall) <= 0


def test_any_chance_is_taken_on_the_goal_line(scenario):
    s = scenario(ball=At(-51, 1.85, vel=(-2, 0)), ours={2: At(-51, 0, body=90)}, theirs={9: (-35, 0)})
    assert s.choice() is WinBall


def test_he_does_not_tackle_a_shot_of_ours_that_is_going_in(scenario):
    s = scenario(me=9, ball=At(44, 0, vel=(2.8, 0)), ours={9: At(42.6, 0, body=0)}, theirs={1: (50, 6.5)})
    assert s.initiation(WinBall) <= 0 < s.but(theirs={1: (50, 0)}).initiation(WinBall)
