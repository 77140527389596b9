from plans.hold import Hold


def test_he_puts_his_body_between_the_ball_and_an_opponent(scenario):
    s = scenario(ball=(0.5, 0), ours={7: (0, 0)}, theirs={4: (1.8, 0)})
    safe = s.rate(
        Hold, of=lambda w: w.step == 4 and w.me.can_kick and w.theirs[4].ball_distance > 1.8, seeds=10, cycles=4
    )
    assert safe >= 0.8


def test_a_clear_shot_is_better(scenario):
    ranking = scenario(ball=(44, 0)).ranking()
    assert 0 < ranking[Hold] < max(ranking.values())


def test_not_without_the_ball(scenario):
    assert scenario(ball=(5, 0), ours={7: (0, 0)}).initiation(Hold) <= 0
