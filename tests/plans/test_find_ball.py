from plans.chase import Chase
from plans.find_ball import FindBall
from playbook import Body


def test_it_comes_first_when_the_ball_is_lost(scenario):
    assert scenario(ball=None, ours={7: (0, 0)}).choice() is FindBall
    assert scenario(ball=(10, 0), ours={7: (0, 0)}).initiation(FindBall) <= 0


def test_he_finds_a_ball_behind_him_and_goes_for_it(scenario):
    run = scenario(ball=(-12, 0), ours={7: (0, 0)}, sensing="cold").play(cycles=10)
    run.in_order(lambda w: w.plan is FindBall, lambda w: w.plan is Chase and w.command.body == Body.DASH)
