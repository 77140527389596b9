from plans.clear import Clear


def test_a_lone_back_kicks_it_far_from_our_goal(scenario):
    s = scenario(ball=(-44.5, 3), ours={2: (-45, 3)}, theirs={9: (-44, 6), 10: (-44, -1)})
    s.play(Clear, cycles=15).eventually(lambda w: w.ball.pos.distance((-52.5, 0)) > 22)


def test_not_without_the_ball(scenario):
    assert scenario(ball=(-40, 3), ours={2: (-45, 3)}).initiation(Clear) <= 0


def test_not_in_front_of_their_goal(scenario):
    assert scenario(ball=(35, 0), theirs={1: (50, 0)}).initiation(Clear) <= 0
