from plans.hold import Hold


def test_he_puts_his_body_between_the_ball_and_an_opponent(scenario):
    end = scenario(ball=(0.5, 0), ours={7: (0, 0)}, theirs={4: (1.8, 0)}).play(Hold, cycles=4).end
    assert end.me.can_kick and end.theirs[4].ball_distance > 2


def test_a_clear_shot_is_better(scenario):
    ranking = scenario(ball=(44, 0)).ranking()
    assert 0 < ranking[Hold] < max(ranking.values())


def test_not_without_the_ball(scenario):
    assert scenario(ball=(5, 0), ours={7: (0, 0)}).initiation(Hold) <= 0
