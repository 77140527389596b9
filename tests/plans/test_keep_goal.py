import pytest

from plans.keep_goal import KeepGoal
from playbook import wrap


@pytest.mark.parametrize("ball", [(-30, 0), (-35, 18), (-45, -22)])
def test_he_stands_between_the_ball_and_the_posts(scenario, ball):
    s = scenario(me=1, ball=ball, ours={1: (-47, -3)}, theirs={9: (ball[0] + 0.6, ball[1])})
    assert s.choice() is KeepGoal
    end = s.play(cycles=25).end
    to_him = end.ball.pos.angle_to(end.me.pos)
    one, other = (wrap(end.ball.pos.angle_to((-52.5, y)) - to_him) for y in (-7, 7))
    assert one * other < 0 and abs(one + other) < 5
    assert -52.5 < end.me.pos.x < -44


def test_it_gives_way_to_a_ball_that_he_can_have(scenario):
    assert scenario(me=1, ball=(-46, 2), ours={1: (-50, 0)}, theirs={9: (-10, 0)}).choice() is not KeepGoal
